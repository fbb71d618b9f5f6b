"""One parser for each kind of value, as people and programs give it.

Each takes the value, which is never None, and the field that it was given for. The last functions
read a whole request, which a program sends as one JSON object.
"""

import json
import os
import re
from base64 import b64decode
from collections.abc import Callable, Collection
from contextlib import suppress
from datetime import date
from typing import Any

from crib_peg.cribbage.cards import DEALT_SIZE, DISCARD_SIZE, HOLD_SIZE, SEATS, Cards
from crib_peg.cribbage.errors import Field, InputError, quoted, unknown_name
from crib_peg.cribbage.notation import tokens
from crib_peg.cribbage.notation.play_grammar import Written
from crib_peg.cribbage.notation.tokens import Score, Show, tidy
from crib_peg.inference.statements import Ranks, parse_ranks
from crib_peg.inference.styles import OPPONENTS
from crib_peg.opponents.people import PERSON, STYLE, find_person, person_name
from crib_peg.search.objectives import objective_named
from crib_peg.system.files import Folder

_LARGEST_NUMBER = 2**63 - 1
_HIGHEST_NUMBERED_RANK = 10
_MOST_QUESTIONS = 2_000
_SECONDS_A_DAY = 86_400
_CARDS_IN = {"hand": (HOLD_SIZE,), "dead": (DISCARD_SIZE,), "cut": (1,), "cards": (DEALT_SIZE,)}
_YEAR_FIRST = re.compile("([12][0-9]{3})(?:[-/.]([0-9]{1,2})(?:[-/.]([0-9]{1,2}))?)?")
_THOUSANDS_MARK = re.compile("[,_](?=[0-9]{3}(?![0-9]))")


def text(value: object, field: Field) -> str:
    """Programs also send a number, or a list of words."""
    parts = list(map(_as_int_if_whole, value if isinstance(value, (list, tuple)) else [value]))
    for part in parts:
        if isinstance(part, bool) or not isinstance(part, (str, int)):
            raise InputError(field, f" must be text, not {quoted(value)}")
    return " ".join(str(part) for part in parts)


def _as_int_if_whole(value: object) -> object:
    """Some JSON writers, and any table with empty cells, give 5 as 5.0."""
    return int(value) if isinstance(value, float) and value.is_integer() else value


def word(value: object, field: Field) -> str | None:
    """In lower case, or None if it is blank."""
    return tidy(text(value, field), field).strip(" \t\r\n\"'") or None


def one_of(names: Collection[str]) -> Callable[[object, Field], str | None]:
    def parse(value: object, field: Field) -> str | None:
        name = word(value, field)
        if name is not None and name not in names:
            raise unknown_name(field, name, names)
        return name

    return parse


def cards(value: object, field: Field) -> Cards:
    return tokens.parse_cards(_card_text(value, field), field, _CARDS_IN.get(field.key, ()))


def show(value: object, field: Field) -> Show:
    """Its errors name no flag, since `count` has none for its cards."""
    written = _card_text(value, field)
    try:
        return tokens.parse_show(written, "the cards")
    except InputError as error:
        error.field = field.key
        raise


def seat(value: object, field: Field) -> str | None:
    name = word(value, field)
    if name is None:
        return None
    if (found := tokens.seat_named(name)) is None:
        raise unknown_name(field, name, SEATS)
    return SEATS[found]


def at_most_one_card(value: object, field: Field) -> Cards:
    found = cards(value, field)
    if len(found) > 1:
        raise InputError(field, f" is one card, not {len(found)}: {' '.join(map(str, found))}")
    return found


def play(value: object, field: Field) -> tuple[Written, ...]:
    return tokens.parse_play(_card_text(value, field), field)


def _card_text(value: object, field: Field) -> str:
    """In a list, 12 is meant as one card, but as text it would be read as two."""
    if isinstance(value, (list, tuple)):
        for part in map(_as_int_if_whole, value):
            if type(part) is int and not 1 <= part <= _HIGHEST_NUMBERED_RANK:
                mend = "write 11, 12 and 13 as J, Q and K"
                raise InputError(field, f" has a number that is no rank: {mend}")
    return text(value, field)


def ranks(value: object, field: Field) -> Ranks:
    return parse_ranks(_card_text(value, field), field)


def questions(value: object, field: Field) -> tuple[tuple[str, Ranks], ...]:
    """One set of ranks or a list of them, each beside the text that it was asked by."""
    asked = value if isinstance(value, (list, tuple)) else [value]
    if len(asked) > _MOST_QUESTIONS:
        raise InputError(field, f" takes at most {_MOST_QUESTIONS:,} questions")
    found = tuple((text(each, field), ranks(each, field)) for each in asked)
    for written, wanted in found:
        if not wanted.size:
            raise InputError(field, f" needs ranks, such as 77 or 5x, not {quoted(written)}")
    return found


def score(value: object, field: Field) -> Score | None:
    written = text(value, field)
    if isinstance(value, (list, tuple)) and any(re.match(" *-[0-9]", str(each)) for each in value):
        raise InputError(field, f" cannot be below 0, as in {quoted(value)}")
    return tokens.parse_score(written, field) if written.strip() else None


