"""A deal as one player knows it. The opponent's unplayed cards are not in here."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from crib_peg.cribbage.cards import (
    COPIES,
    HOLD_SIZE,
    RANKS,
    VALUES,
    Card,
    in_order,
    plural,
    spell,
)
from crib_peg.cribbage.errors import IllegalError, InputError, RenegeError
from crib_peg.cribbage.play import GO, LIMIT, Pair, Play, with_seat

_NUMBERS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "too many")


def check_cards(
    cards: Sequence[Card], where: str, places: Callable[[Card], str] | None = None
) -> list[int]:
    """Refuse what one deck cannot supply. Return the copies of each rank that are left.

    The error says `where` the cards are, or else lists the `places` of the one at fault.
    """
    unseen = [COPIES] * len(RANKS)
    for card in cards:
        unseen[card.rank] -= 1
    if (fewest := min(unseen)) < 0:
        rank = unseen.index(fewest)
        many = _NUMBERS[min(COPIES - fewest, len(_NUMBERS) - 1)]
        raise IllegalError(
            f"{many} {plural(rank)}" + (f": {places(Card(rank))}" if places else f" {where}")
        )
    for card in cards:
        if card.suit is not None and cards.count(card) > 1:
            named = places(card) if places else f"{card} {where}"
            raise IllegalError(f"the same card twice: {named}")
    return unseen


def _take(
    cards: Sequence[Card], wanted: Sequence[Card]
) -> tuple[tuple[Card, ...], tuple[Card, ...]]:
    """The wanted cards with all that is known of their suits, and the rest."""
    taken, rest = [], list(cards)
    for card in sorted(wanted, key=lambda card: (card.suit is None, card not in cards)):
        alike = [each for each in rest if each.rank == card.rank]
        if card.suit is not None:
            alike = [each for each in alike if each.suit in (card.suit, None)]
        if not alike:
            raise IllegalError(f"you hold {spell(cards)}, not {spell(wanted)}")
        found = card if card in alike else alike[0]
        rest.remove(found)
        taken.append(found if card.suit is None else card)
    return tuple(taken), tuple(rest)


def matched(cards: Sequence[Card], wanted: Sequence[Card]) -> tuple[Card, ...]:
    """The wanted cards, which must be among these, with any suit that either gives."""
    return _take(cards, wanted)[0]


def without(cards: Sequence[Card], wanted: Sequence[Card]) -> tuple[Card, ...]:
    return _take(cards, wanted)[1]


class Move(NamedTuple):
    seat: int
    card: Card | None  # None is a go
    total: int  # the count that it made
    points: int  # for a card, what it pegged, with the go that it went on to earn

    @property
    def action(self) -> int:
        return GO if self.card is None else self.card.rank


class Position(NamedTuple):
    """Immutable. Make one with `start`, and move on with `after`: both refuse what the rules do."""

    seat: int
    held: tuple[Card, ...]  # my unplayed cards
    dead: tuple[Card, ...]
    cut: Card | None
    moves: tuple[Move, ...] = ()
    play: Play = Play()
    pegged: Pair = (0, 0)  # by seat

    @classmethod
    def start(
        cls, seat: int, hand: tuple[Card, ...], dead: tuple[Card, ...] = (), cut: Card | None = None
    ) -> "Position":
        if len(hand) != HOLD_SIZE:
            raise InputError(
                f"--hand has {len(hand)} card{'s' * (len(hand) != 1)}: give the four that you "
                "kept, played ones included" + (", and discards as --dead" * (len(hand) == 6))
            )
        if len(dead) > 2:
            raise InputError(f"--dead has {len(dead)} cards: give the two that you discarded")
        position = cls(seat, in_order(hand), in_order(dead), cut)
        position._check_deck()
        return position

    def played_by(self, seat: int) -> tuple[Card, ...]:
        return tuple(move.card for move in self.moves if move.card and move.seat == seat)

    @property
    def hand(self) -> tuple[Card, ...]:
        """The four that I kept."""
        return in_order(self.held + self.played_by(self.seat))

    @property
    def shown(self) -> tuple[Card, ...]:
        """The opponent's played cards."""
        return self.played_by(1 - self.seat)

    @property
    def known(self) -> tuple[Card, ...]:
        """The cards that the opponent cannot have been dealt."""
        return self.hand + self.dead + ((self.cut,) if self.cut else ())

    @property
    def my_turn(self) -> bool:
        return self.play.turn == self.seat and not self.play.over

    @property
    def playable(self) -> tuple[Card, ...]:
        return tuple(card for card in self.held if self.play.fits(card.rank))

    def after(self, card: Card | None) -> "Position":
        """The position once the player on turn has played this card, or said go (None)."""
        if self.play.over:
            raise IllegalError("all eight cards have been played")
        held, mine = self.held, self.play.turn == self.seat
        if card is None:
            self._check_go()
        elif mine:
            card, held = self._taken_from_hand(card)
        if card is not None:
            self._check_card(card)
        position = self._moved(card, held)
        if (card and card.suit is not None) or not mine:
            position._check_deck()
        return position

    def _moved(self, card: Card | None, held: tuple[Card, ...]) -> "Position":
        play, scorer, points = self.play.after(GO if card is None else card.rank)
        moves = list(self.moves)
        if card is not None:
            moves.append(Move(self.play.turn, card, self.play.total + VALUES[card.rank], points))
        else:
            earner = max(index for index, move in enumerate(moves) if move.card)
            moves[earner] = moves[earner]._replace(points=moves[earner].points + points)
            moves.append(Move(self.play.turn, None, self.play.total, 0))
        pegged = with_seat(self.pegged, scorer, self.pegged[scorer] + points)
        return Position(self.seat, held, self.dead, self.cut, tuple(moves), play, pegged)

    def _taken_from_hand(self, card: Card) -> tuple[Card, tuple[Card, ...]]:
        """The card with all that is known of its suit, and my hand without it."""
        try:
            (taken,), rest = _take(self.held, (card,))
        except IllegalError as error:
            raise IllegalError(f"it is your turn, and {error}") from None
        return taken, rest

    def _check_card(self, card: Card) -> None:
        if not self.play.fits(card.rank):
            total = self.play.total + VALUES[card.rank]
            raise IllegalError(f"{card} would take the count to {total}, past {LIMIT}")
        if not self.play.allows(card.rank):
            said = min(m.total for m in self.moves if not m.card and m.seat == self.play.turn)
            error = RenegeError(f"they said go at {said}, where their {card} would have fitted")
            error.at = said
            raise error

    def _check_go(self) -> None:
        if self.my_turn and self.playable:
            raise IllegalError(f"you cannot say go at {self.play.total}: {self.playable[0]} fits")
        if not self.play.allows(GO):
            raise IllegalError(f"they cannot say go at {self.play.total}: any card fits")

    def _check_deck(self) -> None:
        cards = [*self.held, *self.dead, *(move.card for move in self.moves), self.cut]
        unseen = check_cards([card for card in cards if card], "", self._where)
        other = 1 - self.seat
        if sum(unseen[self.play.floor[other] :]) < self.play.left[other]:
            raise IllegalError("too few high cards are unseen for them to have said go")

    def _where(self, wanted: Card) -> str:
        """Where a card, or with no suit its rank, was given."""
        places = {
            "in --hand": self.hand,
            "in --dead": self.dead,
            "as --cut": (self.cut,) if self.cut else (),
            "played by them": self.shown,
        }
        found = {
            place: [card for card in cards if wanted in (card, Card(card.rank))]
            for place, cards in places.items()
        }
        return ", ".join(f"{spell(cards)} {place}" for place, cards in found.items() if cards)
