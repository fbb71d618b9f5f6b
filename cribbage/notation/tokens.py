"""Text to cards and plays, as people type and paste them. No rule is checked here."""

import re
import unicodedata
from collections.abc import Iterator
from contextlib import suppress
from itertools import accumulate
from typing import NamedTuple

from crib_peg.cribbage.cards import DEALER, PONE, RANK_NAMES, RANKS, SUITS, VALUES, Card
from crib_peg.cribbage.errors import AmbiguousError, NotationError, Source, quoted

LONGEST_TEXT = 1000

_SUIT_WORDS = ("club", "diamond", "heart", "spade")
_SUIT_SIGNS = dict(zip("♧♢♡❤♤", "♣♦♥♥♠", strict=True))
_SUIT_OF = {name: suit for names in (SUITS, "♣♦♥♠", _SUIT_WORDS) for suit, name in enumerate(names)}
_RANK_OF = {name: rank for names in (RANKS.lower(), RANK_NAMES) for rank, name in enumerate(names)}
_RANK_OF |= {"1": RANKS.index("A"), "10": RANKS.index("T"), "deuce": RANKS.index("2")}
_RANK = "|".join(sorted(_RANK_OF, key=len, reverse=True))

_GAP = r"""[\s,;.\-+/|_?!"'`\[\]>→]+"""
_CARD = rf"""(?P<rank>{_RANK})
    (?: \s*(?:of\s+)?(?P<word>{"|".join(_SUIT_WORDS)})s?
      | \s*(?P<sign>[♣♦♥♠])
      | (?:\s(?=[cdhs](?![a-z0-9])))?(?P<letter>[cdhs])(?!\s*:) )?"""
_MARK = rf"(?P<mark>pone|dealer|p|d)(?:\s*:|(?=(?:{_RANK})))"
_FIGURES = r"\(\s*(?P<total>[0-9]{1,3})\s*(?:(?:-+|for|[,/:])\s*(?P<points>[0-9]{1,3})\s*)?\)"
_BARE_COUNT = re.compile(
    r"(?<![^\s,;\[])(?:(?P<two_cards>2[2-9])|(?:1[1-9]|2[0-9]|3[01])(?:-[0-9]{1,2})?)(?![^\s,;\]])"
)
_CARDS = re.compile(rf"{_GAP}|[()]|{_CARD}", re.VERBOSE)
_PLAY = re.compile(
    rf"{_GAP}|\(\s*last(?:\s+card)?\s*\)|for\s*(?P<pegs>[0-9]{{1,2}})(?![0-9])"
    rf"|(?P<go>go|\(\s*go\s*\))|{_FIGURES}|{_CARD}|{_MARK}",
    re.VERBOSE,
)


class Written(NamedTuple):
    """A card or go of the play, with what was written beside it."""

    card: Card | None  # None is a go
    seat: int | None = None
    total: int | None = None
    points: int | None = None


def tidy(text: str, source: Source) -> str:
    """Lower-case text without what pasting adds: odd dashes, quotes, widths and invisibles."""
    if len(text) > LONGEST_TEXT:
        raise NotationError(source, f" is longer than the limit of {LONGEST_TEXT:,} characters")
    with suppress(UnicodeError):  # UTF-8 that a non-UTF-8 locale could not decode
        text = text.encode(errors="surrogateescape").decode()
    return "".join(_plain(char) for char in unicodedata.normalize("NFKC", text).lower())


def parse_cards(text: str, source: Source) -> tuple[Card, ...]:
    tokens = _tokens(_CARDS, text, source, f"cards are {RANKS}, with an optional suit c, d, h or s")
    return tuple(_card(token) for token in tokens if token["rank"])


def parse_play(text: str, source: Source) -> tuple[Written, ...]:
    _refuse_bare_counts(tidy(text, source), source)
    written: list[Written] = []
    seat = None
    for token in _tokens(_PLAY, text, source, "write the play like 8 J 6 5 A A (31-4) 2"):
        if token["rank"] or token["go"]:
            written.append(Written(_card(token) if token["rank"] else None, seat))
            seat = None
        elif token["mark"]:
            if seat is not None:
                break
            seat = PONE if token["mark"].startswith("p") else DEALER
        elif token["pegs"] and written and written[-1].card:
            written[-1] = written[-1]._replace(points=int(token["pegs"]))
        elif token["total"]:
            _attach_figures(written, token, source)
    if seat is not None:
        raise NotationError(source, " has a p: or d: with no card after it")
    return tuple(written)


def _refuse_bare_counts(text: str, source: Source) -> None:
    """Among spaced cards, 15 or 31-2 is a count that would be misread as more cards."""
    outside = re.sub(_FIGURES, " ", text)
    for found in _BARE_COUNT.finditer(outside):
        before = outside[: found.start()]
        if found["two_cards"] and not _may_count(before, int(found[0])):
            continue  # from 22 up, two digits are as likely to be a 2 and another card
        if before.strip(" \t\"'[-"):
            raise AmbiguousError(
                f"{found[0]} in ",
                source,
                f" could be a count or cards: write ({found[0]}) for a count, "
                "or put a space between cards (J, Q and K are letters)",
            )


def _may_count(play: str, total: int) -> bool:
    """Whether the last few cards of the play add up to this."""
    values = [VALUES[_card(token).rank] for token in _PLAY.finditer(play) if token["rank"]]
    return total in accumulate(reversed(values))


def _attach_figures(written: list[Written], token: re.Match[str], source: Source) -> None:
    cards = [index for index, item in enumerate(written) if item.card]
    if not cards or (written[cards[-1]].total is not None and written[-1].card):
        raise NotationError(source, f" has {token[0]} with no card of its own before it")
    points = None if token["points"] is None else int(token["points"])
    earlier = written[cards[-1]]
    if earlier.points is not None:  # "7 (29-2) go (29-1)" splits one card's points
        points = earlier.points + (points or 0)
    written[cards[-1]] = earlier._replace(total=int(token["total"]), points=points)


def _plain(char: str) -> str:
    category = unicodedata.category(char)
    if category == "Cf" or "\ufe00" <= char <= "\ufe0f":
        return " " if char == "\u200b" else ""
    if category == "Pd" or char == "−":
        return "-"
    if category in ("Pi", "Pf") or char in "„‚":
        return '"'
    return _SUIT_SIGNS.get(char, char)


def _tokens(
    pattern: re.Pattern[str], text: str, source: Source, mend: str
) -> Iterator[re.Match[str]]:
    text = tidy(text, source)
    at = 0
    while at < len(text):
        token = pattern.match(text, at)
        if token is None:
            if text[at] == "x":
                raise AmbiguousError(
                    "x in ", source, " stands for any ten-card: give its rank, T, J, Q or K"
                )
            word = text[:at].rpartition(" ")[2] + text[at:].split()[0]
            place = f" of {quoted(word)}" if len(word) > 1 else ""
            raise NotationError(f"cannot read {quoted(text[at])}{place} in ", source, f": {mend}")
        yield token
        at = token.end()


def _card(token: re.Match[str]) -> Card:
    suit = token["word"] or token["sign"] or token["letter"]
    return Card(_RANK_OF[token["rank"]], _SUIT_OF[suit] if suit else None)
