"""Why one card is better than another, from the replies that make most of the difference."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from crib_peg.advice.analysis import PlayAnalysis
from crib_peg.advice.explain.deciding import TheirHands
from crib_peg.advice.explain.replies import QUIET, ReplyGroup, reply_groups
from crib_peg.advice.explain.tactics import AS_A_CAUSE, PAIR_ROYAL, tactics_of
from crib_peg.advice.explain.words import amount, percent
from crib_peg.advice.results import Tactic
from crib_peg.cribbage.cards import RANKS
from crib_peg.inference.belief import card_chances
from crib_peg.inference.policy import make_policy
from crib_peg.search.expectimax.lines import Line
from crib_peg.search.objectives import (
    AGAINST,
    FOR,
    I_PEG_OUT,
    SKUNK,
    SKUNKED,
    THEY_PEG_OUT,
    TIE,
    Objective,
    skunk_balance,
)
from crib_peg.tables.rank_sets import set_number

# As shares of the difference between two cards:
_WORTH_NAMING, _MOST = 0.3, 0.7
_RARE = 0.005  # a reply less likely than this explains nothing
_PLAIN_GAP = 0.15  # two kinds of reply that look closer than this share explain nothing
_GO_GAP = 0.08  # a difference in the chance of the go that is worth saying
_CHANCE_GAP = 0.01
_POINTS_GAP = 0.02
_NO_REPLIES = ReplyGroup(QUIET, [])
_EVENTS = {
    I_PEG_OUT: "you peg out",
    THEY_PEG_OUT: "they peg out",
    SKUNK: "you skunk them",
    SKUNKED: "they skunk you",
}


class _Factor(NamedTuple):
    """One cause of the difference between two cards."""

    gain: float  # for the better card
    text: str  # about both cards
    brief: str  # about the one that it affects more
    is_the_rest: bool = False  # all that no reply accounts for


class CardReasons:
    """Why the advised card of an analysis comes before each other one."""

    def __init__(self, analysis: PlayAnalysis) -> None:
        self._analysis, self._cards = analysis, analysis.cards
        self.their_hands = TheirHands(analysis)
        self._groups: dict[int, dict[str, ReplyGroup]] = {}
        self._tactics: dict[int, tuple[Tactic, ...]] = {}
        self._factors: dict[int, list[_Factor]] = {}

    def why_best(self) -> tuple[str, ...]:
        """The best card beside the next, and beside the one that most people would play."""
        cards = self._cards
        if len(cards) < 2:
            return ()
        popular = _popular_card(self._analysis)
        sentences = [
            *self._turning_point(cards[1]),
            self._by_replies(cards[1], is_popular=popular is cards[1]),
        ]
        if popular not in cards[:2]:
            sentences.append(self._by_replies(popular, is_popular=True))
        return tuple(sentences)

    def why_behind(self, other: Line, *, by_how_much: bool = True) -> str:
        """A few sentences."""
        by_replies = self._by_replies(other, by_how_much=by_how_much)
        tactics = [tactic.text for tactic in self._edge_over(other)]
        return " ".join([*self._turning_point(other), by_replies, *tactics])

    def tactics(self, card: Line) -> tuple[Tactic, ...]:
        if card.action not in self._tactics:
            self._tactics[card.action] = tactics_of(self._analysis, card)
        return self._tactics[card.action]

    def _edge_over(self, other: Line) -> list[Tactic]:
        """The best card's chief tactic, if this one lacks it and it is much of the gap.

        A pair royal is left out, since the replies tell of it.
        """
        best, shared = self._cards[0], [each.name for each in self.tactics(other) if each.value > 0]
        least = _WORTH_NAMING * (_net(best) - _net(other))
        own = [each for each in self.tactics(best) if each.name not in (PAIR_ROYAL, *shared)]
        return [each for each in own[:1] if each.value >= least > 0]

    def _turning_point(self, other: Line) -> list[str]:
        """Before they have played, one card of theirs is never all that matters."""
        position, gap = self._analysis.question.position, self._cards[0].value - other.value
        if not position.shown or gap <= 0 or self._is_level(other) or self._cards[0].wins_game:
            return []
        sentence = self.their_hands.turning_point(other)
        return [sentence] if sentence else []

    def _by_replies(
        self, other: Line, *, is_popular: bool = False, by_how_much: bool = True
    ) -> str:
        best, objective = self._cards[0], self._analysis.objective
        if other.action not in self._factors:
            groups = (self._groups_of(best), self._groups_of(other))
            found = _factors(objective, (best, other), groups, self._edge_over(other))
            self._factors[other.action] = sorted(found)
        factors, gap = self._factors[other.action], best.value - other.value
        rival = f"the {RANKS[other.action]}"
        if is_popular:
            rival += ", which most people would play"
        if self._is_level(other):
            detail = _tie_break(best, other) or _balance(objective, factors)
            return f"The {RANKS[best.action]} is worth about as much as {rival}{detail}."
        if is_popular:
            rival += ","
        if gap < 0:
            return (
                f"The {RANKS[best.action]} is {amount(objective, -gap)} behind {rival} this once, "
                "but as a habit it is harder to exploit."
            )
        opening = f"The {RANKS[best.action]} beats {rival}"
        if by_how_much:
            opening += f" by {amount(objective, gap)}"
        return _with_causes(opening, best, other, factors)

    def _is_level(self, other: Line) -> bool:
        """Whether the gap in value is nothing to speak of, for what is still at stake."""
        best, objective = self._cards[0], self._analysis.objective
        gap = best.value - other.value
        if objective.is_decided(best.outcomes) and _saves_skunks(best, other):
            return True
        if gap < TIE:  # with a score, the advised card is only ever behind for the skunk
            return objective.needs_score or objective.is_written_as_zero(gap)
        return objective.is_written_as_zero(gap) and other in self._analysis.close_cards

    def _groups_of(self, card: Line) -> dict[str, ReplyGroup]:
        if card.action not in self._groups:
            count = self._analysis.question.position.play.total
            self._groups[card.action] = reply_groups(card, count)
        return self._groups[card.action]


def _with_causes(opening: str, best: Line, other: Line, factors: list[_Factor]) -> str:
    """`opening` says that one card beats the other. `factors` are in rising order of gain."""
    other_name, gap = RANKS[other.action], best.value - other.value
    if best.wins_game:
        return f"{opening}: it wins the game."
    first, last = factors[-1], factors[0]
    second = factors[-2] if len(factors) > 1 else None
    if second and first.is_the_rest and second.gain >= _WORTH_NAMING * gap:  # a reply teaches more
        first, second = second, first
    causes = [first.text]
    if best.points > other.points:
        causes = [f"it pegs {best.points} at once"]
        if first.gain >= _WORTH_NAMING * gap:
            causes.append(first.text)
    elif second and second.gain >= _WORTH_NAMING * gap and first.gain < _MOST * gap:
        causes.append(second.brief)
    sentence = f"{opening}: {'; and '.join(causes)}."
    if other.points > best.points:
        return f"{sentence} That outweighs the {other.points} that the {other_name} pegs at once."
    if last.gain < 0 and -last.gain >= _WORTH_NAMING * max(gap, first.gain):
        return f"{sentence} Against that, {last.brief}."
    return sentence


def _popular_card(analysis: PlayAnalysis) -> Line:
    """The likeliest card of `club`, whose habits are fitted to people's play."""
    held = set_number(card.rank for card in analysis.question.position.held)
    policy = make_policy(analysis.tables.states, slip=0)
    chances = card_chances(policy, analysis.situation.inference.cursor, held, "club").tolist()
    return max(analysis.cards, key=lambda line: round(chances[line.action], 9))


