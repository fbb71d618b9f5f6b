"""Why one discard is better than another."""

from crib_peg.advice.explain import gaps
from crib_peg.advice.explain.gaps import ENOUGH, Part
from crib_peg.advice.explain.words import amount, on_skunks, two_chances
from crib_peg.advice.questions import DiscardQuestion
from crib_peg.advice.worths import point_worths_at_the_discard
from crib_peg.cribbage.board import GAME
from crib_peg.cribbage.calls import beyond
from crib_peg.cribbage.cards import DEALER, FIVE, JACK, VALUES, Cards, spell
from crib_peg.cribbage.sentences import READER, Sentence, Speaker, mark
from crib_peg.cribbage.words import any_of, listed
from crib_peg.search.discard.ranking import Choice
from crib_peg.search.objectives import OBJECTIVES, TIE, WIN
from crib_peg.tables.library import open_tables

_HAND, _CRIB, _PEGGING = "hand", "crib", "pegging"


def may_end_the_game(choice: Choice) -> bool:
    return choice.outs is not None and sum(choice.outs) >= gaps.MAY_END


def hold_parts(question: DiscardQuestion, best: Choice, other: Choice) -> list[Part]:
    """They sum to the gap between the two."""
    objective = OBJECTIVES[question.objective]
    if objective.needs_score and best.outs and other.outs and may_end_the_game(best):
        outcomes, outs = (best.outcomes, other.outcomes), (best.outs, other.outs)
        return gaps.by_ending(objective, question.seat, outcomes, outs)
    gap = objective.value(best.outcomes) - objective.value(other.outcomes)
    parts = _by_points(question, best, other)
    scale = gaps.scale_for(sum(part.worth for part in parts), gap, best.points - other.points)
    return gaps.with_the_rest(parts, gap, scale=scale or 1)


def _by_points(question: DiscardQuestion, best: Choice, other: Choice) -> list[Part]:
    mine = theirs = 1.0
    if question.start and OBJECTIVES[question.objective].needs_score:
        tables, seat = open_tables(question.tables), question.seat
        mine, theirs = point_worths_at_the_discard(tables, seat, question.start, question.objective)
    return [
        Part(_HAND, mine * (best.hand - other.hand)),
        Part(_CRIB, (mine if question.seat == DEALER else theirs) * (best.crib - other.crib)),
        Part(_PEGGING, (mine + theirs) / 2 * (best.pegging - other.pegging)),
    ]


def compare_holds(
    question: DiscardQuestion,
    best: Choice,
    other: Choice,
    speaker: Speaker = READER,
    *,
    by_how_much: bool = True,
) -> str:
    """Why this discard is behind the best one."""
    objective, parts = OBJECTIVES[question.objective], hold_parts(question, best, other)
    gap = objective.value(best.outcomes) - objective.value(other.outcomes)
    name, other_name = (f"throwing {mark(spell(each.thrown))}" for each in (best, other))
    name = f"T{name[1:]}"
    is_level = gaps.is_level(objective, best.outcomes, gap) or gap < TIE
    if is_level and gaps.is_all_but_over(objective, best.outcomes):
        text = f"{name} wins about as often as {other_name}: the game is all but "
        text += "won" if best.outcomes[WIN] > 0.5 else "lost"
        if skunks := on_skunks(best.outcomes, other.outcomes, speaker):
            counts = f"which counts {best.counts.least} to {best.counts.most}"
            text += f". But with {mark(spell(best.kept))}, {counts}, {skunks}"
        elif skunks := on_skunks(other.outcomes, best.outcomes, speaker):
            text += f". If skunks count, prefer {other_name}: {skunks}"
        return Sentence(f"{text}.")
    is_close = is_level or gap < objective.close
    verb = "is a little better than" if gap < gaps.UNGRADED * objective.point else "beats"
    text = f"{name} {verb} {other_name}"
    if by_how_much and not is_level:
        text += f" by {amount(objective, gap)}"
    is_unclear = is_level or (is_close and best.points < other.points)
    if not is_unclear and (argument := _argument(question, parts, (best, other), speaker)):
        return Sentence(f"{text}: {argument}.")
    if is_close:
        return Sentence(f"{name} is worth about as much as {other_name}.")
    return Sentence(f"{text}, but no one thing decides it.")


def _argument(
    question: DiscardQuestion, parts: list[Part], holds: tuple[Choice, Choice], speaker: Speaker
) -> str:
    """The cause, with a second that is nearly as large, or any large point against it."""
    gap, worst = sum(part.worth for part in parts), parts[-1]
    worded = {
        x: _words(question, x.kind, *holds, speaker) for x in parts if x.worth >= ENOUGH * gap
    }
    causes = [part for part in worded if worded[part]]
    if not causes:
        is_all_round = all(dict(parts).get(kind, 0) > 0 for kind in (_HAND, _CRIB, _PEGGING))
        return "it does a little better in the hand, the crib and the pegging" * is_all_round
    first, second = causes[0], causes[:2][-1]
    against = _words(question, worst.kind, *holds[::-1], speaker)
    if second is not first and {first.kind, second.kind} <= {_HAND, _CRIB, _PEGGING}:
        if against and abs(first.worth + worst.worth) < ENOUGH * second.worth:
            return f"{worded[second]}, while the {first.kind} and the {worst.kind} about cancel"
        if against and -worst.worth > first.worth:
            return f"{worded[first]}. That and the {second.kind} outweigh the {worst.kind}"
        return f"{worded[first]}. It does better in the {second.kind} too"
    if not against or first.worth - gap < ENOUGH * first.worth:  # it is made up elsewhere
        return worded[first]
    text = f"{worded[first]}. On the other hand, {against}"
    if question.seat != DEALER and round(holds[0].points - holds[1].points, 2) < 0:
        whose = {_HAND: speaker.your, _CRIB: speaker.their}.get(first.kind)
        text += (
            f". But at this score {whose} points matter more" if whose and question.start else ""
        )
    return text


