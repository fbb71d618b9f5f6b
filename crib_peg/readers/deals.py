"""From the labelled parts of a deal, typed or in a spreadsheet, to what is known of it."""

from collections import Counter
from collections.abc import Sequence

from crib_peg.cribbage.board import board_at_start
from crib_peg.cribbage.cards import BOTH_SEATS, DEALER, HOLD_SIZE, PONE, SEATS, Cards, spell
from crib_peg.cribbage.deal import KnownDeal
from crib_peg.cribbage.deck import check_cards, without
from crib_peg.cribbage.errors import IllegalError, InputError, quoted
from crib_peg.cribbage.notation.plays import Reading, read_position, read_without_hands
from crib_peg.cribbage.notation.tokens import parse_cards
from crib_peg.cribbage.play import IntPair
from crib_peg.readers.facts import Given, PartError, same_ranks
from crib_peg.readers.labels import Part
from crib_peg.readers.results import BadLine
from crib_peg.requests.deals import ReadDeal
from crib_peg.requests.error_text import in_words

_BySeat = tuple[Cards, Cards]


def read_deal(parts: Sequence[Part]) -> ReadDeal:
    """It is numbered 0, and its source is left for the caller."""
    given = Given(parts)
    me, is_guessed, notes = _my_seat(given)
    hands, discards = _cards_by_seat(given, me)
    reading = _read_play(given, hands, discards)
    start = _start(given, me, reading)
    deal = KnownDeal(hands, discards, given.cut, reading.position.moves, start)
    for seat in BOTH_SEATS:
        list(deal.views(seat))  # for its errors
        _check_partly_seen(deal, seat, given.partly_seen.get(SEATS[seat], ()))
    if reading.on_owner:
        notes.append(reading.on_owner)
    if start and given.cut is None and given.written:
        notes.append("Without the cut, the play is judged by points.")
    if given.own_scores and not start:
        notes.append("With only one player's score, it is judged by points.")
    if not start:
        notes += _bracketed_numbers(parts)
    if partial := [text for text in given.unused if not _is_from_the_play(text, deal)]:
        notes.append(
            f"Cards that are only partly seen are not used: {', '.join(map(quoted, partial))}."
        )
    if given.crib and not any(discards):
        notes.append("The crib does not say who threw what, so the discards are not judged.")
    for seat in BOTH_SEATS:
        if discards[seat] and not deal.hand(seat):
            notes.append(f"Without {SEATS[seat]}'s hand, {spell(discards[seat])} is not judged.")
    return ReadDeal(
        deal, 0, me, tuple(notes), assumed_moves=reading.assumed_moves, is_seat_guessed=is_guessed
    )


def _is_from_the_play(text: str, deal: KnownDeal) -> bool:
    """Whether these cards only repeat some that were played."""
    return {card.rank for card in parse_cards(text, "")} <= {move.action for move in deal.moves}


def _bracketed_numbers(parts: Sequence[Part]) -> list[str]:
    """A note, if discards such as (45) could have been meant as a score."""
    numbers = [
        f"({part.text})"
        for part in parts
        if part.key == "dead" and part.text.isdigit() and f"({part.text})" in part.line.text
    ]
    if not numbers:
        return []
    return [f"Reading {' and '.join(numbers)} as discards. A score goes before the cards."]


def bad_deal(parts: Sequence[Part], error: InputError) -> BadLine:
    """Named by the part at fault, or else by its play."""
    if isinstance(error, PartError):
        return bad_part(error.part, in_words(error))
    plays = [part for part in parts if part.key == "play"]
    return bad_part(plays[0] if plays else parts[0], in_words(error))


def bad_part(part: Part, fault: str) -> BadLine:
    if part.cell:
        return BadLine(part.line.number, f"{fault} (in cell {part.cell}, {quoted(part.text)})")
    return BadLine(part.line.number, f"{fault} (in {quoted(part.line.text)})")


def _my_seat(given: Given) -> tuple[int | None, bool, list[str]]:
    """With whether that is a guess, and any note on it."""
    if given.score:
        given.score.check_seat(given.seat)
    if given.seat is not None:
        return given.seat, False, []
    if given.score and given.score.seat is not None:
        return given.score.seat, False, []
    named = [seat for seat in BOTH_SEATS if given.cards(SEATS[seat])[0]]
    mine, my_discards = given.cards("hand")
    theirs, their_discards = given.cards("theirs")
    for seat in named:
        if same_ranks(given.cards(SEATS[seat])[0], mine):
            return seat, False, []
    if len(named) == 1:
        return (1 - named[0] if mine else named[0]), not mine, []
    if mine and len(given.own_scores) == 1:  # dealer (95*), hand 4778
        return next(iter(given.own_scores)), False, []
    if mine:
        reading = read_position(mine, my_discards, given.cut, given.written, None, theirs)
        me = reading.position.seat
    elif theirs:
        reading = read_position(theirs, their_discards, given.cut, given.written, None)
        me = 1 - reading.position.seat
    else:
        return None, False, []
    if reading.seat_assumed:
        return me, True, [f"Taking you as {SEATS[me]}."]
    return me, False, []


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
            raise IllegalError(f"the crib {spell(given.crib)} lacks a discard") from None
        if any(discards):
            discards = [dead or rest for dead in discards]
    cards = [card for some in (*hands, *discards) for card in some]
    if given.cut:
        cards.append(given.cut)
    check_cards(cards, "in this deal")
    return (hands[PONE], hands[DEALER]), (discards[PONE], discards[DEALER])


def _agreed(cards: Cards, others: Cards, seat: int) -> Cards:
    if cards and others and not same_ranks(cards, others):
        raise InputError(f"{SEATS[seat]} is given both {spell(cards)} and {spell(others)}")
    return others or cards


def _read_play(given: Given, hands: _BySeat, discards: _BySeat) -> Reading:
    if not any(hands):
        return read_without_hands(given.cut, given.written)
    seat = PONE if hands[PONE] else DEALER
    theirs = hands[1 - seat]
    return read_position(hands[seat], discards[seat], given.cut, given.written, seat, theirs)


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


def _check_partly_seen(deal: KnownDeal, seat: int, seen: Cards) -> None:
    played = Counter(move.card.rank for move in deal.moves if move.card and move.seat == seat)
    if (played | Counter(card.rank for card in seen)).total() > HOLD_SIZE:
        raise IllegalError(f"{SEATS[seat]}'s {spell(seen)} and the play make more than four cards")
