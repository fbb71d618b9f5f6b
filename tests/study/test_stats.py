import dataclasses
import json
import re
import shlex
import shutil
import subprocess
import sys
from statistics import fmean

import pytest
from harness import DATA
from seasons import record_game

import crib_peg
from crib_peg.judging import deals as judging, judged_deals
from crib_peg.study.season import SeasonDeal
from crib_peg.study.stats import LEVEL_LOSSES, level_of, loss_in, trend_of

LAST_DEAL = "I was pone\npone AA68 (9Q) dealer 25JK (37) cut 5 score {} play 8 J 6 5 A A 2 K\n\n"


def dated(record, folder, day):
    copy = folder / f"{day}.crib"
    copy.write_text(re.sub("started [0-9-]+", f"started {day}", record.read_text()))
    return copy


def test_the_loss_is_what_a_review_finds(records):
    stats, review = crib_peg.stats(records), crib_peg.review(records, effort=0)
    mine = review.decisions_frame().query("player == 'you'")
    costs = mine.groupby("kind").cost.sum()
    assert stats.deals == review.deals
    assert stats.loss.discard == pytest.approx(costs["discard"] / review.deals)
    assert stats.loss.pegging == pytest.approx(costs["play"] / review.deals, rel=0.1)
    assert stats.marks_frame().cost.tolist() == pytest.approx(mine.cost.tolist())
    assert [mark.grade for mark in stats.marks] == [
        each.grade for each in review.decisions if each.player == "you"
    ]
    assert stats.loss.total_interval[0] < stats.loss.total < stats.loss.total_interval[1]


def test_the_parts_of_a_result_are_each_side_s_errors_and_add_up(records):
    stats = crib_peg.stats(records)
    for game, path in zip(stats.games, records, strict=True):
        review, luck = crib_peg.review(path, effort=0), game.luck
        lost = review.decisions_frame().groupby("player").win_cost.sum()
        assert (luck.mine, luck.theirs) == pytest.approx((-lost["you"], lost["they"]))
        assert (luck.start, luck.result, game.score) == (0.5, game.won, review.results[0].score)
        assert luck.start + luck.cards + luck.mine + luck.theirs == pytest.approx(luck.result)
    assert stats.luck.result == stats.won == 4 - stats.lost
    assert stats.luck.cards == pytest.approx(stats.games_frame().cards.sum())


def test_games_are_chosen_by_date_opponent_and_seat(records, tmp_path):
    days = ("2025-12-31", "2026-01-01", "2026-01-31", "2026-02-01")
    paths = [dated(record, tmp_path, day) for record, day in zip(records, days, strict=True)]

    def chosen(**filters):
        return [game.number for game in crib_peg.stats(paths[::-1], **filters).games]

    assert chosen(since="2026") == [2, 3, 4]
    assert chosen(since="2026-1", until="2026/01") == [2, 3]
    assert chosen(until="2026-01-01") == [1, 2]
    assert chosen(opponent="CASUAL") == [3]
    assert sorted(chosen(first_seat="pone") + chosen(first_seat="dealer")) == [1, 2, 3, 4]
    as_pone, as_dealer = (crib_peg.stats(paths, seat=seat) for seat in ("pone", "dealer"))
    assert {mark.seat for mark in as_pone.marks} == {"pone"}
    assert as_pone.deals + as_dealer.deals == crib_peg.stats(paths).deals
    assert "None of your games" in crib_peg.stats(paths, since="2030").notes[0]


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (("--since", "1/2/2026"), "--since is a date with the year first"),
        (("--until", "2026-02-30"), "--until is a date"),
        (("--since", "2026", "--until", "2025"), "--since is after --until"),
        (("--opponent", "casul"), "did you mean casual"),
        (("--seat", "north"), "choose from pone, dealer"),
        (("nowhere.crib",), "cannot read nowhere.crib"),
    ],
)
def test_bad_filters_are_named(command, records, flags, message):
    status, out, err = command("stats", *records, *flags)
    assert (status, out, message in err) == (2, "", True)


@pytest.fixture
def judged(empty_cache, monkeypatch):
    """Each deal that has been judged, rather than found in the cache."""
    judged, judge_deal = [], judging.judge_deal
    monkeypatch.setattr(
        judging, "judge_deal", lambda *task: judged.append(task[1]) or judge_deal(*task)
    )
    return judged


def test_only_new_games_are_judged_and_the_cache_may_be_lost(records, empty_cache, judged):
    crib_peg.stats(records[:1])
    both = crib_peg.stats(records[:2])
    assert (crib_peg.stats(records[:2]), len(judged)) == (both, both.deals)
    for file in empty_cache.rglob("*/*/*"):
        file.write_bytes(file.read_bytes()[:-9] + b"123456789")
    assert (crib_peg.stats(records[:2]), len(judged)) == (both, 2 * both.deals)
    shutil.rmtree(empty_cache)
    empty_cache.write_text("not a folder, so nothing can be kept")
    assert crib_peg.stats(records[:1]).games == both.games[:1]


