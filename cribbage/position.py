"""A deal as one player knows it. The opponent's unplayed cards are not in here."""

from collections import Counter
from typing import NamedTuple

from crib_peg.cribbage.cards import (
    DEALT_SIZE,
    DISCARD_SIZE,
    HOLD_SIZE,
    VALUES,
    Card,
    Cards,
    in_order,
    spell,
)
from crib_peg.cribbage.deck import check_cards, take, unseen_copies
from crib_peg.cribbage.errors import Field, IllegalError, InputError, RenegeError, Source
from crib_peg.cribbage.play import ALWAYS_ROOM, GO, LIMIT, IntPair, PlayState, with_seat
from crib_peg.cribbage.sentences import mark
from crib_peg.cribbage.words import counted


class Move(NamedTuple):
    seat: int
    card: Card | None  # None is a go
    total: int  # the count that it made
    points: int  # for a card, what it pegged, with the go that it went on to earn

    @property
    def action(self) -> int:
        return GO if self.card is None else self.card.rank


class FalseGo(NamedTuple):
    """A turn of mine at which saying go would have been a renege."""

    place: int  # among the moves
    total: int
    fitting: Cards


class Position(NamedTuple):
    """Immutable. Make one with `start`, and move on with `after`: both refuse what the rules do."""

    seat: int
    held: Cards  # my unplayed cards
    dead: Cards
    cut: Card | None
    moves: tuple[Move, ...] = ()
    play: PlayState = PlayState()
    pegged: IntPair = (0, 0)  # by seat
    # Cards ruled dead after a renege: they are out of the play, but still count in the show.
    my_reneged: Cards = ()
    their_reneged: Cards = ()

    @classmethod
    def start(cls, seat: int, hand: Cards, dead: Cards = (), cut: Card | None = None) -> "Position":
        if len(hand) != HOLD_SIZE:
            size = counted(len(hand), "card")
            fault = f" has {size}: give the four that you kept, played ones included"
            if len(hand) == DEALT_SIZE:
                raise InputError(Field("hand"), fault, ", and discards as ", Field("dead"))
            raise InputError(Field("hand"), fault)
        if len(dead) > DISCARD_SIZE:
            fault = f" has {len(dead)} cards: give the two that you discarded"
            raise InputError(Field("dead"), fault)
        position = cls(seat, in_order(hand), in_order(dead), cut)
        position._check_deck()
        return position

    def played_by(self, seat: int) -> Cards:
        return tuple(move.card for move in self.moves if move.card and move.seat == seat)

    @property
    def hand(self) -> Cards:
        """The four that I kept."""
        return in_order(self.held + self.played_by(self.seat) + self.my_reneged)

    @property
    def pile(self) -> Cards:
        """The cards of the current count."""
        played = tuple(move.card for move in self.moves if move.card)
        return played[len(played) - len(self.play.pile) :]

    @property
    def shown(self) -> Cards:
        """The opponent's played cards."""
        return self.played_by(1 - self.seat)

    @property
    def known(self) -> Cards:
        """The cards that the opponent cannot have been dealt."""
        return self.hand + self.dead + ((self.cut,) if self.cut else ())

    @property
    def my_turn(self) -> bool:
        return self.play.turn == self.seat and not self.play.over

    @property
    def playable(self) -> Cards:
        return tuple(card for card in self.held if self.play.fits(card.rank))

    @property
    def playable_ranks(self) -> list[int]:
        """Each different one, lowest first. With more than one, I have a choice."""
        return sorted({card.rank for card in self.playable})

    def after(self, card: Card | None) -> "Position":
        """The position once the player on turn has played this card, or said go (None)."""
        if self.play.over:
            raise IllegalError("all eight cards have been played")
        card, held = self._taken_from_hand(card)
        if card is None:
            self._check_go()
        else:
            self._check_card(card)
        position = self._moved(card, held)
        if (card and card.suit is not None) or not self.my_turn:
            position._check_deck()
        return position

    def after_legal(self, card: Card | None) -> "Position":
        """As `after` but unchecked, for a move that a search has made."""
        return self._moved(*self._taken_from_hand(card))

    def false_go(self, card: Card) -> int | None:
        """The place among the moves of their first go at which this card would have fitted."""
        for place, move in enumerate(self.moves):
            is_their_go = move.card is None and move.seat != self.seat
            if is_their_go and move.total + VALUES[card.rank] <= LIMIT:
                return place
        return None

    def check_renege(self, card: Card) -> int:
        """`false_go`, for a card of theirs that is said to have been reneged."""
        place = self.false_go(card)
        if place is None:
            raise IllegalError(f"they have said no go at which the {mark(card)} would have fitted")
        if not self.play.left[1 - self.seat]:
            raise IllegalError("they have no card left")
        return place

    def my_false_go(self, cards: Cards = ()) -> FalseGo | None:
        """My latest turn past a count of 21 at which I could play, and could play these ranks.

        A go of mine with a card to play is never among the moves. It is this turn, or the card
        that I went on to play was entered in its place.
        """
        held = self.held
        turns = [(len(self.moves), self.play.total, held)] if self.my_turn else []
        for place, move in reversed(list(enumerate(self.moves))):
            if move.card and move.seat == self.seat:
                held = in_order((*held, move.card))
                turns.append((place, move.total - VALUES[move.card.rank], held))
        wanted = Counter(card.rank for card in cards)
        for place, total, held in turns:
            fitting = tuple(card for card in held if total + VALUES[card.rank] <= LIMIT)
            if total > ALWAYS_ROOM and fitting and wanted <= Counter(c.rank for c in fitting):
                return FalseGo(place, total, fitting)
        return None

    def after_their_dead_card(self, card: Card) -> "Position":
        """The position once a card that they held back at a go is ruled dead.

        The go is among the moves, or a ruling has taken the play back to just before it.
        """
        if self.my_turn or not (self.play.allows(GO) and self.play.fits(card.rank)):
            self.check_renege(card)
        position = self._replace(their_reneged=(*self.their_reneged, card))
        position = position._scored(*self.play.after_dead_card(1 - self.seat))
        position._check_deck()
        return position

    def after_my_dead_card(self, card: Card) -> "Position":
        """The same for a card of mine, ruled at the count where I said go instead of playing it."""
        (card,), held = take(self.held, (card,))
        if not (self.my_turn and self.play.total > ALWAYS_ROOM and self.play.fits(card.rank)):
            raise IllegalError(f"undo back to where you said go with the {mark(card)} to play")
        position = self._replace(held=held, my_reneged=(*self.my_reneged, card))
        return position._scored(*self.play.after_dead_card(self.seat))

    def _taken_from_hand(self, card: Card | None) -> tuple[Card | None, Cards]:
        """If it is mine, the card with all that is known of its suit. And what I then hold."""
        if card is None or self.play.turn != self.seat:
            return card, self.held
        try:
            (taken,), rest = take(self.held, (card,))
        except IllegalError as error:
            raise IllegalError("it is your turn, and ", error) from None
        return taken, rest

    def _moved(self, card: Card | None, held: Cards) -> "Position":
        total = self.play.total + (VALUES[card.rank] if card else 0)
        moves = (*self.moves, Move(self.play.turn, card, total, 0))
        play, scorer, points = self.play.after(GO if card is None else card.rank)
        position = self._replace(held=held, moves=moves, play=play)
        return position._scored(play, scorer, points) if points else position

    def _scored(self, play: PlayState, scorer: int, points: int) -> "Position":
        """Any points are the latest card's, whether it made them itself or earned the go."""
        if not points:
            return self._replace(play=play)
        moves = list(self.moves)
        earner = max(index for index, move in enumerate(moves) if move.card)
        moves[earner] = moves[earner]._replace(points=moves[earner].points + points)
        pegged = with_seat(self.pegged, scorer, self.pegged[scorer] + points)
        return self._replace(moves=tuple(moves), play=play, pegged=pegged)

    def _check_card(self, card: Card) -> None:
        if not self.play.fits(card.rank):
            total = self.play.total + VALUES[card.rank]
            raise IllegalError(f"{mark(card)} would take the count to {total}, past {LIMIT}")
        if not self.play.allows(card.rank):
            at = self.moves[self.check_renege(card)].total
            error = RenegeError(f"they said go at {at}, where their {mark(card)} would have fitted")
            error.at, error.card = at, card
            raise error

    def _check_go(self) -> None:
        count = self.play.total
        if self.my_turn and self.playable:
            raise IllegalError(f"you cannot say go at {count}: {mark(self.playable[0])} fits")
        if not self.play.allows(GO):
            raise IllegalError(f"they cannot say go at {count}: any card fits")

    def _check_deck(self) -> None:
        cards = [*self.held, *self.dead, *(move.card for move in self.moves), self.cut]
        seen = [card for card in (*cards, *self.my_reneged, *self.their_reneged) if card]
        check_cards(seen, self._where)
        other = 1 - self.seat
        if sum(unseen_copies(seen)[self.play.floor[other] :]) < self.play.left[other]:
            raise IllegalError("too few high cards are unseen for them to have said go")

    def _where(self, wanted: Card) -> list[Source]:
        """Where a card, or with no suit its rank, was given: the parts of an error's message."""
        places: list[tuple[Cards, list[Source]]] = [
            (self.hand, [" in ", Field("hand")]),
            (self.dead, [" in ", Field("dead")]),
            ((self.cut,) if self.cut else (), [" as ", Field("cut")]),
            (self.shown + self.their_reneged, [" played by them"]),
        ]
        parts: list[Source] = []
        for cards, place in places:
            found = [card for card in cards if wanted in (card, Card(card.rank))]
            if found:
                parts += [", " if parts else "", mark(spell(found)), *place]
        return parts
