"""From what a player types to what it means: a move, a correction or a supposition."""

import re
from contextlib import suppress
from difflib import get_close_matches

from crib_peg.cribbage.cards import DEALER, DEALT_SIZE, DISCARD_SIZE, HOLD_SIZE, PONE, Cards, spell
from crib_peg.cribbage.deck import without
from crib_peg.cribbage.errors import (
    AmbiguousError,
    Field,
    IllegalError,
    InputError,
    NotationError,
    quoted,
)
from crib_peg.cribbage.notation.plays import read_on
from crib_peg.cribbage.notation.tokens import parse_cards, parse_play, parse_points, parse_score
from crib_peg.cribbage.play import LIMIT
from crib_peg.cribbage.sentences import mark
from crib_peg.cribbage.show import IMPOSSIBLE_POINTS, MOST_POINTS
from crib_peg.games.events import ME, THEM, Event, muggins_event, play_events
from crib_peg.games.state import CUT, DEALT, KEEP, NEXT, OVER, PLAY, SHOW, GameState
from crib_peg.inference.statements import Ranks, Statement, parse_ranks

_SEAT_WORDS = {
    DEALER: ("me", "i", "i do", "i deal", "mine", "m", "dealer", "d", "you"),
    PONE: ("them", "they", "they do", "they deal", "theirs", "t", "pone", "p", "him", "her"),
}
_POINTS = re.compile(r"([0-9]{1,2})(\s*(?:points?|pts?|p))?\.?")
_WHERE = "what you typed"
_DISCARD_VERB = re.compile(r"(?:(keep)|(discard|throw|toss|dead))\b")
PROMPT_WORDS = (
    *("undo", "change", "score", "why", "what if", "hint", "help", "quit"),
    *("penalty", "muggins", "dealer", "renege", "replay", "dead", "anyway", "choose again"),
    *("misdeal", "i said go"),
)
CHOOSE_AGAIN = "choose again"
_AT_ANY_PROMPT = (
    "why          the advice with its reasons, and what they may hold",
    "what if 7    try a card, a discard or a cut without taking it",
    "             Or suppose their cards: what if they have 5, what if they lack 78",
    "help         this list",
    "quit         leave: a saved game can be taken up again",
)
HELP = {
    "follow": (
        "Type each card as it falls, theirs too, or go if they say it. Suits are optional.",
        "Enter        take the advice, or at the show the count in brackets",
        "undo         take back the last entry",
        "change       correct a card: change 9 to 8, change cut to 8, change card 3 to 8",
        "score 45-38  correct the board, yours first",
        "dealer me    or dealer them: correct who deals, before the first card",
        "penalty      peg a penalty: penalty 2 to me, or penalty 2 to them",
        "muggins 2    take overlooked points from the last score. Add to me, or to them",
        "renege A     they held an A at a go: go back to it, and peg 2. Or: renege my A",
        "replay A     the same with no penalty; dead A puts the card out of the play",
        "i said go    own up to a go that you said with a card to play",
        "misdeal      take back this deal's cards and their points, and deal again",
        *_AT_ANY_PROMPT,
    ),
    "play": (
        "Type your discards, together or singly, and then each card. A rank is enough.",
        "hint         the best choice; so does Enter, and Enter again takes it",
        "undo         take back your last choice",
        "anyway       after the tutor's warning, make that choice; choose again drops it",
        "score        the board",
        *_AT_ANY_PROMPT,
    ),
}

_PLAYERS = {"i": ME, "me": ME, "my": ME, "they": THEM, "them": THEM, "their": THEM}
_AWARD = re.compile(
    r"(?:of |for )?(?P<points>[1-9][0-9]?)?(?: ?(?:points?|pts?))?,? ?"
    r"(?:(?:to|for) (?P<player>me|them))?"
)
CORRECTION = re.compile(
    r"(?:dealer:? (?:is )?)?(me|them)|(i|they) deal|(my|their) (?:deal|crib)"
    r"|(?P<word>score|penalty|muggins)(?![a-z])[:,!]? ?(?P<rest>.*)"
)

_WHAT_IF_THEY = re.compile(r"what ?if (?:they|he|she) (?=ha[sv]|hold|lack|do)")
_LACKS = re.compile(
    r"lacks?|(?:do|does) ?(?:n't|nt|not) (?:have|hold)|(?:(?:have|has|holds?) )?no\b"
)
_HAS = re.compile(r"(?:have|has|holds?)(?: got)?")
_CAPITAL_A = re.compile(r"\bA +(?!or |and |but )\w+\W*$")
_JOINER = re.compile(r",|\b(?:and|or|nor|but)\b")
_ARTICLE = re.compile(r"^(?:a|an|any|the) (?=\S+$)")


