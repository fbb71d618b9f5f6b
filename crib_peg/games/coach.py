"""Advice for the user in a game, and how a choice compares with the best one."""

from dataclasses import replace
from typing import NamedTuple

from crib_peg.advice.analysis import PlayAnalysis, analyse_play, analyse_quickly
from crib_peg.advice.discard import analyse_discard, discard_advice, is_endgame_discard
from crib_peg.advice.explain.cards import CardReasons
from crib_peg.advice.explain.holds import compare_holds
from crib_peg.advice.grade_scale import grade_of
from crib_peg.advice.grades import Grade, card_loss, choice_of, grade_card, grade_hold
from crib_peg.advice.play import play_advice, provisional_advice
from crib_peg.advice.results import Advice, DiscardAdvice
from crib_peg.cribbage.cards import DEALT_SIZE, RANKS, Card, Cards, spell
from crib_peg.cribbage.deck import matched, without
from crib_peg.games.events import Event
from crib_peg.games.settings import GameSettings
from crib_peg.games.state import KEEP, PLAY, GameState
from crib_peg.inference.styles import Opponent
from crib_peg.requests.questions import DiscardQuestion, PlayQuestion, discard_objective
from crib_peg.search.discard.ranking import Choice
from crib_peg.search.objectives import OBJECTIVES


class DiscardHint(NamedTuple):
    advice: DiscardAdvice
    choices: list[Choice]
    question: DiscardQuestion
    state: GameState

    @property
    def event(self) -> Event:
        """The one that takes the advice."""
        return Event("keep", self.choices[0].kept)

    def compare(self, event: Event) -> str:
        best, chosen = self.choices[0], choice_of(self.choices, _kept(self.state, event))
        if chosen is best:
            return f"Keeping {spell(best.kept)} is best."
        return compare_holds(OBJECTIVES[self.question.objective], best, chosen)


class PlayHint(NamedTuple):
    advice: Advice
    analysis: PlayAnalysis

    @property
    def event(self) -> Event | None:
        """The one that takes the advice, or None on their turn."""
        if not self.analysis.cards:
            return None
        best = Card(self.analysis.cards[0].action)
        return Event("me", matched(self.analysis.question.position.held, [best]))

    def compare(self, event: Event) -> str:
        chosen = self.analysis.card(event.cards[0].rank)
        if chosen is self.analysis.cards[0]:
            return f"The {RANKS[chosen.action]} is best."
        return CardReasons(self.analysis).why_behind(chosen)


Hint = DiscardHint | PlayHint
Question = DiscardQuestion | PlayQuestion


def tutor_warning(question: Question, state: GameState, choice: Event) -> str | None:
    """If the choice is an error. One that the quick answer passes needs no wait."""
    if isinstance(question, DiscardQuestion):
        choices = _still_open(analyse_discard(question), state.first_discard)
        if choice.kind == "discard":  # one card, which is as good as the best hold without it
            kept = _still_open(choices, state.after(choice).first_discard)[0].kept
            return _warning(
                f"Discarding the {choice.cards[0]}", grade_hold(question, choices, kept)
            )
        kept = _kept(state, choice)
        return _warning(f"Keeping {spell(kept)}", grade_hold(question, choices, kept))
    rank, quick = choice.cards[0].rank, analyse_quickly(question, depth=1)
    if grade_of(quick.objective, card_loss(quick, rank)) is None:
        return None
    return _warning(f"The {RANKS[rank]}", grade_card(analyse_play(question), rank))


def _still_open(choices: list[Choice], in_the_crib: Cards) -> list[Choice]:
    return [each for each in choices if all(card in each.thrown for card in in_the_crib)]


def _kept(state: GameState, event: Event) -> Cards:
    return without(state.dealt, state.after(event).my_position.dead)


def _warning(choice: str, grade: Grade) -> str | None:
    if grade.name is None:
        return None
    verdict = grade.name if grade.name == "doubtful" else f"a {grade.name}"
    return f"{choice} is {verdict}. {grade.reason}"


def question_at(
    settings: GameSettings, state: GameState, opponent: Opponent, *, detailed: bool = False
) -> Question | None:
    """At the discard and during the play. Before their lead, only `detailed` waits for a solve."""
    objective = settings.objective or "win"
    if state.stage == KEEP and len(state.dealt) == DEALT_SIZE:
        objective = discard_objective(objective, state.board)
        discard = DiscardQuestion(state.dealt, state.seat, state.board, objective, opponent)
        return discard._replace(tables=settings.tables, effort=settings.effort)
    if state.stage != PLAY:
        return None
    awaits_their_lead = not (state.my_position.my_turn or state.my_position.moves)
    effort = 0 if awaits_their_lead and not detailed else settings.effort
    play = PlayQuestion(
        state.my_position, opponent, objective, state.board, effort, tables=settings.tables
    )
    return play.as_far_as_known()


def quick_advice(question: Question, state: GameState) -> Advice | DiscardAdvice | None:
    """The quick answer, if a better one will follow it."""
    if isinstance(question, PlayQuestion):
        return provisional_advice(question)
    if not (question.effort and is_endgame_discard(question)):
        return None
    return replace(hint_for(question._replace(effort=0), state).advice, provisional=True)


def hint_for(question: Question, state: GameState) -> Hint:
    if isinstance(question, DiscardQuestion):
        choices = _still_open(analyse_discard(question), state.first_discard)
        return DiscardHint(discard_advice(question, choices), choices, question, state)
    analysis = analyse_play(question)
    return PlayHint(play_advice(analysis), analysis)
