"""Who the opponent may be. `habits` says how each style plays."""

from typing import NamedTuple

SOLVED = "solved"  # the one style that follows a stored strategy, rather than habits
EXPERT = "expert"  # the habits that are nearest to that strategy, without its arbitrary choices
LEARNT = "learnt"  # a style that is fitted to one player
UNKNOWN, TOURNAMENT = "unknown", "tournament"

# Every style, with its share of `unknown`. The weak styles let the advice punish weak play. The
# `solved` share knows how we play, which keeps the advice hard to exploit.
UNKNOWN_SHARES = {
    "random": 0.01,
    "greedy": 0.15,
    "club": 0.20,
    "aggressive": 0.01,
    "cautious": 0.02,
    SOLVED: 0.26,
    EXPERT: 0.35,
}
STYLES = tuple(UNKNOWN_SHARES)
LANES = (*STYLES, LEARNT)
# An experienced player is never `greedy` or `random`, whatever one card may suggest.
_MIXTURES = {
    UNKNOWN: UNKNOWN_SHARES,
    TOURNAMENT: {"club": 0.20, "aggressive": 0.01, "cautious": 0.02, SOLVED: 0.27, EXPERT: 0.50},
}
OPPONENTS = (*_MIXTURES, *STYLES)
# How they keep: as people do, any four cards alike, or always the most points at any score.
HOLD_MODELS = ("sound", "any", "best")
DEFAULT_SLIP = 0.02
# One who is likelier than this to be `solved` is met as the equilibrium itself. The best reply to
# little else but the nemesis is a narrow one, which loses to sound play.
_MOST_NEMESIS = 0.6
# These two are judgement. docs/method.md gives the reasons.
_EXPERTS_WHO_ADAPT = 0.3  # the share of experts who play to the score in an endgame
_ENDGAME_FALLBACK = 0.5


class Opponent(NamedTuple):
    """A model of how the opponent keeps and plays cards."""

    name: str
    shares: tuple[float, ...]  # the chance of each of STYLES and any LEARNT, before the play
    slip: float  # the chance, each turn, of ignoring the style for any legal card
    holds: str  # one of HOLD_MODELS
    weights: tuple[float, ...] = ()  # of `habits.FEATURES`, if they have habits of their own
    fallback: float = 0.0  # the chance, each turn, that the `solved` share plays as an expert

    @classmethod
    def named(
        cls, name: str = UNKNOWN, slip: float = DEFAULT_SLIP, holds: str = "sound"
    ) -> "Opponent":
        """`name` is one of OPPONENTS."""
        shares = _MIXTURES.get(name, {name: 1.0})
        return cls(name, tuple(shares.get(style, 0.0) for style in STYLES), slip, holds)

    def share_of(self, style: str) -> float:
        return self.shares[STYLES.index(style)]

    @property
    def follows_a_strategy(self) -> bool:
        return self.share_of(SOLVED) > 0

    @property
    def may_heed_the_score(self) -> bool:
        return self.share_of(SOLVED) + self.share_of(EXPERT) > 0

    @property
    def is_the_equilibrium(self) -> bool:
        """If not, any `solved` share of theirs plays as our nemesis."""
        return self.share_of(SOLVED) > _MOST_NEMESIS

    def in_an_endgame(self) -> "Opponent":
        """The same player, where the `solved` share follows the solution of this deal.

        Some experts follow it too. But it makes arbitrary choices among cards that are about equal,
        so for anyone but the equilibrium itself it is blunted by the expert's own choices.
        """
        if self.is_the_equilibrium:
            return self
        shares, adapting = list(self.shares), _EXPERTS_WHO_ADAPT * self.share_of(EXPERT)
        shares[STYLES.index(EXPERT)] -= adapting
        shares[STYLES.index(SOLVED)] += adapting
        return self._replace(shares=tuple(shares), fallback=_ENDGAME_FALLBACK)
