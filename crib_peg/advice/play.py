"""Advice on a card: the analysis of a position, as the plain objects that users get."""

import random
from dataclasses import replace
from math import inf

from crib_peg.advice.analysis import PlayAnalysis, against, draw, problem_for
from crib_peg.advice.explain.belief import deciding, view_opponent
from crib_peg.advice.explain.board import (
    STANCES,
    board_position,
    posture,
    score_change,
    score_stakes,
    what_each_needs,
)
from crib_peg.advice.explain.cards import CardReasons, headline
from crib_peg.advice.explain.gaps import ENDINGS, MAY_END
from crib_peg.advice.explain.ledger import gain
from crib_peg.advice.explain.lines import line_of
from crib_peg.advice.explain.terms import SURE
from crib_peg.advice.explain.words import EXACT, FINE, ROUGH
from crib_peg.advice.questions import PlayQuestion
from crib_peg.advice.results import Advice, OtherCard, Play, Reply, list_moves
from crib_peg.advice.worths import point_worths_in_the_play
from crib_peg.cribbage.board import GAME
from crib_peg.cribbage.cards import RANKS, SEATS, spell, spell_ranks
from crib_peg.cribbage.notation.plays import write_play
from crib_peg.cribbage.play import GO, IntPair
from crib_peg.cribbage.sentences import Sentence, mark, mark_rank
from crib_peg.inference.belief import Inference
from crib_peg.inference.styles import EXPERT, UNKNOWN
from crib_peg.search.endgame.store import ending_chance
from crib_peg.search.expectimax.lines import Line
from crib_peg.search.objectives import (
    AGAINST,
    FOR,
    I_PEG_OUT,
    OBJECTIVES,
    SKUNK,
    SKUNKED,
    THEY_PEG_OUT,
    WIN,
)
from crib_peg.tables.strategy import Mix

_OTHER_STYLES = ("club", EXPERT)
# Each card that is tried against those takes two searches. Where the opponent is mostly those
# styles anyway, one that is further behind than this is not tried.
_MOSTLY_THOSE = (UNKNOWN, "tournament")
_CONTENDS, _LEAD_CONTENDS = 0.75, 0.2  # points
_NEAR_THE_END = 30  # holes
_CLEARLY = 0.15  # points, by which one card is clearly better than another


def play_advice(analysis: PlayAnalysis) -> Advice:
    figures = _figures(analysis)
    return figures if analysis.question.brief else _explained(figures, analysis)


def _explained(advice: Advice, analysis: PlayAnalysis) -> Advice:
    reasons = CardReasons(analysis)
    if analysis.cards:
        plays = zip(advice.plays, analysis.cards, strict=True)
        rank = RANKS.index(str(advice.best))
        advice = replace(
            advice,
            plays=tuple(_explained_play(play, line, reasons) for play, line in plays),
            headline=Sentence(headline(analysis, analysis.advised_mix(), rank)),
            why=(why := reasons.why_best()),
            compared_with=tuple(RANKS[card.action] for card in reasons.rivals if why),
            deciding=deciding(analysis),
            depends_on_opponent=_other_card(analysis),
        )
    start = analysis.question.start
    return advice if start is None else _with_the_score(advice, reasons, start)


def _with_the_score(advice: Advice, reasons: CardReasons, start: IntPair) -> Advice:
    """Nothing that is said of the score may go against the reason for the card."""
    analysis, position = reasons.analysis, reasons.analysis.question.position
    reason = reasons.beside(reasons.rivals[0]) if len(analysis.cards) > 1 else None
    stance, is_last_deal = reason and reason.stance, bool(reasons.outs)
    if not analysis.cards:
        is_last_deal = ending_chance(analysis.tables, position, start) >= MAY_END
    names_the_needs = bool(reason and reason.cause and reason.cause.kind in ENDINGS)
    allows: tuple[str, ...]
    allows = STANCES if not stance else (stance,) if is_last_deal else (stance, "even")
    if analysis.cards and analysis.cards[0].outcomes[I_PEG_OUT] > SURE:
        allows = ()
    has_worths = analysis.objective.needs_score
    worths = reasons.worths if has_worths else point_worths_in_the_play(analysis)
    board = board_position(
        analysis.tables,
        position.seat,
        start,
        worths,
        position,
        allows=allows,
        is_last_deal=is_last_deal,
    )
    usual, change = reasons.for_points, []
    if usual:
        is_said = usual is reasons.rivals[0] and names_the_needs
        change = [score_change(analysis, usual, {} if is_said else reasons.outs)]
    shown = list(change)
    if stance == board.stance:
        best, rival = analysis.cards[0], usual or reasons.rivals[0]
        matters = not reasons.is_slight(rival)
        is_outdone = any(gain(stance, card, best) > _CLEARLY for card in analysis.cards)
        if matters and gain(stance, best, rival) > 0 and not is_outdone:
            nets_no_more = best.net < rival.net + OBJECTIVES["net"].close
            shown += posture(board, changes_the_choice=bool(change) or nets_no_more)
    if shown and min(analysis.situation.leaves.needs) <= _NEAR_THE_END and not names_the_needs:
        shown.insert(len(change), f"{what_each_needs(analysis).capitalize()}.")
    stakes = score_stakes(analysis)
    return replace(advice, board=board, reasons=(*change, *stakes), at_this_score=tuple(shown))


def _explained_play(play: Play, line: Line, reasons: CardReasons) -> Play:
    example = line_of(reasons.analysis, reasons.ledgers[line.action])
    play = replace(play, line=example, tactics=tuple(reasons.tactics(line)))
    if line is reasons.analysis.cards[0]:
        return play
    gap = reasons.beside(line)
    return replace(play, reason=gap.text(by_how_much=True), cause=gap.cause)


