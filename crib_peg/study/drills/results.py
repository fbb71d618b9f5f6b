"""A drill's questions and answers as plain objects. Their fields are the JSON keys."""

from dataclasses import dataclass
from typing import Any

from crib_peg.advice.results import Played
from crib_peg.requests.questions import Keywords
from crib_peg.system.plain import to_plain

OWN_ERROR, MISSED, FRESH = "error", "missed", "fresh"


@dataclass(frozen=True)
class DrillQuestion:
    kind: str  # discard, play or count
    origin: str  # error (from one of my games), missed (in an earlier drill) or fresh
    themes: tuple[str, ...]
    text: str  # where it is from
    seat: str
    held: tuple[str, ...]  # the six dealt, or my unplayed cards
    playable: tuple[str, ...]
    dead: str
    cut: str | None
    moves: tuple[Played, ...]
    count: int
    score: tuple[int, int] | None  # the board now, mine first
    position: Keywords  # for `advise`, `discard` or `count`

    def to_dict(self) -> dict[str, Any]:
        return to_plain(self)


@dataclass(frozen=True)
class DrillAnswer:
    right: bool  # it has no grade, or is the true count
    grade: str | None
    chosen: str  # the card, or the four kept
    best: str
    verdict: str
    reason: str
    due: str | None = None  # when the position comes back, in UTC

    def to_dict(self) -> dict[str, Any]:
        return to_plain(self)


@dataclass(frozen=True)
class DrillPlay:
    """The rest of a question's deal, played against the program."""

    held: tuple[str, ...]
    playable: tuple[str, ...]  # none once it is over
    cut: str | None
    moves: tuple[Played, ...]
    count: int
    pegged: tuple[int, int]  # mine, theirs
    ending: str | None  # how it ended, with the hand that they had
    score: tuple[int, int] | None = None  # the board now, mine first

    def to_dict(self) -> dict[str, Any]:
        return to_plain(self)
