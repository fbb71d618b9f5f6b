"""What the score means: playing on or off, par, and what each player needs to go out."""

from collections.abc import Container, Iterable, Iterator, Mapping

import numpy as np

from crib_peg.advice.analysis import PlayAnalysis
from crib_peg.advice.explain.gaps import I_COUNT, SELDOM, THEY_COUNT, chance_of
from crib_peg.advice.explain.words import two_chances
from crib_peg.advice.results import BoardPosition
from crib_peg.advice.worths import as_if_before_the_cut, par_for, target_hole, worth_ratio
from crib_peg.cribbage.board import GAME, SKUNK as SKUNK_LINE, board_now
from crib_peg.cribbage.cards import DEALER, PONE, SEATS
from crib_peg.cribbage.play import IntPair
from crib_peg.cribbage.position import Position
from crib_peg.cribbage.sentences import READER, Sentence, Speaker, mark_rank
from crib_peg.cribbage.words import any_of, percent
from crib_peg.inference.shows import EXTRAS, own_distribution
from crib_peg.search.discard.outlook import Outs
from crib_peg.search.expectimax.lines import Line
from crib_peg.search.expectimax.search import Situation
from crib_peg.search.objectives import (
    AGAINST,
    FOR,
    I_PEG_OUT,
    SKUNK,
    SKUNKED,
    THEY_PEG_OUT,
    Outcomes,
)
from crib_peg.tables.library import Tables
from crib_peg.tables.rank_sets import Flags, Floats

STANCES = ("on", "off", "even")
# How many times one side's point is worth the other's, from which the advice is:
_SLIGHTLY, _PLAINLY, _HARD, _ALL_OUT = 1.05, 1.2, 1.6, 10
_STRONG = 2  # from this, it is said even if it does not change the choice
_OUT_OF_REACH = 29  # points in one deal
_IN_PLAY = 0.01  # a skunk with less chance than this is not at stake

_RANKS_NAMED = 4
_WORTH_SAYING = 0.01
_IN_REACH = 6  # points to peg


def board_position(
    tables: Tables,
    seat: int,
    start: IntPair,
    worths: tuple[float, float],
    position: Position | None = None,
    *,
    allows: Container[str] = STANCES,
    is_last_deal: bool = False,
) -> BoardPosition:
    """`start` is the board before the cut. At the discard there is no position.

    The stance is put in words only if the reason for the choice `allows` it.
    """
    scores = as_if_before_the_cut(tables, position, start) if position else start
    now = board_now(start, position) if position else start
    target, goal = _goal(target_hole(tables, seat, scores), scores[seat], now[seat])
    stance, verdict = stance_of(worth_ratio(*worths))
    text = f"{verdict} {goal}" if stance in allows else goal
    by_seat = par_for(tables, start)
    par = (by_seat[seat], by_seat[1 - seat])
    ahead = (start[seat] - par[0], start[1 - seat] - par[1])
    on_par = "" if is_last_deal else pace(par, ahead)
    return BoardPosition(stance, *worths, target, text, par, ahead, on_par)


def posture(board: BoardPosition, *, changes_the_choice: bool) -> list[str]:
    """Its sentence on playing on or off, if that is strong or has an effect."""
    ratio = worth_ratio(board.mine, board.theirs)
    least = _SLIGHTLY if changes_the_choice else _STRONG
    return [stance_of(ratio)[1]] if max(ratio, 1 / ratio) >= least else []


def _goal(target: int, start: int, now: int) -> tuple[int, str]:
    if target <= now:
        return target, f"You are past your target, {target}."
    if target - start <= _OUT_OF_REACH:
        aim = "to go out" if target == GAME else f"for hole {target}"
        return target, f"Aim {aim} this deal."
    if target < GAME:
        return target, f"Hole {target} would level it."
    if 0 <= SKUNK_LINE - now < _OUT_OF_REACH:
        return SKUNK_LINE + 1, f"Aim for hole {SKUNK_LINE + 1}, the skunk line."
    return target, "They should go out this deal."


def skunk_stakes(scores: IntPair, outcomes: Outcomes) -> Iterator[str]:
    """`scores` is mine and theirs, now."""
    for who, score, chance in (
        ("You", scores[0], outcomes[SKUNKED]),
        ("They", scores[1], outcomes[SKUNK]),
    ):
        is_near = max(scores) > SKUNK_LINE
        if score <= SKUNK_LINE and is_near and chance >= _IN_PLAY:
            need = f"{who} need {SKUNK_LINE + 1 - score} to get out of the skunk"
            yield f"{need}, and do so {percent(1 - chance)} of the time."


def stance_of(ratio: float) -> tuple[str, str]:
    """From what my point is worth beside theirs."""
    stance, dearer, cheaper = ("on", "your", "theirs") if ratio > 1 else ("off", "their", "yours")
    times = max(ratio, 1 / ratio)
    if times < _SLIGHTLY:
        return "even", "Play neither on nor off: points count alike."
    if times >= _ALL_OUT:
        return stance, f"Play {stance} hard: {dearer} points matter far more."
    how = " hard" if times >= _HARD else "" if times >= _PLAINLY else " a bit"
    return stance, f"Play {stance}{how}: {dearer} point is worth {times:.1f} of {cheaper}."


