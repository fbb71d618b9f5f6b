"""Advice as plain objects. Their fields are the JSON keys, but that `for` is spelled `for_`."""

from dataclasses import field
from typing import TYPE_CHECKING

from crib_peg.cribbage.cards import player_name
from crib_peg.cribbage.position import Position
from crib_peg.system.plain import Result, frame, frame_of

if TYPE_CHECKING:
    import pandas as pd


_NOT_FIGURES = ["replies", "reason", "cause", "line", "tactics"]


class Played(Result):
    """A card or a go of the play so far."""

    player: str  # you or they
    card: str  # or "go"
    count: int
    points: int


def list_moves(position: Position, first: int = 0) -> tuple[Played, ...]:
    return tuple(
        Played(
            player_name(move.seat, position.seat), str(move.card or "go"), move.total, move.points
        )
        for move in position.moves[first:]
    )


class Reply(Result):
    """What the opponent may do next."""

    card: str  # a rank, or "go"
    p: float
    points: int  # what it pegs for them at once
    answer: str | None  # the card that I am then advised; None if I cannot play one next
    answer_points: int
    value: float  # of the objective, if they do this


class PlayLine(Result):
    """A way that the play may go on, which shows the point of a card."""

    moves: tuple[Played, ...]  # from that card on
    p: float  # of just these moves
    text: str


class Tactic(Result):
    name: str
    text: str
    value: float  # points a deal; negative for one that the card risks


class Cause(Result):
    """The chief reason that a card is behind the best one."""

    kind: str
    text: str
    worth: float  # its part of the gap in value


class OtherCard(Result):
    """A card that is clearly better than the advised one, against one style."""

    opponent: str
    card: str
    by: float  # in value


class Deciding(Result):
    """A group of the hands that they may hold."""

    cards: str
    p: float
    values: dict[str, float]  # of each of my cards, against this group


class Play(Result):
    """One of my legal cards. Points are those expected from this card to the end of the pegging."""

    card: str
    value: float
    for_: float
    against: float
    net: float
    win: float | None  # with a score: my chances to win, to skunk and to be skunked
    skunk: float | None
    skunked: float | None
    mix: float  # how often the solved strategy plays it
    points: int  # what it pegs at once
    close: bool  # it is one of two or more cards that are all but equally good
    replies: tuple[Reply, ...]  # likeliest first
    advised: float = 0.0  # how often `vary` draws it
    risk: float = 0.0  # the chance that their reply scores at once
    go: float = 0.0  # the chance that I take the go or 31 of this count
    reason: str | None = None  # why the advised card comes before it
    line: PlayLine | None = None
    tactics: tuple[Tactic, ...] = ()  # that it sets or risks
    cause: Cause | None = None
    peg_out: float | None = None  # with a score: the chances that I peg out, and that they do
    they_peg_out: float | None = None


class Hold(Result):
    cards: str
    p: float


class OpponentView(Result):
    """The belief over the opponent's unplayed cards."""

    name: str
    cards_left: int
    ranks: dict[str, float]  # the chance of at least one of each
    ranks_before: dict[str, float]  # the same before their last card or go
    holds: tuple[Hold, ...]  # the likeliest 20, or all that are possible if they were asked for
    flush: float
    styles: dict[str, float]
    clues: tuple[str, ...]  # what their cards and gos have shown
    moved: str | None  # how the last of them changed `ranks`
    asked: dict[str, float] = field(default_factory=dict)  # by the text of each question
    stated: str | None = None  # what they were said to have or lack


class BoardPosition(Result):
    """Whether to play on or off, by the win table."""

    stance: str  # on, off or even
    mine: float  # what a point of mine adds to the objective
    theirs: float  # and what a point of theirs takes from it
    target: int  # the hole at the end of this deal that gives me even chances
    text: str
    par: tuple[int, int] = (0, 0)  # the holes to be on at the start of this deal: mine, theirs
    ahead: tuple[int, int] = (0, 0)  # of those
    pace: str = ""  # both in words


class Advice(Result):
    best: str | None  # None when it is not my turn
    objective: str
    seat: str
    count: int
    pegged: tuple[int, int]  # mine, theirs
    score: tuple[int, int] | None  # the board now: mine, theirs
    win: float | None  # my chance from here, with the best card
    resolved: bool  # whether the solved strategy was worked out afresh for this score
    reasons: tuple[str, ...]  # what the score means for the play
    plays: tuple[Play, ...]  # best first
    replies: tuple[Reply, ...]  # on their turn
    opponent: OpponentView
    notes: tuple[str, ...]
    hand: str  # the position as it was understood, from here on
    held: str
    dead: str
    cut: str | None
    played: str
    moves: tuple[Played, ...]
    headline: str | None = None  # the card, and any that are about equal to it
    why: tuple[str, ...] = ()  # what makes the best card better than others
    compared_with: tuple[str, ...] = ()  # those others
    board: BoardPosition | None = None
    provisional: bool = False  # it is a quick answer, which solving the deal may change
    precision: float = 0.001  # the step to which its chances to win are known
    deciding: tuple[Deciding, ...] = ()  # on my turn; they are exclusive, and cover every hand
    depends_on_opponent: OtherCard | None = None
    at_this_score: tuple[str, ...] = ()  # where the score changes the card, or the way to play

    def plays_frame(self) -> "pd.DataFrame":
        return frame_of(Play, self.plays).drop(columns=_NOT_FIGURES).set_index("card")

    def ranks_frame(self) -> "pd.DataFrame":
        rows = ({"rank": rank, "p": chance} for rank, chance in self.opponent.ranks.items())
        return frame(rows, ["rank", "p"]).set_index("rank")

    def holds_frame(self) -> "pd.DataFrame":
        return frame_of(Hold, self.opponent.holds).set_index("cards")


class Discard(Result):
    """One way to keep four cards, with its mean points."""

    keep: str
    discard: str
    hand: float
    crib: float  # negative when it is the opponent's
    pegging: float  # net
    total: float
    win: float | None  # with a score: my chances to win, to skunk and to be skunked
    skunk: float | None = None
    skunked: float | None = None
    value: float = 0.0  # of the objective
    # With a score, the chances that this deal ends the game:
    peg_out: float | None = None  # by my pegging or heels
    count_out: float | None = None  # by my hand or crib
    they_out: float | None = None  # for them
    least: int = 0  # that the hand may count
    most: int = 0
    cuts: dict[str, float] = field(default_factory=dict)  # its mean count, by the rank of the cut


class DiscardAdvice(Result):
    best: str  # the four to keep
    discard: str
    dealt: str
    seat: str
    score: tuple[int, int] | None  # mine, theirs
    holds: tuple[Discard, ...]  # each different one, best first
    notes: tuple[str, ...]
    objective: str = "net"
    opponent: str = "unknown"
    reasons: tuple[str, ...] = ()  # why that hold, and what is at stake
    board: BoardPosition | None = None
    provisional: bool = False  # these two are as in `Advice`
    precision: float = 0.001
    at_this_score: tuple[str, ...] = ()

    def holds_frame(self) -> "pd.DataFrame":
        return frame_of(Discard, self.holds).set_index("keep")
