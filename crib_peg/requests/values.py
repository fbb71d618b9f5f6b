"""A request, and its values as people and programs give them: text, cards, switches and numbers."""

import json
import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from crib_peg.cribbage.cards import Card
from crib_peg.cribbage.errors import InputError, quoted
from crib_peg.cribbage.notation.tokens import parse_cards, tidy
from crib_peg.tables.folders import table_folder

Request = Mapping[str, Any]  # by the flags' names; None is the same as absent


def parse_request(line: str) -> dict[str, Any]:
    """From JSON."""
    try:
        request = json.loads(line)
    except (ValueError, RecursionError) as error:
        raise InputError(f"the request is not JSON: {str(error)[:100]}") from None
    if not isinstance(request, dict):
        raise InputError('a request is one JSON object, such as {"hand": "A4KK"}')
    for key, value in request.items():
        try:
            json.dumps(value, allow_nan=False)
        except (ValueError, RecursionError):
            raise InputError(f"{quoted(key)} must be finite, and not nested too deeply") from None
    return {key.replace("-", "_"): value for key, value in request.items() if value is not None}


def text(request: Request, key: str) -> str:
    """Programs also send a number, or a list of cards."""
    value = request.get(key)
    parts = value if isinstance(value, (list, tuple)) else [] if value is None else [value]
    if any(isinstance(part, bool) or not isinstance(part, (str, int)) for part in parts):
        raise InputError(f"{flag(key)} must be text, not {quoted(value)}")
    if (
        parts is value
        and any(isinstance(part, int) and not 0 < part <= 10 for part in parts)
        and "score" not in key
    ):
        raise InputError(
            f"{flag(key)} has a number that is no rank: write 11, 12 and 13 as J, Q and K"
        )
    return " ".join(str(part) for part in parts)


def word(request: Request, key: str) -> str:
    return tidy(text(request, key), flag(key)).strip(" \t\r\n\"'")


def cards(request: Request, key: str) -> tuple[Card, ...]:
    return parse_cards(text(request, key), flag(key))


def switch(request: Request, key: str) -> bool | None:
    value = request.get(key)
    if value is not None and value not in (True, False):
        raise InputError(f"{key} must be true or false, not {quoted(value)}")
    return None if value is None else bool(value)


def chance(request: Request, key: str, default: float) -> float:
    value = request.get(key)
    if value is None:
        return default
    written = tidy(str(value), flag(key)).strip().replace(",", ".")
    try:
        return float(written[:-1]) / 100 if written.endswith("%") else float(written)
    except ValueError:
        mend = "is a chance from 0 to 1, such as 0.05"
        raise InputError(f"{flag(key)} {mend}, not {quoted(value)}") from None


def whole_number(request: Request, key: str, least: int = 0, most: int = 2**63 - 1) -> int | None:
    value = request.get(key)
    if value is None:
        return None
    digits = tidy(str(value), flag(key)).strip().replace(",", "").replace("_", "")
    if not (digits.isascii() and digits.isdigit() and least <= int(digits) <= most):
        limits = f"from {least} to {most:,}" if most < 2**63 - 1 else f"of {least} or more"
        raise InputError(f"{flag(key)} must be a whole number {limits}, not {quoted(value)}")
    return int(digits)


def folder(request: Request) -> Path:
    value = request.get("tables")
    if value is not None and not isinstance(value, (str, os.PathLike)):
        raise InputError(f"--tables must be a folder's path, not {quoted(value)}")
    return table_folder(value)


def flag(key: str) -> str:
    return "--" + key.replace("_", "-")
