"""Where a game stands for one player. It is immutable, so undo is going back to an earlier one."""

from itertools import zip_longest
from typing import NamedTuple

from crib_peg.cribbage.board import (
    GAME,
    SHOWS,
    SKUNK,
    Peg,
    ShowTurn,
    pegs_in_order,
    race,
)
from crib_peg.cribbage.cards import (
    DEALER,
    DISCARD_SIZE,
    HOLD_SIZE,
    PONE,
    SEATS,
    Card,
    Cards,
    in_order,
    spell,
)
from crib_peg.cribbage.deal import KnownDeal
from crib_peg.cribbage.deck import check_cards, matched, without
from crib_peg.cribbage.errors import IllegalError
from crib_peg.cribbage.play import IntPair, card_points, with_seat
from crib_peg.cribbage.position import Position
from crib_peg.cribbage.show import MOST_POINTS, could_count, show_points
from crib_peg.games.events import Event

# The stages of a deal, in order. NEXT is before the first deal, or after one.
NEXT, DEALT, KEEP, CUT, PLAY, SHOW, OVER = "next", "dealt", "keep", "cut", "play", "show", "over"
ME, THEM = 0, 1
_WHO = ("You", "They")

_STAGES = {"dealt": DEALT, "keep": KEEP, "cut": CUT, "hidden": CUT, "me": PLAY, "they": PLAY}
_STAGES |= {"show": SHOW, "count": SHOW}


class Shown(NamedTuple):
    cards: Cards  # none if only its points were given, for the crib
    points: int


