"""From typed lines to rows of labelled parts, without titles, and with wrapped lines joined."""

import re
from collections.abc import Iterator, Sequence
from enum import IntEnum
from typing import NamedTuple

from crib_peg.cribbage.cards import DEALT_SIZE, DISCARD_SIZE, HOLD_SIZE, SEATS
from crib_peg.cribbage.errors import InputError
from crib_peg.cribbage.notation.play_grammar import Written
from crib_peg.cribbage.notation.tokens import LONGEST_TEXT, parse_play, plain
from crib_peg.cribbage.play import ALWAYS_ROOM
from crib_peg.readers.labels import (
    OWNERS,
    UNLABELLED,
    Part,
    count_cards,
    simple_parts,
    split_discards,
    split_labels,
    split_own_score,
)
from crib_peg.readers.titles import has_words, is_date, mentions_a_deal
from crib_peg.system.text import TextLine

_COMMENT = re.compile(r"^#.*|\s#\s.*")
_HEADING = re.compile(
    r"crib-peg\b|(?:(?:game|round|match) ?#?[0-9]{1,3}[ ,:-]+)*"
    r"(?:(?:hand|game) ?#?[0-9]{1,2} ?(?:[.:)]|$)|deal ?#?[0-9]+ ?[.:)]?)",
    re.IGNORECASE,
)
_LIST_NUMBER = re.compile("[0-9]+[.):] ")
_STARRED_SCORE = re.compile(r"[0-9]{1,3}(?:\* ?- ?[0-9]{1,3}| ?- ?[0-9]{1,3}\*)")
_SENTENCE_END = re.compile(r"(?<=[.!?]) (?=\S+ \S+)")
_CARDS_PLAYED = 2 * HOLD_SIZE
_MOST_LINES_OF_A_PLAY = 16
_ROWS_OF_A_DIAGRAM = 6  # from its play to its lower hand


class Gap(IntEnum):
    """What sets a row apart from the one above. The wider, the likelier that a deal starts."""

    NONE = 0
    BLANK_LINE = 1
    BLANK_LINES = 2
    NUMBER = 3  # as in a list
    HEADING = 4


class Row(NamedTuple):
    """The parts of one line, or of several that belong together."""

    parts: tuple[Part, ...]
    gap: Gap  # above it
    is_cut_off: bool = False  # from a play below, which does not fit it

    def has(self, *keys: str) -> bool:
        return any(part.key in keys for part in self.parts)

    @property
    def bare_text(self) -> str:
        """Its text, if it has no label."""
        return self.parts[0].text if len(self.parts) == 1 and self.has(UNLABELLED) else ""


def find_rows(lines: Sequence[TextLine]) -> tuple[list[Row], list[int]]:
    """The rows, and the line numbers of titles and comments. No other words are left out."""
    rows = list(_labelled_rows(lines))
    used = {row.parts[0].line for row in rows}
    titles = [line.number for line in lines if line not in used and re.search(r"[^\W_]", line.text)]
    rows = _with_colons_in_diagrams(rows)
    for join in (_label_and_value, _hand_and_seat, _wrapped_lines):
        rows, below = rows[:1], rows[1:]
        for row in below:
            if both := join(rows, row):
                rows[-1] = both
            else:
                rows.append(row)
    return [row._replace(parts=tuple(_final_parts(row))) for row in rows], titles


def _final_parts(row: Row) -> Iterator[Part]:
    for part in row.parts:
        if part.key != UNLABELLED:
            yield from simple_parts(part)
        elif _STARRED_SCORE.fullmatch(part.text):
            yield part._replace(key="score")
        elif _has_discards(part.text) and not _written(part.text):
            yield from simple_parts(part._replace(key="hand"))
        else:
            yield part._replace(key="play")


