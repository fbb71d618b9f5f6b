"""Price each discard and card, by what its player knew."""

from collections.abc import Iterator
from itertools import groupby, zip_longest
from statistics import fmean

from crib_peg.advice.play import size_up_question
from crib_peg.advice.results import PLAYERS
from crib_peg.cribbage.board import pegs_so_far, race
from crib_peg.cribbage.cards import BOTH_SEATS, PONE, RANKS, SEATS, in_order, spell
from crib_peg.cribbage.deal import KnownDeal
from crib_peg.cribbage.notation.plays import write_play
from crib_peg.cribbage.position import Position
from crib_peg.inference.styles import Opponent
from crib_peg.requests.questions import Question
from crib_peg.reviews.results import BadLine, Decision, ErrorRate, Review, WinChance
from crib_peg.reviews.sheets import ReadDeal
from crib_peg.reviews.sources import Source
from crib_peg.search.discard.ranking import rank_choices
from crib_peg.search.expectimax.search import Line, search
from crib_peg.search.objectives import OBJECTIVES, WIN
from crib_peg.search.resolve.resolver import is_endgame
from crib_peg.system.folders import Folder
from crib_peg.system.progress import Progress
from crib_peg.tables.library import open_tables

_DISCARD_MARGINS = {"net": 0.1, "win": 0.004}  # twice a card's, since its values are rougher


class Judge:
    def __init__(self, opponent: Opponent, effort: int, tables: Folder | None) -> None:
        """`opponent` is yours. Everyone else is taken to face an unknown one."""
        self._opponent, self._effort, self._tables = opponent, effort, open_tables(tables)
        self._unsolved: set[int] = set()

    def review(self, source: Source, progress: Progress) -> Review:
        decisions: list[Decision] = []
        chances: list[WinChance] = []
        progress(0, "starting")
        for done, entry in enumerate(source.entries, start=1):
            decisions += filter(None, (self._discard(entry, seat) for seat in BOTH_SEATS))
            decisions += self._plays(entry, chances)
            progress(done / len(source.entries), f"{done:,} of {len(source.entries):,} deals")
        errors = (decision for decision in decisions if decision.is_error)
        return Review(
            len(source.entries),
            len(self._unsolved),
            tuple(decisions),
            tuple(sorted(errors, key=lambda each: (-(each.win_cost or 0), -each.cost))),
            tuple(_rates(decisions)),
            tuple(chances),
            tuple(BadLine(*line) for line in source.problems),
            tuple(
                f"Deal {entry.number}: {note}" for entry in source.entries for note in entry.notes
            ),
        )

    def _discard(self, entry: ReadDeal, seat: int) -> Decision | None:
        deal = entry.deal
        kept, thrown = in_order(deal.hand(seat)), deal.discards[seat]
        if not kept or len(thrown) != 2:
            return None
        dealt = in_order(kept + thrown)
        choices = rank_choices(self._tables, dealt, seat, deal.start)
        best, chosen = choices[0], next(choice for choice in choices if choice.kept == kept)
        cost = 0.0 if chosen is best else max(choice.points for choice in choices) - chosen.points
        win_cost = None if best.win is None else max(0.0, best.win - (chosen.win or 0))
        error = (
            cost >= _DISCARD_MARGINS["net"]
            if win_cost is None
            else win_cost >= _DISCARD_MARGINS["win"]
        )
        return Decision(
            *_whose(entry, seat, "discard"),
            hand=spell(dealt),
            dead="",
            cut=None,
            played="",
            chosen=spell(kept),
            best=spell(best.kept),
            cost=cost,
            win=chosen.win,
            win_cost=win_cost,
            is_error=error,
        )

    def _plays(self, entry: ReadDeal, chances: list[WinChance]) -> Iterator[Decision]:
        deal = entry.deal
        charted = (entry.me or PONE) if deal.start and deal.cut else None
        turns = zip_longest(*(deal.views(seat) for seat in BOTH_SEATS))
        for views, move in zip(turns, [*deal.moves, None], strict=False):
            for view in filter(None, views):
                choosing = view.my_turn and len({card.rank for card in view.playable}) > 1
                last = view.moves[-1] if view.moves else None
                charting = view.seat == charted and (last is None or last.card is not None)
                if not (charting or (choosing and move)):
                    continue
                root = self._search(entry, view)
                if charting:
                    win = root.outcomes[WIN] if root else float(_has_won(deal, view))
                    player = _player(entry, last.seat) if last else None
                    card = str(last.card) if last else None
                    chances.append(WinChance(entry.number, player, card, min(1.0, max(0.0, win))))
                if root is None:  # any cards written after the winning one are passed over
                    return
                if choosing and move:
                    yield _priced(entry, view, move.action, root)

    def _search(self, entry: ReadDeal, view: Position) -> Line | None:
        """None once the game is won."""
        opponent = self._opponent if entry.me in (None, view.seat) else Opponent.named()
        question = Question(view, opponent, "win", entry.deal.start, self._effort).as_far_as_known()
        if question.start and race(question.start, pegs_so_far(view))[1]:
            return None
        if question.start and not self._effort and is_endgame(self._tables, view, question.start):
            self._unsolved.add(entry.number)
        return search(size_up_question(self._tables, question), question.objective)


def _has_won(deal: KnownDeal, view: Position) -> bool:
    winner = race(deal.start or (0, 0), pegs_so_far(view))[1]
    return winner is not None and winner.seat == view.seat


def _player(entry: ReadDeal, seat: int) -> str:
    return SEATS[seat] if entry.me is None else PLAYERS[seat != entry.me]


def _whose(entry: ReadDeal, seat: int, kind: str) -> tuple[int, str, str, str, str | None]:
    """The first fields of a `Decision`."""
    player, start = _player(entry, seat), entry.deal.start
    return entry.number, player, SEATS[seat], kind, start and f"{start[seat]}-{start[1 - seat]}"


def _priced(entry: ReadDeal, view: Position, action: int, root: Line) -> Decision:
    best, chosen = root.next[0], next(line for line in root.next if line.action == action)
    scored, loss = bool(entry.deal.start and view.cut), max(0.0, best.value - chosen.value)
    return Decision(
        *_whose(entry, view.seat, "play"),
        hand=spell(view.hand),
        dead=spell(view.dead),
        cut=str(view.cut) if view.cut else None,
        played=write_play(view.moves),
        chosen=RANKS[action],
        best=RANKS[best.action],
        cost=0.0 if chosen is best else max(line.most_net for line in root.next) - chosen.most_net,
        win=min(1.0, max(0.0, chosen.value)) if scored else None,
        win_cost=loss if scored else None,
        is_error=loss >= OBJECTIVES["win" if scored else "net"].close,
    )


def _rates(decisions: list[Decision]) -> Iterator[ErrorRate]:
    def key(decision: Decision) -> tuple[int, int]:
        return (*PLAYERS, *SEATS).index(decision.player), SEATS.index(decision.seat)

    for _, grouped in groupby(sorted(decisions, key=key), key):
        group = list(grouped)
        errors = sum(each.is_error for each in group)
        wins = [each.win_cost for each in group if each.win_cost is not None]
        cost, win_cost = fmean(each.cost for each in group), fmean(wins) if wins else None
        first = group[0]
        yield ErrorRate(
            first.player, first.seat, len(group), errors, errors / len(group), cost, win_cost
        )
