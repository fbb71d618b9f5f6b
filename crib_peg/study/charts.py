"""Charts of the strategy as a whole, which `charting` works out. Fields are the JSON keys."""

import csv
import io
from collections.abc import Iterator
from itertools import product
from typing import Any, ClassVar, NamedTuple

from crib_peg.cribbage.board import GAME
from crib_peg.cribbage.cards import RANKS, SEATS
from crib_peg.system.plain import Frame, Result, frame, frame_of, to_plain

LEADS, REPLIES, PEGGING, BOARD = CHARTS = ("leads", "replies", "pegging", "board")

_Row = dict[str, Any]
_Grid = list[list[Any]]  # [my score][their score], before the deal


class _Chart(Result):
    name: str
    _INDEX: ClassVar[list[str]] = ["hold"]  # the columns that tell its rows apart

    def to_csv(self) -> str:
        """The cards of a hold are spaced, so that a spreadsheet keeps them as text."""
        out, rows = io.StringIO(), list(self._rows())
        writer = csv.writer(out, lineterminator="\n")
        writer.writerow(rows[0])
        for row in rows:
            if "hold" in row:
                row["hold"] = " ".join(row["hold"])
            writer.writerow(f"{x:z.6f}" if isinstance(x, float) else x for x in row.values())
        return out.getvalue()

    def frame(self) -> Frame:
        rows = list(self._rows())
        return frame(rows, list(rows[0])).set_index(self._INDEX)

    def _rows(self) -> Iterator[_Row]:
        raise NotImplementedError


class ChartRule(Result):
    """Rules are tried in order, and a hold goes by the first that it fits."""

    number: int
    text: str
    share: float  # of hands, which go by it
    cost: float  # the points that it loses beside the advised card, in each of those


class ChartHold(Result):
    hold: str
    share: float  # how often it is kept
    best: str
    net: float  # of the best card
    close: tuple[str, ...]  # other cards that are about as good
    rule: int
    rule_card: str
    rule_cost: float
    values: dict[str, float]  # the net of each card


class CardChart(_Chart):
    """The lead from every hold, or the reply to one lead, with no score and no dead cards."""

    lead: str | None  # that is replied to
    opponent: str
    cost: float  # the points a deal that going by the rules alone loses
    rules: tuple[ChartRule, ...]
    holds: tuple[ChartHold, ...]  # common hands first

    def rules_frame(self) -> Frame:
        return frame_of(ChartRule, self.rules).set_index("number")

    def _rows(self) -> Iterator[_Row]:
        for hold in self.holds:
            row: _Row = hold.to_dict() | {"close": " ".join(hold.close)}
            nets = row.pop("values")
            yield row | {f"net_{rank}": nets.get(rank) for rank in RANKS}


class Race(NamedTuple):
    """The points that I must peg from this seat, and that they must. One may be None."""

    seat: int
    need: int | None
    they_need: int | None


class PeggingHold(Result):
    hold: str
    share: float  # how often it is kept
    chance: float  # that I peg my need first; with no need of mine, that they do not peg theirs
    best: str | None  # the lead, as pone
    peg_out: float
    they_peg_out: float


class PeggingChart(_Chart):
    """Every hold in a race to peg out, with the cut and the discards unseen."""

    seat: str
    need: int | None
    they_need: int | None
    opponent: str
    usual: float  # the mean `chance` of the holds that people keep for points
    holds: tuple[PeggingHold, ...]  # best first

    def _rows(self) -> Iterator[_Row]:
        return map(to_plain, self.holds)


class BoardChart(_Chart):
    """Each field is by my seat in the coming deal, then my score, then theirs."""

    win: dict[str, _Grid]  # my chance
    ratio: dict[str, _Grid]  # what a point of mine is worth, in points of theirs
    stance: dict[str, _Grid]  # on, off or even
    _INDEX: ClassVar[list[str]] = ["seat", "mine", "theirs"]

    def _rows(self) -> Iterator[_Row]:
        grids = {"win": self.win, "ratio": self.ratio, "stance": self.stance}
        for seat, mine, theirs in product(SEATS, range(GAME), range(GAME)):
            figures = {name: grid[seat][mine][theirs] for name, grid in grids.items()}
            yield {"seat": seat, "mine": mine, "theirs": theirs} | figures


Chart = CardChart | PeggingChart | BoardChart
