"""From what a user or a program wrote to a checked question. Nothing heavy is imported here."""

import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple

from crib_peg.cribbage.cards import DEALER, PONE, Card
from crib_peg.cribbage.errors import InputError, quoted, unknown_name
from crib_peg.cribbage.notation import parse_cards, parse_play, tidy
from crib_peg.cribbage.position import Position
from crib_peg.cribbage.reading import read_position
from crib_peg.inference.styles import DEFAULT_SLIP, UNKNOWN, Opponent
from crib_peg.search.objectives import objective_named
from crib_peg.tables.folders import Folder, table_folder

KEYS = (
    *("hand", "dead", "cut", "played", "dealer", "pone"),
    *("objective", "opponent", "slip", "holds", "balanced", "seed", "tables"),
)

Request = Mapping[str, Any]  # by KEYS, which are the flags' names; None is the same as absent


class Question(NamedTuple):
    position: Position
    opponent: Opponent
    objective: str = "net"
    balanced: bool = False
    seed: int | None = None
    tables: Folder | None = None
    notes: tuple[str, ...] = ()


def read_question(request: Request) -> Question:
    for key in request:
        if key not in KEYS:
            raise unknown_name("key", key, KEYS)
    if request.get("hand") is None:
        raise InputError("--hand is needed: the four cards that you kept, such as A4KK")
    reading = read_position(
        cards(request, "hand"),
        cards(request, "dead"),
        _cut(request),
        parse_play(text(request, "played")),
        _seat(request),
    )
    return Question(
        reading.position,
        read_opponent(request),
        objective_named(word(request, "objective") or "net"),
        bool(switch(request, "balanced")),
        whole_number(request, "seed"),
        folder(request),
        reading.notes,
    )


def read_opponent(request: Request) -> Opponent:
    name, holds = word(request, "opponent") or UNKNOWN, word(request, "holds") or "sound"
    return Opponent.named(name, chance(request, "slip", DEFAULT_SLIP), holds)


def text(request: Request, key: str) -> str:
    """Programs also send a number, or a list of cards."""
    value = request.get(key)
    parts = value if isinstance(value, (list, tuple)) else [] if value is None else [value]
    if any(isinstance(part, bool) or not isinstance(part, (str, int)) for part in parts):
        raise InputError(f"{flag(key)} must be text, not {quoted(value)}")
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


def _cut(request: Request) -> Card | None:
    cut = cards(request, "cut")
    if len(cut) > 1:
        raise InputError(f"--cut is one card, not {len(cut)}: {' '.join(map(str, cut))}")
    return cut[0] if cut else None


def _seat(request: Request) -> int | None:
    dealer, pone = switch(request, "dealer"), switch(request, "pone")
    if dealer is not None and dealer == pone:
        raise InputError("give one of --dealer and --pone: you have one seat")
    if dealer is None and pone is None:
        return None
    return DEALER if dealer or pone is False else PONE
