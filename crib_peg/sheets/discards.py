"""What is shown of the advice on a discard."""

import re

from crib_peg.advice.explain.gaps import MAY_END
from crib_peg.advice.results import DiscardAdvice
from crib_peg.cribbage.sentences import Sentence, mark
from crib_peg.cribbage.words import percent
from crib_peg.inference.styles import UNKNOWN
from crib_peg.sheets.choices import (
    idle_skunks,
    reason_blocks,
    score_columns,
    without_columns,
    without_the_posture,
)
from crib_peg.sheets.parts import FOLDED, Section, Sheet, Table, Text, as_cards, notes, texts

_HOLDS_LISTED, _HOLDS_BY_CUT = 5, 3
_GOING_OUT = 0.05  # the least chance that gets its columns
_NO_CRIB = 0.9  # from this chance that the game ends before the crib, that has no column
_OUT_WITHOUT_THE_CRIB = 117  # the hole from which the dealer all but always is
_SPARE_FOR_HOLDS = (
    "Discard",
    "Counts",
    "Pegging",
    "Crib",
    "Hand",
    "They out",
    "Count out",
    "Peg out",
    "Total",
)


def dealt_sheet(advice: DiscardAdvice) -> Sheet:
    score = ", you {}, they {}".format(*advice.score) if advice.score else ""
    against = "" if advice.opponent == UNKNOWN else f", against {advice.opponent}"
    dealt = f"{advice.seat.capitalize()}, dealt {advice.dealt}{score}{against}"
    return [Text(dealt), *notes(advice.notes)]


def discard_sheet(advice: DiscardAdvice) -> Sheet:
    """The counts are rounded, so as to fit. A jack's chance of nobs is lost in that."""
    holds = {as_cards(hold.keep): hold for hold in advice.holds[:_HOLDS_BY_CUT]}
    rows = [
        {"Cut": as_cards(cut)}
        | {name: f"{int(hold.cuts[cut] + 0.49)}" for name, hold in holds.items()}
        for cut in advice.holds[0].cuts
    ]
    title = "The count with each cut"
    more = [each for each in advice.reasons[1:] if each not in advice.at_this_score]
    if advice.board:
        more += [without_the_posture(advice.board.text, advice), advice.board.pace]
    return [
        Section("", [*best_holds(advice), *reason_blocks(advice)]),
        Section("More on why", texts(more), FOLDED),
        Section(title, [Table(title, rows, may_turn=True)], FOLDED),
    ]


def best_holds(advice: DiscardAdvice, *, narrow: bool = False) -> Sheet:
    holds, rows = advice.holds, []
    if narrow:  # of holds that differ only in suits, and have the same figures, one is enough
        firsts = {(re.sub("[cdhs]", "", x.keep), round(x.total, 2)): x for x in holds[::-1]}
        holds = tuple(each for each in holds if each in firsts.values())
    i_go_out, they_go_out = (
        (holds[0].peg_out or 0) + (holds[0].count_out or 0),
        holds[0].they_out or 0,
    )
    for hold in holds:
        row = {
            "Keep": as_cards(hold.keep),
            "Discard": as_cards(hold.discard),
            "Hand": f"{hold.hand:.2f}",
            "Counts": f"{hold.least}-{hold.most}",
            "Crib": f"{hold.crib:+z.2f}",
            "Pegging": f"{hold.pegging:+z.2f}",
            "Total": f"{hold.total:+z.2f}",
            **score_columns(advice, hold, holds),
        }
        if i_go_out + they_go_out >= _GOING_OUT:
            row |= {
                "Peg out": percent(hold.peg_out or 0),
                "Count out": percent(hold.count_out or 0),
                "They out": percent(hold.they_out or 0),
            }
        rows.append(row)
    # Pone's hand is counted first, so whoever is pone, that comes before the crib.
    ends_early = (holds[0].peg_out or 0) + they_go_out
    if advice.seat == "pone":
        needs_no_crib = advice.score is not None and advice.score[1] >= _OUT_WITHOUT_THE_CRIB
        ends_early = i_go_out + (they_go_out if needs_no_crib else 0)
    if ends_early >= _NO_CRIB and advice.objective != "net":
        rows = without_columns(rows, ["Crib", "Pegging", "Total"])
    elif narrow and i_go_out + they_go_out >= MAY_END and advice.objective != "net":
        rows = without_columns(rows, ["Pegging", "Total"])
    elif narrow:
        rows = without_columns(rows, ["Peg out", "Count out", "They out"])
    idle = idle_skunks(advice, holds[0].win)
    if narrow:
        rows = without_columns(rows, ["Counts", *idle])
    spare = [*idle, *(_SPARE_FOR_HOLDS if advice.score else _SPARE_FOR_HOLDS[:-1])]
    links = [{"keep": hold.keep, "discard": hold.discard} for hold in holds]
    return [
        Text(Sentence(f"Keep {mark(advice.best)}, and discard {mark(advice.discard)}."), "verdict"),
        Table("The best holds", rows, 2, spare, best=0, links=links, most=_HOLDS_LISTED),
    ]
