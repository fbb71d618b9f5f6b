"""The grammar of a play. Whose card is whose, and whether the play is legal, are left for later.

play   = { [seat] (card | "go") { figure | remark | "(" { figure | remark | "go" } ")" } }
figure = count [("-" | "for") points] | ("for" | "+" | "pegs") points | points "points"
remark = "pair" | "run" ["of" number] | "last card"

A number after a card can be another card, the count or the points. The words and punctuation
round it decide, helped by the running count. Where they cannot, the play is refused.
"""

import re
from collections.abc import Sequence
from enum import Enum, auto
from functools import partial
from typing import NamedTuple

from crib_peg.cribbage.cards import DEALER, PONE, VALUES, Card
from crib_peg.cribbage.errors import AmbiguousError, InputError, NotationError, Source
from crib_peg.cribbage.notation.hand_grammar import (
    COURT_NUMBERS,
    Parser,
    drop_articles,
    either,
    quantity,
    spaced,
)
from crib_peg.cribbage.notation.lexer import Kind, Token, doubt, scan
from crib_peg.cribbage.play import ALWAYS_ROOM, LIMIT, card_points

_MEND = "write the play like 8 J 6 5 A A (31-4) 2"
_REMARKS = ("pair", "run", "last")
_ARROW = re.compile("[>→⇒:]")
_ARTICLE_AND_CAPITAL = re.compile(r"\s*a\s+[TJQK]\S*\s*")  # an ace would be a capital too
_JOINS_POINTS = ("-", "--", "/", ":")  # 15-2
_BRACKETED_FIGURES = re.compile(r"\[(\s*[0-9]{1,2}(?:\s*(?:-|for)\s*[0-9]{1,2})?\s*)\]")
_COUNTS = range(max(VALUES) + 1, LIMIT + 1)  # those that no single card could be
_TWO_CARDS = range(22, 30)  # as likely to be a 2 and another card
_SURE_COUNTS = frozenset(_COUNTS) - {*_TWO_CARDS, *COURT_NUMBERS}
_NEVER_POINTS = frozenset([10, 11, *range(15, LIMIT + 1)])


class Written(NamedTuple):
    """A card or go of the play, with what was written beside it."""

    card: Card | None  # None is a go
    seat: int | None = None
    total: int | None = None
    points: int | None = None

    def __str__(self) -> str:
        return f"{self.card or 'go'}" + (f" ({self.total})" if self.total else "")


class Transcript:
    """A play as far as it has been read, with the count that it may have reached.

    Gos are mostly left out, so above 21 the next card may or may not start a new count.
    """

    def __init__(self, pile: tuple[int, ...]) -> None:
        """`pile` is the ranks that are already on the count."""
        self.written: list[Written] = []
        self.error: InputError | None = None  # that stopped the reading
        self.ends_on_bare_count = False  # one outside parentheses, with no points after it
        self.latest: int | None = None  # the index of the latest card
        self._piles = {pile: sum(VALUES[rank] for rank in pile)}  # each with its count
        self._counts_fit = True
        self._checks_points = True  # of the latest card
        self._counted_after_go = False

    @property
    def adds_up(self) -> bool:
        """Whether it was read, and each count in it is one that the cards can make."""
        return self._counts_fit and self.error is None

    @property
    def cards(self) -> list[Card]:
        return [item.card for item in self.written if item.card]

    @property
    def possible_counts(self) -> set[int]:
        return set(self._piles.values())

    @property
    def possible_points(self) -> set[int]:
        """What the latest card may have pegged, with or without a go, if anything."""
        points = set()
        for pile, total in self._piles.items():
            points.add(own := card_points(pile, total))
            if ALWAYS_ROOM < total < LIMIT:
                points.add(own + 1)
        return points - {0}

    @property
    def ends_on_pair_or_run(self) -> bool:
        return any(card_points(pile, 0) for pile in self._piles)

    @property
    def ends_on_go(self) -> bool:
        return bool(self.written) and self.written[-1].card is None

    @property
    def awaits_count(self) -> bool:
        return self.latest is not None and self.written[self.latest].total is None

    def could_be_the_count(self, number: int | None) -> bool:
        return self.awaits_count and number in self.possible_counts

    def add(self, card: Card | None, seat: int | None) -> None:
        self.written.append(Written(card, seat))
        self.ends_on_bare_count = self._counted_after_go = False
        if card is None:
            return
        self.latest, self._checks_points = len(self.written) - 1, True
        piles = self._piles | ({(): 0} if max(self.possible_counts) > ALWAYS_ROOM else {})
        after = {(*pile, card.rank): total + VALUES[card.rank] for pile, total in piles.items()}
        self._piles = {pile: total for pile, total in after.items() if total <= LIMIT}

    def set_count(self, count: int, *, enclosed: bool) -> None:
        assert self.latest is not None
        self.written[self.latest] = self.written[self.latest]._replace(total=count)
        self.ends_on_bare_count = not enclosed and not self.ends_on_go
        self._counted_after_go = self.ends_on_go
        if count in self.possible_counts:
            self._piles = {pile: total for pile, total in self._piles.items() if total == count}
        else:
            self._counts_fit = False

    def set_points(self, points: int | None) -> None:
        """None is for points that are called in parts, which may not all be given."""
        self.ends_on_bare_count = False
        if self.latest is None or not self._checks_points:
            return
        latest = self.written[self.latest]
        if points is None:
            self._checks_points = False
        elif self._counted_after_go:  # "7 (29-2) go (29-1)" splits one card's points
            points += latest.points or 0
        elif self.ends_on_go:  # "go for 1" says no more than "go"
            return
        self.written[self.latest] = latest._replace(points=points)


