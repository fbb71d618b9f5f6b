"""A player that takes the advice."""

from functools import lru_cache

from crib_peg.advice.analysis import situation_of
from crib_peg.cribbage.cards import HOLD_SIZE, Cards
from crib_peg.cribbage.play import IntPair
from crib_peg.cribbage.position import Position
from crib_peg.players.keeping import keep_for_points, keep_for_the_win
from crib_peg.players.protocol import Briefing, Player
from crib_peg.players.specs import SearcherSpec
from crib_peg.requests.questions import PlayQuestion
from crib_peg.search.expectimax.search import Plan
from crib_peg.search.objectives import OBJECTIVES
from crib_peg.tables.library import Tables


class Searcher(Player):
    """It searches at its first choice in a deal, and that tree holds all its later ones.

    One that re-solves, or that infers nothing, searches at every choice.
    """

    def __init__(self, tables: Tables, spec: SearcherSpec) -> None:
        self._tables, self._spec = tables, spec
        self._heeds_score = OBJECTIVES[spec.objective].needs_score
        self._plans: dict[int, Plan] = {}  # by seat

    def keep(self, dealt: Cards, briefing: Briefing) -> Cards:
        if self._heeds_score:
            return keep_for_the_win(self._tables, dealt, briefing)
        return keep_for_points(self._tables, dealt, briefing)

    def play(self, position: Position, briefing: Briefing) -> int:
        seat, is_new_deal = position.seat, len(position.held) == HOLD_SIZE
        if is_new_deal or self._spec.effort or not self._spec.inference:
            self._plans.pop(seat, None)
        if len(position.playable_ranks) == 1:
            return position.playable_ranks[0]
        best = self._plans[seat].card(position) if seat in self._plans else None
        if best is None:
            start = briefing.start if self._heeds_score else None
            self._plans[seat] = _plan(self._tables, self._spec, position, start)
            best = self._plans[seat].card(position)
        assert best is not None
        return best

    def close(self) -> None:
        pass


@lru_cache(maxsize=8)  # for one who plays the same deal against several opponents
def _plan(tables: Tables, spec: SearcherSpec, position: Position, start: IntPair | None) -> Plan:
    if not spec.dead:
        position = position._replace(dead=(), cut=position.cut if start else None)
    question = PlayQuestion(position, spec.model, spec.objective, start, spec.effort)
    return Plan(situation_of(tables, question, choices=spec.inference), spec.objective)
