"""From text to cards, plays and scores, as people type and paste them."""

import re
import unicodedata
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

from crib_peg.cribbage.board import GAME
from crib_peg.cribbage.cards import DEALER, HOLD_SIZE, PONE, SEATS, Card, Cards
from crib_peg.cribbage.errors import IllegalError, InputError, NotationError, Source, quoted
from crib_peg.cribbage.notation.hand_grammar import read_cards
from crib_peg.cribbage.notation.play_grammar import Written, read_play
from crib_peg.cribbage.play import IntPair
from crib_peg.cribbage.show import NOTHING

LONGEST_TEXT = 1000

_PLAIN_SIGNS = dict(zip("♧♢♡❤♤∗⟶➔➜➝➞➡", "♣♦♥♥♠*→→→→→→", strict=True))

_SIDE = r"(\*?)\s*([0-9]{1,4})(\s?\*)?"
_SCORE = re.compile(rf"{_SIDE}(?:\s*(?:-+|:|,|/|to)\s*|\s+){_SIDE}")

# Words that mean the same in a flag, at a prompt and in a file. They are compiled when first used.
CUT_WORDS = "cut(?: card)?|starter(?: card)?|turn[- ]?up(?: card)?|up[- ]?card"
_HOLE = r"\b([0-9]{1,3})\b(?![-*])"
_ME_ON = "(?:me:?|i(?:['\"]m| am| was) (?:on|at))"
_THEM_ON = "(?!cut|starter|play|dead|crib|discard)[a-z]+(?::|(?:['\"]s| is| was| are)? (?:on|at))?"
SCORE_IN_WORDS = f"{_ME_ON} {_HOLE}(?:,? and|[,;]|) {_THEM_ON} {_HOLE}"
LEVEL_AT = f"(?:tied|level) (?:at|on) {_HOLE}(?: all)?"
LEVEL_ALL = f"{_HOLE}[- ](?:all|each|apiece)"
SEAT_WORDS = {
    PONE: "pone|p|non[- ]?dealer|(?:his|her|their|opponent['\"]s) (?:deal|crib|box)",
    DEALER: "dealer|d|(?:my own|my|own|your) (?:deal|crib|box)",
}
_NAMES_THE_CUT = rf"(?i)\b(?-i:as (?:the )?)?(?:{CUT_WORDS})\b(?: (?:is|was|of)\b)?"
_SETS_A_CARD_APART = (r"[()\[\]|/;+]|\s-+\s", ",", r"\band\b", r"\s")


@lru_cache(maxsize=4096)  # a program asks about the same few cards again and again
def parse_cards(text: str, source: Source, sizes: tuple[int, ...] = ()) -> Cards:
    """`sizes`, the numbers of cards that make sense, only tell an ace from the article `a`."""
    return read_cards(plain(text, source), source, sizes)


@lru_cache(maxsize=4096)  # a file's lines are tried for their layout before they are read
def parse_play(text: str, source: Source, pile: tuple[int, ...] = ()) -> tuple[Written, ...]:
    return read_play(plain(text, source), source, pile)


class Show(NamedTuple):
    """Some cards to count, as a player gives them."""

    cards: Cards
    cut: Card | None = None  # if it is named or set apart. It is then not among the cards
    is_crib: bool = False


def parse_show(text: str, source: Source) -> Show:
    """As in `3 3 4 5 cut 9`, `(Kh) 2c 4c 6c 8c` or `crib: 2468 with a king cut`."""
    text = " ".join(plain(text, source).replace(":", ";").split())
    is_crib = False
    if label := re.search(r"(?i)\b(?:my )?(?:hand|(crib|box))\b(?: is| was)?", text):
        text, is_crib = f"{text[: label.start()]};{text[label.end() :]}", bool(label[1])
    text = re.sub(r"(?i:\b(?:with|plus)\b)|[,;+](?= ?a \S+$)", " and ", text)
    sizes = (1, HOLD_SIZE, HOLD_SIZE + 1)  # with these, `a 6` is a six wherever it can be
    if not (named := re.search(_NAMES_THE_CUT, text)):
        cards = parse_cards(text, source, sizes)
        cut = _card_set_apart(text)
        if cut is None or cut not in cards or len(cards) != HOLD_SIZE + 1:
            return Show(cards, None, is_crib)
        at = cards.index(cut)
        return Show(cards[:at] + cards[at + 1 :], cut, is_crib)
    before = parse_cards(text[: named.start()], source, sizes)
    after = parse_cards(f"and {text[named.end() :]}", source, sizes)  # so that "a" is an article
    if len(after) == 1 or (after and not before):
        return Show(before + after[1:], after[0], is_crib)
    if len(before) == 1 or (before and not after):
        return Show(before[:-1] + after, before[-1], is_crib)
    raise NotationError("cannot tell which card is the cut: write it last, as in 3345 cut 9")