def test_a_reviewed_game_is_not_judged_again_for_a_review_or_a_season(judged):
    paths = [DATA / "format-1" / name for name in ("follow.crib", "play.crib")]
    review = crib_peg.review(paths, effort=0)
    assert crib_peg.review(paths, effort=0) == review
    assert crib_peg.stats(paths, effort=0).marks
    second = crib_peg.review(paths[1], effort=0)
    assert (second.decisions[0].deal, second.chances[0].deal) == (1, 1)
    assert len(judged) == review.deals


def test_a_season_works_out_no_reason_and_a_later_review_has_them(empty_cache, monkeypatch):
    deal = "I was pone hand A45K play 5"
    with monkeypatch.context() as patch:
        patch.delattr(judging.Verdict, "reason")
        season = crib_peg.stats(deal)
    assert "they may make 15" in crib_peg.review(deal).errors[0].reason
    assert crib_peg.stats(deal) == season


def test_a_review_by_other_terms_is_judged_afresh(judged):
    terms = ({}, {"opponent": "random"}, {"slip": 0.5}, {"objective": "defense"})
    decisions = {crib_peg.review("pone A45K play 5", **each).decisions for each in terms}
    assert len(decisions) == len(judged) == len(terms)


def test_a_season_judges_a_record_against_the_mixture_that_its_hints_had():
    with crib_peg.follow("A45K", cut="9", pone=True, opponent="tournament") as game:
        game.enter("5")
    (mark,), (decision,) = crib_peg.stats().marks, crib_peg.review(game.path).decisions
    assert (mark.position["opponent"], mark.cost) == ("tournament", decision.cost)


def test_a_season_that_is_all_in_the_cache_shows_no_progress(empty_cache):
    deal, first, second = "I was pone hand A45K play 5", [], []
    for steps in (first, second):
        crib_peg.stats(deal, progress=lambda *step, steps=steps: steps.append(step))
    assert (first[-1], second) == ((1, "1 of 1 new deals"), [])


def test_an_edited_record_is_judged_afresh(tmp_path):
    path = tmp_path / "deals.txt"
    path.write_text("I was pone hand A45K play 5")
    assert crib_peg.stats(path).loss.pegging > 0.3
    path.write_text("I was pone hand A45K play 4")
    assert crib_peg.stats(path).loss.pegging < 0.1


@pytest.mark.parametrize("job", [crib_peg.stats, crib_peg.review])
def test_workers_judge_as_one_process_does(job, empty_cache, judged, monkeypatch):
    deals = "".join(LAST_DEAL.format(f"50-{theirs}") for theirs in range(40, 45))
    alone = job(deals, workers=1)
    shutil.rmtree(empty_cache)
    judged.clear()
    monkeypatch.setattr(judged_deals, "_WORTH_WORKERS", 2)
    monkeypatch.setattr(judged_deals, "_DEALS_A_BATCH", 2)
    assert (job(deals, workers=2), judged) == (alone, [])


