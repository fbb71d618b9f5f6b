"""The one judge of a card or a discard.

A choice is priced by the advice. But nobody is blamed for what other good play would also do, so
where a *defence* gives it a milder grade, it has that price instead.
"""

from functools import lru_cache
from typing import NamedTuple

from crib_peg.advice.analysis import (
    PlayAnalysis,
    against,
    analyse_play,
    in_detail,
    is_in_an_endgame,
)
from crib_peg.advice.discard import DiscardAnalysis, analyse_discard
from crib_peg.advice.explain.cards import CardReasons
from crib_peg.advice.explain.gaps import UNGRADED
from crib_peg.advice.explain.holds import compare_holds
from crib_peg.advice.questions import DiscardQuestion, PlayQuestion, Question
from crib_peg.cribbage.cards import Card, Cards
from crib_peg.cribbage.position import Position
from crib_peg.cribbage.sentences import READER, Sentence, Speaker, marked
from crib_peg.inference.styles import SOLVED, Opponent
from crib_peg.search.objectives import WIN, Objective
from crib_peg.tables.library import Tables, open_tables

Analysis = PlayAnalysis | DiscardAnalysis

# The least loss that earns each grade, in points. An objective says what a point is worth to it.
GRADES = {"blunder": 1.0, "mistake": 0.5, "doubtful": UNGRADED}
MISPLAY = 0.1  # a loss this small has no grade, but many of them add up to a leak


def grade_of(objective: Objective, loss: float) -> str | None:
    """The grade for losing so much of the objective's value, if that is enough for one."""
    return next((name for name, least in GRADES.items() if loss >= least * objective.point), None)


def severity(objective: Objective, loss: float) -> int:
    """From 0, for no misplay, to 4 for a blunder."""
    return sum(loss >= least * objective.point for least in (MISPLAY, *GRADES.values()))


def with_its_article(grade: str) -> str:
    return grade if grade == "doubtful" else f"a {grade}"


class Price(NamedTuple):
    """What a choice gives up. The advised one gives up nothing."""

    loss: float  # of the objective. This is what is graded
    points: float  # beside the best choice for points
    wins: float | None  # None without a score
    win: float | None  # the chance to win that it leaves


class Verdict(NamedTuple):
    """A judged card or discard, with the whole search behind it. A `Mark` is what is kept."""

    question: Question
    analysis: Analysis  # the advice on it
    chosen: Cards  # the four kept, or the one card without its suit
    best: Cards
    price: Price
    defence: str | None = None  # whatever gave a milder price than the advice did, in words

    @property
    def grade(self) -> str | None:
        return grade_of(self.analysis.objective, self.price.loss)

    @property
    def is_misplay(self) -> bool:
        """Whether it has a grade, or loses at least half of what would earn one."""
        return severity(self.analysis.objective, self.price.loss) > 0

    def reason(self, speaker: Speaker = READER) -> str:
        """Why the best choice beats this one; or if they are the same, the one that tempts."""
        has_its_ranks = [x.rank for x in self.chosen] == [x.rank for x in self.best]
        is_as_good = not self.is_misplay and not self.defence
        other = None if has_its_ranks and is_as_good else self.chosen
        if self.defence is None:
            return why_behind(self.analysis, other, speaker)
        reason = why_behind(self.analysis, other, speaker, by_how_much=False)
        excuse = f"This error loses less {self.defence}, so it gets a milder grade."
        return Sentence(f"{marked(reason)} {excuse}")


def prices(analysis: Analysis) -> dict[Cards, Price]:
    """The price of every possible choice, with the advised one first."""
    if isinstance(analysis, DiscardAnalysis):
        options = [(each.kept, each.outcomes, each.points) for each in analysis.choices]
    else:
        options = [((Card(each.action),), each.outcomes, each.most_net) for each in analysis.cards]
    (best, best_outcomes, _), objective = options[0], analysis.objective
    most_points = max(points for _, _, points in options)
    found = {}
    for cards, outcomes, points in options:
        wins = max(0.0, best_outcomes[WIN] - outcomes[WIN])
        found[cards] = Price(
            loss=max(0.0, objective.value(best_outcomes) - objective.value(outcomes)),
            points=0.0 if cards == best else max(0.0, most_points - points),
            wins=wins if analysis.question.start else None,
            win=min(1.0, max(0.0, outcomes[WIN])) if analysis.question.start else None,
        )
    return found


