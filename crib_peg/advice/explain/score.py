"""What the score means for this deal, in words."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from crib_peg.advice.analysis import PlayAnalysis, without_the_score
from crib_peg.advice.explain.board import skunk_stakes
from crib_peg.advice.explain.words import any_of
from crib_peg.cribbage.board import GAME
from crib_peg.cribbage.cards import DEALER, PONE, RANKS, SEATS
from crib_peg.inference.shows import EXTRAS, own_distribution
from crib_peg.search.expectimax.lines import Line
from crib_peg.search.expectimax.situation import Situation
from crib_peg.search.objectives import (
    AGAINST,
    FOR,
    I_PEG_OUT,
    SKUNK,
    SKUNKED,
    THEY_PEG_OUT,
    WIN,
    Objective,
)
from crib_peg.tables.rank_sets import Floats

_RANKS_NAMED = 4
_WORTH_SAYING = 0.01
_VISIBLE = 0.5  # a shortfall
_WORTH_POINTS = 0.05
_FAIR_TRADE = 0.25  # the least gain, for each point given up, that could explain a choice
_IN_REACH = 6  # points to peg
_EVENTS = {
    SKUNK: "You skunk them",
    SKUNKED: "They skunk you",
    I_PEG_OUT: "You peg out",
    THEY_PEG_OUT: "They peg out",
}


def score_reasons(analysis: PlayAnalysis) -> tuple[str, ...]:
    _, _, situation, root = analysis
    scores = (GAME - situation.leaves.needs[0], GAME - situation.leaves.needs[1])
    stakes = (
        *_my_need(situation),
        *_their_need(situation, root),
        *skunk_stakes(scores, root.outcomes),
    )
    if len(analysis.cards) > 1 and analysis.objective.needs_score:
        best = analysis.cards[0]
        for_points = analysis.card(without_the_score(analysis).cards[0].action)
        if analysis.objective.shortfall(best.outcomes, for_points.outcomes) >= _VISIBLE:
            return (*_change(best, for_points, analysis.objective), *stakes)
    return stakes


def _change(best: Line, for_points: Line, objective: Objective) -> Iterator[str]:
    card, other = RANKS[best.action], RANKS[for_points.action]
    ours, theirs = best.outcomes, for_points.outcomes
    worse = f", but it is {ours[WIN] - theirs[WIN]:.1%} behind the {card} in win chance"
    if SKUNK in objective.stakes:
        worse = f", but it is worth {for_points.value:.3f} against the {card}'s {best.value:.3f}"
    if best.value - for_points.value < _VISIBLE * objective.close:  # too little to show
        worse = ""
    yield f"The score changes the card: play for points starts with the {other}{worse}."
    moved = [
        f"{event} {ours[each]:.0%} of the time after the {card}, "
        f"and {theirs[each]:.0%} after the {other}."
        for each, event in _EVENTS.items()
        if abs(ours[each] - theirs[each]) >= _WORTH_SAYING
    ]
    yield from moved
    pegs, concedes = (round(ours[each] - theirs[each], 2) for each in (FOR, AGAINST))
    if moved or max(ours[I_PEG_OUT], ours[THEY_PEG_OUT]) >= _WORTH_SAYING:
        return  # the points would include some that come after the game is won
    if concedes >= _WORTH_POINTS and pegs >= _FAIR_TRADE * concedes:
        yield f"Offense pays: the {card} pegs {pegs:.2f} more, and concedes {concedes:.2f} more."
    elif pegs <= -_WORTH_POINTS and concedes <= _FAIR_TRADE * pegs:
        yield f"Defense pays: the {card} concedes {-concedes:.2f} less, and pegs {-pegs:.2f} less."
    elif concedes >= _WORTH_POINTS:
        yield f"The {card} concedes {concedes:.2f} more, but where those points matter least."


def _my_need(situation: Situation) -> Iterator[str]:
    position, leaves = situation.position, situation.leaves
    assert position.cut is not None
    need = leaves.needs[0]
    shows = np.flatnonzero(own_distribution(position.hand, position.cut, position.known))
    least = int(shows[0])
    if need > least + _IN_REACH:
        return
    shown = f"{least} (or {shows[-1]}, by the suits)" if len(shows) > 1 else f"{least}"
    if need > least:
        rest = f"{need - least} must come from the play"
        if position.seat == DEALER:
            rest += " or the crib"
    else:
        rest = "you count first" if position.seat == PONE else "pone counts first"
    yield f"You need {need} and show {shown}: {rest}."


def _their_need(situation: Situation, root: Line) -> Iterator[str]:
    position, inference, leaves, _ = situation
    need, belief = leaves.needs[1], inference.belief
    who = f"{SEATS[1 - position.seat].capitalize()} needs {need}"
    pegs_out = root.outcomes[THEY_PEG_OUT]
    if position.seat == PONE and pegs_out >= _WORTH_SAYING:
        yield f"{who}, and pegs it before you count {_how_often(pegs_out)}."
        return
    holds = inference.whole_holds(position)
    enough = (leaves.extras[holds] * (leaves.counts[holds, None] + EXTRAS >= need)).sum(axis=1)
    chance = float(belief.sets @ enough)
    if chance < _WORTH_SAYING:
        return
    when = ""
    if belief.size == 1:
        when = _last_cards(belief.sets, leaves.counts[holds] >= need, chance)
    alone = " without the crib" if position.seat == PONE else ""
    yield f"{who} and shows it{alone} {_how_often(chance)}{when}."


def _last_cards(chances: Floats, is_enough: NDArray[np.bool_], with_suits: float) -> str:
    """Which last cards count enough by rank. One that needs a flush would read as a mistake."""
    short = np.flatnonzero((chances > 0) & ~is_enough).tolist()
    enough = np.flatnonzero((chances > 0) & is_enough).tolist()
    if 0 < len(short) <= min(_RANKS_NAMED, len(enough)):
        return f": unless the last card is {any_of(short)}"
    if not 0 < len(enough) <= _RANKS_NAMED:
        return ""
    if with_suits - chances @ is_enough >= _WORTH_SAYING:
        return f": if the last card is {any_of(enough)}, or with a flush or nobs"
    return f": if the last card is {any_of(enough)}"


def _how_often(chance: float) -> str:
    return "almost surely" if chance > 1 - _WORTH_SAYING else f"{chance:.0%} of the time"
