"""The deals in typed or pasted text, such as a forum post.

Each line is used, or is plainly a title, or is reported. A deal beside such a report is not read.

Rows are grouped into deals whatever the order of their labels: first the rows that touch, then
those groups across a blank line, and so on. A deal ends where one of its labels comes again. Where
that leaves a choice, the cards decide.
"""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import pairwise, takewhile
from typing import NamedTuple

from crib_peg.cribbage.cards import HOLD_SIZE, SEATS
from crib_peg.readers.deals import bad_part, remark_fault, try_deal
from crib_peg.readers.labels import OWNERS, Part, subjects
from crib_peg.readers.text_rows import Gap, Row, find_rows
from crib_peg.requests.deals import BadLine, DealsRead, ReadDeal, listed_briefly
from crib_peg.system.text import TextLine

SPOILT = "this deal is not read"
_DOUBTFUL = (
    "this could belong to the deal above or the one below: "
    "put a blank line between deals, and none within one"
)

Parts = tuple[Part, ...]
_MOST_PARTS = 40  # in a deal, which only remarks could reach


def read_typed(lines: Sequence[TextLine], most: int | None) -> DealsRead:
    rows, titles = find_rows(lines)
    layout, found = _Layout(rows), 0
    entries: list[ReadDeal] = []
    problems = [bad_part(part, _DOUBTFUL) for part in layout.doubtful]
    for at, draft in enumerate(layout.drafts):
        if found == most:
            break
        parts = _without_remarks(draft.parts)
        remarks = [part for part in draft.parts if part not in parts]
        problems += [bad_part(part, remark_fault(part)) for part in remarks]
        if not parts:
            continue
        found, read, line = found + 1, layout.read(parts), parts[0].line.number
        if isinstance(read, BadLine):
            problems.append(read)
        elif unread := [part.line.number for part in remarks] + layout.unread_beside(at):
            problems.append(BadLine(line, f"{SPOILT}, since line {min(unread)} may be part of it"))
        elif missing := _why_unfinished(read, draft, is_alone=len(layout.drafts) == 1):
            problems.append(bad_part(parts[0], missing))
        else:
            entries.append(read._replace(number=found, place=f"line {line}"))
    problems = sorted(dict.fromkeys(problems), key=lambda bad: bad.line)
    return DealsRead(entries, problems, found, listed_briefly("line", titles))


def _without_remarks(parts: Parts) -> Parts:
    """A remark that shares its line with a label stays, and so spoils its deal."""
    labelled = {part.line for part in parts if part.key != "remark"}
    return tuple(part for part in parts if part.line in labelled)


def _lines(draft: Row) -> list[int]:
    return sorted({number for part in draft.parts for number in part.lines})


def _could_belong(unread: Row, deal: Row) -> bool:
    """Whether unread parts may be this deal's: not if they have a whole play, or repeat a hand."""
    play = " ".join(part.text for part in unread.parts if part.key == "play")
    if play and (unread.has(*OWNERS) or len(re.findall(r"\w+", play)) >= 2 * HOLD_SIZE - 1):
        return False
    return not set(OWNERS) & subjects(unread.parts) & subjects(deal.parts)


def _why_unfinished(read: ReadDeal, draft: Row, *, is_alone: bool) -> str | None:
    if read.deal.moves or is_alone:
        return None
    if draft.is_cut_off:
        return "this deal has no play, since the one below does not fit it"
    return None if any(read.deal.discards) else "this deal has no play"


class _LabelOrder(NamedTuple):
    """The labels that a run of deals surely puts before the hands, and those after the play."""

    first: set[str]
    last: set[str]

    @classmethod
    def of(cls, run: Sequence[list[Row]]) -> "_LabelOrder":
        first: list[Row] = []
        for group in run:
            first += takewhile(lambda draft: not draft.has("play", *OWNERS), group)
        return cls(_keys(first), _keys(_tail(run[-1])))

    def puts_first(self, draft: Row) -> bool:
        return _keys([draft]) <= self.first - self.last

    def puts_last(self, draft: Row) -> bool:
        return bool(self.last and not self.first) or _keys([draft]) <= self.last - self.first