def next_deal(state: GameState, seat: int | None = None) -> Event:
    """The next deal, with me in the other seat unless one is given."""
    scores = state.scores if state.scored else None
    return Event("deal", (), state.number + 1, 1 - state.seat if seat is None else seat, scores)


def read_entry(state: GameState, text: str) -> list[Event]:
    """The events that an entry means at this stage. `text` has been tidied, and is not blank."""
    if state.stage == OVER:
        raise InputError("the game is over: undo takes the last entry back")
    readers = {NEXT: _seat, DEALT: _dealt, KEEP: _kept, CUT: _cut, PLAY: _play, SHOW: _show}
    return readers[state.stage](state, text)


def with_suggestion(error: InputError, text: str) -> InputError:
    """The error for an entry, or a better one if that looks like a mistyped command."""
    near = get_close_matches(text.partition(" ")[0][:20], PROMPT_WORDS, n=1, cutoff=0.7)
    if near and isinstance(error, NotationError):
        return NotationError(f"cannot read {quoted(text)}: did you mean {near[0]}?")
    return error


def _seat(state: GameState, text: str) -> list[Event]:
    if state.number:
        raise InputError("this deal is over: go on to the next")
    for seat, words in _SEAT_WORDS.items():
        if text.strip(" .!") in words:
            return [next_deal(state, seat)]
    with suppress(InputError):  # as in advice, the seat is pone unless it is given
        return [next_deal(state, PONE), *_dealt(state, text)]
    raise InputError("say who deals first: me or them")


def _dealt(state: GameState, text: str) -> list[Event]:
    cards = parse_cards(text, _WHERE)
    if len(cards) not in (HOLD_SIZE, HOLD_SIZE + 2):
        raise InputError(f"give your six cards, or the four that you kept, not {len(cards)}")
    return [Event("dealt", cards)]


def _kept(state: GameState, text: str) -> list[Event]:
    """The cards are to be kept or discarded as a word says, or else as their number does."""
    verb, first = _DISCARD_VERB.match(text), state.first_discard
    cards = parse_cards(text[verb.end() :] if verb else text, _WHERE)
    are_kept = bool(verb[1]) if verb else len(cards) > DISCARD_SIZE
    if are_kept and len(cards) == HOLD_SIZE:
        return [Event("keep", cards)]
    if not are_kept and len(cards) == 1 and len(state.hand) == DEALT_SIZE:
        return [Event("discard", cards)]
    if first and len(cards) == DISCARD_SIZE:
        with suppress(IllegalError):  # the first may be given again with the second
            cards = without(cards, first)
    if not are_kept and len(first + cards) == DISCARD_SIZE:
        return [Event("keep", without(state.hand, cards))]
    if first:
        raise InputError(f"you have discarded {mark(spell(first))}: give one more, or undo")
    given = f"{len(cards)} to {'keep' if are_kept else 'discard'}"
    raise InputError(f"give the two to discard, or the four to keep, not {given}")


def _cut(state: GameState, text: str) -> list[Event]:
    if text in ("unknown", "skip"):
        return [Event("cut")]
    cards = parse_cards(text.removeprefix("cut"), _WHERE)
    if len(cards) != 1:
        raise InputError(f"the cut is one card, not {len(cards)}")
    return [Event("cut", cards)]


def _play(state: GameState, text: str) -> list[Event]:
    """The entry may be one card or several."""
    if text.isascii() and text.isdigit() and len(text) == 2 and 10 < int(text) <= LIMIT:
        raise AmbiguousError(f"{text} looks like the count: give the card itself, or spaced cards")
    position = state.my_position
    written = parse_play(text, _WHERE, position.play.pile)
    if not written:
        raise NotationError("give a card, or go")
    moves = read_on(position, written, _WHERE).moves[len(position.moves) :]
    return play_events(moves, position.seat, unsaid=all(item.card for item in written))


def _show(state: GameState, text: str) -> list[Event]:
    """The entry may give a show's cards, its points, or both, as in 5J for 7."""
    cards, _, points = text.rpartition(" for ")
    if cards and (found := _POINTS.fullmatch(points)):
        shown = _cards_or_points(state, cards)
        counted = _cards_or_points(state, f"{found[1]} points")
        if shown.cards:
            return [counted._replace(cards=shown.cards)]
    return [_cards_or_points(state, text)]


