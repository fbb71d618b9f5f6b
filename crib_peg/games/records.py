"""Game records: a title, the settings, and then a line for each event.

In an open game, each event is on the disk before it is accepted.
"""

import logging
import os
import re
import secrets
import zlib
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, suppress
from dataclasses import dataclass, field
from datetime import datetime
from itertools import takewhile
from pathlib import Path
from typing import IO, NamedTuple

from crib_peg.cribbage.errors import CribPegError, InputError, NotationError, RecordError, quoted
from crib_peg.cribbage.notation.tokens import tidy
from crib_peg.games.events import CORRECTED, UNCORRECTED, Event, parse_event
from crib_peg.games.settings import RECORDED
from crib_peg.games.state import OVER, PLAY, GameState
from crib_peg.inference.styles import OPPONENTS
from crib_peg.opponents.people import PERSON, STYLE
from crib_peg.system.files import (
    LockedError,
    atomic_write,
    data_folder,
    is_locked,
    make_folder,
    open_locked,
    sync_file,
    sync_folder,
)
from crib_peg.system.text import TextLine, decoded, numbered, read_file

TUTOR, RENEGE, CLAIM = "tutor", "renege", "claim"
WARNING = "warning"  # the first word of its line in a record
# By the kind of event held back. A go of mine is held back as the ruling that my card is dead.
_KINDS = {"discard": TUTOR, "keep": TUTOR, "me": TUTOR, "they": RENEGE, "dead": RENEGE}
_KINDS |= {"claim": CLAIM}

VERSION = 4
# The format in which each of these became a built-in opponent. Before it, the name was a person's.
BUILT_IN_SINCE = {"tournament": 3, "expert": 4}
STARTED = "started"  # the one line of the heading that is no setting
_HEADING_KEYS = (STARTED, *RECORDED)
_TITLE = re.compile(r"crib-peg\s+record\s+([0-9]{1,4})\.?")
_TITLE_WITHIN = 5  # lines
_SCORED_DEAL = re.compile(r"deal [0-9]+ \w+ [0-9]+-[0-9]+\.")  # as the program writes it

_TITLE_VERSION = re.compile(rb"(?im)^[^#\r\n]*?crib-peg\s+record\s+([0-9]+)")
_log = logging.getLogger(__name__)


class Pending(NamedTuple):
    """An entry that is held back for an answer: a costly choice, a renege, or a card to count.

    It is not a step of the game. In a record, it stands only until the next line.
    """

    event: Event
    sentence: str

    @property
    def kind(self) -> str:
        return _KINDS[self.event.kind]

    @property
    def version(self) -> int:
        """The first format of record that can say it."""
        return max(self.event.version, 3 if self.event.kind == "dead" else 2)

    @property
    def held_back(self) -> Event:
        return self.event._replace(kind="me") if self.kind == CLAIM else self.event

    def __str__(self) -> str:
        return f"{WARNING} {self.event}: {self.sentence.removesuffix('.')}"

    def applies_to(self, state: GameState) -> bool:
        """Whether it can still be answered, which an edit to the record may have changed."""
        if self.event.kind == "they":
            return state.stage == PLAY and state.my_position.false_go(*self.event.cards) is not None
        if self.event.kind == "dead":
            return state.my_false_go(self.event.cards) is not None
        with suppress(InputError):
            return bool(state.after(self.held_back))
        return False


def _parse_pending(text: str) -> Pending | None:
    """`text` follows the word warning. A bad one does no harm, as it was never part of the game."""
    held, _, sentence = text.partition(":")
    with suppress(InputError):
        if (event := parse_event(held)).kind in _KINDS and event.cards:
            return Pending(event, "".join(filter(str.isprintable, sentence)).strip())
    return None


class Step(NamedTuple):
    event: Event | None  # None for a line that could not be used
    state: GameState


class Correction(NamedTuple):
    """A changed card or a ruling. It enters the deal again, and so is undone as a whole."""

    length: int  # how many steps it left
    replaced: list[Step]  # the whole game before it


