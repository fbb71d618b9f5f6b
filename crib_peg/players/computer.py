"""The player that the user meets in `crib-peg play`, at one of the levels."""

import random
from collections.abc import Callable

import numpy as np

from crib_peg.advice.analysis import analyse_play
from crib_peg.cribbage.cards import Cards
from crib_peg.cribbage.position import Position
from crib_peg.inference.styles import Opponent
from crib_peg.players.keeping import hold_of, points_of_holds
from crib_peg.players.levels import Level
from crib_peg.players.protocol import Briefing, Player
from crib_peg.players.style import StylePlayer
from crib_peg.requests.questions import PlayQuestion
from crib_peg.search.discard.ranking import rank_choices
from crib_peg.tables.library import Tables


def computer_player(
    tables: Tables, level: Level, seed: int, effort: int, user: Callable[[], Opponent]
) -> Player:
    """`user` gives what is believed of its opponent, which changes as they are learnt."""
    if level.style is not None:
        return _Amateur(tables, Opponent.named(level.style, level.slip), level.looseness, seed)
    if level.full:
        return _Adviser(tables, user, effort, mixing_seed=seed)
    return _Adviser(tables, user, effort=0, mixing_seed=None)


class _Amateur(StylePlayer):
    """A style that also misjudges its holds."""

    def __init__(self, tables: Tables, model: Opponent, looseness: float, seed: int) -> None:
        super().__init__(tables, model)
        self._looseness, self._seed = looseness, seed

    def keep(self, dealt: Cards, briefing: Briefing) -> Cards:
        points = points_of_holds(self._tables, dealt, briefing.seat)
        noise = np.random.default_rng([self._seed, briefing.number]).gumbel(size=len(points))
        return hold_of(dealt, int(np.argmax(points + self._looseness * noise)))


class _Adviser(Player):
    """It keeps and plays for the win. With a `mixing_seed`, it draws among its close cards."""

    def __init__(
        self, tables: Tables, user: Callable[[], Opponent], effort: int, mixing_seed: int | None
    ) -> None:
        self._tables, self._user, self._effort = tables, user, effort
        self._mixing_seed = mixing_seed

    def keep(self, dealt: Cards, briefing: Briefing) -> Cards:
        return rank_choices(self._tables, dealt, briefing.seat, briefing.start)[0].kept

    def play(self, position: Position, briefing: Briefing) -> int:
        if len(position.playable_ranks) == 1:
            return position.playable_ranks[0]
        question = PlayQuestion(position, self._user(), "win", briefing.start, self._effort)
        analysis = analyse_play(question._replace(tables=self._tables.folder))
        mix = analysis.solved_mix()
        close = [line.action for line in analysis.close_cards if mix[line.action] > 0]
        if self._mixing_seed is None or not close:
            return analysis.cards[0].action
        draw = random.Random(f"{self._mixing_seed} {briefing.number} {len(position.moves)}")
        return draw.choices(close, [mix[rank] for rank in close])[0]

    def close(self) -> None:
        pass
