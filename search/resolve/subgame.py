"""A deal that may end the game, as both players know it: the score, the cut and both ranges."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from crib_peg.cribbage.board import heels_points
from crib_peg.cribbage.cards import BOTH_SEATS, DEALER, HOLD_SIZE, PONE, Card
from crib_peg.cribbage.play import GO, IntPair
from crib_peg.inference.belief import Belief, observe
from crib_peg.inference.policy import as_lanes, make_policy
from crib_peg.inference.prior import hold_prior, unseen
from crib_peg.inference.shows import crib_distribution, crib_nobs, extra_chances
from crib_peg.inference.styles import Opponent
from crib_peg.search.cfr.abstract_game import NO_ENTRIES
from crib_peg.search.cfr.kernel import BEST_RESPONSE, FOLLOW, Entries, Pass
from crib_peg.search.cfr.passes import Root, make_pass, ordered_ways
from crib_peg.search.cfr.payoffs import make_payoffs
from crib_peg.search.endings import all_endings
from crib_peg.search.keeping import keep_chances
from crib_peg.search.leaves import Finish
from crib_peg.system.cores import threads
from crib_peg.tables.holds import ANY_HOLD, Chances, flush_share, weigh_discards
from crib_peg.tables.library import Tables
from crib_peg.tables.rank_sets import SETS, Floats, Structs
from crib_peg.tables.states import Cursor
from crib_peg.tables.strategy import Bytes

_SOLVED = Opponent.named("solved")  # its slip keeps every hand in a range
_WORTH_SHARING = 20_000  # strategy entries: a smaller subgame stays on one core


class Endgame:
    """Neither player is taken to remember their discards, or to see suits."""

    def __init__(
        self, tables: Tables, start: IntPair, cut: int, models: tuple[str, str] = ("sound", "sound")
    ) -> None:
        """`models` is how each seat keeps, from HOLD_MODELS."""
        self.tables, self.deck = tables, unseen([Card(cut)])
        known = (Card(cut),)
        keeps = [_keep_with_every_hold(tables, seat, start, models[seat]) for seat in BOTH_SEATS]
        priors = []
        for seat in BOTH_SEATS:
            keep = None if models[seat] == "any" else keeps[seat]
            priors.append(hold_prior(keep, known, ()))
        weights = np.array([prior.sum(axis=0) for prior in priors])
        ways = ordered_ways(self.deck)
        # [seat, hold], to be multiplied by the walk's card removal
        self.reaches: Floats = weights / weights.sum(axis=1, keepdims=True) / ways.clip(min=1)
        self.counts = tables.outlooks.show[:, cut]
        pone, dealer = (weigh_discards(keep, self.deck).sum(axis=1) for keep in keeps)
        crib = crib_distribution(self.counts, pone, dealer, cut, crib_nobs((), Card(cut), known))
        scores = (start[PONE], start[DEALER] + heels_points(cut))
        extras = [extra_chances(flush_share(prior), Card(cut), known, ()) for prior in priors]
        finish = Finish(tables.wins, PONE, scores, crib)
        self.payoffs = make_payoffs(finish, self.counts, weights, extras)


def _keep_with_every_hold(tables: Tables, seat: int, start: IntPair, model: str) -> Chances:
    """A hold that is never best keeps a trace of weight, so that it too is given a strategy."""
    sound = keep_chances(tables, seat, start)
    if model != "best":
        return sound
    mixed: Chances = (1 - ANY_HOLD) * tables.holds.best[seat] + ANY_HOLD * sound
    return mixed


class Subgame:
    """The rest of an endgame after some actions, which both are taken to have made by `entries`."""

    def __init__(self, endgame: Endgame, actions: Sequence[int], entries: Sequence[Bytes]) -> None:
        self.endgame, states = endgame, endgame.tables.states
        self.cursor = Cursor.start(states)
        styles = as_lanes(_SOLVED.shares)
        beliefs = [Belief(np.outer(reach, styles), HOLD_SIZE) for reach in endgame.reaches]
        deck, pegs, seen = endgame.deck.copy(), [0, 0], [0, 0]
        for action in actions:
            state = states[self.cursor.state]
            seat, points = int(state["turn"]), int(state["points"][action])
            policy = make_policy(states, _SOLVED.slip, entries[seat])
            beliefs[seat] = observe(policy, self.cursor, beliefs[seat], action)[0]
            scorer = seat if points > 0 else 1 - seat
            pegs[scorer] += abs(points)
            if action != GO:
                deck[action] -= 1
                seen[seat] = SETS["plus"][seen[seat], action]
            self.cursor = self.cursor.after(states, action)
        self.root = Root.at(self.cursor.state, [belief.sets for belief in beliefs], deck)
        self.root.frame["pegs"], self.root.frame["seen"] = pegs, seen
        self.slices = [self.cursor.subtree_entries(states, seat) for seat in BOTH_SEATS]
        self.size: int = sum(part.stop - part.start for part in self.slices)
        self.shared_after = 1 if self.size > _WORTH_SHARING else 0  # as in `make_pass`

    def own_entries(self, entries: Sequence[Bytes]) -> list[Entries]:
        """Each seat's part of whole strategies."""
        return [entries[seat][self.slices[seat]].astype(np.float32) for seat in BOTH_SEATS]

    def new_pass(self, seat: int, mode: int, strategies: Sequence[Entries]) -> Pass:
        states, own, other = self.endgame.tables.states, strategies[seat], strategies[1 - seat]
        endings, payoffs = _endings(self.endgame.tables), self.endgame.payoffs[seat]
        return Pass(states, SETS, endings, seat, mode, own, other, NO_ENTRIES, payoffs=payoffs)

    def wins(self, entries: Sequence[Bytes], mode: int) -> Floats:
        """Each seat's wins against the other's strategy, times the weight of all pairs of holds."""
        strategies = self.own_entries(entries)
        passes = [self.new_pass(seat, mode, strategies) for seat in BOTH_SEATS]
        with threads() as pool:
            values = [make_pass(pass_, self.root, pool, self.shared_after) for pass_ in passes]
        return np.array([self.root.reaches[seat] @ values[seat] for seat in BOTH_SEATS])

    def exploitability(self, entries: Sequence[Bytes]) -> float:
        """The chance to win that an exact best response gains, averaged over both seats."""
        best, actual = (self.wins(entries, mode).sum() for mode in (BEST_RESPONSE, FOLLOW))
        return float(best / actual - 1) / 2


@lru_cache(maxsize=1)
def _endings(tables: Tables) -> Structs:
    return all_endings(tables.states)
