"""Deals against `solved`, in which each of a player's cards is priced by what it loses."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import cache
from typing import NamedTuple

from crib_peg.advice.analysis import PlayAnalysis, analyse_quickly
from crib_peg.advice.grades import card_loss
from crib_peg.cribbage.cards import BOTH_SEATS
from crib_peg.cribbage.deal import Deal
from crib_peg.cribbage.position import Position
from crib_peg.inference.styles import SOLVED, Opponent
from crib_peg.matches.referee import play_deal, seated
from crib_peg.matches.shards import Shard, checked_tables
from crib_peg.players.guests import GuestError
from crib_peg.requests.questions import PlayQuestion
from crib_peg.reviews.choices import price_card, turns
from crib_peg.reviews.sheets import ReadDeal
from crib_peg.search.simulate.dealing import keep_best, shuffle
from crib_peg.study.marking import mark_card
from crib_peg.study.marks import Keywords, Mark
from crib_peg.tables.library import Tables

# Just how the other side of such a deal keeps and plays, so that each price is a true mean.
_TRUE_OPPONENT = Opponent.named(SOLVED, slip=0.0, holds="best")
_NO_POSITION: Keywords = {}

Analyse = Callable[[Position], PlayAnalysis]


class RatedDeals(NamedTuple):
    nets: list[float]  # an estimate from each duplicate deal
    marks: list[Mark]
    error: str | None


def rate_shard(shard: Shard) -> RatedDeals:
    """A player's net is what a perfect reply to `solved` would win, less what its own cards lose.

    `solved` draws with itself, so that reply would win just what `solved`'s own cards lose.
    """
    tables, rated = checked_tables(shard), RatedDeals([], [], None)
    deals = shuffle(shard.settings.seed, shard.first, shard.size)
    kept, index = keep_best(deals, tables.crib), 0
    try:
        with seated(tables, shard.settings.players) as (player, solved):
            for index in range(shard.size):
                as_pone, as_dealer, control = (
                    play_deal(pair, deals, index, kept=kept, first_number=shard.first)
                    for pair in ((player, solved), (solved, player), (solved, solved))
                )
                analyse, number = searcher(tables, _TRUE_OPPONENT), shard.first + index + 1
                marks = mark_both_seats((as_pone, as_dealer), analyse, number)
                rated.nets.append((_lost_by_both(control, analyse) - _lost(marks)) / 2)
                rated.marks.extend(marks)
    except GuestError as error:
        return rated._replace(error=f"deal {shard.first + index + 1}: {error}")
    return rated


def searcher(tables: Tables, opponent: Opponent) -> Analyse:
    """It searches no position twice."""

    @cache
    def analyse(position: Position) -> PlayAnalysis:
        return analyse_quickly(PlayQuestion(position, opponent, tables=tables.folder), depth=1)

    return analyse


def mark_both_seats(by_seat: tuple[Deal, Deal], analyse: Analyse, number: int) -> list[Mark]:
    """A player's choices in a duplicate deal. Only a slip keeps its position, to save memory."""
    marks = []
    for seat in BOTH_SEATS:
        entry = ReadDeal(by_seat[seat].known(), number, seat)
        for view, rank in _choices(by_seat[seat]):
            if view.seat == seat:
                mark = mark_card(price_card(analyse(view), rank, entry), defended=False)
                marks.append(mark if mark.is_slip else replace(mark, position=_NO_POSITION))
    return marks


def _lost(marks: list[Mark]) -> float:
    return sum(mark.weight for mark in marks)


def _lost_by_both(deal: Deal, analyse: Analyse) -> float:
    return sum(card_loss(analyse(view), rank) for view, rank in _choices(deal))


def _choices(deal: Deal) -> Iterator[tuple[Position, int]]:
    """Each position with a choice, and the rank that was played."""
    entry = ReadDeal(deal.known(), 0, me=None)
    return ((turn.view, turn.rank) for turn in turns(entry) if turn.rank is not None)
