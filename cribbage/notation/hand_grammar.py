"""The grammar of some cards: a hand, the discards or a cut.

cards    = { card | quantity | "and" | "the" | "(" | ")" }
quantity = ("two" | "three" | "four" | "pair of") plural | "one" card
"""

import re
from collections.abc import Collection, Sequence

from crib_peg.cribbage.cards import HOLD_SIZE, RANKS, Card, Cards
from crib_peg.cribbage.errors import AmbiguousError, Source, quoted
from crib_peg.cribbage.notation.lexer import Kind, Token, scan
from crib_peg.cribbage.notation.phrases import (
    COURT_NUMBERS,
    as_plural,
    digits_as_cards,
    drop_articles,
    either,
    quantity,
    refuse_suited_court_number,
    spaced,
    starts_phrase,
    unexpected,
)

_MEND = f"cards are {RANKS}, with an optional suit c, d, h or s"
_FILLERS = ("and", "the", "open", "close")


def read_cards(text: str, source: Source, sizes: Collection[int]) -> Cards:
    """`sizes` are how many cards there may be, which can settle whether `a` is an ace."""
    tokens, without_articles = drop_articles(scan(text, source, _MEND))
    cards = _cards(tokens, source)
    _refuse_one_suit_for_all(text, cards, source)
    if without_articles is None or len(cards) in sizes:
        return cards
    fewer = _cards(without_articles, source)
    if len(fewer) in sizes:
        return fewer
    if len(fewer) == 1:  # "a 9" alone is an ace and a nine
        return cards
    raise either(text, source, spaced(cards), spaced(fewer))


def _refuse_one_suit_for_all(text: str, cards: Cards, source: Source) -> None:
    """`3 7 8 K of clubs` could be a flush."""
    suited = [card for card in cards if card.suit is not None]
    if len({card.rank for card in cards}) < HOLD_SIZE or suited != [cards[-1]]:
        return
    if re.search(r"(?i)(?:club|diamond|heart|spade)s\W*$", text):
        flush = [card._replace(suit=suited[0].suit) for card in cards]
        raise either(text, source, spaced(flush), spaced(cards))


def _cards(tokens: Sequence[Token], source: Source) -> Cards:
    has_suits = any(card.suit is not None and not as_plural(t) for t in tokens for card in t.cards)
    has_singles = any(token.is_one_card and token.gap for token in tokens) or tokens[0].is_one_card
    cards: list[Card] = []
    at = 0
    while (token := tokens[at]).kind is not Kind.END:
        several, length = _several(tokens, at, source, has_suits)
        if several:
            cards += several
        elif token.kind in (Kind.CARD, Kind.DIGITS):
            _refuse_court_number(tokens, at, source, has_singles)
            cards += digits_as_cards(tokens, at, source) if token.number else token.cards
        elif token.kind is Kind.PLURAL:
            raise AmbiguousError(
                f"{quoted(token.text)} in ",
                source,
                f" does not say how many: write each, as in {spaced(token.cards * 2)}",
            )
        elif token.word not in _FILLERS:
            raise unexpected(token, source, _MEND)
        at += length
    return tuple(cards)


def _several(
    tokens: Sequence[Token], at: int, source: Source, has_suits: bool
) -> tuple[Cards, int]:
    """The cards of a quantity that starts here, if one does, and how many tokens to move on."""
    token, noun = tokens[at : at + 2]
    if token.text.lower() == "a" and noun.word == "pair":
        pair, length = _several(tokens, at + 1, source, has_suits)
        return (pair, length + 1) if pair else ((), 1)
    if token.text.lower() == "pair" and noun.word == "of" and (card := as_plural(tokens[at + 2])):
        return (card, card), 3
    if token.kind is Kind.NUMERAL and token.number == 1 and noun.is_one_card:
        is_own_phrase = starts_phrase(tokens, at) and starts_phrase(tokens, at + 2)
        return (noun.cards, 2) if is_own_phrase else ((), 1)
    several = quantity(tokens, at)
    if several and (noun.kind is Kind.PLURAL or not has_suits):
        return several, 2
    if several or (_is_figure_and_plural(tokens, at) and not has_suits):
        copies = [Card(noun.cards[0].rank)] * (token.number or 0)
        phrase = token.text + noun.gap + noun.text
        raise either(phrase, source, spaced(copies), spaced(token.cards + noun.cards))
    return (), 1


def _is_figure_and_plural(tokens: Sequence[Token], at: int) -> bool:
    """Whether this is `2 9s` as one phrase among others. In a plain list it is a 2 and a spade."""
    token, noun = tokens[at : at + 2]
    if token.number not in (2, 3, 4) or not noun.gap.isspace() or not as_plural(noun):
        return False
    rest = [*tokens[:at], *tokens[at + 2 : -1]]
    if len(rest) == 2 and token.number == rest[0].number == 2 and as_plural(rest[1]):
        return True  # 2 9s 2 4s
    return len(tokens) > 3 and starts_phrase(tokens, at) and starts_phrase(tokens, at + 2)


def _refuse_court_number(
    tokens: Sequence[Token], at: int, source: Source, has_singles: bool
) -> None:
    """Among single cards, or with a suit, 12 could be a queen."""
    token = tokens[at]
    if token.number in COURT_NUMBERS and has_singles:
        raise either(token.text, source, COURT_NUMBERS[token.number], spaced(token.cards))
    refuse_suited_court_number(tokens, at, source)
