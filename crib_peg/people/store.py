"""Learned profiles: a folder for each person, with a small file of evidence for each game."""

import hashlib
import json
import math
import re
import unicodedata
from collections.abc import Collection
from contextlib import suppress
from dataclasses import dataclass
from functools import reduce
from pathlib import Path
from typing import Any, NamedTuple

from crib_peg.cribbage.errors import Field, InputError, RecordError, quoted
from crib_peg.inference.styles import STYLES
from crib_peg.people.evidence import SLIPS, Evidence
from crib_peg.system.folders import data_folder
from crib_peg.system.plain import to_plain
from crib_peg.system.writing import atomic_write

VERSION = 1
_LONGEST_NAME = 60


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

    def to_dict(self) -> dict[str, Any]:
        return to_plain(self)


class Person(NamedTuple):
    name: str
    games: dict[str, Evidence]  # by the record's name

    def evidence(self) -> Evidence:
        return reduce(Evidence.plus, self.games.values(), Evidence())

    def profile(self) -> Profile:
        seen = self.evidence()
        return Profile(
            self.name,
            len(self.games),
            seen.deals,
            dict(zip(STYLES, seen.styles(), strict=True)),
            *seen.slip(),
            *seen.pairing(),
            seen.could_pair,
            seen.paired,
            seen.careless_chance(),
        )


def person_name(text: str) -> str:
    name = " ".join(unicodedata.normalize("NFKC", text).split()).strip("\"'“”")
    if not name.isprintable() or not 0 < len(name) <= _LONGEST_NAME:
        mend = f"a style, or a name of up to {_LONGEST_NAME} printable characters"
        raise InputError(Field("opponent"), f" is {mend}, not {quoted(text)}")
    return name


def find_person(name: str) -> Person | None:
    return _read_person(_folder(name))


def all_people() -> list[Person]:
    return [person for folder in _folders() if (person := _read_person(folder))]


def known_names() -> list[str]:
    names = []
    for folder in _folders():
        with suppress(RecordError, StopIteration):
            names.append(_read_game(next(folder.glob("*.json")))[0])
    return names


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
            "crib-peg profiles rebuild will catch up"
        ) from None
    return path


def forget_games(but: Collection[Path], unread: Collection[str]) -> int:
    """Drop the evidence of every other game, except those named `unread`. Return how many."""
    files = (path for folder in _folders() for path in folder.glob("*.json"))
    dropped = [path for path in files if path not in but and path.stem not in unread]
    for path in dropped:
        path.unlink(missing_ok=True)
    return len(dropped)


def _folders() -> list[Path]:
    return sorted((data_folder() / "profiles").glob("*/"))


def _folder(name: str) -> Path:
    """The same for a name in any case, and safe whatever the name holds."""
    folded = person_name(name).casefold()
    digest = hashlib.sha256(folded.encode()).hexdigest()[:10]
    return data_folder() / "profiles" / f"{re.sub('[^a-z0-9]+', '_', folded)[:30]}-{digest}"


def _read_person(folder: Path) -> Person | None:
    names, games = [], {}
    for path in sorted(folder.glob("*.json")):
        name, games[path.stem] = _read_game(path)
        names.append(name)
    return Person(names[0], games) if games else None


def _read_game(path: Path) -> tuple[str, Evidence]:
    try:
        saved = json.loads(path.read_bytes())
        if saved["version"] > VERSION:
            raise RecordError(f"{path} has a newer format: upgrade crib-peg")
        evidence = _parse_evidence(saved)
        return person_name(saved["name"]), evidence
    except (OSError, ValueError, KeyError, TypeError, OverflowError, RecursionError):
        raise RecordError(
            f"the profile {path} is damaged\nmend it with: crib-peg profiles rebuild"
        ) from None


def _parse_evidence(saved: dict[str, Any]) -> Evidence:
    fits = tuple(tuple(map(float, row)) for row in saved["fits"])
    careless = float(saved["careless"])
    if len(fits) != len(STYLES) or any(len(row) != len(SLIPS) for row in fits):
        raise ValueError("there is not one fit for each style and slip")
    if not math.isfinite(sum(map(sum, fits)) + careless):
        raise ValueError("a number is not finite")
    return Evidence(
        int(saved["deals"]), fits, careless, int(saved["could_pair"]), int(saved["paired"])
    )
