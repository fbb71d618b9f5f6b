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
    cards = [(move.seat == position.seat, move.action) for move in position.moves if move.card]
    return WRITTEN + hashlib.sha256(f"{name_key(person)} {cards}".encode()).hexdigest()[:16]


def counts_in_its_game(person: str, position: Position) -> bool:
    """A recorded deal does not, once it has been learnt as a written one, or forgotten."""
    name = note_name(person, position)
    return not (note_path(name).exists() or _forgotten(name).exists())


def note_path(name: str) -> Path:
    return _folder() / f"{name}.json"


def drop_note(name: str) -> None:
    """With what was learnt from it."""
    forget_game(name)
    note_path(name).unlink(missing_ok=True)


def mark_forgotten(name: str) -> None:
    """So that no record teaches it again."""
    with replacing(_forgotten(name), RecordError):
        pass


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
    with replacing(note_path(note_name(person, position)), RecordError) as file:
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


def _forgotten(name: str) -> Path:
    return data_folder() / "forgotten" / name
