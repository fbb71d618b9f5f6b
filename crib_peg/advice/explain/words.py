"""Small pieces of English that several explanations share."""

import re
from collections.abc import Sequence

from crib_peg.cribbage.cards import RANKS
from crib_peg.search.objectives import OBJECTIVES, Objective

_TEN_CARDS = {"T", "J", "Q", "K"}
_OTHER_SIDE = {"you": "they", "they": "you", "them": "you", "your": "their", "their": "your"}
# After these verbs "you" is the object. A reason with another such verb must add it here.
_PRONOUN = re.compile(r"\b((?:leaves|skunks?) )?([Yy]our?|[Tt]he(?:y|m|ir))\b")


def percent(chance: float, places: int = 0) -> str:
    """Never 0% or 100% for what is only nearly so."""
    step = 0.01 / 10**places
    if 1e-9 < min(chance, 1 - chance) < step / 2:
        return f"<{step:.{places}%}" if chance < 0.5 else f">{1 - step:.{places}%}"
    return f"{chance:z.{places}%}"


def listed(items: Sequence[str], joiner: str = "and") -> str:
    *most, last = items
    return f"{', '.join(most)} {joiner} {last}" if most else last


def with_article(cards: str) -> str:
    return f"an {cards}" if cards[0] in "A8" else f"a {cards}"


def amount(objective: Objective, difference: float) -> str:
    """A difference in value, with its unit. Never 0 for what is only nearly so."""
    written = objective.written(difference)
    if difference > 0 and objective.is_written_as_zero(difference):
        written = f"less than {objective.written(0.001 if objective.needs_score else 0.01)}"
    if not objective.needs_score:
        return f"{written} points"
    if objective is OBJECTIVES["win"]:
        return f"{written} in win chance"
    return f"{written} game points" if objective is OBJECTIVES["match"] else f"{written} of a stake"


def worth(objective: Objective, value: float, *, verb: bool = False) -> str:
    """What a card is worth, as in "wins 62%" or "nets +0.40"."""
    if objective is OBJECTIVES["win"]:
        said, written = "wins", percent(min(max(value, 0.0), 1.0))
    elif objective is OBJECTIVES["defense"]:
        said, written = "concedes", objective.written(-value)
    elif objective is OBJECTIVES["net"]:
        said, written = "nets", objective.written(value, signed=True)
    else:
        said, written = "is worth", objective.written(value)
    return f"{said} {written}" if verb else written


def any_of(ranks: Sequence[int]) -> str:
    """As in "a 6 or ten-card"."""
    names = [RANKS[rank] for rank in sorted(ranks)]
    if set(names) >= _TEN_CARDS:
        names = [*(name for name in names if name not in _TEN_CARDS), "ten-card"]
    return with_article(listed(names, "or"))


def from_the_other_side(text: str) -> str:
    """A reason that was given to one player, as the other would hear it."""
    return _PRONOUN.sub(lambda found: _swapped(found[1] or "", found[2]), text)


def _swapped(verb: str, pronoun: str) -> str:
    other = "them" if verb and pronoun == "you" else _OTHER_SIDE[pronoun.lower()]
    return verb + (other.capitalize() if pronoun[0].isupper() else other)
