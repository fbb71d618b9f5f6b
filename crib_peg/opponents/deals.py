"""A person's deals: adding written ones, reading them again from records, listing and forgetting.

The fields of each result are its JSON keys.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from crib_peg.cribbage.cards import BOTH_SEATS, SEATS, in_order, spell, spell_ranks
from crib_peg.cribbage.errors import CribPegError, Field, InputError, RecordError, quoted
from crib_peg.cribbage.position import Position
from crib_peg.cribbage.sentences import Sentence, marked
from crib_peg.cribbage.words import counted
from crib_peg.games.records import all_records, read_contents
from crib_peg.games.watcher import WatchedDeal, deals_to_keep, watched_deals
from crib_peg.inference.styles import OPPONENTS
from crib_peg.opponents.people import (
    WATCHED,
    Entry,
    People,
    Person,
    SeenDeal,
    changing,
    count_deals,
    find_person,
    is_named,
    play_id,
)
from crib_peg.opponents.profile import Profile, profile_of
from crib_peg.readers.deals import same_ranks
from crib_peg.requests.deals import BadLine, DealsRead, ReadDeal, passed_over_note
from crib_peg.requests.kinds import PLAY_MODE, ForgetRequest, LearnRequest, SettingsRequest
from crib_peg.system.files import Folder
from crib_peg.system.plain import Result
from crib_peg.system.progress import Progress
from crib_peg.system.text import TextLine, read_file


class Learnt(Result):
    name: str
    deals: int  # that were new
    repeated: int  # that had been learnt from before
    notes: tuple[str, ...]  # on each that was passed over, and on anything assumed
    problems: tuple[BadLine, ...]  # lines that could not be read, and deals that lack my seat
    profile: Profile | None  # as it now is
    corrected: int = 0  # that took the place of the one named by `replace`


class LearntDeal(Result):
    id: str  # which `forget` takes
    game: str | None  # the name of its record; None for a written deal
    seat: str  # theirs
    hand: str  # theirs, as far as it was played
    cut: str | None
    played: str


class Forgotten(Result):
    name: str
    deals: int
    profile: Profile | None  # what is left of it


class RecordedGame(NamedTuple):
    person: str | None
    deals: list[WatchedDeal]
    damage: list[TextLine]


class _PassedOverError(Exception):
    """Why a deal is not learnt from."""


def list_deals(person: Person) -> list[LearntDeal]:
    listed = []
    for deal in person.deals:
        position = deal.position()
        seat, hand = SEATS[1 - position.seat], spell(in_order(position.shown))
        played = " ".join(str(move.card) for move in position.moves if move.card)
        listed.append(LearntDeal(deal.id, deal.game, seat, hand, deal.cut or None, played))
    return listed


def forget_deals(name: str, request: ForgetRequest) -> Forgotten:
    """One deal, or all of them. The records of games against the person stay."""
    with changing() as people:
        entries = people.entries(name)
        if request.deal is not None:
            entries = _with_id(name, entries, request.deal, Field("deal"))
        people.forget(name, {entry.id for entry in entries})
    return Forgotten(name, count_deals(entries), _profile(people, name, request.tables))


def learn_person(name: str, deals: DealsRead, request: LearnRequest, progress: Progress) -> Learnt:
    """The person is my opponent in each deal. Only `request.replace` ever takes a deal away."""
    person = find_person(name)
    name = person.name if person else name
    given, notes = [], list(passed_over_note(deals.passed_over))
    for done, entry in enumerate(deals.entries, start=1):
        progress(done / len(deals.entries), f"{done:,} deals")
        try:
            position = _final_position(entry, _my_seat(name, entry, request.seat), request.tables)
            given.append((entry, SeenDeal.of(name, position)))
        except _PassedOverError as why:
            notes.append(Sentence(f"{_place(entry)} is passed over: {marked(why.args[0])}."))
    if request.replace is not None and len(given) != 1:
        fault = f" takes one deal that can be learnt from, not {len(given)}"
        causes = [*map(str, deals.problems), *notes]
        raise InputError(Field("replace"), "\n".join([fault, *map(marked, causes[:1])]))
    with changing() as people:
        entries, wrong = people.entries(name), []
        if request.replace is not None:
            wrong = _with_id(name, entries, request.replace, Field("replace"))
        kept = [entry for entry in entries if entry not in wrong]
        new = list(_new_deals(given, kept))
        people.put(name, [*kept, *(deal for _, deal in new)])
        people.forget(name, {entry.id for entry in wrong} - {deal.id for _, deal in new})
    for entry, deal in new:
        for note in _notes_on(entry, deal, request.seat):
            notes.append(Sentence(f"{_place(entry)}: {marked(note)}"))
    return Learnt(
        name=name,
        deals=0 if wrong else len(new),
        repeated=len(given) - len(new),
        corrected=len(new) if wrong else 0,
        notes=tuple(notes),
        problems=tuple(deals.problems),
        profile=_profile(people, name, request.tables),
    )


def _new_deals(
    given: Sequence[tuple[ReadDeal, SeenDeal]], known: Sequence[Entry]
) -> Iterator[tuple[ReadDeal, SeenDeal]]:
    by_play = defaultdict(list)
    for each in known:
        by_play[play_id(each)].append(each)
    for entry, deal in given:
        alike = by_play[deal.id]
        if any(_may_be_the_same(each, deal) for each in alike):
            continue
        if alike:  # its discards and cut set its id apart
            position = deal.position()
            ranks = [card.rank for card in (*position.dead, position.cut) if card]
            deal = deal._replace(id=f"{deal.id}-{spell_ranks(ranks).lower()}")
        alike.append(deal)
        yield entry, deal


def _notes_on(entry: ReadDeal, deal: SeenDeal, usual_seat: str | None) -> Iterator[str]:
    yield from entry.notes
    if entry.is_lone_hand and not usual_seat:
        yield f"Taking you as {SEATS[deal.dealer]}."
    if deal.id != play_id(deal):
        yield (
            "An earlier deal has the same play, with another cut or other discards. "
            "Both are kept: forget one if it is wrong."
        )


def _profile(people: People, name: str, tables: Folder | None) -> Profile | None:
    person = people.find(name)
    return profile_of(person, tables) if person else None


def _with_id(name: str, entries: Sequence[Entry], wanted: str, field: Field) -> list[Entry]:
    found = [entry for entry in entries if entry.id == wanted.strip().lower()]
    if not found:
        fault = f" {quoted(wanted)} is not the id of a deal that {name} was learnt from"
        raise InputError(field, fault)
    return found


def _may_be_the_same(known: Entry, deal: SeenDeal) -> bool:
    """The two have one play. Only written deals are told apart by their cuts and discards."""
    if known.game or not isinstance(known, SeenDeal):
        return True
    one, other = known.position(), deal.position()
    if one.cut and other.cut and one.cut.rank != other.cut.rank:
        return False
    return not (one.dead and other.dead) or same_ranks(one.dead, other.dead)


def _place(entry: ReadDeal) -> str:
    return ", ".join(filter(None, (entry.source, entry.place)))


def _my_seat(name: str, entry: ReadDeal, usual_seat: str | None) -> int:
    settings = entry.settings or SettingsRequest()
    if settings.mode == PLAY_MODE:
        raise _PassedOverError("it was played against the program")
    if settings.opponent not in (None, *OPPONENTS) and not is_named(settings.opponent, name):
        raise _PassedOverError(f"it was played against {settings.opponent}")
    if entry.opponent and not is_named(entry.opponent, name):
        raise _PassedOverError(f"it was played against {entry.opponent}")
    if entry.players:
        theirs = [seat for seat in BOTH_SEATS if is_named(entry.players[seat], name)]
        if len(theirs) != 1:
            raise _PassedOverError(f"its players are {' and '.join(entry.players)}")
        return 1 - theirs[0]
    if usual_seat and entry.is_lone_hand:
        return SEATS.index(usual_seat)
    assert entry.me is not None  # `ready_to_judge` has seen to that
    return entry.me


def _final_position(entry: ReadDeal, seat: int, tables: Folder | None) -> Position:
    from crib_peg.opponents.learning import is_played_to_the_score

    views = list(entry.deal.views(seat))
    if not views or not views[-1].play.over:
        raise _PassedOverError("its play is not written to the last card")
    if is_played_to_the_score(tables, views[-1], entry.deal.start):
        raise _PassedOverError("it is an endgame, which says little of a style")
    return views[-1]


def recorded_game(text: str) -> RecordedGame:
    contents = read_contents(text)
    settings = SettingsRequest.pick(contents.settings)
    if settings.opponent is None or settings.opponent in OPPONENTS:
        return RecordedGame(None, [], contents.damage)
    deals = list(watched_deals(settings.mode, contents.steps))
    return RecordedGame(settings.opponent, deals, contents.damage)


def rebuild_profiles(tables: Folder | None, progress: Progress) -> tuple[list[str], str]:
    """A line on each record that could not be read, and one on what was done."""
    games, problems = 0, []
    with changing() as people:
        records = all_records()
        for done, path in enumerate(records):
            progress(done / len(records), f"{done:,} records")
            try:
                games += learn_again(people, path, tables)
            except CribPegError as error:
                problems.append(f"{path}: {error.in_words()}")
        progress(1, "done")
        sources = {None, WATCHED, *(path.stem for path in records)}
        everyone = people.everyone()
        for name, entries in everyone:
            people.put(name, [entry for entry in entries if entry.game in sources])
    games_seen = [entry.game for person in everyone for entry in person.entries]
    written, dropped = games_seen.count(None), len(set(games_seen) - sources)
    also = f" and {counted(written, 'written deal')}" if written else ""
    gone = f", and dropped {dropped} with no record" if dropped else ""
    return problems, f"learnt from {counted(games, 'game')}{also}{gone}"


def learn_again(people: People, record: Path, tables: Folder | None = None) -> bool:
    """Return whether the game shows anything of a person. A damaged one keeps what it had."""
    (person, watched, damage), game = recorded_game(read_file(record)), record.stem
    holders = [name for name, seen in people.everyone() if any(x.game == game for x in seen)]
    if damage and holders:
        outcome = "what was learnt from this game is kept as it was"
        raise RecordError("line {}: {}; {}".format(*damage[0], outcome))
    for name in holders:  # the record may have been changed to name someone else
        people.put_game(name, game, [])
    if person:
        people.put_game(person, game, deals_to_keep(person, game, watched, tables))
    if damage:
        raise RecordError("line {}: {}; the rest of that deal was passed over".format(*damage[0]))
    return person is not None and any(entry.game == game for entry in people.entries(person))
