"""The belief over the opponent's unplayed cards and style, by Bayes' rule on each card and go."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np

from crib_peg.cribbage.cards import BOTH_SEATS, HOLD_SIZE, Cards
from crib_peg.cribbage.play import GO, IntPair
from crib_peg.cribbage.position import Move, Position
from crib_peg.inference.policy import SCRATCH, Policy, as_lanes, make_policy, split
from crib_peg.inference.prior import PossibleDeals, unseen, with_suits
from crib_peg.inference.statements import NO_STATEMENT, TEN_CARDS, Ranks, Statement
from crib_peg.inference.styles import LANES, STYLES, Opponent
from crib_peg.kernels.jit import kernel
from crib_peg.kernels.lanes import WIDTH, new_rows
from crib_peg.tables.holds import FULL_DECK, HOLD_COUNTS, flush_share
from crib_peg.tables.library import Tables
from crib_peg.tables.rank_sets import (
    COUNTS,
    FIRST,
    MEMBERS,
    N_RANKS,
    SETS,
    WIDTHS,
    Flags,
    Floats,
    Ints,
    Struct,
    first_from,
    sets_of_size,
)
from crib_peg.tables.states import Cursor
from crib_peg.tables.strategy import NO_PAGES, OPENING_LENGTH, Opening, Strategy

# A slip rate that explains a play which the style rules out, and is too small to change the rest.
_RARE_SLIP = 1e-9
_HAS_RANK = (COUNTS.T > 0).astype(float, order="C")  # [rank, set]


@dataclass(frozen=True, eq=False)
class Belief:
    """The joint distribution of the opponent's unplayed cards and their style."""

    weights: Floats  # [rank set, style], summing to 1
    size: int  # how many cards they still hold

    @cached_property
    def sets(self) -> Floats:
        """The chance of each rank set that their unplayed cards may be."""
        chances: Floats = np.einsum("hs->h", self.weights)
        return chances

    @cached_property
    def ranks(self) -> Floats:
        """The chance that their unplayed cards include each rank."""
        chances: Floats = np.einsum("rh,h->r", _HAS_RANK[:, sets_of_size(self.size)], self.sets)
        return np.minimum(chances, 1)

    def chance_of(self, ranks: Ranks) -> float:
        """The chance that their unplayed cards include these."""
        return min(1.0, float(self.sets @ _including(COUNTS[sets_of_size(self.size)], ranks)))

    @property
    def styles(self) -> Floats:
        """The chance of each of STYLES."""
        chances: Floats = np.einsum("hs->s", self.weights)[: len(STYLES)]
        return np.minimum(chances, 1)

    @property
    def learnt(self) -> float:
        """The chance of the LEARNT style."""
        return min(1.0, float(self.weights[:, len(STYLES)].sum()))


class Update(NamedTuple):
    """How one of the opponent's moves changed the belief."""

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
        return _whole_holds(position, FIRST[self.belief.size], self.belief.size)

    def flush_chances(self, position: Position) -> Floats:
        """For each of the belief's sets, the chance that their hold is then a flush."""
        return flush_share(self.prior.take(self.whole_holds(position), axis=1))


def infer(
    tables: Tables,
    position: Position,
    opponent: Opponent,
    deals: PossibleDeals | None = None,
    solved: Strategy | None = None,
    *,
    choices: bool = True,
    statement: Statement = NO_STATEMENT,
) -> Inference:
    """Work out the belief in a position.

    By default, `deals` comes from the opponent's hold table, and `solved` is their
    `stored_strategy`. If `choices` is false, their cards so far are taken as random, so only the
    rules give evidence.
    """
    seat = 1 - position.seat
    if solved:
        opponent = opponent.in_an_endgame()
    if deals is None:
        model = hold_model(tables, position, opponent, statement)
        deals = table_deals(tables, seat, model, position.known)
    strategy = NO_PAGES
    if opponent.follows_a_strategy:
        strategy = (solved or stored_strategy(tables, opponent)).pages(seat, _openings(position))
    policy = make_policy(tables, opponent, strategy)
    if solved is None and choices and statement == NO_STATEMENT:
        usual = _Reading(tables, opponent, seat, deals, with_suits(position.shown))
        if found := _follow_stored(usual, position.moves):
            return found._replace(policy=policy)
    prior = deals.prior(position.shown)
    past_policy = policy if choices else policy._replace(slip=1.0)
    found = follow(past_policy, position, prior, opponent)
    if statement != NO_STATEMENT:  # it is about now, so the earlier updates are left without it
        stated_prior = prior * _holds_that_agree(statement, position)
        stated = follow(past_policy, position, stated_prior, opponent)
        found = stated._replace(updates=found.updates)
    return found._replace(policy=policy)


