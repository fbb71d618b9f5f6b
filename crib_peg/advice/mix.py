"""Our own mixed strategy: the usual mix, less any card that the search finds to be worse.

The card to advise is the one with the largest share. `benchmarks/exploitability.py` measures both,
by compiling `advised_shares` and `is_last_choice`, so those two keep to plain numbers.
"""

from crib_peg.inference.styles import SOLVED, STYLES, UNKNOWN_SHARES, Opponent
from crib_peg.search.objectives import MIXED_WITHIN, OBJECTIVES
from crib_peg.tables.library import Tables
from crib_peg.tables.states import Cursor
from crib_peg.tables.strategy import Opening

Mix = dict[int, float]  # how often each rank is played

_LEAST_SHARE = 0.06  # of a card that is a close call, so that such cards are always varied
_FADING = 0.3  # a card loses its share over this much of a close call, up to `MIXED_WITHIN`
_LIKELY_EXPERT = UNKNOWN_SHARES[SOLVED] / 2


def advised_mix(usual: Mix, shortfalls: dict[int, float], *, best_leads: bool) -> Mix:
    """As `advised_shares`, by rank. A card that `shortfalls` leaves out is too far behind."""
    shortfalls = shortfalls | {rank: MIXED_WITHIN for rank in usual if rank not in shortfalls}
    usual_shares = [usual[rank] for rank in shortfalls]
    shares = advised_shares(usual_shares, list(shortfalls.values()), best_leads)
    return dict(zip(shortfalls, shares, strict=True))


def advised_shares(usual: list[float], shortfalls: list[float], best_leads: bool) -> list[float]:
    """By card, best first. A shortfall is as `Objective.shortfall` gives it.

    With `best_leads`, the cards that would be played more than the best one are levelled with it.
    """
    shares = usual.copy()
    for card, shortfall in enumerate(shortfalls):
        if shortfall < 1:
            shares[card] = max(shares[card], _LEAST_SHARE)
    whole = sum(shares)
    for card, shortfall in enumerate(shortfalls):
        kept = min(1.0, max(0.0, (MIXED_WITHIN - shortfall) / _FADING))
        shares[card] *= kept / whole
    shares[0] = 1 - sum(shares[1:])
    if best_leads:
        level, levelled = shares[0], 1
        for share in sorted(shares[1:])[::-1]:
            if share > level:
                levelled += 1
                level += (share - level) / levelled
        shares = [min(share, level) for share in shares]
        shares[0] = level
    return shares


def is_last_choice(my_cards: int, their_cards: int) -> bool:
    """Whether nothing is left to hide: after this card, one of us has no choice to make."""
    return my_cards <= 2 or their_cards <= 1


def usual_mix_may_lead(opponent: Opponent, objective: str) -> bool:
    """Whether it may put a card ahead of one of more value, before the last choice.

    That pays only in the game that it was solved for: net points, against one who may read us.
    """
    is_likely_expert = opponent.shares[STYLES.index(SOLVED)] >= _LIKELY_EXPERT
    return objective == "net" and opponent.may_read_us and is_likely_expert


def most_played(shares: Mix) -> int:
    """The best card is first, and takes a tie for the largest share. Else the lowest rank does."""
    best = next(iter(shares))
    return max(shares, key=lambda rank: (round(shares[rank], 9), rank == best, -rank))


def later_card(
    tables: Tables, opening: Opening, cursor: Cursor, held: int, nets: dict[int, float]
) -> int:
    """The card to advise at a choice inside a searched tree, where `usual_mix_may_lead`.

    `held` is my rank set there, and `nets` has each card's net points, the best card's first.
    """
    best, state = next(iter(nets)), tables.states[cursor.state]
    left, seat = state["left"].tolist(), state["turn"]
    if is_last_choice(left[seat], left[1 - seat]):
        return best
    usual = tables.restricted.mix(opening, cursor, held)
    if usual[best] == max(usual.values()):  # the best card can only gain from the others
        return best
    close = OBJECTIVES["net"].close
    shortfalls = {rank: (nets[best] - net) / close for rank, net in nets.items()}
    return most_played(advised_mix(usual, shortfalls, best_leads=False))
