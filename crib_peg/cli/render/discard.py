"""Advice on a discard, drawn for a terminal."""

from rich.console import Console

from crib_peg.advice.precision import written_chance
from crib_peg.advice.results import DiscardAdvice
from crib_peg.cli.terminal import fitted
from crib_peg.inference.styles import UNKNOWN
from crib_peg.requests.error_text import note_with_flags
from crib_peg.search.objectives import OBJECTIVES

_WORTH_A_COLUMN = 0.005  # a skunk's chance


def show_discard(screen: Console, advice: DiscardAdvice, most: int | None = None) -> None:
    """With `most`, only so many holds and no heading."""
    if most is None:
        score = f", you {advice.score[0]}, they {advice.score[1]}" if advice.score else ""
        against = "" if advice.opponent == UNKNOWN else f", against {advice.opponent}"
        screen.print(f"{advice.seat.capitalize()}, dealt {advice.dealt}{score}{against}")
        for note in advice.notes:
            screen.print(f"Note: {note_with_flags(note)}", style="yellow")
        screen.print()
    screen.print(f"Keep {advice.best}, and discard {advice.discard}.", style="bold green")
    objective, shown = OBJECTIVES[advice.objective], advice.holds[:most]
    rows = []
    for hold in shown:
        row = {
            "Keep": hold.keep,
            "Discard": hold.discard,
            "Hand": f"{hold.hand:.2f}",
            "Crib": f"{hold.crib:+z.2f}",
            "Pegging": f"{hold.pegging:+z.2f}",
            "Total": f"{hold.total:+z.2f}",
        }
        if hold.win is not None:
            row["Win"] = written_chance(hold.win, advice.precision)
        if any((each.skunk or 0) >= _WORTH_A_COLUMN for each in shown):
            row["Skunk"] = f"{hold.skunk:.1%}"
        if any((each.skunked or 0) >= _WORTH_A_COLUMN for each in shown):
            row["Skunked"] = f"{hold.skunked:.1%}"
        if advice.objective in ("match", "money"):
            row[objective.heading] = objective.written(
                hold.value, signed=advice.objective == "money"
            )
        rows.append(row)
    screen.print(fitted(screen, rows, left=2, spare=("Discard", "Pegging", "Crib", "Hand")))
    if advice.board:
        screen.print(advice.board.text)
    for reason in advice.reasons:
        screen.print(reason)
