"""Price each discard and card, by what its player knew."""

from collections.abc import Iterator
from itertools import groupby, zip_longest
from statistics import fmean

from crib_peg.advice.analysis import PlayAnalysis, analyse_play
from crib_peg.advice.results import PLAYERS, player_name
from crib_peg.cribbage.board import pegs_so_far, race
from crib_peg.cribbage.cards import (
    BOTH_SEATS,
    DISCARD_SIZE,
    PONE,
    RANKS,
    SEATS,
    Card,
    in_order,
    spell,
)
from crib_peg.cribbage.deal import KnownDeal
from crib_peg.cribbage.notation.plays import write_play
from crib_peg.cribbage.position import Position
from crib_peg.inference.styles import Opponent
from crib_peg.requests.questions import PlayQuestion
from crib_peg.reviews.results import Decision, ErrorRate, Review, WinChance
from crib_peg.reviews.sheets import ReadDeal
from crib_peg.reviews.sources import DealsRead
from crib_peg.reviews.verdicts import Report, Verdict
from crib_peg.search.discard.ranking import rank_choices
from crib_peg.search.objectives import OBJECTIVES, WIN
from crib_peg.search.resolve.resolver import is_endgame
from crib_peg.system.folders import Folder
from crib_peg.system.progress import Progress
from crib_peg.tables.library import open_tables

_DISCARD_MARGINS = {"net": 0.1, "win": 0.004}  # twice a card's, since its values are rougher


class Judge:
    def __init__(self, opponent: Opponent, effort: int, tables: Folder | None) -> None:
        """`opponent` is yours. Everyone else is taken to face an unknown one."""
        self._opponent, self._effort, self._tables = opponent, effort, open_tables(tables)
        self._unsolved: set[int] = set()

    def review(self, source: DealsRead, progress: Progress) -> Report:
        verdicts: list[Verdict] = []
        chances: list[WinChance] = []
        notes: list[str] = []
        progress(0, "starting")
        for done, entry in enumerate(source.entries, start=1):
            verdicts += self._discards(entry)
            verdicts += self._plays(entry, chances)
            notes += [f"Deal {entry.number}: {note}" for note in entry.notes]
            progress(done / len(source.entries), f"{done:,} of {len(source.entries):,} deals")
        decisions = [verdict.decision for verdict in verdicts]
        errors = sorted((each for each in verdicts if each.decision.is_error), key=_worst_first)
        review = Review(
            deals=len(source.entries),
            unsolved=len(self._unsolved),
            decisions=tuple(decisions),
            errors=tuple(verdict.decision for verdict in errors),
            rates=tuple(_rates(decisions)),
            chances=tuple(chances),
            problems=tuple(source.problems),
            notes=tuple(notes),
        )
        return Report(review, verdicts, errors)

    def _discards(self, entry: ReadDeal) -> Iterator[Verdict]:
        for seat in BOTH_SEATS:
            if entry.deal.hand(seat) and len(entry.deal.discards[seat]) == DISCARD_SIZE:
                yield self._discard(entry, seat)

    def _discard(self, entry: ReadDeal, seat: int) -> Verdict:
        deal = entry.deal
        kept = in_order(deal.hand(seat))
        dealt = in_order(kept + deal.discards[seat])
        choices = rank_choices(self._tables, dealt, seat, deal.start)
        best, chosen = choices[0], next(choice for choice in choices if choice.kept == kept)
        cost = 0.0 if chosen is best else max(choice.points for choice in choices) - chosen.points
        if best.win is None or chosen.win is None:
            win_cost, is_error = None, cost >= _DISCARD_MARGINS["net"]
        else:
            win_cost = max(0.0, best.win - chosen.win)
            is_error = win_cost >= _DISCARD_MARGINS["win"]
        decision = Decision(
            *_whose(entry, seat, "discard"),
            hand=spell(dealt),
            dead="",
            cut=None,
            played="",
            chosen=spell(kept),
            best=spell(best.kept),
            cost=cost,
            win=chosen.win,
            win_cost=win_cost,
            is_error=is_error,
            source=entry.source,
        )
        return Verdict(decision, dealt, (), kept, best.kept)

    def _plays(self, entry: ReadDeal, chances: list[WinChance]) -> Iterator[Verdict]:
        """Judge each choice of a card. With a score, also add each card's point on the chart."""
        deal, charted_seat = entry.deal, None
        if deal.start and deal.cut:
            charted_seat = PONE if entry.me is None else entry.me
        turns = zip_longest(*(deal.views(seat) for seat in BOTH_SEATS))
        for views, move in zip(turns, [*deal.moves, None], strict=False):
            for view in filter(None, views):
                is_choice = move is not None and view.my_turn and len(view.playable_ranks) > 1
                after_a_go = bool(view.moves) and view.moves[-1].card is None
                is_charted = view.seat == charted_seat and not after_a_go
                if not (is_charted or is_choice):
                    continue
                analysis = self._analyse(entry, view)
                if is_charted:
                    chances.append(_win_chance(entry, view, analysis))
                if analysis is None:  # any cards written after the winning one are passed over
                    return
                if is_choice and move:
                    yield _priced(entry, analysis, move.action)

    def _analyse(self, entry: ReadDeal, view: Position) -> PlayAnalysis | None:
        """None once the game is won."""
        opponent = self._opponent if entry.me in (None, view.seat) else Opponent.named()
        question = PlayQuestion(view, opponent, "win", entry.deal.start, self._effort)
        question = question._replace(tables=self._tables.folder).as_far_as_known()
        if question.start and race(question.start, pegs_so_far(view))[1]:
            return None
        if question.start and not self._effort and is_endgame(self._tables, view, question.start):
            self._unsolved.add(entry.number)
        return analyse_play(question, depth=1)