def _cards_or_points(state: GameState, text: str) -> Event:
    known = state.showing if state.next_show.is_crib else ()
    if found := _POINTS.fullmatch(text):
        points, maybe_cards = parse_points(found[1]), len(known) == 2 and not found[2]
        if maybe_cards and 22 <= points <= MOST_POINTS and points not in IMPOSSIBLE_POINTS:
            raise AmbiguousError(f"write {' '.join(found[1])} for two cards, or {points} points")
        if points <= MOST_POINTS and points not in IMPOSSIBLE_POINTS:
            return Event("count", number=points)
        if not maybe_cards:
            raise IllegalError(f"no hand counts {points}")
    cards: Cards = parse_cards(text, _WHERE)
    if len(cards) == len(known) == 2:
        cards += known
    if len(cards) != HOLD_SIZE:
        theirs = ", their two discards" if len(known) == 2 else ""
        raise InputError(f"give its four cards{theirs} or its points, not {len(cards)} cards")
    return Event("show", cards)


def read_correction(state: GameState, found: re.Match[str]) -> list[Event]:
    """The events that put a real game right: the board, the dealer, a penalty or muggins."""
    if found["word"] is None:
        seat = DEALER if _PLAYERS[found[1] or found[2] or found[3]] == ME else PONE
        return [Event("seat", seat=seat) if state.number else next_deal(state, seat)]
    if found["word"] == "score":
        return _score(state, found["rest"])
    award = _AWARD.fullmatch(found["rest"])
    points = int(award["points"] or 0) if award else 0
    taker = _PLAYERS.get(award["player"]) if award else None
    if found["word"] == "penalty":
        if not points or taker is None:
            mend = "penalty 2 to me, or penalty 2 to them"
            raise InputError(f"give the points and who pegs them: {mend}")
        return [Event("penalty", number=points, player=taker)]
    last = state.last_score(taker)
    if last is None:
        raise InputError(
            "muggins follows the card or count that was short, until that player pegs again or "
            "a hand is pegged: enter that first, or correct the board"
        )
    if last.reason == "heels":
        raise IllegalError("there is no muggins on heels: if they were missed, correct the board")
    if award is None or not (points or last.overlooked):
        raise InputError("give the points that were overlooked: muggins 2")
    return [muggins_event(points, 1 - last.player)]


def _score(state: GameState, text: str) -> list[Event]:
    score = parse_score(text, "the score", may_be_won=True)
    scores = (score.mine, score.theirs)
    board = Event("score", scores=scores)
    if score.seat is not None and not state.number:
        return [board, Event("deal", number=1, seat=score.seat, scores=scores)]
    if score.seat not in (None, state.seat):
        return [Event("seat", seat=score.seat), board]
    return [board]


def read_statement(text: str, typed: str) -> Statement | None:
    """What the user supposes in `what if they have 5 but no 7`, or None for any other text.

    `typed` is the text before it was put in lower case.
    """
    asked = _WHAT_IF_THEY.match(text)
    if asked is None:
        return None
    if _CAPITAL_A.search(typed):
        raise AmbiguousError("that A could be an ace or the word: write A5 for both cards, or 5")
    rest = text[asked.end() :].strip(" ?")
    lacked = ""
    if denial := _LACKS.search(rest):
        rest, lacked = rest[: denial.start()], rest[denial.end() :]
        if _HAS.search(lacked):
            raise AmbiguousError("say what they have first: what if they have 5 but no 7")
    if re.search(r"\bor\b", rest):
        raise AmbiguousError("suppose one holding at a time: what if they have 5, and then 6")
    had = _HAS.sub("", rest, count=1)
    statement = Statement(_ranks(had, "has"), _ranks(lacked, "lacks"))
    if not (statement.has.size or statement.lacks.size):
        raise InputError("give their ranks: what if they have 5, or what if they lack 78")
    return statement


def _ranks(text: str, key: str) -> Ranks:
    """The `a` of `a 5` is an article. The answer says what was taken, and `A5` is both cards."""
    parts = [_ARTICLE.sub("", part.strip()) for part in _JOINER.split(text)]
    found = [parse_ranks(part, Field(key)) for part in parts]
    named = sorted(rank for ranks in found for rank in ranks.named)
    return Ranks(tuple(named), sum(ranks.any_tens for ranks in found))
