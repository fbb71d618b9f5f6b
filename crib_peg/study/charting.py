"""Working out the charts, and the few rules that come close to the best card from every hold."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

import numpy as np

from crib_peg.advice.analysis import analyse_quickly
from crib_peg.advice.explain.board import stance_of
from crib_peg.advice.questions import PlayQuestion
from crib_peg.advice.worths import point_worths_at_the_discard, worth_ratio
from crib_peg.cribbage.board import GAME
from crib_peg.cribbage.cards import DEALER, PONE, RANKS, SEATS, VALUES, Card, plural, spell_ranks
from crib_peg.cribbage.play import FIFTEEN, with_seat
from crib_peg.cribbage.position import Position
from crib_peg.cribbage.sentences import Sentence, mark
from crib_peg.cribbage.words import with_article
from crib_peg.inference.prior import unseen
from crib_peg.inference.statements import TEN_CARDS
from crib_peg.inference.styles import Opponent
from crib_peg.search.expectimax.search import make_situation, search
from crib_peg.search.leaves import race_leaves
from crib_peg.search.objectives import I_PEG_OUT, THEY_PEG_OUT, WIN
from crib_peg.study import charts
from crib_peg.system.files import Folder
from crib_peg.system.progress import Progress
from crib_peg.system.workers import in_batches
from crib_peg.tables.holds import weigh
from crib_peg.tables.library import open_tables
from crib_peg.tables.rank_sets import HOLDS, MEMBERS, N_RANKS, Flags, Floats, Ints
from crib_peg.tables.wins import WIN_RESULT

_HOLDS_A_TASK = 70
_MOST_RULES = 12
_LEAST_GAIN = 0.002  # points a deal, for a rule to be worth learning
NO_CARD = -1

Hold = tuple[int, ...]  # its ranks


class Rule(NamedTuple):
    text: str  # with its cards marked
    cards: Ints  # [hold]: the rank that it plays, or NO_CARD where it does not fit


def board_chart(folder: Folder | None) -> charts.BoardChart:
    """The chance to win, and whether to play on or off, before a deal at every score."""
    tables, chart = open_tables(folder), charts.BoardChart(charts.BOARD, {}, {}, {})
    dealer_wins = tables.wins[:GAME, :GAME, WIN_RESULT]
    for seat, name in enumerate(SEATS):
        ratios = []
        for mine in range(GAME):
            boards = (with_seat((theirs, theirs), seat, mine) for theirs in range(GAME))
            worths = (point_worths_at_the_discard(tables, seat, each, "win") for each in boards)
            ratios.append([worth_ratio(*each) for each in worths])
        chart.win[name] = (dealer_wins if seat == DEALER else 1 - dealer_wins.T).round(4).tolist()
        chart.ratio[name] = [[round(ratio, 3) for ratio in row] for row in ratios]
        chart.stance[name] = [[stance_of(ratio)[0] for ratio in row] for row in ratios]
    return chart


def pegging_chart(
    race: charts.Race, opponent: Opponent, tables: Folder | None, progress: Progress
) -> charts.PeggingChart:
    """For the last holes: how often each hold pegs the points that I need, or denies theirs."""
    kept = list(_holds_kept(race.seat, None, tables).items())
    work = partial(race_with, race, opponent, tables)
    holds = list(in_batches(work, kept, _HOLDS_A_TASK, progress, "holds"))
    return charts.PeggingChart(
        name=charts.PEGGING,
        seat=SEATS[race.seat],
        need=race.need,
        they_need=race.they_need,
        opponent=opponent.name,
        usual=sum(hold.share * hold.chance for hold in holds),
        holds=tuple(sorted(holds, key=lambda hold: -round(hold.chance, 9))),
    )


def race_with(
    race: charts.Race, opponent: Opponent, tables: Folder | None, kept: Sequence[tuple[Hold, float]]
) -> list[charts.PeggingHold]:
    """Each hold comes with its share. I play for nothing but the race."""
    leaves, found = race_leaves(race.need, race.they_need), []
    for hold, share in kept:
        position = Position.start(race.seat, tuple(map(Card, hold)))
        situation = make_situation(open_tables(tables), position, opponent)._replace(leaves=leaves)
        root = search(situation, "win", depth=1 if race.seat == PONE else 0)
        chance, *peg_outs = np.clip(root.outcomes, 0, 1)[[WIN, I_PEG_OUT, THEY_PEG_OUT]].tolist()
        lead = RANKS[root.next[0].action] if race.seat == PONE else None
        found.append(charts.PeggingHold(spell_ranks(hold), share, chance, lead, *peg_outs))
    return found


def card_chart(
    lead: Card | None, opponent: Opponent, tables: Folder | None, progress: Progress
) -> charts.CardChart:
    kept = _holds_kept(DEALER if lead else PONE, lead, tables)
    work = partial(advise_holds, lead, opponent, tables)
    holds = list(in_batches(work, list(kept.items()), _HOLDS_A_TASK, progress, "holds"))
    shares = np.array(list(kept.values()))
    counts = np.array([np.bincount(hold, minlength=N_RANKS) for hold in kept])
    nets = np.array([[hold.values.get(rank, hold.net) for rank in RANKS] for hold in holds])
    losses = np.maximum(0, np.array([[hold.net] for hold in holds]) - nets)
    rules = find_rules(counts, losses, shares, "play" if lead else "lead")
    places, cards = apply_rules(rules)
    costs = losses[np.arange(len(holds)), cards]
    charted_rules = []
    for place, rule in enumerate(rules):
        own = shares * (places == place)
        share, cost = float(own.sum()), float(own @ costs / own.sum())
        text = Sentence(rule.text + _scoring(lead, rule))
        charted_rules.append(charts.ChartRule(place + 1, text, share, cost))
    return charts.CardChart(
        name=charts.REPLIES if lead else charts.LEADS,
        lead=str(lead) if lead else None,
        opponent=opponent.name,
        cost=float(shares @ costs),
        rules=tuple(charted_rules),
        holds=tuple(
            replace(hold, rule=int(place) + 1, rule_card=RANKS[card], rule_cost=float(cost))
            for hold, place, card, cost in zip(holds, places, cards, costs, strict=True)
        ),
    )


def advise_holds(
    lead: Card | None, opponent: Opponent, tables: Folder | None, kept: Sequence[tuple[Hold, float]]
) -> list[charts.ChartHold]:
    """Each hold comes with its share. It has no rule yet."""
    found = []
    for hold, share in kept:
        position = Position.start(DEALER if lead else PONE, tuple(map(Card, hold)))
        question = PlayQuestion(position.after(lead) if lead else position, opponent, tables=tables)
        analysis = analyse_quickly(question, depth=1)
        nets = {RANKS[line.action]: line.value for line in analysis.cards}
        best, net = next(iter(nets.items()))
        close = tuple(RANKS[line.action] for line in analysis.close_cards[1:])
        found.append(charts.ChartHold(spell_ranks(hold), share, best, net, close, 0, "", 0.0, nets))
    return found


def _holds_kept(seat: int, seen: Card | None, tables: Folder | None) -> dict[Hold, float]:
    """How often the seat keeps each hold, the commonest first."""
    kept = weigh(open_tables(tables).holds.sound[seat], unseen([seen] if seen else [])).sum(axis=0)
    order, shares = np.argsort(-kept, kind="stable"), (kept / kept.sum()).tolist()
    return {MEMBERS[HOLDS][number]: shares[number] for number in order if shares[number] > 0}


def _scoring(lead: Card | None, rule: Rule) -> str:
    """A few words more, if the rule's reply always scores."""
    if lead is None:
        return ""
    ranks = set(rule.cards[rule.cards != NO_CARD].tolist())
    if ranks == {lead.rank}:
        return " That pairs the lead."
    makes_15 = all(VALUES[rank] + VALUES[lead.rank] == FIFTEEN for rank in ranks)
    return " That makes 15." if makes_15 else ""


