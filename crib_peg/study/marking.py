"""From a searched choice to its `Mark`. Seasons, ratings, drills and profiles all judge by this."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from crib_peg.advice.analysis import PlayAnalysis, analyse_play
from crib_peg.advice.discard import analyse_discard
from crib_peg.advice.grade_scale import grade_of
from crib_peg.advice.grades import card_loss, hold_loss, least_card_loss, least_hold_loss
from crib_peg.cribbage.board import is_pegged_out
from crib_peg.cribbage.cards import BOTH_SEATS, DEALER, HOLD_SIZE, PONE, SEATS, spell
from crib_peg.cribbage.notation.plays import write_play
from crib_peg.cribbage.notation.scores import write_score
from crib_peg.cribbage.play import IntPair
from crib_peg.inference.styles import OPPONENTS, Opponent
from crib_peg.requests.kinds import ReviewRequest
from crib_peg.requests.questions import DiscardQuestion, PlayQuestion
from crib_peg.reviews.choices import PricedCard, PricedHold, Pricer, price_card, price_hold
from crib_peg.reviews.results import Decision
from crib_peg.reviews.sheets import AT_THE_DISCARD, ReadDeal
from crib_peg.search.discard.ranking import Choice
from crib_peg.search.endgame.effort import DEFAULT_EFFORT
from crib_peg.search.expectimax.lines import Line
from crib_peg.search.objectives import AGAINST, FOR, OBJECTIVES, THEY_PEG_OUT
from crib_peg.study.habits import (
    card_features,
    card_topic,
    discard_topic,
    habits_between,
    is_near_121,
)
from crib_peg.study.marks import SLIP, Keywords, Mark, MarkedDeal
from crib_peg.system.folders import Folder
from crib_peg.tables.wins import WIN_RESULT

_BY_THE_BOARD = 2  # a loss this many times what it costs in points is a matter of the score
_NEARLY_THE_MOST = 0.5  # points
_PEG_OUT_GAP = 0.001
# Re-solving takes as long as judging two games, and excuses about one endgame slip in eight. It is
# spent only on a game with so few other slips, whose player may well have followed the advice.
_FEW_SLIPS = 1


def mark_deals(tables: Folder | None, entries: Sequence[ReadDeal]) -> list[MarkedDeal]:
    """Where a deal does not say which seat was mine, each seat is taken to be, in turn."""
    pricer = Pricer(ReviewRequest(effort=0, tables=tables))
    marked, endgames = [], []
    for entry in entries:
        holds = pricer.holds(entry) if _chose_their_holds(entry) else ()
        priced: list[PricedHold | PricedCard] = [*holds, *pricer.cards(entry)]
        for seat in BOTH_SEATS if entry.me is None else [entry.me]:
            if entry.deal.hand(seat):
                marked.append(_from_my_side(pricer, entry, seat, priced))
                if any(_is_doubtful(mark) for mark in marked[-1].marks):
                    endgames.append((len(marked) - 1, entry, seat, priced))
    marks = [mark for deal in marked for mark in deal.marks]
    if sum(mark.is_slip and not _is_doubtful(mark) for mark in marks) <= _FEW_SLIPS:
        for at, entry, seat, priced in endgames:
            kinder = [_kinder_price(each, entry, seat) for each in priced]
            marked[at] = _from_my_side(pricer, entry, seat, kinder)
    return marked


def _is_doubtful(mark: Mark) -> bool:
    """Whether it is a slip that re-solving might excuse."""
    return mark.is_slip and "effort" in mark.position


def _kinder_price(
    priced: PricedHold | PricedCard, entry: ReadDeal, seat: int
) -> PricedHold | PricedCard:
    """Solve the deal for a slip of this seat's, and keep the new price if it is then no error."""
    if priced.decision.seat != SEATS[seat] or not _is_doubtful(_mark_choice(priced)):
        return priced
    solved: PricedHold | PricedCard
    if isinstance(priced, PricedHold):
        discard = priced.question._replace(effort=DEFAULT_EFFORT)
        choices = analyse_discard(discard, [priced.kept])
        solved = price_hold(discard, choices, priced.kept, entry.as_it_stood(AT_THE_DISCARD))
    else:
        question = priced.analysis.question._replace(effort=DEFAULT_EFFORT)
        as_it_stood = entry.as_it_stood(len(question.position.moves))
        solved = price_card(analyse_play(question, depth=1), priced.rank, as_it_stood)
    loss, objective = solved.decision.loss, OBJECTIVES[priced.decision.objective]
    is_excused = loss < priced.decision.loss and not grade_of(objective, loss)
    return solved if is_excused else priced


