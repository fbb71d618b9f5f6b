"""A season: the games in some files, each counted once, chosen by a request and judged."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import datetime
from itertools import pairwise
from typing import NamedTuple

from crib_peg.advice.questions import opponent_notes
from crib_peg.cribbage.board import GAME, pegs_in_order, race
from crib_peg.cribbage.cards import BOTH_SEATS, HOLD_SIZE, PONE, SEATS
from crib_peg.cribbage.deal import KnownDeal
from crib_peg.cribbage.errors import CribPegError, Field, InputError, unknown_name
from crib_peg.cribbage.play import IntPair
from crib_peg.cribbage.sentences import Sentence, mark_key, marked
from crib_peg.games.records import STARTED, Contents, last_state
from crib_peg.inference.styles import OPPONENTS, STYLES, UNKNOWN
from crib_peg.judging.judged_deals import Case, JudgedDeal, cases_of, judge_deals
from crib_peg.judging.marks import Mark
from crib_peg.opponents.people import is_named, person_name
from crib_peg.readers.deals import same_ranks
from crib_peg.readers.files import Source, read_data
from crib_peg.requests.deals import BadLine, ReadDeal, passed_over_note, ready_to_judge
from crib_peg.requests.kinds import PLAY_MODE, ReviewRequest, SettingsRequest, StatsRequest
from crib_peg.system.cache import Cache, digest
from crib_peg.system.progress import Progress
from crib_peg.tables.catalogue import table_stamps


class SeasonDeal(NamedTuple):
    """A judged deal, seen from my seat."""

    seat: str
    has_play: bool  # I played a card in it
    marks: tuple[Mark, ...]  # mine
    their_errors: float  # the win chance that they gave up, as far as their cards are known
    chance: float | None  # mine to win, before the deal
    stops_short: bool = False  # its play is not written as far as my last choice


class SeasonGame(NamedTuple):
    """A recorded game, or a run of written deals. Its last three fields are filled in later."""

    cases: list[Case]
    opponent: str | None
    first_seat: int | None = None  # mine
    score: IntPair | None = None  # mine first, where it stopped
    is_from_the_start: bool = False  # from 0-0
    started: str | None = None  # as its record has it
    source: str = ""  # its file
    number: int = 0  # among all the games, oldest first, whichever of them are chosen
    deals: Sequence[SeasonDeal] = ()

    @property
    def won(self) -> bool | None:
        """None if its end is not known."""
        return self.score[0] > self.score[1] if self.score and max(self.score) >= GAME else None

    def deals_as(self, seat: str | None) -> list[SeasonDeal]:
        return [deal for deal in self.deals if seat in (None, deal.seat)]


class Season(NamedTuple):
    """The games in some files, or in one. One's is cached, since a record has to be replayed."""

    games: list[SeasonGame]
    problems: list[BadLine]
    notes: list[str]
    passed_over: Sequence[str] = ()
    found: int = 0  # how many games there were, before the filters
    opponents: Sequence[str] = ()  # in all of those


def judge_season(
    sources: Sequence[Source],
    request: StatsRequest,
    progress: Progress,
    workers: int,
    *,
    either_seat: bool = False,
) -> Season:
    """`either_seat` takes both sides of a deal that does not say which was mine."""
    unfiltered = replace(request, since=None, until=None, opponent=None, first_seat=None)
    found, problems, notes, *_ = _read_season(sources, unfiltered, either_seat, progress)
    if request.player and not any(game.cases[0].entry.players for game in found):
        raise InputError(Field("player"), " is for match logs, and there is none here")
    opponents, wanted = _opponents(found), request.opponent
    if wanted and opponents:
        named = [each for each in opponents if is_named(each, wanted)]
        if not named:
            raise unknown_name(Field("opponent"), wanted, opponents)
        if len(named) > 1:  # a person, and a style or level
            notes += opponent_notes(wanted)
        else:
            request = replace(request, opponent=named[0])
    chosen = {n: game for n, game in enumerate(found, start=1) if _is_chosen(game, request)}
    cases = [game.cases for game in chosen.values()]
    judged = iter(judge_deals(cases, request.tables, progress, workers))
    games = []
    for number, game in chosen.items():
        deals: list[SeasonDeal] = []
        for case in game.cases:
            deals += _from_my_side(case.entry, next(judged), number)
        games.append(game._replace(number=number, deals=deals))
    return Season(games, problems, notes, found=len(found), opponents=opponents)