def _labelled_rows(lines: Sequence[TextLine]) -> Iterator[Row]:
    gap, previous, is_first = Gap.NONE, 0, True
    for line in lines:
        blanks = line.number - previous - 1
        gap, previous = max(gap, Gap(min(blanks, Gap.BLANK_LINES))), line.number
        text = _COMMENT.sub("", line.text)
        if not text:
            continue
        if len(text) > LONGEST_TEXT:
            yield Row((Part("remark", text, line),), Gap.HEADING)
            gap = Gap.HEADING
            continue
        text, heading = _without_heading(text)
        parts = _parts(text, line, is_first)
        gap = max(gap, heading) if parts else Gap.HEADING
        if parts:
            yield Row(tuple(parts), gap)
            gap, is_first = Gap.NONE, False


def _without_heading(text: str) -> tuple[str, Gap]:
    """Plain text without its bullet or number, and the gap that such a number makes."""
    text = " ".join(plain(text, "the line").split())
    if not text.startswith("--"):
        text = text.lstrip(">*-•` ")
    if found := _HEADING.match(text):
        return text[found.end() :], Gap.HEADING
    if found := _LIST_NUMBER.match(text):
        return text[found.end() :], Gap.NUMBER
    return text, Gap.NONE


def _parts(text: str, line: TextLine, is_first: bool) -> list[Part]:
    """Nothing for a title, and one remark for a sentence about cards or a score."""
    parts = split_labels(_without_asides(text), line)
    if not parts or is_date(text):
        return []
    if not any(_is_prose(part.text) for part in parts):
        return parts
    starts_with_label = parts[0].key != UNLABELLED
    values = [part.text for part in parts if part.key != UNLABELLED]
    if any(_cards_played(value) or count_cards(value) for value in values):
        if not starts_with_label and _is_prose(parts[0].text):
            parts[0] = parts[0]._replace(key="remark")
        return parts
    if mentions_a_deal(text):
        return parts if starts_with_label else [Part("remark", text, line)]
    return parts if starts_with_label and not is_first else []


def _without_asides(text: str) -> str:
    """Drop any later sentence that says nothing of a deal, as in "Score 73-81. What a game!"."""
    first, *rest = _SENTENCE_END.split(text)
    kept = [each for each in rest if mentions_a_deal(each) or not _is_prose(each)]
    return text if kept == rest else " ".join([first, *kept])


def _is_prose(text: str) -> bool:
    return has_words(text) and not _written(text)


def _written(text: str) -> tuple[Written, ...]:
    """The text as a play, or nothing if it is not one."""
    try:
        return parse_play(text, "the play")
    except InputError:
        return ()


def _cards_played(text: str) -> int:
    return sum(item.card is not None for item in _written(text))


def _with_colons_in_diagrams(rows: Sequence[Row]) -> list[Row]:
    """A seat alone on its line is mine. But where both are, with no `hand`, they head hands."""
    marked = []
    for at, row in enumerate(rows):
        first = row.parts[0]
        if first.line.text.lower() in SEATS:
            near = rows[max(0, at - _ROWS_OF_A_DIAGRAM - 2) : at + _ROWS_OF_A_DIAGRAM + 3]
            has_both = {each.parts[0].line.text.lower() for each in near}.issuperset(SEATS)
            if has_both and not any(each.has("hand") for each in near):
                first = first._replace(line=first.line._replace(text=f"{first.line.text}:"))
        marked.append(row._replace(parts=(first, *row.parts[1:])))
    return marked


def _label_and_value(above: Sequence[Row], row: Row) -> Row | None:
    """A label may stand above its value."""
    label, text = above[-1].parts[-1], row.bare_text
    if not text or row.gap is Gap.HEADING:
        return None
    if label.key in SEATS:
        is_hand = _is_printed_hand(text) or (label.line.text.endswith(":") and _is_hand(text))
        return _extended(above[-1], row) if is_hand and _heads_a_hand(label, text) else None
    return None if label.text else _extended(above[-1], row)


