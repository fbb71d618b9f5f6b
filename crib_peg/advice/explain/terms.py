"""Why one term of the ledger favours a card, in a player's words."""

from collections.abc import Sequence
from itertools import pairwise
from math import inf
from typing import NamedTuple

import numpy as np

from crib_peg.advice.explain.ledger import (
    AFTER,
    AT_ONCE_TERM,
    GOS,
    NEXT,
    NO_CARD,
    Balance,
    Ledger,
    Term,
)
from crib_peg.advice.explain.lines import played_out, told
from crib_peg.advice.explain.tactics import MAGIC_ELEVEN, ROYAL, TRAPS
from crib_peg.advice.explain.words import two_chances
from crib_peg.cribbage.calls import scored_by, spoken
from crib_peg.cribbage.cards import COPIES, FIVE, VALUES, plural
from crib_peg.cribbage.play import ALWAYS_ROOM, FIFTEEN, LIMIT
from crib_peg.cribbage.position import Position
from crib_peg.cribbage.sentences import Speaker, mark_rank
from crib_peg.cribbage.words import any_of, listed, percent
from crib_peg.inference.statements import TEN_CARDS
from crib_peg.search.expectimax.lines import (
    FOR_15,
    FOR_A_PAIR,
    FOR_A_RUN,
    FOR_THE_GO,
    LATER_GO,
    THIS_GO,
)
from crib_peg.tables.rank_sets import Floats, Ints
from crib_peg.tables.states import NONE

_KINDS = ("15", "a pair", "a run", "31")
_SOME, _MOST, _NEARLY_ALL = 0.35, 0.5, 0.7  # shares of a term
_WORTH_NAMING = 0.3  # beside the rank of theirs that matters most
_RISKS_ANSWERED = 3  # ranks of theirs. Among more, it says little that I can answer some
_SHORT_LINE = 6  # positions
_RARE, SURE, _SOME_GOS = 0.02, 0.9995, 0.04  # chances


class Words(NamedTuple):
    kind: str  # as in a `Cause`
    claim: str
    figures: str = ""
    aside: str = ""  # which is said only of the cause
    tactic: str = ""  # that the claim would be, if the card has enough points in it
    stance: str | None = None  # on if it is that I score, and off if it is that they do
    worth: float = inf  # of just the scores that its figures are about

    def __str__(self) -> str:
        return f"{self.claim} ({self.figures})" if self.figures else self.claim


