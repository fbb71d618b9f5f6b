"""How large a loss earns each grade. Nothing heavy is imported here."""

from crib_peg.search.objectives import Objective

GRADES = {"blunder": 1.0, "mistake": 0.5, "doubtful": 0.2}  # the least loss of each, in points


def grade_of(objective: Objective, loss: float) -> str | None:
    """For a loss of the objective's value."""
    return next((name for name, least in GRADES.items() if loss >= least * objective.point), None)