class _Reading(NamedTuple):
    """All that a belief depends on but the moves, if the opponent's strategy is a stored one."""

    tables: Tables
    opponent: Opponent
    seat: int  # theirs
    deals: PossibleDeals
    suited: Cards  # their played cards whose suits were given


@lru_cache(maxsize=32)  # a player's later choices in a deal go on from the earlier ones
def _follow_stored(reading: _Reading, moves: tuple[Move, ...]) -> Inference | None:
    """As `follow`, but None after a contradiction."""
    tables, opponent, seat, deals, suited = reading
    if not moves:
        prior = deals.prior(suited)
        prior.flags.writeable = False
        return _before_the_play(make_policy(tables, opponent), prior, opponent)
    before = _follow_stored(reading, moves[:-1])
    if before and opponent.follows_a_strategy and moves[-1].seat == seat:
        opening = tuple(move.action for move in moves[:-1][:OPENING_LENGTH])
        pages = stored_strategy(tables, opponent).pages(seat, [opening])
        before = before._replace(policy=before.policy._replace(strategy=pages))
    return _after(before, moves[-1], seat) if before else None


@lru_cache(maxsize=4)  # they are the same at each of a player's choices in a deal
def table_deals(tables: Tables, seat: int, model: str, known: Cards) -> PossibleDeals:
    """A seat's deals under one of HOLD_MODELS, whatever the score."""
    table = tables.holds.best if model == "best" else tables.holds.sound
    return PossibleDeals(table[seat], known, careless=model == "any")


def hold_model(tables: Tables, position: Position, opponent: Opponent, statement: Statement) -> str:
    """The opponent's model of holds, or `sound` if it is `best` and the position rules that out."""
    if opponent.holds != "best":
        return opponent.holds
    seat = 1 - position.seat
    weights = table_deals(tables, seat, "best", position.known).prior(position.shown).sum(axis=0)
    if statement != NO_STATEMENT:
        weights = weights * _holds_that_agree(statement, position)
    size = HOLD_SIZE - len(position.shown)
    lowest = first_from(size, position.play.floor[seat])  # that their gos allow
    return "best" if weights[_whole_holds(position, lowest, size)].any() else "sound"


def _whole_holds(position: Position, first: int, size: int) -> Ints:
    """The hold that their played cards make with each set of a size, from `first` on."""
    sets: Ints = np.arange(first, FIRST[size + 1])
    for card in position.shown:
        sets = SETS["plus"][sets, card.rank]
    return sets - FIRST[HOLD_SIZE]


def _holds_that_agree(statement: Statement, position: Position) -> Flags:
    """[hold]: whether it fits the statement, once their played cards are taken out."""
    unplayed = HOLD_COUNTS - (FULL_DECK - unseen(position.shown))
    has_lacked_rank = unplayed[:, list(statement.lacks.mentioned)].any(axis=1)
    return _including(unplayed, statement.has) & ~has_lacked_rank


def _including(counts: Ints, ranks: Ranks) -> Flags:
    """From [set, rank] to whether each set includes these ranks."""
    has_named = (counts >= np.bincount(np.array(ranks.named, int), minlength=N_RANKS)).all(axis=1)
    included: Flags = has_named & (counts[:, TEN_CARDS].sum(axis=1) >= ranks.tens)
    return included


def stored_strategy(tables: Tables, opponent: Opponent) -> Strategy:
    """What the opponent's `solved` share plays."""
    return tables.strategy if opponent.is_the_equilibrium else tables.nemesis


