"""Advise a play in cribbage pegging.

examples:
  crib-peg --hand A4KK --dead 9Q --cut 5
  crib-peg --hand 4778 --dealer --played "K 7 7 7 (31-8) 6"
  crib-peg --hand 33TT --cut 2 --played "3 3" --start-score '109-109*'
"""

from argparse import Namespace

from crib_peg import __version__
from crib_peg.api import jobs
from crib_peg.cli.arguments import (
    Parser,
    add_effort_flag,
    add_json_flag,
    add_objective_flag,
    add_opponent_flags,
    add_position_flags,
    add_tables_flag,
)
from crib_peg.cli.commands import COMMANDS
from crib_peg.cli.terminal import console, die_on_interrupt, print_json
from crib_peg.requests.kinds import (
    AdviceRequest,
)


def add_arguments(parser: Parser) -> None:
    parser.usage = "crib-peg --hand CARDS [options]\n       crib-peg COMMAND [options]"
    listed = "\n".join(f"  {name:<10}{job}" for name, job in COMMANDS.items())
    parser.epilog = f"other commands, each with its own --help:\n{listed}"
    add_position_flags(parser)
    add_opponent_flags(parser)
    add_objective_flag(parser)
    parser.add_argument(
        "--balanced",
        action="store_true",
        help="draw the card from the solved mix, for an opponent who is studying me",
    )
    parser.add_argument("--seed", metavar="N", help="makes the draw of --balanced repeat")
    add_effort_flag(parser)
    parser.add_argument(
        "-i", "--interactive", action="store_true", help="follow the game from here"
    )
    add_json_flag(parser)
    add_tables_flag(parser)
    parser.add_argument("--version", action="version", version=f"crib-peg {__version__}")


def run(options: Namespace) -> int:
    die_on_interrupt()
    advice = jobs.advise(AdviceRequest.pick(vars(options)))
    if options.json:
        print_json(advice.to_dict())
    else:
        from crib_peg.cli.render.advice import show_advice

        show_advice(console(), advice)
    return 0
