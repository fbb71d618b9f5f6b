"""A review together with the cards that it is about, for views that lay them out afresh."""

from typing import NamedTuple

from crib_peg.cribbage.cards import Cards
from crib_peg.reviews.results import Decision, Review, WinChance


class Verdict(NamedTuple):
    decision: Decision
    hand: Cards  # the six dealt or the four kept
    played: Cards  # before it
    chosen: Cards
    best: Cards


class JudgedDeal(NamedTuple):
    verdicts: list[Verdict]
    chances: list[WinChance]
    is_unsolved: bool  # it is an endgame that more effort would re-solve


class Report(NamedTuple):
    review: Review
    verdicts: list[Verdict]  # one for each of its decisions
    errors: list[Verdict]  # and for each of its errors
