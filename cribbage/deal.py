"""A whole deal: with every card known as it is played, or as far as it is known afterwards."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from crib_peg.cribbage.board import SHOWS, Peg, pegs_in_order
from crib_peg.cribbage.cards import DEALER, HOLD_SIZE, PONE, SEATS, Card, Cards
from crib_peg.cribbage.errors import IllegalError
from crib_peg.cribbage.play import IntPair
from crib_peg.cribbage.position import Move, Position
from crib_peg.cribbage.show import show_points


class Deal(NamedTuple):
    """Each seat's position, moved in step. Forced gos are said for the players."""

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
        """Every score so far, with the shows once the play is over."""
        return pegs_in_order(self.views[PONE], self.known().shows() if self.over else ())

    def known(self) -> "KnownDeal":
        pone, dealer = self.views
        return KnownDeal((pone.hand, dealer.hand), (pone.dead, dealer.dead), pone.cut, pone.moves)


class KnownDeal(NamedTuple):
    """Its pairs are by seat. Cards that are not known are left out."""

    hands: tuple[Cards, Cards]
    discards: tuple[Cards, Cards] = ((), ())
    cut: Card | None = None
    moves: tuple[Move, ...] = ()
    start: IntPair | None = None  # the board before the cut

    def hand(self, seat: int) -> Cards:
        """The four that a seat kept, or none if they were neither given nor all played."""
        played = tuple(move.card for move in self.moves if move.card and move.seat == seat)
        return self.hands[seat] or (played if len(played) == HOLD_SIZE else ())

    def shows(self) -> Iterator[int]:
        """The points of each show in turn, up to the first whose cards are not known."""
        crib = self.discards[PONE] + self.discards[DEALER]
        for turn in SHOWS:
            cards = crib if turn.is_crib else self.hand(turn.seat)
            if self.cut is None or len(cards) < HOLD_SIZE:
                return
            yield show_points(cards, self.cut, crib=turn.is_crib)

    def views(self, seat: int) -> Iterator[Position]:
        """What a seat knew before each move and after the last, if its hand is known."""
        if self.hand(seat):
            position = Position.start(seat, self.hand(seat), self.discards[seat], self.cut)
            yield position
            for move in self.moves:
                position = position.after(move.card)
                yield position
