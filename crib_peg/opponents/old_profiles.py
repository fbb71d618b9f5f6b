"""Bringing over profiles of formats 1 and 2, which stored what was learnt rather than the deals.

They had a file of evidence for each game or written deal in `profiles`, each written deal in
`notes`, and an empty file for each forgotten deal in `forgotten`. No other module reads these.
"""

import json
import os
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from datetime import datetime
from pathlib import PurePosixPath
from typing import NamedTuple

from crib_peg.cribbage.cards import DEALER, PONE, SEATS, Card
from crib_peg.cribbage.errors import CribPegError, RecordError
from crib_peg.cribbage.play import GO, PlayState
from crib_peg.cribbage.position import Position
from crib_peg.games.records import records_folder
from crib_peg.games.watcher import deals_to_keep
from crib_peg.opponents.deals import RecordedGame, recorded_game
from crib_peg.opponents.learning import ACTIONS, Evidence, written_play
from crib_peg.opponents.people import (
    DAMAGE,
    WATCHED,
    Entry,
    People,
    SeenDeal,
    Summary,
    entry_id,
    file_stem,
    is_named,
    name_key,
    old_files,
    person_name,
    warn_once,
)
from crib_peg.system.files import data_folder
from crib_peg.system.text import read_file

_ROWS = ("random", "greedy", "club", "aggressive", "cautious", "solved")  # of `fits`
_WRITTEN = "written-"  # starts the file name of a written or forgotten deal, and its id follows
_SET_ASIDE = "old-profiles"


class OldProfiles(NamedTuple):
    entries: list[Entry]
    forgotten: set[str]
    unreadable: list[str]  # files


def bring_over(people: People, *, save: bool) -> None:
    """The old files are set aside once the new ones are on the disk, and none is ever deleted.

    After a crash this is simply done again, since merging adds nothing that is already there.
    """
    folder, files = data_folder(), {}
    for path in old_files():
        files[name := path.relative_to(folder).as_posix()] = b""
        with suppress(OSError):  # it is then named as unreadable
            files[name] = path.read_bytes()
    old = read_old_profiles(files, lambda game: read_file(records_folder() / f"{game}.crib"))
    people.merge(old.entries, old.forgotten)
    place = folder
    if save:
        people.save()
        place = folder / _SET_ASIDE / f"{datetime.now():%Y-%m-%d-%H%M%S}"
        with suppress(OSError):  # any that stay are merged again, to no effect
            for name in files:
                os.renames(folder / name, place / name)
    for name in old.unreadable:
        warn_once(f"{place / name} is damaged, and was passed over in upgrading the profiles")


def read_old_profiles(files: Mapping[str, bytes], record_of: Callable[[str], str]) -> OldProfiles:
    """`files` are by their paths in a data folder. `record_of` gives the text of a game."""
    paths = {PurePosixPath(name): data for name, data in sorted(files.items())}
    old = OldProfiles([], {_id(p) for p in paths if p.parts[0] == "forgotten"}, [])
    written: dict[str, Entry] = {}  # by id
    games: dict[tuple[str, str], tuple[str, Evidence]] = {}  # by the person's key and the game
    for path, data in paths.items():  # `notes` comes before `profiles`
        try:
            if path.parts[0] == "notes":
                written[_id(path)] = _read_note(_id(path), data)
            elif path.parts[0] == "profiles":
                name, evidence = _read_evidence(data)
                key = name_key(name), path.stem
                if path.stem.startswith(_WRITTEN):
                    (entry,) = _from_plays(name, None, evidence)
                    written.setdefault(_id(path), entry._replace(id=_id(path)))
                # Version 0.1 gave each spelling a folder. The person's own has the later file.
                elif key not in games or path.parent.name == file_stem(name):
                    games[key] = name, evidence
        except (*DAMAGE, RecordError):
            old.unreadable.append(str(path))
            if (record := _record(record_of, path.stem)) and record.person:
                old.entries.extend(deals_to_keep(record.person, path.stem, record.deals))
    old.entries[:0] = written.values()
    uncounted = old.forgotten | written.keys()
    for (_, game), (name, evidence) in games.items():
        recorded = _from_record(name, game, evidence, _record(record_of, game), uncounted)
        source = WATCHED if game.startswith("watched-") else game
        old.entries.extend(recorded or _from_plays(name, source, evidence))
    return old


def _id(path: PurePosixPath) -> str:
    return path.stem.removeprefix(_WRITTEN)[:8]


def _read_note(its_id: str, data: bytes) -> SeenDeal:
    note = json.loads(data)
    if note["version"] != 1:
        raise ValueError("it has another format")
    hand, dead, cut, played = (str(note[key]) for key in ("hand", "dead", "cut", "played"))
    name = person_name(str(note["name"]))
    deal = SeenDeal(name, its_id, None, bool(note["dealer"]), hand, dead, cut, played)
    deal.position()  # for its errors
    return deal


def _read_evidence(data: bytes) -> tuple[str, Evidence]:
    saved = json.loads(data)
    if saved["version"] not in (1, 2):
        raise ValueError("it has another format")
    fits = dict(zip(_ROWS, saved["fits"], strict=True))
    evidence = Evidence.from_saved({"plays": ()} | saved | {"fits": fits})
    return person_name(str(saved["name"])), evidence


def _record(record_of: Callable[[str], str], game: str) -> RecordedGame | None:
    with suppress(CribPegError):
        return recorded_game(record_of(game))
    return None


def _from_record(
    name: str, game: str, evidence: Evidence, record: RecordedGame | None, uncounted: set[str]
) -> Sequence[Entry]:
    """The deals that the evidence was learnt from, or none if the record no longer has them all.

    Any further deals in the record are its endgames, which were never learnt from.
    """
    if record is None or record.damage or not is_named(record.person, name):
        return []
    positions = [deal.position for deal in record.deals]
    counted = [each for each in positions if SeenDeal.of(name, each).id not in uncounted]
    learnt = counted[: evidence.deals]
    if len(learnt) < evidence.deals or not set(evidence.plays) <= set(map(written_play, learnt)):
        return []
    return [SeenDeal.of(name, position, game) for position in learnt]


def _from_plays(name: str, game: str | None, evidence: Evidence) -> Sequence[Entry]:
    """Its deals, without their cuts and discards, if it has every play. Else the evidence."""
    if len(evidence.plays) == evidence.deals:
        with suppress(*DAMAGE):
            return [SeenDeal.of(name, _replayed(play), game) for play in evidence.plays]
    return [Summary(name, entry_id(name, game), game, evidence)]


def _replayed(play: str) -> Position:
    """The opposite of `written_play`. A play that stops before the last card raises an error."""
    seat = DEALER if play[0] == SEATS[PONE][0] else PONE
    actions, state, hand = [ACTIONS.index(letter) for letter in play[1:]], PlayState(), []
    for action in actions:
        if state.turn == seat and action != GO:
            hand.append(Card(action))
        state = state.after(action)[0]
    position = Position.start(seat, tuple(hand))
    for action in actions:
        position = position.after(None if action == GO else Card(action))
    return position
