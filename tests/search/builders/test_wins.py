import numpy as np
import pytest

import crib_peg
from crib_peg.cribbage.board import GAME, SKUNK
from crib_peg.search.builders.wins import Sampling, build_wins
from crib_peg.tables.library import Tables
from crib_peg.tables.wins import SKUNK_RESULT, WIN_RESULT


def test_the_shipped_win_table(tables):
    wins = tables.wins[:GAME, :GAME, WIN_RESULT]
    assert 0.555 <= wins[0, 0] <= 0.565
    assert np.diff(wins, axis=0).min() >= 0
    assert np.diff(wins, axis=1).max() <= 0
    assert not tables.wins[:GAME, SKUNK + 1 : GAME, SKUNK_RESULT].any()
    assert len(crib_peg.table("wins")) == GAME**2


@pytest.mark.slow
def test_a_rough_build_comes_near_the_shipped_win_table(tables, tmp_path):
    build_wins(tmp_path, sampling=Sampling(10, 4_000, 3_000, 2, (4, 36)))
    assert np.abs(Tables(tmp_path).wins - tables.wins).mean() < 0.01
    assert Tables(tmp_path).stale("wins") == []
