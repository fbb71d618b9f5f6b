"""Seeded positions on a theme, in which one choice is clearly best."""

from collections.abc import Iterator
from itertools import count

from crib_peg.advice.analysis import analyse_quickly
from crib_peg.advice.discard import analyse_discard
from crib_peg.advice.grade_scale import GRADES
from crib_peg.advice.grades import card_loss, hold_loss, least_card_loss
from crib_peg.cribbage.board import GAME, is_pegged_out
from crib_peg.cribbage.cards import PONE, in_order
from crib_peg.cribbage.play import IntPair
from crib_peg.cribbage.position import Position
from crib_peg.inference.styles import SOLVED, Opponent
from crib_peg.matches.referee import play_deal
from crib_peg.players.style import StylePlayer
from crib_peg.requests.questions import DiscardQuestion, PlayQuestion
from crib_peg.search.objectives import OBJECTIVES
from crib_peg.search.simulate.dealing import HOLD_DIE, Deals, as_cards, keep_best, shuffle
from crib_peg.study.habits import (
    DISCARD_THEMES,
    ENDGAME_THEMES,
    HABITS,
    THEMES,
    TOPICS,
    card_features,
    card_topic,
)
from crib_peg.study.marking import (
    card_traps,
    discard_keywords,
    hold_traps,
    play_keywords,
)
from crib_peg.study.marks import Keywords
from crib_peg.tables.library import Tables

_DEALS_AT_ONCE = 16
_DEALS_A_QUESTION = 100_000  # set aside in the seed's series
_PATIENCE = 150  # positions searched for one in which a habit is wrong, before any will do
_LAST_HOLES = 12  # in which an endgame starts
_OBVIOUS = 1.5  # points by which a hold is ahead


def fresh_position(tables: Tables, theme: str, seed: int, number: int) -> Keywords:
    """It depends only on these. In two of three, the theme's habit would lead to an error.

    In the third it may be right, or the drill would teach only the opposite habit.
    """
    needs_a_trap = theme in HABITS and number % 3 != 2
    first = (number * len(THEMES) + THEMES.index(theme)) * _DEALS_A_QUESTION
    find = _clear_holds if theme in DISCARD_THEMES else _clear_cards
    for tried, (position, traps) in enumerate(find(tables, theme, seed, first)):
        if position and (theme in traps or not needs_a_trap or tried > _PATIENCE):
            return position
    raise AssertionError("the series of deals never ends")


def _deals(seed: int, first: int) -> Iterator[Deals]:
    return (shuffle(seed, start, _DEALS_AT_ONCE) for start in count(first, _DEALS_AT_ONCE))


def _start(theme: str, deals: Deals, index: int) -> IntPair | None:
    if theme not in ENDGAME_THEMES:
        return None
    pone, dealer = (GAME - 1 - int(die * _LAST_HOLES) for die in deals.dice[index, :, HOLD_DIE])
    return pone, dealer


def _clear_holds(
    tables: Tables, theme: str, seed: int, first: int
) -> Iterator[tuple[Keywords | None, set[str]]]:
    """For each position searched: it, if it is clear, and the habits that would be wrong in it."""
    for deals in _deals(seed, first):
        for index in range(_DEALS_AT_ONCE):
            seat = DISCARD_THEMES[theme]
            if seat is None:
                seat = int(deals.cut[index]) % 2
            dealt, start = in_order(as_cards(deals.dealt[index, seat])), _start(theme, deals, index)
            objective = "win" if start else "net"
            question = DiscardQuestion(
                dealt, seat, start, objective, Opponent.named(), tables.folder
            )
            choices = analyse_discard(question, wanted=())
            losses = [hold_loss(OBJECTIVES[objective], choices, each.kept) for each in choices[1:]]
            margin = min(losses) / OBJECTIVES[objective].point
            is_clear = _least_margin(start) <= margin < _OBVIOUS
            second = hold_traps(question, choices).get(choices[1].kept, set())
            yield discard_keywords(question) if is_clear else None, second


def _clear_cards(
    tables: Tables, theme: str, seed: int, first: int
) -> Iterator[tuple[Keywords | None, set[str]]]:
    """As `_clear_holds`."""
    for question in _card_choices(tables, theme, seed, first):
        analysis = analyse_quickly(question, depth=1)
        least = _least_margin(question.start)
        others = [line.action for line in analysis.cards[1:]]
        margin = least * analysis.objective.point
        is_clear = all(card_loss(analysis, rank) >= margin for rank in others) and all(
            least_card_loss(analysis, rank, least) >= margin for rank in others
        )
        yield (
            play_keywords(question) if is_clear else None,
            set().union(*card_traps(analysis).values()),
        )


def _least_margin(start: IntPair | None) -> float:
    """In points. An endgame's is wider, since its chances are less sure."""
    return GRADES["mistake" if start else "doubtful"]


def _card_choices(tables: Tables, theme: str, seed: int, first: int) -> Iterator[PlayQuestion]:
    """Those that fit the theme, in deals of solved play against an unknown opponent."""
    me, them = StylePlayer(tables, Opponent.named(SOLVED, 0)), StylePlayer(tables, Opponent.named())
    for deals in _deals(seed, first):
        kept = keep_best(deals, tables.crib)
        for index in range(_DEALS_AT_ONCE):
            seat, start = int(deals.cut[index]) % 2, _start(theme, deals, index)
            deal = play_deal((me, them) if seat == PONE else (them, me), deals, index, kept=kept)
            for view in deal.known().views(seat):
                if _fits(theme, view, start):
                    objective = "win" if start else "net"
                    yield PlayQuestion(
                        view, Opponent.named(), objective, start, tables=tables.folder
                    )


def _fits(theme: str, view: Position, start: IntPair | None) -> bool:
    ranks = view.playable_ranks
    if not view.my_turn or len(ranks) < 2 or is_pegged_out(start, view):
        return False
    if theme in TOPICS:
        return card_topic(view, start) == theme
    feature = HABITS[theme].feature
    return not feature or len({feature in card_features(view, rank) for rank in ranks}) == 2
