"""Re-solve the play for the win, where this deal may well end the game.

The solve at a position needs both ranges there, so the positions before it are solved first: the
lead and the reply, with the tree cut off; the whole tree after the reply; then the position itself.
"""

import threading
from collections.abc import Sequence
from contextvars import ContextVar
from functools import lru_cache

import numpy as np

from crib_peg.cribbage.board import GAME, board_now
from crib_peg.cribbage.cards import BOTH_SEATS, DEALER, HOLD_SIZE, PONE
from crib_peg.cribbage.play import IntPair
from crib_peg.cribbage.position import Position
from crib_peg.search.cfr.kernel import LEARN, WRITE_ROUNDED
from crib_peg.search.cfr.passes import make_pass
from crib_peg.search.cfr.payoffs import FOR_POINTS
from crib_peg.search.cfr.solver import with_learning
from crib_peg.search.keeping import usual_points
from crib_peg.search.resolve.cutoff import CutOff
from crib_peg.search.resolve.effort import RESOLVE_FROM
from crib_peg.search.resolve.rollouts import Focus
from crib_peg.search.resolve.subgame import Endgame, Subgame
from crib_peg.system.cores import threads
from crib_peg.tables.library import Tables
from crib_peg.tables.rank_sets import FIRST, set_number
from crib_peg.tables.strategy import OPENING_LENGTH, Bytes

DECIDED = 0.002  # with so little chance for one player, it is not worth the wait
# For each unit of effort:
_PAIRS = 15_000  # of holds, in a cut-off solve
_FOCUS_PAIRS = (6_000, 10_500)  # more for the other's possible holds, by that player's seat
_WORK, _LATER_WORK = 600_000, 250_000  # strategy entries, times iterations
_ITERATIONS = (1.5, 15)  # the fewest and the most
_START_WEIGHT = 1e-30  # of the starting strategy: it lasts only where nothing is regretted

# A server sets this for a request, and the event when its client has gone.
abandoned: ContextVar[threading.Event | None] = ContextVar("abandoned", default=None)
_solving = threading.Lock()  # one solve takes every core, so others wait their turn


def ending_chance(tables: Tables, position: Position, start: IntPair) -> float:
    """The chance that this deal ends the game, with usual hands and the pegging so far."""
    scores, goes_on = board_now(start, position), 1.0
    for seat, (pegs, shows) in enumerate(usual_points(tables)):
        to_come = (np.arange(len(pegs)) - position.pegged[seat]).clip(min=0)
        points = np.convolve(np.bincount(to_come, pegs), shows)  # the chance of each total
        goes_on *= points[: GAME - scores[seat]].sum()
    return float(1 - goes_on)


def is_endgame(tables: Tables, position: Position, start: IntPair) -> bool:
    """Whether the rest of the play is worth re-solving."""
    is_open = DECIDED < float(tables.wins[start[DEALER], start[PONE], 0]) < 1 - DECIDED
    return (
        is_open
        and not position.play.over
        and ending_chance(tables, position, start) >= RESOLVE_FROM
    )


def resolved_strategy(
    tables: Tables, position: Position, start: IntPair | None, holds: str, effort: int
) -> list[Bytes] | None:
    """Both seats' entries, re-solved up to and from this position. None if that is not called for.

    `holds` is the opponent's model of keeping.
    """
    if not (effort and start and position.cut and is_endgame(tables, position, start)):
        return None
    hold = set_number(card.rank for card in position.hand) - FIRST[HOLD_SIZE]
    focus = Focus(position.seat, hold, tuple(sorted(card.rank for card in position.shown)))
    models = ("sound", holds) if position.seat == PONE else (holds, "sound")
    resolver = _resolver(tables, start, position.cut.rank, models, effort, focus)
    with _solving:
        return resolver.strategy([move.action for move in position.moves])


class Resolver:
    """For one deal and one focus. It keeps its solves, for later positions with the same."""

    def __init__(self, endgame: Endgame, effort: int, focus: Focus | None = None) -> None:
        self.endgame, self._effort, self._focus = endgame, effort, focus
        self._cut_off: dict[tuple[int, ...], CutOff] = {}
        self._whole: dict[tuple[int, ...], list[tuple[slice, Bytes]]] = {}

    def strategy(self, actions: Sequence[int]) -> list[Bytes]:
        """Both seats' entries, re-solved at each step of the opening and after these actions."""
        entries = [self.endgame.tables.strategy.need(seat).copy() for seat in BOTH_SEATS]
        lengths = list(range(min(len(actions), OPENING_LENGTH) + 1))
        if len(actions) > OPENING_LENGTH:
            lengths.append(len(actions))
        client_gone = abandoned.get()
        for length in lengths:
            if client_gone and client_gone.is_set():
                raise InterruptedError
            before = tuple(actions[:length])
            if length < OPENING_LENGTH:
                self._solve_cut_off(before, entries, last=length == len(actions))
            else:
                self._solve_whole(before, entries)
        return entries

    def _solve_cut_off(self, actions: tuple[int, ...], entries: list[Bytes], *, last: bool) -> None:
        if actions not in self._cut_off:
            seat = DEALER if actions else PONE  # whose first card this solve is for
            is_other = self._focus is not None and self._focus.seat != seat
            pairs = (self._effort * _PAIRS, self._effort * _FOCUS_PAIRS[seat] if is_other else 0)
            self._cut_off[actions] = CutOff(self.endgame, actions, entries, pairs, self._focus)
        self._cut_off[actions].write_first_cards(entries)
        if last:
            self._cut_off[actions].write_the_rest(entries)

    def _solve_whole(self, actions: tuple[int, ...], entries: list[Bytes]) -> None:
        if actions not in self._whole:
            subgame = Subgame(self.endgame, actions, entries)
            work = _WORK if len(actions) == OPENING_LENGTH else _LATER_WORK
            iterations = round(self._effort * np.clip(work / (subgame.size + 1), *_ITERATIONS))
            solved = solve(subgame, entries, iterations) if subgame.size else []
            self._whole[actions] = list(zip(subgame.slices, solved, strict=False))
        for whole, (part, solved_part) in zip(entries, self._whole[actions], strict=False):
            whole[part] = solved_part


@lru_cache(maxsize=4)
def _resolver(
    tables: Tables, start: IntPair, cut: int, models: tuple[str, str], effort: int, focus: Focus
) -> Resolver:
    return Resolver(Endgame(tables, start, cut, models), effort, focus)


def solve(subgame: Subgame, entries: Sequence[Bytes], iterations: int) -> list[Bytes]:
    """Each seat's entries in the subgame, solved with `entries` as the starting strategy."""
    rounded = subgame.own_entries(entries)  # overwritten with the result
    regrets = [each * np.float32(_START_WEIGHT) for each in rounded]
    averages = [np.zeros_like(each) for each in rounded]
    with threads() as pool:
        for iteration in range(1, iterations + 1):
            for seat in BOTH_SEATS:
                pass_ = with_learning(
                    subgame.new_pass(seat, LEARN, regrets), averages[seat], iteration
                )
                make_pass(pass_, subgame.root, pool, subgame.shared_after)
        for seat in BOTH_SEATS:
            pass_ = subgame.new_pass(seat, WRITE_ROUNDED, averages)
            pass_ = pass_._replace(average=rounded[seat], payoffs=FOR_POINTS)
            make_pass(pass_, subgame.root, pool, subgame.shared_after)
    return [each.astype(np.uint8) for each in rounded]
