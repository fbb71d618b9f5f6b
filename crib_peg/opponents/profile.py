"""A person's profile, and its wording. `learning` works it out, and it is cached, never stored."""

from functools import lru_cache
from pathlib import Path

from crib_peg.cribbage.words import counted, percent
from crib_peg.inference.styles import STYLES, Opponent
from crib_peg.opponents.people import Person, SeenDeal, count_deals, name_key
from crib_peg.system.cache import Cache, digest
from crib_peg.system.files import Folder, Stamp
from crib_peg.system.plain import Result
from crib_peg.tables.catalogue import table_folder, table_stamps

HOW_TO_START = "name your opponent when you follow a game, or learn them from written deals"
_OWN_HABITS = "own habits"  # as a player is told of the learnt style
_FEW_DEALS = 10
_STYLES = {
    "expert": "an expert, who plays soundly and sends no signals",
    "solved": "a solver, by the solved strategy",
    "club": "a club player, by the usual rules of thumb",
    "greedy": "someone who takes every point on offer",
    "aggressive": "someone who takes risks to peg",
    "cautious": "someone who plays safe",
    "random": "someone who puts down any card",
}


class Profile(Result):
    """What is known of a person. Each interval is 95%."""

    name: str
    games: int
    deals: int
    styles: dict[str, float]  # the chance of each
    slip: float
    slip_interval: tuple[float, float]
    pairs_lead: float  # how often they do, when they can
    pairs_lead_interval: tuple[float, float]
    could_pair: int  # leads seen
    paired: int
    careless: float  # the chance that they keep any four cards
    written: int = 0  # how many of the deals were written ones, which are in none of the games
    own_habits: float = 0.0  # the chance that they fit no style, but the one learnt from their play


def profile_of(person: Person, tables: Folder | None = None) -> Profile:
    return _learnt(person, table_folder(tables), table_stamps(tables))[0]


def opponent_of(person: Person, tables: Folder | None = None) -> Opponent:
    """The model of them that advice plays against."""
    return _learnt(person, table_folder(tables), table_stamps(tables))[1]


@lru_cache(maxsize=8)
def _learnt(person: Person, tables: Path, stamps: tuple[Stamp, ...]) -> tuple[Profile, Opponent]:
    cache = Cache("people", stamps)
    key, version = ("learnt", name_key(person.name)), digest(person)
    cached: dict[str, tuple[Profile, Opponent]] = cache.get(key) or {}
    if version not in cached:
        cached = {version: _learn(person, tables, cache)}
        cache.put(key, cached)
    return cached[version]


def _learn(person: Person, tables: Path, cache: Cache) -> tuple[Profile, Opponent]:
    """Each deal's evidence is cached too, so that a new deal is the only one to be weighed."""
    from crib_peg.opponents.learning import Evidence, weigh_deal
    from crib_peg.tables.library import open_tables

    key, opened = ("deals", name_key(person.name)), open_tables(tables)
    cached: dict[SeenDeal, Evidence] = cache.get(key) or {}
    weighed = {x: cached.get(x) or weigh_deal(opened, x.position()) for x in person.deals}
    cache.put(key, weighed)
    seen = Evidence()
    for entry in person.entries:
        seen = seen.plus(weighed[entry] if isinstance(entry, SeenDeal) else entry.evidence)
    (slip, slip_interval), (pairs_lead, pairs_lead_interval) = seen.slip(), seen.pairing()
    profile = Profile(
        name=person.name,
        games=len({entry.game for entry in person.entries if entry.game}),
        deals=seen.deals,
        styles=dict(zip(STYLES, seen.styles(), strict=True)),
        slip=slip,
        slip_interval=slip_interval,
        pairs_lead=pairs_lead,
        pairs_lead_interval=pairs_lead_interval,
        could_pair=seen.could_pair,
        paired=seen.paired,
        careless=seen.careless_chance(),
        written=count_deals(entry for entry in person.entries if entry.game is None),
        own_habits=seen.own_habits()[0],
    )
    return profile, seen.opponent(person.name)


def style_chances(profile: Profile) -> dict[str, float]:
    """The likeliest first. Their own habits take a share, so these are less than in `styles`."""
    chances = {name: (1 - profile.own_habits) * chance for name, chance in profile.styles.items()}
    if profile.own_habits:
        chances[_OWN_HABITS] = profile.own_habits
    return dict(sorted(chances.items(), key=lambda each: -each[1]))


def describe(profile: Profile) -> list[str]:
    style = max(profile.styles, key=profile.styles.__getitem__)
    opening = f"After {counted(profile.deals, 'deal')}, {profile.name} most likely"
    if profile.own_habits > 0.5:
        sentences = [
            f"{opening} has habits of their own ({percent(profile.own_habits)}).",
            f"The nearest style is that of {_STYLES[style]}.",
        ]
    else:
        sentences = [
            f"{opening} plays like {_STYLES[style]} ({percent(style_chances(profile)[style])}).",
            f"They slip from that style on about {profile.slip:.0%} of turns.",
        ]
    if profile.could_pair:
        chances = counted(profile.could_pair, "chance")
        sentences.append(f"They have had {chances} to pair the lead, and taken {profile.paired}.")
    if profile.careless > 0.5:
        sentences.append("They seem to keep any four cards.")
    if profile.deals < _FEW_DEALS:
        sentences.append("So few deals can mislead: a real person fits no style exactly.")
    return sentences
