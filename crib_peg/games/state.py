"""Where a game stands for one player. It is immutable, so undo is going back to an earlier one."""

from typing import NamedTuple

from crib_peg.cribbage.board import (
    GAME,
    SHOWS,
    SKUNK,
    Peg,
    ShowTurn,
    pegs_in_order,
    pegs_so_far,
    race,
)
from crib_peg.cribbage.calls import Call, Calls, calls_for_points, go_call, scored_by, spoken
from crib_peg.cribbage.cards import (
    DEALER,
    DEALT_SIZE,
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
from crib_peg.cribbage.play import IntPair, with_seat
from crib_peg.cribbage.position import FalseGo, Position
from crib_peg.cribbage.sentences import Sentence, mark
from crib_peg.cribbage.show import (
    MOST_POINTS,
    Counted,
    could_count,
    possible_counts,
    rank_points,
    show_points,
)
from crib_peg.games.events import ME, THEM, Event
from crib_peg.system.plain import Result

# The stages of a deal, in order. NEXT is before the first deal, or after one.
NEXT, DEALT, KEEP, CUT, PLAY, SHOW, OVER = "next", "dealt", "keep", "cut", "play", "show", "over"
_WHO, _WHOSE = ("You", "They"), ("Your", "Their")
_WON_BY = {
    "heels": "with heels",
    "play": "in the play",
    "hand": "in the show, with {} hand",
    "crib": "in the show, with {} crib",
    "penalty": "by a penalty",
    "muggins": "by muggins",
    "score": "on the corrected board",
}

_STAGES = {"dealt": DEALT, "keep": KEEP, "cut": CUT, "hidden": CUT, "me": PLAY, "they": PLAY}
_STAGES |= {"discard": KEEP, "dead": PLAY, "show": SHOW, "count": SHOW}


class Shown(NamedTuple):
    cards: Cards  # none if only its points were given, for the crib
    points: int
    calls: Calls


class LogLine(Result):
    """One thing that an event did."""

    deal: int
    kind: str  # deal, misdeal, seat, keep, cut, play, dead, show, score, penalty, muggins or win
    text: str
    calls: Calls = ()  # what scored


class LastScore(NamedTuple):
    """A player's latest points for a card or a show, which muggins may yet be called on."""

    player: int
    reached: int  # their score with those points, even if that is past the end of the board
    counted: int | None  # the points, if they were counted for the player and not typed
    overlooked: int = 0  # what muggins takes when no points are named, where that is plain
    reason: str = ""  # that of its `Peg`, which says which card or show it was for


class GameState(NamedTuple):
    scores: IntPair = (0, 0)  # mine first
    behind: IntPair = (0, 0)  # the back pegs
    scored: bool = True  # False while the board is only counted from where we came in
    number: int = 0  # of the deal
    seat: int = PONE
    start: IntPair = (0, 0)  # by seat, before the cut
    dealt: Cards = ()
    first_discard: Cards = ()  # until the second follows it
    position: Position | None = None
    is_cut: bool = False
    hidden: Cards = ()  # the program's: the four that it kept, then its discards
    shows: tuple[Shown, ...] = ()
    true_moves: int | None = None  # with a dead card, how many moves came before the false go
    last_scores: tuple[LastScore, ...] = ()  # the latest last, and at most one for each player
    won_by: str | None = None  # one of `_WON_BY`
    told: tuple[LogLine, ...] = ()  # what the last event did
    before_my_gos: tuple["GameState", ...] = ()  # as it stood before each go that was said for me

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
        return tuple(each.text for each in self.told)

    @property
    def my_position(self) -> Position:
        """The position, which exists once my four cards are known."""
        assert self.position is not None
        return self.position

    @property
    def board(self) -> IntPair | None:
        """`start`, or None if the real score was never given."""
        return self.start if self.scored else None

    @property
    def next_show(self) -> ShowTurn:
        """Whose count is next. It is for the SHOW stage only."""
        return SHOWS[len(self.shows)]

    @property
    def is_my_show(self) -> bool:
        return self.stage == SHOW and self.next_show.seat == self.seat

    @property
    def showing(self) -> Cards:
        """The cards of the next show, as far as they are known."""
        if self.next_show.is_crib:
            return self.my_position.dead + self.hidden[HOLD_SIZE:]
        return self._hand(self.next_show.seat)

    @property
    def hand(self) -> Cards:
        """The four that I kept, or until then all that I have not discarded."""
        return self.position.hand if self.position else without(self.dealt, self.first_discard)

    @property
    def discards(self) -> Cards:
        return self.position.dead if self.position else self.first_discard

    @property
    def has_dead_card(self) -> bool:
        """Whether a reneged card has been put out of this deal's play."""
        return bool(self.position and (self.position.my_reneged or self.position.their_reneged))

    def my_false_go(self, cards: Cards = ()) -> FalseGo | None:
        """As that of the position. A renege may be claimed until the first hand is counted."""
        return self.position.my_false_go(cards) if self.position and not self.shows else None

    def last_score(self, taker: int | None = None) -> LastScore | None:
        """The score that `taker` could call muggins on. With no `taker`, it is the latest."""
        return next((last for last in reversed(self.last_scores) if last.player != taker), None)

    def possible_counts(self, cards: Cards) -> list[int]:
        """What the next show may count with these cards. No suited card can be in two shows."""
        if (cut := self.my_position.cut) is None:
            return []
        return possible_counts(cards, cut, crib=self.next_show.is_crib, others=self._other_cards())

    def _other_cards(self) -> list[Counted]:
        """All that have been seen but the cut and those of the next show."""
        others = [Counted(shown.cards, shown.points) for shown in self.shows]
        if not self.shows:  # the dealer's hand is still to be shown
            others.append(Counted(self._hand(DEALER)))
        return others if self.next_show.is_crib else [*others, Counted(self.discards)]

    def known(self, *, secrets: bool = False) -> KnownDeal:
        """The deal so far. The program's cards count once they are shown, or with `secrets`.

        With a dead card, its play stops before the false go.
        """
        position = self.my_position
        shown = {turn.reason: show.cards for turn, show in zip(SHOWS, self.shows, strict=False)}
        hand, crib = shown.get(f"{SEATS[1 - self.seat]}_hand", ()), shown.get("crib")
        thrown = without(crib, position.dead) if crib and len(position.dead) == DISCARD_SIZE else ()
        if secrets and self.hidden:
            hand, thrown = self.hidden[:HOLD_SIZE], self.hidden[HOLD_SIZE:]
        hands, discards = (position.hand, hand), (position.dead, thrown)
        if self.seat == DEALER:
            hands, discards = hands[::-1], discards[::-1]
        moves = position.moves[: self.true_moves]
        return KnownDeal(hands, discards, position.cut, moves, self.board)

    def after(self, event: Event) -> "GameState":
        state = self._replace(told=(), before_my_gos=())
        if event.kind == "deal":
            return state._deal(event)
        if event.kind == "score":
            assert event.scores is not None
            return state._corrected(event.scores)
        if event.kind == "muggins":
            return state._muggins(event)
        if event.kind == "misdeal":
            return state._misdeal(event)
        if self.stage == OVER:
            raise IllegalError("the game is already won")
        if event.kind == "seat":
            assert event.seat is not None
            return state._reseated(event.seat)
        if event.kind == "penalty":
            assert event.player is not None
            return state._penalty(event.player, event.number)
        if event.kind == "dead" and self.stage != PLAY:
            raise IllegalError("a card can be ruled dead only during the play")
        if _STAGES.get(event.kind) != self.stage:
            raise IllegalError(f"{event} is out of order")
        if event.kind == "dealt":
            check_cards(event.cards, "in your hand")
            state = state._replace(dealt=in_order(event.cards))
            return state._kept(event.cards) if len(event.cards) == HOLD_SIZE else state
        if event.kind == "discard":
            return state._discarded(*event.cards)
        if event.kind == "keep":
            return state._kept(event.cards)
        if event.kind == "hidden":
            check_cards(self.dealt + event.cards, "in the two hands")
            return state._replace(hidden=event.cards)
        if event.kind == "cut":
            return state._cut(*event.cards)
        if event.kind == "dead":
            return state._ruled_dead(event.player or ME, *event.cards)
        return state._played(event) if self.stage == PLAY else state._shown(event)

    def _player(self, seat: int) -> int:
        return ME if seat == self.seat else THEM

    def _hand(self, seat: int) -> Cards:
        """A seat's four cards, as far as they have been seen."""
        position = self.my_position
        return position.hand if seat == self.seat else position.shown + position.their_reneged

    def _told(self, kind: str, text: str, calls: Calls = ()) -> "GameState":
        return self._replace(told=(*self.told, LogLine(self.number, kind, Sentence(text), calls)))

    def _pegging(self, peg: Peg, points: int, kind: str) -> "GameState":
        """Peg the points that heels or a card has just added. `peg` has all that it has made."""
        if not points:
            return self
        player = self._player(peg.seat)
        last = LastScore(player, self.scores[player] + points, peg.points, peg.points, peg.reason)
        the_others = (each for each in self.last_scores if each.player != player)
        return self._replace(last_scores=(*the_others, last))._moving_peg(player, points, kind)

    def _moving_peg(self, player: int, points: int, kind: str) -> "GameState":
        """`kind` is one of `_WON_BY`."""
        scores, _ = race(self.scores, [Peg(player, points, kind)])
        behind = with_seat(self.behind, player, self.scores[player])
        return self._replace(scores=scores, behind=behind)._with_any_win(kind)

    def _with_any_win(self, kind: str) -> "GameState":
        if self.stage != OVER:
            return self._replace(won_by=None)
        winner, lost_on = self.scores.index(GAME), min(self.scores)
        skunk = ", a skunk" if lost_on <= SKUNK else ""
        how = _WON_BY[kind].format(_WHOSE[winner].lower())
        said = f"{_WHO[winner]} win, {GAME} to {lost_on}{skunk}, {how}."
        return self._replace(won_by=kind)._told("win", said)

    def _deal(self, event: Event) -> "GameState":
        assert event.seat is not None
        scores = event.scores or self.scores
        if max(scores) >= GAME:
            raise IllegalError("the game is already won")
        start = scores if event.seat == PONE else (scores[THEM], scores[ME])
        state = GameState(scores, scores, bool(event.scores), event.number, event.seat, start)
        if scores == self.scores:
            state = state._replace(behind=self.behind, last_scores=self.last_scores)
        return state._told("deal", f"Deal {event.number}: {_seated(event.seat)}.")

    def _misdeal(self, event: Event) -> "GameState":
        """The same dealer deals again, from the board that the event gives."""
        if not self.number:
            raise IllegalError("no deal has begun")
        state = self._deal(event._replace(number=self.number, seat=self.seat))
        mine, theirs = state.scores
        said = f"Misdeal: the cards and their points are taken back. You {mine}, they {theirs}."
        told = self._told("misdeal", said).told + state.told
        return state._replace(scored=self.scored, last_scores=(), told=told)

    def _reseated(self, seat: int) -> "GameState":
        """The same cards with the other dealer, who takes any heels."""
        if not self.number:
            raise IllegalError("no deal has begun")
        if seat == self.seat:
            raise IllegalError(f"nothing has changed: {_seated(seat)}")
        if self.position and self.position.moves:
            raise IllegalError("who deals decides who leads: undo the cards played first")
        before_heels = (self.start[self.seat], self.start[seat])
        state = self._replace(seat=seat, start=self.start[::-1], last_scores=())
        state = state._told("seat", f"Put right: {_seated(seat)}.")
        if self.position is None:
            return state
        uncut = Position.start(seat, self.my_position.hand, self.my_position.dead)
        state = state._replace(position=uncut, scores=before_heels, behind=before_heels)
        return state._cut(self.my_position.cut) if self.my_position.cut else state

    def _corrected(self, scores: IntPair) -> "GameState":
        if min(scores) >= GAME:
            raise IllegalError(f"only one player can reach {GAME}")
        if max(scores) >= GAME and not self.number:
            raise IllegalError("the game is already won at that score")
        scores = (min(scores[ME], GAME), min(scores[THEM], GAME))
        state = self._replace(scores=scores, behind=scores, scored=True)
        state = state._told("score", f"The board is now: you {scores[ME]}, they {scores[THEM]}.")
        return state._with_any_win("score")._adjusted_from(self)

    def _penalty(self, player: int, points: int) -> "GameState":
        if not (self.number and points):
            raise IllegalError("a penalty is one point or more, once the first deal has begun")
        state = self._told("penalty", f"{_WHO[player]} peg a penalty of {points}.")
        return state._moving_peg(player, points, "penalty")._adjusted_from(self)

    def _muggins(self, event: Event) -> "GameState":
        """Points of one player's last score go to the other."""
        last = self.last_score(event.player)
        if last is None:
            raise IllegalError("there is no score for muggins to follow")
        missed = event.number or last.overlooked
        most = MOST_POINTS if last.counted is None else last.counted
        if not 0 < missed <= most:
            raise IllegalError(f"the last score has no {missed} to overlook: correct it with score")
        # What was counted for its owner was pegged here in full, though not on the real board.
        left_on = last.reached - missed if last.counted else self.scores[last.player]
        if left_on >= GAME or self.scores[1 - last.player] >= GAME:
            raise IllegalError("the game is won even without those points")
        # The American Cribbage Congress's rule 10.4.a.
        points = min(missed, GAME - left_on) if event.is_capped else missed
        taker, owner = 1 - last.player, _WHO[last.player].lower()
        said = f"Muggins: {_WHO[taker].lower()} peg {points}"
        if points < missed:
            said += f", which is all that {owner} still needed"
        if last.counted == missed:
            said += f", and {owner} stay on {left_on}"
        elif last.counted:
            said += f", and {owner} peg only {last.counted - missed}, to {left_on}"
        state = self._replace(scores=with_seat(self.scores, last.player, left_on))
        state = state._told("muggins", f"{said}.")
        return state._moving_peg(taker, points, "muggins")._adjusted_from(self)

    def _adjusted_from(self, earlier: "GameState") -> "GameState":
        """After the board has moved by more than the cards: advice must start from it too."""
        state = self._replace(last_scores=())
        play_is_over = self.position is not None and self.position.play.over
        if self.stage != OVER and not (earlier.scored and play_is_over):
            shows = [shown.points for shown in self.shows]
            taken, _ = race((0, 0), pegs_in_order(self.position, shows) if self.position else ())
            # Not refused, as in advice: on a real board, points may never have been pegged.
            pone, dealer = (max(0, self.scores[self._player(s)] - taken[s]) for s in (PONE, DEALER))
            state = state._replace(start=(pone, dealer))
        return state._with_my_gos()

    def _discarded(self, card: Card) -> "GameState":
        if self.first_discard or len(self.dealt) != DEALT_SIZE:
            raise IllegalError("only the first of two discards has a line of its own")
        (dealt,) = without(self.dealt, without(self.dealt, (card,)))  # spelt as it was dealt
        return self._replace(first_discard=(dealt,))._told(KEEP, f"You discard {mark(dealt)}.")

    def _kept(self, cards: Cards) -> "GameState":
        thrown = in_order(self.first_discard + without(self.hand, cards))
        position = Position.start(self.seat, matched(self.hand, cards), thrown)
        discarding = f", and discard {_named(thrown)}" if thrown else ""
        said = f"You keep {_named(position.hand)}{discarding}."
        return self._replace(position=position, first_discard=())._told(KEEP, said)

    def _cut(self, card: Card | None = None) -> "GameState":
        position = Position.start(self.seat, self.my_position.hand, self.my_position.dead, card)
        state = self._replace(position=position, is_cut=True, last_scores=())
        if card is None:
            return state._told(CUT, "Without the cut, this deal's advice is for points.")
        (heels,) = pegs_so_far(position)
        if not heels.points:
            return state._told(CUT, f"The cut is {mark(card)}.")
        who = _WHO[self._player(heels.seat)].lower()
        call = Call("heels", heels.points, (str(card),), f"heels for {heels.points}")
        said = f"The cut is {mark(card)}: {who} peg {heels.points} for heels."
        return state._told(CUT, said, (call,))._pegging(heels, heels.points, "heels")

    def _ruled_dead(self, player: int, card: Card) -> "GameState":
        position = self.my_position
        if player == ME:
            after, false_go = position.after_my_dead_card(card), len(position.moves)
        else:
            after = position.after_their_dead_card(card)
            false_go = position.false_go(card) or len(position.moves)
        state = self._replace(true_moves=min(false_go, self.true_moves or false_go))
        whose = f"{_WHOSE[player]} {mark(card)}"
        said = f"{whose} is dead: it is out of the play, but counts in the show."
        if not after.play.over:
            said += " There is no advice for the rest of this play."
        return state._with_any_go(after, "dead", said)._with_my_gos()

    def _played(self, event: Event) -> "GameState":
        if self.my_position.my_turn != (event.kind == "me"):
            raise IllegalError(f"it is {'your' if self.my_position.my_turn else 'their'} turn")
        return self._moved(*event.cards)._with_my_gos()

    def _with_my_gos(self) -> "GameState":
        state = self
        while state.stage == PLAY and state.my_position.my_turn and not state.my_position.playable:
            state = state._replace(before_my_gos=(*state.before_my_gos, state))._moved()
        return state

    def _moved(self, card: Card | None = None) -> "GameState":
        after = self.my_position.after(card)
        move, calls = after.moves[-1], scored_by(self.my_position, after)
        who = _WHO[self._player(move.seat)]
        if card is None:
            return self._with_any_go(after, PLAY, f"{who} say go.")
        said = f"{who} play {mark(move.card)}: {spoken(calls, move.total)}."
        *_, peg = pegs_so_far(after)
        return (
            self._replace(position=after)._told(PLAY, said, calls)._pegging(peg, peg.points, PLAY)
        )

    def _with_any_go(self, after: Position, kind: str, said: str) -> "GameState":
        """Tell of a go or a dead card, with the point that is pegged if it ends the count."""
        state = self._replace(position=after)
        points = sum(after.pegged) - sum(self.my_position.pegged)
        if not points:
            return state._told(kind, said)
        *_, peg = pegs_so_far(after)  # that of the card which earned it
        go = go_call(after, points)
        earned = "the go" if go.kind == "go" else "the last card"
        said += f" {_WHO[self._player(peg.seat)]} peg {points} for {earned}."
        return state._told(kind, said, (go,))._pegging(peg, points, PLAY)

    def _shown(self, event: Event) -> "GameState":
        turn, cut, shown = self.next_show, self.my_position.cut, self._counted(event)
        player, (cards, points, calls) = self._player(turn.seat), shown
        what = "crib" if turn.is_crib else "hand"
        listed = f", {_named(cards)}," if cards else ""
        aloud = f": {spoken(calls)}" if calls else ""
        said = f"{_WHOSE[player]} {what}{listed} counts {points}{aloud}."
        state = self._replace(shows=(*self.shows, shown))._told(SHOW, said, calls)
        overlooked = 0
        if cards and cut and not could_count(cards, cut, points, crib=turn.is_crib):
            due = show_points(cards, cut, crib=turn.is_crib)
            overlooked = max(0, due - points)
            mend = ", or call muggins" if overlooked else ""
            state = state._told(SHOW, f"By its cards it is {due}: undo if that was a slip{mend}.")
        elif cut and points < (least := rank_points([x.rank for x in (*self.showing, cut)])):
            state = state._told(SHOW, f"It has at least {least}: undo if that was a slip.")
        counted = points if event.kind == "show" else None
        last = LastScore(player, self.scores[player] + points, counted, overlooked, turn.reason)
        state = state._replace(last_scores=(last,))
        return state._moving_peg(player, points, what) if points else state

    def _counted(self, event: Event) -> Shown:
        """The next show, from an event that gives its cards or its points."""
        cut, crib, points = self.my_position.cut, self.next_show.is_crib, event.number
        if points > MOST_POINTS:
            raise IllegalError(f"no hand counts more than {MOST_POINTS}")
        if event.kind == "show" and cut is None:
            raise IllegalError("cards cannot be counted without the cut: give the points")
        if crib and not event.cards:
            return Shown((), points, ())
        cards = in_order(self._checked_show(event.cards) if event.cards else self.showing)
        if event.kind == "show" and cut:
            points = show_points(cards, cut, crib=crib)
        return Shown(cards, points, calls_for_points(cards, cut, points, crib=crib) if cut else ())

    def _checked_show(self, given: Cards) -> Cards:
        """The cards, with all that is known of their suits. Impossible ones are refused."""
        try:
            cards = matched(given, self.showing) + without(given, self.showing)
        except IllegalError:
            what = "the crib has" if self.next_show.is_crib else "the cards played were"
            raise IllegalError(f"{what} {_named(self.showing)}, not {_named(given)}") from None
        others = [card for other in self._other_cards() for card in other.cards]
        check_cards([*others, *cards, *filter(None, [self.my_position.cut])], "in this deal")
        return cards


def _seated(seat: int) -> str:
    return f"you are {SEATS[seat]}, and it is {'your' if seat == DEALER else 'their'} crib"


def _named(cards: Cards) -> str:
    """For a sentence, in which `2 4` must not be read as twenty-four."""
    text = spell(cards)
    return mark(" ".join(text) if text.isdigit() else text)
