"""Making a process of our own start quickly."""

import gc
import os
import sys

_CLOUD_MODULES = ("pyarrow._azurefs", "pyarrow._gcsfs", "pyarrow._hdfs", "pyarrow._s3fs")


def speed_up_imports() -> None:
    """Settings for the whole process, which a command or a worker may choose, and a library not."""
    # Loading numba makes a million objects that never die: looking for cycles among them, and
    # taking them apart at exit, would be a quarter of the time that advice takes.
    gc.set_threshold(1_000_000)
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # its idle threads spin, and slow ours
    # pyarrow.parquet loads every cloud file system that it can, and we read only local files.
    # None marks a module as absent, as these are in some builds of pyarrow.
    for module in _CLOUD_MODULES:
        sys.modules.setdefault(module, None)  # type: ignore[arg-type]