def _mark_choice(priced: PricedHold | PricedCard) -> Mark:
    return mark_hold(priced) if isinstance(priced, PricedHold) else mark_card(priced)


def _chose_their_holds(entry: ReadDeal) -> bool:
    """In a match they were given them, unless its log has suits."""
    return not entry.players or entry.deal.hands[PONE][0].suit is not None


def _from_my_side(
    pricer: Pricer, entry: ReadDeal, seat: int, priced: Sequence[PricedHold | PricedCard]
) -> MarkedDeal:
    marks, their_errors = [], 0.0
    for each in priced:
        if each.decision.seat != SEATS[seat]:
            their_errors += each.decision.win_cost or 0.0
        else:
            marks.append(_mark_choice(each))
    chance = None
    if start := entry.as_it_stood(AT_THE_DISCARD).deal.start:
        dealer_wins = float(pricer.tables.wins[start[DEALER], start[PONE], WIN_RESULT])
        chance = dealer_wins if seat == DEALER else 1 - dealer_wins
    *_, view = entry.deal.views(seat)
    is_won = is_pegged_out(entry.deal.start, view) or entry.last_score is not None
    has_play = len(view.held) < HOLD_SIZE
    stops_short = has_play and len(view.held) > 1 and not is_won
    return MarkedDeal(SEATS[seat], has_play, tuple(marks), their_errors, chance, stops_short)


class _Judged(NamedTuple):
    topic: str
    least_loss: float
    habits: dict[object, set[str]]  # by each wrong choice that there was


def mark_card(priced: PricedCard, *, defended: bool = True) -> Mark:
    """Unless it is `defended`, a card is judged against the assumed opponent alone."""
    decision, analysis, rank = priced
    question = analysis.question
    least_loss = least_card_loss(analysis, rank, SLIP) if defended else decision.loss
    is_slight = least_loss >= SLIP * analysis.objective.point and not grade_of(
        analysis.objective, decision.loss
    )
    if is_slight and analysis.advised_mix()[rank] > 0:  # the advice itself sometimes plays it
        least_loss = 0.0
    judged = _Judged(
        card_topic(question.position, question.start), least_loss, card_traps(analysis)
    )
    return _mark(decision, judged, rank, play_keywords(question))


def mark_hold(priced: PricedHold) -> Mark:
    decision, question, choices, kept = priced
    topic, least_loss = discard_topic(question.seat, question.start), least_hold_loss(*priced[1:])
    judged = _Judged(topic, least_loss, hold_traps(question, choices))
    return _mark(decision, judged, kept, discard_keywords(question))


def _mark(decision: Decision, judged: _Judged, chosen: object, position: Keywords) -> Mark:
    objective = OBJECTIVES[decision.objective]
    is_slip = judged.least_loss >= SLIP * objective.point
    traps = {judged.topic}.union(*judged.habits.values()) if judged.habits else set()
    return Mark(
        game=0,
        deal=decision.deal,
        seat=decision.seat,
        kind=decision.kind,
        topic=judged.topic,
        chosen=decision.chosen,
        best=decision.best,
        cost=decision.cost,
        win_cost=decision.win_cost,
        weight=decision.loss / objective.point,
        is_slip=is_slip,
        grade=grade_of(objective, judged.least_loss),
        habits=tuple(sorted(judged.habits[chosen])) if is_slip else (),
        traps=tuple(sorted(traps)),
        position=position,
    )


