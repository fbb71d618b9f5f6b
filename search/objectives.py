"""What a search can maximise: each objective is a weighting of the same expected outcomes."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from crib_peg.cribbage.errors import Field, unknown_name

# The outcomes that a search tracks, one to a lane. MASS is the chance of reaching a node at all.
# WIN and those after it are known only when there is a score.
MASS, FOR, AGAINST, WIN, SKUNK, SKUNKED, I_PEG_OUT, THEY_PEG_OUT = range(8)
Outcomes = Sequence[float]  # indexed by those

# What a point is worth, in wins: just enough to choose among holds or cards that win equally often.
POINT = 1e-5
_CLOSE_SKUNKS = 0.01  # choices whose skunk chances differ by more are no close call
_DECIDED = 0.01  # a chance to win, or to lose, so small that every choice is close in it
_SAME = 1e-3  # a shortfall
_DIGITS = 13  # merits that agree to so many places are a tie


class Objective(NamedTuple):
    """A choice's *value* is the weighting of its outcomes by `stakes`.

    Its *merit* adds the weighting by `tie_breaks`. The best choice is the one of most merit, among
    those whose value is within `close` of the highest.
    """

    stakes: Mapping[int, float]
    tie_breaks: Mapping[int, float]
    close: float
    point: float  # the value of a typical point, by which errors are graded
    heading: str  # of its value, in a table
    aim: str = ""  # as in "Lead the K, for offense"

    @property
    def needs_score(self) -> bool:
        return WIN in self.stakes

    def value(self, outcomes: Outcomes) -> float:
        return _weighted(self.stakes, outcomes)

    def merit(self, outcomes: Outcomes) -> float:
        return self.value(outcomes) + _weighted(self.tie_breaks, outcomes)

    def best_first(self, choices: Sequence[Outcomes]) -> list[int]:
        """The choices' indexes. Exact ties keep their order."""
        values = [self.value(outcomes) for outcomes in choices]
        least_close = max(values) - self.close

        def order(index: int) -> tuple[bool, float]:
            if values[index] <= least_close:
                return True, -round(values[index], _DIGITS)
            return False, -round(self.merit(choices[index]), _DIGITS)

        return sorted(range(len(choices)), key=order)

    def shortfall(self, best: Outcomes, other: Outcomes) -> float:
        """How far a choice is behind the best one. Below 1, it is a close call."""
        behind = max(0.0, (self.value(best) - self.value(other)) / self.close)
        if SKUNKED in self.tie_breaks:
            behind = max(behind, (skunk_balance(best) - skunk_balance(other)) / _CLOSE_SKUNKS)
        is_decided = min(best[WIN], 1 - best[WIN]) < _DECIDED
        if self.needs_score and (is_decided or behind < _SAME):  # then it is played for points
            net = OBJECTIVES["net"]
            behind = max(behind, net.shortfall(best, other))
        return behind

    def written(self, value: float, *, signed: bool = False) -> str:
        """A value, or a difference of two, as it is shown."""
        sign = "+" if signed else ""
        if not self.needs_score:
            return f"{value:{sign}z.2f}"
        return f"{value:z.1%}" if self is OBJECTIVES["win"] else f"{value:{sign}z.3f}"


def outcomes_of(results: Sequence[float], net: float = 0.0) -> tuple[float, ...]:
    """From the chances to win, to skunk and to be skunked, and some net points."""
    return (1.0, net, 0.0, *results, 0.0, 0.0)


def skunk_balance(outcomes: Outcomes) -> float:
    return outcomes[SKUNK] - outcomes[SKUNKED]


def _weighted(weights: Mapping[int, float], outcomes: Outcomes) -> float:
    total = 0.0
    for outcome, weight in weights.items():
        total += weight * outcomes[outcome]
    return total


_BY_NET = {FOR: 1e-10, AGAINST: -1e-10}
_BY_POINTS = {FOR: POINT, AGAINST: -POINT}
# Four points of skunk chance outweigh any difference in wins that is a close call.
_WIN_TIES = {SKUNK: 0.05, SKUNKED: -0.05, **_BY_POINTS}
_MATCH_TIES = {SKUNK: 0.1, SKUNKED: -0.1, **_BY_POINTS}
_MONEY = {MASS: -1, WIN: 2, SKUNK: 1, SKUNKED: -1}

OBJECTIVES = {
    "net": Objective({FOR: 1, AGAINST: -1}, _BY_NET, 0.05, 1, "Net"),
    "offense": Objective({FOR: 1}, _BY_NET, 0.05, 1, "For", "for offense"),
    "defense": Objective({AGAINST: -1}, _BY_NET, 0.05, 1, "Against", "for defense"),
    "win": Objective({WIN: 1}, _WIN_TIES, 0.002, 0.025, "Win"),
    "match": Objective({WIN: 2, SKUNK: 1}, _MATCH_TIES, 0.004, 0.05, "Points", "for game points"),
    "money": Objective(_MONEY, _BY_POINTS, 0.004, 0.05, "Stake", "for the stake"),
}
DISCARD_OBJECTIVES = ("net", "win", "match", "money")
_SPELLINGS = {"offence": "offense", "defence": "defense"}


def is_objective(name: str) -> bool:
    return name in OBJECTIVES or name in _SPELLINGS


def objective_named(name: str) -> str:
    if not is_objective(name):
        raise unknown_name(Field("objective"), name, OBJECTIVES)
    return _SPELLINGS.get(name, name)
