"""The file format that every table shares: Parquet, with a version, parameters and a checksum.

A browser has no pyarrow, so the app's build *packs* each table as a zip of Zstandard frames: a
header, and an array for each column or each part. The app checks them as it downloads them.
Most parts are in further zips, in a folder of the table's name, so that advice need not wait for
them all.
"""

import hashlib
import io
import json
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import asdict, dataclass
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from crib_peg.cribbage.errors import TableError
from crib_peg.system.environment import IN_A_BROWSER, quote_argument
from crib_peg.system.files import replacing
from crib_peg.tables.catalogue import CATALOGUE, SHIPPED

Columns = dict[str, NDArray[Any]]  # numbers or text, one row each; a 2-D array is a list a row

_KEY = b"crib_peg"

if TYPE_CHECKING:
    from zipfile import ZipFile

PACKED_SUFFIX = ".zip"
_HEADER = "header"
_PLACES = "places"  # the zip that each part is in
_PACKED_LEVEL = 19


class NotDownloaded(BaseException):
    """The app has yet to fetch this file. Like Ctrl-C, it passes through every handler."""


@dataclass(frozen=True)
class Header:
    name: str
    version: int
    parameters: dict[str, Any]
    inputs: dict[str, str]  # the checksums of the tables that it was built from
    checksum: str


def write(
    folder: Path,
    name: str,
    columns: Columns,
    parameters: Mapping[str, Any],
    inputs: Mapping[str, str] | None = None,
) -> Header:
    import pyarrow as pa

    def convert(values: NDArray[Any]) -> Any:
        if values.ndim == 1:
            return pa.array(values)
        return pa.FixedSizeListArray.from_arrays(pa.array(values.ravel()), values.shape[1])

    header = make_header(name, parameters, inputs or {}, columns)
    write_arrow(folder, header, pa.table({key: convert(value) for key, value in columns.items()}))
    return header


def make_header(
    name: str, parameters: Mapping[str, Any], inputs: Mapping[str, str], columns: Columns
) -> Header:
    digest = hashlib.sha256(json.dumps([parameters, inputs], sort_keys=True).encode())
    for key, values in columns.items():
        digest.update(f"{key} {values.dtype.str} {values.shape}".encode())
        digest.update(np.ascontiguousarray(values).view(np.uint8).data)
    version = CATALOGUE[name].version
    return Header(name, version, dict(parameters), dict(inputs), digest.hexdigest())


def write_arrow(folder: Path, header: Header, table: Any, **options: Any) -> None:
    import pyarrow.parquet as pq

    table = table.replace_schema_metadata({_KEY: json.dumps(asdict(header))})
    with replacing(folder / f"{header.name}.parquet", TableError) as file:
        pq.write_table(
            table,
            file,
            compression="zstd",
            compression_level=17,
            write_statistics=False,
            write_page_checksum=True,
            **options,
        )


@contextmanager
def _reading(path: Path, metadata: Any = None) -> Iterator[tuple[Header, Any]]:
    """A table's header and its `ParquetFile`. Any failure inside is reported as damage."""
    from pyarrow import ArrowException
    from pyarrow.parquet import ParquetFile

    name = path.stem
    try:
        with path.open("rb") as file:
            reader = ParquetFile(
                file, metadata=metadata, pre_buffer=False, page_checksum_verification=True
            )
            header = Header(**json.loads(reader.metadata.metadata[_KEY]))
            if header.name != name:
                raise ValueError(f"it holds the {header.name} table")
            if header.version > CATALOGUE[name].version:
                raise TableError(
                    f"{path} has format {header.version}, which is newer than this crib-peg reads"
                    f"\nupgrade crib-peg, or rebuild it: {rebuild_command(path)}"
                )
            yield header, reader
    except (OSError, ArrowException, ValueError, KeyError, TypeError, IndexError) as error:
        if isinstance(error, FileNotFoundError):
            fault = "missing"
        elif isinstance(error, PermissionError):
            fault = "not readable"
        else:
            fault = "damaged"
        raise TableError(
            f"the table {path} is {fault}\nrebuild it: {rebuild_command(path)}"
        ) from error


