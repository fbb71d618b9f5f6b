"""What one deal shows about a person: how likely their play was, for each style and slip rate."""

from math import log

import numpy as np

from crib_peg.cribbage.cards import DEALER, HOLD_SIZE
from crib_peg.cribbage.position import Position
from crib_peg.inference.belief import follow
from crib_peg.inference.policy import make_policy
from crib_peg.inference.prior import hold_prior
from crib_peg.inference.styles import STYLES, Opponent
from crib_peg.people.evidence import SLIPS, Evidence
from crib_peg.tables.library import Tables
from crib_peg.tables.rank_sets import FIRST, set_number

_ODD_HOLDS = 0.1  # even from a sound player, so that one of them proves little
_EVEN = Opponent.named()._replace(shares=(1 / len(STYLES),) * len(STYLES))


def weigh_deal(tables: Tables, position: Position) -> Evidence:
    """From our own view of it, however far it went."""
    seat, shown = 1 - position.seat, [card.rank for card in position.shown]
    prior = hold_prior(tables.holds.sound[seat], position.known, position.shown)
    opening = tuple(move.action for move in position.moves[:2])
    strategy = tables.strategy.need(seat, [opening[:length] for length in range(3)])
    by_slip = []
    for slip in SLIPS:
        found = follow(make_policy(tables.states, slip, strategy), position, prior, _EVEN)
        by_slip.append(np.log(found.belief.styles) + sum(log(u.chance) for u in found.updates))
    fits = np.array(by_slip).T
    evidence = Evidence(1, tuple(map(tuple, (fits - fits.max()).tolist())))
    if len(shown) < HOLD_SIZE:  # what they could have paired, or thought worth keeping, is unseen
        return evidence
    hold = set_number(shown) - FIRST[HOLD_SIZE]
    any_four = hold_prior(None, position.known, position.shown)
    careless, sound = (each[:, hold].sum() / each.sum() for each in (any_four, prior))
    could_pair = seat == DEALER and opening[0] in shown
    return evidence._replace(
        careless=-log(_ODD_HOLDS + (1 - _ODD_HOLDS) * sound / careless),
        could_pair=int(could_pair),
        paired=int(could_pair and shown[0] == opening[0]),
    )
