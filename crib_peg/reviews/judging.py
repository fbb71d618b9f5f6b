"""Price each discard and card, by what its player knew."""

from collections.abc import Iterator
from functools import cache, partial
from itertools import groupby, zip_longest
from statistics import fmean

from crib_peg.advice.analysis import PlayAnalysis, analyse_play, is_worth_resolving
from crib_peg.advice.discard import analyse_discard
from crib_peg.advice.grades import GRADES, card_loss, choice_of, grade_card, grade_hold, hold_loss
from crib_peg.advice.results import PLAYERS, player_name
from crib_peg.cribbage.board import is_pegged_out, pegs_so_far, race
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
from crib_peg.cribbage.notation.scores import write_score
from crib_peg.cribbage.play import IntPair
from crib_peg.cribbage.position import Position
from crib_peg.inference.styles import Opponent
from crib_peg.requests.kinds import ReviewRequest
from crib_peg.requests.questions import (
    DiscardQuestion,
    PlayQuestion,
    discard_objective,
)
from crib_peg.reviews.results import Decision, ErrorRate, GameResult, Review, WinChance
from crib_peg.reviews.sheets import AT_THE_DISCARD, ReadDeal
from crib_peg.reviews.sources import DealsRead
from crib_peg.reviews.terms import terms_for
from crib_peg.reviews.verdicts import Report, Verdict
from crib_peg.search.objectives import OBJECTIVES, WIN, Outcomes
from crib_peg.search.resolve.resolver import is_endgame
from crib_peg.system.progress import Progress
from crib_peg.tables.library import open_tables


