"""The settings of a game, checked. Its record keeps them, so that it resumes as it began."""

import secrets
from dataclasses import replace
from pathlib import Path

from crib_peg.cribbage.errors import Field, InputError, unknown_name
from crib_peg.inference.styles import OPPONENTS, STYLES, UNKNOWN
from crib_peg.players.specs import DEFAULT_LEVEL, LEVELS, player_title
from crib_peg.requests.kinds import MODES, PLAY_MODE, SettingsRequest
from crib_peg.search.endgame import DEFAULT_EFFORT
from crib_peg.tables.catalogue import table_folder

_SEEDS = 10**9

# The settings are the keys of `SettingsRequest`. Unless it is named here, a new one is kept in the
# record, suits both modes, and may be changed on resuming.
PLAY_ONLY = ("level", "seed", "tutor", "count", "muggins", "against", "discards")
_FIXED = ("mode", "opponent", "level", "seed")
CHANGEABLE = tuple(key for key in SettingsRequest.key_names() if key not in _FIXED)
RECORDED = (*_FIXED, *(key for key in CHANGEABLE if key != "tables"))


class GameSettings(SettingsRequest):
    """With a value for each of these."""

    mode: str
    opponent: str  # a style or a person. When playing the program, the person is its opponent
    effort: int
    tables: Path

    @property
    def person(self) -> str | None:
        return None if self.opponent in OPPONENTS else self.opponent

    @property
    def rival(self) -> str | None:
        """The program's level, or the name of the player that stands in for it."""
        if self.against is None:
            return self.level
        # The prefix keeps a function that is called `greedy` from being resumed as that style.
        return ("" if isinstance(self.against, str) else "python:") + player_title(self.against)

    def unusual_terms(self) -> dict[str, object]:
        """The settings of its hints that are not the defaults, as keywords of `advise`."""
        effort = None if self.effort == DEFAULT_EFFORT else self.effort
        terms = {"slip": self.slip, "holds": self.holds, "effort": effort}
        return {key: value for key, value in terms.items() if value is not None}

    def to_record(self) -> dict[str, str]:
        values = vars(self) | {"against": self.against and self.rival}
        kept = (key for key in RECORDED if values[key] is not None and values[key] is not False)
        return {key: "on" if values[key] is True else str(values[key]) for key in kept}


def game_settings(request: SettingsRequest) -> GameSettings:
    if request.mode is None:
        raise InputError(Field("mode"), f" is needed: {' or '.join(MODES)}")
    if request.level is not None and request.level not in LEVELS:
        raise unknown_name(Field("level"), request.level, LEVELS)
    settings = GameSettings(
        mode=request.mode,
        opponent=request.opponent or UNKNOWN,
        effort=request.or_default("effort"),
        tables=table_folder(request.tables),
    ).with_defaults(request)
    if request.mode != PLAY_MODE:
        return replace(settings, count=False, muggins=False, against=None)
    level, is_a_style = request.level, settings.opponent in STYLES
    if request.against is not None:
        if level or is_a_style:
            other = Field("level" if level else "opponent")
            raise InputError(Field("against"), " sets how the program plays: leave out ", other)
    elif request.discards:
        raise InputError(Field("discards"), " is for a bot, which you name with ", Field("against"))
    elif not is_a_style:
        level = level or DEFAULT_LEVEL
    elif level:
        fault = f" {settings.opponent} sets how the program plays: leave out "
        raise InputError(Field("opponent"), fault, Field("level"))
    seed = secrets.randbelow(_SEEDS) if request.seed is None else request.seed
    return replace(settings, level=level, seed=seed, count=request.count or request.muggins)
