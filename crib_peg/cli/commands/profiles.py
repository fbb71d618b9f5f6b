"""The command `profiles`, and each of its actions."""

import sys
from argparse import Namespace
from functools import partial

from crib_peg.cli.arguments import JSON, command
from crib_peg.cli.files import named_sources, report_problems
from crib_peg.cli.terminal import print_json, print_notice, progress_bar, show, show_result
from crib_peg.cribbage.errors import InputError
from crib_peg.jobs.studying import person_asked
from crib_peg.jobs.table import FORGET, GAME_PLAN, LEARN, LEARNT_DEALS, PROFILES, Context
from crib_peg.opponents.deals import rebuild_profiles
from crib_peg.opponents.people import read_people
from crib_peg.opponents.profile import profile_of
from crib_peg.requests.kinds import PersonRequest, flag
from crib_peg.sheets import players as sheets
from crib_peg.tables.catalogue import table_folder

_ACTIONS = "list, show NAME, learn NAME PATH, deals NAME, forget NAME or rebuild"


@command(
    FORGET.request,
    LEARN.request,
    words=flag(_ACTIONS, "ACTION", positional=True, nargs="*"),
    json=JSON,
)
def profiles(options: Namespace) -> int:
    """List the people who have been learnt, show how to play one, or learn one from written deals.

    In a written deal the person is your opponent, and no deal is learnt from twice.

    examples:
      crib-peg profiles
      crib-peg profiles show Alice
      crib-peg profiles learn Alice league.txt
      crib-peg profiles deals Alice
      crib-peg profiles learn Alice mended.txt --replace 3fa85c01
      crib-peg profiles forget Alice --deal 3fa85c01
      crib-peg profiles rebuild
    """
    action, *words = options.words or ["list"]
    for name, owner in (("deal", "forget"), ("seat", "learn"), ("replace", "learn")):
        if getattr(options, name) is not None and action != owner:
            raise InputError(f"--{name} is for crib-peg profiles {owner}")
    given = vars(options) | {"name": " ".join(words) or None}
    if action == "learn":
        return _learn(words, options)
    if action in ("list", "rebuild") and not words:
        return _list(options, rebuild=action == "rebuild")
    if action == "forget":
        show_result(FORGET(given), sheets.forgotten_sheet, as_json=options.json)
    elif action == "deals" and options.json:
        print_json({LEARNT_DEALS.listed_as: [deal.to_dict() for deal in LEARNT_DEALS(given)]})
    elif action == "deals":
        name = person_asked(PersonRequest.pick(given).name).name
        show(sheets.learnt_deals_sheet(name, LEARNT_DEALS(given)))
    else:
        _show(" ".join(words if action == "show" else options.words), options)
    return 0


def _list(options: Namespace, *, rebuild: bool) -> int:
    problems: list[str] = []
    if rebuild:
        with progress_bar("profiles", hidden=not sys.stderr.isatty()) as bar:
            problems, done = rebuild_profiles(table_folder(options.tables), bar)
        for line in (*problems, done):
            print_notice(line)
    profiles = PROFILES(vars(options))
    if options.json:
        print_json({PROFILES.listed_as: [profile.to_dict() for profile in profiles]})
    else:
        show(sheets.profiles_sheet(profiles))
    return 1 if problems or read_people().is_damaged else 0


def _show(name: str, options: Namespace) -> None:
    request = PersonRequest.pick(vars(options) | {"name": name})
    profile = profile_of(person_asked(request.name), request.tables)
    with progress_bar("profiles", hidden=not sys.stderr.isatty()) as bar:
        plan = GAME_PLAN.run(request, Context(bar))
    if options.json:
        print_json(profile.to_dict() | {"plan": plan.to_dict()})
    else:
        show([*sheets.profile_sheet(profile), *sheets.plan_sheet(plan)])


def _learn(words: list[str], options: Namespace) -> int:
    if len(words) < 2:
        example = 'crib-peg profiles learn "Al Day" deals.txt'
        raise InputError(f"learn needs a name and a file: {example}")
    request = LEARN.request.pick(vars(options) | {"name": words[0]})
    sources = named_sources(words[1:])
    with progress_bar("profiles", hidden=not sys.stderr.isatty()) as bar:
        learnt = LEARN.run(request, Context(bar, sources))
    show_result(learnt, partial(sheets.learnt_sheet, with_profile=True), as_json=options.json)
    return report_problems(learnt.problems)
