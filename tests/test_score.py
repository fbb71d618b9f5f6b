from itertools import combinations, product

import naive
import numpy as np
import pytest
from conftest import ROOT
from deals import random_deal
from hypothesis import given, settings
from hypothesis import strategies as st

import crib_peg
from crib_peg import advise, discard
from crib_peg.cribbage.cards import DEALER, PONE, RANKS, Card, spell
from crib_peg.cribbage.game import GAME, SKUNK, Peg, race
from crib_peg.cribbage.notation import parse_cards
from crib_peg.cribbage.play import GO
from crib_peg.cribbage.reading import write_play
from crib_peg.cribbage.show import show_points
from crib_peg.inference import shows
from crib_peg.inference.prior import dealt_flush
from crib_peg.inference.styles import Opponent
from crib_peg.matches.players import seat_player
from crib_peg.matches.shards import play_deal
from crib_peg.matches.terms import read_terms
from crib_peg.question import read_question
from crib_peg.search import playouts
from crib_peg.search.expectimax import Plan
from crib_peg.search.gains import play_plans
from crib_peg.search.keeping import keep_chances
from crib_peg.search.simulation import deal_for_referee, keep_best, shuffle
from crib_peg.search.situation import size_up
from crib_peg.search.wins_build import Effort, build_wins
from crib_peg.tables.holds import FULL_DECK, weigh, weigh_discards
from crib_peg.tables.library import Tables
from crib_peg.tables.rank_sets import names
from crib_peg.tables.wins import for_the_other

BARLOW = {"hand": "4778", "dealer": True, "played": "K 7 7 7 6", "cut": "7", "effort": 0}


def results_for(tables, seat, start, pegs):
    """[win, skunk, skunked] after these pegs, by the rules and then the table."""
    scores, winner = race(start, pegs)
    if winner:
        return np.array(
            [winner.seat == seat, scores[1 - seat] <= SKUNK, scores[seat] <= SKUNK], float
        )
    for_pone = tables.board[scores[PONE], scores[DEALER]]
    return for_pone if seat == PONE else for_the_other(for_pone)


@pytest.mark.parametrize(
    "score",
    ["117*-111", "*117-111", "117* – 111", "117*:111", "117* to 111", "“１１７*-111”", "117* 111"],
)
def test_a_score_as_people_type_it(score):
    question = read_question({"hand": "A4KK", "cut": "5", "score": score})
    assert (question.position.seat, question.start, question.objective) == (
        DEALER,
        (111, 117),
        "win",
    )


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ({"score": "117"}, "write yours first"),
        ({"score": "121-100"}, "already won"),
        ({"score": "1*-2*"}, "both sides"),
        ({"score": "100-100*"}, r"the score's \* says not"),
        ({"score": "3-100"}, "you have pegged 8 this deal"),
        ({"start_score": "113-100"}, "already won: you reached 121 with card 4"),
        ({"score": "9-9", "start_score": "1-1"}, "one of --score"),
        ({"score": "9-9", "cut": None}, "needs --cut"),
        ({"objective": "money"}, "needs the board"),
    ],
)
def test_a_bad_score_is_named(flags, message):
    with pytest.raises(crib_peg.InputError, match=message):
        read_question(BARLOW | flags)


def test_the_start_score_gains_heels_and_the_play():
    flags = BARLOW | {"cut": "J"}
    assert advise(**flags, start_score="100-90") == advise(**flags, score="110-92")


@pytest.mark.parametrize(("start", "card"), [("103-115", "8"), ("103-113", "4"), ("103-104", "8")])
def test_the_card_changes_with_the_score_as_dan_barlow_says(start, card):
    """From his tips at cribbage.org."""
    advice = advise(**BARLOW, start_score=start)
    assert advice.best == card
    assert advice.reasons[0].startswith("The score changes the card") == (card == "4")
    assert (card == "4") <= (
        "Pone needs 6 and shows it" in advice.reasons[-1] and "last card is" in advice.reasons[-1]
    )


def test_the_last_cards_named_are_those_that_count_enough():
    assert advise(**BARLOW, start_score="103-113").reasons[-1].endswith("is a 2, 5 or 8.")


