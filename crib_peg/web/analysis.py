"""The routes of Analyse, whose position is only as far as the page has been told it.

Nothing is assumed, and nothing is dropped. A play that stops on their turn is their turn, a won
game is a position like any other, and cards that no longer fit are handed back with the reason.
"""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from crib_peg.advice import questions
from crib_peg.advice.adviser import advise_discard, advise_play, quick_advice
from crib_peg.advice.questions import AdviceRequest, DiscardRequest, PlayQuestion
from crib_peg.advice.results import list_moves
from crib_peg.cribbage.board import GAME, is_pegged_out, pegs_so_far, race
from crib_peg.cribbage.cards import DEALER, DISCARD_SIZE, HOLD_SIZE, PLAYERS, PONE, SEATS
from crib_peg.cribbage.deck import check_cards
from crib_peg.cribbage.errors import IllegalError
from crib_peg.cribbage.notation.play_grammar import Written
from crib_peg.cribbage.notation.plays import read_position
from crib_peg.cribbage.play import GO, IntPair
from crib_peg.cribbage.position import Position
from crib_peg.inference.statements import Ranks
from crib_peg.inference.styles import OPPONENTS, UNKNOWN
from crib_peg.opponents.people import find_person, known_names
from crib_peg.opponents.profile import describe, profile_of
from crib_peg.players.specs import DEFAULT_LEVEL, LEVELS
from crib_peg.requests import values
from crib_peg.requests.kinds import OpponentRequest, key
from crib_peg.search.endgame import THOROUGH_EFFORT
from crib_peg.search.objectives import OBJECTIVES
from crib_peg.sheets.advice import advice_for_the_page
from crib_peg.system.plain import to_plain
from crib_peg.system.progress import Progress, watching_solves
from crib_peg.web.routes import Answer, Body
from crib_peg.web.service import Service

_MOST_ENTRIES = 24  # eight cards, with two gos after each


class _TappedIn(AdviceRequest):
    """A position as far as it has been tapped in."""

    quick: bool | None = key(values.switch)
    discards: bool | None = key(values.switch)


class _Play(NamedTuple):
    """As much of a written play as the rules allow."""

    position: Position
    taken: int  # how many of the written cards and gos
    problem: str | None = None  # why the rest are not
    assumed: str = ""  # a note on a card that either player could have put down


def options(service: Service, body: Body) -> Answer:
    levels = {name: level.description for name, level in LEVELS.items()}
    return {"levels": levels, "level": DEFAULT_LEVEL, "styles": OPPONENTS, "people": known_names()}


def profile(service: Service, body: Body) -> Answer:
    """Of the `opponent`, in words. There are none until a deal has been learnt from."""
    person = find_person(OpponentRequest.pick(body).opponent or UNKNOWN)
    return {"words": describe(profile_of(person, service.defaults.tables)) if person else []}


def analysis(service: Service, body: Body) -> Answer:
    return _analyse(service.request(_TappedIn, body, "score"))


def solve(service: Service, body: Body) -> Answer:
    """As `analysis`, but thoroughly, unless the server solves nothing. It takes a while."""
    request = service.request(_TappedIn, body, "score", "effort")
    effort = max(service.most_effort, THOROUGH_EFFORT) if service.most_effort else 0
    request = replace(request, effort=effort)

    def work(progress: Progress) -> Answer:
        with watching_solves(progress):
            return _analyse(request)

    return service.solves.answer(request, work)


def _analyse(request: _TappedIn) -> Answer:
    """With the keys that docs/page.md lists."""
    hand, dead, written = request.hand or (), request.dead or (), request.played or ()
    questions.opponent_asked(request)  # an unknown one is refused even before the hand is whole
    seat, score = questions.seat_asked(request), request.start_score
    answer: Answer = {
        "seat": SEATS[seat or PONE],
        "start_score": f"{score.mine}-{score.theirs}" if score else "",
        "played": [],
        "unplayed": [_entry(item) for item in written],
        "assumed": "",
        "problems": {},
        "notes": [],
        "table": None,
        "advice": None,
        "holds": None,
    }
    if len(hand) < HOLD_SIZE:
        check_cards([*hand, *dead, *(request.cut or ())], "in your cards and the cut")
        return answer

    play = _longest_play(request, seat)
    start = score.by_seat(play.position.seat) if score else None
    play = _until_won(play, written, start)
    position = play.position
    answer |= {
        "seat": SEATS[position.seat],
        "played": _entries(position, written[: play.taken]),
        "unplayed": [_entry(item) for item in written[play.taken :]],
        "assumed": play.assumed,
        "table": _table(position, start),
    }
    if play.problem:
        answer["problems"]["played"] = play.problem
    if request.discards and len(dead) == DISCARD_SIZE:
        return answer | _ranked_holds(request, position, start)
    if is_pegged_out(start, position):
        return answer

    # On the page `has` is said of their four cards, so that it holds at every step of the play.
    still_held = (request.has or Ranks()).less([card.rank for card in position.shown])
    asked = replace(request, has=still_held, objective=request.objective or "win")
    try:
        wanted = questions.question_about(asked, position, start)
    except IllegalError as error:  # what is said of their cards cannot be true
        answer["problems"][error.field] = error.in_words()
        wanted = questions.question_about(replace(asked, has=None, lacks=None), position, start)
    answer["notes"] = _notes(request, wanted)
    question = wanted.as_far_as_known()
    quick = quick_advice(question) if request.quick else None
    answer["advice"] = advice_for_the_page(quick or advise_play(question))
    return answer


