"""Advice for the user in a game, and what a choice costs beside the best one."""

from typing import NamedTuple

from crib_peg.advice.analysis import PlayAnalysis, analyse_play
from crib_peg.advice.discard import analyse_discard, discard_advice
from crib_peg.advice.play import play_advice
from crib_peg.advice.results import Advice, DiscardAdvice
from crib_peg.cribbage.cards import DEALT_SIZE, RANKS, Card, spell
from crib_peg.cribbage.deck import matched, without
from crib_peg.games.events import Event
from crib_peg.games.settings import GameSettings
from crib_peg.games.state import KEEP, PLAY, GameState
from crib_peg.inference.styles import Opponent
from crib_peg.requests.questions import DiscardQuestion, PlayQuestion
from crib_peg.search.discard.ranking import Choice
from crib_peg.search.objectives import OBJECTIVES

_COSTLY_CARD = 3  # times the objective's margin for a close call
_COSTLY_DISCARD = 0.01  # of a win


class Comparison(NamedTuple):
    """The user's choice beside the best one."""

    sentence: str
    is_costly: bool


class DiscardHint(NamedTuple):
    advice: DiscardAdvice
    choices: list[Choice]
    state: GameState

    @property
    def event(self) -> Event:
        """The one that takes the advice."""
        return Event("keep", self.choices[0].kept)

    def compare(self, event: Event) -> Comparison:
        kept = without(self.state.dealt, self.state.after(event).my_position.dead)
        best, chosen = self.choices[0], next(each for each in self.choices if each.kept == kept)
        if chosen is best:
            return Comparison(f"Keeping {spell(kept)} is best.", is_costly=False)
        if chosen.win is None or best.win is None:
            worth = f"is worth {chosen.points:.2f} points against {best.points:.2f}"
            is_costly = False
        else:
            worth = f"wins {chosen.win:.1%} against {best.win:.1%}"
            is_costly = best.win - chosen.win >= _COSTLY_DISCARD
        return Comparison(f"Keeping {spell(kept)} {worth} for {spell(best.kept)}.", is_costly)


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

    def compare(self, event: Event) -> Comparison:
        objective = self.analysis.question.objective
        best, chosen = self.analysis.cards[0], self.analysis.card(event.cards[0].rank)
        card, best_card = RANKS[chosen.action], RANKS[best.action]
        if chosen is best:
            return Comparison(f"The {card} is best.", is_costly=False)
        if objective == "win":
            worth = f"wins {chosen.value:.1%} against the {best_card}'s {best.value:.1%}"
        else:
            worth = f"is worth {chosen.value:+.2f} against the {best_card}'s {best.value:+.2f}"
        is_costly = best.value - chosen.value >= _COSTLY_CARD * OBJECTIVES[objective].close
        return Comparison(f"The {card} {worth}.", is_costly)


Hint = DiscardHint | PlayHint


def hint_for(settings: GameSettings, state: GameState, opponent: Opponent) -> Hint | None:
    """At the discard and during the play."""
    objective = settings.objective or "win"
    if state.stage == KEEP and len(state.dealt) == DEALT_SIZE:
        board = state.board if OBJECTIVES[objective].needs_score else None
        discard = DiscardQuestion(state.dealt, state.seat, board, settings.tables)
        choices = analyse_discard(discard)
        return DiscardHint(discard_advice(discard, choices), choices, state)
    if state.stage == PLAY:
        play = PlayQuestion(
            state.my_position,
            opponent,
            objective,
            state.board,
            settings.effort,
            tables=settings.tables,
        )
        analysis = analyse_play(play.as_far_as_known())
        return PlayHint(play_advice(analysis), analysis)
    return None
