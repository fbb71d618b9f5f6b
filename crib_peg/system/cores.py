"""The processor's cores, and threads to use them."""

import multiprocessing
import os
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import cache
from typing import TypeVar

from crib_peg.system.browser import IN_A_BROWSER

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
    if IN_A_BROWSER:
        return 1
    from loky import cpu_count

    return int(cpu_count())


def spare_cores() -> int:
    """None in a worker process, whose fellows are using them."""
    return 0 if IN_A_BROWSER or multiprocessing.parent_process() else cores() - 1


@contextmanager
def threads() -> Iterator[ThreadPoolExecutor]:
    """One for each of our cores. Work not begun is dropped on leaving, so Ctrl-C is prompt."""
    pool = ThreadPoolExecutor(1 + spare_cores())
    try:
        yield pool
    finally:
        pool.shutdown(cancel_futures=True)


def on_threads(work: Callable[[_Task], _Result], tasks: Iterable[_Task]) -> Iterator[_Result]:
    """Each result in order. With no core to spare, this thread does it all."""
    if not spare_cores():
        yield from map(work, tasks)
        return
    with threads() as pool:
        yield from pool.map(work, tasks)


def ahead_of_need(work: Callable[[], _Result]) -> Callable[[], _Result]:
    """Start it in the background, where there are threads. Call what this gives for its result."""
    if IN_A_BROWSER:
        return work
    thread = ThreadPoolExecutor(1)
    result = thread.submit(work).result
    thread.shutdown(wait=False)
    return result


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
