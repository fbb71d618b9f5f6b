"""From the labelled parts of a deal, typed or in a spreadsheet, to what is known of it."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from enum import Enum, auto
from functools import partial
from itertools import chain

from crib_peg.cribbage.board import board_at_start
from crib_peg.cribbage.cards import (
    BOTH_SEATS,
    DEALER,
    DEALT_SIZE,
    DISCARD_SIZE,
    HOLD_SIZE,
    PONE,
    SEATS,
    Card,
    Cards,
    spell,
)
from crib_peg.cribbage.deal import KnownDeal
from crib_peg.cribbage.deck import check_cards, matched, without
from crib_peg.cribbage.errors import IllegalError, InputError, NotationError, quoted
from crib_peg.cribbage.notation.play_grammar import Written
from crib_peg.cribbage.notation.plays import Reading, read_position, read_without_hands
from crib_peg.cribbage.notation.tokens import (
    LONGEST_TEXT,
    Score,
    check_unfinished,
    parse_cards,
    parse_play,
    parse_score,
)
from crib_peg.cribbage.play import IntPair
from crib_peg.cribbage.sentences import Sentence, mark, marked
from crib_peg.readers.labels import OWNERS, Part, count_cards, with_owners
from crib_peg.requests.deals import BadLine, ReadDeal

CRIB_SIZE = 2 * DISCARD_SIZE
_SIZES = {
    "cut": (1,),
    "dead": (DISCARD_SIZE,),
    "dealt": (DEALT_SIZE,),
    "crib": (DISCARD_SIZE, CRIB_SIZE),
} | dict.fromkeys(OWNERS, (HOLD_SIZE, DEALT_SIZE))
_OWN_SCORES = tuple(f"{seat}_score" for seat in SEATS)
_MY_SCORES = ("hand_score", "theirs_score")

_BySeat = tuple[Cards, Cards]


class _Evidence(Enum):
    """How my seat is known."""

    SURE = auto()  # it is said, or the play allows no other
    LONE_HAND = auto()  # only one hand is given, by its seat
    NONE = auto()


class PartError(InputError):
    """A fault in one part of a deal."""

    def __init__(self, part: Part, fault: str) -> None:
        super().__init__(fault)
        self.part = part


class Given:
    """What the parts of one deal say, before its play is shared between the players.

    Cards are kept by their owner: pone, dealer, hand (mine) or theirs.
    """

    def __init__(self, parts: Sequence[Part]) -> None:
        self._cards: dict[tuple[str, int], Cards] = {}  # by owner, and by how many they are
        self.partly_seen: dict[str, Cards] = {}  # as in 6-?-?-?
        self.unused: dict[str, Cards] = {}  # any cards that were only partly seen, by their text
        self.crib: Cards = ()  # where all four are given
        self.seat: int | None = None
        self.cut: Card | None = None
        self.score: Score | None = None
        self.score_is_now = False  # rather than before the cut
        self.own_scores: dict[int, int] = {}  # by seat, as in: dealer (95*)
        self._my_scores: dict[str, Part] = {}  # mine and theirs, where each is given by its owner
        self.written: tuple[Written, ...] = ()
        self._seats = [part.key for part in parts if part.key in SEATS]  # as they are named
        for part, owner in with_owners(parts):
            try:
                self._take(part, owner)
            except InputError as error:
                raise PartError(part, error.in_words()) from None
        if len(self._my_scores) == 1:
            raise PartError(self._my_scores.popitem()[1], "the other player's score is missing")

    @property
    def speaks_of_me(self) -> bool:
        """Whether any cards or score are given as mine or theirs, and not by seat."""
        return bool(self._my_scores) or any(owner not in SEATS for owner, _ in self._cards)

    @property
    def board(self) -> IntPair | None:
        """By seat, where each has its own score."""
        scores = self.own_scores
        return (scores[PONE], scores[DEALER]) if len(scores) == len(SEATS) else None

    def cards(self, owner: str) -> tuple[Cards, Cards]:
        """The four kept and the two discarded, as far as they are known."""
        sizes = (HOLD_SIZE, DISCARD_SIZE, DEALT_SIZE)
        kept, dead, dealt = (self._cards.get((owner, size), ()) for size in sizes)
        if not dealt:
            return kept, dead
        if not (kept or dead):
            raise InputError("six cards are given: say which were kept, as in keep A4KK")
        without(dealt, kept + dead)  # for its errors
        kept = matched(dealt, kept) if kept else without(dealt, dead)
        return kept, without(dealt, kept)

    def _take(self, part: Part, owner: str) -> None:
        key, text = part.key, part.text
        if key == "remark":
            raise NotationError(remark_fault(part))
        if key == "play":
            self.written += parse_play(text, "the play")
        elif key == "seat":
            if self.seat not in (None, SEATS.index(text)):
                raise InputError(
                    "pone and dealer are both named with no cards: name only your seat"
                )
            self.seat = SEATS.index(text)
        elif key in ("score", "score_now"):
            self._take_score(text.lstrip(": "), is_now=key == "score_now")
        elif key in _MY_SCORES:
            if self._my_scores.setdefault(key, part).text != text:
                raise _given_twice("the score")
            if len(self._my_scores) == len(_MY_SCORES):
                self._take_score(" to ".join(self._my_scores[each].text for each in _MY_SCORES))
        elif key in _OWN_SCORES:
            self._take_own_score(_OWN_SCORES.index(key), text)
        else:
            self._take_cards(key, owner, text)

    def _take_score(self, text: str, *, is_now: bool = False) -> None:
        score = parse_score(text, "the score")
        if self.score not in (None, score):
            raise _given_twice("the score")
        self.score, self.score_is_now = score, is_now

    def _take_own_score(self, seat: int, text: str) -> None:
        digits = text.strip("* ")
        if not (digits.isascii() and digits.isdigit()):
            raise NotationError(f"cannot read {quoted(text)} as {SEATS[seat]}'s score")
        if "*" in text and seat != DEALER:
            raise InputError("pone's score has a *, which marks the dealer")
        if self.own_scores.setdefault(seat, int(digits)) != int(digits):
            raise _given_twice(f"{SEATS[seat]}'s score")
        if self.board:
            check_unfinished(self.board, "the score")

    def _take_cards(self, key: str, owner: str, text: str) -> None:
        if key in SEATS and text.istitle() and text.isalpha() and not count_cards(text):
            mend = f"to say who was {key}, write me or them"
            raise NotationError(f"{quoted(text)} is not a hand: {mend}")
        sizes = _SIZES[key]
        cards = parse_cards(text, "the hand" if key in OWNERS else f"the {key}", sizes)
        if key == "crib" and len(cards) == DISCARD_SIZE:
            owner = self._thrower(text) or owner
        if len(cards) not in sizes:
            if len(cards) + text.count("?") not in sizes:
                expected = " or ".join(map(str, sizes))
                raise InputError(f"{key} has {len(cards)} cards, not {expected}")
            self.unused[text] = cards
            if key in OWNERS:
                self.partly_seen[owner] = cards
        elif key == "cut":
            if self.cut not in (None, cards[0]):
                raise _given_twice("the cut")
            self.cut = cards[0]
        elif key == "crib" and len(cards) == CRIB_SIZE:
            if not same_ranks(self.crib or cards, cards):
                raise _given_twice("the crib")
            self.crib = cards
        elif same_ranks(self._cards.get((owner, len(cards)), cards), cards):
            self._cards[owner, len(cards)] = cards
        else:
            raise _given_twice("a discard" if len(cards) == DISCARD_SIZE else "the hand")

    def _thrower(self, crib: str) -> str | None:
        """A diagram has the discards of its upper hand above those of its lower, as in 9-Q ?-?."""
        unseen = [sign == "?" for sign in re.findall(r"\?|[^\s,?-]+", crib)]
        is_half_seen = len(unseen) == CRIB_SIZE and any(unseen) and unseen[0] == unseen[1]
        return self._seats[unseen[0]] if is_half_seen and len(self._seats) == len(SEATS) else None


def remark_fault(part: Part) -> str:
    if len(part.text) > LONGEST_TEXT:
        return f"the line is longer than the limit of {LONGEST_TEXT:,} characters"
    mend = "label its cards, score or seat, as in cut 5 or I was pone, or start it with #"
    return f"cannot read this line: {mend}"


def same_ranks(cards: Cards, others: Cards) -> bool:
    return sorted(card.rank for card in cards) == sorted(card.rank for card in others)


def _given_twice(name: str) -> InputError:
    mend = "say whose each is, and start each deal on a new line"
    return InputError(f"{name} is given twice: {mend}")


def read_deal(parts: Sequence[Part], usual_seat: int | None = None) -> ReadDeal:
    """`usual_seat` is mine, unless the deal says otherwise.

    The deal is numbered 0, and its source is left for the caller to fill in.
    """
    given = Given(parts)
    me, evidence = _my_seat(given)
    if evidence is _Evidence.NONE and usual_seat is not None:
        me, evidence = usual_seat, _Evidence.SURE
    hands, discards = _cards_by_seat(given, me)
    if any(hands):
        seat = PONE if hands[PONE] else DEALER
        theirs = hands[1 - seat]
        reading = read_position(hands[seat], discards[seat], given.cut, given.written, seat, theirs)
    else:
        reading = read_without_hands(given.cut, given.written)
    deal = KnownDeal(hands, discards, given.cut, reading.position.moves, _start(given, me, reading))
    for seat, name in enumerate(SEATS):
        list(deal.views(seat))  # for its errors
        seen = given.partly_seen.get(name, ())
        played = Counter(card.rank for card in reading.position.played_by(seat))
        if (played | Counter(card.rank for card in seen)).total() > HOLD_SIZE:
            cards = mark(spell(seen))
            raise IllegalError(f"{name}'s {cards} and the play make more than four cards")
    notes = tuple(filter(None, (reading.on_owner, *_notes(parts, given, deal))))
    entry = ReadDeal(deal, 0, me, notes, assumed_moves=reading.assumed_moves)
    if evidence is _Evidence.NONE:
        return entry._replace(needs_seat=given.speaks_of_me, read_as=partial(read_deal, parts))
    return entry._replace(is_lone_hand=evidence is _Evidence.LONE_HAND)


def _notes(parts: Sequence[Part], given: Given, deal: KnownDeal) -> Iterator[str]:
    """On what was given but cannot be used, or could have meant something else."""
    if deal.start and given.cut is None and given.written:
        yield "Without the cut, the play is judged by points."
    if given.own_scores and not deal.start:
        yield "With only one player's score, it is judged by points."
    numbers = [part for part in parts if part.key == "dead" and part.text.isdigit()]
    bracketed = [f"({part.text})" for part in numbers if f"({part.text})" in part.line.text]
    if bracketed and not deal.start:
        yield f"Reading {' and '.join(bracketed)} as discards. A score goes before the cards."
    played = {move.action for move in deal.moves}
    if unused := [text for text, seen in given.unused.items() if {c.rank for c in seen} - played]:
        yield f"Cards that are only partly seen are not used: {', '.join(map(quoted, unused))}."
    if given.crib and not any(deal.discards):
        yield "The crib does not say who threw what, so the discards are not judged."
    for seat, discards in enumerate(deal.discards):
        if discards and not deal.hand(seat):
            yield Sentence(f"Without {SEATS[seat]}'s hand, {mark(spell(discards))} is not judged.")


def try_deal(parts: Sequence[Part], *, needs_play: bool = False) -> ReadDeal | BadLine:
    """Any problem is placed at the part at fault, or else at the deal's play."""
    try:
        read = read_deal(parts)
        if needs_play and not read.deal.moves and not any(read.deal.discards):
            raise InputError("this deal has no play")
        return read
    except InputError as error:
        play = next((part for part in parts if part.key == "play"), parts[0])
        return bad_part(error.part if isinstance(error, PartError) else play, error.in_words())


