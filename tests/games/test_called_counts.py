import pytest

from crib_peg import AmbiguousError, advise, follow, resume


@pytest.fixture
def game():
    with follow("A25K", cut="3", played="5 9", pone=True, save=False) as opened:
        yield opened


@pytest.mark.parametrize(("typed", "count"), [("A 15", 15), ("K -> 24", 24), ("A, 15 for 2", 15)])
def test_a_called_count_goes_on_from_the_cards_on_the_table(game, typed, count):
    game.enter(typed)
    assert (game.view().count, len(game.view().moves)) == (count, 3)


@pytest.mark.parametrize("typed", ["K 24", "K, 24"])
def test_a_count_that_could_be_two_more_cards_is_refused(game, typed):
    with pytest.raises(AmbiguousError, match="could be a count or cards"):
        game.enter(typed)


def test_an_ace_among_bare_cards_is_no_article():
    assert advise("AQ23", played="Q 5 A five").moves == advise("AQ23", played="Q 5 A 5").moves


def test_a_crib_is_given_by_its_cards_and_its_points_together():
    with follow("A4KK", dead="9J", cut="5", played="K 5 K 6 A 4 4 7") as game:
        for entry in ("", "", "2 8 for 5"):
            said = game.enter(entry).lines
    assert said[0] == "Their crib, 289J, counts 5: fifteen 2, fifteen 4 and nobs is 5."
    with resume(game.path) as resumed:
        assert resumed.view().log == game.view().log
