"""What is shown of judged deals: a review of each choice, and a season's skill, luck and leaks."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import groupby
from pathlib import PurePath
from typing import TYPE_CHECKING

from crib_peg.cribbage.cards import DEALER, PONE, RANKS
from crib_peg.cribbage.sentences import Sentence, mark, marked
from crib_peg.cribbage.words import counted
from crib_peg.search.objectives import OBJECTIVES
from crib_peg.sheets.parts import (
    EXTRA,
    FOLDED,
    OPEN,
    Action,
    Block,
    Link,
    Row,
    Section,
    Sheet,
    Table,
    Text,
    as_cards,
    notes,
    texts,
)

if TYPE_CHECKING:
    from crib_peg.judging.marks import Example
    from crib_peg.judging.review import Decision, ErrorRate, Review
    from crib_peg.requests.deals import ReadDeal
    from crib_peg.study.leaks import Leak, TopicLoss
    from crib_peg.study.stats import GameStats, Loss, Luck, Stats

ERRORS_LISTED, _GAMES_LISTED, _LEAKS_LISTED = 20, 15, 5
_MARKS = {None: "", "doubtful": "?!", "mistake": "?", "blunder": "??"}
_OWNERS = {"you": "Your", "they": "Their", "pone": "Pone's", "dealer": "The dealer's"}
_RESULTS = {True: "won", False: "lost", None: "left at"}


def review_sheet(review: Review) -> Sheet:
    title, remarks = counted(review.deals, "deal"), Section("", notes(review.notes))
    if not review.decisions:
        return [remarks, Section(title, [Text("No choice was made in them.")])]
    rows, links = list(map(_row, review.decisions)), list(map(_link, review.decisions))
    choices = Table("Each choice", rows, left=6, spare=("Hand", "After"), links=links)
    players = sorted(dict.fromkeys(rate.player for rate in review.rates), key=lambda x: x != "you")
    return [
        *(_errors(review, player) for player in players),
        Section("", [Text(_totals(review, players))]),
        remarks,
        Section(f"Each choice in {title}", [choices], FOLDED),
        Section("Error rate by seat, and the mean cost", [_rates(review.rates)], FOLDED),
    ]


def result_sheet(review: Review) -> Sheet:
    """For the end of a game: how well I played, and my worst error."""
    mine = [each for each in review.decisions if each.player == "you"]
    errors = [each for each in review.errors if each.player == "you"]
    if not mine:
        return [Text("You made no choice that can be judged.")]
    best = sum(each.chosen == each.best for each in mine)
    made = counted(len(errors), "error") if errors else "no error"
    summary = f"You found the best in {best} of {counted(len(mine), 'choice')}, and made {made}."
    if not errors:
        return [Section("How you played", [Text(summary)])]
    if win_cost := sum(each.win_cost or 0 for each in errors):
        cost = OBJECTIVES["win"].written(win_cost)
        summary += f" That cost you {cost} in win chance."
    return [
        Section("How you played", [Text(summary)]),
        Section("Your worst error", _error(errors[0], has_files=False)),
    ]


def _totals(review: Review, players: Sequence[str]) -> str:
    totals = []
    for player in players:
        rates = [rate for rate in review.rates if rate.player == player]
        errors, choices = sum(x.errors for x in rates), sum(x.decisions for x in rates)
        totals.append(f"{player} made {counted(errors, 'error')} in {counted(choices, 'choice')}")
    return f"In {counted(review.deals, 'deal')}, {', and '.join(totals)}."


def _errors(review: Review, player: str) -> Section:
    has_files = len({each.source for each in review.decisions}) > 1
    errors = [_error(each, has_files) for each in review.errors if each.player == player]
    blocks = [block for error in errors[:ERRORS_LISTED] for block in error]
    if rest := [block for error in errors[ERRORS_LISTED:] for block in error]:
        blocks.append(Text(f"Those are the worst {ERRORS_LISTED} of {len(errors):,}.", "hint"))
        blocks.append(Section("The smaller errors", rest, EXTRA))
    owner = _OWNERS.get(player, f"{player}'s")
    depth = FOLDED if player == "they" else OPEN
    return Section(f"{owner} errors", blocks or [Text("None.")], depth)


def _error(decision: Decision, has_files: bool) -> list[Block]:
    facts = [f"deal {decision.deal}"]
    if has_files and decision.source:
        facts.append(f"in {PurePath(decision.source).name}")
    if decision.start_score:
        facts.append(f"from {decision.start_score}")
    if decision.cut:
        facts.append(f"cut {mark(decision.cut)}")
    cards = f"{mark(decision.chosen)} from {mark(decision.hand)}"
    if decision.kind == "discard":
        choice = f"kept {cards}"
    elif decision.played:
        choice = f"played the {cards}, after {mark(_pile(decision))}"
    else:
        choice = f"led the {cards}"
    who = decision.player
    if who != decision.seat:
        who += f", as {decision.seat},"
    grade = f"{_MARKS[decision.grade]} {str(decision.grade).capitalize()}"
    heading = Sentence(f"{grade} ({', '.join(facts)}): {who} {choice}.")
    return [Text(heading, link=_link(decision)), Text(decision.reason or "", "detail")]


def _link(decision: Decision) -> Link:
    """To the position as the player of that choice knew it."""
    usual = "win" if decision.start_score else "net"
    position = {
        "cards" if decision.kind == "discard" else "hand": decision.hand,
        "dead": decision.dead,
        "cut": decision.cut,
        "played": decision.played,
        "dealer": decision.seat == "dealer",
        "start_score": decision.start_score,
        "side": "them" if decision.player == "they" else "",
        "objective": "" if decision.objective == usual else decision.objective,
    }
    return {"position": position, "chosen": decision.chosen}


def _pile(decision: Decision) -> str:
    moves = (move.rpartition(":")[2] for move in decision.played.split())
    return " ".join(move[0] for move in moves if move != "go")


def _row(decision: Decision) -> Row:
    is_best = decision.chosen == decision.best
    chosen, best = _ranks(decision.chosen), _ranks(decision.best)
    if chosen == best and not is_best:  # they differ only in their suits
        chosen, best = decision.chosen.replace(" ", ""), decision.best.replace(" ", "")
    return {
        "Deal": str(decision.deal),
        "Who": decision.player,
        "Hand": as_cards(_ranks(decision.hand)),
        "After": "(discard)"
        if decision.kind == "discard"
        else as_cards(_pile(decision)) or "(lead)",
        "Chose": Sentence(mark(chosen) + _MARKS[decision.grade]),
        "Best": "" if is_best else as_cards(best),
        "Cost": "" if is_best else OBJECTIVES[decision.objective].written(decision.loss),
    }


def _ranks(cards: str) -> str:
    return "".join(letter for letter in cards if letter in RANKS)


def _rates(rates: Sequence[ErrorRate]) -> Table:
    is_scored, rows = any(rate.win_cost is not None for rate in rates), []
    for rate in rates:
        row = {
            "Who": rate.seat if rate.player == rate.seat else f"{rate.player} as {rate.seat}",
            "Errors": f"{rate.errors:,} of {rate.decisions:,}",
            "Rate": f"{rate.error_rate:.0%}",
            "Points a choice": f"{rate.cost:.3f}",
        }
        if is_scored:
            row["Win a choice"] = "" if rate.win_cost is None else f"{rate.win_cost:.2%}"
        rows.append(row)
    spare = ["Rate", "Points a choice"] if is_scored else ["Rate"]
    return Table("Errors by seat", rows, spare=spare)


def deals_read(entries: Sequence[ReadDeal]) -> Sheet:
    """Each deal's cut and score, so that a misreading can be seen."""
    return [
        Section(source or "", [Text("\n".join(map(_described, group)))])
        for source, group in groupby(entries, lambda entry: entry.source)
    ]


