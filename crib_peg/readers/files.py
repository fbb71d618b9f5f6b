"""The deals and game records in any number of files and folders."""

import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

from crib_peg.cribbage.errors import CribPegError, InputError
from crib_peg.games.records import Contents
from crib_peg.readers.formats import joined, read_data
from crib_peg.readers.results import BadLine, DealsRead
from crib_peg.system.text import read_bytes

_HIDDEN = (".", "~$")  # the second is Excel's mark on a workbook that is open

Source = tuple[str, Callable[[], bytes]]  # a file's name, and a way to read it


class FilesRead(NamedTuple):
    deals: DealsRead  # of every file, records included
    records: dict[str, Contents]  # by the `source` that their deals have


def list_files(paths: Iterable[str | os.PathLike[str]]) -> list[Source]:
    """Each file once, in order, with a folder's files by name. A missing path is an error."""
    files = {os.path.realpath(file): file for path in paths for file in _files(Path(path))}
    return [(_printable(file), partial(read_bytes, file)) for file in files.values()]


def list_uploads(files: Iterable[tuple[str, bytes]]) -> list[Source]:
    return [(_printable(name), partial(bytes, data)) for name, data in files]


def list_text(text: str) -> list[Source]:
    return list_uploads([("the text", text.encode(errors="replace"))])


def read_paths(paths: Iterable[str | os.PathLike[str]]) -> FilesRead:
    return read_sources(list_files(paths))


def read_sources(files: Sequence[Source]) -> FilesRead:
    """There may be no deal in them. A file that cannot be used is a problem at line 0."""
    several: list[DealsRead] = []
    records: dict[str, Contents] = {}
    for source, read in files:
        try:
            deals, record = read_data(read(), source)
        except CribPegError as error:
            several.append(_unusable(source, str(error)))
            continue
        if record:
            records[source] = record
        elif not deals.found and not deals.problems and len(files) > 1:
            deals = _unusable(source, "it holds no deal")
        several.append(deals)
    return FilesRead(joined(several), records)


def read_uploads(files: Iterable[tuple[str, bytes]], most: int) -> DealsRead:
    """The same for files that were sent, by name. No more than `most` deals of each are read."""
    several = []
    for name, data in files:
        try:
            several.append(read_data(data, _printable(name), most)[0])
        except CribPegError as error:
            several.append(_unusable(_printable(name), str(error)))
    return joined(several)


def _files(path: Path) -> Iterator[Path]:
    try:
        path.stat()
    except (OSError, ValueError):
        read_bytes(path)  # for its error
    if not path.is_dir():
        yield path
        return
    for folder, folders, names in os.walk(path, onerror=_refuse_folder):
        folders[:] = sorted(name for name in folders if not name.startswith(_HIDDEN))
        for name in sorted(names):
            if not name.startswith(_HIDDEN) and Path(folder, name).is_file():
                yield Path(folder, name)


def _refuse_folder(error: OSError) -> None:
    raise InputError(f"cannot read {error.filename}: {error.strerror}")


def _printable(path: Path | str) -> str:
    return "".join(char if char.isprintable() else "?" for char in str(path))


def _unusable(source: str, fault: str) -> DealsRead:
    return DealsRead([], [BadLine(0, fault, source)], 0)
