"""The requests for advice, and the questions that they become once their keys are checked."""

from typing import Any, NamedTuple

from crib_peg.cribbage.board import board_at_start, board_now
from crib_peg.cribbage.cards import DEALER, DEALT_SIZE, PONE, SEATS, Cards, in_order, spell
from crib_peg.cribbage.deck import check_cards
from crib_peg.cribbage.errors import Field, IllegalError, InputError, unknown_name
from crib_peg.cribbage.notation.plays import Reading, read_position, write_position
from crib_peg.cribbage.notation.tokens import Score, write_score
from crib_peg.cribbage.play import IntPair
from crib_peg.cribbage.position import Position
from crib_peg.cribbage.sentences import Sentence, mark, mark_key
from crib_peg.inference.statements import (
    NO_STATEMENT,
    Ranks,
    Statement,
    check_statement,
    reading_that_fits,
)
from crib_peg.inference.styles import OPPONENTS, Opponent
from crib_peg.opponents.people import STYLE, find_person, known_names, person_name
from crib_peg.opponents.profile import opponent_of
from crib_peg.requests import values
from crib_peg.requests.kinds import (
    AnalysisRequest,
    BoardRequest,
    ObjectiveRequest,
    OpponentRequest,
    PositionRequest,
    key,
)
from crib_peg.search.endgame import DEFAULT_EFFORT
from crib_peg.search.objectives import DISCARD_OBJECTIVES, OBJECTIVES
from crib_peg.system.files import Folder
from crib_peg.tables.catalogue import table_folder

_THEIR_CARDS = "their unplayed cards, in which x is any ten-card"
_WHY = "show all that the short answer leaves out"


class AdviceRequest(ObjectiveRequest, PositionRequest):
    """A position, what it is played for, and what is said or asked of their cards."""

    has: Ranks | None = key(
        values.ranks, "they include these: 5, or 5JJ", "RANK", action="words", group=_THEIR_CARDS
    )
    lacks: Ranks | None = key(
        values.ranks, "they include none of these", "RANK", action="words", group=_THEIR_CARDS
    )
    ask: tuple[tuple[str, Ranks], ...] | None = key(
        values.questions,
        "the chance that they include these; repeatable",
        "RANKS",
        action="append",
        group=_THEIR_CARDS,
    )
    all_holds: bool | None = key(
        values.switch, "list every hold in --json, not 20", group=_THEIR_CARDS
    )
    vary: bool | None = key(values.switch, "draw among the close calls, to be harder to read")
    balanced: bool | None = key(
        values.switch, "draw it from the solved mix, which is the safest but wins less"
    )
    seed: int | None = key(values.whole_number(), "makes a draw repeat", "N")
    why: bool | None = key(values.switch, _WHY)
    brief: bool | None = key(values.switch)  # only the figures: no explanation is worked out
    # A bot's request has these too. They follow from the rest, and are passed over.
    count: object = key(values.as_given)
    legal: object = key(values.as_given)
    held: object = key(values.as_given)
    pile: object = key(values.as_given)
    their_cards: object = key(values.as_given)


class DiscardRequest(AnalysisRequest, BoardRequest):
    cards: Cards | None = key(
        values.cards, "the six dealt; suits find a flush", "CARD", positional=True, nargs="+"
    )
    dealt: Cards | None = key(values.cards)  # the same, as `engine` names it
    dealer: bool | None = key(values.switch, "it is my crib")
    pone: bool | None = key(values.switch, "it is theirs (default)")
    score: Score | None = key(
        values.score,
        "the board, mine first: 117-111, or '117*-111' if I deal",
        "N-N",
        also="--start-score",
    )
    start_score: Score | None = key(values.score)
    objective: str | None = key(
        values.objective, "net (default); with a score win (default), match or money"
    )
    why: bool | None = key(values.switch, _WHY)
    brief: bool | None = key(values.switch)


class PlayQuestion(NamedTuple):
    position: Position
    opponent: Opponent
    objective: str = "net"
    start: IntPair | None = None  # the board before the cut, by seat
    effort: int = 0
    balanced: bool = False
    seed: int | None = None
    tables: Folder | None = None
    notes: tuple[str, ...] = ()
    vary: bool = False
    statement: Statement = NO_STATEMENT
    asked: tuple[tuple[str, Ranks], ...] = ()
    all_holds: bool = False
    brief: bool = False

    @property
    def seat(self) -> int:
        return self.position.seat

    def as_far_as_known(self) -> "PlayQuestion":
        """For points, if it lacks the score or the cut that its objective needs."""
        if self.start and self.position.cut:
            return self
        objective = "net" if OBJECTIVES[self.objective].needs_score else self.objective
        return self._replace(start=None, objective=objective)


