"""Replaying a deal from a false go, without losing what has been done to the board since."""

from collections.abc import Sequence

from crib_peg.cribbage.cards import Card
from crib_peg.cribbage.errors import IllegalError
from crib_peg.games.records import Rewind, Step
from crib_peg.games.state import PLAY


def replay_from_go(steps: Sequence[Step], card: Card) -> Rewind:
    """From their first go at which this card would have fitted."""
    if not steps or steps[-1].state.stage != PLAY:
        raise IllegalError("replay is for a renege in the play; undo takes back the last entry")
    place = steps[-1].state.my_position.check_renege(card)
    length = len(steps)
    while len(steps[length - 1].state.my_position.moves) > place:
        length -= 1

    state, events, lines = steps[length - 1].state, [], ["Back to before their go."]
    for before, (event, after) in zip(steps[length - 1 :], steps[length:], strict=False):
        assert event is not None
        if event.kind == "score":  # it included points that are now taken back: keep its change
            moved = zip(state.scores, before.state.scores, after.scores, strict=True)
            mine, theirs = (max(0, now + new - old) for now, old, new in moved)
            event = event._replace(scores=(mine, theirs))
        if event.kind in ("score", "penalty"):
            events.append(event)
            state = state.after(event)
        elif event.kind in ("muggins", "dead"):
            lines.append(f"Taken back with the cards: {after.news[0]}")
    if events:
        lines.append("What was entered on the board since then still stands.")
    return Rewind(length, events, lines)