def _hand_and_seat(above: Sequence[Row], row: Row) -> Row | None:
    """At the foot of a diagram, a seat is below its cards. Those must not be part of the play."""
    seat, text = row.parts[0], above[-1].bare_text
    is_play = [each.parts[-1].key in (UNLABELLED, "play") for each in above[-_ROWS_OF_A_DIAGRAM:-1]]
    if not (text and is_play and _heads_a_hand(seat, text)):
        return None
    if any(is_play):
        kept, _ = split_discards(text)
        is_unspaced = " " not in kept.strip() and count_cards(kept) > DISCARD_SIZE
        is_hand = is_unspaced or _is_printed_hand(text) or (_is_hand(text) and not is_play[-1])
    else:
        is_hand = seat.line.text.endswith(":") and _is_printed_hand(text)
    line = above[-1].parts[0].line
    hand = seat._replace(text=f"{seat.text} {text}".strip(), line=line, more_lines=seat.lines)
    return Row((hand, *row.parts[1:]), above[-1].gap) if is_hand else None


def _heads_a_hand(part: Part, beside: str) -> bool:
    """A bare `pone` is my seat, unless what is beside it can only be a hand."""
    score, cards = split_own_score(part)
    if part.key not in SEATS or cards:
        return False
    return bool(score) or part.line.text.endswith(":") or _has_discards(beside)


def _size(text: str) -> int:
    """How many cards it is, with those that were not seen."""
    return count_cards(text) + text.count("?")


def _is_hand(text: str) -> bool:
    return _size(split_discards(text)[0]) in (HOLD_SIZE, DEALT_SIZE)


def _has_discards(text: str) -> bool:
    return bool(split_discards(text)[1]) and _is_printed_hand(text)


def _is_printed_hand(text: str) -> bool:
    """Like 2-3-7-K or 237K, with no spaces as a play has, or else with discards beside it."""
    kept, discards = split_discards(text)
    if not _is_hand(text) or (discards and _size(discards) != DISCARD_SIZE):
        return False
    return " " not in kept.strip() or (bool(discards) and not _written(text))


def _extended(row: Row, below: Row) -> Row:
    last, more = row.parts[-1], below.parts[0]
    text = f"{last.text} {more.text}".strip()
    line = last.line if split_own_score(last)[1] else more.line
    last = last._replace(text=text, line=line, more_lines=last.lines + more.lines)
    return row._replace(parts=(*row.parts[:-1], last, *below.parts[1:]))


def _wrapped_lines(above: Sequence[Row], row: Row) -> Row | None:
    """A play may run over several lines, and a diagram prints the crib as two pairs."""
    last, more = above[-1].parts[-1], row.parts[0]
    if more.key not in (UNLABELLED, "play") or row.gap is Gap.HEADING or row.has(*OWNERS):
        return None
    if last.key == "crib":
        is_below_a_play = len(above) > 1 and above[-2].parts[-1].key == "play"
        is_diagram = is_below_a_play or ("-" in last.text and "-" in more.text)
        are_pairs = _size(last.text) == _size(more.text) == DISCARD_SIZE
        goes_on = more.key == UNLABELLED and is_diagram and are_pairs
    else:
        goes_on = last.key in (UNLABELLED, "play") and _play_goes_on(last, more.text, row.gap)
    return _extended(above[-1], row) if goes_on else None


def _play_goes_on(play: Part, more: str, gap: Gap) -> bool:
    so_far = _written(play.text)
    if not so_far or play.text.endswith(" ?") or len(set(play.lines)) >= _MOST_LINES_OF_A_PLAY:
        return False
    if _cards_played(play.text) + _cards_played(more) >= 2 * _CARDS_PLAYED:
        return False  # two whole plays, which need not be read again as one
    cards = _cards_played(f"{play.text} {more}")
    ends_a_count = so_far[-1].card is None or (so_far[-1].total or 0) > ALWAYS_ROOM
    may_wrap = gap in (Gap.NONE, Gap.NUMBER) or ends_a_count
    return cards == _CARDS_PLAYED or (0 < cards < _CARDS_PLAYED and may_wrap)
