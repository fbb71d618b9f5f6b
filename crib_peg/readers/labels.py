"""The labels of a deal's parts, in a typed line or over a column, and a line split at them."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from crib_peg.cribbage.cards import DEALER, DEALT_SIZE, PONE, SEATS
from crib_peg.cribbage.errors import InputError
from crib_peg.cribbage.notation.tokens import (
    CUT_WORDS,
    LEVEL_ALL,
    LEVEL_AT,
    SCORE_IN_WORDS,
    parse_cards,
    plain,
    seat_named,
)
from crib_peg.system.text import TextLine

OWNERS = (*SEATS, "hand", "theirs")  # the keys that name somebody's cards
UNLABELLED = ""
LABELS = {
    "pone": "pone(?:'s|\"s)?(?: hand)?",
    "dealer": "dealer(?:'s|\"s)?(?: hand)?",
    "hand": "(?:my )?hand|me|(?:i )?(?:kept|keep|held|hold)|i had",
    "theirs": "their hand|theirs|opponent(?:(?:'s|\"s)? hand)?|them",
    "dealt": "(?:i was )?dealt",
    "dead": "dead|discards?|(?:i )?(?:discarded|toss(?:ed)?|threw|thrown)",
    "crib": "crib",
    "cut": CUT_WORDS,
    "score_now": "score[ _]now",
    "score": "(?:start[-_ ])?score",
    "play": "played|play|pegging",
}

_WHOSE = {
    "hand": "my|mine|me|your|our|player",
    "theirs": "theirs?|opponent|opp",
    "pone": "pone|non ?dealer",
    "dealer": "dealer",
}
_KEPT = "hand(?: cards)?|cards|(?:cards |hand )?(?:kept|keep|held|hold)(?: cards| hand)?"
_DEALT = "(?:cards|hand) dealt|dealt (?:cards|hand)"
_DISCARDS = (
    "(?:cards |crib )?(?:dead|discard(?:s|ed)?|toss(?:ed)?|thrown?)(?: cards| to crib)?"
    "|(?:cards )?to crib"
)
# What may head a column, or be typed before a colon. The words are as `words_of` gives them.
HEADINGS = {
    **{f"{owner}_dead": f"(?:{whose}) (?:{_DISCARDS})" for owner, whose in _WHOSE.items()},
    **{f"{owner}_dealt": f"(?:{whose}) (?:{_DEALT})" for owner, whose in _WHOSE.items()},
    **{f"{owner}_score": f"(?:{whose}) score" for owner, whose in _WHOSE.items()},
    "hand": f"{LABELS['hand']}|mine|(?:(?:{_WHOSE['hand']}) )?(?:{_KEPT})",
    "dealt": f"dealt|{_DEALT}",
    "dead": f"{LABELS['dead']}|{_DISCARDS}",
    "crib": "(?:my |own )?crib(?: cards)?",
    "theirs": f"them|theirs|opponent|(?:{_WHOSE['theirs']}) (?:{_KEPT})",
    **{seat: f"(?:{_WHOSE[seat]})(?: (?:{_KEPT}))?" for seat in SEATS},
    "cut": CUT_WORDS,
    "score_now": "score now",
    "score": "(?:start |starting )?scores?|score before|board",
    "play": "(?:the |cards )?(?:plays?|played|pegging)(?: order| sequence| cards| as printed)?",
}
SEAT_QUESTIONS = {
    "seat": "(?:my )?(?:seat|role|position)",
    "who_deals": "whose (?:crib|deal|box)|who (?:dealt|deals)|crib owner|dealt by",
    "i_deal": "i dealt|my (?:deal|box)|(?:is|am i|was i) (?:the )?dealer|is my crib",
}
_ANY_HEADING = "|".join(f"(?P<{key}>{words})" for key, words in (HEADINGS | SEAT_QUESTIONS).items())
_SEAT_ASKED_ABOUT = {"pone": PONE} | dict.fromkeys(
    ("dealer", "crib", "who_deals", "i_deal"), DEALER
)
_IS_MINE = dict.fromkeys(("me", "mine", "my", "own", "yes", "y", "true", "x"), True)
_IS_MINE |= dict.fromkeys(("them", "theirs", "their", "him", "his", "her", "hers"), False)
_IS_MINE |= dict.fromkeys(("opponent", "opp", "no", "n", "false"), False)

_ANY_LABEL = "|".join(f"(?P<{key}>{words})" for key, words in LABELS.items())
_OWNED = f"(?P<owned>(?:{'|'.join(OWNERS)})_(?:dead|dealt|score))"  # as `HEADINGS` has them
_LABEL = re.compile(f"(?:--|(?<![a-z]))(?:{_OWNED}|{_ANY_LABEL})(?![a-z]) ?[:=]?", re.IGNORECASE)
_ALONE = f"(?= ?(?:[.,;)]|$|(?:{'|'.join(LABELS.values())})(?![a-z])))"
_I_WAS = f"^as|i (?:was|am)|i['\"]m|{SEAT_QUESTIONS['seat']} ?[:=]?"
_THEY = "(?:he|she|they|(?:my )?opponent)"
_IT_WAS = "(?:it (?:was|is) |(?:in)?to )?"
_MY_DEAL = (
    f"i dealt(?! ?[:=?])|(?:my own|my|own|your) (?:deal|crib|box){_ALONE}|dealer:? me{_ALONE}"
)
_THEIR_DEAL = (
    f"(?:his|her|their|opponent['\"]s) (?:deal|crib|box)|{_THEY} dealt|dealer:? (?:him|her|them)"
    f"|{_THEY} (?:was|is|were|are) (?:the )?dealer|pone:? me"
)
_SCORE_LABEL = rf"(?:(?:--start-|\b)(?:{HEADINGS['score']})[:= \"']*|(?<!now )\b)"
# Phrases, and the plain form that each stands for.
_PHRASES = [
    (re.compile(phrase, re.IGNORECASE), meaning)
    for phrase, meaning in {
        r"--score\b[ =\"']*": " score now ",  # the flag is the board after the play
        r"\bnon[- ]?dealer\b": "pone",
        rf"(?:\(|--)?\b(?:{_I_WAS}) ?(?:the )?(pone|dealer)\b[:)]?": r" \1 ;",
        rf"\(?\b{_IT_WAS}(?:{_MY_DEAL})\b\)?": " dealer ;",
        rf"\(?\b{_IT_WAS}(?:{_THEIR_DEAL}){_ALONE}\)?": " pone ;",
        f"score now {SCORE_IN_WORDS}": r"score now \1-\2",
        f"{_SCORE_LABEL}{SCORE_IN_WORDS}": r" hand_score \1 theirs_score \2 ;",
        f"{_SCORE_LABEL}{LEVEL_AT}": r" score \1-\1 ;",
        f"{_SCORE_LABEL}{LEVEL_ALL}{_ALONE}": r" score \1-\1 ;",
        r"\b(cut|starter) (?:was|is) (?:an? (?=\w)|the )?": r"\1 ",
    }.items()
]
_BEFORE_A_COLON = re.compile(
    r"""(?<![a-z])(?P<words>[a-z][a-z'"_ -]{0,40})(?P<sign>[:=?]+)"""
    r"(?:\s?(?P<answer>(?!x)[a-z01]+)(?=\s?(?:[.,;|)]|$)))?",
    re.IGNORECASE,
)
_BETWEEN_CAMEL_WORDS = re.compile("(?<=[a-z0-9])(?=[A-Z][a-z])")
_PUNCTUATION = " ,;|.\"'=_~"
_LINKING_WORD = r"(?<!\S)(?:and|the|was|is)(?!\S)"
_LINKING_ENDS = re.compile(rf"^(?:{_LINKING_WORD} ?)+|(?: {_LINKING_WORD})+$", re.IGNORECASE)
_OWN_SCORE = re.compile(r"\(\s*(\*?\s*[0-9]{1,3}\s*\*?)\s*\)[ :]*(.*)")
_WITH_DISCARDS = re.compile(r"([^()]+)\(([^()]+)\)\W*")


class Part(NamedTuple):
    """Its key is one of `HEADINGS`, or seat, or remark."""

    key: str
    text: str
    line: TextLine
    cell: str = ""  # such as D3, in a spreadsheet
    more_lines: tuple[int, ...] = ()  # where its label or its text runs over several

    @property
    def lines(self) -> tuple[int, ...]:
        return (self.line.number, *self.more_lines)


def split_labels(text: str, line: TextLine) -> list[Part]:
    """The parts of a line's plain text. Anything before the first label is `UNLABELLED`."""
    for phrase, meaning in _PHRASES:
        text = phrase.sub(meaning, text)
    text = _BEFORE_A_COLON.sub(_as_plain_label, text)
    parts = []
    key, start = UNLABELLED, 0
    for label in _LABEL.finditer(text):
        if not _is_in_a_play(key, label, text):
            parts.append(Part(key, _trimmed(text[start : label.start()]), line))
            key, start = (label["owned"] or label.lastgroup or UNLABELLED).lower(), label.end()
    parts.append(Part(key, _trimmed(text[start:]), line))
    return parts if parts[0].text.strip("-* ") else parts[1:]


def _as_plain_label(found: re.Match[str]) -> str:
    """Rewrite the longest heading that ends at a colon, as in `Cards kept:` or `My crib? No`."""
    words, answer = found["words"].split(), found["answer"] or ""
    for start in range(len(words)):
        before, key = " ".join(words[:start]), heading_key(words_of(" ".join(words[start:])))
        if key and (seat := seat_answered(key, answer)) is not None:
            return f"{before} {SEATS[seat]} ;"
        if key in HEADINGS and "?" not in found["sign"]:
            return f"{before} {key}: {answer}"
    return found[0]


def words_of(heading: str) -> str:
    """In lower case, without punctuation."""
    text = _BETWEEN_CAMEL_WORDS.sub(" ", plain(heading, "the heading")).lower()
    return " ".join(re.findall(r"[^\W_]+|#", re.sub(r"['\"]s\b", " ", text)))


def heading_key(words: str) -> str | None:
    """The key of `HEADINGS` or of `SEAT_QUESTIONS` that these words mean."""
    found = re.fullmatch(_ANY_HEADING, words)
    return found.lastgroup if found else None


def seat_answered(key: str, answer: str) -> int | None:
    """My seat, if the answer under this heading gives it, as `me` does under `Dealer`."""
    if key == "seat":
        return seat_named(answer)
    is_mine = _IS_MINE.get(answer.lower())
    if key == "i_deal" and answer in ("0", "1"):  # under another, 1 could be player 1 or an ace
        is_mine = answer == "1"
    if key not in _SEAT_ASKED_ABOUT or is_mine is None:
        return None
    return _SEAT_ASKED_ABOUT[key] if is_mine else 1 - _SEAT_ASKED_ABOUT[key]


def _is_in_a_play(key: str, label: re.Match[str], text: str) -> bool:
    """Whether this names who played one card, as in `play pone: 8, dealer: J`."""
    if key != "play" or label.lastgroup not in SEATS:
        return False
    following = _LABEL.search(text, label.end())
    value = text[label.end() : following.start() if following else None]
    return count_cards(value.partition("(")[0]) == 1


def _trimmed(text: str) -> str:
    return _LINKING_ENDS.sub("", " ".join(text.strip(_PUNCTUATION).split())).strip(_PUNCTUATION)


def split_own_score(part: Part) -> tuple[str, str]:
    """The score and the rest of a seat's `(95*): 25JK`. Either may be empty."""
    found = _OWN_SCORE.fullmatch(part.text)
    return (found[1], found[2]) if found and part.key in SEATS else ("", part.text)


def split_discards(text: str) -> tuple[str, str]:
    """The hand and any discards of `AA68 (9Q)`."""
    found = _WITH_DISCARDS.fullmatch(text)
    return (found[1], found[2]) if found else (text, "")


def simple_parts(part: Part) -> Iterator[Part]:
    """Take apart `dealer (95*): 25JK (78)`, and tell a seat alone from a seat's cards."""
    if part.key not in OWNERS:
        yield part
        return
    score, cards = split_own_score(part)
    if score:
        yield part._replace(key=f"{part.key}_score", text=score)
    if part.key in SEATS and not cards.strip("-() "):
        if not score:
            yield part._replace(key="seat", text=part.key)
        return
    kept, discards = split_discards(cards)
    yield part._replace(text=kept)
    if discards:
        yield part._replace(key="dead", text=discards)


def with_owners(parts: Sequence[Part]) -> Iterator[tuple[Part, str]]:
    """Each part, and the hand that it names, or else the hand last named, or else the first."""
    owner = next((part.key for part in parts if part.key in OWNERS), "hand")
    for part in parts:
        if part.key in OWNERS:
            owner = part.key
        named, _, kind = part.key.partition("_")
        if kind in ("dead", "dealt"):
            yield part._replace(key=kind), named
        else:
            yield part, owner


def subjects(parts: Sequence[Part]) -> set[str]:
    """What these parts are about. A deal has each subject at most once."""
    told = set()
    for part, owner in with_owners(parts):
        if part.key in ("dead", "dealt", "crib"):
            told.add(f"{owner} {part.key}")
        elif part.key in OWNERS and count_cards(part.text) == DEALT_SIZE:
            told.add(f"{owner} dealt")
        elif part.key in ("score", "score_now"):
            told.update(f"{owner}_score" for owner in OWNERS)
        elif part.key != "remark":
            told.add(part.key)
    return told


def count_cards(text: str) -> int:
    """How many cards the text is, or 0 if it is not cards."""
    try:
        return len(parse_cards(text, "the cards"))
    except InputError:
        return 0
