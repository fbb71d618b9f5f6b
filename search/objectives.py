"""What a search can maximise: each objective is a weighting of the same expected outcomes."""

from typing import NamedTuple

from crib_peg.cribbage.errors import unknown_name

# The outcomes, by lane. MASS is the chance of getting there at all.
MASS, FOR, AGAINST = range(3)


class Objective(NamedTuple):
    stakes: dict[int, float]  # by outcome
    close: float  # cards whose values differ by less are a close call


OBJECTIVES = {
    "net": Objective({FOR: 1, AGAINST: -1}, 0.05),
    "offense": Objective({FOR: 1}, 0.05),
    "defense": Objective({AGAINST: -1}, 0.05),
}
_SPELLINGS = {"offence": "offense", "defence": "defense"}


def objective_named(name: str) -> str:
    name = _SPELLINGS.get(name, name)
    if name not in OBJECTIVES:
        raise unknown_name("--objective", name, OBJECTIVES)
    return name
