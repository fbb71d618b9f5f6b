import io

import pandas as pd
import pytest

import crib_peg
from crib_peg.jobs import frames

POSITIONS = """name,hand,cut,played,dealt,dealer
lead,A4KK,5,,,False
reply,2345,,K,,True
bad,KKKKK,7,,,
theirs,A4KK,,K,,False
discard,,,,A49QKK,False
"""


def test_each_row_has_the_advice_or_its_own_error():
    found = crib_peg.advise_many(pd.read_csv(io.StringIO(POSITIONS), index_col=0), opponent="club")
    advice = crib_peg.advise("A4KK", cut="5", opponent="club")
    lead = found.loc["lead"]
    assert (lead.best, lead["values"]) == (advice.best, {p.card: p.value for p in advice.plays})
    assert lead.margin == advice.plays[0].value - advice.plays[1].value
    assert (found.best["reply"], found.best["discard"]) == ("5", "A4KK")
    assert found.error.notna().tolist() == [False, False, True, False, False]
    assert "not your turn" in found.notes["theirs"]


def test_workers_give_the_same_rows_in_order(monkeypatch):
    positions = [{"hand": "A4KK", "played": f"K {card}"} for card in "23456789"]
    alone = crib_peg.advise_many(iter(positions), workers=1)
    monkeypatch.setattr(frames, "_ROWS_A_TASK", 3)
    pd.testing.assert_frame_equal(crib_peg.advise_many(positions, workers=2), alone)
    assert crib_peg.advise_many([]).empty


@pytest.mark.parametrize(
    ("positions", "defaults", "message"),
    [
        ([{"hand": "A4KK", "Score": "1-2"}], {}, "did you mean score"),
        ([{"hand": "A4KK"}], {"oponent": "club"}, "did you mean opponent"),
        (["A4KK"], {}, "a position is a dict"),
    ],
)
def test_a_key_that_would_be_passed_over_is_refused(positions, defaults, message):
    with pytest.raises(crib_peg.InputError, match=message):
        crib_peg.advise_many(positions, **defaults)


def test_an_id_is_given_back():
    found = crib_peg.advise_many([{"hand": "A4KK", "id": "x"}, {"hand": "KKKKK", "id": 7}])
    assert found["id"].tolist() == ["x", 7]
