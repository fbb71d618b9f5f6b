"""A play as it was written: its cards and gos, each with any figures beside it."""

from collections.abc import Sequence
from typing import NamedTuple

from crib_peg.cribbage.cards import VALUES, Card
from crib_peg.cribbage.errors import NotationError, Source
from crib_peg.cribbage.play import ALWAYS_ROOM, LIMIT, card_points


class Written(NamedTuple):
    """A card or go of the play, with what was written beside it."""

    card: Card | None  # None is a go
    seat: int | None = None
    total: int | None = None
    points: int | None = None


class _Pile(NamedTuple):
    ranks: tuple[int, ...] = ()
    total: int = 0

    def after(self, rank: int) -> "_Pile":
        return _Pile((*self.ranks, rank), self.total + VALUES[rank])


class Transcript:
    """A play as far as it has been read, with the count that it may have reached.

    Gos are mostly left out, so above 21 the next card may or may not start a new count.
    """

    def __init__(self, source: Source, pile: Sequence[int] = ()) -> None:
        """`pile` is the ranks that are already on the count."""
        self.written: list[Written] = []
        self.adds_up = True  # each count so far is one that the cards can make
        self.ends_on_bare_count = False  # one outside parentheses, with no points after it
        self._source = source
        self._piles = [_Pile(tuple(pile), sum(VALUES[rank] for rank in pile))]
        self._latest: int | None = None  # the index of the latest card
        self._checks_points = True  # of the latest card
        self._counted_after_go = False

    @property
    def possible_counts(self) -> set[int]:
        return {pile.total for pile in self._piles}

    @property
    def possible_points(self) -> set[int]:
        """What the latest card may have pegged, with or without a go, if anything."""
        points = set()
        for pile in self._piles:
            if pile.ranks:
                points.add(own := card_points(pile.ranks, pile.total))
                if ALWAYS_ROOM < pile.total < LIMIT:
                    points.add(own + 1)
        return points - {0}

    @property
    def ends_on_pair_or_run(self) -> bool:
        return any(pile.ranks and card_points(pile.ranks, 0) for pile in self._piles)

    @property
    def ends_on_go(self) -> bool:
        return bool(self.written) and self.written[-1].card is None

    @property
    def awaits_count(self) -> bool:
        return self._latest is not None and self.written[self._latest].total is None

    def add(self, card: Card | None, seat: int | None) -> None:
        self.written.append(Written(card, seat))
        self.ends_on_bare_count = self._counted_after_go = False
        if card is None:
            return
        self._latest, self._checks_points = len(self.written) - 1, True
        piles = [pile.after(card.rank) for pile in self._piles]
        if max(self.possible_counts) > ALWAYS_ROOM:
            piles.append(_Pile().after(card.rank))
        self._piles = [pile for pile in piles if pile.total <= LIMIT]

    def set_count(self, total: int, text: str, *, enclosed: bool) -> None:
        if self._latest is None or not (self.awaits_count or self.ends_on_go):
            raise self._no_card(text)
        self.written[self._latest] = self.written[self._latest]._replace(total=total)
        self.ends_on_bare_count = not enclosed and not self.ends_on_go
        self._counted_after_go = self.ends_on_go
        if total in self.possible_counts:
            self._piles = [pile for pile in self._piles if pile.total == total]
        else:
            self.adds_up = False

    def set_points(self, points: int, text: str) -> None:
        if self._latest is None:
            if not self.ends_on_go:
                raise self._no_card(text)
            return
        self.ends_on_bare_count = False
        latest = self.written[self._latest]
        if self._counted_after_go:  # "7 (29-2) go (29-1)" splits one card's points
            points += latest.points or 0
        elif self.ends_on_go:  # "go for 1" says no more than "go"
            return
        if self._checks_points:
            self.written[self._latest] = latest._replace(points=points)

    def leave_points_unchecked(self) -> None:
        """Points that are called in parts, as in `15 for 2 and a run`, may not all be given."""
        self.ends_on_bare_count = False
        if self._latest is not None:
            self._checks_points = False
            self.written[self._latest] = self.written[self._latest]._replace(points=None)

    def _no_card(self, figure: str) -> NotationError:
        return NotationError(self._source, f" has {figure} with no card of its own before it")
