"""Advice for the user in a game: hints, the tutor's warnings, and answers to "what if"."""

from collections.abc import Callable
from typing import NamedTuple

from crib_peg.advice.adviser import Meanwhile, before_any_wait, quick_advice
from crib_peg.advice.analysis import analyse_play, problem_for
from crib_peg.advice.discard import analyse_discard, discard_advice
from crib_peg.advice.play import play_advice
from crib_peg.advice.questions import (
    DiscardQuestion,
    PlayQuestion,
    Question,
    adjusted,
    discard_objective,
)
from crib_peg.advice.results import Advice, DiscardAdvice
from crib_peg.cribbage.cards import DEALT_SIZE, Card, Cards, spell
from crib_peg.cribbage.deck import matched, without
from crib_peg.cribbage.errors import InputError
from crib_peg.cribbage.sentences import Sentence, mark, marked
from crib_peg.games.entries import read_entry
from crib_peg.games.events import MY_CHOICES, Event
from crib_peg.games.records import Pending, news_of, steps_from
from crib_peg.games.settings import GameSettings
from crib_peg.games.state import CUT, KEEP, PLAY, GameState
from crib_peg.games.views import Response
from crib_peg.inference.statements import Statement, check_statement
from crib_peg.inference.styles import UNKNOWN, Opponent
from crib_peg.judging.judge import Analysis, judge, prices, why_behind, with_its_article
from crib_peg.requests.kinds import FOLLOW_MODE
from crib_peg.search.endgame.store import SolverAhead
from crib_peg.tables.library import Tables


class Hint(NamedTuple):
    advice: Advice | DiscardAdvice
    analysis: Analysis
    event: Event | None  # that takes the advice. None on their turn


class Coach:
    def __init__(
        self, settings: GameSettings, tables: Tables, profile: Callable[[], Opponent]
    ) -> None:
        """`profile` gives what has been learnt so far of the person that the settings name."""
        self._settings, self._tables, self._profile = settings, tables, profile
        self._ahead = SolverAhead(tables)
        self._latest: tuple[GameState, Question | None, Hint | None] | None = None
        self.meanwhile: Meanwhile | None = None  # is shown provisional advice before a slow solve

    def close(self) -> None:
        self._ahead.want(None)

    def advice(self, state: GameState, *, quick: bool) -> Advice | DiscardAdvice | None:
        question = self._question_at(state)
        if quick and question and (provisional := quick_advice(question)):
            return provisional
        hint = self.hint(state)
        return hint.advice if hint else None

    def hint(self, state: GameState) -> Hint | None:
        """None where there is no advice. The latest hint is kept."""
        latest = self._latest  # read once, since another thread may replace it
        question = self._question_at(state)
        if latest is None or latest[:2] != (state, question):
            latest = self._latest = (state, question, question and self._hint_for(question))
        return latest[2]

    def solve_ahead(self, state: GameState) -> None:
        question = self._question_at(state)
        if isinstance(question, PlayQuestion):
            self._ahead.want(problem_for(self._tables, question))
        else:
            self._ahead.want(None)

    def warning(self, state: GameState, choice: Event) -> Pending | None:
        """The tutor's warning, if the event is a choice of mine that is graded as an error."""
        question = self._question_at(state) if choice.kind in MY_CHOICES else None
        if question is None:
            return None
        name, meant = _choice(state, choice)
        verdict = judge(question, *meant)
        if verdict.grade is None:
            return None
        grade = with_its_article(verdict.grade)
        return Pending(choice, Sentence(f"Tutor: {name} is {grade}. {marked(verdict.reason())}"))

    def what_if(self, state: GameState, text: str) -> Response:
        """What would follow an entry, and how it compares with the best one."""
        if not text or state.stage not in (KEEP, CUT, PLAY):
            raise InputError("what if takes a card, a discard or a cut at its turn: what if 7")
        events = read_entry(state, text)
        if events and events[0].kind == "discard":
            raise InputError("give the two to discard, or the four to keep, not 1 to discard")
        steps = steps_from(state, events)
        said, hint = news_of(steps), self.hint(state)
        if events and hint and hint.event:
            name, (chosen,) = _choice(state, events[0])
            is_best = chosen == next(iter(prices(hint.analysis)))
            why = Sentence(f"{name} is best.") if is_best else why_behind(hint.analysis, chosen)
            said.insert(0, why)
        question = self._question_at(steps[-1].state if steps else state)
        return Response(tuple(said), question and self._hint_for(question).advice, supposing=True)

    def what_if_they_hold(self, state: GameState, statement: Statement) -> Response:
        question = self._question_at(state)
        if not isinstance(question, PlayQuestion):
            raise InputError("what if they have, or lack, is for the play")
        check_statement(statement, question.position)
        supposed = self._hint_for(question._replace(statement=statement))
        return Response(advice=supposed.advice, supposing=True)

    def _hint_for(self, question: Question) -> Hint:
        before_any_wait(question, self.meanwhile)
        if isinstance(question, DiscardQuestion):
            holds = analyse_discard(question)
            return Hint(discard_advice(holds), holds, Event("keep", holds.choices[0].kept))
        analysis, event = analyse_play(question), None
        if analysis.cards:
            event = Event("me", matched(question.position.held, [Card(analysis.cards[0].action)]))
        return Hint(play_advice(analysis), analysis, event)

    def _question_at(self, state: GameState) -> Question | None:
        """There is one at the discard and during the play."""
        settings, board = self._settings, state.board
        objective, tables, effort = settings.objective or "win", settings.tables, settings.effort
        if state.stage == KEEP and len(state.dealt) == DEALT_SIZE:
            objective = discard_objective(objective, board)
            discard = DiscardQuestion(state.dealt, state.seat, board, objective, self._opponent())
            return discard._replace(tables=tables, effort=effort, thrown=state.first_discard)
        if state.stage != PLAY or state.has_dead_card:  # the search needs all eight cards
            return None
        play = PlayQuestion(state.my_position, self._opponent(), objective, board, effort)
        return play._replace(tables=tables).as_far_as_known()

    def _opponent(self) -> Opponent:
        settings = self._settings
        if settings.person and settings.mode == FOLLOW_MODE:
            opponent = self._profile()
        else:  # against the program, a profile is the user's own
            opponent = Opponent.named(UNKNOWN if settings.person else settings.opponent)
        return adjusted(opponent, settings.slip, settings.holds)


def _choice(state: GameState, event: Event) -> tuple[str, list[Cards]]:
    """The choice in words, and as the judge takes it. A first discard may lead to several holds."""
    if event.kind == "discard":
        rest = state.after(event).hand
        return f"Discarding the {mark(event.cards[0])}", [without(rest, [card]) for card in rest]
    if state.stage == KEEP:
        kept = without(state.dealt, state.after(event).my_position.dead)
        return f"Keeping {mark(spell(kept))}", [kept]
    card = Card(event.cards[0].rank)
    return f"The {mark(card)}", [(card,)]
