"""What a player's slips have in common. A leak is named only if chance would seldom explain it."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from math import exp, lgamma, log

from crib_peg.study.habits import HABITS, TOPICS, are_opposites
from crib_peg.study.marks import Example, Mark, example

_SOUND_RATE = 0.02  # of traps, into which even a very good player falls
_BY_CHANCE = 0.003  # the most often that such a player may show as many slips, for each theme
_EXAMPLES = 3


@dataclass(frozen=True)
class Leak:
    """Its costs are for a game, or in a rating for a deal."""

    theme: str  # a habit or a kind of choice, which `drill` takes
    text: str
    advice: str | None
    cost: float  # in points; with a score, 2.5% of a win counts as one
    win_cost: float | None
    slips: int
    traps: int  # the choices at which it would have been a slip
    examples: tuple[Example, ...]  # worst first


@dataclass(frozen=True)
class TopicLoss:
    """All the choices of one kind. Its costs are as a leak's."""

    topic: str
    name: str
    choices: int
    errors: int  # those with a grade
    cost: float
    win_cost: float | None


def find_leaks(marks: Sequence[Mark], count: float, unit: str = "game") -> list[Leak]:
    """Dearest first, over `count` of that unit.

    A slip counts once: under the dearest habit that it shows, or else under its kind of choice.
    Of a habit and its opposite, only the dearer is named.
    """
    traps = Counter(theme for mark in marks for theme in mark.traps)
    slips = [mark for mark in marks if mark.is_slip]
    leaks, habits = [], list(HABITS)
    while True:
        by_habit = {name: [mark for mark in slips if name in mark.habits] for name in habits}
        proven = [name for name in habits if _is_proven(len(by_habit[name]), traps[name])]
        if not proven:
            break
        dearest = max(proven, key=lambda name: sum(mark.weight for mark in by_habit[name]))
        times = sum(mark.is_slip and dearest in mark.habits for mark in marks)
        evidence = f"{times} slips in {traps[dearest]} chances to make one"
        if shared := times - len(by_habit[dearest]):
            evidence += f" (the cost of {shared} is under another leak)"
        leaks.append(_leak(dearest, by_habit[dearest], traps[dearest], count, unit, evidence))
        slips = [mark for mark in slips if dearest not in mark.habits]
        habits = [name for name in habits if not are_opposites(name, dearest)]
    for topic in TOPICS:
        own = [mark for mark in slips if mark.topic == topic]
        if _is_proven(len(own), traps[topic]):
            evidence = f"{len(own)} slips in {traps[topic]} chances to make one"
            leaks.append(_leak(topic, own, traps[topic], count, unit, evidence))
    return sorted(leaks, key=lambda leak: -leak.cost)


def _is_proven(slips: int, traps: int) -> bool:
    """By a one-sided binomial test."""
    if slips <= _SOUND_RATE * traps:
        return False
    return sum(_binomial(each, traps) for each in range(slips, traps + 1)) < _BY_CHANCE


def _binomial(slips: int, traps: int) -> float:
    ways = lgamma(traps + 1) - lgamma(slips + 1) - lgamma(traps - slips + 1)
    return exp(ways + slips * log(_SOUND_RATE) + (traps - slips) * log(1 - _SOUND_RATE))


def _leak(
    theme: str, slips: list[Mark], traps: int, count: float, unit: str, evidence: str
) -> Leak:
    cost, win_cost = _costs(slips, count)
    amount = f"{cost:.{2 if cost >= 0.01 else 3}f} points a {unit}"
    if win_cost is not None:
        amount = f"{win_cost:.{1 if win_cost >= 0.001 else 2}%} of a win a {unit}"
    if theme in HABITS:
        subject, advice = f"{HABITS[theme].doing} costs", f"{HABITS[theme].advice}."
    else:
        subject, advice = f"Assorted slips in {TOPICS[theme]} cost", None
    text = f"{subject} {amount}: {evidence}."
    return Leak(theme, text, advice, cost, win_cost, len(slips), traps, worst(slips, _EXAMPLES))


def _costs(marks: Sequence[Mark], count: float) -> tuple[float, float | None]:
    """The second only if every one of them had a score."""
    wins = [mark.win_cost for mark in marks if mark.win_cost is not None]
    win_cost = sum(wins) / count if len(wins) == len(marks) else None
    return sum(mark.weight for mark in marks) / count, win_cost


def worst(marks: Sequence[Mark], most: int) -> tuple[Example, ...]:
    slips = sorted((mark for mark in marks if mark.is_slip), key=lambda mark: -mark.weight)
    return tuple(map(example, slips[:most]))


def topic_losses(marks: Sequence[Mark], count: float) -> list[TopicLoss]:
    """Dearest first."""
    losses = []
    for topic, name in TOPICS.items():
        if own := [mark for mark in marks if mark.topic == topic]:
            errors = sum(mark.grade is not None for mark in own)
            losses.append(TopicLoss(topic, name, len(own), errors, *_costs(own, count)))
    return sorted(losses, key=lambda loss: -loss.cost)