def bad_part(part: Part, fault: str) -> BadLine:
    where = f"cell {part.cell}, {quoted(part.text)}" if part.cell else quoted(part.line.text)
    return BadLine(part.line.number, Sentence(f"{marked(fault)} (in {where})"))


def _my_seat(given: Given) -> tuple[int | None, _Evidence]:
    """With no evidence, it is the seat that advice would take for these cards, or else None."""
    if given.score and given.score.seat is not None:
        given.score.check_seat(given.seat)
        return given.score.seat, _Evidence.SURE
    if given.seat is not None:
        return given.seat, _Evidence.SURE
    named = [seat for seat in BOTH_SEATS if given.cards(SEATS[seat])[0]]
    mine, my_discards = given.cards("hand")
    theirs, their_discards = given.cards("theirs")
    for seat in named:
        if same_ranks(given.cards(SEATS[seat])[0], mine):
            return seat, _Evidence.SURE
        if same_ranks(given.cards(SEATS[seat])[0], theirs):
            return 1 - seat, _Evidence.SURE
    if len(named) == 1:
        return (1 - named[0], _Evidence.SURE) if mine else (named[0], _Evidence.LONE_HAND)
    if mine:
        reading = read_position(mine, my_discards, given.cut, given.written, None, theirs)
        me = reading.position.seat
    elif theirs:
        reading = read_position(theirs, their_discards, given.cut, given.written, None)
        me = 1 - reading.position.seat
    else:
        return None, _Evidence.NONE
    return me, _Evidence.NONE if reading.seat_assumed else _Evidence.SURE


