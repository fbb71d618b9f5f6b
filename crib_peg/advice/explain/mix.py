"""What the mix says in words: which cards to vary, and why it is not the usual mix."""

from collections.abc import Iterator

from crib_peg.advice.analysis import PlayAnalysis, analyse_play, without_the_score
from crib_peg.advice.explain.words import listed, percent
from crib_peg.advice.mix import Mix
from crib_peg.cribbage.cards import RANKS
from crib_peg.inference.statements import NO_STATEMENT
from crib_peg.inference.styles import Opponent
from crib_peg.requests.questions import PlayQuestion
from crib_peg.search.objectives import TIE

_WORTH_VARYING = 0.05  # a card's share of the mix
_MOSTLY = 2 / 3  # likewise
_MOVED = 0.3  # of the mix, from some cards to others


def headline(analysis: PlayAnalysis, advised: Mix, rank: int) -> str:
    """The instruction to play this rank, with any cards that are about equal to it."""
    card, aim = analysis.card(rank), analysis.objective.aim
    words = f"{'Play' if analysis.question.position.play.total else 'Lead'} the {RANKS[rank]}"
    if card.points:
        words += " (1 point)" if card.points == 1 else f" ({card.points} points)"
    if aim:
        words += f", {aim}"
    if len(analysis.cards) == 1:
        return f"{words}. It is your only play."
    if card.wins_game:
        return f"{words}. It wins the game."
    close = analysis.close_cards
    equals = [
        line for line in analysis.cards if line in close or advised[line.action] >= _WORTH_VARYING
    ]
    if len(equals) < 2 or card not in equals:
        return f"{words}."
    names = listed([RANKS[line.action] for line in equals])
    if all(abs(line.value - card.value) < TIE for line in equals):
        vary = ": vary them" if analysis.question.opponent.may_be_solved else ""
        return f"{words}. The {names} are exactly as good{vary}."
    verdict = f"The {names} are about equal"
    if not analysis.question.opponent.may_be_solved:
        return f"{words}. {verdict}."
    main = analysis.cards[0].action
    if advised[main] >= _MOSTLY:
        return f"{words}. {verdict}: vary them, but mostly play the {RANKS[main]}."
    return f"{words}. {verdict}: vary them."


def why_not_the_usual(analysis: PlayAnalysis, advised: Mix) -> tuple[str, ...]:
    """A sentence, if something in the question has moved the mix far from the usual one."""
    usual = analysis.usual_mix()
    if not _has_moved(usual, advised) or analysis.close_cards == analysis.cards:
        return ()
    cause = _cause(analysis, usual)
    if cause is None:
        return ()
    by_share = sorted(usual.items(), key=lambda item: -item[1])
    shares = [f"the {RANKS[rank]} ({percent(s)})" for rank, s in by_share if s >= _WORTH_VARYING]
    return (f"The usual mix here is {listed(shares)}. It changes because of {cause}.",)


def _cause(analysis: PlayAnalysis, usual: Mix) -> str | None:
    """Take away each thing that the usual mix ignores, until that mix comes back."""
    named = ["the score"] if analysis.belief_heeds_score else []  # near the end it always counts
    effort = analysis.question.effort if analysis.situation.resolved else 0
    causes = list(_without_each_cause(analysis.question._replace(effort=effort)))
    is_lead = not analysis.question.position.moves
    for cause, simpler in causes:
        # At the lead a search is dear, and with no cause left it would give the usual mix.
        if not (is_lead and simpler is causes[-1][1]):
            is_score = cause == "the score"
            analysis = without_the_score(analysis) if is_score else analyse_play(simpler, depth=1)
            if _has_moved(usual, analysis.advised_mix()):
                continue
        return cause if cause in named or simpler.start else ", and ".join([*named, cause])
    return None


def _has_moved(usual: Mix, advised: Mix) -> bool:
    return sum(max(0.0, usual[rank] - advised[rank]) for rank in usual) >= _MOVED


def _without_each_cause(question: PlayQuestion) -> Iterator[tuple[str, PlayQuestion]]:
    """Each thing that the usual mix ignores, and the question without it or those before it."""
    if question.statement != NO_STATEMENT:
        question = question._replace(statement=NO_STATEMENT)
        yield "what you said of their cards", question
    if question.objective in ("offense", "defense"):
        cause, question = f"playing for {question.objective}", question._replace(objective="net")
        yield cause, question
    if question.start:
        question = question._replace(start=None, objective="net")
        yield "the score", question
    if question.opponent != Opponent.named():
        cause = f"how this opponent ({question.opponent.name}) plays"
        question = question._replace(opponent=Opponent.named())
        yield cause, question
    position = question.position
    dead = [
        name
        for name, cards in (("your discards", position.dead), ("the cut", position.cut))
        if cards
    ]
    if dead:
        cause = f"{listed(dead)}, which they cannot hold"
        yield cause, question._replace(position=position._replace(dead=(), cut=None))
