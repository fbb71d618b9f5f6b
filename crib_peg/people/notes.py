"""The written deals that people have been learnt from, kept so that profiles can be rebuilt."""

import hashlib
import json
from pathlib import Path

from crib_peg.cribbage.cards import DEALER, PONE, spell
from crib_peg.cribbage.errors import RecordError
from crib_peg.cribbage.notation.plays import read_position, write_play
from crib_peg.cribbage.notation.tokens import parse_cards, parse_play
from crib_peg.cribbage.position import Position
from crib_peg.people.names import name_key, person_name
from crib_peg.people.store import WRITTEN, forget_game
from crib_peg.system.folders import data_folder
from crib_peg.system.safe_writes import replacing

VERSION = 1


def note_name(person: str, position: Position) -> str:
    """The same however a deal is written: it depends only on who played which ranks."""
    return _name(person, position, position.seat)


def _name(person: str, position: Position, my_seat: int) -> str:
    cards = [(move.seat == my_seat, move.action) for move in position.moves if move.card]
    return WRITTEN + hashlib.sha256(f"{name_key(person)} {cards}".encode()).hexdigest()[:16]


def has_note(person: str, position: Position) -> bool:
    return (_folder() / f"{note_name(person, position)}.json").exists()


def forget_note_from_their_seat(person: str, position: Position) -> str | None:
    """If this deal was once learnt with the seats mixed up, undo that and return its name."""
    name = _name(person, position, 1 - position.seat)
    path = _folder() / f"{name}.json"
    if not path.exists():
        return None
    forget_game(name)
    path.unlink()
    return name


def save_note(person: str, position: Position) -> None:
    """`position` is the end of the play, as the person's opponent saw it."""
    note = {
        "version": VERSION,
        "name": person,
        "hand": spell(position.hand),
        "dead": spell(position.dead),
        "cut": str(position.cut or ""),
        "played": write_play(position.moves),
        "dealer": position.seat == DEALER,
    }
    with replacing(_folder() / f"{note_name(person, position)}.json", RecordError) as file:
        file.write(f"{json.dumps(note)}\n".encode())


def all_notes() -> list[Path]:
    return sorted(_folder().glob(f"{WRITTEN}*.json"))


def read_note(path: Path) -> tuple[str, Position]:
    try:
        note = json.loads(path.read_bytes())
        if note["version"] > VERSION:
            raise RecordError("it has a newer format: upgrade crib-peg")
        hand, dead, cut = (parse_cards(note[key], key) for key in ("hand", "dead", "cut"))
        played, seat = parse_play(note["played"], "played"), DEALER if note["dealer"] else PONE
        reading = read_position(hand, dead, cut[0] if cut else None, played, seat)
        return person_name(note["name"]), reading.position
    except (OSError, ValueError, KeyError, TypeError, AttributeError, RecursionError):
        raise RecordError("it is damaged; what was learnt from it is kept as it was") from None


def _folder() -> Path:
    return data_folder() / "notes"
