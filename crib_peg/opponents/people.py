"""A person is a name and a list of deals, kept in one file. Nothing that is learnt is stored.

A built-in opponent's name is in lower case, and a person who shares it is spelt with a capital. So
once a name has been parsed, `name in OPPONENTS` always tells the two apart.
"""

import hashlib
import json
import logging
import re
import unicodedata
from collections.abc import Collection, Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from functools import cache, cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from crib_peg.cribbage.cards import DEALER, PONE
from crib_peg.cribbage.errors import Field, InputError, RecordError, quoted
from crib_peg.cribbage.notation.plays import write_position
from crib_peg.cribbage.notation.tokens import parse_cards, parse_play
from crib_peg.cribbage.position import Position
from crib_peg.inference.styles import OPPONENTS
from crib_peg.system.environment import IN_A_BROWSER
from crib_peg.system.files import atomic_write, data_folder, make_folder

if TYPE_CHECKING:
    from crib_peg.opponents.learning import Evidence

VERSION = 3
FOLDER, FORGOTTEN = "people", "forgotten.txt"
WATCHED = "watched"  # stands in place of a record's name, for a bot's deals
# Where formats 1 and 2 kept their files. `old_profiles` reads them.
OLD_FILES = ("profiles/*/*.json", "notes/written-*.json", "forgotten/written-*")
DAMAGE = (InputError, ValueError, KeyError, TypeError, OverflowError, RecursionError)
_LONGEST_WAIT = 120  # seconds, while another process is changing the profiles

STYLE, PERSON = "style:", "person:"  # before a built-in name, these say which is meant
_LONGEST_NAME = 60
_DOUBLE_QUOTES = '"“”„«»'
_APOSTROPHES = "'‘’‚ʼʻ′`"
_AS_APOSTROPHES = str.maketrans(dict.fromkeys(_DOUBLE_QUOTES + _APOSTROPHES, "'"))


def person_name(text: str) -> str:
    """As it was typed, less any quotes around the whole of it."""
    plain = text.replace("´", "'")  # NFKC would make a space of it
    name = " ".join(unicodedata.normalize("NFKC", plain).split())
    while len(name) <= 2 * _LONGEST_NAME and _is_quoted(name):
        name = name[1:-1].strip()
    if not name.isprintable() or not 0 < len(name) <= _LONGEST_NAME:
        mend = f"a style, or a name of up to {_LONGEST_NAME} printable characters"
        raise InputError(Field("opponent"), f" is {mend}, not {quoted(text)}")
    return name.capitalize() if name in OPPONENTS else name


def name_key(name: str) -> str:
    """The same in any case, and with any keyboard's quotes and dashes.

    Quotes at either end do not count, since profiles of format 1 were saved without them.
    """
    folded = person_name(name).casefold().translate(_AS_APOSTROPHES)
    dashed = "".join("-" if unicodedata.category(char) == "Pd" else char for char in folded)
    return dashed.strip("' ")


def _is_quoted(name: str) -> bool:
    """Not so for "Big" Al "Bo", whose quotes close and open again."""
    if len(name) < 2:
        return False
    if name[0] in _DOUBLE_QUOTES and name[-1] in _DOUBLE_QUOTES:
        return not any(char in _DOUBLE_QUOTES for char in name[1:-1])
    return name[0] in _APOSTROPHES and name[-1] in _APOSTROPHES


def is_named(player: str | None, name: str) -> bool:
    """In a match log a player may be a command, which need not be fit for a person's name."""
    try:
        return player is not None and name_key(player) == name_key(name)
    except InputError:
        return player == name


class SeenDeal(NamedTuple):
    """One deal against a person, as their opponent saw it. Its fields are the keys of its line."""

    name: str
    id: str
    game: str | None  # the name of its record; None for a written deal
    dealer: bool  # whether their opponent was the dealer. The cards below are that player's too
    hand: str
    dead: str
    cut: str
    played: str

    @classmethod
    def of(cls, name: str, position: Position, game: str | None = None) -> "SeenDeal":
        """Its id depends only on who played which ranks, so not on how it was written."""
        cards = [(move.seat == position.seat, move.action) for move in position.moves if move.card]
        return cls(name, entry_id(name, cards), game, **write_position(position))

    def position(self) -> Position:
        """At the end of the play."""
        try:
            hand, dead, cut = (parse_cards(getattr(self, k), k) for k in ("hand", "dead", "cut"))
            position = Position.start(DEALER if self.dealer else PONE, hand, dead, *cut[:1])
            for written in parse_play(self.played, "played"):
                position = position.after(written.card)
        except InputError:
            mend = f"mend it in a terminal with: crib-peg profiles forget NAME --deal {self.id}"
            raise RecordError(f"a deal of {self.name} is damaged\n{mend}") from None
        return position


