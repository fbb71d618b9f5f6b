"""Work that was done before, kept on disk. It is all worked out afresh if it is lost or damaged."""

import hashlib
import os
import pickle
import shutil
import time
import zlib
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any, TypeVar

from crib_peg.system.folders import Folder, cache_folder
from crib_peg.system.writing import atomic_write
from crib_peg.tables.catalogue import CATALOGUE
from crib_peg.tables.folders import table_folder, table_path

_KEPT_SECONDS = 30 * 24 * 3600  # for what other code or other tables worked out

_Value = TypeVar("_Value")


class Cache:
    """A key is any plain value, which is told apart from others by its `repr`."""

    def __init__(self, tables: Folder | None) -> None:
        folder = table_folder(tables)
        stamps = [_stamp(table_path(folder, name)) for name in CATALOGUE]
        self._folder = cache_folder() / "study" / digest((_source_stamps(), stamps))[:16]

    def get(self, key: object) -> Any:
        """None if it is not there."""
        with suppress(OSError, zlib.error):  # zlib has a checksum
            return pickle.loads(zlib.decompress((self._folder / digest(key)).read_bytes()))
        return None

    def put(self, key: object, value: object) -> None:
        with suppress(OSError):
            if not self._folder.exists():
                self._prune()
            with atomic_write(self._folder / digest(key)) as file:
                file.write(zlib.compress(pickle.dumps(value)))

    def remembered(self, key: object, work: Callable[[], _Value]) -> _Value:
        value: _Value | None = self.get(key)
        if value is None:
            value = work()
            self.put(key, value)
        return value

    def _prune(self) -> None:
        for other in self._folder.parent.glob("[0-9a-f]" * len(self._folder.name)):
            if time.time() - other.stat().st_mtime > _KEPT_SECONDS:
                shutil.rmtree(other, ignore_errors=True)


def digest(value: object) -> str:
    data = value if isinstance(value, bytes) else repr(value).encode(errors="backslashreplace")
    return hashlib.sha256(data).hexdigest()[:32]


@cache
def _source_stamps() -> list[tuple[str, int, int]]:
    stamps = []
    for folder, _, names in os.walk(Path(__file__).parents[1], followlinks=True):
        stamps += [_stamp(Path(folder, name)) for name in names if name.endswith(".py")]
    return sorted(stamps)


def _stamp(path: Path) -> tuple[str, int, int]:
    status = path.stat()
    return str(path), status.st_size, status.st_mtime_ns
