"""What is shown of the cards that the opponent may hold."""

from collections.abc import Iterator

from crib_peg.advice.results import OpponentView
from crib_peg.cribbage.sentences import Sentence, mark, marked
from crib_peg.cribbage.words import percent
from crib_peg.sheets.parts import FOLDED, Bars, Block, Section, Sheet, Text

_THEIR_HANDS_LISTED, _RANKS_LISTED = 6, 5
_FLUSH = 0.1  # the least chance that is shown


def supposing(view: OpponentView) -> list[str]:
    return [Sentence(f"Taking it that {marked(view.stated)}.")] if view.stated else []


def _answers(view: OpponentView) -> Iterator[Block]:
    for asked, chance in view.asked.items():
        answer = f"Chance that they have {mark(asked)}: {percent(chance, 1)}"
        if view.cards_left == 0:
            answer = f"They have no cards left, so no {mark(asked)}."
        yield Text(Sentence(answer), "strong")


def likely_cards(view: OpponentView) -> Iterator[Block]:
    likeliest = sorted(view.ranks.items(), key=lambda item: -round(item[1], 9))[:_RANKS_LISTED]
    if named := [f"{mark(rank)} ({percent(chance)})" for rank, chance in likeliest if chance > 0]:
        yield Text(Sentence(f"They may hold: {', '.join(named)}."))
    yield from _answers(view)


def belief_sheet(view: OpponentView) -> Sheet:
    if view.cards_left == 0:
        return [Section("", list(_answers(view)))]
    written = {rank: percent(chance) for rank, chance in view.ranks.items()}
    blocks: list[Block] = [Bars(view.ranks, written, view.ranks_before if view.moved else None)]
    if view.cards_left > 1:
        hands = [f"{mark(hold.cards)} {hold.p:.1%}" for hold in view.holds[:_THEIR_HANDS_LISTED]]
        blocks.append(Text(Sentence(f"Likeliest: {', '.join(hands)}")))
    blocks += _answers(view)
    if view.flush >= _FLUSH:
        blocks.append(Text(f"Flush: {percent(view.flush)}"))
    blocks.append(Text(f"Opponent: {_style(view)}", "hint"))
    clues = [Text(clue, "detail") for clue in view.clues]
    blocks.append(Section("What their play has shown", clues, FOLDED))
    return [
        Section(
            "Their last card" if view.cards_left == 1 else f"Their {view.cards_left} cards", blocks
        )
    ]


def _style(view: OpponentView) -> str:
    if view.name in view.styles:
        return view.name
    likeliest = sorted(view.styles.items(), key=lambda item: -item[1])[:3]
    return f"{view.name}; {', '.join(f'{name} {percent(p)}' for name, p in likeliest)}"
