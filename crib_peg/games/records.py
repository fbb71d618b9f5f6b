"""Game records: a header, and then a line for each event, written before the event is accepted."""

import os
import re
import secrets
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, suppress
from datetime import datetime
from pathlib import Path
from typing import IO, NamedTuple

from crib_peg.cribbage.errors import InputError, NotationError, RecordError
from crib_peg.cribbage.notation.tokens import tidy
from crib_peg.games.events import Event, parse_event
from crib_peg.games.state import OVER, GameState
from crib_peg.requests.wording import in_words
from crib_peg.system.folders import data_folder
from crib_peg.system.locks import LockedError, is_locked, open_locked
from crib_peg.system.text import TextLine, decoded, numbered, read_file
from crib_peg.system.writing import make_folder, sync_file, sync_folder

VERSION = 1
SETTINGS = (
    "mode",
    "started",
    "opponent",
    "level",
    "seed",
    "objective",
    "slip",
    "holds",
    "effort",
    "tutor",
)
_TITLE = re.compile(r"crib-peg\s+record\s+([0-9]{1,4})\.?")
_TITLE_WITHIN = 5  # lines


class Step(NamedTuple):
    event: Event | None  # None for a line that could not be used
    state: GameState


class Contents(NamedTuple):
    settings: dict[str, str]
    steps: list[Step]  # those that were not undone
    problems: list[TextLine]  # the first bad line of each deal, and why


def records_folder() -> Path:
    return data_folder() / "records"


def all_records() -> list[Path]:
    """The last played first."""

    def played(path: Path) -> float:
        with suppress(OSError):
            return path.stat().st_mtime
        return 0

    return sorted(records_folder().glob("*.crib"), key=played, reverse=True)


def is_record(lines: Sequence[TextLine]) -> bool:
    return _find_title(lines) is not None


def _find_title(lines: Sequence[TextLine]) -> tuple[int, int] | None:
    """Its index, and the version that it names."""
    for index, line in enumerate(lines[:_TITLE_WITHIN]):
        with suppress(NotationError):
            if found := _TITLE.fullmatch(tidy(line.text, "the line").strip()):
                return index, int(found[1])
    return None


def read_contents(text: str) -> Contents:
    """After a bad line, the rest of its deal is passed over."""
    lines = numbered(text)
    title = _find_title(lines)
    if title is None:
        raise RecordError(f'it is not a game record, which starts "crib-peg record {VERSION}."')
    title_index, version = title
    if version > VERSION:
        raise RecordError(f"the record has format {version}, which is newer: upgrade crib-peg")
    if _is_torn(text):
        lines.pop()
    contents = Contents({}, [], [])
    for line in lines[title_index + 1 :]:
        key, *value = line.text.split(maxsplit=1)
        if key.lower() in SETTINGS and not contents.steps:
            contents.settings[key.lower()] = "".join(value).removesuffix(".")
        elif not key.startswith("#"):
            _read_step(contents, line)
    return contents


def _read_step(contents: Contents, line: TextLine) -> None:
    steps = contents.steps
    state = steps[-1].state if steps else GameState()
    broken = bool(steps) and steps[-1].event is None
    try:
        event = parse_event(line.text)
        if event.kind == "undo":
            del steps[max(0, len(steps) - event.number) :]
        elif broken and event.kind != "deal":
            steps.append(Step(None, state))
        else:
            steps.append(Step(event, state.after(event)))
    except InputError as error:
        if not broken:
            contents.problems.append(TextLine(line.number, in_words(error)))
        steps.append(Step(None, state))


def _is_torn(text: str) -> bool:
    """Whether its last line was cut short, as a power cut can leave it."""
    return not text.rstrip(" \t\x1a").endswith(("\n", "\r", "."))


def last_states(steps: Sequence[Step]) -> Iterator[GameState]:
    """The last state of each deal in which cards were kept."""
    for step, following in zip(steps, [*steps[1:], None], strict=False):
        ends = following is None or (following.event and following.event.kind == "deal")
        if ends and step.state.position:
            yield step.state


