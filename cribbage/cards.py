"""Cards and seats. A rank is 0 (ace) to 12 (king); a suit is 0 to 3, or None when not given."""

from collections.abc import Iterable
from typing import NamedTuple

RANKS = "A23456789TJQK"
SUITS = "cdhs"
VALUES = (1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 10, 10, 10)
RANK_NAMES = (
    *("ace", "two", "three", "four", "five", "six", "seven"),
    *("eight", "nine", "ten", "jack", "queen", "king"),
)
FIVE, JACK = RANKS.index("5"), RANKS.index("J")
COPIES = len(SUITS)
HOLD_SIZE = 4
DISCARD_SIZE = 2
DEALT_SIZE = HOLD_SIZE + DISCARD_SIZE

BOTH_SEATS = PONE, DEALER = 0, 1
PLAYERS = ("you", "they")
SEATS = ("pone", "dealer")


class Card(NamedTuple):
    rank: int
    suit: int | None = None

    def __str__(self) -> str:
        return RANKS[self.rank] + ("" if self.suit is None else SUITS[self.suit])


Cards = tuple[Card, ...]


def spell_ranks(ranks: Iterable[int]) -> str:
    return "".join(RANKS[rank] for rank in ranks)


def spell(cards: Iterable[Card]) -> str:
    """Cards as `A4KK`, or spaced when any has a suit."""
    names = [str(card) for card in cards]
    return (" " if any(len(name) > 1 for name in names) else "").join(names)


def plural(rank: int) -> str:
    name = RANK_NAMES[rank]
    return name + ("es" if name == "six" else "s")


def in_order(cards: Iterable[Card]) -> tuple[Card, ...]:
    return tuple(sorted(cards, key=lambda card: (card.rank, str(card))))


def player_name(seat: int, my_seat: int) -> str:
    return PLAYERS[seat != my_seat]
