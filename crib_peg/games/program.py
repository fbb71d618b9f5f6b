"""The program's side of a game: it deals, keeps, plays and counts."""

import random

import numpy as np

from crib_peg.advice.play import answer
from crib_peg.cribbage.cards import RANKS, Card, Cards
from crib_peg.cribbage.deck import matched, without
from crib_peg.cribbage.play import IntPair
from crib_peg.cribbage.position import Position
from crib_peg.games.events import Event
from crib_peg.games.settings import GameSettings
from crib_peg.games.state import CUT, DEALT, PLAY, SHOW, GameState
from crib_peg.inference.styles import Opponent
from crib_peg.matches.settings import Style
from crib_peg.players.seating import style_player
from crib_peg.requests.questions import Question
from crib_peg.search.discard.ranking import rank_choices
from crib_peg.search.simulate.dealing import Deals, as_cards, shuffle
from crib_peg.tables.library import open_tables
from crib_peg.tables.worth import KEPT, ways_to_keep


class Program:
    """Its choices depend on the seed, its own cards and what both players have seen."""

    def __init__(self, settings: GameSettings) -> None:
        self._settings, self._level = settings, settings.program
        self._tables, self._seed = open_tables(settings.tables), settings.seed or 0

    def first_seat(self) -> int:
        """The user's, as if they had cut for the deal."""
        return int(self._deals(0).cut[0]) % 2

    def next_event(self, state: GameState, user: Opponent) -> Event | None:
        """None when it is the user's turn, or the deal is over."""
        deals, seat = self._deals(state.number), 1 - state.seat
        if state.stage == DEALT:
            return Event("dealt", as_cards(deals.dealt[0, state.seat]))
        if state.stage == CUT and not state.hidden:
            dealt = as_cards(deals.dealt[0, seat])
            kept = self._keep(dealt, seat, state.start, state.number)
            return Event("hidden", kept + without(dealt, kept))
        if state.stage == CUT:
            return Event("cut", as_cards(deals.cut))
        if state.stage == PLAY and not state.view.my_turn:
            *_, position = state.known(secrets=True).views(seat)
            if not position.playable:
                return Event("they")
            rank = self._card(position, state.start, state.number, user)
            return Event("they", matched(position.held, [Card(rank)]))
        return Event("show", state.showing) if state.stage == SHOW else None

    def _deals(self, number: int) -> Deals:
        return shuffle(self._seed, number, 1)

    def _keep(self, dealt: Cards, seat: int, start: IntPair, number: int) -> Cards:
        if self._level.style is None:
            return rank_choices(self._tables, dealt, seat, start)[0].kept
        ranks, suits = np.array([dealt]).transpose(2, 0, 1)
        whims = np.random.default_rng([self._seed, number]).gumbel(size=len(KEPT))
        worths = ways_to_keep(ranks, suits).worth(seat, self._tables.crib)[0]
        return tuple(dealt[at] for at in KEPT[np.argmax(worths + self._level.looseness * whims)])

    def _card(self, position: Position, start: IntPair, number: int, user: Opponent) -> int:
        level, ranks = self._level, {card.rank for card in position.playable}
        if len(ranks) == 1:
            return ranks.pop()
        if level.style is not None:
            style = Style(level.style, Opponent.named(level.style, level.slip))
            dice = self._deals(number).dice[0, position.seat]
            return style_player(style, self._tables)(position, dice, start)
        effort = self._settings.effort * level.full
        question = Question(position, user, "win", start, effort, tables=self._settings.tables)
        plays = answer(question).plays
        close = [play for play in plays if play.close and play.mix > 0] * level.full
        if close:  # so that it cannot be read, at next to no cost
            draw = random.Random(f"{self._seed} {number} {len(position.moves)}")
            return RANKS.index(draw.choices(close, [play.mix for play in close])[0].card)
        return RANKS.index(plays[0].card)
