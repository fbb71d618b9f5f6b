"""What a player's misplays have in common. A leak is named only if luck would seldom explain it."""

from collections import Counter
from collections.abc import Sequence
from math import exp, lgamma, log

from crib_peg.judging.habits import HABITS, TOPICS, are_opposites
from crib_peg.judging.marks import Example, Mark, example
from crib_peg.study.course import lesson_on
from crib_peg.system.plain import Result

_SOUND_RATE = 0.02  # of the chances to misplay, which even a very good player takes
_BY_CHANCE = 0.003  # the most often that such a player may show as many misplays, for each theme
_EXAMPLES = 3
# For misplays that share no habit: what they were, and what to ask oneself at such a choice.
_BY_TOPIC = {
    "pone-discards": (
        "Discarding as pone",
        "Add up each hand with the cuts that help it, and take off what the two give their crib.",
    ),
    "dealer-discards": (
        "Discarding as dealer",
        "Add up each hand with the cuts that help it, and add what the two give your crib.",
    ),
    "leads": ("The choice of lead", "Ask which replies score, and whether you can answer."),
    "replies": ("Replying to the lead", "Ask what they can score on your card, and you on that."),
    "middle": ("Play in the middle of a count", "Ask which cards each play leaves you with."),
    "go": ("Play at the end of a count", "Ask what scores now, and then who will get the go."),
    "endgames": ("Play near 121", "Count your hand first, and then what each of you must peg."),
}


class Leak(Result):
    """Its costs are for a game, or in a rating for a deal."""

    theme: str  # a habit or a kind of choice, which `drill` takes
    text: str
    advice: str | None
    cost: float  # in points; with a score, 2.5% of a win counts as one
    win_cost: float | None
    misplays: int
    chances: int  # the choices at which the theme could have led to a misplay
    examples: tuple[Example, ...]  # worst first
    lesson: str  # that teaches it


class TopicLoss(Result):
    """All the choices of one kind. Its costs are as a leak's."""

    topic: str
    name: str
    choices: int
    errors: int  # those with a grade
    cost: float
    win_cost: float | None


def find_leaks(marks: Sequence[Mark], count: float, unit: str = "game") -> list[Leak]:
    """Dearest first, over `count` of that unit.

    A misplay counts once: under the dearest habit that it shows, or else under its kind of choice.
    Of a habit and its opposite, only the dearer is named.
    """
    chances = Counter(theme for mark in marks for theme in mark.risks)
    misplays = [mark for mark in marks if mark.is_misplay]
    leaks, habits = [], list(HABITS)

    def add_leak(theme: str, own: list[Mark], times: int) -> None:
        """Of the `times` that the theme led to a misplay, it is charged with its `own`."""
        cost, win_cost = _costs(own, count)
        amount = f"{cost:.{2 if cost >= 0.01 else 3}f} points a {unit}"
        if win_cost is not None:
            amount = f"{100 * win_cost:.{1 if win_cost >= 0.001 else 2}f} wins in 100 {unit}s"
        habit = HABITS.get(theme)
        doing, advice = (habit.doing, f"{habit.advice}.") if habit else _BY_TOPIC[theme]
        text = f"{doing} costs {amount}: {times} misplays in {chances[theme]} chances to make one"
        if times > len(own):
            text += f" (the cost of {times - len(own)} is under another leak)"
        figures = (cost, win_cost, len(own), chances[theme], worst(own, _EXAMPLES))
        leaks.append(Leak(theme, f"{text}.", advice, *figures, lesson_on(theme)))

    while True:
        by_habit = {name: [mark for mark in misplays if name in mark.habits] for name in habits}
        proven = [name for name in habits if _is_proven(len(by_habit[name]), chances[name])]
        if not proven:
            break
        dearest = max(proven, key=lambda name: sum(mark.weight for mark in by_habit[name]))
        times = sum(mark.is_misplay and dearest in mark.habits for mark in marks)
        add_leak(dearest, by_habit[dearest], times)
        misplays = [mark for mark in misplays if dearest not in mark.habits]
        habits = [name for name in habits if not are_opposites(name, dearest)]
    for topic in TOPICS:
        own = [mark for mark in misplays if mark.topic == topic]
        if _is_proven(len(own), chances[topic]):
            add_leak(topic, own, len(own))
    return sorted(leaks, key=lambda leak: -leak.cost)


def _is_proven(misplays: int, chances: int) -> bool:
    """By a one-sided binomial test."""
    if misplays <= _SOUND_RATE * chances:
        return False
    return sum(_binomial(each, chances) for each in range(misplays, chances + 1)) < _BY_CHANCE


def _binomial(misplays: int, chances: int) -> float:
    ways = lgamma(chances + 1) - lgamma(misplays + 1) - lgamma(chances - misplays + 1)
    return exp(ways + misplays * log(_SOUND_RATE) + (chances - misplays) * log(1 - _SOUND_RATE))


def _costs(marks: Sequence[Mark], count: float) -> tuple[float, float | None]:
    """In points, and in wins if every mark had a score. Each is divided by `count`."""
    wins = [mark.win_cost for mark in marks if mark.win_cost is not None]
    win_cost = sum(wins) / count if len(wins) == len(marks) else None
    return sum(mark.weight for mark in marks) / count, win_cost


def worst(marks: Sequence[Mark], most: int) -> tuple[Example, ...]:
    misplays = sorted((mark for mark in marks if mark.is_misplay), key=lambda mark: -mark.weight)
    return tuple(map(example, misplays[:most]))


def topic_losses(marks: Sequence[Mark], count: float) -> list[TopicLoss]:
    """Dearest first."""
    losses = []
    for topic, name in TOPICS.items():
        if own := [mark for mark in marks if mark.topic == topic]:
            errors = sum(mark.grade is not None for mark in own)
            losses.append(TopicLoss(topic, name, len(own), errors, *_costs(own, count)))
    return sorted(losses, key=lambda loss: -loss.cost)
