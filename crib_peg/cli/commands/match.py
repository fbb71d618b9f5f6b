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

from crib_peg.cli import commands
from crib_peg.cli.arguments import (
    Parser,
    add_effort_flag,
    add_json_flag,
    add_opponent_flags,
    add_tables_flag,
)
from crib_peg.cli.terminal import console, die_on_interrupt, fitted, grid, print_json, progress_bar
from crib_peg.cribbage.errors import InputError
from crib_peg.matches.results import INTERRUPTED, Estimate, GamesResult, MatchResult
from crib_peg.matches.settings import DEFAULT_DEALS, DEFAULT_TIMEOUT, MatchSettings, read_terms
from crib_peg.system.cores import cores

_NOT_EXACT = ("deals", "seed", "log", "cluster")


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
    terms = read_terms(vars(options) | {"workers": options.workers or cores()}, exact=options.exact)
    result = _exact(terms, options) if options.exact else _sampled(terms, options)
    if options.json:
        print_json(result.to_dict())
    elif isinstance(result, GamesResult):
        _show_games(result)
    else:
        _show(result)
    if result.error is None:
        return 0
    print(f"crib-peg: {result.error}", file=sys.stderr)
    return commands.INTERRUPTED if result.error == INTERRUPTED else 1


def _exact(terms: MatchSettings, options: Namespace) -> MatchResult:
    for key in _NOT_EXACT:
        if getattr(options, key) is not None:
            raise InputError(f"--exact counts every deal here: leave out --{key}")
    die_on_interrupt()
    from crib_peg.matches.exact import evaluate

    with progress_bar("exact") as progress:
        return evaluate(terms, progress)


def _sampled(terms: MatchSettings, options: Namespace) -> MatchResult | GamesResult:
    from crib_peg.matches.executors import cluster
    from crib_peg.matches.running import run_games, run_match

    with ExitStack() as cleanup:
        executor = None
        if options.cluster is not None:
            executor, workers = cleanup.enter_context(cluster(options.cluster))
            terms = terms._replace(workers=workers)
        progress = cleanup.enter_context(progress_bar("match"))
        progress(0, "starting")

        def show(so_far: MatchResult) -> None:
            progress((so_far.deals or 0) / terms.length, f"{so_far.deals:,} deals: {_net(so_far)}")

        def show_games(so_far: GamesResult) -> None:
            status = f"{so_far.games:,} games: {_spread(so_far.a.wins, '.1%')}"
            progress(so_far.games / terms.length, status)

        if terms.games:
            return run_games(terms, executor, show_games)
        return run_match(terms, executor, options.log, show)


def _net(result: MatchResult) -> str:
    if result.exact:
        return f"{result.net:+z.4f}"
    return _spread(Estimate(result.net, result.interval), "+z.3f")


def _spread(estimate: Estimate, style: str) -> str:
    mean, interval = estimate.mean or 0, estimate.interval
    return f"{mean:{style}}" + (
        f" +/- {interval[1] - mean:{style.lstrip('+')}}" if interval else ""
    )


def _basis(count: int | None, unit: str, seed: int | None, interval: object) -> str:
    played = f"{count:,} duplicate {unit}{'s' * (count != 1)}, seed {seed}"
    return (
        f"95% interval over {played}." if interval else f"From {played}: too few for an interval."
    )


def _show_games(result: GamesResult) -> None:
    screen = console()
    if not result.games:
        screen.print("No game was finished.")
        return
    wins = _spread(result.a.wins, ".1%")
    screen.print(f"{result.a.name} v {result.b.name}: {wins} of games won", style="bold")
    screen.print(_basis(result.games, "game", result.seed, result.a.wins.interval))
    rows = [
        {
            "Player": side.name,
            "Wins": _spread(side.wins, ".1%"),
            "Skunks": _spread(side.skunks, ".1%"),
            "Game points": _spread(side.game_points, ".3f"),
        }
        for side in (result.a, result.b)
    ]
    screen.print(fitted(screen, rows, spare=("Skunks", "Game points")))
    screen.print(f"The first dealer won {_spread(result.first_dealer_wins, '.1%')}.")


def _show(result: MatchResult) -> None:
    screen = console()
    if result.net is None:
        screen.print("No deal was finished.")
        return
    screen.print(
        f"{result.a.name} v {result.b.name}: {_net(result)} net points a deal", style="bold"
    )
    if result.exact:
        screen.print("Exact, with best holds, and the cut and discards unseen.")
    else:
        screen.print(_basis(result.deals, "deal", result.seed, result.interval))
    table = grid("Points a deal", "As pone", "As dealer", *["Exploitability"] * result.exact)
    for side in (result.a, result.b):
        exploitability = [f"{side.exploitability:.4f}"] if result.exact else []
        table.add_row(side.name, f"{side.as_pone:.3f}", f"{side.as_dealer:.3f}", *exploitability)
    screen.print(table)