def objective(value: object, field: Field) -> str | None:
    name = word(value, field)
    return objective_named(name) if name else None


def opponent(value: object, field: Field) -> str | None:
    """A built-in opponent's name, or a person's.

    A built-in name means the person, if there is a profile of that name. Written as `style:expert`
    or `person:expert`, it means the one that it says.
    """
    name = word(value, field)
    if name is None:
        return None
    if name in OPPONENTS:
        person = find_person(person_name(name))
        return person.name if person else name
    if name.removeprefix(STYLE) in OPPONENTS:
        return name.removeprefix(STYLE)
    if name.removeprefix(PERSON) in OPPONENTS:
        return person_name(name.removeprefix(PERSON))
    return person_name(text(value, field))


def as_given(value: object, field: Field) -> object:
    return value


def first_day(value: object, field: Field) -> str | None:
    """Of a year, a month or a day, as 2026-01-31."""
    return _day(value, field, "-01-01")


def last_day(value: object, field: Field) -> str | None:
    """As `first_day`, but every month is taken to end on its 31st."""
    return _day(value, field, "-12-31")


def _day(value: object, field: Field, rest_of_year: str) -> str | None:
    written = f"{value:%Y-%m-%d}" if isinstance(value, date) else word(value, field)
    if written is None:
        return None
    if found := _YEAR_FIRST.fullmatch(written):
        numbers = [int(part) for part in found.groups() if part]
        with suppress(ValueError):
            date(*(*numbers, 1, 1)[:3])
            given = "-".join(f"{number:02}" for number in numbers)
            return given + rest_of_year[len(given) - len("2026") :]
    mend = "with the year first, such as 2026-01-31, 2026-01 or 2026"
    raise InputError(field, f" is a date {mend}, not {quoted(written)}")


def switch(value: object, field: Field) -> bool:
    if value not in (True, False):
        raise InputError(field, f" must be true or false, not {quoted(value)}")
    return bool(value)


def on_or_off(value: object, field: Field) -> bool:
    """A switch that may also be written out, as in a record or a player's options."""
    if value not in ("on", "off", True, False):
        raise InputError(f"{field.key} must be on or off, not {quoted(value)}", field=field.key)
    return value in ("on", True)


def chance(value: object, field: Field) -> float:
    written = tidy(str(value), field).strip().replace(",", ".")
    with suppress(ValueError):
        number = float(written[:-1]) / 100 if written.endswith("%") else float(written)
        if 0 <= number <= 1:
            return number
    raise InputError(field, f" is a chance from 0 to 1, such as 0.05, not {quoted(value)}")


def seconds(value: object, field: Field) -> float:
    with suppress(ValueError):
        if 0 < (number := float(str(value))) <= _SECONDS_A_DAY:
            return number
    raise InputError(field, f" is in seconds, above 0 and up to a day, not {quoted(value)}")


def whole_number(least: int = 0, most: int = _LARGEST_NUMBER) -> Callable[[object, Field], int]:
    def parse(value: object, field: Field) -> int:
        digits = _THOUSANDS_MARK.sub("", tidy(str(_as_int_if_whole(value)), field).strip())
        if digits.isascii() and digits.isdigit() and least <= int(digits) <= most:
            return int(digits)
        limits = f"of {least} or more" if most == _LARGEST_NUMBER else f"from {least} to {most:,}"
        raise InputError(field, f" must be a whole number {limits}, not {quoted(value)}")

    return parse


def files(value: object, field: Field) -> tuple[tuple[str, bytes], ...]:
    """Each file's name, and its bytes in base64."""
    if isinstance(value, dict):
        with suppress(ValueError, TypeError):
            return tuple((name, b64decode(data, validate=True)) for name, data in value.items())
    raise InputError(field, " must give each file's name, and its bytes in base64")


def path(value: object, field: Field) -> Folder:
    if not isinstance(value, (str, os.PathLike)):
        raise InputError(field, f" must be a path, not {quoted(value)}")
    return value


def parse_json_object(line: str) -> dict[str, Any]:
    return checked(load_json_object(line))


def load_json_object(line: str) -> dict[str, Any]:
    """The object as it was sent, which may hold values that are not JSON, such as NaN."""
    try:
        sent = json.loads(line)
    except (ValueError, RecursionError) as error:
        raise InputError(f"the request is not JSON: {str(error)[:100]}") from None
    if not isinstance(sent, dict):
        raise InputError('a request is one JSON object, such as {"hand": "A4KK"}')
    return sent


def checked(sent: dict[str, Any]) -> dict[str, Any]:
    """Its keys may be spelled as flags are, with hyphens. A null is left out."""
    for key, value in sent.items():
        try:
            json.dumps(value, allow_nan=False)
        except (ValueError, RecursionError):
            raise InputError(f"{quoted(key)} must be finite, and not nested too deeply") from None
    return {key.replace("-", "_"): value for key, value in sent.items() if value is not None}
