"""The referee: it runs deals between two players, and shows each only its own cards."""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager

from crib_peg.cribbage.board import is_pegged_out
from crib_peg.cribbage.cards import BOTH_SEATS, Card
from crib_peg.cribbage.deal import Deal
from crib_peg.cribbage.deck import without
from crib_peg.cribbage.play import IntPair
from crib_peg.players.built_in import make_player
from crib_peg.players.protocol import Briefing, Player
from crib_peg.players.specs import PlayerSpec
from crib_peg.search.simulate.deals import (
    Deals,
    Kept,
    as_cards,
    deal_for_referee,
    keep_best,
    shuffle,
)
from crib_peg.tables.library import Tables

BOTH_WAYS = ((0, 1), (1, 0))  # the seatings of a duplicate deal


@contextmanager
def seated(tables: Tables, specs: Sequence[PlayerSpec]) -> Iterator[list[Player]]:
    with ExitStack() as cleanup:
        yield [cleanup.enter_context(closing(make_player(tables, spec))) for spec in specs]


def play_deals(
    tables: Tables,
    specs: Sequence[PlayerSpec],
    seed: int,
    numbers: range,
    seatings: Sequence[IntPair] = BOTH_WAYS,
    *,
    discards: bool = False,
) -> Iterator[list[Deal]]:
    """Each of a seed's deals, played once for each seating: the indices in `specs`, pone first.

    With `discards` the players choose their holds. Otherwise they are given the best for points.
    """
    deals = shuffle(seed, numbers.start, len(numbers))
    kept = None if discards else keep_best(deals, tables.crib)
    with seated(tables, specs) as players:
        pairs = [(players[pone], players[dealer]) for pone, dealer in seatings]
        for index in range(len(numbers)):
            yield [
                play_deal(pair, deals, index, kept=kept, first_number=numbers.start)
                for pair in pairs
            ]


def play_deal(
    players: Sequence[Player],
    deals: Deals,
    index: int,
    *,
    kept: Kept | None = None,
    start: IntPair | None = None,
    first_number: int = 0,
) -> Deal:
    """Play one of `deals` until it ends, or someone reaches 121 from `start`. Pone is first.

    With `kept`, the players are given those holds, without suits. Otherwise they choose their own.
    """
    briefings = [
        Briefing(seat, first_number + index, start, deals.dice[index, seat]) for seat in BOTH_SEATS
    ]
    if kept is None:
        dealt = [as_cards(cards) for cards in deals.dealt[index]]
        hands = [players[seat].keep(dealt[seat], briefings[seat]) for seat in BOTH_SEATS]
        (cut,) = as_cards(deals.cut[index : index + 1])
        deal = Deal.start(hands, list(map(without, dealt, hands)), cut)
    else:
        deal = deal_for_referee(deals, kept, index)
    while not deal.over and not is_pegged_out(start, deal.mover):
        seat = deal.mover.seat
        deal = deal.after(seat, Card(players[seat].play(deal.mover, briefings[seat])))
    return deal