class _Layout:
    """Rows grouped into `drafts`, each of which has the parts of one deal."""

    def __init__(self, rows: list[Row]) -> None:
        self.read = cache(try_deal)
        self.doubtful: list[Part] = []  # those that could belong to the deal above or below
        self._beside_a_doubt: dict[Part, int] = {}  # the parts of those two deals, and its line
        self.drafts = rows
        for gap in sorted({row.gap for row in rows[1:]}):
            groups = self._group(self.drafts, gap)
            starts = [at for at, group in enumerate(groups) if not at or group[0].gap != gap]
            for start, end in pairwise([*starts, len(groups)]):  # a run that only this gap parts
                order = _LabelOrder.of(groups[start:end])
                for above, below in reversed(list(pairwise(groups[start:end]))):
                    self._share_tail(above, below, order)
            self.drafts = [_merged(group) for group in groups]

    def unread_beside(self, at: int) -> list[int]:
        """The lines that are not read, but may be part of this draft."""
        draft, lines, doubts = self.drafts[at], _lines(self.drafts[at]), self._beside_a_doubt
        unread = [doubts[part] for part in draft.parts if part in doubts]
        spacing = min((below - above for above, below in pairwise(lines)), default=1)
        near = range(lines[0] - spacing, lines[-1] + spacing + 1)  # as its own lines are
        # A number or a heading sets two drafts apart.
        above = self.drafts[at - 1 : at] if draft.gap < Gap.NUMBER else []
        below = [each for each in self.drafts[at + 1 : at + 2] if each.gap < Gap.NUMBER]
        for other in above + below:
            if not self._is_legal(other.parts) and _could_belong(other, draft):
                unread += [line for line in _lines(other) if line in near]
        return unread

    def _is_legal(self, parts: Parts) -> bool:
        parts = _without_remarks(parts)
        return bool(parts) and isinstance(self.read(parts), ReadDeal)

    def _group(self, drafts: Sequence[Row], gap: Gap) -> list[list[Row]]:
        """Add each draft to the group above, if only this gap parts them and it can belong."""
        groups: list[list[Row]] = []
        for draft in drafts:
            if not groups or draft.gap != gap or _clash(_merged(groups[-1]), draft):
                groups.append([draft])
            elif self._stand_apart(_merged(groups[-1]), draft):
                if draft.has("play"):
                    groups[-1][-1] = groups[-1][-1]._replace(is_cut_off=not draft.has(*OWNERS))
                groups.append([draft])
            else:
                groups[-1].append(draft)
        return groups

    def _stand_apart(self, above: Row, below: Row) -> bool:
        """Whether one is a good deal, and the other is no part of it."""
        touch = below.gap is Gap.NONE
        if below.parts[0].key == "remark" and len(below.parts) == 1 and above.has("play"):
            return True
        if not touch and all(part.key == "remark" for part in above.parts):
            return True
        are_whole = above.has("play", "dead") and below.has("play", "dead")
        if not touch and are_whole and _names_hands_two_ways(above, below):
            return True  # as one deal, each would settle the other's seat
        if above.has("play"):
            starts_a_deal = below.parts[0].key in OWNERS and below.has("cut", "score", "hand_score")
            if not touch and starts_a_deal:
                return True
            if touch and not _names_hands_afresh(above, below):
                return False
            played = above
        elif below.has("play") and (not touch or _names_hands_afresh(above, below)):
            played = below
        else:
            return False
        return not self._is_legal(above.parts + below.parts) and self._is_legal(played.parts)

    def _share_tail(self, above: list[Row], below: list[Row], order: _LabelOrder) -> None:
        """What follows one deal's cards may start the next deal instead."""
        splits = list(_possible_splits(above, below))
        if len(splits) < 2:
            return
        merits = {}
        for split in splits:
            first, second = _merged(above[:split]), _merged(above[split:] + below)
            merits[split] = self._merit(first) + self._merit(second)
        best = [split for split in splits if merits[split] == max(merits.values())]
        earliest, latest = min(best), max(best)
        if earliest == 1 and len(above[latest:] + below) > 1 and not _tail(below):
            latest = earliest  # a deal on one line, and then one on several
        while earliest < latest and order.puts_first(above[latest - 1]):
            latest -= 1
        while earliest < latest and order.puts_last(above[earliest]):
            earliest += 1
        doubtful = [part for draft in above[earliest:latest] for part in draft.parts]
        below[:0] = above[latest:]
        del above[earliest:]
        if doubtful:
            self.doubtful += doubtful
            both_deals = _merged(above + below).parts
            self._beside_a_doubt |= dict.fromkeys(both_deals, doubtful[0].line.number)

    def _merit(self, draft: Row) -> int:
        """A legal deal counts most, and then each hand that fits its play."""
        if not draft.has("play") or not self._is_legal(draft.parts):
            return 0
        return len(OWNERS) + sum(part.key in OWNERS for part in draft.parts)


def _keys(drafts: Sequence[Row]) -> set[str]:
    return {part.key for draft in drafts for part in draft.parts}


def _merged(group: Sequence[Row]) -> Row:
    parts = tuple(part for draft in group for part in draft.parts)
    return Row(parts, group[0].gap, group[-1].is_cut_off)


def _clash(above: Row, below: Row) -> bool:
    """Whether they tell the same thing twice."""
    if len(above.parts) > _MOST_PARTS or (above.has("play") and below.has("play")):
        return True
    apart = len(subjects(above.parts)) + len(subjects(below.parts))
    return len(subjects(above.parts + below.parts)) < apart


def _names_hands_afresh(above: Row, below: Row) -> bool:
    is_a_whole_deal = below.has(*OWNERS) and below.has("play")
    return (above.has(*OWNERS) and is_a_whole_deal) or _names_hands_two_ways(above, below)


def _names_hands_two_ways(above: Row, below: Row) -> bool:
    """Whether one has hands by seat, and the other as mine."""
    return (above.has(*SEATS) and below.has("hand")) or (above.has("hand") and below.has(*SEATS))


def _tail(group: Sequence[Row]) -> Sequence[Row]:
    """The drafts after a deal's play or, if it has none, after its hands and discards."""
    for keys in (("play",), (*OWNERS, "dead", "dealt", "crib")):
        if places := [at for at, draft in enumerate(group) if draft.has(*keys)]:
            return group[places[-1] + 1 :]
    return []


def _possible_splits(above: list[Row], below: list[Row]) -> Iterator[int]:
    """How many drafts the upper deal could keep, from all of them down to all but its tail."""
    yield len(above)
    for split in reversed(range(len(above) - len(_tail(above)), len(above))):
        if _clash(above[split], _merged(above[split + 1 :] + below)):
            return
        yield split
