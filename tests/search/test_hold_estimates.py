import pytest

from crib_peg import advise
from crib_peg.cribbage.cards import DEALER
from crib_peg.search.hold_estimates import keep_chances
from crib_peg.tables.holds import FULL_DECK, weigh
from crib_peg.tables.rank_sets import set_names


def test_near_the_end_they_keep_other_cards(tables):
    def chance_of_tens(seat, start):
        weights = weigh(keep_chances(tables, seat, start), FULL_DECK).sum(axis=0)
        assert weights.sum() == pytest.approx(20_358_520, rel=0.06)
        return weights @ [set(hold) <= set("5TJQK") for hold in set_names(4)] / weights.sum()

    assert chance_of_tens(DEALER, (120, 120)) < 0.7 * chance_of_tens(DEALER, (60, 60))
    assert (
        advise("A4KK", cut="5", score="120-120", effort=0).opponent
        != advise("A4KK", cut="5").opponent
    )
