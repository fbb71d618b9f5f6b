"""Work out whose card is whose in a written play, where gos and seats are mostly left unsaid."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cache, reduce
from itertools import combinations, takewhile
from typing import Any, NamedTuple

from crib_peg.cribbage.cards import DEALER, HOLD_SIZE, PONE, SEATS, Card, Cards, in_order, spell
from crib_peg.cribbage.deck import check_cards, without
from crib_peg.cribbage.errors import Field, IllegalError, RenegeError, Source
from crib_peg.cribbage.notation.play_grammar import Written
from crib_peg.cribbage.play import ALWAYS_ROOM, GO, PlayState
from crib_peg.cribbage.position import Move, Position
from crib_peg.cribbage.sentences import Sentence, mark


class Reading(NamedTuple):
    position: Position
    unwritten: int = 0  # the opponent's gos that had to be supplied
    seat_assumed: bool = False  # the play is legal from either seat
    seat_matters: bool = False  # and the other seat would change who played which card
    # A note on each other thing that was assumed, if it was:
    on_owner: str = ""  # of a card that either player could have put down
    on_last_go: str = ""
    assumed_moves: int = 0  # the last moves, which are there only because of that go
    rivals: tuple["Reading", ...] = ()  # the other legal readings, likeliest first

    @property
    def given_moves(self) -> tuple[Move, ...]:
        """Those that were written, or that the writing implies."""
        moves = self.position.moves
        return moves[: len(moves) - self.assumed_moves]

    def without_assumed_go(self) -> "Reading":
        """With the play stopped where the writing stops, which may be on their turn."""
        whole = self.position
        start = Position.start(whole.seat, whole.hand, whole.dead, whole.cut)
        position = reduce(Position.after, (move.card for move in self.given_moves), start)
        return self._replace(position=position, on_last_go="", assumed_moves=0)


class _Refusal(NamedTuple):
    """Why one way of reading failed. The one that got furthest on fewest guesses is reported."""

    progress: float
    unwritten: int
    at: int  # the index of the card or go at fault
    error: IllegalError


def write_play(moves: Sequence[Move]) -> str:
    """Moves in a form that has one reading only."""
    return " ".join(f"{SEATS[move.seat][0]}:{move.card}" if move.card else "go" for move in moves)


def write_position(position: Position) -> dict[str, Any]:
    """As the keywords of `advise`."""
    return {
        "hand": spell(position.hand),
        "dead": spell(position.dead),
        "cut": str(position.cut or ""),
        "played": write_play(position.moves),
        "dealer": position.seat == DEALER,
    }


def write_entries(moves: Sequence[Move], me: int) -> list[str]:
    """Moves as a player would tap them in. A go is left out wherever the next card implies it."""
    entries = [write_play([move]) for move in moves if move.card]
    last_gos = takewhile(lambda move: move.card is None, reversed(moves))
    if any(move.seat != me for move in last_gos):
        entries.append(f"{SEATS[1 - me][0]}:go")
    return entries


def read_position(
    hand: Cards,
    dead: Cards,
    cut: Card | None,
    written: Sequence[Written],
    seat: int | None,
    theirs: Cards = (),
) -> Reading:
    """The position that a written play leads to, with a note for each thing assumed.

    Their hand, where it is known afterwards, settles what would otherwise be assumed.
    """
    seats = (PONE, DEALER) if seat is None else (seat,)
    readers = [_Reader(Position.start(each, hand, dead, cut), written, theirs) for each in seats]
    found = [reading for reader in readers if (reading := reader.best())]
    if not found:
        furthest = max(reader.refusal.progress for reader in readers)
        why = [r.reason(Field("played")) for r in readers if r.refusal.progress == furthest]
        if str(why[0]) == str(why[-1]):
            raise why[0]
        raise IllegalError("as pone, ", why[PONE], "\nas dealer, ", why[DEALER])
    chosen = min(found, key=lambda reading: not reading.position.my_turn)
    if len(found) == 1:
        return chosen
    owners = {tuple(move.seat for move in each.position.moves if move.card) for each in found}
    (other,) = (each for each in found if each is not chosen)
    rivals = (*chosen.rivals, other, *other.rivals)
    return chosen._replace(seat_assumed=True, seat_matters=len(owners) > 1, rivals=rivals)


def read_on(position: Position, written: Sequence[Written], source: Source) -> Position:
    """The position after more of a play that is going on, so that their go may yet be said."""
    reader = _Reader(position, written, (), going_on=True)
    if reading := reader.best():
        return reading.position
    gos = [move.total for move in position.moves if not move.card and move.seat != position.seat]
    furthest = reader.refusal
    for progress, _, _, error in reader.refusals:  # a renege comes first, even past an unsaid go
        if progress == furthest.progress and isinstance(error, RenegeError) and error.at in gos:
            raise error
    raise furthest.error if len(written) == 1 else reader.reason(source)


def read_without_hands(cut: Card | None, written: Sequence[Written]) -> Reading:
    """A play in which one player put down all four cards, as that player saw it.

    Of the legal readings, it is the nearest to strict turns.
    """
    cards = [item.card for item in written if item.card]
    if len(cards) not in (2 * HOLD_SIZE - 1, 2 * HOLD_SIZE):
        mend = "give all eight, or a hand, as in pone A4KK"
        raise IllegalError(f"the play has {len(cards)} cards: {mend}")
    check_cards(cards, "in the play")
    found, refusals = [], []
    shares = _ways_to_share(len(cards))
    # Most are quickly seen to be illegal. If all are, they are read for the sake of the error.
    for places, seat in [each for each in shares if _takes_turns(cards, *each)] or shares:
        try:
            found.append(read_position(tuple(cards[at] for at in places), (), cut, written, seat))
        except IllegalError as error:
            refusals.append(error)
    if not found:
        raise refusals[0]
    first, *others = dict.fromkeys(spell(in_order(r.position.played_by(PONE))) for r in found)
    note = Sentence(
        f"Reading pone's cards as {mark(first)}. After an unwritten go they could be "
        f"{' or '.join(map(mark, others))}: if so, give a hand, or write the go."
    )
    return Reading(found[0].position, on_owner=note if others else "")


@cache
def _ways_to_share(cards: int) -> list[tuple[tuple[int, ...], int]]:
    """The places of one player's four among so many cards, and their seat. Likeliest first."""
    ways = []
    for places in combinations(range(cards), HOLD_SIZE):
        opening = [place for place in places if place < 3]  # before which nobody can say go
        if opening == [0, 2] or (opening == [1] and cards < 2 * HOLD_SIZE):
            ways.append((places, DEALER if places[0] else PONE))
    return sorted(ways, key=lambda way: sum(abs(at - 2 * turn) for turn, at in enumerate(way[0])))


