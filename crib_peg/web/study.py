"""The routes of study: every job that has one, and a review, a drill and forgetting."""

import secrets
import threading
from collections.abc import Callable
from contextlib import nullcontext, suppress
from dataclasses import dataclass, field, replace
from typing import Any

import crib_peg
from crib_peg.cribbage.cards import DEALER, PONE, SEATS, spell
from crib_peg.cribbage.errors import CribPegError, Field, InputError
from crib_peg.cribbage.notation.plays import write_entries
from crib_peg.cribbage.notation.tokens import tidy, write_score
from crib_peg.jobs.table import DRILL, FORGET, REVIEW, Context, Job, Pace
from crib_peg.opponents.people import changing, read_people
from crib_peg.opponents.profile import Profile, describe
from crib_peg.readers import files as readers
from crib_peg.requests import values
from crib_peg.requests.deals import ready_to_judge
from crib_peg.requests.kinds import DrillRequest, ForgetRequest, ReviewRequest, key
from crib_peg.sheets.charts import chart_sheet, pegging_sheet
from crib_peg.sheets.parts import Sheet, for_the_page
from crib_peg.sheets.players import learnt_sheet, plan_sheet, profile_sheet
from crib_peg.sheets.reviews import result_sheet, review_sheet, season_sheet
from crib_peg.study.course import theme_titles
from crib_peg.system.progress import Progress, no_progress, solve_progress
from crib_peg.system.text import read_file
from crib_peg.web.games import TextRequest, record_path
from crib_peg.web.routes import Answer, Body, NotFoundError
from crib_peg.web.service import Service

MOST_DEALS, MOST_DEALS_RESOLVED = 100, 15  # in a review
_MOST_DRILLS = 32  # open at once
# By the name of each kind of result, since most of their modules load only when a job is run.
_SHEETS: dict[str, Callable[[Any], Sheet]] = {
    "Review": review_sheet,
    "Stats": season_sheet,
    "CardChart": chart_sheet,
    "PeggingChart": pegging_sheet,
    "Profile": profile_sheet,
    "GamePlan": plan_sheet,
    "Learnt": learnt_sheet,
}


class _Deals(TextRequest):
    """Deals that the page sends: pasted, or in files."""

    files: tuple[tuple[str, bytes], ...] | None = key(values.files)

    def sources(self) -> list[readers.Source] | None:
        """None if no deals were sent."""
        sources = readers.list_uploads(self.files or ())
        if self.text and self.text.strip():
            sources += readers.list_text(self.text)
        return sources or None


class _PageReviewRequest(_Deals, ReviewRequest):
    game: str | None = key(values.text)
    resolve: bool | None = key(values.switch)


class _PageDrillRequest(DrillRequest):
    """With a question to take up again, and any answer that it had."""

    question: object = key(values.as_given)
    chosen: str | None = key(values.text)


@dataclass
class _OpenDrill:
    drill: "crib_peg.Drill"
    lock: threading.Lock = field(default_factory=threading.Lock)
    step: object = None  # of the last request
    answer: Answer = field(default_factory=dict)  # to it


def do_job(service: Service, body: Body, job: Job[Any]) -> Answer:
    deals, rest = _split_deals(body) if job.reads_deals else (_Deals(), body)
    request = service.request(job.request, rest)

    def work(progress: Progress) -> Answer:
        result = job.run(request, Context(progress, deals.sources()))
        return {job.listed_as: list(map(_shown, result))} if job.listed_as else _shown(result)

    if job.pace is Pace.LONG:
        return service.long_jobs.answer((job, request, deals), work)
    with service.changing if job.pace is Pace.ONE_AT_A_TIME else nullcontext():
        return work(no_progress)


def _shown(result: Any) -> Answer:
    """Its JSON, with whatever the page draws of it or offers for download."""
    shown: Answer = result.to_dict()
    if make_sheet := _SHEETS.get(type(result).__name__):
        shown["sheet"] = for_the_page(make_sheet(result))
    if hasattr(result, "to_csv"):
        shown["csv"] = result.to_csv()
    if isinstance(result, Profile):
        shown["words"] = describe(result)
    return shown


def _split_deals(body: Body) -> tuple[_Deals, Body]:
    rest = {name: value for name, value in body.items() if name not in _Deals.key_names()}
    return _Deals.pick(body), rest


def forget(service: Service, body: Body) -> Answer:
    """The job, with a key for `unforget`."""
    request = service.request(ForgetRequest, body)
    with service.changing:
        before = read_people().entries(request.name) if request.name else []
        result = FORGET.run(request)
        left, undo = read_people().entries(result.name), secrets.token_hex(8)
        service.forgotten[undo] = [entry for entry in before if entry not in left]
    return result.to_dict() | {"undo": undo}


