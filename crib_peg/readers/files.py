"""The deals and game records in any number of files and folders."""

import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from pathlib import Path

from crib_peg.cribbage.errors import CribPegError, InputError
from crib_peg.readers.formats import joined, read_data
from crib_peg.readers.results import BadLine, DealsRead, printable
from crib_peg.system.text import read_bytes

_HIDDEN = (".", "~$")  # the second is Excel's mark on a workbook that is open

Source = tuple[str, Callable[[], bytes]]  # a file's name, and a way to read it


def list_files(paths: Iterable[str | os.PathLike[str]]) -> list[Source]:
    """Each file once, in order, with a folder's files by name. A missing path is an error."""
    files = {os.path.realpath(file): file for path in paths for file in _files(Path(path))}
    return [(printable(file), partial(read_bytes, file)) for file in files.values()]


def list_uploads(files: Iterable[tuple[str, bytes]]) -> list[Source]:
    return [(printable(name), partial(bytes, data)) for name, data in files]


def list_text(text: str) -> list[Source]:
    return list_uploads([("the text", text.encode(errors="replace"))])


def read_files(files: Sequence[Source], most: int | None = None) -> DealsRead:
    """There may be no deal in them. With `most`, any after so many in a file are not read."""
    several = []
    for source, read in files:
        try:
            deals, record = read_data(read(), source, most)
            if not (record or deals.found or deals.problems) and len(files) > 1:
                raise InputError("it holds no deal")
        except CribPegError as error:
            deals = DealsRead([], [BadLine(0, str(error), source)], 0)
        several.append(deals)
    return joined(several)


def _files(path: Path) -> Iterator[Path]:
    try:
        path.stat()
    except (OSError, ValueError):
        read_bytes(path)  # for its error
    if not path.is_dir():
        yield path
        return
    seen = set()  # a link may lead back to a folder above it
    for folder, folders, names in os.walk(path, onerror=_refuse_folder, followlinks=True):
        is_new = os.path.realpath(folder) not in seen
        seen.add(os.path.realpath(folder))
        folders[:] = sorted(name for name in folders if is_new and not name.startswith(_HIDDEN))
        for name in sorted(names):
            file = Path(folder, name)
            if not name.startswith(_HIDDEN) and (file.is_file() or not file.exists()):
                yield file  # reading a broken link names it


def _refuse_folder(error: OSError) -> None:
    raise InputError(f"cannot read {error.filename}: {error.strerror}")
