"""A game that takes what the user types and says what happened. It never touches a terminal."""

import re
from dataclasses import replace
from functools import reduce
from pathlib import Path
from typing import Any, Self

from crib_peg.advice.adviser import Meanwhile
from crib_peg.advice.questions import opponent_keyword
from crib_peg.advice.results import Advice, DiscardAdvice
from crib_peg.cribbage.cards import Cards
from crib_peg.cribbage.errors import InputError, RenegeError
from crib_peg.cribbage.notation.plays import write_entries, write_position
from crib_peg.cribbage.notation.tokens import tidy, write_score
from crib_peg.cribbage.play import GO
from crib_peg.games import card_changes, entries, reneges, rewinds, views
from crib_peg.games.coach import Coach
from crib_peg.games.computer_side import ComputerSide, rule_on
from crib_peg.games.events import CORRECTED, ME, THEM, UNCORRECTED, Event
from crib_peg.games.record_file import Record
from crib_peg.games.records import (
    CLAIM,
    RENEGE,
    TUTOR,
    Contents,
    Pending,
    Step,
    last_state,
    news_of,
)
from crib_peg.games.settings import GameSettings
from crib_peg.games.state import NEXT, OVER, PLAY, SHOW, GameState
from crib_peg.games.views import GameView, Moment, Response
from crib_peg.games.watcher import Watcher
from crib_peg.opponents.people import find_person
from crib_peg.requests.kinds import FOLLOW_MODE
from crib_peg.tables.library import open_tables

_UNDO_WORDS = ("undo", "u", "back", "oops")
_MISDEAL_WORDS = ("misdeal", "mis-deal", "redeal")
_WHAT_IF = re.compile(
    r"what ?if\b(?: (?:i|they|he|she) (?:play|lead|keep|discard|cut)s?)?(?: the| an?(?= ))?"
)


