"""Where the user's data and the compiled kernels are kept."""

import os
from pathlib import Path

Folder = str | os.PathLike[str]
FilePath = str | os.PathLike[str]
Stamp = tuple[object, ...]


def stamp(path: Path) -> Stamp:
    """It changes whenever the file does, even if that keeps its size and its date."""
    try:
        status = path.stat()
    except OSError:  # reading it will name the fault
        return (str(path),)
    return str(path), status.st_size, status.st_mtime_ns, status.st_ctime_ns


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