@dataclass
class Contents:
    """A game as its record has it."""

    settings: dict[str, str] = field(default_factory=dict)
    steps: list[Step] = field(default_factory=list)  # those that were not undone
    corrections: list[Correction] = field(default_factory=list)  # likewise
    damage: list[TextLine] = field(default_factory=list)  # the first bad line of each deal, and why
    torn: TextLine | None = None  # the same for a last line that may have been cut short
    pending: Pending | None = None  # a warning that has not been answered
    _before_undo: Sequence[Step] = ()  # the steps just before the latest undo

    @property
    def problems(self) -> list[TextLine]:
        return [*self.damage, self.torn] if self.torn else self.damage

    @property
    def is_broken(self) -> bool:
        """Whether the latest deal has a bad line."""
        return bool(self.steps) and self.steps[-1].event is None

    def take(self, event: Event) -> None:
        """Follow one line, whether it was read or has just been written."""
        steps, state = self.steps, last_state(self.steps)
        if event.kind == "undo":
            self._before_undo, self.steps = steps, steps[: max(0, len(steps) - event.number)]
        elif event.kind == CORRECTED:
            self.corrections.append(Correction(len(steps), list(self._before_undo)))
        elif event.kind == UNCORRECTED and self.corrections:
            self.steps = self.corrections.pop().replaced
        elif self.is_broken and event.kind != "deal":
            steps.append(Step(None, state))
        else:
            steps.append(Step(event, state.after(event)))


def records_folder() -> Path:
    return data_folder() / "records"


def all_records() -> list[Path]:
    """Every record, with the last played first."""

    def played(path: Path) -> float:
        with suppress(OSError):
            return path.stat().st_mtime
        return 0

    return sorted(records_folder().glob("*.crib"), key=played, reverse=True)


def is_record(lines: Sequence[TextLine]) -> bool:
    return _find_title(lines) is not None


def _find_title(lines: Sequence[TextLine]) -> tuple[int, int] | None:
    """The index of the title line, and the format that it names."""
    for index, line in enumerate(lines[:_TITLE_WITHIN]):
        with suppress(NotationError):
            if found := _TITLE.fullmatch(tidy(line.text, "the line").strip()):
                return index, int(found[1])
    return None


def _torn_line(text: str) -> TextLine | None:
    """A last line with neither a full stop nor a line ending, as a power cut can leave one."""
    text = text.rstrip("\0")
    if not numbered(text[max(text.rfind("\n"), text.rfind("\r")) + 1 :]):
        return None
    last = numbered(text)[-1]
    return None if last.text.endswith(".") or last.text.startswith("#") else last


def _split_record(text: str) -> tuple[int, list[TextLine]]:
    """A record's format, and its whole lines of settings and events."""
    lines = numbered(text.rstrip("\0"))
    title = _find_title(lines)
    if title is None:
        raise RecordError(f'it is not a game record, which starts "crib-peg record {VERSION}."')
    title_index, version = title
    if version > VERSION:
        raise RecordError(f"the record has format {version}, which is newer: upgrade crib-peg")
    if _torn_line(text):
        lines.pop()
    return version, [line for line in lines[title_index + 1 :] if not line.text.startswith("#")]


def read_contents(text: str) -> Contents:
    """Play a record through. After a bad line, the rest of its deal is passed over."""
    contents = _read_lines(*_split_record(text))
    if torn := _torn_line(text):
        why = "has no full stop, so it may have been cut short, and was not taken"
        contents.torn = TextLine(torn.number, f"{quoted(torn.text)} {why}")
    return contents


def read_last_deal(text: str) -> Contents:
    """As `read_contents`, but quicker: it starts from the last deal whose line gives the board."""
    version, lines = _split_record(text)
    heading = list(takewhile(lambda line: line.text.split()[0].lower() in _HEADING_KEYS, lines))
    for start in reversed(range(len(lines))):
        if _SCORED_DEAL.fullmatch(lines[start].text):
            contents = _read_lines(version, heading + lines[start:])
            first = contents.steps[0].event if contents.steps else None
            if first and first.kind == "deal" and first.scores:  # if not, that deal was undone
                return contents
    return _read_lines(version, lines)


def _read_lines(version: int, lines: Sequence[TextLine]) -> Contents:
    contents, pending = Contents(), None
    for line in lines:
        first, *rest = line.text.split(maxsplit=1)
        key, value, pending = first.lower(), "".join(rest), None
        if key in _HEADING_KEYS and not contents.steps:
            contents.settings[key] = value.removesuffix(".")
        elif key == WARNING:
            pending = _parse_pending(value)
        else:
            try:
                contents.take(parse_event(line.text))
            except InputError as error:
                if not contents.is_broken:
                    contents.damage.append(TextLine(line.number, error.in_words()))
                contents.steps.append(Step(None, last_state(contents.steps)))
    if (opponent := contents.settings.get("opponent", "")).lower() in OPPONENTS:
        # The record says which is meant, whatever profiles there are by now.
        is_built_in = opponent in OPPONENTS and version >= BUILT_IN_SINCE.get(opponent, 1)
        contents.settings["opponent"] = (STYLE if is_built_in else PERSON) + opponent
    if pending and pending.applies_to(last_state(contents.steps)):
        contents.pending = pending
    return contents


