"""The deals in typed or pasted text, such as a forum post."""

from collections.abc import Sequence
from functools import cache

from crib_peg.cribbage.cards import HOLD_SIZE
from crib_peg.cribbage.errors import InputError
from crib_peg.readers.deals import bad_deal, bad_part, read_deal
from crib_peg.readers.facts import remark_error
from crib_peg.readers.prose import mentions_cards, mentions_score
from crib_peg.readers.results import DealsRead
from crib_peg.readers.text_layout import Draft, Layout, Parts
from crib_peg.readers.text_rows import find_rows
from crib_peg.requests.deals import ReadDeal
from crib_peg.system.text import TextLine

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

    layout = Layout(find_rows(lines), is_legal)
    entries: list[ReadDeal] = []
    problems = [bad_part(part, _DOUBTFUL) for part in layout.doubtful]
    found = 0
    for draft in layout.drafts:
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
        elif fault := _why_unfinished(read, draft, is_alone=len(layout.drafts) == 1):
            problems.append(bad_part(parts[0], fault))
        else:
            entries.append(read._replace(number=found, place=f"line {parts[0].line.number}"))
    return DealsRead(entries, sorted(dict.fromkeys(problems), key=lambda bad: bad.line), found)


def _without_remarks(parts: Parts) -> Parts:
    """A remark that shares its line with a label stays, and so spoils its deal."""
    labelled = {part.line for part in parts if part.key != "remark"}
    return tuple(part for part in parts if part.line in labelled)


def _why_unfinished(read: ReadDeal, draft: Draft, *, is_alone: bool) -> str | None:
    """A deal is not judged without what a sentence in it may have told."""
    deal = read.deal
    is_played_out = sum(move.card is not None for move in deal.moves) == 2 * HOLD_SIZE
    for part in draft.parts:
        if part.key != "remark":
            continue
        if mentions_score(part.text) and not deal.start:
            return f"this deal's score may be in line {part.line.number}"
        if mentions_cards(part.text) and not is_played_out:
            return f"some of this deal's cards may be in line {part.line.number}"
    if deal.moves or is_alone:
        return None
    if draft.is_cut_off:
        return "this deal has no play, since the one below does not fit it"
    return None if any(deal.discards) else "this deal has no play"
