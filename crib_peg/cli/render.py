"""Sheets drawn in a terminal, however wide it is, and the chart of the board."""

import math
from collections.abc import Sequence
from typing import TYPE_CHECKING

from rich.cells import cell_len
from rich.console import Console
from rich.padding import Padding
from rich.text import Text

from crib_peg.cribbage.board import GAME
from crib_peg.cribbage.sentences import with_flags
from crib_peg.sheets import parts
from crib_peg.sheets.parts import Row

if TYPE_CHECKING:
    from crib_peg.study.charts import BoardChart

_STYLES = {"plain": "", "strong": "bold", "hint": "dim"}
_ROWS_A_TABLE = 200  # after which the headings come again
_BAR = 14  # columns
_CELL = 4  # columns, in the board chart
_SIGNS = {"on": "+", "off": "-", "even": " "}
_COLOURS = {"on": "green", "off": "red", "even": ""}


class Drawer:
    """It prints what lies no deeper than `depth`."""

    def __init__(self, screen: Console, depth: int) -> None:
        self._screen, self._depth = screen, depth
        self._has_begun = self.has_left_out = False

    def draw(self, sheet: parts.Sheet) -> None:
        for block in sheet:
            match block:
                case parts.Section():
                    self._section(block)
                    continue
                case parts.Text():
                    self._text(block)
                case parts.Table():
                    self._table(block)
                case parts.Bars():
                    self._bars(block)
                case parts.Tiles():
                    self._tiles(block)
                case parts.Action(label=label, command=command) if command:
                    said = f"  {label}: {command}" if label else command
                    self._screen.print(said, style="dim", soft_wrap=True)
            self._has_begun = True

    def _reaches(self, depth: int) -> bool:
        self.has_left_out |= depth > self._depth
        return depth <= self._depth

    def _section(self, section: parts.Section) -> None:
        if parts.is_empty(section) or not self._reaches(section.depth):
            return
        if self._has_begun:
            self._screen.print()
        if section.title:
            self._screen.print(section.title, style="bold")
        self.draw(section.blocks)

    def _text(self, block: parts.Text) -> None:
        if block.style == "verdict":
            instruction, stop, aside = block.text.partition(".")
            self._screen.print(Text.assemble((instruction + stop, "bold green"), aside))
        elif block.style == "note":
            self._screen.print(f"Note: {with_flags(block.text)}", style="yellow")
        elif block.style == "detail":
            self._screen.print(Padding(Text(block.text), (0, 0, 0, 2), expand=False))
        else:
            self._screen.print(block.text, style=_STYLES[block.style])

    def _table(self, table: parts.Table) -> None:
        rows = table.rows
        if table.most and len(rows) > table.most and not self._reaches(table.rest_depth):
            rows = rows[: table.most]
        if table.may_turn and self._fits(_widths(turned := _turned(rows))):
            rows = turned
        widths, words = _widths(rows), list(rows[0])[: table.left]
        for heading in table.spare:
            if not self._fits(widths):
                widths.pop(heading, None)
        if not self._fits(widths):
            self._wrapped(rows, list(widths), words)
            return

        def line(row: Row) -> str:
            cells = []
            for heading, width in widths.items():
                padding = " " * (width - cell_len(row[heading]))
                cells.append(row[heading] + padding if heading in words else padding + row[heading])
            return "  ".join(cells).rstrip()

        for place, row in enumerate(rows):
            if place % _ROWS_A_TABLE == 0:
                self._screen.out(line({heading: heading for heading in widths}), style="dim")
            self._screen.out(line(row), style="bold" if place == table.best else "")

    def _fits(self, widths: dict[str, int]) -> bool:
        return sum(widths.values()) + 2 * (len(widths) - 1) <= self._screen.width

    def _wrapped(self, rows: Sequence[Row], headings: list[str], words: list[str]) -> None:
        """Rich can wrap a cell, but takes seconds over thousands of rows."""
        from rich.table import Table

        table = Table(box=None, pad_edge=False, header_style="dim")
        for each in headings:
            table.add_column(each, justify="left" if each in words else "right", overflow="fold")
        for row in rows:
            table.add_row(*(row[each] for each in headings))
        self._screen.print(table)

    def _bars(self, bars: parts.Bars) -> None:
        """The ranks down columns, as many as fit."""
        screen = self._screen
        block = "#" if screen.options.ascii_only or screen.options.legacy_windows else "█"
        width, full = max(1, min(_BAR, screen.width - 7)), max(0.5, *bars.chances.values())
        cells = []
        for rank, chance in bars.chances.items():
            bar = f"{block * round(width * chance / full):{width}}"
            cells.append(Text.assemble(f"{rank} {bars.written[rank]:>4} ", (bar, "cyan")))
        rows = math.ceil(len(cells) / max(1, min(3, (screen.width + 3) // (width + 10))))
        for row in range(rows):
            line = Text("   ").join(cells[row::rows])
            line.rstrip()
            screen.print(line)

    def _tiles(self, block: parts.Tiles) -> None:
        tiles, gap = block.tiles, " " * 4
        if len(tiles) > block.most and not self._reaches(parts.EXTRA):
            tiles = tiles[: block.most]
        cells = [f"{gap}{x.hold}: {f'{x.best} ' if x.best else ''}{x.figure:>5}" for x in tiles]
        across = max(1, self._screen.width // len(f"{gap}A4KK: K -1.10"))
        for first in range(0, len(cells), across):
            self._screen.print("".join(cells[first : first + across]))


def _widths(rows: Sequence[Row]) -> dict[str, int]:
    return {key: max(len(key), *(cell_len(row[key]) for row in rows)) for key in rows[0]}


def _turned(rows: Sequence[Row]) -> list[Row]:
    corner, *headings = rows[0]
    return [{corner: each} | {row[corner]: row[each] for row in rows} for each in headings]


def show_board(screen: Console, chart: "BoardChart") -> None:
    scores = range(0, GAME, 5)
    across = scores if screen.width >= 4 + _CELL * len(scores) else scores[::2]
    width = _CELL if screen.width >= 4 + _CELL * len(across) else _CELL - 1
    heading = "".join(f"{theirs:<{width}}" for theirs in across)
    screen.print("+ is play on: your points count for more. - is play off: theirs do.")
    screen.print("A dot is a game that is all but decided.\n")
    for seat, wins in chart.win.items():
        screen.print(f"Your chance to win as {seat} of the coming deal, in percent", style="bold")
        screen.print("Your score is down the side, and theirs along the top.", style="dim")
        screen.print(f"    {heading}".rstrip(), style="dim")
        for mine in scores:
            line = Text.assemble((f"{mine:>3} ", "dim"))
            for theirs in across:
                cell = _cell(wins[mine][theirs], chart.stance[seat][mine][theirs])
                cell.pad_right(width - len(cell))
                line.append(cell)
            line.rstrip()
            screen.print(line)
        screen.print()
    screen.print("--csv gives every score, with what a point of yours is worth beside theirs.")


def _cell(win: float, stance: str) -> Text:
    percent = round(100 * win)
    if percent in (0, 100):
        return Text(" . ", "dim")
    return Text(f"{percent:>2}{_SIGNS[stance]}", _COLOURS[stance])
