"""The public API. `__init__.py` reads this list, as type checkers do."""

from .advice.counting import Count as Count
from .advice.results import (
    Advice as Advice,
    BoardPosition as BoardPosition,
    Cause as Cause,
    Deciding as Deciding,
    Discard as Discard,
    DiscardAdvice as DiscardAdvice,
    Hold as Hold,
    OpponentView as OpponentView,
    OtherCard as OtherCard,
    Play as Play,
    Played as Played,
    PlayLine as PlayLine,
    Reply as Reply,
    Tactic as Tactic,
)
from .bots.exploits import Exploit as Exploit, Tell as Tell
from .bots.rating import Rating as Rating
from .bots.results import (
    Estimate as Estimate,
    GameSide as GameSide,
    GamesResult as GamesResult,
    MatchResult as MatchResult,
    Side as Side,
)
from .cribbage.calls import Call as Call
from .cribbage.cards import Card as Card
from .cribbage.errors import (
    AmbiguousError as AmbiguousError,
    CribPegError as CribPegError,
    IllegalError as IllegalError,
    InputError as InputError,
    NotationError as NotationError,
    RecordError as RecordError,
    TableError as TableError,
)
from .cribbage.position import Move as Move, Position as Position
from .games.game import Game as Game
from .games.state import LogLine as LogLine
from .games.views import (
    GameView as GameView,
    GameWarning as GameWarning,
    Response as Response,
    Show as Show,
)
from .jobs.functions import (
    advise as advise,
    advise_many as advise_many,
    chart as chart,
    count as count,
    course as course,
    discard as discard,
    drill as drill,
    exact_match as exact_match,
    exploit as exploit,
    follow as follow,
    forget as forget,
    game_plan as game_plan,
    learn as learn,
    learnt_deals as learnt_deals,
    lesson as lesson,
    match as match,
    match_games as match_games,
    play as play,
    profiles as profiles,
    rate as rate,
    resume as resume,
    review as review,
    stats as stats,
    table as table,
)
from .judging.judged_deals import WinChance as WinChance
from .judging.marks import Example as Example, Mark as Mark
from .judging.review import (
    Decision as Decision,
    ErrorRate as ErrorRate,
    GameResult as GameResult,
    Review as Review,
)
from .opponents.deals import Forgotten as Forgotten, Learnt as Learnt, LearntDeal as LearntDeal
from .opponents.game_plans import GamePlan as GamePlan, Tip as Tip
from .opponents.profile import Profile as Profile
from .players.protocol import Briefing as Briefing, Player as Player
from .requests.deals import BadLine as BadLine
from .study.charts import (
    BoardChart as BoardChart,
    CardChart as CardChart,
    ChartHold as ChartHold,
    ChartRule as ChartRule,
    PeggingChart as PeggingChart,
    PeggingHold as PeggingHold,
)
from .study.course import (
    Course as Course,
    Lesson as Lesson,
    LessonExample as LessonExample,
    LessonProgress as LessonProgress,
)
from .study.drill import Drill as Drill
from .study.drill_questions import (
    DrillAnswer as DrillAnswer,
    DrillPlay as DrillPlay,
    DrillQuestion as DrillQuestion,
)
from .study.leaks import Leak as Leak, TopicLoss as TopicLoss
from .study.stats import (
    GameStats as GameStats,
    Loss as Loss,
    Luck as Luck,
    SkillLevel as SkillLevel,
    Stats as Stats,
    Trend as Trend,
)

__version__: str
