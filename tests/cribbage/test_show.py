from collections import Counter
from itertools import combinations, combinations_with_replacement, product

import pytest
from harness import cases
from rule_cases import each_case

from crib_peg.cribbage.cards import JACK, Card
from crib_peg.cribbage.notation.tokens import parse_cards
from crib_peg.cribbage.show import show_points

pytestmark = pytest.mark.filterwarnings("error")


@each_case("show.csv")
def test_the_show(case):
    points = show_points(
        parse_cards(case["hand"], "cards"),
        *parse_cards(case["cut"], "cards"),
        crib=case["is_crib"] == "1",
    )
    assert points == int(case["points"])


@pytest.mark.parametrize("kind", ["hand", "crib"])
def test_the_show_over_every_hand_and_cut(kind):
    """Suits matter only as flush and nobs, so one hand is scored for each class of them."""
    scores, classes = Counter(), {}
    for ranks in combinations_with_replacement(range(13), 4):
        for cut_rank in range(13):
            shape = tuple((rank == JACK, rank == cut_rank, n) for rank, n in Counter(ranks).items())
            if shape not in classes:
                classes[shape] = suit_classes(shape)
            for suits, ways in classes[shape]:
                hand = list(map(Card, ranks, suits))
                scores[show_points(hand, Card(cut_rank, 0), crib=kind == "crib")] += 4 * ways
    assert scores == Counter({int(c["score"]): int(c[kind]) for c in cases("show_histogram.csv")})


def suit_classes(shape):
    """With a club cut: an example of each class of the hand's suits, and how many it stands for."""
    examples, ways = {}, Counter()
    for groups in product(*(combinations(range(is_cut, 4), n) for _, is_cut, n in shape)):
        suits = sum(groups, ())
        nobs = any(
            is_jack and 0 in group for (is_jack, _, _), group in zip(shape, groups, strict=True)
        )
        key = (len(set(suits)) == 1, set(suits) == {0}, nobs)
        examples[key] = suits
        ways[key] += 1
    return [(examples[key], ways[key]) for key in ways]
