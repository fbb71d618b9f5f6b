"""Their replies to a card, grouped as a player would name them, with what each group is worth."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property

from crib_peg.advice.explain.words import any_of, percent
from crib_peg.cribbage.cards import VALUES
from crib_peg.cribbage.play import FIFTEEN, GO, LIMIT
from crib_peg.search.expectimax.lines import Line

QUIET = "quiet"  # a reply that scores nothing, and lets me score nothing
_INTO_MY_SCORE = "play a card that you score on"
_GO, PAIR, RUN = "say go", "pair it", "make a run"
_PLAIN_PAIR = 4  # the most that one pegs, with 15 or 31
_PEGGING_OUT = 20  # as points: more than any card pegs
_RANKS_NAMED = 3
_USUALLY = 0.6  # of a group: "and you take 6" is said only if it is true this often


class ReplyGroup:
    def __init__(self, kind: str, replies: list[Line], usual: float = 0.0) -> None:
        """`kind` is what they do, as in "they pair it". `usual` is the value of a quiet reply."""
        self.kind, self.replies = kind, replies
        self.chance = self.effect = 0.0  # on the card's value
        scoring = []
        for reply in replies:
            self.chance += reply.chance
            self.effect += reply.chance * (reply.value - usual)
            if kind != QUIET and (answer := _scoring_answer(reply)):
                scoring.append((reply, answer))
        is_usual = _chance([reply for reply, _ in scoring]) >= _USUALLY * self.chance
        self._named_answers = scoring if is_usual else []

    @cached_property
    def clause(self) -> str:
        """As in "they pair it 7% of the time, and you take 6"."""
        kind = self.kind
        if kind == _INTO_MY_SCORE:
            kind = _play_of(self.replies) or kind
        elif kind == PAIR and self.replies[0].points > _PLAIN_PAIR:
            kind += f" for {self.replies[0].points}"
        how_often = f"{percent(self.chance)} of the time"
        if kind[-1].isdigit():  # or "make 15 5%" would read as one number
            how_often = f"({how_often})"
        return f"they {kind} {how_often}{self._my_answer()}"

    @cached_property
    def apparent_points(self) -> tuple[float, float]:
        """Mine and theirs, times their chances: all that a reader of the clause can reckon with."""
        mine = sum(reply.chance * _worth(answer) for reply, answer in self._named_answers)
        if self.kind == _GO:
            mine += self.chance
        return mine, sum(reply.chance * _worth(reply) for reply in self.replies)

    def _my_answer(self) -> str:
        answers = [answer for _, answer in self._named_answers]
        if not answers:
            return ""
        if all(answer.wins_game for answer in answers):
            return ", and you peg out"
        points = sorted({answer.points for answer in answers})
        taken = f"{points[0]}" if len(points) == 1 else f"{points[0]} to {points[-1]}"
        return f", and you take {taken}"


def _worth(card: Line) -> int:
    return _PEGGING_OUT if card.wins_game else card.points


def their_replies(card: Line) -> list[Line]:
    return [reply for reply in card.next if not reply.by_me]


def my_answer(reply: Line) -> Line | None:
    """My best card after it, if I can play one next."""
    for line in reply.next:
        if line.by_me and line.action != GO:
            return line
    return None


def risk(card: Line) -> float:
    """The chance that their reply scores at once."""
    return min(1.0, _chance([reply for reply in their_replies(card) if reply.points]))


def reply_groups(card: Line, count: int) -> dict[str, ReplyGroup]:
    """By kind. `count` is the one that the card is played on."""
    by_kind = defaultdict(list)
    for reply in their_replies(card):
        by_kind[_kind(card, reply, count + VALUES[card.action])].append(reply)
    quiet = by_kind.get(QUIET)
    usual = sum(r.chance * r.value for r in quiet) / _chance(quiet) if quiet else card.value
    return {kind: ReplyGroup(kind, replies, usual) for kind, replies in by_kind.items()}


def _kind(card: Line, reply: Line, count: int) -> str:
    if reply.action == GO:
        return _GO
    if reply.wins_game:
        return "peg out at once"
    if count == LIMIT:  # their card is a new lead
        return _INTO_MY_SCORE if _scoring_answer(reply) else QUIET
    made = count + VALUES[reply.action]
    if reply.points > 1 and reply.action == card.action:
        return PAIR
    if made in (FIFTEEN, LIMIT) and reply.points in (2, 3):
        return f"make {made}"
    if reply.points > 1:
        return RUN
    if reply.points:
        return "take the go"
    return _INTO_MY_SCORE if _scoring_answer(reply) else QUIET


def _scoring_answer(reply: Line) -> Line | None:
    answer = my_answer(reply)
    return answer if answer and (answer.points > 1 or answer.wins_game) else None


def _play_of(replies: Sequence[Line]) -> str | None:
    """As in "play a 6 or a ten-card", unless there are too many to name."""
    cards = any_of([reply.action for reply in replies])
    return f"play {cards}" if cards.count(",") < _RANKS_NAMED - 1 else None


def _chance(replies: Sequence[Line]) -> float:
    return sum(reply.chance for reply in replies)
