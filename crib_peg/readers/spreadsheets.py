"""The deals in a spreadsheet's rows, by the headings of its columns."""

import re
from collections.abc import Iterable, Sequence
from itertools import product
from typing import NamedTuple

from crib_peg.cribbage.cards import DEALER, HOLD_SIZE, PONE, SEATS
from crib_peg.cribbage.errors import InputError, quoted
from crib_peg.cribbage.notation.tokens import LONGEST_TEXT, plain
from crib_peg.readers.cells import MOST_COLUMNS, UNCALCULATED, SheetRow, cell_name, cells_of_line
from crib_peg.readers.deals import PartError, bad_part, try_deal
from crib_peg.readers.labels import (
    HEADINGS,
    SEAT_QUESTIONS,
    Part,
    count_cards,
    heading_key,
    seat_answered,
    simple_parts,
    words_of,
)
from crib_peg.readers.titles import has_words, is_shown_as_date, mentions_a_deal, mentions_cards
from crib_peg.requests.deals import BadLine, DealsRead, ReadDeal, listed_briefly
from crib_peg.system.text import TextLine, printable

_DELIMITERS = ",;\t|"
_HEADER_WITHIN = 30  # rows that are not empty
_LONGEST_HEADING = 60
_ORDER = [*HEADINGS, *SEAT_QUESTIONS]
_NUMBERED_PLAYERS = {"p1": "p ?1|player ?(?:1|a|one)", "p2": "p ?2|player ?(?:2|b|two)"}
_REMARK = re.compile(r"\((.*)\)")
# A remark in parentheses that leaves a heading's meaning as it was.
_PLAIN_REMARK = re.compile(
    r"(?:\b(?:[246]|two|four|six|cards?|ranks?|suits?|with|kept|optional|if|known|in|order|all|both"
    r"|players|start|before|the|cut|deal|of|at|(?:mine|me|my score|yours) first|me them)\b ?)*"
)
# Those over numbers or cards that tell nothing of how a deal was dealt and played.
_ASIDE = re.compile(
    r"#|\b(?:no|number|id|index|row|deal|game|round|table|week|match|season|date|time|year|notes?"
    r"|comments?|remarks?|points?|pts|pegged|pegs|total|result|final|won|wins|lost|spread|count"
    r"|best|advice|(?:hand|crib) score)\b"
)

_NUMBER_WITH_DECIMALS = re.compile(r"([0-9]+)[.,]0+")
_DEAL_NUMBER = re.compile("#? ?[0-9]{1,2}")  # in a column headed Hand
_NUMBER = re.compile(r"[0-9]{1,3}(?:[.,][0-9]+)?")
_SCORE = re.compile(r"\*?[0-9]{1,3}\*? ?(?:-|to) ?\*?[0-9]{1,3}\*?")
_OPPONENT = ("opponent", "opponent name", "opp", "against", "versus", "vs", "v")
_FOOTERS = ("total", "totals", "```")
_EMPTY = ("", "-", "--", "n/a", "na", "none", "null", "nan")
_SAY_WHO_DEALT = {
    "seat": "the seat is pone or dealer",
    "who_deals": "say who dealt as me or them",
    "i_deal": "say whether you dealt as yes or no",
}
_UNDER_NO_HEADINGS = "these cards or numbers are under no headings of a deal, such as Hand and Play"
_MADE_A_DATE = (
    "the spreadsheet has turned this into a date: format the column as text, and retype it"
)


def find_delimiter(lines: Sequence[TextLine]) -> str | None:
    """The delimiter that splits an early line into headings, if this is a spreadsheet."""
    for (_, text), delimiter in product(lines[:_HEADER_WITHIN], _DELIMITERS):
        if delimiter in text and is_header(cells_of_line(text, delimiter)[:MOST_COLUMNS]):
            return delimiter
    return None


