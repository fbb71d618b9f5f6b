"""How well the program plays."""

from typing import NamedTuple


class Level(NamedTuple):
    description: str
    style: str | None = None  # None searches
    slip: float = 0.0
    looseness: float = 0.0  # in keeping: a hold this many points worse is kept 1/e times as often
    full: bool = False  # it re-solves endgames, and plays by the advised mix


LEVELS = {
    "beginner": Level("grabs points when it sees them, and often misdiscards", "greedy", 0.4, 2.0),
    "casual": Level("pairs everything, and sometimes slips", "aggressive", 0.1, 0.8),
    "club": Level("knows the rules of thumb", "club", 0.0, 0.3),
    "strong": Level("searches the play, but discards with no eye to the board", looseness=0.15),
    "expert": Level(
        "discards and plays for the win, re-solves endgames, and mixes its play", full=True
    ),
}
DEFAULT_LEVEL = "expert"
