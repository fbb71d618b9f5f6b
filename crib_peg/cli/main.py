"""The `crib-peg` command: choose a subcommand, and turn each way of ending into an exit status."""

import errno
import gc
import io
import logging
import os
import re
import signal
import sys
from collections.abc import Sequence
from contextlib import suppress
from typing import NoReturn

from crib_peg.cli.commands import COMMANDS, EXIT_BAD_INPUT, EXIT_INTERRUPTED, load_command
from crib_peg.cribbage.errors import CribPegError, unknown_name
from crib_peg.system.environment import speed_up_imports

_CLOSED_PIPE = 0
_SYSTEM_ERROR = 1
_FOLLOW_FLAGS = ("-i", "--interactive")
_PASTED_DASHES = re.compile("^[–—−]+-?(?=[a-z]{3})")  # what a word processor makes of a flag's --


class _Notices(logging.Handler):
    """It looks standard error up each time, since a progress bar replaces that while it shows."""

    def emit(self, record: logging.LogRecord) -> None:
        with suppress(OSError):
            print(f"crib-peg: {record.getMessage()}", file=sys.stderr, flush=True)


def run() -> NoReturn:
    """The console script."""
    speed_up_imports()
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    logging.getLogger("crib_peg").addHandler(_Notices())
    logging.getLogger("crib_peg").setLevel(logging.INFO)
    status = main(sys.argv[1:])
    if signal.getsignal(signal.SIGINT) == signal.SIG_DFL:
        # After `die_on_interrupt` there is nothing to save, so Python's slow clean-up is skipped.
        with suppress(OSError):
            sys.stdout.flush()
        os._exit(status)
    gc.freeze()
    sys.exit(status)


def _replace_closed_streams() -> None:
    """A closed input is an empty one, and what is said to a closed standard error goes nowhere.

    In this order each takes its own descriptor back, which a record could otherwise be given.
    """
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:
            setattr(sys, name, open(os.devnull, mode, errors="replace"))  # noqa: SIM115, PTH123


def main(arguments: Sequence[str]) -> int:
    has_output = sys.stdout is not None
    _replace_closed_streams()
    if not has_output:
        print("crib-peg: standard output is closed: redirect it instead", file=sys.stderr)
        return _SYSTEM_ERROR
    try:
        status = _dispatch([_PASTED_DASHES.sub("--", each) for each in arguments])
        sys.stdout.flush()
    except CribPegError as error:
        print(f"crib-peg: {error.with_flags()}", file=sys.stderr)
        return EXIT_BAD_INPUT
    except KeyboardInterrupt:
        return EXIT_INTERRUPTED
    except OSError as error:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # or exit flushes it again
        if _is_a_closed_pipe(error):
            return _CLOSED_PIPE
        print(f"crib-peg: {error}", file=sys.stderr)
        return _SYSTEM_ERROR
    return status


def _is_a_closed_pipe(error: OSError) -> bool:
    on_windows = sys.platform == "win32" and error.errno == errno.EINVAL and not error.filename
    return on_windows or isinstance(error, BrokenPipeError)


def _dispatch(arguments: list[str]) -> int:
    name = "advise"
    if not arguments or arguments == ["help"]:
        arguments = ["--help"]
    elif arguments[0].startswith("-") and set(_FOLLOW_FLAGS) & set(arguments):
        name, arguments = "follow", [each for each in arguments if each not in _FOLLOW_FLAGS]
    elif not arguments[0].startswith("-"):
        name, *arguments = arguments
        if name not in COMMANDS:
            error = unknown_name("command", name, COMMANDS)
            raise CribPegError(error, "\nfor advice on a play: crib-peg --hand A4KK")
    command = load_command(name)
    parser = command.parser("crib-peg" if name == "advise" else f"crib-peg {name}")
    try:
        options = parser.parse_args(arguments)
    except SystemExit:  # after --help or --version
        return 0
    return command.run(options)
