import naive
import numpy as np
import pytest
from harness import ROOT

import crib_peg
from crib_peg.cribbage.board import GAME, SKUNK
from crib_peg.cribbage.cards import DEALER
from crib_peg.inference.styles import Opponent
from crib_peg.matches.referee import play_deal
from crib_peg.players.seating import make_player
from crib_peg.players.specs import read_player
from crib_peg.search.builders.gains import play_plans
from crib_peg.search.builders.wins import Effort, build_wins
from crib_peg.search.expectimax.search import Plan
from crib_peg.search.expectimax.situation import make_situation
from crib_peg.search.simulate import playouts
from crib_peg.search.simulate.dealing import deal_for_referee, keep_best, shuffle
from crib_peg.tables.library import Tables


def test_playouts_end_where_the_referee_ends_them(tables):
    deals = shuffle(6, 0, 300)
    kept = keep_best(deals, tables.crib)
    solved = make_player(tables, read_player("solved"))
    pegs = []
    for index in range(300):
        deal = deal_for_referee(deals, kept, index, suits=True)
        for move in play_deal([solved] * 2, deals, index, kept=kept).mover.moves:
            deal = deal.after(move.seat, move.card) if move.card else deal
        pegs.append(list(deal.pegs()))
    played = playouts.play_deals(tables, deals, kept)
    for start in ((0, 0), (88, 110), (112, 89), (117, 117), (120, 119)):
        expected = np.mean(
            [naive.results_for(tables, DEALER, start, each) for each in pegs], axis=0
        )
        assert playouts.mean_results(tables.wins, played, start) == pytest.approx(expected)


def test_plans_played_in_bulk_peg_what_the_referee_gives_their_searchers(tables):
    deals = shuffle(9, 0, 12)
    kept = keep_best(deals, tables.crib)
    searcher = make_player(tables, read_player("search"))
    plans = [
        Plan(make_situation(tables, view, Opponent.named()), "net")
        for index in range(12)
        for view in deal_for_referee(deals, kept, index).views
    ]
    totals = play_plans(tables, plans, np.arange(24).reshape(12, 2), kept.holds)
    refereed = [
        play_deal([searcher] * 2, deals, index, kept=kept).mover.pegged for index in range(12)
    ]
    assert list(map(tuple, totals[:, -1].tolist())) == refereed


def test_the_shipped_win_table(tables):
    wins = tables.wins[:GAME, :GAME, 0]
    assert 0.555 <= wins[0, 0] <= 0.565
    assert np.diff(wins, axis=0).min() > -0.005
    assert np.diff(wins, axis=1).max() < 0.005
    assert not tables.wins[:GAME, SKUNK + 1 : GAME, 1].any()
    assert len(crib_peg.table("wins")) == GAME**2


def test_a_rough_build_comes_near_the_shipped_win_table(tables, tmp_path):
    build_wins(tmp_path, effort=Effort(10, 4_000, 3_000, 2, (4, 36)))
    assert np.abs(Tables(tmp_path).wins - tables.wins).mean() < 0.01
    assert Tables(tmp_path).stale("wins") == []


def test_whole_games_are_duplicates():
    result = crib_peg.match_games("club", "club", games=10)
    assert (result.a.wins.mean, result.a.skunks) == (0.5, result.b.skunks)
    assert result.a.game_points.mean == pytest.approx(1 + result.a.skunks.mean)


def test_games_from_a_score_go_as_the_table_says(tables):
    result = crib_peg.match_games("search", "search", games=150, start_score="113-113*", seed=3)
    low, high = result.first_dealer_wins.interval
    assert low < tables.wins[113, 113, 0] < high


def test_a_program_plays_whole_games_and_loses_to_search(command):
    bot = ROOT / "examples" / "bot.py"
    status, out, _ = command(
        "match", "search", bot, "--games", 25, "--start-score", "119-119", "--workers", 1
    )
    assert status == 0
    assert float(out.split(": ")[1].split("%")[0]) > 50
