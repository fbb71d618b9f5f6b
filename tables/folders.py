"""What this machine offers: its cores, and where tables and compiled kernels are kept."""

import os
from pathlib import Path

from crib_peg.cribbage.errors import TableError

SHIPPED = Path(__file__).parent / "data"

Folder = str | os.PathLike[str]


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def cache_folder() -> Path:
    if chosen := os.environ.get("CRIB_PEG_CACHE"):
        return Path(chosen).expanduser().absolute()
    import platformdirs

    return platformdirs.user_cache_path("crib-peg", appauthor=False)


def data_folder() -> Path:
    """Where the user's records, profiles and regenerated tables are kept."""
    if chosen := os.environ.get("CRIB_PEG_DATA"):
        return Path(chosen).expanduser().absolute()
    import platformdirs

    return platformdirs.user_data_path("crib-peg", appauthor=False)


def build_folder(chosen: Folder | None = None) -> Path:
    """Where a build writes: the folder chosen, else the user's own."""
    return _chosen(chosen) or data_folder() / "tables"


def table_folder(chosen: Folder | None = None) -> Path:
    """Where tables are read: the folder chosen, else the shipped ones."""
    folder = _chosen(chosen)
    if folder is None:
        return SHIPPED
    try:
        found = any(folder.glob("*.parquet"))
    except (OSError, ValueError):
        found = False
    if not found:
        raise TableError(
            f"no tables in {str(folder)!r}: check --tables and CRIB_PEG_TABLES, "
            "or fill it with: crib-peg tables build --tables DIR"
        )
    return folder


def table_path(folder: Path, name: str) -> Path:
    """A table's file: the folder's own, or the shipped one where it has none."""
    path = folder / f"{name}.parquet"
    return path if path.exists() else SHIPPED / path.name


def _chosen(folder: Folder | None) -> Path | None:
    folder = folder or os.environ.get("CRIB_PEG_TABLES")
    return Path(os.path.expanduser(folder)).absolute() if folder else None  # noqa: PTH111
