"""Advice in full, in short and for the page, with all that is shown about a card to play."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict
from typing import Any

from crib_peg.advice.explain.gaps import SELDOM
from crib_peg.advice.explain.words import FINE, ROUGH, amount, written_chance
from crib_peg.advice.results import Advice, DiscardAdvice, Play, Reply
from crib_peg.cribbage.sentences import Sentence, mark, marked, split_at_marks
from crib_peg.cribbage.words import percent
from crib_peg.inference.styles import EXPERT
from crib_peg.search.objectives import OBJECTIVES
from crib_peg.sheets.choices import (
    aim_heading,
    idle_skunks,
    reason_blocks,
    score_columns,
    without_columns,
    without_the_posture,
    written_value,
)
from crib_peg.sheets.discards import best_holds, dealt_sheet, discard_sheet
from crib_peg.sheets.parts import (
    FOLDED,
    Action,
    Block,
    Row,
    Section,
    Sheet,
    Table,
    Text,
    as_cards,
    for_the_page,
    notes,
    texts,
)
from crib_peg.sheets.their_cards import belief_sheet, likely_cards, supposing

_CARDS_EXPLAINED = 2
_REPLIES_NAMED, _REPLIES_LISTED = 3, 6
_WORST_REPLY = 0.01  # a reply less likely than this is not shown as the worst
_SPARE_FOR_CARDS = (
    "Against",
    "For",
    "Your go",
    "They score",
    "Peg out",
    "They peg out",
    "Net",
    "Skunk",
    "Skunked",
    "Cost",
)


def advice_sheet(advice: Advice | DiscardAdvice, *, solved_mix: bool = False) -> Sheet:
    """All of it. With `solved_mix`, that mix is shown in place of the advised one."""
    if isinstance(advice, DiscardAdvice):
        return [*dealt_sheet(advice), *discard_sheet(advice)]
    return [
        *_position(advice),
        *_play(advice, solved_mix=solved_mix),
        *belief_sheet(advice.opponent),
    ]


def short_sheet(advice: Advice | DiscardAdvice, *, solved_mix: bool = False) -> Sheet:
    """The position, the choice, a narrow table, one reason and their likely cards."""
    if isinstance(advice, DiscardAdvice):
        return [
            *dealt_sheet(advice),
            Section("", [*best_holds(advice, narrow=True), *reason_blocks(advice)]),
        ]
    blocks = [*_verdict(advice, solved_mix=solved_mix, narrow=True), *reason_blocks(advice)]
    return [*_position(advice), Section("", [*blocks, *likely_cards(advice.opponent)])]


def brief_sheet(advice: Advice | DiscardAdvice) -> Sheet:
    """For a prompt, where the position is already in view."""
    if isinstance(advice, DiscardAdvice):
        return [*best_holds(advice, narrow=True), *reason_blocks(advice)]
    if advice.best is None:
        blocks: list[Block] = [Text(_outlook(advice), "hint")]
    elif len(advice.plays) == 1:
        blocks = [Text(advice.headline or "", "verdict")]
    else:
        blocks = [*_verdict(advice, narrow=True), *reason_blocks(advice)]
    return [*blocks, *(Text(each, "hint") for each in supposing(advice.opponent))]


def advice_for_the_page(advice: Advice | DiscardAdvice) -> dict[str, Any]:
    """Its JSON, with a sheet for each panel, and the `verdict` and `tip` that stay in view."""
    if isinstance(advice, DiscardAdvice):
        sheet = discard_sheet(advice)
        belief: Sheet = []
        verdict: Sequence[str] = split_at_marks(f"Discard {mark(advice.discard)}")
        tip = list(map(_first_sentence, advice.reasons[:1]))
    else:
        sheet, belief = _play(advice), belief_sheet(advice.opponent)
        instruction, _, aside = marked(advice.headline or _whose_turn(advice)).partition(".")
        verdict = for_the_page([Sentence(instruction)])
        tip = [*advice.notes, *supposing(advice.opponent), Sentence(aside.strip())]
        tip += map(_first_sentence, advice.why[:1]) if advice.best else [_outlook(advice)]
    drawn = {"sheet": sheet, "belief": belief, "verdict": verdict, "tip": tip}
    return advice.to_dict() | {key: for_the_page(part) for key, part in drawn.items()}


def at_a_glance(quick: Advice | DiscardAdvice) -> Sheet:
    """The quick answer: one line to go on with, while an endgame is solved."""
    if isinstance(quick, DiscardAdvice):
        choice, win = f"keep {mark(quick.best)}, and ", quick.holds[0].win
    else:
        choice, win = f"the {mark(quick.best)}, and " if quick.best else "", quick.win
    chance = written_chance(win or 0, quick.precision)
    return [Text(Sentence(f"At a glance: {choice}you win about {chance}. Refining..."), "hint")]


def _first_sentence(text: str) -> str:
    first, stop, _ = marked(text).partition(". ")
    return Sentence(first + stop.strip())


def _position(advice: Advice) -> Sheet:
    """Only a terminal needs this, as the page lays the cards out."""
    known = {"hand": advice.hand, "discards": advice.dead, "cut": advice.cut}
    facts = [f"{name} {cards}" for name, cards in known.items() if cards]
    if advice.score:
        facts.append("score: you {}, they {}".format(*advice.score))
    lines = [", ".join([advice.seat.capitalize(), *facts])]
    if advice.played:
        moves = [
            "go" if each.card == "go" else f"{each.player} {each.card}" for each in advice.moves
        ]
        has_suits = advice.held != advice.held.upper()
        held = advice.held if has_suits else " ".join(advice.held)  # or 4 and 8 would read as 48
        pegged = "Pegged: you {}, they {}.".format(*advice.pegged)
        lines.append(f"Played: {', '.join(moves)}")
        lines.append(f"Count {advice.count}. {pegged} You have {held or 'no cards'} left.")
    return [*texts([*lines, *supposing(advice.opponent)]), *notes(advice.notes)]


def _going_out(chance: float | None, advice: Advice) -> str:
    """It is shown no more finely than the chance to win beside it."""
    return written_chance(chance or 0, max(advice.precision, FINE), beside=0.5)


def _whose_turn(advice: Advice) -> str:
    return "Their turn." if advice.replies else "The pegging is over."


def _my_chance(advice: Advice) -> str:
    if advice.win is None:
        return ""
    about = "about " if advice.precision == ROUGH else ""
    return f" You win {about}{written_chance(advice.win, advice.precision)} of the time."


def _outlook(advice: Advice) -> str:
    """On their turn: their likeliest cards with my answers, and my chance to win."""
    named = []
    for reply in advice.replies[:_REPLIES_NAMED]:
        answer = f", answer {mark(reply.answer)}" if reply.answer else ""
        named.append(f"{marked(_pegging(reply.card))} ({percent(reply.p)}{answer})")
    likeliest = f"Likeliest: {', '.join(named)}." if named else ""
    return Sentence((likeliest + _my_chance(advice)).strip())


def _play(advice: Advice, *, solved_mix: bool = False) -> Sheet:
    plays = sorted(advice.plays, key=lambda play: play.card != advice.best)
    more = texts([*advice.why[1:], *(x for x in advice.reasons if x not in advice.at_this_score)])
    if advice.board:
        more += texts([without_the_posture(advice.board.text, advice), advice.board.pace])
    if advice.resolved:
        more.append(Text("Their play is solved for this score.", "hint"))
    return [
        Section("", list(_verdict(advice, solved_mix=solved_mix))),
        Section("", [*reason_blocks(advice), *texts(_on_the_opponent(advice))]),
        Section("More on why", more, FOLDED),
        Section("", list(_line(plays[0])) if plays else []),
        Section("The cards that decide it", list(_deciding(advice)), FOLDED),
        *(_after(advice, play, place) for place, play in enumerate(plays)),
    ]


def _on_the_opponent(advice: Advice) -> Iterator[str]:
    if other := advice.depends_on_opponent:
        who = "an expert" if other.opponent == EXPERT else f"a {other.opponent} player"
        better = (
            f"the {mark(other.card)} is better by {amount(OBJECTIVES[advice.objective], other.by)}"
        )
        yield Sentence(f"It depends on the opponent: against {who}, {better}.")


def _verdict(advice: Advice, *, solved_mix: bool = False, narrow: bool = False) -> Iterator[Block]:
    if advice.best is None:
        yield Text(_whose_turn(advice) + _my_chance(advice), "verdict")
        if advice.replies:
            rows = [_reply_row(advice, reply) for reply in advice.replies]
            links = [{"card": reply.card, "player": "they"} for reply in advice.replies]
            spare = [aim_heading(advice)]
            yield Table(
                "Their likeliest cards", rows, spare=spare, links=links, most=_REPLIES_LISTED
            )
        return
    yield Text(advice.headline or "", "verdict")
    cards, idle = [play.card for play in advice.plays], idle_skunks(advice, advice.plays[0].win)
    rows = [_play_row(advice, play, solved_mix=solved_mix) for play in advice.plays]
    if narrow:
        is_mixed = sum(play.advised > 0 for play in advice.plays) > 1
        rows = without_columns(rows, ["They score", "Your go", *([] if is_mixed else ["Play it"])])
        rows = without_columns(rows, idle)
    yield Table(
        "Your cards, best first",
        rows,
        spare=[x for x in dict.fromkeys([*idle, *_SPARE_FOR_CARDS]) if x != aim_heading(advice)],
        best=cards.index(advice.best),
        links=[{"card": card, "player": "you"} for card in cards],
    )


def _play_row(advice: Advice, play: Play, *, solved_mix: bool) -> Row:
    best, objective = advice.plays[0], OBJECTIVES[advice.objective]
    mix = {"Solved mix": percent(play.mix)} if solved_mix else {"Play it": f"{play.advised:.0%}"}
    points = {
        "For": f"{play.for_:.2f}",
        "Against": f"{play.against:.2f}",
        "Net": f"{play.net:+z.2f}",
    }
    pegs_out = max((each.peg_out or 0) + (each.they_peg_out or 0) for each in advice.plays)
    if objective.needs_score and pegs_out >= SELDOM:  # some points would come after the end
        points = {
            "Peg out": _going_out(play.peg_out, advice),
            "They peg out": _going_out(play.they_peg_out, advice),
        }
    return {
        "Card": as_cards(play.card),
        **score_columns(advice, play, advice.plays),
        **points,
        "Cost": "best" if play is best else objective.written(max(0.0, best.value - play.value)),
        **mix,
        "They score": percent(play.risk),
        "Your go": percent(play.go),
    }


def _deciding(advice: Advice) -> Iterator[Block]:
    if len(advice.deciding) > 1:
        mine = {play.card: Sentence(f"Your {mark(play.card)}") for play in advice.plays}
        rows = [
            {"If they hold": group.cards, "Chance": percent(group.p)}
            | {mine[card]: written_value(advice, value) for card, value in group.values.items()}
            for group in advice.deciding
        ]
        spare = list(mine.values())[_CARDS_EXPLAINED:]
        yield Table("The cards that decide it", rows, spare=spare[::-1])


def _line(play: Play) -> Iterator[Block]:
    """With the card's tactics."""
    goes_on = play.line is not None and len(play.line.moves) > 1
    if play.line and (goes_on or play.tactics):
        yield from texts([play.line.text, *(each.text for each in play.tactics)])
    if play.line and goes_on:
        yield Action("Play it out", {"moves": list(map(asdict, play.line.moves))})