@pytest.mark.parametrize(
    ("known", "cut", "theirs"),
    [
        ("2c 9s", "5h", "4h 6h"),
        ("Jh 2c", "5s", "4s"),
        ("2c", "5", "Js"),
        ("2c", "Jd", "4d"),
        ("Kh", "4h", "6h"),
    ],
)
def test_their_show_is_the_mean_over_the_suits_unseen(tables, known, cut, theirs):
    (cut,), theirs = parse_cards(cut, ""), parse_cards(theirs, "")
    known = (*parse_cards(known, ""), cut)
    extras = shows.extra_chances(dealt_flush(known, theirs).sum(axis=1), cut, known, theirs)
    for hold in ("46JK", "46JJ", "456J"):
        ranks = list(map(RANKS.index, hold))
        free = [
            Card(rank, suit)
            for rank in set(ranks)
            for suit in range(4)
            if Card(rank, suit) not in known
        ]
        counts = [
            show_points(hand, Card(cut.rank, suit))
            for hand, suit in product(
                combinations(free, 4), range(4) if cut.suit is None else [cut.suit]
            )
            if sorted(card.rank for card in hand) == ranks
            and {*theirs} <= {*hand}
            and Card(cut.rank, suit) not in hand
        ]
        index = names(4).index(hold)
        found = shows.their_spread(
            np.arange(1820) == index, tables.outlooks.show[:, cut.rank], extras
        )
        assert found == pytest.approx(np.bincount(counts, minlength=30) / len(counts), abs=1e-9)


def test_my_show_has_nobs_by_chance_and_a_flush_only_when_given():
    def spread(hand, cut):
        hand, (cut,) = parse_cards(hand, ""), parse_cards(cut, "")
        found = shows.own_spread(hand, cut, (*hand, cut))
        return {points: chance for points, chance in enumerate(found) if chance}

    assert spread("246J", "8") == {0: 0.75, 1: 0.25}
    assert spread("2h4h6hJh", "8") == {4: 0.75, 6: 0.25}
    assert spread("246Js", "8s") == {1: 1}


@pytest.mark.parametrize(
    ("seed", "start"),
    list(
        enumerate(
            [
                (0, 0),
                (84, 112),
                (112, 84),
                (110, 110),
                (105, 113),
                (113, 100),
                (115, 114),
                (111, 116),
            ]
        )
    ),
)
def test_the_search_for_the_win_equals_its_naive_twin(tables, seed, start):
    stages = random_deal(seed, ranks=range(10))
    view, opponent = stages[4].mover, Opponent.named("greedy", 0.2, "any")
    if race(start, stages[4].pegs())[1]:
        start = (start[0] - 8, start[1] - 8)
    player, seat, cut = naive.Player(tables, opponent.slip), view.seat, view.cut
    gone = [card.rank for card in view.known]
    belief = player.belief(
        view, {hold: naive.ways(hold, gone) for hold in naive.HOLDS}, opponent.shares
    )
    situation = crib_peg.search.situation
    inference = situation.size_up(tables, view, opponent, start).inference
    throws = situation._their_discards(view, inference, tables.holds.sound[1 - seat])
    cribs = {}
    for thrown, chance in zip(naive.DISCARDS, throws, strict=True):
        nobs = thrown.count(10) / 4
        points = show_points((*view.dead, *map(Card, thrown)), cut, crib=True)
        for extra, share in ((0, 1 - nobs), (1, nobs)):
            cribs[points + extra] = cribs.get(points + extra, 0) + chance * share

    def leaf(pegs, hold):
        matches = 0 if cut.rank in hold else 0.25
        flush, nobs = (len(set(hold)) == 4) / 64, hold.count(10) / 4
        nobs -= flush * matches * (10 in hold)
        extras = {0: 1 - flush - nobs, 1: nobs, 4: flush * (1 - matches)}
        extras[5 + (10 in hold)] = flush * matches
        results = np.zeros(3)
        for (extra, p), (crib, q) in product(extras.items(), cribs.items()):
            counts = {
                seat: show_points(view.hand, cut),
                1 - seat: show_points([*map(Card, hold)], cut) + extra,
            }
            order = [
                Peg(PONE, counts[PONE], ""),
                Peg(DEALER, counts[DEALER], ""),
                Peg(DEALER, crib, ""),
            ]
            results += p * q * results_for(tables, seat, start, [*pegs, *order])
        return results

    def options(play, mine, theirs, belief, pegs):
        if play.turn == seat:
            actions = {rank for rank in mine if play.fits(rank)} or {GO}
            branches = {
                a: (mine if a == GO else naive.without(mine, a), theirs, belief) for a in actions
            }
        else:
            parts = player.split(belief, play, ())
            branches = {a: (mine, theirs + (a,) * (a != GO), part) for a, part in parts.items()}
        found = {}
        for action, branch in branches.items():
            after, scorer, points = play.after(action)
            so_far = [*pegs, Peg(scorer, points, "")]
            if after.over:
                found[action] = sum(branch[2].values()) * leaf(so_far, branch[1])
            else:
                values = options(after, *branch, so_far).values()
                found[action] = (
                    max(values, key=lambda v: v @ (2, 1, -1)) if after.turn == seat else sum(values)
                )
        return found

    mine, theirs = (tuple(card.rank for card in cards) for cards in (view.held, view.shown))
    expected = options(view.play, mine, theirs, belief, list(stages[4].pegs()))
    flags = {
        "dead": spell(view.dead),
        "cut": str(cut),
        "played": write_play(view.moves),
        "dealer": seat == DEALER,
    }
    flags |= {"opponent": "greedy", "slip": 0.2, "holds": "any", "objective": "money"}
    for play in advise(
        spell(view.hand), **flags, start_score=f"{start[seat]}-{start[1 - seat]}"
    ).plays:
        results = expected[RANKS.index(play.card)]
        assert [play.win, play.skunk, play.skunked] == pytest.approx(results, abs=1e-6)
        assert play.value == pytest.approx(results @ (2, 1, -1) - 1, abs=1e-6)