def _saves_skunks(best: Line, other: Line) -> bool:
    return skunk_balance(best.outcomes) - skunk_balance(other.outcomes) >= _CHANCE_GAP


def _tie_break(best: Line, other: Line) -> str:
    for event in (SKUNKED, SKUNK):
        if abs(best.outcomes[event] - other.outcomes[event]) >= _CHANCE_GAP:
            return f", but {_event(best, other, event)}"
    gap = _net(best) - _net(other)
    return f", but pegs {gap:.2f} more, net" if gap >= _POINTS_GAP else ""


def _balance(objective: Objective, factors: list[_Factor]) -> str:
    """What speaks for each of two equal cards, if anything much does."""
    against, in_favour = factors[0], factors[-1]
    if min(in_favour.gain, -against.gain) < objective.close / 2:
        return ""
    return f": {in_favour.brief}, but {against.brief}"


def _factors(
    objective: Objective,
    cards: Sequence[Line],
    replies: Sequence[dict[str, ReplyGroup]],
    edge: list[Tactic],
) -> Iterator[_Factor]:
    """One for each kind of reply, and one for all that comes after a quiet reply."""
    (best, other), (groups, other_groups) = cards, replies
    rest = best.value - other.value
    if not objective.needs_score:
        rest -= objective.stakes.get(FOR, 0) * (best.points - other.points)
    for kind in sorted({*groups, *other_groups} - {QUIET}):
        ours, theirs = groups.get(kind, _NO_REPLIES), other_groups.get(kind, _NO_REPLIES)
        gain = ours.effect - theirs.effect
        looks = [_apparent_worth(objective, group) for group in (ours, theirs)]
        seeming_gain = looks[0] - looks[1]
        if gain * seeming_gain <= 0 or abs(seeming_gain) < _PLAIN_GAP * max(map(abs, looks)):
            continue  # its words would not show why, so it is left to the later play
        named = [
            (abs(look), f"after the {RANKS[card.action]} {group.clause}")
            for card, group, look in zip((best, other), (ours, theirs), looks, strict=True)
            if group.chance >= _RARE
        ]
        if named:
            rest -= gain
            yield _Factor(gain, ", while ".join(clause for _, clause in named), max(named)[1])
    better, worse = (best, other) if rest >= 0 else (other, best)
    later = _later(objective, better, worse)
    if edge and better is best and edge[0].name in AS_A_CAUSE:
        later = f"the {RANKS[best.action]} {AS_A_CAUSE[edge[0].name]}"
    yield _Factor(rest, later, later, is_the_rest=True)