class DiscardQuestion(NamedTuple):
    dealt: Cards
    seat: int
    start: IntPair | None
    objective: str  # one of DISCARD_OBJECTIVES
    opponent: Opponent
    tables: Folder | None = None
    notes: tuple[str, ...] = ()
    effort: int = 0
    thrown: Cards = ()  # a first discard, which is already in the crib
    brief: bool = False


Question = PlayQuestion | DiscardQuestion
Keywords = dict[str, Any]  # of `advise`, or with `cards` among them of `discard`


def keywords_of(question: Question) -> Keywords:
    """Those that ask it again: the position, and whatever else is not as by default."""
    keywords: Keywords
    if isinstance(question, DiscardQuestion):
        keywords = {"cards": spell(question.dealt), "dealer": question.seat == DEALER}
    else:
        keywords = write_position(question.position)
    if question.start:
        keywords["start_score"] = write_score(question.start, question.seat)
        if question.effort != DEFAULT_EFFORT:
            keywords["effort"] = question.effort
    if question.objective != _usual_objective(question.start):
        keywords["objective"] = question.objective
    opponent, usual = question.opponent, Opponent.named()
    if opponent.name != usual.name:
        keywords["opponent"] = opponent_keyword(opponent.name)
    if opponent.name in OPPONENTS:  # a person's profile has its own
        if opponent.slip != usual.slip:
            keywords["slip"] = opponent.slip
        if opponent.holds != usual.holds:
            keywords["holds"] = opponent.holds
    return keywords


def play_question(request: AdviceRequest) -> PlayQuestion:
    reading = reading_that_fits(_statement_asked(request), position_asked(request))
    try:
        start = board_before_the_cut(request, reading.position)
    except IllegalError:  # the score may show that a go which was assumed has not been said
        reading = reading.without_assumed_go()
        start = board_before_the_cut(request, reading.position)
    question = question_about(request, reading.position, start)
    _check_objective(question.objective, start)
    return question._replace(notes=reading_notes(reading) + opponent_notes(request.opponent))


def question_about(
    request: AdviceRequest, position: Position, start: IntPair | None
) -> PlayQuestion:
    """The rest of the request, asked of a position and a board that have already been read."""
    statement = _statement_asked(request)
    check_statement(statement, position)
    if request.vary and request.balanced:
        both = (Field("vary"), " and ", Field("balanced"))
        raise InputError("give one of ", *both, ": each draws the card from a mix of its own")
    return PlayQuestion(
        position=position,
        opponent=opponent_asked(request),
        objective=request.objective or _usual_objective(start),
        start=start,
        effort=request.or_default("effort"),
        balanced=bool(request.balanced),
        seed=request.seed,
        tables=table_folder(request.tables),
        vary=bool(request.vary),
        statement=statement,
        asked=request.ask or (),
        all_holds=bool(request.all_holds),
        brief=bool(request.brief),
    )


def _statement_asked(request: AdviceRequest) -> Statement:
    return Statement(request.has or Ranks(), request.lacks or Ranks())


def _usual_objective(start: IntPair | None) -> str:
    return "win" if start else "net"


def _check_objective(objective: str, start: IntPair | None) -> None:
    if OBJECTIVES[objective].needs_score and start is None:
        raise InputError(Field("objective"), f" {objective} needs the board: add ", Field("score"))


def discard_objective(objective: str, start: IntPair | None) -> str:
    """What someone who pegs for this objective keeps for."""
    return objective if start and objective in DISCARD_OBJECTIVES else "net"


