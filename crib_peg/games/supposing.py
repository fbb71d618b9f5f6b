"""What the user supposes of the opponent's cards: `what if they have 5 but no 7`."""

import re

from crib_peg.cribbage.errors import AmbiguousError, Field, InputError
from crib_peg.inference.statements import Ranks, Statement, parse_ranks

_THEY = re.compile(r"what ?if (?:they|he|she) (?=ha[sv]|hold|lack|do)")
_LACKS = re.compile(
    r"lacks?|(?:do|does) ?(?:n't|nt|not) (?:have|hold)|(?:(?:have|has|holds?) )?no\b"
)
_HAS = re.compile(r"(?:have|has|holds?)(?: got)?")
_ARTICLE = re.compile(r"^(?:an?|any|the) (?=\S+$)")


def read_statement(text: str) -> Statement | None:
    """None if the text is no such question."""
    asked = _THEY.match(text)
    if asked is None:
        return None
    rest = text[asked.end() :].strip(" ?")
    lacked = ""
    if denial := _LACKS.search(rest):
        rest, lacked = rest[: denial.start()], rest[denial.end() :]
        if _HAS.search(lacked):
            raise AmbiguousError("say what they have first: what if they have 5 but no 7")
    had = re.sub(r"\b(?:and|but) $", "", _HAS.sub("", rest, count=1))
    statement = Statement(_ranks(had, "has"), _ranks(lacked.replace(" or ", " "), "lacks"))
    if not (statement.has.size or statement.lacks.size):
        raise InputError("give their ranks: what if they have 5, or what if they lack 78")
    return statement


def _ranks(text: str, key: str) -> Ranks:
    """After a verb, the `a` of `a 5` is an article."""
    return parse_ranks(_ARTICLE.sub("", text.strip(" ,")), Field(key))
