"""Making a process of our own start quickly."""

import gc
import os
import sys

_CLOUD_MODULES = ("pyarrow._azurefs", "pyarrow._gcsfs", "pyarrow._hdfs", "pyarrow._s3fs")


def speed_up_imports() -> None:
    """Settings for the whole process, which a command or a worker may choose, and a library not."""
    gc.set_threshold(100_000)  # imports make many objects, and few of them die
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # its idle threads spin, and slow ours
    os.environ.setdefault("ARROW_DEFAULT_MEMORY_POOL", "system")  # its own keeps 50 MB more
    # pyarrow.parquet loads every cloud file system that it can, and we read only local files.
    # None marks a module as absent, as these are in some builds of pyarrow.
    for module in _CLOUD_MODULES:
        sys.modules.setdefault(module, None)  # type: ignore[arg-type]
