"""What is better about the rest of the play after one card than after another."""

from crib_peg.advice.analysis import PlayAnalysis
from crib_peg.advice.explain.words import percent
from crib_peg.cribbage.cards import RANKS
from crib_peg.search.expectimax.lines import Line
from crib_peg.search.objectives import AGAINST, FOR, I_PEG_OUT, SKUNK, SKUNKED, THEY_PEG_OUT, WIN

CHANCE_GAP = 0.01
POINTS_GAP = 0.02
_GO_GAP = 0.08  # a difference in the chance of the go that is worth saying
_MOST = 0.5  # of the gap between two cards
_SURE = 0.999
_FIVE = RANKS.index("5")
_EVENTS = {
    I_PEG_OUT: "you peg out",
    THEY_PEG_OUT: "they peg out",
    SKUNK: "you skunk them",
    SKUNKED: "they skunk you",
}


def later(analysis: PlayAnalysis, better: Line, worse: Line) -> str:
    for event, sign in ((I_PEG_OUT, 1), (THEY_PEG_OUT, -1)):
        if sign * (better.outcomes[event] - worse.outcomes[event]) >= CHANCE_GAP:
            return how_often(better, worse, event)
    name, kept = RANKS[better.action], _kept(analysis, better, worse)
    after = f"the {name} keeps {kept}, and" if kept else f"after the {name}"
    if better.go - worse.go >= _GO_GAP:
        return (
            f"{after} you take the go {percent(better.go)} of the time, against {percent(worse.go)}"
        )
    gained = (better.outcomes[FOR] - better.points) - (worse.outcomes[FOR] - worse.points)
    saved = worse.outcomes[AGAINST] - better.outcomes[AGAINST]
    if max(gained, saved) < POINTS_GAP:
        if analysis.objective.needs_score:
            return f"after the {name} the points fall where they matter more to you"
        return f"the {name} leaves you better cards for the rest of the play"
    is_a_trade = analysis.objective.needs_score and gained + saved < -POINTS_GAP
    stress = ", which matters most here" if is_a_trade else ""
    if gained >= saved:
        return f"{after} your other cards peg {gained:.2f} more{stress}"
    return f"{after} they peg {saved:.2f} less in all{stress}"


def _kept(analysis: PlayAnalysis, better: Line, worse: Line) -> str | None:
    """What a player would see is left in hand, that the worse card would spend."""
    held, rank = [card.rank for card in analysis.question.position.held], worse.action
    if held.count(rank) > 1 and held.count(better.action) == 1:
        return f"your {RANKS[rank]}s together"
    return f"your {RANKS[rank]}" if rank < _FIVE < better.action and better.go > worse.go else None


def how_often(card: Line, other: Line, event: int) -> str:
    chances = card.outcomes[event], other.outcomes[event]
    ours, theirs = (percent(each, int(max(chances) < 0.03)) for each in chances)
    return f"after the {RANKS[card.action]} {_EVENTS[event]} {ours} of the time, against {theirs}"


def needs_only_to_hold_them(card: Line) -> bool:
    """Whether I win unless they peg out."""
    return (
        card.outcomes[WIN] + card.outcomes[THEY_PEG_OUT] > _SURE and card.outcomes[THEY_PEG_OUT] > 0
    )


def race_to_peg_out(best: Line, other: Line) -> str | None:
    """A sentence, if who pegs out is most of the difference in the chance to win."""
    gap = best.outcomes[WIN] - other.outcomes[WIN]
    if gap > 0 and needs_only_to_hold_them(best):
        how = how_often(best, other, THEY_PEG_OUT)
        return f"Your hand is enough, so all that matters is to stop them pegging out: {how}."
    if best.outcomes[I_PEG_OUT] - other.outcomes[I_PEG_OUT] >= _MOST * gap >= CHANCE_GAP / 2:
        is_the_way_out = best.outcomes[I_PEG_OUT] >= _MOST * best.outcomes[WIN]
        if is_the_way_out:
            return f"Your best hope is to peg out: {how_often(best, other, I_PEG_OUT)}."
    return None
