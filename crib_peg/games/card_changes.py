"""Correcting a card that was entered wrongly, and entering the rest of the deal again."""

import re
from collections.abc import Sequence
from contextlib import suppress
from functools import reduce

from crib_peg.cribbage.cards import Card, Cards, in_order, spell
from crib_peg.cribbage.deck import without
from crib_peg.cribbage.errors import AmbiguousError, IllegalError, InputError
from crib_peg.cribbage.notation.tokens import parse_cards
from crib_peg.cribbage.sentences import Sentence, mark, marked
from crib_peg.cribbage.show import NOBS, could_count, show_points
from crib_peg.games.events import ME, Event
from crib_peg.games.records import Step, last_state
from crib_peg.games.rewinds import ON_THE_BOARD, Rewind, as_a_change, is_a, start_of_the_deal
from crib_peg.games.state import CUT, DEALT, KEEP, OVER, PLAY, SHOW, GameState

_CHANGE = re.compile(
    r"(?:the |my )?(?:(?P<place>hand|discard|cut|their)|card (?P<number>[1-8]))?"
    r" ?(?P<old>.*?) ?\b(?:to|for|into) (?P<new>.+)"
)
_HOW = "say which card, and what it should be: change 9 to 8, or change card 3 to 8"
_CARD_PLAYS = ("me", "they")
_SHOWS = ("show", "count")


def change_card(steps: Sequence[Step], text: str) -> Rewind:
    """Correct one card of this deal, and enter the deal again as far as it still fits.

    `text` is what follows the word change.
    """
    found = _CHANGE.fullmatch(text.strip())
    if found is None:
        raise InputError(_HOW)
    old, new = (parse_cards(found[key], "what you typed") for key in ("old", "new"))
    if len(old) > 1 or len(new) != 1:
        raise InputError(_HOW)
    first, state = start_of_the_deal(steps), last_state(steps)
    events = [step.event for step in steps[first:] if step.event]
    place = f"card {found['number']}" if found["number"] else found["place"]
    place, wrong = _card_meant(state, place, old, new)
    if place.startswith("card"):
        changed = _with_played_card(events, int(place[-1]) - 1, new[0], state)
    elif place == "cut":
        changed = [each._replace(cards=new) if each.kind == "cut" else each for each in events]
    else:
        changed = _with_my_card(events, wrong, new, state, is_kept=place == "hand")
    return _entered_again(steps, first, changed, (wrong, new))


def _card_meant(state: GameState, place: str | None, old: Cards, new: Cards) -> tuple[str, Cards]:
    """The wrong card's place (hand, discard, cut or card 3), and that card if it was known."""
    position = state.position
    cards: list[tuple[str, Cards]] = [("hand", (card,)) for card in state.hand]
    cards += [("discard", (card,)) for card in state.discards]
    if position and state.is_cut:
        cards.append(("cut", (position.cut,) if position.cut else ()))
        played = [(move.seat, move.card) for move in position.moves if move.card]
        for number, (seat, card) in enumerate(played, start=1):
            if place == f"card {number}" or seat != state.seat:
                cards.append((f"card {number}", (card,)))
    wanted = "card" if place == "their" else place or ""
    meant = [
        (name, card)
        for name, card in dict.fromkeys(cards)
        if name.startswith(wanted) and (not old or (card and _is_like(card[0], old[0])))
    ]
    if not old and wanted in ("", "hand", "discard"):
        raise InputError(_HOW)
    if not meant:
        missing = f"{wanted} {spell(old)}".strip()
        raise InputError(f"this deal has no {missing} to change")
    if len(meant) > 1:
        places = (name if name[-1].isdigit() else f"{name} {spell(card)}" for name, card in meant)
        ways = (f"change {each} to {spell(new)}" for each in places)
        raise AmbiguousError(f"say which: {', or '.join(ways)}")
    return meant[0]


def _is_like(card: Card, wanted: Card) -> bool:
    return card.rank == wanted.rank and wanted.suit in (None, card.suit)


def _with_my_card(
    events: Sequence[Event], old: Cards, new: Cards, state: GameState, *, is_kept: bool
) -> list[Event]:
    """Replace a card that I was dealt. If I had two alike, replace one that I have not played."""
    position = state.position
    kind = "keep" if is_kept else "discard"
    changed = [_replaced(each, old, new, "dealt", kind) for each in events]
    if not (is_kept and position) or old[0] in position.held:
        return changed
    cards = [move for move in position.moves if move.card]
    alike = [n for n, move in enumerate(cards, 1) if (move.seat, move.card) == (state.seat, *old)]
    if len(alike) > 1:
        ways = (f"change card {number} to {mark(spell(new))}" for number in alike)
        raise AmbiguousError(f"you played more than one, so say which: {', or '.join(ways)}")
    mine = [at for at, each in enumerate(changed) if _takes_my_card(each, old[0])]
    at = min(mine, key=lambda at: changed[at].cards != old)  # the very card, before one of its rank
    changed[at] = changed[at]._replace(cards=new)
    return changed


def _takes_my_card(event: Event, card: Card) -> bool:
    is_mine = event.kind == "me" or (event.kind == "dead" and event.player == ME)
    return is_mine and event.cards[0].rank == card.rank


def _with_played_card(
    events: Sequence[Event], index: int, new: Card, state: GameState
) -> list[Event]:
    """Replace a card in the play.

    If the right card is one that I played later, the two change places. If I never held it, then
    my hand was entered wrongly too.
    """
    changed = list(events)
    plays = [at for at, each in enumerate(events) if each.kind in _CARD_PLAYS and each.cards]
    wrong = events[plays[index]]
    changed[plays[index]] = wrong._replace(cards=(new,))
    if wrong.kind == "they" or any(card.rank == new.rank for card in state.my_position.held):
        return changed
    for at in plays[index + 1 :]:
        if events[at].kind == "me" and events[at].cards[0].rank == new.rank:
            changed[at] = wrong
            return changed
    return [_replaced(each, wrong.cards, (new,), "dealt", "keep") for each in changed]


