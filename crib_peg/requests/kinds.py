"""The one way in for input. Flags, keywords, JSON and a record's header all become a `Request`.

Each field is a flag, a keyword of the API and a key in JSON. The requests for advice are in
`advice/questions.py`, beside the questions that they become.
"""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field, fields, replace
from types import SimpleNamespace
from typing import Any, ClassVar, Self, dataclass_transform

from crib_peg.cribbage.cards import Cards
from crib_peg.cribbage.errors import Field, unknown_name
from crib_peg.cribbage.notation.play_grammar import Written
from crib_peg.cribbage.notation.tokens import Score, Show
from crib_peg.inference.styles import DEFAULT_SLIP, HOLD_MODELS, OPPONENTS, UNKNOWN
from crib_peg.requests import values
from crib_peg.search.endgame import DEFAULT_EFFORT, MOST_EFFORT
from crib_peg.system.files import FilePath, Folder

FOLLOW_MODE, PLAY_MODE = MODES = ("follow", "play")
POSITION, OPPONENT = "the position", "the opponent"  # headings in a command's help

DEFAULT_DEALS, DEFAULT_GAMES = 10_000, 100  # in a match
DEFAULT_RATED_DEALS, DEFAULT_EXPLOITED_DEALS = 500, 2000
DEFAULT_TIMEOUT = 30.0  # seconds

_MOST_WORKERS = 1024
_MOST_SAMPLES = 1_000_000
_effort = values.whole_number(most=MOST_EFFORT)
_pegs = values.whole_number(least=1, most=30)  # nobody can peg more in a deal
_EFFORT_HELP = (
    f"how hard to re-solve a deal that may end the game: 0 (off) to {MOST_EFFORT}"
    " (default: {default})"
)
_SEAT_HELP = "yours, pone or dealer, in written deals that do not say"
_DEALS_HELP = "each is played twice, with the seats swapped (default: {default})"

Flag = dict[str, Any]


def flag(help: str, metavar: str | None = None, **options: Any) -> Flag:
    """How a key is typed on the command line. The options are argparse's, and these:

    `positional`, if it has no name there; `also`, a second name; `group`, its heading in the help.
    With the action "words", its value may be typed without quotes.
    """
    return {"help": help, **({"metavar": metavar} if metavar else {}), **options}


def key(
    parse: Callable[[object, Field], object],
    help: str | None = None,
    metavar: str | None = None,
    *,
    default: object = None,
    **options: Any,
) -> Any:
    """Declare a key of a request, with its parser from `values`. With help, it is also a `flag`."""
    metadata = {"parse": parse, "default": default}
    if parse in (values.switch, values.on_or_off):
        options["action"] = "store_true"
    if help is not None:
        metadata["flag"] = flag(help.format(default=default), metavar, **options)
    return field(default=None, metadata=metadata)


_with_fields_only = dataclass(init=False, repr=False, eq=False)


@dataclass_transform(kw_only_default=True, frozen_default=True)
@_with_fields_only
class Request(SimpleNamespace):
    """A subclass is a dataclass of the keys that it takes, each None unless it was given.

    They all share these methods, since making a set for each would slow every start.
    """

    __dataclass_fields__: ClassVar[dict[str, Any]]

    def __init_subclass__(cls) -> None:
        _with_fields_only(cls)

    def __init__(self, **given: object) -> None:
        super().__init__(**dict.fromkeys(self.key_names()) | given)

    def __hash__(self) -> int:  # type: ignore[override]
        return hash(tuple(vars(self).values()))

    @classmethod
    def key_names(cls) -> list[str]:
        return [each.name for each in fields(cls)]

    @classmethod
    def flags(cls) -> dict[str, Flag]:
        return {each.name: each.metadata["flag"] for each in fields(cls) if "flag" in each.metadata}

    @classmethod
    def parse(
        cls, given: Mapping[str, object], *, refused: Collection[str] = (), noun: str = "key"
    ) -> Self:
        """An unknown key is an error, which calls it a `noun`. So is one that is `refused` here."""
        allowed = [name for name in cls.key_names() if name not in refused]
        for name in given:
            if name not in allowed:
                raise unknown_name(noun, name, allowed)
        return cls.pick(given)

    @classmethod
    def pick(cls, given: Mapping[str, object]) -> Self:
        """Parse this request's keys from among others, such as all of a command's flags."""
        parsed = {}
        for each in fields(cls):
            if given.get(each.name) is not None:
                parsed[each.name] = each.metadata["parse"](given[each.name], Field(each.name))
        return cls(**parsed)

    def with_defaults(self, defaults: "Request") -> Self:
        """With the other's value for each key that this one was not given."""
        missing = [name for name in self.key_names() if getattr(self, name) is None]
        return replace(self, **{name: getattr(defaults, name, None) for name in missing})

    def or_default(self, name: str) -> Any:
        """The key's value, or else the default that its field declares."""
        given = getattr(self, name)
        return self.__dataclass_fields__[name].metadata["default"] if given is None else given


