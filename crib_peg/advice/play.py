"""Advice on a card: the analysis of a position, as the plain objects that users get."""

import random
from dataclasses import replace

from crib_peg.advice.analysis import PlayAnalysis, analyse_play
from crib_peg.advice.explain.belief import view_opponent
from crib_peg.advice.explain.score import score_reasons
from crib_peg.advice.results import Advice, Play, Reply, list_moves
from crib_peg.advice.warm_up import compile_the_rest
from crib_peg.cribbage.board import GAME
from crib_peg.cribbage.cards import RANKS, SEATS, spell
from crib_peg.cribbage.notation.plays import write_play
from crib_peg.cribbage.play import GO
from crib_peg.inference.belief import Inference
from crib_peg.requests.questions import PlayQuestion
from crib_peg.search.expectimax.search import Line
from crib_peg.search.objectives import AGAINST, FOR, OBJECTIVES, SKUNK, SKUNKED, WIN
from crib_peg.tables.kernels.jit import has_compiled


def advise_play(question: PlayQuestion) -> Advice:
    analysis = analyse_play(question)
    if has_compiled():
        compile_the_rest(analysis.tables)
    advice = play_advice(analysis)
    if question.balanced and len(advice.plays) > 1:
        return _drawn(advice, question.seed)
    return advice


def play_advice(analysis: PlayAnalysis) -> Advice:
    question, _, situation, root = analysis
    position, plays = question.position, _plays(analysis)
    score = None
    reasons: tuple[str, ...] = ()
    if question.start is not None:
        score = (GAME - situation.leaves.needs[0], GAME - situation.leaves.needs[1])
        reasons = score_reasons(situation, root, OBJECTIVES[question.objective])
    return Advice(
        best=plays[0].card if plays else None,
        objective=question.objective,
        seat=SEATS[position.seat],
        count=position.play.total,
        pegged=(position.pegged[position.seat], position.pegged[1 - position.seat]),
        score=score,
        win=_chance(question, root, WIN),
        resolved=situation.resolved is not None,
        reasons=reasons,
        plays=plays,
        replies=_replies(root),
        opponent=view_opponent(position, question.opponent, situation.inference),
        notes=question.notes + _contradiction(question, situation.inference),
        hand=spell(position.hand),
        held=spell(position.held),
        dead=spell(position.dead),
        cut=str(position.cut) if position.cut else None,
        played=write_play(position.moves),
        moves=list_moves(position),
    )


def _plays(analysis: PlayAnalysis) -> tuple[Play, ...]:
    if not analysis.cards:
        return ()
    question, solved, close = analysis.question, analysis.solved_mix(), analysis.close_cards
    return tuple(
        Play(
            card=RANKS[line.action],
            value=line.value,
            for_=line.outcomes[FOR],
            against=line.outcomes[AGAINST],
            net=line.outcomes[FOR] - line.outcomes[AGAINST],
            win=_chance(question, line, WIN),
            skunk=_chance(question, line, SKUNK),
            skunked=_chance(question, line, SKUNKED),
            mix=solved[line.action],
            points=line.points,
            close=line in close,
            replies=_replies(line),
        )
        for line in analysis.cards
    )


def _chance(question: PlayQuestion, line: Line, outcome: int) -> float | None:
    return None if question.start is None else min(1.0, max(0.0, line.outcomes[outcome]))


def _replies(line: Line) -> tuple[Reply, ...]:
    replies = []
    for reply in line.next:
        if not reply.by_me:
            mine = next((each for each in reply.next if each.by_me and each.action != GO), None)
            replies.append(
                Reply(
                    card="go" if reply.action == GO else RANKS[reply.action],
                    p=reply.chance,
                    points=reply.points,
                    answer=RANKS[mine.action] if mine else None,
                    answer_points=mine.points if mine else 0,
                    value=reply.value,
                )
            )
    return tuple(sorted(replies, key=lambda reply: -round(reply.p, 12)))


def _contradiction(question: PlayQuestion, inference: Inference) -> tuple[str, ...]:
    move = inference.contradiction
    if move is None:
        return ()
    what = f"{move.card}, making {move.total}," if move.card else f"go at {move.total}"
    return (
        f"Their {what} contradicts the style {question.opponent.name}: no hand plays that way "
        "with --slip 0. Taking it as a slip.",
    )


def _drawn(advice: Advice, seed: int | None) -> Advice:
    """The advice with its card drawn from the solved mix."""
    # A seed is joined to the position, or one seed would make the same draw at every turn.
    dice = random.Random(None if seed is None else f"{seed} {advice.hand} {advice.played}")
    plays = sorted(advice.plays, key=lambda play: play.card)
    drawn = dice.choices(plays, [play.mix for play in plays])[0]
    note = f"Drew the {drawn.card} from the solved mix, which plays it {drawn.mix:.0%} of the time."
    if advice.score and not advice.resolved:
        note += " That mix ignores the score."
    return replace(advice, best=drawn.card, notes=(*advice.notes, note))
