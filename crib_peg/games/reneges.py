"""Warnings and rulings for a renege, which is to say go with a card that could be played."""

import re
from collections.abc import Sequence
from functools import reduce
from typing import NamedTuple

from crib_peg.cribbage.cards import Cards, spell
from crib_peg.cribbage.errors import IllegalError, InputError, RenegeError
from crib_peg.cribbage.notation.tokens import parse_cards
from crib_peg.cribbage.sentences import Sentence, mark, marked
from crib_peg.games.events import ME, THEM, Event
from crib_peg.games.records import RENEGE, Pending, Step, last_state, news_of, steps_from
from crib_peg.games.rewinds import Rewind, as_a_change
from crib_peg.games.state import KEEP, PLAY, GameState

RENEGE_POINTS = 2  # for each card that could have been played
RULINGS = (
    "Type renege to go back to that go, with 2 to the other player for each card that fitted "
    "(name them, if there were more: renege A2). Or replay to go back with no penalty, "
    "dead to put the card out of the play, renege dead for both the penalty and that, "
    "or undo or the right card if it was mistyped."
)
_RULING = re.compile(
    r"(?P<word>renege|replay|dead(?![a-z])):? ?(?:(?P<owner>my|their)\b)?"
    r"(?P<cards>.*?)(?P<dead>,? ?(?:and )?\bdead)?"
)


class Renege(NamedTuple):
    player: int
    cards: Cards  # that they held back at a go


def their_renege(state: GameState, error: RenegeError) -> Pending | None:
    """The warning for a card of theirs. None if its go is in the same entry, and so only a slip."""
    if error.card is None or state.my_position.false_go(error.card) is None:
        return None
    said = Sentence(f"That is a renege: {marked(str(error))}.")
    return Pending(Event("they", (error.card,)), said)


def my_renege(state: GameState) -> Pending:
    """The warning for a go that I own up to."""
    go = state.my_false_go()
    if go is None:
        raise IllegalError(
            "this play has no count past 21 at which you had a card to play: "
            "if one of your cards is wrong, correct that first"
        )
    said = f"That is a renege: you said go at {go.total}, with {mark(spell(go.fitting))} to play."
    return Pending(Event("dead", go.fitting[:1], player=ME), Sentence(said))


def renege_warned_of(pending: Pending | None, state: GameState) -> Renege | None:
    if pending is None or pending.kind != RENEGE:
        return None
    if pending.event.kind == "dead" and (go := state.my_false_go(pending.event.cards)):
        return Renege(ME, go.fitting)
    return Renege(THEM, pending.event.cards)


def is_ruling(state: GameState, command: str) -> bool:
    if command.startswith("dead") and state.stage == KEEP:  # the discards are dead cards too
        return False
    return bool(_RULING.fullmatch(command))


def rule_on_renege(steps: Sequence[Step], command: str, warned_of: Renege | None) -> Rewind:
    """By the American Cribbage Congress's rule 7.3: back to the false go, with a penalty.

    The cards are then played, or are dead. A friendly game may have only a part of that.
    """
    found = _RULING.fullmatch(command)
    assert found is not None
    word, renege = found["word"], _renege_meant(steps, found, warned_of)
    length, events, lines = Rewind(len(steps), [], [])
    if word != "dead" or renege.player == ME:
        length, events, lines = _before_the_go(steps, _place_of_the_go(last_state(steps), renege))
    if word == "renege":
        points = RENEGE_POINTS * len(renege.cards)
        events.append(Event("penalty", number=points, player=1 - renege.player))
    state = last_state(steps[:length])
    is_won = bool(events) and reduce(GameState.after, events, state).stage != PLAY  # by the penalty
    if (word == "dead" or found["dead"]) and not is_won:
        events += [Event("dead", (card,), player=renege.player) for card in renege.cards]
    return Rewind(length, events, lines + news_of(steps_from(state, events)))


def _renege_meant(steps: Sequence[Step], found: re.Match[str], warned_of: Renege | None) -> Renege:
    """The cards typed after a ruling, or else those that the warning is about."""
    word, last = found["word"], steps[-1].event if steps else None
    player = warned_of.player if warned_of else THEM
    if found["owner"]:
        player = ME if found["owner"] == "my" else THEM
    elif word == "dead" and not warned_of and last and last.kind == "penalty":
        player = THEM if last.player == ME else ME  # whoever has just paid for the renege
    if cards := parse_cards(found["cards"], "what you typed"):
        return Renege(player, cards)
    if warned_of is None or warned_of.player != player:
        raise InputError(f"{word} is for a card held back at a go: name it, as in {word} A")
    return warned_of


def _place_of_the_go(state: GameState, renege: Renege) -> int:
    """Among the moves. Each of the cards must have fitted there."""
    if renege.player == ME:
        if go := state.my_false_go(renege.cards):
            return go.place
        named = mark(spell(renege.cards))
        raise IllegalError(f"this play has no count past 21 at which you could have played {named}")
    if state.stage != PLAY:
        raise IllegalError("that is for a renege in the play; undo takes back the last entry")
    position = state.my_position
    if len(renege.cards) > position.play.left[1 - position.seat]:
        raise IllegalError("they do not hold that many cards")
    return min(map(position.check_renege, renege.cards))


def _before_the_go(steps: Sequence[Step], place: int) -> Rewind:
    """`place` is among the moves. Changes to the board since then are kept."""
    length = len(steps)
    while len(steps[length - 1].state.my_position.moves) > place:
        length -= 1

    state, events = steps[length - 1].state, []
    lines = [f"Back to before the go, at {state.my_position.play.total}."]
    for before, (event, after) in zip(steps[length - 1 :], steps[length:], strict=False):
        assert event is not None
        if event.kind == "score":
            event = as_a_change(state, before.state, after)
        if event.kind in ("score", "penalty"):
            events.append(event)
            state = state.after(event)
        elif event.kind in ("muggins", "dead"):
            lines.append(Sentence(f"Taken back with the cards: {marked(after.news[0])}"))
    if events:
        lines.append("What was entered on the board since then still stands.")
    return Rewind(length, events, lines)
