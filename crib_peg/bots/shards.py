"""Sharing out the deals of a match, a rating or an exploit, and taking their results in order.

A shard is a run of deals or games, which any worker plays to the same result.
"""

from collections.abc import Callable, Iterator
from contextlib import closing
from functools import partial
from itertools import chain, islice
from typing import TypeVar

from crib_peg.bots.results import INTERRUPTED
from crib_peg.bots.settings import MatchSettings
from crib_peg.cribbage.board import DEALS_A_GAME
from crib_peg.cribbage.errors import CribPegError, TableError
from crib_peg.players.guests import GuestError
from crib_peg.players.specs import GuestSpec
from crib_peg.system.progress import Progress
from crib_peg.system.workers import holding_interrupts, on_executor, shared_out
from crib_peg.tables.library import Tables, open_tables

# The tables that play depends on.
_FOR_DEALS = ("states", "crib", "holds", "strategy", "expert", "nemesis")
_FOR_GAMES = ("outlooks", "wins")

_Item = TypeVar("_Item")
# It plays the deals or games with these numbers, and yields what it finds in each as that ends.
Play = Callable[[Tables, MatchSettings, range], Iterator[_Item]]


def run_shards(
    settings: MatchSettings, play: Play[_Item], keep: Callable[[list[_Item]], None]
) -> str | None:
    """Pass `keep` what `play` yields, a shard at a time. Return why it stopped short, if it did."""
    used = _FOR_DEALS + _FOR_GAMES if settings.games else _FOR_DEALS
    work = partial(_play_shard, play, open_tables(settings.tables).checksums(*used))
    executor, settings = settings.executor, settings._replace(executor=None)
    shards = _cut_shards(settings)
    opening = list(islice(shards, settings.workers))
    needs_processes = executor is None and len(opening) > 1
    share_out = shared_out if executor is None else partial(on_executor, executor)
    outcomes = share_out(partial(work, settings), chain(opening, shards), len(opening))
    ours = [each for each in settings.players if not isinstance(each, GuestSpec)]
    try:
        if needs_processes and ours:  # play once here, so the workers find their kernels compiled
            work(settings._replace(players=(ours[0], ours[-1])), range(1))
        with closing(outcomes):  # which stops the workers
            for items, error in outcomes:
                if items:
                    with holding_interrupts():  # so that a result and its log have the same deals
                        keep(items)
                if error:
                    return error
    except KeyboardInterrupt:
        return INTERRUPTED
    except CribPegError as failure:
        if executor is None and not needs_processes:
            raise
        return str(failure)
    return None


def collect(
    settings: MatchSettings, play: Play[_Item], progress: Progress, noun: str
) -> tuple[list[_Item], str | None]:
    """All that `play` yields, and why it stopped short. `noun` names them in the progress."""
    found: list[_Item] = []

    def keep(items: list[_Item]) -> None:
        found.extend(items)
        progress(len(found) / settings.length, f"{len(found):,} {noun}")

    progress(0, "starting")
    return found, run_shards(settings, play, keep)


def _cut_shards(settings: MatchSettings) -> Iterator[range]:
    first = 0
    while first < settings.length:
        numbers = range(first, min(first + shard_size(settings, first), settings.length))
        yield numbers
        first = numbers.stop


def shard_size(settings: MatchSettings, first: int) -> int:
    """A second or so of work."""
    if any(isinstance(player, GuestSpec) and player.command for player in settings.players):
        # It is started afresh for each shard, and may be slow to start or slow to play.
        so_far = first * DEALS_A_GAME if settings.games else first
        deals = min(max(so_far // 2, 20), 500)
    elif settings.rated:
        deals = 25
    elif settings.is_for_the_kernel:
        deals = 20_000
    else:
        deals = 100
    return deals // DEALS_A_GAME if settings.games else deals


def _play_shard(
    play: Play[_Item], checksums: dict[str, str], settings: MatchSettings, numbers: range
) -> tuple[list[_Item], str | None]:
    """What was finished, and the fault of a guest that cut it short."""
    tables = open_tables(settings.tables)
    if tables.checksums(*checksums) != checksums:
        raise TableError("its tables are not this machine's: give all the same ones")
    items = []
    try:
        for item in play(tables, settings, numbers):
            items.append(item)
    except GuestError as error:
        unit = "game" if settings.games else "deal"
        return items, f"{unit} {numbers.start + len(items) + 1}: {error}"
    return items, None
