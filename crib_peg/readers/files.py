"""The deals in texts, files and folders of any kind. Heavy readers are imported when needed."""

import os
import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path

from crib_peg.cribbage.errors import CribPegError, InputError
from crib_peg.cribbage.play import IntPair
from crib_peg.games.records import Contents, is_record, last_states, read_contents
from crib_peg.games.state import NEXT, OVER
from crib_peg.readers.cells import delimited_rows, workbook_sheets
from crib_peg.readers.match_logs import read_match_log
from crib_peg.readers.spreadsheets import find_delimiter, is_header, read_rows
from crib_peg.readers.text import SPOILT, read_typed
from crib_peg.readers.titles import mentions_cards
from crib_peg.requests.deals import AT_THE_DISCARD, BadLine, DealsRead, ReadDeal
from crib_peg.requests.kinds import SettingsRequest
from crib_peg.system.environment import IN_A_BROWSER
from crib_peg.system.text import (
    PARQUET,
    WORKBOOK,
    binary_kind,
    decoded,
    numbered,
    printable,
    read_bytes,
    split_lines,
)

_HIDDEN = (".", "~$")  # the second is Excel's mark on a workbook that is open

Source = tuple[str, Callable[[], bytes]]  # a file's name, and a way to read it

_EXPORTS = {
    "the CSV that a review exports": re.compile(r"\W?deal\W+player\W+seat\W+kind\b"),
    "JSON": re.compile(r'(?:\[\s*)?\{\s*"'),
    "a web page or XML": re.compile(r"<(?:!doctype|html|\?xml|table)", re.IGNORECASE),
}
_NO_HEADINGS = "this sheet has no row of headings, such as Pone, Dealer, Cut, Score and Play"
_MEND = "give deals as plain text, CSV or xlsx"


def list_files(paths: Iterable[str | os.PathLike[str]]) -> list[Source]:
    """Each file once, in order, with a folder's files by name. A missing path is an error."""
    files = {os.path.realpath(file): file for path in paths for file in _files(Path(path))}
    return [(printable(file), partial(read_bytes, file)) for file in files.values()]


def list_uploads(files: Iterable[tuple[str, bytes]]) -> list[Source]:
    return [(printable(name), partial(bytes, data)) for name, data in files]


def list_text(text: str) -> list[Source]:
    return list_uploads([("the text", text.encode(errors="replace"))])


def read_files(files: Sequence[Source], most: int | None = None) -> DealsRead:
    """There may be no deal in them. With `most`, any after so many in a file are not read."""
    several = []
    for source, read in files:
        try:
            deals, record = read_data(read(), source, most)
            if not (record or deals.found or deals.problems) and len(files) > 1:
                raise InputError("it holds no deal")
        except CribPegError as error:
            deals = DealsRead([], [BadLine(0, str(error), source)], 0)
        several.append(deals)
    return joined(several)


def _files(path: Path) -> Iterator[Path]:
    try:
        path.stat()
    except (OSError, ValueError):
        read_bytes(path)  # for its error
    if not path.is_dir():
        yield path
        return
    seen = set()  # a link may lead back to a folder above it
    for folder, folders, names in os.walk(path, onerror=_refuse_folder, followlinks=True):
        is_new = os.path.realpath(folder) not in seen
        seen.add(os.path.realpath(folder))
        folders[:] = sorted(name for name in folders if is_new and not name.startswith(_HIDDEN))
        for name in sorted(names):
            file = Path(folder, name)
            if not name.startswith(_HIDDEN) and (file.is_file() or not file.exists()):
                yield file  # reading a broken link names it


def _refuse_folder(error: OSError) -> None:
    raise InputError(f"cannot read {error.filename}: {error.strerror}")


def read_source(text: str, most: int | None = None) -> DealsRead:
    """A text's deals, of which there must be one. With `most`, any after so many are not read."""
    return require_deals(_read_text(text, most)[0])


