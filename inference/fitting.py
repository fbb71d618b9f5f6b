"""The habits that best fit a player's choices: a conditional logit, with slips.

Each weight has a normal prior about 0. Its width is the one that makes the choices likeliest, by
Laplace's approximation, so a little evidence moves the weights only a little.
"""

from typing import NamedTuple

import numpy as np

from crib_peg.cribbage.cards import HOLD_SIZE, VALUES
from crib_peg.cribbage.play import GO, LIMIT, MOST_MOVES
from crib_peg.inference import habits
from crib_peg.tables.rank_sets import SETS, Flags, Floats, Ints, Structs
from crib_peg.tables.states import NONE

_WIDTHS = (0.25, 0.5, 1.0, 2.0, 4.0, 8.0)
_WIDTH_PENALTY = 0.7  # the prior log odds against each width, compared with the one before
_MOST_STEPS = 30
_SETTLED = 0.02  # the fit stops when a step gains less log likelihood than this
_PRIOR_CHOICES = 40  # the prior on the slip rate is worth this many choices at the usual rate
_LEAST_SLIP = 0.005


class Choices(NamedTuple):
    """Each array is by choice, and then by the slot of a card in hand."""

    features: Floats  # [choice, slot, feature]
    usual: Floats  # the log of its appeal with no weights, or -inf if there is no such card
    at_random: Floats  # its chance of being played by a slip
    is_chosen: Flags


def choices_made(states: Structs, seats: Ints, actions: Ints) -> Choices:
    """One seat's choices in each whole play. `actions` is [move, play], padded with NONE."""
    indexes, hands, ranks = _turns(states, seats, actions)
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
        features=np.asarray(sum(habits.BY_ROW[each] for each in rows)),
        usual=np.where(is_legal, sum(habits.CLUB_APPEAL[each] for each in rows), -np.inf),
        at_random=copies / copies.sum(axis=1, keepdims=True),
        is_chosen=is_legal & (cards == ranks[:, None]),
    )


def _turns(states: Structs, seats: Ints, actions: Ints) -> tuple[Ints, Ints, Ints]:
    """For each card of theirs: the state, the rank set that they held, and its rank."""
    indexes = np.full(actions.shape, len(states) - 1)
    for move in range(1, MOST_MOVES):
        indexes[move] = states["child"][indexes[move - 1], actions[move - 1]]
    is_theirs = (states["turn"][indexes] == seats) & (actions != NONE) & (actions != GO)
    hands = np.zeros((MOST_MOVES + 1, len(seats)), int)
    for move in reversed(range(MOST_MOVES)):
        with_it = SETS["plus"][hands[move + 1], actions[move] % GO]
        hands[move] = np.where(is_theirs[move], with_it, hands[move + 1])
    is_theirs &= states["child"][indexes, actions] != NONE
    return indexes[is_theirs], hands[:-1][is_theirs], actions[is_theirs]


class Fit(NamedTuple):
    weights: tuple[float, ...]
    slip: float
    gain: float  # the log of how much likelier the choices are than from the usual player


def best_fit(choices: Choices, slip: float) -> Fit:
    """`slip` is the slip rate of the usual player, with whom the fit is compared."""
    fits = [Fit((0.0,) * len(habits.FEATURES), slip, 0.0)]
    for width in _WIDTHS if len(choices.usual) else ():
        fits.append(_fit(choices, width, fits[-1], slip))
        if len(fits) > 2 and fits[-1].gain <= fits[-2].gain:
            break
    # Each width is taken to be less likely than the last, and no change at all likeliest.
    weighed = (
        fit._replace(gain=fit.gain - _WIDTH_PENALTY * place) for place, fit in enumerate(fits)
    )
    return max(weighed, key=lambda fit: fit.gain)


def chances(choices: Choices, weights: Floats) -> Floats:
    """[choice, slot]: the chance of each card, without slips."""
    appeal = choices.usual + choices.features @ weights
    odds = np.exp(appeal - appeal.max(axis=1, keepdims=True))
    shares: Floats = odds / odds.sum(axis=1, keepdims=True)
    return shares


def log_likelihood(choices: Choices, weights: Floats, slip: float) -> float:
    with_slips = (1 - slip) * chances(choices, weights) + slip * choices.at_random
    return float(np.log(with_slips[choices.is_chosen]).sum())


def _fit(choices: Choices, width: float, start: Fit, usual_slip: float) -> Fit:
    """Fit by Newton's method, with each choice weighted by its chance of not being a slip."""
    weights, slip, prior = (
        np.array(start.weights),
        start.slip,
        np.eye(len(habits.FEATURES)) / width**2,
    )

    def posterior(weights: Floats) -> float:
        return log_likelihood(choices, weights, slip) - float(weights @ weights) / (2 * width**2)

    for _ in range(_MOST_STEPS):
        shares = chances(choices, weights)
        styled = (1 - slip) * shares[choices.is_chosen]
        meant = styled / (styled + slip * choices.at_random[choices.is_chosen])
        slips = (1 - meant).sum() + _PRIOR_CHOICES * usual_slip
        slip = max(float(slips) / (len(meant) + _PRIOR_CHOICES), _LEAST_SLIP)
        spread = choices.features - shares[:, None] @ choices.features
        slope = meant @ spread[choices.is_chosen] - prior @ weights
        mass = meant[:, None] * shares
        scaled = spread[mass > 1e-9] * np.sqrt(mass[mass > 1e-9, None])
        curvature = scaled.T @ scaled + prior
        step, before = np.linalg.solve(curvature, slope), posterior(weights)
        while (after := posterior(weights + step)) < before - 1e-9:
            step /= 2
        weights += step
        if after - before < _SETTLED:
            break
    evidence = after - np.linalg.slogdet(curvature * width**2)[1] / 2
    gain = float(evidence) - log_likelihood(choices, 0 * weights, usual_slip)
    return Fit(tuple(weights.round(6).tolist()), round(slip, 6), round(gain, 6))
