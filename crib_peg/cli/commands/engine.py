"""Advise over JSON Lines: one request a line in, one answer a line out.

A request's keys are the flags of `crib-peg --hand`, and its answer is what --json prints:
  {"hand": "A4KK", "dead": "9Q", "cut": "5", "dealer": false}
A bad request gets {"error": "..."}. An "id" is echoed. The flags below are defaults for requests.
"""

import io
import sys
from argparse import Namespace
from typing import Any, cast

from crib_peg.advice.asking import advise_request
from crib_peg.cli.arguments import Parser, add_effort_flag, add_opponent_flags, add_tables_flag
from crib_peg.cli.terminal import die_on_interrupt, print_json
from crib_peg.cribbage.errors import CribPegError, InputError
from crib_peg.requests.questions import read_effort, read_opponent
from crib_peg.requests.values import Request, folder, parse_request
from crib_peg.system.text import LONGEST_LINE, read_lines

_PASSED_OVER = ("json", "count", "legal")  # a match sends the last two to help simple programs


def add_arguments(parser: Parser) -> None:
    add_opponent_flags(parser)
    add_effort_flag(parser)
    add_tables_flag(parser)


def run(options: Namespace) -> int:
    die_on_interrupt()
    defaults = vars(options)
    read_opponent(defaults)
    read_effort(defaults, 0)
    folder(defaults)
    if sys.stdin is not None:
        for line in read_lines(cast("io.BufferedReader", sys.stdin.buffer)):
            if line != "":
                print_json(respond(line, defaults))
    return 0


def respond(line: str | None, defaults: Request) -> dict[str, Any]:
    echo = {}
    try:
        if line is None:
            raise InputError(f"the line is longer than the limit of {LONGEST_LINE:,} characters")
        request = parse_request(line)
        echo = {"id": request.pop("id")} if "id" in request else {}
        request = {key: value for key, value in request.items() if key not in _PASSED_OVER}
        return advise_request({**defaults, **request}).to_dict() | echo
    except CribPegError as error:
        return {"error": str(error), **echo}
