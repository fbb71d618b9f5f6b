"""Price each play and discard of recorded games, typed deals, spreadsheets or match logs.

A typed deal looks like this, on one line or several. All but the play is optional:
  pone AA68 (9Q)  dealer 25JK  cut 5  score 100-95*  play 8 J 6 5 A A (31-4) 2 K
"""

import sys
from argparse import Namespace
from pathlib import Path

from crib_peg.api import jobs
from crib_peg.cli.arguments import (
    Parser,
    add_json_flag,
    add_opponent_flags,
    add_tables_flag,
)
from crib_peg.cli.terminal import console, print_json, progress_bar
from crib_peg.cribbage.errors import InputError
from crib_peg.games.records import all_records, records_folder
from crib_peg.requests.kinds import (
    ReviewRequest,
)
from crib_peg.reviews.files import read_paths
from crib_peg.reviews.sources import DealsRead, joined, read_data, require_deals
from crib_peg.system.cores import cores
from crib_peg.system.shell import end_of_input_key
from crib_peg.system.text import read_stream

_WORTH_A_BAR = 25  # deals, where nobody is watching


def add_arguments(parser: Parser) -> None:
    parser.add_argument(
        "paths",
        nargs="*",
        metavar="PATH",
        help="files or folders; - to paste or pipe (default: the last game)",
    )
    parser.add_argument(
        "--csv", nargs="?", const="-", metavar="OUT", help="a row for each decision, here or to OUT"
    )
    add_json_flag(parser)
    add_opponent_flags(parser)
    parser.add_argument(
        "--objective", help="where there is a score: win (default), match, money or net"
    )
    parser.add_argument(
        "--effort",
        metavar="N",
        help="re-solve every endgame this hard, or with 0 none (default: where a card needs it)",
    )
    add_tables_flag(parser)


def run(options: Namespace) -> int:
    request = ReviewRequest.pick(vars(options))
    if options.csv not in (None, "-") and not _may_replace(Path(options.csv)):
        if options.paths:
            raise InputError(f"--csv would replace {options.csv}, which is not an earlier export")
        options.paths, options.csv = [options.csv], "-"  # review --csv FILE
    if options.json and options.csv == "-":
        raise InputError("--json and --csv both print: give --csv a file, or leave one out")
    deals = require_deals(_read(options.paths))
    is_short = deals.found < _WORTH_A_BAR
    with progress_bar("review", hidden=is_short and not sys.stderr.isatty()) as bar:
        report = jobs.review(deals, request, bar, cores())
    review = report.review
    if options.csv not in (None, "-"):
        from crib_peg.system.writing import replacing

        with replacing(Path(options.csv)) as file:
            file.write(review.to_csv().encode())
    if options.json:
        print_json(review.to_dict())
    elif options.csv == "-":
        print(review.to_csv(), end="")
    else:
        from crib_peg.cli.render.deals import show_deals
        from crib_peg.cli.render.review import show_review

        show_deals(console(), deals.entries)
        show_review(console(), report)
    sys.stdout.flush()
    for problem in review.problems:
        print(f"crib-peg: {problem}", file=sys.stderr)
    return 1 if review.problems else 0


def _may_replace(path: Path) -> bool:
    if not path.is_file():
        return True
    with path.open("rb") as file:
        return file.read(12) in (b"", b"deal,player,")


def _read(paths: list[str]) -> DealsRead:
    if not paths:
        if not all_records():
            raise InputError(f"give a FILE to review: no game is recorded in {records_folder()}")
        return read_paths(all_records()[:1]).deals
    deals = read_paths(path for path in paths if path != "-").deals
    return joined([deals, _read_standard_input()]) if "-" in paths else deals


def _read_standard_input() -> DealsRead:
    if sys.stdin is None:
        raise InputError("standard input is closed: give a FILE to review")
    if sys.stdin.isatty():
        key = end_of_input_key()
        print(f"Paste the deals, then press {key} on a line of its own.", file=sys.stderr)
    return read_data(read_stream(sys.stdin.buffer, "the input"), None)[0]