class TablesRequest(Request):
    tables: Folder | None = key(
        values.path, "a folder of regenerated tables; also CRIB_PEG_TABLES", "DIR"
    )


class EffortRequest(TablesRequest):
    effort: int | None = key(_effort, _EFFORT_HELP, "N", default=DEFAULT_EFFORT)


class OpponentRequest(TablesRequest):
    opponent: str | None = key(
        values.opponent,
        ", ".join(OPPONENTS) + ", or a profile (default: {default})",
        "NAME",
        default=UNKNOWN,
        group=OPPONENT,
    )
    slip: float | None = key(
        values.chance,
        f"the chance that they play any legal card on a turn (default: {DEFAULT_SLIP})",
        "P",
        group=OPPONENT,
    )
    holds: str | None = key(
        values.one_of(HOLD_MODELS),
        "sound (default: as people keep them), any (all alike) or best (for points)",
        group=OPPONENT,
    )


class AnalysisRequest(EffortRequest, OpponentRequest):
    """What the search assumes of the opponent, and how hard it works."""


class ObjectiveRequest(AnalysisRequest):
    objective: str | None = key(
        values.objective,
        "net (default), offense, defense; with a score win (default), match or money",
    )


def _in_position(parse: Callable[[object, Field], object], help: str, metavar: str = "CARD") -> Any:
    return key(parse, help, metavar, action="words", group=POSITION)


class BoardRequest(Request):
    """My seat, and the score."""

    score: Score | None = _in_position(
        values.score, "the board now, mine first: 117-111, or '117*-111' if I dealt", "N-N"
    )
    start_score: Score | None = _in_position(
        values.score, "in place of --score, the board before the cut", "N-N"
    )
    dealer: bool | None = key(values.switch, "I dealt", group=POSITION)
    pone: bool | None = key(
        values.switch, "I lead (default: what the cards played show)", group=POSITION
    )


class CardsRequest(Request):
    hand: Cards | None = _in_position(
        values.cards, "the four that I kept, played ones included: A4KK, or 7c 9h 5h 5c"
    )
    dead: Cards | None = _in_position(values.cards, "my two discards")
    cut: Cards | None = _in_position(values.at_most_one_card, "the cut")
    played: tuple[Written, ...] | None = _in_position(
        values.play, "both players' cards so far, in order; gos are optional"
    )


class PositionRequest(BoardRequest, CardsRequest):
    """The cards that I have seen, and the board."""


class CountRequest(Request):
    hand: Show | None = key(
        values.show, "four; suits find a flush or nobs", "CARD", positional=True, nargs="+"
    )
    cut: Cards | None = key(
        values.at_most_one_card,
        "or name it among the cards, or give it last",
        "CARD",
        action="words",
    )
    crib: bool | None = key(values.switch, "a flush then needs all five")


class ReviewRequest(AnalysisRequest):
    objective: str | None = key(
        values.objective, "where there is a score: win (default), match, money or net"
    )
    effort: int | None = key(
        _effort,
        "how hard to re-solve endgames, for their chances too; with 0 none is",
        "N",
        default=DEFAULT_EFFORT,
    )
    # For the chance to win after each card. By default it is any `effort` that is given, or else 0.
    chances_effort: int | None = key(_effort)
    seat: str | None = key(values.seat, _SEAT_HELP)
    why: bool | None = key(values.switch, "also show their errors, every choice and the rates")


class StatsRequest(TablesRequest):
    """Which of my games to study."""

    since: str | None = key(
        values.first_day, "games from this day, month or year on, as 2026-01-31", "DATE"
    )
    until: str | None = key(values.last_day, "games up to and including it", "DATE")
    opponent: str | None = key(values.opponent, "games against this person or level", "NAME")
    seat: str | None = key(
        values.seat, "only your deals as pone, or dealer; and your seat in any that do not say"
    )
    first_seat: str | None = key(
        values.seat, "only the games that you began as pone, or dealer", "SEAT"
    )
    player: str | None = key(
        values.text, "in a match log, the player who is you (default: the first)", "NAME"
    )
    effort: int | None = key(
        _effort, "how hard to re-solve an endgame before a choice is called wrong", "N"
    )


class LessonRequest(EffortRequest):
    lesson: str | None = key(
        values.word, "its name or number, or next", default="next", positional=True, nargs="*"
    )


