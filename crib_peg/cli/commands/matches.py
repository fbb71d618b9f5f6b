"""The commands that measure a player: `match`, `rate` and `exploit`."""

import sys
from argparse import Namespace

from crib_peg.bots.results import INTERRUPTED, GamesResult, MatchResult
from crib_peg.cli.arguments import JSON, command
from crib_peg.cli.commands import EXIT_BAD_INPUT, EXIT_INTERRUPTED
from crib_peg.cli.terminal import die_on_interrupt, logged_progress, progress_bar, show_result
from crib_peg.jobs.table import EXPLOIT, MATCH, RATE, Context
from crib_peg.requests.kinds import DEFAULT_GAMES, OPPONENT, MatchRequest
from crib_peg.sheets.players import exploit_sheet, match_sheet, match_status, rating_sheet
from crib_peg.system.workers import cores


@command(MATCH.request, headings={OPPONENT: "what search assumes of its opponent"}, json=JSON)
def match(options: Namespace) -> int:
    """Measure player A against player B on seeded duplicate deals, or in whole games.

    players:
      random, greedy, club, aggressive, cautious, expert, solved, unknown, tournament
                           a style; greedy:slip=0.1 makes it slip
      search               our advice. Options, as in search:opponent=club,holds=any
                           opponent, slip, holds, objective, effort, dead=off, inference=off,
                           vary=on
      sampling             Monte Carlo with all cards seen; sampling:samples=200 sets how many
      "python my_bot.py"   any program that answers `crib-peg engine` requests with a "best"

    examples:
      crib-peg match search greedy --deals 2000
      crib-peg match search solved --games 200 --start-score 100-100
    """
    request = MatchRequest.pick(_on_every_core(options))
    if request.exact:
        die_on_interrupt()
    with progress_bar("exact") if request.exact else logged_progress("match") as progress:

        def report(so_far: MatchResult | GamesResult) -> None:
            if isinstance(so_far, GamesResult):
                share = so_far.games / (request.games or DEFAULT_GAMES)
            else:
                share = (so_far.deals or 0) / request.or_default("deals")
            progress(share, match_status(so_far))

        result, log_failed = MATCH.run(request, Context(progress, meanwhile=report))
    show_result(result, match_sheet, as_json=options.json)
    status = _exit_status(result.error)
    return EXIT_BAD_INPUT if log_failed else status


@command(RATE.request, json=JSON)
def rate(options: Namespace) -> int:
    """Rate a player's pegging by what its cards cost against the solved strategy.

    It also finds the player's leaks, and needs about a tenth of the deals that a match would.
    PLAYER is any that `crib-peg match` takes.

    examples:
      crib-peg rate greedy
      crib-peg rate "python my_bot.py" --deals 2000
    """
    with logged_progress("rate") as bar:
        rating = RATE(_on_every_core(options), progress=bar)
    show_result(rating, rating_sheet, as_json=options.json)
    return _exit_status(rating.error)


@command(EXPLOIT.request, json=JSON)
def exploit(options: Namespace) -> int:
    """Learn a player from its play, play it on as many fresh deals, and say what it gives away.

    PLAYER is any that `crib-peg match` takes.

    examples:
      crib-peg exploit club
      crib-peg exploit "python my_bot.py" --deals 2000 --save mine
    """
    with logged_progress("exploit") as bar:
        found = EXPLOIT(_on_every_core(options), progress=bar)
    show_result(found, exploit_sheet, as_json=options.json)
    return _exit_status(found.error)


def _on_every_core(options: Namespace) -> dict[str, object]:
    """A command uses every core unless it is told otherwise, where Python uses one."""
    return vars(options) | {"workers": cores() if options.workers is None else options.workers}


def _exit_status(error: str | None) -> int:
    """It also reports why the deals stopped short, if they did."""
    if error is None:
        return 0
    print(f"crib-peg: {error}", file=sys.stderr)
    return EXIT_INTERRUPTED if error == INTERRUPTED else 1
