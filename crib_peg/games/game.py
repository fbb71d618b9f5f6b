"""A game that takes what the user types and says what happened. It never touches a terminal."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import Self

from crib_peg.advice.results import Advice, DiscardAdvice
from crib_peg.cribbage.cards import HOLD_SIZE, Card
from crib_peg.cribbage.errors import InputError, RenegeError
from crib_peg.cribbage.notation.tokens import tidy
from crib_peg.games.coach import DiscardHint, Hint, hint_for
from crib_peg.games.computer_side import ComputerSide
from crib_peg.games.corrections import is_correction, read_correction, reneged_card
from crib_peg.games.events import Event
from crib_peg.games.half_discard import narrowed
from crib_peg.games.pending import CHOOSE_AGAIN, RENEGE, TUTOR, Pending, unmarked
from crib_peg.games.record_file import Record
from crib_peg.games.records import Step
from crib_peg.games.reneges import replay_from_go
from crib_peg.games.settings import GameSettings
from crib_peg.games.state import CUT, KEEP, NEXT, OVER, PLAY, SHOW, GameState
from crib_peg.games.typed import HELP, next_deal, read_entry, read_move, with_suggestion
from crib_peg.games.views import GameView, LogLine, Response, usual_count, view_game
from crib_peg.games.watched import watched_deals
from crib_peg.inference.styles import UNKNOWN, Opponent
from crib_peg.people.watcher import Watcher
from crib_peg.players.computer import computer_player
from crib_peg.requests.kinds import FOLLOW
from crib_peg.requests.questions import adjusted
from crib_peg.requests.wording import in_words
from crib_peg.tables.library import open_tables

_PART_DEAL = HOLD_SIZE + 1
_ANYWAY = re.compile(r"(?:do it )?anyway\b ?")
_WHAT_IF = re.compile(
    r"what ?if\b(?: (?:i|they|he|she) (?:play|lead|keep|discard|cut)s?)?(?: the| an?(?= ))?"
)


class Game:
    """Get one from `crib_peg.follow`, `crib_peg.play` or `crib_peg.resume`, and close it after.

    Its constructor is internal.
    """

    def __init__(
        self, settings: GameSettings, record: Record | None, steps: Sequence[Step]
    ) -> None:
        self._settings, self._record, self._steps = settings, record, list(steps)
        self._notes: tuple[str, ...] = ()
        self._hinted: tuple[GameState, Hint | None] | None = None
        self._offered: list[Event] = []  # what Enter does after a hint
        self._pending: Pending | None = None
        tables, seed = open_tables(settings.tables), settings.seed or 0
        self._watcher = Watcher(tables, settings.person, record.path.stem if record else None)
        self._computer = None
        if settings.mode != FOLLOW:
            level, user = settings.computer_level, self._watcher.opponent
            player = computer_player(tables, level, seed, settings.effort, user)
            self._computer = ComputerSide(player, seed)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """Let go of the record, so that the game can be resumed."""
        if self._record:
            self._record.close()

    @property
    def path(self) -> Path | None:
        """The record, once there is one."""
        return self._record.path if self._record and self._record.exists else None

    @property
    def notes(self) -> tuple[str, ...]:
        """What was assumed about the position or the record that it started from."""
        return self._notes

    @property
    def seed(self) -> int | None:
        """Of the deals, when playing the program. It gives away the program's cards."""
        return self._settings.seed

    def view(self) -> GameView:
        log = tuple(LogLine(state.number, *each) for _, state in self._steps for each in state.told)
        warning = self._pending.viewed(self._steps) if self._pending else None
        return view_game(self._settings, self._state, log, warning)

    def advice(self) -> Advice | DiscardAdvice | None:
        """On the discard or the play, at those stages."""
        hint = self._hint()
        return hint.advice if hint else None

    def enter(self, text: str = "") -> Response:
        """Take cards, a count or a command, as at the prompt. An error changes nothing."""
        try:
            return self._enter(" ".join(tidy(text, "what you typed").split()))
        except InputError as error:
            raise type(error)(in_words(error), field=error.field) from None

    @property
    def _state(self) -> GameState:
        return self._steps[-1].state if self._steps else GameState()

    @property
    def _reneged(self) -> Card | None:
        """The card that a warning of a renege is about."""
        return self._pending.cards[0] if self._pending and self._pending.kind == RENEGE else None

    @property
    def _warned_choice(self) -> Event | None:
        return self._pending.choice if self._pending else None

    def _record_was_touched(self) -> bool:
        """By another program, since the last entry."""
        return self._record is not None and not self._record.is_untouched()

    def _begin(self, events: list[Event], notes: tuple[str, ...] = ()) -> Self:
        """Start or resume, and catch up with whatever needs no entry."""
        self._notes = notes
        if self._computer and not self._state.number and all(e.kind != "deal" for e in events):
            scores = events[0].scores if events else self._state.scores
            events = [Event("deal", number=1, seat=self._computer.first_seat(), scores=scores)]
        try:
            self._learn()
            self._accept(events)
        except BaseException:
            self.close()
            raise
        return self

    def _enter(self, text: str) -> Response:
        text = unmarked(text, self._steps)
        command = text.strip(" .!")
        if command in ("quit", "exit") or (not text and self._state.stage == OVER):
            return Response(quit=True)
        if command in ("help", "?"):
            return Response(HELP[self._settings.mode])
        if command in ("undo", "u", "back", "oops"):
            return self._drop_warning() if self._pending else self._undo()
        if command == CHOOSE_AGAIN:
            return self._drop_warning()
        if said := _ANYWAY.match(command):
            return self._anyway(command[said.end() :])
        if command.startswith("replay"):
            return self._replay(command.removeprefix("replay"))
        if command.rstrip("?") in ("why", "hint", "h"):
            return self._explain(detailed=command.startswith("why"))
        if command == "score":
            mend = "" if self._computer else " To correct it: score 45-38, yours first."
            return Response(("You {}, they {}.".format(*self._state.scores) + mend,))
        if is_correction(self._state, command):
            return self._correct(command)
        if asked := _WHAT_IF.match(command):
            return self._what_if(command[asked.end() :].strip(" ?"))
        return self._move(text, tutor=self._settings.tutor) if text else self._default()

    def _move(self, text: str, *, tutor: bool) -> Response:
        try:
            events = read_move(self._state, text)
        except RenegeError as error:
            return self._renege(error)
        except InputError as error:
            raise with_suggestion(error, text) from None
        if not events:
            return Response(("That go has been said.",))
        if self._computer and len(events) > 1:
            raise InputError("play one card at a time")
        if tutor and (warning := self._tutor(events[0])):
            return warning
        return self._accept(events)

    def _tutor(self, choice: Event) -> Response | None:
        """A warning, unless the choice is sound, was advised, or has been warned of."""
        state = self._state
        if choice.kind not in ("keep", "me") or choice in (self._warned_choice, *self._offered):
            return None
        if state.first_discard:  # the two are judged together, against every other hold
            hint = self._hint_at(state._replace(first_discard=()))
        else:
            hint = self._hint()
        comparison = hint.compare(choice) if hint else None
        if comparison is None or not comparison.is_costly:
            return None
        cards = state.after(choice).view.dead if choice.kind == "keep" else choice.cards
        sentence = f"Tutor: {comparison.sentence}"
        self._offered, self._pending = [], Pending(TUTOR, sentence, cards, choice)
        return Response((sentence, "Enter to do it anyway, or choose again."), warning=TUTOR)

    def _anyway(self, text: str) -> Response:
        if text:
            return self._move(text, tutor=False)
        if self._warned_choice is None:
            raise InputError("the tutor has no warning waiting: give your choice")
        return self._accept([self._warned_choice])

    def _drop_warning(self) -> Response:
        said = "Took back the renege." if self._reneged else "Choose again."
        self._offered, self._pending = [], None
        return Response((said,))

    def _default(self) -> Response:
        """What Enter alone does."""
        state = self._state
        if self._warned_choice:
            return self._accept([self._warned_choice])
        if self._offered:
            return self._accept(self._offered)
        if state.stage == NEXT and state.number:
            return self._accept([next_deal(state)])
        if state.stage == SHOW and usual_count(state) is not None:
            return self._accept([Event("show", state.showing)])
        hint = self._hint()
        is_forced = state.stage == PLAY and len(state.view.playable_ranks) == 1
        if hint is None and is_forced and state.view.my_turn:
            return self._accept([Event("me", state.view.playable[:1])])
        if hint is None or hint.event is None:
            raise InputError("Enter has no advice or count to take here: type it, or help")
        if self._computer and not is_forced:
            return self._explain(detailed=False)
        return self._accept([hint.event])

    def _explain(self, *, detailed: bool) -> Response:
        hint = self._hint()
        if hint is None and self._state.stage == PLAY:
            return Response(("There is no advice in a play that has a dead card.",))
        if hint is None:
            return Response(("There is advice at the discard, and during the play.",))
        if hint.event:
            self._offered = [hint.event]
            if self._warned_choice:  # Enter now takes the advice
                self._pending = None
        lines = ("Enter takes it.",) if self._computer and hint.event else ()
        return Response(lines, hint.advice, detailed)

    def _what_if(self, text: str) -> Response:
        state = after = self._state
        if not text or state.stage not in (KEEP, CUT, PLAY):
            raise InputError("what if takes a card, a discard or a cut at its turn: what if 7")
        events = read_entry(state, text)
        said: list[str] = []
        for event in events:
            after = after.after(event)
            said += after.news
        hint = self._hint()
        if events and hint and hint.event:
            said.insert(0, hint.compare(events[0]).sentence)
        supposed = self._hint_at(after)
        return Response(tuple(said), supposed.advice if supposed else None, supposing=True)

    def _correct(self, command: str) -> Response:
        if self._computer:
            raise InputError("the program keeps the board in this game; undo takes a card back")
        events, renege = read_correction(self._state, command, self._reneged), self._pending
        response = self._accept(events)
        # A penalty for a renege may be pegged before the card is dealt with.
        if self._state.stage == PLAY and events[0].kind in ("score", "penalty"):
            self._pending = renege if renege and renege.kind == RENEGE else None
        return response

    def _renege(self, error: RenegeError) -> Response:
        assert error.card is not None
        sentence = f"That is a renege: {error}."
        self._pending = Pending(RENEGE, sentence, (error.card,))
        mend = (
            "Nothing in that entry was taken. Type replay to go back to that go, dead to put the "
            "card out of the play, or undo or the right card if it was mistyped."
        )
        return Response((sentence, mend), warning=RENEGE)

    def _replay(self, text: str) -> Response:
        if self._computer:
            raise InputError("replay is for a renege; undo takes back the last entry")
        replay = replay_from_go(self._steps, reneged_card("replay", text, self._reneged))
        return self._rewind(replay.length, replay.lines, replay.events)

    def _undo(self) -> Response:
        if self._computer and self._state.stage == OVER:
            raise InputError("the game is over, and the program's cards have been given away")
        for at in reversed(range(len(self._steps))):
            event, state = self._steps[at]
            if event and self._is_users(at):
                first = state.news[0] if state.news else f"your cards, {event}"
                if at > 0 and self._goes_with_the_next(self._steps[at - 1].event):
                    at -= 1
                return self._rewind(at, [f"Took back: {first}"])
        mend = "" if self._computer or not self._steps else ": dealer me or them corrects who deals"
        raise InputError(f"there is nothing to undo{mend}")

    def _is_users(self, at: int) -> bool:
        """Whether a step was an entry of the user's, which undo may take back."""
        event = self._steps[at].event
        assert event is not None
        if self._computer:
            return event.kind in ("discard", "keep", "me")
        if event.kind != "deal":
            return True
        # Who deals first is an entry too, unless taking it back would lose the board with it.
        before = self._steps[at - 1].state if at else GameState()
        return not before.number and event.scores == before.scores

    @staticmethod
    def _goes_with_the_next(event: Event | None) -> bool:
        """An implied go, and a deal with one discard known, were no entries of their own."""
        return event is not None and (event.unsaid or len(event.cards) == _PART_DEAL)

    def _rewind(self, length: int, said: Sequence[str], events: Sequence[Event] = ()) -> Response:
        """Go back until only so many steps stand, and then take these events."""
        state, steps = self._steps[length - 1].state if length else GameState(), []
        for event in events:
            state = state.after(event)
            steps.append(Step(event, state))
        self._write([Event("undo", number=len(self._steps) - length), *events])
        self._steps[length:] = steps
        news = [line for step in steps for line in step.state.news]
        return Response((*said, *news, *self._learn()), accepted=True)

    def _accept(self, events: list[Event]) -> Response:
        """Take these, and then all that follows without the user, or nothing at all."""
        steps, state, waiting = [], self._state, list(events)
        while True:
            event = waiting.pop(0) if waiting else self._unprompted(state)
            if event is None:
                break
            state = state.after(event)
            steps.append(Step(event, state))
        if steps:
            self._write([step.event for step in steps if step.event])
            self._steps += steps
        news = [line for step in steps for line in step.state.news]
        return Response((*news, *self._learn()), accepted=True)

    def _unprompted(self, state: GameState) -> Event | None:
        if self._computer:
            return self._computer.next_event(state)
        return next_deal(state) if state.stage == NEXT and state.number else None

    def _write(self, events: list[Event]) -> None:
        if self._record:
            self._record.append(events)
        self._offered, self._pending = [], None

    def _learn(self) -> list[str]:
        return self._watcher.learn(watched_deals(self._settings, self._steps))

    def _hint(self) -> Hint | None:
        state, hinted = self._state, self._hinted  # another thread may be entering a card
        if hinted is None or hinted[0] is not state:
            hinted = self._hinted = state, self._hint_at(state)
        return hinted[1]

    def _hint_at(self, state: GameState) -> Hint | None:
        if state.has_dead_card:  # the search knows only plays of all eight cards
            return None
        settings = self._settings
        if settings.person is None:
            opponent = Opponent.named(settings.opponent)
        elif self._computer:  # the profile is the user's own
            opponent = Opponent.named(UNKNOWN)
        else:
            opponent = self._watcher.opponent()
        hint = hint_for(settings, state, adjusted(opponent, settings.slip, settings.holds))
        if isinstance(hint, DiscardHint) and state.first_discard:
            return narrowed(hint, *state.first_discard)
        return hint