def is_header(cells: Sequence[str]) -> bool:
    keys = [_heading(cell).key for cell in cells]
    others = [cell for cell, key in zip(cells, keys, strict=True) if not key]
    others = [cell for cell in others if len(cell) <= LONGEST_TEXT]
    if any(count_cards(cell) for cell in others if not has_words(cell) and len(cell) > 2):
        return False  # "pone, AA68, dealer, 25JK" is a typed deal
    known = set(filter(None, keys))
    return len(known) > 1 or (known == {"play"} and any(map(has_words, others)))


class _Heading(NamedTuple):
    words: str  # without any remark in parentheses
    key: str | None
    doubt: str = ""  # a remark that may change what it means, as in `Score (dealer first)`


def _heading(cell: str) -> _Heading:
    """`Hand (opponent)` is the opponent's hand."""
    words = "" if len(cell) > _LONGEST_HEADING else words_of(_REMARK.sub(" ", cell))
    remark = words_of(found[1]) if (found := _REMARK.search(cell[:_LONGEST_HEADING])) else ""
    if key := heading_key(f"{remark} {words}"):
        return _Heading(words, key)
    key = heading_key(words)
    for player, names in _NUMBERED_PLAYERS.items():
        if found := re.fullmatch(f"(?:{names}) (.+)", words):
            key = (heading_key(f"pone {found[1]}") or "").replace("pone", player)
    return _Heading(words, key, "" if _PLAIN_REMARK.fullmatch(remark) else remark)


def read_rows(rows: Iterable[SheetRow], most: int | None = None) -> DealsRead:
    """Each row and column is used, or plainly holds no part of a deal, or is named."""
    entries: list[ReadDeal] = []
    problems: list[BadLine] = []
    other_rows: list[int] = []
    other_columns: dict[str, None] = {}
    found = 0
    for header, below in _tables(rows):
        deals = [row for row in below if header and header.holds_a_deal(row)]
        # Below the deals, numbers alone are results.
        may_be_a_deal = mentions_cards if header or found else mentions_a_deal
        for row in sorted(set(below) - set(deals)):
            if may_be_a_deal(row.line.text[:LONGEST_TEXT]) and not row.line.text.startswith("#"):
                problems.append(bad_part(Part("remark", "", row.line), _UNDER_NO_HEADINGS))
            else:
                other_rows.append(row.number)
        if header is None:
            continue
        deals = deals[: None if most is None else most - found]
        if faults := header.faults(deals):
            problems += faults
        else:
            other_columns |= dict.fromkeys(header.other_headings)
            for number, row in enumerate(deals, start=found + 1):
                if isinstance(read := header.read(row), BadLine):
                    problems.append(read)
                else:
                    entries.append(read._replace(number=number, place=f"row {row.number}"))
        found += len(deals)
    passed_over = listed_briefly("row", other_rows) + listed_briefly("column", list(other_columns))
    return DealsRead(entries, sorted(problems, key=lambda bad: bad.line), found, passed_over)


def _tables(rows: Iterable[SheetRow]) -> list[tuple["_Header | None", list[SheetRow]]]:
    """Each run of rows, with its headings if they are a deal's. Another table may follow deals."""
    tables: list[tuple[_Header | None, list[SheetRow]]] = [(None, [])]
    deals: _Header | None = None  # the latest that there was
    for row in rows:
        header = tables[-1][0]
        if is_header(row.cells) and (deals is None or _Header(row).has_a_play):
            deals = _Header(row)
            tables.append((deals, []))
            continue
        if header and (is_header(row.cells) or _is_a_title(row)):
            tables.append((None, []))
        elif deals and not header and mentions_cards(row.line.text):
            tables.append((deals, []))  # that was only a subtitle
        tables[-1][1].append(row)
    return tables


