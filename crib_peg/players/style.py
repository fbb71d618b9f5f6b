"""A player that follows one of the opponent styles."""

from crib_peg.advice.analysis import resolve
from crib_peg.cribbage.cards import BOTH_SEATS, Cards
from crib_peg.cribbage.position import Position
from crib_peg.inference.styles import Opponent
from crib_peg.players.protocol import Briefing, Player
from crib_peg.players.quick_holds import keep_for_points
from crib_peg.requests.questions import PlayQuestion
from crib_peg.search.simulate.styles import StyleSampler
from crib_peg.tables.library import Tables


class StylePlayer(Player):
    """With an `effort`, whatever part of its style is solved re-solves endgames."""

    def __init__(self, tables: Tables, model: Opponent, effort: int = 0) -> None:
        self._tables, self._model, self._effort = tables, model, effort
        self._samplers = [StyleSampler(tables, model, seat) for seat in BOTH_SEATS]

    def keep(self, dealt: Cards, briefing: Briefing) -> Cards:
        return keep_for_points(self._tables, dealt, briefing)

    def play(self, position: Position, briefing: Briefing) -> int:
        if len(position.playable_ranks) == 1:
            return position.playable_ranks[0]
        tables, seat = self._tables, position.seat
        sampler = self._samplers[seat]
        question = PlayQuestion(position, self._model, "win", briefing.start, self._effort)
        if resolved := resolve(tables, question):
            sampler = StyleSampler(tables, self._model, seat, resolved)
        return sampler.card(position, briefing.dice)
