"""The deals in a text, whether it is a game record or typed. Nothing heavy is imported here."""

from typing import NamedTuple

from crib_peg.cribbage.errors import InputError
from crib_peg.games.records import is_record, last_states, read_contents
from crib_peg.games.state import NEXT, OVER
from crib_peg.reviews.layout import find_drafts
from crib_peg.reviews.sheets import ReadDeal, read_sheet
from crib_peg.system.text import TextLine, numbered


class Source(NamedTuple):
    entries: list[ReadDeal]
    problems: list[TextLine]


def read_source(text: str, most: int | None = None) -> Source:
    """With `most`, any typed deals after so many are not read."""
    lines = numbered(text)
    source = _from_record(text) if is_record(lines) else Source(*read_sheet(lines, most))
    if not source.entries:
        fault = "write a deal like: pone AA68 dealer 25JK play 8 J 6 5 A A (31-4) 2 K"
        if source.problems:
            fault = "line {}: {}".format(*source.problems[0])
        raise InputError(f"there is no deal to review\n{fault}")
    return source


def count_deals(text: str) -> int:
    """Quickly, with the bad ones."""
    lines = numbered(text)
    return (
        len(_from_record(text).entries) if is_record(lines) else len(list(find_drafts(lines, [])))
    )


def _from_record(text: str) -> Source:
    contents, entries = read_contents(text), []
    for state in last_states(contents.steps):
        deal = state.known(secrets=state.stage in (NEXT, OVER))
        entries.append(ReadDeal(deal, state.number, state.seat))
    return Source(entries, contents.problems)
