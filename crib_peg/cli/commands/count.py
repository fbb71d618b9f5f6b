"""Count a hand or a crib out loud.

examples:
  crib-peg count 5h5dJs5c --cut 5s
  crib-peg count 4 5 5 6 --cut K --crib
"""

from argparse import Namespace

from crib_peg.advice.counting import count_show
from crib_peg.cli.arguments import Parser, Words, add_json_flag
from crib_peg.cli.terminal import console, counted, fitted, print_json
from crib_peg.requests.kinds import CountRequest


def add_arguments(parser: Parser) -> None:
    parser.add_argument("hand", nargs="+", metavar="CARD", help="four; suits find a flush or nobs")
    parser.add_argument("--cut", action=Words, metavar="CARD", help="or give it as a fifth card")
    parser.add_argument("--crib", action="store_true", help="a flush then needs all five")
    add_json_flag(parser)


def run(options: Namespace) -> int:
    count = count_show(CountRequest.pick(vars(options)))
    if options.json:
        print_json(count.to_dict())
        return 0
    screen, what = console(), "crib" if count.crib else "hand"
    total = counted(count.points, "point")
    screen.print(f"The {what} {count.hand}, with {count.cut} cut: {total}.", style="bold green")
    screen.print(count.text)
    rows = [
        {"Call": call.text, "Cards": " ".join(call.cards), "Points": str(call.points)}
        for call in count.calls
    ]
    if rows:
        screen.print(fitted(screen, rows, left=2))
    for note in count.notes:
        screen.print(f"Note: {note}", style="yellow")
    return 0