class DrillRequest(EffortRequest):
    theme: str | None = key(
        values.word, "one of those below, or leaks for fresh positions like your leaks"
    )
    lesson: str | None = key(values.word, "the themes of one of the lessons of crib-peg learn")
    seed: int | None = key(values.whole_number(), "which fresh positions (default: new ones)", "N")
    seat: str | None = key(values.seat, f"{_SEAT_HELP}; only those from it are asked")
    examples: bool | None = key(values.switch)  # with a lesson: ask its examples first


class ChartRequest(OpponentRequest):
    name: str | None = key(
        values.word,
        "leads (default), replies, pegging or board",
        "CHART",
        positional=True,
        nargs="?",
    )
    lead: Cards | None = key(
        values.at_most_one_card, "for replies, the card led", "CARD", positional=True, nargs="?"
    )
    need: int | None = key(_pegs, "for pegging, the points that I must peg first", "N")
    they_need: int | None = key(_pegs, "for pegging, the points that they must not peg", "N")
    dealer: bool | None = key(values.switch, "for pegging, I deal")
    pone: bool | None = key(values.switch, "for pegging, I lead")


class PersonRequest(TablesRequest):
    name: str | None = key(values.opponent)


class ForgetRequest(PersonRequest):
    deal: str | None = key(values.text, "for forget: just this deal, not the person", "ID")


class LearnRequest(PersonRequest):
    seat: str | None = key(values.seat, f"for learn: {_SEAT_HELP}")
    replace: str | None = key(values.text, "for learn: the deal that this corrects", "ID")


class SettingsRequest(ObjectiveRequest):
    """The settings of a game, which the header of its record also gives."""

    mode: str | None = key(values.one_of(MODES))
    level: str | None = key(values.word)
    against: object = key(values.as_given, "instead, any player of crib-peg match", "PLAYER")
    discards: bool | None = key(values.on_or_off, "that bot chooses its own hold")
    tutor: bool | None = key(values.on_or_off, "warn me before a costly choice")
    count: bool | None = key(values.on_or_off, "I count my own pegs and shows")
    muggins: bool | None = key(values.on_or_off, "and the program takes what I miss")
    seed: int | None = key(values.whole_number(), "the same number deals the same cards", "N")


class GameRequest(SettingsRequest, PositionRequest):
    """A new game: its settings, and where it starts."""


def _deals(default: int) -> Any:
    return key(values.whole_number(least=1), _DEALS_HELP, "N", default=default)


class RateRequest(TablesRequest):
    """A player, the deals that it is to play, and where."""

    a: object = key(values.as_given, "", "PLAYER", positional=True)
    deals: int | None = _deals(DEFAULT_RATED_DEALS)
    seed: int | None = key(values.whole_number(), "which deals (default: 0)", "N")
    workers: int | None = key(
        values.whole_number(least=1, most=_MOST_WORKERS),
        "local processes (default: one for each core)",
        "N",
    )
    cluster: str | None = key(
        values.text, "play on the Dask cluster with this scheduler", "ADDRESS"
    )
    timeout: float | None = key(
        values.seconds,
        "for a program's answer (default: {default:g})",
        "SECONDS",
        default=DEFAULT_TIMEOUT,
    )


class ExploitRequest(RateRequest):
    deals: int | None = _deals(DEFAULT_EXPLOITED_DEALS)
    save: str | None = key(values.opponent, "keep it as a profile, for --opponent", "NAME")


class MatchRequest(AnalysisRequest, RateRequest):
    a: object = key(values.as_given, "", "A", positional=True)
    b: object = key(values.as_given, "", "B", positional=True)
    deals: int | None = _deals(DEFAULT_DEALS)
    games: int | None = key(
        values.whole_number(least=1),
        "play whole games instead, each twice, the players changing places",
        "N",
    )
    start_score: Score | None = key(
        values.score, "of each game, as in '113*-113'; * marks the dealer, else the first", "N-N"
    )
    log: FilePath | None = key(
        values.path, "write every deal to a Parquet file, which review and stats read", "FILE"
    )
    discards: bool | None = key(
        values.switch,
        "programs choose their holds, in place of the best for points; "
        "over deals, hands and cribs then count",
    )
    exact: bool | None = key(values.switch, "between styles: the exact result, and exploitability")
    effort: int | None = key(_effort, _EFFORT_HELP, "N", default=0)


class StyleRequest(Request):
    """The options of a style in a match, as in `greedy:slip=0.1`."""

    slip: float | None = key(values.chance)
    effort: int | None = key(_effort)


class SamplerRequest(Request):
    samples: int | None = key(values.whole_number(least=1, most=_MOST_SAMPLES))


class SearcherRequest(ObjectiveRequest):
    """The options of `search` in a match."""

    dead: bool | None = key(values.on_or_off)
    inference: bool | None = key(values.on_or_off)
    vary: bool | None = key(values.on_or_off)
