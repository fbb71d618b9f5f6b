"""Who the opponent may be. `habits` says how each style plays."""

from typing import NamedTuple

from crib_peg.cribbage.errors import Field, InputError, quoted, unknown_name

STYLES = ("random", "greedy", "club", "aggressive", "cautious", "solved")
UNKNOWN = "unknown"
OPPONENTS = (UNKNOWN, *STYLES)
HOLD_MODELS = ("sound", "any")
DEFAULT_SLIP = 0.02

# An unknown opponent is given an even chance of playing perfectly, so that advice does not lose to
# perfect play. The other half lets it punish weak play. See docs/figures.md.
UNKNOWN_SHARES = {
    "random": 0.04,
    "greedy": 0.24,
    "club": 0.16,
    "aggressive": 0.03,
    "cautious": 0.03,
    "solved": 0.50,
}


class Opponent(NamedTuple):
    """A model of how the opponent keeps and plays cards."""

    name: str
    shares: tuple[float, ...]  # the chance of each of STYLES, before any card is seen
    slip: float  # the chance, each turn, of ignoring the style for any legal card
    holds: str  # one of HOLD_MODELS

    @classmethod
    def named(
        cls, name: str = UNKNOWN, slip: float = DEFAULT_SLIP, holds: str = "sound"
    ) -> "Opponent":
        if name not in OPPONENTS:
            raise unknown_name(Field("opponent"), name, OPPONENTS)
        if holds not in HOLD_MODELS:
            raise unknown_name(Field("holds"), holds, HOLD_MODELS)
        if not 0 <= slip <= 1:
            raise InputError(
                Field("slip"), f" is a chance from 0 to 1, such as 0.05, not {quoted(slip)}"
            )
        shares = UNKNOWN_SHARES if name == UNKNOWN else {name: 1.0}
        return cls(name, tuple(shares.get(style, 0.0) for style in STYLES), slip, holds)

    @property
    def may_be_solved(self) -> bool:
        return self.shares[STYLES.index("solved")] > 0
