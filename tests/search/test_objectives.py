import numba
import numpy as np
import pytest
from hypothesis import example, given, strategies as st

from crib_peg.kernels.codegen import jitted
from crib_peg.search.expectimax import kernel
from crib_peg.search.expectimax.preference import preference_of
from crib_peg.search.objectives import OBJECTIVES, outcomes_of

WIN = OBJECTIVES["win"]


def outcomes(win, skunked=0.0, net=0.0):
    return outcomes_of((win, 0.0, skunked), net)


@pytest.mark.parametrize(("win", "is_close"), [(0.5, True), (0.05, False), (0.95, False)])
def test_a_close_call_is_relative_to_what_is_at_stake(win, is_close):
    assert (WIN.shortfall(outcomes(win), outcomes(win - 0.001)) < 1) == is_close


@pytest.mark.parametrize(("win", "order"), [(0.5, [0, 1]), (0.005, [0, 1]), (0.0005, [1, 0])])
def test_wins_are_given_up_for_the_skunk_only_in_a_decided_game(win, order):
    assert WIN.best_first([outcomes(win, skunked=0.4), outcomes(win - 0.0003, 0.1)]) == order


def test_points_only_choose_among_equal_chances():
    choices = [outcomes(0.0005), outcomes(0.00049, net=5), outcomes(0.0005, net=1)]
    assert WIN.best_first(choices) == [2, 0, 1]


_back_up = jitted(kernel._back_up.function)


@numba.njit
def back_up(memory, preference):
    _back_up(memory, (0, 1), preference)


@pytest.fixture(scope="module")
def memory(tables):
    return kernel.SearchMemory.new(tables.states)


CHANCES = st.sampled_from([0.0, 0.0004, 0.00041, 0.0012, 0.4, 0.4001, 0.9987, 0.9995, 1.0])
CHOICES = st.builds(outcomes_of, st.tuples(CHANCES, CHANCES, CHANCES), st.integers(0, 3))


@given(st.lists(CHOICES, min_size=1, max_size=4), st.sampled_from(list(OBJECTIVES)))
@example([outcomes(0.0005, skunked=0.4), outcomes(0.0002, skunked=0.1)], "win")
def test_the_kernel_takes_the_choice_that_the_objective_puts_first(memory, choices, name):
    memory.nodes[0]["my_turn"], memory.nodes[0]["first"] = True, 1
    memory.nodes[0]["children"] = len(choices)
    memory.outcomes[1 : 1 + len(choices)] = 0.25 * np.array(choices)
    back_up(memory, preference_of(name))
    assert memory.nodes[0]["best_child"] == OBJECTIVES[name].best_first(choices)[0]