def _cards_by_seat(given: Given, me: int | None) -> tuple[_BySeat, _BySeat]:
    """The hands, and the discards."""
    hands, discards = [], []
    for seat in BOTH_SEATS:
        kept, dead = given.cards(SEATS[seat])
        if me is not None:
            also_kept, also_dead = given.cards("hand" if seat == me else "theirs")
            kept, dead = _agreed(kept, also_kept, seat), _agreed(dead, also_dead, seat)
        hands.append(kept)
        discards.append(dead)
    if given.crib:
        try:
            rest = without(given.crib, discards[PONE] + discards[DEALER])
        except IllegalError:
            raise IllegalError(f"the crib {mark(spell(given.crib))} lacks a discard") from None
        if any(discards):
            discards = [dead or rest for dead in discards]
    check_cards([card for card in chain(*hands, *discards, [given.cut]) if card], "in this deal")
    return (hands[PONE], hands[DEALER]), (discards[PONE], discards[DEALER])


def _agreed(cards: Cards, others: Cards, seat: int) -> Cards:
    if cards and others and not same_ranks(cards, others):
        both = f"{mark(spell(cards))} and {mark(spell(others))}"
        raise InputError(f"{SEATS[seat]} is given both {both}")
    return others or cards


def _start(given: Given, me: int | None, reading: Reading) -> IntPair | None:
    """The board before the cut, by seat."""
    if given.score is None:
        return given.board
    board = given.score.by_seat(PONE if me is None else me)
    if given.score_is_now:
        return board_at_start(board, reading.position)
    if given.board not in (None, board):
        raise InputError("the score does not agree with those beside pone and dealer")
    return board
