"""List the people whose play has been learnt, show one, or rebuild them all from the records.

examples:
  crib-peg profiles
  crib-peg profiles show Alice
  crib-peg profiles rebuild
"""

import sys
from argparse import Namespace

from crib_peg.cli.arguments import Parser, add_json_flag, add_tables_flag
from crib_peg.cli.terminal import console, counted, fitted, percent, print_json, progress_bar
from crib_peg.cribbage.errors import InputError, quoted, unknown_name
from crib_peg.people.store import Profile, all_people, find_person, known_names

_NONE_YET = "there are no profiles yet: crib-peg follow --opponent NAME starts one"


def add_arguments(parser: Parser) -> None:
    parser.add_argument("words", nargs="*", metavar="list | show NAME | rebuild")
    add_json_flag(parser)
    add_tables_flag(parser)


def run(options: Namespace) -> int:
    words, problems = options.words, []
    if words == ["rebuild"]:
        problems = _rebuild(options.tables)
    elif words not in ([], ["list"]):
        profile = _find(" ".join(words[words[0] == "show" :]))
        print_json(profile.to_dict()) if options.json else _show(profile)
        return 0
    profiles = [person.profile() for person in all_people()]
    if options.json:
        print_json({"profiles": [profile.to_dict() for profile in profiles]})
    else:
        _list(profiles)
    return 1 if problems else 0


def _find(name: str) -> Profile:
    if not name:
        raise InputError("show needs a name: crib-peg profiles lists them")
    if person := find_person(name):
        return person.profile()
    if names := known_names():
        raise unknown_name("profile", name, names)
    raise InputError(f"no profile of {quoted(name)}; {_NONE_YET}")


def _rebuild(tables: str | None) -> list[str]:
    from crib_peg.games.learning import rebuild_profiles

    with progress_bar("profiles", hidden=not sys.stderr.isatty()) as progress:
        games, dropped, problems = rebuild_profiles(tables, progress)
    gone = f", and dropped {dropped} with no record" * bool(dropped)
    for line in (*problems, f"learnt from {counted(games, 'game')}{gone}"):
        print(f"crib-peg: {line}", file=sys.stderr)
    return problems


def _within(mean: float, interval: tuple[float, float]) -> str:
    return f"{percent(mean)} ({interval[0]:.0%} to {interval[1]:.0%})"


def _styles(profile: Profile) -> list[tuple[str, float]]:
    return sorted(profile.styles.items(), key=lambda style: -style[1])


def _list(profiles: list[Profile]) -> None:
    screen = console()
    rows = [
        {
            "Name": profile.name,
            "Likeliest style": f"{style[0]} {percent(style[1])}",
            "Deals": f"{profile.deals:,}",
            "Slips": _within(profile.slip, profile.slip_interval),
            "Pairs a lead": _within(profile.pairs_lead, profile.pairs_lead_interval),
        }
        for profile in profiles
        for style in _styles(profile)[:1]
    ]
    spare = ("Pairs a lead", "Slips")
    screen.print(fitted(screen, rows, 2, spare) if rows else f"T{_NONE_YET[1:]}.")


def _show(profile: Profile) -> None:
    screen = console()
    screen.print(
        f"{profile.name}: {counted(profile.deals, 'deal')} in {counted(profile.games, 'game')}",
        style="bold",
    )
    rows = [{"Style": name, "Chance": percent(chance)} for name, chance in _styles(profile)]
    screen.print(fitted(screen, rows))
    screen.print(f"Slips on {_within(profile.slip, profile.slip_interval)} of turns.")
    pairs = _within(profile.pairs_lead, profile.pairs_lead_interval)
    screen.print(
        f"Pairs a lead {pairs} of the time: {profile.paired} of {profile.could_pair} seen."
    )
    screen.print(f"The chance that they keep any four cards: {percent(profile.careless)}.")
    screen.print("Ranges are 95% intervals.", style="dim")
