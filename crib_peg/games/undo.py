"""Going back in a game: to before the user's last entry, or to a false go."""

from collections.abc import Sequence

from crib_peg.cribbage.cards import HOLD_SIZE
from crib_peg.cribbage.errors import IllegalError, InputError
from crib_peg.games.events import ME, Event
from crib_peg.games.pending import Renege
from crib_peg.games.records import Rewind, Step, last_state
from crib_peg.games.state import PLAY, GameState

RENEGE_POINTS = 2  # for each card that could have been played
_CHOICES = ("discard", "keep", "me")  # all that the user enters against the program


def undo_last_entry(steps: Sequence[Step], *, following: bool) -> Rewind:
    """With all that followed from it."""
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


def replay_from_go(steps: Sequence[Step], renege: Renege, *, with_penalty: bool) -> Rewind:
    """Back to the false go, as the American Cribbage Congress rules (7.3)."""
    if not steps or steps[-1].state.stage != PLAY:
        raise IllegalError("that is for a renege in the play; undo takes back the last entry")
    position = steps[-1].state.my_position
    for card in renege.cards:  # for its errors
        if renege.player == ME:
            position.after_my_dead_card(card)
        else:
            position.check_renege(card)
    if renege.player == ME:  # nothing can have been entered since
        rewind = Rewind(len(steps), [], [f"Play on from {position.play.total}."])
    elif len(renege.cards) > position.play.left[1 - position.seat]:
        raise IllegalError("they do not hold that many cards")
    else:
        rewind = _before_their_go(steps, min(map(position.check_renege, renege.cards)))
    if with_penalty:
        points = RENEGE_POINTS * len(renege.cards)
        rewind.events.append(Event("penalty", number=points, player=1 - renege.player))
    return rewind


def _before_their_go(steps: Sequence[Step], place: int) -> Rewind:
    """`place` is among the moves. Changes to the board since then are kept."""
    length = len(steps)
    while len(steps[length - 1].state.my_position.moves) > place:
        length -= 1

    state, events, lines = steps[length - 1].state, [], ["Back to before their go."]
    for before, (event, after) in zip(steps[length - 1 :], steps[length:], strict=False):
        assert event is not None
        if event.kind == "score":
            event = as_a_change(state, before.state, after)
        if event.kind in ("score", "penalty"):
            events.append(event)
            state = state.after(event)
        elif event.kind in ("muggins", "dead"):
            lines.append(f"Taken back with the cards: {after.news[0]}")
    if events:
        lines.append("What was entered on the board since then still stands.")
    return Rewind(length, events, lines)


def as_a_change(now: GameState, before: GameState, after: GameState) -> Event:
    """A correction of the board that included points since taken back: only its change is kept."""
    moved = zip(now.scores, before.scores, after.scores, strict=True)
    mine, theirs = (max(0, score + new - old) for score, old, new in moved)
    return Event("score", scores=(mine, theirs))
