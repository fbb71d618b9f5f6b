"""Where the user's data and the compiled kernels are kept."""

import os
from pathlib import Path

Folder = str | os.PathLike[str]
FilePath = str | os.PathLike[str]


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
