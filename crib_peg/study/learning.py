"""Learning a person from written deals, each of which counts only once."""

from collections.abc import Iterator
from contextlib import suppress

from crib_peg.cribbage.cards import SEATS
from crib_peg.cribbage.errors import CribPegError
from crib_peg.games.records import read_contents, records_folder
from crib_peg.games.settings import game_settings
from crib_peg.games.watched import watched_deals
from crib_peg.people.notes import note_name, save_note
from crib_peg.people.store import WRITTEN, Person, find_person, save_game
from crib_peg.people.watcher import WatchedDeal, is_played_to_the_score
from crib_peg.people.weighing import weigh_deal
from crib_peg.requests.kinds import PLAY_MODE, LearnRequest, SettingsRequest
from crib_peg.reviews.sheets import DealsRead, ReadDeal
from crib_peg.study.profiles import Learnt
from crib_peg.system.progress import Progress
from crib_peg.system.text import read_file
from crib_peg.tables.library import Tables, open_tables


class _PassedOverError(Exception):
    """Why a deal is not learnt from."""


def learn_person(name: str, deals: DealsRead, request: LearnRequest, progress: Progress) -> Learnt:
    """The person is my opponent in each deal."""
    tables, person = open_tables(request.tables), find_person(name)
    name = person.name if person else name
    seen = set(_already_seen(person)) if person else set()
    learnt, repeated, notes = 0, 0, []
    for done, entry in enumerate(deals.entries, start=1):
        progress(done / len(deals.entries), f"{done:,} deals")
        place = ", ".join(filter(None, (entry.source, entry.place)))
        try:
            position = _watched(tables, entry, request.seat).position
        except _PassedOverError as why:
            notes.append(f"{place} is passed over: {why}.")
            continue
        note = note_name(name, position)
        if note in seen:
            repeated += 1
            continue
        save_note(name, position)
        save_game(name, note, weigh_deal(tables, position))
        seen.add(note)
        notes += [f"{place}: {said}" for said in entry.notes]
        learnt += 1
    person = find_person(name)
    profile = person.profile() if person else None
    return Learnt(name, learnt, repeated, tuple(notes), tuple(deals.problems), profile)


def _watched(tables: Tables, entry: ReadDeal, usual_seat: str | None) -> WatchedDeal:
    if entry.settings and entry.settings.mode == PLAY_MODE:
        raise _PassedOverError("it was played against the program")
    seat = entry.me
    if seat is None:
        if usual_seat is None:
            raise _PassedOverError("it does not say your seat: add 'I was pone' or 'I was dealer'")
        seat = SEATS.index(usual_seat)
    views = list(entry.deal.views(seat))
    if not views or not views[-1].play.over:
        raise _PassedOverError("its play is not written to the last card")
    watched = WatchedDeal(views[-1], entry.deal.start)
    if is_played_to_the_score(tables, watched):
        raise _PassedOverError("it is an endgame, which says little of a style")
    return watched


def _already_seen(person: Person) -> Iterator[str]:
    """The names that their deals have as notes, including those of their recorded games."""
    for game in person.games:
        if game.startswith(WRITTEN):
            yield game
            continue
        with suppress(CribPegError):
            record = read_contents(read_file(records_folder() / f"{game}.crib"))
            settings = game_settings(SettingsRequest.pick(record.settings))
            for deal in watched_deals(settings, record.steps):
                yield note_name(person.name, deal.position)
