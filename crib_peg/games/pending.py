"""An entry that is held back until the user says what to do: a costly choice, or a renege."""

from typing import NamedTuple

from crib_peg.cribbage.cards import Cards
from crib_peg.cribbage.errors import InputError, NotationError, quoted
from crib_peg.games.events import ME, THEM, Event, parse_event
from crib_peg.games.state import PLAY, GameState

TUTOR, RENEGE = "tutor", "renege"
CHOOSE_AGAIN = "choose again"
WARNING = "warning"  # the first word of its line in a record
# By the kind of event held back. A go of mine is held back as the ruling that my card is dead.
_KINDS = {"discard": TUTOR, "keep": TUTOR, "me": TUTOR, "they": RENEGE, "dead": RENEGE}


class Renege(NamedTuple):
    player: int
    cards: Cards  # that they held back at a go


class Pending(NamedTuple):
    """It is no step of the game: in a record, it stands only until the next line."""

    event: Event
    sentence: str

    @property
    def kind(self) -> str:
        return _KINDS[self.event.kind]

    @property
    def version(self) -> int:
        """The first format of record that can say it."""
        return 3 if self.event.kind == "dead" else 2

    def __str__(self) -> str:
        return f"{WARNING} {self.event}: {self.sentence.removesuffix('.')}"

    def renege(self, state: GameState) -> Renege | None:
        if self.event.kind == "dead":
            return Renege(ME, state.my_position.playable)
        return Renege(THEM, self.event.cards) if self.kind == RENEGE else None

    def applies_to(self, state: GameState) -> bool:
        """Whether it can still be answered, which an edit to the record may have changed."""
        if self.event.kind == "they":
            return state.stage == PLAY and state.my_position.false_go(*self.event.cards) is not None
        try:
            state.after(self.event)
        except InputError:
            return False
        return True


def parse_pending(text: str) -> Pending:
    """From the rest of its line."""
    held, _, sentence = text.partition(":")
    event = parse_event(held)
    if event.kind not in _KINDS or not event.cards:
        raise NotationError(f"a warning cannot be about {quoted(held)}")
    return Pending(event, "".join(filter(str.isprintable, sentence)).strip())
