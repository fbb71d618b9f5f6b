"""The deals in a spreadsheet's rows, by the headings of its columns."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from crib_peg.cribbage.cards import DEALER, HOLD_SIZE, PONE, SEATS
from crib_peg.cribbage.errors import InputError
from crib_peg.cribbage.notation.tokens import LONGEST_TEXT, plain
from crib_peg.readers.deals import bad_deal, bad_part, read_deal
from crib_peg.readers.facts import PartError
from crib_peg.readers.labels import LABELS, Part, count_cards, simple_parts
from crib_peg.readers.prose import has_words, is_shown_as_date, mentions_a_deal
from crib_peg.readers.results import BadLine, DealsRead
from crib_peg.requests.deals import ReadDeal
from crib_peg.system.text import TextLine

_WHOSE = {
    "pone": "pone",
    "dealer": "dealer",
    "hand": "my|your|our",
    "theirs": "their|opponent|opp",
}
_CARDS = "hand|cards|hold|keep|kept"
_DISCARDS = "dead|discards?|toss|throw|crib"
# In the order that a deal's parts are made, so that discards follow the hand that they are from.
_HEADINGS = {
    "hand": f"{LABELS['hand']}|mine|(?:{_WHOSE['hand']}) (?:{_CARDS})|cards kept",
    "dealt": "dealt|cards dealt|dealt cards",
    "dead": f"{LABELS['dead']}|(?:{_WHOSE['hand']}) (?:{_DISCARDS})|throw|thrown",
    "crib": "crib",
    "theirs": f"them|theirs|opponent|(?:{_WHOSE['theirs']}) (?:{_CARDS})",
    "theirs_dead": f"(?:{_WHOSE['theirs']}) (?:{_DISCARDS})",
    "pone": f"pone(?: (?:{_CARDS}))?",
    "pone_dead": f"pone (?:{_DISCARDS})",
    "dealer": f"dealer(?: (?:{_CARDS}))?",
    "dealer_dead": f"dealer (?:{_DISCARDS})",
    "seat": "(?:my )?(?:seat|role|position)",
    "who_dealt": "whose (?:crib|deal|box)|who (?:dealt|deals)|crib owner",
    "cut": f"{LABELS['cut']}|turn up|up card",
    "score_now": "score now",
    "score": "(?:start |starting )?scores?|score before|board",
    **{f"{owner}_score": f"(?:{whose}) score" for owner, whose in _WHOSE.items()},
    "play": "(?:the )?(?:plays?|played|pegging)(?: order| sequence| as printed)?|cards played",
}
_HEADING = "|".join(f"(?P<{key}>{words})" for key, words in _HEADINGS.items())
_NEARLY_A_HEADING = re.compile(r"\b(?:cut|starter|score|discards?)\b")
_LONGEST_HEADING = 60
_BETWEEN_CAMEL_WORDS = re.compile("(?<=[a-z])(?=[A-Z][a-z])")
_NUMBER_WITH_DECIMALS = re.compile(r"([0-9]+)[.,]0+")
_DEAL_NUMBER = re.compile("#?[0-9]{1,2}")  # in a column headed Hand
_FOOTERS = ("total", "totals", "```")
_EMPTY = ("", "-", "--", "n/a", "na", "none", "null", "nan")
_I_AM_IN_THAT_SEAT = dict.fromkeys(("me", "mine", "my", "yes", "y", "true", "x"), True)
_I_AM_IN_THAT_SEAT |= dict.fromkeys(("them", "theirs", "their", "him", "his", "her", "hers"), False)
_I_AM_IN_THAT_SEAT |= dict.fromkeys(("opponent", "opp", "no", "n", "false"), False)
_SEAT_NAMED_BY = {"pone": PONE, "dealer": DEALER, "crib": DEALER, "who_dealt": DEALER}
_MADE_A_DATE = (
    "the spreadsheet has turned this into a date: format the column as text, and retype it"
)
NO_HEADINGS = "has no row of headings, such as Pone, Dealer, Cut, Score and Play"


class SheetRow(NamedTuple):
    number: int
    cells: Sequence[str]

    @property
    def line(self) -> TextLine:
        return TextLine(self.number, ", ".join(filter(None, self.cells)))


def is_header(cells: Sequence[str]) -> bool:
    keys = {_key(cell) for cell in cells} - {None}
    others = [cell for cell in cells if not _key(cell) and len(cell) <= LONGEST_TEXT]
    if any(count_cards(cell) for cell in others if not has_words(cell) and len(cell) > 2):
        return False  # "pone, AA68, dealer, 25JK" is a typed deal
    return len(keys) > 1 or (keys == {"play"} and any(map(has_words, others)))


def read_rows(rows: Iterable[SheetRow], most: int | None = None) -> DealsRead:
    """Rows above the headings are a title. The headings may come again further down."""
    entries: list[ReadDeal] = []
    problems: list[BadLine] = []
    found = 0
    header = None
    for row in rows:
        if found == most:
            break
        if is_header(row.cells):
            header = _Header(row)
        elif header is None:
            if mentions_a_deal(row.line.text[:LONGEST_TEXT]):
                title = Part("remark", "", row.line)
                problems.append(bad_part(title, "cards or a score above the headings are not read"))
        elif header.holds_a_deal(row):
            found += 1
            parts = [Part("remark", "", row.line)]
            try:
                parts = header.parts(row)
                entry = _read_row(parts)
            except InputError as error:
                problems.append(bad_deal(parts, error))
                continue
            notes = entry.notes if entries else entry.notes + header.notes
            entries.append(entry._replace(number=found, notes=notes, place=f"row {row.number}"))
    return DealsRead(entries, problems, found)


def _read_row(parts: Sequence[Part]) -> ReadDeal:
    entry = read_deal(parts)
    if not entry.deal.moves and not any(entry.deal.discards):
        raise InputError("this deal has no play")
    return entry


class _Header:
    def __init__(self, row: SheetRow) -> None:
        self._headings = [_words(cell) for cell in row.cells]
        self._columns: dict[str, int] = {}
        for column, cell in enumerate(row.cells):
            if key := _key(cell):
                self._add(key, column, row.number)
        if not any(key.endswith(("play", "dead", "dealt")) for key in self._columns):
            raise InputError(f"row {row.number} heads no column of plays: add one, headed Play")
        unread = [
            cell for cell in row.cells if not _key(cell) and _NEARLY_A_HEADING.search(_words(cell))
        ]
        self.notes = tuple(f"The column headed {cell!r} is not read." for cell in unread)

    def _add(self, key: str, column: int, row: int) -> None:
        """Beside `Pone hand`, a column headed `Pone` holds a name."""
        earlier = self._columns.setdefault(key, column)
        if earlier == column:
            return
        names = (*SEATS, "opponent", "me", "hand")
        is_name, earlier_is_name = (self._headings[at] in names for at in (column, earlier))
        if is_name == earlier_is_name:
            both = f"{_cell_name(earlier, row)} and {_cell_name(column, row)}"
            raise InputError(f"cells {both} head the same thing: rename the one not to be read")
        if earlier_is_name:
            self._columns[key] = column

    def holds_a_deal(self, row: SheetRow) -> bool:
        """An empty row does not, and nor does a line of words, such as a footer."""
        if row.line.text.lower().partition(",")[0].strip(": ") in _FOOTERS:
            return False
        filled = [text for key in self._columns if (text := self._text(row, key))]
        if (
            len(filled) == 1
            and has_words(filled[0])
            and not mentions_a_deal(filled[0][:LONGEST_TEXT])
        ):
            return count_cards(filled[0]) > 0
        return bool(filled)

    def parts(self, row: SheetRow) -> list[Part]:
        for column, text in enumerate(row.cells):
            is_headed = column < len(self._headings) and self._headings[column]
            if not is_headed and column > self._columns.get("play", column) and count_cards(text):
                fault = InputError("these cards have no heading: keep a play in one cell")
                raise PartError(fault, Part("play", text, row.line, _cell_name(column, row.number)))
        cells = {}
        for key in _HEADINGS:
            if text := self._text(row, key):
                cell = Part(key, text, row.line, _cell_name(self._columns[key], row.number))
                cells[key] = _cleaned(cell)
        if "hand" in cells and _DEAL_NUMBER.fullmatch(cells["hand"].text):
            del cells["hand"]
        parts = []
        for key, part in cells.items():
            if key in ("hand_score", "theirs_score"):
                parts.append(_my_score_first(part, cells))
            elif key.endswith("_dead"):
                if key.removesuffix("_dead") not in cells:
                    raise PartError(InputError("these discards have no hand beside them"), part)
                parts.append(part._replace(key="dead"))
            elif key in _SEAT_NAMED_BY and part.text.lower() in _I_AM_IN_THAT_SEAT:
                seat = _SEAT_NAMED_BY[key]
                mine = seat if _I_AM_IN_THAT_SEAT[part.text.lower()] else 1 - seat
                parts.append(part._replace(key="seat", text=SEATS[mine]))
            elif key == "who_dealt":
                raise PartError(InputError("say who dealt as me or them"), part)
            elif key == "seat":
                parts.append(part._replace(text=part.text.lower()))
            elif not self._is_a_name(part):
                parts += simple_parts(part)
        _check_whose_discards(cells)
        return parts or [Part("play", "", row.line)]

    def _is_a_name(self, part: Part) -> bool:
        """A column headed `Opponent` may hold their cards, or say who they were."""
        if self._headings[self._columns[part.key]] != "opponent":
            return False
        return not any(map(str.isdigit, part.text)) and count_cards(part.text) < HOLD_SIZE

    def _text(self, row: SheetRow, key: str) -> str:
        column = self._columns.get(key)
        if column is None or column >= len(row.cells):
            return ""
        text = row.cells[column].strip()
        return "" if text.lower() in _EMPTY else text


def _check_whose_discards(cells: dict[str, Part]) -> None:
    if "dead" in cells and "hand" not in cells and all(seat in cells for seat in SEATS):
        fault = "these discards could be pone's or dealer's: head them Pone discards, for instance"
        raise PartError(InputError(fault), cells["dead"])


def _cleaned(part: Part) -> Part:
    try:
        text = " ".join(plain(part.text, "the cell").split()).removeprefix("=").strip("\"'")
        if is_shown_as_date(text):
            raise InputError(_MADE_A_DATE)
    except InputError as error:
        raise PartError(error, part) from None
    if number := _NUMBER_WITH_DECIMALS.fullmatch(text):
        text = number[1]
    return part._replace(text=text)


def _my_score_first(part: Part, cells: dict[str, Part]) -> Part:
    if "hand_score" not in cells or "theirs_score" not in cells:
        raise PartError(InputError("the other player's score is missing"), part)
    mine, theirs = cells["hand_score"].text, cells["theirs_score"].text
    return part._replace(key="score", text=f"{mine} to {theirs}")


def _words(heading: str) -> str:
    """In lower case, without punctuation or a remark in parentheses."""
    if len(heading) > _LONGEST_HEADING:
        return ""
    text = _BETWEEN_CAMEL_WORDS.sub(" ", plain(heading, "the heading")).lower()
    text = re.sub(r"\(.*\)|['\"]s\b", " ", text)
    return " ".join(re.findall(r"[^\W_]+|#", text))


def _key(heading: str) -> str | None:
    found = re.fullmatch(_HEADING, _words(heading))
    return found.lastgroup if found else None


def _cell_name(column: int, row: int) -> str:
    letters = ""
    column += 1
    while column:
        column, letter = divmod(column - 1, 26)
        letters = chr(ord("A") + letter) + letters
    return f"{letters}{row}"
