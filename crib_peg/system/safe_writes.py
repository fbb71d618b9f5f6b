"""Writing files so that a crash or a power cut leaves none half-written."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO

from crib_peg.cribbage.errors import CribPegError


@contextmanager
def atomic_write(path: Path, *, private: bool = False) -> Iterator[IO[bytes]]:
    """A file that takes the place of `path` once it is whole. A pipe or device is just written.

    Only its owner can read a `private` one.
    """
    if path.exists() and not path.is_file():
        with path.open("wb") as file:
            yield file
        return
    target = Path(os.path.realpath(path))
    partial = target.with_name(f".{target.name}.{os.urandom(4).hex()}.partial")
    make_folder(target.parent)
    try:
        partial.touch(0o600 if private else 0o666, exist_ok=False)
        with partial.open("wb") as file:
            yield file
            sync_file(file)
        partial.replace(target)
        sync_folder(target.parent)
    finally:
        with suppress(OSError):
            partial.unlink()


@contextmanager
def replacing(
    path: Path, failure: type[CribPegError] = CribPegError, *, private: bool = False
) -> Iterator[IO[bytes]]:
    """`atomic_write` for a file that the user asked for: `failure` names it, and the cause."""
    try:
        with atomic_write(path, private=private) as file:
            yield file
    except BrokenPipeError:
        raise
    except OSError as error:
        raise failure(f"cannot write {path}: {error.strerror or error}") from None


def make_folder(folder: Path) -> None:
    """Make it and any missing parents, so that they outlast a power cut."""
    missing = [each for each in (folder, *folder.parents) if not each.exists()]
    folder.mkdir(parents=True, exist_ok=True)
    for made in missing:
        sync_folder(made.parent)


def sync_file(file: IO[bytes]) -> None:
    """Return once its contents are on the disk."""
    file.flush()
    _sync(file.fileno())


def sync_folder(folder: Path) -> None:
    """Return once the names in it are on the disk."""
    with suppress(OSError):  # Windows, and some file systems, cannot do this
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            _sync(descriptor)
        finally:
            os.close(descriptor)


def _sync(descriptor: int) -> None:
    os.fsync(descriptor)
    if sys.platform == "darwin":  # where fsync stops at the drive's own cache
        import fcntl

        with suppress(OSError):  # a network drive may not offer it
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
