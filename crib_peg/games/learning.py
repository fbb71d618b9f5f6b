"""From the deals of a game to what they show about the person who is being profiled."""

from collections.abc import Iterator, Sequence
from functools import lru_cache, reduce
from pathlib import Path
from typing import NamedTuple

from crib_peg.cribbage.errors import CribPegError, RecordError
from crib_peg.cribbage.play import IntPair
from crib_peg.cribbage.position import Position
from crib_peg.games.records import Step, all_records, last_states, read_contents
from crib_peg.games.settings import PLAY, GameSettings, read_settings
from crib_peg.games.state import OVER
from crib_peg.inference.styles import Opponent
from crib_peg.people.evidence import Evidence
from crib_peg.people.store import find_person, forget_games, save_game
from crib_peg.people.weighing import weigh_deal
from crib_peg.search.objectives import RESOLVE_FROM
from crib_peg.search.resolve.resolver import ending_chance
from crib_peg.system.folders import Folder
from crib_peg.system.progress import Progress
from crib_peg.system.text import read_file
from crib_peg.tables.library import Tables, open_tables


class Rebuilt(NamedTuple):
    games: int
    dropped: int  # games whose records are gone
    problems: list[str]


class Watcher:
    """Keeps a profile up to date through one game, whose record has this name."""

    def __init__(self, settings: GameSettings, game: str | None) -> None:
        self._settings, self._game = settings, game
        self._earlier, self._learnt = Evidence(), Evidence()
        if settings.person and (person := find_person(settings.person)):
            person.games.pop(game or "", None)
            self._earlier = person.evidence()

    def opponent(self) -> Opponent:
        person = self._settings.person
        return self._earlier.plus(self._learnt).opponent(person) if person else Opponent.named()

    def learn(self, steps: Sequence[Step]) -> list[str]:
        """Return what went wrong, which must not stop the game."""
        person, before = self._settings.person, self._learnt
        if person:
            self._learnt = game_evidence(self._settings, steps)
            if self._game and self._learnt != before:
                try:
                    save_game(person, self._game, self._learnt)
                except RecordError as error:
                    return [f"Warning: {error}."]
        return []


def game_evidence(settings: GameSettings, steps: Sequence[Step]) -> Evidence:
    tables = open_tables(settings.tables)
    weighed = (_weighed(tables, *deal) for deal in _watched(settings, steps))
    return reduce(Evidence.plus, weighed, Evidence())


def _watched(
    settings: GameSettings, steps: Sequence[Step]
) -> Iterator[tuple[Position, IntPair | None]]:
    """Each deal whose play is over, as the person's opponent saw it."""
    for state in last_states(steps):
        if state.view.shown and (state.view.play.over or state.stage == OVER):
            seat = 1 - state.seat if settings.mode == PLAY else state.seat
            for position in list(state.known(secrets=True).views(seat))[-1:]:
                yield position, state.board


@lru_cache(maxsize=1024)
def _weighed(tables: Tables, position: Position, start: IntPair | None) -> Evidence:
    """An endgame says nothing: playing to the score would look like slipping."""
    before = Position.start(position.seat, position.hand)
    if start and ending_chance(tables, before, start) >= RESOLVE_FROM:
        return Evidence()
    return weigh_deal(tables, position)


def rebuild_profiles(tables: Folder | None, progress: Progress) -> Rebuilt:
    """A record that cannot be read keeps the evidence that it had."""
    saved: list[Path] = []
    unread, paths = {}, all_records()
    for done, path in enumerate(paths):
        progress(done / len(paths), f"{done:,} records")
        try:
            contents = read_contents(read_file(path))
            settings = read_settings({**contents.settings, "tables": tables})
            if settings.person and (evidence := game_evidence(settings, contents.steps)).deals:
                saved.append(save_game(settings.person, path.stem, evidence))
        except CribPegError as error:
            unread[path.stem] = f"{path}: {error}"
    progress(1, "done")
    return Rebuilt(len(saved), forget_games(set(saved), unread), list(unread.values()))
