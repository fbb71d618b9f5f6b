"""Advice on cribbage pegging. What this module exports is the public API; the rest is internal.

>>> advise("A4KK", dead="9Q", cut="5").seat
'pone'
"""

from crib_peg.advice import Advice, Discard, DiscardAdvice, Hold, OpponentView, Play, Reply
from crib_peg.api import advise, discard, exact_match, match, match_games, table
from crib_peg.cribbage.errors import (
    AmbiguousError,
    CribPegError,
    IllegalError,
    InputError,
    NotationError,
    TableError,
)
from crib_peg.matches.results import Estimate, GameSide, GamesResult, MatchResult, Side

__version__ = "0.1.0"

__all__ = [
    "Advice",
    "AmbiguousError",
    "CribPegError",
    "Discard",
    "DiscardAdvice",
    "Estimate",
    "GameSide",
    "GamesResult",
    "Hold",
    "IllegalError",
    "InputError",
    "MatchResult",
    "NotationError",
    "OpponentView",
    "Play",
    "Reply",
    "Side",
    "TableError",
    "advise",
    "discard",
    "exact_match",
    "match",
    "match_games",
    "table",
]
