"""What the user supposes of the opponent's cards: `what if they have 5 but no 7`."""

import re

from crib_peg.cribbage.errors import AmbiguousError, Field, InputError
from crib_peg.inference.statements import Ranks, Statement, parse_ranks

_THEY = re.compile(r"what ?if (?:they|he|she) (?=ha[sv]|hold|lack|do)")
_LACKS = re.compile(
    r"lacks?|(?:do|does) ?(?:n't|nt|not) (?:have|hold)|(?:(?:have|has|holds?) )?no\b"
)
_HAS = re.compile(r"(?:have|has|holds?)(?: got)?")
_CAPITAL_A = re.compile(r"\bA +(?!or |and |but )\w+\W*$")
_JOINER = re.compile(r",|\b(?:and|or|nor|but)\b")
_ARTICLE = re.compile(r"^(?:a|an|any|the) (?=\S+$)")


def read_statement(text: str, typed: str) -> Statement | None:
    """None if the text is no such question. `typed` is the same before it was put in lower case."""
    asked = _THEY.match(text)
    if asked is None:
        return None
    if _CAPITAL_A.search(typed):
        raise AmbiguousError("that A could be an ace or the word: write A5 for both cards, or 5")
    rest = text[asked.end() :].strip(" ?")
    lacked = ""
    if denial := _LACKS.search(rest):
        rest, lacked = rest[: denial.start()], rest[denial.end() :]
        if _HAS.search(lacked):
            raise AmbiguousError("say what they have first: what if they have 5 but no 7")
    if re.search(r"\bor\b", rest):
        raise AmbiguousError("suppose one holding at a time: what if they have 5, and then 6")
    had = _HAS.sub("", rest, count=1)
    statement = Statement(_ranks(had, "has"), _ranks(lacked, "lacks"))
    if not (statement.has.size or statement.lacks.size):
        raise InputError("give their ranks: what if they have 5, or what if they lack 78")
    return statement


def _ranks(text: str, key: str) -> Ranks:
    """The `a` of `a 5` is an article. The answer says what was taken, and `A5` is both cards."""
    parts = [_ARTICLE.sub("", part.strip()) for part in _JOINER.split(text)]
    found = [parse_ranks(part, Field(key)) for part in parts]
    named = sorted(rank for ranks in found for rank in ranks.named)
    return Ranks(tuple(named), sum(ranks.any_tens for ranks in found))
