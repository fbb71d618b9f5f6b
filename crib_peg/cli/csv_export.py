"""The --csv flag: to the screen, or to a file, which it replaces only if that is such an export."""

from argparse import Namespace
from pathlib import Path

from crib_peg.cli.arguments import Parser
from crib_peg.cribbage.errors import InputError

TO_SCREEN = "-"


def add_csv_flag(parser: Parser, row: str) -> None:
    meaning = f"a row for each {row}, here or to OUT"
    parser.add_argument("--csv", nargs="?", const=TO_SCREEN, metavar="OUT", help=meaning)


def would_replace_another_file(csv: str | None, headings: tuple[bytes, ...]) -> bool:
    """`headings` are the ways in which this command's exports start."""
    if csv is None or csv == TO_SCREEN or not Path(csv).is_file():
        return False
    with Path(csv).open("rb") as file:
        start = file.read(max(map(len, headings)))
    return bool(start) and not start.startswith(headings)


def check_export(options: Namespace, headings: tuple[bytes, ...]) -> None:
    if would_replace_another_file(options.csv, headings):
        raise InputError(f"--csv would replace {options.csv}, which is not an earlier export")
    if options.json and options.csv == TO_SCREEN:
        raise InputError("--json and --csv both print: give --csv a file, or leave one out")


def export(csv: str, text: str) -> None:
    if csv == TO_SCREEN:
        print(text, end="")
        return
    from crib_peg.system.safe_writes import replacing

    with replacing(Path(csv)) as file:
        file.write(text.encode())