def _described(entry: ReadDeal) -> str:
    name, start = f"Deal {entry.number}", entry.deal.start
    if entry.source and entry.place != name.lower():
        name += f" ({entry.place})"
    cut = f"cut {entry.deal.cut}" if entry.deal.cut else "no cut"
    if start is None:
        return f"{name}: {cut}, no score"
    if entry.me is None:
        return f"{name}: {cut}, pone {start[PONE]}, dealer {start[DEALER]}"
    return f"{name}: {cut}, you {start[entry.me]}, they {start[1 - entry.me]}"


def season_sheet(stats: Stats) -> Sheet:
    if not stats.found:
        commands = "The commands are crib-peg play, crib-peg follow and crib-peg stats FILE."
        return [*texts(stats.notes), Action(command=commands)]
    sheet = [Section("", notes(stats.notes))]
    if stats.loss.total is not None:
        sheet += [
            _skill(stats),
            leaks_section(stats.leaks, 2, is_mine=True),
            topics_section(stats.topics, "game"),
        ]
    elif stats.games:
        sheet.append(Section("", [Text("You made no choice in them that can be judged.")]))
    if stats.luck:
        sheet.append(_luck(stats.luck))
    return [*sheet, _games(stats)] if stats.games else sheet


def _games(stats: Stats) -> Section:
    title = f"{counted(len(stats.games), 'game')}, {counted(stats.deals, 'deal')}"
    if stats.won or stats.lost:
        title += f": won {stats.won:,}, lost {stats.lost:,}"
    games = stats.games[::-1]
    rows = list(map(_game_row, games))
    used = [key for key in rows[0] if any(row[key] for row in rows)]
    table = Table(
        "Games, the latest first",
        [{key: row[key] for key in used} for row in rows],
        left=sum(key in used for key in ("Game", "Played", "Against", "Result")),
        spare=("Played", "Against", "Lost a deal"),
        links=[{"game": PurePath(game.source).stem} for game in games],
        most=_GAMES_LISTED,
        rest_depth=EXTRA,
    )
    blocks: list[Block] = [table]
    if "Cards" in used:
        key = "Cards, You and They are the win chance that luck and each side's errors gave you."
        blocks.append(Text(key, "hint"))
    return Section(title, blocks)


