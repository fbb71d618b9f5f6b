"""The deals in typed or pasted text, such as a forum post.

Each line is used, or is plainly a title, or is named. A deal that such a line touches is not read.
"""

import re
from collections.abc import Sequence
from functools import cache
from itertools import pairwise

from crib_peg.cribbage.cards import HOLD_SIZE
from crib_peg.cribbage.errors import InputError
from crib_peg.readers.deals import bad_deal, bad_part, read_deal
from crib_peg.readers.facts import remark_error
from crib_peg.readers.labels import OWNERS, subjects
from crib_peg.readers.results import BadLine, DealsRead, listed_briefly
from crib_peg.readers.text_layout import Draft, Layout, Parts
from crib_peg.readers.text_rows import Gap, find_rows
from crib_peg.requests.deals import ReadDeal
from crib_peg.system.text import TextLine

SPOILT = "this deal is not read"
_DOUBTFUL = "this could belong to the deal above or the one below: put a blank line between deals"


def read_typed(lines: Sequence[TextLine], most: int | None) -> DealsRead:
    @cache
    def attempt(parts: Parts) -> ReadDeal | InputError:
        try:
            return read_deal(parts)
        except InputError as error:
            return error.with_traceback(None)

    def is_legal(parts: Parts) -> bool:
        return isinstance(attempt(_without_remarks(parts)), ReadDeal)

    def is_unread(draft: Draft) -> bool:
        return not (_without_remarks(draft.parts) and is_legal(draft.parts))

    rows, titles = find_rows(lines)
    layout = Layout(rows, is_legal)
    drafts, found = layout.drafts, 0
    entries: list[ReadDeal] = []
    problems = [bad_part(part, _DOUBTFUL) for part in layout.doubtful]
    doubtful = {part.line.number for part in layout.doubtful}
    for at, draft in enumerate(drafts):
        if found == most:
            break
        parts = _without_remarks(draft.parts)
        remarks = [part for part in draft.parts if part not in parts]
        problems += [bad_part(part, str(remark_error(part))) for part in remarks]
        if not parts:
            continue
        found += 1
        read = attempt(parts)
        if isinstance(read, InputError):
            problems.append(bad_deal(parts, read))
            continue
        unread = [part.line.number for part in remarks]
        unread += doubtful.intersection(_lines_beside(draft))
        for other in _touching(drafts, at):
            if is_unread(other) and _could_belong(other, draft):
                unread += set(_lines(other)).intersection(_lines_beside(draft))
        if unread:
            fault = f"{SPOILT}, since line {min(unread)} may be part of it"
            problems.append(BadLine(parts[0].line.number, fault))
        elif missing := _why_unfinished(read, draft, is_alone=len(drafts) == 1):
            problems.append(bad_part(parts[0], missing))
        else:
            entries.append(read._replace(number=found, place=f"line {parts[0].line.number}"))
    problems = sorted(dict.fromkeys(problems), key=lambda bad: bad.line)
    return DealsRead(entries, problems, found, listed_briefly("line", titles))


def _without_remarks(parts: Parts) -> Parts:
    """A remark that shares its line with a label stays, and so spoils its deal."""
    labelled = {part.line for part in parts if part.key != "remark"}
    return tuple(part for part in parts if part.line in labelled)


def _lines(draft: Draft) -> list[int]:
    return sorted({number for part in draft.parts for number in part.lines})


def _lines_beside(draft: Draft) -> range:
    """Its own, and those that are as near to it as they are to each other."""
    lines = _lines(draft)
    spacing = min((below - above for above, below in pairwise(lines)), default=1)
    return range(lines[0] - spacing, lines[-1] + spacing + 1)


def _touching(drafts: Sequence[Draft], at: int) -> list[Draft]:
    """Those above and below, unless a number or a heading sets them apart."""
    above = drafts[at - 1 : at] if drafts[at].gap < Gap.NUMBER else []
    return [*above, *(below for below in drafts[at + 1 : at + 2] if below.gap < Gap.NUMBER)]


def _could_belong(unread: Draft, deal: Draft) -> bool:
    """Not if it is a bad deal of its own: it has a whole play, or gives a hand again."""
    play = " ".join(part.text for part in unread.parts if part.key == "play")
    if play and (unread.has(*OWNERS) or len(re.findall(r"\w+", play)) >= 2 * HOLD_SIZE - 1):
        return False
    return not set(OWNERS) & subjects(unread.parts) & subjects(deal.parts)


def _why_unfinished(read: ReadDeal, draft: Draft, *, is_alone: bool) -> str | None:
    if read.deal.moves or is_alone:
        return None
    if draft.is_cut_off:
        return "this deal has no play, since the one below does not fit it"
    return None if any(read.deal.discards) else "this deal has no play"
