"""Players as they are named: in a match, or by a level of `play`.

A spec is a plain value, which is checked before numpy loads, and can be sent to a worker.
"""

import shutil
import sys
from pathlib import Path
from typing import Any, NamedTuple

from crib_peg.advice.questions import opponent_asked
from crib_peg.cribbage.errors import Field, InputError, quoted, unknown_name
from crib_peg.inference.styles import OPPONENTS, Opponent
from crib_peg.requests.kinds import MatchRequest, SamplerRequest, SearcherRequest, StyleRequest
from crib_peg.search.objectives import OBJECTIVES, is_objective
from crib_peg.system.environment import split_command

_SAMPLES = 200
_OURS = ("search", "sampling", *OPPONENTS)
_OPTION = "player option"


class StyleSpec(NamedTuple):
    name: str
    model: Opponent
    effort: int = 0


class SearcherSpec(NamedTuple):
    name: str
    model: Opponent
    objective: str = "net"
    dead: bool = True  # whether it takes account of its discards and the cut
    inference: bool = True  # whether it learns from the opponent's choices
    effort: int = 0
    vary: bool = False  # whether it draws its cards from among the close calls
    discards: bool = False  # whether it keeps as advised even with no board


class SamplerSpec(NamedTuple):
    name: str
    samples: int  # hands dealt for each choice


class GuestSpec(NamedTuple):
    name: str
    discards: bool  # whether it chooses its own hold
    bot: Any = None  # a function or a `Player`
    command: tuple[str, ...] = ()  # or else an outside program
    timeout: float = 0.0


PlayerSpec = StyleSpec | SearcherSpec | SamplerSpec | GuestSpec


class Level(NamedTuple):
    """How well the program plays."""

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
    "expert": Level("plays for the win, thinks harder near 121, and is hard to read", full=True),
}
DEFAULT_LEVEL = "expert"


def is_player(bot: object) -> bool:
    return callable(getattr(bot, "play", None))


def player_title(player: object) -> str:
    """Its name, as one line of printable text."""
    name = player if isinstance(player, str) else getattr(player, "__name__", type(player).__name__)
    return " ".join("".join(each if each.isprintable() else " " for each in name).split())


def is_ours(name: str) -> bool:
    """Whether a player's name is of one that runs no outside program."""
    return name.strip().lower().partition(":")[0] in _OURS


def read_player(
    name: object, match: MatchRequest | None = None, *, games: bool = False
) -> PlayerSpec:
    """`match` has the defaults of its options, and `games` is whether there will be a board."""
    match = match or MatchRequest()
    discards = bool(match.discards)
    if isinstance(name, type):
        raise InputError(f"{name.__name__} is a class: give one of them, as {name.__name__}()")
    if is_player(name) or callable(name):
        return GuestSpec(player_title(name), discards, name)
    if not isinstance(name, str):
        kinds = "a name, a command, a function or a Player"
        raise InputError(f"a player is {kinds}, not {quoted(name)}")
    kind, _, options = name.strip().lower().partition(":")
    if kind == "search":
        searcher = SearcherRequest.parse(_options(options), refused=["tables"], noun=_OPTION)
        return _searcher(name, searcher.with_defaults(match), games)._replace(discards=discards)
    if kind == "sampling":
        samples = SamplerRequest.parse(_options(options), noun=_OPTION).samples
        return SamplerSpec(name, samples or _SAMPLES)
    if kind in OPPONENTS:
        style = StyleRequest.parse(_options(options), noun=_OPTION)
        effort = match.effort if style.effort is None else style.effort
        return StyleSpec(name, Opponent.named(kind, style.slip or 0.0), effort or 0)
    return GuestSpec(name, discards, command=_command(name), timeout=match.or_default("timeout"))


def _searcher(name: str, request: SearcherRequest, games: bool) -> SearcherSpec:
    objective = request.objective or ("win" if games else "net")
    if OBJECTIVES[objective].needs_score and not games:
        raise InputError(f"the objective {objective} needs whole games: add ", Field("games"))
    if request.vary and request.inference is False:
        raise InputError("vary=on draws from the advice, which infers: leave out inference=off")
    return SearcherSpec(
        name,
        opponent_asked(request),
        objective,
        dead=request.dead is not False,
        inference=request.inference is not False,
        effort=request.effort or 0,
        vary=bool(request.vary),
    )


def _options(written: str) -> dict[str, str]:
    """From `club,holds=any`. A word without a key is an objective or an opponent."""
    options = {}
    for item in written.split(","):
        key, has_key, value = (part.strip() for part in item.rpartition("="))
        if has_key:
            options[key] = value
        elif is_objective(value):
            options["objective"] = value
        elif value:
            options["opponent"] = value
    return options


def _command(written: str) -> tuple[str, ...]:
    """A program's arguments. No shell sees them."""
    try:
        words = [written] if Path(written).is_file() else split_command(written)
        first = words[0] if words else ""
        is_file = Path(first).is_file()
    except (ValueError, OSError) as error:
        raise InputError(f"cannot read the command {quoted(written)}: {error}") from None
    if is_file and first.endswith(".py"):
        return (sys.executable, *words)
    if shutil.which(first) is None:
        if len(words) > 1 or any(sign in first for sign in "/\\."):
            raise InputError(f"no program {quoted(first)} can be run: check its path and mode")
        raise unknown_name("player", first, _OURS)
    return tuple(words)
