"""Discounted counterfactual regret minimisation of one endgame, with the leads shared among cores.

docs/method.md has the reasons for each of its departures from the usual method.
"""

from collections.abc import Iterator, Sequence
from functools import partial

import numpy as np

from crib_peg.cribbage.cards import DEALER, HOLD_SIZE, PONE
from crib_peg.kernels.lanes import WIDE, new_wide_rows
from crib_peg.search.cfr.solver import discounts
from crib_peg.search.endgame import kernel
from crib_peg.search.endgame.game import Endgame, Payoffs, centred
from crib_peg.search.endgame.kernel import AVERAGE, LEARN, Pass, Strategies, WalkMemory
from crib_peg.search.endgame.layout import Layout, array_lengths
from crib_peg.search.endgame.solution import Solution
from crib_peg.system.workers import on_threads
from crib_peg.tables.holds import Chances
from crib_peg.tables.rank_sets import FIRST, N_RANKS, WIDTHS, Floats, Ints, sets_of_size

# These two give the least exploitability in a given time: `benchmarks/endgames.py exploit`.
_FIRST_RARE = 7e-4  # `Pass.rare` in iteration n is this over n
_WEIGHT_OFFSET = 0.5  # pass n has weight (n + 0.5)³. In pass 0 the other seat plays at random
_GOLDEN = (5**0.5 - 1) / 2  # its multiples spread evenly, so each pass draws other rivals

_ROOT_ROWS = WIDTHS[HOLD_SIZE - 1]
_LEAD_ROWS = WIDTHS[HOLD_SIZE - 2]
_ROOT_CELLS = WIDE * (_ROOT_ROWS + N_RANKS * _LEAD_ROWS)  # its grid, and the leads'


def iterations(effort: int) -> int:
    """This gives 6 at the default effort, and 30 at a thorough one."""
    return 2 + effort + effort**2 // 20


def solve_in_steps(layout: Layout, endgame: Endgame, effort: int) -> Iterator[float | Solution]:
    """Yield the share that is done after each lead, and finally the solution."""
    strategies, payoffs = new_strategies(layout), [centred(each) for each in endgame.payoffs]
    to_make = passes(layout, payoffs, strategies, iterations(effort))
    for done, pass_ in enumerate(to_make):
        for leads, _ in enumerate(pass_in_steps(pass_, endgame)):
            yield (done + leads / (N_RANKS + 1)) / len(to_make)
    yield Solution.of(layout, strategies)


def new_strategies(layout: Layout) -> Strategies:
    earlier, last = array_lengths(layout)
    return Strategies(*(np.zeros(size, np.float32) for size in (earlier, earlier, last)))


def passes(
    layout: Layout, payoffs: Sequence[Payoffs], strategies: Strategies, iterations: int
) -> list[Pass]:
    """In each iteration the dealer learns, and then pone. A last pass averages pone's play."""
    found = []
    for done in range(2 * iterations + 1):
        iteration, seat = done // 2 + 1, PONE if done % 2 else DEALER
        pass_ = Pass(
            layout,
            payoffs[seat],
            strategies,
            seat,
            mode=LEARN if iteration <= iterations else AVERAGE,
            weight=(done + _WEIGHT_OFFSET) ** 3,
            discounts=discounts(iteration)[:2],
            rare=_FIRST_RARE / iteration,
            phase=iteration * _GOLDEN % 1,
        )
        found.append(pass_)
    return found


def pass_in_steps(pass_: Pass, endgame: Endgame) -> Iterator[WalkMemory]:
    """Make a pass, and yield the memory of its root after each lead and at the end."""
    deck, ranges = endgame.deck, endgame.ranges
    memory = _before_the_lead(pass_, deck, ranges)
    for cells in on_threads(partial(walk_lead, pass_, deck, ranges), range(N_RANKS)):
        memory.rows[:_ROOT_CELLS] += cells
        yield memory
    if pass_.seat == PONE:
        kernel.choose_leads(pass_, memory)
    yield memory


def walk_lead(pass_: Pass, deck: Ints, ranges: Floats, lead: int) -> Chances:
    """Make the part of a pass that follows one lead. Return what it adds to the root's grids."""
    memory = _before_the_lead(pass_, deck, ranges)
    memory.frames["action"][0], memory.frames["end"][0] = lead, lead + 1
    kernel.walk(pass_, memory)
    return memory.rows[:_ROOT_CELLS]


def lead_values(layout: Layout, cells: Chances, lead: int) -> Chances:
    """From pone's `walk_lead` to what that lead is worth, by the three cards that it leaves."""
    grid = cells[WIDE * (_ROOT_ROWS + lead * _LEAD_ROWS) :]
    return grid[layout.cells[sets_of_size(HOLD_SIZE - 1)]]


def _before_the_lead(pass_: Pass, deck: Ints, ranges: Floats) -> WalkMemory:
    weights = ranges[1 - pass_.seat]
    holds = np.flatnonzero(weights)
    rivals = np.empty(kernel.MOST_RIVALS, kernel.RIVAL)
    rivals["hold"][: len(holds)] = rivals["hand"][: len(holds)] = FIRST[HOLD_SIZE] + holds
    rivals["weight"][: len(holds)] = weights[holds]
    frames = np.zeros(kernel.MOST_FRAMES, kernel.FRAME)
    root = frames[0]
    root["state"], root["deck"][:N_RANKS] = len(pass_.layout.states) - 1, deck
    root["count"] = root["spare"] = len(holds)
    root["parts"] = _ROOT_ROWS
    sizes = (kernel.MOST_ROWS, kernel.MOST_LOOK_UPS, kernel.MOST_LOOK_UPS)
    return WalkMemory(frames, rivals, *(new_wide_rows(size).ravel() for size in sizes))
