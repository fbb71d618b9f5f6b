"""Any five cards, counted out loud."""

from crib_peg.cribbage.calls import Call, show_calls, spoken
from crib_peg.cribbage.cards import HOLD_SIZE, in_order, spell
from crib_peg.cribbage.deck import check_cards
from crib_peg.cribbage.errors import Field, InputError
from crib_peg.cribbage.notation.tokens import Show
from crib_peg.cribbage.play import total_points
from crib_peg.cribbage.sentences import Sentence, mark
from crib_peg.cribbage.show import possible_counts, show_combinations
from crib_peg.requests.kinds import CountRequest
from crib_peg.system.plain import Result


class Count(Result):
    hand: str
    cut: str
    crib: bool
    points: int
    calls: tuple[Call, ...]
    text: str  # all of them, as they are said
    notes: tuple[str, ...]


def count_show(request: CountRequest) -> Count:
    show = request.hand or Show(())
    if show.cut and request.cut:
        raise InputError("the cut is given twice: among the cards, and as ", Field("cut"))
    cuts = (show.cut,) if show.cut else request.cut or ()
    cards, crib = show.cards + cuts, bool(request.crib or show.is_crib)
    if len(cards) != HOLD_SIZE + 1:
        read = f" ({mark(spell(cards))})" if cards else ""
        fault = f"a count needs five cards, not {len(cards)}{read}: give four, and "
        raise InputError(fault, Field("cut"), field="hand")
    check_cards(cards, "in the show")
    hand, cut = in_order(cards[:HOLD_SIZE]), cards[HOLD_SIZE]
    scored = show_combinations(hand, cut, crib=crib)
    calls, points = show_calls(scored, hand, cut), total_points(scored)
    notes: list[str] = []
    if not cuts:
        notes.append(Sentence(f"Taking the last card, {mark(cut)}, as the cut."))
    if (most := possible_counts(hand, cut, crib=crib)[-1]) > points:
        notes.append(f"A flush or nobs could make it as much as {most}: give the suits.")
    text = spoken(calls) or "nineteen, which is to say nothing"
    text = f"{text[0].upper()}{text[1:]}."
    return Count(spell(hand), str(cut), crib, points, calls, text, tuple(notes))
