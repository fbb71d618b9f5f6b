"""A match between two players: over deals, over whole games, or worked out exactly.

Each deal or game is a *duplicate*: it is played twice, with the players changing places.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, suppress
from itertools import chain
from pathlib import Path

import numpy as np

from crib_peg.bots.results import Estimate, GameSide, GamesResult, MatchResult, Side
from crib_peg.bots.settings import MatchSettings
from crib_peg.bots.shards import run_shards
from crib_peg.cribbage.board import GAME, SKUNK, race
from crib_peg.cribbage.cards import BOTH_SEATS, COPIES, DEALER, DISCARD_SIZE, HOLD_SIZE, PONE, Card
from crib_peg.cribbage.deal import Deal
from crib_peg.cribbage.errors import TableError
from crib_peg.cribbage.play import MOST_MOVES, IntPair
from crib_peg.players.protocol import Player
from crib_peg.players.referee import play_deal, play_deals, seated
from crib_peg.players.specs import StyleSpec
from crib_peg.search.cfr.abstract_game import AbstractGame
from crib_peg.search.cfr.kernel import FOLLOW, OWN_POINTS
from crib_peg.search.cfr.tabulate import tabulate
from crib_peg.search.objectives import OBJECTIVES, SKUNK as SKUNKING, WIN
from crib_peg.search.simulate.deals import keep_best, shuffle
from crib_peg.search.simulate.styles import StyleSampler, play_styles, seat_totals
from crib_peg.system.files import FilePath
from crib_peg.system.intervals import Mean
from crib_peg.system.progress import Progress, no_progress
from crib_peg.system.workers import holding_interrupts
from crib_peg.tables.library import Tables, open_tables
from crib_peg.tables.rank_sets import N_RANKS, Floats, Structs

_MOST_DEALS = 256  # set aside for each game in the seed's series. The dealer always pegs

# In a move, a card is `seat * _DECK + card`. These two come after those, as `deal_log` expects.
_DECK = N_RANKS * COPIES
_A_GO, _NO_MOVE = 2 * _DECK, 2 * _DECK + 1

# A deal as it was played. In each duplicate, A is pone or has the first score the first time.
_PLAYED = np.dtype(
    [
        ("game", np.int64),  # from 1, counting both times that each is played; or else 0
        ("a_seat", np.int8),
        ("start", np.int8, 2),  # the board, by seat like the holds, discards and points
        ("cut", np.int8),  # as `rank * 4 + suit`, like the holds and discards
        ("holds", np.int8, (2, HOLD_SIZE)),
        ("discards", np.int8, (2, DISCARD_SIZE)),
        ("points", np.int8, 2),  # as far as the one that won the game
        ("moves", np.int8, MOST_MOVES),  # only a game's have its gos
    ]
)


def run_match(
    settings: MatchSettings,
    log: FilePath | None = None,
    progress: Callable[[MatchResult | GamesResult], None] | None = None,
) -> tuple[MatchResult | GamesResult, bool]:
    """A failing program, worker or log, or Ctrl-C, ends it early: the result says so.

    The second value is True if the log could not be written, which its `error` also says.
    """
    tally = _Tally(settings)
    with ExitStack() as files:
        add_to_log = None
        if log is not None:
            from crib_peg.bots.deal_log import open_log

            add_to_log = files.enter_context(open_log(Path(log), settings))

        def keep(shard: list[Structs]) -> None:
            played = np.concatenate(shard)
            tally.add(played)
            if add_to_log:
                add_to_log(played)
            if progress:
                progress(tally.result())

        error = run_shards(settings, _play_duplicates, keep)
        try:
            with suppress(KeyboardInterrupt), holding_interrupts():
                files.close()
        except TableError as failure:
            return tally.result(f"{error}\n{failure}" if error else str(failure)), True
    return tally.result(error), False


def _play_duplicates(tables: Tables, settings: MatchSettings, numbers: range) -> Iterator[Structs]:
    """Arrays of `_PLAYED`: one for each duplicate, or from the kernel one for them all."""
    specs, seed = settings.players, settings.seed
    if settings.is_for_the_kernel:
        yield _by_the_kernel(tables, settings, numbers)
    elif settings.games:
        with seated(tables, specs) as players:
            for game in numbers:
                times = (_play_game(players, settings, game, time) for time in range(2))
                yield np.array(list(chain(*times)), _PLAYED)
    else:
        for both in play_deals(tables, specs, seed, numbers, discards=settings.discards):
            played = [_as_played(both[seat], settings, seat) for seat in BOTH_SEATS]
            yield np.array(played, _PLAYED)


def _by_the_kernel(tables: Tables, settings: MatchSettings, numbers: range) -> Structs:
    deals = shuffle(settings.seed, numbers.start, len(numbers))
    kept = keep_best(deals, tables.crib)
    played = np.zeros((len(numbers), 2), _PLAYED)
    played["a_seat"], played["moves"] = BOTH_SEATS, _NO_MOVE
    styles = [player for player in settings.players if isinstance(player, StyleSpec)]
    for order, this_time in zip((styles, styles[::-1]), played.T, strict=True):
        pone, dealer = (StyleSampler(tables, style.model, seat) for seat, style in enumerate(order))
        points, cards = play_styles(pone, dealer, kept.holds, deals.dice)
        this_time["holds"], this_time["discards"] = kept
        this_time["cut"], this_time["points"] = deals.cut, seat_totals(points, cards)[:, -1]
        this_time["moves"][:, : 2 * HOLD_SIZE] = cards * COPIES
    return played.ravel()


def _play_game(
    players: Sequence[Player], settings: MatchSettings, game: int, time: int
) -> Iterator[tuple[object, ...]]:
    """The first time, A starts with the first of the settings' score. The second time, B does."""
    first_seat = DEALER if settings.start.seat is None else settings.start.seat
    board, a_seat = settings.start.by_seat(first_seat), 1 - first_seat if time else first_seat
    for number in range(game * _MOST_DEALS, (game + 1) * _MOST_DEALS):
        deals = shuffle(settings.seed, number, 1)
        by_seat = players if a_seat == PONE else players[::-1]
        deal = play_deal(by_seat, deals, 0, start=board, first_number=number)
        yield _as_played(deal, settings, a_seat, board, 2 * game + time + 1)
        board, winning_peg = race(board, deal.pegs())
        if winning_peg:
            return
        a_seat, board = 1 - a_seat, (board[DEALER], board[PONE])


