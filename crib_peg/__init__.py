"""Advice on cribbage pegging. What this module exports is the public API; the rest is internal.

>>> import crib_peg
>>> crib_peg.advise("A4KK", dead="9Q", cut="5").seat
'pone'
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from crib_peg.advice.results import (
        Advice,
        Discard,
        DiscardAdvice,
        Hold,
        OpponentView,
        Play,
        Played,
        Reply,
    )
    from crib_peg.api.functions import (
        advise,
        discard,
        exact_match,
        follow,
        match,
        match_games,
        play,
        profiles,
        resume,
        review,
        table,
    )
    from crib_peg.cribbage.errors import (
        AmbiguousError,
        CribPegError,
        IllegalError,
        InputError,
        NotationError,
        RecordError,
        TableError,
    )
    from crib_peg.games.game import Game
    from crib_peg.games.views import GameView, LogLine, Response, Show
    from crib_peg.matches.results import Estimate, GameSide, GamesResult, MatchResult, Side
    from crib_peg.people.store import Profile
    from crib_peg.reviews.results import BadLine, Decision, ErrorRate, Review, WinChance

__version__ = "0.1.0"

__all__ = [
    "Advice",
    "AmbiguousError",
    "BadLine",
    "CribPegError",
    "Decision",
    "Discard",
    "DiscardAdvice",
    "ErrorRate",
    "Estimate",
    "Game",
    "GameSide",
    "GameView",
    "GamesResult",
    "Hold",
    "IllegalError",
    "InputError",
    "LogLine",
    "MatchResult",
    "NotationError",
    "OpponentView",
    "Play",
    "Played",
    "Profile",
    "RecordError",
    "Reply",
    "Response",
    "Review",
    "Show",
    "Side",
    "TableError",
    "WinChance",
    "advise",
    "discard",
    "exact_match",
    "follow",
    "match",
    "match_games",
    "play",
    "profiles",
    "resume",
    "review",
    "table",
]

# Each name is imported when first used, so that a command loads only what it needs.
_HOMES = (
    *("cribbage.errors", "advice.results", "api.functions", "matches.results"),
    *("reviews.results", "games.views", "games.game"),
)


def __dir__() -> list[str]:
    return [*__all__, "__version__"]


if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        for home in _HOMES if name in __all__ else ():
            if hasattr(module := import_module(f"crib_peg.{home}"), name):
                globals()[name] = getattr(module, name)
                return globals()[name]
        raise AttributeError(f"module 'crib_peg' has no attribute {name!r}")
