"""What is shown of a chart of holds: those under each rule, or the best in a race to peg out."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from crib_peg.cribbage.errors import IllegalError
from crib_peg.cribbage.sentences import Sentence, mark, marked
from crib_peg.cribbage.words import counted, percent, with_article
from crib_peg.sheets.parts import Block, Section, Sheet, Text, Tile, Tiles, texts

if TYPE_CHECKING:
    from crib_peg.study.charts import CardChart, ChartHold, PeggingChart, PeggingHold

_HOLDS_LISTED, _EXCEPTIONS_LISTED = 8, 4
_EXCEPTION = 0.1  # points that a rule must lose, for a hold to be listed apart
_MISLEADS = 0.5  # and for it to be listed however rare it is
_FAR_FROM_USUAL = 1.5  # net points, at which a tile has its full colour
_BEST_LISTED = 20
_OFTEN_KEPT = 0.002  # of hands


def chart_sheet(chart: CardChart) -> Sheet:
    what = f"Replies to {with_article(mark(chart.lead))}" if chart.lead else "Leads"
    how = (
        f"Use the first rule that fits your hold. That loses {chart.cost:.2f} points a deal beside "
        "the best card. Common holds come first, each with its best card and its net points."
    )
    sheet = [Section(Sentence(f"{what}, against {chart.opponent}"), [Text(how)])]
    usual_net = sum(hold.share * hold.net for hold in chart.holds)

    def tiles(holds: Sequence[ChartHold], most: int) -> Tiles:
        return Tiles([_tile(chart, hold, usual_net) for hold in holds], most)

    for rule in chart.rules:
        holds = [hold for hold in chart.holds if hold.rule == rule.number]
        usual = [hold for hold in holds if hold.rule_card == hold.best]
        blocks: list[Block] = [
            Text(f"{percent(rule.share)} of hands", "hint"),
            tiles(usual, _HOLDS_LISTED),
        ]
        near = [x for x in holds if x.rule_card != x.best and x.rule_cost < _EXCEPTION]
        if near:
            hint = Text("With these holds, another card is only slightly better:", "hint")
            blocks += [hint, tiles(near, _EXCEPTIONS_LISTED)]
        if exceptions := [hold for hold in holds if hold.rule_cost >= _EXCEPTION]:
            common, rare = exceptions[:_EXCEPTIONS_LISTED], exceptions[_EXCEPTIONS_LISTED:]
            listed = common + [hold for hold in rare if hold.rule_cost >= _MISLEADS]
            rest = [hold for hold in rare if hold.rule_cost < _MISLEADS]
            but = f"But not with {counted(len(exceptions), 'hold')}{', such as' if rest else ''}:"
            blocks += [Text(but, "hint"), tiles(listed + rest, len(listed))]
        sheet.append(Section(Sentence(f"{rule.number}. {marked(rule.text)}"), blocks))
    return sheet


def pegging_sheet(chart: PeggingChart) -> Sheet:
    lead = ", with the card to lead" if chart.seat == "pone" else ""
    how = (
        f"This is how often each hold does it{lead}. A hold that was kept for its points does it "
        f"{percent(chart.usual)} of the time. You play for nothing else, and they peg as usual."
    )
    common = [hold for hold in chart.holds if hold.share >= _OFTEN_KEPT]

    def section(title: str, holds: Sequence[PeggingHold]) -> Section:
        return Section(title, [Tiles([_race_tile(chart, hold) for hold in holds], _BEST_LISTED)])

    title = f"Holds that {_aim(chart)}, as {chart.seat} against {chart.opponent}"
    return [
        Section(title, [Text(how)]),
        section("The best of all", chart.holds),
        section("The best of those that are often kept", common[:_BEST_LISTED]),
        section("The worst of those that are often kept", common[::-1][:_BEST_LISTED]),
    ]


def _aim(chart: PeggingChart) -> str:
    if chart.need is None:
        return f"stop them pegging {chart.they_need}"
    return f"peg {chart.need}" + (f" before they peg {chart.they_need}" if chart.they_need else "")


def _race_tile(chart: PeggingChart, hold: PeggingHold) -> Tile:
    room = 1 - chart.usual if hold.chance > chart.usual else chart.usual
    lean = (hold.chance - chart.usual) / room if room else 0.0
    lead = f"lead the {mark(hold.best)}, and " if hold.best else ""
    words = [f"{mark(hold.hold)}: {lead}you {_aim(chart)} in {percent(hold.chance)} of deals."]
    if chart.need and chart.they_need:
        words.append(f"They get there first in {percent(hold.they_peg_out)}.")
    words.append(f"A hold that is kept for points has {percent(chart.usual)}.")
    return Tile(hold.hold, hold.best, percent(hold.chance), lean, list(map(Sentence, words)))


def hold_sheet(sheet: Sheet, cards: str) -> Sheet:
    """What a chart's sheet says of one hold."""
    blocks = [block for each in sheet if isinstance(each, Section) for block in each.blocks]
    for tile in (tile for block in blocks if isinstance(block, Tiles) for tile in block.tiles):
        if tile.hold == cards:
            verdict, *rest = tile.words
            return [Text(verdict, "strong"), *texts(rest)]
    raise IllegalError(f"{cards} cannot be held after {with_article(cards[0])} is led")


def _tile(chart: CardChart, hold: ChartHold, usual_net: float) -> Tile:
    lean = max(-1.0, min(1.0, (hold.net - usual_net) / _FAR_FROM_USUAL))
    return Tile(hold.hold, hold.best, f"{hold.net:+z.2f}", lean, _words(chart, hold))


def _words(chart: CardChart, hold: ChartHold) -> list[str]:
    words = [
        f"{mark(hold.hold)}: the {mark(hold.best)}, for {hold.net:+z.2f} net.",
        f"Its rule is {hold.rule}: {marked(chart.rules[hold.rule - 1].text)}",
    ]
    if hold.rule_cost >= _EXCEPTION:
        words.append(
            f"It is an exception: the rule's {mark(hold.rule_card)} loses {hold.rule_cost:.2f}."
        )
    elif hold.rule_card != hold.best:
        words.append(f"The rule's {mark(hold.rule_card)} is all but as good.")
    return list(map(Sentence, words))
