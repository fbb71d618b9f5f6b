"""What any reader gives: the deals, and the problems."""

from dataclasses import dataclass
from typing import NamedTuple

from crib_peg.requests.deals import ReadDeal


@dataclass(frozen=True)
class BadLine:
    line: int  # 0 for a whole file
    message: str
    source: str | None = None  # its file

    def __str__(self) -> str:
        place = [self.source] if self.source else []
        if self.line:
            place.append(f"line {self.line}")
        return f"{', '.join(place)}: {self.message}" if place else self.message


class DealsRead(NamedTuple):
    entries: list[ReadDeal]
    problems: list[BadLine]
    found: int  # how many deals there were, with the bad ones
