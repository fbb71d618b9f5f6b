"""Keeping a person's profile up to date while a game goes on."""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from crib_peg.cribbage.errors import RecordError
from crib_peg.cribbage.play import IntPair
from crib_peg.cribbage.position import Position
from crib_peg.inference.styles import Opponent
from crib_peg.people.evidence import Evidence
from crib_peg.people.likelihood import weigh_deal
from crib_peg.people.notes import counts_in_its_game
from crib_peg.people.store import find_person, save_game
from crib_peg.search.endgame.trigger import SOLVE_FROM, ending_chance
from crib_peg.tables.library import Tables


class WatchedDeal(NamedTuple):
    position: Position  # at its end, as the person's opponent saw it
    start: IntPair | None  # the board before the cut, by seat


class Watcher:
    """For one game. `game` is the name of its record; without one, nothing is saved."""

    def __init__(self, tables: Tables, person: str | None, game: str | None) -> None:
        self._tables, self._person, self._game = tables, person, game
        self._other_games, self._this_game = Evidence(), Evidence()
        if person and (known := find_person(person)):
            known.games.pop(game or "", None)
            self._other_games = known.evidence()

    def opponent(self) -> Opponent:
        if self._person is None:
            return Opponent.named()
        return self._other_games.plus(self._this_game).opponent(self._person)

    def learn(self, deals: Iterable[WatchedDeal]) -> list[str]:
        """From all the game's deals so far. Return what went wrong, which must not stop it."""
        if self._person is None:
            return []
        before, self._this_game = self._this_game, game_evidence(self._tables, self._person, deals)
        if self._game and self._this_game != before:
            try:
                save_game(self._person, self._game, self._this_game)
            except RecordError as error:
                return [f"Warning: {error}."]
        return []


def game_evidence(tables: Tables, person: str, deals: Iterable[WatchedDeal]) -> Evidence:
    """Without any deal that has been learnt as a written one, or forgotten."""
    evidence = Evidence()
    for deal in deals:
        if counts_in_its_game(person, deal.position):
            evidence = evidence.plus(_deal_evidence(tables, deal))
    return evidence


@lru_cache(maxsize=1024)
def _deal_evidence(tables: Tables, deal: WatchedDeal) -> Evidence:
    return Evidence() if is_played_to_the_score(tables, deal) else weigh_deal(tables, deal.position)


def is_played_to_the_score(tables: Tables, deal: WatchedDeal) -> bool:
    """Such a deal says nothing of a style: playing to the score would look like slipping."""
    before = Position.start(deal.position.seat, deal.position.hand)
    return deal.start is not None and ending_chance(tables, before, deal.start) >= SOLVE_FROM
