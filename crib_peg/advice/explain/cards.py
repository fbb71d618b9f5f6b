"""Which card to play, and why it is better than another."""

from functools import cached_property
from typing import NamedTuple

from crib_peg.advice.analysis import PlayAnalysis, ways_out, without_the_score
from crib_peg.advice.explain import gaps
from crib_peg.advice.explain.board import (
    least_show,
    may_peg_out,
    their_likely_show,
    what_each_needs,
)
from crib_peg.advice.explain.gaps import ENOUGH, SELDOM, SLIGHT, Part
from crib_peg.advice.explain.ledger import NEXT_TERMS, Balance, Ledger, Term, gain
from crib_peg.advice.explain.tactics import tactics_of
from crib_peg.advice.explain.terms import SURE, TermWords, Words, calls_of
from crib_peg.advice.explain.words import amount, on_skunks, two_chances
from crib_peg.advice.results import Cause, Tactic
from crib_peg.advice.worths import point_worths_in_the_play
from crib_peg.cribbage.board import GAME
from crib_peg.cribbage.cards import DEALER, VALUES
from crib_peg.cribbage.play import IntPair
from crib_peg.cribbage.sentences import READER, Sentence, Speaker, mark_rank, marked
from crib_peg.cribbage.words import counted, listed
from crib_peg.inference.belief import card_chances
from crib_peg.inference.policy import make_policy
from crib_peg.inference.styles import Opponent
from crib_peg.search.discard.outlook import Outs
from crib_peg.search.expectimax.lines import Line
from crib_peg.search.objectives import AGAINST, FOR, I_PEG_OUT, OBJECTIVES, TIE, WIN, skunk_balance
from crib_peg.tables.rank_sets import set_number
from crib_peg.tables.strategy import Mix

_MOSTLY = 2 / 3  # a card's share of the mix
_MOST_PEOPLE = 0.55
_LARGE = 0.6  # a point against the cause, as a share of it
_CLOSE = 0.05  # a gap, in points
_MUCH_OFTENER = 0.1  # a difference between two chances


def headline(analysis: PlayAnalysis, advised: Mix, rank: int) -> str:
    """The instruction to play this rank, with any cards that are about equal to it."""
    card, aim = analysis.card(rank), analysis.objective.aim
    words = f"{'Play' if analysis.question.position.play.total else 'Lead'} the {mark_rank(rank)}"
    if card.points:
        words += f" ({counted(card.points, 'point')})"
    if aim:
        words += f", {aim}"
    if len(analysis.cards) == 1:
        return f"{words}. It is your only play."
    if card.wins_game:
        return f"{words}. It wins the game."
    equals = analysis.close_cards
    if card not in equals:
        return f"{words}."
    names = listed([mark_rank(line.action) for line in equals])
    position, opponent = analysis.question[:2]
    can_be_read = opponent.follows_a_strategy and position.play.left[1 - position.seat]
    is_tied = all(abs(line.value - card.value) < TIE for line in equals)
    words += f". The {names} are {'exactly as good' if is_tied else 'about equal'}"
    if analysis.question.balanced:  # the solved mix, which is shown, says how to vary them
        return f"{words}."
    main = analysis.cards[0].action
    if can_be_read and not is_tied and advised[main] >= _MOSTLY:
        return f"{words}: vary them, but mostly play the {mark_rank(main)}."
    return f"{words}: vary them." if can_be_read else f"{words}."


class Comparison(NamedTuple):
    """The best card beside one other."""

    parts: list[Part]  # which sum to the gap between them
    cause: Cause | None
    stance: str | None  # on if the cause is that I score, and off if it is that they do not
    verdict: str  # as in "The 4 beats the K"
    by_how_much: str  # empty where they are level
    argument: str
    is_minor: bool = False  # too much so for the short answer

    def text(self, *, by_how_much: bool = False) -> str:
        return Sentence(f"{self.verdict}{self.by_how_much if by_how_much else ''}{self.argument}.")


