"""The settings of a match, checked: who plays, and which deals. Nothing heavy is imported here."""

from concurrent.futures import Executor
from typing import NamedTuple

from crib_peg.cribbage.errors import Field, InputError, quoted
from crib_peg.cribbage.notation.tokens import Score
from crib_peg.inference.styles import SOLVED
from crib_peg.players.specs import PlayerSpec, SearcherSpec, StyleSpec, read_player
from crib_peg.requests.kinds import DEFAULT_DEALS, DEFAULT_GAMES, MatchRequest, RateRequest
from crib_peg.system.files import Folder
from crib_peg.tables.catalogue import SHIPPED, table_folder


class MatchSettings(NamedTuple):
    players: tuple[PlayerSpec, PlayerSpec]
    length: int  # in duplicate deals or games
    games: bool
    start: Score  # of each game: A's first, the first time
    seed: int
    workers: int
    tables: Folder | None  # None for the shipped ones, which each worker has in its own place
    discards: bool = False  # whether guests choose their holds. In deals, the shows then count
    rated: bool = False  # whether each of A's cards is to be judged
    executor: Executor | None = None  # where it is played, if not on this machine's own cores

    @property
    def is_for_the_kernel(self) -> bool:
        """Whether a kernel can play its deals by the thousand, with no referee."""
        are_styles = all(isinstance(player, StyleSpec) for player in self.players)
        return are_styles and not (self.games or self.discards)


def match_settings(request: MatchRequest) -> MatchSettings:
    games = request.games is not None or request.start_score is not None
    for key in ("deals", "exact") if games else ():
        if getattr(request, key):
            for_games = (Field("games"), " and ", Field("start_score"), " for whole games")
            raise InputError(Field(key), " is for deals, and ", *for_games)
    players = (_player("a", request.a, request, games), _player("b", request.b, request, games))
    _check_players(players, request, games)
    folder = table_folder(request.tables)
    return MatchSettings(
        players=players,
        length=(request.games or DEFAULT_GAMES) if games else (request.deals or DEFAULT_DEALS),
        games=games,
        start=request.start_score or Score(0, 0, None),
        seed=request.seed or 0,
        workers=request.workers or 1,
        tables=None if folder == SHIPPED else folder,
        discards=bool(request.discards),
    )


def rating_settings(request: RateRequest) -> MatchSettings:
    """Its player is `a`."""
    against_solved = MatchRequest(b=SOLVED, deals=request.or_default("deals"))
    try:
        return match_settings(against_solved.with_defaults(request))._replace(rated=True)
    except InputError as error:
        error.field = "player" if error.field == "a" else error.field
        raise


def _player(key: str, name: object, request: MatchRequest, games: bool) -> PlayerSpec:
    if name is None:
        raise InputError("a match needs two players, such as search and greedy", field=key)
    try:
        return read_player(name, request, games=games)
    except InputError as error:
        error.field = key  # even for one of its options, which are written in its name
        raise


def _check_players(players: tuple[PlayerSpec, ...], request: MatchRequest, games: bool) -> None:
    for player in players:
        if not games and isinstance(player, StyleSpec | SearcherSpec) and player.effort:
            fault = " re-solves for the score, which needs whole games: add "
            raise InputError(Field("effort"), fault, Field("games"))
        if request.exact and not isinstance(player, StyleSpec):
            fault = f" needs two styles, and {quoted(player.name)} is not one"
            raise InputError(Field("exact"), fault)
    has_model = request.opponent or request.slip is not None or request.holds
    if has_model and not any(isinstance(player, SearcherSpec) for player in players):
        raise InputError(
            *(Field("opponent"), ", ", Field("slip"), " and ", Field("holds")),
            " are for search, which is not playing\nfor a style that slips, write greedy:slip=0.1",
        )
