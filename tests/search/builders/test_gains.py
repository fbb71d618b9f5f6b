import numpy as np

from crib_peg.inference.styles import Opponent
from crib_peg.matches.settings import read_terms
from crib_peg.matches.shards import play_deal
from crib_peg.players.seating import seat_player
from crib_peg.search.builders.gains import play_plans
from crib_peg.search.expectimax.search import Plan
from crib_peg.search.expectimax.situation import make_situation
from crib_peg.search.simulate.dealing import deal_for_referee, keep_best, shuffle


def test_plans_played_in_bulk_peg_what_the_referee_gives_their_searchers(tables):
    deals = shuffle(9, 0, 12)
    kept = keep_best(deals, tables.crib)
    searcher = seat_player(read_terms({"a": "search", "b": "solved"}).entrants[0], tables, 1, None)
    plans = [
        Plan(make_situation(tables, view, Opponent.named()), "net")
        for index in range(12)
        for view in deal_for_referee(deals, kept, index).views
    ]
    totals = play_plans(tables, plans, np.arange(24).reshape(12, 2), kept.holds)
    refereed = [play_deal([searcher] * 2, deals, kept, index).mover.pegged for index in range(12)]
    assert list(map(tuple, totals[:, -1].tolist())) == refereed