def _after(advice: Advice, play: Play, place: int) -> Section:
    """A card's likeliest replies, and the worst for me. With its reason, unless `why` has that."""
    title = Sentence(f"After the {mark(play.card)}")
    blocks = [] if play.card in advice.compared_with else texts([play.reason])
    if place:
        blocks += _line(play)
    if play.replies:
        worst = min(play.replies, key=lambda reply: (reply.p < _WORST_REPLY, round(reply.value, 9)))
        telling = dict.fromkeys([*play.replies[: _REPLIES_NAMED - 1], worst])
        rows = [_reply_row(advice, reply) for reply in telling]
        if any(reply.value > worst.value + 1e-9 for reply in play.replies):
            row = rows[list(telling).index(worst)]
            row["They play"] = Sentence(f"{marked(row['They play'])} (worst)")
        blocks.append(Table(title, rows, spare=("Your answer", aim_heading(advice))))
    return Section(title, blocks, FOLDED)


def _reply_row(advice: Advice, reply: Reply) -> Row:
    return {
        "They play": _pegging(reply.card, reply.points),
        "Chance": percent(reply.p),
        "Your answer": _pegging(reply.answer, reply.answer_points) if reply.answer else "-",
        aim_heading(advice): written_value(advice, reply.value),
    }


def _pegging(card: str, points: int = 0) -> str:
    named = card if card == "go" else mark(card)
    return Sentence(f"{named} for {points}" if points else named)
