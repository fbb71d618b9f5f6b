"""Records of whole games against the program, in which a simulated player takes the user's part."""

import crib_peg
from crib_peg.advice.analysis import analyse_quickly
from crib_peg.advice.questions import PlayQuestion
from crib_peg.cribbage.cards import RANKS, spell
from crib_peg.cribbage.deck import without
from crib_peg.games.state import KEEP, OVER, PLAY
from crib_peg.inference.styles import Opponent
from crib_peg.players.built_in import ComputerPlayer
from crib_peg.players.protocol import Briefing
from crib_peg.players.specs import LEVELS
from crib_peg.search.simulate.deals import shuffle
from crib_peg.tables.library import open_tables


def pairs_the_lead(position, start):
    if len(position.moves) == 1 and position.moves[0].action in position.playable_ranks:
        return position.moves[0].action
    return None


def leads_fives(position, start):
    five = RANKS.index("5")
    return five if not position.moves and five in position.playable_ranks else None


def never_plays_off(position, start):
    """Near 121 it pegs all that it can, whatever that gives away."""
    if max(start) < 100:
        return None
    question = PlayQuestion(position, Opponent.named(), "offense")
    return analyse_quickly(question, depth=1).cards[0].action


PLANTED = {
    "pairing-the-lead": pairs_the_lead,
    "leading-fives": leads_fives,
    "not-playing-off": never_plays_off,
}


def record_game(seed, level="expert", habit=None, *, against="club", effort=0, **settings):
    """The record of a user who plays at a level, except where a habit of `PLANTED` has a card."""
    me = ComputerPlayer(open_tables(), LEVELS[level], seed + 1, effort, Opponent.named)
    with crib_peg.play(against, seed=seed, effort=0, **settings) as game:
        while (state := game._state).stage != OVER:
            dice = shuffle(seed, state.number, 1).dice[0, state.seat]
            briefing = Briefing(state.seat, state.number, state.start, dice)
            if state.stage == KEEP:
                game.enter(spell(without(state.dealt, me.keep(state.dealt, briefing))))
            elif state.stage == PLAY:
                rank = PLANTED[habit](state.position, state.start) if habit else None
                game.enter(RANKS[me.play(state.position, briefing) if rank is None else rank])
            else:
                game.enter()
        return game.path
