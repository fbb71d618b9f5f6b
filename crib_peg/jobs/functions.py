"""The public functions: each makes a request of its keywords, and hands it to its job."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Mapping, Sequence
from concurrent.futures import Executor
from datetime import date
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

import crib_peg
from crib_peg.bots.results import INTERRUPTED
from crib_peg.cribbage.errors import unknown_name
from crib_peg.games.start import open_game, resume_game
from crib_peg.jobs import table as jobs
from crib_peg.players.protocol import Player
from crib_peg.readers import files
from crib_peg.requests import kinds
from crib_peg.requests.deals import ready_to_judge
from crib_peg.system.files import FilePath, Folder
from crib_peg.system.progress import Progress, no_progress
from crib_peg.tables.catalogue import EXPORTS, table_folder

if TYPE_CHECKING:
    import pandas as pd

Bot = str | Callable[[dict[str, Any]], object] | Player  # a name or a command, or one in Python
_Result = TypeVar(
    "_Result",
    bound="crib_peg.MatchResult | crib_peg.GamesResult | crib_peg.Rating | crib_peg.Exploit",
)
DealSource = str | os.PathLike[str] | Iterable[str | os.PathLike[str]]  # a str is the text itself


def _sources(source: DealSource | None) -> list[files.Source] | None:
    if source is None:
        return None
    if isinstance(source, str):
        return files.list_text(source)
    return files.list_files([source] if isinstance(source, os.PathLike) else source)


def advise(
    hand: str,
    *,
    dead: str | None = None,
    cut: str | None = None,
    played: str | None = None,
    dealer: bool | None = None,
    pone: bool | None = None,
    score: str | None = None,
    start_score: str | None = None,
    objective: str | None = None,
    opponent: str | None = None,
    slip: float | None = None,
    holds: str | None = None,
    effort: int | None = None,
    has: str | None = None,
    lacks: str | None = None,
    ask: str | Sequence[str] | None = None,
    all_holds: bool = False,
    vary: bool = False,
    balanced: bool = False,
    seed: int | None = None,
    why: bool = False,
    brief: bool = False,
    tables: Folder | None = None,
    count: object = None,
    legal: object = None,
    held: object = None,
    pile: object = None,
    their_cards: object = None,
) -> crib_peg.Advice:
    """Rank my legal cards. The arguments are the command's flags, in the same notation.

    Those from `count` on are passed over, so that a bot's request can be given as it is.
    """
    return jobs.ADVISE(locals())


def discard(
    cards: str,
    *,
    dealer: bool | None = None,
    pone: bool | None = None,
    score: str | None = None,
    start_score: str | None = None,
    objective: str | None = None,
    opponent: str | None = None,
    slip: float | None = None,
    holds: str | None = None,
    effort: int | None = None,
    why: bool = False,
    brief: bool = False,
    tables: Folder | None = None,
    dealt: str | None = None,  # as in a bot's request, where it is the same as `cards`
) -> crib_peg.DiscardAdvice:
    """Rank the ways to keep four of these six cards: by points, or with a score by wins."""
    return jobs.DISCARD(locals())


def count(hand: str, *, cut: str | None = None, crib: bool = False) -> crib_peg.Count:
    """Count four cards and the cut. Among five, it is the last unless it is named or set apart."""
    return jobs.COUNT(locals())


def follow(
    hand: str | None = None,
    *,
    dead: str | None = None,
    cut: str | None = None,
    played: str | None = None,
    dealer: bool | None = None,
    pone: bool | None = None,
    score: str | None = None,
    start_score: str | None = None,
    objective: str | None = None,
    opponent: str | None = None,
    slip: float | None = None,
    holds: str | None = None,
    effort: int | None = None,
    save: bool = True,
    tables: Folder | None = None,
) -> crib_peg.Game:
    """Play along with a game on a real table, from its start or from any score and position."""
    return open_game(kinds.GameRequest.pick(locals() | {"mode": kinds.FOLLOW_MODE}), save=save)


def play(
    level: str | None = None,
    *,
    seed: int | None = None,
    dealer: bool | None = None,
    pone: bool | None = None,
    score: str | None = None,
    opponent: str | None = None,
    objective: str | None = None,
    tutor: bool = False,
    count: bool = False,
    muggins: bool = False,
    against: Bot | None = None,
    discards: bool = False,
    effort: int | None = None,
    save: bool = True,
    tables: Folder | None = None,
) -> crib_peg.Game:
    """Play a game against the program."""
    return open_game(kinds.GameRequest.pick(locals() | {"mode": kinds.PLAY_MODE}), save=save)


def resume(
    path: FilePath | None = None,
    *,
    against: Bot | None = None,
    effort: int | None = None,
    tables: Folder | None = None,
) -> crib_peg.Game:
    """Take up the game in this record, or else the last that is unfinished."""
    changes = kinds.SettingsRequest.pick(locals())
    return resume_game(None if path is None else Path(path), changes)


def _workers_asked(workers: int | None) -> int | None:
    return kinds.MatchRequest.pick(locals()).workers


def review(
    source: DealSource,
    *,
    seat: str | None = None,
    opponent: str | None = None,
    slip: float | None = None,
    holds: str | None = None,
    objective: str | None = None,
    effort: int | None = None,
    why: bool = False,
    tables: Folder | None = None,
    progress: Progress = no_progress,
    workers: int | None = None,
) -> crib_peg.Review:
    """Price each choice in a record or in typed deals. For files, pass a `Path` or a list."""
    request, workers = kinds.ReviewRequest.pick(locals()), _workers_asked(workers)
    if isinstance(source, str):
        deals = files.read_source(source)
    else:
        deals = files.read_files(_sources(source) or [])
    deals = files.require_deals(ready_to_judge(deals, request.seat))
    return jobs.REVIEW.run(request, jobs.Context(progress, deals=deals, workers=workers))


def profiles() -> list[crib_peg.Profile]:
    """What has been learnt of each person named as an opponent."""
    return jobs.PROFILES({})


def match(
    a: Bot,
    b: Bot,
    *,
    deals: int = kinds.DEFAULT_DEALS,
    seed: int = 0,
    workers: int = 1,
    executor: Executor | None = None,
    log: FilePath | None = None,
    timeout: float = kinds.DEFAULT_TIMEOUT,
    discards: bool = False,
    tables: Folder | None = None,
    progress: Callable[[crib_peg.MatchResult], None] | None = None,
) -> crib_peg.MatchResult:
    """Play duplicate deals between two players: functions, `Player`s, or as the command names them.

    The result is the same for any `workers`. With an `executor`, `workers` is how many it has.
    """
    result: crib_peg.MatchResult = jobs.MATCH(locals(), executor=executor, meanwhile=progress)[0]
    return _unless_interrupted(result)


def match_games(
    a: Bot,
    b: Bot,
    *,
    games: int = kinds.DEFAULT_GAMES,
    start_score: str | None = None,
    effort: int = 0,
    seed: int = 0,
    workers: int = 1,
    executor: Executor | None = None,
    log: FilePath | None = None,
    timeout: float = kinds.DEFAULT_TIMEOUT,
    discards: bool = False,
    tables: Folder | None = None,
    progress: Callable[[crib_peg.GamesResult], None] | None = None,
) -> crib_peg.GamesResult:
    """As `match`, but whole games, each played twice with the players changing places."""
    given = locals() | {"games": kinds.DEFAULT_GAMES if games is None else games}
    result: crib_peg.GamesResult = jobs.MATCH(given, executor=executor, meanwhile=progress)[0]
    return _unless_interrupted(result)


def _unless_interrupted(result: _Result) -> _Result:
    """The command reports a match that Ctrl-C cut short, but a script must stop."""
    if result.error == INTERRUPTED:
        raise KeyboardInterrupt
    return result


def exact_match(a: str, b: str, *, tables: Folder | None = None) -> crib_peg.MatchResult:
    """The exact result between two styles in the solved game, and each one's exploitability."""
    result: crib_peg.MatchResult = jobs.MATCH(locals() | {"exact": True})[0]
    return result


