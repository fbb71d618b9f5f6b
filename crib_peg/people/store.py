"""Learned profiles: a folder for each person, with a small file of evidence for each game."""

import glob
import hashlib
import json
import math
import re
from contextlib import suppress
from dataclasses import dataclass
from functools import reduce
from pathlib import Path
from typing import Any, NamedTuple

from crib_peg.cribbage.errors import InputError, RecordError
from crib_peg.inference.styles import STYLES
from crib_peg.people.evidence import SLIPS, Evidence
from crib_peg.people.names import name_key, person_name
from crib_peg.people.plays import is_a_play
from crib_peg.system.folders import data_folder
from crib_peg.system.plain import to_plain
from crib_peg.system.safe_writes import atomic_write

VERSION = 2
_DAMAGE = (ValueError, KeyError, TypeError, OverflowError, RecursionError)
HOW_TO_START = "name your opponent when you follow a game, or learn them from written deals"
WRITTEN = "written-"  # starts the name of a written deal, which stands in place of a record's
WATCHED = "watched-"  # and of a bot's deals, which have no record


@dataclass(frozen=True)
class Profile:
    """What is known of a person. Each interval is 95%."""

    name: str
    games: int
    deals: int
    styles: dict[str, float]  # the chance of each
    slip: float
    slip_interval: tuple[float, float]
    pairs_lead: float  # how often they do, when they can
    pairs_lead_interval: tuple[float, float]
    could_pair: int  # leads seen
    paired: int
    careless: float  # the chance that they keep any four cards
    written: int = 0  # how many of the deals were written ones, which are in none of the games
    own_habits: float = 0.0  # the chance that they fit no style, but the one learnt from their play

    def to_dict(self) -> dict[str, Any]:
        return to_plain(self)


class Person(NamedTuple):
    name: str
    games: dict[str, Evidence]  # by the record's name

    def evidence(self) -> Evidence:
        return reduce(Evidence.plus, self.games.values(), Evidence())

    def profile(self) -> Profile:
        seen, written = self.evidence(), sum(game.startswith(WRITTEN) for game in self.games)
        return Profile(
            self.name,
            len(self.games) - written,
            seen.deals,
            dict(zip(STYLES, seen.styles(), strict=True)),
            *seen.slip(),
            *seen.pairing(),
            seen.could_pair,
            seen.paired,
            seen.careless_chance(),
            written,
            seen.own_habits()[0],
        )


def find_person(name: str) -> Person | None:
    folder = _folder(name)
    return _read_person(folder) if folder in _folders() else None


def all_people() -> list[Person]:
    return [person for folder in _folders() if (person := _read_person(folder))]


def known_names() -> list[str]:
    return [name for folder in _folders() if (name := _name_in(folder))]


def save_game(name: str, game: str, evidence: Evidence) -> Path:
    """Replace what one game showed. Two games at once never write the same file."""
    path = _folder(name) / f"{game}.json"
    saved = {"version": VERSION, "name": name, **evidence._asdict()}
    try:
        with atomic_write(path) as file:
            file.write(f"{json.dumps(saved)}\n".encode())
    except OSError as error:
        raise RecordError(
            f"cannot save the profile to {path}: {error.strerror}; "
            "to catch up, run in a terminal: crib-peg profiles rebuild"
        ) from None
    return path


def games_learnt() -> set[str]:
    """The names of their records."""
    return {path.stem for folder in _folders() for path in folder.glob("*.json")}


def has_evidence(game: str) -> bool:
    """Whether what was learnt from this game can still be read."""
    for path in _files_of(game):
        with suppress(RecordError):
            _read_game(path)
            return True
    return False


def forget_game(game: str, but: Path | None = None) -> None:
    """Drop what was learnt from a game, except for this file of it."""
    for path in _files_of(game):
        if path != but:
            path.unlink(missing_ok=True)


def forget_profile(name: str) -> None:
    for path in _folder(name).glob("*.json"):
        path.unlink(missing_ok=True)
    with suppress(OSError):
        _folder(name).rmdir()


def _files_of(game: str) -> list[Path]:
    return list((data_folder() / "profiles").glob(f"*/{glob.escape(game)}.json"))


def _folders() -> list[Path]:
    """One for each person."""
    profiles = data_folder() / "profiles"
    for folder in sorted(profiles.glob("*/")):
        _migrate(folder)
    return sorted(profiles.glob("*/"))


def _migrate(folder: Path) -> None:
    """Version 0.1 gave each spelling of a name a folder. Move its games to the person's own.

    A game that is in both was resumed, so the person's folder has the later file.
    """
    name = _name_in(folder)
    if name is None or (own := _folder(name)) == folder:
        return
    try:
        own.mkdir(exist_ok=True)
        for path in folder.glob("*.json"):
            with suppress(FileNotFoundError):  # another process has just moved it
                if (own / path.name).exists():
                    path.unlink()
                else:
                    path.rename(own / path.name)
    except OSError as error:
        raise RecordError(f"cannot move the profile {folder} to {own}: {error.strerror}") from None
    with suppress(OSError):
        folder.rmdir()


def _folder(name: str) -> Path:
    """Where a person's games are saved: the same for any spelling, and safe whatever it holds."""
    key = name_key(name)
    digest = hashlib.sha256(key.encode()).hexdigest()[:10]
    return data_folder() / "profiles" / f"{re.sub('[^a-z0-9]+', '_', key)[:30]}-{digest}"


def _name_in(folder: Path) -> str | None:
    for path in sorted(folder.glob("*.json")):
        with suppress(RecordError):
            return _read_game(path)[0]
    return None


def _read_person(folder: Path) -> Person | None:
    """Of the spellings of their name it takes the longest, since another may have lost a quote."""
    names, games = [], {}
    for path in sorted(folder.glob("*.json"), key=lambda path: path.stem):
        name, games[path.stem] = _read_game(path)
        names.append(name)
    return Person(max(names, key=len), games) if games else None


def is_readable(data: bytes) -> bool:
    """Whether it is what `save_game` writes, in a format that this version knows."""
    try:
        saved = json.loads(data)
        return bool(
            saved["version"] <= VERSION and _parse_evidence(saved) and person_name(saved["name"])
        )
    except (*_DAMAGE, InputError):
        return False


def _read_game(path: Path) -> tuple[str, Evidence]:
    try:
        saved = json.loads(path.read_bytes())
        if saved["version"] > VERSION:
            raise RecordError(f"{path} has a newer format: upgrade crib-peg")
        evidence = _parse_evidence(saved)
        return person_name(saved["name"]), evidence
    except (OSError, *_DAMAGE):
        raise RecordError(
            f"the profile {path} is damaged\nmend it in a terminal with: crib-peg profiles rebuild"
        ) from None


def _parse_evidence(saved: dict[str, Any]) -> Evidence:
    fits = tuple(tuple(map(float, row)) for row in saved["fits"])
    careless = float(saved["careless"])
    if len(fits) != len(STYLES) or any(len(row) != len(SLIPS) for row in fits):
        raise ValueError("there is not one fit for each style and slip")
    if not math.isfinite(sum(map(sum, fits)) + careless):
        raise ValueError("a number is not finite")
    plays = tuple(saved["plays"]) if saved["version"] > 1 else ()
    if not all(map(is_a_play, plays)):
        raise ValueError("a play cannot be read")
    pairing = int(saved["could_pair"]), int(saved["paired"])
    return Evidence(int(saved["deals"]), fits, careless, *pairing, plays)
