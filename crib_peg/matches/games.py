"""Whole games on duplicate decks. Each is played twice, the players changing places."""

from typing import NamedTuple

import numpy as np

from crib_peg.cribbage.board import race
from crib_peg.cribbage.cards import DEALER, PONE
from crib_peg.cribbage.play import IntPair
from crib_peg.matches.referee import play_deal, seated
from crib_peg.matches.settings import MatchSettings
from crib_peg.matches.shards import Shard, checked_tables
from crib_peg.players.guests import GuestError
from crib_peg.players.protocol import Player
from crib_peg.search.simulate.deals import shuffle
from crib_peg.tables.rank_sets import Ints

_MOST_DEALS = 256  # set aside in the seed's series; the dealer always pegs, so none is longer


class PlayedGames(NamedTuple):
    scores: Ints  # [game, time, A or B] at the end. A has the first score of the settings first
    error: str | None


def play_games(shard: Shard) -> PlayedGames:
    scores = np.zeros((shard.size, 2, 2), np.int64)
    index = 0
    try:
        with seated(checked_tables(shard), shard.settings.players) as (a, b):
            for index in range(shard.size):
                game = shard.first + index
                scores[index, 0] = _play_game(a, b, shard.settings, game)
                b_score, a_score = _play_game(b, a, shard.settings, game)
                scores[index, 1] = a_score, b_score
    except GuestError as error:
        return PlayedGames(scores[:index], f"game {shard.first + index + 1}: {error}")
    return PlayedGames(scores, None)


def _play_game(first: Player, second: Player, settings: MatchSettings, game: int) -> IntPair:
    """The two players' final scores. The first starts with the first of the settings' score."""
    seat = DEALER if settings.start.seat is None else settings.start.seat  # the first player's
    board = settings.start.by_seat(seat)
    for number in range(game * _MOST_DEALS, (game + 1) * _MOST_DEALS):
        players = (first, second) if seat == PONE else (second, first)
        deals = shuffle(settings.seed, number, 1)
        deal = play_deal(players, deals, 0, start=board, first_number=number)
        board, winning_peg = race(board, deal.pegs())
        if winning_peg:
            break
        seat, board = 1 - seat, (board[DEALER], board[PONE])
    return board[seat], board[1 - seat]
