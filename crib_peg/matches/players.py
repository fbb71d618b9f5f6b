"""Players that are asked for one card at a time, and given their own position alone."""

from collections.abc import Callable
from contextlib import ExitStack
from functools import lru_cache

from crib_peg.cribbage.cards import DEALER, HOLD_SIZE, PONE
from crib_peg.cribbage.position import Position
from crib_peg.inference.belief import infer
from crib_peg.matches.programs import ProgramPlayer
from crib_peg.matches.terms import Entrant, Searcher, Style
from crib_peg.search.expectimax import Plan
from crib_peg.search.simulation import StylePlayer
from crib_peg.tables.library import Tables
from crib_peg.tables.rank_sets import Floats, number
from crib_peg.tables.states import Place

Player = Callable[[Position, Floats], int]  # from a position and its seat's dice, the rank to play


def seat_player(entrant: Entrant, tables: Tables, timeout: float, cleanup: ExitStack) -> Player:
    if isinstance(entrant, Style):
        return _style(entrant, tables)
    if isinstance(entrant, Searcher):
        return _search(entrant, tables)
    program = ProgramPlayer(entrant, timeout)
    cleanup.callback(program.close)
    return lambda position, _: program.card(position)


def _style(style: Style, tables: Tables) -> Player:
    seats = [StylePlayer(tables, style.model, seat) for seat in (PONE, DEALER)]

    def card(position: Position, dice: Floats) -> int:
        if (forced := _forced(position)) is not None:
            return forced
        place = Place.reached(tables.states, (move.action for move in position.moves))
        return seats[position.seat].card(place, number(c.rank for c in position.held), dice)

    return card


def _search(searcher: Searcher, tables: Tables) -> Player:
    """It searches at its first choice in a deal, and that tree holds all its later ones."""
    plans: dict[int, Plan] = {}  # by seat

    def card(position: Position, dice: Floats) -> int:
        if len(position.held) == HOLD_SIZE or not searcher.inference:
            plans.pop(position.seat, None)
        if (forced := _forced(position)) is not None:
            return forced
        best = plans[position.seat].card(position) if position.seat in plans else None
        if best is None:
            plans[position.seat] = _plan(searcher, tables, position)
            best = plans[position.seat].card(position)
        assert best is not None
        return best

    return card


@lru_cache(maxsize=8)  # for one who plays the same deal against several opponents
def _plan(searcher: Searcher, tables: Tables, position: Position) -> Plan:
    if not searcher.dead:
        position = position._replace(dead=(), cut=None)
    inference = infer(tables, position, searcher.model, choices=searcher.inference)
    return Plan(position, inference, searcher.objective)


def _forced(position: Position) -> int | None:
    playable = position.playable
    return playable[0].rank if playable[0].rank == playable[-1].rank else None
