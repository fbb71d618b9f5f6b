"""The processor's cores, and threads to use them."""

import os
import sys
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager


def most_workers() -> int:
    """How many worker processes can be started."""
    if sys.platform == "win32":
        return 61  # the most that ProcessPoolExecutor can wait on there
    return 1024


def cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


@contextmanager
def threads() -> Iterator[ThreadPoolExecutor]:
    """One for each core. Work not yet begun is dropped on leaving, so Ctrl-C is prompt."""
    pool = ThreadPoolExecutor(cores())
    try:
        yield pool
    finally:
        pool.shutdown(cancel_futures=True)
