"""Measure player A against player B on seeded duplicate deals, everyone keeping their best hold.

players:
  random, greedy, club, aggressive, cautious, solved, unknown
                       a style; greedy:slip=0.1 makes it slip
  search               our advice. Options, as in search:opponent=club,holds=any
                       opponent, slip, holds, objective, dead=off, inference=off
  "python my_bot.py"   any program that answers `crib-peg engine` requests with a "best"

example:
  crib-peg match search greedy --deals 2000
"""

import sys
from argparse import Namespace
from contextlib import ExitStack

from crib_peg import commands
from crib_peg.commands.arguments import Parser, add_json_flag, add_opponent_flags, add_tables_flag
from crib_peg.commands.terminal import console, die_on_interrupt, grid, print_json, progress_bar
from crib_peg.cribbage.errors import InputError
from crib_peg.matches.results import INTERRUPTED, MatchResult
from crib_peg.matches.terms import DEFAULT_DEALS, DEFAULT_TIMEOUT, Terms, read_terms
from crib_peg.tables.folders import cores

_NOT_EXACT = ("deals", "seed", "log", "cluster")


def add_arguments(parser: Parser) -> None:
    parser.add_argument("a", metavar="A")
    parser.add_argument("b", metavar="B")
    for flag, (name, meaning) in {
        "--deals": (
            "N",
            f"each is played twice, with the seats swapped (default: {DEFAULT_DEALS})",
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
    add_json_flag(parser)
    add_tables_flag(parser)


def run(options: Namespace) -> int:
    terms = read_terms(vars(options) | {"workers": options.workers or cores()}, exact=options.exact)
    result = _exact(terms, options) if options.exact else _sampled(terms, options)
    if options.json:
        print_json(result.to_dict())
    else:
        _show(result)
    if result.error is None:
        return 0
    print(f"crib-peg: {result.error}", file=sys.stderr)
    return commands.INTERRUPTED if result.error == INTERRUPTED else 1


def _exact(terms: Terms, options: Namespace) -> MatchResult:
    for key in _NOT_EXACT:
        if getattr(options, key) is not None:
            raise InputError(f"--exact counts every deal here: leave out --{key}")
    die_on_interrupt()
    from crib_peg.matches.exact import evaluate

    with progress_bar("exact") as progress:
        return evaluate(terms, progress)


def _sampled(terms: Terms, options: Namespace) -> MatchResult:
    from crib_peg.matches.executors import cluster
    from crib_peg.matches.running import run_match

    with ExitStack() as cleanup:
        executor = None
        if options.cluster is not None:
            executor, workers = cleanup.enter_context(cluster(options.cluster))
            terms = terms._replace(workers=workers)
        progress = cleanup.enter_context(progress_bar("match"))

        def show(so_far: MatchResult) -> None:
            progress((so_far.deals or 0) / terms.deals, f"{so_far.deals:,} deals: {_net(so_far)}")

        return run_match(terms, executor, options.log, show)


def _net(result: MatchResult) -> str:
    if result.exact:
        return f"{result.net:+z.4f}"
    spread = f" +/- {result.interval[1] - (result.net or 0):.3f}" if result.interval else ""
    return f"{result.net:+z.3f}{spread}"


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
        basis = f"{result.deals:,} duplicate deal{'s' * (result.deals != 1)}, seed {result.seed}"
        screen.print(f"95% interval over {basis}." if result.interval else f"From {basis}.")
    table = grid("Points a deal", "As pone", "As dealer", *["Exploitability"] * result.exact)
    for side in (result.a, result.b):
        exploitability = [f"{side.exploitability:.4f}"] if result.exact else []
        table.add_row(side.name, f"{side.as_pone:.3f}", f"{side.as_dealer:.3f}", *exploitability)
    screen.print(table)