def _worst_first(verdict: Verdict) -> tuple[float, float]:
    return -(verdict.decision.win_cost or 0), -verdict.decision.cost


def _win_chance(entry: ReadDeal, view: Position, analysis: PlayAnalysis | None) -> WinChance:
    if analysis is None:
        win = float(_has_won(entry.deal, view))
    else:
        win = min(1.0, max(0.0, analysis.root.outcomes[WIN]))
    if not view.moves:
        return WinChance(entry.number, None, None, win)
    last = view.moves[-1]
    return WinChance(entry.number, _player(entry, last.seat), str(last.card), win)


def _has_won(deal: KnownDeal, view: Position) -> bool:
    winner = race(deal.start or (0, 0), pegs_so_far(view))[1]
    return winner is not None and winner.seat == view.seat


def _player(entry: ReadDeal, seat: int) -> str:
    if entry.players:
        return entry.players[seat]
    return SEATS[seat] if entry.me is None else player_name(seat, entry.me)


def _whose(entry: ReadDeal, seat: int, kind: str) -> tuple[int, str, str, str, str | None]:
    """The first fields of a `Decision`."""
    player, start = _player(entry, seat), entry.deal.start
    score = f"{start[seat]}-{start[1 - seat]}" if start else None
    return entry.number, player, SEATS[seat], kind, score


def _priced(entry: ReadDeal, analysis: PlayAnalysis, action: int) -> Verdict:
    view, root = analysis.question.position, analysis.root
    best, chosen = analysis.cards[0], analysis.card(action)
    scored, loss = bool(entry.deal.start and view.cut), max(0.0, best.value - chosen.value)
    decision = Decision(
        *_whose(entry, view.seat, "play"),
        hand=spell(view.hand),
        dead=spell(view.dead),
        cut=str(view.cut) if view.cut else None,
        played=write_play(view.moves),
        chosen=RANKS[action],
        best=RANKS[best.action],
        cost=0.0 if chosen is best else max(line.most_net for line in root.next) - chosen.most_net,
        win=min(1.0, max(0.0, chosen.value)) if scored else None,
        win_cost=loss if scored else None,
        is_error=loss >= OBJECTIVES["win" if scored else "net"].close,
        source=entry.source,
    )
    played = tuple(move.card for move in view.moves if move.card)
    return Verdict(decision, view.hand, played, (Card(action),), (Card(best.action),))


def _rates(decisions: list[Decision]) -> Iterator[ErrorRate]:
    players = list(dict.fromkeys([*PLAYERS, *SEATS, *(each.player for each in decisions)]))

    def key(decision: Decision) -> tuple[int, int]:
        return players.index(decision.player), SEATS.index(decision.seat)

    for _, grouped in groupby(sorted(decisions, key=key), key):
        group = list(grouped)
        errors = sum(each.is_error for each in group)
        wins = [each.win_cost for each in group if each.win_cost is not None]
        cost, win_cost = fmean(each.cost for each in group), fmean(wins) if wins else None
        first = group[0]
        yield ErrorRate(
            first.player, first.seat, len(group), errors, errors / len(group), cost, win_cost
        )
