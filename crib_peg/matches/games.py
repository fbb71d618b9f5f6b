"""Whole games on duplicate decks. Each is played twice, the players changing places."""

from contextlib import ExitStack
from typing import NamedTuple

import numpy as np

from crib_peg.cribbage.board import race
from crib_peg.cribbage.cards import BOTH_SEATS, DEALER, PONE, Card
from crib_peg.cribbage.play import IntPair
from crib_peg.matches.settings import Entrant, MatchSettings
from crib_peg.matches.shards import Shard, checked_tables
from crib_peg.players.external import ProgramError
from crib_peg.players.seating import Player, hold_worths, seat_player
from crib_peg.search.simulate.dealing import deal_for_referee, keep, shuffle
from crib_peg.tables.library import Tables
from crib_peg.tables.rank_sets import Ints

_MOST_DEALS = 256  # set aside in the seed's series; the dealer always pegs, so none is longer


class PlayedGames(NamedTuple):
    scores: Ints  # [game, time, A or B] at the end. A has the first score of the terms first
    error: str | None


def play_games(shard: Shard) -> PlayedGames:
    terms, tables = shard.terms, checked_tables(shard)
    scores = np.zeros((shard.size, 2, 2), np.int64)
    index = 0
    try:
        with ExitStack() as cleanup:
            sides = [
                (each, seat_player(each, tables, terms.timeout, cleanup)) for each in terms.entrants
            ]
            for index in range(shard.size):
                scores[index, 0] = play_game(tables, terms, sides, shard.first + index)
                scores[index, 1] = play_game(tables, terms, sides[::-1], shard.first + index)[::-1]
    except ProgramError as error:
        return PlayedGames(scores[:index], f"game {shard.first + index + 1}: {error}")
    return PlayedGames(scores, None)


def play_game(
    tables: Tables, terms: MatchSettings, sides: list[tuple[Entrant, Player]], game: int
) -> IntPair:
    """The final scores of the two sides, the first of whom starts as the terms' score says."""
    seat = DEALER if terms.start.seat is None else terms.start.seat  # the first side's
    board = terms.start.by_seat(seat)
    for number in range(game * _MOST_DEALS, (game + 1) * _MOST_DEALS):
        by_seat = sides if seat == PONE else sides[::-1]
        board, over = play_one_deal(tables, by_seat, board, terms.seed, number)
        if over:
            break
        seat, board = 1 - seat, (board[DEALER], board[PONE])
    return board[seat], board[1 - seat]


def play_one_deal(
    tables: Tables, sides: list[tuple[Entrant, Player]], start: IntPair, seed: int, number: int
) -> tuple[IntPair, bool]:
    """The board after it, by seat, and whether the game is over."""
    deals = shuffle(seed, number, 1)
    worths = [
        hold_worths(sides[seat][0], tables, deals.ways(seat), seat, start) for seat in BOTH_SEATS
    ]
    deal = deal_for_referee(deals, keep(deals, worths), 0, suits=True)
    while True:
        board, winner = race(start, deal.pegs())
        if winner or deal.over:
            return board, winner is not None
        seat = deal.mover.seat
        deal = deal.after(seat, Card(sides[seat][1](deal.mover, deals.dice[0, seat], start)))