def find_rules(counts: Ints, losses: Floats, shares: Floats, verb: str) -> list[Rule]:
    """`counts` and `losses` are [hold, rank], and `shares` is how often each hold is kept.

    Starting from a last resort, add the rule that saves most, at the place where it does.
    """
    holds = np.arange(len(counts))
    resorts = [
        Rule(f"Otherwise, {verb} your highest card.", _highest(counts > 0)),
        Rule(f"Otherwise, {verb} your lowest card.", (counts > 0).argmax(axis=1)),
    ]
    rules = [min(resorts, key=lambda rule: shares @ losses[holds, rule.cards])]
    candidates = list(_candidates(counts, verb))
    cards = np.array([rule.cards for rule in candidates])  # [candidate, hold]
    while len(rules) < _MOST_RULES:
        places, played = apply_rules(rules)
        saved = np.where(cards == NO_CARD, 0.0, losses[holds, played] - losses[holds, cards])
        comes_later = places[:, None] >= np.arange(len(rules))  # [hold, place]
        gains = ((saved * shares) @ comes_later).round(9)
        best, place = np.unravel_index(gains.argmax(), gains.shape)
        if gains[best, place] < _LEAST_GAIN:
            break
        rules.insert(int(place), candidates[best])
    return [rules[place] for place in np.unique(apply_rules(rules)[0])]


