"""Split the text of a hand or a play into tokens. Each character is in a token or in a gap."""

import re
from enum import Enum, auto
from itertools import pairwise
from typing import NamedTuple

from crib_peg.cribbage.cards import RANK_NAMES, RANKS, SUITS, Card, Cards, plural
from crib_peg.cribbage.errors import AmbiguousError, NotationError, Source, quoted


class Kind(Enum):
    CARD = auto()  # K, 10h, five of spades, or one of several run together
    DIGITS = auto()  # a number on its own, which may yet turn out to be cards
    NUMERAL = auto()  # a number in words that names no rank: one, fifteen, twenty-four
    PLURAL = auto()  # kings, 9's
    SEAT = auto()  # p:, dealer
    WORD = auto()  # one of `_WORDS`, or a parenthesis
    END = auto()


class Token(NamedTuple):
    kind: Kind
    text: str  # as it was written
    cards: Cards = ()  # what it means as cards, if it can
    number: int | None = None  # and as a number
    word: str = ""  # the usual form of a word, or a seat's initial
    gap: str = ""  # the spaces and punctuation before it

    @property
    def is_one_card(self) -> bool:
        return self.kind in (Kind.CARD, Kind.DIGITS) and len(self.cards) == 1

    @property
    def is_spelled(self) -> bool:
        """Whether it starts with a word such as `five`, rather than a figure or an initial."""
        return len(self.text) > 2 and self.text[:3].isalpha()


_SUIT_WORDS = ("club", "diamond", "heart", "spade")
_SUIT_OF = {name: suit for names in (SUITS, "♣♦♥♠", _SUIT_WORDS) for suit, name in enumerate(names)}
_ACE, _TWO, _TEN = (RANKS.index(name) for name in "A2T")
_RANK_OF = {name: rank for names in (RANKS.lower(), RANK_NAMES) for rank, name in enumerate(names)}
_RANK_OF |= {"1": _ACE, "10": _TEN, "0": _TEN, "deuce": _TWO, "trey": RANKS.index("3")}
_PLURAL_OF = {plural(rank): rank for rank in range(len(RANKS))} | {"deuces": _TWO}
_UNITS = ("one", *RANK_NAMES[1:9])
_TEENS = "ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen"
_NUMBER_OF = {name: n for n, name in enumerate([*_UNITS, *_TEENS.split(), "twenty"], start=1)}
_NUMBER_OF["thirty"] = 30
_WORDS = {
    "and": "and|then|&",
    "the": "the|an",
    "of": "of",
    "is": "is|makes|making",
    "count": "count|total",
    "pegs": "pegs|pegged|pegging|scores|scored|scoring",
    "points": "points?|pts?",
    "last": r"last(?:\s+card)?",
    "pair": r"(?:double\s+)?pairs?(?:\s+royal)?",
    "run": "run",
}

RANK = "|".join(sorted(_RANK_OF, key=len, reverse=True))
_SUIT = rf"""\s*(?:of\s+)?(?P<name>{"|".join(_SUIT_WORDS)})s?
    | \s*(?P<sign>[♣♦♥♠])
    | (?:\s(?=[cdhs](?![a-z0-9])))?(?P<letter>[cdhs])(?!\s*:)"""
_FLAGS = re.VERBOSE | re.IGNORECASE | re.ASCII
_GAP = re.compile(r"""[\s,;.\-+/|_?!"'`\[\]>→⇒=:·•]*""")
_WORD = re.compile(
    "|".join(f"(?<![a-z])(?P<{word}>{forms})(?![a-z])" for word, forms in _WORDS.items())
    + r"|(?P<go>go)|(?P<for>for)|(?P<open>\()|(?P<close>\))",
    _FLAGS,
)
_NUMERAL = re.compile(
    rf"""(?: twenty(?:[-\s]?(?:{"|".join(_UNITS)}))? | thirty(?:[-\s]?one)?
           | one | {"|".join(_TEENS.split()[1:])} )(?![a-z])""",
    _FLAGS,
)
_PLURAL = re.compile(rf"""(?:({"|".join(_PLURAL_OF)})|({RANK})['"]s)(?![a-z0-9])""", _FLAGS)
_DIGITS = re.compile(rf"[0-9]++(?=for|go|p(?:oin)?t|(?![a-z]|{_SUIT}))", _FLAGS)
_CARD = re.compile(rf"(?P<rank>{RANK})(?:{_SUIT})?", _FLAGS)
_SUIT_FIRST = re.compile(rf"(?P<sign>[♣♦♥♠])\s?(?P<rank>{RANK})", _FLAGS)
_SEAT = re.compile(
    rf"(?:pone|dealer|p|d)(?:\s*:|(?={RANK}))|(?:pone|dealer)(?:\s+(?:plays|leads))?(?![a-z])",
    _FLAGS,
)


