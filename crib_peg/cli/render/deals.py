"""The deals of a review: where each came from, and the cut and score that it is judged with."""

from collections.abc import Sequence
from itertools import groupby

from rich.console import Console

from crib_peg.cribbage.cards import DEALER, PONE
from crib_peg.reviews.sheets import ReadDeal


def show_deals(screen: Console, entries: Sequence[ReadDeal]) -> None:
    for source, group in groupby(entries, lambda entry: entry.source):
        if source:
            screen.print(source, style="bold", soft_wrap=True)
        screen.print("\n".join(map(_described, group)))
    screen.print()


def _described(entry: ReadDeal) -> str:
    name = f"Deal {entry.number}"
    if entry.source and entry.place != name.lower():
        name += f" ({entry.place})"
    cut = f"cut {entry.deal.cut}" if entry.deal.cut else "no cut"
    return f"{name}: {cut}, {_score(entry)}"


def _score(entry: ReadDeal) -> str:
    start = entry.deal.start
    if start is None:
        return "no score"
    if entry.me is None:
        return f"pone {start[PONE]}, dealer {start[DEALER]}"
    return f"you {start[entry.me]}, they {start[1 - entry.me]}"