def table(name: str = "holds", *, tables: Folder | None = None) -> pd.DataFrame:
    """What `crib-peg tables export` writes: `holds`, `crib`, `pegging`, `strategy` or `wins`."""
    if name not in EXPORTS:
        raise unknown_name("table", name, EXPORTS)
    found = table_folder(kinds.TablesRequest.pick(locals()).tables)
    from crib_peg.jobs.frames import export

    return export(name, found)


def stats(
    source: DealSource | None = None,
    *,
    since: str | date | None = None,
    until: str | date | None = None,
    opponent: str | None = None,
    seat: str | None = None,
    first_seat: str | None = None,
    player: str | None = None,
    effort: int | None = None,
    tables: Folder | None = None,
    progress: Progress = no_progress,
    workers: int | None = None,
) -> crib_peg.Stats:
    """Skill, luck and leaks, over all my records or the deals that `review` would read."""
    request, workers = kinds.StatsRequest.pick(locals()), _workers_asked(workers)
    return jobs.STATS.run(request, jobs.Context(progress, _sources(source), workers=workers))


def drill(
    source: DealSource | None = None,
    *,
    theme: str | None = None,
    lesson: str | None = None,
    examples: bool | None = None,
    seat: str | None = None,
    seed: int | None = None,
    effort: int | None = None,
    tables: Folder | None = None,
    progress: Progress = no_progress,
) -> crib_peg.Drill:
    """Practise my errors in those deals, or in all my records, or fresh positions on a theme."""
    return jobs.DRILL(locals(), progress=progress, sources=_sources(source))


