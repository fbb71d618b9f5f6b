"""A player's choices in deals that were played to the end, with the features of each card."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from crib_peg.cribbage.cards import HOLD_SIZE, SEATS, VALUES
from crib_peg.cribbage.play import GO, LIMIT, MOST_MOVES
from crib_peg.inference import habits
from crib_peg.inference.features import BY_ROW, CLUB_APPEAL
from crib_peg.people.plays import ACTIONS
from crib_peg.tables.rank_sets import SETS, Flags, Floats, Ints, Structs
from crib_peg.tables.states import NONE


class Choices(NamedTuple):
    """Each array is by choice, and then by the slot of a card in hand."""

    features: Floats  # [choice, slot, feature]
    club: Floats  # the log of its appeal to `club`; -inf where there is no such card to play
    at_random: Floats  # its chance of being played by a slip
    is_chosen: Flags


def choices_in(states: Structs, plays: Sequence[str]) -> Choices:
    indexes, hands, ranks = _turns(states, plays)
    options = SETS["options"][hands, states["fits"][indexes]]
    indexes, hands, ranks, options = (
        each[options > 1] for each in (indexes, hands, ranks, options)
    )
    is_legal = np.arange(HOLD_SIZE) < options[:, None]
    cards, at = np.where(is_legal, SETS["rank"][hands], 0), indexes[:, None]
    count, ties = states["count"][at].astype(int), SETS["ties"][hands].astype(int)
    rows = [  # as `inference.policy` reads them
        np.where(count > 0, habits.BY_RANK, habits.BY_LEAD) + cards,
        habits.BY_POINTS + states["points"][at, cards].astype(int),
        habits.BY_TRAITS + states["traits"][at, cards].astype(int),
        habits.BY_COUNT + np.where(count > 0, count + np.take(VALUES, cards), 0).clip(max=LIMIT),
        np.where(count > 0, habits.BY_TIES, habits.BY_LEAD_TIES) + ties,
    ]
    copies = SETS["copies"][hands] * is_legal
    return Choices(
        features=np.asarray(sum(BY_ROW[each] for each in rows)),
        club=np.where(is_legal, sum(CLUB_APPEAL[each] for each in rows), -np.inf),
        at_random=copies / copies.sum(axis=1, keepdims=True),
        is_chosen=is_legal & (cards == ranks[:, None]),
    )


def _turns(states: Structs, plays: Sequence[str]) -> tuple[Ints, Ints, Ints]:
    """For each card of theirs: the state, the rank set that they held, and its rank."""
    seats = np.array([int(play[0] == SEATS[1][0]) for play in plays])
    actions = np.full((MOST_MOVES, len(plays)), NONE)
    for column, play in enumerate(plays):
        actions[: len(play) - 1, column] = [ACTIONS.index(letter) for letter in play[1:]]
    indexes = np.full(actions.shape, len(states) - 1)
    for move in range(1, MOST_MOVES):
        indexes[move] = states["child"][indexes[move - 1], actions[move - 1]]
    is_theirs = (states["turn"][indexes] == seats) & (actions != NONE) & (actions != GO)
    hands = np.zeros((MOST_MOVES + 1, len(plays)), int)
    for move in reversed(range(MOST_MOVES)):
        with_it = SETS["plus"][hands[move + 1], actions[move] % GO]
        hands[move] = np.where(is_theirs[move], with_it, hands[move + 1])
    is_theirs &= states["child"][indexes, actions] != NONE
    return indexes[is_theirs], hands[:-1][is_theirs], actions[is_theirs]