def unforget(service: Service, body: Body) -> Answer:
    with service.changing:
        undo = values.text(body.get("undo", ""), Field("undo"))
        entries = service.forgotten.get(undo)
        if not entries:
            raise InputError("that can no longer be undone: the program has been restarted")
        with changing() as people:
            people.restore(entries[0].name, entries)
    return {"name": entries[0].name}


def position(service: Service, body: Body) -> Answer:
    """A pasted deal as the keys of advice."""
    entry = readers.read_source(
        tidy(TextRequest.pick(body).text or "", "the line"), most=1
    ).entries[0]
    deal, seat = entry.deal, entry.me
    if seat is None:
        seat = PONE if deal.hand(PONE) else DEALER
    on_the_seat = [f"Taking you as {SEATS[seat]}."] if entry.needs_seat else []
    given_moves = deal.moves[: len(deal.moves) - entry.assumed_moves]
    return {
        "hand": spell(deal.hand(seat)),
        "dead": spell(deal.discards[seat]),
        "cut": str(deal.cut or ""),
        "played": " ".join(write_entries(given_moves, seat)),
        "dealer": seat == DEALER,
        "notes": [*entry.notes, *on_the_seat],
        "start_score": write_score(deal.start, seat) if deal.start else "",
        "their_hand": spell(deal.hand(1 - seat)),
        "their_dead": spell(deal.discards[1 - seat]),
    }


def review(service: Service, body: Body) -> Answer:
    request = service.request(_PageReviewRequest, body, "chances_effort")
    text = read_file(record_path(request.game)) if request.game else request.text
    most = MOST_DEALS_RESOLVED if request.resolve else MOST_DEALS
    if request.files:
        deals = readers.read_files(request.sources() or [], most + 1)
    else:
        deals = readers.read_source(text or "", most + 1)
    if deals.found > most:
        raise InputError(f"that is done for up to {most} deals at a time: give fewer")
    deals = readers.require_deals(ready_to_judge(deals, request.seat))
    request = replace(request, chances_effort=service.most_effort if request.resolve else 0)
    found = REVIEW.run(request, Context(solve_progress.get(), deals=deals, workers=1))
    return _shown(found) | ({"result": for_the_page(result_sheet(found))} if request.game else {})


def themes(service: Service, body: Body) -> Answer:
    return {"themes": [{"theme": name, "title": text} for name, text in theme_titles().items()]}


def new_drill(service: Service, body: Body) -> Answer:
    deals, rest = _split_deals(body)
    request = service.request(_PageDrillRequest, rest)

    def start(progress: Progress) -> Answer:
        drill, name = DRILL.run(request, Context(progress, deals.sources())), secrets.token_hex(8)
        is_taken_up = _take_up(drill, request.question, request.chosen)
        service.drills[name] = _OpenDrill(drill)
        for oldest in list(service.drills)[:-_MOST_DRILLS]:
            service.drills.pop(oldest, None)
        return {"id": name} | ({"notes": []} if is_taken_up else question(service, {"id": name}))

    return service.long_jobs.answer((repr(request), deals), start)


def _take_up(drill: "crib_peg.Drill", question: object, chosen: str | None) -> bool:
    """The question is as the page kept it, perhaps from another version."""
    if not isinstance(question, dict):
        return False
    with suppress(CribPegError, KeyError, TypeError):
        position = dict(question["position"])
        position.pop("tables", None)
        themes = [str(theme) for theme in question["themes"]]
        drill.take_up(position, themes, str(question["origin"]), chosen)
        return True
    return False


def question(service: Service, body: Body) -> Answer:
    return _step(service, body, lambda it: {"question": it.question().to_dict(), "notes": it.notes})


def skip(service: Service, body: Body) -> Answer:
    return _step(service, body, lambda it: {"question": it.skip().to_dict(), "notes": it.notes})


def answer(service: Service, body: Body) -> Answer:
    text = TextRequest.pick(body).text or ""
    return _step(service, body, lambda drill: {"answer": drill.answer(text).to_dict()})


def play_out(service: Service, body: Body) -> Answer:
    text = TextRequest.pick(body).text
    return _step(service, body, lambda drill: {"play": drill.play_out(text).to_dict()})


def _step(service: Service, body: Body, work: Callable[["crib_peg.Drill"], Answer]) -> Answer:
    """A `step` that comes again gets the answer that it had, which was lost on its way."""
    held: _OpenDrill | None = service.drills.get(body["id"])
    if held is None:
        raise NotFoundError("that drill has ended, and its answers are saved", field="id")
    with held.lock:
        if body.get("step") is None or body["step"] != held.step:
            held.answer, held.step = work(held.drill), body.get("step")
        return held.answer
