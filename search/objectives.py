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
TIE = 1e-7  # values this close count as equal: the win table is in single precision
DECIDED = 0.001  # with a smaller chance to win, or to lose, the game is as good as over
_CLOSE_SKUNKS = 0.01  # choices whose skunk chances differ by more are no close call
_DIGITS = 13  # merits that agree to so many places are a tie


class Objective(NamedTuple):
    """A choice's *value* is the weighting of its outcomes by `stakes`.

    Its *merit* adds the weighting by `tie_breaks`. The best choice is the one of most merit, among
    those of the highest value and any that are worth taking for the skunk.
    """

    stakes: Mapping[int, float]
    tie_breaks: Mapping[int, float]
    close: float  # the gap in value that is a close call; with a score, at even chances
    point: float  # the value of a typical point, by which errors are graded
    heading: str  # of its value, in a table
    aim: str = ""  # as in "Lead the K, for offense"

    @property
    def needs_score(self) -> bool:
        return WIN in self.stakes

    @property
    def results(self) -> list[int]:
        """The results of the game that its value depends on."""
        return [result for result in (WIN, SKUNK, SKUNKED) if result in self.stakes]

    def value(self, outcomes: Outcomes) -> float:
        return _weighted(self.stakes, outcomes)

    def merit(self, outcomes: Outcomes) -> float:
        return self.value(outcomes) + _weighted(self.tie_breaks, outcomes)

    def doubt(self, outcomes: Outcomes) -> float:
        """What is still at stake: how far its least sure result is from certain, up to a half."""
        return max(min(outcomes[result], 1 - outcomes[result]) for result in self.results)

    def is_decided(self, outcomes: Outcomes) -> bool:
        return self.needs_score and self.doubt(outcomes) < DECIDED

    def best_first(self, choices: Sequence[Outcomes]) -> list[int]:
        """The choices' indexes. Exact ties keep their order."""
        if len(choices) == 1:
            return [0]
        left, order = list(range(len(choices))), []
        values = [self.value(outcomes) for outcomes in choices]
        merits = [round(self.merit(outcomes), _DIGITS) for outcomes in choices]
        while left:
            top = max(left, key=values.__getitem__)
            eligible = [
                index
                for index in left
                if values[top] - values[index] < TIE
                or self._is_for_the_skunk(choices[top], choices[index])
            ]
            order.append(max(eligible, key=merits.__getitem__))
            left.remove(order[-1])
        return order

    def _is_for_the_skunk(self, top: Outcomes, other: Outcomes) -> bool:
        """Whether a choice does better on skunks, and gives up only what hardly matters now."""
        return (
            SKUNKED in self.tie_breaks
            and skunk_balance(other) - skunk_balance(top) > TIE
            and self.value(top) - self.value(other) < DECIDED
            and self.is_decided(top)
        )

    def shortfall(self, best: Outcomes, other: Outcomes) -> float:
        """How far a choice is behind the best one. It is scaled so that below 1 is a close call."""
        gap = self.value(best) - self.value(other)
        if not self.needs_score:
            return max(0.0, gap / self.close)
        behind = 0.0
        if gap >= TIE:
            behind = gap / (self.close * 2 * max(self.doubt(best), TIE))
        if SKUNKED in self.tie_breaks:
            behind = max(behind, (skunk_balance(best) - skunk_balance(other)) / _CLOSE_SKUNKS)
        if gap < TIE or self.is_decided(best):  # then it is played for points
            behind = max(behind, OBJECTIVES["net"].shortfall(best, other))
        return behind

    def written(self, value: float, *, signed: bool = False) -> str:
        """A value, or a difference of two, as it is shown."""
        sign = "+" if signed else ""
        if not self.needs_score:
            return f"{value:{sign}z.2f}"
        return f"{value:z.1%}" if self is OBJECTIVES["win"] else f"{value:{sign}z.3f}"

    def is_written_as_zero(self, difference: float) -> bool:
        return self.written(abs(difference)) == self.written(0)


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
# Two points of skunk chance outweigh all that is left of a decided game.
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
