"""A game's result, split into the cards and each side's errors."""

from collections.abc import Sequence
from dataclasses import astuple, dataclass

from crib_peg.study.season import JudgedGame


@dataclass(frozen=True)
class Luck:
    """In wins, for one game or summed over several: result = start + cards + mine + theirs."""

    games: int
    result: float
    start: float  # a half from 0-0, since the first crib is luck too; else by the win table
    cards: float  # the rest: the deals, the cuts, and any errors of theirs that cannot be seen
    mine: float  # what my errors gave away, so at most 0
    theirs: float
    adjusted: float  # the result without `cards`


def luck_of(game: JudgedGame) -> Luck | None:
    """None unless its end is known, and the score of each of its deals."""
    score = game.heading.score
    chances = [deal.chance for deal in game.deals if deal.chance is not None]
    if not (score and game.heading.is_over and chances and len(chances) == len(game.deals)):
        return None
    result, start = float(score[0] > score[1]), chances[0]
    if game.heading.is_from_the_start:
        start = 0.5
    mine = 0.0 - sum(mark.win_cost or 0.0 for deal in game.deals for mark in deal.marks)
    theirs = sum(deal.their_errors for deal in game.deals)
    adjusted = start + mine + theirs
    return Luck(1, result, start, result - adjusted, mine, theirs, adjusted)


def total_luck(games: Sequence[Luck]) -> Luck | None:
    return Luck(*map(sum, zip(*map(astuple, games), strict=True))) if games else None
