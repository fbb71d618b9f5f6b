"""The deals in a text, whether it is a game record or typed. Nothing heavy is imported here."""

from typing import NamedTuple

from crib_peg.cribbage.errors import InputError
from crib_peg.games.records import is_record, last_states, read_contents
from crib_peg.games.state import NEXT, OVER
from crib_peg.reviews.sheets import ReadDeal, read_sheet
from crib_peg.system.text import TextLine, numbered


class DealsRead(NamedTuple):
    entries: list[ReadDeal]
    problems: list[TextLine]
    found: int  # how many deals there were, with the bad ones


def read_source(text: str, most: int | None = None) -> DealsRead:
    """With `most`, any typed deals after so many are not read."""
    lines = numbered(text)
    source = _from_record(text) if is_record(lines) else DealsRead(*read_sheet(lines, most))
    if not source.entries:
        fault = "write a deal like: pone AA68 dealer 25JK play 8 J 6 5 A A (31-4) 2 K"
        if source.problems:
            fault = "line {}: {}".format(*source.problems[0])
        raise InputError(f"there is no deal to review\n{fault}")
    return source


def _from_record(text: str) -> DealsRead:
    contents, entries = read_contents(text), []
    for state in last_states(contents.steps):
        deal = state.known(secrets=state.stage in (NEXT, OVER))
        entries.append(ReadDeal(deal, state.number, state.seat))
    return DealsRead(entries, contents.problems, len(entries))