class Summary(NamedTuple):
    """What an earlier format had learnt from a game whose deals are lost."""

    name: str
    id: str
    game: str | None
    evidence: "Evidence"


Entry = SeenDeal | Summary


class Person(NamedTuple):
    name: str
    entries: tuple[Entry, ...]

    @property
    def deals(self) -> list[SeenDeal]:
        return [entry for entry in self.entries if isinstance(entry, SeenDeal)]


def count_deals(entries: Iterable[Entry]) -> int:
    return sum(each.evidence.deals if isinstance(each, Summary) else 1 for each in entries)


def entry_id(name: str, facts: object) -> str:
    """No two people share one, so a single list of forgotten ids serves for all of them."""
    return hashlib.sha256(f"{name_key(name)} {facts}".encode()).hexdigest()[:8]


def play_id(entry: Entry) -> str:
    """A written deal that has the play of an earlier one has more after a hyphen in its id."""
    return entry.id.partition("-")[0]


def _before_any_fork(game: str) -> str:
    """A game that went on differently on two devices has a second record, named `GAME (...)`."""
    return game.partition(" (")[0]


class People:
    """Everyone's deals. Each file is read when it is first needed, and only `changing` saves."""

    def __init__(self) -> None:
        self._folder = data_folder() / FOLDER
        self._entries: dict[Path, list[Entry]] = {}
        self._unreadable: dict[Path, list[bytes]] = {}  # lines, which are written back as they are
        self._changed: set[Path] = set()

    @property
    def is_damaged(self) -> bool:
        """Whether anyone's file has a line that is passed over."""
        self.everyone()  # which reads every file
        return any(self._unreadable.values())

    @cached_property
    def forgotten(self) -> set[str]:
        """The ids of the deals that no record may teach again."""
        return self._read_forgotten()

    def find(self, name: str) -> Person | None:
        return self._person(self._path(name))

    def everyone(self) -> list[Person]:
        paths = sorted({*self._folder.glob("*.jsonl"), *self._entries})
        return [person for path in paths if (person := self._person(path))]

    def entries(self, name: str) -> list[Entry]:
        return self._entries_in(self._path(name))

    def put(self, name: str, entries: Iterable[Entry]) -> None:
        """These become the person's whole list: games in order, and then the written deals."""
        ordered = sorted(entries, key=lambda entry: (entry.game is None, entry.game or ""))
        if ordered != self.entries(name):
            self._entries[self._path(name)] = ordered
            self._changed.add(self._path(name))

    def put_game(self, name: str, game: str, entries: Iterable[Entry]) -> None:
        """Replace what one game showed, leaving out any deal that is forgotten or already here."""
        others = [entry for entry in self.entries(name) if entry.game != game]
        barred = set(self.forgotten)
        for entry in others:
            if entry.game is None or _before_any_fork(entry.game) == _before_any_fork(game):
                barred.add(play_id(entry))
        self.put(name, [*others, *(entry for entry in entries if entry.id not in barred)])

    def forget(self, name: str, ids: Collection[str]) -> None:
        self.put(name, [entry for entry in self.entries(name) if entry.id not in ids])
        self.forgotten.update(ids)

    def restore(self, name: str, entries: Collection[Entry]) -> None:
        """Undo `forget`. A deal that has been learnt again meanwhile is not doubled."""
        here = {entry.id for entry in self.entries(name)}
        self.put(name, [*self.entries(name), *(each for each in entries if each.id not in here)])
        self.forgotten.difference_update(entry.id for entry in entries)

    def merge(self, entries: Iterable[Entry], forgotten: Collection[str]) -> None:
        """Add the games and written deals of another store that are not here yet.

        A deal that was forgotten here stays so, unless it has no record, and the other store
        forgot it too and has learnt it again since.
        """
        barred = self.forgotten.difference(forgotten)
        self.forgotten.update(forgotten)
        sources: dict[tuple[str, str | None], list[Entry]] = {}
        for entry in entries:
            sources.setdefault((name_key(entry.name), entry.game), []).append(entry)
        for (_, game), theirs in sources.items():
            name = theirs[0].name
            ours = self.entries(name)
            if game in (None, WATCHED):
                unwanted = barred | {entry.id for entry in ours}
                self.put(name, [*ours, *(each for each in theirs if each.id not in unwanted)])
            elif all(entry.game != game for entry in ours):
                self.put_game(name, game, theirs)

    def save(self) -> None:
        if self.forgotten != self._read_forgotten():
            _write(self._folder / FORGOTTEN, [each.encode() for each in sorted(self.forgotten)])
        for path in sorted(self._changed):
            _write(path, [*map(_as_line, self._entries[path]), *self._unreadable[path]])
        self._changed.clear()

    def _read_forgotten(self) -> set[str]:
        return set(_read(self._folder / FORGOTTEN).decode(errors="replace").split())

    def _path(self, name: str) -> Path:
        return self._folder / f"{file_stem(name)}.jsonl"

    def _entries_in(self, path: Path) -> list[Entry]:
        if path not in self._entries:
            self._entries[path], unreadable = read_entries(_read(path))
            self._unreadable[path] = list(unreadable.values())
            for number in unreadable:
                warn_once(
                    f"line {number} of {path} is passed over: it is damaged, or has a newer "
                    "format. Mend it, delete it, or upgrade crib-peg"
                )
        return self._entries[path]

    def _person(self, path: Path) -> Person | None:
        """Of the spellings of their name it takes the longest, as another may lack a quote."""
        entries = tuple(self._entries_in(path))
        return Person(max((each.name for each in entries), key=len), entries) if entries else None


