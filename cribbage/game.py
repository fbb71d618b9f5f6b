"""A whole deal with every card known, and the race to 121 that it is part of."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from crib_peg.cribbage.cards import DEALER, JACK, PONE, SEATS, Card
from crib_peg.cribbage.errors import IllegalError
from crib_peg.cribbage.play import Pair, with_seat
from crib_peg.cribbage.position import Position
from crib_peg.cribbage.show import show_points

GAME = 121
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


class Deal(NamedTuple):
    """The referee: each seat's position, moved in step. Forced gos are said for the players."""

    views: tuple[Position, Position]

    @classmethod
    def start(
        cls,
        hands: Sequence[tuple[Card, ...]],
        discards: Sequence[tuple[Card, ...]] = ((), ()),
        cut: Card | None = None,
    ) -> "Deal":
        pone, dealer = (Position.start(s, hands[s], discards[s], cut) for s in (PONE, DEALER))
        return cls((pone, dealer))

    @property
    def over(self) -> bool:
        return self.views[PONE].play.over

    @property
    def mover(self) -> Position:
        """All that the player on turn knows."""
        return self.views[self.views[PONE].play.turn]

    def after(self, seat: int, card: Card) -> "Deal":
        if not self.over and seat != self.mover.seat:
            raise IllegalError(f"out of turn: it is {SEATS[self.mover.seat]}'s card")
        deal = self._moved(card)
        while not deal.over and not deal.mover.playable:
            deal = deal._moved(None)
        return deal

    def _moved(self, card: Card | None) -> "Deal":
        mover = self.mover.after(card)
        other = self.views[1 - mover.seat].after(mover.moves[-1].card)
        return Deal((mover, other) if mover.seat == PONE else (other, mover))

    def pegs(self) -> Iterator[Peg]:
        """Every score so far in the order that it counts: heels, the play, then the shows."""
        pone, dealer = self.views
        yield from pegs_so_far(pone)
        if pone.cut and self.over:
            yield Peg(PONE, show_points(pone.hand, pone.cut), "pone_hand")
            yield Peg(DEALER, show_points(dealer.hand, pone.cut), "dealer_hand")
            yield Peg(DEALER, show_points(pone.dead + dealer.dead, pone.cut, crib=True), "crib")


def race(scores: Pair, pegs: Iterable[Peg]) -> tuple[Pair, Peg | None]:
    """The board after these pegs, by seat, and the peg that won the game if one did."""
    for peg in pegs:
        scores = with_seat(scores, peg.seat, min(GAME, scores[peg.seat] + peg.points))
        if scores[peg.seat] == GAME:
            return scores, peg
    return scores, None