def _takes_turns(cards: Sequence[Card], places: tuple[int, ...], seat: int) -> bool:
    """Whether some gos let this seat play the cards at these places, and the other the rest."""
    play = PlayState()
    for place, card in enumerate(cards):
        owner = seat if place in places else 1 - seat
        while play.turn != owner or not play.allows(card.rank):
            if not play.allows(GO):
                return False
            play = play.after(GO)[0]
        play = play.after(card.rank)[0]
    return True


class _Reader:
    """Tries every way to share a written play between the players, from one seat."""

    def __init__(
        self, start: Position, written: Sequence[Written], theirs: Cards, *, going_on: bool = False
    ) -> None:
        self.start, self.theirs, self._going_on = start, theirs, going_on
        self.written = [  # two players can say go in a row, and any more is emphasis
            item
            for index, item in enumerate(written)
            if index < 2 or any(each.card for each in written[index - 2 : index + 1])
        ]
        self.refusals: list[_Refusal] = []

    @property
    def refusal(self) -> _Refusal:
        return min(self.refusals, key=lambda each: (-each.progress, each.unwritten))

    def reason(self, source: Source) -> IllegalError:
        """The refusal, with the card or go of `source` that it is about."""
        _, _, index, error = self.refusal
        number = sum(item.card is not None for item in self.written[: index + 1])
        if card := self.written[index].card:
            return IllegalError(f"card {number} of ", source, f" ({mark(card)}): ", error)
        if number:
            return IllegalError(f"the go after card {number}: ", error)
        return IllegalError("the go that starts ", source, ": ", error)

    def best(self) -> Reading | None:
        readings = sorted(self._read(Reading(self.start), 0), key=lambda each: each.unwritten)
        if not readings:
            return None
        best = readings[0]._replace(rivals=tuple(readings[1:]))
        for other in best.rivals:
            if note := _other_reading(best.position, other.position):
                return best._replace(on_owner=note)
        return best

    def _read(self, reading: Reading, index: int) -> Iterator[Reading]:
        position, play = reading.position, reading.position.play
        item = self.written[index] if index < len(self.written) else None
        if position.my_turn and not position.playable:
            if item is not None and item.card is None and item.seat != 1 - position.seat:
                index += 1  # my go was written
            yield from self._read(reading._replace(position=position.after(None)), index)
        elif item is None:
            yield from self._finish(reading)
        elif item.card is None:
            yield from self._read_move(reading, index)
            # People also write "go" for the point itself, and for a player who cannot be on turn.
            idle = play.total > ALWAYS_ROOM and (play.passed or not play.left[1 - play.turn])
            if position.moves and (idle or not play.pile):
                yield from self._read(reading._replace(unwritten=reading.unwritten + 1), index + 1)
        else:
            if self._points_agree(reading, index):
                yield from self._read_move(reading, index)
            if after_go := self._their_go(position):
                yield from self._read(Reading(after_go, reading.unwritten + 1), index)

    def _read_move(self, reading: Reading, index: int) -> Iterator[Reading]:
        """With the card or go at this index made by the player on turn."""
        position, (card, seat, total, _) = reading.position, self.written[index]
        play = position.play
        try:
            if seat not in (None, play.turn) and not (card and play.over):
                raise IllegalError(f"it is {SEATS[play.turn]}'s turn")
            after = self._after(position, card)
        except IllegalError as error:
            is_whose_turn = position.my_turn if seat is None else seat != play.turn
            hint = _why(position) if card and is_whose_turn else ""
            self._refuse(reading, index, index, IllegalError(error, hint) if hint else error)
            return
        if total in (None, count := after.moves[-1].total):
            yield from self._read(reading._replace(position=after), index + 1)
        else:
            self._refuse(reading, index + 0.5, index, f"the count is {count}, not {total}")

    def _finish(self, reading: Reading) -> Iterator[Reading]:
        position, end = reading.position, len(self.written)
        ended = []  # the reading in which they go on to say go, if they can
        if after_go := self._their_go(position):
            note = f"The play stops on their turn at {position.play.total}: taking it as their go."
            ended = list(self._read(Reading(after_go, reading.unwritten, on_last_go=note), end))
        if self._going_on or not after_go:
            if ended or self._points_agree(reading, end):  # with the go, or not
                yield reading
        elif ended and self._points_agree(reading, end):
            (last,) = ended
            yield last._replace(assumed_moves=len(last.position.moves) - len(position.moves))
        else:  # the points written for the last card include the go
            yield from ended

    def _refuse(self, reading: Reading, progress: float, at: int, why: str | IllegalError) -> None:
        error = IllegalError(why) if isinstance(why, str) else why
        self.refusals.append(_Refusal(progress, reading.unwritten, at, error))

    def _after(self, position: Position, card: Card | None) -> Position:
        after = position.after(card)
        if self.theirs and not position.my_turn:
            held = without(self.theirs, position.shown)
            fitting = [each for each in held if position.play.fits(each.rank)]
            if card is None and fitting:
                raise IllegalError(f"that is a renege: the {mark(fitting[0])} fits")
            try:
                without(self.theirs, after.shown)
            except IllegalError:
                who = SEATS[1 - position.seat]
                raise IllegalError(f"it is {who}'s turn, who holds {mark(spell(held))}") from None
        return after

    def _their_go(self, position: Position) -> Position | None:
        """The position after the opponent's go, if they are on turn and could say it."""
        if not position.my_turn and position.play.allows(GO):
            with suppress(IllegalError):
                return self._after(position, None)
        return None

    def _points_agree(self, reading: Reading, index: int) -> bool:
        """Check the points written for the latest card, now that its go is settled."""
        earlier = [at for at in range(index) if self.written[at].card]
        if not earlier or (claimed := self.written[earlier[-1]].points) is None:
            return True
        moves = reading.position.moves
        move = next(move for move in reversed(moves) if move.card)
        earned_go = moves[-1].card is None and not reading.position.play.pile
        go_apart = earlier[-1] + 1 < index or bool(reading.on_last_go)
        if claimed == move.points or (earned_go and go_apart and claimed == move.points - 1):
            return True
        right = f"({move.total}-{move.points})"
        if earned_go:
            right += " with the go"
        reason = f"it scores {right}, not ({move.total}-{claimed})"
        if claimed == move.points + 1 and reading.position.my_turn and reading.position.play.pile:
            reason += f": there is no go while your {mark(reading.position.playable[0])} fits"
        self._refuse(reading, index - 0.25, earlier[-1], reason)
        return False