class _Small(Enum):
    """How to take a number up to 10 that follows a card."""

    CARD = auto()
    COUNT_AFTER_ARROW = auto()  # Q → 10
    COUNT_IF_IT_FITS = auto()  # Q 10, 5 15


def read_play(text: str, source: Source, pile: tuple[int, ...]) -> tuple[Written, ...]:
    """`pile` is the ranks on the count before this text, which its own counts go on from."""
    if re.match(r"\s*1[.)]\s", text):
        fault = " could number it or be an ace: drop it, or write A"
        raise AmbiguousError("the 1 that starts ", source, fault)
    if not text.lstrip().startswith("["):  # which starts a list of cards
        text = _BRACKETED_FIGURES.sub(r"(\1)", text)
    tokens, without_articles = drop_articles(_without_joining_pluses(scan(text, source, _MEND)))
    best = _best_attempt(text, tokens, source, pile)
    if without_articles:
        other = _best_attempt(text, without_articles, source, pile)
        if other.adds_up and (not best.adds_up or _ARTICLE_AND_CAPITAL.fullmatch(text)):
            best = other
        elif other.adds_up and len(other.cards) > 1:
            raise either(text, source, best.cards, other.cards)
    if best.error:
        raise best.error
    return tuple(best.written)


def _without_joining_pluses(tokens: list[Token]) -> list[Token]:
    """A + after the lead, which cannot peg, or before a letter joins cards, as in 7+9+K."""
    after_lead = tokens[0].is_one_card and "+" in tokens[1].gap
    before_letter = any("+" in token.gap and token.number is None for token in tokens[1:-1])
    if not (after_lead or before_letter):
        return tokens
    return [token._replace(gap=token.gap.replace("+", " ")) for token in tokens]


def _best_attempt(
    text: str, tokens: Sequence[Token], source: Source, pile: tuple[int, ...]
) -> Transcript:
    attempt = partial(_PlayParser, tokens, source, pile)
    plain = attempt(_Small.CARD).parse()
    if any(_ARROW.search(token.gap) for token in tokens[1:-1]):
        arrowed = attempt(_Small.COUNT_AFTER_ARROW).parse()
        if arrowed.adds_up:
            if plain.adds_up and arrowed.cards != plain.cards:
                counted = " ".join(map(str, arrowed.written))
                arrowed.error = either(text, source, counted, plain.cards)
            return arrowed
    if not plain.adds_up and _calls_counts(tokens):
        called = attempt(_Small.COUNT_IF_IT_FITS).parse()
        if called.adds_up:
            return called
    return plain


def _calls_counts(tokens: Sequence[Token]) -> bool:
    """Whether some number outside parentheses can only be a count."""
    inside = False
    for token in tokens[1:]:
        inside = token.word == "open" or (inside and token.word != "close")
        if token.number in _SURE_COUNTS and not inside:
            return True
    return False


