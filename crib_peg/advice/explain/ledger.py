"""Who scores what after a card, and when. The gap between two cards is a sum of such terms."""

from collections.abc import Iterable
from functools import cached_property
from itertools import product

import numpy as np

from crib_peg.advice.explain.gaps import Part
from crib_peg.cribbage.play import GO, LIMIT, IntPair
from crib_peg.cribbage.sentences import mark_rank
from crib_peg.search.expectimax.lines import (
    ANSWER,
    AT_ONCE,
    FOR_THE_GO,
    LATER,
    LATER_GO,
    N_TERMS,
    REPLY,
    THEIRS,
    THIS_GO,
    Line,
)
from crib_peg.search.objectives import AGAINST, FOR
from crib_peg.tables.rank_sets import N_RANKS, Flags, Floats, Ints
from crib_peg.tables.states import NONE

NOW, NEXT, AFTER = range(3)  # when a score comes. The next is their reply, or my answer to it
NO_CARD = N_RANKS

# A score's *cell* is its term in the search's list, or one of these two for a 31 that comes next.
_REPLY_31, _ANSWER_31, _CELLS = range(N_TERMS, N_TERMS + 3)
Term = frozenset[tuple[bool, int]]  # the scores in some cells, each with whether it is mine


def _term(both: Iterable[int] = (), theirs: Iterable[int] = (), mine: Iterable[int] = ()) -> Term:
    return frozenset([*product([False], [*both, *theirs]), *product([True], [*both, *mine])])


_REPLIES, _ANSWERS, _LATER = (range(x, x + FOR_THE_GO) for x in (REPLY, ANSWER, LATER))
AT_ONCE_TERM, GOS = _term([AT_ONCE]), _term([THIS_GO, LATER_GO, _REPLY_31, _ANSWER_31])
NEXT_TERMS = [_term([*_REPLIES, _REPLY_31]), _term([*_ANSWERS, _ANSWER_31])]
# Ways to split all the scores. By kind, a pair that is only put off is no gain. In the first two,
# a score and those straight after it are one exchange. The others part my points from theirs.
_BY_KIND = [AT_ONCE_TERM, GOS]
for _reply, _answer, _later in zip(_REPLIES, _ANSWERS, _LATER, strict=True):
    _BY_KIND += [_term([_reply], theirs=[_later]), _term([_answer], mine=[_later])]
_BY_TIME = [AT_ONCE_TERM, *NEXT_TERMS, _term(theirs=_LATER), _term(mine=_LATER)]
_BY_TIME.append(_term([THIS_GO, LATER_GO]))
_SIDES = (_term(theirs=range(_CELLS)), _term(mine=range(_CELLS)))
_SPLITS = [_BY_KIND, _BY_TIME]
_SPLITS += [[term & side for term in split for side in _SIDES] for split in (_BY_KIND, _BY_TIME)]
_PLAIN = {*_BY_KIND, *NEXT_TERMS}  # any other term is a last resort
_TERMS = list(dict.fromkeys(term for split in _SPLITS for term in split))
_HAS = np.array([[[(x, y) in t for y in range(_CELLS)] for x in (False, True)] for t in _TERMS])


