"""Where shards are played: here, on local cores, or on a Dask cluster."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Iterator
from concurrent.futures import Executor, ProcessPoolExecutor
from contextlib import contextmanager
from multiprocessing.connection import Connection, wait
from typing import Any

from crib_peg.cribbage.errors import Field, InputError, quoted
from crib_peg.system.cores import most_workers

_CONNECT_SECONDS = 10


@contextmanager
def local_cores(workers: int) -> Iterator[Executor]:
    """Processes that end at once when the block does, or when this process dies."""
    context = multiprocessing.get_context("spawn")  # a fork would copy numba's and Arrow's locks
    workers = min(workers, most_workers())
    workers_end, our_end = context.Pipe(duplex=False)  # they exit when our end closes
    pool = ProcessPoolExecutor(workers, context, _start_worker, (workers_end,))
    try:
        with _on_interrupt(signal.SIG_IGN):  # inherited on POSIX, which covers their start-up
            for _ in range(workers):
                pool.submit(int)  # each starts a process
        yield pool
    finally:
        our_end.close()
        pool.shutdown(cancel_futures=True)
        workers_end.close()


@contextmanager
def cluster(address: str) -> Iterator[tuple[Executor, int]]:
    """A Dask cluster's executor, and how many shards it can play at once."""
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


@contextmanager
def holding_interrupts() -> Iterator[None]:
    """Ctrl-C takes effect when the block ends."""
    interrupted = False

    def note_interrupt(*_: object) -> None:
        nonlocal interrupted
        interrupted = True

    with _on_interrupt(note_interrupt):
        yield
    if interrupted:
        raise KeyboardInterrupt


@contextmanager
def _on_interrupt(handler: Any) -> Iterator[None]:
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    earlier = signal.signal(signal.SIGINT, handler)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, earlier)


def _start_worker(pipe_from_parent: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's to handle
    from crib_peg.players.external import stop_programs

    def end(*_: object) -> None:
        stop_programs()
        os._exit(0)

    def end_with_parent() -> None:
        wait([pipe_from_parent])
        end()

    signal.signal(signal.SIGTERM, end)  # which the pool sends to the rest once one has ended
    threading.Thread(target=end_with_parent, daemon=True).start()
