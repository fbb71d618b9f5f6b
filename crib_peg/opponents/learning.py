"""How a profile is learnt from a person's deals.

`weigh_deal` finds how likely one deal's play was, for each style and slip rate. That `Evidence`
adds up over the deals, and its posterior gives the `Opponent` that advice plays against.
"""

import re
from collections.abc import Sequence
from functools import lru_cache
from math import isfinite, log
from typing import Any, NamedTuple

import numpy as np

from crib_peg.cribbage.cards import DEALER, HOLD_SIZE, RANKS, SEATS
from crib_peg.cribbage.play import MOST_MOVES, IntPair
from crib_peg.cribbage.position import Position
from crib_peg.inference.belief import follow, opening_of, table_deals
from crib_peg.inference.fitting import Choices, Fit, best_fit, choices_made
from crib_peg.inference.policy import make_policy
from crib_peg.inference.styles import EXPERT, SOLVED, STYLES, UNKNOWN_SHARES, Opponent
from crib_peg.search.endgame.store import SOLVE_FROM, ending_chance
from crib_peg.system.files import Folder
from crib_peg.system.intervals import Interval
from crib_peg.tables.library import Tables, open_tables
from crib_peg.tables.rank_sets import FIRST, Floats, Structs, set_number
from crib_peg.tables.states import NONE

# The slip rates that are told apart, and how likely each is before any deal.
SLIPS = (0.005, 0.02, 0.05, 0.1, 0.2, 0.35, 0.6)
_SLIP_PRIOR = (0.35, 0.4, 0.15, 0.06, 0.025, 0.01, 0.005)
_LOG_PRIOR = np.log(np.outer([UNKNOWN_SHARES[style] for style in STYLES], _SLIP_PRIOR))
_CARELESS_PRIOR = 0.02  # the chance, before any deal, that a person keeps any four cards
# Nobody is just a style, so this share of deals is taken to be played by an unknown opponent.
_OUT_OF_CHARACTER = 0.03
_OWN_HABITS_PRIOR, _WORTH_A_LANE = 0.2, 0.01  # chances of the `learnt` style
_CLUB_SLIP = 0.05  # from which that style is fitted
_RATES = (np.arange(1000) + 0.5) / 1000  # a grid of rates of pairing the lead
# Even a sound player is taken to keep any four cards this often, so one odd hold proves little.
_ODD_HOLDS = 0.1
_EQUAL_STYLES = Opponent.named()._replace(shares=(1 / len(STYLES),) * len(STYLES))

ACTIONS = f"{RANKS}g"
_PLAY = re.compile(f"[pd][{ACTIONS}]{{7,{MOST_MOVES}}}")


class Evidence(NamedTuple):
    """What some deals show about a person. Every field adds up over the deals."""

    deals: int = 0
    # [style, slip]: the log likelihood of their play.
    fits: tuple[tuple[float, ...], ...] = ((0.0,) * len(SLIPS),) * len(STYLES)
    careless: float = 0.0  # the log odds that their holds give for `any` over `sound`
    could_pair: int = 0  # how many leads they could have paired
    paired: int = 0  # how many they did
    plays: tuple[str, ...] = ()  # those that showed their whole hand, as `written_play` has them

    @classmethod
    def from_saved(cls, saved: dict[str, Any]) -> "Evidence":
        """`fits` has a row for each style that there was.

        The expert came later. It lies between `solved` and `club`, and is given the worse fit of
        the two, so that it takes nobody over who was known to be one of them.
        """
        rows = dict(saved["fits"])
        rows.setdefault(EXPERT, list(map(min, rows[SOLVED], rows["club"])))
        fits = tuple(tuple(map(float, rows[style])) for style in STYLES)
        careless, plays = float(saved["careless"]), tuple(saved["plays"])
        if any(len(row) != len(SLIPS) for row in fits) or not all(map(_PLAY.fullmatch, plays)):
            raise ValueError("a row or a play has the wrong form")
        if not isfinite(sum(map(sum, fits)) + careless):
            raise ValueError("a number is not finite")
        pairing = int(saved["could_pair"]), int(saved["paired"])
        return cls(int(saved["deals"]), fits, careless, *pairing, plays)

    def to_saved(self) -> dict[str, Any]:
        return self._asdict() | {"fits": dict(zip(STYLES, self.fits, strict=True))}

    def plus(self, other: "Evidence") -> "Evidence":
        fits = tuple(map(tuple, np.add(self.fits, other.fits).tolist()))
        return Evidence(
            self.deals + other.deals,
            fits,
            self.careless + other.careless,
            self.could_pair + other.could_pair,
            self.paired + other.paired,
            self.plays + other.plays,
        )

    def styles(self) -> list[float]:
        """The chance of each of STYLES, if they play by one."""
        return list(_from_logs(_LOG_PRIOR + self.fits).sum(axis=1).tolist())

    def slip(self) -> tuple[float, Interval]:
        """Their slip rate: its mean, and a 95% interval."""
        return _summary(np.array(SLIPS), _from_logs(_LOG_PRIOR + self.fits).sum(axis=0))

    def pairing(self) -> tuple[float, Interval]:
        """How often they pair a lead when they can: the mean and 95% interval, by a flat prior."""
        logs = self.paired * np.log(_RATES) + (self.could_pair - self.paired) * np.log(1 - _RATES)
        return _summary(_RATES, _from_logs(logs))

    def careless_chance(self) -> float:
        """The chance that they keep any four cards, rather than sound holds."""
        return _updated(_CARELESS_PRIOR, self.careless)

    def own_habits(self) -> tuple[float, Fit | None]:
        """The chance that the `learnt` style is theirs, rather than any of STYLES; and that style.

        A deal whose play was not kept counts for it as it does for `club`.
        """
        if not self.plays:
            return 0.0, None
        fit = _fit_habits(open_tables(), tuple(sorted(self.plays)))
        own = self.fits[STYLES.index("club")][SLIPS.index(_CLUB_SLIP)] + fit.gain
        by_styles = np.logaddexp.reduce(_LOG_PRIOR + self.fits, axis=None)
        chance = _updated(_OWN_HABITS_PRIOR, own - by_styles)
        return (chance, fit) if chance >= _WORTH_A_LANE else (0.0, None)

    def opponent(self, name: str) -> Opponent:
        own, fit = self.own_habits()
        shares = tuple(
            (1 - _OUT_OF_CHARACTER) * (1 - own) * chance + _OUT_OF_CHARACTER * UNKNOWN_SHARES[style]
            for style, chance in zip(STYLES, self.styles(), strict=True)
        )
        holds = "any" if self.careless_chance() > 0.5 else "sound"
        slip, _ = self.slip()
        if fit is None:
            return Opponent(name, shares, slip, holds)
        shares += ((1 - _OUT_OF_CHARACTER) * own,)
        return Opponent(name, shares, slip + own * (fit.slip - slip), holds, fit.weights)