class Record:
    """A record that is open for writing, and that no other game can open meanwhile."""

    def __init__(self, path: Path, pending: str = "") -> None:
        self.path = path
        self._pending = pending  # text to write before the next event
        self._opened = ExitStack()
        self._file: IO[bytes] | None = None
        self._closed = False

    @classmethod
    def new(cls, settings: dict[str, str]) -> "Record":
        """Its file appears with the first event."""
        now = datetime.now().astimezone()
        settings = settings | {"started": now.isoformat(timespec="seconds")}
        name = f"{now:%Y-%m-%d-%H%M}-{settings['mode']}-{secrets.token_hex(3)}.crib"
        lines = (f"{key} {settings[key]}" for key in SETTINGS if key in settings)
        return cls(records_folder() / name, _as_lines([f"crib-peg record {VERSION}", *lines]))

    @classmethod
    def reopen(cls, path: Path) -> tuple["Record", Contents]:
        record = cls(path)
        read_file(path)  # for its errors
        try:
            file = record._open("r+b")
            data = file.read()
            text = decoded(data)
            contents = read_contents(text)
            if contents.problems:
                raise RecordError("line {}: {}".format(*contents.problems[0]))
            if b"\0" in data.rstrip(b"\0"):
                raise RecordError("it has been saved as UTF-16: save it as UTF-8 to go on")
            if _is_torn(text):
                file.truncate(max(data.rfind(b"\n"), data.rfind(b"\r")) + 1)
            elif not data.endswith((b"\n", b"\r")):
                record._pending = "\n"
        except (OSError, RecordError) as error:
            record.close()
            reason = error.strerror if isinstance(error, OSError) else error
            raise RecordError(f"cannot resume {path}: {reason}") from None
        return record, contents

    @classmethod
    def latest(cls, mode: str | None) -> tuple["Record", Contents]:
        """The last game that is neither finished nor open."""
        fault = f"there is no unfinished game to resume in {records_folder()}"
        for path in all_records():
            if mode is not None and f"-{mode}-" not in path.name:
                continue
            if _has_nothing_to_resume(path):
                continue
            if not is_locked(path):
                return cls.reopen(path)
            fault = "no unfinished game is free to resume: another crib-peg has it open"
        raise RecordError(fault)

    @property
    def exists(self) -> bool:
        return self._file is not None

    def append(self, events: Iterable[Event]) -> None:
        """All of them are on the disk when this returns, and none if it fails."""
        if self._closed:
            raise RecordError("the game has been closed: resume it to go on")
        data = (self._pending + _as_lines(map(str, events))).encode()
        try:
            _append_whole(self._file or self._create(), data)
        except OSError as error:
            raise RecordError(
                f"cannot save to {self.path}: {error.strerror}\n"
                "that entry was not taken: mend this, and give it again"
            ) from None
        self._pending = ""

    def close(self) -> None:
        self._closed = True
        if self._file is None or self._file.closed:
            return
        never_written = bool(self._pending) and self._file.seek(0, os.SEEK_END) == 0
        self._opened.close()
        if never_written:
            self.path.unlink(missing_ok=True)

    def _create(self) -> IO[bytes]:
        make_folder(self.path.parent)
        file = self._open("x+b")
        sync_folder(self.path.parent)
        return file

    def _open(self, mode: str) -> IO[bytes]:
        try:
            self._file = self._opened.enter_context(open_locked(self.path, mode))
        except LockedError:
            raise RecordError("another crib-peg has it open") from None
        return self._file


def _append_whole(file: IO[bytes], data: bytes) -> None:
    """If this fails, the file is cut back to what it was."""
    size = file.seek(0, os.SEEK_END)
    try:
        while data:
            written = file.write(data)
            data = data[written:]
        sync_file(file)
    except OSError:
        with suppress(OSError):
            file.truncate(size)
        raise


def _as_lines(entries: Iterable[str]) -> str:
    """Each ends in a full stop, by which a whole line is told from a torn one."""
    return "".join(f"{entry}.\n" for entry in entries)


def _has_nothing_to_resume(path: Path) -> bool:
    """Whether its game is over or never began. An unreadable one is left for `reopen` to report."""
    try:
        text = read_file(path)
        if "\n" not in text:
            return True
        steps = read_contents(text).steps
    except (InputError, RecordError):
        return False
    return not steps or steps[-1].state.stage == OVER
