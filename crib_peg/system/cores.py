"""The processor's cores, and threads to use them."""

import multiprocessing
import os
import sys
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import cache
from typing import TypeVar

_Task = TypeVar("_Task")
_Result = TypeVar("_Result")


def most_workers() -> int:
    """How many worker processes can be started."""
    if sys.platform == "win32":
        return 61  # the most that ProcessPoolExecutor can wait on there
    return 1024


@cache
def cores() -> int:
    """Those that this process may use, by its affinity and any container's quota."""
    from loky import cpu_count

    return int(cpu_count())


def spare_cores() -> int:
    """None in a worker process, whose fellows are using them."""
    return 0 if multiprocessing.parent_process() else cores() - 1


@contextmanager
def threads() -> Iterator[ThreadPoolExecutor]:
    """One for each of our cores. Work not begun is dropped on leaving, so Ctrl-C is prompt."""
    pool = ThreadPoolExecutor(1 + spare_cores())
    try:
        yield pool
    finally:
        pool.shutdown(cancel_futures=True)


def on_every_core(work: Callable[[_Task], _Result], tasks: Sequence[_Task]) -> list[_Result]:
    """For tasks of about a millisecond. This thread takes its share, and any not yet begun."""
    if not spare_cores():
        return list(map(work, tasks))
    helpers = _helpers(os.getpid())
    handed_out = [helpers.submit(work, task) for task in reversed(tasks[1:])]
    results = [work(tasks[0])]
    for task, future in zip(tasks[1:], reversed(handed_out), strict=True):
        results.append(work(task) if future.cancel() else future.result())
    return results


@cache
def _helpers(process: int) -> ThreadPoolExecutor:
    """They are kept, since a thread is slow to start. A forked `process` needs its own."""
    return ThreadPoolExecutor(max(1, cores() - 1))
