"""Every answer, in a file that is only ever added to. The schedule is worked out from it."""

import json
import os
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, NamedTuple

import fsrs

from crib_peg.advice.questions import Keywords
from crib_peg.cribbage.errors import RecordError
from crib_peg.system.files import data_folder, make_folder, sync_file, sync_folder

VERSION = 1
_SCHEDULER = fsrs.Scheduler(enable_fuzzing=False)  # so that the same answers give the same schedule


class Answered(NamedTuple):
    """One line of the file."""

    time: datetime
    position: Keywords
    themes: tuple[str, ...]
    answer: str
    right: bool
    own: bool  # the position is an error from one of my games


class Practised(NamedTuple):
    position: Keywords
    themes: tuple[str, ...]
    answers: int
    misses: int
    card: fsrs.Card | None  # its schedule; None if it has never been missed, here or in a game


def now() -> datetime:
    return datetime.now(UTC)


def key_of(position: Keywords) -> str:
    return json.dumps(position, sort_keys=True)


class DrillProgress:
    def __init__(self) -> None:
        self.path: Path = data_folder() / "drills.jsonl"
        self.practised: dict[str, Practised] = {}
        self.problems: list[str] = []
        self._read_to = self._lines = 0
        self.catch_up()

    def catch_up(self) -> None:
        """Read the whole lines that have been added, here or by another drill."""
        try:
            with self.path.open("rb") as file:
                file.seek(self._read_to)
                lines = file.readlines()
        except FileNotFoundError:
            return
        except OSError as error:
            raise RecordError(f"cannot read {self.path}: {error.strerror}") from None
        for line in lines:
            if line.endswith(b"\n"):
                self._take(line)
                self._read_to += len(line)
                self._lines += 1

    def add(self, answered: Answered) -> Practised:
        """It is on the disk when this returns."""
        entry = {"version": VERSION, **answered._asdict(), "time": answered.time.isoformat()}
        try:
            make_folder(self.path.parent)
            with self.path.open("a+b") as file:
                file.seek(max(0, file.seek(0, os.SEEK_END) - 1))
                after_a_torn_line = b"" if file.read(1) in (b"", b"\n") else b"\n"
                file.write(after_a_torn_line + json.dumps(entry).encode() + b"\n")
                sync_file(file)
            sync_folder(self.path.parent)
        except OSError as error:
            raise RecordError(f"cannot save your answer to {self.path}: {error.strerror}") from None
        self.catch_up()
        return self.practised[key_of(answered.position)]

    def due(self) -> list[Practised]:
        """The longest overdue first."""
        moment, cards = now(), ((each.card, each) for each in self.practised.values())
        due = [(card.due, each) for card, each in cards if card and card.due <= moment]
        return [each for _, each in sorted(due, key=lambda pair: pair[0])]

    def _take(self, line: bytes) -> None:
        if not line.strip():
            return
        try:
            answered = self._parsed(json.loads(line))
        except (ValueError, TypeError, KeyError, OverflowError, RecursionError):
            self.problems.append(f"{self.path}, line {self._lines + 1}: damaged, and passed over")
            return
        key = key_of(answered.position)
        before = self.practised.get(key, Practised(answered.position, answered.themes, 0, 0, None))
        self.practised[key] = before._replace(
            answers=before.answers + 1,
            misses=before.misses + (not answered.right),
            card=_scheduled(before.card, answered),
        )

    def _parsed(self, entry: dict[str, Any]) -> Answered:
        if entry["version"] > VERSION:
            raise RecordError(f"{self.path} has a newer format: upgrade crib-peg")
        time = datetime.fromisoformat(entry["time"]).astimezone(UTC)
        position, themes = dict(entry["position"]), tuple(map(str, entry["themes"]))
        right, own = bool(entry["right"]), bool(entry["own"])
        return Answered(time, position, themes, str(entry["answer"]), right, own)


def _scheduled(card: fsrs.Card | None, answered: Answered) -> fsrs.Card | None:
    rating = fsrs.Rating.Good if answered.right else fsrs.Rating.Again
    if card is None:
        if answered.right and not answered.own:
            return None
        if answered.right:  # it was missed only at the table, so it need not come back today
            rating = fsrs.Rating.Easy
        card = fsrs.Card(card_id=0)
    return _SCHEDULER.review_card(card, rating, answered.time)[0]
