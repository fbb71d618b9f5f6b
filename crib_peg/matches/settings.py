"""The terms of a match, checked: who plays, and which deals. Nothing heavy is imported here."""

import shlex
import shutil
import sys
from pathlib import Path
from typing import NamedTuple

from crib_peg.cribbage.errors import InputError, quoted, unknown_name
from crib_peg.cribbage.notation.scores import Score
from crib_peg.inference.styles import OPPONENTS, Opponent
from crib_peg.requests.questions import read_effort, read_opponent, read_score
from crib_peg.requests.values import Request, chance, folder, whole_number, word
from crib_peg.search.objectives import OBJECTIVES, objective_named
from crib_peg.system.folders import Folder
from crib_peg.tables.folders import SHIPPED

DEFAULT_DEALS = 10_000
DEFAULT_GAMES = 100
DEFAULT_TIMEOUT = 30.0
_MOST_WORKERS = 1024
_SWITCHES = ("dead", "inference")
_SEARCH_OPTIONS = ("opponent", "slip", "holds", "objective", "effort", *_SWITCHES)


class Style(NamedTuple):
    name: str
    model: Opponent
    effort: int = 0


class Searcher(NamedTuple):
    name: str
    model: Opponent
    objective: str = "net"
    dead: bool = True  # whether it takes account of its discards and the cut
    inference: bool = True  # whether it learns from the opponent's choices
    effort: int = 0


class Program(NamedTuple):
    name: str
    command: tuple[str, ...]


Entrant = Style | Searcher | Program


class MatchSettings(NamedTuple):
    entrants: tuple[Entrant, Entrant]
    length: int  # in duplicate deals or games
    games: bool
    start: Score  # of each game: A's first, the first time
    seed: int
    workers: int
    timeout: float
    tables: Folder | None


def read_terms(request: Request, *, exact: bool = False) -> MatchSettings:
    """`request` has the players `a` and `b`, and the flags of `crib-peg match`."""
    model = {key: request.get(key) for key in ("opponent", "slip", "holds")}
    count, start = whole_number(request, "games", least=1), read_score(request)
    games = count is not None or start is not None
    for key in ("deals", "log", "exact"):
        if games and request.get(key):
            raise InputError(f"--{key} is for deals, and --games and --start-score for whole games")
    flags = model | {"effort": read_effort(request, 0)}
    entrants = (_entrant(request["a"], flags, games), _entrant(request["b"], flags, games))
    if not games and any(getattr(each, "effort", 0) for each in entrants):
        raise InputError("--effort re-solves for the score, which needs whole games: add --games")
    if any(model.values()) and not any(isinstance(each, Searcher) for each in entrants):
        raise InputError(
            "--opponent, --slip and --holds are for search, which is not playing"
            "\nfor a style that slips, write greedy:slip=0.1"
        )
    for entrant in entrants:
        if exact and not isinstance(entrant, Style):
            raise InputError(f"--exact needs two styles, and {quoted(entrant.name)} is not one")
    found = folder(request)
    return MatchSettings(
        entrants,
        count
        or whole_number(request, "deals", least=1)
        or (DEFAULT_GAMES if games else DEFAULT_DEALS),
        games,
        start or Score(0, 0, None),
        whole_number(request, "seed") or 0,
        whole_number(request, "workers", least=1, most=_MOST_WORKERS) or 1,
        _timeout(request.get("timeout")),
        None if found == SHIPPED else found,
    )


def _entrant(name: str, flags: Request, games: bool) -> Entrant:
    if not isinstance(name, str):
        raise InputError(f"a player is text, such as greedy or a command, not {quoted(name)}")
    kind, _, written = name.strip().partition(":")
    kind = kind.lower()
    if kind == "search":
        options = {**flags, **_options(written, _SEARCH_OPTIONS)}
        dead, inference = (_is_on(options, key) for key in _SWITCHES)
        objective = objective_named(word(options, "objective") or ("win" if games else "net"))
        if OBJECTIVES[objective].needs_score and not games:
            raise InputError(f"the objective {objective} needs whole games: add --games")
        return Searcher(
            name, read_opponent(options), objective, dead, inference, read_effort(options, 0)
        )
    if kind in OPPONENTS:
        options = {"effort": flags["effort"], **_options(written, ("slip", "effort"))}
        model = Opponent.named(kind, chance(options, "slip", 0.0))
        return Style(name, model, read_effort(options, 0))
    return Program(name, _command(name))


def _options(written: str, allowed: tuple[str, ...]) -> dict[str, str]:
    options = {}
    for item in filter(None, map(str.strip, written.lower().split(","))):
        key, has_key, value = map(str.strip, item.rpartition("="))
        key = key if has_key else "objective" if value in OBJECTIVES else "opponent"
        if key not in allowed:
            raise unknown_name("player option", key if has_key else item, allowed)
        options[key] = value
    return options


def _is_on(options: Request, key: str) -> bool:
    value = options.get(key, "on")
    if value not in ("on", "off"):
        raise InputError(f"{key} must be on or off, not {quoted(value)}")
    return bool(value == "on")


def _command(written: str) -> tuple[str, ...]:
    """A program's arguments. No shell sees them."""
    try:
        words = [written] if Path(written).is_file() else shlex.split(written)
        first = words[0] if words else ""
        is_file = Path(first).is_file()
    except (ValueError, OSError) as error:
        raise InputError(f"cannot read the command {quoted(written)}: {error}") from None
    if is_file and first.endswith(".py"):
        return (sys.executable, *words)
    if shutil.which(first) is None:
        if len(words) > 1 or "/" in first or "." in first:
            raise InputError(f"no program {quoted(first)} can be run: check its path and mode")
        raise unknown_name("player", first, ("search", *OPPONENTS))
    return tuple(words)


def _timeout(value: object) -> float:
    try:
        seconds = DEFAULT_TIMEOUT if value is None else float(str(value))
    except ValueError:
        seconds = 0.0
    if not 0 < seconds <= 86_400:
        raise InputError(f"--timeout is in seconds, above 0 and up to a day, not {quoted(value)}")
    return seconds
