"""Advise a discard: every hold, by hand, crib and pegging together, or by the chance to win.

examples:
  crib-peg discard A49QKK --pone
  crib-peg discard 2h 5h 6h 9h Jc Kd --score '112*-115'
"""

from argparse import Namespace

from crib_peg.advice import DiscardAdvice
from crib_peg.api import discard
from crib_peg.commands.arguments import Parser, add_json_flag, add_tables_flag
from crib_peg.commands.terminal import console, die_on_interrupt, fitted, percent, print_json

_CLOSE = 0.01  # about the sampling error of a hold's chance in a pegging race


def add_arguments(parser: Parser) -> None:
    parser.add_argument(
        "cards", nargs="+", metavar="CARD", help="the six dealt; suits find a flush"
    )
    parser.add_argument("--dealer", action="store_true", default=None, help="it is my crib")
    parser.add_argument("--pone", action="store_true", default=None, help="it is theirs (default)")
    parser.add_argument(
        "--score",
        "--start-score",
        metavar="N-N",
        help="the board, mine first: 117-111, or '117*-111' if I deal",
    )
    add_json_flag(parser)
    add_tables_flag(parser)


def run(options: Namespace) -> int:
    die_on_interrupt()
    flags = {key: getattr(options, key) for key in ("dealer", "pone", "score", "tables")}
    advice = discard(" ".join(options.cards), **flags)
    if options.json:
        print_json(advice.to_dict())
    else:
        _show(advice)
    return 0


def _show(advice: DiscardAdvice) -> None:
    screen = console()
    score = f", you {advice.score[0]}, they {advice.score[1]}" if advice.score else ""
    screen.print(f"{advice.seat.capitalize()}, dealt {advice.dealt}{score}")
    for note in advice.notes:
        screen.print(f"Note: {note}", style="yellow")
    screen.print(f"\nKeep {advice.best}, and discard {advice.discard}.", style="bold green")
    best, for_points = advice.holds[0], max(advice.holds, key=lambda hold: hold.total)
    if best.win is not None and for_points.win is not None and for_points is not best:
        close = best.win - for_points.win < _CLOSE
        screen.print(
            f"{'Close call' if close else 'The score changes the hold'}: {for_points.keep} is best "
            f"for points, and wins {percent(for_points.win, 1)} to {percent(best.win, 1)}."
        )
    rows = [
        {
            "Keep": hold.keep,
            "Discard": hold.discard,
            "Hand": f"{hold.hand:.2f}",
            "Crib": f"{hold.crib:+z.2f}",
            "Pegging": f"{hold.pegging:+z.2f}",
            "Total": f"{hold.total:+z.2f}",
            **({} if hold.win is None else {"Win": percent(hold.win, 1)}),
        }
        for hold in advice.holds
    ]
    screen.print(fitted(screen, rows, left=2, spare=("Discard", "Pegging", "Crib", "Hand")))
