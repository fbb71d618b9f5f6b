"""A player's strength against `solved`, from what its choices cost. Fields are the JSON keys."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace

from crib_peg.advice.questions import Keywords, PlayQuestion
from crib_peg.bots.settings import MatchSettings
from crib_peg.bots.shards import collect
from crib_peg.cribbage.cards import BOTH_SEATS
from crib_peg.cribbage.deal import Deal
from crib_peg.cribbage.words import listed
from crib_peg.inference.styles import SOLVED, Opponent
from crib_peg.judging.deals import mark_of, turns
from crib_peg.judging.judge import Verdict, judge
from crib_peg.judging.marks import Example, Mark
from crib_peg.players.referee import BOTH_WAYS, play_deals
from crib_peg.study.leaks import Leak, TopicLoss, find_leaks, topic_losses, worst
from crib_peg.system.intervals import Interval, Mean
from crib_peg.system.plain import Frame, Result, frame_of
from crib_peg.system.progress import Progress
from crib_peg.tables.library import Tables

# From `crib-peg match STYLE solved --deals 2000000`, and good to 0.002.
STYLE_NETS = {
    "solved": 0.0,
    "expert": -0.378,
    "cautious": -0.441,
    "club": -0.455,
    "greedy": -0.461,
    "aggressive": -0.697,
    "random": -1.065,
}
_WORST = 5
_LEAST_LEAK = 0.02  # points a deal. `solved` has smaller ones, since it ignores its dead cards
# Exactly how the other side of a rated deal keeps and plays, so that each price is a true mean.
_TRUE_OPPONENT = Opponent.named(SOLVED, slip=0.0, holds="best")
_NO_POSITION: Keywords = {}


class Rating(Result):
    player: str
    net: float | None  # its points less those of `solved`, a deal; None if no deal was finished
    interval: Interval | None  # 95%
    deals: int  # duplicate deals finished
    seed: int
    styles: dict[str, float]  # the same figure for each style, best first
    standing: str | None  # among them, in words
    topics: tuple[TopicLoss, ...]  # what each kind of choice costs it, a deal
    leaks: tuple[Leak, ...]
    worst: tuple[Example, ...]
    error: str | None = None  # why it stopped short

    def leaks_frame(self) -> Frame:
        return frame_of(Leak, self.leaks).set_index("theme")

    def worst_frame(self) -> Frame:
        return frame_of(Example, self.worst)


def rate_player(settings: MatchSettings, progress: Progress) -> Rating:
    rated, error = collect(settings, _rate_deals, progress, "deals")
    nets = [net for net, _ in rated]
    marks = [mark for _, some in rated for mark in some]
    net = Mean.of(nets) if nets else None
    leaks = find_leaks(marks, 2 * len(nets), "deal")
    return Rating(
        player=settings.players[0].name,
        net=net.value if net else None,
        interval=net.interval if net else None,
        deals=len(nets),
        seed=settings.seed,
        styles=dict(STYLE_NETS),
        standing=_standing(net.interval) if net and net.interval else None,
        topics=tuple(topic_losses(marks, 2 * len(nets))),
        leaks=tuple(leak for leak in leaks if leak.cost >= _LEAST_LEAK),
        worst=worst(marks, _WORST),
        error=error,
    )


def _rate_deals(
    tables: Tables, settings: MatchSettings, numbers: range
) -> Iterator[tuple[float, list[Mark]]]:
    """For each duplicate deal, an estimate of the player's net points, and its choices.

    Its net is what a perfect reply to `solved` would win, less what its own cards lose. `solved`
    draws with itself, so that reply would win just what `solved`'s own cards lose.
    """
    seatings = (*BOTH_WAYS, (1, 1))  # the last is `solved` against itself
    deals = play_deals(tables, settings.players, settings.seed, numbers, seatings)
    for number, (*by_seat, control) in enumerate(deals, start=numbers.start + 1):
        marks = mark_both_seats(tables, by_seat, _TRUE_OPPONENT, number)
        usual = _verdicts(tables, control, _TRUE_OPPONENT, BOTH_SEATS)
        lost = sum(mark.loss for mark in marks)
        yield (sum(each.price.loss for each in usual) - lost) / 2, marks


def mark_both_seats(
    tables: Tables, by_seat: Sequence[Deal], opponent: Opponent, number: int
) -> list[Mark]:
    """A player's choices in a duplicate deal. Only a misplay keeps its position, to save memory."""
    marks = [
        mark_of(verdict, number)
        for seat in BOTH_SEATS
        for verdict in _verdicts(tables, by_seat[seat], opponent, [seat])
    ]
    return [mark if mark.is_misplay else replace(mark, position=_NO_POSITION) for mark in marks]


def _verdicts(
    tables: Tables, deal: Deal, opponent: Opponent, seats: Collection[int]
) -> Iterator[Verdict]:
    for view, chosen in turns(deal.known()):
        if chosen and view.seat in seats:
            question = PlayQuestion(view, opponent, tables=tables.folder)
            yield judge(question, chosen, opponent_is_known=True)


def _standing(interval: Interval) -> str:
    low, high = interval
    above = [name for name, net in STYLE_NETS.items() if net > high]
    below = [name for name, net in STYLE_NETS.items() if net < low]
    level = [name for name in STYLE_NETS if name not in (*above, *below)]
    places: dict[str, Sequence[str]] = {
        "level with": level,
        "below": above[-1:],
        "above": below[:1],
    }
    return f"It is {', '.join(f'{how} {listed(names)}' for how, names in places.items() if names)}."
