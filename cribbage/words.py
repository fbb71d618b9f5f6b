"""Small pieces of English: plurals, lists, articles and percentages."""

from collections.abc import Sequence

from crib_peg.cribbage.sentences import mark, mark_rank

_TEN_CARDS = set(map(mark, "TJQK"))
_AFTER_AN = ("A", "8", mark("A")[:2], mark("8")[:2])


def counted(count: int, noun: str) -> str:
    return f"1 {noun}" if count == 1 else f"{count:,} {noun}s"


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
    return f"an {cards}" if cards.startswith(_AFTER_AN) else f"a {cards}"


def any_of(ranks: Sequence[int]) -> str:
    """As in "a 6 or ten-card", with its cards marked."""
    names = [mark_rank(rank) for rank in sorted(ranks)]
    if set(names) >= _TEN_CARDS:
        names = [*(name for name in names if name not in _TEN_CARDS), "ten-card"]
    return with_article(listed(names, "or"))
