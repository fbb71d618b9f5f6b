"""Players that are asked for one card at a time, and given their own position alone."""

from collections.abc import Callable
from contextlib import ExitStack
from functools import lru_cache

from crib_peg.advice.play import resolve, size_up_question
from crib_peg.cribbage.cards import BOTH_SEATS, HOLD_SIZE
from crib_peg.cribbage.play import IntPair
from crib_peg.cribbage.position import Position
from crib_peg.matches.settings import Entrant, Searcher, Style
from crib_peg.players.external import ProgramPlayer
from crib_peg.requests.questions import Question
from crib_peg.search.discard.estimate import worth_for_the_win
from crib_peg.search.expectimax.search import Plan
from crib_peg.search.objectives import OBJECTIVES
from crib_peg.search.simulate.styles import StyleSampler
from crib_peg.tables.library import Tables
from crib_peg.tables.rank_sets import Floats, set_number
from crib_peg.tables.states import Cursor
from crib_peg.tables.worth import Ways

# From a position, its seat's dice and in a game the board before the cut, to the rank to play.
Player = Callable[[Position, Floats, IntPair | None], int]


def seat_player(entrant: Entrant, tables: Tables, timeout: float, cleanup: ExitStack) -> Player:
    if isinstance(entrant, Style):
        return style_player(entrant, tables)
    if isinstance(entrant, Searcher):
        return _search(entrant, tables)
    program = ProgramPlayer(entrant, timeout)
    cleanup.callback(program.close)
    return lambda position, _, start: program.card(position, start)


def hold_worths(entrant: Entrant, tables: Tables, ways: Ways, seat: int, start: IntPair) -> Floats:
    """In a game, what each way to keep is worth to this player."""
    if isinstance(entrant, Searcher) and _heeds_score(entrant):
        return worth_for_the_win(tables, ways, seat, start)
    return ways.worth(seat, tables.crib)


def style_player(style: Style, tables: Tables) -> Player:
    seats = [StyleSampler(tables, style.model, seat) for seat in BOTH_SEATS]

    def card(position: Position, dice: Floats, start: IntPair | None) -> int:
        if (forced := _forced(position)) is not None:
            return forced
        cursor = Cursor.reached(tables.states, (move.action for move in position.moves))
        player = seats[position.seat]
        if resolved := resolve(tables, Question(position, style.model, "win", start, style.effort)):
            player = StyleSampler(tables, style.model, position.seat, resolved[position.seat])
        return player.card(cursor, set_number(c.rank for c in position.held), dice)

    return card


def _search(searcher: Searcher, tables: Tables) -> Player:
    """It searches at its first choice in a deal, and that tree holds all its later ones.

    One that re-solves searches at every choice.
    """
    plans: dict[int, Plan] = {}  # by seat

    def card(position: Position, dice: Floats, start: IntPair | None) -> int:
        if len(position.held) == HOLD_SIZE or not searcher.inference or searcher.effort:
            plans.pop(position.seat, None)
        if (forced := _forced(position)) is not None:
            return forced
        best = plans[position.seat].card(position) if position.seat in plans else None
        if best is None:
            board = start if _heeds_score(searcher) else None
            plans[position.seat] = _plan(searcher, tables, position, board)
            best = plans[position.seat].card(position)
        assert best is not None
        return best

    return card


@lru_cache(maxsize=8)  # for one who plays the same deal against several opponents
def _plan(searcher: Searcher, tables: Tables, position: Position, start: IntPair | None) -> Plan:
    if not searcher.dead:
        position = position._replace(dead=(), cut=position.cut if start else None)
    question = Question(position, searcher.model, searcher.objective, start, searcher.effort)
    return Plan(size_up_question(tables, question, choices=searcher.inference), searcher.objective)


def _heeds_score(searcher: Searcher) -> bool:
    return OBJECTIVES[searcher.objective].needs_score


def _forced(position: Position) -> int | None:
    playable = position.playable
    return playable[0].rank if playable[0].rank == playable[-1].rank else None
