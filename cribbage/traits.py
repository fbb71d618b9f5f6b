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


def card_traits(play: PlayState, rank: int) -> int:
    """The traits, as bits, of a card that follows another."""
    if not play.pile:
        return 0
    pile, total = (*play.pile, rank), play.total + VALUES[rank]
    replies_to_lead = play.total == VALUES[play.pile[0]]
    opens_run = not run_length(pile) and any(
        run_length((*pile, reply))
        for reply in range(max(rank - len(pile), 0), min(rank + len(pile) + 1, len(VALUES)))
        if total + VALUES[reply] <= LIMIT
    )
    return (
        Trait.PAIRS_LEAD.value * (replies_to_lead and rank == play.pile[0])
        + Trait.OPENS_RUN.value * opens_run
        + Trait.GIVES_TEN.value * (total + 10 in (FIFTEEN, LIMIT))
        + Trait.GIVES_FIVE.value * (total + 5 == FIFTEEN)
        + Trait.TEN_ON_LOW.value * (replies_to_lead and play.total < 5 and VALUES[rank] == 10)
    )
