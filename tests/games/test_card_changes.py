"""A card that was entered wrongly is corrected in place."""

import random

import pytest
from deals import random_deal

import crib_peg
from crib_peg.cribbage.cards import spell


def followed(*entries, pone=True):
    game = crib_peg.follow(pone=pone, score="50-50", effort=0, opponent="random")
    for entry in entries:
        game.enter(entry)
    return game


def table(game):
    view = game.view()
    return view.hand, view.dead, view.cut, view.moves, view.score, view.shows, view.stage


@pytest.mark.parametrize(
    ("wrong", "change", "right"),
    [
        ("A49QKK 9Q 5 K 5", "4 to 3", "A39QKK 9Q 5 K 5"),
        ("A49QKK 9Q 5 K 5", "hand K to J", "A49QJK 9Q 5 K 5"),
        ("A49QKK 9Q 5 4 5", "my 4 to 10", "AT9QKK 9Q 5 T 5"),
        ("A49QKK 9 Q 5", "9 to 8", "A48QKK 8Q 5"),
        ("A49QKK", "Q to 2", "A492KK"),
        ("A49QKK 9Q 5 K 5", "cut to J", "A49QKK 9Q J K 5"),
        ("A49QKK 9Q unknown K", "cut to 2", "A49QKK 9Q 2 K"),
        ("A49QKK 9Q 5 K 5 A", "their 5 to 6", "A49QKK 9Q 5 K 6 A"),
        ("A49QKK 9Q 5 K 5 A", "card 1 to A", "A49QKK 9Q 5 A 5 K"),
        ("A49QKK 9Q 5 K 5 A", "card 3 to 2", "249QKK 9Q 5 K 5 2"),
        ("A4KK 2 K 8 K go A 9", "card 2 to 7", "A4KK 2 K 7 K go A 9"),
    ],
)
def test_the_deal_is_as_if_it_had_been_entered_rightly(wrong, change, right):
    with followed(*wrong.split()) as game, followed(*right.split()) as twin:
        game.enter(f"change {change}")
        assert table(game) == table(twin)
    with crib_peg.resume(game.path) as again:
        assert table(again) == table(twin)


@pytest.mark.parametrize("seed", range(10))
def test_a_wrong_cut_or_discard_is_put_right_after_the_whole_play(seed):
    view, dice = random_deal(seed)[-1].views[0], random.Random(seed)
    seen = {card.rank for card in (*view.known, *view.shown)}
    stray = dice.choice([name for rank, name in enumerate("A23456789TJQK") if rank not in seen])
    play = " ".join(f"{'pd'[move.seat]}:{move.card}" for move in view.moves if move.card)
    hand, (one, other) = spell(view.hand), view.dead
    twin = followed(f"{hand} {one} {other}", f"keep {hand}", str(view.cut), play, "")
    game = followed(f"{hand} {stray} {other}", f"keep {hand}", stray, play, "")
    for change in (f"change discard {stray} to {one}", f"change cut to {view.cut}"):
        game.enter(change)
    assert table(game) == table(twin)


def test_what_no_longer_fits_is_named_and_the_board_s_corrections_stay():
    game = followed("A4KK", "2", "K", "3", "4", "9", "A", "penalty 2 to me", "score 60-50")
    assert game.enter("change hand 4 to Q").lines[1].endswith("taken back: 9 A.")
    assert (game.view().pile, game.view().score) == (("K", "3", "Q"), (60, 50))


@pytest.mark.parametrize(
    ("change", "fault"),
    [
        ("5 to 6", "change cut 5 to 6, or change card 2 5 to 6"),
        ("7 to 6", "no 7 to change"),
        ("cut", "say which card"),
        ("cut to K", "five kings"),
    ],
)
def test_a_change_that_cannot_be_made_changes_nothing(change, fault):
    game = followed("A4KKKK", "KK", "5", "K", "5")
    before = game.view()
    with pytest.raises(crib_peg.InputError, match=fault):
        game.enter(f"change {change}")
    assert game.view() == before


def test_nobs_is_offered_only_once_in_a_deal():
    game = followed("29JK", "4", "K Q 9 go 2 8 J 7 J")
    assert "with nobs" in game.view().prompt
    game.enter("3")
    assert "with nobs" not in game.view().prompt


def test_of_two_suits_neither_is_guessed():
    game = crib_peg.follow("5h 5s 6h 7h", pone=True, save=False)
    with pytest.raises(crib_peg.AmbiguousError, match="hand 5h to 9h, or change hand 5s"):
        game.enter("change 5 to 9h")