def pace(par: IntPair, ahead: IntPair) -> str:
    """Both are mine, and then theirs."""
    gaps = [f"{abs(gap)} {'ahead' if gap > 0 else 'behind'}" if gap else "on par" for gap in ahead]
    holes = f" is {par[0]} for you and {par[1]} for them" if min(par) >= 0 else " is near the start"
    return f"Par for this deal{holes}: you began it {gaps[0]}, and they {gaps[1]}."


def score_stakes(analysis: PlayAnalysis) -> tuple[str, ...]:
    """What each player needs, where that is in reach."""
    _, _, situation, root = analysis
    scores = (GAME - situation.leaves.needs[0], GAME - situation.leaves.needs[1])
    needs = (*_my_need(situation), *_their_need(situation, root))
    return tuple(map(Sentence, (*needs, *skunk_stakes(scores, root.outcomes))))


def score_change(analysis: PlayAnalysis, other: Line, outs: Mapping[int, Outs]) -> str:
    """Where the best card and the one for points leave the pegs, and any `outs` that follow."""
    best, needs = analysis.cards[0], analysis.situation.leaves.needs
    cards, effects, now = (best, other), [], (GAME - needs[0], GAME - needs[1])
    if not may_peg_out(cards):
        ends = [f"{now[0] + x.outcomes[FOR]:.0f}-{now[1] + x.outcomes[AGAINST]:.0f}" for x in cards]
        apart = max(abs(best.outcomes[side] - other.outcomes[side]) for side in (FOR, AGAINST))
        beside = f", against {ends[1]}" if apart >= 0.5 and ends[0] != ends[1] else ""
        effects.append(f"the play ends at about {ends[0]}{beside}")
    if outs:
        mine, theirs = (
            [chance_of(each, outs[x.action]) for x in cards] for each in (I_COUNT, THEY_COUNT)
        )
        gains = [round(mine[0] - mine[1], 6), round(theirs[1] - theirs[0], 6)]
        who, chances = ("you", mine) if gains[0] >= gains[1] else ("they", theirs)
        if max(gains) >= _WORTH_SAYING:
            effects.append(f"{who} go out this deal {two_chances(*chances)}")
    text = f"The score changes the card from the {mark_rank(other.action)}, the best for points."
    if effects:
        text += f" After the {mark_rank(best.action)}, {', and '.join(effects)}."
    return Sentence(text)


def may_peg_out(cards: Iterable[Line]) -> bool:
    """Whether the game so often ends in the play that mean points would mislead."""
    return max(sum(card.outcomes[I_PEG_OUT:]) for card in cards) >= SELDOM


def least_show(position: Position) -> int:
    assert position.cut is not None
    return int(np.flatnonzero(own_distribution(position.hand, position.cut, position.known))[0])


def what_each_needs(analysis: PlayAnalysis, speaker: Speaker = READER) -> str:
    needs, shows = analysis.situation.leaves.needs, least_show(analysis.question.position)
    return f"{speaker.you} need {needs[0]} and show {shows}, and {speaker.they} need {needs[1]}"


def their_likely_show(analysis: PlayAnalysis) -> int:
    """Without suits, and rounded."""
    position, inference, leaves, _ = analysis.situation
    return round(float(inference.belief.sets @ leaves.counts[inference.whole_holds(position)]))


def _my_need(situation: Situation) -> Iterator[str]:
    position, need = situation.position, situation.leaves.needs[0]
    least = least_show(position)
    if need > least + _IN_REACH:
        return
    if need > least:
        rest = f"{need - least} must come from the play"
        if position.seat == DEALER:
            rest += " or the crib"
    else:
        rest = "you count first" if position.seat == PONE else "pone counts first"
    yield f"You need {need} and show {least}: {rest}."


def _their_need(situation: Situation, root: Line) -> Iterator[str]:
    position, inference, leaves, _ = situation
    need, belief = leaves.needs[1], inference.belief
    who = f"{SEATS[1 - position.seat].capitalize()} needs {need}"
    pegs_out = root.outcomes[THEY_PEG_OUT]
    if position.seat == PONE and pegs_out >= _WORTH_SAYING:
        yield f"{who}, and pegs it before you count {percent(pegs_out)} of the time."
        return
    holds = inference.whole_holds(position)
    enough = (leaves.extras[holds] * (leaves.counts[holds, None] + EXTRAS >= need)).sum(axis=1)
    chance = float(belief.sets @ enough)
    if chance < _WORTH_SAYING:
        return
    when = ""
    if belief.size == 1:
        when = _last_cards(belief.sets, leaves.counts[holds] >= need, chance)
    alone = " without the crib" if position.seat == PONE else ""
    yield f"{who} and shows it{alone} {percent(chance)} of the time{when}."


def _last_cards(chances: Floats, is_enough: Flags, with_suits: float) -> str:
    """Which last cards count enough by rank. One that needs a flush would read as a mistake."""
    short = np.flatnonzero((chances > 0) & ~is_enough).tolist()
    enough = np.flatnonzero((chances > 0) & is_enough).tolist()
    if 0 < len(short) <= min(_RANKS_NAMED, len(enough)):
        return f": unless the last card is {any_of(short)}"
    if not 0 < len(enough) <= _RANKS_NAMED:
        return ""
    if with_suits - chances @ is_enough >= _WORTH_SAYING:
        return f": if the last card is {any_of(enough)}, or with a flush or nobs"
    return f": if the last card is {any_of(enough)}"