def _apparent_worth(objective: Objective, group: ReplyGroup) -> float:
    mine, theirs = group.apparent_points
    if objective.needs_score:
        return mine - theirs
    return mine * objective.stakes.get(FOR, 0) + theirs * objective.stakes.get(AGAINST, 0)


def _later(objective: Objective, better: Line, worse: Line) -> str:
    """What is better about the rest of the play after a card."""
    for event, sign in ((I_PEG_OUT, 1), (THEY_PEG_OUT, -1)):
        if sign * (better.outcomes[event] - worse.outcomes[event]) >= _CHANCE_GAP:
            return _event(better, worse, event)
    name = RANKS[better.action]
    if better.go - worse.go >= _GO_GAP:
        chances = f"{percent(better.go)} of the time, against {percent(worse.go)}"
        return f"after the {name} you take the go {chances}"
    gained = (better.outcomes[FOR] - better.points) - (worse.outcomes[FOR] - worse.points)
    saved = worse.outcomes[AGAINST] - better.outcomes[AGAINST]
    if objective.needs_score and gained + saved < -_POINTS_GAP:
        return f"the {name} does better against the hands that leave the result in doubt"
    if max(gained, saved) < _POINTS_GAP:
        return f"the {name} leaves you better cards for the rest of the play"
    if gained >= saved:
        return f"after the {name} your other cards peg {gained:.2f} more"
    return f"after the {name} they peg {saved:.2f} less in all"


def _event(card: Line, other: Line, event: int) -> str:
    chances = (
        f"{percent(card.outcomes[event])} of the time, against {percent(other.outcomes[event])}"
    )
    return f"after the {RANKS[card.action]} {_EVENTS[event]} {chances}"


def _net(line: Line) -> float:
    return line.outcomes[FOR] - line.outcomes[AGAINST]
