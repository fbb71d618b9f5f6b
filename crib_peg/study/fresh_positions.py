"""Seeded positions on a theme, in which one choice is clearly best."""

from collections.abc import Iterator
from itertools import count
from math import inf

from crib_peg.advice.questions import DiscardQuestion, Keywords, PlayQuestion, Question, keywords_of
from crib_peg.cribbage.board import GAME, HOME_STRETCH, is_pegged_out
from crib_peg.cribbage.cards import PONE, Card, in_order, spell
from crib_peg.cribbage.play import IntPair
from crib_peg.inference.styles import SOLVED, Opponent
from crib_peg.judging.deals import causes
from crib_peg.judging.habits import HABITS, TOPICS, card_features, topic_of
from crib_peg.judging.judge import GRADES, analyse, grade_of, is_a_choice, judge, prices, values_of
from crib_peg.players.built_in import StylePlayer
from crib_peg.players.referee import play_deal
from crib_peg.search.simulate.deals import HOLD_DIE, Deals, as_cards, keep_best, shuffle
from crib_peg.study.ideas import cards_that_miss, may_arise, ranks_by_rule, tempting_choices
from crib_peg.study.lessons import COUNTING, DISCARD_THEMES, IDEAS, ON_AND_OFF, THEMES, Idea
from crib_peg.tables.library import Tables

_DEALS_AT_ONCE = 16
_DEALS_A_QUESTION = 100_000  # set aside in the seed's series
_PATIENCE = 150  # positions searched for one in which a habit is wrong, before any will do
_LAST_HOLES = range(GAME - 1, GAME - 13, -1)  # in which an endgame starts
_MIDDLE_HOLES = range(HOME_STRETCH - 20, HOME_STRETCH)
_ENDGAME_THEMES = ("endgames", "not-playing-off", "not-playing-on", "keeping-for-points")
_OBVIOUS = 1.5  # points by which a hold is ahead


def fresh_position(
    tables: Tables, theme: str, seed: int, number: int, effort: int, idea: Idea | None = None
) -> Keywords:
    """The same arguments always give the same position. A lesson's `idea` must be what decides it.

    In two positions of three, the theme's habit would lead to an error. In the third the habit may
    be right, since otherwise the drill would teach only the opposite habit.
    """
    first = (number * len(THEMES) + THEMES.index(theme)) * _DEALS_A_QUESTION
    if theme == COUNTING:  # a hand as it is kept, or a crib as it falls
        deals, is_crib = shuffle(seed, first, 1), number % 4 == 3
        kept = keep_best(deals, tables.crib)
        cards = as_cards(kept.discards[0].ravel() if is_crib else kept.holds[0, PONE])
        return {"hand": spell(in_order(cards)), "cut": spell(as_cards(deals.cut)), "crib": is_crib}
    if idea and theme == ON_AND_OFF:  # in turn, since positions for playing on are far commoner
        idea = idea._replace(says=("on", "off")[number % 2])
    for tried, question in enumerate(_questions(tables, theme, seed, first)):
        if idea:
            is_fit = _teaches(idea, question, effort)
        elif theme in IDEAS and isinstance(question, PlayQuestion):
            is_fit = _tests_the_idea(theme, question)
        else:
            must_be_wrong = theme in HABITS and number % 3 != 2 and tried <= _PATIENCE
            is_fit = _is_clear(question, effort, theme if must_be_wrong else None)
        if is_fit:
            return keywords_of(question._replace(effort=effort))
    raise AssertionError("the series of deals never ends")


def _teaches(idea: Idea, question: Question, effort: int) -> bool:
    """Whether the idea is the very cause of an error that can be made, with or without a solve."""
    if isinstance(question, PlayQuestion) and ranks_by_rule(idea.theme, question.position) == set():
        return False
    efforts = (0, effort) if question.start and effort else (0,)
    return all(tempting_choices(idea, question._replace(effort=each)) for each in efforts)


def _tests_the_idea(idea: str, question: PlayQuestion) -> bool:
    """Whether a card that misses it would be graded."""
    analysis = values_of(question)
    ranks = question.position.playable_ranks
    wrong = {rank for rank in ranks if grade_of(analysis.objective, analysis.loss(rank))}
    wrong = wrong and wrong & cards_that_miss(idea, analysis)
    return any(judge(question, (Card(rank),)).grade for rank in wrong)


def _is_clear(question: Question, effort: int, habit: str | None) -> bool:
    """Whether one choice is clearly best, even after a re-solve, and any habit would miss it."""
    least = GRADES["mistake" if question.start else "doubtful"]  # chances are less sure than points
    analysis, most = analyse(question), _OBVIOUS if isinstance(question, DiscardQuestion) else inf
    point, priced = analysis.objective.point, prices(analysis)
    best, *others = priced
    if not least <= min(priced[choice].loss for choice in others) / point < most:
        return False
    if isinstance(question, DiscardQuestion):
        others = others[:1]  # any habit leads to one of the many poor holds
    if habit and not any(habit in causes(analysis)[choice] for choice in others):
        return False
    if any(judge(question, choice).price.loss < least * point for choice in others):
        return False
    if not (question.start and effort):
        return True
    (solved_best, _), *rest = prices(analyse(question._replace(effort=effort))).items()
    return solved_best == best and all(grade_of(analysis.objective, x.loss) for _, x in rest)


def _questions(tables: Tables, theme: str, seed: int, first: int) -> Iterator[Question]:
    """Those that fit the theme, in deals of solved play against an unknown opponent."""
    unknown, folder = Opponent.named(), tables.folder
    me, them = StylePlayer(tables, Opponent.named(SOLVED, 0)), StylePlayer(tables, unknown)
    for number in count(first, _DEALS_AT_ONCE):
        deals = shuffle(seed, number, _DEALS_AT_ONCE)
        kept = keep_best(deals, tables.crib)
        for index in range(_DEALS_AT_ONCE):
            seat, start = DISCARD_THEMES.get(theme), _start(theme, deals, index)
            if seat is None:
                seat = int(deals.cut[index]) % 2
            objective = "win" if start else "net"
            if theme in DISCARD_THEMES:
                dealt = in_order(as_cards(deals.dealt[index, seat]))
                yield DiscardQuestion(dealt, seat, start, objective, unknown, folder)
                continue
            deal = play_deal((me, them) if seat == PONE else (them, me), deals, index, kept=kept)
            for view in deal.known().views(seat):
                question = PlayQuestion(view, unknown, objective, start, tables=folder)
                if _fits(theme, question):
                    yield question


def _start(theme: str, deals: Deals, index: int) -> IntPair | None:
    if theme not in (*_ENDGAME_THEMES, ON_AND_OFF):
        return None
    holes = _MIDDLE_HOLES if theme == ON_AND_OFF else _LAST_HOLES
    pone, dealer = (holes[int(die * len(holes))] for die in deals.dice[index, :, HOLD_DIE])
    return pone, dealer


def _fits(theme: str, question: PlayQuestion) -> bool:
    view = question.position
    ranks = view.playable_ranks
    if not is_a_choice(view) or is_pegged_out(question.start, view):
        return False
    if theme in IDEAS:
        return may_arise(theme, view)
    if theme in TOPICS:
        return topic_of(question) == theme
    feature = HABITS[theme].feature
    return not feature or len({feature in card_features(view, rank) for rank in ranks}) == 2
