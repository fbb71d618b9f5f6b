"""The one record of a judged deal, and the one place where deals are judged in bulk and cached.

A review and a season are both sums over these records. The search is loaded only if some deal is
not in the cache.
"""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cache, partial
from itertools import islice
from typing import NamedTuple

from crib_peg.advice.questions import opponent_asked
from crib_peg.inference.styles import OPPONENTS, Opponent
from crib_peg.judging.marks import Mark
from crib_peg.requests.deals import ReadDeal
from crib_peg.requests.kinds import ReviewRequest, SettingsRequest
from crib_peg.system.cache import Cache, digest
from crib_peg.system.files import Folder
from crib_peg.system.plain import Result
from crib_peg.system.progress import Progress
from crib_peg.system.workers import batches, in_batches
from crib_peg.tables.catalogue import table_stamps

_DEALS_A_BATCH = 16  # in one file of the cache, or one task of a worker. Nearly any game fits
_WORTH_WORKERS = 60  # new deals


class Terms(NamedTuple):
    """What a deal is judged by."""

    opponent: Opponent
    objective: str
    effort: int


class Case(NamedTuple):
    """A deal that is ready for the judge."""

    entry: ReadDeal
    terms: Terms
    key: str  # a digest of all that its record depends on


class WinChance(Result):
    """Your chance to win, or else pone's, after the cut or a card, by what was then known."""

    deal: int
    player: str | None  # who played the card
    card: str | None
    win: float


class Commentary(NamedTuple):
    """The costly part of a record, which is worked out only for a review."""

    reasons: tuple[str | None, ...]  # for each mark that has a grade, or was excused one
    chances: tuple[WinChance, ...]
    effort: int  # that the chances were worked out with
    is_unsolved: bool  # it is an endgame whose chances more effort would refine


class JudgedDeal(NamedTuple):
    """Its marks and chances have the deal number 0, since each reader numbers deals afresh."""

    marks: tuple[Mark, ...]  # of both players, in the order of play
    dealer_wins: float | None  # the chance before the deal, if the score is known
    is_pegged_out: bool
    commentary: Commentary | None


def cases_of(entries: Iterable[ReadDeal], request: ReviewRequest) -> list[Case]:
    terms_for, cases = cache(partial(_terms, request)), []
    for entry in entries:
        terms = terms_for(entry.settings)
        anywhere = entry._replace(number=0, notes=(), source=None, place="", settings=None)
        cases.append(Case(entry, terms, digest((anywhere, terms))))
    return cases


def _terms(request: ReviewRequest, settings: SettingsRequest | None) -> Terms:
    """Those of the request, or else the settings that a recorded game's hints had.

    But a record's person is taken as unknown, so that its grades do not drift with their profile.
    """
    if settings is not None:
        if settings.opponent not in OPPONENTS:
            settings = replace(settings, opponent=None)
        request = request.with_defaults(settings)
    return Terms(opponent_asked(request), request.objective or "win", request.or_default("effort"))


def judge_deals(
    games: Iterable[Sequence[Case]],
    tables: Folder | None,
    progress: Progress,
    workers: int,
    commentary_effort: int | None = None,
) -> list[JudgedDeal]:
    """A record for every deal of these games, in order. Each game is cached apart from the others.

    With a `commentary_effort`, each record has a commentary whose chances took that effort.
    """
    store = Cache("judged", table_stamps(tables))
    parts = [part for game in games for part in batches(game, _DEALS_A_BATCH)]
    keys = [tuple(case.key for case in part) for part in parts]
    records = {key: store.get(key) for key in keys}
    new = {
        key: part
        for key, part in zip(keys, parts, strict=True)
        if not _is_enough(records[key], commentary_effort)
    }
    cases = [case for part in new.values() for case in part]
    work = partial(_judge_batch, tables, commentary_effort)
    size = _DEALS_A_BATCH
    if workers == 1 or len(cases) < _WORTH_WORKERS:
        size, workers = 1, 1  # so that each deal shows in the progress
    judged = in_batches(work, cases, size, progress, "new deals", workers)
    for key, part in new.items():
        records[key] = list(islice(judged, len(part)))
        store.put(key, records[key])
    return [deal for key in keys for deal in records[key]]


def _is_enough(cached: list[JudgedDeal] | None, commentary_effort: int | None) -> bool:
    if cached is None:
        return False
    if commentary_effort is None:
        return True
    commentary = cached[0].commentary
    return commentary is not None and commentary.effort == commentary_effort


def _judge_batch(
    tables: Folder | None, commentary_effort: int | None, cases: Sequence[Case]
) -> list[JudgedDeal]:
    from crib_peg.judging.deals import judge_deal
    from crib_peg.tables.library import open_tables

    opened = open_tables(tables)
    if len(cases) > 1:  # this is a worker, which has many more to come
        opened.read_opponents()
    return [judge_deal(opened, case, commentary_effort) for case in cases]