class Game:
    """Get one from `crib_peg.follow`, `crib_peg.play` or `crib_peg.resume`, and close it after.

    Its constructor is internal.
    """

    def __init__(self, settings: GameSettings, record: Record | None, contents: Contents) -> None:
        self._settings, self._record, self._contents = settings, record, contents
        self._notes: tuple[str, ...] = ()
        self._offered: Event | None = None  # what Enter does after a hint
        tables = open_tables(settings.tables)
        self._watcher = Watcher(settings.tables, settings.person, record.path if record else None)
        self._coach = Coach(settings, tables, self._watcher.opponent)
        self._computer = None
        if settings.mode != FOLLOW_MODE:
            self._computer = ComputerSide(tables, settings, self._watcher.opponent)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """Let go of the record, so that the game can be resumed."""
        self._coach.close()
        if self._computer:
            self._computer.player.close()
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
        """The seed of the deals, when playing the program. It gives away the program's cards."""
        return self._settings.seed

    def view(self) -> GameView:
        log = tuple(line for step in self._steps for line in step.state.told)
        return views.view_game(self._settings, self._state, log, self._contents.pending)

    def advice(self, *, quick: bool = False) -> Advice | DiscardAdvice | None:
        """The advice on the discard or the play, if any. `quick` does not wait for a solve."""
        return self._coach.advice(self._state, quick=quick)

    def position(self) -> dict[str, Any] | None:
        """The play so far, as keywords of `advise`. None before the cut, or with a dead card."""
        state = self._state
        if not state.is_cut or state.has_dead_card:
            return None
        position, start = state.my_position, state.board
        seat, person = position.seat, self._settings.person
        has_profile = person and not self._computer and find_person(person)
        opponent = opponent_keyword(self._settings.opponent)
        return {
            **write_position(position),
            "played": " ".join(write_entries(position.moves, seat)),
            "start_score": write_score(start, seat) if start else "",
            "opponent": None if person and not has_profile else opponent,
            "objective": self._settings.objective,
        } | self._settings.unusual_terms()

    def _possible_counts(self, cards: Cards) -> list[int]:
        """For the page: what the next show may count with these cards, given all the others."""
        return self._state.possible_counts(cards)

    def _enter_in_moments(self, text: str) -> tuple[Response, tuple[Moment, ...]]:
        """For the page: `enter`, with what the program did in answer, one thing at a time."""
        known = len(self._steps)
        response = self.enter(text)
        steps = self._steps[known:] if self._computer else []
        return response, views.view_moments(self._settings, steps, response)

    def record_has_changed(self) -> bool:
        """Whether another program has written to it since the last entry."""
        return self._record is not None and not self._record.is_untouched()

    def while_waiting(self, show: Meanwhile) -> None:
        """Call `show` with provisional advice before each slow solve."""
        self._coach.meanwhile = show

    def solve_ahead(self) -> None:
        """If this is an endgame and its cut is known, solve it in the background."""
        self._coach.solve_ahead(self._state)

    def enter(self, text: str = "") -> Response:
        """Take cards, a count or a command, as at the prompt. An error changes nothing."""
        typed, text = text, " ".join(tidy(text, "what you typed").split())
        command, state, unclaimed = text.strip(" .!"), self._state, self._held_back(CLAIM)
        if command in ("quit", "exit") or (not text and state.stage == OVER):
            return Response(quit=True)
        if command in ("help", "?"):
            return Response(entries.HELP[self._settings.mode])
        if command == entries.CHOOSE_AGAIN or (command in _UNDO_WORDS and self._contents.pending):
            return self._drop_warning()
        if command in _UNDO_WORDS:
            return self._undo()
        if command in ("anyway", "do it anyway"):
            if choice := self._held_back(TUTOR):
                return self._choose([choice])
            raise InputError("the tutor has no warning waiting: give your choice")
        if command in (*_MISDEAL_WORDS, "i said go") or reneges.is_ruling(state, command):
            return self._rule(command)
        if command.startswith("change") and not self._computer:
            return self._rewind(
                card_changes.change_card(self._steps, command.removeprefix("change"))
            )
        if command.rstrip("?") in ("why", "hint", "h"):
            if unclaimed:
                raise InputError("give its points first, or undo to choose another card")
            return self._explain(detailed=command.startswith("why"))
        if command == "score":
            mend = "" if self._computer else " To correct it: score 45-38, yours first."
            return Response((f"You {state.scores[ME]}, they {state.scores[THEM]}.{mend}",))
        if unclaimed:
            return self._claim(unclaimed, text or "0")
        if self._settings.count and state.is_my_show:
            return self._claim(Event("show", state.showing), text)
        if found := entries.CORRECTION.fullmatch(command):
            return self._correct(found)
        if statement := entries.read_statement(command, typed):
            return self._coach.what_if_they_hold(state, statement)
        if asked := _WHAT_IF.match(command):
            return self._coach.what_if(state, command[asked.end() :].strip(" ?"))
        return self._move(text) if text else self._default()

    @property
    def _steps(self) -> list[Step]:
        return self._contents.steps

    @property
    def _state(self) -> GameState:
        return last_state(self._steps)

    def _held_back(self, kind: str) -> Event | None:
        """The choice that the TUTOR has warned of, or my card until I CLAIM its points."""
        pending = self._contents.pending
        return pending.held_back if pending and pending.kind == kind else None

    def _begin(self, events: list[Event], notes: tuple[str, ...]) -> Self:
        """Start or resume, and catch up with whatever needs no entry."""
        self._notes = notes
        if (unclaimed := self._held_back(CLAIM)) and not self._settings.count:
            events = [unclaimed]  # I no longer count for myself
        has_dealer = self._state.number > 0 or any(event.kind == "deal" for event in events)
        if self._computer and not has_dealer:
            scores = events[0].scores if events else self._state.scores
            events = [Event("deal", number=1, seat=self._computer.first_seat(), scores=scores)]
        try:
            self._learn()
            self._accept(events)
        except BaseException:
            self.close()
            raise
        return self

    def _move(self, text: str) -> Response:
        try:
            events = entries.read_entry(self._state, text)
        except RenegeError as error:
            if warning := reneges.their_renege(self._state, error):
                return self._warn(warning, reneges.RULINGS)
            raise
        except InputError as error:
            is_a_go = text.strip(" .!") == "go" and not self._computer
            position = self._state.position if self._state.stage == PLAY else None
            if is_a_go and position and position.my_turn and position.play.allows(GO):
                return self._warn(reneges.my_renege(self._state), reneges.RULINGS)
            raise entries.with_suggestion(error, text) from None
        if not events:
            return Response(("That go has been said.",))
        if self._computer and len(events) > 1:
            raise InputError("play one card at a time")
        is_confirmed = events[0] in (self._held_back(TUTOR), self._offered)
        needs_tutor = self._settings.tutor and not is_confirmed
        if needs_tutor and (warning := self._coach.warning(self._state, events[0])):
            return self._warn(warning, "Enter to do it anyway, or choose again.")
        return self._choose(events)

    def _warn(self, warning: Pending, answers: str) -> Response:
        """Hold an entry back, and say how the user may answer."""
        self._write([], warning)
        return Response((warning.sentence, answers), warning=warning.kind)

    def _choose(self, events: list[Event]) -> Response:
        """A card that I am to count waits for my claim, unless it is a lead."""
        if self._settings.count and events[0].kind == "me" and self._state.my_position.pile:
            self._state.after(events[0])  # for its errors
            self._write([], Pending(events[0]._replace(kind="claim"), "Its points are awaited."))
            return Response()
        return self._accept(events)

    def _claim(self, event: Event, text: str) -> Response:
        said, events = rule_on(self._state, event, text, muggins=bool(self._settings.muggins))
        response = self._accept(events)
        return replace(response, lines=(said, *response.lines)) if said else response

    def _drop_warning(self) -> Response:
        if (pending := self._contents.pending) is None:
            raise InputError("no warning is waiting: undo takes back the last entry")
        self._write([Event("undo", number=0)])
        return Response(("Took back the renege." if pending.kind == RENEGE else "Choose again.",))

    def _default(self) -> Response:
        """What Enter alone does."""
        state = self._state
        if choice := self._offered or self._held_back(TUTOR):
            return self._choose([choice])
        if state.stage == NEXT and state.number:
            return self._accept([entries.next_deal(state)])
        if state.stage == SHOW and views.usual_count(state) is not None:
            return self._accept([Event("show", state.showing)])
        hint = self._coach.hint(self._state)
        is_forced = state.stage == PLAY and len(state.my_position.playable_ranks) == 1
        if hint is None and is_forced and state.my_position.my_turn:
            return self._choose([Event("me", state.my_position.playable[:1])])
        if hint is None or hint.event is None:
            raise InputError("there is no advice or count to take here: give it yourself")
        if self._computer and not is_forced:
            return self._explain(detailed=False)
        return self._choose([hint.event])

    def _explain(self, *, detailed: bool) -> Response:
        hint = self._coach.hint(self._state)
        if hint is None and self._state.stage == PLAY:
            return Response(("There is no advice in a play that has a dead card.",))
        if hint is None:
            return Response(("There is advice at the discard, and during the play.",))
        self._offered = hint.event
        lines = ("Enter takes it.",) if self._computer and hint.event else ()
        return Response(lines, hint.advice, detailed)

    def _correct(self, found: re.Match[str]) -> Response:
        if self._computer:
            raise InputError("the program keeps the board in this game; undo takes a card back")
        events = entries.read_correction(self._state, found)
        if all(event.kind in ("score", "penalty") for event in events):
            return self._accept(events, self._contents.pending)  # a renege still needs its ruling
        return self._accept(events)

    def _rule(self, command: str) -> Response:
        """On what only goes wrong at a real table."""
        if self._computer:
            raise InputError("this game has no renege or misdeal; undo takes back the last entry")
        if command in _MISDEAL_WORDS:
            return self._accept([rewinds.misdeal_event(self._steps)])
        if command == "i said go":
            return self._warn(reneges.my_renege(self._state), reneges.RULINGS)
        warned_of = reneges.renege_warned_of(self._contents.pending, self._state)
        return self._rewind(reneges.rule_on_renege(self._steps, command, warned_of))

    def _undo(self) -> Response:
        if self._computer and self._state.stage == OVER:
            raise InputError("the game is over, and the program's cards have been given away")
        length, _, lines = rewinds.undo_last_entry(self._steps, following=self._computer is None)
        if self._contents.corrections and length < self._contents.corrections[-1].length:
            self._write([Event(UNCORRECTED)])
            return self._accepted(["Took back the correction or ruling."])
        self._write([Event("undo", number=len(self._steps) - length)])
        return self._accepted(lines)

    def _rewind(self, rewind: rewinds.Rewind) -> Response:
        undo = Event("undo", number=len(self._steps) - rewind.length)
        self._write([undo, *rewind.events, Event(CORRECTED)])
        return self._accepted(rewind.lines)

    def _accept(self, events: list[Event], still_pending: Pending | None = None) -> Response:
        """Take these events, and all that follows without the user. An error takes none of them."""
        known, state = len(self._steps), reduce(GameState.after, events, self._state)
        while unprompted := self._unprompted(state):
            events, state = [*events, unprompted], state.after(unprompted)
        if still_pending and not still_pending.applies_to(state):
            still_pending = None
        if events:
            self._write(events, still_pending)
        return self._accepted(news_of(self._steps[known:]))

    def _accepted(self, lines: list[str]) -> Response:
        return Response((*lines, *self._learn()), accepted=True)

    def _unprompted(self, state: GameState) -> Event | None:
        if self._settings.count and state.is_my_show:
            return None
        if self._computer:
            return self._computer.next_event(state)
        return entries.next_deal(state) if state.stage == NEXT and state.number else None

    def _write(self, events: list[Event], pending: Pending | None = None) -> None:
        """The events must be known to be legal. `pending` is the warning that stands after them."""
        if self._record:
            self._record.append([*events, pending] if pending else events)
        for event in events:
            self._contents.take(event)
        self._offered, self._contents.pending = None, pending

    def _learn(self) -> list[str]:
        return self._watcher.learn(self._settings.mode, self._steps)
