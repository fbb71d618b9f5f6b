"""An objective as a kernel weighs it. A row of `outcomes` has a lane for each outcome."""

from functools import cache
from typing import NamedTuple

import numpy as np

from crib_peg.kernels.jit import as_index, step
from crib_peg.kernels.lanes import WIDTH, load, total
from crib_peg.search import objectives
from crib_peg.search.objectives import AGAINST, DECIDED, FOR, MASS, OBJECTIVES, SKUNKED, TIE, WIN
from crib_peg.tables.rank_sets import Floats

_ROUNDING = 1e-14  # closer values are a tie, which goes to the lower rank on any processor
_skunk_balance = step(objectives.skunk_balance)


class Preference(NamedTuple):
    values: Floats
    merits: Floats
    minds_skunks: bool  # whether they are among its tie-breaks


@cache
def preference_of(name: str) -> Preference:
    objective, values, tie_breaks = OBJECTIVES[name], np.zeros(WIDTH), np.zeros(WIDTH)
    for lanes, weights in ((values, objective.stakes), (tie_breaks, objective.tie_breaks)):
        lanes[list(weights)] = list(weights.values())
    return Preference(values, values + tie_breaks, SKUNKED in objective.tie_breaks)


@step
def best_row(outcomes: Floats, first: int, count: int, preference: Preference) -> int:
    """The best of these rows, by the same rule as `Objective.best_first`."""
    top, mass, top_value, second_value = first, outcomes[as_index(first), MASS], -np.inf, -np.inf
    for row in range(first, first + count):
        value = weighted(outcomes, row, preference.values)
        top = row if value > top_value else top
        top_value, second_value = max(top_value, value), max(second_value, min(top_value, value))
    plays_for_skunks = preference.minds_skunks and _is_decided(outcomes[top], preference)
    if top_value - second_value >= TIE * mass and not plays_for_skunks:
        return top
    best, best_merit = top, -np.inf
    for row in range(first, first + count):
        gap = top_value - weighted(outcomes, row, preference.values)
        is_eligible = gap < TIE * mass
        if plays_for_skunks and gap < DECIDED * mass:
            gain = _skunk_balance(outcomes[row]) - _skunk_balance(outcomes[top])
            is_eligible |= gain > TIE * mass
        merit = weighted(outcomes, row, preference.merits)
        if is_eligible and merit > best_merit + _ROUNDING * mass:
            best, best_merit = row, merit
    return best


@step
def _is_decided(outcomes: Floats, preference: Preference) -> bool:
    for result in range(WIN, SKUNKED + 1):
        chance, mass = outcomes[result], outcomes[MASS]
        if preference.values[result] and min(chance, mass - chance) >= DECIDED * mass:
            return False
    return True


@step
def net_of(outcomes: Floats, row: int) -> float:
    net: float = outcomes[as_index(row), FOR] - outcomes[as_index(row), AGAINST]
    return net


@step
def weighted(outcomes: Floats, row: int, weights: Floats) -> float:
    value: float = total(load(outcomes, row) * load(weights, 0))
    return value