class GameState(NamedTuple):
    scores: IntPair = (0, 0)  # mine first
    behind: IntPair = (0, 0)  # the back pegs
    scored: bool = True  # False while the board is only counted from where we came in
    number: int = 0  # of the deal
    seat: int = PONE
    start: IntPair = (0, 0)  # by seat, before the cut
    dealt: Cards = ()
    position: Position | None = None
    is_cut: bool = False
    hidden: Cards = ()  # as in the event
    shows: tuple[Shown, ...] = ()
    told: tuple[tuple[str, str], ...] = ()  # what the last event did: each kind and sentence

    @property
    def stage(self) -> str:
        if max(self.scores) >= GAME:
            return OVER
        if not self.number or len(self.shows) == len(SHOWS):
            return NEXT
        if self.position is None:
            return KEEP if self.dealt else DEALT
        if not self.is_cut:
            return CUT
        return SHOW if self.position.play.over else PLAY

    @property
    def news(self) -> tuple[str, ...]:
        return tuple(sentence for _, sentence in self.told)

    @property
    def view(self) -> Position:
        """From the cut's stage on."""
        assert self.position is not None
        return self.position

    @property
    def board(self) -> IntPair | None:
        """`start`, where it is really known."""
        return self.start if self.scored else None

    @property
    def next_show(self) -> ShowTurn:
        """At the show's stage."""
        return SHOWS[len(self.shows)]

    @property
    def showing(self) -> Cards:
        """The cards of the next show, as far as they are known."""
        if self.next_show.is_crib:
            return self.view.dead + self.hidden[HOLD_SIZE:]
        return self.view.hand if self.next_show.seat == self.seat else self.view.shown

    def known(self, *, secrets: bool = False) -> KnownDeal:
        """The deal so far. The program's cards count once they are shown, or with `secrets`."""
        view = self.view
        hand: Cards = ()
        thrown: Cards = ()
        for turn, shown in zip(SHOWS, self.shows, strict=False):
            if not turn.is_crib and turn.seat != self.seat:
                hand = shown.cards
            elif turn.is_crib and shown.cards and len(view.dead) == DISCARD_SIZE:
                thrown = without(shown.cards, view.dead)
        if secrets and self.hidden:
            hand, thrown = self.hidden[:HOLD_SIZE], self.hidden[HOLD_SIZE:]
        hands, discards = (view.hand, hand), (view.dead, thrown)
        if self.seat == DEALER:
            hands, discards = hands[::-1], discards[::-1]
        return KnownDeal(hands, discards, view.cut, view.moves, self.board)

    def after(self, event: Event) -> "GameState":
        state = self._replace(told=())
        if event.kind == "deal":
            return state._deal(event)
        if event.kind == "score":
            assert event.scores is not None
            return state._corrected(event.scores)
        if self.stage == OVER:
            raise IllegalError("the game is already won")
        if _STAGES.get(event.kind) != self.stage:
            raise IllegalError(f"{event} is out of order")
        if event.kind == "dealt":
            check_cards(event.cards, "in your hand")
            state = state._replace(dealt=in_order(event.cards))
            return state._kept(event.cards) if len(event.cards) == HOLD_SIZE else state
        if event.kind == "keep":
            return state._kept(event.cards)
        if event.kind == "hidden":
            check_cards(self.dealt + event.cards, "in the two hands")
            return state._replace(hidden=event.cards)
        if event.kind == "cut":
            return state._cut(*event.cards)
        return state._played(event) if self.stage == PLAY else state._shown(event)

    def _player(self, seat: int) -> int:
        return ME if seat == self.seat else THEM

    def _told(self, kind: str, sentence: str) -> "GameState":
        return self._replace(told=(*self.told, (kind, sentence)))

    def _pegs(self) -> list[Peg]:
        """All that this deal has scored so far, as the rules order it."""
        if self.position is None:
            return []
        return list(pegs_in_order(self.position, [shown.points for shown in self.shows]))

    def _peg_since(self, earlier: "GameState") -> Peg | None:
        """What one event has scored. A go adds to the points of the card that earned it."""
        for now, before in zip_longest(self._pegs(), earlier._pegs()):
            gained: int = now.points - (before.points if before else 0)
            if gained:
                return Peg(now.seat, gained, now.reason)
        return None

    def _pegging(self, peg: Peg | None) -> "GameState":
        if peg is None:
            return self
        player = self._player(peg.seat)
        scores, winning_peg = race(self.scores, [peg._replace(seat=player)])
        behind = with_seat(self.behind, player, self.scores[player])
        state = self._replace(scores=scores, behind=behind)
        if winning_peg is None:
            return state
        skunk = ", a skunk" if min(scores) <= SKUNK else ""
        return state._told("win", f"{_WHO[player]} win, {GAME} to {min(scores)}{skunk}.")

    def _deal(self, event: Event) -> "GameState":
        assert event.seat is not None
        scores = event.scores or self.scores
        if max(scores) >= GAME:
            raise IllegalError("the game is already won")
        behind = self.behind if scores == self.scores else scores
        start = scores if event.seat == PONE else (scores[THEM], scores[ME])
        state = GameState(scores, behind, bool(event.scores), event.number, event.seat, start)
        crib = "your" if event.seat == DEALER else "their"
        return state._told(
            "deal", f"Deal {event.number}: you are {SEATS[event.seat]}, and it is {crib} crib."
        )

    def _corrected(self, scores: IntPair) -> "GameState":
        state = self._replace(scores=scores, behind=scores, scored=True)
        if not (self.scored and self.position and self.position.play.over):
            taken, _ = race((0, 0), self._pegs())
            # Not refused, as in advice: on a real board, points may never have been pegged.
            pone, dealer = (max(0, scores[self._player(s)] - taken[s]) for s in (PONE, DEALER))
            state = state._replace(start=(pone, dealer))
        said = f"The board is now: you {scores[ME]}, they {scores[THEM]}."
        return state._told("score", said)._with_my_gos()

    def _kept(self, cards: Cards) -> "GameState":
        thrown = without(self.dealt, cards)
        position = Position.start(self.seat, matched(self.dealt, cards), thrown)
        discarding = f", and discard {spell(thrown)}" if thrown else ""
        return self._replace(position=position)._told(
            KEEP, f"You keep {spell(position.hand)}{discarding}."
        )

    def _cut(self, card: Card | None = None) -> "GameState":
        position = Position.start(self.seat, self.view.hand, self.view.dead, card)
        state = self._replace(position=position, is_cut=True)
        if card is None:
            return state._told(CUT, "Without the cut, this deal's advice is for points.")
        heels, taken = state._peg_since(self), ""
        if heels:
            taken = f": {_WHO[self._player(heels.seat)].lower()} peg {heels.points} for heels"
        return state._told(CUT, f"The cut is {card}{taken}.")._pegging(heels)

    def _played(self, event: Event) -> "GameState":
        if self.view.my_turn != (event.kind == "me"):
            raise IllegalError(f"it is {'your' if self.view.my_turn else 'their'} turn")
        return self._moved(*event.cards)._with_my_gos()

    def _with_my_gos(self) -> "GameState":
        state = self
        while state.stage == PLAY and state.view.my_turn and not state.view.playable:
            state = state._moved()
        return state

    def _moved(self, card: Card | None = None) -> "GameState":
        before, after = self.view, self.view.after(card)
        state = self._replace(position=after)
        move, peg = after.moves[-1], state._peg_since(self)
        who = _WHO[self._player(move.seat)]
        if card is None:
            sentence = f"{who} say go"
            if peg:
                sentence += f". {_WHO[self._player(peg.seat)]} peg {peg.points} for the go"
        else:
            sentence = f"{who} play {move.card}: {move.total}"
            if peg:
                sentence += f" for {peg.points}"
            if peg and peg.points > card_points((*before.play.pile, card.rank), move.total):
                sentence += ", with the last card" if after.play.over else ", with the go"
        return state._told(PLAY, f"{sentence}.")._pegging(peg)

    def _shown(self, event: Event) -> "GameState":
        turn, cut = self.next_show, self.view.cut
        cards = () if turn.is_crib else self.showing
        points = event.number
        if event.cards:
            if cut is None:
                raise IllegalError("cards cannot be counted without the cut: give the points")
            cards = self._checked_show(event.cards)
            points = show_points(cards, cut, crib=turn.is_crib)
        elif points > MOST_POINTS:
            raise IllegalError(f"no hand counts more than {MOST_POINTS}")
        whose = "Your" if turn.seat == self.seat else "Their"
        what = "crib" if turn.is_crib else "hand"
        listed = f", {spell(in_order(cards))}," if cards else ""
        state = self._replace(shows=(*self.shows, Shown(in_order(cards), points)))
        state = state._told(SHOW, f"{whose} {what}{listed} counts {points}.")
        if cards and cut and not event.cards and not could_count(cards, cut, points):
            state = state._told(
                SHOW, f"By its cards it is {show_points(cards, cut)}: undo if that was a slip."
            )
        return state._pegging(state._peg_since(self))

    def _checked_show(self, given: Cards) -> Cards:
        """With all that is known of their suits."""
        view, turn = self.view, self.next_show
        try:
            cards = matched(given, self.showing) + without(given, self.showing)
        except IllegalError:
            what = "the crib has" if turn.is_crib else "the cards played were"
            raise IllegalError(f"{what} {spell(self.showing)}, not {spell(given)}") from None
        seen = [card for shown in self.shows for card in shown.cards] + list(cards)
        if not turn.is_crib:
            seen += view.dead
        if not self.shows:  # the other hand is still to be shown
            seen += view.shown if turn.seat == self.seat else view.hand
        if view.cut:
            seen.append(view.cut)
        check_cards(seen, "in this deal")
        return cards
