"""The games in one file: who they were against, how they ended, and their deals."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from datetime import datetime
from typing import NamedTuple

from crib_peg.cribbage.board import GAME, SHOWS, pegs_in_order, race
from crib_peg.cribbage.cards import BOTH_SEATS, DEALER, DISCARD_SIZE, PONE
from crib_peg.cribbage.deal import KnownDeal
from crib_peg.cribbage.errors import CribPegError, Field, unknown_name
from crib_peg.cribbage.play import IntPair
from crib_peg.cribbage.show import show_points
from crib_peg.games.records import STARTED, Contents, last_state
from crib_peg.inference.styles import STYLES, UNKNOWN
from crib_peg.readers.formats import read_data
from crib_peg.readers.results import BadLine
from crib_peg.requests.deals import ReadDeal
from crib_peg.requests.kinds import PLAY_MODE, SettingsRequest


class Heading(NamedTuple):
    """What is known of a game without judging it."""

    started: str | None = None  # as its record has it
    opponent: str | None = None
    first_seat: int | None = None  # mine
    score: IntPair | None = None  # mine first, where it stopped
    is_from_the_start: bool = False  # from 0-0
    is_a_match: bool = False

    @property
    def is_over(self) -> bool:
        return self.score is not None and max(self.score) >= GAME


class FileGames(NamedTuple):
    games: list[tuple[Heading, list[ReadDeal]]]
    problems: list[BadLine]
    notes: list[str]


def read_games(data: bytes, player: str | None, effort: int | None) -> FileGames:
    """`player` is whose deals are mine, in a match log. A damaged record gives no game."""
    try:
        deals, record = read_data(data, None)
    except CribPegError as error:
        return FileGames([], [BadLine(0, str(error))], [])
    if record and record.damage:
        line, fault = record.damage[0]
        return FileGames([], [BadLine(line, f"{fault}; the game is passed over")], [])
    entries = [_as_judged(entry, effort) for entry in deals.entries]
    if not entries:
        is_silent = not record and not deals.problems
        return FileGames([], [BadLine(0, "it holds no deal")] if is_silent else deals.problems, [])
    if record:
        return FileGames([(_heading(record, deals.entries), entries)], deals.problems, [])
    if names := entries[0].players:
        return _from_a_log(entries, names, player, deals.problems)
    notes = [f"deal {entry.number}: {note}" for entry in deals.entries for note in entry.notes]
    if unseated := sum(entry.me is None for entry in entries):
        notes.append(
            f"in {unseated:,} of its deals your seat is not given, so both players count as you: "
            "add 'I was pone' or 'I was dealer'."
        )
    return FileGames(list(_written_games(entries)), deals.problems, notes)


def _as_judged(entry: ReadDeal, effort: int | None) -> ReadDeal:
    """With only what its marks depend on. A person is taken as unknown, since profiles change."""
    settings = entry.settings or SettingsRequest()
    terms = SettingsRequest(
        opponent=settings.opponent if settings.opponent in STYLES else None,
        slip=settings.slip,
        holds=settings.holds,
        objective=settings.objective,
        effort=settings.effort if effort is None else effort,
    )
    return entry._replace(settings=terms, notes=(), source=None, place="")


def _heading(record: Contents, entries: Sequence[ReadDeal]) -> Heading:
    settings, first = entries[0].settings or SettingsRequest(), entries[0]
    opponent = settings.opponent
    if settings.mode == PLAY_MODE and opponent not in STYLES:  # any name is the user's own
        opponent = settings.level
    started = None
    with suppress(ValueError):
        started = datetime.fromisoformat(record.settings.get(STARTED, "")).isoformat()
    state = last_state(record.steps)
    return Heading(
        started=started,
        opponent=None if opponent == UNKNOWN else opponent,
        first_seat=first.me,
        score=state.scores if state.scored else None,
        is_from_the_start=first.deal.start == (0, 0),
    )


def _from_a_log(
    entries: list[ReadDeal], names: tuple[str, str], player: str | None, problems: list[BadLine]
) -> FileGames:
    """Its first player is pone in the odd rows."""
    if player is not None and player not in names:
        raise unknown_name(Field("player"), player, dict.fromkeys(names))
    side = names.index(player) if player else PONE
    mine = [entry._replace(me=(entry.number + 1 + side) % 2) for entry in entries]
    notes = [] if player else [f"taking you as {names[side]}; --player names the other."]
    return FileGames([(Heading(opponent=names[1 - side], is_a_match=True), mine)], problems, notes)


def _written_games(entries: list[ReadDeal]) -> Iterator[tuple[Heading, list[ReadDeal]]]:
    """A game ends where it is won, or where the score goes back."""
    game: list[ReadDeal] = []
    for entry in entries:
        if game and _starts_afresh(game[-1], entry):
            yield _written_heading(game), game
            game = []
        game.append(entry)
    yield _written_heading(game), game


def _starts_afresh(last: ReadDeal, entry: ReadDeal) -> bool:
    before, now = _mine_first(last, last.deal.start), _mine_first(entry, entry.deal.start)
    if before is None or now is None:
        return before != now
    return now[0] < before[0] or now[1] < before[1] or _written_heading([last]).is_over


def _written_heading(game: list[ReadDeal]) -> Heading:
    first, last = game[0], game[-1]
    score = _mine_first(last, _board_after(last.deal))
    is_from_the_start = first.deal.start == (0, 0)
    return Heading(first_seat=first.me, score=score, is_from_the_start=is_from_the_start)


def _mine_first(entry: ReadDeal, board: IntPair | None) -> IntPair | None:
    if board is None or entry.me is None:
        return None
    return board[entry.me], board[1 - entry.me]


def _board_after(deal: KnownDeal) -> IntPair | None:
    """By seat, with the shows up to the first whose cards are not known."""
    views = [view for seat in BOTH_SEATS for view in deal.views(seat)]
    if not (deal.start and views):
        return None
    crib = deal.discards[PONE] + deal.discards[DEALER]
    shows = []
    for turn in SHOWS:
        cards = crib if turn.is_crib else deal.hand(turn.seat)
        if not (deal.cut and views[-1].play.over and len(cards) == 2 * DISCARD_SIZE):
            break
        shows.append(show_points(cards, deal.cut, crib=turn.is_crib))
    return race(deal.start, pegs_in_order(views[-1], shows))[0]
