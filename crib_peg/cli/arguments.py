"""The argument parser, and the flags that several commands have."""

import argparse
from collections.abc import Sequence
from typing import Any, NoReturn

from crib_peg.cribbage.errors import InputError, quoted, unknown_name
from crib_peg.inference.styles import DEFAULT_SLIP, OPPONENTS
from crib_peg.search.endgame import DEFAULT_EFFORT, MOST_EFFORT


class Parser(argparse.ArgumentParser):
    """Reports a mistake in one line."""

    def __init__(self, prog: str, description: str | None = None, **options: Any) -> None:
        formatter = argparse.RawDescriptionHelpFormatter
        options |= {"formatter_class": formatter, "allow_abbrev": False}
        super().__init__(prog, description=description, **options)

    def error(self, message: str) -> NoReturn:
        raise InputError(f"{message[:200]}; see {self.prog} --help")

    def parse_args(self, args: Any = None, namespace: Any = None) -> Any:
        options, extra = self.parse_known_args(args, namespace)
        if extra and extra[0].startswith("--"):
            flags = [flag for flag in self._option_string_actions if flag.startswith("--")]
            raise unknown_name("flag", extra[0].partition("=")[0], flags)
        if extra:
            self.error(f"unexpected {quoted(extra[0])}")
        return options


class Words(argparse.Action):
    """A value that may be typed without quotes, as in `--hand A 4 K K`."""

    def __init__(self, option_strings: Sequence[str], dest: str, **options: Any) -> None:
        super().__init__(option_strings, dest, nargs="*", **options)

    def __call__(
        self, parser: Any, namespace: Any, values: Any, option_string: str | None = None
    ) -> None:
        if getattr(namespace, self.dest) is not None:
            raise InputError(f"{option_string} is given twice: give it once")
        if not values and self.dest.endswith("score"):
            raise InputError(f"{option_string} needs the board, yours first, such as 117-111")
        setattr(namespace, self.dest, " ".join(values))


def add_position_flags(parser: Parser, title: str = "the position") -> None:
    deal = parser.add_argument_group(title)
    for flag, meaning in {
        "--hand": "the four that I kept, played ones included: A4KK, or 7c 9h 5h 5c",
        "--dead": "my two discards",
        "--cut": "the cut",
        "--played": "both players' cards so far, in order; gos are optional",
        "--score": "the board now, mine first: 117-111, or '117*-111' if I dealt",
        "--start-score": "in place of --score, the board before the cut",
    }.items():
        deal.add_argument(
            flag, action=Words, metavar="N-N" if "score" in flag else "CARD", help=meaning
        )
    for seat in ("dealer", "pone"):
        meaning = "I dealt" if seat == "dealer" else "I lead (default: what the cards played show)"
        deal.add_argument(f"--{seat}", action="store_true", default=None, help=meaning)


def add_objective_flag(parser: Parser) -> None:
    parser.add_argument(
        "--objective",
        help="net (default), offense, defense; with a score win (default), match or money",
    )


def add_opponent_flags(parser: Parser, title: str = "the opponent") -> None:
    group = parser.add_argument_group(title)
    group.add_argument(
        "--opponent",
        metavar="NAME",
        help=f"{', '.join(OPPONENTS)}, or a profile (default: unknown)",
    )
    group.add_argument(
        "--slip",
        metavar="P",
        help=f"the chance that they play any legal card on a turn (default: {DEFAULT_SLIP})",
    )
    group.add_argument(
        "--holds", help="sound (default: as people keep them), any (all alike) or best (for points)"
    )


def add_effort_flag(parser: Parser, default: int = DEFAULT_EFFORT) -> None:
    meaning = "how hard to re-solve a deal that may end the game"
    parser.add_argument(
        "--effort", metavar="N", help=f"{meaning}: 0 (off) to {MOST_EFFORT} (default: {default})"
    )


def add_tables_flag(parser: Parser) -> None:
    parser.add_argument(
        "--tables", metavar="DIR", help="a folder of regenerated tables; also CRIB_PEG_TABLES"
    )


def add_json_flag(parser: Parser) -> None:
    parser.add_argument("--json", action="store_true", help="print one JSON object")
