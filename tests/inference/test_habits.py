import naive
import pytest
from deals import position

from crib_peg.cribbage.cards import RANKS
from crib_peg.cribbage.play import PlayState


def test_styles_differ_in_pairing_a_lead(tables):
    def pairs(style):
        found = naive.Player(tables, 0).chances(
            style, (2, 3, 8, 12), position(hand="3333", played="3", pone=True).play, (2,)
        )
        return found[2]

    assert pairs("aggressive") == 1 > pairs("club") > 0.5 > 0.05 > pairs("cautious") > 0


@pytest.mark.parametrize(
    ("style", "played", "hand", "card", "least"),
    [
        ("aggressive", "2 4 4", "45K", "4", 1),
        ("aggressive", "9", "68JK", "6", 1),
        ("aggressive", "9", "28QK", "8", 1),
        ("cautious", "9", "278K", "2K", 0.95),
        ("club", "2 4 4", "45K", "4", 0.9),
        ("club", "A", "47QK", "7QK", 0.95),
    ],
)
def test_a_style_plays_as_it_is_described(tables, style, played, hand, card, least):
    play, history = PlayState(), tuple(map(RANKS.index, played.split()))
    for rank in history:
        play = play.after(rank)[0]
    chances = naive.Player(tables, 0).chances(style, tuple(map(RANKS.index, hand)), play, history)
    assert sum(chances[RANKS.index(each)] for each in card) >= least