class TermWords:
    """Why my points in a term, or theirs, favour a balance's first card; or with -1 its second.

    The words are about the *subject*: the card after which I score more, or they do. They narrow
    the term down to the scores that make most of its difference.
    """

    def __init__(
        self,
        position: Position,
        speaker: Speaker,
        balance: Balance,
        cause: tuple[Term, bool],
        sign: int = 1,
    ) -> None:
        self._position, self._speaker, (self._term, self._is_mine) = position, speaker, cause
        cards = list(zip(balance.ledgers, balance.worths, strict=True))[::sign]
        self._better, self._other = balance.ledgers[::sign]
        self._cards = cards if self._is_mine else cards[::-1]
        self._subject, self._rival = (ledger for ledger, _ in self._cards)
        self._scores = [x.in_term(self._term) & (x.is_mine == cause[1]) for x, _ in self._cards]
        self._quoted = inf

    def words(self) -> Words | None:
        """None if no score shows it."""
        words = self._go() if self._term <= GOS else self._score()
        if words is None:
            return None
        stance = words.stance or ("on" if self._is_mine else "off")
        return words._replace(stance=stance, worth=self._quoted)

    def _score(self) -> Words | None:
        if self._term <= AT_ONCE_TERM:
            return self._at_once() if self._better.line.points > self._other.line.points else None
        if not self._narrow("time", [NEXT], _SOME):
            kind = self._chief("kind")[0]
            is_plain = self._narrow("time", [AFTER]) and self._narrow("kind", [kind], _MOST)
            return self._later(kind) if is_plain else None
        kind = self._chief("kind")[0]
        if self._is_mine:
            whole = self._gaps("kind").sum()
            words = self._answer(kind) if self._narrow("kind", [kind], _MOST) else None
            return words if words and self._quoted >= _SOME * whole else self._any_answer()
        # To name one kind of reply would mislead, if the other card is open to another.
        every = [each.replies for each in (self._subject, self._rival)]
        risk, other_risk = self._subject.mean(every[0]), self._rival.mean(every[1])
        unnamed = self._rival.mean(every[1] & (self._rival.kind != kind))
        if 0 < risk - other_risk < unnamed or not self._narrow("kind", [kind], _NEARLY_ALL):
            self._scores = every
            return self._any_reply() if risk > other_risk else None
        return self._reply(kind)

    def _gaps(self, field: str) -> Floats:
        """By each value of a field of the ledger: how much more is scored after the subject."""
        subject, rival = (
            np.bincount(getattr(ledger, field)[chosen], worths[chosen], LIMIT)
            for (ledger, worths), chosen in zip(self._cards, self._scores, strict=True)
        )
        return np.asarray(abs(subject) - abs(rival), float).round(12)

    def _chief(self, field: str, most: int = 1) -> list[int]:
        gaps = self._gaps(field).tolist()
        order = sorted(range(len(gaps)), key=lambda value: -gaps[value])[:most]
        return [each for each in order if gaps[each] >= _WORTH_NAMING * max(gaps)] or order[:1]

    def _narrow(self, field: str, values: Sequence[int], least: float = 0.0) -> bool:
        """Go on with only the scores that have these values, if they are that share of the gap."""
        gaps = self._gaps(field).tolist()
        if sum(gaps[each] for each in values) <= max(0, least * sum(x for x in gaps if x > 0)):
            return False
        wanted = np.bincount(values, minlength=len(gaps)) > 0
        pairs = zip(self._scores, (self._subject, self._rival), strict=True)
        self._scores = [chosen & wanted[getattr(ledger, field)] for chosen, ledger in pairs]
        return True

    def _narrow_their_ranks(self) -> list[int]:
        """To the few that matter most, or to all ten-cards. There are none if they have said go."""
        ranks = self._chief("theirs", len(TEN_CARDS) + 1)
        if ranks[0] == NO_CARD:
            ranks = [NO_CARD]
        elif len({*ranks} & {*TEN_CARDS}) > 2 and {*self._ranks(0)} >= {*TEN_CARDS}:
            ranks = sorted({*ranks, *TEN_CARDS} - {NO_CARD})
        else:
            ranks = [rank for rank in ranks if rank != NO_CARD][:3]
        self._narrow("theirs", ranks)
        return self._ranks(0)

    def _ranks(self, card: int) -> list[int]:
        """Those of theirs in the scores after the subject (0) or the rival (1)."""
        ranks: Ints = self._cards[card][0].theirs[self._scores[card]]
        return sorted(set(ranks.tolist()) - {NO_CARD})

    def _quote(self) -> None:
        """Note, once, the worth of the scores that the words are about."""
        if self._quoted == inf:
            self._quoted = self._gaps("kind").sum()

    def _figures(self, how: str = "after") -> str:
        """Two chances; or two means, where it is the size of the score that differs."""
        subject, rival = self._subject, self._rival
        self._quote()
        often, seldom = subject.chance(self._scores[0]), rival.chance(self._scores[1])
        if seldom == 0:
            never = f", and never after the {rival.name}" if how == "after" else ""
            return f"{percent(often)} of the time{never}"
        more, fewer = subject.mean(self._scores[0]), rival.mean(self._scores[1])
        if often - seldom < (more - fewer) / more / 2 * often:
            return f"{more:.2f} points on average, against {fewer:.2f} after the {rival.name}"
        return f"{two_chances(often, seldom)} {how} the {rival.name}"

    def _example(self) -> str:
        """The likeliest way to one of the scores, as an aside."""
        subject = self._subject
        before = subject.scores["before"]  # any score on the way but a go would distract
        is_plain = (before == NONE) | ((subject.points == 1) & (before == NONE))[before]
        score = int((subject.chances * self._scores[0] * (1 + 9 * is_plain)).round(12).argmax())
        positions = played_out(self._position, subject.way_to(score))
        is_telling = len(positions) > 2 and (is_plain[score] or len(positions) <= _SHORT_LINE)
        return f". {told(positions, self._speaker)[:-1]}" if is_telling else ""

    def _at_once(self) -> Words:
        """With what they can do to the card, which is a player's next question."""
        better, other, speaker = self._better, self._other, self._speaker
        claim = f"the {better.name} takes {calls_of(self._position, better.rank)} at once"
        if other.line.points:
            claim += f", where the {other.name} takes only {other.line.points}"
        words = Words("at once", claim, stance="on")
        replies = better.replies & (better.chances >= _RARE)
        if not replies.any():
            return words
        risks = set(better.theirs[replies].tolist())
        answered = risks & set(better.theirs[better.is_mine & (better.time == NEXT)].tolist())
        risk = f"{speaker.they} score on it with {any_of([*risks])}"
        if risks == {better.rank}:
            royal = f"take {better.scores['pegs'][replies].min()} with another"
            risk = f"{speaker.they} {royal if self._is_royal(better) else 'pair it'}"
        if answered == risks or (answered and len(risks) <= _RISKS_ANSWERED):
            when = "" if answered == risks else f" after {any_of([*answered])}"
            return words._replace(aside=f". If {risk}, {speaker.you} score back{when}")
        often = f"{percent(better.chance(replies))} of the time"
        return words._replace(aside=f", which is worth the risk that {risk} ({often})")

    def _is_royal(self, card: Ledger) -> bool:
        """Whether pairing this card would make three or four of a kind."""
        return self._position.play.pile[-1:] == (card.rank,)

    def _any_reply(self) -> Words:
        """A card that is open to several kinds of score has one fault, to a player."""
        subject, every, ways = self._subject, self._scores[0], []
        for kind, what in enumerate(_KINDS):
            if ranks := set(subject.theirs[every & (subject.kind == kind)].tolist()):
                what += " royal" * (kind == FOR_A_PAIR and self._is_royal(subject))
                ways.append(f"{what} with {any_of([*ranks])}")
        claim = f"{self._after()} {self._speaker.they} may make {', or '.join(ways)}"
        figures, kind = self._figures("for any score on"), self._chief("kind")[0]
        name = _name("reply", kind) if self._narrow("kind", [kind], _MOST) else "reply"
        return Words(name, claim, figures)

    def _reply(self, kind: int) -> Words:
        they, subject, safe = self._speaker.they, self._subject, self._rival
        name = _name("reply", kind)
        if kind == FOR_A_PAIR and self._is_royal(subject):
            points = subject.scores["pegs"][self._scores[0]].min()
            claim = f"{they} may take {points} with another {subject.name}"
            return Words(name, claim, f"{percent(subject.chance(self._scores[0]))} of the time")
        if kind == FOR_A_PAIR:
            has_15 = subject.points[self._scores[0]].max() > 2
            claim = f"{they} may pair the {subject.name}{' and make 15' if has_15 else ''}"
            return Words(name, claim, self._figures("for"), self._why_not_paired())
        if kind == FOR_15:  # which a pair or a run may make too
            self._quote()
            self._scores = [x.replies & (x.scores["count"] == FIFTEEN) for x in (subject, safe)]
        makes, cards = f"make {_KINDS[kind]}", any_of(self._ranks(0))
        claim = f"{they} may {makes} on the {subject.name} with {cards}"
        if self._position.play.total and kind != FOR_A_RUN:
            claim = f"{self._after()} {they} may {makes} with {cards}"
        if ranks := self._ranks(1):
            how = "for pairing" if ranks == [safe.rank] else f"with {any_of(ranks)} on"
            return Words(name, claim, self._figures(how))
        aside = f", but not on the {safe.name}"
        if kind == FOR_15 and self._count(safe) < VALUES[FIVE]:
            aside = f", while the {safe.name} is too low for that"
        elif kind != FOR_A_RUN and self._position.play.total:
            aside += f", which makes {self._count(safe)}"
        return Words(name, claim, self._figures("on"), aside)

    def _why_not_paired(self) -> str:
        """Why they are less likely to pair the other card."""
        position, speaker, safe = self._position, self._speaker, self._rival
        if self._count(safe) + VALUES[safe.rank] > LIMIT:
            return f", but the {safe.name} makes {self._count(safe)}, which is too high to pair"
        for mine, theirs in pairwise(position.moves):
            count, card = mine.total + VALUES[safe.rank], any_of([safe.rank])
            if mine.seat != position.seat or theirs.seat == mine.seat or count > LIMIT:
                continue
            if theirs.card is None:
                return f", and {speaker.their} go showed that {speaker.they} lack {card}"
            if not theirs.points and (mine.action == safe.rank or count in (FIFTEEN, LIMIT)):
                what = _KINDS[FOR_A_PAIR] if mine.action == safe.rank else count
                return f", as {speaker.they} passed up {what} with {card} earlier"
        seen = [card.rank for card in position.known + position.shown]
        if self._subject.rank in [card.rank for card in position.shown]:
            return f", as {speaker.they} have shown one, and may have kept a pair"
        if seen.count(safe.rank) > seen.count(self._subject.rank):
            how_many = ("all four", "three", "two")[COPIES - seen.count(safe.rank)]
            return f", and {speaker.you} can see {how_many} {plural(safe.rank)}"
        return ""

    def _any_answer(self) -> Words:
        speaker, subject = self._speaker, self._subject
        self._scores = [x.is_mine & (x.time == NEXT) for x in (subject, self._rival)]
        self._quoted = self._gaps("kind").sum()
        by_reply = np.bincount(subject.theirs, subject.chances * self._scores[0], NO_CARD + 1)
        ranks = np.flatnonzero(by_reply[:NO_CARD] >= _RARE).tolist()
        reply = f"play {any_of(ranks)}" if ranks else "say go"
        claim = f"{self._after()} {speaker.you} score if {speaker.they} {reply}"
        return Words("answer", claim, self._figures())

    def _after(self) -> str:
        """The start of a claim about what follows the subject."""
        if self._position.play.total:
            return f"the {self._subject.name} makes {self._count(self._subject)}, and"
        return f"after the {self._subject.name},"

    def _answer(self, kind: int) -> Words | None:
        speaker, subject, rival = self._speaker, self._subject, self._rival
        also = self._scores[1].copy()
        if not self._narrow("mine", cards := self._chief("mine"), _MOST):
            return None
        ranks = self._narrow_their_ranks()
        chance, pegs = subject.chance(self._scores[0]), subject.points[self._scores[0]]
        figures = f"{percent(chance)} of the time"
        # The other card may have as good an answer, of this kind or to the same reply.
        also |= rival.is_mine & (rival.time == NEXT) & np.isin(rival.theirs, ranks)
        self._scores[1] = also & (rival.points >= pegs.min())
        seldom = rival.chance(self._scores[1])
        self._quote()
        if seldom >= chance:
            return None
        if seldom > 0:
            figures = f"{two_chances(chance, seldom)} after the {rival.name}"
        count, is_paired = self._count(subject), ranks == [subject.rank]
        before = subject.scores["before"][self._scores[0]]
        kinds = np.where((before != NONE) & subject.replies[before], subject.kind[before], NONE)
        scores = int(kinds[0]) if (kinds == kinds[0]).all() else NONE  # the kind that they score
        does = f"play {any_of(ranks)}" if ranks else "cannot follow"
        if count == LIMIT and ranks:
            does = f"then lead {any_of(ranks)}"
        elif is_paired:
            does = "pair it"
        elif scores != NONE:
            does = f"make {_KINDS[scores]} with {any_of(ranks)}"
        what = "pairs it" if kind == FOR_A_PAIR else f"makes {_KINDS[kind]}"
        if pegs.min() > 2:
            what = "takes" if kind == FOR_A_PAIR and pegs.min() >= ROYAL else f"{what} for"
            what += f" {pegs.min()}{' or more' if pegs.max() > pegs.min() else ''}"
        if kind != FOR_THE_GO and (subject.scores["count"][self._scores[0]] == LIMIT).all():
            what += ", with 31"
        first = self._after()
        if is_paired and cards == [subject.rank] and not self._position.play.total:
            first = f"the {subject.name} is from a pair, and"
        claim = f"{first} if {speaker.they} {does}, {speaker.your} "
        claim += f"{'other ' if cards == [subject.rank] else ''}{mark_rank(cards[0])} {what}"
        is_magic = kind == FOR_THE_GO and ranks and set(ranks) <= set(TEN_CARDS)
        aside = self._unanswered(scores) if scores != NONE and not seldom else ""
        return Words(_name("answer", kind), claim, figures, aside, MAGIC_ELEVEN if is_magic else "")

    def _unanswered(self, kind: int) -> str:
        """An aside, if I cannot score back when they score in this way on the other card."""
        rival, before = self._rival, self._rival.scores["before"]
        replies = rival.replies & (rival.kind == kind)
        answers = rival.is_mine & (rival.time == NEXT) & (before != NONE) & replies[before]
        if answers.any() or (risk := rival.chance(replies)) < _RARE:
            return ""
        text = f", while {self._speaker.you} have no answer to {_KINDS[kind]} on the {rival.name}"
        return f"{text} ({percent(risk)})"

    def _later(self, kind: int) -> Words:
        speaker, subject, rival = self._speaker, self._subject, self._rival
        card, what = self._chief("mine")[0], _KINDS[kind]
        keeps, figures = f"the {subject.name} keeps {speaker.your}", self._figures()
        is_on_it = self._narrow("mine", [card], _SOME)
        if self._is_mine and kind == FOR_A_RUN:
            near = [mark_rank(rank) for rank in sorted({*self._kept()}) if abs(rank - card) <= 2]
            claim = f"{keeps} {listed(near)} for a run later"
            if (theirs := self._chief("theirs")[0]) != NO_CARD:
                claim += f", most often on {speaker.their} {mark_rank(theirs)}"
        elif self._is_mine and kind == FOR_A_PAIR and self._chief("theirs") == [NO_CARD]:
            claim = f"{keeps} {plural(card)} to play in a row, so {speaker.you} pair later"
        elif self._is_mine and card == rival.rank:
            kept = plural(card) if self._kept().count(card) > 1 else rival.name
            claim = f"{keeps} {kept}, so {speaker.you} make {what} later"
        elif self._is_mine:  # the other card keeps it too
            claim = f"{self._after()} {speaker.your} {mark_rank(card)} makes {what} later"
        elif card == rival.rank and is_on_it:
            claim = f"the {subject.name} leaves {speaker.you_as_object} the {rival.name}, "
            claim += f"on which {speaker.they} may make {what} later"
        else:
            claim = f"after the {subject.name}, {speaker.they} may make {what} later"
        self._narrow("theirs", ranks := self._chief("theirs"))
        tactic = TRAPS.get(ranks[0], "") if self._is_mine and kind == FOR_A_RUN else ""
        return Words(_name("later", kind), claim, figures, self._example(), tactic)

    def _go(self) -> Words | None:
        """By a 31 if that is most of it; or else by who gets this go, or a later one."""
        speaker, subject, better, other = self._speaker, self._subject, self._better, self._other
        has_more_gos = better.line.go - other.line.go >= _SOME_GOS
        if not self._position.moves:  # it is beyond the ledger, and plain only for a low card
            return self._my_go() if has_more_gos and min(better.rank, other.rank) < FIVE else None
        if self._narrow("time", [NEXT], _NEARLY_ALL if has_more_gos else _MOST):
            return self._answer(FOR_THE_GO) if self._is_mine else self._reply(FOR_THE_GO)
        if self._narrow("cards", [sum(self._position.play.left)], _MOST):
            kind, what = "later go", "take the last card"
        elif self._narrow("term", [THIS_GO], _MOST):
            if self._is_mine and self._count(other) == LIMIT:  # which is a go too, at once
                first = self._after()
                if better.line.points == other.line.points:
                    first = f"the {better.name} takes {calls_of(self._position, better.rank)}, and"
                claim = f"{first} {speaker.you} still take the go or 31"
                return Words("go", claim, f"{percent(better.line.go)} of the time")
            is_31 = self._narrow("points", [2], _NEARLY_ALL)
            if has_more_gos and (self._shuts_out() or (self._is_mine and not is_31)):
                return self._my_go()
            kind, what = "go", "go on to make 31" if is_31 else "take the go or 31"
        elif self._narrow("term", [LATER_GO]):
            kind, what = "later go", "take the go or 31 of a later count"
        else:
            return None
        claim = f"{self._after()} {speaker.you if self._is_mine else speaker.they} {what}"
        if kind == "later go" and self._is_mine:
            kept = "-".join(map(mark_rank, self._kept()))
            claim = f"the {subject.name} keeps {kept}, with which {speaker.you} {what}"
        elif what == "take the last card":
            claim = f"after the {subject.name} {speaker.you} run out first, "
            claim += f"so {speaker.they} {what}"
        figures = self._figures()
        self._narrow("theirs", self._chief("theirs"))
        return Words(kind, claim, figures, self._example())

    def _my_go(self) -> Words:
        speaker, better, other = self._speaker, self._better, self._other
        count, aside = self._count(better), ""
        if not self._position.moves:
            how = f"keeps {speaker.your} {other.name} for the end of the count"
            how = how if count > self._count(other) else "keeps the count low"
        elif self._shuts_out():
            how = f"makes {count}, which shuts out any card above {any_of([LIMIT - count - 1])}"
        else:
            gos = better.is_mine & (better.term == THIS_GO)
            taker = int(np.bincount(better.mine, better.chances * gos).round(12).argmax())
            how = f"makes {count} with {speaker.your} {mark_rank(taker)} still to come"
            how = f"makes {count}" if taker == better.rank else how
            self._subject, self._scores[0] = better, gos & (better.mine == taker)
            aside = self._example()
        claim = f"the {better.name} {how}, so {speaker.you} take the go or 31"
        figures = f"{two_chances(better.line.go, other.line.go)} after the {other.name}"
        return Words("go", claim, figures, aside)

    def _shuts_out(self) -> bool:
        """Whether the better card leaves less room than the other, and too little for some."""
        return max(ALWAYS_ROOM, self._count(self._other)) < self._count(self._better) < LIMIT

    def _kept(self) -> list[int]:
        ranks = [each.rank for each in self._position.held]
        ranks.remove(self._subject.rank)
        return ranks

    def _count(self, card: Ledger) -> int:
        return self._position.play.total + VALUES[card.rank]


def _name(when: str, kind: int) -> str:
    return "go" if kind == FOR_THE_GO else f"{when} {_KINDS[kind].removeprefix('a ')}"


def calls_of(position: Position, rank: int) -> str:
    return spoken(scored_by(*played_out(position, [rank])))
