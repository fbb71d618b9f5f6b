"""The board: who pegs what, in which order, and the race to 121."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from crib_peg.cribbage.cards import DEALER, JACK, PONE, player_name
from crib_peg.cribbage.errors import Field, IllegalError
from crib_peg.cribbage.play import IntPair, with_seat
from crib_peg.cribbage.position import Position

GAME = 121
DEALS_A_GAME = 9  # roughly
HOME_STRETCH = 100  # with either player here before the cut, choices are studied as endgames
SKUNK = 90  # a loser on this score or less is skunked


def heels_points(cut_rank: int) -> int:
    """What the dealer pegs for the cut."""
    return 2 if cut_rank == JACK else 0


class Peg(NamedTuple):
    seat: int
    points: int
    reason: str  # heels, card_1 to card_8, pone_hand, dealer_hand or crib


def pegs_so_far(position: Position) -> Iterator[Peg]:
    """Heels and the play."""
    if position.cut:
        yield Peg(DEALER, heels_points(position.cut.rank), "heels")
    for number, move in enumerate((move for move in position.moves if move.card), start=1):
        yield Peg(move.seat, move.points, f"card_{number}")


class ShowTurn(NamedTuple):
    seat: int  # whose it is
    reason: str
    is_crib: bool = False


SHOWS = (
    ShowTurn(PONE, "pone_hand"),
    ShowTurn(DEALER, "dealer_hand"),
    ShowTurn(DEALER, "crib", True),
)


def pegs_in_order(position: Position, shows: Iterable[int]) -> Iterator[Peg]:
    """Every score in the order that it counts: heels, the play, then these points for the shows."""
    yield from pegs_so_far(position)
    for turn, points in zip(SHOWS, shows, strict=False):
        yield Peg(turn.seat, points, turn.reason)


def race(scores: IntPair, pegs: Iterable[Peg]) -> tuple[IntPair, Peg | None]:
    """The board after these pegs, by seat, and the peg that won the game if one did."""
    for peg in pegs:
        scores = with_seat(scores, peg.seat, min(GAME, scores[peg.seat] + peg.points))
        if scores[peg.seat] == GAME:
            return scores, peg
    return scores, None


def is_pegged_out(start: IntPair | None, position: Position) -> bool:
    """Whether heels or the play has won the game. Without a board, it never has."""
    return start is not None and race(start, pegs_so_far(position))[1] is not None


def is_in_home_stretch(start: IntPair | None) -> bool:
    return start is not None and max(start) >= HOME_STRETCH


def board_now(start: IntPair, position: Position) -> IntPair:
    """By seat: the board before the cut, with heels and the play so far added."""
    scores, peg = race(start, pegs_so_far(position))
    if peg is not None:
        who, how = player_name(peg.seat, position.seat), peg.reason.replace("_", " ")
        raise IllegalError(f"the game is already won: {who} reached {GAME} with {how}")
    return scores


def board_at_start(now: IntPair, position: Position) -> IntPair:
    """By seat: the board before the cut."""
    pegged = race((0, 0), pegs_so_far(position))[0]
    for seat in (PONE, DEALER):
        if now[seat] < pegged[seat]:
            who = player_name(seat, position.seat)
            fault = f" has {now[seat]} where {who} have pegged {pegged[seat]} this deal: "
            mend = "give the board as it stands, or use "
            raise IllegalError(Field("score"), fault, mend, Field("start_score"))
    return now[PONE] - pegged[PONE], now[DEALER] - pegged[DEALER]
