"""What is shown of the advice on a card, and on a discard."""

import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import asdict
from typing import Any

from crib_peg.advice.explain.gaps import MAY_END, SELDOM
from crib_peg.advice.explain.words import FINE, ROUGH, amount, written_chance
from crib_peg.advice.results import Advice, Discard, DiscardAdvice, OpponentView, Play, Reply
from crib_peg.cribbage.sentences import Sentence, mark, marked, split_at_marks
from crib_peg.cribbage.words import percent
from crib_peg.inference.styles import EXPERT, UNKNOWN
from crib_peg.search.objectives import OBJECTIVES
from crib_peg.sheets.parts import (
    FOLDED,
    Action,
    Bars,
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

_CARDS_EXPLAINED = 2
_THEIR_HANDS_LISTED, _RANKS_LISTED = 6, 5
_REPLIES_NAMED, _REPLIES_LISTED = 3, 6
_HOLDS_LISTED, _HOLDS_BY_CUT = 5, 3
# The least chance at which each of these is shown:
_SKUNK, _GOING_OUT, _FLUSH, _WORST_REPLY = 0.005, 0.05, 0.1, 0.01
_DECIDED = 0.02  # a chance to win, or to lose
_NO_CRIB = 0.9  # from this chance that the game ends before the crib, that has no column
_OUT_WITHOUT_THE_CRIB = 117  # the hole from which the dealer all but always is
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
_SPARE_FOR_HOLDS = (
    "Discard",
    "Counts",
    "Pegging",
    "Crib",
    "Hand",
    "They out",
    "Count out",
    "Peg out",
    "Total",
)


def advice_sheet(advice: Advice | DiscardAdvice, *, solved_mix: bool = False) -> Sheet:
    """All of it. With `solved_mix`, that mix is shown in place of the advised one."""
    if isinstance(advice, DiscardAdvice):
        return [*_dealt(advice), *_discard(advice)]
    return [*_position(advice), *_play(advice, solved_mix=solved_mix), *_belief(advice.opponent)]


def short_sheet(advice: Advice | DiscardAdvice, *, solved_mix: bool = False) -> Sheet:
    """The position, the choice, a narrow table, one reason and their likely cards."""
    if isinstance(advice, DiscardAdvice):
        return [*_dealt(advice), Section("", [*_best_holds(advice, narrow=True), *_reason(advice)])]
    blocks = [*_verdict(advice, solved_mix=solved_mix, narrow=True), *_reason(advice)]
    return [*_position(advice), Section("", [*blocks, *_likely_cards(advice.opponent)])]


def brief_sheet(advice: Advice | DiscardAdvice) -> Sheet:
    """For a prompt, where the position is already in view."""
    if isinstance(advice, DiscardAdvice):
        return [*_best_holds(advice, narrow=True), *_reason(advice)]
    if advice.best is None:
        blocks: list[Block] = [Text(_outlook(advice), "hint")]
    elif len(advice.plays) == 1:
        blocks = [Text(advice.headline or "", "verdict")]
    else:
        blocks = [*_verdict(advice, narrow=True), *_reason(advice)]
    return [*blocks, *(Text(each, "hint") for each in _supposing(advice.opponent))]


def _reason(advice: Advice | DiscardAdvice) -> list[Block]:
    why = advice.reasons if isinstance(advice, DiscardAdvice) else advice.why
    return texts([*why[:1], Sentence(" ".join(map(marked, advice.at_this_score)))])


def advice_for_the_page(advice: Advice | DiscardAdvice) -> dict[str, Any]:
    """Its JSON, with a sheet for each panel, and the `verdict` and `tip` that stay in view."""
    if isinstance(advice, DiscardAdvice):
        sheet = _discard(advice)
        belief: Sheet = []
        verdict: Sequence[str] = split_at_marks(f"Discard {mark(advice.discard)}")
        tip = list(map(_first_sentence, advice.reasons[:1]))
    else:
        sheet, belief = _play(advice), _belief(advice.opponent)
        instruction, _, aside = marked(advice.headline or _whose_turn(advice)).partition(".")
        verdict = for_the_page([Sentence(instruction)])
        tip = [*advice.notes, *_supposing(advice.opponent), Sentence(aside.strip())]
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
    return [*texts([*lines, *_supposing(advice.opponent)]), *notes(advice.notes)]


def _supposing(view: OpponentView) -> list[str]:
    return [Sentence(f"Taking it that {marked(view.stated)}.")] if view.stated else []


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
        more += texts([_unsaid(advice.board.text, advice), advice.board.pace])
    if advice.resolved:
        more.append(Text("Their play is solved for this score.", "hint"))
    return [
        Section("", list(_verdict(advice, solved_mix=solved_mix))),
        Section("", [*_reason(advice), *texts(_on_the_opponent(advice))]),
        Section("More on why", more, FOLDED),
        Section("", list(_line(plays[0])) if plays else []),
        Section("The cards that decide it", list(_deciding(advice)), FOLDED),
        *(_after(advice, play, place) for place, play in enumerate(plays)),
    ]


def _unsaid(text: str, advice: Advice | DiscardAdvice) -> str:
    """The board's words, without a posture that has been given with the reason."""
    for said in advice.at_this_score:
        text = text.removeprefix(said).strip()
    return text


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
            spare = [_aim(advice)]
            yield Table(
                "Their likeliest cards", rows, spare=spare, links=links, most=_REPLIES_LISTED
            )
        return
    yield Text(advice.headline or "", "verdict")
    cards, idle = [play.card for play in advice.plays], _idle_skunks(advice, advice.plays[0].win)
    rows = [_play_row(advice, play, solved_mix=solved_mix) for play in advice.plays]
    if narrow:
        is_mixed = sum(play.advised > 0 for play in advice.plays) > 1
        rows = _without(rows, ["They score", "Your go", *([] if is_mixed else ["Play it"])])
        rows = _without(rows, idle)
    yield Table(
        "Your cards, best first",
        rows,
        spare=[x for x in dict.fromkeys([*idle, *_SPARE_FOR_CARDS]) if x != _aim(advice)],
        best=cards.index(advice.best),
        links=[{"card": card, "player": "you"} for card in cards],
    )


def _idle_skunks(advice: Advice | DiscardAdvice, win: float | None) -> list[str]:
    """Their columns, unless a skunk has a stake or is all that is left to play for."""
    is_open = advice.objective == "win" and _DECIDED < (win or 0) < 1 - _DECIDED
    return ["Skunk", "Skunked"] if is_open else []


def _without(rows: Sequence[Row], headings: Collection[str]) -> list[Row]:
    return [{key: cell for key, cell in row.items() if key not in headings} for row in rows]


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
        **_results(advice, play, advice.plays),
        **points,
        "Cost": "best" if play is best else objective.written(max(0.0, best.value - play.value)),
        **mix,
        "They score": percent(play.risk),
        "Your go": percent(play.go),
    }


