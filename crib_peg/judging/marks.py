"""A verdict as plain values, which are small enough to keep a season of; and one as an example."""

from crib_peg.advice.explain.words import amount
from crib_peg.advice.questions import (
    AdviceRequest,
    DiscardRequest,
    Keywords,
    Question,
    discard_question,
    play_question,
)
from crib_peg.cribbage.cards import SEATS
from crib_peg.cribbage.sentences import Sentence, mark, marked
from crib_peg.requests.kinds import AnalysisRequest
from crib_peg.search.objectives import OBJECTIVES
from crib_peg.system.environment import quote_argument
from crib_peg.system.plain import Result


class Mark(Result):
    """The verdict on a discard or a card, as plain values."""

    game: int  # its number in a season, and otherwise 0
    deal: int
    seat: str
    kind: str  # discard or play
    topic: str  # leads, replies and so on
    chosen: str
    best: str
    cost: float  # in points, beside the best choice for points
    win_cost: float | None
    objective: str
    loss: float  # of that objective. This is the cost that is graded
    is_misplay: bool
    grade: str | None
    habits: tuple[str, ...]  # those that the choice shows, if it is a misplay
    risks: tuple[str, ...]  # the habits, and its topic, that could have led to a misplay here
    position: Keywords
    start_score: str | None = None  # the board before the cut, with the player's own score first
    win: float | None = None  # the player's chance after `chosen`

    @property
    def weight(self) -> float:
        """Its loss in points. With a score, 2.5% of a win is one."""
        return self.loss / OBJECTIVES[self.objective].point


class Example(Result):
    """A costly choice, with the way to look into it."""

    game: int
    deal: int
    text: str
    chosen: str
    best: str
    cost: float
    win_cost: float | None
    position: Keywords
    command: str


def example(choice: Mark) -> Example:
    verb = "kept" if choice.kind == "discard" else "played" if choice.position["played"] else "led"
    lost = amount(OBJECTIVES[choice.objective], choice.loss)
    what = f"{verb} {mark(choice.chosen)}, not {mark(choice.best)}"
    text = Sentence(f"{marked(setting(choice.position))}: {what}, and lost {lost}.")
    figures = (choice.chosen, choice.best, choice.cost, choice.win_cost)
    return Example(
        choice.game, choice.deal, text, *figures, choice.position, command(choice.position)
    )


def question_of(position: Keywords, terms: AnalysisRequest) -> Question:
    """The question that a position asks. An effort in `terms` overrides the position's own."""
    given = position if terms.effort is None else position | {"effort": terms.effort}
    if "cards" in position:
        return discard_question(DiscardRequest.parse(given).with_defaults(terms))
    return play_question(AdviceRequest.parse(given).with_defaults(terms))


def setting(position: Keywords) -> str:
    """As in "Pone with A4KK, cut 5, after K 5"."""
    cards = position.get("cards") or position["hand"]
    facts = [f"{SEATS[position['dealer']].capitalize()} with {mark(cards)}"]
    if score := position.get("start_score"):
        facts.append(f"from {score}")
    if cut := position.get("cut"):
        facts.append(f"cut {mark(cut)}")
    if played := position.get("played"):
        facts.append("after " + mark(" ".join(move.rpartition(":")[2] for move in played.split())))
    return Sentence(", ".join(facts))


def command(position: Keywords) -> str:
    """The command that gives advice on this position."""
    words = ["crib-peg"]
    for key, value in position.items():
        if key == "cards":
            words += ["discard", quote_argument(value)]
        elif key == "dealer":
            words.append(f"--{SEATS[value]}")
        elif value != "":
            words += [f"--{key.replace('_', '-')}", quote_argument(str(value))]
    return " ".join(words)
