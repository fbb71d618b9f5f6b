"""How the figures of advice are written: a gap, two chances, and a chance to win."""

from crib_peg.cribbage.sentences import Speaker
from crib_peg.cribbage.words import percent
from crib_peg.search.objectives import OBJECTIVES, SKUNK, SKUNKED, Objective, Outcomes

_SKUNK_GAP = 0.005

# The steps that a chance to win is rounded to. docs/figures.md has the errors behind them.
EXACT = 0.001  # against the opponent that is assumed
FINE = 0.01  # in an endgame
ROUGH = 0.05  # the quick answer in an endgame, where their best play is not yet known


def amount(objective: Objective, difference: float) -> str:
    """A difference in value, with its unit. Never 0 for what is only nearly so."""
    written = objective.written(difference)
    if difference > 0 and objective.is_written_as_zero(difference):
        written = f"less than {objective.written(0.001 if objective.needs_score else 0.01)}"
    if not objective.needs_score:
        return f"{written} points"
    if objective is OBJECTIVES["win"]:
        return f"{written} in win chance"
    return f"{written} game points" if objective is OBJECTIVES["match"] else f"{written} of a stake"


def two_chances(chance: float, other: float) -> str:
    """As in "31% of the time, against 12%", with a decimal if they are less than 1% apart."""
    places = int(abs(chance - other) < 0.01)
    return f"{percent(chance, places)} of the time, against {percent(other, places)}"


def on_skunks(best: Outcomes, other: Outcomes, speaker: Speaker) -> str:
    """How the better choice does better on skunks, if it does."""
    if other[SKUNKED] - best[SKUNKED] >= _SKUNK_GAP:
        return f"{speaker.you} escape a skunk {two_chances(1 - best[SKUNKED], 1 - other[SKUNKED])}"
    if best[SKUNK] - other[SKUNK] >= _SKUNK_GAP:
        return f"{speaker.you} skunk {speaker.them} {two_chances(best[SKUNK], other[SKUNK])}"
    return ""


def written_chance(chance: float, precision: float, beside: float = 0.0) -> str:
    """A chance near 0 or 1 is surer and gets a finer step, unless the one `beside` it does not."""
    doubt = min(chance, 1 - chance)
    if precision >= ROUGH and doubt >= 2 * ROUGH:
        return percent(round(chance / ROUGH) * ROUGH)
    if precision >= FINE and max(doubt, min(beside, 1 - beside)) >= 2 * FINE:
        return percent(chance)
    return percent(chance, 1)