def _other_card(analysis: PlayAnalysis) -> OtherCard | None:
    (question, *_), best, found = analysis, analysis.cards[0], []
    within = (_CONTENDS if question.position.moves else _LEAD_CONTENDS) * analysis.objective.point
    if question.opponent.name not in _MOSTLY_THOSE:
        within = inf
    ranks = [card.action for card in analysis.cards if analysis.loss(card.action) < within]
    for style in _OTHER_STYLES if len(ranks) > 1 and not best.wins_game else ():
        if style != question.opponent.name:
            other = against(analysis, style, ranks=ranks)
            found.append(OtherCard(style, RANKS[other.cards[0].action], other.loss(best.action)))
    clear = [each for each in found if each.by >= _CLEARLY * analysis.objective.point]
    return max(clear, key=lambda each: each.by, default=None)


def _figures(analysis: PlayAnalysis) -> Advice:
    question, _, situation, root = analysis
    position, notes = question.position, question.notes
    notes += _contradiction(question, situation.inference)
    best, score = None, None
    plays: tuple[Play, ...] = ()
    if analysis.cards:
        advised = analysis.advised_mix()
        rank, on_the_draw = _chosen(analysis, advised)
        best, plays, notes = RANKS[rank], _plays(analysis, advised), notes + on_the_draw
    if question.start is not None:
        score = (GAME - situation.leaves.needs[0], GAME - situation.leaves.needs[1])
    return Advice(
        best=best,
        objective=question.objective,
        seat=SEATS[position.seat],
        count=position.play.total,
        pegged=(position.pegged[position.seat], position.pegged[1 - position.seat]),
        score=score,
        win=_chance(question, root, WIN),
        resolved=situation.resolved is not None,
        reasons=(),
        plays=plays,
        replies=_replies(analysis, None),
        opponent=view_opponent(question, situation.inference),
        notes=notes,
        hand=spell(position.hand),
        held=spell(position.held),
        dead=spell(position.dead),
        cut=str(position.cut) if position.cut else None,
        played=write_play(position.moves),
        moves=list_moves(position),
        precision=_precision(analysis),
    )


def _precision(analysis: PlayAnalysis) -> float:
    if analysis.situation.resolved:
        return FINE
    could_be_solved = problem_for(analysis.tables, analysis.question._replace(effort=1))
    return ROUGH if could_be_solved else EXACT


def _plays(analysis: PlayAnalysis, advised: Mix) -> tuple[Play, ...]:
    question, solved, close = analysis.question, analysis.solved_mix(), analysis.close_cards
    return tuple(
        Play(
            card=RANKS[line.action],
            value=line.value,
            for_=line.outcomes[FOR],
            against=line.outcomes[AGAINST],
            net=line.net,
            win=_chance(question, line, WIN),
            skunk=_chance(question, line, SKUNK),
            skunked=_chance(question, line, SKUNKED),
            mix=solved[line.action],
            points=line.points,
            close=line in close,
            replies=() if question.brief else _replies(analysis, line),
            advised=advised[line.action],
            risk=min(1.0, sum(x.chance for x in line.next if x.points and not x.by_me)),
            go=round(line.go, 6),  # sums of single precision fall just short of 1
            peg_out=_chance(question, line, I_PEG_OUT),
            they_peg_out=_chance(question, line, THEY_PEG_OUT),
        )
        for line in analysis.cards
    )


def _chance(question: PlayQuestion, line: Line, outcome: int) -> float | None:
    return None if question.start is None else min(1.0, max(0.0, line.outcomes[outcome]))


def _replies(analysis: PlayAnalysis, card: Line | None) -> tuple[Reply, ...]:
    replies = []
    for reply in (card or analysis.root).next:
        if reply.by_me:
            break
        answer = next((line for line in reply.next if line.by_me and line.action != GO), None)
        replies.append(
            Reply(
                card="go" if reply.action == GO else RANKS[reply.action],
                p=reply.chance,
                points=reply.points,
                answer=RANKS[answer.action] if answer else None,
                answer_points=answer.points if answer else 0,
                value=reply.value,
            )
        )
    return tuple(sorted(replies, key=lambda reply: -round(reply.p, 12)))


def _contradiction(question: PlayQuestion, inference: Inference) -> tuple[str, ...]:
    move = inference.contradiction
    if move is None:
        return ()
    what = f"{mark(move.card)}, making {move.total}," if move.card else f"go at {move.total}"
    note = f"Their {what} contradicts the style {question.opponent.name}: no hand plays that way"
    return (Sentence(f"{note} without a slip. Taking it as one."),)


def _chosen(analysis: PlayAnalysis, advised: Mix) -> tuple[int, tuple[str, ...]]:
    """The rank to play, and a note if it was drawn from a mix."""
    question = analysis.question
    if len(analysis.cards) == 1 or not (question.vary or question.balanced):
        return analysis.cards[0].action, ()
    name, shares = ("advised", advised) if question.vary else ("solved", analysis.solved_mix())
    rank = draw(shares, _uniform(question))
    how_often = f"{shares[rank]:.0%} of the time"
    note = f"Drew the {mark_rank(rank)} from the {name} mix, which plays it {how_often}."
    if question.balanced and question.start and not analysis.situation.resolved:
        note += " That mix ignores the score."
    return rank, (Sentence(note),)


def _uniform(question: PlayQuestion) -> float:
    """A number from 0 to 1. The position is added to a seed, so that each turn's draw differs."""
    if question.seed is None:
        return random.random()
    position = question.position
    hand = spell_ranks(card.rank for card in position.hand)
    return random.Random(f"{question.seed} {hand} {[m.action for m in position.moves]}").random()
