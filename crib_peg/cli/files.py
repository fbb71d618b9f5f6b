"""The files that a command is given: deals to read, and where to export.

An export goes to the screen, or to a file, which may replace only an export that is unchanged.
"""

import sys
from argparse import Namespace
from collections.abc import Iterable, Sequence
from contextlib import suppress
from pathlib import Path

from crib_peg.cli.terminal import print_notice
from crib_peg.cribbage.errors import InputError
from crib_peg.readers.files import Source, list_files, list_uploads
from crib_peg.requests.deals import BadLine
from crib_peg.requests.kinds import Flag, flag
from crib_peg.system.cache import digest
from crib_peg.system.environment import end_of_input_key
from crib_peg.system.files import cache_folder, replacing
from crib_peg.system.text import read_stream

TO_SCREEN = "-"


def paths_flag(
    help: str = "files or folders that review reads (default: all your records)",
) -> Flag:
    return flag(help, "PATH", positional=True, nargs="*")


def csv_flag(row: str) -> Flag:
    return flag(f"a row for each {row}, here or to OUT", "OUT", nargs="?", const=TO_SCREEN)


def named_sources(paths: list[str]) -> list[Source] | None:
    """None if none is named. A - stands for standard input."""
    if not paths:
        return None
    sources = list_files(path for path in paths if path != "-")
    if "-" in paths:
        sources += list_uploads([("the input", _standard_input())])
    return sources


def _standard_input() -> bytes:
    if sys.stdin.isatty():
        key = end_of_input_key()
        print(f"Paste the deals, then press {key} on a line of its own.", file=sys.stderr)
    return read_stream(sys.stdin.buffer, "the input")


def report_problems(problems: Sequence[BadLine]) -> int:
    """Name what was passed over, and give the exit status."""
    sys.stdout.flush()
    for problem in problems:
        print_notice(str(problem))
    return 1 if problems else 0


def _receipt(data: bytes) -> Path:
    """An empty file in the cache, which is there if these very bytes were once exported."""
    return cache_folder() / "exports" / digest(data)


def check_target(name: str, out: str | None) -> None:
    if out is None or out == TO_SCREEN or not Path(out).is_file():
        return
    data = Path(out).read_bytes()
    if data and not _receipt(data).exists():
        raise InputError(
            f"{name} would replace {out}, which is not an earlier export, or has been changed: "
            "give another name, or delete it"
        )


def check_export(options: Namespace, inputs: Iterable[str] = ()) -> None:
    for path in inputs if options.csv not in (None, TO_SCREEN) else ():
        with suppress(OSError):
            if Path(path).samefile(options.csv):
                raise InputError(f"--csv would replace {options.csv}, which is being read")
    check_target("--csv", options.csv)
    if options.json and options.csv == TO_SCREEN:
        raise InputError("--json and --csv both print: give --csv a file, or leave one out")


def export(out: str, text: str) -> None:
    if out == TO_SCREEN:
        print(text, end="")
        return
    check_target("the export", out)  # it may have been changed while the work was done
    data = text.encode()
    with replacing(Path(out)) as file:
        file.write(data)
    with suppress(OSError):  # without it, the file is only safer
        _receipt(data).parent.mkdir(parents=True, exist_ok=True)
        _receipt(data).touch()
