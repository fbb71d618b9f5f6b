"""A pool of worker processes on this machine, and Ctrl-C while they run."""

import os
import pickle
import signal
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Executor, Future, ProcessPoolExecutor
from contextlib import contextmanager
from multiprocessing import resource_tracker
from multiprocessing.connection import Connection, wait
from typing import Any

from crib_peg.system.cores import most_workers
from crib_peg.system.start_up import speed_up_imports
from crib_peg.system.workers import before_exit


class _Pool(ProcessPoolExecutor):
    """It can also be sent lambdas, and whatever a script or a notebook has defined."""

    def submit(self, function: Callable[..., Any], /, *args: Any, **keywords: Any) -> Future[Any]:
        import cloudpickle

        return super().submit(_call, cloudpickle.dumps((function, args, keywords)))


def _call(pickled: bytes) -> Any:
    function, args, keywords = pickle.loads(pickled)
    return function(*args, **keywords)


@contextmanager
def local_cores(workers: int) -> Iterator[Executor]:
    """Processes that end at once when the block does, or when this process dies."""
    from loky.backend import get_context

    # A fork would copy Arrow's locks, and a plain spawn runs the user's script again.
    context = get_context("loky")
    workers = min(workers, most_workers())
    workers_end, our_end = context.Pipe(duplex=False)  # they exit when our end closes
    pool = _Pool(workers, context, _start_worker, (workers_end,))
    try:
        with holding_interrupts(), _hiding_interrupts():
            for _ in range(workers):
                pool.submit(int)  # each starts a process
        yield pool
    finally:
        our_end.close()
        pool.shutdown(cancel_futures=True)
        workers_end.close()


@contextmanager
def holding_interrupts() -> Iterator[None]:
    """Ctrl-C takes effect when the block ends."""
    interrupted = False

    def note_interrupt(*_: object) -> None:
        nonlocal interrupted
        interrupted = True

    if threading.current_thread() is not threading.main_thread():
        yield
        return
    earlier = signal.signal(signal.SIGINT, note_interrupt)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, earlier)
    if interrupted:
        raise KeyboardInterrupt


@contextmanager
def _hiding_interrupts() -> Iterator[None]:
    """From any process that is started meanwhile, until it can ignore them for itself."""
    if not hasattr(signal, "pthread_sigmask"):  # as on Windows
        yield
        return
    resource_tracker.ensure_running()  # since starting it would unblock them again
    earlier = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, earlier)


def _start_worker(pipe_from_parent: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's to handle
    speed_up_imports()

    def end(*_: object) -> None:
        for clean_up in before_exit:
            clean_up()
        os._exit(0)

    def end_with_parent() -> None:
        wait([pipe_from_parent])
        end()

    signal.signal(signal.SIGTERM, end)  # which the pool sends to the rest once one has ended
    threading.Thread(target=end_with_parent, daemon=True).start()
