"""What players notice about a card, besides its points."""

from enum import IntFlag

from crib_peg.cribbage.cards import VALUES
from crib_peg.cribbage.play import FIFTEEN, LIMIT, PlayState, run_length


class Trait(IntFlag):
    PAIRS_LEAD = 1
    OPENS_RUN = 2  # lets the next card make a run, without making one itself
    GIVES_TEN = 4  # leaves 5 or 21, where any ten-card scores
    GIVES_FIVE = 8  # leaves 10, where a five does
    TEN_ON_LOW = 16  # a ten-card on a lead of A to 4, whose usual partner then makes fifteen


class Partner(IntFlag):
    """What another card in hand is to this one."""

    MAKES_5 = 1
    MAKES_11 = 2
    MAKES_15 = 4
    NEXT = 8  # in rank
    NEXT_BUT_ONE = 16


_BY_SUM = {5: Partner.MAKES_5.value, 11: Partner.MAKES_11.value, FIFTEEN: Partner.MAKES_15.value}
_BY_GAP = {1: Partner.NEXT.value, 2: Partner.NEXT_BUT_ONE.value}


def partners(rank: int, other: int) -> int:
    """As bits."""
    return _BY_SUM.get(VALUES[rank] + VALUES[other], 0) | _BY_GAP.get(abs(rank - other), 0)


def card_traits(play: PlayState, rank: int) -> int:
    """The traits of a card, as bits. A card that starts a count has none."""
    if not play.pile:
        return 0
    total = play.total + VALUES[rank]
    lead = play.pile[0]
    replies_to_lead = play.total == VALUES[lead]
    traits = 0
    if replies_to_lead and rank == lead:
        traits |= Trait.PAIRS_LEAD.value
    if _opens_run((*play.pile, rank), total):
        traits |= Trait.OPENS_RUN.value
    if total + 10 in (FIFTEEN, LIMIT):
        traits |= Trait.GIVES_TEN.value
    if total + 5 == FIFTEEN:
        traits |= Trait.GIVES_FIVE.value
    if replies_to_lead and play.total < 5 and VALUES[rank] == 10:
        traits |= Trait.TEN_ON_LOW.value
    return traits


def _opens_run(pile: tuple[int, ...], total: int) -> bool:
    """Whether the pile does not end in a run, but would after some card that fits."""
    if run_length(pile):
        return False
    # A reply that is further than this from the last card cannot be in a run with it.
    lowest = max(pile[-1] - len(pile), 0)
    highest = min(pile[-1] + len(pile), len(VALUES) - 1)
    return any(
        total + VALUES[reply] <= LIMIT and run_length((*pile, reply))
        for reply in range(lowest, highest + 1)
    )
