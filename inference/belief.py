"""The belief over the opponent's unplayed cards and style, by Bayes' rule on each card and go."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from crib_peg.cribbage.cards import HOLD_SIZE, PONE
from crib_peg.cribbage.play import GO
from crib_peg.cribbage.position import Move, Position
from crib_peg.inference.policy import NO_STRATEGY, SCRATCH, Policy, as_lanes, make_policy, split
from crib_peg.inference.prior import hold_prior
from crib_peg.inference.styles import STYLES, Opponent
from crib_peg.tables.holds import Chances, flush_share
from crib_peg.tables.kernels.jit import kernel
from crib_peg.tables.kernels.lanes import WIDTH, new_rows
from crib_peg.tables.library import Tables
from crib_peg.tables.rank_sets import COUNTS, FIRST, N_RANKS, SETS, WIDTHS, Floats, Ints, Struct
from crib_peg.tables.states import Cursor
from crib_peg.tables.strategy import OPENING_LENGTH, Bytes, Opening

_RARE_SLIP = 1e-9  # explains a play that the style rules out, and changes nothing else


class Belief(NamedTuple):
    """`weights` is [rank set, style] over their unplayed cards, and sums to 1."""

    weights: Floats
    size: int

    @property
    def sets(self) -> Floats:
        chances: Floats = self.weights.sum(axis=1)
        return chances

    @property
    def ranks(self) -> Floats:
        """The chance that their unplayed cards include each rank."""
        chances: Floats = self.sets @ (COUNTS[FIRST[self.size] : FIRST[self.size + 1]] > 0)
        return chances.clip(max=1)

    @property
    def styles(self) -> Floats:
        chances: Floats = self.weights.sum(axis=0)[: len(STYLES)]
        return chances


class Update(NamedTuple):
    move: Move
    cursor: Cursor  # where it was made
    before: Belief
    after: Belief
    chance: float  # of the move, before it was seen


class Inference(NamedTuple):
    """The belief in a position, and how it was reached."""

    belief: Belief
    cursor: Cursor
    policy: Policy
    prior: Floats  # [PLAIN or FLUSH, hold]
    updates: tuple[Update, ...]
    contradiction: Move | None  # the first move that the style, without slips, rules out

    def whole_holds(self, position: Position) -> Ints:
        """The hold, of 1,820, that each of the belief's sets makes with their played cards."""
        sets: Ints = np.arange(FIRST[self.belief.size], FIRST[self.belief.size + 1])
        for card in position.shown:
            sets = SETS["plus"][sets, card.rank]
        return sets - FIRST[HOLD_SIZE]

    def flush_chances(self, position: Position) -> Floats:
        """For each of the belief's sets, the chance that their hold is then a flush."""
        return flush_share(self.prior[:, self.whole_holds(position)])


def infer(
    tables: Tables,
    position: Position,
    opponent: Opponent,
    keep: Chances | None = None,
    solved: Bytes | None = None,
    *,
    choices: bool = True,
) -> Inference:
    """`keep` stands in for their `sound` hold table, and `solved` for their shipped strategy.

    Without `choices`, their cards so far count as drawn blindly, and only the rules inform.
    """
    seat = 1 - position.seat
    if opponent.holds == "any":
        keep = None
    elif keep is None:
        keep = tables.holds.sound[seat]
    prior = hold_prior(keep, position.known, position.shown)
    strategy = NO_STRATEGY
    if opponent.may_be_solved:
        strategy = tables.strategy.need(seat, _openings(position)) if solved is None else solved
    policy = make_policy(tables.states, opponent.slip, strategy)
    past = policy if choices else make_policy(tables.states, slip=1.0)
    return follow(past, position, prior, opponent)._replace(policy=policy)


def follow(policy: Policy, position: Position, prior: Floats, opponent: Opponent) -> Inference:
    """Carry a prior through the moves of a position."""
    holds = prior.sum(axis=0)
    belief = Belief(np.outer(holds / holds.sum(), as_lanes(opponent.shares)), HOLD_SIZE)
    cursor = Cursor.start(policy.states)
    updates = []
    for move in position.moves:
        if move.seat != position.seat:
            after, chance = observe(policy, cursor, belief, move.action)
            if not chance:
                forgiving = make_policy(policy.states, _RARE_SLIP, policy.strategy)
                found = follow(forgiving, position, prior, opponent)
                return found._replace(contradiction=move)
            updates.append(Update(move, cursor, belief, after, chance))
            belief = after
        cursor = cursor.after(policy.states, move.action)
    return Inference(belief, cursor, policy, prior, tuple(updates), None)


def observe(policy: Policy, cursor: Cursor, belief: Belief, action: int) -> tuple[Belief, float]:
    """The belief once they have taken this action, and its chance: 0 if no hand and style would."""
    size = belief.size
    if action == GO:
        options = SETS["options"][
            FIRST[size] : FIRST[size + 1], policy.states[cursor.state]["fits"]
        ]
        weights = belief.weights * (options == 0)[:, None]
    else:
        target = SCRATCH + WIDTHS[size]
        size -= 1
        rows = new_rows(target + N_RANKS * WIDTHS[size])
        rows[SCRATCH:target] = belief.weights
        _split_all(policy, cursor.state, cursor.offsets, rows)
        weights = rows[target:].reshape(N_RANKS, -1, WIDTH)[action]
    chance = float(weights.sum())
    return Belief(weights / (chance or 1), size), chance


@kernel
def _split_all(policy: Policy, index: int, offsets: tuple[int, int], rows: Floats) -> None:
    state: Struct = policy.states[index]
    size = state.left[state.turn]
    sets = (int(state.first), FIRST[size + 1])
    split(policy, state, offsets[state.turn], rows, SCRATCH, SCRATCH + WIDTHS[size], sets)


def opening_of(position: Position) -> Opening:
    return tuple(move.action for move in position.moves[:OPENING_LENGTH])


def _openings(position: Position) -> Iterator[Opening]:
    """Every opening, whole or begun, that this position has passed through or could reach."""
    opening = opening_of(position)
    mine = {card.rank for card in position.held}
    leads, replies = (mine, range(N_RANKS)) if position.seat == PONE else (range(N_RANKS), mine)
    yield ()
    for lead in opening[:1] or leads:
        yield (lead,)
        for reply in opening[1:] or replies:
            yield (lead, reply)