def follow(policy: Policy, position: Position, prior: Floats, opponent: Opponent) -> Inference:
    """Update a prior with each of the opponent's moves in a position."""
    found = _before_the_play(policy, prior, opponent)
    for move in position.moves:
        after = _after(found, move, 1 - position.seat)
        if after is None:
            forgiving = policy._replace(slip=_RARE_SLIP)
            return follow(forgiving, position, prior, opponent)._replace(contradiction=move)
        found = after
    return found


def _before_the_play(policy: Policy, prior: Floats, opponent: Opponent) -> Inference:
    holds = prior.sum(axis=0)
    by_style = np.einsum("h,s->hs", holds / holds.sum(), as_lanes(opponent.shares))
    belief = Belief(by_style, HOLD_SIZE)
    return Inference(belief, Cursor.start(policy.states), policy, prior, (), None)


def _after(found: Inference, move: Move, their_seat: int) -> Inference | None:
    """The inference after a move, or None if no hand and style would make it."""
    belief, cursor, policy, prior, updates, _ = found
    if move.seat == their_seat:
        after, chance = observe(policy, cursor, belief, move.action)
        if not chance:
            return None
        belief, updates = after, (*updates, Update(move, cursor, belief, after, chance))
    return Inference(belief, cursor.after(policy.states, move.action), policy, prior, updates, None)


def observe(policy: Policy, cursor: Cursor, belief: Belief, action: int) -> tuple[Belief, float]:
    """The belief once they have taken this action, and its chance: 0 if no hand and style would."""
    state, size = policy.states[cursor.state], belief.size
    if action == GO:  # which rules out every hand that has a card to play
        can_play = SETS["options"][sets_of_size(size), state["fits"]] > 0
        weights = np.where(can_play[:, None], 0.0, belief.weights)
    else:
        target, width = SCRATCH + WIDTHS[size], WIDTHS[size - 1]
        rows = new_rows(target + N_RANKS * width, np.empty)
        rows[SCRATCH:target] = belief.weights
        weights = rows[target + action * width :][:width]  # the one part that is wanted
        weights[:] = 0
        possible = (int(state["first"]), FIRST[size + 1])
        _split_sets(policy, cursor.state, cursor.offsets, rows, possible)
        size -= 1
    chance = float(weights.sum())
    if chance > 0:
        weights = weights / chance
    return Belief(weights, size), chance


def card_chances(policy: Policy, cursor: Cursor, held: int, style: str) -> Floats:
    """[rank]: how often a style plays each card, from the mover's rank set `held`."""
    size, cards = len(MEMBERS[held]), SETS[held]
    target = SCRATCH + WIDTHS[size]
    rows = np.empty((target + N_RANKS * WIDTHS[size - 1], WIDTH))  # only a few are touched
    rows[SCRATCH + held - FIRST[size]] = 1
    _split_sets(policy, cursor.state, cursor.offsets, rows, (held, held + 1))
    by_rank, chances = rows[target:].reshape(N_RANKS, -1, WIDTH), np.zeros(N_RANKS)
    for slot in range(cards["options"][policy.states[cursor.state]["fits"]]):
        rank, rest = cards["rank"][slot], cards["rest"][slot]
        chances[rank] = by_rank[rank, rest - FIRST[size - 1], LANES.index(style)]
    return chances


@kernel
def _split_sets(policy: Policy, index: int, offsets: IntPair, rows: Floats, sets: IntPair) -> None:
    state: Struct = policy.states[index]
    size = state.left[state.turn]
    split(policy, state, offsets[state.turn], rows, SCRATCH, SCRATCH + WIDTHS[size], sets)


def opening_of(position: Position) -> Opening:
    return tuple(move.action for move in position.moves[:OPENING_LENGTH])


def _openings(position: Position) -> Iterator[Opening]:
    """Every opening, whole or begun, that this position has passed through or could reach."""
    opening, mine = opening_of(position), {card.rank for card in position.held}
    leads, replies = (mine if seat == position.seat else range(N_RANKS) for seat in BOTH_SEATS)
    yield ()
    for lead in opening[:1] or leads:
        yield (lead,)
        for reply in opening[1:] or replies:
            yield (lead, reply)