def card_traps(analysis: PlayAnalysis) -> dict[object, set[str]]:
    """For each rank that would be a slip, the habits that lead to it."""
    position, best = analysis.question.position, analysis.cards[0]
    best_features = card_features(position, best.action)
    traps: dict[object, set[str]] = {}
    for line in analysis.cards:
        loss = card_loss(analysis, line.action)
        if loss >= SLIP * analysis.objective.point:
            traps[line.action] = habits_between(card_features(position, line.action), best_features)
            if analysis.objective.needs_score and is_near_121(analysis.question.start):
                traps[line.action].update(
                    _board_habits(line, best, loss / analysis.objective.point)
                )
    return traps


def _board_habits(line: Line, best: Line, weight: float) -> Iterator[str]:
    """Where the best card gives up points of one side's, for those of the side that matter."""
    gained = best.outcomes[FOR] - line.outcomes[FOR]
    saved = line.outcomes[AGAINST] - best.outcomes[AGAINST]
    in_points = best.most_net - line.most_net
    is_a_trade = gained * saved <= 0 and weight >= _BY_THE_BOARD * in_points
    if in_points >= SLIP and not is_a_trade:  # it is simply worse, at any score
        return
    stops_them = line.outcomes[THEY_PEG_OUT] - best.outcomes[THEY_PEG_OUT] > _PEG_OUT_GAP
    if saved > max(gained, 0) or (stops_them and gained <= 0):
        yield "not-playing-off"
    elif gained > 0:
        yield "not-playing-on"


def hold_traps(question: DiscardQuestion, choices: list[Choice]) -> dict[object, set[str]]:
    """For each hold that would be a slip, the habit that leads to it."""
    objective = OBJECTIVES[question.objective]
    traps: dict[object, set[str]] = {}
    for choice in choices:
        loss = hold_loss(objective, choices, choice.kept)
        if loss >= SLIP * objective.point:
            traps[choice.kept] = _hold_habits(question, choice, choices)
    return traps


def _hold_habits(question: DiscardQuestion, choice: Choice, choices: list[Choice]) -> set[str]:
    """By the part of the deal in which it loses most."""
    best = choices[0]
    if best.points - choice.points < SLIP:  # only the score makes it a slip
        is_for_points = max(each.points for each in choices) - choice.points < _NEARLY_THE_MOST
        return {"keeping-for-points"} if is_for_points and is_near_121(question.start) else set()
    crib = "starving-your-crib" if question.seat == DEALER else "feeding-their-crib"
    losses = {
        f"weakening-{SEATS[question.seat]}-hand": best.hand - choice.hand,
        crib: best.crib - choice.crib,
        "keeping-poor-peggers": best.pegging - choice.pegging,
    }
    return {max(losses, key=losses.__getitem__)}


def play_keywords(question: PlayQuestion) -> Keywords:
    position = question.position
    keywords = {
        "hand": spell(position.hand),
        "dead": spell(position.dead),
        "cut": str(position.cut or ""),
        "played": write_play(position.moves),
        "dealer": position.seat == DEALER,
        **_terms(question, position.seat, question.start),
    }
    if is_near_121(question.start):
        keywords["effort"] = question.effort
    return keywords


def discard_keywords(question: DiscardQuestion) -> Keywords:
    keywords: Keywords = {"cards": spell(question.dealt), "dealer": question.seat == DEALER}
    if is_near_121(question.start):
        keywords["effort"] = question.effort
    return keywords | _terms(question, question.seat, question.start)


def _terms(question: PlayQuestion | DiscardQuestion, seat: int, start: IntPair | None) -> Keywords:
    """The score, and whatever else is not as by default."""
    terms: Keywords = {"start_score": write_score(start, seat)} if start else {}
    if question.objective != ("win" if start else "net"):
        terms["objective"] = question.objective
    opponent, usual = question.opponent, Opponent.named()
    if opponent.name != usual.name:
        terms["opponent"] = opponent.name
    if opponent.name in OPPONENTS:  # a person's profile has its own
        if opponent.slip != usual.slip:
            terms["slip"] = opponent.slip
        if opponent.holds != usual.holds:
            terms["holds"] = opponent.holds
    return terms
