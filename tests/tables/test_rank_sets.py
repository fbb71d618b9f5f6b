import naive
import numpy as np

from crib_peg.tables.rank_sets import MEMBERS, SETS, set_number, set_numbers


def test_rank_sets_are_linked_both_ways():
    for index, members in enumerate(MEMBERS):
        assert set_numbers(np.array(members[::-1], int)) == index
        for slot, rank in enumerate(sorted(set(members))):
            assert SETS[index]["rank"][slot] == rank
            assert SETS[index]["rest"][slot] == set_number(naive.without(members, rank))
