"""How far `undo` goes back: to before the user's last entry, with all that followed from it."""

from collections.abc import Sequence

from crib_peg.cribbage.cards import HOLD_SIZE
from crib_peg.cribbage.errors import InputError
from crib_peg.games.records import Rewind, Step, last_state

_CHOICES = ("discard", "keep", "me")  # all that the user enters against the program


def undo_last_entry(steps: Sequence[Step], *, following: bool) -> Rewind:
    for at in reversed(range(len(steps))):
        if not _is_an_entry(steps, at, following):
            continue
        event, state = steps[at]
        said = state.news[0] if state.news else f"your cards, {event}"
        if at > 0 and _goes_with_the_next(steps[at - 1]):
            return Rewind(at - 1, [], [f"Took back: {said}"])
        return Rewind(at, [], [f"Took back: {said}"])
    if following and steps:
        raise InputError("there is nothing to undo: dealer me or them corrects who deals")
    raise InputError("there is nothing to undo")


def _is_an_entry(steps: Sequence[Step], at: int, following: bool) -> bool:
    event = steps[at].event
    if event is None:
        return False
    if not following:
        return event.kind in _CHOICES
    if event.kind != "deal":
        return True
    # Who deals first is an entry too, unless taking it back would lose the board with it.
    before = last_state(steps[:at])
    return not before.number and event.scores == before.scores


def _goes_with_the_next(step: Step) -> bool:
    """An implied go, and a deal with one discard known, were no entries of their own."""
    event = step.event
    return event is not None and (event.unsaid or len(event.cards) == HOLD_SIZE + 1)
