"""Text to cards and plays, as people type and paste them. No rule is checked here."""

import unicodedata
from contextlib import suppress
from functools import lru_cache

from crib_peg.cribbage.cards import Cards
from crib_peg.cribbage.errors import NotationError, Source
from crib_peg.cribbage.notation.hand_grammar import read_cards
from crib_peg.cribbage.notation.play_grammar import read_play
from crib_peg.cribbage.notation.written import Written

__all__ = ["LONGEST_TEXT", "Written", "parse_cards", "parse_play", "plain", "tidy"]

LONGEST_TEXT = 1000

_PLAIN_SIGNS = dict(zip("♧♢♡❤♤∗⟶➔➜➝➞➡", "♣♦♥♥♠*→→→→→→", strict=True))


@lru_cache(maxsize=4096)  # a program asks about the same few cards again and again
def parse_cards(text: str, source: Source, sizes: tuple[int, ...] = ()) -> Cards:
    """`sizes`, the numbers of cards that make sense, only tell an ace from the article `a`."""
    return read_cards(plain(text, source), source, sizes)


@lru_cache(maxsize=4096)  # a file's lines are tried for their layout before they are read
def parse_play(text: str, source: Source, pile: tuple[int, ...] = ()) -> tuple[Written, ...]:
    return read_play(plain(text, source), source, pile)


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
