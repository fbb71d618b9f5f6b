"""An entry that is held back until the user says what to do: a costly choice, or a renege."""

import re
import zlib
from collections.abc import Sequence
from typing import NamedTuple

from crib_peg.cribbage.cards import Cards, spell
from crib_peg.cribbage.errors import InputError
from crib_peg.games.events import Event
from crib_peg.games.records import Step
from crib_peg.games.views import GameWarning

TUTOR, RENEGE = "tutor", "renege"
CHOOSE_AGAIN = "choose again"
_MARKED = re.compile(r"(.*) @([0-9a-f]{8})")


class Pending(NamedTuple):
    kind: str
    sentence: str
    cards: Cards  # the discards or the card at issue
    choice: Event | None = None  # what the tutor warns of

    def viewed(self, steps: Sequence[Step]) -> GameWarning:
        """Its entries name their cards and this moment, so they need no memory of the warning."""
        cards = f"{spell(self.cards)} @{_mark(steps)}"
        return GameWarning(
            kind=self.kind,
            text=self.sentence,
            cards=tuple(map(str, self.cards)),
            confirm=f"anyway {cards}" if self.kind == TUTOR else f"replay {cards}",
            dead=f"dead {cards}" if self.kind == RENEGE else None,
            cancel=CHOOSE_AGAIN,
        )


def unmarked(text: str, steps: Sequence[Step]) -> str:
    """An entry without any mark of its moment. One marked for another moment is refused."""
    found = _MARKED.fullmatch(text)
    if found is None:
        return text
    if found[2] != _mark(steps):
        raise InputError("the game has moved on since that warning, so that was not taken")
    return found[1]


def _mark(steps: Sequence[Step]) -> str:
    """A checksum of the game so far. It is made only of what the user has been told."""
    told = "\n".join(line for step in steps for line in step.state.news)
    return f"{zlib.crc32(told.encode()):08x}"
