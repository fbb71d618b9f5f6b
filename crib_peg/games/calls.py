"""Counting out loud: the words for what the rules have scored."""

from collections.abc import Sequence
from dataclasses import dataclass

from crib_peg.cribbage.cards import Card, in_order
from crib_peg.cribbage.combinations import Combination
from crib_peg.cribbage.show import ways_to_count

_NAMES = {
    "fifteen": "15",
    "thirty_one": "31",
    "run": "a run",
    "go": "the go",
    "last_card": "the last card",
    "flush": "a flush",
    "nobs": "nobs",
    "heels": "heels",
}
_PAIR_NAMES = {2: "a pair", 3: "a pair royal", 4: "a double pair royal"}  # by their cards


@dataclass(frozen=True)
class Call:
    """One thing that scored."""

    kind: str  # fifteen, thirty_one, pair, run, go, last_card, flush, nobs or heels
    points: int
    cards: tuple[str, ...]  # those that make it
    text: str  # as it is said: "a run for 3", or in the show "fifteen 4" and "a run is 7"


Calls = tuple[Call, ...]


def peg_calls(combinations: Sequence[Combination], pile: Sequence[Card] = ()) -> Calls:
    calls = []
    for each in combinations:
        cards = tuple(str(pile[place]) for place in each.places)
        calls.append(Call(each.kind, each.points, cards, f"{_name(each)} for {each.points}"))
    return tuple(calls)


def show_calls(combinations: Sequence[Combination], hand: Sequence[Card], cut: Card) -> Calls:
    """Each gives the total so far, as players do."""
    calls, total, five = [], 0, (*hand, cut)
    for each in combinations:
        total += each.points
        text = f"fifteen {total}" if each.kind == "fifteen" else f"{_name(each)} is {total}"
        cards = tuple(map(str, in_order(five[place] for place in each.places)))
        calls.append(Call(each.kind, each.points, cards, text))
    return tuple(calls)


def calls_for_points(hand: Sequence[Card], cut: Card, points: int, *, crib: bool = False) -> Calls:
    """For a hand that was given by its points. None, unless just one count makes them."""
    ways = [show_calls(way, hand, cut) for way in ways_to_count(hand, cut, points, crib=crib)]
    return ways[0] if len(set(map(spoken, ways))) == 1 else ()


def spoken(calls: Calls) -> str:
    texts = [call.text for call in calls]
    if len(texts) < 2:
        return "".join(texts)
    return f"{', '.join(texts[:-1])} and {texts[-1]}"


def spoken_card(count: int, calls: Calls) -> str:
    """The count that a card makes, with what it pegs: 15 and 31 are said only once."""
    if not calls:
        return str(count)
    if calls[0].kind in ("fifteen", "thirty_one"):
        return spoken(calls)
    return f"{count}, {spoken(calls)}"


def _name(combination: Combination) -> str:
    if combination.kind == "pair":
        return _PAIR_NAMES[len(combination.places)]
    return _NAMES[combination.kind]
