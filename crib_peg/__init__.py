"""Advice on cribbage pegging. What this module exports is the public API; the rest is internal.

>>> import crib_peg
>>> crib_peg.advise("A4KK", dead="9Q", cut="5").seat
'pone'
"""

from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from crib_peg.advice.results import (
        Advice,
        BoardPosition,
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
    from crib_peg.api.study import advise_many, chart, drill, game_plan, learn, rate, stats
    from crib_peg.cribbage.cards import Card
    from crib_peg.cribbage.errors import (
        AmbiguousError,
        CribPegError,
        IllegalError,
        InputError,
        NotationError,
        RecordError,
        TableError,
    )
    from crib_peg.cribbage.position import Move, Position
    from crib_peg.games.calling import Call
    from crib_peg.games.game import Game
    from crib_peg.games.views import GameView, GameWarning, LogLine, Response, Show
    from crib_peg.matches.results import Estimate, GameSide, GamesResult, MatchResult, Side
    from crib_peg.people.store import Profile
    from crib_peg.players.protocol import Briefing, Player
    from crib_peg.reviews.results import BadLine, Decision, ErrorRate, GameResult, Review, WinChance
    from crib_peg.study.charts.results import BoardChart, CardChart, ChartHold, ChartRule
    from crib_peg.study.drills.drill import Drill
    from crib_peg.study.drills.results import DrillAnswer, DrillPlay, DrillQuestion
    from crib_peg.study.leaks import Leak, TopicLoss
    from crib_peg.study.luck import Luck
    from crib_peg.study.marks import Example, Mark
    from crib_peg.study.profiles import GamePlan, Learnt, Tip
    from crib_peg.study.rating import Rating
    from crib_peg.study.skill import Loss, SkillLevel, Trend
    from crib_peg.study.stats import GameStats, Stats

__version__ = "0.2.0"

__all__ = [
    "Advice",
    "AmbiguousError",
    "BadLine",
    "BoardChart",
    "BoardPosition",
    "Briefing",
    "Call",
    "Card",
    "CardChart",
    "ChartHold",
    "ChartRule",
    "CribPegError",
    "Decision",
    "Discard",
    "DiscardAdvice",
    "Drill",
    "DrillAnswer",
    "DrillPlay",
    "DrillQuestion",
    "ErrorRate",
    "Estimate",
    "Example",
    "Game",
    "GamePlan",
    "GameResult",
    "GameSide",
    "GameStats",
    "GameView",
    "GameWarning",
    "GamesResult",
    "Hold",
    "IllegalError",
    "InputError",
    "Leak",
    "Learnt",
    "LogLine",
    "Loss",
    "Luck",
    "Mark",
    "MatchResult",
    "Move",
    "NotationError",
    "OpponentView",
    "Play",
    "Played",
    "Player",
    "Position",
    "Profile",
    "Rating",
    "RecordError",
    "Reply",
    "Response",
    "Review",
    "Show",
    "Side",
    "SkillLevel",
    "Stats",
    "TableError",
    "Tip",
    "TopicLoss",
    "Trend",
    "WinChance",
    "advise",
    "advise_many",
    "chart",
    "discard",
    "drill",
    "exact_match",
    "follow",
    "game_plan",
    "learn",
    "match",
    "match_games",
    "play",
    "profiles",
    "rate",
    "resume",
    "review",
    "stats",
    "table",
]

# Each name is imported when first used, so that a command loads only what it needs.
_MODULE_OF = {
    "Advice": "crib_peg.advice.results",
    "BoardPosition": "crib_peg.advice.results",
    "Discard": "crib_peg.advice.results",
    "DiscardAdvice": "crib_peg.advice.results",
    "Hold": "crib_peg.advice.results",
    "OpponentView": "crib_peg.advice.results",
    "Play": "crib_peg.advice.results",
    "Played": "crib_peg.advice.results",
    "Reply": "crib_peg.advice.results",
    "advise": "crib_peg.api.functions",
    "discard": "crib_peg.api.functions",
    "exact_match": "crib_peg.api.functions",
    "follow": "crib_peg.api.functions",
    "match": "crib_peg.api.functions",
    "match_games": "crib_peg.api.functions",
    "play": "crib_peg.api.functions",
    "profiles": "crib_peg.api.functions",
    "resume": "crib_peg.api.functions",
    "review": "crib_peg.api.functions",
    "table": "crib_peg.api.functions",
    "AmbiguousError": "crib_peg.cribbage.errors",
    "CribPegError": "crib_peg.cribbage.errors",
    "IllegalError": "crib_peg.cribbage.errors",
    "InputError": "crib_peg.cribbage.errors",
    "NotationError": "crib_peg.cribbage.errors",
    "RecordError": "crib_peg.cribbage.errors",
    "TableError": "crib_peg.cribbage.errors",
    "Game": "crib_peg.games.game",
    "GameView": "crib_peg.games.views",
    "GameWarning": "crib_peg.games.views",
    "Call": "crib_peg.games.calling",
    "LogLine": "crib_peg.games.views",
    "Response": "crib_peg.games.views",
    "Show": "crib_peg.games.views",
    "Estimate": "crib_peg.matches.results",
    "GameSide": "crib_peg.matches.results",
    "GamesResult": "crib_peg.matches.results",
    "MatchResult": "crib_peg.matches.results",
    "Side": "crib_peg.matches.results",
    "Profile": "crib_peg.people.store",
    "BadLine": "crib_peg.reviews.results",
    "Decision": "crib_peg.reviews.results",
    "ErrorRate": "crib_peg.reviews.results",
    "GameResult": "crib_peg.reviews.results",
    "Review": "crib_peg.reviews.results",
    "WinChance": "crib_peg.reviews.results",
    "advise_many": "crib_peg.api.study",
    "chart": "crib_peg.api.study",
    "drill": "crib_peg.api.study",
    "game_plan": "crib_peg.api.study",
    "learn": "crib_peg.api.study",
    "rate": "crib_peg.api.study",
    "stats": "crib_peg.api.study",
    "Card": "crib_peg.cribbage.cards",
    "Move": "crib_peg.cribbage.position",
    "Position": "crib_peg.cribbage.position",
    "Briefing": "crib_peg.players.protocol",
    "Player": "crib_peg.players.protocol",
    "BoardChart": "crib_peg.study.charts.results",
    "CardChart": "crib_peg.study.charts.results",
    "ChartHold": "crib_peg.study.charts.results",
    "ChartRule": "crib_peg.study.charts.results",
    "Drill": "crib_peg.study.drills.drill",
    "DrillAnswer": "crib_peg.study.drills.results",
    "DrillPlay": "crib_peg.study.drills.results",
    "DrillQuestion": "crib_peg.study.drills.results",
    "Leak": "crib_peg.study.leaks",
    "TopicLoss": "crib_peg.study.leaks",
    "Luck": "crib_peg.study.luck",
    "Example": "crib_peg.study.marks",
    "Mark": "crib_peg.study.marks",
    "GamePlan": "crib_peg.study.profiles",
    "Learnt": "crib_peg.study.profiles",
    "Tip": "crib_peg.study.profiles",
    "Rating": "crib_peg.study.rating",
    "SkillLevel": "crib_peg.study.skill",
    "Loss": "crib_peg.study.skill",
    "Trend": "crib_peg.study.skill",
    "GameStats": "crib_peg.study.stats",
    "Stats": "crib_peg.study.stats",
}

# In a clone, four subpackages are links to folders beside this one. Where git makes no links, as
# on Windows, it leaves plain files, so those folders are looked for where they really are.
if Path(__file__).with_name("cribbage").is_file():
    __path__.append(str(Path(__file__).parents[1]))


def __dir__() -> list[str]:
    return [*__all__, "__version__"]


if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        if name not in _MODULE_OF:
            raise AttributeError(f"module 'crib_peg' has no attribute {name!r}")
        value = getattr(import_module(_MODULE_OF[name]), name)
        globals()[name] = value
        return value
