"""The grammar of some cards: a hand, the discards or a cut.

cards    = { card | quantity | "and" | "the" | "(" | ")" }
quantity = ("two" | "three" | "four" | "pair of") plural | "one" card

The grammar of a play uses the same articles, quantities, and numbers that may be cards.
"""

import re
from collections.abc import Collection, Sequence
from itertools import pairwise

from crib_peg.cribbage.cards import COPIES, HOLD_SIZE, RANKS, SUITS, Card, Cards
from crib_peg.cribbage.errors import AmbiguousError, NotationError, Source, quoted
from crib_peg.cribbage.notation.lexer import Kind, Token, doubt, scan

_MEND = f"cards are {RANKS}, with an optional suit c, d, h or s"
_FILLERS = ("and", "the", "open", "close")

COURT_NUMBERS = {11: "J", 12: "Q", 13: "K"}
_RANK_AND_S = re.compile("(?i)(?:10|[0-9atjqk])s")


def read_cards(text: str, source: Source, sizes: Collection[int]) -> Cards:
    """`sizes` are how many cards there may be, which can settle whether `a` is an ace."""
    tokens, without_articles = drop_articles(scan(text, source, _MEND))
    cards = _HandParser(tokens, source).parse()
    suited = [card for card in cards if card.suit is not None]
    could_be_a_flush = len({card.rank for card in cards}) >= HOLD_SIZE and suited == [cards[-1]]
    if could_be_a_flush and re.search(r"(?i)(?:club|diamond|heart|spade)s\W*$", text):
        flush = [card._replace(suit=suited[0].suit) for card in cards]  # 3 7 8 K of clubs
        raise either(text, source, flush, cards)
    if without_articles is None:
        return cards
    fewer = _HandParser(without_articles, source).parse()
    if len(fewer) in sizes:
        return fewer
    if len(cards) in sizes or len(fewer) == 1:  # "a 9" alone is an ace and a nine
        return cards
    raise either(text, source, cards, fewer)


class Parser:
    """A place among some tokens, and the way that both grammars take cards from there."""

    def __init__(self, tokens: Sequence[Token], source: Source) -> None:
        self._tokens, self._source, self._at = tokens, source, 0

    def _peek(self, ahead: int = 0) -> Token:
        return self._tokens[max(0, min(self._at + ahead, len(self._tokens) - 1))]

    def _take(self) -> Token:
        self._at += 1
        return self._peek(-1)

    def _unexpected(self, token: Token, mend: str) -> NotationError:
        return NotationError(f"cannot read {quoted(token.text)} in ", self._source, f": {mend}")

    def _refuse_court_number(self, among_singles: bool) -> None:
        """Among single cards, or with a suit, 12 could be a queen."""
        token, after = self._peek(), self._peek(1)
        if token.number in COURT_NUMBERS and among_singles:
            raise either(token.text, self._source, COURT_NUMBERS[token.number], token.cards)
        is_glued = token.text == "1" and (token.gap or not self._at) and not after.gap
        if is_glued and after.text.startswith(("1", "2", "3")) and after.cards:
            rank, suit = after.cards[0]
            if suit is not None and (court := COURT_NUMBERS.get(11 + rank)):
                both = token.cards + after.cards
                raise either(token.text + after.text, self._source, court + SUITS[suit], both)

    def _take_cards(self) -> Cards:
        """Digits run together are cards, but among other cards 100 or 60 is more likely a score."""
        token = self._take()
        has_zero = token.kind is Kind.DIGITS and "0" in token.text.replace("10", "")
        if has_zero and len(token.text) > 1 and ("10" in token.text or len(self._tokens) > 2):
            fault = f"could be a number or the cards {spaced(token.cards[:8])}: write a ten as T"
            raise doubt(quoted(token.text), self._source, fault)
        return token.cards


class _HandParser(Parser):
    def parse(self) -> Cards:
        tokens, cards = self._tokens, list[Card]()
        has_suits = any(c.suit is not None and not as_plural(t) for t in tokens for c in t.cards)
        has_singles = any(t.is_one_card and t.gap for t in tokens) or tokens[0].is_one_card
        while (token := self._peek()).kind is not Kind.END:
            several, length = self._several(has_suits)
            if several or token.word in _FILLERS:
                cards += several
                self._at += length
            elif token.kind in (Kind.CARD, Kind.DIGITS):
                self._refuse_court_number(has_singles)
                cards += self._take_cards()
            elif token.kind is Kind.PLURAL:
                fault = f"does not say how many: write each, as in {spaced(token.cards * 2)}"
                raise doubt(quoted(token.text), self._source, fault)
            else:
                raise self._unexpected(token, _MEND)
        return tuple(cards)

    def _several(self, has_suits: bool) -> tuple[Cards, int]:
        """The cards of a quantity that starts here, if one does, and how many tokens to move on."""
        token, noun = self._peek(), self._peek(1)
        article = int(token.text.lower() == "a")
        pair, of, plural = (self._peek(article + ahead) for ahead in range(3))
        if pair.text.lower() == "pair" and of.word == "of" and (card := as_plural(plural)):
            return (card, card), article + 3
        if token.kind is Kind.NUMERAL and token.number == 1 and noun.is_one_card:
            return (noun.cards, 2) if self._is_a_phrase_of_two() else ((), 1)
        several = quantity(token, noun)
        if several and (noun.kind is Kind.PLURAL or not has_suits):
            return several, 2
        if several or (self._is_figure_and_plural() and not has_suits):
            copies = [Card(noun.cards[0].rank)] * (token.number or 0)
            phrase = token.text + noun.gap + noun.text
            raise either(phrase, self._source, copies, token.cards + noun.cards)
        return (), 1

    def _is_figure_and_plural(self) -> bool:
        """Whether this is `2 9s` as a phrase among others. In a plain list, the s is a spade."""
        token, noun = self._peek(), self._peek(1)
        if token.number not in (2, 3, 4) or not noun.gap.isspace() or not as_plural(noun):
            return False
        rest = [*self._tokens[: self._at], *self._tokens[self._at + 2 : -1]]
        if len(rest) == 2 and token.number == rest[0].number == 2 and as_plural(rest[1]):
            return True  # 2 9s 2 4s
        return bool(rest) and self._is_a_phrase_of_two()

    def _is_a_phrase_of_two(self) -> bool:
        return starts_phrase(self._tokens, self._at) and starts_phrase(self._tokens, self._at + 2)


