"""A review drawn for a terminal: each decision, the errors worst first, and the rates."""

from collections.abc import Sequence

from rich.console import Console
from rich.padding import Padding
from rich.text import Text

from crib_peg.cli.terminal import counted, fitted, print_long_table
from crib_peg.cribbage.cards import RANKS, Cards, spell_ranks
from crib_peg.reviews.results import ErrorRate
from crib_peg.reviews.verdicts import Report, Verdict
from crib_peg.search.endgame.effort import DEFAULT_EFFORT

_ERRORS_LISTED = 20
_MARKS = {None: "", "doubtful": "?!", "mistake": "?", "blunder": "??"}


def show_review(screen: Console, report: Report) -> None:
    review = report.review
    for note in review.notes:
        screen.print(f"Note: {note}", style="yellow")
    screen.print(counted(review.deals, "deal"), style="bold")
    if review.unsolved:
        endgames = counted(review.unsolved, "endgame")
        screen.print(
            f"{endgames} not fully re-solved: --effort {DEFAULT_EFFORT} refines every chance."
        )
    if not review.decisions:
        screen.print("No choice was made in them.")
        return
    _show_decisions(screen, report.verdicts)
    if report.errors:
        title = "\nErrors, yours and the worst first"
        if len(report.errors) > _ERRORS_LISTED:
            title += f": {_ERRORS_LISTED} of {len(report.errors):,}"
        screen.print(title, style="bold")
        for verdict in report.errors[:_ERRORS_LISTED]:
            _show_error(screen, verdict)
    else:
        screen.print("\nNo errors.", style="bold green")
    _show_rates(screen, review.rates)


def _show_error(screen: Console, verdict: Verdict) -> None:
    decision = verdict.decision
    facts = [f"deal {decision.deal}"]
    if decision.start_score:
        facts.append(f"from {decision.start_score}")
    if decision.cut:
        facts.append(f"cut {decision.cut}")
    if decision.kind == "discard":
        choice = f"kept {decision.chosen} from {decision.hand}"
    elif verdict.played:
        choice = f"played the {decision.chosen} from {decision.hand}, after {_pile(verdict)}"
    else:
        choice = f"led the {decision.chosen} from {decision.hand}"
    who = decision.player
    if who != decision.seat:
        who += f", as {decision.seat},"
    heading = f"{_MARKS[decision.grade]} {str(decision.grade).capitalize()}"
    screen.print(Text.assemble((heading, "bold"), f" ({', '.join(facts)}): {who} {choice}."))
    screen.print(Padding(Text(decision.reason or ""), (0, 0, 0, 2), expand=False))


def _pile(verdict: Verdict) -> str:
    return " ".join(RANKS[card.rank] for card in verdict.played)


def _show_rates(screen: Console, rates: Sequence[ErrorRate]) -> None:
    scored = any(rate.win_cost is not None for rate in rates)
    rows = []
    for rate in rates:
        row = {
            "Who": rate.seat if rate.player == rate.seat else f"{rate.player} as {rate.seat}",
            "Choices": f"{rate.decisions:,}",
            "Errors": f"{rate.errors:,}",
            "Rate": f"{rate.error_rate:.0%}",
            "Points a choice": f"{rate.cost:.3f}",
        }
        if scored:
            row["Win a choice"] = _share(rate.win_cost, 2)
        rows.append(row)
    spare = ["Choices", "Errors", "Points a choice"] if scored else ["Choices", "Errors"]
    screen.print("\nError rate by seat, and the mean cost", style="bold")
    screen.print(fitted(screen, rows, spare=spare))


def _show_decisions(screen: Console, verdicts: Sequence[Verdict]) -> None:
    scored = any(verdict.decision.win_cost is not None for verdict in verdicts)
    rows = [_row(verdict, scored=scored) for verdict in verdicts]
    spare = ["Hand", "After", "Cost"] if scored else ["Hand", "After"]
    print_long_table(screen, rows, left=6, spare=spare)


def _row(verdict: Verdict, *, scored: bool) -> dict[str, str]:
    decision, is_best = verdict.decision, verdict.chosen == verdict.best
    chosen, best = _ranks(verdict.chosen), _ranks(verdict.best)
    if chosen == best and not is_best:  # they differ only in their suits
        chosen, best = "".join(map(str, verdict.chosen)), "".join(map(str, verdict.best))
    after = _pile(verdict) or "(lead)"
    row = {
        "Deal": str(decision.deal),
        "Who": decision.player,
        "Hand": _ranks(verdict.hand),
        "After": "(discard)" if decision.kind == "discard" else after,
        "Chose": chosen + _MARKS[decision.grade],
        "Best": "" if is_best else best,
        "Cost": "" if is_best else f"{decision.cost:z.2f}",
    }
    if scored:
        row["Win cost"] = "" if is_best else _share(decision.win_cost, 1)
    return row


def _ranks(cards: Cards) -> str:
    return spell_ranks(card.rank for card in cards)


def _share(chance: float | None, places: int) -> str:
    return "" if chance is None else f"{chance:.{places}%}"
