"""The advice on a discard, once the first of its two cards is in the crib."""

from dataclasses import replace

from crib_peg.cribbage.cards import Card, spell
from crib_peg.games.coach import DiscardHint


def narrowed(hint: DiscardHint, first: Card) -> DiscardHint:
    """To the holds that discard this card, which is spelt as it was dealt."""
    choices = [choice for choice in hint.choices if first in choice.thrown]
    kept = {spell(choice.kept) for choice in choices}
    holds = tuple(hold for hold in hint.advice.holds if hold.keep in kept)
    advice = replace(hint.advice, best=holds[0].keep, discard=holds[0].discard, holds=holds)
    return hint._replace(advice=advice, choices=choices)
