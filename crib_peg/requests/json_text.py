"""A request as a program sends it: one JSON object."""

import json
from typing import Any

from crib_peg.cribbage.errors import InputError, quoted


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