@settings(max_examples=30)
@given(st.integers(0, 10**6), st.integers(0, 120), st.integers(85, 120), st.booleans())
def test_every_position_at_every_score_is_answered(seed, one, other, suits):
    for stage in random_deal(seed, suits=suits)[1::2]:
        view = stage.views[seed % 2]
        if race((one, other), stage.pegs() if not stage.over else [*stage.pegs()][:9])[1]:
            return
        flags = {
            "cut": str(view.cut),
            "played": write_play(view.moves),
            "dealer": view.seat == DEALER,
            "effort": 0,
        }
        flags["start_score"] = f"{other}-{one}" if view.seat == DEALER else f"{one}-{other}"
        for_win, for_points = (
            advise(spell(view.hand), **flags, objective=aim) for aim in ("win", "net")
        )
        assert 0 <= for_points.win <= for_win.win + 1e-9 <= 1 + 1e-9
        assert all(play.skunk <= play.win + 1e-9 for play in for_win.plays)


def test_discards_not_given_are_weighed_by_the_ways_to_be_dealt_them(tables):
    view = random_deal(1)[0].mover._replace(dead=())
    deck = FULL_DECK - np.bincount([card.rank for card in [view.cut]], minlength=13)
    hold = names(4).index(spell(view.hand))
    expected = weigh_discards(tables.holds.sound[PONE], deck, np.zeros(1820))[:, hold]
    found = crib_peg.search.situation._own_discards(tables, view)
    assert found / found.sum() == pytest.approx(expected / expected.sum())


def test_a_discard_s_chance_is_what_playing_it_out_gives(tables):
    deals = shuffle(8, 0, 60_000)
    mine = np.array([0, 13, 18, 35, 45, 50], np.int8)  # Ac 4d 5h 9s Qd Kh
    others = np.hstack([deals.dealt[:, DEALER], deals.cut[:, None]])
    deals = deals._make(each[~np.isin(others, mine).any(axis=1)] for each in deals)
    for seat, start in ((PONE, (112, 116)), (DEALER, (100, 104))):
        deals.dealt[:, 1 - seat] = others[~np.isin(others, mine).any(axis=1), :6]
        deals.dealt[:, seat] = mine
        kept = keep_best(deals, tables.crib)
        wins = playouts.mean_results(tables.board, playouts.play_deals(tables, deals, kept), start)[
            0
        ]
        keep = spell(Card(*divmod(card, 4)) for card in kept.holds[0, seat].tolist())
        advice = discard(
            "Ac4d5h9sQdKh", dealer=seat == DEALER, score=f"{start[seat]}-{start[1 - seat]}"
        )
        expected = wins if seat == DEALER else 1 - wins
        assert next(h.win for h in advice.holds if h.keep == keep) == pytest.approx(
            expected, abs=0.025
        )


def test_a_score_does_not_change_the_points():
    plain, scored = (
        advise(**BARLOW, objective="net", start_score=s).plays for s in (None, "50-60")
    )
    assert [play.value for play in plain] == pytest.approx([play.value for play in scored])


def test_playouts_end_where_the_referee_ends_them(tables):
    deals = shuffle(6, 0, 300)
    kept = keep_best(deals, tables.crib)
    solved = seat_player(read_terms({"a": "solved", "b": "solved"}).entrants[0], tables, 1, None)
    pegs = []
    for index in range(300):
        deal = deal_for_referee(deals, kept, index, suits=True)
        for move in play_deal([solved] * 2, deals, kept, index).mover.moves:
            deal = deal.after(move.seat, move.card) if move.card else deal
        pegs.append(list(deal.pegs()))
    played = playouts.play_deals(tables, deals, kept)
    for start in ((0, 0), (88, 110), (112, 89), (117, 117), (120, 119)):
        expected = np.mean([results_for(tables, DEALER, start, each) for each in pegs], axis=0)
        assert playouts.mean_results(tables.board, played, start) == pytest.approx(expected)