def _read_season(
    sources: Sequence[Source], request: StatsRequest, either_seat: bool, progress: Progress
) -> Season:
    """Oldest first."""
    cache = Cache("study", table_stamps(request.tables))
    games, problems, notes, passed_over = [], [], [], []
    for done, (name, read) in enumerate(sources, start=1):
        try:
            data = read()
        except CribPegError as error:
            problems.append(BadLine(0, str(error), name))
            continue
        key = ("file", digest(data), request, either_seat)
        if (file := cache.get(key)) is None:
            progress(0, f"reading {done:,} of {len(sources):,}")
            cache.put(key, file := _read_file(data, request, either_seat))
        games += [game._replace(source=name) for game in file.games]
        problems += [replace(problem, source=name) for problem in file.problems]
        notes += [Sentence(f"{name}, {marked(note)}") for note in file.notes]
        passed_over += [f"{name}, {each}" for each in file.passed_over]
    games, on_copies = _without_copies(games)
    games.sort(key=lambda game: game.started or "")
    return Season(games, problems, [*notes, *passed_over_note(passed_over), *on_copies])


def _from_my_side(entry: ReadDeal, judged: JudgedDeal, game: int) -> Iterator[SeasonDeal]:
    """Where a deal does not say which seat was mine, each seat is taken to be, in turn."""
    is_won = judged.is_pegged_out or entry.last_score is not None
    for seat in BOTH_SEATS if entry.me is None else [entry.me]:
        if not entry.deal.hand(seat):
            continue
        name, chance = SEATS[seat], judged.dealer_wins
        if chance is not None and seat == PONE:
            chance = 1 - chance
        mine = [mark for mark in judged.marks if mark.seat == name]
        marks = tuple(replace(mark, game=game, deal=entry.number) for mark in mine)
        their_errors = sum(mark.win_cost or 0.0 for mark in judged.marks if mark.seat != name)
        played = sum(move.seat == seat for move in entry.deal.moves if move.card)
        stops_short = 0 < played < HOLD_SIZE - 1 and not is_won
        yield SeasonDeal(name, played > 0, marks, their_errors, chance, stops_short)


def _without_copies(games: Sequence[SeasonGame]) -> tuple[list[SeasonGame], list[str]]:
    """The games with each deal counted once, and a note on each file that has copies.

    A deal stays in the fullest game that has it. Games that were recorded at different times are
    different, even if the same seed dealt them. So are those against different opponents.
    """
    # By start and fingerprint: each deal that has been counted, with its game.
    counted: dict[Hashable, list[tuple[SeasonGame, KnownDeal]]] = defaultdict(list)
    copies: Counter[tuple[str, str]] = Counter()
    kept = {}
    fullest_first = sorted(
        enumerate(games), key=lambda each: (not each[1].started, -len(each[1].cases))
    )
    for place, game in fullest_first:
        started, name, own = game.started, game.source, []
        for case in game.cases:
            deal, fingerprint = case.entry.deal, _fingerprint(case.entry)
            alike = counted[started, fingerprint]
            first = next((each for each, its in alike if _is_a_copy(game, deal, each, its)), None)
            if first:
                copies[name, first.source] += 1
            else:
                own.append(case)
                for start in {started, None}:
                    counted[start, fingerprint].append((game, deal))
        if len(own) == len(game.cases):
            kept[place] = game
        elif own and not started:  # a record with fewer deals is an earlier copy
            kept[place] = game._replace(cases=own, score=None)
    notes = [
        f"{name}: {count:,} of its deals {'is' if count == 1 else 'are'} also in {first}, "
        "and counted once."
        for (name, first), count in copies.items()
    ]
    return [kept[place] for place in sorted(kept)], notes


def _is_a_copy(game: SeasonGame, deal: KnownDeal, other_game: SeasonGame, other: KnownDeal) -> bool:
    """Whether two deals with one fingerprint agree in all else that is known of both."""
    if game.opponent and other_game.opponent and not is_named(game.opponent, other_game.opponent):
        return False
    pairs = zip((*deal.hands, *deal.discards), (*other.hands, *other.discards), strict=True)
    return all(same_ranks(cards, others) for cards, others in pairs if cards and others)


def _opponents(games: Sequence[SeasonGame]) -> list[str]:
    """Their names, with one spelling of each."""
    found: list[str] = []
    for name in sorted({name for game in games if (name := game.opponent)}):
        if not any(_is_against(each, name) for each in found):
            found.append(name)
    return found


def _is_chosen(game: SeasonGame, request: StatsRequest) -> bool:
    day = (game.started or "")[: len("2026-01-31")]
    if request.since and not (day and day >= request.since):
        return False
    if request.until and not (day and day <= request.until):
        return False
    if request.first_seat and game.first_seat != SEATS.index(request.first_seat):
        return False
    return not request.opponent or _is_against(game.opponent, request.opponent)


def _is_against(opponent: str | None, name: str) -> bool:
    """The person Expert is neither the style nor the level `expert`."""
    return is_named(opponent, name) and (opponent in OPPONENTS) == (name in OPPONENTS)


