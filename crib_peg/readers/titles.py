"""Tell a title, which may be passed over, from a line that may say something about a deal.

A title has no card, no seat, and no number but those that plainly count something else.
"""

import re

from crib_peg.cribbage.notation.tokens import LONGEST_TEXT

# The long patterns are left for `re` to compile when first used, since most files need none.
_MONTH = r"""(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)
             (?:uary|ruary|ch|il|e|y|ust|t|tember|ober|ember)?\.?"""
_YEAR = "(?:19|20)[0-9]{2}"
_TIME = "[0-9]{1,2}:[0-9]{2}(?::[0-9]{2})?"
_RANGE = r"[0-9]{1,2}(?:\s?(?:-|to)\s?[0-9]{1,2})?"
_FULL_DATE = rf"""(?: {_YEAR}[-/.][0-9]{{1,2}}[-/.][0-9]{{1,2}}
                    | [0-9]{{1,2}}[-/.][0-9]{{1,2}}[-/.]{_YEAR} )(?:[\st]{_TIME})?"""
_FLAGS = re.VERBOSE | re.IGNORECASE
_DATE = re.compile(_FULL_DATE, _FLAGS)
# The forms in which a spreadsheet shows what it took for a date or a time.
_SHOWN_DATE = rf"""{_FULL_DATE} | [0-9]{{1,2}}[-/.\s]+{_MONTH}(?:[-/.\s][0-9]{{2,4}})?
       | {_MONTH}[-/.\s][0-9]{{1,4}} | [0-9]{{1,3}}:[0-9]{{2}}:[0-9]{{2}}(?:\s[ap]m)?"""
_NUMBERED = """round|table|week|game|match|session|season|division|group|team|league|club|part|page
             | post|sheet|day|night|deal|problem|puzzle|question|example|no\\.?|number|\\#"""
_OTHER_NUMBERS = rf"""(?<!\w)(?: {_FULL_DATE}
             | [0-9]{{2}}[-/.][0-9]{{2}}[-/.][0-9]{{2}}(?![-/.][0-9])
             | {_YEAR}(?:[-/][0-9]{{2,4}})?
             | (?:{_RANGE}|{_TIME})(?:st|nd|rd|th)?\s?(?:of\s)?(?:{_MONTH}|[ap]m)
             | (?:{_MONTH}|deals|hands|games|rounds|weeks)\s{_RANGE}(?:st|nd|rd|th)?
             | (?:{_NUMBERED})\s?:?\s?\#?(?:[0-9]{{1,4}}|(?-i:[AB]))(?:\sof\s[0-9]{{1,3}})?
             | [0-9]{{1,3}}(?:st|nd|rd|th|\s(?:deals|hands|games|rounds|players))
             | (?:[01]?[0-9]|2[0-3]):[0-5][0-9] )(?![\w*]|\s?-\s?[0-9jqk])"""
_RANK = "(?:10|[2-9atjqk])"
_NAME = "(?:ace|deuce|two|three|four|five|six|seven|eight|nine|ten|jack|queen|king)"
_VERB = """plays?|played|playing|leads?|led|leading|repl(?:y|ies|ied)|responds?|pairs?|paired
         | holds?|holding|held|ha[sd]|have|keeps?|kept|throws?|threw|toss(?:es|ed)?|discard(?:s|ed)?
         | cuts?|starter|turn(?:s|ed)(?:\\sup)?|with|then"""
_PART_OF_A_DEAL = rf"""[0-9♣♦♥♠] | \b[jqk]\b(?![.'"]\s?[a-z])
       | \b(?=[at]{{0,8}}[jqk])[atjqk]{{2,8}}\b | \b[atjqk][cdhs]\b(?<!as)(?<!ad)(?<!ah)
       | [:=]\s?(?:{_RANK}|{_NAME})\W*$ | (?-i:\b[AT]{{1,4}})\W*$
       | \b(?-i:ace|deuce|jack|queen|king)s?\b | \b(?:an?|the|of)\s(?-i:{_NAME})s?\W*$
       | \b{_NAME}\sof\s(?:club|diamond|heart|spade)
       | \b(?:{_VERB}):?\s(?:(?:was|is|an?|the|his|her|my)\s){{0,2}}
         (?:(?-i:[AT])|(?!(?-i:Jack)){_NAME})s?\b
       | \b(?:dealt|dealer|pone)\b
       | (?:['"]s|\b(?:my|your|his|her|their|own))\s(?:crib|box|deal)\b"""
_SURE_CARDS = rf"""{_RANK}\s?[♣♦♥♠] | \b(?:10|[2-9jqk])[cdhs]\b
       | \b(?=[at]{{0,8}}[0-9jqk])(?![0-9]{{3}}\b){_RANK}{{3,8}}\b
       | \b{_RANK}(?:[-\s]{_RANK}){{2}}\b | \b{_RANK}[-\s][jqk]\b(?!\.)"""
_WORD = re.compile(r"[^\W\d_]{3,}")
_CARD_LETTERS = frozenset("atjqkcdhsx")


def is_date(text: str) -> bool:
    return bool(_DATE.fullmatch(text))


def is_shown_as_date(text: str) -> bool:
    return bool(re.fullmatch(_SHOWN_DATE, text, _FLAGS))


def has_words(text: str) -> bool:
    """Whether it has a word that is not cards run together."""
    return any(not _CARD_LETTERS.issuperset(word.lower()) for word in _WORD.findall(text))


def mentions_a_deal(text: str) -> bool:
    rest = re.sub(_OTHER_NUMBERS, " ; ", text, flags=_FLAGS)
    return bool(re.search(_PART_OF_A_DEAL, rest, _FLAGS))


def mentions_cards(text: str) -> bool:
    """Whether it surely has some, and not just a number that could be one."""
    return bool(re.search(_SURE_CARDS, text[:LONGEST_TEXT], _FLAGS))