def find_person(name: str) -> Person | None:
    """None for a built-in opponent. A person who has such a name is spelt with a capital."""
    return None if name in OPPONENTS else read_people().find(name)


def known_names() -> list[str]:
    return [person.name for person in read_people().everyone()]


def read_people() -> People:
    """Old files are brought over first: in memory only, if the data folder cannot be written."""
    people = People()
    if old_files():
        try:
            with changing() as people:
                pass
        except RecordError:
            _bring_over(people)
    return people


@contextmanager
def changing() -> Iterator[People]:
    """Everyone, for one process at a time. The changes are saved as the block ends."""
    folder = data_folder() / FOLDER
    lock: AbstractContextManager[object] = nullcontext()  # in a browser, each tab has its own files
    try:
        make_folder(folder)
        if not IN_A_BROWSER:
            from filelock import FileLock

            lock = FileLock(folder / ".lock", timeout=_LONGEST_WAIT)
        with lock:
            people = People()
            if old_files():
                _bring_over(people, save=True)
            yield people
            people.save()
    except TimeoutError:
        raise RecordError(f"another crib-peg is changing the profiles in {folder}") from None
    except OSError as error:
        raise RecordError(f"cannot save the profiles in {folder}: {error.strerror}") from None


def old_files() -> list[Path]:
    folder = data_folder()
    return [path for pattern in OLD_FILES for path in sorted(folder.glob(pattern))]


def _bring_over(people: People, *, save: bool = False) -> None:
    # This is the one import that goes up the layers: old profiles left their deals in the records.
    from crib_peg.opponents.old_profiles import bring_over

    bring_over(people, save=save)


def file_stem(name: str) -> str:
    """The same for any spelling of a name, and safe whatever the name holds."""
    key = name_key(name)
    return f"{re.sub('[^a-z0-9]+', '_', key)[:30]}-{hashlib.sha256(key.encode()).hexdigest()[:10]}"


def read_entries(data: bytes) -> tuple[list[Entry], dict[int, bytes]]:
    """The entries in a person's file, and by its number each line that cannot be read."""
    entries, unreadable = [], {}
    for number, line in enumerate(data.splitlines(), start=1):
        try:
            if line.strip():
                entries.append(_parse_entry(json.loads(line)))
        except DAMAGE:
            unreadable[number] = line
    return entries, unreadable


def _parse_entry(saved: dict[str, Any]) -> Entry:
    if saved["version"] != VERSION or not isinstance(saved["game"], str | None):
        raise ValueError("it has another format")
    known = person_name(str(saved["name"])), str(saved["id"]), saved["game"]
    if "fits" in saved:
        from crib_peg.opponents.learning import Evidence

        return Summary(*known, Evidence.from_saved(saved))
    hand, dead, cut, played = (str(saved[key]) for key in ("hand", "dead", "cut", "played"))
    return SeenDeal(*known, bool(saved["dealer"]), hand, dead, cut, played)


def _as_line(entry: Entry) -> bytes:
    saved = {"version": VERSION, **entry._asdict()}
    if isinstance(entry, Summary):
        del saved["evidence"]
        saved |= entry.evidence.to_saved()
    return json.dumps(saved).encode()


def _read(path: Path) -> bytes:
    try:
        return path.read_bytes()
    except (FileNotFoundError, NotADirectoryError):
        return b""
    except OSError as error:
        raise RecordError(f"cannot read {path}: {error.strerror}") from None


def _write(path: Path, lines: list[bytes]) -> None:
    if not lines:
        path.unlink(missing_ok=True)
        return
    with atomic_write(path) as file:
        file.writelines(line + b"\n" for line in lines)


@cache
def warn_once(message: str) -> None:
    logging.getLogger(__name__).warning("%s", message)
