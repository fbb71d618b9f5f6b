"""A card that was entered wrongly is corrected in place."""

import random
from collections import Counter

import pytest
from deals import random_deal

import crib_peg
from crib_peg.cribbage.cards import Card, spell
from crib_peg.cribbage.show import show_points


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
    if not game.view().shows:  # with another cut, nobs is asked about again
        assert "with nobs" in game.view().prompt
        game.enter("")
    assert table(game) == table(twin)


def test_what_no_longer_fits_is_named_and_the_board_s_corrections_stay():
    game = followed("A4KK", "2", "K", "3", "4", "9", "A", "penalty 2 to me", "score 60-50")
    assert game.enter("change hand 4 to Q").lines[1].endswith("taken back: 9 A.")
    assert (game.view().pile, game.view().score) == (("K", "3", "Q"), (60, 50))


@pytest.mark.parametrize(
    ("change", "fault"),
    [
        ("5 to 6", "change cut 5 to 6, or change card 2 to 6"),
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


def entries_for(cards, deal, seat, *, suits):
    """Up to the crib. `cards` are the deal's as they are typed: by seat, and then the cut."""
    mine, cut = cards[6 * seat : 6 * seat + 6], cards[12]
    named = spell if suits else lambda some: spell([Card(card.rank) for card in some])
    typed = dict(zip(cards_of(deal), cards, strict=True))
    entries = [named(mine), f"keep {named(mine[:4])}", named([cut])]
    for move in deal.views[seat].moves:
        if move.card:
            entries.append(f"{'pd'[move.seat]}:{named([typed[move.card]])}")
    return [*entries, *(f"{show_points(cards[at : at + 4], cut)} points" for at in (0, 6))]


def cards_of(deal):
    pone, dealer = deal.views
    return [*pone.hand, *pone.dead, *dealer.hand, *dealer.dead, pone.cut]


@pytest.mark.parametrize("suits", [False, True])
def test_any_deal_with_any_card_corrected_has_the_board_of_that_deal(suits):
    """Whatever the correction asks for again is given, and nothing else."""
    outcomes = Counter()
    for seed in range(150):
        deal, dice = (
            random_deal(seed, suits=True, ranks=range(seed % 3 * 2, 13))[-1],
            random.Random(seed),
        )
        cards, seat = cards_of(deal), seed % 2
        at = dice.choice([*range(4), *range(6, 10), 6 * seat + 4, 12, 12])
        ranks = {card.rank for card in cards}
        stray = Card(dice.choice([rank for rank in range(13) if rank not in ranks]), cards[at].suit)
        right = entries_for(cards, deal, seat, suits=suits)
        wrong = entries_for([*cards[:at], stray, *cards[at + 1 :]], deal, seat, suits=suits)
        terms = {"dealer": bool(seat), "score": dice.choice(["50-50", "108-110"]), "save": False}
        game, twin = (crib_peg.follow(**terms, effort=0, opponent="random") for _ in "12")
        given = 0
        for entry in wrong:  # the wrong card may make a later one impossible
            try:
                game.enter(entry)
            except crib_peg.InputError:
                break
            if game.view().warning:
                break
            given += 1
        if right[:given] == wrong[:given] or (at % 6 > 3 and given < 2):
            continue
        before = game.view()
        old, new = (card if suits else Card(card.rank) for card in (stray, cards[at]))
        said = game.enter(f"change {old} to {new}").lines
        view = game.view()
        standing = 3 + sum(move.card != "go" for move in view.moves) + len(view.shows)
        outcomes["asked" if standing < given else "recounted" if view.shows else "played"] += 1
        assert standing >= given or len(said) > 1, seed
        for each, entries in ((game, right[standing:]), (twin, right)):
            for entry in entries:
                if not each.view().winner:
                    each.enter(entry)
        assert (*table(game), game.view().winner) == (*table(twin), twin.view().winner), seed
        while game.enter("undo").lines != ("Took back the correction or ruling.",):
            pass
        assert table(game)[3:5] == (before.moves, before.score), seed
    assert set(outcomes) == {"asked", "recounted", "played"}


NOBS_IN_PLAY = ("455J", "6", "4 9 5 2 5 go 7 J K")


@pytest.mark.parametrize("count", ["17", "455J for 17", "16", ""])
def test_a_count_that_may_have_nobs_is_asked_for_again_with_another_cut(count):
    game = followed(*NOBS_IN_PLAY)
    played_to = game.view().score
    game.enter(count)
    assert "give it" in game.enter("change cut to 3").lines[1]
    assert (game.view().score, game.view().shows) == (played_to, ())
    assert game.view().prompt.endswith("[12], or 13 with nobs")


def test_a_count_that_only_the_right_card_explains_is_kept():
    game = followed(*NOBS_IN_PLAY, "13")
    game.enter("change cut to 3")
    assert [show.points for show in game.view().shows] == [13]


def test_a_crib_that_won_is_recounted_with_the_right_discard():
    entries = ("9Q", "5", "K 8 K 3 4 7 A 7", "", "6", "score 50-117", "8 7")
    game = followed("A49QKK", *entries)
    assert game.view().winner == "they"
    game.enter("change discard 9 to 8")
    assert game.view().shows[-1].cards == ("7", "8", "8", "Q")


@pytest.mark.parametrize(
    ("called", "card", "said", "score"),
    [
        ("muggins", "6", "No longer stands: Muggins: you peg 2", (50, 50)),
        ("muggins", "K", "Still stands: Muggins: you peg 2", (52, 50)),
    ],
)
def test_later_cards_stay_when_a_card_with_muggins_is_corrected(called, card, said, score):
    game = followed("A4QK", "9", "K", "5", called, "4", "3")
    assert game.enter(f"change card 2 to {card}").lines[1].startswith(said)
    assert (game.view().pile, game.view().score) == (("K", card, "4", "3"), score)


def test_muggins_follows_its_own_card_and_never_moves_to_another():
    game = followed("4569", "K", "4", "4", "5", "2", "muggins", "6")  # on their 15
    game.enter("change card 4 to 3")  # now a run
    assert game.view().score[1] == 52
    assert "Muggins: you peg 3" in " ".join(line.text for line in game.view().log)
    assert game.enter("change card 4 to 8").lines[1].startswith("No longer stands")
    assert game.view().score == (50, 52)  # their pair is still theirs


def test_of_two_played_cards_alike_neither_is_guessed():
    game = followed("A4KK", "9", "K 5 K")
    with pytest.raises(crib_peg.AmbiguousError, match="card 1 to Q, or change card 3 to Q"):
        game.enter("change hand K to Q")


def test_undo_brings_back_what_a_correction_dropped_even_after_a_restart():
    with followed("A4KK", "2", "K", "3", "4", "9", "A") as game:
        before = game.view()
        for entry in ("change hand 4 to Q", "change cut to J", "8"):
            game.enter(entry)
    with crib_peg.resume(game.path) as game:
        for _ in range(3):
            game.enter("undo")
        assert game.view() == before
    with crib_peg.resume(game.path) as game:
        assert game.view() == before