def either(text: str, source: Source, *readings: str | Sequence[Card]) -> AmbiguousError:
    both = " or ".join(each if isinstance(each, str) else spaced(each) for each in readings)
    return doubt(quoted(text), source, f"could be {both}: write the one that you mean")


def spaced(cards: Sequence[Card]) -> str:
    return " ".join(map(str, cards))


def starts_phrase(tokens: Sequence[Token], at: int) -> bool:
    """Whether this token comes first, or after a comma or `and`. The end counts too."""
    token = tokens[at]
    if at == 0 or token.kind is Kind.END or "and" in (token.word, tokens[at - 1].word):
        return True
    return "," in token.gap or ";" in token.gap or ". " in token.gap


def drop_articles(tokens: Sequence[Token]) -> tuple[list[Token], list[Token] | None]:
    """The tokens without each `a` that is surely an article.

    If others may be, as in `a 2, a 7`, also the tokens without those.
    """
    phrases = {at for at in range(len(tokens) - 1) if _is_a_and_one_card(tokens, at)}
    sure = {at for at in phrases if tokens[at + 1].is_spelled}
    in_prose = bool(sure) or any(token.word == "the" for token in tokens)
    sure |= {at for at in phrases if _follows_and(tokens[at - 1], tokens[at])}
    if in_prose:
        sure |= {at for at in phrases if tokens[at].text == "a" or at == 0}
    doubtful = phrases - sure
    are_aces = len(doubtful) < 3 and all(tokens[at].text == "A" for at in doubtful)
    if in_prose or are_aces or _lists_cards(tokens, phrases):
        return _without(tokens, sure), None
    return _without(tokens, sure), _without(tokens, phrases)


def _is_a_and_one_card(tokens: Sequence[Token], at: int) -> bool:
    """Whether a whole phrase here is like `a 7` or `a king`."""
    token, card = tokens[at : at + 2]
    if token.text.lower() != "a" or not card.is_one_card or not card.gap.isspace():
        return False
    following = tokens[at + 2]
    ends = starts_phrase(tokens, at + 2) or not following.is_one_card
    follows_a_bare_card = tokens[at - 1].is_one_card and not tokens[at - 1].is_spelled
    if card.is_spelled and (starts_phrase(tokens, at) or not follows_a_bare_card):
        return ends or following.text == "a"
    return ends and starts_phrase(tokens, at)


def _follows_and(before: Token, article: Token) -> bool:
    """Whether this `a` is written as part of `and a`. In `and A 6`, it is an ace."""
    return before.word == "and" and (article.text == "a" or before.text.isupper())


def _lists_cards(tokens: Sequence[Token], phrases: set[int]) -> bool:
    """Whether other cards stand side by side, as in `a 4, k k`, so that `a 4` is two as well."""
    return any(
        first.is_one_card and second.is_one_card and not quantity(first, second)
        for at, (first, second) in enumerate(pairwise(tokens))
        if at not in phrases and not starts_phrase(tokens, at + 1)
    )


def _without(tokens: Sequence[Token], dropped: set[int]) -> list[Token]:
    """The token after a dropped one takes its gap."""
    return [
        token._replace(gap=tokens[at - 1].gap or " ") if at - 1 in dropped else token
        for at, token in enumerate(tokens)
        if at not in dropped
    ]


def as_plural(token: Token) -> Card | None:
    """The rank of `kings` or `9's`, or of `9s`, which is also the nine of spades."""
    if token.kind is Kind.PLURAL or _RANK_AND_S.fullmatch(token.text):
        return Card(token.cards[0].rank)
    return None


def quantity(number: Token, noun: Token) -> Cards:
    """The cards of a phrase such as `two 9s` or `3 fives`, or none."""
    if number.number not in range(2, COPIES + 1) or not noun.gap.isspace():
        return ()
    if (card := as_plural(noun)) and (noun.kind is Kind.PLURAL or number.is_spelled):
        return (card,) * (number.number or 0)
    return ()
