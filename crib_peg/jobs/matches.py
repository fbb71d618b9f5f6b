"""The jobs that measure a player: a match, a rating and an exploit."""

from collections.abc import Iterator
from contextlib import contextmanager

import crib_peg
from crib_peg.bots.results import GamesResult, MatchResult
from crib_peg.bots.settings import MatchSettings, match_settings, rating_settings
from crib_peg.cribbage.errors import Field, InputError
from crib_peg.jobs.table import Context
from crib_peg.requests.kinds import ExploitRequest, MatchRequest, RateRequest

_NOT_EXACT = ("deals", "seed", "log", "cluster", "discards")


def match(request: MatchRequest, context: Context) -> tuple[MatchResult | GamesResult, bool]:
    """With whether its log could not be written. `meanwhile` is shown the result so far."""
    settings = match_settings(request)
    if request.exact:
        for key in _NOT_EXACT:
            if getattr(request, key) is not None:
                raise InputError(Field("exact"), " counts every deal here: leave out ", Field(key))
        from crib_peg.bots.match import evaluate

        return evaluate(settings, context.progress), False
    from crib_peg.bots.match import run_match

    with _on_any_cluster(settings, request, context) as settings:
        context.progress(0, "starting")
        return run_match(settings, request.log, context.meanwhile)


def rate(request: RateRequest, context: Context) -> "crib_peg.Rating":
    with _on_any_cluster(rating_settings(request), request, context) as settings:
        from crib_peg.bots.rating import rate_player

        return rate_player(settings, context.progress)


def exploit(request: ExploitRequest, context: Context) -> "crib_peg.Exploit":
    with _on_any_cluster(rating_settings(request), request, context) as settings:
        from crib_peg.bots.exploits import exploit_player

        return exploit_player(settings, request.save, context.progress)


@contextmanager
def _on_any_cluster(
    settings: MatchSettings, request: RateRequest, context: Context
) -> Iterator[MatchSettings]:
    if request.cluster is None:
        yield settings._replace(executor=context.executor)
        return
    from crib_peg.system.workers import cluster

    with cluster(request.cluster) as (executor, workers):
        yield settings._replace(workers=workers, executor=executor)
