import pytest
from rule_cases import each_case, play_cards, start_deal

from crib_peg.cribbage.board import race
from crib_peg.cribbage.cards import SEATS
from crib_peg.cribbage.notation.tokens import parse_play

pytestmark = pytest.mark.filterwarnings("error")


@each_case("game_end.csv")
def test_the_first_to_121_wins(case):
    deal = play_cards(start_deal(case), parse_play(case["plays"], "the play"))
    scores, peg = race((int(case["pone_start"]), int(case["dealer_start"])), deal.pegs())
    assert scores == (int(case["pone_final"]), int(case["dealer_final"]))
    ending = (SEATS[peg.seat], peg.reason) if peg else ("none", "none")
    assert ending == (case["winner"], case["ends_at"])
