"""The board: reading a score, and moving it between the start of a deal and a position."""

import re
from typing import NamedTuple

from crib_peg.cribbage.cards import DEALER, PONE, SEATS
from crib_peg.cribbage.errors import IllegalError, InputError, NotationError, quoted
from crib_peg.cribbage.game import GAME, Peg, pegs_so_far, race
from crib_peg.cribbage.notation import tidy
from crib_peg.cribbage.play import Pair
from crib_peg.cribbage.position import Position

_SIDE = r"(\*?)\s*([0-9]{1,4})(\s?\*)?"
_SCORE = re.compile(rf"{_SIDE}(?:\s*(?:-+|:|,|/|to)\s*|\s+){_SIDE}")


class Score(NamedTuple):
    mine: int
    theirs: int
    seat: int | None  # mine, if a * marked the dealer

    def by_seat(self, seat: int) -> Pair:
        return (self.mine, self.theirs) if seat == PONE else (self.theirs, self.mine)

    def check_seat(self, seat: int | None) -> None:
        """Refuse a seat of mine that the * contradicts."""
        if seat is not None and self.seat not in (None, seat):
            raise InputError(
                f"you are {SEATS[seat]}, but the score's * says not: "
                "it marks the dealer, and your score comes first"
            )


def parse_score(text: str, flag: str) -> Score:
    found = _SCORE.fullmatch(tidy(text, flag).replace("∗", "*").strip(" \t\r\n\"'()"))
    if found is None:
        mend = "write yours first, like 117-111, or '117*-111' if you dealt"
        raise NotationError(f"cannot read {quoted(text)} as {flag}: {mend}")
    i_deal, they_deal = bool(found[1] or found[3]), bool(found[4] or found[6])
    if i_deal and they_deal:
        raise NotationError(f"{flag} has a * on both sides: it marks the dealer")
    score = Score(int(found[2]), int(found[5]), DEALER if i_deal else PONE if they_deal else None)
    if max(score.mine, score.theirs) >= GAME:
        raise IllegalError(f"the game is already won at {flag} {score.mine}-{score.theirs}")
    return score


def board_now(start: Pair, position: Position) -> Pair:
    """By seat: the board before the cut, with heels and the play so far added."""
    scores, peg = race(start, pegs_so_far(position))
    if peg is not None:
        raise IllegalError(f"the game is already won: {_winner(position, peg)}")
    return scores


def board_at_start(now: Pair, position: Position) -> Pair:
    """By seat: the board before the cut."""
    pegged = race((0, 0), pegs_so_far(position))[0]
    for seat in (PONE, DEALER):
        if now[seat] < pegged[seat]:
            who = "you" if seat == position.seat else "they"
            raise IllegalError(
                f"--score has {now[seat]} where {who} have pegged {pegged[seat]} this deal: "
                "give the board as it stands, or use --start-score"
            )
    return now[PONE] - pegged[PONE], now[DEALER] - pegged[DEALER]


def _winner(position: Position, peg: Peg) -> str:
    who = "you" if peg.seat == position.seat else "they"
    return f"{who} reached {GAME} with {peg.reason.replace('_', ' ')}"
