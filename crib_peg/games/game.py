"""A game that takes what the user types and says what happened. It never touches a terminal."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import Self

from crib_peg.advice.results import Advice, DiscardAdvice
from crib_peg.cribbage.cards import HOLD_SIZE
from crib_peg.cribbage.errors import InputError, RenegeError
from crib_peg.cribbage.notation.scores import parse_score
from crib_peg.cribbage.notation.tokens import tidy
from crib_peg.games.coach import Hint, hint_for
from crib_peg.games.computer_side import ComputerSide
from crib_peg.games.events import Event
from crib_peg.games.records import Record, Step
from crib_peg.games.settings import GameSettings
from crib_peg.games.state import CUT, DEALT, KEEP, NEXT, OVER, PLAY, SHOW, GameState
from crib_peg.games.typed import HELP, next_deal, read_entry, with_suggestion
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
        self._offered: list[Event] = []  # what Enter does after a hint, or after a warning
        self._reneged: int | None = None  # the step at which they said a false go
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
        """What was assumed about the position that it started from."""
        return self._notes

    @property
    def seed(self) -> int | None:
        """Of the deals, when playing the program. It gives away the program's cards."""
        return self._settings.seed

    def view(self) -> GameView:
        log = tuple(LogLine(state.number, *each) for _, state in self._steps for each in state.told)
        return view_game(self._settings, self._state, log)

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
        command = text.strip(" .!")
        if command in ("quit", "exit") or (not text and self._state.stage == OVER):
            return Response(quit=True)
        if command in ("help", "?"):
            return Response(HELP[self._settings.mode])
        if command in ("undo", "u", "back", "oops"):
            return self._undo()
        if command == "replay":
            if self._reneged is None:
                raise InputError("replay is for a renege; undo takes back the last entry")
            return self._rewind(self._reneged, "Back to before their go.")
        if command.rstrip("?") in ("why", "hint", "h"):
            return self._explain(detailed=command.startswith("why"))
        if command.startswith("score"):
            return self._score(command.removeprefix("score").strip())
        if asked := _WHAT_IF.match(command):
            return self._what_if(command[asked.end() :].strip(" ?"))
        return self._move(text) if text else self._default()

    def _move(self, text: str) -> Response:
        state = self._state
        try:
            events = read_entry(state, text)
        except RenegeError as error:
            return self._renege(error)
        except InputError as error:
            raise with_suggestion(error, text) from None
        if not events:
            return Response(("That go has been said.",))
        if self._computer and len(events) > 1:
            raise InputError("play one card at a time")
        if self._settings.tutor and events != self._offered and (hint := self._hint()):
            comparison = hint.compare(events[0])
            if comparison.is_costly:
                self._offered = events
                lines = (f"Tutor: {comparison.sentence}", "Enter to do it anyway, or choose again.")
                return Response(lines, warning="tutor")
        return self._accept(events)

    def _default(self) -> Response:
        """What Enter alone does."""
        state = self._state
        if self._offered:
            return self._accept(self._offered)
        if state.stage == NEXT and state.number:
            return self._accept([next_deal(state)])
        if state.stage == SHOW and usual_count(state) is not None:
            return self._accept([Event("show", state.showing)])
        hint = self._hint()
        if hint is None or hint.event is None:
            raise InputError("Enter has no advice or count to take here: type it, or help")
        is_forced = state.stage == PLAY and len(state.view.playable_ranks) == 1
        if self._computer and not is_forced:
            return self._explain(detailed=False)
        return self._accept([hint.event])

    def _explain(self, *, detailed: bool) -> Response:
        hint = self._hint()
        if hint is None:
            return Response(("There is advice at the discard, and during the play.",))
        if hint.event:
            self._offered = [hint.event]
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

    def _score(self, text: str) -> Response:
        state = self._state
        if not text:
            mend = "" if self._computer else " To correct it: score 45-38, yours first."
            return Response(("You {}, they {}.".format(*state.scores) + mend,))
        if self._computer:
            raise InputError("the program keeps the board in this game; undo takes a card back")
        score = parse_score(text, "the score")
        scores = (score.mine, score.theirs)
        events = [Event("score", scores=scores)]
        if score.seat is not None and (score.seat != state.seat or not state.number):
            if state.stage not in (NEXT, DEALT):
                raise InputError("that * changes who deals: undo back to before your cards first")
            events.append(Event("deal", number=state.number or 1, seat=score.seat, scores=scores))
        return self._accept(events)

    def _renege(self, error: RenegeError) -> Response:
        gos = (
            at
            for at, (event, state) in enumerate(self._steps)
            if state.number == self._state.number and event and event.is_their_go
        )
        self._reneged = next(at for at in gos if self._count_at(at) == error.at)
        mend = "Type replay to go back to that go, or undo or the right card if it was mistyped."
        return Response((f"That is a renege: {error}.", mend), warning="renege")

    def _count_at(self, step: int) -> int:
        """The count at which a step was taken."""
        return self._steps[step - 1].state.view.play.total

    def _undo(self) -> Response:
        if self._reneged is not None:
            self._reneged = None
            return Response(("Took back the renege.",))
        if self._computer and self._state.stage == OVER:
            raise InputError("the game is over, and the program's cards have been given away")
        for at in reversed(range(len(self._steps))):
            event, state = self._steps[at]
            if event and self._is_users(event):
                first = state.news[0] if state.news else f"your cards, {event}"
                if at > 0 and self._goes_with_the_next(self._steps[at - 1].event):
                    at -= 1
                return self._rewind(at, f"Took back: {first}")
        raise InputError("there is nothing to undo")

    def _is_users(self, event: Event) -> bool:
        if self._computer:
            return event.kind in ("keep", "me")
        return event.kind != "deal"

    @staticmethod
    def _goes_with_the_next(event: Event | None) -> bool:
        """An implied go, and a deal with one discard known, were no entries of their own."""
        return event is not None and (event.unsaid or len(event.cards) == _PART_DEAL)

    def _rewind(self, length: int, said: str) -> Response:
        self._write([Event("undo", number=len(self._steps) - length)])
        del self._steps[length:]
        return Response((said, *self._learn()), accepted=True)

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
        self._offered, self._reneged = [], None

    def _learn(self) -> list[str]:
        return self._watcher.learn(watched_deals(self._settings, self._steps))

    def _hint(self) -> Hint | None:
        state, hinted = self._state, self._hinted  # another thread may be entering a card
        if hinted is None or hinted[0] is not state:
            hinted = self._hinted = state, self._hint_at(state)
        return hinted[1]

    def _hint_at(self, state: GameState) -> Hint | None:
        settings = self._settings
        if settings.person is None:
            opponent = Opponent.named(settings.opponent)
        elif self._computer:  # the profile is the user's own
            opponent = Opponent.named(UNKNOWN)
        else:
            opponent = self._watcher.opponent()
        return hint_for(settings, state, adjusted(opponent, settings.slip, settings.holds))
