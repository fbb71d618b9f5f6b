"""Our own players: a style, the search, a sampler and the levels of `play`. Also `make_player`."""

from collections.abc import Callable
from functools import lru_cache

import numpy as np

from crib_peg.advice.analysis import analyse_play, draw, resolve
from crib_peg.advice.questions import PlayQuestion
from crib_peg.cribbage.cards import BOTH_SEATS, HOLD_SIZE, PONE, Cards
from crib_peg.cribbage.position import Position
from crib_peg.inference.belief import infer
from crib_peg.inference.styles import Opponent
from crib_peg.players.guests import Guest
from crib_peg.players.protocol import Briefing, Player
from crib_peg.players.specs import Level, PlayerSpec, SamplerSpec, SearcherSpec, StyleSpec
from crib_peg.search.discard.ranking import rank_choices
from crib_peg.search.endings import pone_nets
from crib_peg.search.expectimax.search import Plan, make_situation
from crib_peg.search.objectives import OBJECTIVES
from crib_peg.search.simulate.deals import HOLD_DIE, roll
from crib_peg.search.simulate.styles import StyleSampler
from crib_peg.tables.holds import KEPT, best_share, ways_to_keep
from crib_peg.tables.library import Tables
from crib_peg.tables.rank_sets import FIRST, Floats, set_number


def make_player(tables: Tables, spec: PlayerSpec) -> Player:
    """Close it after use."""
    if isinstance(spec, StyleSpec):
        return StylePlayer(tables, spec.model, spec.effort)
    if isinstance(spec, SearcherSpec):
        return Searcher(tables, spec)
    if isinstance(spec, SamplerSpec):
        return Sampler(tables, spec.samples)
    return Guest(spec, _OurPlayer(tables).keep)


class _OurPlayer(Player):
    """It keeps the hold with the best mean hand and crib. Its dice choose among equals."""

    def __init__(self, tables: Tables) -> None:
        self._tables = tables

    def keep(self, dealt: Cards, briefing: Briefing) -> Cards:
        shares = best_share(self._points_of_holds(dealt, briefing.seat)[None])[0]
        return tuple(dealt[index] for index in KEPT[roll(shares, briefing.dice[HOLD_DIE])])

    def play(self, position: Position, briefing: Briefing) -> int:
        ranks = position.playable_ranks
        return ranks[0] if len(ranks) == 1 else self._choose(position, briefing)

    def _choose(self, position: Position, briefing: Briefing) -> int:
        """The rank to play, where there is more than one."""
        raise NotImplementedError

    def _points_of_holds(self, dealt: Cards, seat: int) -> Floats:
        """The mean hand and crib for each of the fifteen ways to keep, in the order of `KEPT`."""
        ranks, suits = np.array([dealt]).transpose(2, 0, 1)
        points: Floats = ways_to_keep(ranks, suits).worth(seat, self._tables.crib)[0]
        return points


class StylePlayer(_OurPlayer):
    """With an `effort`, whatever part of its style is solved re-solves endgames."""

    def __init__(self, tables: Tables, model: Opponent, effort: int = 0) -> None:
        self._tables, self._model, self._effort = tables, model, effort
        self._samplers = [StyleSampler(tables, model, seat) for seat in BOTH_SEATS]

    def _choose(self, position: Position, briefing: Briefing) -> int:
        sampler = self._samplers[position.seat]
        question = PlayQuestion(position, self._model, "win", briefing.start, self._effort)
        if resolved := resolve(self._tables, question):
            sampler = StyleSampler(self._tables, self._model, position.seat, resolved)
        return sampler.card(position, briefing.dice)