def steps_from(state: GameState, events: Sequence[Event]) -> list[Step]:
    steps = []
    for event in events:
        state = state.after(event)
        steps.append(Step(event, state))
    return steps


def last_state(steps: Sequence[Step]) -> GameState:
    return steps[-1].state if steps else GameState()


def news_of(steps: Sequence[Step]) -> list[str]:
    return [line for step in steps for line in step.state.news]


def last_states(steps: Sequence[Step]) -> Iterator[GameState]:
    """The last state of each deal in which cards were kept."""
    for step, following in zip(steps, [*steps[1:], None], strict=False):
        ends = following is None or (following.event and following.event.kind == "deal")
        if ends and step.state.position:
            yield step.state


class Record:
    """A record that is open for writing, and that no other game can open meanwhile.

    An editor heeds no lock, so before each write the file is checked against what it should hold.
    """

    def __init__(self, path: Path, heading: bytes = b"") -> None:
        self.path = path
        self._heading = heading  # of a new record, to write with its first event
        self._saved = b""  # all that the file should hold
        self._opened = ExitStack()
        self._file: IO[bytes] | None = None
        self._closed = False

    @classmethod
    def new(cls, settings: dict[str, str]) -> "Record":
        """Its file appears with the first event."""
        now = datetime.now().astimezone()
        settings = settings | {STARTED: now.isoformat(timespec="seconds")}
        name = f"{now:%Y-%m-%d-%H%M}-{settings['mode']}-{secrets.token_hex(3)}.crib"
        lines = (f"{key} {value}" for key, value in settings.items())
        return cls(records_folder() / name, _as_lines([f"crib-peg record {VERSION}", *lines]))

    @classmethod
    def reopen(cls, path: Path) -> tuple["Record", Contents]:
        """The file is left as it is until the next event."""
        record = cls(path)
        read_file(path)  # for its errors
        try:
            data = record._open().read()
            contents = read_contents(decoded(data))
            if contents.damage:
                raise RecordError("line {}: {}".format(*contents.damage[0]))
            _refuse_utf_16(data)
        except (OSError, RecordError) as error:
            record._release()
            reason = error.strerror if isinstance(error, OSError) else error
            raise RecordError(f"cannot resume {path}: {reason}") from None
        record._saved = data
        return record, contents

    @classmethod
    def latest(cls, mode: str | None) -> tuple["Record", Contents]:
        """The last game that is neither finished nor open."""
        fault = f"there is no unfinished game to resume in {records_folder()}"
        for path in all_records():
            if (mode and f"-{mode}-" not in path.name) or _has_nothing_to_resume(path):
                continue
            if not is_locked(path):
                return cls.reopen(path)
            fault = "no unfinished game is free to resume: another crib-peg has it open"
        raise RecordError(fault)

    @property
    def exists(self) -> bool:
        return bool(self._saved) and os.path.exists(self.path)  # noqa: PTH110 (it never raises)

    def is_untouched(self) -> bool:
        """Whether its path still leads to the open file, and that holds just what was saved."""
        with suppress(OSError):
            if self._file and os.path.samestat(os.fstat(self._file.fileno()), self.path.stat()):
                self._file.seek(0)
                return self._file.read() == self._saved
        return False

    def append(self, events: Sequence[Event | Pending]) -> None:
        """All of them are on the disk when this returns, and none if it fails."""
        if self._closed:
            raise RecordError("the game has been closed: resume it to go on")
        try:
            file = self._checked_file()
            data = _with_whole_lines(self._saved or self._heading)
            data = _with_format(max(event.version for event in events), data)
            data += _as_lines([str(event) for event in events])
            _rewrite(file, self._saved, data)
        except OSError as error:
            mend = "that entry was not taken: mend this, and give it again"
            raise RecordError(f"cannot save to {self.path}: {error.strerror}\n{mend}") from None
        except RecordError as error:
            mend = "that entry was not taken: quit, and resume the game as the record has it"
            raise RecordError(f"{error}\n{mend}") from None
        self._saved = data

    def close(self) -> None:
        """An editor may have saved over the last entries. A record that was deleted stays so."""
        if self._closed:
            return
        self._closed = True
        try:
            if self.exists:
                self._checked_file()
        except OSError as error:
            _log.warning("cannot save to %s: %s", self.path, error.strerror)
        except RecordError as error:
            _log.warning("%s", error)
        never_written = not self._saved and self.is_untouched()
        self._release()
        if never_written:
            self.path.unlink(missing_ok=True)

    def _checked_file(self) -> IO[bytes]:
        """The file that is at the path now, holding all that was saved."""
        if self._file is not None and self.is_untouched():
            return self._file
        self._release()
        if not self.path.exists():
            make_folder(self.path.parent)
            self.path.touch()
            sync_folder(self.path.parent)
        found = self.path.read_bytes()
        try:
            file = self._open()
            mended = _with_lost_entries(found, self._saved)
        except CribPegError as error:
            self._release()
            raise RecordError(f"cannot save to {self.path}: {error}{self._copy(found)}") from None
        _rewrite(file, found, mended)
        if self._saved and mended != found:
            _log.warning("%s had lost entries of the open game: they are put back", self.path)
        self._saved = mended
        return file

    def _copy(self, found: bytes) -> str:
        """Keep what was saved beside the record, unless that still has it all. Say where."""
        with suppress(CribPegError):
            if _starts_with(_entries(found), _entries(self._saved)):
                return ""
        copy = self.path.with_suffix(f".{zlib.crc32(self._saved):08x}.bak")
        with atomic_write(copy) as file:
            file.write(self._saved)
        return f"; the game as it was is beside it, in {copy.name}"

    def _open(self) -> IO[bytes]:
        try:
            self._file = self._opened.enter_context(open_locked(self.path, "r+b"))
        except LockedError:
            raise RecordError("another crib-peg has it open") from None
        return self._file

    def _release(self) -> None:
        self._opened.close()
        self._file = None


