"""From what a user or a program wrote to a checked question. Nothing heavy is imported here."""

from typing import NamedTuple

from crib_peg.cribbage.board import board_at_start, board_now
from crib_peg.cribbage.cards import DEALER, HOLD_SIZE, PONE, SEATS, Card, in_order, spell
from crib_peg.cribbage.deck import check_cards
from crib_peg.cribbage.errors import Field, InputError, unknown_name
from crib_peg.cribbage.notation.plays import Reading, read_position
from crib_peg.cribbage.notation.scores import Score, parse_score
from crib_peg.cribbage.notation.tokens import parse_cards, parse_play
from crib_peg.cribbage.play import IntPair
from crib_peg.cribbage.position import Position
from crib_peg.inference.styles import OPPONENTS, UNKNOWN, Opponent
from crib_peg.people.store import find_person, known_names
from crib_peg.requests.values import (
    Request,
    cards,
    chance,
    flag,
    folder,
    switch,
    text,
    whole_number,
    word,
)
from crib_peg.search.objectives import DEFAULT_EFFORT, MOST_EFFORT, OBJECTIVES, objective_named
from crib_peg.system.folders import Folder

KEYS = (
    *("hand", "dead", "cut", "played", "dealer", "pone", "score", "start_score"),
    *("objective", "opponent", "slip", "holds", "effort", "balanced", "seed", "tables"),
)


class Question(NamedTuple):
    position: Position
    opponent: Opponent
    objective: str = "net"
    start: IntPair | None = None  # the board before the cut, by seat
    effort: int = 0
    balanced: bool = False
    seed: int | None = None
    tables: Folder | None = None
    notes: tuple[str, ...] = ()

    def as_far_as_known(self) -> "Question":
        """For points, if it lacks the score or the cut that its objective needs."""
        if self.start and self.position.cut:
            return self
        objective = "net" if OBJECTIVES[self.objective].needs_score else self.objective
        return self._replace(start=None, objective=objective)


class DiscardQuestion(NamedTuple):
    dealt: tuple[Card, ...]
    seat: int
    start: IntPair | None
    tables: Folder
    notes: tuple[str, ...]


def read_discard(request: Request) -> DiscardQuestion:
    dealt = in_order(parse_cards(text(request, "cards"), "the deal"))
    if len(dealt) != HOLD_SIZE + 2:
        raise InputError(f"discard needs the six cards dealt, such as A49QKK, not {len(dealt)}")
    check_cards(dealt, f"in {spell(dealt)}")
    score = read_score(request)
    given = read_seat(request, score)
    seat = PONE if given is None else given
    notes = ("Taking you as pone; add --dealer if it is your crib.",) * (given is None)
    return DiscardQuestion(
        dealt, seat, score.by_seat(seat) if score else None, folder(request), notes
    )


def read_question(request: Request) -> Question:
    for key in request:
        if key not in KEYS:
            raise unknown_name("key", key, KEYS)
    if request.get("hand") is None:
        raise InputError("--hand is needed: the four cards that you kept, such as A4KK")
    score, cut = read_score(request), _cut(request)
    objective = objective_named(word(request, "objective") or ("win" if score else "net"))
    if OBJECTIVES[objective].needs_score and score is None:
        raise InputError(f"--objective {objective} needs the board: add --score or --start-score")
    if score and cut is None:
        raise InputError("advice with a score needs --cut, since the shows depend on it")
    written = parse_play(text(request, "played"), Field("played"))
    hand, dead = cards(request, "hand"), cards(request, "dead")
    reading = read_position(hand, dead, cut, written, read_seat(request, score))
    start = None
    if score:
        start = score.by_seat(reading.position.seat)
        if text(request, "score").strip():
            start = board_at_start(start, reading.position)
        board_now(start, reading.position)  # refuses a game that is already won
    return Question(
        reading.position,
        read_opponent(request),
        objective,
        start,
        read_effort(request, DEFAULT_EFFORT),
        bool(switch(request, "balanced")),
        whole_number(request, "seed"),
        folder(request),
        _notes(reading),
    )


def _notes(reading: Reading) -> tuple[str, ...]:
    notes = [reading.on_owner, reading.on_last_go]
    if reading.seat_assumed:
        seat = reading.position.seat
        note = f"Taking you as {SEATS[seat]}; add --{SEATS[1 - seat]} if you are not."
        if reading.seat_matters:
            note += " That changes who played which card."
        notes.insert(0, note)
    return tuple(note for note in notes if note)


def read_opponent(request: Request) -> Opponent:
    """A style, or a person who already has a profile."""
    name = word(request, "opponent") or UNKNOWN
    if name in OPPONENTS:
        return adjusted(Opponent.named(name), request)
    person = find_person(text(request, "opponent"))
    if person is None:
        raise unknown_name("--opponent", name, [*OPPONENTS, *known_names()])
    return adjusted(person.evidence().opponent(person.name), request)


def adjusted(opponent: Opponent, request: Request) -> Opponent:
    """With the request's `slip` and `holds`, if it has them."""
    slip, holds = chance(request, "slip", opponent.slip), word(request, "holds") or opponent.holds
    return Opponent.named(UNKNOWN, slip, holds)._replace(name=opponent.name, shares=opponent.shares)


def read_effort(request: Request, default: int) -> int:
    effort = whole_number(request, "effort", most=MOST_EFFORT)
    return default if effort is None else effort


def _cut(request: Request) -> Card | None:
    cut = cards(request, "cut")
    if len(cut) > 1:
        raise InputError(f"--cut is one card, not {len(cut)}: {' '.join(map(str, cut))}")
    return cut[0] if cut else None


def read_score(request: Request) -> Score | None:
    given = [key for key in ("score", "start_score") if text(request, key).strip()]
    if len(given) > 1:
        raise InputError("give one of --score (the board now) and --start-score (before the cut)")
    return parse_score(text(request, given[0]), flag(given[0])) if given else None


def read_seat(request: Request, score: Score | None) -> int | None:
    dealer, pone = switch(request, "dealer"), switch(request, "pone")
    if dealer is None and pone is None:
        return score.seat if score else None
    if dealer == pone:
        raise InputError("give one of --dealer and --pone: you have one seat")
    seat = DEALER if dealer or pone is False else PONE
    if score:
        score.check_seat(seat)
    return seat
