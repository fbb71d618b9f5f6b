import json
import shutil
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from math import log

import naive
import numpy as np
import pytest
from deals import player, random_deal
from harness import DATA

import crib_peg
from crib_peg.cribbage.play import PlayState
from crib_peg.inference.styles import STYLES
from crib_peg.opponents import learning
from crib_peg.opponents.learning import SLIPS, Evidence, weigh_deal
from crib_peg.opponents.people import SeenDeal, changing
from crib_peg.opponents.profile import _learnt, describe, style_chances
from crib_peg.players.referee import play_deal
from crib_peg.search.simulate.deals import keep_best, shuffle


@pytest.fixture
def brief_plans(data, monkeypatch):
    """`profiles show` works out how to play a person from a few deals, and caches that apart."""
    monkeypatch.setattr("crib_peg.system.cache.cache_folder", lambda: data / "cache")
    monkeypatch.setattr("crib_peg.opponents.game_plans._DEALS", 4)


def watch(tables, style, slip, count):
    deals = shuffle(11, 0, count)
    kept, seen = keep_best(deals, tables.crib), Evidence()
    us, them = player(tables, "solved"), player(tables, f"{style}:slip={slip}")
    for index in range(count):
        players = [them, us] if index % 2 else [us, them]
        seen = seen.plus(
            weigh_deal(tables, play_deal(players, deals, index, kept=kept).views[index % 2])
        )
    return seen


def follow_a_deal(name):
    with crib_peg.follow("3456", cut="9", played="3 3 6 K 5 4 4", pone=True, opponent=name) as game:
        game.enter("8")
    return game


@pytest.mark.parametrize("seed", range(3))
def test_a_deal_s_evidence_is_the_chance_of_their_cards(tables, seed):
    view, theirs = random_deal(seed)[-1].views
    expected = np.zeros((len(STYLES), len(SLIPS)))
    for (row, column), _ in np.ndenumerate(expected):
        twin, hand = naive.Player(tables, SLIPS[column]), tuple(c.rank for c in theirs.hand)
        play, history = PlayState(), ()
        for move in view.moves:
            if move.seat == theirs.seat and move.card:
                expected[row, column] += log(
                    twin.chances(STYLES[row], hand, play, history)[move.action]
                )
                hand = naive.without(hand, move.action)
            play, history = play.after(move.action)[0], (*history, move.action)
    assert np.array(weigh_deal(tables, view).fits) == pytest.approx(expected - expected.max())


@pytest.mark.parametrize("style", ["greedy", "aggressive", "cautious", "solved"])
def test_thirty_deals_find_the_style(tables, style):
    seen = watch(tables, style, 0, 30)
    assert STYLES[np.argmax(seen.styles())] == style
    assert seen.opponent("them").holds == "sound"
    if style == "aggressive":
        assert seen.paired == seen.could_pair > 0


def test_the_slip_rate_is_learnt(tables):
    low, high = watch(tables, "greedy", 0.2, 100).slip()[1]
    assert 0.05 < low <= 0.2 <= high < 0.6


def test_a_person_is_learnt_across_games_and_used_in_advice():
    for name in ("Zoë O'Neil", "zoë  o'neil"):
        follow_a_deal(name)
    (profile,) = crib_peg.profiles()
    assert (profile.games, profile.deals, profile.paired, profile.could_pair) == (2, 2, 2, 2)
    styles = crib_peg.advise("A4KK", opponent="ZOË O'NEIL").opponent.styles
    assert styles.pop("learnt") == pytest.approx(profile.own_habits, abs=0.03)
    others = {style: (1 - profile.own_habits) * p for style, p in profile.styles.items()}
    assert styles == pytest.approx(others, abs=0.03)
    assert styles != pytest.approx(crib_peg.advise("A4KK").opponent.styles, abs=0.03)


def test_undo_takes_the_lesson_back():
    with crib_peg.resume(follow_a_deal("Al").path) as game:
        game.enter("undo")
    assert crib_peg.profiles() == []


def test_the_program_learns_its_opponent():
    with crib_peg.play("club", seed=1, opponent="Me") as game:
        while game.view().deal < 3:
            game.enter()
    assert crib_peg.profiles()[0].deals == 2


def test_a_mistyped_style_is_an_error_and_no_profile(command, data):
    assert "did you mean greedy?" in command("--hand", "A4KK", "--opponent", "gredy")[2]
    assert not list(data.iterdir())


@pytest.mark.parametrize("name", ["../../up", "[red]=1+1[/red]", "con"])
def test_a_name_stays_text(command, data, name, brief_plans):
    follow_a_deal(name)
    assert len(list(data.glob("people/*.jsonl"))) == 1
    assert name in command("profiles")[1]
    assert name in command("profiles", "show", name)[1]


def test_profiles_are_rebuilt_from_the_records(command, data):
    follow_a_deal("Al"), follow_a_deal("Bo")
    before = command("profiles", "--json")[1]
    next(data.glob("people/*.jsonl")).unlink()
    assert command("profiles", "rebuild", "--json")[1] == before
    follow_a_deal("Cy").path.unlink()
    assert command("profiles", "rebuild", "--json")[1] == before


