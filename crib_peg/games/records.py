"""Reading game records: a title, the settings, and then a line for each event."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import takewhile
from pathlib import Path
from typing import NamedTuple

from crib_peg.cribbage.errors import InputError, NotationError, RecordError, quoted
from crib_peg.cribbage.notation.tokens import tidy
from crib_peg.games.events import CORRECTED, UNCORRECTED, Event, parse_event
from crib_peg.games.settings import RECORDED
from crib_peg.games.state import PLAY, GameState
from crib_peg.inference.styles import OPPONENTS
from crib_peg.opponents.people import PERSON, STYLE
from crib_peg.system.files import data_folder
from crib_peg.system.text import TextLine, numbered

TUTOR, RENEGE, CLAIM = "tutor", "renege", "claim"
WARNING = "warning"  # the first word of its line in a record
# By the kind of event held back. A go of mine is held back as the ruling that my card is dead.
_KINDS = {"discard": TUTOR, "keep": TUTOR, "me": TUTOR, "they": RENEGE, "dead": RENEGE}
_KINDS |= {"claim": CLAIM}

VERSION = 4
# The format in which each of these became a built-in opponent. Before it, the name was a person's.
BUILT_IN_SINCE = {"tournament": 3, "expert": 4}
STARTED = "started"  # the one line of the heading that is no setting
_HEADING_KEYS = (STARTED, *RECORDED)
_TITLE = re.compile(r"crib-peg\s+record\s+([0-9]{1,4})\.?")
_TITLE_WITHIN = 5  # lines
_SCORED_DEAL = re.compile(r"deal [0-9]+ \w+ [0-9]+-[0-9]+\.")  # as the program writes it


class Pending(NamedTuple):
    """An entry that is held back for an answer: a costly choice, a renege, or a card to count.

    It is not a step of the game. In a record, it stands only until the next line.
    """

    event: Event
    sentence: str

    @property
    def kind(self) -> str:
        return _KINDS[self.event.kind]

    @property
    def version(self) -> int:
        """The first format of record that can say it."""
        return max(self.event.version, 3 if self.event.kind == "dead" else 2)

    @property
    def held_back(self) -> Event:
        return self.event._replace(kind="me") if self.kind == CLAIM else self.event

    def __str__(self) -> str:
        return f"{WARNING} {self.event}: {self.sentence.removesuffix('.')}"

    def applies_to(self, state: GameState) -> bool:
        """Whether it can still be answered, which an edit to the record may have changed."""
        if self.event.kind == "they":
            return state.stage == PLAY and state.my_position.false_go(*self.event.cards) is not None
        if self.event.kind == "dead":
            return state.my_false_go(self.event.cards) is not None
        with suppress(InputError):
            return bool(state.after(self.held_back))
        return False


def _parse_pending(text: str) -> Pending | None:
    """`text` follows the word warning. A bad one does no harm, as it was never part of the game."""
    held, _, sentence = text.partition(":")
    with suppress(InputError):
        if (event := parse_event(held)).kind in _KINDS and event.cards:
            return Pending(event, "".join(filter(str.isprintable, sentence)).strip())
    return None


class Step(NamedTuple):
    event: Event | None  # None for a line that could not be used
    state: GameState


class Correction(NamedTuple):
    """A changed card or a ruling. It enters the deal again, and so is undone as a whole."""

    length: int  # how many steps it left
    replaced: list[Step]  # the whole game before it


@dataclass
class Contents:
    """A game as its record has it."""

    settings: dict[str, str] = field(default_factory=dict)
    steps: list[Step] = field(default_factory=list)  # those that were not undone
    corrections: list[Correction] = field(default_factory=list)  # likewise
    damage: list[TextLine] = field(default_factory=list)  # the first bad line of each deal, and why
    torn: TextLine | None = None  # the same for a last line that may have been cut short
    pending: Pending | None = None  # a warning that has not been answered
    _before_undo: Sequence[Step] = ()  # the steps just before the latest undo

    @property
    def problems(self) -> list[TextLine]:
        return [*self.damage, self.torn] if self.torn else self.damage

    @property
    def is_broken(self) -> bool:
        """Whether the latest deal has a bad line."""
        return bool(self.steps) and self.steps[-1].event is None

    def take(self, event: Event) -> None:
        """Follow one line, whether it was read or has just been written."""
        steps, state = self.steps, last_state(self.steps)
        if event.kind == "undo":
            self._before_undo, self.steps = steps, steps[: max(0, len(steps) - event.number)]
        elif event.kind == CORRECTED:
            self.corrections.append(Correction(len(steps), list(self._before_undo)))
        elif event.kind == UNCORRECTED and self.corrections:
            self.steps = self.corrections.pop().replaced
        elif self.is_broken and event.kind != "deal":
            steps.append(Step(None, state))
        else:
            steps.append(Step(event, state.after(event)))


def records_folder() -> Path:
    return data_folder() / "records"


def all_records() -> list[Path]:
    """Every record, with the last played first."""

    def played(path: Path) -> float:
        with suppress(OSError):
            return path.stat().st_mtime
        return 0

    return sorted(records_folder().glob("*.crib"), key=played, reverse=True)


def is_record(lines: Sequence[TextLine]) -> bool:
    return _find_title(lines) is not None


def _find_title(lines: Sequence[TextLine]) -> tuple[int, int] | None:
    """The index of the title line, and the format that it names."""
    for index, line in enumerate(lines[:_TITLE_WITHIN]):
        with suppress(NotationError):
            if found := _TITLE.fullmatch(tidy(line.text, "the line").strip()):
                return index, int(found[1])
    return None


def torn_line(text: str) -> TextLine | None:
    """A last line with neither a full stop nor a line ending, as a power cut can leave one."""
    text = text.rstrip("\0")
    if not numbered(text[max(text.rfind("\n"), text.rfind("\r")) + 1 :]):
        return None
    last = numbered(text)[-1]
    return None if last.text.endswith(".") or last.text.startswith("#") else last


def split_record(text: str) -> tuple[int, list[TextLine]]:
    """A record's format, and its whole lines of settings and events."""
    lines = numbered(text.rstrip("\0"))
    title = _find_title(lines)
    if title is None:
        raise RecordError(f'it is not a game record, which starts "crib-peg record {VERSION}."')
    title_index, version = title
    if version > VERSION:
        raise RecordError(f"the record has format {version}, which is newer: upgrade crib-peg")
    if torn_line(text):
        lines.pop()
    return version, [line for line in lines[title_index + 1 :] if not line.text.startswith("#")]


