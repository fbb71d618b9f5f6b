"""Price each play and discard of a recorded game, or of deals in forum notation.

A typed deal looks like this, on one line or several. All but the play is optional:
  pone AA68 (9Q)  dealer 25JK  cut 5  score 100-95*  play 8 J 6 5 A A (31-4) 2 K
"""

import sys
from argparse import Namespace
from pathlib import Path

from crib_peg.api import jobs
from crib_peg.cli.arguments import (
    Parser,
    add_effort_flag,
    add_json_flag,
    add_opponent_flags,
    add_tables_flag,
)
from crib_peg.cli.terminal import console, print_json, progress_bar
from crib_peg.cribbage.errors import InputError
from crib_peg.games.records import all_records, records_folder
from crib_peg.requests.kinds import (
    AnalysisRequest,
)
from crib_peg.reviews.sources import read_source
from crib_peg.system.shell import end_of_input_key
from crib_peg.system.text import read_file, read_stream

_WORTH_A_BAR = 2_000  # characters, where nobody is watching


def add_arguments(parser: Parser) -> None:
    parser.add_argument(
        "file", nargs="?", metavar="FILE", help="- to paste or pipe (default: the last game)"
    )
    parser.add_argument(
        "--csv", nargs="?", const="-", metavar="OUT", help="a row for each decision, here or to OUT"
    )
    add_json_flag(parser)
    add_opponent_flags(parser)
    add_effort_flag(parser, 0)
    add_tables_flag(parser)


def run(options: Namespace) -> int:
    request = AnalysisRequest.pick(vars(options))
    if options.csv not in (None, "-") and not _may_replace(Path(options.csv)):
        if options.file is not None:
            raise InputError(f"--csv would replace {options.csv}, which is not an earlier export")
        options.file, options.csv = options.csv, "-"  # review --csv FILE
    if options.json and options.csv == "-":
        raise InputError("--json and --csv both print: give --csv a file, or leave one out")
    text = _text(options.file)
    with progress_bar("review", hidden=len(text) < _WORTH_A_BAR and not sys.stderr.isatty()) as bar:
        report = jobs.review(read_source(text), request, bar)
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
        from crib_peg.cli.render.review import show_review

        show_review(console(), report)
    sys.stdout.flush()
    for problem in review.problems:
        print(f"crib-peg: line {problem.line}: {problem.message}", file=sys.stderr)
    return 1 if review.problems else 0


def _may_replace(path: Path) -> bool:
    if not path.is_file():
        return True
    with path.open("rb") as file:
        return file.read(12) in (b"", b"deal,player,")


def _text(name: str | None) -> str:
    if name == "-":
        if sys.stdin.isatty():
            print(
                f"Paste the deals, then press {end_of_input_key()} on a line of its own.",
                file=sys.stderr,
            )
        return read_stream(sys.stdin.buffer, "the input")
    if name is None and not all_records():
        raise InputError(f"give a FILE to review: no game is recorded in {records_folder()}")
    return read_file(all_records()[0] if name is None else Path(name))