class Ledger:
    """Every score that may follow one of my cards. Each array has an entry for each score."""

    def __init__(self, card: Line) -> None:
        assert card.detail
        self.line, self.rank, self.name = card, card.action, mark_rank(card.action)
        self.scores = scores = card.detail.scores
        self.chances, self.points = scores["chance"].copy(), scores["points"].copy()
        self.term, self.kind, self.length = (scores[x].copy() for x in ("term", "kind", "length"))
        self.is_mine: Flags = scores["card"] < THEIRS
        is_next = (self.length - self.is_mine <= 2) & (self.points > 1)
        self.time = (AFTER - is_next) * (self.length > 1)
        is_31 = is_next & (self.kind == FOR_THE_GO)
        cell = np.where(is_31, _REPLY_31 + self.is_mine, self.term) * (self.length > 1)
        self.cell = cell + _CELLS * self.is_mine  # mine come after all of theirs

    @cached_property
    def replies(self) -> Flags:
        return np.asarray(~self.is_mine & (self.time == NEXT))

    @cached_property
    def mine(self) -> Ints:
        """Of the card that scores and the one under it, the rank that is mine."""
        card, under = self.scores["card"], self.scores["on"]
        return np.where(self.is_mine, card, np.where((under >= 0) & (under < GO), under, NO_CARD))

    @cached_property
    def theirs(self) -> Ints:
        """And the rank that is theirs."""
        card = np.where(self.is_mine, self.scores["on"], self.scores["card"])
        return np.where(card >= THEIRS, card - THEIRS, NO_CARD)

    @cached_property
    def cards(self) -> Ints:
        """How many have been played by then, from mine on."""
        moves = self.scores["moves"]
        return np.asarray(((moves != NONE) & (moves % THEIRS != GO)).sum(axis=1))

    def in_term(self, term: Term) -> Flags:
        return np.asarray(_HAS[_TERMS.index(term)].ravel()[self.cell])

    def worths(self, worths: tuple[float, float], needs: IntPair, by: str) -> Floats:
        """Each score's points, times its player's worth, times this one of its chances.

        Points past those that I need, or that they do, are worth nothing.
        """
        points = self.points
        if min(needs) < 2 * LIMIT:
            wanted = np.where(self.is_mine, *needs) - self.scores["earlier"]
            points = np.minimum(np.maximum(wanted, 0), points)
        return np.asarray(points * self.scores[by] * np.where(self.is_mine, worths[0], -worths[1]))

    def holds_them_to(self) -> Floats:
        """[points]: the chance that they peg no more than so many."""
        chosen = self.scores[~self.is_mine]
        spans = (chosen["earlier"], chosen["earlier"] + chosen["points"])
        starts, ends = (np.bincount(each, chosen["chance"], 2 * LIMIT) for each in spans)
        return np.asarray(1 - np.cumsum(starts - ends), float)

    def mean(self, chosen: Flags) -> float:
        return float(self.chances[chosen] @ self.points[chosen])

    def pegs(self, chosen: Flags) -> float:
        """As `mean`, with any go that the same cards take."""
        return float(self.chances[chosen] @ self.scores["pegs"][chosen])

    def chance(self, chosen: Flags) -> float:
        """That at least one of these scores is made."""
        firsts = np.flatnonzero(chosen)
        before = self.scores["before"][firsts]
        while before.max(initial=NONE) != NONE:
            is_first = (before == NONE) | ~chosen[before]
            firsts, before = firsts[is_first], before[is_first]
            before = np.where(before == NONE, NONE, self.scores["before"][before])
        return min(1.0, float(self.chances[firsts].sum()))

    def way_to(self, score: int) -> list[int]:
        """The actions from my card to the score with this index."""
        moves = self.scores["moves"][score, : self.length[score]].tolist()
        return [move % THEIRS for move in reversed(moves)]


def gain(stance: str | None, best: Line, other: Line) -> float:
    """For playing on, how much more the best card pegs; and for off, how much less it concedes."""
    side, sign = (FOR, 1) if stance == "on" else (AGAINST, -1)
    return sign * (best.outcomes[side] - other.outcomes[side])


class Balance:
    """Two cards' ledgers, weighed against each other. The arguments are as in `Ledger.worths`."""

    def __init__(
        self,
        ledgers: tuple[Ledger, Ledger],
        worths: tuple[float, float],
        needs: IntPair,
        by: str = "chance",
        *,
        is_lead: bool,
    ) -> None:
        self.ledgers, self.worths = ledgers, [each.worths(worths, needs, by) for each in ledgers]
        better, other = ledgers
        gaps = np.bincount(better.cell, self.worths[0], 2 * _CELLS).astype(float)
        gaps = (gaps - np.bincount(other.cell, self.worths[1], 2 * _CELLS)).reshape(2, -1)
        self._sides = gaps.sum(axis=1).tolist()
        if is_lead and by == "chance":
            # A lead's ledger stops early. Its first go is known, and counts as far as the
            # scores after the ledger leave it standing.
            lines = (better.line, other.line)
            self._sides = [worths[1] * gain("off", *lines), worths[0] * gain("on", *lines)]
            gaps[:, THIS_GO:], go = 0, sum(worths) * (better.line.go - other.line.go)
            gaps[:, THIS_GO] = min(max(sum(self._sides) - gaps.sum(), min(go, 0)), max(go, 0)) / 2
        self.whole: float = sum(self._sides)
        # What each term gives the better card: in their points, and in mine.
        self.terms = dict(zip(_TERMS, (_HAS * gaps).sum(axis=2).tolist(), strict=True))

    def parts(self, term: Term | None, name: str) -> list[Part]:
        """A split of the whole that has this term in it, under this name."""
        terms = next(split for split in _SPLITS if term is None or term in split)
        return [Part(name if each == term else "", sum(self.terms[each])) for each in terms]

    def causes(self, least: float) -> list[tuple[Term, bool]]:
        """The terms that are worth so much to the better card, each with whether it is my points.

        That player's points must favour it in all, or the table would not bear it out. First come
        those that it bears out well, and then the plain ones, and then the largest.
        """
        places = {}
        for term, by_side in self.terms.items():
            worth = round(sum(by_side), 12)
            for is_mine in (True, False) if worth >= least else ():
                in_all = least if term <= AT_ONCE_TERM else self._sides[is_mine]
                if in_all > 0 and by_side[is_mine] >= min(least, worth / 2) - 1e-12:
                    place = (in_all < least, term not in _PLAIN, -worth)
                    places[term, is_mine] = (*place, -round(by_side[is_mine], 12))
        return sorted(places, key=places.__getitem__)
