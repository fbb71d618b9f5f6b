"""How to play a person: the usual advice plays their profile, and each of its cards is priced."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from crib_peg.cribbage.sentences import Sentence, mark, marked
from crib_peg.inference.styles import Opponent
from crib_peg.judging.marks import Example, Mark, setting
from crib_peg.players.specs import SearcherSpec, StyleSpec
from crib_peg.study.leaks import Leak, find_leaks
from crib_peg.system.files import Folder
from crib_peg.system.intervals import Interval, Mean
from crib_peg.system.plain import Result
from crib_peg.system.progress import Progress
from crib_peg.system.workers import in_batches

_DEALS, _DEALS_A_TASK, _SEED = 200, 20, 0
_TIPS = 3
_WORTH_SAYING = 0.02  # points a deal


class Tip(Result):
    """One way in which to play them otherwise than an unknown opponent."""

    theme: str
    text: str
    worth: float  # points a deal
    example: Example  # in which `chosen` is the usual advice


class GamePlan(Result):
    """How to play a person, if their profile is right."""

    name: str
    worth: float  # the points a deal that advice for them wins over the usual advice
    interval: Interval | None  # 95%, for the deals that were sampled
    tips: tuple[Tip, ...]
    words: tuple[str, ...]  # all of it as sentences


def game_plan(person: Opponent, tables: Folder | None, progress: Progress) -> GamePlan:
    work = partial(_usual_advice_against, person, tables)
    by_deal = list(in_batches(work, range(_DEALS), _DEALS_A_TASK, progress, "deals"))
    worth = Mean.of([sum(mark.weight for mark in marks) / 2 for marks in by_deal])
    leaks = find_leaks([mark for marks in by_deal for mark in marks], 2 * _DEALS, "deal")
    tips = [_tip(leak) for leak in leaks if leak.advice and leak.cost >= _WORTH_SAYING][:_TIPS]
    summary = (
        f"Playing to this profile is worth {worth.value:.2f} points a deal more than the usual "
        "advice, if the profile is right."
    )
    if not tips:
        summary += " No one change of habit accounts for that: it comes a little at a time."
    words = (summary, *(f"{tip.text} For instance: {tip.example.text}" for tip in tips))
    return GamePlan(person.name, worth.value, worth.interval, tuple(tips), words)


def _usual_advice_against(
    person: Opponent, folder: Folder | None, numbers: Sequence[int]
) -> list[list[Mark]]:
    # These load the search, which a plan that comes from the cache does not need.
    from crib_peg.bots.rating import mark_both_seats
    from crib_peg.players.referee import play_deals
    from crib_peg.tables.library import open_tables

    tables, first = open_tables(folder), numbers[0]
    specs = (SearcherSpec("search", Opponent.named()), StyleSpec(person.name, person))
    deals = play_deals(tables, specs, _SEED, range(first, first + len(numbers)))
    return [
        mark_both_seats(tables, by_seat, person, number)
        for number, by_seat in enumerate(deals, start=first + 1)
    ]


def _tip(leak: Leak) -> Tip:
    example = leak.examples[0]
    what = f"play the {mark(example.best)}, not the usual {mark(example.chosen)}"
    text = Sentence(f"{marked(setting(example.position))}: {what}.")
    advice = f"{leak.advice} That gains {leak.cost:.2f} a deal."
    return Tip(leak.theme, advice, leak.cost, replace(example, text=text))
