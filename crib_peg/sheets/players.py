"""What is shown of other players: a person's profile, and a bot's matches, rating and leaks."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from crib_peg.bots.results import Estimate, GamesResult, MatchResult
from crib_peg.cribbage.sentences import Sentence, marked
from crib_peg.cribbage.words import counted, percent
from crib_peg.inference.styles import LEARNT
from crib_peg.opponents.profile import HOW_TO_START, Profile, describe, style_chances
from crib_peg.sheets.parts import FOLDED, Action, Block, Section, Sheet, Table, Text, notes, texts
from crib_peg.sheets.reviews import example_blocks, leaks_section, topics_section
from crib_peg.system.environment import quote_argument
from crib_peg.system.intervals import Interval

if TYPE_CHECKING:
    from crib_peg.bots.exploits import Exploit
    from crib_peg.bots.rating import Rating
    from crib_peg.opponents.deals import Forgotten, Learnt, LearntDeal
    from crib_peg.opponents.game_plans import GamePlan

_LEAKS_EXPLOITED = 3
_YARDSTICK = (
    "Those are beside the best reply to solved, which uses its dead cards. Even solved loses a "
    "little beside that, so they add up to more than the rating."
)


def profiles_sheet(profiles: Sequence[Profile]) -> Sheet:
    if not profiles:
        commands = "Use crib-peg follow --opponent NAME, or crib-peg profiles learn NAME FILE."
        return [Text(f"There are no profiles yet: {HOW_TO_START}."), Action(command=commands)]
    rows = [
        {
            "Name": profile.name,
            "Likeliest style": " ".join(_styles(profile)[0]),
            "Deals": f"{profile.deals:,}",
            "Slips": _within(profile.slip, profile.slip_interval),
            "Pairs a lead": _within(profile.pairs_lead, profile.pairs_lead_interval),
        }
        for profile in profiles
    ]
    return [Table("Profiles", rows, left=2, spare=("Pairs a lead", "Slips"))]


def profile_sheet(profile: Profile) -> Sheet:
    seen = f"{counted(profile.deals - profile.written, 'deal')} in {counted(profile.games, 'game')}"
    if profile.written:
        written = counted(profile.written, "written deal")
        seen = f"{seen}, and {written}" if profile.games else written
    pairs = "They have had no chance to pair a lead."
    if profile.could_pair:
        rate = _within(profile.pairs_lead, profile.pairs_lead_interval)
        pairs = f"Pairs a lead {rate} of the time: {profile.paired} of {profile.could_pair} seen."
    figures: Sheet = [
        Table("Styles", [{"Style": name, "Chance": chance} for name, chance in _styles(profile)]),
        Text(f"Slips on {_within(profile.slip, profile.slip_interval)} of turns."),
        Text(pairs),
        Text(f"The chance that they keep any four cards: {percent(profile.careless)}."),
        Text("Ranges are 95% intervals.", "hint"),
    ]
    summary = Text(" ".join(describe(profile)))
    return [Section(f"{profile.name}: {seen}", [summary, Section("The figures", figures, FOLDED)])]


def _within(mean: float, interval: tuple[float, float]) -> str:
    return f"{percent(mean)} ({interval[0]:.0%} to {interval[1]:.0%})"


def _styles(profile: Profile) -> list[tuple[str, str]]:
    """Each with its chance, the likeliest first."""
    return [(name, percent(chance)) for name, chance in style_chances(profile).items()]


def plan_sheet(plan: GamePlan) -> Sheet:
    blocks: list[Block] = [Text(plan.words[0])]
    for number, tip in enumerate(plan.tips, start=1):
        link = {"position": tip.example.position, "chosen": tip.example.chosen}
        text = Sentence(f"{number}. {marked(tip.text)}")
        blocks += [Text(text), Text(tip.example.text, "detail", link)]
    command = f"For advice that uses it, add --opponent {quote_argument(plan.name)}"
    blocks += [Action("Chart the leads", {"opponent": plan.name}), Action(command=command)]
    return [Section("How to play them", blocks)]


def learnt_sheet(learnt: Learnt, *, with_profile: bool = False) -> Sheet:
    """The page has no use for the profile here, as it shows that just below."""
    deals = counted(learnt.deals, "new deal")
    if learnt.corrected:
        deals += f" and {counted(learnt.corrected, 'correction')}"
    if learnt.repeated:
        deals += f"; {learnt.repeated:,} had been learnt from before"
    blocks = [*notes(learnt.notes), Text(f"Learnt {learnt.name} from {deals}.", "strong")]
    if learnt.profile and with_profile:
        command = f"How to play them: crib-peg profiles show {quote_argument(learnt.name)}"
        blocks += [Text(" ".join(describe(learnt.profile))), Action(command=command)]
    return blocks


def forgotten_sheet(forgotten: Forgotten) -> Sheet:
    left = f"{forgotten.profile.deals:,} left" if forgotten.profile else "no profile now"
    return [Text(f"Forgot {counted(forgotten.deals, 'deal')} of {forgotten.name}, who has {left}.")]


def learnt_deals_sheet(name: str, deals: Sequence[LearntDeal]) -> Sheet:
    if not deals:
        gone = f"The deals that {name} was learnt from are gone, but what they showed is kept."
        return [Text(gone)]
    rows = [
        {
            "Id": deal.id,
            "They were": deal.seat,
            "Held": deal.hand,
            "Cut": deal.cut or "",
            "Play": deal.played,
            "From": deal.game or "written",
        }
        for deal in deals
    ]
    return [
        Table("The deals learnt", rows, left=len(rows[0]), spare=("From", "Cut", "They were")),
        Action(command=f"To drop one: crib-peg profiles forget {quote_argument(name)} --deal ID"),
    ]


def match_sheet(result: MatchResult | GamesResult) -> Sheet:
    return _games_sheet(result) if isinstance(result, GamesResult) else _deals_sheet(result)


def match_status(so_far: MatchResult | GamesResult) -> str:
    if isinstance(so_far, GamesResult):
        return f"{so_far.games:,} games: {_estimated(so_far.a.wins, '.1%')}"
    return f"{so_far.deals:,} deals: {_net(so_far.net, so_far.interval)}"


def _net(net: float | None, interval: Interval | None) -> str:
    return _estimated(Estimate(net, interval), "+z.3f")


def _estimated(estimate: Estimate, style: str) -> str:
    mean, interval = estimate.mean or 0, estimate.interval
    margin = f" +/- {interval[1] - mean:{style.lstrip('+')}}" if interval else ""
    return f"{mean:{style}}{margin}"


def _basis(count: int | None, unit: str, seed: int | None, interval: object) -> Text:
    played = f"{counted(count or 0, f'duplicate {unit}')}, seed {seed}"
    if interval:
        return Text(f"95% interval over {played}.")
    return Text(f"From {played}: too few for an interval.")


def _games_sheet(result: GamesResult) -> Sheet:
    if not result.games:
        return [Text("No game was finished.")]
    rows = [
        {
            "Player": side.name,
            "Wins": _estimated(side.wins, ".1%"),
            "Skunks": _estimated(side.skunks, ".1%"),
            "Game points": _estimated(side.game_points, ".3f"),
        }
        for side in (result.a, result.b)
    ]
    return [
        Text(f"{result.a.name} v {result.b.name}: {rows[0]['Wins']} of games won", "strong"),
        _basis(result.games, "game", result.seed, result.a.wins.interval),
        Table("The players", rows, spare=("Skunks", "Game points")),
        Text(f"The first dealer won {_estimated(result.first_dealer_wins, '.1%')}."),
    ]


def _deals_sheet(result: MatchResult) -> Sheet:
    if result.net is None:
        return [Text("No deal was finished.")]
    net, rows = _net(result.net, result.interval), []
    basis = _basis(result.deals, "deal", result.seed, result.interval)
    if result.exact:
        net = f"{result.net:+z.4f}"
        basis = Text("Exact, with sound holds, and the cut and discards unseen.")
    for side in (result.a, result.b):
        row = {"As pone": f"{side.as_pone:.3f}", "As dealer": f"{side.as_dealer:.3f}"}
        if result.exact:
            row["Exploitability"] = f"{side.exploitability:.4f}"
        rows.append({"Points a deal": side.name} | row)
    return [
        Text(f"{result.a.name} v {result.b.name}: {net} net points a deal", "strong"),
        basis,
        *texts(["The points include the hands and the crib."] if result.discards else []),
        Table("The players", rows),
    ]


def rating_sheet(rating: Rating) -> Sheet:
    if rating.net is None:
        return [Text("No deal was finished.")]
    net = _net(rating.net, rating.interval)
    styles = ", ".join(f"{name} {net:+z.2f}" for name, net in rating.styles.items())
    return [
        Text(f"{rating.player}: {net} net points a deal against solved", "strong"),
        _basis(rating.deals, "deal", rating.seed, rating.interval),
        Text(f"{rating.standing or ''} The styles rate: {styles}.".strip()),
        topics_section(rating.topics, "deal"),
        *([Text(_YARDSTICK, "hint")] if rating.topics else []),
        leaks_section(rating.leaks, examples=0),
        Section("Its worst positions", list(example_blocks(rating.worst))),
    ]


def exploit_sheet(found: Exploit) -> Sheet:
    if found.net is None:
        return [Text("No fresh deal was finished.")]
    net = _net(found.net, found.interval)
    gain = _net(found.gain, found.gain_interval)
    sheet: list[Block] = [
        Text(f"Having learnt {found.player}, the search wins {net} net points a deal", "strong"),
        _basis(found.deals, "fresh deal", found.seed, found.interval),
        Text(f"The default advice wins {found.usual:+z.3f} on them, so learning gains {gain}."),
    ]
    if not (found.gain_interval and found.gain_interval[0] > 0):
        sheet.append(Text("That shows no weakness beyond what the default advice already takes."))
    plays = "by habits of its own" if found.style == LEARNT else f"like {found.style}"
    sheet.append(Text(f"In the {counted(found.watched, 'deal')} watched, it plays {plays}."))
    tells = texts(tell.text for tell in found.tells)
    sheet.append(Section("What gives it away, when it has the choice", tells))
    if not found.error:
        sheet.append(leaks_section(found.leaks[:_LEAKS_EXPLOITED], examples=1))
    if found.saved:
        command = f"For advice against it, add --opponent {quote_argument(found.saved)}"
        sheet.append(Section("", [Action(command=command)]))
    return sheet
