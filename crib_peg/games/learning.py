"""From the deals of a game to what they show about the person who is being profiled."""

from collections.abc import Iterator, Sequence
from functools import lru_cache, reduce
from pathlib import Path
from typing import NamedTuple

from crib_peg.cribbage.errors import CribPegError
from crib_peg.cribbage.play import Pair
from crib_peg.cribbage.position import Position
from crib_peg.games.records import Step, all_records, last_states, read_contents
from crib_peg.games.settings import PLAY, Settings, read_settings
from crib_peg.games.state import OVER
from crib_peg.inference.evidence import Evidence
from crib_peg.inference.learning import weigh_deal
from crib_peg.people import forget_games, save_game
from crib_peg.search.objectives import RESOLVE_FROM
from crib_peg.search.resolving import ending_chance
from crib_peg.tables.folders import Folder
from crib_peg.tables.library import Tables, open_tables
from crib_peg.tables.progress import Progress
from crib_peg.text_files import read_file


class Rebuilt(NamedTuple):
    games: int
    dropped: int  # games whose records are gone
    problems: list[str]


def game_evidence(settings: Settings, steps: Sequence[Step]) -> Evidence:
    tables = open_tables(settings.tables)
    weighed = (_weighed(tables, *deal) for deal in _watched(settings, steps))
    return reduce(Evidence.plus, weighed, Evidence())


def _watched(settings: Settings, steps: Sequence[Step]) -> Iterator[tuple[Position, Pair | None]]:
    """Each deal whose play is over, as the person's opponent saw it."""
    for state in last_states(steps):
        if state.view.shown and (state.view.play.over or state.stage == OVER):
            seat = 1 - state.seat if settings.mode == PLAY else state.seat
            for position in list(state.known(secrets=True).views(seat))[-1:]:
                yield position, state.board


@lru_cache(maxsize=1024)
def _weighed(tables: Tables, position: Position, start: Pair | None) -> Evidence:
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
