"""What the heading of a spreadsheet's column says that it holds."""

import re
from collections.abc import Sequence

from crib_peg.cribbage.notation.tokens import LONGEST_TEXT, plain
from crib_peg.readers.labels import LABELS, count_cards
from crib_peg.readers.titles import has_words

_WHOSE = {
    "pone": "pone",
    "dealer": "dealer",
    "hand": "my|mine|me|your|our",
    "theirs": "theirs?|opponent|opp",
}
_CARDS = "hand|cards|hold|keep|kept"
_DISCARDS = "dead|discards?|toss|throw|crib"
# In the order that a deal's parts are made, so that discards follow the hand that they are from.
HEADINGS = {
    "hand": f"{LABELS['hand']}|mine|(?:{_WHOSE['hand']}) (?:{_CARDS})|cards kept",
    "dealt": "dealt|cards dealt|dealt cards",
    "dead": f"{LABELS['dead']}|(?:{_WHOSE['hand']}) (?:{_DISCARDS})|throw|thrown",
    "crib": "crib(?: cards)?",
    "theirs": f"them|theirs|opponent|(?:{_WHOSE['theirs']}) (?:{_CARDS})",
    "theirs_dead": f"(?:{_WHOSE['theirs']}) (?:{_DISCARDS})",
    "pone": f"pone(?: (?:{_CARDS}))?",
    "pone_dead": f"pone (?:{_DISCARDS})",
    "dealer": f"dealer(?: (?:{_CARDS}))?",
    "dealer_dead": f"dealer (?:{_DISCARDS})",
    "seat": "(?:my )?(?:seat|role|position)",
    "who_dealt": "whose (?:crib|deal|box)|who (?:dealt|deals)|crib owner",
    "cut": f"{LABELS['cut']}|turn ?up|up ?card",
    "score_now": "score now",
    "score": "(?:start |starting )?scores?|score before|board",
    **{f"{owner}_score": f"(?:{whose}) score" for owner, whose in _WHOSE.items()},
    "play": "(?:the )?(?:plays?|played|pegging)(?: order| sequence| as printed)?|cards played",
}
_HEADING = "|".join(f"(?P<{key}>{words})" for key, words in HEADINGS.items())
_LONGEST_HEADING = 60
_BETWEEN_CAMEL_WORDS = re.compile("(?<=[a-z])(?=[A-Z][a-z])")
_REMARK = re.compile(r"\((.*)\)")
# A remark in parentheses that leaves a heading's meaning as it was.
_PLAIN_REMARK = re.compile(
    r"(?:\b(?:[246]|two|four|six|cards?|ranks?|suits?|with|kept|optional|if|known|in|order|all|both"
    r"|players|start|before|the|cut|deal|of|at|(?:mine|me|my score|yours) first|me them)\b ?)*"
)
# Those over numbers or cards that tell nothing of how a deal was dealt and played.
_ASIDE = re.compile(
    r"#|\b(?:no|number|id|index|row|deal|game|round|table|week|match|season|date|time|year|notes?"
    r"|comments?|remarks?|points?|pts|pegged|pegs|total|result|final|won|wins|lost|spread|count"
    r"|best|advice|(?:hand|crib) score)\b"
)


def is_header(cells: Sequence[str]) -> bool:
    keys = {key_of(cell) for cell in cells} - {None}
    others = [cell for cell in cells if not key_of(cell) and len(cell) <= LONGEST_TEXT]
    if any(count_cards(cell) for cell in others if not has_words(cell) and len(cell) > 2):
        return False  # "pone, AA68, dealer, 25JK" is a typed deal
    return len(keys) > 1 or (keys == {"play"} and any(map(has_words, others)))


def key_of(heading: str) -> str | None:
    """One of HEADINGS. `Hand (opponent)` is the opponent's hand."""
    remark = _remark(heading)
    for words in (f"{remark} {words_of(heading)}", words_of(heading)):
        if found := re.fullmatch(_HEADING, words):
            return found.lastgroup
    return None


def unknown_remark(heading: str) -> str | None:
    """That of `Score (dealer first)`, which may change what the heading means."""
    remark = _remark(heading)
    is_read = re.fullmatch(_HEADING, f"{remark} {words_of(heading)}")
    return None if is_read or _PLAIN_REMARK.fullmatch(remark) else remark


def is_an_aside(heading: str) -> bool:
    return bool(_ASIDE.search(words_of(heading)))


def words_of(heading: str) -> str:
    """In lower case, without punctuation or a remark in parentheses."""
    if len(heading) > _LONGEST_HEADING:
        return ""
    text = _BETWEEN_CAMEL_WORDS.sub(" ", plain(heading, "the heading")).lower()
    text = re.sub(r"['\"]s\b", " ", _REMARK.sub(" ", text))
    return " ".join(re.findall(r"[^\W_]+|#", text))


def _remark(heading: str) -> str:
    found = _REMARK.search(heading[:_LONGEST_HEADING])
    return words_of(found[1]) if found else ""
