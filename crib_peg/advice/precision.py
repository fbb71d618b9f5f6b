"""How finely a chance to win is known, and so how it is written."""

from crib_peg.advice.explain.words import percent

# Each is the step that a chance is rounded to. docs/figures.md has the errors behind them.
EXACT = 0.001  # against the opponent that is assumed
SOLVED = 0.01  # in an endgame
ROUGH = 0.05  # the quick answer in an endgame, where their best play is not yet known


def written_chance(chance: float, precision: float) -> str:
    """A chance near 0 or 1 is surer, and gets a finer step."""
    doubt = min(chance, 1 - chance)
    if precision >= ROUGH and doubt >= 2 * ROUGH:
        return percent(round(chance / ROUGH) * ROUGH)
    if precision >= SOLVED and doubt >= 2 * SOLVED:
        return percent(chance)
    return percent(chance, 1)
