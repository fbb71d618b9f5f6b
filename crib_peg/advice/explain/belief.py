"""Their hands, as a player thinks of them: which are likely, and which decide between my cards."""

from functools import cache

import numpy as np

from crib_peg.advice.analysis import PlayAnalysis
from crib_peg.advice.questions import PlayQuestion
from crib_peg.advice.results import Deciding, Hold, OpponentView
from crib_peg.cribbage.cards import RANKS, spell_ranks
from crib_peg.cribbage.play import LIMIT
from crib_peg.cribbage.sentences import Sentence, mark, mark_rank
from crib_peg.cribbage.words import any_of, listed, with_article
from crib_peg.inference.belief import Inference, Update
from crib_peg.inference.statements import NO_STATEMENT, TEN_CARDS
from crib_peg.inference.styles import LEARNT, STYLES
from crib_peg.tables.rank_sets import COUNTS, FIRST, MEMBERS, Flags, Floats, sets_of_size

_HOLDS_LISTED = 20
_RANKS_NAMED = 3
_WORTH_NAMING = 0.03  # a change in a rank's chance

# What a player would notice in a hand. Of two that tell the same, the earlier is named.
_SIGNS = ("ten-card", *map(mark, RANKS))
_MOST_GROUPS = 3  # besides the rest
_RARE = 0.005  # a sign less likely than this makes no group
_WORTH_A_SIGN = 0.03  # of the variance, over their hands, of the difference between the cards


def view_opponent(question: PlayQuestion, inference: Inference) -> OpponentView:
    position, belief = question.position, inference.belief
    chances = belief.sets
    listed_holds = len(chances) if question.all_holds else _HOLDS_LISTED
    likeliest = _largest(chances, listed_holds) if belief.size else []
    before = inference.updates[-1].before if inference.updates else belief
    updates = () if question.brief else inference.updates
    learnt = {LEARNT: belief.learnt} if question.opponent.weights else {}
    return OpponentView(
        name=question.opponent.name,
        cards_left=belief.size,
        ranks=dict(zip(RANKS, belief.ranks.tolist(), strict=True)),
        ranks_before=dict(zip(RANKS, before.ranks.tolist(), strict=True)),
        holds=tuple(
            Hold(_set_name(FIRST[belief.size] + index), chance)
            for index, chance in zip(likeliest, chances[likeliest].tolist(), strict=True)
            if chance > 0
        ),
        flush=min(1.0, float(chances @ inference.flush_chances(position))),
        styles=dict(zip(STYLES, belief.styles.tolist(), strict=True)) | learnt,
        clues=tuple(filter(None, map(_clue, updates))),
        moved=_moved(question, inference) if updates and belief.size else None,
        asked={written: belief.chance_of(ranks) for written, ranks in question.asked},
        stated=None if question.statement == NO_STATEMENT else str(question.statement),
    )


@cache
def _set_name(number: int) -> str:
    return spell_ranks(MEMBERS[number])


def _largest(chances: Floats, count: int) -> list[int]:
    """The indexes of so many, largest first."""
    keys, last = -chances.round(14), min(count, len(chances)) - 1
    top = np.flatnonzero(keys <= np.partition(keys, last)[last])  # so that only these are sorted
    order: list[int] = top[np.argsort(keys[top], kind="stable")[:count]].tolist()
    return order


def _moved(question: PlayQuestion, inference: Inference) -> str:
    update = inference.updates[-1]
    changes = _changes(update.before.ranks, inference.belief.ranks)
    cause = f"their {mark(update.move.card)}" if update.move.card else "their go"
    if question.statement != NO_STATEMENT:
        cause += ", and what you have said"
    return Sentence(f"After {cause}: {changes or 'little has changed'}.")


def _clue(update: Update) -> str | None:
    """What a move showed, beside the chances just before it."""
    move = update.move
    if move.card is None:
        lowest = any_of(TEN_CARDS if LIMIT - move.total in TEN_CARDS else [LIMIT - move.total])
        return Sentence(f"Go at {move.total}: they had nothing below {lowest}.")
    changes = _changes(update.before.ranks, update.after.ranks) if update.after.size else ""
    if not changes:
        return None
    return Sentence(f"After their {mark(move.card)}: {changes}.")


def _most_risen(change: Floats) -> list[int]:
    return [r for r in _largest(change, _RANKS_NAMED) if change[r] >= _WORTH_NAMING]


def _changes(before: Floats, after: Floats) -> str:
    changes = []
    for label, change in (("down", before - after), ("up", after - before)):
        moves = [f"{mark_rank(r)} ({before[r]:.0%} to {after[r]:.0%})" for r in _most_risen(change)]
        if moves:
            changes.append(f"{label} {', '.join(moves)}")
    return "; ".join(changes)


def deciding(analysis: PlayAnalysis) -> tuple[Deciding, ...]:
    """Their hands in groups, each by the sign that best tells my two best cards apart."""
    position, inference, _, _ = analysis.situation
    chances, holds = inference.belief.sets, inference.whole_holds(position)
    values = np.array([card.detail.by_hold()[holds] for card in analysis.cards if card.detail])

    def group(name: str, hands: Flags) -> Deciding:
        chance, names = float(chances @ hands), [RANKS[card.action] for card in analysis.cards]
        means = dict(zip(names, (values @ hands / chance).tolist(), strict=True))
        return Deciding(Sentence(name), min(chance, 1.0), means)

    has, gaps = _signs(inference.belief.size), values[0] - values[:2][-1]
    variance = gaps @ (gaps / np.maximum(chances, 1e-300)) - gaps.sum() ** 2
    least = max(_WORTH_A_SIGN * variance, (analysis.objective.close / 10) ** 2)
    left, signs, groups = np.ones(len(gaps), bool), list[str](), list[Deciding]()
    while len(groups) < _MOST_GROUPS:
        chance_left, chance = chances @ left, has @ (chances * left)
        share = (chance / chance_left).clip(1e-9, 1 - 1e-9)
        told = (has @ (gaps * left) - share * (gaps @ left)) ** 2 / (share * (1 - share))
        told *= (chance > _RARE) & (chance < chance_left - _RARE)
        sign = int((told / chance_left / least).round(6).argmax())
        if told[sign] / chance_left <= least:
            break
        may_overlap = inference.belief.size > 1 or _SIGNS[sign] == "ten-card"
        others = f", but no {listed(signs, 'or')}" if signs and may_overlap else ""
        groups.append(group(with_article(_SIGNS[sign]) + others, left & (has[sign] > 0)))
        signs.append(_SIGNS[sign])
        left &= has[sign] == 0
    rest = "anything else" if groups else "any cards" if inference.belief.size else "no cards"
    return (*groups, group(rest, left))


@cache
def _signs(size: int) -> Floats:
    """[sign, hand]: 1 if it shows that."""
    counts = COUNTS[sets_of_size(size)].T
    return np.vstack([counts[list(TEN_CARDS)].any(axis=0), counts > 0]).astype(float)
