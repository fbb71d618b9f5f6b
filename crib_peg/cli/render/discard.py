"""Advice on a discard, drawn for a terminal."""

from rich.console import Console

from crib_peg.advice.results import DiscardAdvice
from crib_peg.cli.terminal import fitted, percent

_CLOSE = 0.01  # about the sampling error of a hold's chance in a pegging race


def show_discard(screen: Console, advice: DiscardAdvice, most: int | None = None) -> None:
    """With `most`, only so many holds and no heading."""
    if most is None:
        score = f", you {advice.score[0]}, they {advice.score[1]}" if advice.score else ""
        screen.print(f"{advice.seat.capitalize()}, dealt {advice.dealt}{score}")
        for note in advice.notes:
            screen.print(f"Note: {note}", style="yellow")
        screen.print()
    screen.print(f"Keep {advice.best}, and discard {advice.discard}.", style="bold green")
    best, for_points = advice.holds[0], max(advice.holds, key=lambda hold: hold.total)
    if best.win is not None and for_points.win is not None and for_points is not best:
        close = best.win - for_points.win < _CLOSE
        screen.print(
            f"{'Close call' if close else 'The score changes the hold'}: {for_points.keep} is best "
            f"for points, and wins {percent(for_points.win, 1)} against {percent(best.win, 1)}."
        )
    rows = []
    for hold in advice.holds[:most]:
        row = {
            "Keep": hold.keep,
            "Discard": hold.discard,
            "Hand": f"{hold.hand:.2f}",
            "Crib": f"{hold.crib:+z.2f}",
            "Pegging": f"{hold.pegging:+z.2f}",
            "Total": f"{hold.total:+z.2f}",
        }
        if hold.win is not None:
            row["Win"] = percent(hold.win, 1)
        rows.append(row)
    screen.print(fitted(screen, rows, left=2, spare=("Discard", "Pegging", "Crib", "Hand")))
