"""The deals of a game that a profile learns from: as they are played, or again from the records."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from crib_peg.cribbage.errors import CribPegError
from crib_peg.games.records import Step, all_records, last_states, read_contents
from crib_peg.games.settings import GameSettings, game_settings
from crib_peg.games.state import OVER
from crib_peg.people.store import forget_games, save_game
from crib_peg.people.watcher import WatchedDeal, game_evidence
from crib_peg.requests.kinds import PLAY, SettingsRequest
from crib_peg.requests.wording import in_words
from crib_peg.system.folders import Folder
from crib_peg.system.progress import Progress
from crib_peg.system.text import read_file
from crib_peg.tables.library import open_tables


class Rebuilt(NamedTuple):
    games: int
    dropped: int  # games whose records are gone
    problems: list[str]


def watched_deals(settings: GameSettings, steps: Sequence[Step]) -> Iterator[WatchedDeal]:
    """Each deal whose play is over. In `play` the person is the user, and the program watches."""
    for state in last_states(steps):
        if state.view.shown and (state.view.play.over or state.stage == OVER):
            watcher = 1 - state.seat if settings.mode == PLAY else state.seat
            positions = list(state.known(secrets=True).views(watcher))
            if positions:
                yield WatchedDeal(positions[-1], state.board)


def rebuild_profiles(tables: Folder | None, progress: Progress) -> Rebuilt:
    """A record that cannot be read keeps the evidence that it had."""
    saved, unread, paths = set(), {}, all_records()
    for done, path in enumerate(paths):
        progress(done / len(paths), f"{done:,} records")
        try:
            if profile := _learn_again(path, tables):
                saved.add(profile)
        except CribPegError as error:
            unread[path.stem] = f"{path}: {in_words(error)}"
    progress(1, "done")
    return Rebuilt(len(saved), forget_games(saved, unread), list(unread.values()))


def _learn_again(record: Path, tables: Folder | None) -> Path | None:
    """Return the profile's file for this game, if it shows anything of a person."""
    contents = read_contents(read_file(record))
    settings = game_settings(replace(SettingsRequest.pick(contents.settings), tables=tables))
    if settings.person is None:
        return None
    evidence = game_evidence(open_tables(settings.tables), watched_deals(settings, contents.steps))
    return save_game(settings.person, record.stem, evidence) if evidence.deals else None
