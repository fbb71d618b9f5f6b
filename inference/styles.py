"""Who the opponent may be. `habits` says how each style plays."""

from typing import NamedTuple

SOLVED = "solved"  # the one style that follows a stored strategy, rather than habits
LEARNT = "learnt"  # a style that is fitted to one player. Its lane follows those of STYLES
UNKNOWN, TOURNAMENT = "unknown", "tournament"

# Every style, with its share of `unknown`. The half that plays by habit lets advice punish weak
# play. The other half knows how we play, which keeps the advice hard to exploit.
UNKNOWN_SHARES = {
    "random": 0.04,
    "greedy": 0.24,
    "club": 0.16,
    "aggressive": 0.03,
    "cautious": 0.03,
    SOLVED: 0.50,
}
STYLES = tuple(UNKNOWN_SHARES)
# An experienced player is never `greedy` or `random`, whatever one card may suggest.
_MIXTURES = {
    UNKNOWN: UNKNOWN_SHARES,
    TOURNAMENT: {"club": 0.15, "aggressive": 0.02, "cautious": 0.03, SOLVED: 0.80},
}
OPPONENTS = (*_MIXTURES, *STYLES)
# How they keep: as people do, any four cards alike, or always the most points at any score.
HOLD_MODELS = ("sound", "any", "best")
DEFAULT_SLIP = 0.02
# The best reply to little else but the nemesis is a narrow one, which loses to sound play.
_MOST_NEMESIS = 0.6


class Opponent(NamedTuple):
    """A model of how the opponent keeps and plays cards."""

    name: str
    shares: tuple[float, ...]  # the chance of each of STYLES and any LEARNT, before the play
    slip: float  # the chance, each turn, of ignoring the style for any legal card
    holds: str  # one of HOLD_MODELS
    weights: tuple[float, ...] = ()  # of `features.FEATURES`, if they have habits of their own

    @classmethod
    def named(
        cls, name: str = UNKNOWN, slip: float = DEFAULT_SLIP, holds: str = "sound"
    ) -> "Opponent":
        """`name` is one of OPPONENTS."""
        shares = _MIXTURES.get(name, {name: 1.0})
        return cls(name, tuple(shares.get(style, 0.0) for style in STYLES), slip, holds)

    @property
    def may_be_solved(self) -> bool:
        return self.shares[STYLES.index(SOLVED)] > 0

    @property
    def may_read_us(self) -> bool:
        """True of `unknown` and of most people. Their `solved` share then plays as our nemesis."""
        return self.name not in STYLES and self.shares[STYLES.index(SOLVED)] <= _MOST_NEMESIS
