"""What a search can maximise: each objective is a weighting of the same expected outcomes."""

from typing import NamedTuple

from crib_peg.cribbage.errors import Field, unknown_name

# The outcomes that a search tracks, one to a lane. MASS is the chance of reaching a node at all.
# WIN and those after it are known only when there is a score.
MASS, FOR, AGAINST, WIN, SKUNK, SKUNKED, I_PEG_OUT, THEY_PEG_OUT = range(8)

# What a point is worth, in wins: just enough to choose among holds or cards that win equally often.
POINT = 1e-5
RESOLVE_FROM = 0.3  # re-solve when this deal is at least so likely to end the game
DEFAULT_EFFORT, MOST_EFFORT = 4, 32


class Objective(NamedTuple):
    stakes: dict[int, float]  # the weight of each outcome
    close: float  # cards whose values differ by less are a close call

    @property
    def needs_score(self) -> bool:
        return WIN in self.stakes


OBJECTIVES = {
    "net": Objective({FOR: 1, AGAINST: -1}, 0.05),
    "offense": Objective({FOR: 1}, 0.05),
    "defense": Objective({AGAINST: -1}, 0.05),
    "win": Objective({WIN: 1}, 0.002),
    "match": Objective({WIN: 2, SKUNK: 1}, 0.004),
    "money": Objective({MASS: -1, WIN: 2, SKUNK: 1, SKUNKED: -1}, 0.004),
}
_SPELLINGS = {"offence": "offense", "defence": "defense"}


def objective_named(name: str) -> str:
    name = _SPELLINGS.get(name, name)
    if name not in OBJECTIVES:
        raise unknown_name(Field("objective"), name, OBJECTIVES)
    return name
