"""Advice drawn for a terminal of 80 columns, or whatever there is."""

from collections.abc import Iterator, Sequence

from rich.console import Console, RenderableType
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from crib_peg.advice import Advice, OpponentView, Play, Reply
from crib_peg.commands.terminal import grid

_CARDS_EXPLAINED = 2
_HOLDS_SHOWN = 6
_BAR = 14
_RARE = 0.01  # a reply less likely than this is not worth a warning
_AIMS = {"offense": "for offense", "defense": "for defense"}


def show_advice(console: Console, advice: Advice) -> None:
    sections = [_position(advice), _verdict(advice), _reasons(advice), _belief(console, advice)]
    for index, section in enumerate(filter(None, map(list, sections))):
        if index:
            console.print()
        for part in section:
            console.print(part)


def percent(chance: float) -> str:
    """Never 0% or 100% for what is only nearly so."""
    if 1e-12 < chance < 0.005 or 0.995 <= chance < 1 - 1e-12:
        return "<1%" if chance < 0.5 else ">99%"
    return f"{chance:.0%}"


def _position(advice: Advice) -> Iterator[RenderableType]:
    known = {"hand": advice.hand, "discards": advice.dead, "cut": advice.cut}
    facts = [f"{name} {cards}" for name, cards in known.items() if cards]
    yield Text.assemble((advice.seat.capitalize(), "bold"), ", ", ", ".join(facts))
    if advice.played:
        mine = advice.seat[0]
        moves = [
            f"{'you' if move[0] == mine else 'they'} {move[2:]}" if ":" in move else move
            for move in advice.played.split()
        ]
        yield Text(f"Played: {', '.join(moves)}")
        left = f"You have {advice.held} left." if advice.held else "You have no cards left."
        pegged = f"Pegged: you {advice.pegged[0]}, they {advice.pegged[1]}."
        yield Text(f"Count {advice.count}. {pegged} {left}")
    for note in advice.notes:
        yield Text(f"Note: {note}", "yellow")


def _verdict(advice: Advice) -> Iterator[RenderableType]:
    if advice.best is None:
        yield Text("Their turn." if advice.replies else "The pegging is over.", "bold")
        if advice.replies:
            yield _replies_table(advice)
        return
    play = next(play for play in advice.plays if play.card == advice.best)
    words = f"{'Play' if advice.count else 'Lead'} the {play.card}"
    if play.points:
        words += f" ({play.points} point{'s' * (play.points > 1)})"
    if advice.objective in _AIMS:
        words += f", {_AIMS[advice.objective]}"
    rivals = [each.card for each in advice.plays if each.close and each is not play]
    aside = " It is your only play." if len(advice.plays) == 1 else ""
    if play.close:
        aside = f" Close call with the {' and the '.join(rivals)}."
    yield Text.assemble((f"{words}.", "bold green"), aside)
    yield _plays_table(advice)


def _plays_table(advice: Advice) -> Table:
    table = grid("Card", "For", "Against", "Net", "Cost", "Solved mix", "")
    for play in advice.plays:
        cost = advice.plays[0].value - play.value
        table.add_row(
            play.card,
            f"{play.for_:.2f}",
            f"{play.against:.2f}",
            f"{play.net:+z.2f}",
            "best" if play is advice.plays[0] else f"{cost:z.2f}",
            "" if play.mix is None else percent(play.mix),
            "close" if play.close else "",
            style="bold" if play.card == advice.best else None,
        )
    return table


def _replies_table(advice: Advice) -> Table:
    table = grid("If they play", "Chance", "They peg", "Your answer", "You peg", _aim(advice))
    for reply in advice.replies:
        table.add_row(
            reply.card,
            percent(reply.p),
            str(reply.points or ""),
            reply.answer or "-",
            str(reply.answer_points or ""),
            _value(advice, reply.value),
        )
    return table


def _reasons(advice: Advice) -> Iterator[RenderableType]:
    plays = sorted(advice.plays, key=lambda play: play.card != advice.best)[:_CARDS_EXPLAINED]
    table = grid("Why", "", "Reply", "Chance", "Your answer", _aim(advice), left=3)
    for play in plays:
        for index, (label, reply) in enumerate(_telling_replies(play)):
            table.add_row(
                "" if index else f"After {play.card}",
                label,
                _pegging(reply.card, reply.points),
                percent(reply.p),
                _pegging(reply.answer or "-", reply.answer_points),
                _value(advice, reply.value),
            )
    if table.rows:
        yield table


def _telling_replies(play: Play) -> list[tuple[str, Reply]]:
    """The two likeliest replies, and the one that is worst for me."""
    if not play.replies:
        return []
    worst = min(play.replies, key=lambda reply: (reply.p < _RARE, round(reply.value, 9)))
    labels = dict(zip(play.replies, ("likeliest", "next"), strict=False))
    if any(reply.value > worst.value + 1e-9 for reply in play.replies):
        labels[worst] = f"{labels[worst]}, worst" if worst in labels else "worst"
    return [(label, reply) for reply, label in labels.items()]


def _pegging(card: str, points: int) -> str:
    return f"{card} for {points}" if points else card


def _aim(advice: Advice) -> str:
    return {"offense": "For", "defense": "Against"}.get(advice.objective, "Net")


def _value(advice: Advice, value: float) -> str:
    return f"{value:+z.2f}" if advice.objective == "net" else f"{abs(value):.2f}"


def _belief(console: Console, advice: Advice) -> Iterator[RenderableType]:
    view = advice.opponent
    if view.cards_left == 0:
        return
    cards = "last card" if view.cards_left == 1 else f"{view.cards_left} cards"
    yield Text.assemble((f"Their {cards}", "bold"), f" (opponent: {_style(view)})")
    yield from _bars(console, view.ranks)
    if view.cards_left > 1:
        holds = [f"{hold.cards} {hold.p:.1%}" for hold in view.holds[:_HOLDS_SHOWN]]
        yield Text(f"Likeliest: {', '.join(holds)}")
    if view.flush >= 0.1:
        yield Text(f"Flush: {percent(view.flush)}")
    if view.clues:
        yield Text("What their play has shown", "bold")
        yield from (Padding(Text(clue), (0, 0, 0, 2), expand=False) for clue in view.clues)


def _style(view: OpponentView) -> str:
    if view.name in view.styles:
        return view.name
    likeliest = sorted(view.styles.items(), key=lambda item: -item[1])[:3]
    return f"{view.name}; " + ", ".join(f"{name} {percent(p)}" for name, p in likeliest)


def _bars(console: Console, ranks: dict[str, float]) -> Sequence[Text]:
    """The ranks down columns, as many as fit."""
    options = console.options
    block = "#" if options.ascii_only or options.legacy_windows else "█"
    width = max(1, min(_BAR, console.width - 7))
    full = max(0.5, *ranks.values())
    cells = [
        Text.assemble(
            f"{rank} {percent(p):>4} ", (f"{block * round(width * p / full):{width}}", "cyan")
        )
        for rank, p in ranks.items()
    ]
    columns = max(1, min(3, (console.width + 3) // (width + 10)))
    rows = -(-len(cells) // columns)
    lines = [Text("   ").join(cells[row::rows]) for row in range(rows)]
    for line in lines:
        line.rstrip()
    return lines
