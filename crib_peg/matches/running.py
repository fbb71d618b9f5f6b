"""Play a match: hand out its shards, and add them up in order."""

from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, Executor, Future
from contextlib import ExitStack
from itertools import islice
from pathlib import Path

from crib_peg.matches.executors import local_cores
from crib_peg.matches.results import INTERRUPTED, MatchResult
from crib_peg.matches.shards import TABLES_USED, Played, Shard, play_shard, shard_size
from crib_peg.matches.tally import Tally
from crib_peg.matches.terms import Program, Terms
from crib_peg.tables.folders import Folder
from crib_peg.tables.library import open_tables

_AHEAD = 3  # shards handed out for each worker, which bounds memory


def run_match(
    terms: Terms,
    executor: Executor | None = None,
    log: Folder | None = None,
    progress: Callable[[MatchResult], None] | None = None,
) -> MatchResult:
    """A failing program, a lost worker or Ctrl-C ends it early: the result says so, and is kept."""
    checksums = open_tables(terms.tables).checksums(*TABLES_USED)
    size = shard_size(terms)
    starts = range(0, terms.deals, size)
    shards = (Shard(terms, first, min(size, terms.deals - first), checksums) for first in starts)
    tally, error = Tally(terms), None
    with ExitStack() as cleanup:
        keepers: list[Callable[[Played], None]] = [tally.add]
        if log is not None:
            from crib_peg.matches.deal_log import open_log

            keepers.append(cleanup.enter_context(open_log(Path(log), terms)))
        try:
            workers = min(terms.workers, len(starts))
            if executor is None and workers > 1:
                _compile(terms, checksums)
                executor = cleanup.enter_context(local_cores(workers))
            for played in _in_order(executor, shards, _AHEAD * workers):
                for keep in keepers:
                    keep(played)
                if error := played.error:
                    break
                if progress:
                    progress(tally.result())
        except KeyboardInterrupt:
            error = INTERRUPTED
        except BrokenExecutor:
            error = "a worker process died"
    return tally.result(error)


def _compile(terms: Terms, checksums: dict[str, str]) -> None:
    """Play one deal here, so that the workers find their kernels compiled."""
    ours = [entrant for entrant in terms.entrants if not isinstance(entrant, Program)]
    if ours:
        play_shard(Shard(terms._replace(entrants=(ours[0], ours[-1])), 0, 1, checksums))


def _in_order(executor: Executor | None, shards: Iterator[Shard], ahead: int) -> Iterator[Played]:
    if executor is None:
        yield from map(play_shard, shards)
        return
    pending: deque[Future[Played]] = deque()
    while True:
        pending.extend(
            executor.submit(play_shard, each) for each in islice(shards, ahead - len(pending))
        )
        if not pending:
            return
        yield pending.popleft().result()