def is_played_to_the_score(
    tables: Folder | None, position: Position, start: IntPair | None
) -> bool:
    """Such a deal says nothing of a style: playing to the score would look like slipping."""
    before = Position.start(position.seat, position.hand)
    return start is not None and ending_chance(open_tables(tables), before, start) >= SOLVE_FROM


def weigh_deal(tables: Tables, position: Position) -> Evidence:
    """The evidence about the opponent in our view of one deal, which need not be finished."""
    their_seat = 1 - position.seat
    prior = table_deals(tables, their_seat, "sound", position.known).prior(position.shown)
    fits = _log_likelihoods(tables, position, prior)
    shown = [card.rank for card in position.shown]
    if len(shown) < HOLD_SIZE:  # the rest needs their whole hold
        return Evidence(deals=1, fits=fits)
    lead = position.moves[0].action
    could_pair = their_seat == DEALER and lead in shown
    paired = could_pair and shown[0] == lead
    careless = _careless_log_odds(tables, position, prior, set_number(shown) - FIRST[HOLD_SIZE])
    return Evidence(1, fits, careless, int(could_pair), int(paired), (written_play(position),))


def _log_likelihoods(
    tables: Tables, position: Position, prior: Floats
) -> tuple[tuple[float, ...], ...]:
    """[style, slip]: the log likelihood of their play, less that of the best fit."""
    opening = opening_of(position)
    strategy = tables.strategy.pages(1 - position.seat, [(), opening[:1], opening])
    by_slip = []
    for slip in SLIPS:
        policy = make_policy(tables, _EQUAL_STYLES._replace(slip=slip), strategy)
        inference = follow(policy, position, prior, _EQUAL_STYLES)
        log_chance = sum(log(update.chance) for update in inference.updates)
        by_slip.append(np.log(inference.belief.styles) + log_chance)
    fits = np.array(by_slip).T
    return tuple(map(tuple, (fits - fits.max()).tolist()))


def _careless_log_odds(tables: Tables, position: Position, sound_prior: Floats, hold: int) -> float:
    """The log of how much likelier this hold is from a careless player than from a sound one."""
    any_four = table_deals(tables, 1 - position.seat, "any", position.known)
    careless_prior = any_four.prior(position.shown)
    careless = careless_prior[:, hold].sum() / careless_prior.sum()
    sound = sound_prior[:, hold].sum() / sound_prior.sum()
    return -log(_ODD_HOLDS + (1 - _ODD_HOLDS) * sound / careless)


def written_play(position: Position) -> str:
    """The initial of the person's seat, and then a letter for each card or go.

    `position` is their opponent's, once all four of their cards are played.
    """
    return SEATS[1 - position.seat][0] + "".join(ACTIONS[move.action] for move in position.moves)


@lru_cache(maxsize=4)
def _fit_habits(tables: Tables, plays: tuple[str, ...]) -> Fit:
    """The `learnt` style that best explains these plays, and its gain over `club`."""
    return best_fit(choices_in(tables.states, plays), _CLUB_SLIP)


def choices_in(states: Structs, plays: Sequence[str]) -> Choices:
    seats = np.array([int(play[0] == SEATS[1][0]) for play in plays])
    actions = np.full((MOST_MOVES, len(plays)), NONE)
    for column, play in enumerate(plays):
        actions[: len(play) - 1, column] = [ACTIONS.index(letter) for letter in play[1:]]
    return choices_made(states, seats, actions)


def _from_logs(logs: Floats) -> Floats:
    """Chances that sum to 1, from the logarithms of their weights."""
    weights: Floats = np.exp(logs - logs.max())
    return weights / float(weights.sum())


def _updated(prior: float, log_odds: float) -> float:
    """A chance, after evidence that gives these log odds for it."""
    return float(_from_logs(np.array([log_odds + log(prior), log(1 - prior)]))[0])


def _summary(values: Floats, chances: Floats) -> tuple[float, Interval]:
    """The mean of a distribution, and a 95% interval that is widened to include it."""
    low, high = values[np.searchsorted(chances.cumsum(), (0.025, 0.975), "right")].tolist()
    mean = float((values * chances).sum())
    return mean, (min(low, mean), max(high, mean))
