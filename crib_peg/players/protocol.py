"""What a player is. A game against the program and both kinds of match ask only this of one."""

from typing import TYPE_CHECKING, NamedTuple, Protocol

from crib_peg.cribbage.cards import Cards
from crib_peg.cribbage.play import IntPair
from crib_peg.cribbage.position import Position

if TYPE_CHECKING:
    from crib_peg.tables.rank_sets import Floats


class Briefing(NamedTuple):
    """What a player is told of a deal, besides the cards that it can see."""

    seat: int
    number: int  # of the deal
    start: IntPair | None  # the board before the cut, by seat; None when there is no board
    dice: "Floats"  # its own uniform numbers, for the choices that it leaves to chance

    def die_for(self, position: Position) -> float:
        """The one for the card that it is about to play."""
        return float(self.dice[len(position.played_by(self.seat))])


class Player(Protocol):
    def keep(self, dealt: Cards, briefing: Briefing) -> Cards:
        """The four to keep, of six."""

    def play(self, position: Position, briefing: Briefing) -> int:
        """The rank to play, from 0 for an ace. It is asked only when it has a card that fits."""

    def close(self) -> None:
        """Let go of whatever it has started."""
        return
