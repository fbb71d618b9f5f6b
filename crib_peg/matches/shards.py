"""A shard: a run of a match's deals, which any worker plays to the same result."""

from contextlib import ExitStack
from typing import NamedTuple

import numpy as np

from crib_peg.cribbage.cards import COPIES, DEALER, HOLD_SIZE, PONE, Card
from crib_peg.cribbage.errors import TableError
from crib_peg.cribbage.game import Deal
from crib_peg.matches.players import Player, seat_player
from crib_peg.matches.programs import ProgramError
from crib_peg.matches.terms import Program, Style, Terms
from crib_peg.search.simulation import Deals, Kept, StylePlayer, keep_best, play_styles, shuffle
from crib_peg.tables.library import Tables, open_tables
from crib_peg.tables.rank_sets import N_RANKS, Ints

TABLES_USED = ("states", "crib", "holds", "strategy")


class Shard(NamedTuple):
    terms: Terms
    first: int
    size: int
    checksums: dict[str, str]  # of the tables, which every worker must have


class Played(NamedTuple):
    """The deals that were finished. Each is played twice: first with A as pone, then with B."""

    first: int
    kept: Kept
    cut: Ints
    pegs: Ints  # [deal, time, seat]
    cards: Ints  # [deal, time, 8], as `seat * 13 + rank`
    error: str | None


def shard_size(terms: Terms) -> int:
    """A second or so of work. A program is started afresh for each shard."""
    if any(isinstance(entrant, Program) for entrant in terms.entrants):
        return 500
    return 20_000 if all(isinstance(entrant, Style) for entrant in terms.entrants) else 100


def play_shard(shard: Shard) -> Played:
    tables = open_tables(shard.terms.tables)
    if tables.checksums(*shard.checksums) != shard.checksums:
        raise TableError("a worker has other tables than this machine: give all the same ones")
    deals = shuffle(shard.terms.seed, shard.first, shard.size)
    kept = keep_best(deals, tables.crib)
    pegs = np.zeros((shard.size, 2, 2), np.int8)
    cards = np.zeros((shard.size, 2, 2 * HOLD_SIZE), np.int8)
    played = Played(shard.first, kept, deals.cut, pegs, cards, None)
    styles = [entrant for entrant in shard.terms.entrants if isinstance(entrant, Style)]
    if len(styles) < 2:
        return _play_one_by_one(shard.terms, tables, deals, played)
    for time, order in enumerate((styles, styles[::-1])):
        pone, dealer = (StylePlayer(tables, style.model, seat) for seat, style in enumerate(order))
        pegs[:, time], cards[:, time] = play_styles(pone, dealer, kept.holds, deals.dice)
    return played


def _play_one_by_one(terms: Terms, tables: Tables, deals: Deals, played: Played) -> Played:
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
        rest = (each[:index] for each in (played.cut, played.pegs, played.cards))
        return Played(played.first, kept, *rest, f"deal {played.first + index + 1}: {error}")  # type: ignore[call-arg, arg-type]
    return played


def play_deal(players: list[Player], deals: Deals, kept: Kept, index: int) -> Deal:
    hands, discards = (
        [
            tuple(Card(rank) for rank in (each[index, seat] // COPIES).tolist())
            for seat in (PONE, DEALER)
        ]
        for each in kept
    )
    deal = Deal.start(hands, discards, Card(int(deals.cut[index]) // COPIES))
    while not deal.over:
        seat = deal.mover.seat
        deal = deal.after(seat, Card(players[seat](deal.mover, deals.dice[index, seat])))
    return deal
