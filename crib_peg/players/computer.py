"""The player that the user meets in `crib-peg play`, at one of the levels."""

from collections.abc import Callable

import numpy as np

from crib_peg.advice.analysis import analyse_play, draw
from crib_peg.cribbage.cards import Cards
from crib_peg.cribbage.position import Position
from crib_peg.inference.styles import Opponent
from crib_peg.players.levels import Level
from crib_peg.players.protocol import Briefing, Player
from crib_peg.players.quick_holds import hold_of, points_of_holds
from crib_peg.players.style import StylePlayer
from crib_peg.requests.questions import PlayQuestion
from crib_peg.search.discard.ranking import rank_choices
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

    def close(self) -> None:
        self._pegger.close()


class _Adviser(Player):
    """It keeps and plays for the win. If it `varies`, it draws from the advised mix."""

    def __init__(
        self, tables: Tables, user: Callable[[], Opponent], effort: int, *, varies: bool
    ) -> None:
        self._tables, self._user, self._effort = tables, user, effort
        self._varies = varies

    def keep(self, dealt: Cards, briefing: Briefing) -> Cards:
        choices = rank_choices(
            self._tables, dealt, briefing.seat, briefing.start, effort=self._effort, wanted=()
        )
        return choices[0].kept

    def play(self, position: Position, briefing: Briefing) -> int:
        if len(position.playable_ranks) == 1:
            return position.playable_ranks[0]
        question = PlayQuestion(position, self._user(), "win", briefing.start, self._effort)
        question = question._replace(tables=self._tables.folder).as_far_as_known()
        analysis = analyse_play(question, depth=1)
        if self._varies:
            return draw(analysis.advised_mix(), briefing.die_for(position))
        return analysis.cards[0].action

    def close(self) -> None:
        pass
