"""A review drawn for a terminal: each decision, the errors worst first, and the rates."""

from collections.abc import Sequence

from rich.console import Console

from crib_peg.cli.terminal import counted, fitted
from crib_peg.reviews.results import Decision, Review
from crib_peg.search.objectives import DEFAULT_EFFORT

_ROWS_A_TABLE = 200  # Rich takes much longer than in proportion over one long table
_ERRORS_LISTED = 20


def show_review(screen: Console, review: Review) -> None:
    for note in review.notes:
        screen.print(f"Note: {note}", style="yellow")
    screen.print(counted(review.deals, "deal"), style="bold")
    if review.unsolved:
        endgames = counted(review.unsolved, "endgame")
        screen.print(f"{endgames} not re-solved: --effort {DEFAULT_EFFORT} judges as advice does.")
    if not review.decisions:
        screen.print("No choice was made in them.")
        return
    for first in range(0, len(review.decisions), _ROWS_A_TABLE):
        _show_decisions(screen, review.decisions[first : first + _ROWS_A_TABLE])
    if review.errors:
        more = len(review.errors) > _ERRORS_LISTED
        listed = f": {_ERRORS_LISTED} of {len(review.errors):,}" * more
        screen.print(f"\nErrors, worst first{listed}", style="bold")
        _show_decisions(screen, review.errors[:_ERRORS_LISTED])
    else:
        screen.print("\nNo errors.", style="bold green")
    scored = any(rate.win_cost is not None for rate in review.rates)
    rows = [
        {
            "Who": rate.seat if rate.player == rate.seat else f"{rate.player} as {rate.seat}",
            "Choices": f"{rate.decisions:,}",
            "Errors": f"{rate.errors:,}",
            "Rate": f"{rate.error_rate:.0%}",
            "Points a choice": f"{rate.cost:.3f}",
            **({"Win a choice": _share(rate.win_cost, 2)} if scored else {}),
        }
        for rate in review.rates
    ]
    screen.print("\nError rate by seat, and the mean cost", style="bold")
    screen.print(fitted(screen, rows, spare=("Choices", "Errors", "Points a choice" * scored)))


def _show_decisions(screen: Console, decisions: Sequence[Decision]) -> None:
    scored = any(each.win_cost is not None for each in decisions)
    rows = [
        {
            "Deal": str(each.deal),
            "Who": each.player,
            "Hand": _ranks(each.hand),
            "After": "(discard)" if each.kind == "discard" else _cards_before(each.played),
            "Chose": each.chosen.replace(" ", "") + "?" * each.is_error,
            "Best": "" if each.best == each.chosen else each.best.replace(" ", ""),
            "Cost": "" if each.best == each.chosen else f"{each.cost:z.2f}",
            **(
                {"Win cost": _share(each.win_cost if each.best != each.chosen else None, 1)}
                if scored
                else {}
            ),
        }
        for each in decisions
    ]
    for row in rows:
        if _ranks(row["Chose"]) != _ranks(row["Best"]) + "?" * row["Chose"].endswith("?"):
            row["Chose"], row["Best"] = _ranks(row["Chose"]), _ranks(row["Best"])
    screen.print(fitted(screen, rows, left=6, spare=("Hand", "After", "Cost" * scored)))


def _ranks(cards: str) -> str:
    return "".join(char for char in cards if char not in "cdhs ")


def _cards_before(played: str) -> str:
    return " ".join(word[2] for word in played.split() if word != "go") or "(lead)"


def _share(chance: float | None, places: int) -> str:
    return "" if chance is None else f"{chance:.{places}%}"