def _with_lost_entries(found: bytes, saved: bytes) -> bytes:
    """What another program has left in a record, with any of the last entries that it lacks.

    Its comments and layout are kept. A change to the game itself is refused.
    """
    if not found.strip():
        return saved
    _refuse_utf_16(found)
    theirs, ours = _entries(found), _entries(saved)
    if not _starts_with(ours, theirs):
        raise RecordError("it was edited while the game was open")
    missing = "".join(f"{line.text}\n" for line in ours[len(theirs) :])
    if not missing:
        return found
    version, _ = _split_record(decoded(saved))
    return _with_format(version, _with_whole_lines(found)) + missing.encode()


def _entries(data: bytes) -> list[TextLine]:
    return _split_record(decoded(data))[1]


def _starts_with(lines: Sequence[TextLine], start: Sequence[TextLine]) -> bool:
    def words(some: Sequence[TextLine]) -> list[list[str]]:
        return [line.text.removesuffix(".").split() for line in some]

    return words(lines[: len(start)]) == words(start)


def _refuse_utf_16(data: bytes) -> None:
    if b"\0" in data.rstrip(b"\0"):
        raise RecordError("it has been saved as UTF-16: save it as UTF-8 to go on")


def _with_whole_lines(data: bytes) -> bytes:
    """Ready for another line. One that may have been cut short is kept, as a comment."""
    data = data.rstrip(b"\0")  # which a power cut can leave
    if data.endswith((b"\n", b"\r")):
        return data
    if _torn_line(decoded(data)):
        start = max(data.rfind(b"\n"), data.rfind(b"\r")) + 1
        data = data[:start] + b"# not taken: " + data[start:]
    return data + b"\n"


def _with_format(version: int, data: bytes) -> bytes:
    """With a title that names at least this format."""
    title = _TITLE_VERSION.search(data)
    if title is None or int(title[1]) >= version:
        return data
    data = data[: title.start(1)] + str(version).encode() + data[title.end(1) :]
    for name, since in BUILT_IN_SINCE.items():
        if int(title[1]) < since <= version:  # from now on, only a capital makes it a person's
            line = rf"(?m)^(\s*(?i:opponent)\s+){name}(?=\.?\s*$)"
            data = re.sub(line.encode(), rb"\1" + name.capitalize().encode(), data)
    return data


def _rewrite(file: IO[bytes], old: bytes, new: bytes) -> None:
    """Write only from where they differ. If this fails, the file is put back as it was."""
    if new == old:
        return
    start = len(os.path.commonprefix([old, new]))  # noqa: RUF071 (these are bytes, not paths)
    try:
        _write_from(file, start, new)
        sync_file(file)
    except OSError:
        with suppress(OSError):
            _write_from(file, start, old)
        raise


def _write_from(file: IO[bytes], start: int, data: bytes) -> None:
    file.seek(start)
    while start < len(data):
        start += file.write(data[start:])
    file.truncate()


def _as_lines(entries: Sequence[str]) -> bytes:
    """Each ends in a full stop, by which a whole line is told from a torn one."""
    return "".join(f"{entry}.\n" for entry in entries).encode()


def _has_nothing_to_resume(path: Path) -> bool:
    """Whether its game is over or never began. An unreadable one is left for `reopen` to report."""
    with suppress(InputError, RecordError):
        text = read_file(path)
        steps = read_contents(text).steps if len(numbered(text)) > 1 else []
        return not steps or steps[-1].state.stage == OVER
    return False
