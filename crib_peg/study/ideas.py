"""Whether a position turns on an idea: which choices are wrong, and for just that reason."""

import re
from itertools import combinations, pairwise

from crib_peg.advice.analysis import PlayAnalysis, analyse_play, without_the_score
from crib_peg.advice.discard import DiscardAnalysis
from crib_peg.advice.explain import tactics
from crib_peg.advice.explain.board import stance_of
from crib_peg.advice.explain.cards import CardReasons
from crib_peg.advice.explain.holds import hold_parts
from crib_peg.advice.questions import DiscardQuestion, Question
from crib_peg.advice.worths import worth_ratio
from crib_peg.cribbage.board import is_in_home_stretch
from crib_peg.cribbage.cards import DEALER, FIVE, JACK, VALUES, Card, Cards
from crib_peg.cribbage.play import FIFTEEN, LIMIT, run_length
from crib_peg.cribbage.position import Position
from crib_peg.cribbage.sentences import Sentence, mark_rank, marked
from crib_peg.cribbage.words import any_of
from crib_peg.inference.styles import Opponent
from crib_peg.judging.deals import causes
from crib_peg.judging.habits import card_features
from crib_peg.judging.judge import GRADES, Analysis, analyse, grade_of, judge, prices, why_behind
from crib_peg.search.expectimax.lines import Line
from crib_peg.search.expectimax.search import make_situation, search
from crib_peg.study.lessons import IDEAS, ON_AND_OFF, READING, Idea

_MUST_AGREE = ("club", "expert")
_TACTICS = {
    "five-trap": tactics.FIVE_TRAP,
    "jack-trap": tactics.JACK_TRAP,
    "magic-eleven": tactics.MAGIC_ELEVEN,
    "pair-royal": tactics.PAIR_ROYAL,
    "run-bait": tactics.RUN_BAIT,
    "low-cards-for-the-go": tactics.LOW_CARDS,
    "dumping": tactics.DUMPING,
}


def tempting_choices(idea: Idea, question: Question) -> list[Cards]:
    """The clear errors whose cause is the idea. There are none unless the position is fit to teach.

    It is fit if the best choice is the same against a club player and an expert, and those errors
    are clear against each.
    """
    analysis = analyse(question)
    priced = prices(analysis)
    wrong = [each for each, price in priced.items() if grade_of(analysis.objective, price.loss)]
    tempting = wrong and _missing_the_idea(idea.theme, analysis, wrong)
    if tempting and (idea.causes or idea.theme == ON_AND_OFF):
        tempting = _caused_by(idea, analysis, tempting)
    if question.start:  # chances are less sure than points
        least = GRADES["blunder"] * analysis.objective.point
        tempting = [each for each in tempting if priced[each].loss >= least]
    for style in _MUST_AGREE if tempting else ():
        other = prices(analyse(question._replace(opponent=Opponent.named(style)), tuple(tempting)))
        if next(iter(other)) != next(iter(priced)):
            return []
        tempting = [each for each in tempting if grade_of(analysis.objective, other[each].loss)]
    return [each for each in tempting if judge(question, each).grade]


def _missing_the_idea(theme: str, analysis: Analysis, wrong: list[Cards]) -> list[Cards]:
    """Those of the wrong choices that someone might make who did not know it."""
    if isinstance(analysis, DiscardAnalysis):
        best, runner_up = analysis.choices[:2]
        by_the_hand = max(analysis.choices, key=lambda choice: choice.hand)
        kept = (runner_up if by_the_hand is best else by_the_hand).kept
        is_plain = (by_the_hand is best) == theme.startswith("weakening")
        return [kept] if is_plain and kept in wrong and theme in causes(analysis)[kept] else []
    by_the_rule = ranks_by_rule(theme, analysis.question.position)
    if by_the_rule is not None and any(card.rank in by_the_rule for (card,) in wrong):
        return []  # whoever follows the rule must be right
    if theme in IDEAS:
        missing = cards_that_miss(theme, analysis)
        return [each for each in wrong if each[0].rank in missing]
    if by_the_rule is None:
        return [each for each in wrong if theme in causes(analysis)[each]]
    return wrong if analysis.cards[0].action in by_the_rule else []