class CardReasons:
    """Why the advised card of an analysis comes before each other one."""

    def __init__(self, analysis: PlayAnalysis, speaker: Speaker = READER) -> None:
        self.analysis, self.speaker = analysis, speaker
        self.ledgers = {card.action: Ledger(card) for card in analysis.cards}
        self._comparisons: dict[int, Comparison] = {}

    @cached_property
    def worths(self) -> tuple[float, float]:
        """What a point of mine adds to the objective, and what one of theirs takes from it."""
        objective = self.analysis.objective
        if objective.needs_score:
            return point_worths_in_the_play(self.analysis)
        return objective.stakes.get(FOR, 0), -objective.stakes.get(AGAINST, 0)

    @cached_property
    def outs(self) -> dict[int, Outs]:
        """By rank. It is empty unless this deal may well end the game."""
        outs = ways_out(self.analysis) if self.analysis.objective.needs_score else {}
        return outs if any(sum(each) >= gaps.MAY_END for each in outs.values()) else {}

    def tactics(self, card: Line) -> list[Tactic]:
        return tactics_of(self.analysis, list(self.ledgers.values()), self.ledgers[card.action])

    def beside(self, other: Line) -> Comparison:
        if other.action not in self._comparisons:
            self._comparisons[other.action] = _Comparer(self, other).comparison()
        return self._comparisons[other.action]

    @cached_property
    def rivals(self) -> list[Line]:
        """The card that tempts, or else the first that is really worse; and then the next best."""
        best, *others = self.analysis.cards
        worse = [card for card in others if not self.is_slight(card)]
        tempting = [card for card in worse if card is self._popular]
        tempting += [x for x in others if x.points > best.points or x is self.for_points]
        first = [*tempting, *worse][:1]
        return first + [card for card in others[:1] if card not in first]

    @cached_property
    def _popular(self) -> Line | None:
        """One that `club`, whose habits are fitted to people's play, plays more often than not."""
        question, tables, situation, _ = self.analysis
        held = set_number(card.rank for card in question.position.held)
        policy = make_policy(tables, Opponent.named("club", slip=0))
        chances = card_chances(policy, situation.inference.cursor, held, "club")
        return next((x for x in self.analysis.cards if chances[x.action] > _MOST_PEOPLE), None)

    @cached_property
    def for_points(self) -> Line | None:
        """The card to play with no score, if the score changes that and the table shows it."""
        if len(self.analysis.cards) < 2 or not self.analysis.objective.needs_score:
            return None
        scoreless, best = without_the_score(self.analysis), self.analysis.cards[0]
        card = self.analysis.card(scoreless.cards[0].action)
        nets_most = card.net > best.net and card.net == max(x.net for x in self.analysis.cards)
        shows_net = not may_peg_out(self.analysis.cards)
        if scoreless.loss(best.action) < _CLOSE or (shows_net and not nets_most):
            return None
        return None if self.is_slight(card) else card

    def is_slight(self, card: Line) -> bool:
        """Whether it is so little behind that a player would not ask why."""
        loss, objective = self.analysis.loss(card.action), self.analysis.objective
        if card in self.analysis.close_cards:
            return True
        if gaps.is_level(objective, self.analysis.cards[0].outcomes, loss):
            return True
        return loss < max(SLIGHT * sum(self.worths) / 2, objective.close)

    def why_best(self) -> tuple[str, ...]:
        if len(self.analysis.cards) < 2 or self.analysis.cards[0].wins_game:
            return ()
        texts = [self.beside(x).text() for x in self.rivals]
        if self.beside(self.rivals[0]).is_minor:
            best, other = (mark_rank(x.action) for x in (self.analysis.cards[0], self.rivals[0]))
            return (Sentence(f"The {other} is nearly as good as the {best}."), *texts)
        said = [self.rivals[0], *self.analysis.close_cards]
        near = [
            mark_rank(x.action)
            for x in self.analysis.cards[1:]
            if self.is_slight(x) and x not in said
        ]
        if near and not self.is_slight(self.rivals[0]):
            also = f"The {listed(near)} {'are' if near[1:] else 'is'} nearly as good."
            texts[0] = Sentence(f"{marked(texts[0])} {also}")
        return tuple(texts)