def rebuild_command(path: Path) -> str:
    command = f"crib-peg tables build {CATALOGUE[path.stem].target} --tables"
    if path.parent == SHIPPED:
        return f"{command} DIR, then use --tables DIR (or reinstall crib-peg)"
    return f"{command} {quote_argument(str(path.parent))}"


def read(path: Path) -> tuple[Header, Columns]:
    """A whole table, checked against its checksum."""
    if IN_A_BROWSER:
        return _read_packed(path)
    with _reading(path) as (header, reader):
        columns = to_columns(reader.read(use_threads=False))
        check(header, columns)
    return header, columns


def read_header(path: Path) -> Header:
    with _reading(path) as (header, _):
        return header


class InParts:
    """A table whose row groups each have one row, and are read one at a time."""

    def __init__(self, path: Path) -> None:
        self._path, self._metadata = path, None

    def part(self, row: int, column: str) -> Any:
        """The bytes of one cell."""
        if IN_A_BROWSER:
            return _member(self._path.parent / _places(self._path)[row], str(row))
        with _reading(self._path, self._metadata) as (_, reader):
            self._metadata = reader.metadata  # which takes longer to parse than a part
            return reader.read_row_group(row, [column], use_threads=False).column(0)[0].as_buffer()

    def verify(self, columns: Columns) -> None:
        with _reading(self._path) as (header, _):
            check(header, columns)


def check(header: Header, columns: Columns) -> None:
    fresh = make_header(header.name, header.parameters, header.inputs, columns)
    if fresh.checksum != header.checksum:
        raise ValueError("wrong checksum")


def to_columns(table: Any) -> Columns:
    """Arrow to numpy by the only ways that do not import pandas."""
    columns = {}
    for name, column in zip(table.column_names, table.columns, strict=True):
        array = column.chunk(0) if column.num_chunks == 1 else column.combine_chunks()
        if str(array.type) == "string":
            columns[name] = np.array(array.to_pylist())
        elif hasattr(array, "values"):
            columns[name] = np.from_dlpack(array.values).reshape(len(array), -1)
        else:
            columns[name] = np.from_dlpack(array)
    return columns


def pack(
    header: Header, columns: Columns, parts: Iterable[tuple[str, Any]] = ()
) -> dict[str, bytes]:
    """The table's zips, by name. Each part comes with the name of the zip that it is for."""
    layouts = {name: (column.dtype.str, column.shape) for name, column in columns.items()}
    zips = {header.name: {name: column.tobytes() for name, column in columns.items()}}
    zips[header.name][_HEADER] = json.dumps([asdict(header), layouts]).encode()
    places = []
    for row, (place, part) in enumerate(parts):
        zips.setdefault(place, {})[str(row)] = part
        places.append(place)
    if places:
        zips[header.name][_PLACES] = json.dumps(places).encode()
    return {name + PACKED_SUFFIX: _zipped(members) for name, members in zips.items()}


def _zipped(members: Mapping[str, Any]) -> bytes:
    from zipfile import ZipFile, ZipInfo

    import pyarrow as pa

    from crib_peg.system.workers import on_threads

    frames = on_threads(
        lambda data: pa.Codec("zstd", _PACKED_LEVEL).compress(data), members.values()
    )
    with ZipFile(out := io.BytesIO(), "w") as archive:
        for name, frame in zip(members, frames, strict=True):
            archive.writestr(ZipInfo(name), frame.to_pybytes())
    return out.getvalue()


def _read_packed(path: Path) -> tuple[Header, Columns]:
    fields, layouts = json.loads(_member(path, _HEADER))
    columns = {
        name: np.frombuffer(_member(path, name), dtype).reshape(shape)
        for name, (dtype, shape) in layouts.items()
    }
    return Header(**fields), columns


@cache
def _places(path: Path) -> list[str]:
    places: list[str] = json.loads(_member(path, _PLACES))
    return places


def _member(path: Path, name: str) -> bytes:
    data: bytes = import_module("compression.zstd").decompress(_archive(path).read(name))
    return data


@cache
def _archive(path: Path) -> "ZipFile":
    from zipfile import ZipFile

    try:
        return ZipFile(path.with_suffix(PACKED_SUFFIX))
    except FileNotFoundError as error:
        raise NotDownloaded(error.filename) from None
