"""What the labelled parts of one deal say, before its play is shared between the players."""

import re
from collections.abc import Sequence

from crib_peg.cribbage.cards import DEALER, DEALT_SIZE, DISCARD_SIZE, HOLD_SIZE, SEATS, Card, Cards
from crib_peg.cribbage.deck import matched, without
from crib_peg.cribbage.errors import InputError, NotationError, quoted
from crib_peg.cribbage.notation.scores import Score, check_unfinished, parse_score
from crib_peg.cribbage.notation.tokens import LONGEST_TEXT, Written, parse_cards, parse_play
from crib_peg.cribbage.play import IntPair
from crib_peg.readers.labels import OWNERS, Part, with_owners
from crib_peg.requests.error_text import in_words

CRIB_SIZE = 2 * DISCARD_SIZE
_SIZES = {
    "cut": (1,),
    "dead": (DISCARD_SIZE,),
    "dealt": (DEALT_SIZE,),
    "crib": (DISCARD_SIZE, CRIB_SIZE),
} | dict.fromkeys(OWNERS, (HOLD_SIZE, DEALT_SIZE))
_OWN_SCORES = tuple(f"{seat}_score" for seat in SEATS)


class PartError(InputError):
    """A fault in one part of a deal."""

    def __init__(self, error: InputError, part: Part) -> None:
        super().__init__(in_words(error))
        self.part = part


class Given:
    """Cards are by their owner: pone, dealer, hand (mine) or theirs."""

    def __init__(self, parts: Sequence[Part]) -> None:
        self.kept: dict[str, Cards] = {}
        self.dead: dict[str, Cards] = {}
        self.dealt: dict[str, Cards] = {}
        self.partly_seen: dict[str, Cards] = {}  # as in 6-?-?-?
        self.unused: list[str] = []  # the text of cards that were only partly seen
        self.crib: Cards = ()  # where all four are given
        self.seat: int | None = None
        self.cut: Card | None = None
        self.score: Score | None = None
        self.score_is_now = False  # rather than before the cut
        self.own_scores: dict[int, int] = {}  # by seat, as in: dealer (95*)
        self.written: tuple[Written, ...] = ()
        self._seats = [part.key for part in parts if part.key in SEATS]  # as they are named
        for part, owner in with_owners(parts):
            try:
                self._take(part, owner)
            except InputError as error:
                raise PartError(error, part) from None

    @property
    def board(self) -> IntPair | None:
        """By seat, where each has its own score."""
        if len(self.own_scores) < len(SEATS):
            return None
        return self.own_scores[0], self.own_scores[1]

    def cards(self, owner: str) -> tuple[Cards, Cards]:
        """The four kept and the two discarded, as far as they are known."""
        kept, dead = self.kept.get(owner, ()), self.dead.get(owner, ())
        dealt = self.dealt.get(owner)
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
            raise remark_error(part)
        if key == "play":
            self.written += parse_play(text, "the play")
        elif key == "seat":
            self._take_seat(text)
        elif key in ("score", "score_now"):
            score = parse_score(text.lstrip(": "), "the score")
            if self.score not in (None, score):
                raise _given_twice("the score")
            self.score, self.score_is_now = score, key == "score_now"
        elif key in _OWN_SCORES:
            self._take_own_score(_OWN_SCORES.index(key), text)
        else:
            self._take_cards(key, owner, text)

    def _take_seat(self, name: str) -> None:
        if name not in SEATS:
            raise NotationError(f"the seat is pone or dealer, not {quoted(name)}")
        if self.seat not in (None, SEATS.index(name)):
            raise InputError("pone and dealer are both named with no cards: name only your seat")
        self.seat = SEATS.index(name)

    def _take_own_score(self, seat: int, text: str) -> None:
        digits = text.strip("* ")
        if not (digits.isascii() and digits.isdigit()):
            raise NotationError(f"cannot read {quoted(text)} as {SEATS[seat]}'s score")
        if "*" in text and seat != DEALER:
            raise InputError("pone's score has a *, which marks the dealer")
        self.own_scores[seat] = int(digits)
        if self.board:
            check_unfinished(self.board, "the score")

    def _take_cards(self, key: str, owner: str, text: str) -> None:
        name = "the hand" if key in OWNERS else f"the {key}"
        sizes = _SIZES[key]
        cards = parse_cards(text, name, sizes)
        if "?" in text and key == "crib" and self._take_half_crib(text, cards):
            return
        if "?" in text and len(cards) not in sizes and len(cards) + text.count("?") in sizes:
            if key in OWNERS:
                self.partly_seen[owner] = cards
            if cards:
                self.unused.append(text)
            return
        if len(cards) not in sizes:
            raise InputError(f"{key} has {len(cards)} cards, not {' or '.join(map(str, sizes))}")
        if key == "cut":
            if self.cut not in (None, cards[0]):
                raise _given_twice(name)
            self.cut = cards[0]
        elif key == "crib" and len(cards) == CRIB_SIZE:
            self.crib = cards
        elif len(cards) == DISCARD_SIZE:
            _set_once(self.dead, owner, cards, "a discard")
        elif len(cards) == HOLD_SIZE:
            _set_once(self.kept, owner, cards, name)
        else:
            _set_once(self.dealt, owner, cards, name)

    def _take_half_crib(self, text: str, cards: Cards) -> bool:
        """A diagram has the discards of its upper hand above those of its lower."""
        unseen = [sign == "?" for sign in re.findall(r"\?|[^\s,?-]+", text)]
        if len(self._seats) != len(SEATS) or len(cards) != DISCARD_SIZE:
            return False
        if len(unseen) != CRIB_SIZE or unseen[0] != unseen[1]:
            return False
        _set_once(self.dead, self._seats[unseen[0]], cards, "a discard")
        return True


def remark_error(part: Part) -> InputError:
    if len(part.text) > LONGEST_TEXT:
        return NotationError(f"the line is longer than the limit of {LONGEST_TEXT:,} characters")
    return NotationError(
        "cannot read this line: label its cards or score, as in cut 5, or start it with #"
    )


def same_ranks(cards: Cards, others: Cards) -> bool:
    return sorted(card.rank for card in cards) == sorted(card.rank for card in others)


def _set_once(by_owner: dict[str, Cards], owner: str, cards: Cards, name: str) -> None:
    if not same_ranks(by_owner.get(owner, cards), cards):
        raise _given_twice(name)
    by_owner[owner] = cards


def _given_twice(name: str) -> InputError:
    return InputError(
        f"{name} is given twice: say whose each is, and start each deal on a new line"
    )
