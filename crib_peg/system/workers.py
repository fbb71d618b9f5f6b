"""Work shared among threads, worker processes or a cluster. Results are in order."""

import os
import signal
import sys
import threading
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from contextlib import contextmanager, suppress
from functools import cache
from itertools import chain, islice
from typing import TYPE_CHECKING, TypeVar

from crib_peg.cribbage.errors import CribPegError, Field, InputError, quoted
from crib_peg.system.environment import IN_A_BROWSER, speed_up_imports
from crib_peg.system.progress import Progress, no_progress

if TYPE_CHECKING:
    from multiprocessing.connection import Connection

_MOST_WORKERS_ON_WINDOWS = 60  # the most processes that an executor can wait on there
_MOST_HELPERS = 3  # threads. A lead has at most four cards to share among them and their caller
_CONNECT_SECONDS = 10
_AHEAD = 3  # tasks handed out for each worker, which bounds memory
# loky takes a worker that grows by 300 MB for a leak. Ours do, as they load tables and solves.
_WORKER_ENVIRONMENT = {"LOKY_MAX_MEMORY_LEAK_SIZE": "1e12"}

_Task = TypeVar("_Task")
_Result = TypeVar("_Result")

idle_work: deque[Callable[[], None]] = deque(maxlen=1)  # for the app, between its requests


@cache
def cores() -> int:
    """Those that this process may use, by its affinity and any container's quota."""
    if IN_A_BROWSER:
        return 1
    from loky import cpu_count

    return int(cpu_count())


def _has_one_core() -> bool:
    """As a worker process does, whose fellows are using the others."""
    processes = sys.modules.get("multiprocessing")  # which a worker has loaded, and advice need not
    return IN_A_BROWSER or bool(processes and processes.parent_process())


def spare_cores() -> int:
    return 0 if _has_one_core() else cores() - 1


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


def in_the_background(work: Callable[[], None]) -> None:
    """For work that nobody waits for. A browser has no threads, so there it should `give_way`."""
    if IN_A_BROWSER:
        idle_work.append(work)
    else:
        threading.Thread(target=work, daemon=True).start()


def on_every_core(work: Callable[[_Task], _Result], tasks: Sequence[_Task]) -> list[_Result]:
    """For tasks of about a millisecond. This thread takes its share, and any not yet begun."""
    if _has_one_core():
        return list(map(work, tasks))
    helpers = _helpers(os.getpid())
    handed_out = [helpers.submit(work, task) for task in reversed(tasks[1:])]
    results = [work(tasks[0])]
    for task, future in zip(tasks[1:], reversed(handed_out), strict=True):
        results.append(work(task) if future.cancel() else future.result())
    return results


@cache
def _helpers(process: int) -> ThreadPoolExecutor:
    """They are kept, since a thread is slow to start. A forked `process` needs its own.

    They are so few that a quota hardly matters, and `cores` is slow to find that out.
    """
    return ThreadPoolExecutor(min(max(1, (os.cpu_count() or 1) - 1), _MOST_HELPERS))


class WorkerError(CribPegError):
    """A worker died, or could not be given its task."""


def batches(items: Sequence[_Task], size: int) -> Iterator[Sequence[_Task]]:
    return (items[first : first + size] for first in range(0, len(items), size))


def in_batches(
    work: Callable[[Sequence[_Task]], list[_Result]],
    items: Sequence[_Task],
    size: int,
    progress: Progress = no_progress,
    noun: str = "",
    workers: int | None = None,
) -> Iterator[_Result]:
    """The result for each item, by default from every core. `noun` names them in the progress.

    No work starts until the first result is asked for.
    """
    done = 0
    progress(0, "starting")
    for some in shared_out(work, batches(items, size), workers or cores()):
        done += len(some)
        progress(done / len(items), f"{done:,} of {len(items):,} {noun}")
        yield from some


def shared_out(
    work: Callable[[_Task], _Result], tasks: Iterable[_Task], workers: int
) -> Generator[_Result, None, None]:
    """Each task's result. A lone task is done here, since a worker takes a second to start."""
    from multiprocessing import current_process

    tasks = iter(tasks)
    opening = list(islice(tasks, workers))
    if len(opening) < 2 or current_process().daemon:  # it may have no children
        yield from map(work, chain(opening, tasks))
        return
    with local_cores(len(opening)) as pool:
        yield from on_executor(pool, work, chain(opening, tasks), len(opening))


def on_executor(
    executor: Executor, work: Callable[[_Task], _Result], tasks: Iterator[_Task], workers: int
) -> Generator[_Result, None, None]:
    """Each task's result, with only a few tasks for each of its `workers` handed out at a time."""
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


@contextmanager
def local_cores(workers: int) -> Iterator[Executor]:
    """Worker processes, which are killed when the block ends, with any programs that they started.

    They are loky's, since a fork would copy Arrow's locks, and a plain spawn would run the user's
    script again. They can be sent lambdas, and whatever a script or a notebook has defined.
    """
    from multiprocessing import Pipe

    from loky import ProcessPoolExecutor

    if sys.platform == "win32":
        workers = min(workers, _MOST_WORKERS_ON_WINDOWS)
    workers_end, our_end = Pipe(duplex=False)  # it closes if this process dies
    pool = ProcessPoolExecutor(
        workers, initializer=_start_worker, initargs=(workers_end,), env=_WORKER_ENVIRONMENT
    )
    with workers_end, our_end:
        try:
            with holding_interrupts(), _hiding_interrupts():
                pool.submit(int)  # the first task starts every process
            yield pool
        finally:
            pool.shutdown(kill_workers=True)


@contextmanager
def cluster(address: str) -> Iterator[tuple[Executor, int]]:
    """A Dask cluster's executor, and how many tasks it can run at once."""
    try:
        from distributed import Client
    except ImportError:
        raise InputError(
            Field("cluster"), " needs Dask: install crib-peg with its extra, [cluster]"
        ) from None
    try:
        client = Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError, TypeError, AssertionError):
        raise InputError(
            "no Dask scheduler answers at ", Field("cluster"), f" {quoted(address)}"
        ) from None
    with client:
        threads = sum(client.nthreads().values())
        if not threads:
            raise InputError(f"the cluster at {quoted(address)} has no workers: start some")
        yield client.get_executor(pure=False), threads


def _start_worker(pipe_from_parent: "Connection") -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's to handle
    speed_up_imports()
    threading.Thread(target=_end_with_parent, args=(pipe_from_parent,), daemon=True).start()


def _end_with_parent(pipe_from_parent: "Connection") -> None:
    """A parent that is killed cannot stop its workers, so each watches for that itself."""
    import psutil

    with suppress(EOFError):
        pipe_from_parent.recv()
    for program in psutil.Process().children(recursive=True):
        with suppress(psutil.NoSuchProcess):
            program.kill()
    os._exit(0)


@contextmanager
def holding_interrupts() -> Iterator[None]:
    """Ctrl-C takes effect when the block ends."""
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    heard: list[int] = []
    earlier = signal.signal(signal.SIGINT, lambda number, _: heard.append(number))
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, earlier)
    if heard:
        raise KeyboardInterrupt


@contextmanager
def _hiding_interrupts() -> Iterator[None]:
    """From any process that is started meanwhile, until it can ignore them for itself."""
    if not hasattr(signal, "pthread_sigmask"):  # as on Windows
        yield
        return
    from multiprocessing import resource_tracker

    resource_tracker.ensure_running()  # since starting it would unblock them again
    earlier = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, earlier)