def read_contents(text: str) -> Contents:
    """Play a record through. After a bad line, the rest of its deal is passed over."""
    contents = _read_lines(*split_record(text))
    if torn := torn_line(text):
        why = "has no full stop, so it may have been cut short, and was not taken"
        contents.torn = TextLine(torn.number, f"{quoted(torn.text)} {why}")
    return contents


def read_last_deal(text: str) -> Contents:
    """As `read_contents`, but quicker: it starts from the last deal whose line gives the board."""
    version, lines = split_record(text)
    heading = list(takewhile(lambda line: line.text.split()[0].lower() in _HEADING_KEYS, lines))
    for start in reversed(range(len(lines))):
        if _SCORED_DEAL.fullmatch(lines[start].text):
            contents = _read_lines(version, heading + lines[start:])
            first = contents.steps[0].event if contents.steps else None
            if first and first.kind == "deal" and first.scores:  # if not, that deal was undone
                return contents
    return _read_lines(version, lines)


def _read_lines(version: int, lines: Sequence[TextLine]) -> Contents:
    contents, pending = Contents(), None
    for line in lines:
        first, *rest = line.text.split(maxsplit=1)
        key, value, pending = first.lower(), "".join(rest), None
        if key in _HEADING_KEYS and not contents.steps:
            contents.settings[key] = value.removesuffix(".")
        elif key == WARNING:
            pending = _parse_pending(value)
        else:
            try:
                contents.take(parse_event(line.text))
            except InputError as error:
                if not contents.is_broken:
                    contents.damage.append(TextLine(line.number, error.in_words()))
                contents.steps.append(Step(None, last_state(contents.steps)))
    if (opponent := contents.settings.get("opponent", "")).lower() in OPPONENTS:
        # The record says which is meant, whatever profiles there are by now.
        is_built_in = opponent in OPPONENTS and version >= BUILT_IN_SINCE.get(opponent, 1)
        contents.settings["opponent"] = (STYLE if is_built_in else PERSON) + opponent
    if pending and pending.applies_to(last_state(contents.steps)):
        contents.pending = pending
    return contents


def steps_from(state: GameState, events: Sequence[Event]) -> list[Step]:
    steps = []
    for event in events:
        state = state.after(event)
        steps.append(Step(event, state))
    return steps


def last_state(steps: Sequence[Step]) -> GameState:
    return steps[-1].state if steps else GameState()


def news_of(steps: Sequence[Step]) -> list[str]:
    return [line for step in steps for line in step.state.news]


def last_states(steps: Sequence[Step]) -> Iterator[GameState]:
    """The last state of each deal in which cards were kept."""
    for step, following in zip(steps, [*steps[1:], None], strict=False):
        ends = following is None or (following.event and following.event.kind == "deal")
        if ends and step.state.position:
            yield step.state