def course() -> crib_peg.Course:
    """The lessons in order, and how far I am with each."""
    return jobs.COURSE({})


def lesson(
    lesson: str = "next", *, effort: int | None = None, tables: Folder | None = None
) -> crib_peg.Lesson:
    """One of them, by its name or number. `drill(lesson=...)` practises it."""
    return jobs.LESSON(locals())


def chart(
    name: str = "leads",
    lead: str | None = None,
    *,
    need: int | None = None,
    they_need: int | None = None,
    dealer: bool | None = None,
    pone: bool | None = None,
    opponent: str | None = None,
    slip: float | None = None,
    holds: str | None = None,
    tables: Folder | None = None,
    progress: Progress = no_progress,
) -> crib_peg.CardChart | crib_peg.PeggingChart | crib_peg.BoardChart:
    """`leads` from every hold, `replies` to a lead, `pegging` for a need, or the `board`."""
    return jobs.CHART(locals(), progress=progress)


def learn(
    name: str,
    source: DealSource,
    *,
    seat: str | None = None,
    replace: str | None = None,
    tables: Folder | None = None,
    progress: Progress = no_progress,
) -> crib_peg.Learnt:
    """Add deals against a person to their profile. `seat` is mine, in any that do not say.

    `replace` is the `id` of a deal that was learnt wrongly, of which this one is the correction.
    """
    return jobs.LEARN(locals(), progress=progress, sources=_sources(source))


def learnt_deals(name: str, *, tables: Folder | None = None) -> list[crib_peg.LearntDeal]:
    """The deals that a person's profile is made from."""
    return jobs.LEARNT_DEALS(locals())


def forget(
    name: str, deal: str | None = None, *, tables: Folder | None = None
) -> crib_peg.Forgotten:
    """Take the deal with this `id` out of a profile, or with none forget the person."""
    return jobs.FORGET(locals())


def game_plan(
    name: str, *, tables: Folder | None = None, progress: Progress = no_progress
) -> crib_peg.GamePlan:
    """How to play a person who has a profile, and what that is worth."""
    return jobs.GAME_PLAN(locals(), progress=progress)


def rate(
    player: Bot,
    *,
    deals: int = kinds.DEFAULT_RATED_DEALS,
    seed: int = 0,
    workers: int = 1,
    executor: Executor | None = None,
    timeout: float = kinds.DEFAULT_TIMEOUT,
    tables: Folder | None = None,
    progress: Progress = no_progress,
) -> crib_peg.Rating:
    """A player's net points a deal against `solved`, from what its cards cost. It is as `match`."""
    rating = jobs.RATE(locals() | {"a": player}, executor=executor, progress=progress)
    return _unless_interrupted(rating)


def exploit(
    player: Bot,
    *,
    deals: int = kinds.DEFAULT_EXPLOITED_DEALS,
    seed: int = 0,
    save: str | None = None,
    workers: int = 1,
    executor: Executor | None = None,
    timeout: float = kinds.DEFAULT_TIMEOUT,
    tables: Folder | None = None,
    progress: Progress = no_progress,
) -> crib_peg.Exploit:
    """Learn a player from so many deals, and play it on as many fresh ones. It is as `match`."""
    found = jobs.EXPLOIT(locals() | {"a": player}, executor=executor, progress=progress)
    return _unless_interrupted(found)


def advise_many(
    positions: pd.DataFrame | Iterable[Mapping[str, Any]],
    *,
    workers: int | None = None,
    **defaults: Any,
) -> pd.DataFrame:
    """A row of advice for each position, whose keys are those of `advise` or `discard`.

    Other keywords are defaults for every position. A bad one gets an `error`, and stops no other.
    """
    from crib_peg.jobs.frames import advise_all

    return advise_all(positions, defaults, _workers_asked(workers))