def _caused_by(idea: Idea, analysis: Analysis, choices: list[Cards]) -> list[Cards]:
    """The choices whose cause is this idea."""
    if isinstance(analysis, DiscardAnalysis):
        question, best = analysis.question, analysis.choices[0]
        parts = {kept: hold_parts(question, best, analysis.choice(kept)) for kept in choices}
        return [
            kept
            for kept, (chief, *rest) in parts.items()
            if chief.kind in idea.causes and chief.worth > sum(max(part.worth, 0) for part in rest)
        ]
    reasons = CardReasons(analyse_play(analysis.question))

    def is_caused(card: Card) -> bool:
        beside = reasons.beside(reasons.analysis.card(card.rank))
        if idea.theme == ON_AND_OFF:
            stance = stance_of(worth_ratio(*reasons.worths))[0]
            return beside.stance == stance and idea.says in stance
        cause = beside.cause
        return bool(cause and cause.kind in idea.causes and re.search(idea.says, cause.text))

    return [choice for choice in choices if is_caused(*choice)]


def short_reason(question: Question, other: Cards, theme: str = "") -> str:
    """For a learner: only why a choice is behind the best one, and how the theme shows that."""
    if isinstance(question, DiscardQuestion):
        return why_behind(analyse(question, (other,)), other, by_how_much=False)
    reasons, count = CardReasons(analyse_play(question)), question.position.play.total
    best, worse = reasons.analysis.cards[0].action, other[0].rank
    beside = reasons.beside(reasons.analysis.card(worse))
    if beside.cause is None:
        return beside.text(by_how_much=False)
    names = [
        mark_rank(rank) + (f" (count {count + VALUES[rank]})" if count else "")
        for rank in (best, worse)
    ]
    text = f"The {names[0]} beats the {names[1]}. {marked(beside.cause.text)}"
    if theme == ON_AND_OFF:
        text = f"{stance_of(worth_ratio(*reasons.worths))[1]} {text}"
    passed = FIFTEEN - VALUES[best]
    if theme == READING and passed in _fifteens_passed(question.position):
        text += f" They did not make 15 from {passed}, so they can hardly have {any_of([best])}."
    return Sentence(text)


def ranks_by_rule(theme: str, position: Position) -> set[int] | None:
    """The ranks that a lesson's rule of thumb allows: none if it does not apply here.

    It is None for an idea that cannot be told from the cards on the table.
    """
    ranks, count = set(position.playable_ranks), position.play.total
    held = [card.rank for card in position.held]

    def having(feature: str) -> set[int]:
        return {rank for rank in ranks if feature in card_features(position, rank)}

    def only_if(applies: object, allowed: set[int]) -> set[int]:
        return allowed if applies and allowed != ranks else set()

    pegs = {x for x in ranks if position.after_legal(Card(x)).moves[len(position.moves)].points}
    is_lead, is_quiet = not position.moves, count and not pegs
    match theme:
        case "passing-up-15":
            return only_if(pegs == having("fifteen"), pegs)
        case "making-5-or-21":
            return only_if(is_quiet, ranks - having("gives-ten"))
        case "leading-middle-cards":
            return only_if(is_lead and not having("leads-pair"), having("leads-low"))
        case "not-leading-from-pairs":
            return only_if(is_lead, having("leads-pair") - {FIVE})
        case "passing-up-pairs":
            no_third = {rank for rank in having("pairs") if count + 2 * VALUES[rank] > LIMIT}
            return only_if(pegs == no_third, pegs)
        case "pairing-the-lead":
            is_lone = any(held.count(rank) == 1 for rank in having("pairs-lead"))
            return only_if(is_lone, having("fifteen"))
        case "not-pairing-the-lead":
            fourth = {x for x in having("pairs-lead") if held.count(x) > 1 and 4 * count <= LIMIT}
            return only_if(pegs == fourth, pegs)
        case "passing-up-runs":
            return only_if(pegs == having("run"), pegs)
        case "playing-into-runs":
            near = [rank for rank in held if count and abs(rank - position.play.pile[-1]) <= 3]
            return only_if(is_quiet and len(near) == 1, ranks - having("opens"))
        case "five-trap":
            keeping_a_trap = {rank for rank in ranks if _keeps_a_five_trap(held, rank)}
            return only_if(is_quiet and position.seat == DEALER, keeping_a_trap)
        case "magic-eleven":
            elevens = {x for x in ranks for y in held if VALUES[x] + VALUES[y] == 11}
            return only_if(is_quiet and count == max(VALUES), elevens - having("opens"))
        case "giving-up-the-go":
            return only_if(is_quiet, having("presses"))
        case "replies":
            past_15 = {rank for rank in ranks if count + VALUES[rank] > FIFTEEN}
            return only_if(is_quiet and len(position.moves) == 1, past_15 - having("opens"))
        case "reading-their-cards":
            lacked = {x for x in ranks if FIFTEEN - VALUES[x] in _fifteens_passed(position)}
            return only_if(not pegs, {x for x in lacked if count + 2 * VALUES[x] <= LIMIT})
    return None


