"""From a question to advice: the one path that the terminal, `engine` and the API all take."""

import gc
import random
from collections.abc import Sequence
from dataclasses import replace
from functools import cache

from crib_peg.advice.explain.belief import view_opponent
from crib_peg.advice.explain.score import score_reasons
from crib_peg.advice.results import Advice, Play, Reply, list_moves
from crib_peg.cribbage.board import GAME
from crib_peg.cribbage.cards import BOTH_SEATS, DEALER, HOLD_SIZE, RANKS, SEATS, Card, spell
from crib_peg.cribbage.notation.plays import write_play
from crib_peg.cribbage.play import GO
from crib_peg.cribbage.position import Position
from crib_peg.inference.belief import Inference, infer, opening_of
from crib_peg.inference.styles import Opponent
from crib_peg.requests.questions import Question
from crib_peg.search.discard.estimate import usual_points
from crib_peg.search.expectimax.search import Line, search
from crib_peg.search.expectimax.situation import Situation, make_situation
from crib_peg.search.objectives import AGAINST, FOR, OBJECTIVES, SKUNK, SKUNKED, WIN
from crib_peg.search.resolve.resolver import resolved_strategy
from crib_peg.system.folders import Folder
from crib_peg.tables.kernels.jit import has_compiled
from crib_peg.tables.library import Tables, open_tables
from crib_peg.tables.rank_sets import set_number
from crib_peg.tables.strategy import Bytes, mix

_EXPLAINED = 3  # my card, their reply, my answer


def resolve(tables: Tables, question: Question) -> list[Bytes] | None:
    """The re-solved strategies, if the question has a use for them."""
    effort = question.effort * (question.opponent.may_be_solved or question.balanced)
    position, holds = question.position, question.opponent.holds
    return resolved_strategy(tables, position, question.start, holds, effort)


def size_up_question(tables: Tables, question: Question, *, choices: bool = True) -> Situation:
    resolved = resolve(tables, question)
    return make_situation(
        tables, question.position, question.opponent, question.start, resolved, choices=choices
    )


def answer(question: Question) -> Advice:
    position, tables = question.position, open_tables(question.tables)
    situation = size_up_question(tables, question)
    resolved = situation.resolved
    inference, scored = situation.inference, question.start is not None
    root = search(situation, question.objective, _EXPLAINED)
    if has_compiled():
        _compile_the_rest(tables)
    plays: tuple[Play, ...] = ()
    if position.my_turn:
        plays = _plays(question, root, _mix(tables, position, inference, resolved))
    needs = situation.leaves.needs
    advice = Advice(
        best=plays[0].card if plays else None,
        objective=question.objective,
        seat=SEATS[position.seat],
        count=position.play.total,
        pegged=(position.pegged[position.seat], position.pegged[1 - position.seat]),
        score=(GAME - needs[0], GAME - needs[1]) if scored else None,
        win=_chance(question, root, WIN),
        resolved=resolved is not None,
        reasons=score_reasons(situation, root, OBJECTIVES[question.objective]) if scored else (),
        plays=plays,
        replies=_replies(root),
        opponent=view_opponent(position, question.opponent, inference),
        notes=question.notes + _contradiction(question, inference),
        hand=spell(position.hand),
        held=spell(position.held),
        dead=spell(position.dead),
        cut=str(position.cut) if position.cut else None,
        played=write_play(position.moves),
        moves=list_moves(position),
    )
    return _drawn(advice, question.seed) if question.balanced and len(plays) > 1 else advice


def warm_up(folder: Folder | None = None, *, resolving: bool = False) -> None:
    """Load all that advice needs, so that no answer waits for it.

    With `resolving`, a first run also compiles what an endgame will need.
    """
    tables = open_tables(folder)
    for seat in BOTH_SEATS:
        tables.strategy.need(seat)
    position = Position.start(DEALER, (Card(0),) * HOLD_SIZE, cut=Card(1)).after(Card(2))
    answer(Question(position, Opponent.named(), "win", (GAME - 9,) * 2, tables=folder))
    if resolving and has_compiled():
        resolved_strategy(tables, position.after(Card(0)), (GAME - 9,) * 2, "sound", effort=1)
        resolved_strategy(tables, position, (GAME - 9,) * 2, "sound", effort=1)
    usual_points(tables)
    gc.freeze()  # or a collection would now and then take 0.2 s over numba's objects


@cache
def _compile_the_rest(tables: Tables) -> None:
    """A lead does not need every kernel, and a first run should be the only slow one."""
    after_a_card = Position.start(DEALER, (Card(0),) * HOLD_SIZE).after(Card(1))
    infer(tables, after_a_card, Opponent.named("random"))


def _mix(
    tables: Tables, position: Position, inference: Inference, resolved: Sequence[Bytes] | None
) -> dict[int, float]:
    held = set_number(card.rank for card in position.held)
    if resolved:
        return mix(tables.states, resolved[position.seat], inference.cursor, held)
    return tables.strategy.mix(opening_of(position), inference.cursor, held)


def _plays(question: Question, root: Line, solved: dict[int, float]) -> tuple[Play, ...]:
    lines = [line for line in root.next if line.action != GO]
    margin = OBJECTIVES[question.objective].close
    close = [line for line in lines if lines[0].value - line.value < margin]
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
            close=len(close) > 1 and line in close,
            replies=_replies(line),
        )
        for line in lines
    )


def _chance(question: Question, line: Line, outcome: int) -> float | None:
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


def _contradiction(question: Question, inference: Inference) -> tuple[str, ...]:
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
