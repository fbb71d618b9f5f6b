"""The jobs of study, of my own play and of a person's. What is cached loads no search."""

from dataclasses import replace
from functools import partial

import crib_peg
from crib_peg.advice.questions import opponent_asked, seat_asked
from crib_peg.cribbage.cards import Card
from crib_peg.cribbage.errors import Field, InputError, quoted, unknown_name
from crib_peg.cribbage.sentences import marked
from crib_peg.games.records import all_records
from crib_peg.inference.styles import OPPONENTS
from crib_peg.jobs.table import Context
from crib_peg.judging.review import Review, review_deals
from crib_peg.opponents import deals as people_deals, game_plans
from crib_peg.opponents.people import PERSON, Person, find_person, known_names, read_people
from crib_peg.opponents.profile import HOW_TO_START, Profile, opponent_of, profile_of
from crib_peg.readers.files import list_files, read_files, require_deals
from crib_peg.requests import kinds
from crib_peg.requests.deals import ready_to_judge
from crib_peg.study import charts
from crib_peg.study.course import Course, Lesson, course_so_far, lesson_named, teach, theme_named
from crib_peg.study.lessons import COUNTING, IDEAS
from crib_peg.study.season import judge_season
from crib_peg.study.stats import HOW_TO_BEGIN, Stats, summed_up
from crib_peg.system.cache import Cache
from crib_peg.system.workers import cores
from crib_peg.tables.catalogue import table_folder, table_stamps

_PROBLEMS_QUOTED = 5


def review(request: kinds.ReviewRequest, context: Context) -> Review:
    deals, progress, workers = context.deals, context.progress, context.workers or cores()
    assert deals is not None
    opponent_asked(request)
    table_folder(request.tables)
    return review_deals(deals, request, progress, workers, context.most_reasons)


def stats(request: kinds.StatsRequest, context: Context, *, either_seat: bool = False) -> Stats:
    """With no sources, of all my records."""
    files, progress, workers = context.sources, context.progress, context.workers
    if request.since and request.until and request.since > request.until:
        raise InputError(Field("since"), " is after ", Field("until"))
    records = sorted(path for path in all_records() if path.is_file()) if files is None else []
    sources = files or list_files(records)
    season = judge_season(sources, request, progress, workers or cores(), either_seat=either_seat)
    if files is not None and not season.found:
        faults = [marked(str(each)) for each in season.problems[:_PROBLEMS_QUOTED]]
        raise InputError("there is no deal to study\n", "\n".join(faults) or HOW_TO_BEGIN)
    return summed_up(season, request.seat)


def drill(request: kinds.DrillRequest, context: Context) -> "crib_peg.Drill":
    """My games are not needed for a lesson, nor for a theme that no misplay is put under."""
    files = context.sources
    request = replace(request, theme=theme_named(request.theme))
    if request.lesson:
        if request.theme:
            raise InputError("give one of ", Field("theme"), " and ", Field("lesson"))
        request = replace(request, lesson=lesson_named(request.lesson, Field("lesson")))
    elif request.examples:
        raise InputError(Field("examples"), " needs a ", Field("lesson"))
    table_folder(request.tables)
    season = None
    if files is not None or (request.theme not in (*IDEAS, COUNTING) and not request.lesson):
        asked = kinds.StatsRequest(tables=request.tables, effort=request.effort, seat=request.seat)
        season = stats(asked, context, either_seat=True)
    from crib_peg.study.drill import Drill

    return Drill(request, season, only_these=files is not None)


def course(request: kinds.Request, context: Context) -> Course:
    return course_so_far()


def lesson(request: kinds.LessonRequest, context: Context) -> Lesson:
    table_folder(request.tables)
    return teach(lesson_named(request.or_default("lesson")))


def chart(request: kinds.ChartRequest, context: Context) -> charts.Chart:
    lead, race, opponent = _lead_asked(request), _race_asked(request), opponent_asked(request)

    def draw() -> charts.Chart:
        from crib_peg.study import charting

        if request.name == charts.BOARD:
            return charting.board_chart(request.tables)
        if race:
            return charting.pegging_chart(race, opponent, request.tables, context.progress)
        return charting.card_chart(lead, opponent, request.tables, context.progress)

    key = ("chart", request.name == charts.BOARD, lead, race, opponent)
    return Cache("study", table_stamps(request.tables)).remembered(key, draw)


def _lead_asked(request: kinds.ChartRequest) -> Card | None:
    name = request.name or charts.LEADS
    if name not in charts.CHARTS:
        raise unknown_name("chart", name, charts.CHARTS)
    if name == charts.BOARD and (request.opponent or request.holds or request.slip is not None):
        raise InputError("the board is charted for best play on both sides: name no opponent")
    if name == charts.REPLIES and not request.lead:
        raise InputError("replies needs the card that was led, such as 4", field="lead")
    if name != charts.REPLIES and request.lead:
        raise InputError(f"only replies takes a card, not {name}", field="lead")
    return Card(request.lead[0].rank) if request.lead else None


def _race_asked(request: kinds.ChartRequest) -> charts.Race | None:
    if request.name != charts.PEGGING:
        for name in ("need", "they_need", "dealer", "pone"):
            if getattr(request, name) is not None:
                raise InputError(Field(name), " is only for the pegging chart")
        return None
    if not (request.need or request.they_need):
        asked = (Field("need"), " with the points to peg, or ", Field("they_need"))
        raise InputError("give ", *asked, " with the points to deny them")
    seat = seat_asked(kinds.BoardRequest(dealer=request.dealer, pone=request.pone))
    if seat is None:
        raise InputError("give your seat, as ", Field("pone"), " or ", Field("dealer"))
    return charts.Race(seat, request.need, request.they_need)


def profiles(request: kinds.TablesRequest, context: Context) -> list[Profile]:
    return [profile_of(person, request.tables) for person in read_people().everyone()]


def learn(request: kinds.LearnRequest, context: Context) -> people_deals.Learnt:
    if request.name is None or request.name in OPPONENTS:
        mend = f", unless you write it as {PERSON}{request.name}" if request.name else ""
        fault = f"give a person's name, which cannot be that of a style{mend}"
        raise InputError(fault, field="name")
    table_folder(request.tables)
    deals = require_deals(read_files(context.sources or []))
    deals = ready_to_judge(deals, request.seat, either_seat=False, needs_cut=False)
    return people_deals.learn_person(request.name, deals, request, context.progress)


def learnt_deals(request: kinds.PersonRequest, context: Context) -> list[people_deals.LearntDeal]:
    return people_deals.list_deals(person_asked(request.name))


def forget(request: kinds.ForgetRequest, context: Context) -> people_deals.Forgotten:
    table_folder(request.tables)
    return people_deals.forget_deals(person_asked(request.name).name, request)


def game_plan(request: kinds.PersonRequest, context: Context) -> game_plans.GamePlan:
    opponent = opponent_of(person_asked(request.name), request.tables)
    work_out = partial(game_plans.game_plan, opponent, request.tables, context.progress)
    return Cache("study", table_stamps(request.tables)).remembered(("plan", opponent), work_out)


def person_asked(name: str | None) -> Person:
    if not name:
        raise InputError("give the name of a person who has a profile", field="name")
    if person := find_person(name):
        return person
    if names := known_names():
        raise unknown_name("profile", name, names)
    raise InputError(f"no profile of {quoted(name)}; there are no profiles yet: {HOW_TO_START}")
