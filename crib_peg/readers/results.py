"""What any reader gives: the deals, and the problems."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from crib_peg.requests.deals import ReadDeal

_MOST_LISTED = 6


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
    passed_over: tuple[str, ...] = ()  # all that plainly holds no part of a deal, in words


def listed_briefly(noun: str, names: Sequence[object]) -> tuple[str, ...]:
    """As in "lines 1, 4 and 9", for `passed_over`."""
    shown = [printable(name) for name in names[:_MOST_LISTED]]
    if len(names) > _MOST_LISTED:
        shown.append(f"{len(names) - _MOST_LISTED:,} more")
    if len(shown) < 2:
        return tuple(f"{noun} {name}" for name in shown)
    return (f"{noun}s {', '.join(shown[:-1])} and {shown[-1]}",)


def passed_over_note(passed_over: Sequence[str]) -> tuple[str, ...]:
    """One line, or none."""
    shown = list(passed_over[:_MOST_LISTED])
    if len(passed_over) > _MOST_LISTED:
        shown.append("and more")
    return (f"Passed over, as no part of a deal: {'; '.join(shown)}.",) if shown else ()


def printable(name: object) -> str:
    """A name from a file, with nothing in it that a terminal would obey."""
    return "".join(char if char.isprintable() else "?" for char in str(name))
