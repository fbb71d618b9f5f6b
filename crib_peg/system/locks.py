"""Opening a file for one writer at a time."""

import hashlib
import os
import sys
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import IO

from crib_peg.system.browser import IN_A_BROWSER


class LockedError(Exception):
    """Another process or thread has the file."""


@contextmanager
def open_locked(path: Path, mode: str) -> Iterator[IO[bytes]]:
    """The file, unbuffered. The lock ends with the block or the process, and never bars readers."""
    with ExitStack() as opened:
        file = opened.enter_context(path.open(mode, buffering=0))
        if IN_A_BROWSER:  # where each tab has its own copy, and only a fresh one can be stored
            yield file
            return
        from filelock import lock_descriptor

        locked = file
        if sys.platform == "win32":  # where a lock on the file itself would bar its readers
            locked = opened.enter_context(_stand_in(path).open("ab"))
        try:
            is_ours = lock_descriptor(locked.fileno(), blocking=False)
        except OSError as error:
            raise OSError(
                error.errno,
                f"the folder {path.parent} cannot lock files, as some network folders cannot: "
                "set CRIB_PEG_DATA to a folder on this machine",
            ) from None
        if not is_ours:
            raise LockedError(path)
        yield file


def is_locked(path: Path) -> bool:
    """False for a file that cannot be opened for writing at all."""
    try:
        with suppress(OSError), open_locked(path, "r+b"):
            pass
    except LockedError:
        return True
    return False


def _stand_in(path: Path) -> Path:
    """A temporary file that has one name however `path` is spelled."""
    name = hashlib.sha256(os.fsencode(os.path.normcase(path.resolve()))).hexdigest()[:16]
    return Path(tempfile.gettempdir()) / f"crib-peg-{name}.lock"
