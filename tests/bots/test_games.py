import pandas as pd
import pytest
from harness import ROOT

import crib_peg
from crib_peg.tables.wins import WIN_RESULT


def test_whole_games_are_duplicates(tmp_path):
    """Each game is played again with the same cards, and the players in each other's places."""
    result = crib_peg.match_games("search", "greedy", games=3, log=tmp_path / "log.parquet")
    log = pd.read_parquet(tmp_path / "log.parquet")
    log["pone_six"] = (log.pone_hand + " " + log.pone_dead).str.split().map(sorted)
    log["dealer_six"] = (log.dealer_hand + " " + log.dealer_dead).str.split().map(sorted)
    games = [deals for _, deals in log.groupby("game")]
    assert len(games) == 6
    for first, again in zip(games[::2], games[1::2], strict=True):
        both = list(zip(first.itertuples(), again.itertuples(), strict=False))  # one may be longer
        assert len(both) >= 5
        for one, other in both:
            assert (one.pone, one.dealer) == (other.dealer, other.pone)
            assert (one.pone_six, one.dealer_six) == (other.pone_six, other.dealer_six)
            assert one.cut == other.cut
    assert len({tuple(game.cut[:5]) for game in games}) == 3
    assert result.a.wins.mean + result.b.wins.mean == pytest.approx(1)


def test_a_game_that_heels_win_is_logged_with_no_play(tmp_path):
    crib_peg.match_games("club", "club", games=30, start_score="120-100", log=tmp_path / "log")
    log = pd.read_parquet(tmp_path / "log")
    by_heels = log.cut.str.startswith("J")
    assert by_heels.any()
    assert (log.played == "").equals(by_heels)


def test_a_game_is_worth_one_and_a_skunk_two():
    result = crib_peg.match_games("greedy", "greedy", games=10, start_score="110-80")
    assert (result.a.wins.mean, result.a.skunks) == (0.5, result.b.skunks)
    assert result.a.skunks.mean > 0
    assert result.a.game_points.mean == pytest.approx(1 + result.a.skunks.mean)


@pytest.mark.slow
def test_games_from_a_score_go_as_the_table_says(tables):
    result = crib_peg.match_games("search", "search", games=80, start_score="113-113*", seed=3)
    low, high = result.first_dealer_wins.interval
    assert low < tables.wins[113, 113, WIN_RESULT] < high


def test_a_program_plays_whole_games_and_loses_to_search(command):
    bot = ROOT / "examples" / "bot.py"
    status, out, _ = command(
        "match", "search", bot, "--games", 25, "--start-score", "119-119", "--workers", 1
    )
    assert status == 0
    assert float(out.split(": ")[1].split("%")[0]) > 50