class Judge:
    def __init__(self, request: ReviewRequest) -> None:
        """With no effort given, an endgame is re-solved only for a card that needs it."""
        self._tables, self._effort = open_tables(request.tables), request.effort
        self._terms_for = cache(partial(terms_for, request))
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
        errors = sorted(
            (each for each in verdicts if each.decision.is_error), key=_mine_and_worst_first
        )
        review = Review(
            deals=len(source.entries),
            unsolved=len(self._unsolved),
            decisions=tuple(decisions),
            errors=tuple(verdict.decision for verdict in errors),
            rates=tuple(_rates(decisions)),
            chances=tuple(chances),
            problems=tuple(source.problems),
            notes=tuple(notes),
            results=tuple(_results(source.entries)),
        )
        return Report(review, verdicts, errors)

    def _discards(self, entry: ReadDeal) -> Iterator[Verdict]:
        for seat in BOTH_SEATS:
            if entry.deal.hand(seat) and len(entry.deal.discards[seat]) == DISCARD_SIZE:
                yield self._discard(entry.as_it_stood(AT_THE_DISCARD), seat)

    def _discard(self, entry: ReadDeal, seat: int) -> Verdict:
        deal = entry.deal
        kept = in_order(deal.hand(seat))
        dealt = in_order(kept + deal.discards[seat])
        objective = discard_objective(self._terms_for(entry.settings).objective, deal.start)
        opponent, folder = self._opponent_of(entry, seat), self._tables.folder
        question = DiscardQuestion(dealt, seat, deal.start, objective, opponent, folder)
        choices = analyse_discard(question)
        best, chosen = choices[0], choice_of(choices, kept)
        grade = grade_hold(question, choices, kept)
        win, win_cost = _wins(best.outcomes, chosen.outcomes, deal.start)
        decision = Decision(
            deal=entry.number,
            player=_player(entry, seat),
            seat=SEATS[seat],
            kind="discard",
            start_score=_start_score(entry, seat),
            hand=spell(dealt),
            dead="",
            cut=None,
            played="",
            chosen=spell(kept),
            best=spell(best.kept),
            cost=0.0 if chosen is best else max(each.points for each in choices) - chosen.points,
            win=win,
            win_cost=win_cost,
            is_error=grade.name is not None,
            grade=grade.name,
            reason=grade.reason,
            objective=objective,
            loss=hold_loss(OBJECTIVES[objective], choices, kept),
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
                then = entry.as_it_stood(len(view.moves))
                is_won_by_the_go = after_a_go and is_pegged_out(then.deal.start, view)
                is_charted = view.seat == charted_seat and (not after_a_go or is_won_by_the_go)
                if not (is_charted or is_choice):
                    continue
                analysis = self._analyse(then, view)
                if is_charted:
                    chances.append(_win_chance(then, view, analysis))
                if analysis is None:  # any cards written after the winning one are passed over
                    return
                if is_choice and move:
                    yield _priced(then, self._refined(entry, analysis, move.action), move.action)

    def _analyse(self, entry: ReadDeal, view: Position) -> PlayAnalysis | None:
        """None once the game is won."""
        opponent, effort = self._opponent_of(entry, view.seat), self._effort or 0
        objective = self._terms_for(entry.settings).objective
        question = PlayQuestion(view, opponent, objective, entry.deal.start, effort)
        question = question._replace(tables=self._tables.folder).as_far_as_known()
        if is_pegged_out(question.start, view):
            return None
        if question.start and not self._effort and is_endgame(self._tables, view, question.start):
            self._unsolved.add(entry.number)
        return analyse_play(question, depth=1)

    def _refined(self, entry: ReadDeal, analysis: PlayAnalysis, rank: int) -> PlayAnalysis:
        """As a hint would have it, unless the card was the quick answer."""
        if self._effort is not None or rank == analysis.cards[0].action:
            return analysis
        effort = self._terms_for(entry.settings).effort
        quick = analysis._replace(question=analysis.question._replace(effort=effort))
        return analyse_play(quick.question, depth=1) if is_worth_resolving(quick) else analysis

    def _opponent_of(self, entry: ReadDeal, seat: int) -> Opponent:
        if entry.me in (None, seat):
            return self._terms_for(entry.settings).opponent
        return Opponent.named()


def _mine_and_worst_first(verdict: Verdict) -> tuple[bool, int, float]:
    decision = verdict.decision
    in_points = decision.loss / OBJECTIVES[decision.objective].point
    return decision.player == "they", list(GRADES).index(decision.grade or ""), -in_points


def _wins(
    best: Outcomes, chosen: Outcomes, start: IntPair | None
) -> tuple[float, float] | tuple[None, None]:
    """The chance to win after a choice, and what it costs beside the best one."""
    if start is None:
        return None, None
    return min(1.0, max(0.0, chosen[WIN])), max(0.0, best[WIN] - chosen[WIN])


def _win_chance(entry: ReadDeal, view: Position, analysis: PlayAnalysis | None) -> WinChance:
    if analysis is None:
        win = float(_has_won(entry.deal, view))
    else:
        win = min(1.0, max(0.0, analysis.root.outcomes[WIN]))
    if not view.moves:
        return WinChance(entry.number, None, None, win)
    last = view.moves[-1]
    return WinChance(entry.number, _player(entry, last.seat), str(last.card or "go"), win)


def _results(entries: list[ReadDeal]) -> Iterator[GameResult]:
    for entry in entries:
        if entry.last_score:
            mine, theirs = entry.last_score
            yield GameResult(entry.number, mine > theirs, entry.last_score)


def _has_won(deal: KnownDeal, view: Position) -> bool:
    winner = race(deal.start or (0, 0), pegs_so_far(view))[1]
    return winner is not None and winner.seat == view.seat


def _player(entry: ReadDeal, seat: int) -> str:
    if entry.players:
        return entry.players[seat]
    return SEATS[seat] if entry.me is None else player_name(seat, entry.me)


def _start_score(entry: ReadDeal, seat: int) -> str | None:
    start = entry.deal.start
    return write_score(start, seat) if start else None


def _priced(entry: ReadDeal, analysis: PlayAnalysis, action: int) -> Verdict:
    question, grade = analysis.question, grade_card(analysis, action)
    view, best, chosen = question.position, analysis.cards[0], analysis.card(action)
    win, win_cost = _wins(best.outcomes, chosen.outcomes, question.start)
    most_net = max(line.most_net for line in analysis.cards)
    decision = Decision(
        deal=entry.number,
        player=_player(entry, view.seat),
        seat=SEATS[view.seat],
        kind="play",
        start_score=_start_score(entry, view.seat),
        hand=spell(view.hand),
        dead=spell(view.dead),
        cut=str(view.cut) if view.cut else None,
        played=write_play(view.moves),
        chosen=RANKS[action],
        best=RANKS[best.action],
        cost=0.0 if chosen is best else most_net - chosen.most_net,
        win=win,
        win_cost=win_cost,
        is_error=grade.name is not None,
        grade=grade.name,
        reason=grade.reason,
        objective=question.objective,
        loss=card_loss(analysis, action),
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