class _PlayParser(Parser):
    def __init__(
        self, tokens: Sequence[Token], source: Source, pile: tuple[int, ...], small: _Small
    ) -> None:
        super().__init__(tokens, source)
        self.play, self._small, self._calls_counts = Transcript(pile), small, _calls_counts(tokens)

    def parse(self) -> Transcript:
        try:
            while (token := self._peek()).kind is not Kind.END:
                if token.word == "open":
                    self._parentheses()
                elif token.kind is Kind.SEAT:
                    self._move(PONE if self._take().word == "p" else DEALER)
                elif token.number is not None and self._is_marked_as_points():
                    self._points()
                elif token.number is not None and self._is_count():
                    self._count()
                elif not self._words():
                    self._move(None)
        except InputError as error:
            self.play.error = error
        return self.play

    def _skip(self, *words: str) -> bool:
        """Take the next token if it is one of these words."""
        is_next = self._peek().word in words
        self._at += is_next
        return is_next

    def _take_number(self, *, has_a_card: bool = True) -> int:
        token = self._take()
        number = token.number
        if token.kind is Kind.CARD and token.text.isdigit():  # the 2 of "for 2K"
            number = int(token.text)
        if number is None or len(token.cards) > 2:
            raise self._unexpected(token if token.text else self._peek(-2), _MEND)
        if not has_a_card:
            fault = f" has {token.text} with no card of its own before it"
            raise NotationError(self._source, fault)
        return number

    # Cards and gos

    def _move(self, seat: int | None) -> None:
        token = self._peek()
        if self._skip("go"):
            self.play.add(None, seat)
        elif token.kind in (Kind.CARD, Kind.DIGITS):
            self._refuse_doubtful_card()
            for card in self._take_cards():
                self.play.add(card, seat)
                seat = None
        elif seat is None or token.cards:
            raise self._unexpected(token, _MEND)
        else:
            raise NotationError(self._source, " has a p: or d: with no card after it")

    def _refuse_doubtful_card(self) -> None:
        before, token, after, source = self._peek(-1), self._peek(), self._peek(1), self._source
        both = token.cards + after.cards
        if several := quantity(token, after):
            raise either(f"{token.text} {after.text}", source, several, both)
        if token.text == "a" and after.is_spelled and after.is_one_card and after.gap.isspace():
            raise either(f"a {after.text}", source, after.cards, both)
        self._refuse_court_number(after.is_one_card or len(self._tokens) == 2)
        if not self._at:
            return
        if re.search(r"[\s,-]\?+[\s,-]", token.gap):
            fault = "could be a comment or a missing card: take it out, or give the card"
            raise doubt(f"the ? before {token.text}", source, fault)
        is_score = len(token.text) == len(after.text) == 2 and after.gap == "-" != token.gap
        if is_score and min(token.number or 0, after.number or 0) > LIMIT and before.is_one_card:
            raise either(f"{token.text}-{after.text}", source, "a score", both)
        if self._could_be_points():
            card = token.cards[0]
            mend = f"write for {token.number} for points, or p:{card} or d:{card} for a card"
            where = f"{token.text} after {before.text}"
            raise doubt(where, source, f"could be points or a card: {mend}")

    def _could_be_points(self) -> bool:
        """Whether this card is also what was just pegged, and stands where that would."""
        before, token = self._peek(-1), self._peek()
        if before.word == "go":
            return token.text == "1" and sum(each.text == "1" for each in self._tokens) == 1
        if before.kind is Kind.SEAT or not ("+" in token.gap or self.play.ends_on_bare_count):
            return False
        if token.number not in self.play.possible_points:
            return False
        if "+" in token.gap:
            return "+" not in before.gap and self._at > 1
        return before.number == self.play.written[-1].total

    # What is written beside them

    def _words(self) -> bool:
        """Take a word that says nothing, a remark, or a word with its figure."""
        word = self._peek().word
        if word in ("and", "the") or self._is_article() or self._is_for_a_remark(0):
            self._at += 1
        elif word in _REMARKS:
            self._remark()
        elif self._skip("is", "count"):
            if word == "count":
                self._skip("is")
            self._count()
        elif not self._skip("for", "pegs"):
            return False
        elif word == "for" and self._cannot_be_points():
            self._count()
        else:
            self._points()
        return True

    def _cannot_be_points(self) -> bool:
        """As in `9 for 17`, or `8 for 8` on the lead."""
        number, play = self._peek().number, self.play
        is_the_count = play.could_be_the_count(number) and not play.ends_on_go
        return number in _NEVER_POINTS or (is_the_count and number not in play.possible_points)

    def _is_article(self) -> bool:
        """The `a` of `and a go`, or of `a pair` where the pair has been made."""
        noun = self._peek(1).word
        if self._peek().text.lower() != "a" or noun not in ("pair", "run", "go"):
            return False
        if self._at and self._peek(-1).word in ("and", "for"):
            return noun != "go" or self._peek().text == "a"
        return noun != "go" and self.play.ends_on_pair_or_run

    def _is_for_a_remark(self, ahead: int) -> bool:
        """The `for` of `for the go` or `for a pair`."""
        if self._peek(ahead).word != "for":
            return False
        noun = self._peek(ahead + 1)
        if noun.word == "the" or noun.text.lower() == "a":
            noun = self._peek(ahead + 2)
        return noun.word in (*_REMARKS, "go")

    def _remark(self) -> None:
        self.play.set_points(None)
        if self._take().word == "run" and self._skip("of"):
            self._take_number()
        is_points = self._peek().gap.isspace() and self._peek().number in self.play.possible_points
        if self._skip("is") or is_points:  # fifteen two and a pair is four
            self._points()

    def _parentheses(self) -> None:
        self._at += 1
        counted = self.play.ends_on_bare_count
        while not self._skip("close"):
            token = self._peek()
            is_point_for_go = token.number == 1 and self.play.ends_on_go
            if token.kind is Kind.END:
                raise NotationError(self._source, " has a ( with no ) after it")
            if token.word == "go":
                self._move(None)
            elif token.number is None:
                if not self._words():
                    raise self._unexpected(token, "parentheses hold a count, as in (15-2)")
            elif counted or is_point_for_go or self._is_marked_as_points():
                self._points()
                self._refuse_more_points()
            else:
                counted = True
                self._count(enclosed=True)
                if self._peek(-2).number is not None:  # it had its points joined to it
                    self._refuse_more_points()

    def _refuse_more_points(self) -> None:
        """A second figure must say what it is for, as in (15-2, run for 3)."""
        more = self._peek(self._peek().word == "for")
        if more.number is not None and "+" not in more.gap and not self._is_for_a_remark(1):
            raise self._unexpected(more, "parentheses hold a count and points, as (15-2)")

    def _is_marked_as_points(self) -> bool:
        token = self._peek()
        if self._peek(1).word == "points":
            return True
        if "+" in token.gap and self._at:
            is_signed = token.gap.endswith("+") and (token.gap != "+" or self._peek(-1).word != "")
            if is_signed or self.play.ends_on_bare_count:
                return True
        return self._is_for_a_remark(1) and token.number in (1, *self.play.possible_points)

    def _is_count(self) -> bool:
        token = self._peek()
        has_arrow = bool(self._at and _ARROW.search(token.gap))
        if token.kind is Kind.NUMERAL:
            return token.number != 1
        if "=" in token.gap and self._at and not has_arrow:
            return True
        if has_arrow and self._small is _Small.COUNT_AFTER_ARROW:
            return True
        if token.number in _COUNTS and len(token.text) == 2:
            return self._is_count_and_not_two_cards(has_arrow)
        if not self.play.could_be_the_count(token.number):
            return False
        return self._small is _Small.COUNT_IF_IT_FITS or self._calls_a_small_score()

    def _calls_a_small_score(self) -> bool:
        """Whether this is the 8 of `4 4 8 for 2`. As a card, it could not peg those points."""
        if len(self.play.possible_counts) > 1:  # on the higher count, perhaps it could
            return False
        before, count, after = self._peek(-1), self._peek(), self._peek(1)
        if after.word == "for":
            return self._peek(2).number in self.play.possible_points
        joint = after.gap.strip()
        joins_cards = joint in (count.gap.strip(), before.gap.strip())  # as in 4-4 8-2
        if joint in _JOINS_POINTS and not joins_cards and after.number in self.play.possible_points:
            raise self._count_or_cards(f"{count.text}-{after.text}", f"{count.text} {after.text}")
        return False

    def _is_count_and_not_two_cards(self, has_arrow: bool) -> bool:
        token = self._peek()
        fits = self.play.could_be_the_count(token.number)
        if self._has_joined_points():
            return True
        if token.number in _TWO_CARDS and not fits:
            return self._calls_counts
        if self._peek(1).word in ("for", *_REMARKS) and self._at:
            return True
        if not self._at:
            return token.number in _SURE_COUNTS and self._peek(1).word == "for"
        if fits and (token.number in _SURE_COUNTS or self._calls_counts or has_arrow):
            return True
        cards = COURT_NUMBERS.get(token.number or 0) or spaced(token.cards)
        raise self._count_or_cards(token.text, cards)

    def _count_or_cards(self, count: str, cards: str) -> AmbiguousError:
        mend = f"write ({count}) for a count, or {cards} for cards"
        return doubt(count, self._source, f"could be a count or cards: {mend}")

    def _has_joined_points(self) -> bool:
        """Whether the count here goes on as `15-2` or `fifteen two`, and not as 9-6-15-2 does."""
        count, points = self._peek(), self._peek(1)
        joint = points.gap.strip()
        if points.number is None or points.number in _NEVER_POINTS:
            return False
        if joint in _JOINS_POINTS:
            return joint != count.gap.strip()
        if joint or not (count.is_spelled or points.is_spelled):
            return False
        return points.is_spelled == count.is_spelled or points.number in self.play.possible_points

    def _count(self, *, enclosed: bool = False) -> None:
        play, has_points = self.play, self._has_joined_points()
        has_a_card = play.awaits_count or (play.ends_on_go and play.latest is not None)
        play.set_count(self._take_number(has_a_card=has_a_card), enclosed=enclosed)
        if has_points:
            self._points()

    def _points(self) -> None:
        self.play.set_points(self._take_number(has_a_card=bool(self.play.written)))
        self._skip("points")
