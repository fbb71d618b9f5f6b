import json
from itertools import product

import naive
import numpy as np
import pytest
from deals import position
from harness import spawn

import crib_peg
from crib_peg import advise
from crib_peg.cribbage.board import GAME, Peg, race
from crib_peg.cribbage.cards import BOTH_SEATS, DEALER, PONE, RANKS
from crib_peg.cribbage.play import GO, PlayState
from crib_peg.inference.styles import Opponent
from crib_peg.search.cfr.kernel import FOLLOW
from crib_peg.search.cfr.passes import make_pass
from crib_peg.search.expectimax.search import search
from crib_peg.search.expectimax.situation import make_situation
from crib_peg.search.resolve import resolver as resolving
from crib_peg.search.resolve.continuations import continuations, write_out
from crib_peg.search.resolve.resolver import Resolver, ending_chance
from crib_peg.search.resolve.rollouts import (
    LEAF,
    Focus,
    Rollouts,
    add_values,
    roll_out,
    sample_pairs,
)
from crib_peg.search.resolve.subgame import Endgame, Subgame
from crib_peg.tables.holds import HOLD_COUNTS
from crib_peg.tables.rank_sets import FIRST, MEMBERS, set_number
from crib_peg.tables.states import Cursor
from crib_peg.tables.strategy import mix

PAIRED = {"hand": "33TT", "cut": "2", "played": "3 3", "start_score": "109-109*", "effort": 1}
OPEN = PAIRED | {"start_score": "114-114*", "hand": "349T"}


def actions_of(text):
    return [GO if each == "-" else RANKS.index(each) for each in text]


@pytest.fixture(scope="module")
def blind(tables):
    return [tables.strategy.need(seat) for seat in BOTH_SEATS]


def pone_wins(endgame, entries, holds, opening):
    """By the rules, with both holds known: pone's chance once the opening has been played."""
    states, payoffs = endgame.tables.states, endgame.payoffs[PONE]
    start = tuple(GAME - need for need in payoffs.needs)

    def visit(play, cursor, hands, pegs, forced):
        if play.over:
            ends = np.subtract(race(start, pegs)[0], start)
            kinds = [payoffs.kinds[set_number(hold), 0] for hold in holds]
            return payoffs.wins[ends[PONE] * 32 + ends[DEALER], kinds[DEALER], kinds[PONE]]
        seat, chance = play.turn, 0
        chances = {forced[0] if forced else GO: 1}
        if not forced and play.fits(min(hands[seat])):
            chances = mix(states, entries[seat], cursor, set_number(hands[seat]))
        for action, p in chances.items():
            after, scorer, points = play.after(action)
            rest = list(hands)
            rest[seat] = hands[seat] if action == GO else naive.without(hands[seat], action)
            so_far = [*pegs, Peg(scorer, points, "")]
            if p:
                chance += p * visit(after, cursor.after(states, action), rest, so_far, forced[1:])
        return chance

    return visit(PlayState(), Cursor.start(states), holds, [], opening)


def test_the_payoffs_are_the_shows_in_order(tables):
    """Pone's 5555 needs 20 and shows it; the dealer's 2468 gets no turn to count."""
    endgame = Endgame(tables, (101, 118), RANKS.index("9"))
    fives, evens = (set_number(actions_of(hold)) for hold in ("5555", "2468"))
    for seat, (mine, theirs) in enumerate([(fives, evens), (evens, fives)]):
        wins, kinds = endgame.payoffs[seat].wins, endgame.payoffs[seat].kinds[:, 0]
        found = [wins[pegs * 32**seat, kinds[theirs], kinds[mine]] for pegs in (2, 3)]
        assert found == pytest.approx([1 - seat, seat], abs=1e-4)