def _replaced(event: Event, old: Cards, new: Cards, *kinds: str) -> Event:
    """With the new card in place of the old, if it is of one of these kinds and has that card."""
    with suppress(IllegalError):
        if event.kind in kinds:
            return event._replace(cards=without(event.cards, old) + new)
    return event


def _entered_again(
    steps: Sequence[Step], first: int, events: Sequence[Event], change: tuple[Cards, Cards]
) -> Rewind:
    """`events` take the place of those of the steps from `first` on, one for one.

    Once a card does not fit, or a show must be counted again, the later cards and shows are
    dropped. Penalties and corrections are kept.
    """
    (old, new), state = change, last_state(steps[:first])
    was = mark(spell(old)) if old else "no cut"
    lines: list[str] = [Sentence(f"Put right: {mark(spell(new))} in place of {was}.")]
    taken: list[Event] = []
    lost: list[Event] = []
    for at, event in enumerate(events, start=first):
        before, after = steps[at - 1].state, steps[at].state
        if event.unsaid or (event.kind == "discard" and last_state(steps).position):
            continue  # the next card implies that go, and the four kept imply that discard
        ways = []
        try:
            if event.kind == "score" and lost:
                ways = [[as_a_change(state, before, after)]]
            elif event.kind in ON_THE_BOARD or not lost:
                ways = _ways_to_enter(state, event, steps[at - 1 :], change)
            fitting, state = _first_that_fits(state, ways)
        except InputError:
            is_the_change = event.cards == new and not lost and state.stage == PLAY
            if event.kind == "muggins":  # no later card depends on it
                lines.append(Sentence(f"No longer stands: {marked(after.news[0])}"))
            elif state.stage in (DEALT, KEEP, CUT) or (is_the_change and event.kind in _CARD_PLAYS):
                raise
            else:
                lost.append(event)
            continue
        taken += fitting
        if event.kind == "muggins":
            lines.append(Sentence(f"Still stands: {marked(state.news[0])}"))
        elif event.kind in _SHOWS and state.shows[-1].points != after.shows[-1].points:
            lines.append(state.news[0])
    if cards := [card for each in lost if each.kind in _CARD_PLAYS for card in each.cards]:
        gone = mark(" ".join(map(str, cards)))
        lines.append(Sentence(f"What followed no longer fits, and is taken back: {gone}."))
    elif lost and state.stage == SHOW:
        lines.append("The cards alone do not settle this count: give it, and any after it, again.")
    elif lost:
        lines.append("What followed no longer fits, and is taken back.")
    return Rewind(first, taken, [*lines, state.news[-1]] if state.stage == OVER else lines)


def _ways_to_enter(
    state: GameState, event: Event, old_steps: Sequence[Step], change: tuple[Cards, Cards]
) -> list[list[Event]]:
    """`old_steps` are the game as it was entered, from the step before this event."""
    before, after = old_steps[0].state, old_steps[1].state
    if event.kind in _CARD_PLAYS and event.cards:  # with another count, their go may be needed
        return [[event], [Event("they", unsaid=True), event]]
    if event.kind == "they":  # or may no longer be possible
        return [[event], []]
    if event.kind == "muggins":
        was = before.last_score(event.player)
        assert was is not None
        now = state.last_score(1 - was.player)
        return [[event._replace(player=1 - was.player)]] if now and now.reason == was.reason else []
    if event.kind not in _SHOWS or state.stage != SHOW:
        return [[event]]
    if in_order(state.showing) != in_order(before.showing):
        event = _replaced(event, *change, *_SHOWS)
    elif state.my_position.cut == before.my_position.cut:
        return [[event]]
    if recounted := _recounted(state, event, before, after):
        return [[recounted]]
    # A board that was given later is right whatever this show counted.
    return [[event]] if any(is_a(step, "score") for step in old_steps[1:]) else []


def _recounted(state: GameState, event: Event, before: GameState, after: GameState) -> Event | None:
    """A show whose cards or cut have changed. None if only the user can say what it counts.

    `before` and `after` are the states on either side of it, as it was first entered.
    """
    cut, old_cut, crib = state.my_position.cut, before.my_position.cut, state.next_show.is_crib
    cards, old = state.after(event).shows[-1].cards, after.shows[-1]
    if cut is None:  # so the points were the user's own count of the real cards
        return event
    if not cards:
        return None
    counts = state.possible_counts(cards)
    if old_cut is None or not could_count(old.cards, old_cut, old.points, crib=crib):
        return event if old.points in counts else None  # they did not come from the wrong card
    if len(counts) > 1:
        plain = show_points(cards, cut, crib=crib)
        old_plain = show_points(old.cards, old_cut, crib=crib)
        # A flush that the user has ruled out stays so. Any other matter of suits is asked again.
        ruled_out = {points - old_plain for points in before.possible_counts(old.cards)} - {NOBS}
        if old.points != old_plain or any(points - plain not in ruled_out for points in counts):
            return None
    return event._replace(number=counts[0]) if event.kind == "count" else event


def _first_that_fits(state: GameState, ways: list[list[Event]]) -> tuple[list[Event], GameState]:
    errors = []
    for way in ways:
        try:
            return way, reduce(GameState.after, way, state)
        except InputError as error:
            errors.append(error)
    raise errors[0] if errors else IllegalError("it no longer fits")