def _game_row(game: GameStats) -> Row:
    luck, score = game.luck, "{}-{}".format(*game.score) if game.score else ""
    return {
        "Game": str(game.number),
        "Played": game.started[:10] if game.started else PurePath(game.source).name[:24],
        "Against": (game.opponent or "")[:20],
        "Result": f"{_RESULTS[game.won]} {score}" if score else "",
        "Lost a deal": "" if game.loss is None else f"{game.loss:.2f}",
        "Cards": f"{luck.cards:+z.0%}" if luck else "",
        "You": f"{luck.mine:+z.0%}" if luck else "",
        "They": f"{luck.theirs:+z.0%}" if luck else "",
    }


def _skill(stats: Stats) -> Section:
    has_intervals = stats.loss.pegging_interval or stats.loss.discard_interval
    title = "Skill: what you lose a deal" + (", with 95% intervals" if has_intervals else "")
    rows = []
    for part, name in (("pegging", "Pegging"), ("discard", "Discards"), ("total", "In all")):
        row = {"Lost in": name, "Points": _with_interval(stats.loss, part, ".2f")}
        if stats.win_loss.total is not None:
            row["Win chance"] = _with_interval(stats.win_loss, part, ".2%")
        rows.append(row)
    level = "That is too few deals to name your level."
    if stats.level:
        scale = ", ".join(f"{name} {points:.2f}" for name, points in stats.level.levels.items())
        level = f"{stats.level.text} The levels lose: {scale}."
    trend = stats.trend.text if stats.trend else None
    return Section(title, [Table(title, rows, left=3), *texts([level, trend])])


def _with_interval(loss: Loss, part: str, style: str) -> str:
    mean, interval = getattr(loss, part), getattr(loss, f"{part}_interval")
    if mean is None:
        return "not known"
    if interval is None:
        return f"{mean:{style}}"
    return f"{mean:{style}} ({interval[0]:{style}} to {interval[1]:{style}})"


def _luck(luck: Luck) -> Section:
    parts = {
        "At the start": f"{luck.start:.2f}",
        "The cards": f"{luck.cards:+z.2f}",
        "Your errors": f"{luck.mine:+z.2f}",
        "Their errors": f"{luck.theirs:+z.2f}",
        "Games won": f"{luck.result:.2f}",
    }
    rows = [{"From": name, "Wins": wins} for name, wins in parts.items()]
    expected = min(max(luck.adjusted / luck.games, 0), 1)
    verdict = Text(f"With even cards you could expect to win {expected:.0%}.")
    title = f"Luck, in wins, over {counted(luck.games, 'finished game')}"
    return Section(title, [Table(title, rows, best=len(rows) - 1), verdict])


def topics_section(topics: Sequence[TopicLoss], unit: str) -> Section:
    title, rows = "Losses by kind of choice", []
    for topic in topics:
        row = {
            "Kind of choice": topic.name.capitalize(),
            "Choices": f"{topic.choices:,}",
            "Errors": f"{topic.errors:,}",
        }
        if all(each.win_cost is not None for each in topics):
            row[f"Wins in 100 {unit}s"] = f"{100 * (topic.win_cost or 0):.1f}"
        else:
            row[f"Points a {unit}"] = f"{topic.cost:.3f}"
        rows.append(row)
    return Section(title, [Table(title, rows, spare=("Choices",))] if rows else [], FOLDED)


def leaks_section(leaks: Sequence[Leak], examples: int, *, is_mine: bool = False) -> Section:
    """The reader's own leaks each lead to a drill and a lesson."""
    listed: list[Block] = []
    smaller: list[Block] = []
    for number, leak in enumerate(leaks, start=1):
        blocks = smaller if is_mine and number > _LEAKS_LISTED else listed
        text = Sentence(f"{number}. {marked(leak.text)} {marked(leak.advice or '')}".strip())
        blocks += [Text(text), *example_blocks(leak.examples[:examples])]
        if is_mine:
            theme, lesson = leak.theme, leak.lesson
            blocks.append(Action("Drill it", {"theme": theme}, f"crib-peg drill --theme {theme}"))
            blocks.append(Action("Its lesson", {"lesson": lesson}, f"crib-peg learn {lesson}"))
    listed = listed or [Text("No leak stands out from chance.")]
    return Section("Leaks, dearest first", [*listed, Section("Smaller leaks", smaller, EXTRA)])


def example_blocks(examples: Sequence[Example]) -> Iterator[Block]:
    for each in examples:
        place = f"Game {each.game}, deal {each.deal}" if each.game else f"Deal {each.deal}"
        link = {"position": each.position, "chosen": each.chosen}
        yield Text(Sentence(f"{place}. {marked(each.text)}"), "detail", link)
        yield Action(command=f"  {each.command}")