class _Comparer:
    """Finds the cause of the gap between the best card and one other, and words it."""

    def __init__(self, reasons: CardReasons, other: Line) -> None:
        self._reasons, self._analysis, self._speaker = reasons, reasons.analysis, reasons.speaker
        self._best, self._other = best, _ = self._cards = self._analysis.cards[0], other
        self._ledgers = reasons.ledgers[best.action], reasons.ledgers[other.action]
        self._needs = self._analysis.situation.leaves.needs
        self._objective = self._analysis.objective
        self._gap, self._position = best.value - other.value, self._analysis.question.position
        self._by_points = self._balance(reasons.worths, self._needs)

    def comparison(self) -> Comparison:
        cause, stance, objective = None, None, self._objective
        words: Words | None
        if self._best.wins_game and objective.needs_score:
            parts, words = [Part(gaps.I_PEG, self._gap)], Words(gaps.I_PEG, "it wins the game")
        else:
            parts, words = self._by_ending() if self._reasons.outs else self._by_term()
        if words and self._gap >= TIE:
            text, stance = str(words), words.stance
            worth = dict(parts)[words.kind]
            cause = Cause(words.kind, Sentence(f"{text[0].upper()}{text[1:]}."), worth)
        best, other = (each.name for each in self._ledgers)
        # A slight gap is explained only by a plain cause, unless it passes up points.
        is_slight = self._reasons.is_slight(self._other)
        is_plain = cause and cause.kind.startswith(("at once", "reply", "answer"))
        passes_up = self._other.points > self._best.points
        passes_up |= self._other.net > self._best.net + 2 * SLIGHT
        is_minor = is_slight and not (passes_up or (is_plain and self._best.net > self._other.net))
        is_level = is_minor and self._other in self._analysis.close_cards
        is_level |= gaps.is_level(objective, self._best.outcomes, self._gap)
        if is_level and not (self._best.wins_game and cause):
            verb = "wins about as often" if objective.needs_score else "is worth about as much"
            verdict = f"The {best} {verb} as the {other}"
            return Comparison(parts, cause, stance, verdict, "", self._tie_break())
        verdict = f"The {best} {'is a little better than' if is_slight else 'beats'} the {other}"
        argument = ", but no one thing decides it"
        if words and cause:
            argument = f": {self._argument(words, cause)}"
        elif words := self._temperament():
            argument, stance = f": {words}{self._passed_up()}", words.stance
        by_how_much = f" by {amount(objective, self._gap)}"
        return Comparison(parts, cause, stance, verdict, by_how_much, argument, is_minor)

    def _balance(self, worths: tuple[float, float], needs: IntPair, by: str = "chance") -> Balance:
        return Balance(self._ledgers, worths, needs, by, is_lead=not self._position.moves)

    def _by_term(self) -> tuple[list[Part], Words | None]:
        """A gap that the points do not bear out has no cause among them."""
        balance = self._by_points
        scale = gaps.scale_for(balance.whole, self._gap, self._best.net - self._other.net)
        term, words = None, None
        if scale or not self._temperament():
            term, words = self._chief(balance, ENOUGH * self._gap / (scale or 1))
        parts = balance.parts(term, words.kind if words else "")
        return gaps.with_the_rest(parts, self._gap, scale=scale or 1), words

    def _chief(self, balance: Balance, least: float) -> tuple[Term | None, Words | None]:
        """The first cause whose own figures come to `least`; or else the nearest, if near enough.

        A lead's ledger has only some of the later scores, so there those count for less.
        """
        nearest: tuple[Term | None, Words | None] = None, None
        most = least / 2
        for cause in balance.causes(max(least, 1e-12)):
            if words := TermWords(self._position, self._speaker, balance, cause).words():
                worth = words.worth
                if words.kind.startswith("later") and not self._position.moves:
                    worth = min(worth, _LARGE * least)
                if worth >= least:
                    return cause[0], words
                if worth > most:
                    most, nearest = worth, (cause[0], words)
        return nearest

    def _chiefly(self, balance: Balance) -> Words | None:
        """The term that most favours the best card, when scores are weighed in this way."""
        return self._chief(balance, ENOUGH * balance.whole)[1] if balance.whole > TIE else None

    def _by_ending(self) -> tuple[list[Part], Words | None]:
        outs = [self._reasons.outs[card.action] for card in self._cards]
        outcomes = self._best.outcomes, self._other.outcomes
        parts = gaps.by_ending(self._objective, self._position.seat, outcomes, outs)
        for kind, worth in parts:
            words = None
            if worth >= ENOUGH * self._gap and kind in gaps.ENDINGS:
                words = self._ending(kind)
            elif worth >= ENOUGH * self._gap and kind == gaps.HOLES:
                words = self._chiefly(self._by_points)  # how the pegs come to end where they do
            elif worth >= ENOUGH * self._gap and (skunks := on_skunks(*outcomes, self._speaker)):
                words = Words(kind, skunks)
            if words:
                return parts, words._replace(kind=kind)
        return parts, None

    def _ending(self, ending: str) -> Words | None:
        """What its player needs, how often they go out, and the term that most gets them there."""
        speaker, position = self._speaker, self._position
        is_mine, by_pegging = gaps.is_mine(ending), ending in (gaps.I_PEG, gaps.THEY_PEG)
        subject, rival = self._ledgers if is_mine else self._ledgers[::-1]
        often, seldom = (
            gaps.chance_of(ending, self._reasons.outs[x.rank]) for x in (subject, rival)
        )
        if often <= seldom:
            return None
        needs, who = self._needs, speaker.you if is_mine else speaker.they
        claim = f"{who} need {needs[0] if is_mine else needs[1]}"
        if ending == gaps.I_COUNT:
            claim += f" and show {least_show(position)}"
            needs = (needs[0] - least_show(position), needs[1])
        elif ending == gaps.THEY_COUNT:
            claim += ", count first and " if position.seat == DEALER else " and "
            claim += f"show about {their_likely_show(self._analysis)}"
        goes_out = "peg out" if by_pegging else "go out this deal"
        claim += f"; after the {subject.name} {who} {goes_out} {two_chances(often, seldom)}"
        by = "pegs_out" if by_pegging else "chance"
        how = self._chiefly(self._balance((is_mine, not is_mine), needs, by))
        return Words(ending, claim + _because(how, subject), stance="on" if is_mine else "off")

    def _temperament(self) -> Words | None:
        """Why a card that nets no more may win more: it is the better gamble, or the steadier."""
        if self._best.net >= self._other.net + _CLOSE or not self._objective.needs_score:
            return None
        speaker, is_behind = self._speaker, self._best.outcomes[WIN] < 0.5
        held, usually = (each.holds_them_to() for each in self._ledgers)
        points = int((held - usually).round(9).argmax())
        if self._position.moves and held[points] - usually[points] >= _MUCH_OFTENER:
            text = f"it nets no more on average, but holds {speaker.them} to hole "
            text += f"{GAME - self._needs[1] + points} in the play "
            return Words(gaps.REST, text + two_chances(held[points], usually[points]), stance="off")
        stance, text = "off", "ahead, so saving points matters more than scoring them"
        if is_behind:
            stance, text = "on", "behind, so points are worth some risk"
        if gain(stance, *self._cards) < _CLOSE:
            return None
        text = f"{speaker.you} are {text}"
        if how := self._chiefly(self._balance((is_behind, not is_behind), self._needs)):
            text = f"{self._of_it(how)}. {text.capitalize()}"
        return Words(gaps.REST, text, stance=stance)

    def _of_it(self, words: Words) -> str:
        """For a sentence that has just named the best card."""
        text, name = str(words), f"the {self._ledgers[0].name} "
        return f"it {text.removeprefix(name)}" if text.startswith(name) else text

    def _argument(self, words: Words, cause: Cause) -> str:
        """The cause, and any large point against it."""
        best, text = self._ledgers[0], self._of_it(words)
        if words.tactic and words.tactic in [x.name for x in self._reasons.tactics(self._best)]:
            text += f", which is the {words.tactic}"
        if self._passed_up() or words.kind in ("at once", gaps.I_PEG) or self._reasons.outs:
            return text + words.aside + self._passed_up()
        if self._best.points > self._other.points:
            return f"it takes {calls_of(self._position, best.rank)} now, and {text}{words.aside}"
        point = sum(self._reasons.worths) / 2
        overstates = min(self._gap, cause.worth - self._gap) >= SLIGHT * point
        is_whole = words.aside.startswith(",")  # it already speaks of both cards
        if overstates and not is_whole and (against := self._point_against(cause.worth)):
            return f"{text}. On the other hand, {against}"
        return text + words.aside

    def _passed_up(self) -> str:
        """A further sentence, if the other card scores more at once."""
        if self._other.points <= self._best.points or self._objective is OBJECTIVES["defense"]:
            return ""
        forgone = calls_of(self._position, self._other.action)
        return f". That is worth passing up {forgone} with the {self._ledgers[1].name}"

    def _point_against(self, worth: float) -> Words | None:
        """It comes with the next cards, and is large, but smaller than a cause of this worth."""
        balance = self._by_points
        term = min(NEXT_TERMS, key=lambda each: sum(balance.terms[each]))
        theirs, mine = balance.terms[term]
        if -theirs - mine < _LARGE * worth or max(-theirs, -mine, -theirs - mine) >= worth:
            return None
        return TermWords(self._position, self._speaker, balance, (term, mine < theirs), -1).words()

    def _tie_break(self) -> str:
        """What is left to choose by: a skunk, or else points."""
        best, other, speaker = self._best.outcomes, self._other.outcomes, self._speaker
        text = self._why_level()
        safest = max(self._analysis.cards, key=lambda card: skunk_balance(card.outcomes))
        if skunks := on_skunks(safest.outcomes, best, speaker):
            return f"{text}. If skunks count, prefer the {mark_rank(safest.action)}: {skunks}"
        if skunks := on_skunks(best, other, speaker):
            how = _because(self._chiefly(self._by_points), self._ledgers[0])
            return f"{text}. But with the {self._ledgers[0].name} {skunks}{how}{self._passed_up()}"
        if self._best.points > self._other.points:
            calls = calls_of(self._position, self._best.action)
            return f"{text}. The {self._ledgers[0].name} takes {calls} at once"
        if may_peg_out(self._analysis.cards):  # points after the end are no reason
            return text
        is_better = self._best.net - self._other.net >= 2 * SLIGHT
        if is_better and (words := self._chiefly(self._balance((1, 1), self._needs))):
            return f"{text}. It is better for points: {words}"
        richest = max(self._analysis.cards, key=lambda card: card.net)
        is_over = gaps.is_all_but_over(self._objective, best)
        if is_over and richest.net - self._best.net >= 2 * SLIGHT:
            return f"{text}. For points, the {mark_rank(richest.action)} is better"
        return text

    def _why_level(self) -> str:
        best, speaker, position = self._best.outcomes, self._speaker, self._position
        count = position.play.total
        if best[I_PEG_OUT] > SURE:
            return f": {speaker.you} need {self._needs[0]}, and are sure to peg that either way"
        if not position.play.left[1 - position.seat]:
            return f", as {speaker.they} have no cards left"
        if gaps.is_all_but_over(self._objective, best):
            needs = what_each_needs(self._analysis, speaker)
            return f": {needs}, so the game is all but {'won' if best[WIN] > 0.5 else 'lost'}"
        if count and position.moves[-1].card is None:
            return f", as {speaker.they} have said go"
        pegs, saves = (gain(stance, *self._cards) for stance in ("on", "off"))
        is_a_trade = pegs * saves < 0 and min(abs(pegs), abs(saves)) >= SLIGHT
        if is_a_trade and not may_peg_out(self._cards):
            bold, safe = self._ledgers if pegs > 0 else self._ledgers[::-1]
            return f": the {bold.name} pegs more, and the {safe.name} gives up less"
        if max(x.chances @ x.replies for x in self._ledgers) < SELDOM:
            return f", as {speaker.they} can hardly score on either"
        if count and VALUES[self._best.action] == VALUES[self._other.action]:
            return f", as both make {count + VALUES[self._best.action]}"
        return ""


def _because(words: Words | None, subject: Ledger) -> str:
    """Without figures, for a sentence that has just named the card and has two of its own."""
    if words is None:
        return ""
    claim = words.claim.removeprefix(f"after the {subject.name}").lstrip(", ")
    return f", chiefly because {claim}"