class Searcher(_OurPlayer):
    """It searches at its first choice in a deal, and that tree holds all its later ones.

    One that varies its cards or infers nothing searches at every choice. So does one that plays to
    the score, since each card of theirs changes what their crib is likely to be.
    """

    def __init__(self, tables: Tables, spec: SearcherSpec) -> None:
        self._tables, self._spec = tables, spec
        self._heeds_score = OBJECTIVES[spec.objective].needs_score
        self._plans: dict[int, Plan] = {}  # by seat

    def keep(self, dealt: Cards, briefing: Briefing) -> Cards:
        spec, start = self._spec, briefing.start if self._heeds_score else None
        if not (start or spec.discards):
            return super().keep(dealt, briefing)
        terms = (briefing.seat, start, spec.objective, spec.model)
        return rank_choices(self._tables, dealt, *terms, effort=spec.effort, wanted=())[0].kept

    def _choose(self, position: Position, briefing: Briefing) -> int:
        spec, seat = self._spec, position.seat
        start = briefing.start if self._heeds_score else None
        seen = position
        if not spec.dead:
            seen = position._replace(dead=(), cut=position.cut if start else None)
        question = PlayQuestion(
            seen, spec.model, spec.objective, start, spec.effort, tables=self._tables.folder
        )
        if spec.vary:
            return draw(analyse_play(question, depth=1).advised_mix(), briefing.die_for(position))
        if spec.inference and start:
            return analyse_play(question, depth=1).cards[0].action
        may_go_on = spec.inference and len(position.held) < HOLD_SIZE and seat in self._plans
        rank = self._plans[seat].card(position) if may_go_on else None
        if rank is None:
            self._plans[seat] = _plan(self._tables, question, spec.inference)  # type: ignore[arg-type]
            rank = self._plans[seat].card(position)
        assert rank is not None
        return rank


@lru_cache(maxsize=8)  # for one who plays the same deal against several opponents
def _plan(tables: Tables, question: PlayQuestion, infers: bool) -> Plan:
    terms = (question.position, question.opponent, question.start, resolve(tables, question))
    return Plan(make_situation(tables, *terms, choices=infers), question.objective)


class Sampler(_OurPlayer):
    """The usual method of other programs: Monte Carlo over their hands, with all cards seen.

    It deals those hands from the hold table, and learns nothing from their choices.
    """

    def __init__(self, tables: Tables, samples: int) -> None:
        self._tables, self._samples = tables, samples

    def _choose(self, position: Position, briefing: Briefing) -> int:
        states, seat = self._tables.states, position.seat
        belief, cursor, *_ = infer(self._tables, position, Opponent.named("random"), choices=False)
        dice = np.random.default_rng(int(briefing.die_for(position) * 2**53))
        times = dice.multinomial(self._samples, belief.sets / belief.sets.sum())
        hands = np.zeros((np.count_nonzero(times), 2), np.int64)
        hands[:, 1 - seat] = FIRST[belief.size] + np.flatnonzero(times)

        def total(rank: int) -> int:
            rest = [card.rank for card in position.held]
            rest.remove(rank)
            hands[:, seat] = set_number(rest)
            later = pone_nets(states, cursor.after(states, rank).state, hands) @ times[times > 0]
            at_once = position.play.after(rank)[2] * self._samples
            return at_once + int(later if seat == PONE else -later)

        return max(position.playable_ranks, key=total)


class ComputerPlayer(_OurPlayer):
    """The user's opponent in `play`. `user` gives its model of them, which changes as it learns."""

    def __init__(
        self, tables: Tables, level: Level, seed: int, effort: int, user: Callable[[], Opponent]
    ) -> None:
        self._tables, self._level, self._seed, self._user = tables, level, seed, user
        effort = effort if level.full else 0
        self._spec = SearcherSpec("search", Opponent.named(), "win", effort=effort, vary=level.full)
        style = Opponent.named(level.style, level.slip) if level.style else None
        self._style = StylePlayer(tables, style) if style else None

    def keep(self, dealt: Cards, briefing: Briefing) -> Cards:
        """Below the top level, it keeps for its hand and crib alone, and misjudges them."""
        if self._level.full:
            return Searcher(self._tables, self._spec).keep(dealt, briefing)
        points = self._points_of_holds(dealt, briefing.seat)
        noise = np.random.default_rng([self._seed, briefing.number]).gumbel(size=len(points))
        way = np.argmax(points + self._level.looseness * noise)
        return tuple(dealt[index] for index in KEPT[way])

    def _choose(self, position: Position, briefing: Briefing) -> int:
        if self._style:
            return self._style.play(position, briefing)
        objective = "win" if briefing.start else "net"  # a drill may have no score
        spec = self._spec._replace(model=self._user(), objective=objective)
        return Searcher(self._tables, spec).play(position, briefing)
