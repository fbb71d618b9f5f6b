"""The commands that answer about some cards: `advise`, `discard`, `count` and `engine`."""

import sys
from argparse import Namespace
from typing import Any

from crib_peg import __version__
from crib_peg.advice.questions import opponent_asked
from crib_peg.advice.results import Advice, DiscardAdvice
from crib_peg.cli.arguments import JSON, Parser, command
from crib_peg.cli.commands import COMMANDS
from crib_peg.cli.terminal import console, die_on_interrupt, print_json, show, showing_solves
from crib_peg.cribbage.errors import CribPegError, InputError
from crib_peg.cribbage.words import counted
from crib_peg.jobs.table import ADVISE, COUNT, DISCARD, Job, advice_job
from crib_peg.requests.kinds import AnalysisRequest
from crib_peg.requests.values import checked, load_json_object
from crib_peg.sheets.advice import advice_sheet, at_a_glance, short_sheet
from crib_peg.sheets.parts import OPEN, Table, notes
from crib_peg.system.text import LONGEST_LINE, input_lines
from crib_peg.tables.catalogue import table_folder


def _introduce_the_program(parser: Parser) -> None:
    parser.usage = "crib-peg --hand CARDS [options]\n       crib-peg COMMAND [options]"
    listed = "\n".join(f"  {name:<10}{summary}" for name, (_, summary) in COMMANDS.items())
    parser.epilog = f"other commands, each with its own --help:\n{listed}"
    parser.add_argument(
        "-i", "--interactive", action="store_true", help="follow the game from here"
    )
    parser.add_argument("--version", action="version", version=f"crib-peg {__version__}")


@command(ADVISE.request, json=JSON, finish=_introduce_the_program)
def advise(options: Namespace) -> int:
    """Advise a play in cribbage pegging.

    examples:
      crib-peg --hand A4KK --dead 9Q --cut 5
      crib-peg --hand 4778 --dealer --played "K 7 7 7 (31-8) 6"
      crib-peg --hand 33TT --cut 2 --played "3 3" --start-score '109-109*'
    """
    return _advise(ADVISE, options, solved_mix=options.balanced)


@command(DISCARD.request, json=JSON)
def discard(options: Namespace) -> int:
    """Advise a discard: every hold, by hand, crib and pegging together, or by the chance to win.

    examples:
      crib-peg discard A49QKK --pone
      crib-peg discard 2h 5h 6h 9h Jc Kd --score '112*-115'
    """
    return _advise(DISCARD, options, solved_mix=False)


def _advise(job: Job[Advice | DiscardAdvice], options: Namespace, *, solved_mix: bool) -> int:
    """Someone at a terminal is shown provisional advice, and a bar, during a slow solve."""
    die_on_interrupt()
    is_watched = sys.stdout.isatty() and not options.json
    meanwhile = (lambda quick: show(at_a_glance(quick))) if is_watched else None
    with showing_solves():
        advice = job(vars(options), meanwhile=meanwhile)
    if options.json:
        print_json(advice.to_dict())
    elif options.why:
        show(advice_sheet(advice, solved_mix=solved_mix))
    else:
        show(short_sheet(advice, solved_mix=solved_mix), OPEN)
    return 0


@command(COUNT.request, json=JSON)
def count(options: Namespace) -> int:
    """Count a hand or a crib out loud.

    examples:
      crib-peg count 5h5dJs5c --cut 5s
      crib-peg count 4 5 5 6 cut K --crib
    """
    count = COUNT(vars(options))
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
        show([Table("The calls", rows, left=2)])
    show(notes(count.notes))
    return 0


@command(AnalysisRequest)
def engine(options: Namespace) -> int:
    """Advise over JSON Lines: one request a line in, one answer a line out.

    A request's keys are the flags of `crib-peg --hand`, and its answer is what --json prints:
      {"hand": "A4KK", "dead": "9Q", "cut": "5", "dealer": false}
    With "dealt" in place of "hand", it is what `crib-peg discard --json` prints.
    A bad request gets {"error": "...", "field": the key at fault, or null}.
    An "id" is echoed. The flags below are defaults for requests.
    """
    die_on_interrupt()
    defaults = AnalysisRequest.pick(vars(options))
    opponent_asked(defaults)  # a bad flag is refused now, rather than at each request
    table_folder(defaults.tables)
    for line in input_lines():
        if line != "":
            print_json(respond(line, defaults))
    return 0


def respond(line: str | None, defaults: AnalysisRequest) -> dict[str, Any]:
    echo: dict[str, Any] = {}
    try:
        if line is None:
            raise InputError(f"the line is longer than the limit of {LONGEST_LINE:,} characters")
        sent = load_json_object(line)
        echo = checked({"id": sent.pop("id", None)})  # first, so that every refusal carries it
        sent = checked(sent)
        sent.pop("json", None)
        job = advice_job(sent)
        return job.run(job.request.parse(sent).with_defaults(defaults)).to_dict() | echo
    except CribPegError as error:
        return {"error": str(error), "field": error.field, **echo}
