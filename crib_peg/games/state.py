"""Where a game stands for one player. It is immutable, so undo is going back to an earlier one."""

from typing import NamedTuple

from crib_peg.cribbage.board import GAME, SKUNK, Peg, heels_points, pegs_so_far, race
from crib_peg.cribbage.cards import DEALER, HOLD_SIZE, PONE, SEATS, Card, Cards, in_order, spell
from crib_peg.cribbage.deal import KnownDeal
from crib_peg.cribbage.deck import check_cards, matched, without
from crib_peg.cribbage.errors import IllegalError
from crib_peg.cribbage.play import IntPair, card_points
from crib_peg.cribbage.position import Position
from crib_peg.cribbage.show import MOST_POINTS, could_count, show_points
from crib_peg.games.events import Event

# The stages of a deal, in order. NEXT is before the first deal, or after one.
NEXT, DEALT, KEEP, CUT, PLAY, SHOW, OVER = "next", "dealt", "keep", "cut", "play", "show", "over"
ME, THEM = 0, 1
CRIB = 2  # the shows are numbered by seat, and then this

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
        if not self.number or len(self.shows) > CRIB:
            return NEXT
        if self.position is None:
            return KEEP if self.dealt else DEALT
        return CUT if not self.is_cut else SHOW if self.position.play.over else PLAY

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
    def owner(self) -> int:
        """Whose the next show is."""
        return self._player(min(len(self.shows), DEALER))

    @property
    def showing(self) -> Cards:
        """The cards of the next show, as far as they are known."""
        if len(self.shows) == CRIB:
            return self.view.dead + self.hidden[HOLD_SIZE:]
        return self.view.hand if self.owner == ME else self.view.shown

    def known(self, *, secrets: bool = False) -> KnownDeal:
        """The deal so far. The program's cards count once they are shown, or with `secrets`."""
        view, theirs = self.view, 1 - self.seat
        hand = self.shows[theirs].cards if len(self.shows) > theirs else ()
        crib = self.shows[CRIB].cards if len(self.shows) > CRIB else ()
        thrown = without(crib, view.dead) if crib and len(view.dead) == 2 else ()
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

    def _pegging(self, seat: int, points: int) -> "GameState":
        player = self._player(seat)
        scores, winner = race(self.scores, [Peg(player, points, "")])
        if not points:
            return self
        behind = (self.scores[ME], self.behind[THEM])
        if player == THEM:
            behind = (self.behind[ME], self.scores[THEM])
        state = self._replace(scores=scores, behind=behind)
        if winner is None:
            return state
        skunk = ", a skunk" * (min(scores) <= SKUNK)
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
            pegs = list(pegs_so_far(self.position)) if self.position else []
            pegs += [Peg(min(at, DEALER), shown.points, "") for at, shown in enumerate(self.shows)]
            taken = race((0, 0), pegs)[0]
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
        heels = heels_points(card.rank)
        taken = f": {_WHO[self._player(DEALER)].lower()} peg {heels} for heels" if heels else ""
        return state._told(CUT, f"The cut is {card}{taken}.")._pegging(DEALER, heels)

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
        move, who = after.moves[-1], _WHO[self._player(before.play.turn)]
        scorer = PONE if after.pegged[PONE] > before.pegged[PONE] else DEALER
        points = after.pegged[scorer] - before.pegged[scorer]
        if card is None:
            taken = f" {_WHO[self._player(scorer)]} peg {points} for the go." if points else ""
            sentence = f"{who} say go.{taken}"
        else:
            sentence = f"{who} play {move.card}: {move.total}" + f" for {points}" * bool(points)
            if points > card_points((*before.play.pile, card.rank), move.total):
                sentence += ", with the last card" if after.play.over else ", with the go"
            sentence += "."
        return self._replace(position=after)._told(PLAY, sentence)._pegging(scorer, points)

    def _shown(self, event: Event) -> "GameState":
        is_crib, cut = len(self.shows) == CRIB, self.view.cut
        cards, points = () if is_crib else self.showing, event.number
        if event.cards:
            if cut is None:
                raise IllegalError("cards cannot be counted without the cut: give the points")
            cards = self._checked_show(event.cards, is_crib=is_crib)
            points = show_points(cards, cut, crib=is_crib)
        elif points > MOST_POINTS:
            raise IllegalError(f"no hand counts more than {MOST_POINTS}")
        name = f"{'Your' if self.owner == ME else 'Their'} {'crib' if is_crib else 'hand'}"
        listed = f", {spell(in_order(cards))}," if cards else ""
        state = self._replace(shows=(*self.shows, Shown(in_order(cards), points)))
        seat = min(len(self.shows), DEALER)
        state = state._told(SHOW, f"{name}{listed} counts {points}.")
        if cards and cut and not event.cards and not could_count(cards, cut, points):
            state = state._told(
                SHOW, f"By its cards it is {show_points(cards, cut)}: undo if that was a slip."
            )
        return state._pegging(seat, points)

    def _checked_show(self, given: Cards, *, is_crib: bool) -> Cards:
        """With all that is known of their suits."""
        view = self.view
        try:
            cards = matched(given, self.showing) + without(given, self.showing)
        except IllegalError:
            what = "the crib has" if is_crib else "the cards played were"
            raise IllegalError(f"{what} {spell(self.showing)}, not {spell(given)}") from None
        hands = [shown.cards for shown in self.shows] + [cards]
        if not is_crib:
            hands += [view.dead, view.hand if self.owner == THEM else view.shown][
                : 2 - len(self.shows)
            ]
        check_cards((*sum(hands, ()), *filter(None, [view.cut])), "in this deal")
        return cards


_WHO = ("You", "They")
