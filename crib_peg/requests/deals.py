"""The deals that a user has given to be judged, and the problems with them.

`readers` makes these, and `judging` takes them. A deal that lacks a fact is one of the problems.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from crib_peg.cribbage.board import GAME, heels_points
from crib_peg.cribbage.cards import DEALER, JACK, SEATS, player_name
from crib_peg.cribbage.deal import KnownDeal
from crib_peg.cribbage.errors import InputError
from crib_peg.cribbage.play import IntPair
from crib_peg.cribbage.sentences import Sentence, mark_key, marked
from crib_peg.cribbage.words import listed
from crib_peg.requests.kinds import SettingsRequest
from crib_peg.system.plain import Result
from crib_peg.system.text import printable

AT_THE_DISCARD = -1
_MOST_LISTED = 6
_USUAL_PEGGING = 4  # points in a deal: the dealer's mean of 3.5, rounded up
_NO_SEAT = Sentence(
    "your seat is not given: add 'I was pone' or 'I was dealer', or a column headed Seat, "
    f"or choose one {mark_key('seat')} for all"
)
_NO_CUT = (
    "so near the end of a game, its play cannot be judged without the cut: add it, as in cut 5"
)


class ReadDeal(NamedTuple):
    deal: KnownDeal
    number: int  # counted through all the files of a review
    me: int | None  # my seat, where the file says
    notes: tuple[str, ...] = ()
    source: str | None = None  # its file
    place: str = ""  # in that file: "line 3", "row 3" or "deal 3"
    players: tuple[str, str] | None = None  # their names by seat, in a match log
    settings: SettingsRequest | None = None  # of its game, in a record
    # Where a penalty or a correction came later: the board as it was, by how many moves had been
    # made. The discard is at AT_THE_DISCARD.
    earlier_starts: tuple[tuple[int, IntPair], ...] = ()
    assumed_moves: int = 0  # the last of the deal's moves, from a go that was not written
    last_score: IntPair | None = None  # mine first, if a record's game ended in this deal
    opponent: str | None = None  # their name, where a spreadsheet gives it
    a_seat: int | None = None  # in a match log, that of its first player
    is_lone_hand: bool = False  # `me` is only the seat of the one hand that is given
    # It cannot be graded until my seat is known. Meanwhile `me` is the seat that advice would take.
    needs_seat: bool = False
    read_as: Callable[[int], "ReadDeal"] | None = None  # if it does not say my seat: read it again

    def start_after(self, moves: int) -> IntPair | None:
        """The board before the cut, as it was known after so many moves."""
        return dict(self.earlier_starts).get(moves, self.deal.start)

    def player(self, seat: int) -> str:
        """Their name, or you or they, or else just the seat."""
        if self.players:
            return self.players[seat]
        return SEATS[seat] if self.me is None else player_name(seat, self.me)


class BadLine(Result):
    line: int  # 0 for a whole file
    message: str
    source: str | None = None  # its file

    def __str__(self) -> str:
        place = [self.source] if self.source else []
        if self.line:
            place.append(f"line {self.line}")
        return Sentence(f"{', '.join(place)}: {marked(self.message)}") if place else self.message


class DealsRead(NamedTuple):
    entries: list[ReadDeal]
    problems: list[BadLine]
    found: int  # how many deals there were, with the bad ones
    passed_over: tuple[str, ...] = ()  # all that plainly holds no part of a deal, in words


def ready_to_judge(
    deals: DealsRead, usual_seat: str | None, *, either_seat: bool = True, needs_cut: bool = True
) -> DealsRead:
    """`usual_seat` is mine wherever a deal does not say. One that still needs it is a problem.

    With `either_seat`, a deal whose cards are all given by seat does not need it. With
    `needs_cut`, a written play that may end the game is a problem if it has no cut.
    """
    entries, problems = [], list(deals.problems)
    for entry in deals.entries:
        number, source, place = entry.number, entry.source, entry.place
        try:
            if usual_seat and entry.read_as:
                entry = entry.read_as(SEATS.index(usual_seat))._replace(
                    number=number, source=source, place=place, opponent=entry.opponent
                )
            elif entry.needs_seat or (entry.read_as and not either_seat):
                raise InputError(_NO_SEAT)
            if needs_cut and not (entry.deal.cut or entry.settings) and _may_peg_out(entry.deal):
                raise InputError(_NO_CUT)
            entries.append(entry._replace(read_as=None))
        except InputError as error:
            fault = Sentence(f"deal {number}: {marked(error.in_words())}")
            problems.append(BadLine(int(place.split()[-1]), fault, source))
    return deals._replace(entries=entries, problems=problems)


def _may_peg_out(deal: KnownDeal) -> bool:
    """Whether either player reaches 121 if a jack is cut, by this play or by a usual one."""
    if not (deal.start and deal.moves):
        return False
    for seat, score in enumerate(deal.start):
        pegged = sum(move.points for move in deal.moves if move.card and move.seat == seat)
        heels = heels_points(JACK) if seat == DEALER else 0
        if score + heels + max(pegged, _USUAL_PEGGING) >= GAME:
            return True
    return False


def listed_briefly(noun: str, names: Sequence[object]) -> tuple[str, ...]:
    """As in "lines 1, 4 and 9", for `passed_over`."""
    shown = [printable(name) for name in names[:_MOST_LISTED]]
    if len(names) > _MOST_LISTED:
        shown.append(f"{len(names) - _MOST_LISTED:,} more")
    if len(shown) < 2:
        return tuple(f"{noun} {name}" for name in shown)
    return (f"{noun}s {listed(shown)}",)


def passed_over_note(passed_over: Sequence[str]) -> tuple[str, ...]:
    """One line, or none."""
    shown = list(passed_over[:_MOST_LISTED])
    if len(passed_over) > _MOST_LISTED:
        shown.append("and more")
    return (f"Passed over, as no part of a deal: {'; '.join(shown)}.",) if shown else ()
