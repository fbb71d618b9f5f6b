"""A few rules, to be tried in order, that come close to the best card from every hold."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from crib_peg.advice.explain.words import with_article
from crib_peg.cribbage.cards import RANKS
from crib_peg.inference.statements import TEN_CARDS
from crib_peg.tables.rank_sets import N_RANKS, Flags, Floats, Ints

_MOST_RULES = 12
_LEAST_GAIN = 0.002  # points a deal, for a rule to be worth learning
NO_CARD = -1


class Rule(NamedTuple):
    text: str
    cards: Ints  # [hold]: the rank that it plays, or NO_CARD where it does not fit


def find_rules(counts: Ints, losses: Floats, shares: Floats, verb: str) -> list[Rule]:
    """`counts` and `losses` are [hold, rank], and `shares` is how often each hold is kept.

    Starting from a last resort, add the rule that saves most, at the place where it does.
    """
    holds = np.arange(len(counts))
    resorts = [
        Rule(f"Otherwise, {verb} your highest card.", _highest(counts > 0)),
        Rule(f"Otherwise, {verb} your lowest card.", (counts > 0).argmax(axis=1)),
    ]
    rules = [min(resorts, key=lambda rule: shares @ losses[holds, rule.cards])]
    candidates = list(_candidates(counts, verb))
    cards = np.array([rule.cards for rule in candidates])  # [candidate, hold]
    while len(rules) < _MOST_RULES:
        places, played = apply_rules(rules)
        saved = np.where(cards == NO_CARD, 0.0, losses[holds, played] - losses[holds, cards])
        comes_later = places[:, None] >= np.arange(len(rules))  # [hold, place]
        gains = ((saved * shares) @ comes_later).round(9)
        best, place = np.unravel_index(gains.argmax(), gains.shape)
        if gains[best, place] < _LEAST_GAIN:
            break
        rules.insert(int(place), candidates[best])
    return [rules[place] for place in np.unique(apply_rules(rules)[0])]


def apply_rules(rules: Sequence[Rule]) -> tuple[Ints, Ints]:
    """For each hold, the place of the first rule that fits it, and that rule's card."""
    cards = np.array([rule.cards for rule in rules])
    places = (cards != NO_CARD).argmax(axis=0)
    return places, cards[places, np.arange(cards.shape[1])]


def _candidates(counts: Ints, verb: str) -> Iterator[Rule]:
    """The simpler come first, and so win a tie."""
    is_ten = np.isin(np.arange(N_RANKS), TEN_CARDS)
    has = {RANKS[rank]: counts[:, rank] > 0 for rank in range(N_RANKS)}
    has["ten-card"] = counts @ is_ten > 0
    plays = {RANKS[rank]: np.full(len(counts), rank) for rank in range(N_RANKS)}
    plays["ten-card"] = _highest((counts > 0) & is_ten)
    not_five = np.arange(N_RANKS) != RANKS.index("5")

    for name, cards in plays.items():
        it = "your highest" if name == "ten-card" else "it"
        yield Rule(f"With {with_article(name)}, {verb} {it}.", np.where(has[name], cards, NO_CARD))
    for which, ranks in (("other than 5s", not_five), ("of ten-cards", is_ten)):
        yield Rule(
            f"With a pair {which}, {verb} from it (of two, the higher).",
            _highest((counts > 1) & ranks),
        )
    for name, cards in plays.items():
        it = "your highest ten-card" if name == "ten-card" else f"the {name}"
        for other in has:
            if {name, other} & {"T", "J", "Q", "K"} and "ten-card" in (name, other):
                continue  # one card would be both
            if other != name:
                text = f"With {with_article(name)} and {with_article(other)}, {verb} {it}."
                yield Rule(text, np.where(has[name] & has[other], cards, NO_CARD))
            elif name in RANKS:
                text = f"With two {name}s, {verb} one."
                yield Rule(text, np.where(counts[:, RANKS.index(name)] > 1, cards, NO_CARD))


def _highest(allowed: Flags) -> Ints:
    """From [hold, rank] to each hold's highest allowed rank."""
    highest: Ints = np.where(allowed, np.arange(N_RANKS), NO_CARD).max(axis=1)
    return highest