def _words(
    question: DiscardQuestion, kind: str, better: Choice, worse: Choice, speaker: Speaker
) -> str:
    """Why a part favours one hold. It is empty if the figures would not show that."""
    kept, lost = (mark(spell(each.kept)) for each in (better, worse))
    if kind == gaps.HOLES:
        kind, worth = max(_by_points(question, better, worse), key=lambda part: part.worth)
        words = _words(question, kind, better, worse, speaker) if worth > 0 else ""
        return words and f"if the game goes on, {words}"
    if kind == _HAND:
        more = beyond(better.kept, worse.kept)
        cuts = better.counts.by_cut
        cut = max(cuts, key=lambda rank: round(cuts[rank] - worse.counts.by_cut[rank], 9))
        how = f"has {listed(more)}" if more else f"gains more from a cut such as {any_of([cut])}"
        counts = f"counts {better.hand:.2f} on average, against {worse.hand:.2f}"
        return f"the hand {kept} {how}, and {counts}"
    if kind == _CRIB:
        owner = speaker.your if question.seat == DEALER else speaker.their
        rich, poor = (better, worse) if question.seat == DEALER else (worse, better)
        means = f"averages {abs(rich.crib):.2f}, against {abs(poor.crib):.2f}"
        thrown, what = mark(spell(rich.thrown)), _for_the_crib(rich.thrown, poor.thrown)
        if what:
            return f"{thrown} puts {what} in {owner} crib, which then {means}"
        return f"with {thrown} in it, {owner} crib {means}"
    if kind == _PEGGING:
        nets = f"{better.pegging:+z.2f} in the play, against {worse.pegging:+z.2f}"
        what = _for_the_play(better.kept, worse.kept)
        return f"{kept} has {what}, and nets {nets}" if what else f"{kept} nets {nets} for {lost}"
    if kind == gaps.SKUNKS:
        return on_skunks(better.outcomes, worse.outcomes, speaker)
    is_gamble = better.outcomes[WIN] < 0.5 and better.counts.most > worse.counts.most
    if kind == gaps.REST and question.start and is_gamble:
        most = f"can count {better.counts.most}, against {worse.counts.most} at most"
        return f"{speaker.you} are behind and need a big hand, and {kept} {most}"
    if kind == gaps.REST or not (better.outs and worse.outs and question.start):
        return ""
    is_mine = gaps.is_mine(kind)
    chances = [gaps.chance_of(kind, each) for each in (better.outs, worse.outs)]
    if (chances[0] > chances[1]) != is_mine:
        return ""
    who, seat = (speaker.you, question.seat) if is_mine else (speaker.they, 1 - question.seat)
    verb = "peg" if kind in (gaps.I_PEG, gaps.THEY_PEG) else "go"
    holding = f"with {kept}" if is_mine else f"against {kept}"
    is_by_the_crib = better.crib - worse.crib > better.hand - worse.hand
    if kind == gaps.I_COUNT and question.seat == DEALER and is_by_the_crib:
        holding = f"with {mark(spell(better.thrown))} in {speaker.your} crib"
    elif kind == gaps.I_COUNT:
        holding += f", which counts {better.counts.least} to {better.counts.most},"
    elif kind == gaps.THEY_COUNT and question.seat != DEALER and better.crib > worse.crib:
        holding = f"with {mark(spell(better.thrown))} in {speaker.their} crib"
    need = GAME - question.start[seat]
    return f"{who} need {need}, and {holding} {who} {verb} out {two_chances(*chances)}"


def _for_the_crib(cards: Cards, others: Cards) -> str:
    """What a player would see in these two discards, and not in the others."""
    ranks, other_ranks = ({card.rank for card in each} for each in (cards, others))
    if more := beyond(cards, others):
        return more[0]
    if FIVE in ranks - other_ranks:
        return "a five"
    if sum(VALUES[card.rank] for card in cards) == VALUES[FIVE]:
        return "two cards that make five"
    spread, other_spread = (max(each) - min(each) for each in (ranks, other_ranks))
    if 0 < spread < min(other_spread, 3):
        return "touching cards" if spread == 1 else "two cards of a run"
    if JACK in ranks - other_ranks:
        return "a jack, which may be nobs,"
    return "lower cards, for more fifteens," if max(ranks) < FIVE <= max(other_ranks) else ""


def _for_the_play(cards: Cards, others: Cards) -> str:
    """What a player would see in this hold as pegging cards, and not in the other."""
    ranks, other_ranks = ([card.rank for card in each] for each in (cards, others))
    if sum(rank < FIVE for rank in ranks) > sum(rank < FIVE for rank in other_ranks):
        return "more low cards, which are safe to lead and take gos"
    if len(set(ranks)) < len(set(other_ranks)):
        return "a pair to play from"
    return "lower cards, which take more gos" if sum(ranks) < sum(other_ranks) else ""
