"""The record of an open game. Each event is on the disk before it is accepted."""

import logging
import os
import re
import secrets
import zlib
from collections.abc import Sequence
from contextlib import ExitStack, suppress
from datetime import datetime
from pathlib import Path
from typing import IO

from crib_peg.cribbage.errors import CribPegError, InputError, RecordError
from crib_peg.games.events import Event
from crib_peg.games.records import (
    BUILT_IN_SINCE,
    STARTED,
    VERSION,
    Contents,
    Pending,
    all_records,
    read_contents,
    records_folder,
    split_record,
    torn_line,
)
from crib_peg.games.state import OVER
from crib_peg.system.files import (
    LockedError,
    atomic_write,
    is_locked,
    make_folder,
    open_locked,
    sync_file,
    sync_folder,
)
from crib_peg.system.text import TextLine, decoded, numbered, read_file

_TITLE_VERSION = re.compile(rb"(?im)^[^#\r\n]*?crib-peg\s+record\s+([0-9]+)")
_log = logging.getLogger(__name__)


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
    version, _ = split_record(decoded(saved))
    return _with_format(version, _with_whole_lines(found)) + missing.encode()


def _entries(data: bytes) -> list[TextLine]:
    return split_record(decoded(data))[1]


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
    if torn_line(decoded(data)):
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
