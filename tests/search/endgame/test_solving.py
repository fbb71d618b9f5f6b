"""What a solve gives a player, and when one is made."""

import json
import os
import subprocess
import sys

import numpy as np
import pytest
from deals import position
from endgame_checks import exploitability
from harness import cases

import crib_peg
from crib_peg import advise
from crib_peg.search.endgame import DEFAULT_EFFORT
from crib_peg.search.endgame.game import Endgame
from crib_peg.search.endgame.layout import layout_of
from crib_peg.search.endgame.solution import WHOLE_DEAL
from crib_peg.search.endgame.store import Problem, ending_chance, solution_of

PAIRED = {"hand": "33TT", "cut": "2", "played": "3 3", "start_score": "109-109*", "effort": 1}
OPEN = PAIRED | {"start_score": "114-114*", "hand": "349T"}


def test_the_chances_are_those_of_an_independent_solver():
    errors, losses = [], []
    for case in cases("endgames.jsonl"):
        advice, best = advise(**case["request"]), max(case["value"].values())
        errors.append(advice.win - best)
        losses.append(best - case["value"][advice.best])
    assert np.abs(errors).mean() < 0.02
    assert abs(np.mean(errors)) < 0.01
    assert np.mean(losses) < 0.002


def test_more_effort_leaves_less_to_exploit(tables):
    start, cut, models = (117, 117), 4, ("sound", "sound")
    rough, usual = (
        exploitability(
            layout_of(tables),
            Endgame(tables, start, cut),
            solution_of(tables, Problem(start, cut, models, effort))[WHOLE_DEAL],
        )
        for effort in (1, DEFAULT_EFFORT)
    )
    assert 0 < usual < 0.01 < rough


def test_an_opponent_who_needs_two_never_passes_up_a_pair():
    flags = {"cut": "2", "played": "3", "score": "110-119*", "opponent": "solved", "slip": 0}
    paired = [
        next(r.p for r in advise("3TQK", **flags, effort=effort).replies if r.card == "3")
        for effort in (0, None)
    ]
    held = advise("3TQK", **flags, effort=0).opponent.ranks["3"]
    assert paired[0] < 0.95 * held < paired[1]


def test_a_lead_solved_alone_gives_nearly_the_chances_of_the_whole_deal():
    """Only `balanced` solves the whole deal for an opponent who is not the equilibrium."""
    deal = {"cut": "5", "start_score": "117-117"}
    errors = {None: [], 0: []}
    for hand, played in (
        ("A49K", ""),
        ("2378", "4"),
        ("56JQ", "4"),
        ("4TJK", "4 9"),
        ("2469", "4 9"),
    ):
        asked = deal | {"hand": hand, "played": played, "dealer": played == "4"}
        whole = advise(**asked, balanced=True).plays[0].win
        for effort, found in errors.items():
            found.append(abs(advise(**asked, effort=effort).plays[0].win - whole))
    assert np.mean(errors[None]) < 0.007 < np.mean(errors[0])


def test_pone_is_expected_to_lead_for_the_score():
    """For points the lead is a picture. But pone counts first, and must not let the dealer peg."""
    asked = {"hand": "45JQ", "cut": "Q", "start_score": "112-116"}
    for_points, for_the_win = (advise(**asked, effort=effort).plays[0] for effort in (0, None))
    assert for_points.card == for_the_win.card == "4"
    assert for_points.mix < 0.1 < 0.6 < for_the_win.mix


def test_the_balanced_card_heeds_the_score():
    """A third 3 takes six, but four of a kind would put the dealer out before pone counts."""
    assert advise(**PAIRED, balanced=True, seed=1).best == "T"
    assert advise(**PAIRED | {"effort": 0}, balanced=True, seed=1).best == "3"


def test_answers_repeat_on_any_number_of_cores(solves, monkeypatch):
    first = advise(**OPEN)
    solves.forget()
    monkeypatch.setattr("crib_peg.system.workers.cores", lambda: 3)
    assert advise(**OPEN) == first
    assert len(solves.made) == 2


def test_answers_repeat_on_any_number_of_numpy_s_threads():
    asked = ("--hand", "5678", "--played", "6 7", "--cut", "K", "--start-score", "110-113*")
    script = (
        "import sys, crib_peg.search.endgame.store as store, crib_peg.cli.main as cli;"
        "store.kept_solution = lambda *_: None; cli.main(sys.argv[1:])"
    )
    one, two = (
        json.loads(
            subprocess.check_output(
                [sys.executable, "-c", script, *asked, "--effort", "1", "--json"],
                env=os.environ | {"OPENBLAS_NUM_THREADS": threads},
            )
        )
        for threads in "12"
    )
    assert one["resolved"]
    assert one["win"] == pytest.approx(two["win"], abs=1e-9)


def test_it_is_only_for_a_deal_that_may_end_an_open_game(tables):
    view = position(hand="33TT", cut="2")
    early, late = (ending_chance(tables, view, start) for start in ((80, 80), (115, 115)))
    assert early < 0.01 < 0.9 < late
    assert not advise(**PAIRED).resolved  # the quick answer is sure of the win
    for changed in ({"start_score": "80-80*"}, {"start_score": "110-20*"}, {"opponent": "greedy"}):
        assert not advise(**OPEN | changed).resolved


def test_effort_is_checked(command):
    assert "from 0 to 32" in command("--hand", "A4KK", "--effort", "99")[2]
    assert "from 0 to 32" in command("discard", "A49QKK", "--effort", "99")[2]
    assert "needs whole games" in command("match", "search", "solved", "--effort", "1")[2]


def test_players_in_a_match_can_solve(solves):
    result = crib_peg.match_games("search", "solved", games=1, start_score="119-119", effort=1)
    assert (result.games, result.error) == (1, None)
    assert any(problem.cut is not None for problem in solves.made)
