"""Find the deals in typed or pasted text, and the labelled parts of each. No rule is checked."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from crib_peg.cribbage.cards import HOLD_SIZE
from crib_peg.cribbage.errors import InputError, NotationError
from crib_peg.cribbage.notation.tokens import parse_play, tidy
from crib_peg.system.text import TextLine

_LABELS = {
    "pone": "pone(?:'s|\"s)?(?: hand)?",
    "dealer": "dealer(?:'s|\"s)?(?: hand)?",
    "hand": "(?:my )?hand|me|(?:i )?(?:kept|keep|held|hold)|i had",
    "theirs": "their hand|opponent|them",
    "dealt": "dealt",
    "dead": "dead|discards?|crib|(?:i )?(?:discarded|toss(?:ed)?|threw)",
    "cut": "cut(?: card)?|starter",
    "score": "(?:start[-_ ])?score",
    "play": "played|play|pegging",
}
_LABEL = re.compile(
    "(?:--|(?<![a-z]))(?:"
    + "|".join(f"(?P<{key}>{words})" for key, words in _LABELS.items())
    + ")(?![a-z]) ?[:=]?"
)
_COMMENT = re.compile(r"^#.*|\s#\s.*")
_NUMBERING = re.compile(
    r"^(?:crib-peg\b|(?:hand|game) ?#?[0-9]{1,2} ?(?:[.:)]|$)|deal ?#?[0-9]+ ?[.:)]?|[0-9]+[.):] )"
)
# Phrases, and the plain form that each stands for.
_PHRASES = {
    r"--score\b ?=?": " score now ",  # the flag is the board after the play
    r"\(?\bi (?:was|am) (?:the )?(pone|dealer)\b\)?": r" \1 ;",
    r"\(?\b(?:i dealt|my deal)\b\)?": " dealer ;",
    r"\b(cut|starter) (?:was|is) (?:an? (?=\w)|the )?": r"\1 ",
    r"\b(?:and|the|was|is)\b": " ",
}
_FOUR_CARDS = re.compile(r"(?:(?:10|[a2-9tjqk])[- ,]?){4}\b")
_DASHED_CARDS = re.compile(r"\b(?:10|[a2-9tjqk])(?:-(?:10|[a2-9tjqk])){3}\b")
_CARDS = 2 * HOLD_SIZE

Part = tuple[str, str]  # a key of `_LABELS`, and its text


class Draft(NamedTuple):
    fields: list[Part]
    lines: list[int]  # of each field

    def has(self, key: str) -> bool:
        return any(each == key for each, _ in self.fields)


def find_drafts(lines: Sequence[TextLine], problems: list[TextLine]) -> Iterator[Draft]:
    """A deal runs until one of its labels comes again, or until its play is given.

    In a file that ends on a cut or a score, those follow their play instead.
    """
    rows: list[tuple[int, list[Part]]] = []
    for line in lines:
        try:
            fields = _fields(line.text)
        except NotationError as error:
            problems.append(TextLine(line.number, str(error)))
            continue
        if fields and (rows or not _is_title(fields)):
            rows.append((line.number, fields))
    trailing = bool(rows) and all(key in ("cut", "score") for key, _ in rows[-1][1])
    draft = Draft([], [])
    for number, fields in rows:
        if _continues_play(draft, fields):
            draft.fields[-1] = ("play", f"{draft.fields[-1][1]} {fields[0][1]}")
            continue
        if (draft.has("play") and not trailing) or any(
            key != "dead" and draft.has(key) for key, _ in fields
        ):
            yield draft
            draft = Draft([], [])
        draft.fields.extend(fields)
        draft.lines.extend([number] * len(fields))
    if draft.fields:
        yield draft


def _fields(text: str) -> list[Part]:
    text = " ".join(tidy(_COMMENT.sub("", text), "the line").split())
    text = _NUMBERING.sub("", text.lstrip(">*-• ") if not text.startswith("--") else text)
    for phrase, plain in _PHRASES.items():
        text = re.sub(phrase, plain, text)
    labels = list(_LABEL.finditer(text))
    ends = [label.start() for label in labels] + [len(text)]
    fields = [("", text[: ends[0]])]
    fields += [
        (m.lastgroup or "", text[m.end() : end]) for m, end in zip(labels, ends[1:], strict=True)
    ]
    fields = [(key, value.strip(" ,;|.\"'=_~")) for key, value in fields]
    return [(key or "play", value) for key, value in fields if key or value.strip("-* ")]


def _is_title(fields: list[Part]) -> bool:
    """Words with no cards or score among them, before the first deal."""
    if any(_has_substance(*field) for field in fields):
        return False
    text = " ".join(value for _, value in fields)
    wordy = sum(len(word) > 2 for word in text.split() if word.isalpha()) * 4 > len(text.split())
    return wordy and not _DASHED_CARDS.search(text)


def _has_substance(key: str, value: str) -> bool:
    if key == "score":
        return bool(re.match("now|[0-9*]", value))
    with suppress(InputError):
        return len(parse_play(value, "the play")) > (key == "play")
    return key != "play" and bool(_FOUR_CARDS.match(value))


def _continues_play(draft: Draft, fields: list[Part]) -> bool:
    """Whether this line is the rest of a play that was wrapped."""
    if [key for key, _ in draft.fields[-1:] + fields] == ["play", "play"] and draft.fields:
        with suppress(InputError):
            written = parse_play(f"{draft.fields[-1][1]} {fields[0][1]}", "the play")
            return sum(item.card is not None for item in written) <= _CARDS
    return False
