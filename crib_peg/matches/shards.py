"""A shard: a run of a match's deals, which any worker plays to the same result."""

from collections.abc import Iterator
from contextlib import ExitStack
from typing import NamedTuple

import numpy as np

from crib_peg.cribbage.cards import HOLD_SIZE, PONE, Card
from crib_peg.cribbage.deal import Deal
from crib_peg.cribbage.errors import TableError
from crib_peg.matches.settings import MatchSettings, Program, Style
from crib_peg.players.external import ProgramError
from crib_peg.players.seating import Player, seat_player
from crib_peg.search.simulate.dealing import Deals, Kept, deal_for_referee, keep_best, shuffle
from crib_peg.search.simulate.styles import StyleSampler, play_styles, seat_totals
from crib_peg.tables.library import Tables, open_tables
from crib_peg.tables.rank_sets import N_RANKS, Ints

_FOR_DEALS, _FOR_GAMES = ("states", "crib", "holds", "strategy"), ("outlooks", "wins")
_DEALS_A_GAME = 9  # roughly


class Shard(NamedTuple):
    terms: MatchSettings
    first: int
    size: int
    checksums: dict[str, str]  # of the tables, which every worker must have


class PlayedDeals(NamedTuple):
    """The deals that were finished. Each is played twice: first with A as pone, then with B."""

    first: int
    kept: Kept
    cut: Ints
    pegs: Ints  # [deal, time, seat]
    cards: Ints  # [deal, time, 8], as `seat * 13 + rank`
    error: str | None


def cut_shards(terms: MatchSettings) -> Iterator[Shard]:
    used = (*_FOR_DEALS, *_FOR_GAMES * terms.games)
    checksums = open_tables(terms.tables).checksums(*used)
    first = 0
    while first < terms.length:
        size = min(shard_size(terms, first), terms.length - first)
        yield Shard(terms, first, size, checksums)
        first += size


def shard_size(terms: MatchSettings, first: int) -> int:
    """A second or so of work."""
    if any(isinstance(entrant, Program) for entrant in terms.entrants):
        # It is started afresh for each shard, and may be slow to start or slow to play.
        deals = min(max(first * (_DEALS_A_GAME if terms.games else 1) // 2, 20), 500)
    elif all(isinstance(entrant, Style) for entrant in terms.entrants) and not terms.games:
        deals = 20_000
    else:
        deals = 100
    return deals // _DEALS_A_GAME if terms.games else deals


def checked_tables(shard: Shard) -> Tables:
    tables = open_tables(shard.terms.tables)
    if tables.checksums(*shard.checksums) != shard.checksums:
        raise TableError("its tables are not this machine's: give all the same ones")
    return tables


def play_shard(shard: Shard) -> PlayedDeals:
    tables = checked_tables(shard)
    deals = shuffle(shard.terms.seed, shard.first, shard.size)
    kept = keep_best(deals, tables.crib)
    pegs = np.zeros((shard.size, 2, 2), np.int8)
    cards = np.zeros((shard.size, 2, 2 * HOLD_SIZE), np.int8)
    played = PlayedDeals(shard.first, kept, deals.cut, pegs, cards, None)
    styles = [entrant for entrant in shard.terms.entrants if isinstance(entrant, Style)]
    if len(styles) < 2:
        return _play_one_by_one(shard.terms, tables, deals, played)
    for time, order in enumerate((styles, styles[::-1])):
        pone, dealer = (StyleSampler(tables, style.model, seat) for seat, style in enumerate(order))
        points, cards[:, time] = play_styles(pone, dealer, kept.holds, deals.dice)
        pegs[:, time] = seat_totals(points, cards[:, time])[:, -1]
    return played


def _play_one_by_one(
    terms: MatchSettings, tables: Tables, deals: Deals, played: PlayedDeals
) -> PlayedDeals:
    index = 0
    try:
        with ExitStack() as cleanup:
            players = [seat_player(each, tables, terms.timeout, cleanup) for each in terms.entrants]
            for index in range(len(deals.cut)):
                for time, order in enumerate((players, players[::-1])):
                    view = play_deal(order, deals, played.kept, index).views[PONE]
                    played.pegs[index, time] = view.pegged
                    played.cards[index, time] = [
                        move.seat * N_RANKS + move.action for move in view.moves if move.card
                    ]
    except ProgramError as error:
        kept = Kept(*(each[:index] for each in played.kept))
        cut, pegs, cards = (each[:index] for each in (played.cut, played.pegs, played.cards))
        return PlayedDeals(
            played.first, kept, cut, pegs, cards, f"deal {played.first + index + 1}: {error}"
        )
    return played


def play_deal(players: list[Player], deals: Deals, kept: Kept, index: int) -> Deal:
    deal = deal_for_referee(deals, kept, index)
    while not deal.over:
        seat = deal.mover.seat
        deal = deal.after(seat, Card(players[seat](deal.mover, deals.dice[index, seat], None)))
    return deal
