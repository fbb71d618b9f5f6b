"""What the sheets for a card and for a discard share: the reason, and the score's columns."""

from collections.abc import Collection, Sequence

from crib_peg.advice.explain.words import written_chance
from crib_peg.advice.results import Advice, Discard, DiscardAdvice, Play
from crib_peg.cribbage.sentences import Sentence, marked
from crib_peg.search.objectives import OBJECTIVES
from crib_peg.sheets.parts import Block, Row, texts

_SKUNK = 0.005  # the least chance that gets a column
_DECIDED = 0.02  # a chance to win, or to lose


def reason_blocks(advice: Advice | DiscardAdvice) -> list[Block]:
    why = advice.reasons if isinstance(advice, DiscardAdvice) else advice.why
    return texts([*why[:1], Sentence(" ".join(map(marked, advice.at_this_score)))])


def without_the_posture(text: str, advice: Advice | DiscardAdvice) -> str:
    """The board's words, without a posture that has been given with the reason."""
    for said in advice.at_this_score:
        text = text.removeprefix(said).strip()
    return text


def idle_skunks(advice: Advice | DiscardAdvice, win: float | None) -> list[str]:
    """Their columns, unless a skunk has a stake or is all that is left to play for."""
    is_open = advice.objective == "win" and _DECIDED < (win or 0) < 1 - _DECIDED
    return ["Skunk", "Skunked"] if is_open else []


def without_columns(rows: Sequence[Row], headings: Collection[str]) -> list[Row]:
    return [{key: cell for key, cell in row.items() if key not in headings} for row in rows]


def score_columns(
    advice: Advice | DiscardAdvice, choice: Play | Discard, choices: Sequence[Play | Discard]
) -> Row:
    """The columns that come with a score. A skunk has one where it matters to any choice."""
    row = {}
    if advice.objective in ("match", "money"):
        row[aim_heading(advice)] = written_value(advice, choice.value)
    if choice.win is not None:
        row["Win"] = written_chance(choice.win, advice.precision, choices[0].win or 0)
    if any((each.skunk or 0) >= _SKUNK for each in choices):
        row["Skunk"] = f"{choice.skunk:.1%}"
    if any((each.skunked or 0) >= _SKUNK for each in choices):
        row["Skunked"] = f"{choice.skunked:.1%}"
    return row


def aim_heading(advice: Advice | DiscardAdvice) -> str:
    return OBJECTIVES[advice.objective].heading


def written_value(advice: Advice | DiscardAdvice, value: float) -> str:
    if advice.objective == "win":
        return written_chance(min(max(value, 0.0), 1.0), advice.precision)
    objective = OBJECTIVES[advice.objective]
    if advice.objective == "defense":  # shown as the points against
        return objective.written(-value)
    return objective.written(value, signed=advice.objective in ("net", "money"))