def _fifteens_passed(position: Position) -> set[int]:
    """The counts below 15 on which they played a card that scored nothing."""
    return {
        before.total
        for before, move in pairwise(position.moves)
        if move.seat != position.seat and move.card and not move.points
        if before.total < FIFTEEN and move.total == before.total + VALUES[move.action]
    }


def _keeps_a_five_trap(held: list[int], played: int) -> bool:
    """Whether two of the cards that are left would make a run with a five."""
    left = held.copy()
    left.remove(played)
    return any(run_length((one, FIVE, other)) for one, other in combinations(left, 2))


def cards_that_miss(idea: str, analysis: PlayAnalysis) -> set[int]:
    """The ranks that someone might play who did not know the idea, and that are not the best."""
    question, best = analysis.question, analysis.cards[0].action
    if idea == READING:
        blind = make_situation(
            analysis.tables, question.position, question.opponent, question.start, choices=False
        )
        values = {line.action: line.value for line in search(blind, question.objective).next}
        # Most of such a card's cost is seen only by reading their play.
        return {x for x, value in values.items() if values[best] - value < analysis.loss(x) / 2}
    if idea == ON_AND_OFF:
        if question.start is None or is_in_home_stretch(question.start):
            return set()
        return {without_the_score(analysis).cards[0].action} - {best}
    reasons = CardReasons(analyse_play(question))

    def sets(card: Line) -> list[str]:
        return [tactic.name for tactic in reasons.tactics(card) if tactic.value > 0]

    (top, *others), name = reasons.analysis.cards, _TACTICS[idea]
    if sets(top)[:1] != [name]:
        return set()
    # A card that pegs less at once is wrong for a plainer reason.
    return {card.action for card in others if card.points >= top.points and name not in sets(card)}


def may_arise(idea: str, position: Position) -> bool:
    """By my cards and the count alone, which spares most positions a search."""
    held, count = [card.rank for card in position.held], position.play.total
    if idea in ("five-trap", "jack-trap"):
        caught = FIVE if idea == "five-trap" else JACK
        return len(held) > 2 and sum(abs(rank - caught) <= 2 for rank in held) >= 2
    if idea == "magic-eleven":
        return count == max(VALUES)
    if idea == "pair-royal":
        return len(set(held)) < len(held)
    if idea == "dumping":
        return held.count(FIVE) == 1 or held.count(JACK) == 1
    if idea == READING:
        return len(position.shown) > 0
    return idea == ON_AND_OFF or count > 0
