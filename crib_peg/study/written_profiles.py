"""Learning a person from written deals, each of which counts only once."""

from collections.abc import Iterator
from contextlib import suppress

from crib_peg.cribbage.cards import BOTH_SEATS, SEATS
from crib_peg.cribbage.errors import CribPegError
from crib_peg.games.profile_deals import watched_deals
from crib_peg.games.records import read_contents, records_folder
from crib_peg.games.settings import game_settings
from crib_peg.inference.styles import OPPONENTS
from crib_peg.people.likelihood import weigh_deal
from crib_peg.people.names import is_named
from crib_peg.people.notes import forget_note_from_their_seat, note_name, save_note
from crib_peg.people.store import WRITTEN, Person, find_person, save_game
from crib_peg.people.watcher import WatchedDeal, is_played_to_the_score
from crib_peg.readers.results import DealsRead
from crib_peg.requests.deals import ReadDeal
from crib_peg.requests.kinds import PLAY_MODE, LearnRequest, SettingsRequest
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
            position = _watched(tables, entry, _my_seat(name, entry, request.seat)).position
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
        said = [each for each in entry.notes if not each.startswith("Taking you as")]
        if entry.is_seat_guessed and not request.seat:
            said.append(f"Taking you as {SEATS[position.seat]}.")
        if mistaken := forget_note_from_their_seat(name, position):
            seen.discard(mistaken)
            said.append(f"This replaces the same deal with you as {SEATS[1 - position.seat]}.")
        notes += [f"{place}: {each}" for each in said]
        learnt += 1
    person = find_person(name)
    profile = person.profile() if person else None
    return Learnt(name, learnt, repeated, tuple(notes), tuple(deals.problems), profile)


def _my_seat(name: str, entry: ReadDeal, usual_seat: str | None) -> int:
    settings = entry.settings or SettingsRequest()
    if settings.mode == PLAY_MODE:
        raise _PassedOverError("it was played against the program")
    if settings.opponent not in (None, *OPPONENTS) and not is_named(settings.opponent, name):
        raise _PassedOverError(f"it was played against {settings.opponent}")
    if entry.players:
        theirs = [seat for seat in BOTH_SEATS if is_named(entry.players[seat], name)]
        if len(theirs) != 1:
            raise _PassedOverError(f"its players are {' and '.join(entry.players)}")
        return 1 - theirs[0]
    if usual_seat and (entry.me is None or entry.is_seat_guessed):
        return SEATS.index(usual_seat)
    if entry.me is None:
        raise _PassedOverError("it does not say your seat: add 'I was pone' or 'I was dealer'")
    return entry.me


def _watched(tables: Tables, entry: ReadDeal, seat: int) -> WatchedDeal:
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
