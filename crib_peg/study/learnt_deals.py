"""The deals that a person has been learnt from: listing them, and forgetting them."""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from crib_peg.cribbage.cards import SEATS, in_order, spell
from crib_peg.cribbage.errors import CribPegError, Field, InputError, quoted
from crib_peg.cribbage.position import Position
from crib_peg.games.profile_deals import learn_again, watched_deals
from crib_peg.games.records import read_contents, records_folder
from crib_peg.games.settings import game_settings
from crib_peg.people.notes import (
    counts_in_its_game,
    drop_note,
    mark_forgotten,
    note_name,
    note_path,
    read_note,
)
from crib_peg.people.store import WRITTEN, Person, find_person, forget_profile
from crib_peg.people.watcher import is_played_to_the_score
from crib_peg.requests.kinds import SettingsRequest
from crib_peg.study.profiles import Forgotten, LearntDeal
from crib_peg.system.text import read_file
from crib_peg.tables.library import Tables

_ID_LENGTH = 8


class SeenDeal(NamedTuple):
    name: str  # that it has, or would have, as a note
    position: Position  # at its end, as the person's opponent saw it
    game: str | None  # its record's name, unless it was written

    @property
    def id(self) -> str:
        return self.name.removeprefix(WRITTEN)[:_ID_LENGTH]

    def listed(self) -> LearntDeal:
        position = self.position
        return LearntDeal(
            id=self.id,
            game=self.game,
            seat=SEATS[1 - position.seat],
            hand=spell(in_order(position.shown)),
            cut=str(position.cut) if position.cut else None,
            played=" ".join(str(move.card) for move in position.moves if move.card),
        )


def seen_deals(tables: Tables, person: Person) -> Iterator[SeenDeal]:
    """Any whose record or note can no longer be read are left out."""
    for game in person.games:
        with suppress(CribPegError):
            if game.startswith(WRITTEN):
                yield SeenDeal(game, read_note(note_path(game))[1], None)
                continue
            record = read_contents(read_file(_record(game)))
            settings = game_settings(SettingsRequest.pick(record.settings))
            for deal in watched_deals(settings, record.steps):
                counts = counts_in_its_game(person.name, deal.position)
                if counts and not is_played_to_the_score(tables, deal):
                    yield SeenDeal(note_name(person.name, deal.position), deal.position, game)


def forget_deal(tables: Tables, person: Person, wanted: str) -> Forgotten:
    deals = [deal for deal in seen_deals(tables, person) if deal.id == wanted.strip().lower()]
    if not deals:
        fault = f" {quoted(wanted)} is not the id of a deal that {person.name} was learnt from"
        raise InputError(Field("deal"), fault)
    for deal in deals:
        mark_forgotten(deal.name)
        drop_note(deal.name)
        if deal.game:
            learn_again(_record(deal.game), tables.folder)
    left = find_person(person.name)
    return Forgotten(person.name, len(deals), left.profile() if left else None)


def forget_person(tables: Tables, person: Person) -> Forgotten:
    """The records of games against them stay."""
    for deal in list(seen_deals(tables, person)):
        mark_forgotten(deal.name)
    for game in person.games:
        if game.startswith(WRITTEN):
            drop_note(game)
    forget_profile(person.name)
    return Forgotten(person.name, person.evidence().deals, None)


def _record(game: str) -> Path:
    return records_folder() / f"{game}.crib"