def why_behind(
    analysis: Analysis, other: Cards | None, speaker: Speaker = READER, *, by_how_much: bool = True
) -> str:
    """Without `other`, it is the card that tempts, or the next best hold."""
    if isinstance(analysis, DiscardAnalysis):
        best, rival = analysis.choices[0], analysis.choice(other) if other else analysis.rivals[0]
        return compare_holds(analysis.question, best, rival, speaker, by_how_much=by_how_much)
    if not any(line.detail for line in analysis.cards):  # it was searched for its values alone
        ranks = (analysis.cards[0].action, other[0].rank) if other else None
        analysis = in_detail(analysis, ranks)
    reasons = CardReasons(analysis, speaker)
    if other is None:
        return (reasons.why_best() or ("It wins the game.",))[0]
    return reasons.beside(analysis.card(other[0].rank)).text(by_how_much=by_how_much)


def is_a_choice(view: Position) -> bool:
    """Whether it is my turn, with cards of more than one rank to choose from."""
    return view.my_turn and len(view.playable_ranks) > 1


def judge(question: Question, *meant: Cards, opponent_is_known: bool = False) -> Verdict:
    """`meant` is the choice, as in a `Verdict`. Of several that it could be, the best is taken.

    A player sees the quick answer before an endgame is solved, so following it is a defence. That
    also spares most endgames their solve.
    """
    quick = _verdict(question, analyse(question._replace(effort=0), meant), meant)
    if not quick.is_misplay:
        return quick
    verdict = quick
    if question.effort and is_in_an_endgame(question):
        verdict = _verdict(question, analyse(question, meant), meant)
        verdict = _milder(verdict, quick, "by the quick answer")
    if verdict.is_misplay and not opponent_is_known and question.opponent.name != SOLVED:
        defence = _verdict(question, _against_perfect_play(verdict, meant), meant)
        verdict = _milder(verdict, defence, "against perfect play")
    return verdict


def _against_perfect_play(verdict: Verdict, meant: tuple[Cards, ...]) -> Analysis:
    """An endgame that the advice has solved is not solved again, but followed without blunting."""
    analysis = verdict.analysis
    question = analysis.question
    perfect = Opponent.named(SOLVED, holds=question.opponent.holds)
    if isinstance(analysis, DiscardAnalysis) or (
        question.effort and not analysis.situation.resolved
    ):
        return analyse(question._replace(opponent=perfect), meant)
    if len(analysis.cards) > 2 and len(meant) == 1:  # two cards mostly settle it
        two = against(analysis, SOLVED, perfect.slip, [verdict.best[0].rank, meant[0][0].rank])
        if _milder(verdict, _verdict(two.question, two, meant), "") is verdict:
            return two
    return against(analysis, SOLVED, perfect.slip)


def _verdict(question: Question, analysis: Analysis, meant: tuple[Cards, ...]) -> Verdict:
    priced = prices(analysis)
    chosen = next(choice for choice in priced if choice in meant)
    return Verdict(question, analysis, chosen, next(iter(priced)), priced[chosen])


def _milder(verdict: Verdict, other: Verdict, defence: str) -> Verdict:
    objective = verdict.analysis.objective
    if severity(objective, other.price.loss) < severity(objective, verdict.price.loss):
        return verdict._replace(price=other.price._replace(win=verdict.price.win), defence=defence)
    return verdict


def analyse(question: Question, meant: tuple[Cards, ...] = ()) -> Analysis:
    """Just enough of its advice to price the best choice, and those that are `meant`."""
    if isinstance(question, DiscardQuestion):
        return analyse_discard(question, wanted=meant)
    return values_of(question)


def values_of(question: PlayQuestion) -> PlayAnalysis:
    """Its analysis, without the lines that only a reason needs."""
    if question.effort:
        return analyse_play(question, depth=1)
    return _quick_values(open_tables(question.tables), question)  # type: ignore[arg-type]


@lru_cache(maxsize=16)  # a review's chart, and the games of a duplicate deal, share positions
def _quick_values(tables: Tables, question: PlayQuestion) -> PlayAnalysis:
    return analyse_play(question, depth=1)