def test_a_profile_of_format_1_opens(command, data, brief_plans):
    shutil.copytree(DATA / "format-1" / "profiles", data / "profiles")
    profile = json.loads(command("profiles", "show", "alice", "--json")[1])
    assert (profile["name"], profile["deals"]) == ("Alice", 1)


def test_rebuild_keeps_the_evidence_of_a_damaged_record_and_says_so(command):
    record = follow_a_deal("Al").path
    before = command("profiles", "--json")[1]
    record.write_text(record.read_text().replace("they K", "thy K"))
    status, after, said = command("profiles", "rebuild", "--json")
    assert (status, after) == (1, before)
    assert "'thy k' is not a line" in said
    assert "no record" not in said


@pytest.mark.parametrize("name", ['"Big" Al', "'t Hooft", "O’Brien"])
def test_a_name_keeps_every_character(name):
    follow_a_deal(name)
    assert [profile.name for profile in crib_peg.profiles()] == [name]


@pytest.mark.parametrize(
    ("saved_as", "typed"),
    [("O’Brien", "O'Brien"), ('Big" Al', '"Big" Al'), ("t Hooft", "'t Hooft")],
)
def test_profiles_that_were_split_by_a_quote_are_one(data, saved_as, typed):
    (sample,) = (DATA / "format-1" / "profiles").glob("*/*.json")
    old = data / "profiles" / "another-spelling" / sample.name
    old.parent.mkdir(parents=True)
    old.write_text(json.dumps(json.loads(sample.read_text()) | {"name": saved_as}))
    follow_a_deal(typed)
    (profile,) = crib_peg.profiles()
    assert (profile.games, profile.deals, len(profile.name)) == (2, 2, len(typed))
    assert len(list(data.glob("people/*.jsonl"))) == 1


@pytest.mark.parametrize("seed", range(10))
def test_a_stored_deal_is_the_deal_that_was_seen(seed):
    view = random_deal(seed)[-1].views[seed % 2]
    assert SeenDeal.of("Al", view).position() == view


def test_only_a_new_deal_is_weighed_and_a_lost_cache_changes_nothing(data, monkeypatch):
    weighed = []
    monkeypatch.setattr("crib_peg.system.cache.cache_folder", lambda: data / "cache")
    monkeypatch.setattr(learning, "weigh_deal", lambda *a: weighed.append(a) or weigh_deal(*a))
    _learnt.cache_clear()
    crib_peg.learn("Al", "I was pone play 8 J 6 5 A A 2 K")
    learnt = crib_peg.learn("Al", "I was dealer hand 4778 play K 7 7 7 6 8 9 4")
    _learnt.cache_clear()
    assert (crib_peg.profiles(), len(weighed)) == ([learnt.profile], 2)
    shutil.rmtree(data / "cache")
    _learnt.cache_clear()
    assert (crib_peg.profiles(), len(weighed)) == ([learnt.profile], 4)


@pytest.mark.parametrize("line", ["{", '{"version": 4, "name": "Al"}', "[]"])
def test_a_line_that_cannot_be_read_is_named_and_kept(command, data, caplog, line):
    follow_a_deal("Al")
    (path,) = data.glob("people/*.jsonl")
    path.write_text(f"{line}\n{path.read_text()}")
    status, out, _ = command("profiles", "--json")
    assert (status, json.loads(out)["profiles"][0]["deals"]) == (1, 1)
    assert f"line 1 of {path} is passed over" in caplog.text
    assert crib_peg.learn("Al", "I was pone play 8 J 6 5 A A 2 K").profile.deals == 2
    assert line in path.read_text().splitlines()


def test_a_deal_that_breaks_the_rules_is_named_and_can_be_forgotten(command, data):
    follow_a_deal("Al")
    (deal,), (path,) = crib_peg.learnt_deals("Al"), data.glob("people/*.jsonl")
    path.write_text(path.read_text().replace('"3456"', '"3457"'))
    assert f"--deal {deal.id}" in command("profiles")[2]
    assert crib_peg.forget("Al", deal.id).deals == 1


def test_writers_at_once_lose_no_deal():
    def add(seed):
        with changing() as people:
            game = f"game-{seed}"
            people.put_game("Al", game, [SeenDeal.of("Al", random_deal(seed)[-1].views[0], game)])

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(add, range(12)))
    assert len(crib_peg.learnt_deals("Al")) == 12


@pytest.mark.parametrize(("own", "said"), [(0.2, "(60%)."), (0.48, "(39%)."), (0.7, "own (70%).")])
def test_the_summary_gives_the_same_chance_as_the_table(data, own, said):
    follow_a_deal("Al")
    styles = {"club": 0.75, "greedy": 0.25}
    profile = replace(crib_peg.profiles()[0], styles=styles, own_habits=own)
    assert sum(style_chances(profile).values()) == pytest.approx(1)
    assert describe(profile)[0].endswith(said)