@pytest.mark.parametrize(("start", "played"), [((117, 118), "K849"), ((108, 112), "TQ7-4")])
def test_the_walk_for_the_win_equals_playing_out_every_two_hands(tables, blind, start, played):
    endgame, actions = Endgame(tables, start, 6), actions_of(played)
    subgame = Subgame(endgame, actions, blind)
    seen = [MEMBERS[each] for each in subgame.root.frame["seen"]]
    hands = [MEMBERS[FIRST[4 - len(each)] : FIRST[5 - len(each)]] for each in seen]
    deck = subgame.root.unseen
    for seat in BOTH_SEATS:
        pass_ = subgame.new_pass(seat, FOLLOW, subgame.own_entries(blind))
        values = make_pass(pass_, subgame.root, None, 0)
        for index in np.flatnonzero(subgame.root.reaches[seat])[::37]:
            expected = 0
            for rival, reach in zip(hands[1 - seat], subgame.root.reaches[1 - seat], strict=True):
                both = hands[seat][index] + rival
                ways = np.prod([max(deck[r] - both[:at].count(r), 0) for at, r in enumerate(both)])
                if reach * ways:
                    holds = (seen[seat] + hands[seat][index], seen[1 - seat] + rival)
                    by_seat = holds if seat == PONE else holds[::-1]
                    wins = pone_wins(endgame, blind, by_seat, actions)
                    expected += reach * ways * (1 - wins if seat == DEALER else wins)
            assert values[index] == pytest.approx(expected, rel=1e-5)


def test_sampled_pairs_weigh_what_all_pairs_do(tables):
    endgame = Endgame(tables, (115, 115), 3)
    order, focus = np.arange(1820), Focus(PONE, 700)
    few, every = (
        sample_pairs(endgame.reaches, endgame.deck, order, n, focus) for n in (50_000, 10**7)
    )
    assert few.starts[-1] < 55_000 < 10**6 < every.starts[-1]
    assert few.weights.sum() == pytest.approx(every.weights.sum(), rel=0.01)
    rows = [each.weights[each.starts[700] : each.starts[701]] for each in (few, every)]
    assert rows[0] == pytest.approx(rows[1])


def test_the_holds_that_they_may_still_have_meet_every_rival(tables):
    endgame, shown = Endgame(tables, (115, 115), 3), (0, 5, 9)
    few, every = (
        sample_pairs(
            endgame.reaches, endgame.deck, np.arange(1820), n, Focus(DEALER, 7, shown), 24_000
        )
        for n in (5_000, 10**7)
    )
    for last in range(13):
        hold = set_number((*shown, last)) - FIRST[4]
        rows = [each.weights[each.starts[hold] : each.starts[hold + 1]] for each in (few, every)]
        assert rows[0].sum() == pytest.approx(rows[1].sum(), rel=1e-3)


def test_rollouts_equal_the_continuations_written_out_and_played_by_the_rules(tables, blind):
    endgame, opening, table = Endgame(tables, (116, 114), 0), (6, 7), continuations(tables)
    pairs = sample_pairs(endgame.reaches, endgame.deck, np.arange(1820), 1500, None)
    holds = np.repeat(range(1820), np.diff(pairs.starts)), pairs.rivals[: pairs.starts[-1]]
    playing = (HOLD_COUNTS[holds[0], opening[0]] > 0) & (HOLD_COUNTS[holds[1], opening[1]] > 0)
    pairs.weights[:] = 1
    game = Rollouts(table, endgame.payoffs[PONE], tuple(blind), pairs)
    leaves = np.zeros(playing.sum(), LEAF)
    roll_out(game, opening, leaves)
    assert len({tuple(leaf["wins"].ravel()) for leaf in leaves if np.ptp(leaf["wins"]) > 0.1}) > 5
    cursor = Cursor.reached(tables.states, opening)
    for chosen in product((1, 2), repeat=2):
        entries = [each.copy() for each in blind]
        for seat in BOTH_SEATS:
            write_out(table, seat, cursor, np.full(455, chosen[seat]), entries[seat])
        for leaf in leaves:
            both = [(opening[s], *MEMBERS[FIRST[3] + leaf["rests"][s]]) for s in BOTH_SEATS]
            assert leaf["wins"].reshape(3, 3)[chosen] == pytest.approx(
                pone_wins(endgame, entries, both, opening)
            )
    rivals, (found, expected) = (
        np.random.default_rng(0).random((3, 455), "f"),
        np.zeros((2, 4, 455), "f"),
    )
    add_values(leaves, DEALER, rivals, found)
    for (pone, dealer), wins in zip(leaves["rests"], leaves["wins"], strict=True):
        expected[:3, dealer] += rivals[:, pone] @ wins.reshape(3, 3)
        expected[3, dealer] += rivals[:, pone].sum()
    assert found == pytest.approx(expected, rel=1e-5)


def test_offense_pairs_a_card_that_defense_lets_go(tables, blind):
    table, cursor = continuations(tables), Cursor.reached(tables.states, actions_of("24"))
    slots = table.slots[:, table.starts[cursor.state] + set_number(actions_of("4TK"))]
    assert slots[0] == 0 != slots[1]


