"""Learning a person from written deals, each of which counts only once."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator

from crib_peg.cribbage.cards import BOTH_SEATS, SEATS
from crib_peg.cribbage.position import Position
from crib_peg.inference.styles import OPPONENTS
from crib_peg.people.likelihood import weigh_deal
from crib_peg.people.names import is_named
from crib_peg.people.notes import drop_note, note_name, save_note
from crib_peg.people.store import find_person, save_game
from crib_peg.people.watcher import WatchedDeal, is_played_to_the_score
from crib_peg.readers.facts import same_ranks
from crib_peg.readers.results import DealsRead, passed_over_note
from crib_peg.requests.deals import NO_SEAT, ReadDeal
from crib_peg.requests.kinds import PLAY_MODE, LearnRequest, SettingsRequest
from crib_peg.study.learnt_deals import SeenDeal, seen_deals
from crib_peg.study.profiles import Learnt
from crib_peg.system.progress import Progress
from crib_peg.tables.library import Tables, open_tables


class _PassedOverError(Exception):
    """Why a deal is not learnt from."""


def learn_person(name: str, deals: DealsRead, request: LearnRequest, progress: Progress) -> Learnt:
    """The person is my opponent in each deal."""
    tables, person = open_tables(request.tables), find_person(name)
    name = person.name if person else name
    given, notes = [], list(passed_over_note(deals.passed_over))
    for entry in deals.entries:
        try:
            position = _watched(tables, entry, _my_seat(name, entry, request.seat)).position
            given.append((entry, SeenDeal(note_name(name, position), position, None)))
        except _PassedOverError as why:
            notes.append(f"{_place(entry)} is passed over: {why}.")
    seen = {deal.name: deal for deal in seen_deals(tables, person)} if person else {}
    drafts = _Drafts(seen.values(), {deal.name for _, deal in given})
    counts: Counter[str] = Counter()
    for done, (entry, deal) in enumerate(given, start=1):
        progress(done / len(given), f"{done:,} deals")
        same = seen.get(deal.name)
        if same and (same.game or _dead_cards_agree(same.position, deal.position)):
            counts["repeated"] += 1
            continue
        save_note(name, deal.position)
        save_game(name, deal.name, weigh_deal(tables, deal.position))
        seen[deal.name] = deal
        said = [each for each in entry.notes if not each.startswith("Taking you as")]
        if entry.is_seat_guessed and not request.seat:
            said.append(f"Taking you as {SEATS[deal.position.seat]}.")
        # A program wrote any deal that has players or settings, so that corrects none.
        draft = None if same or entry.players or entry.settings else drafts.take(deal.position)
        if draft:
            drop_note(draft.name)
        if replaced := same or draft:
            said.append(_on_replacing(replaced, deal))
        notes += [f"{_place(entry)}: {each}" for each in said]
        counts["corrected" if replaced else "new"] += 1
    person = find_person(name)
    return Learnt(
        name=name,
        deals=counts["new"],
        repeated=counts["repeated"],
        corrected=counts["corrected"],
        notes=tuple(notes),
        problems=tuple(deals.problems),
        profile=person.profile() if person else None,
    )


class _Drafts:
    """Written deals that were learnt before and are not given again, so may be corrected."""

    def __init__(self, seen: Iterable[SeenDeal], given_again: Collection[str]) -> None:
        self._taken: set[str] = set()
        self._by_likeness: dict[object, list[SeenDeal]] = defaultdict(list)
        for deal in seen:
            if deal.game is None and deal.name not in given_again:
                for likeness in _likenesses(deal.position):
                    self._by_likeness[likeness].append(deal)

    def take(self, position: Position) -> SeenDeal | None:
        for likeness in _likenesses(position):
            for deal in self._by_likeness.get(likeness, ()):
                if deal.name not in self._taken and _dead_cards_agree(deal.position, position):
                    self._taken.add(deal.name)
                    return deal
        return None


def _likenesses(position: Position) -> Iterator[object]:
    """Two deals share one if they differ only in my seat, one card, or the order of two."""
    ranks = [move.action for move in position.moves if move.card]
    yield tuple(ranks)
    for first in range(len(ranks)):
        yield position.seat, first, *ranks[:first], *ranks[first + 1 :]
        for second in range(first):
            swapped = list(ranks)
            swapped[second], swapped[first] = sorted((ranks[first], ranks[second]))
            yield position.seat, (first, second), *swapped


def _dead_cards_agree(one: Position, other: Position) -> bool:
    """The cut and the discards, as far as both give them."""
    if one.cut and other.cut and one.cut.rank != other.cut.rank:
        return False
    are_known = one.dead and other.dead and one.seat == other.seat
    return not are_known or same_ranks(one.dead, other.dead)


def _on_replacing(old: SeenDeal, new: SeenDeal) -> str:
    if old.position.seat != new.position.seat:
        return f"This replaces the same deal with you as {SEATS[old.position.seat]}."
    if old.name == new.name:
        return "This replaces the same deal with another cut or other discards."
    return f"This replaces {old.listed().played}, as a correction of it."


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
    if usual_seat and (entry.me is None or entry.is_seat_guessed):
        return SEATS.index(usual_seat)
    if entry.me is None:
        raise _PassedOverError(NO_SEAT)
    return entry.me


def _watched(tables: Tables, entry: ReadDeal, seat: int) -> WatchedDeal:
    views = list(entry.deal.views(seat))
    if not views or not views[-1].play.over:
        raise _PassedOverError("its play is not written to the last card")
    watched = WatchedDeal(views[-1], entry.deal.start)
    if is_played_to_the_score(tables, watched):
        raise _PassedOverError("it is an endgame, which says little of a style")
    return watched