def read_data(
    data: bytes, source: str | None, most: int | None = None
) -> tuple[DealsRead, Contents | None]:
    """A file's deals, each with this source, and the whole record if it is one."""
    kind, record = binary_kind(data), None
    if kind == WORKBOOK:
        return _read_workbook(data, source, most), None
    if kind == PARQUET and not IN_A_BROWSER:
        deals = read_match_log(data)
    elif kind:
        raise InputError(f"it is {kind}: {_MEND}")
    else:
        deals, record = _read_text(decoded(data, "it"), most)
    return _from(source, deals), record


def joined(several: Iterable[DealsRead]) -> DealsRead:
    """Each one's deals are numbered on from those before."""
    entries: list[ReadDeal] = []
    problems: list[BadLine] = []
    passed_over: list[str] = []
    found = last = 0
    for deals in several:
        entries += [entry._replace(number=last + entry.number) for entry in deals.entries]
        problems += deals.problems
        passed_over += deals.passed_over
        found += deals.found
        last += max([deals.found, *(entry.number for entry in deals.entries)])
    return DealsRead(entries, problems, found, tuple(passed_over))


def require_deals(deals: DealsRead) -> DealsRead:
    if deals.entries:
        return deals
    fault = "write a deal like: pone AA68 dealer 25JK play 8 J 6 5 A A (31-4) 2 K"
    if deals.problems:  # the cause, rather than a deal that it spoils
        fault = str(min(deals.problems, key=lambda bad: bad.message.startswith(SPOILT)))
    raise InputError("there is no deal to review\n", fault)


def _read_text(text: str, most: int | None) -> tuple[DealsRead, Contents | None]:
    lines = numbered(text)
    if is_record(lines):
        record = read_contents(text)
        return _read_record(record), record
    start = " ".join(line.text for line in lines[:3])
    for kind, pattern in _EXPORTS.items():
        if pattern.match(start):
            raise InputError(f"it is {kind}, which holds no deals to read: {_MEND}")
    if delimiter := find_delimiter(lines):
        every_line = split_lines(text.replace("\ufeff", "").rstrip("\x1a"))
        return read_rows(delimited_rows(every_line, delimiter), most), None
    return read_typed(lines, most), None


def _read_record(record: Contents) -> DealsRead:
    entries, settings = [], None
    with suppress(InputError):  # its deals can still be judged, by the defaults
        settings = SettingsRequest.pick(record.settings)
    starts: dict[tuple[int, int], dict[int, IntPair]] = defaultdict(dict)  # by deal and seat
    for _, state in record.steps:
        if state.board:
            moves = len(state.position.moves) if state.position else AT_THE_DISCARD
            starts[state.number, state.seat][moves] = state.board
    for state in last_states(record.steps):
        deal, number = state.known(secrets=state.stage in (NEXT, OVER)), state.number
        entry = ReadDeal(deal, number, state.seat, place=f"deal {number}", settings=settings)
        if state.stage == OVER:
            entry = entry._replace(last_score=state.scores)
        entries.append(entry._replace(earlier_starts=tuple(starts[number, state.seat].items())))
    return DealsRead(entries, [BadLine(*line) for line in record.problems], len(entries))


def _read_workbook(data: bytes, source: str | None, most: int | None) -> DealsRead:
    sheets, several = workbook_sheets(data), []
    for name, rows in sheets.items():
        if any(is_header(row.cells) for row in rows):
            deals = read_rows(rows, most)
        elif cards := [row for row in rows if mentions_cards(row.line.text)]:
            deals = DealsRead([], [BadLine(cards[0].number, _NO_HEADINGS)], 0)
        else:
            deals = DealsRead([], [], 0, ("all of it",))
        sheet = f"{source or 'the workbook'} ({printable(name)})"
        several.append(_from(sheet if len(sheets) > 1 else source, deals))
    return joined(several)


def _from(source: str | None, deals: DealsRead) -> DealsRead:
    return deals._replace(
        entries=[entry._replace(source=source) for entry in deals.entries],
        problems=[replace(problem, source=source) for problem in deals.problems],
        passed_over=tuple(f"{source}, {each}" if source else each for each in deals.passed_over),
    )