@pytest.mark.parametrize(("played", "most"), [("7", 0.8), ("K8", 0.25), ("K849", 0.1)])
def test_re_solving_leaves_less_to_exploit(tables, blind, played, most):
    endgame, actions = Endgame(tables, (117, 117), 1), actions_of(played)
    entries = Resolver(endgame, 2).strategy(actions)
    subgame = Subgame(endgame, actions, entries)
    assert 0 <= subgame.exploitability(entries) < most * subgame.exploitability(blind)


def test_a_re_solved_opponent_who_needs_two_never_passes_up_a_pair():
    flags = {"cut": "2", "played": "3", "score": "110-119*", "opponent": "solved", "slip": 0}
    paired = [
        next(r.p for r in advise("3TQK", **flags, effort=effort).replies if r.card == "3")
        for effort in (0, None)
    ]
    held = advise("3TQK", **flags, effort=0).opponent.ranks["3"]
    assert paired[0] < 0.99 * held < paired[1]


def test_the_balanced_card_heeds_the_score():
    """A third 3 takes six, but four of a kind would put the dealer out before pone counts."""
    assert advise(**PAIRED, balanced=True, seed=1).best == "T"
    assert advise(**PAIRED | {"effort": 0}, balanced=True, seed=1).best == "3"


def test_answers_repeat_on_any_number_of_cores(monkeypatch):
    first = advise(**OPEN)
    resolving._resolver.cache_clear()
    monkeypatch.setattr("crib_peg.system.cores.cores", lambda: 3)
    assert first.resolved
    assert advise(**OPEN) == first


def test_it_is_only_for_a_deal_that_may_end_an_open_game(tables):
    view = position(hand="33TT", cut="2")
    assert (
        ending_chance(tables, view, (80, 80)) < 0.01 < 0.9 < ending_chance(tables, view, (115, 115))
    )
    assert not advise(**PAIRED).resolved  # the quick answer is sure of the win
    for changed in ({"start_score": "80-80*"}, {"start_score": "110-20*"}, {"opponent": "greedy"}):
        assert not advise(**OPEN | changed).resolved


def test_effort_is_checked(command):
    assert "from 0 to 32" in command("--hand", "A4KK", "--effort", "99")[2]
    assert "needs whole games" in command("match", "search", "solved", "--effort", "1")[2]


def test_players_in_a_match_can_re_solve():
    resolving._resolver.cache_clear()
    result = crib_peg.match_games("search", "solved", games=1, start_score="119-119", effort=1)
    assert (result.games, result.error) == (1, None)
    assert resolving._resolver.cache_info().misses >= 2


def before_a_moat(array):
    """The array, with NaN in the memory after it."""
    room = np.full((20 * len(array), *array.shape[1:]), np.nan, array.dtype)
    room[: len(array)] = array
    return room[: len(array)]


def test_the_points_of_a_fifth_card_of_a_rank_stay_within_the_tables(tables, blind):
    """Such plays have no weight, but the kernels still follow them."""
    subgame = Subgame(Endgame(tables, (70, 70), 5), actions_of("7822"), blind)
    for seat in BOTH_SEATS:
        pass_ = subgame.new_pass(seat, FOLLOW, subgame.own_entries(blind))
        pass_ = pass_._replace(
            payoffs=pass_.payoffs._replace(wins=before_a_moat(pass_.payoffs.wins))
        )
        assert np.isfinite(make_pass(pass_, subgame.root, None, 0)).all()
    view = position(hand="AAAA", cut="6", dealer=True)
    situation = make_situation(tables, view, Opponent.named(), (80, 80))
    leaves = situation.leaves._replace(outcomes=before_a_moat(situation.leaves.outcomes))
    assert search(situation._replace(leaves=leaves), "win") == search(situation, "win")


def test_answers_repeat_on_any_number_of_numpy_s_threads():
    asked = ("--hand", "5678", "--played", "6 7", "--cut", "K", "--start-score", "110-113*")
    answers = [
        spawn(*asked, "--effort", 1, "--json", env={"OPENBLAS_NUM_THREADS": n}) for n in "12"
    ]
    one, two = (json.loads(each.stdout) for each in answers)
    assert one["resolved"]
    assert one["win"] == pytest.approx(two["win"], abs=1e-9)
