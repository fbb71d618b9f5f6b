"""The `learnt` style that best fits a player's choices: a conditional logit, with slips.

Each weight has a normal prior about `club`. Its width is the one that makes the choices likeliest,
by Laplace's approximation, so a little evidence moves the weights only a little.
"""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from crib_peg.inference.features import FEATURES
from crib_peg.people.choices import Choices, choices_in
from crib_peg.tables.library import Tables
from crib_peg.tables.rank_sets import Floats

_WIDTHS = (0.25, 0.5, 1.0, 2.0, 4.0, 8.0)
_WIDER = 0.7  # the log odds against each next width
_MOST_STEPS, _SETTLED = 30, 0.02  # the second is a gain in log likelihood
_PRIOR_CHOICES = 40  # at the given slip rate, which the fitted one starts from
_LEAST_SLIP = 0.005


class Fit(NamedTuple):
    weights: tuple[float, ...]
    slip: float
    gain: float  # the log of how much likelier the choices are than from `club`


@lru_cache(maxsize=4)
def fit_habits(tables: Tables, plays: tuple[str, ...], slip: float) -> Fit:
    """`slip` is that of the `club` which it is compared with."""
    choices = choices_in(tables.states, plays)
    fits = [Fit((0.0,) * len(FEATURES), slip, 0.0)]
    for width in _WIDTHS if len(choices.club) else ():
        fits.append(_fit(choices, width, fits[-1], slip))
        if len(fits) > 2 and fits[-1].gain <= fits[-2].gain:
            break
    # Each width is taken to be less likely than the last, and no change from `club` likeliest.
    weighed = (fit._replace(gain=fit.gain - _WIDER * place) for place, fit in enumerate(fits))
    return max(weighed, key=lambda fit: fit.gain)


def chances(choices: Choices, weights: Floats) -> Floats:
    """[choice, slot], without slips."""
    appeal = choices.club + choices.features @ weights
    odds = np.exp(appeal - appeal.max(axis=1, keepdims=True))
    shares: Floats = odds / odds.sum(axis=1, keepdims=True)
    return shares


def log_likelihood(choices: Choices, weights: Floats, slip: float) -> float:
    with_slips = (1 - slip) * chances(choices, weights) + slip * choices.at_random
    return float(np.log(with_slips[choices.is_chosen]).sum())


def _fit(choices: Choices, width: float, start: Fit, usual_slip: float) -> Fit:
    """By Newton's method, with each choice weighted by its chance of not being a slip."""
    weights, slip, prior = np.array(start.weights), start.slip, np.eye(len(FEATURES)) / width**2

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
