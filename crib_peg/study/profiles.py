"""What is said of a person, as plain objects. Their fields are the JSON keys."""

from dataclasses import dataclass
from typing import Any

from crib_peg.people.store import Profile
from crib_peg.readers.results import BadLine
from crib_peg.study.marks import Example
from crib_peg.system.intervals import Interval
from crib_peg.system.plain import to_plain


@dataclass(frozen=True)
class Learnt:
    name: str
    deals: int  # that were new
    repeated: int  # that had been learnt from before
    notes: tuple[str, ...]  # on each that was passed over, and on anything assumed
    problems: tuple[BadLine, ...]  # lines that could not be read
    profile: Profile | None  # as it now is
    corrected: int = 0  # that took the place of one learnt before

    def to_dict(self) -> dict[str, Any]:
        return to_plain(self)


@dataclass(frozen=True)
class LearntDeal:
    id: str  # which `forget` takes
    game: str | None  # the name of its record; None for a written deal
    seat: str  # theirs
    hand: str  # theirs, as far as it was played
    cut: str | None
    played: str

    def to_dict(self) -> dict[str, Any]:
        return to_plain(self)


@dataclass(frozen=True)
class Forgotten:
    name: str
    deals: int
    profile: Profile | None  # what is left of it

    def to_dict(self) -> dict[str, Any]:
        return to_plain(self)


@dataclass(frozen=True)
class Tip:
    """One way in which to play them otherwise than an unknown opponent."""

    theme: str
    text: str
    worth: float  # points a deal
    example: Example  # in which `chosen` is the usual advice


@dataclass(frozen=True)
class GamePlan:
    """How to play a person, if their profile is right."""

    name: str
    worth: float  # the points a deal that advice for them wins over the usual advice
    interval: Interval | None  # 95%, for the deals that were sampled
    tips: tuple[Tip, ...]
    words: tuple[str, ...]  # all of it as sentences

    def to_dict(self) -> dict[str, Any]:
        return to_plain(self)
