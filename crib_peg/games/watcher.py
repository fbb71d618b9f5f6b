"""The deals of a game that are added to the opponent's profile, as they are played."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from crib_peg.cribbage.errors import RecordError
from crib_peg.cribbage.play import IntPair
from crib_peg.cribbage.position import Position
from crib_peg.games.records import Step, last_states
from crib_peg.games.state import OVER
from crib_peg.inference.styles import Opponent
from crib_peg.opponents.people import People, Person, SeenDeal, changing, read_people
from crib_peg.opponents.profile import opponent_of
from crib_peg.requests.kinds import PLAY_MODE
from crib_peg.system.files import Folder


class WatchedDeal(NamedTuple):
    position: Position  # at its end, as the person's opponent saw it
    start: IntPair | None  # the board before the cut, by seat


def watched_deals(mode: str | None, steps: Sequence[Step]) -> Iterator[WatchedDeal]:
    """Each deal whose play is over. In `play` the person is the user, and the program watches."""
    for state in last_states(steps):
        if state.my_position.shown and (state.my_position.play.over or state.stage == OVER):
            watcher = 1 - state.seat if mode == PLAY_MODE else state.seat
            positions = list(state.known(secrets=True).views(watcher))
            if positions and positions[-1].shown:
                yield WatchedDeal(positions[-1], state.board)


def deals_to_keep(
    person: str, game: str, deals: Sequence[WatchedDeal], tables: Folder | None = None
) -> list[SeenDeal]:
    """All but the endgames."""
    from crib_peg.opponents.learning import is_played_to_the_score

    kept = (deal for deal in deals if not is_played_to_the_score(tables, *deal))
    return [SeenDeal.of(person, deal.position, game) for deal in kept]


class Watcher:
    """Keeps a person's deals up to date during one game. Without a record, nothing is saved."""

    def __init__(self, tables: Folder, person: str | None, record: Path | None) -> None:
        self._tables, self._name, self._record = tables, person, record
        self._people = read_people() if person else People()
        self._watched: list[WatchedDeal] = []

    def opponent(self) -> Opponent:
        if self._name is None:
            return Opponent.named()
        person = Person(self._name, tuple(self._people.entries(self._name)))
        return opponent_of(person, self._tables)

    def learn(self, mode: str, steps: Sequence[Step]) -> list[str]:
        """From all the game's deals so far. Return what went wrong, which must not stop it."""
        if self._name is None or (watched := list(watched_deals(mode, steps))) == self._watched:
            return []
        self._watched, game = watched, self._record.stem if self._record else "unsaved"
        deals = deals_to_keep(self._name, game, watched, self._tables)
        try:
            self._people.put_game(self._name, game, deals)
            if self._record:
                with changing() as people:
                    people.put_game(self._name, game, deals)
        except RecordError as error:
            return [f"Warning: {error}; to catch up, run in a terminal: crib-peg profiles rebuild."]
        return []
