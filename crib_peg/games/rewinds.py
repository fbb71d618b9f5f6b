"""Going back in a game, by an undo or a misdeal."""

from collections.abc import Sequence
from typing import NamedTuple

from crib_peg.cribbage.cards import HOLD_SIZE
from crib_peg.cribbage.errors import InputError
from crib_peg.cribbage.sentences import Sentence, mark, marked
from crib_peg.games.events import MY_CHOICES, Event
from crib_peg.games.records import Step, last_state
from crib_peg.games.state import GameState

ON_THE_BOARD = ("score", "penalty")  # the events that depend on no card


class Rewind(NamedTuple):
    """A way back to an earlier step."""

    length: int  # how many steps stand
    events: list[Event]  # to enter again after them
    lines: list[str]  # to tell the user


def undo_last_entry(steps: Sequence[Step], *, following: bool) -> Rewind:
    """Take back the user's last entry, with all that followed from it."""
    at = next((at for at in reversed(range(len(steps))) if _is_an_entry(steps, at, following)), -1)
    if at < 0:
        mend = ": dealer me or them corrects who deals" if following and steps else ""
        raise InputError(f"there is nothing to undo{mend}")
    if not following and any(is_a(step, "muggins") for step in steps[at:]):
        raise InputError("muggins has been called since your last choice, and it stands")
    event, state = steps[at]
    said = marked(state.news[0]) if state.news else f"your cards, {mark(event)}"
    earlier = steps[at - 1].event if at else None
    if earlier and (earlier.unsaid or len(earlier.cards) == HOLD_SIZE + 1):
        at -= 1  # an implied go, or a deal with one discard known, was no entry of its own
    return Rewind(at, [], [Sentence(f"Took back: {said}")])


def _is_an_entry(steps: Sequence[Step], at: int, following: bool) -> bool:
    if not following:
        return is_a(steps[at], *MY_CHOICES)
    event, before = steps[at].event, last_state(steps[:at])
    if event and event.kind == "deal":
        # Who deals first is an entry too, unless taking it back would lose the board with it.
        return not before.number and event.scores == before.scores
    return event is not None


def as_a_change(now: GameState, before: GameState, after: GameState) -> Event:
    """A correction of the board that included points since taken back: only its change is kept."""
    moved = zip(now.scores, before.scores, after.scores, strict=True)
    mine, theirs = (max(0, score + new - old) for score, old, new in moved)
    return Event("score", scores=(mine, theirs))


def start_of_the_deal(steps: Sequence[Step]) -> int:
    """The index of the first step after this deal began."""
    deals = [at for at, step in enumerate(steps) if is_a(step, "deal", "misdeal")]
    return deals[-1] + 1 if deals else len(steps)


def misdeal_event(steps: Sequence[Step]) -> Event:
    """Its board lacks all that this deal's cards have scored. Penalties and corrections stand."""
    mine, theirs = last_state(steps).scores
    for at in range(start_of_the_deal(steps), len(steps)):
        before, after = steps[at - 1].state, steps[at].state
        # Muggins before the cut is on the last deal's crib.
        if after.is_cut and not is_a(steps[at], *ON_THE_BOARD):
            mine -= after.scores[0] - before.scores[0]
            theirs -= after.scores[1] - before.scores[1]
    return Event("misdeal", scores=(max(0, mine), max(0, theirs)))


def is_a(step: Step, *kinds: str) -> bool:
    return step.event is not None and step.event.kind in kinds
