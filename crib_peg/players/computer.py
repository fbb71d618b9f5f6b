"""The player that the user meets in `crib-peg play`, at one of the levels."""

from collections.abc import Callable

import numpy as np

from crib_peg.cribbage.cards import Cards
from crib_peg.cribbage.position import Position
from crib_peg.inference.styles import Opponent
from crib_peg.players.levels import Level
from crib_peg.players.protocol import Briefing, Player
from crib_peg.players.quick_holds import hold_of, points_of_holds
from crib_peg.players.searcher import Searcher
from crib_peg.players.specs import SearcherSpec
from crib_peg.players.style import StylePlayer
from crib_peg.tables.library import Tables


def computer_player(
    tables: Tables, level: Level, seed: int, effort: int, user: Callable[[], Opponent]
) -> Player:
    """`user` gives what is believed of its opponent, which changes as they are learnt."""
    player: Player
    if level.style is not None:
        player = StylePlayer(tables, Opponent.named(level.style, level.slip))
    elif level.full:
        return _Adviser(tables, user, effort, varies=True)
    else:
        player = _Adviser(tables, user, effort=0, varies=False)
    return _Amateur(tables, player, level.looseness, seed)


class _Amateur(Player):
    """It keeps for its hand and crib alone, and misjudges them. Another plays its cards."""

    def __init__(self, tables: Tables, pegger: Player, looseness: float, seed: int) -> None:
        self._tables, self._pegger = tables, pegger
        self._looseness, self._seed = looseness, seed

    def keep(self, dealt: Cards, briefing: Briefing) -> Cards:
        points = points_of_holds(self._tables, dealt, briefing.seat)
        noise = np.random.default_rng([self._seed, briefing.number]).gumbel(size=len(points))
        return hold_of(dealt, int(np.argmax(points + self._looseness * noise)))

    def play(self, position: Position, briefing: Briefing) -> int:
        return self._pegger.play(position, briefing)


class _Adviser(Player):
    """A `Searcher` for the win, whose model of the user is brought up to date for each card."""

    def __init__(
        self, tables: Tables, user: Callable[[], Opponent], effort: int, *, varies: bool
    ) -> None:
        self._tables, self._user = tables, user
        self._spec = SearcherSpec("search", Opponent.named(), "win", effort=effort, vary=varies)

    def keep(self, dealt: Cards, briefing: Briefing) -> Cards:
        return Searcher(self._tables, self._spec).keep(dealt, briefing)

    def play(self, position: Position, briefing: Briefing) -> int:
        spec = self._spec._replace(model=self._user())
        if briefing.start is None:  # as in a drill
            spec = spec._replace(objective="net")
        return Searcher(self._tables, spec).play(position, briefing)