class _Header:
    def __init__(self, row: SheetRow) -> None:
        headings = [_heading(cell) for cell in row.cells]
        self._row, self._words = row, [heading.words for heading in headings]
        self._columns: dict[str, int] = {}
        self._faults: list[str] = []
        for column, (_, key, doubt) in enumerate(headings):
            if key:
                self._add(key, column, doubt)
        judged = ("play", "dead", "dealt", "crib")
        self.has_a_play = any(key.endswith(judged) for key in self._columns)
        read = self._columns.values()
        self.other_headings = [cell for at, cell in enumerate(row.cells) if cell and at not in read]

    def _add(self, key: str, column: int, doubt: str) -> None:
        """Beside `Pone hand`, a column headed `Pone` holds a name."""
        cell = cell_name(column, self._row.number)
        if doubt:
            self._faults.append(
                f"{quoted(doubt)} in cell {cell} may change what its heading means: "
                "use a plain one, such as Their hand or Dealer score"
            )
        earlier = self._columns.setdefault(key, column)
        names = (*SEATS, "opponent", "me", "hand")
        is_name, earlier_is_name = (self._words[at] in names for at in (column, earlier))
        if earlier != column and is_name == earlier_is_name:
            both = f"{cell_name(earlier, self._row.number)} and {cell}"
            self._faults.append(f"cells {both} head the same thing: rename the one not to be read")
        elif earlier_is_name:
            self._columns[key] = column

    def faults(self, rows: Sequence[SheetRow]) -> list[BadLine]:
        """What is wrong with the headings. If anything is, none of the deals below is read."""
        faults = list(self._faults)
        if not self.has_a_play:
            faults.append("these headings have no column of plays: add one, headed Play")
        for column in range(max((len(row.cells) for row in rows), default=0)):
            heading = self._row.cell(column)
            words = _heading(heading).words
            is_after_the_play = not heading and column > self._columns.get("play", column)
            if column in self._columns.values() or is_after_the_play or _ASIDE.search(words):
                continue
            if self._may_hold_a_deal(heading, [row.cell(column) for row in rows]):
                faults.append(
                    f"the column at cell {cell_name(column, self._row.number)}, {quoted(heading)}, "
                    "may hold cards or a score: head it as the manual does, "
                    "or start its heading with #"
                )
        return [BadLine(self._row.number, fault) for fault in faults]

    def _may_hold_a_deal(self, heading: str, cells: list[str]) -> bool:
        """Whether an unread column may hold cards or a score. Small numbers may be the cut."""
        filled = [cell for cell in cells if _is_filled(cell) and len(cell) <= LONGEST_TEXT]
        figures = [cell for cell in filled if not has_words(cell) and not is_shown_as_date(cell)]
        if any(_SCORE.fullmatch(cell) for cell in figures):
            return True
        cards = [cell for cell in figures if count_cards(cell)]
        if not cards or 2 * len(cards) < len(filled):
            return False
        if "score" in _heading(heading).words or not all(map(_NUMBER.fullmatch, cards)):
            return True
        could_be_cuts = all(count_cards(cell) == 1 and cell not in "01" for cell in cards)
        return could_be_cuts and bool(heading) and "cut" not in self._columns

    def holds_a_deal(self, row: SheetRow) -> bool:
        """Whether a row has part of a deal, and is neither a footer nor commented out."""
        if row.line.text.lower().partition(",")[0].strip(": ") in _FOOTERS:
            return False
        first, read = row.cell(0), self._columns.values()
        is_on_cards = 0 in read and not _DEAL_NUMBER.fullmatch(first)
        if first.startswith("# ") and (is_on_cards or not any(row.cells[1:])):
            return False
        return any(_is_filled(row.cell(column)) for column in read)

    def read(self, row: SheetRow) -> ReadDeal | BadLine:
        try:
            read = try_deal(self._parts(row), needs_play=True)
        except PartError as error:
            return bad_part(error.part, error.in_words())
        if isinstance(read, BadLine):
            return read
        names = (row.cell(at) for at, words in enumerate(self._words) if words in _OPPONENT)
        name = next(filter(_is_a_name, names), "")
        return read._replace(opponent=printable(name) if _is_filled(name) else None)

    def _parts(self, row: SheetRow) -> list[Part]:
        for column, text in enumerate(row.cells):
            is_headed = column < len(self._words) and self._words[column]
            if not is_headed and column > self._columns.get("play", column) and count_cards(text):
                part = Part("play", text, row.line, cell_name(column, row.number))
                raise PartError(part, "these cards have no heading: keep a play in one cell")
        cells = {}
        for key, column in self._columns.items():
            if _is_filled(text := row.cell(column)):
                part = _cleaned(Part(key, text, row.line, cell_name(column, row.number)))
                is_a_number = key == "hand" and _DEAL_NUMBER.fullmatch(part.text)
                is_a_name = self._words[column] == "opponent" and _is_a_name(part.text)
                if not (is_a_number or is_a_name):
                    cells[key] = part
        parts = []
        # In the order of `HEADINGS`, discards that name no owner follow my hand.
        for part in sorted(_by_seat(cells), key=lambda part: _ORDER.index(part.key)):
            if (seat := seat_answered(part.key, part.text)) is not None:
                parts.append(part._replace(key="seat", text=SEATS[seat]))
            elif part.key in _SAY_WHO_DEALT:
                raise PartError(part, _SAY_WHO_DEALT[part.key])
            else:
                parts += simple_parts(part)
        keys = {part.key for part in parts}
        if "dead" in cells and "hand" not in keys and keys.issuperset(SEATS):
            mend = "head them Pone discards, for instance"
            raise PartError(cells["dead"], f"these discards could be pone's or dealer's: {mend}")
        return parts or [Part("play", "", row.line)]