@pytest.mark.parametrize("job", ["stats", "review"])
def test_reopening_does_not_load_the_search(job):
    record = DATA / "format-1" / "play.crib"
    getattr(crib_peg, job)(record, effort=0)
    code = (
        f"import sys, crib_peg; crib_peg.{job}([{str(record)!r}], effort=0);"
        "print({'llvmlite', 'pandas'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "set()\n"


def test_a_damaged_record_is_named_and_passed_over(command, records, data):
    folder = data / "records"
    folder.mkdir()
    shutil.copy(records[0], folder)
    (folder / "bad.crib").write_text(records[1].read_text().replace("cut ", "cot ", 1))
    (folder / "worse.crib").write_bytes(bytes(range(256)))
    status, out, err = command("stats", "--json")
    assert (status, len(json.loads(out)["games"])) == (1, 1)
    assert re.search(r"bad.crib, line \d+: .*cot.*passed over", err)
    assert "worse.crib" in err


def test_with_no_games_it_says_how_to_begin(command):
    status, out, _ = command("stats")
    assert (status, "crib-peg play" in out) == (0, True)
    assert json.loads(command("stats", "--json")[1])["loss"]["pegging"] is None
    assert crib_peg.stats().games_frame().empty


def test_an_unfinished_game_gives_nothing_of_the_program_s_cards_away():
    def seen(seed):
        with crib_peg.play("club", seed=seed, pone=True) as game:
            game.enter(game.advice().discard)
            text = game.path.read_text()
        hidden = re.search("hidden (.*)[.]", text)[1].split()
        swapped = text.replace(" ".join(hidden), " ".join(hidden[::-1]))
        return [crib_peg.stats(each).to_dict() for each in (text, swapped)]

    one, other = seen(3)
    assert (one, one["deals"], one["luck"]) == (other, 1, None)


def test_written_deals_are_split_into_games_by_the_score():
    scores = ("50-45", "119-100", "10-20", "100-120")
    games = crib_peg.stats("".join(LAST_DEAL.format(each) for each in scores)).games
    assert [(game.deals, game.won, game.score[0]) for game in games] == [
        (2, True, 121),
        (2, False, 104),
    ]
    assert games[0].luck.start == pytest.approx(0.56, abs=0.1)


def test_a_match_log_is_studied_from_either_side(tmp_path):
    log = tmp_path / "log.parquet"
    crib_peg.match("search", "random", deals=10, log=log)
    first, second = crib_peg.stats(log), crib_peg.stats(log, player="random")
    assert (first.deals, first.loss.pegging, first.games[0].opponent) == (20, 0, "random")
    assert second.loss.pegging > 0.5
    with pytest.raises(crib_peg.InputError, match="did you mean random"):
        crib_peg.stats(log, player="randm")


def test_records_of_every_format_are_studied():
    stats = crib_peg.stats([*DATA.glob("format-*/*.crib")])
    assert (len(stats.games), stats.problems) == (5, ())


def test_an_example_s_command_gives_its_best_choice(command, records):
    examples = [each for leak in crib_peg.stats(records).leaks for each in leak.examples[:1]]
    assert examples
    for example in examples:
        out = command(*shlex.split(example.command)[1:], "--json")[1]
        assert json.loads(out)["best"] == example.best


def test_the_report_fits_a_narrow_terminal(command, records, monkeypatch):
    monkeypatch.setenv("COLUMNS", "50")
    lines = command("stats", *records)[1].splitlines()
    assert max(len(line) for line in lines if "crib-peg" not in line) <= 50
    assert "Luck, in wins, over 4 finished games" in lines


@pytest.mark.slow
def test_the_scale_is_in_order_and_is_what_the_levels_lose():
    totals = [sum(parts) for parts in LEVEL_LOSSES.values()]
    assert totals == sorted(totals, reverse=True)
    for level in ("beginner", "strong", "expert"):
        assert crib_peg.stats([record_game(seed, level) for seed in range(3)]).level.name == level


def deals_losing(losses):
    mark = crib_peg.stats("I was pone hand A45K play 5").marks[0]
    marks = [dataclasses.replace(mark, cost=each) for each in losses]
    return [SeasonDeal("pone", True, (each,), 0.0, None) for each in marks]


def test_a_trend_and_a_level_need_evidence():
    assert level_of(loss_in(deals_losing([0.5] * 3)), 3) is None
    assert trend_of(deals_losing([2, 0, 1] * 2)) is None
    assert trend_of(deals_losing([2, 0] * 15 + [1.5, 0] * 15)).direction == "steady"
    improving = [2, 0] * 20 + [0.2, 0] * 20
    trend = trend_of(deals_losing(improving))
    assert (trend.direction, trend.later) == ("improving", pytest.approx(fmean([0.2, 0])))
    assert trend_of(deals_losing(improving[::-1])).direction == "worsening"


def test_the_advice_that_users_get_is_no_misplay_in_an_endgame():
    position = {"hand": "278Q", "cut": "3", "start_score": "117-118", "pone": True}
    advised, quick = (crib_peg.advise(**position, **terms).best for terms in ({}, {"effort": 0}))
    assert advised != quick
    for card in (advised, quick):
        (mark,) = crib_peg.stats(f"I was pone hand 278Q cut 3 score 117-118 play {card}").marks
        assert (mark.is_misplay, mark.grade) == (False, None)


def test_a_deal_that_stops_short_does_not_flatter_the_skill():
    whole = "".join(
        f"I was pone hand A45K cut {cut} play 5 K 4 9 A 2 K 3\n\n" for cut in "23456789"
    )
    short = "".join(f"I was pone hand A45K cut {cut} play 4\n\n" for cut in "23456789")
    stats = crib_peg.stats(whole + short)
    assert stats.loss == crib_peg.stats(whole).loss
    assert "stops short" in stats.notes[0]
    assert crib_peg.stats(short).level is None


def test_a_copy_of_a_game_counts_once(records, tmp_path):
    stats = crib_peg.stats([records[0], shutil.copy(records[0], tmp_path / "copy.crib")])
    assert (len(stats.games), "counted once" in stats.notes[0]) == (1, True)


def test_files_that_hold_no_deal_are_refused(command, tmp_path):
    (tmp_path / "notes.txt").write_text("hand KKKKK")
    status, _, error = command("stats", tmp_path / "notes.txt")
    assert (status, "no deal to study" in error, "line 1" in error) == (2, True, True)