def _ranked_holds(request: _TappedIn, position: Position, start: IntPair | None) -> Answer:
    objective = questions.discard_objective(request.objective or "win", start)
    dealt, is_dealer = position.hand + position.dead, position.seat == DEALER
    asked = DiscardRequest(cards=dealt, dealer=is_dealer, pone=not is_dealer, objective=objective)
    question = questions.discard_question(asked.with_defaults(request))
    notes = []
    if request.objective not in (None, objective):
        mend = "" if start else ": give the score to keep for anything else"
        notes.append(f"This is for net points{mend}.")
    quick = quick_advice(question) if request.quick else None
    return {"holds": advice_for_the_page(quick or advise_discard(question)), "notes": notes}


def _longest_play(request: _TappedIn, seat: int | None) -> _Play:
    hand, dead, written = request.hand or (), request.dead or (), request.played or ()
    cut, problem = request.cut[0] if request.cut else None, None
    for length in range(min(len(written), _MOST_ENTRIES), 0, -1):
        try:
            reading = read_position(hand, dead, cut, written[:length], seat)
        except IllegalError as error:
            problem = error.in_words()
        else:
            return _Play(reading.without_assumed_go().position, length, problem, reading.on_owner)
    return _Play(Position.start(seat or PONE, hand, dead, cut), 0, problem)


def _until_won(play: _Play, written: Sequence[Written], start: IntPair | None) -> _Play:
    whole = play.position
    if not is_pegged_out(start, whole):
        return play
    position = Position.start(whole.seat, whole.hand, whole.dead, whole.cut)
    while not is_pegged_out(start, position):
        position = position.after(whole.moves[len(position.moves)].card)
    cards_played = sum(move.card is not None for move in position.moves)
    places = [place for place, item in enumerate(written) if item.card]
    if cards_played < len(places):
        problem = "the game is won before the next card"
        return play._replace(position=position, taken=places[cards_played], problem=problem)
    return play._replace(position=position)


def _entries(position: Position, written: Sequence[Written]) -> list[str]:
    """The page's steps: each card, each go that was written, and any of theirs that ends it."""
    cards_before, written_gos = 0, set()
    for item in written:
        if item.card:
            cards_before += 1
        else:
            written_gos.add((cards_before, 1 - position.seat if item.seat is None else item.seat))
    written_gos.add((cards_before, 1 - position.seat))
    entries, cards_before = [], 0
    for move in position.moves:
        if move.card:
            cards_before += 1
        if move.card or (cards_before, move.seat) in written_gos:
            entries.append(_entry(Written(move.card, move.seat)))
    return entries


def _entry(item: Written) -> str:
    mark = "" if item.seat is None else f"{SEATS[item.seat][0]}:"
    return f"{mark}{item.card or 'go'}"


def _table(position: Position, start: IntPair | None) -> Answer:
    seat, play = position.seat, position.play
    board, winning_peg = race(start or (0, 0), pegs_so_far(position))
    score = (board[seat], board[1 - seat])
    goes_on = not (play.over or winning_peg)
    my_turn = goes_on and position.my_turn
    return {
        "score": score,
        "winner": PLAYERS[score.index(GAME)] if winning_peg else None,
        "turn": PLAYERS[0 if my_turn else 1] if goes_on else None,
        "count": play.total,
        "may_say_go": goes_on and not my_turn and play.allows(GO),
        "held": [str(card) for card in position.held],
        "playable": [str(card) for card in position.playable if my_turn],
        "moves": [to_plain(move) for move in list_moves(position)],
    }


def _notes(request: _TappedIn, wanted: PlayQuestion) -> list[str]:
    """A sentence, if the advice cannot yet be for what was asked."""
    needed = {"the score": wanted.start, "the cut": wanted.position.cut}
    lacking = [name for name, given in needed.items() if given is None]
    is_wanted = wanted.start is not None or request.objective is not None
    if not (lacking and is_wanted and OBJECTIVES[wanted.objective].needs_score):
        return []
    aim = OBJECTIVES[wanted.objective].aim or "for the win"
    return [f"This is for net points: give {' and '.join(lacking)} to play {aim}."]
