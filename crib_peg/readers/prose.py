"""Tell a title, which may be passed over, from a sentence that says something about a deal."""

import re

# The long patterns are left for `re` to compile when first used, since most files need none.
_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}\.?"
_YEAR = "(?:19|20)[0-9]{2}"
_TIME = "[0-9]{1,2}:[0-9]{2}(?::[0-9]{2})?"
_FULL_DATE = rf"""(?: {_YEAR}[-/.][0-9]{{1,2}}[-/.][0-9]{{1,2}}
                    | [0-9]{{1,2}}[-/.][0-9]{{1,2}}[-/.]{_YEAR} )(?:[\st]{_TIME})?"""
_FLAGS = re.VERBOSE | re.IGNORECASE
_DATE = re.compile(_FULL_DATE, _FLAGS)
# The forms in which a spreadsheet shows what it took for a date or a time.
_SHOWN_DATE = rf"""{_FULL_DATE} | [0-9]{{1,2}}[-/.\s]+{_MONTH}(?:[-/.\s][0-9]{{2,4}})?
       | {_MONTH}[-/.\s][0-9]{{1,4}} | [0-9]{{1,3}}:[0-9]{{2}}:[0-9]{{2}}(?:\s[ap]m)?"""
_OTHER_NUMBERS = rf"""\b(?: {_FULL_DATE} | [0-9]{{2}}[-/.][0-9]{{2}}[-/.][0-9]{{2}}(?![-/.][0-9])
             | {_YEAR}(?:[-/][0-9]{{2,4}})?
             | [0-9]{{1,2}}\s?(?:-|to)\s?[0-9]{{1,2}}\s?(?:{_MONTH}|pm)
             | (?:{_MONTH}|deals|hands|games|rounds|weeks)\s[0-9]{{1,2}}\s?(?:-|to)\s?[0-9]{{1,2}}
             | [0-9]{{1,2}}th )\b"""
_HOLE = r"\b(?:3[2-9]|[4-9][0-9]|1[01][0-9]|12[01])\b"  # too high to be a day or a count
_SCORE = rf"""\b[0-9]{{1,3}}\*?\s?(?:-+|to)\s?\*?[0-9]{{1,3}}\b | \b[0-9]{{1,3}}\*
       | \bscores?\b.{{0,20}}[0-9] | \b(?:on|at|hole|me|him|her|them):?\s{_HOLE}
       | {_HOLE}.{{1,30}}{_HOLE}"""
_RANK = "(?:10|[2-9atjqk])"
_NAME = "(?:ace|deuce|two|three|four|five|six|seven|eight|nine|ten|jack|queen|king)"
_VERB = """plays?|played|playing|leads?|led|leading|repl(?:y|ies|ied)|responds?|pairs?|paired
         | holds?|holding|held|ha[sd]|have|keeps?|kept|throws?|threw|toss(?:es|ed)?|discard(?:s|ed)?
         | cuts?|starter|turn(?:s|ed)(?:\\sup)?|with|then"""
_CARDS = rf"""{_RANK}\s?[♣♦♥♠] | \b(?:10|[2-9jqk])[cdhs]\b
       | \b(?:{_RANK}|{_NAME})\sof\s(?:club|diamond|heart|spade)
       | \b(?=[at]{{0,8}}[0-9jqk])(?![0-9]{{3}}\b){_RANK}{{3,8}}\b
       | \b{_RANK}(?:[-,\s]{{1,2}}{_RANK}){{2}}\b
       | \b(?:10|[2-9jqk])[-,\s]{{1,2}}[jqk]\b(?!\.) | \b[jqk][-,\s]{{1,2}}(?:10|[2-9])\b
       | \b(?:{_VERB}):?\s(?:(?:was|is|an?|the|his|her|my)\s){{0,2}}
         (?:10|[2-9jqk]|(?-i:[AT])|(?!(?-i:Jack)){_NAME})s?\b"""
_LONE_CARD = re.compile(rf"\b(?:10|[2-9jqk]|{_NAME})\b", _FLAGS)
_MOST_NUMBERS_IN_A_TITLE = 3
_WORD = re.compile(r"[^\W\d_]{3,}")
_CARD_LETTERS = frozenset("atjqkcdhsx")


def is_date(text: str) -> bool:
    return bool(_DATE.fullmatch(text))


def is_shown_as_date(text: str) -> bool:
    return bool(re.fullmatch(_SHOWN_DATE, text, _FLAGS))


def has_words(text: str) -> bool:
    """Whether it has a word that is not cards run together."""
    return any(not _CARD_LETTERS.issuperset(word.lower()) for word in _WORD.findall(text))


def mentions_score(text: str) -> bool:
    return bool(re.search(_SCORE, _without_other_numbers(text), _FLAGS))


def mentions_cards(text: str) -> bool:
    text = _without_other_numbers(text)
    return (
        bool(re.search(_CARDS, text, _FLAGS))
        or len(_LONE_CARD.findall(text)) > _MOST_NUMBERS_IN_A_TITLE
    )


def mentions_a_deal(text: str) -> bool:
    return mentions_score(text) or mentions_cards(text)


def _without_other_numbers(text: str) -> str:
    return re.sub(_OTHER_NUMBERS, " ; ", text, flags=_FLAGS)
