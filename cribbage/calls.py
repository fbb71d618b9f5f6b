"""Counting out loud: the words for what the rules have scored."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from crib_peg.cribbage.cards import RANK_NAMES, Card, in_order
from crib_peg.cribbage.play import Combination, card_combinations, total_points
from crib_peg.cribbage.position import Position
from crib_peg.cribbage.show import sure_combinations, ways_to_count
from crib_peg.cribbage.words import listed

_NAMES = {
    "fifteen": "15",
    "thirty_one": "31",
    "run": "a run",
    "flush": "a flush",
    "nobs": "nobs",
}
_SEVERAL_RUNS = {2: "a double run", 3: "a triple run", 4: "a double double run"}
_PAIR_NAMES = {2: "a pair", 3: "a pair royal", 4: "a double pair royal"}  # by their cards


@dataclass(frozen=True)
class Call:
    """One thing that scored."""

    kind: str  # fifteen, thirty_one, pair, run, go, last_card, flush, nobs or heels
    points: int
    cards: tuple[str, ...]  # those that make it
    text: str  # as it is said: "a run for 3", or in the show "fifteen 4" and "a run is 7"


Calls = tuple[Call, ...]


def scored_by(before: Position, after: Position) -> Calls:
    """What the card that was played between these has pegged so far. A go has none."""
    move = after.moves[-1]
    if move.card is None or not move.points:
        return ()
    pile, calls = (*before.pile, move.card), []
    for each in card_combinations(tuple(card.rank for card in pile), move.total):
        cards = tuple(str(pile[place]) for place in each.places)
        calls.append(Call(each.kind, each.points, cards, f"{_name(each)} for {each.points}"))
    if for_the_go := move.points - sum(call.points for call in calls):
        calls.append(go_call(after, for_the_go))
    return tuple(calls)


def go_call(position: Position, points: int) -> Call:
    """The go, or the last card, that has just been pegged."""
    kind = "last_card" if position.play.over else "go"
    return Call(kind, points, (), f"the {kind.replace('_', ' ')} for {points}")


def show_calls(combinations: Sequence[Combination], hand: Sequence[Card], cut: Card) -> Calls:
    """Each call gives the total so far, as players do."""
    calls, total, five = [], 0, (*hand, cut)
    for each, name in _with_runs_joined(combinations):
        total += each.points
        text = f"fifteen {total}" if each.kind == "fifteen" else f"{name} is {total}"
        cards = tuple(map(str, in_order(five[place] for place in each.places)))
        calls.append(Call(each.kind, each.points, cards, text))
    return tuple(calls)


def _with_runs_joined(combinations: Sequence[Combination]) -> list[tuple[Combination, str]]:
    """Each combination with its name. Several runs are called as one, with their pairs."""
    runs = [each for each in combinations if each.kind == "run"]
    if len(runs) < 2:
        return [(each, _name(each)) for each in combinations]
    parts = [each for each in combinations if each.kind in ("pair", "run")]
    places = tuple({place for run in runs for place in run.places})
    name = _SEVERAL_RUNS[len(runs)] + (" of four" if runs[0].points == 4 else "")
    named = [(each, _name(each)) for each in combinations if each not in parts]
    joined = Combination("run", total_points(parts), places)
    named.insert(combinations.index(parts[0]), (joined, name))
    return named


def beyond(cards: Sequence[Card], others: Sequence[Card]) -> list[str]:
    """What these count before the cut and the others do not, unless they count less in all."""
    ours, theirs = (sure_combinations(each) for each in (cards, others))
    if total_points(ours) < total_points(theirs):
        return []
    have, lack = (Counter(name for _, name in _with_runs_joined(each)) for each in (ours, theirs))
    names = []
    for name, extra in (have - lack).items():
        noun = "fifteen" if name == _NAMES["fifteen"] else name.removeprefix("a ")
        if extra == 1:
            names.append(f"{'another' if lack[name] else 'a'} {noun}")
        else:
            names.append(f"{RANK_NAMES[extra - 1]} {'more ' if lack[name] else ''}{noun}s")
    return names


def calls_for_points(hand: Sequence[Card], cut: Card, points: int, *, crib: bool = False) -> Calls:
    """The calls for a hand that was given by its points, if only one count can make them."""
    ways = [show_calls(way, hand, cut) for way in ways_to_count(hand, cut, points, crib=crib)]
    return ways[0] if len(set(map(spoken, ways))) == 1 else ()


def spoken(calls: Calls, count: int | None = None) -> str:
    """With the `count` that a card makes, that comes first. But 15 and 31 are said only once."""
    said = listed([call.text for call in calls]) if calls else ""
    if count is None or (calls and calls[0].kind in ("fifteen", "thirty_one")):
        return said
    return f"{count}, {said}" if calls else str(count)


def _name(combination: Combination) -> str:
    if combination.kind == "pair":
        return _PAIR_NAMES[len(combination.places)]
    return _NAMES[combination.kind]
