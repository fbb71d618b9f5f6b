"""A deal as far as it is known afterwards, from which each player's view of it can be rebuilt."""

from collections.abc import Iterator
from typing import NamedTuple

from crib_peg.cribbage.cards import HOLD_SIZE, Card
from crib_peg.cribbage.play import Pair
from crib_peg.cribbage.position import Move, Position

Cards = tuple[Card, ...]


class KnownDeal(NamedTuple):
    """Its pairs are by seat. Cards that are not known are left out."""

    hands: tuple[Cards, Cards]
    discards: tuple[Cards, Cards] = ((), ())
    cut: Card | None = None
    moves: tuple[Move, ...] = ()
    start: Pair | None = None  # the board before the cut

    def hand(self, seat: int) -> Cards:
        """The four that a seat kept, or none if they were neither given nor all played."""
        played = tuple(move.card for move in self.moves if move.card and move.seat == seat)
        return self.hands[seat] or (played if len(played) == HOLD_SIZE else ())

    def views(self, seat: int) -> Iterator[Position]:
        """What a seat knew before each move and after the last, if its hand is known."""
        if self.hand(seat):
            position = Position.start(seat, self.hand(seat), self.discards[seat], self.cut)
            yield position
            for move in self.moves:
                position = position.after(move.card)
                yield position
