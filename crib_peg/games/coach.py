"""Advice for the user in a game, and what a choice costs beside the best one."""

from crib_peg.advice.discard import answer_discard
from crib_peg.advice.play import answer
from crib_peg.advice.results import Advice, DiscardAdvice
from crib_peg.cribbage.cards import HOLD_SIZE, RANKS, spell
from crib_peg.cribbage.deck import without
from crib_peg.games.events import Event
from crib_peg.games.settings import GameSettings
from crib_peg.games.state import KEEP, PLAY, GameState
from crib_peg.inference.styles import Opponent
from crib_peg.requests.questions import DiscardQuestion, Question
from crib_peg.search.objectives import OBJECTIVES

_COSTLY_CARD = 3  # times the objective's margin for a close call
_COSTLY_DISCARD = 0.01  # of a win


def advise_state(
    settings: GameSettings, state: GameState, opponent: Opponent
) -> Advice | DiscardAdvice | None:
    objective = settings.objective or "win"
    if state.stage == KEEP and len(state.dealt) == HOLD_SIZE + 2:
        board = state.board if OBJECTIVES[objective].needs_score else None
        return answer_discard(DiscardQuestion(state.dealt, state.seat, board, settings.tables, ()))
    if state.stage != PLAY:
        return None
    question = Question(state.view, opponent, objective, state.board, settings.effort)
    return answer(question._replace(tables=settings.tables).as_far_as_known())


def compare(advice: Advice | DiscardAdvice, state: GameState, event: Event) -> tuple[str, bool]:
    """A sentence on the user's card or discard, and whether it is costly."""
    if isinstance(advice, DiscardAdvice):
        best, keep = advice.holds[0], spell(without(state.dealt, state.after(event).view.dead))
        hold = next(hold for hold in advice.holds if hold.keep == keep)
        if hold.win is None or best.win is None:
            worth, costly = f"is worth {hold.total:.2f} points against {best.total:.2f}", False
        else:
            worth = f"wins {hold.win:.1%} against {best.win:.1%}"
            costly = best.win - hold.win >= _COSTLY_DISCARD
        said = "is best" if hold is best else f"{worth} for {best.keep}"
        return f"Keeping {keep} {said}.", costly
    top, card = advice.plays[0], RANKS[event.cards[0].rank]
    play = next(play for play in advice.plays if play.card == card)
    style = ".1%" if advice.objective == "win" else "+.2f"
    worth = f"{'wins' if advice.objective == 'win' else 'is worth'} {play.value:{style}}"
    said = "is best" if play is top else f"{worth} against the {top.card}'s {top.value:{style}}"
    costly = top.value - play.value >= _COSTLY_CARD * OBJECTIVES[advice.objective].close
    return f"The {card} {said}.", costly