def discard_question(request: DiscardRequest) -> DiscardQuestion:
    dealt = in_order(request.dealt or request.cards or ())
    if len(dealt) != DEALT_SIZE:
        fault = f"discard needs the six cards dealt, such as A49QKK, not {len(dealt)}"
        raise InputError(fault, field="dealt" if request.dealt else "cards")
    check_cards(dealt, f"in {mark(spell(dealt))}")
    seat, score = seat_asked(request), score_asked(request)
    notes: tuple[str, ...] = ()
    if seat is None:
        seat, notes = (
            PONE,
            (Sentence(f"Taking you as pone; add {mark_key('dealer')} if it is your crib."),),
        )
    start = score.by_seat(seat) if score else None
    objective = request.objective or _usual_objective(start)
    _check_objective(objective, start)
    if objective not in DISCARD_OBJECTIVES:
        choices = ", ".join(DISCARD_OBJECTIVES)
        raise InputError(Field("objective"), f" {objective} is for the play: keep for {choices}")
    notes += opponent_notes(request.opponent)
    opponent, tables = opponent_asked(request), table_folder(request.tables)
    effort = request.or_default("effort")
    question = DiscardQuestion(dealt, seat, start, objective, opponent, tables, notes, effort)
    return question._replace(brief=bool(request.brief))


def position_asked(request: PositionRequest) -> Reading:
    if request.hand is None:
        raise InputError(Field("hand"), " is needed: the four cards that you kept, such as A4KK")
    cut = request.cut[0] if request.cut else None
    dead, played = request.dead or (), request.played or ()
    return read_position(request.hand, dead, cut, played, seat_asked(request))


def reading_notes(reading: Reading) -> tuple[str, ...]:
    """A sentence on each thing that had to be assumed."""
    notes = [reading.on_owner, reading.on_last_go]
    if reading.seat_assumed:
        seat = reading.position.seat
        note = f"Taking you as {SEATS[seat]}; add {mark_key(SEATS[1 - seat])} if you are not."
        if reading.seat_matters:
            note += " That changes who played which card."
        notes.insert(0, Sentence(note))
    return tuple(note for note in notes if note)


def board_before_the_cut(request: BoardRequest, position: Position) -> IntPair | None:
    """By seat, or None if no score was given."""
    score = score_asked(request)
    if score is None:
        return None
    if position.cut is None:
        raise InputError(
            "advice with a score needs ", Field("cut"), ", since the shows depend on it"
        )
    start = score.by_seat(position.seat)
    if request.score:
        start = board_at_start(start, position)
    board_now(start, position)  # refuses a game that is already won
    return start


def score_asked(request: BoardRequest) -> Score | None:
    if request.score and request.start_score:
        now, before = (
            (Field("score"), " (the board now)"),
            (Field("start_score"), " (before the cut)"),
        )
        raise InputError("give one of ", *now, " and ", *before)
    return request.score or request.start_score


def seat_asked(request: BoardRequest) -> int | None:
    """Mine, from `dealer`, `pone` or the score's *. None if none of them says."""
    score = score_asked(request)
    if request.dealer is None and request.pone is None:
        return score.seat if score else None
    if request.dealer == request.pone:
        raise InputError(
            "give one of ", Field("dealer"), " and ", Field("pone"), ": you have one seat"
        )
    seat = DEALER if request.dealer or request.pone is False else PONE
    if score:
        score.check_seat(seat)
    return seat


def opponent_asked(request: OpponentRequest) -> Opponent:
    """A style, or a person who already has a profile."""
    name = request.or_default("opponent")
    if name in OPPONENTS:
        opponent = Opponent.named(name)
    elif person := find_person(name):
        opponent = opponent_of(person, request.tables)
    else:
        raise unknown_name(Field("opponent"), name, [*OPPONENTS, *known_names()])
    return adjusted(opponent, request.slip, request.holds)


def opponent_keyword(name: str) -> str:
    """What to give as `opponent`, to have this same opponent again."""
    return STYLE + name if name in OPPONENTS and find_person(person_name(name)) else name


def opponent_notes(name: str | None) -> tuple[str, ...]:
    """Which one is meant, where a person has the name of a built-in opponent."""
    if name is None or name.lower() not in OPPONENTS:
        return ()
    if name not in OPPONENTS:
        return (f"Taking {name} as the person. For the style, give {STYLE}{name.lower()}.",)
    if find_person(person_name(name)):
        return (f"Taking {name} as the style, and not as the person of that name.",)
    return ()


def adjusted(opponent: Opponent, slip: float | None, holds: str | None) -> Opponent:
    """With this slip rate and these holds, where they are given."""
    if slip is not None:
        opponent = opponent._replace(slip=slip)
    return opponent._replace(holds=holds or opponent.holds)