def _why(position: Position) -> str:
    """The reason for a lead, which is where written plays most often go wrong."""
    play, rule = position.play, "whoever takes the go or 31 does not lead"
    if not position.moves:
        return "; pone leads"
    if not play.pile:
        return f"; {rule}" if all(play.left) else ""
    lead = position.moves[-1]
    could_be_mine = any(card.rank == lead.action for card in position.held)
    if len(play.pile) == 1 and len(position.moves) > 1 and position.my_turn and could_be_mine:
        return f"; the {mark(lead.card)} before it is not yours, since {rule}"
    return ""


def _other_reading(chosen: Position, other: Position) -> str | None:
    """A note on the first card that the two readings give to different players."""
    cards = [[move for move in each.moves if move.card] for each in (chosen, other)]
    for number, (taken, passed_over) in enumerate(zip(*cards, strict=True), start=1):
        if (taken.seat, taken.total) != (passed_over.seat, passed_over.total):
            whose = {chosen.seat: "yours", 1 - chosen.seat: "theirs"}
            spelled = write_play(other.moves).removesuffix(" go").removesuffix(" go")
            return Sentence(
                f"Reading card {number} ({mark(taken.card)}) as {whose[taken.seat]}. "
                f'If it was {whose[passed_over.seat]}, after a go, write "{spelled}".'
            )
    return None
