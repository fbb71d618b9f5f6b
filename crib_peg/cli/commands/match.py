"""Measure player A against player B on seeded duplicate deals, or in whole games.

players:
  random, greedy, club, aggressive, cautious, solved, unknown
                       a style; greedy:slip=0.1 makes it slip
  search               our advice. Options, as in search:opponent=club,holds=any
                       opponent, slip, holds, objective, effort, dead=off, inference=off
  "python my_bot.py"   any program that answers `crib-peg engine` requests with a "best"

examples:
  crib-peg match search greedy --deals 2000
  crib-peg match search solved --games 200 --start-score 100-100
"""

import sys
from argparse import Namespace
from contextlib import ExitStack
from dataclasses import dataclass

from crib_peg.cli.arguments import (
    Parser,
    add_effort_flag,
    add_json_flag,
    add_opponent_flags,
    add_tables_flag,
)
from crib_peg.cli.commands import EXIT_BAD_INPUT, EXIT_INTERRUPTED
from crib_peg.cli.render.match import (
    net_points,
    show_deals_result,
    show_games_result,
    with_interval,
)
from crib_peg.cli.terminal import (
    die_on_interrupt,
    print_json,
    progress_bar,
)
from crib_peg.cribbage.errors import Field, InputError
from crib_peg.matches.results import INTERRUPTED, GamesResult, MatchResult
from crib_peg.matches.settings import DEFAULT_DEALS, MatchSettings, match_settings
from crib_peg.players.specs import DEFAULT_TIMEOUT
from crib_peg.requests import values
from crib_peg.requests.base import parsed_by
from crib_peg.requests.kinds import MatchRequest
from crib_peg.system.cores import cores

_NOT_EXACT = ("deals", "seed", "log", "cluster")


@dataclass(frozen=True, kw_only=True)
class _CommandRequest(MatchRequest):
    cluster: str | None = parsed_by(values.text)  # in Python, an executor is passed instead


def add_arguments(parser: Parser) -> None:
    parser.add_argument("a", metavar="A")
    parser.add_argument("b", metavar="B")
    for flag, (name, meaning) in {
        "--deals": (
            "N",
            f"each is played twice, with the seats swapped (default: {DEFAULT_DEALS})",
        ),
        "--games": ("N", "play whole games instead, each twice, the players changing places"),
        "--start-score": (
            "N-N",
            "of each game, as in '113*-113'; * marks the dealer, else the first",
        ),
        "--seed": ("N", "which deals (default: 0)"),
        "--log": ("FILE", "write every deal to a Parquet file"),
        "--workers": ("N", "local processes (default: one for each core)"),
        "--cluster": ("ADDRESS", "play on the Dask cluster with this scheduler"),
        "--timeout": ("SECONDS", f"for a program's answer (default: {DEFAULT_TIMEOUT:g})"),
    }.items():
        parser.add_argument(flag, metavar=name, help=meaning)
    parser.add_argument(
        "--exact", action="store_true", help="between styles: the exact result, and exploitability"
    )
    add_opponent_flags(parser, "what search assumes of its opponent")
    add_effort_flag(parser, 0)
    add_json_flag(parser)
    add_tables_flag(parser)


def run(options: Namespace) -> int:
    request = _CommandRequest.pick(vars(options)).with_defaults(MatchRequest(workers=cores()))
    settings = match_settings(request)
    result: MatchResult | GamesResult
    if request.exact:
        result, log_failed = _exact(settings, request), False
    else:
        result, log_failed = _sampled(settings, request)
    if options.json:
        print_json(result.to_dict())
    elif isinstance(result, GamesResult):
        show_games_result(result)
    else:
        show_deals_result(result)
    if result.error is None:
        return 0
    print(f"crib-peg: {result.error}", file=sys.stderr)
    if log_failed:
        return EXIT_BAD_INPUT
    return EXIT_INTERRUPTED if result.error == INTERRUPTED else 1


def _exact(settings: MatchSettings, request: _CommandRequest) -> MatchResult:
    for key in _NOT_EXACT:
        if getattr(request, key) is not None:
            raise InputError(Field("exact"), " counts every deal here: leave out ", Field(key))
    die_on_interrupt()
    from crib_peg.matches.exact import evaluate

    with progress_bar("exact") as progress:
        return evaluate(settings, progress)


def _sampled(
    settings: MatchSettings, request: _CommandRequest
) -> tuple[MatchResult | GamesResult, bool]:
    """With whether its log could not be written."""
    from crib_peg.matches.cluster import cluster
    from crib_peg.matches.running import run_games, run_match

    with ExitStack() as cleanup:
        executor = None
        if request.cluster is not None:
            executor, workers = cleanup.enter_context(cluster(request.cluster))
            settings = settings._replace(workers=workers)
        progress = cleanup.enter_context(progress_bar("match"))
        progress(0, "starting")

        def show(so_far: MatchResult) -> None:
            progress(
                (so_far.deals or 0) / settings.length,
                f"{so_far.deals:,} deals: {net_points(so_far)}",
            )

        def show_games(so_far: GamesResult) -> None:
            status = f"{so_far.games:,} games: {with_interval(so_far.a.wins, '.1%')}"
            progress(so_far.games / settings.length, status)

        if settings.games:
            return run_games(settings, executor, show_games), False
        return run_match(settings, executor, request.log, show)
