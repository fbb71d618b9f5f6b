"""The deals of a game that a profile learns from: as they are played, or again from the records."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from crib_peg.cribbage.errors import CribPegError, RecordError
from crib_peg.games.records import Contents, Step, all_records, last_states, read_contents
from crib_peg.games.settings import GameSettings, game_settings
from crib_peg.games.state import OVER
from crib_peg.people.likelihood import weigh_deal
from crib_peg.people.notes import all_notes, read_note
from crib_peg.people.store import WATCHED, forget_game, games_learnt, has_evidence, save_game
from crib_peg.people.watcher import WatchedDeal, game_evidence
from crib_peg.requests.error_text import in_words
from crib_peg.requests.kinds import PLAY_MODE, SettingsRequest
from crib_peg.system.folders import Folder
from crib_peg.system.progress import Progress
from crib_peg.system.text import read_file
from crib_peg.tables.library import open_tables


class Rebuilt(NamedTuple):
    games: int
    written: int  # deals
    dropped: int  # games whose records are gone
    problems: list[str]


def watched_deals(settings: GameSettings, steps: Sequence[Step]) -> Iterator[WatchedDeal]:
    """Each deal whose play is over. In `play` the person is the user, and the program watches."""
    for state in last_states(steps):
        if state.my_position.shown and (state.my_position.play.over or state.stage == OVER):
            watcher = 1 - state.seat if settings.mode == PLAY_MODE else state.seat
            positions = list(state.known(secrets=True).views(watcher))
            if positions and positions[-1].shown:
                yield WatchedDeal(positions[-1], state.board)


def rebuild_profiles(tables: Folder | None, progress: Progress) -> Rebuilt:
    """A record that cannot be read whole keeps the evidence that it had."""
    games, problems, paths = 0, [], all_records()
    for done, path in enumerate(paths):
        progress(done / len(paths), f"{done:,} records")
        try:
            games += learn_again(path, tables)
        except CribPegError as error:
            problems.append(f"{path}: {in_words(error)}")
    notes = all_notes()
    for path in notes:
        try:
            person, position = read_note(path)
            saved = save_game(person, path.stem, weigh_deal(open_tables(tables), position))
            forget_game(path.stem, but=saved)
        except CribPegError as error:
            problems.append(f"{path}: {in_words(error)}")
    progress(1, "done")
    gone = games_learnt() - {path.stem for path in (*all_records(), *notes)}
    gone = {game for game in gone if not game.startswith(WATCHED)}
    for game in gone:
        forget_game(game)
    return Rebuilt(games, len(notes), len(gone), problems)


def learn_again(record: Path, tables: Folder | None) -> bool:
    """Return whether the game shows anything of a person."""
    contents, game = read_contents(read_file(record)), record.stem
    if not contents.damage:
        return _learn(game, contents, tables)
    if has_evidence(game):
        outcome = "what was learnt from this game is kept as it was"
    else:
        with suppress(CribPegError):  # the damage is the thing to report
            _learn(game, contents, tables)
        outcome = "the rest of that deal was passed over"
    raise RecordError("line {}: {}; {}".format(*contents.damage[0], outcome))


def _learn(game: str, contents: Contents, tables: Folder | None) -> bool:
    settings = game_settings(replace(SettingsRequest.pick(contents.settings), tables=tables))
    saved = None
    if settings.person is not None:
        deals = watched_deals(settings, contents.steps)
        evidence = game_evidence(open_tables(settings.tables), settings.person, deals)
        if evidence.deals:
            saved = save_game(settings.person, game, evidence)
    forget_game(game, but=saved)  # the record may have been changed to name someone else
    return saved is not None