def apply_rules(rules: Sequence[Rule]) -> tuple[Ints, Ints]:
    """For each hold, the place of the first rule that fits it, and that rule's card."""
    cards = np.array([rule.cards for rule in rules])
    places = (cards != NO_CARD).argmax(axis=0)
    return places, cards[places, np.arange(cards.shape[1])]


def _candidates(counts: Ints, verb: str) -> Iterator[Rule]:
    """The simpler come first, and so win a tie."""
    is_ten = np.isin(np.arange(N_RANKS), TEN_CARDS)
    has = {RANKS[rank]: counts[:, rank] > 0 for rank in range(N_RANKS)}
    has["ten-card"] = counts @ is_ten > 0
    plays = {RANKS[rank]: np.full(len(counts), rank) for rank in range(N_RANKS)}
    plays["ten-card"] = _highest((counts > 0) & is_ten)
    not_five = np.arange(N_RANKS) != RANKS.index("5")

    for name, cards in plays.items():
        it = "your highest" if name == "ten-card" else "it"
        yield Rule(f"With {_one(name)}, {verb} {it}.", np.where(has[name], cards, NO_CARD))
    for which, ranks in (("other than 5s", not_five), ("of ten-cards", is_ten)):
        yield Rule(
            f"With a pair {which}, {verb} from it (of two, the higher).",
            _highest((counts > 1) & ranks),
        )
    for name, cards in plays.items():
        it = "your highest ten-card" if name == "ten-card" else f"the {mark(name)}"
        for other in has:
            if {name, other} & {"T", "J", "Q", "K"} and "ten-card" in (name, other):
                continue  # one card would be both
            if other != name:
                text = f"With {_one(name)} and {_one(other)}, {verb} {it}."
                yield Rule(text, np.where(has[name] & has[other], cards, NO_CARD))
            elif name in RANKS:
                text = f"With two {plural(RANKS.index(name))}, {verb} one."
                yield Rule(text, np.where(counts[:, RANKS.index(name)] > 1, cards, NO_CARD))


def _one(name: str) -> str:
    return with_article(name if name == "ten-card" else mark(name))


def _highest(allowed: Flags) -> Ints:
    """From [hold, rank] to each hold's highest allowed rank."""
    highest: Ints = np.where(allowed, np.arange(N_RANKS), NO_CARD).max(axis=1)
    return highest