def _card_set_apart(text: str) -> Card | None:
    """One that is alone in brackets, or that comes first and stands off from all the others."""
    apart = re.findall(r"[(\[]([^()\[\]]*)[)\]]", text)
    if len(apart) != 1:
        apart = []
    for separator in _SETS_A_CARD_APART:
        groups = [group for group in re.split(separator, text.strip("; ")) if group.strip()]
        if len(groups) == 2:
            apart.append(groups[0])
    for group in apart:
        with suppress(InputError):
            if len(cards := parse_cards(group, "the cut", (1,))) == 1:
                return cards[0]
    return None


def seat_named(text: str) -> int | None:
    """The seat that these words give to whoever says them, if they name one."""
    for seat, words in SEAT_WORDS.items():
        if re.fullmatch(f"(?:the )?(?:{words})", text.lower()):
            return seat
    return None


def tidy(text: str, source: Source) -> str:
    """Plain text, in lower case."""
    return plain(text, source).lower()


def plain(text: str, source: Source) -> str:
    """Text without what pasting adds: odd dashes, quotes, widths and invisibles."""
    if len(text) > LONGEST_TEXT:
        raise NotationError(source, f" is longer than the limit of {LONGEST_TEXT:,} characters")
    if text.isascii():
        return text
    with suppress(UnicodeError):  # UTF-8 that a non-UTF-8 locale could not decode
        text = text.encode(errors="surrogateescape").decode()
    return "".join(_plain(char) for char in unicodedata.normalize("NFKC", text))


def _plain(char: str) -> str:
    category = unicodedata.category(char)
    if category == "Cf" or "\ufe00" <= char <= "\ufe0f":
        return " " if char == "\u200b" else ""
    if category == "Pd" or char == "−":
        return "-"
    if category in ("Pi", "Pf") or char in "„‚":
        return '"'
    return _PLAIN_SIGNS.get(char, char)


class Score(NamedTuple):
    """A score as people write it: mine first, and a * beside the dealer's."""

    mine: int
    theirs: int
    seat: int | None  # mine, if a * marked the dealer

    def by_seat(self, seat: int) -> IntPair:
        return (self.mine, self.theirs) if seat == PONE else (self.theirs, self.mine)

    def check_seat(self, seat: int | None) -> None:
        """Refuse a seat of mine that the * contradicts."""
        if seat is not None and self.seat not in (None, seat):
            raise InputError(
                f"you are {SEATS[seat]}, but the score's * says not: "
                "it marks the dealer, and your score comes first",
                field="score",
            )


def write_score(board: IntPair, seat: int) -> str:
    """A board by seat, with this seat's score first."""
    return f"{board[seat]}-{board[1 - seat]}"


def parse_score(text: str, source: Source, *, may_be_won: bool = False) -> Score:
    words = " ".join(tidy(text, source).split()).strip(" \"'().")
    found = _SCORE.fullmatch(words) or _SCORE.fullmatch(_in_figures(words))
    if found is None:
        mend = "write yours first, like 117-111, or '117*-111' if you dealt"
        raise NotationError(f"cannot read {quoted(text)} as ", source, f": {mend}")
    i_deal, they_deal = found[1] or found[3], found[4] or found[6]
    if i_deal and they_deal:
        raise NotationError(source, " has a * on both sides: it marks the dealer")
    scores = int(found[2]), int(found[5])
    if not may_be_won:
        check_unfinished(scores, source)
    return Score(*scores, seat=DEALER if i_deal else PONE if they_deal else None)


def _in_figures(words: str) -> str:
    """A score such as `me 95, him 100` or `60 all`, as 95-100 or 60-60."""
    for phrase in (SCORE_IN_WORDS, LEVEL_AT, LEVEL_ALL):
        if found := re.fullmatch(phrase, words):
            return f"{found[1]}-{found.groups()[-1]}"
    return words


def check_unfinished(scores: IntPair, source: Source) -> None:
    if max(scores) >= GAME:
        raise IllegalError("the game is already won at ", source, f" {scores[0]}-{scores[1]}")


def parse_points(text: str) -> int:
    """What a player says that a card or a show counts. No hand counts 19, so that means 0."""
    word = tidy(text, "the points").strip(" .!")
    if word in ("none", "nothing", "zero", "nineteen"):
        return 0
    found = re.fullmatch(r"(?:for )?([0-9]{1,2})\s*(?:points?|pts?|p)?", word)
    if found is None:
        raise NotationError(f"give the points as a number, not {quoted(text)}")
    points = int(found[1])
    return 0 if points == NOTHING else points