def _read_file(data: bytes, request: StatsRequest, either_seat: bool) -> Season:
    """A damaged record gives no game."""
    try:
        deals, record = read_data(data, None)
    except CribPegError as error:
        return Season([], [BadLine(0, str(error))], [])
    if record and record.damage:
        line, fault = record.damage[0]
        return Season([], [BadLine(line, f"{fault}; the game is passed over")], [])
    deals = ready_to_judge(deals, request.seat, either_seat=either_seat)
    entries, problems = deals.entries, list(deals.problems)
    if not entries:
        return Season([], problems if record or problems else [BadLine(0, "it holds no deal")], [])
    notes: list[str] = []
    for entry in entries:
        notes += [Sentence(f"deal {entry.number}: {marked(note)}") for note in entry.notes]
    terms = ReviewRequest(effort=request.effort, tables=request.tables)
    if record:
        games = [_recorded_game(record, cases_of(entries, terms))]
    elif entries[0].players:
        player = request.player or entries[0].player(entries[0].a_seat or PONE)
        if request.player is None:
            notes.append(Sentence(f"taking you as {player}; {mark_key('player')} names the other."))
        games = list(_games_in_a_log(entries, player, terms))
    else:
        games = _written_games(cases_of(entries, terms))
    return Season(games, problems, notes, deals.passed_over)


def _fingerprint(entry: ReadDeal) -> Hashable:
    """The same however the deal is numbered, and with or without suits."""
    deal = entry.deal
    hands = [deal.hand(seat) for seat in BOTH_SEATS if entry.me in (None, seat)]
    cut = [deal.cut] if deal.cut else []
    played = tuple(move.action for move in deal.moves if move.card)
    thrown = () if played else deal.discards
    ranks = tuple(tuple(sorted(card.rank for card in cards)) for cards in (*hands, cut, *thrown))
    return entry.me, ranks, played, deal.start


def _recorded_game(record: Contents, cases: list[Case]) -> SeasonGame:
    settings = cases[0].entry.settings or SettingsRequest()
    opponent = settings.opponent
    if settings.mode == PLAY_MODE and opponent not in STYLES:  # any name is the user's own
        opponent = settings.level or record.settings.get("against")
    started = None
    with suppress(ValueError):
        started = datetime.fromisoformat(record.settings.get(STARTED, "")).isoformat()
    state = last_state(record.steps)
    game = _game(cases, state.scores if state.scored else None)
    return game._replace(started=started, opponent=None if opponent == UNKNOWN else opponent)


def _game(cases: list[Case], score: IntPair | None) -> SeasonGame:
    first = cases[0].entry
    opponent = person_name(first.opponent) if first.opponent in OPPONENTS else first.opponent
    return SeasonGame(cases, opponent, first.me, score, first.deal.start == (0, 0))


def _games_in_a_log(
    entries: list[ReadDeal], player: str, terms: ReviewRequest
) -> Iterator[SeasonGame]:
    names = dict.fromkeys(name for entry in entries for name in entry.players or ())
    if player not in names:
        raise unknown_name(Field("player"), player, names)
    by_opponent: dict[str, list[ReadDeal]] = defaultdict(list)
    for entry in entries:
        if seats := [seat for seat in BOTH_SEATS if entry.player(seat) == player]:
            me = entry.a_seat if entry.a_seat in seats else seats[0]  # it may have played itself
            by_opponent[entry.player(1 - me)].append(entry._replace(me=me))
    for name, mine in by_opponent.items():
        cases = cases_of(mine, terms)
        if mine[0].deal.start is None:
            yield SeasonGame(cases, name)
        else:
            yield from (game._replace(opponent=name) for game in _written_games(cases))


def _written_games(cases: list[Case]) -> list[SeasonGame]:
    """A game ends where it is won, where the score goes back, or where the opponent changes."""
    runs = [[cases[0]]]
    for last, case in pairwise(cases):
        if _starts_afresh(last.entry, case.entry):
            runs.append([])
        runs[-1].append(case)
    return [_game(run, _score_after(run[-1].entry)) for run in runs]


def _starts_afresh(last: ReadDeal, entry: ReadDeal) -> bool:
    if entry.opponent and not is_named(last.opponent, entry.opponent):
        return True
    before, now = _mine_first(last, last.deal.start), _mine_first(entry, entry.deal.start)
    if before is None or now is None:
        return before != now
    return now[0] < before[0] or now[1] < before[1] or GAME in (_score_after(last) or ())


def _mine_first(entry: ReadDeal, board: IntPair | None) -> IntPair | None:
    if board is None or entry.me is None:
        return None
    return board[entry.me], board[1 - entry.me]


def _score_after(entry: ReadDeal) -> IntPair | None:
    """Mine first, with the shows up to the first whose cards are not known."""
    deal = entry.deal
    views = [view for seat in BOTH_SEATS for view in deal.views(seat)]
    if not (deal.start and views):
        return None
    shows = deal.shows() if views[-1].play.over else ()
    return _mine_first(entry, race(deal.start, pegs_in_order(views[-1], shows))[0])
