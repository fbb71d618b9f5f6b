"""The gap in value between two choices, split into parts that sum to it exactly."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from crib_peg.cribbage.cards import PONE
from crib_peg.search.objectives import WIN, Objective, Outcomes

if TYPE_CHECKING:
    from crib_peg.search.discard.outlook import Outs

I_PEG, THEY_PEG, I_COUNT, THEY_COUNT = ENDINGS = (  # in the order of `Outs`
    "you peg out",
    "they peg out",
    "you count out",
    "they count out",
)
HOLES, SKUNKS = "holes", "skunk"  # the game goes on from other holes; a skunk has a stake
REST = "rest"  # what the other parts leave

ENOUGH = 0.4  # the share of a gap that makes a cause, and of a cause that makes a point against it
MAY_END = 0.25  # from this chance that the deal ends the game, a gap is split by how it ends
SELDOM = 0.05  # from this chance of a peg-out, mean points include too many after the end
SLIGHT = 0.15  # a player would not ask the reason for a smaller gap, in points
UNGRADED = 0.2  # nor is a smaller one an error
_FITS = 0.25  # of a gap
_ALL_BUT = 0.02  # a chance to win, or to lose
_NEVER = 1e-9


class Part(NamedTuple):
    kind: str
    worth: float  # to the better choice


def with_the_rest(
    parts: Sequence[Part], gap: float, kind: str = REST, scale: float = 1.0
) -> list[Part]:
    """Largest first."""
    parts = [Part(part.kind, part.worth * scale) for part in parts]
    rest = Part(kind, gap - sum(part.worth for part in parts))
    return sorted([*parts, rest], key=lambda part: -round(part.worth, 12))


def scale_for(whole: float, gap: float, net_gap: float) -> float | None:
    """A point's worth in wins is an estimate, so parts that bear the gap out are fitted to it."""
    return gap / whole if whole > (0 if net_gap >= SLIGHT else _FITS * gap) and gap > 0 else None


def is_all_but_over(objective: Objective, outcomes: Outcomes) -> bool:
    return objective.needs_score and min(outcomes[WIN], 1 - outcomes[WIN]) < _ALL_BUT


def is_level(objective: Objective, best: Outcomes, gap: float) -> bool:
    """Whether a gap is too small to have a reason."""
    hardly_matters = is_all_but_over(objective, best) and gap < UNGRADED * objective.point
    return hardly_matters or objective.is_written_as_zero(gap)


def by_ending(
    objective: Objective, seat: int, outcomes: Sequence[Outcomes], outs: Sequence["Outs"]
) -> list[Part]:
    """Each pair is for the better choice, and then the other.

    The endings are taken in the order in which they can come. Each is worth the difference in its
    chance, given that the game has lasted so long, times what it changes for me.
    """
    gap = objective.value(outcomes[0]) - objective.value(outcomes[1])
    stake, wins, lasts = objective.stakes[WIN], [each[WIN] for each in outcomes], [1.0, 1.0]
    parts = [Part(SKUNKS, gap - stake * (wins[0] - wins[1]))]
    counts = [(I_COUNT,), (THEY_COUNT,)]
    for endings in ((I_PEG, THEY_PEG), *(counts if seat == PONE else counts[::-1])):
        chances = {}
        for ending in endings:
            chances[ending] = _given([each[ENDINGS.index(ending)] for each in outs], lasts)
        for ending in endings:
            for at, each in enumerate(outs):
                lasts[at] -= each[ENDINGS.index(ending)]
                wins[at] -= each[ENDINGS.index(ending)] * is_mine(ending)
        otherwise = sum(_given(wins, lasts)) / 2
        for ending, (better, other) in chances.items():
            parts.append(Part(ending, stake * (better - other) * (is_mine(ending) - otherwise)))
        stake *= 1 - sum(map(sum, chances.values())) / 2
    return with_the_rest(parts, gap, HOLES)


def is_mine(ending: str) -> bool:
    return ending in (I_PEG, I_COUNT)


def chance_of(ending: str, outs: "Outs") -> float:
    """As a player would quote it: to count out, it is the chance of going out by any means."""
    pegs, counts = (
        (outs.i_peg, outs.i_count) if is_mine(ending) else (outs.they_peg, outs.they_count)
    )
    return pegs if ending in (I_PEG, THEY_PEG) else min(1.0, pegs + counts)


def _given(chances: Sequence[float], conditions: Sequence[float]) -> list[float]:
    """Two conditional chances. One whose condition never holds is taken to be like the other."""
    known = [
        min(1.0, max(0.0, chance / condition))
        for chance, condition in zip(chances, conditions, strict=True)
        if condition > _NEVER
    ] or [0.5]
    return [known[0], known[-1]]
