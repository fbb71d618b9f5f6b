"""Work shared among processes, with its results in order."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Executor, Future
from itertools import chain, islice
from multiprocessing import current_process
from typing import TypeVar

from crib_peg.cribbage.errors import CribPegError

_AHEAD = 3  # tasks handed out for each worker, which bounds memory

_Task = TypeVar("_Task")
_Result = TypeVar("_Result")

before_exit: list[Callable[[], None]] = []  # what a worker does as it is stopped


class WorkerError(CribPegError):
    """A worker died, or could not be given its task."""


def batches(items: Sequence[_Task], size: int) -> Iterator[Sequence[_Task]]:
    return (items[first : first + size] for first in range(0, len(items), size))


def shared_out(
    work: Callable[[_Task], _Result], tasks: Iterable[_Task], workers: int
) -> Iterator[_Result]:
    """Each task's result. A lone task is done here, since a worker takes a second to start."""
    tasks = iter(tasks)
    opening = list(islice(tasks, workers))
    if len(opening) < 2 or current_process().daemon:  # which may have no children
        yield from map(work, chain(opening, tasks))
        return
    from crib_peg.system.processes import local_cores

    with local_cores(len(opening)) as pool:
        yield from in_order(pool, work, chain(opening, tasks), len(opening))


def in_order(
    executor: Executor, work: Callable[[_Task], _Result], tasks: Iterator[_Task], workers: int
) -> Iterator[_Result]:
    pending: deque[Future[_Result]] = deque()
    while True:
        wanted = list(islice(tasks, _AHEAD * workers - len(pending)))
        try:
            pending.extend(executor.submit(work, task) for task in wanted)
            if not pending:
                return
            result = pending.popleft().result()
        except CribPegError:
            raise
        except Exception as error:  # each kind of executor has failures of its own
            raise WorkerError(f"a worker failed: {str(error) or type(error).__name__}") from error
        yield result
