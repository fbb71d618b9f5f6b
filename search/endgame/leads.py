"""An endgame solved one lead at a time, which is quick, and good enough to model an opponent.

The dealer takes each lead to be an expert's, so the play after it is a game of its own. Pone then
leads as an expert would, but leans towards the cards whose games went better.
"""

from functools import lru_cache

import numpy as np

from crib_peg.cribbage.cards import COPIES, DEALER, HOLD_SIZE, PONE
from crib_peg.inference.belief import Belief, observe
from crib_peg.inference.policy import make_policy
from crib_peg.inference.styles import EXPERT, STYLES, Opponent
from crib_peg.kernels.lanes import WIDTH
from crib_peg.search.endgame.game import Endgame, centred
from crib_peg.search.endgame.layout import for_one_lead, layout_of
from crib_peg.search.endgame.solution import Solution
from crib_peg.search.endgame.solver import lead_values, new_strategies, passes, walk_lead
from crib_peg.tables.holds import ordered_ways
from crib_peg.tables.library import Tables
from crib_peg.tables.rank_sets import FIRST, HOLDS, N_HOLDS, N_RANKS, SETS, Floats, sets_of_size
from crib_peg.tables.states import Cursor
from crib_peg.tables.strategy import FINE_STEPS, Bytes

# A lead that wins this much more often is e times likelier than an expert would make it.
_TEMPERATURE = 0.02
# Pone's range is scaled to this, so that as many holds are sampled after a rare lead as any other.
_RANGE_WEIGHT = 0.15
_EFFORT_AN_ITERATION = 4  # of those that only rate a lead

_HOLDS_BY_LEAD = SETS["plus"][sets_of_size(HOLD_SIZE - 1)].T - FIRST[HOLD_SIZE]  # [lead, the rest]
_OPTIONS = SETS["options"][HOLDS, N_RANKS]  # [hold]: how many ranks it has


class LeadSolver:
    """Any of its methods may run on several threads at once."""

    def __init__(self, tables: Tables, endgame: Endgame, effort: int) -> None:
        self._layout, self._expert = layout_of(tables), _expert_leads(tables)
        self._endgame, self._effort = endgame, effort
        self._payoffs = [centred(each) for each in endgame.payoffs]

    def solve(self, lead: int, *, only_rates: bool = False) -> tuple[Floats, Solution | None]:
        """A lead's rating, which the first passes give, and both seats' play after it.

        The rating is by hold: roughly its chance to win by this lead, less an amount of the hold's
        own. The solution is laid out as `for_one_lead` says.
        """
        layout, deck = for_one_lead(self._layout, lead), self._endgame.deck
        strategies, ranges = new_strategies(layout), self._ranges(lead)
        to_make = passes(layout, self._payoffs, strategies, self._effort)
        rated_after = 2 * max(1, self._effort // _EFFORT_AN_ITERATION)
        for pass_ in to_make[:rated_after]:  # the last of which is pone's
            cells = walk_lead(pass_, deck, ranges, lead)
        wins = np.zeros(N_HOLDS)
        wins[_HOLDS_BY_LEAD[lead]] = lead_values(layout, cells, lead)
        wins *= COPIES**HOLD_SIZE / ordered_ways(deck).clip(min=1)  # a pass counts those ways
        if only_rates:
            return wins, None
        for pass_ in to_make[rated_after:]:
            walk_lead(pass_, deck, ranges, lead)
        return wins, Solution.of(layout, strategies)

    def choose(self, ratings: list[Floats]) -> Bytes:
        """Pone's entries for the lead, as in a strategy, from the rating of each rank."""
        odds = self._expert * np.exp(np.array(ratings) / _TEMPERATURE)
        steps = np.round(FINE_STEPS * odds / odds.sum(axis=0)).astype(np.uint8)
        by_slot = np.take_along_axis(steps.T, SETS["rank"][HOLDS], axis=1)
        has_entry = (np.arange(HOLD_SIZE) < _OPTIONS[:, None]) & (_OPTIONS[:, None] > 1)
        return by_slot[has_entry]

    def _ranges(self, lead: int) -> Floats:
        """Nothing is learnt about the lead, so a pass shares each hold evenly among its ranks."""
        pone = self._endgame.ranges[PONE] * self._expert[lead]
        return np.array(
            [pone * _OPTIONS * _RANGE_WEIGHT / pone.sum(), self._endgame.ranges[DEALER]]
        )


@lru_cache(maxsize=1)
def _expert_leads(tables: Tables) -> Floats:
    """[lead, hold]: its chance."""
    policy, start = make_policy(tables, Opponent.named(EXPERT)), Cursor.start(tables.states)
    every_hold = Belief(np.ones((N_HOLDS, WIDTH)), HOLD_SIZE)
    chances = np.zeros((N_RANKS, N_HOLDS))
    for lead in range(N_RANKS):
        after, weight = observe(policy, start, every_hold, lead)
        chances[lead, _HOLDS_BY_LEAD[lead]] = after.weights[:, STYLES.index(EXPERT)] * weight
    return chances