def _is_filled(cell: str) -> bool:
    return cell.lower() not in _EMPTY


def _is_a_title(row: SheetRow) -> bool:
    """Whether this row is the headings of another table, or its title."""
    filled = [cell[:LONGEST_TEXT] for cell in row.cells if cell]
    are_words = all(map(has_words, filled))
    return are_words and not any(mentions_a_deal(cell) or count_cards(cell) for cell in filled)


def _is_a_name(text: str) -> bool:
    """A column headed `Opponent` may hold their cards, or say who they were."""
    if any(map(str.isdigit, text)) and (mentions_cards(text) or not has_words(text)):
        return False
    return count_cards(text) < HOLD_SIZE


def _by_seat(cells: dict[str, Part]) -> list[Part]:
    """With player 1's cells and player 2's given to pone and the dealer."""
    numbered = [part for part in cells.values() if part.key.startswith(tuple(_NUMBERED_PLAYERS))]
    if not numbered:
        return list(cells.values())
    who = cells.get("who_deals") or cells.get("dealer")
    name = words_of(who.text) if who else ""
    dealers = [key for key, names in _NUMBERED_PLAYERS.items() if re.fullmatch(names, name)]
    if not dealers:
        fault = "say who dealt, as Player 1 or Player 2, in a column headed Dealer"
        raise PartError(who or numbered[0], fault)
    parts = [part for part in cells.values() if part != who and part not in numbered]
    for part in numbered:
        player = part.key.partition("_")[0]
        seat = SEATS[DEALER if player in dealers else PONE]
        parts.append(part._replace(key=part.key.replace(player, seat)))
    return parts


def _cleaned(part: Part) -> Part:
    try:
        text = " ".join(plain(part.text, "the cell").split()).removeprefix("=").strip("\"'")
    except InputError as error:
        raise PartError(part, error.in_words()) from None
    if part.text == UNCALCULATED:
        raise PartError(part, "this formula has no stored value: open the workbook, and save it")
    if is_shown_as_date(text):
        raise PartError(part, _MADE_A_DATE)
    number = _NUMBER_WITH_DECIMALS.fullmatch(text)
    return part._replace(text=number[1] if number else text)