def _results(
    advice: Advice | DiscardAdvice, choice: Play | Discard, choices: Sequence[Play | Discard]
) -> Row:
    """The columns that come with a score. A skunk has one where it matters to any choice."""
    row = {}
    if advice.objective in ("match", "money"):
        row[_aim(advice)] = _value(advice, choice.value)
    if choice.win is not None:
        row["Win"] = written_chance(choice.win, advice.precision, choices[0].win or 0)
    if any((each.skunk or 0) >= _SKUNK for each in choices):
        row["Skunk"] = f"{choice.skunk:.1%}"
    if any((each.skunked or 0) >= _SKUNK for each in choices):
        row["Skunked"] = f"{choice.skunked:.1%}"
    return row


def _deciding(advice: Advice) -> Iterator[Block]:
    if len(advice.deciding) > 1:
        mine = {play.card: Sentence(f"Your {mark(play.card)}") for play in advice.plays}
        rows = [
            {"If they hold": group.cards, "Chance": percent(group.p)}
            | {mine[card]: _value(advice, value) for card, value in group.values.items()}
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
        blocks.append(Table(title, rows, spare=("Your answer", _aim(advice))))
    return Section(title, blocks, FOLDED)


def _reply_row(advice: Advice, reply: Reply) -> Row:
    return {
        "They play": _pegging(reply.card, reply.points),
        "Chance": percent(reply.p),
        "Your answer": _pegging(reply.answer, reply.answer_points) if reply.answer else "-",
        _aim(advice): _value(advice, reply.value),
    }


def _pegging(card: str, points: int = 0) -> str:
    named = card if card == "go" else mark(card)
    return Sentence(f"{named} for {points}" if points else named)


def _aim(advice: Advice | DiscardAdvice) -> str:
    return OBJECTIVES[advice.objective].heading


def _value(advice: Advice | DiscardAdvice, value: float) -> str:
    if advice.objective == "win":
        return written_chance(min(max(value, 0.0), 1.0), advice.precision)
    objective = OBJECTIVES[advice.objective]
    if advice.objective == "defense":  # shown as the points against
        return objective.written(-value)
    return objective.written(value, signed=advice.objective in ("net", "money"))


def _answers(view: OpponentView) -> Iterator[Block]:
    for asked, chance in view.asked.items():
        answer = f"Chance that they have {mark(asked)}: {percent(chance, 1)}"
        if view.cards_left == 0:
            answer = f"They have no cards left, so no {mark(asked)}."
        yield Text(Sentence(answer), "strong")


def _likely_cards(view: OpponentView) -> Iterator[Block]:
    likeliest = sorted(view.ranks.items(), key=lambda item: -round(item[1], 9))[:_RANKS_LISTED]
    if named := [f"{mark(rank)} ({percent(chance)})" for rank, chance in likeliest if chance > 0]:
        yield Text(Sentence(f"They may hold: {', '.join(named)}."))
    yield from _answers(view)


def _belief(view: OpponentView) -> Sheet:
    if view.cards_left == 0:
        return [Section("", list(_answers(view)))]
    written = {rank: percent(chance) for rank, chance in view.ranks.items()}
    blocks: list[Block] = [Bars(view.ranks, written, view.ranks_before if view.moved else None)]
    if view.cards_left > 1:
        hands = [f"{mark(hold.cards)} {hold.p:.1%}" for hold in view.holds[:_THEIR_HANDS_LISTED]]
        blocks.append(Text(Sentence(f"Likeliest: {', '.join(hands)}")))
    blocks += _answers(view)
    if view.flush >= _FLUSH:
        blocks.append(Text(f"Flush: {percent(view.flush)}"))
    blocks.append(Text(f"Opponent: {_style(view)}", "hint"))
    clues = [Text(clue, "detail") for clue in view.clues]
    blocks.append(Section("What their play has shown", clues, FOLDED))
    return [
        Section(
            "Their last card" if view.cards_left == 1 else f"Their {view.cards_left} cards", blocks
        )
    ]


def _style(view: OpponentView) -> str:
    if view.name in view.styles:
        return view.name
    likeliest = sorted(view.styles.items(), key=lambda item: -item[1])[:3]
    return f"{view.name}; {', '.join(f'{name} {percent(p)}' for name, p in likeliest)}"


def _dealt(advice: DiscardAdvice) -> Sheet:
    score = ", you {}, they {}".format(*advice.score) if advice.score else ""
    against = "" if advice.opponent == UNKNOWN else f", against {advice.opponent}"
    dealt = f"{advice.seat.capitalize()}, dealt {advice.dealt}{score}{against}"
    return [Text(dealt), *notes(advice.notes)]


def _discard(advice: DiscardAdvice) -> Sheet:
    """The counts are rounded, so as to fit. A jack's chance of nobs is lost in that."""
    holds = {as_cards(hold.keep): hold for hold in advice.holds[:_HOLDS_BY_CUT]}
    rows = [
        {"Cut": as_cards(cut)}
        | {name: f"{int(hold.cuts[cut] + 0.49)}" for name, hold in holds.items()}
        for cut in advice.holds[0].cuts
    ]
    title = "The count with each cut"
    more = [each for each in advice.reasons[1:] if each not in advice.at_this_score]
    if advice.board:
        more += [_unsaid(advice.board.text, advice), advice.board.pace]
    return [
        Section("", [*_best_holds(advice), *_reason(advice)]),
        Section("More on why", texts(more), FOLDED),
        Section(title, [Table(title, rows, may_turn=True)], FOLDED),
    ]


def _best_holds(advice: DiscardAdvice, *, narrow: bool = False) -> Sheet:
    holds, rows = advice.holds, []
    if narrow:  # of holds that differ only in suits, and have the same figures, one is enough
        firsts = {(re.sub("[cdhs]", "", x.keep), round(x.total, 2)): x for x in holds[::-1]}
        holds = tuple(each for each in holds if each in firsts.values())
    i_go_out, they_go_out = (
        (holds[0].peg_out or 0) + (holds[0].count_out or 0),
        holds[0].they_out or 0,
    )
    for hold in holds:
        row = {
            "Keep": as_cards(hold.keep),
            "Discard": as_cards(hold.discard),
            "Hand": f"{hold.hand:.2f}",
            "Counts": f"{hold.least}-{hold.most}",
            "Crib": f"{hold.crib:+z.2f}",
            "Pegging": f"{hold.pegging:+z.2f}",
            "Total": f"{hold.total:+z.2f}",
            **_results(advice, hold, holds),
        }
        if i_go_out + they_go_out >= _GOING_OUT:
            row |= {
                "Peg out": percent(hold.peg_out or 0),
                "Count out": percent(hold.count_out or 0),
                "They out": percent(hold.they_out or 0),
            }
        rows.append(row)
    # Pone's hand is counted first, so whoever is pone, that comes before the crib.
    ends_early = (holds[0].peg_out or 0) + they_go_out
    if advice.seat == "pone":
        needs_no_crib = advice.score is not None and advice.score[1] >= _OUT_WITHOUT_THE_CRIB
        ends_early = i_go_out + (they_go_out if needs_no_crib else 0)
    if ends_early >= _NO_CRIB and advice.objective != "net":
        rows = _without(rows, ["Crib", "Pegging", "Total"])
    elif narrow and i_go_out + they_go_out >= MAY_END and advice.objective != "net":
        rows = _without(rows, ["Pegging", "Total"])
    elif narrow:
        rows = _without(rows, ["Peg out", "Count out", "They out"])
    idle = _idle_skunks(advice, holds[0].win)
    if narrow:
        rows = _without(rows, ["Counts", *idle])
    spare = [*idle, *(_SPARE_FOR_HOLDS if advice.score else _SPARE_FOR_HOLDS[:-1])]
    links = [{"keep": hold.keep, "discard": hold.discard} for hold in holds]
    return [
        Text(Sentence(f"Keep {mark(advice.best)}, and discard {mark(advice.discard)}."), "verdict"),
        Table("The best holds", rows, 2, spare, best=0, links=links, most=_HOLDS_LISTED),
    ]
