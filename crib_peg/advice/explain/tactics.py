"""The names that players have for some of the scores in a card's ledger."""

from collections.abc import Iterator, Sequence

from crib_peg.advice.analysis import PlayAnalysis
from crib_peg.advice.explain.ledger import NEXT, Ledger
from crib_peg.advice.results import Tactic
from crib_peg.cribbage.cards import FIVE, JACK, VALUES
from crib_peg.cribbage.play import GO
from crib_peg.cribbage.sentences import Sentence, mark_rank
from crib_peg.cribbage.words import percent
from crib_peg.inference.statements import TEN_CARDS
from crib_peg.search.expectimax.lines import FOR_A_PAIR, FOR_A_RUN, FOR_THE_GO
from crib_peg.tables.rank_sets import N_RANKS, Flags

FIVE_TRAP, JACK_TRAP, MAGIC_ELEVEN = "five trap", "jack trap", "magic eleven"
PAIR_ROYAL, RUN_BAIT, LOW_CARDS = "pair royal", "run bait", "low cards for the go"
DUMPING = "dumping a lone five or jack"
TRAPS = {FIVE: FIVE_TRAP, JACK: JACK_TRAP}
_REAL, _REAL_TRAP, _REAL_RISK = 0.15, 0.25, 0.5  # points a deal that earn a tactic its name
_MORE_GOS = 0.2  # as a chance
ROYAL = 6  # points for three of a kind


def tactics_of(analysis: PlayAnalysis, ledgers: Sequence[Ledger], card: Ledger) -> list[Tactic]:
    """What one of my cards sets, and then what it risks. Each has real points in the ledger."""
    found, is_decided = [], analysis.objective.is_decided(card.line.outcomes)
    for name, points, how in () if is_decided else _tactics(analysis, ledgers, card):
        worth = f"{'is worth' if points > 0 else 'costs'} {abs(points):.2f} points a deal"
        found.append(Tactic(name, Sentence(f"{name.capitalize()}: {how}. That {worth}."), points))
    return sorted(found, key=lambda tactic: -tactic.value)


def _tactics(
    analysis: PlayAnalysis, ledgers: Sequence[Ledger], card: Ledger
) -> Iterator[tuple[str, float, str]]:
    """Each is first ruled out by the cards alone, where it can be, since the ledgers are long."""
    position, name = analysis.question.position, card.name
    held, top = [each.rank for each in position.held], position.play.pile[-1:]
    is_answer = card.is_mine & (card.length == 3) & (card.time == NEXT)
    if held.count(card.rank) > 1 or top == (card.rank,):
        is_pair = card.kind == FOR_A_PAIR
        paired, royal = is_pair & card.replies, is_pair & is_answer & (card.points >= ROYAL)
        mine, theirs = card.pegs(royal), card.pegs(paired)
        how = f"they pair your {name} on {percent(card.chances @ paired)} of deals"
        if mine - theirs >= _REAL:
            yield PAIR_ROYAL, mine - theirs, f"{how}, and you play another"
        elif not mine and theirs >= _REAL_RISK and top == (card.rank,):
            yield PAIR_ROYAL, -theirs, how
    if not position.moves:  # a lead is too early for the rest
        return

    if top and abs(top[0] - card.rank) < len(position.play.pile) + 2:
        is_run, before = card.kind == FOR_A_RUN, card.scores["before"]
        added = is_answer & is_run & (before >= 0) & (is_run & card.replies)[before]
        more = card.scores["pegs"][added] - card.scores["pegs"][before[added]]
        if (worth := float(card.chances[added] @ more.clip(0))) >= _REAL:
            how = f"on your {name} they make a run {percent(card.chance(added))} of the time"
            yield RUN_BAIT, worth, f"{how}, and you add to it"

    if position.play.total == max(VALUES):
        makes_31 = is_answer & (card.kind == FOR_THE_GO)
        makes_31 &= (card.theirs >= TEN_CARDS[0]) & (card.theirs < N_RANKS)
        if (worth := card.pegs(makes_31)) >= _REAL:
            how = f"they play a ten-card {percent(card.chance(makes_31))} of the time"
            yield MAGIC_ELEVEN, worth, f"{how}, and your {card.mine[makes_31][0] + 1} makes 31"

    low, line = min(analysis.cards, key=lambda each: each.action), card.line
    pays = line.value - low.value >= analysis.objective.close and line.go - low.go >= _MORE_GOS
    if pays and position.play.total and not line.points and low.action < FIVE:
        how = f"with the {mark_rank(low.action)} kept, the go or 31 is yours {percent(line.go)} "
        how += f"of the time, against {percent(low.go)} if you play it"
        yield LOW_CARDS, line.go - low.go, how

    for rank, trap in TRAPS.items():
        if sum(abs(each - rank) <= 3 for each in held) >= 2:
            worth = card.pegs(caught := _catches(card, rank))
            others = (each.pegs(_catches(each, rank)) for each in ledgers)
            if worth >= _REAL_TRAP and worth - min(others) >= _REAL_TRAP:
                how = f"{percent(card.chance(caught))} of the time their last card is a "
                yield trap, worth, f"{how}{mark_rank(rank)}, and you catch it"
        is_lone = held.count(rank) == 1
        if not (is_lone and rank in [each.rank for each in ledgers] and len(ledgers) > 1):
            continue
        kept = card if card.rank != rank else next(each for each in ledgers if each is not card)
        caught = ~kept.is_mine & (kept.kind == FOR_A_RUN) & (kept.mine == rank) & (kept.length > 2)
        if (loss := kept.pegs(caught)) < _REAL_TRAP or analysis.card(rank).value <= kept.line.value:
            continue
        how = f"they catch it in a run {percent(kept.chance(caught))} of the time"
        if kept is card:
            yield trap, -loss, f"your {mark_rank(rank)} is kept, and {how}"
        elif not line.points:
            yield DUMPING, loss, f"if you play the {kept.name} and keep the {name}, {how}"


def _catches(card: Ledger, rank: int) -> Flags:
    """Their last card has this rank, and two of mine make it a run or a pair royal."""
    first = card.scores["moves"][:, 2]
    is_caught: Flags = card.is_mine & (card.theirs == rank) & (card.scores["their_cards"] == 0)
    return is_caught & (first >= 0) & (first < GO) & (card.scores["points"] > 2)
