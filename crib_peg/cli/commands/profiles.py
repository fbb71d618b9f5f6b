"""List the people whose play has been learnt, show one, or rebuild them all from the records.

examples:
  crib-peg profiles
  crib-peg profiles show Alice
  crib-peg profiles rebuild
"""

import sys
from argparse import Namespace

from crib_peg.cli.arguments import Parser, add_json_flag, add_tables_flag
from crib_peg.cli.render.profiles import HOW_TO_START, show_profile, show_profiles
from crib_peg.cli.terminal import counted, print_json, progress_bar
from crib_peg.cribbage.errors import InputError, quoted, unknown_name
from crib_peg.people.store import Profile, all_people, find_person, known_names


def add_arguments(parser: Parser) -> None:
    parser.add_argument("words", nargs="*", metavar="list | show NAME | rebuild")
    add_json_flag(parser)
    add_tables_flag(parser)


def run(options: Namespace) -> int:
    words, problems = options.words, []
    if words == ["rebuild"]:
        problems = _rebuild(options.tables)
    elif words not in ([], ["list"]):
        profile = _find(" ".join(words[1:] if words[0] == "show" else words))
        if options.json:
            print_json(profile.to_dict())
        else:
            show_profile(profile)
        return 0
    profiles = [person.profile() for person in all_people()]
    if options.json:
        print_json({"profiles": [profile.to_dict() for profile in profiles]})
    else:
        show_profiles(profiles)
    return 1 if problems else 0


def _find(name: str) -> Profile:
    if not name:
        raise InputError("show needs a name: crib-peg profiles lists them")
    if person := find_person(name):
        return person.profile()
    if names := known_names():
        raise unknown_name("profile", name, names)
    raise InputError(f"no profile of {quoted(name)}; there are no profiles yet: {HOW_TO_START}")


def _rebuild(tables: str | None) -> list[str]:
    from crib_peg.games.watched import rebuild_profiles

    with progress_bar("profiles", hidden=not sys.stderr.isatty()) as progress:
        games, dropped, problems = rebuild_profiles(tables, progress)
    gone = f", and dropped {dropped} with no record" if dropped else ""
    for line in (*problems, f"learnt from {counted(games, 'game')}{gone}"):
        print(f"crib-peg: {line}", file=sys.stderr)
    return problems