def test_plans_played_in_bulk_peg_what_the_referee_gives_their_searchers(tables):
    deals = shuffle(9, 0, 12)
    kept = keep_best(deals, tables.crib)
    searcher = seat_player(read_terms({"a": "search", "b": "solved"}).entrants[0], tables, 1, None)
    plans = [
        Plan(size_up(tables, view, Opponent.named()), "net")
        for index in range(12)
        for view in deal_for_referee(deals, kept, index).views
    ]
    totals = play_plans(tables, plans, np.arange(24).reshape(12, 2), kept.holds)
    refereed = [play_deal([searcher] * 2, deals, kept, index).mover.pegged for index in range(12)]
    assert list(map(tuple, totals[:, -1].tolist())) == refereed


def test_the_shipped_win_table(tables):
    wins = tables.board[:GAME, :GAME, 0]
    assert 0.555 <= wins[0, 0] <= 0.565
    assert np.diff(wins, axis=0).min() > -0.005
    assert np.diff(wins, axis=1).max() < 0.005
    assert not tables.board[:GAME, SKUNK + 1 : GAME, 1].any()
    assert len(crib_peg.table("wins")) == GAME**2


def test_a_rough_build_comes_near_the_shipped_win_table(tables, tmp_path):
    build_wins(tmp_path, effort=Effort(20, 8_000, 3_000, 2, (4, 36)))
    assert np.abs(Tables(tmp_path).board - tables.board).mean() < 0.01
    assert Tables(tmp_path).stale("wins") == []


def test_near_the_end_they_keep_other_cards(tables):
    def chance_of_tens(seat, start):
        weights = weigh(keep_chances(tables, seat, start), FULL_DECK).sum(axis=0)
        assert weights.sum() == pytest.approx(20_358_520, rel=0.06)
        return weights @ [set(hold) <= set("5TJQK") for hold in names(4)] / weights.sum()

    assert chance_of_tens(DEALER, (120, 120)) < 0.7 * chance_of_tens(DEALER, (60, 60))
    assert (
        advise("A4KK", cut="5", score="120-120", effort=0).opponent
        != advise("A4KK", cut="5").opponent
    )


def test_the_classic_discards():
    assert (discard("A49QKK").best, discard("358TTT", pone=True).best) == ("A4KK", "5TTT")
    assert len(discard("A3578K").holds) == 15


def test_a_discard_s_hand_is_its_mean_over_the_cuts():
    dealt = parse_cards("2h 5h 6h Jh Jc Kd", "")
    cuts = [card for card in map(Card._make, product(range(13), range(4))) if card not in dealt]
    for hold in discard(spell(dealt), dealer=True).holds:
        kept = parse_cards(hold.keep, "")
        assert hold.hand == pytest.approx(np.mean([show_points(kept, cut) for cut in cuts]))
        assert hold.total == pytest.approx(hold.hand + hold.crib + hold.pegging)
        assert hold.crib > 0


def test_at_117_all_the_dealer_keeps_to_peg_and_pone_to_count():
    dealer = discard("A49QKK", score="117*-117").holds
    assert dealer[0].total < max(hold.total for hold in dealer)
    assert dealer[0].pegging > max(dealer, key=lambda hold: hold.total).pegging
    kept = parse_cards(discard("A3479K", score="117-117*").best, "")
    assert np.mean([show_points(kept, Card(cut)) >= 4 for cut in range(13)]) > 0.5
    assert discard("A49QKK", score="117-117*").holds[0].hand >= 4


def test_discard_on_the_command_line(command):
    status, out, _ = command("discard", *"a49qkk", "--score", "100-90*")
    assert (status, "Keep A4KK, and discard 9Q." in out, "Win" in out) == (0, True, True)
    assert "five kings in AKKKKK" in command("discard", "AKKKKK")[2]
    assert "not 4" in command("discard", "A4KK")[2]


def test_whole_games_are_duplicates():
    result = crib_peg.match_games("club", "club", games=10)
    assert (result.a.wins.mean, result.a.skunks) == (0.5, result.b.skunks)
    assert result.a.game_points.mean == pytest.approx(1 + result.a.skunks.mean)


def test_games_from_a_score_go_as_the_table_says(tables):
    result = crib_peg.match_games("search", "search", games=150, start_score="113-113*", seed=3)
    low, high = result.first_dealer_wins.interval
    assert low < tables.board[113, 113, 0] < high


def test_a_program_plays_whole_games_and_loses_to_search(command):
    bot = ROOT / "examples" / "bot.py"
    status, out, _ = command(
        "match", "search", bot, "--games", 25, "--start-score", "119-119", "--workers", 1
    )
    assert status == 0
    assert float(out.split(": ")[1].split("%")[0]) > 50