def scan(text: str, source: Source, mend: str) -> list[Token]:
    """The tokens of plain text, the last of which is the END. `mend` says what is expected."""
    tokens: list[Token] = []
    at = 0
    while (gap := _GAP.match(text, at)) and gap.end() < len(text):
        touches_card = not gap[0] and bool(tokens) and tokens[-1].kind is Kind.CARD
        token = _word(text, gap.end(), tokens) or _cards(text, gap.end(), touches_card)
        if token is None:
            raise _unreadable(text, gap.end(), source, mend)
        tokens.append(token._replace(gap=gap[0]))
        at = gap.end() + len(token.text)
    for before, token in pairwise(tokens):  # a 0 is a ten, but not the one in 5.0
        if before.kind is Kind.DIGITS and token.gap == "." and token.number == 0:
            fault = f"could be the number {before.text}, or end in a ten: write the ten as T"
            raise doubt(f"{before.text}.{token.text}", source, fault)
    return [*tokens, Token(Kind.END, "", gap=text[at:])]


def _word(text: str, at: int, before: list[Token]) -> Token | None:
    if (found := _WORD.match(text, at)) and not _is_pones_ten(found[0], before):
        return Token(Kind.WORD, found[0], word=found.lastgroup or "")
    if found := _NUMERAL.match(text, at):
        words = re.findall("twenty|thirty|[a-z]+", found[0].lower())
        return Token(Kind.NUMERAL, found[0], number=sum(_NUMBER_OF[word] for word in words))
    if found := _PLURAL.match(text, at):
        rank = _PLURAL_OF[found[1].lower()] if found[1] else _RANK_OF[found[2].lower()]
        return Token(Kind.PLURAL, found[0], (Card(rank),))
    return None


def _is_pones_ten(word: str, before: list[Token]) -> bool:
    """`pt` is points after a number, unless seats are being written so, as in `p8 d5 pT`."""
    if word.lower() not in ("pt", "pts"):
        return False
    has_bare_seat = any(each.kind is Kind.SEAT and len(each.text) == 1 for each in before)
    return has_bare_seat or not before or before[-1].number is None


def _cards(text: str, at: int, touches_card: bool) -> Token | None:
    if text.lstrip()[0] in "♣♦♥♠" and (found := _SUIT_FIRST.match(text, at)):
        card = Card(_RANK_OF[found["rank"].lower()], _SUIT_OF[found["sign"]])
        return Token(Kind.CARD, found[0], (card,))
    if not touches_card and (found := _DIGITS.match(text, at)):
        cards = tuple(Card(_RANK_OF[name]) for name in re.findall("10|.", found[0]))
        return Token(Kind.DIGITS, found[0], cards, int(found[0]))
    if found := _CARD.match(text, at):
        suit = found["name"] or found["sign"] or found["letter"]
        card = Card(_RANK_OF[found["rank"].lower()], _SUIT_OF[suit.lower()] if suit else None)
        return Token(Kind.CARD, found[0], (card,), _NUMBER_OF.get(found[0].lower()))
    if found := _SEAT.match(text, at):
        return Token(Kind.SEAT, found[0], word=found[0][0].lower())
    return None


def doubt(written: str, source: Source, fault: str) -> AmbiguousError:
    return AmbiguousError(f"{written} in ", source, f" {fault}")


def _unreadable(text: str, at: int, source: Source, mend: str) -> Exception:
    before, rest = text[:at].lower(), text[at:].lower()
    word = before.rpartition(" ")[2] + rest.split()[0]
    if rest[0] == "x" and not re.search("[b-ik-pr-wyz]{2}", word):
        return doubt("x", source, "stands for any ten-card: give its rank, T, J, Q or K")
    place = f" of {quoted(word)}" if len(word) > 1 else ""
    return NotationError(f"cannot read {quoted(rest[0])}{place} in ", source, f": {mend}")