def _as_played(
    deal: Deal, settings: MatchSettings, a_seat: int, start: IntPair = (0, 0), game: int = 0
) -> tuple[object, ...]:
    """Where the players chose their holds, heels and the shows count too."""
    view = deal.views[PONE]
    assert view.cut is not None
    end = race(start, deal.pegs())[0] if settings.games or settings.discards else view.pegged
    holds = [list(map(_numbered, each.hand)) for each in deal.views]
    discards = [list(map(_numbered, each.dead)) for each in deal.views]
    logged = [move for move in view.moves if move.card or settings.games]
    moves = [move.seat * _DECK + _numbered(move.card) if move.card else _A_GO for move in logged]
    moves += [_NO_MOVE] * (MOST_MOVES - len(moves))
    return game, a_seat, start, _numbered(view.cut), holds, discards, np.subtract(end, start), moves


def _numbered(card: Card) -> int:
    return card.rank * COPIES + (card.suit or 0)


def _figures(played: Structs, settings: MatchSettings) -> Floats:
    """[figure, duplicate]: those of A's side, then B's, and then the one for the whole match."""
    scores = played["start"].astype(int) + played["points"]
    scores = np.where(played["a_seat"][:, None] == PONE, scores, scores[:, ::-1])
    if settings.games:
        scores = scores[scores.max(axis=1) == GAME]
    a, b = scores.T.reshape(2, -1, 2)  # each player's final score, by duplicate and time
    if not settings.games:  # A is pone the first time, and the dealer the second
        return np.array([a[:, 0], a[:, 1], b[:, 1], b[:, 0], (a - b).mean(axis=1)])
    stakes, figures = OBJECTIVES["match"].stakes, []
    for own, other in ((a, b), (b, a)):
        wins, skunks = own == GAME, other <= SKUNK
        figures += [wins, skunks, stakes[WIN] * wins + stakes[SKUNKING] * skunks]
    a_deals_first = [False, True] if settings.start.seat == PONE else [True, False]
    means: Floats = np.mean([*figures, np.where(a_deals_first, a, b) == GAME], axis=2)
    return means


class _Tally:
    """The sums of each figure and of its square. Halves add exactly, so the order cannot matter."""

    def __init__(self, settings: MatchSettings) -> None:
        self._settings, self._count = settings, 0
        self._sums = np.zeros((len(_figures(np.zeros(0, _PLAYED), settings)), 2))

    def add(self, played: Structs) -> None:
        figures = _figures(played, self._settings)
        self._count += figures.shape[1]
        self._sums += np.stack([figures, figures**2], axis=1).sum(axis=2)

    def result(self, error: str | None = None) -> MatchResult | GamesResult:
        settings, count = self._settings, self._count
        estimates = [Estimate(None, None)] * len(self._sums)
        if count:
            means = (Mean.of_sums(count, *sums) for sums in self._sums.tolist())
            estimates = [Estimate(mean.value, mean.interval) for mean in means]
        *sides, whole = estimates
        a, b = (player.name for player in settings.players)
        if settings.games:
            game_sides = GameSide(a, *sides[:3]), GameSide(b, *sides[3:])
            return GamesResult(*game_sides, whole, count, settings.seed, error)
        return MatchResult(
            a=Side(a, sides[0].mean, sides[1].mean),
            b=Side(b, sides[2].mean, sides[3].mean),
            net=whole.mean,
            interval=whole.interval,
            deals=count,
            seed=settings.seed,
            error=error,
            discards=settings.discards,
        )


def evaluate(settings: MatchSettings, progress: Progress = no_progress) -> MatchResult:
    """The exact result between two styles, in the game that is solved."""
    tables = open_tables(settings.tables)
    game = AbstractGame(tables)
    styles = [player for player in settings.players if isinstance(player, StyleSpec)]
    progress(0.0, "writing out both styles")
    models = [style.model for style in styles]
    strategies = [
        [tabulate(StyleSampler(tables, model, s).policy, model.shares, s) for s in BOTH_SEATS]
        for model in models
    ]
    sides: list[Side] = []
    totals = []
    for style, own, other in zip(styles, strategies, strategies[::-1], strict=True):
        progress(0.4 + 0.3 * len(sides), f"evaluating {style.name}")
        runs = [game.new_pass(seat, FOLLOW, own[seat], other[1 - seat]) for seat in BOTH_SEATS]
        as_pone, as_dealer = (game.value(run._replace(stakes=OWN_POINTS)) for run in runs)
        sides.append(Side(style.name, as_pone, as_dealer, game.exploitability(*own)))
        totals.append(as_pone + as_dealer)
    progress(1.0, "done")
    net = (totals[0] - totals[1]) / 2
    return MatchResult(sides[0], sides[1], net, (net, net), deals=None, seed=None, exact=True)
