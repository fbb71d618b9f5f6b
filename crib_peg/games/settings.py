"""The terms of a game, checked. Its record keeps them, so that it resumes as it began."""

import secrets
from pathlib import Path
from typing import Any, NamedTuple

from crib_peg.cribbage.errors import InputError, unknown_name
from crib_peg.inference.styles import OPPONENTS, UNKNOWN, Opponent
from crib_peg.people.store import person_name
from crib_peg.players.levels import DEFAULT_LEVEL, LEVELS, Level
from crib_peg.requests.questions import adjusted, read_effort
from crib_peg.requests.values import Request, folder, switch, text, whole_number, word
from crib_peg.search.objectives import DEFAULT_EFFORT, objective_named

FOLLOW, PLAY = MODES = ("follow", "play")


class GameSettings(NamedTuple):
    mode: str
    opponent: str  # a style or a person. When playing the program, the person is its opponent
    level: str | None
    seed: int | None
    objective: str | None
    slip: str | None
    holds: str | None
    effort: int
    tutor: bool
    tables: Path

    @property
    def person(self) -> str | None:
        return None if self.opponent in OPPONENTS else self.opponent

    @property
    def program(self) -> Level:
        if self.opponent in OPPONENTS and self.opponent != UNKNOWN:
            return Level(self.opponent, self.opponent)
        return LEVELS[self.level or DEFAULT_LEVEL]

    def to_record(self) -> dict[str, str]:
        kept = self._asdict() | {"tutor": "on" if self.tutor else None, "tables": None}
        return {key: str(value) for key, value in kept.items() if value is not None}


def read_settings(request: Request) -> GameSettings:
    """From a command's flags or a record's header."""
    mode, name = word(request, "mode"), word(request, "opponent") or UNKNOWN
    if mode not in MODES:
        raise unknown_name("mode", mode, MODES)
    level: Any = word(request, "level") or None
    if mode == PLAY and name in OPPONENTS[1:] and level:
        raise InputError(f"--opponent {name} sets how the program plays: leave out --level")
    if level not in (None, *LEVELS):
        raise unknown_name("--level", level, LEVELS)
    if mode == PLAY and name not in OPPONENTS[1:]:
        level = level or DEFAULT_LEVEL
    seed, objective = whole_number(request, "seed"), word(request, "objective")
    model = adjusted(Opponent.named(), request)
    return GameSettings(
        mode,
        name if name in OPPONENTS else person_name(text(request, "opponent")),
        level,
        secrets.randbelow(10**9) if seed is None and mode == PLAY else seed,
        objective_named(objective) if objective else None,
        None if request.get("slip") is None else str(model.slip),
        word(request, "holds") or None,
        read_effort(request, DEFAULT_EFFORT),
        request.get("tutor") == "on" or bool(switch(request, "tutor")),
        folder(request),
    )
