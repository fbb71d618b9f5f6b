"""Running the worked cases of the rules that are in tests/data."""

import pytest
from harness import cases

from crib_peg.cribbage.cards import SEATS
from crib_peg.cribbage.deal import Deal
from crib_peg.cribbage.notation.tokens import parse_cards


def each_case(name):
    """Run a test once for each row of this file."""
    return pytest.mark.parametrize("case", cases(name), ids=lambda c: f"{c['id']}-{c['kind']}")


def start_deal(case):
    hands = [parse_cards(case[seat], "cards") for seat in SEATS]
    crib = parse_cards(case.get("crib", ""), "cards")
    cut = parse_cards(case.get("cut", ""), "cards")
    return Deal.start(hands, (crib[:2], crib[2:]), *cut)


def play_cards(deal, written):
    for item in written:
        deal = deal.after(item.seat, item.card)
    return deal
