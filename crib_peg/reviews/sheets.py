"""From the labelled parts of a typed deal to what is known of it."""

import re
from collections.abc import Sequence
from itertools import islice
from typing import NamedTuple

from crib_peg.cribbage.board import board_at_start
from crib_peg.cribbage.cards import BOTH_SEATS, DEALER, HOLD_SIZE, PONE, SEATS, Cards
from crib_peg.cribbage.deal import KnownDeal
from crib_peg.cribbage.deck import check_cards, matched, without
from crib_peg.cribbage.errors import InputError
from crib_peg.cribbage.notation.plays import read_position, read_without_hands
from crib_peg.cribbage.notation.scores import Score, check_unfinished, parse_score
from crib_peg.cribbage.notation.tokens import Written, parse_cards, parse_play
from crib_peg.cribbage.play import IntPair
from crib_peg.requests.wording import in_words
from crib_peg.reviews.layout import Part, find_drafts
from crib_peg.system.text import TextLine

_OWN_SCORE = re.compile(r"\(\s*\*?([0-9]{1,3})\s*\*?\s*\)[ :]*(.*)")
_WITH_DISCARDS = re.compile(r"([^()]+)\(([^()]+)\)\W*")


class ReadDeal(NamedTuple):
    deal: KnownDeal
    number: int
    me: int | None  # my seat, where the file says
    notes: tuple[str, ...] = ()


class _FieldError(InputError):
    def __init__(self, error: InputError, index: int) -> None:
        super().__init__(in_words(error))
        self.index = index


def read_sheet(
    lines: Sequence[TextLine], most: int | None
) -> tuple[list[ReadDeal], list[TextLine], int]:
    """The good deals, each bad line with its fault, and how many deals there were in all."""
    entries: list[ReadDeal] = []
    problems: list[TextLine] = []
    drafts = list(islice(find_drafts(lines, problems), most))
    for number, draft in enumerate(drafts, start=1):
        try:
            entries.append(_entry(draft.fields, number))
        except InputError as error:
            index = error.index if isinstance(error, _FieldError) else -1
            problems.append(TextLine(draft.lines[index], in_words(error)))
    return entries, sorted(problems), len(drafts)


class _Given:
    """What a deal's fields say, by whose hand it is: pone, dealer, hand (mine) or theirs."""

    def __init__(self, fields: list[Part]) -> None:
        self.kept: dict[str, Cards] = {}
        self.dead: dict[str, Cards] = {}
        self.dealt: dict[str, Cards] = {}
        self.seat: int | None = None
        self.cut: Cards = ()
        self.score: Score | None = None
        self.score_is_now = False  # rather than before the cut
        self.board: IntPair | None = None  # by seat, as in: dealer (95*)
        self.written: tuple[Written, ...] = ()
        owner = "hand"
        own_scores = {}
        for index, (key, value) in enumerate(fields):
            try:
                if key in SEATS and (found := _OWN_SCORE.fullmatch(value)):
                    own_scores[key], value = int(found[1]), found[2]
                    if len(own_scores) == len(SEATS):
                        self.board = (own_scores["pone"], own_scores["dealer"])
                        check_unfinished(self.board, "the score")
                if key == "score":
                    self.score_is_now = value.startswith("now")
                    self.score = parse_score(value.removeprefix("now").lstrip(" :"), "the score")
                elif key == "play":
                    self.written += parse_play(value, "the play")
                elif key in SEATS and not value.strip("-() "):
                    self.seat = SEATS.index(key)
                else:
                    owner = key if key in (*SEATS, "theirs", "hand") else owner
                    self._take_cards(key, owner, value)
            except InputError as error:
                raise _FieldError(error, index) from None

    def _take_cards(self, key: str, owner: str, value: str) -> None:
        if key == owner and (found := _WITH_DISCARDS.fullmatch(value)):
            self._take_cards(key, owner, found[1])
            self._take_cards("dead", owner, found[2])
            return
        cards = parse_cards(value, f"the {'hand' if key == owner else key}")
        sizes = {"cut": (1,), "dead": (2,), "dealt": (6,)}.get(key, (HOLD_SIZE, 6))
        if len(cards) not in sizes:
            raise InputError(f"{key} has {len(cards)} cards, not {' or '.join(map(str, sizes))}")
        if key == "cut":
            self.cut = cards
        else:
            {2: self.dead, HOLD_SIZE: self.kept, 6: self.dealt}[len(cards)][owner] = cards

    def cards(self, owner: str) -> tuple[Cards, Cards]:
        """The four kept and the two discarded, as far as they are known."""
        kept, dead = self.kept.get(owner, ()), self.dead.get(owner, ())
        if dealt := self.dealt.get(owner):
            if not (kept or dead):
                raise InputError("six cards are given: say which were kept, as in keep A4KK")
            kept = matched(dealt, kept) if kept else without(dealt, dead)
            dead = without(dealt, kept)
        return kept, dead


def _entry(fields: list[Part], number: int) -> ReadDeal:
    given = _Given(fields)
    cut, score = next(iter(given.cut), None), given.score
    mine, theirs = given.cards("hand"), given.cards("theirs")
    if score:
        score.check_seat(given.seat)
    me = given.seat
    if me is None and score:
        me = score.seat
    by_seat = [given.cards(name) for name in SEATS]
    notes: tuple[str, ...] = ()
    if mine[0] and me is None:
        reading = read_position(*mine, cut, given.written, None)
        me = reading.position.seat
        if reading.seat_assumed:
            notes = (f"Taking you as {SEATS[me]}.",)
    elif me is None and bool(by_seat[PONE][0]) != bool(by_seat[DEALER][0]):
        me = PONE if by_seat[PONE][0] else DEALER
    if me is not None:
        for seat, cards in ((me, mine), (1 - me, theirs)):
            by_seat[seat] = cards if cards[0] else by_seat[seat]
    hands, discards = zip(*by_seat, strict=True)
    check_cards([*hands[0], *hands[1], *discards[0], *discards[1], *given.cut], "in this deal")
    if any(hands):
        seat = PONE if hands[PONE] else DEALER
        reading = read_position(
            hands[seat], discards[seat], cut, given.written, seat, hands[1 - seat]
        )
    else:
        reading = read_without_hands(cut, given.written)
    start = given.board
    if score:
        start = score.by_seat(PONE if me is None else me)
    if start and given.score_is_now:
        start = board_at_start(start, reading.position)
    deal = KnownDeal(
        (hands[0], hands[1]), (discards[0], discards[1]), cut, reading.position.moves, start
    )
    for each in BOTH_SEATS:
        list(deal.views(each))  # for its errors
    if reading.on_owner:
        notes += (reading.on_owner,)
    if start and cut is None and given.written:
        notes += ("Without the cut, the play is judged by points.",)
    return ReadDeal(deal, number, me, notes)
