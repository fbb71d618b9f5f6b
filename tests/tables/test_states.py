import pytest
from deals import random_deal

from crib_peg.cribbage.play import GO, PlayState
from crib_peg.cribbage.traits import card_traits
from crib_peg.tables.states import NONE, Cursor

pytestmark = pytest.mark.filterwarnings("error")


@pytest.mark.parametrize("ranks", [range(13), range(7), range(2, 9)])
def test_the_state_table_follows_the_rules(tables, ranks):
    for seed in range(400):
        play, cursor = PlayState(), Cursor.start(tables.states)
        for move in random_deal(seed, ranks=ranks)[-1].mover.moves:
            state = tables.states[cursor.state]
            assert (state["turn"], state["count"]) == (play.turn, play.total)
            for action in filter(play.allows, range(GO + 1)):
                _, scorer, points = play.after(action)
                assert state["child"][action] != NONE
                assert state["points"][action] == (points if scorer == play.turn else -points)
                if action < GO and play.left[play.turn] > 1:
                    assert state["traits"][action] == card_traits(play, action)
            play, cursor = play.after(move.action)[0], cursor.after(tables.states, move.action)
        assert not tables.states[cursor.state]["left"].any()
