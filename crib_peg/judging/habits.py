"""The kinds of choice, and the habits that a choice can show."""

from collections.abc import Iterator
from typing import NamedTuple

from crib_peg.advice.questions import DiscardQuestion, Question
from crib_peg.cribbage.board import is_in_home_stretch
from crib_peg.cribbage.cards import DEALER, FIVE, VALUES
from crib_peg.cribbage.play import ALWAYS_ROOM, FIFTEEN, pair_length, run_length
from crib_peg.cribbage.position import Position
from crib_peg.cribbage.traits import Trait, card_traits

# Every choice is of just one kind.
TOPICS = {
    "pone-discards": "discards as pone",
    "dealer-discards": "discards as dealer",
    "leads": "leads",
    "replies": "replies to the lead",
    "middle": "the middle of a count",
    "go": "the end of a count",
    "endgames": "endgames",
}


class Habit(NamedTuple):
    doing: str  # as the subject of a sentence
    advice: str
    feature: str = ""  # of a card, which the habit is to choose or to shun
    chooses: bool = True


HABITS = {
    "pairing-the-lead": Habit("Pairing the lead", "Pair the lead less often", "pairs-lead"),
    "not-pairing-the-lead": Habit(
        "Declining to pair the lead", "Pair the lead more often", "pairs-lead", False
    ),
    "leading-fives": Habit("Leading a 5", "Do not lead a 5", "leads-five"),
    "leading-ten-cards": Habit("Leading a ten-card", "Lead ten-cards less often", "leads-ten"),
    "leading-middle-cards": Habit("Leading a 6 to 9", "Lead a 6 to 9 less often", "leads-middle"),
    "leading-low-cards": Habit("Leading an ace to 4", "Lead an ace to 4 less often", "leads-low"),
    "not-leading-from-pairs": Habit(
        "Not leading from a pair", "Lead from a pair more often", "leads-pair", False
    ),
    "taking-15": Habit("Taking 15", "Take 15 less often", "fifteen"),
    "passing-up-15": Habit("Passing up 15", "Take 15 more often", "fifteen", False),
    "pairing-later": Habit("Pairing after the lead", "Pair later cards less often", "pairs"),
    "passing-up-pairs": Habit(
        "Passing up a pair after the lead", "Pair later cards more often", "pairs", False
    ),
    "playing-into-runs": Habit(
        "Playing into runs", "Avoid a card on which they can make a run", "opens"
    ),
    "shying-from-runs": Habit("Shying from runs", "Invite a run more often", "opens", False),
    "passing-up-runs": Habit("Passing up a run", "Take a run more often", "run", False),
    "making-5-or-21": Habit("Making the count 5 or 21", "Avoid counts of 5 and 21", "gives-ten"),
    "giving-up-the-go": Habit(
        "Giving up the go", "Past 21, play high more often, to shut them out", "presses", False
    ),
    "chasing-the-go": Habit("Chasing the go", "Push the count past 21 less often", "presses"),
    # The rest compare what two choices lead to.
    "not-playing-off": Habit(
        "Not playing off near 121", "When they are near 121, give up points to stop them pegging"
    ),
    "not-playing-on": Habit(
        "Not playing on near 121", "When you need the pegs to get out, take risks for them"
    ),
    "keeping-for-points": Habit(
        "Keeping for points near 121", "Near 121, keep the cards for the count or the pegs you need"
    ),
    "feeding-their-crib": Habit(
        "Feeding their crib as pone", "As pone, give up a little of your hand to balk their crib"
    ),
    "starving-your-crib": Habit(
        "Starving the crib as dealer", "As dealer, put more fives, pairs and near cards in the crib"
    ),
    "weakening-pone-hand": Habit(
        "Weakening the hand as pone", "As pone, keep the four that count most with the cut"
    ),
    "weakening-dealer-hand": Habit(
        "Weakening the hand as dealer", "As dealer, keep the four that count most with the cut"
    ),
    "keeping-poor-peggers": Habit(
        "Keeping poor pegging cards", "When two holds are close, keep the low and the near cards"
    ),
}

_PEGGING_FEATURES = {"fifteen", "pairs-lead", "pairs", "run"}
_TRAIT_FEATURES = {
    Trait.OPENS_RUN: "opens",
    Trait.GIVES_TEN: "gives-ten",
}


def are_opposites(habit: str, other: str) -> bool:
    one, two = HABITS[habit], HABITS[other]
    return one.feature == two.feature and one.chooses != two.chooses


def topic_of(question: Question) -> str:
    if is_in_home_stretch(question.start):
        return "endgames"
    if isinstance(question, DiscardQuestion):
        return "dealer-discards" if question.seat == DEALER else "pone-discards"
    position = question.position
    if not position.play.total:
        return "leads"
    if len(position.moves) == 1:
        return "replies"
    highest = position.play.total + VALUES[position.playable_ranks[-1]]
    return "go" if highest > ALWAYS_ROOM else "middle"


def card_features(position: Position, rank: int) -> set[str]:
    """What a player would notice about playing this card."""
    play = position.play
    if not play.pile:
        return set(_lead_features(position, rank))
    pile, total = (*play.pile, rank), play.total + VALUES[rank]
    traits = card_traits(play, rank)
    features = {name for trait, name in _TRAIT_FEATURES.items() if traits & trait}
    if total == FIFTEEN:
        features.add("fifteen")
    if pair_length(pile) > 1:
        features.add("pairs-lead" if len(position.moves) == 1 else "pairs")
    if run_length(pile):
        features.add("run")
    if total > ALWAYS_ROOM and VALUES[rank] == VALUES[position.playable_ranks[-1]]:
        features.add("presses")
    return features


def _lead_features(position: Position, rank: int) -> Iterator[str]:
    if rank < FIVE:
        yield "leads-low"
    elif rank == FIVE:
        yield "leads-five"
    else:
        yield "leads-ten" if VALUES[rank] == max(VALUES) else "leads-middle"
    if sum(card.rank == rank for card in position.held) > 1:
        yield "leads-pair"


def habits_between(features: set[str], best_features: set[str]) -> set[str]:
    """The habits that would make someone play the first card, and not the best.

    Where the cards differ in what they peg, that is what a player chooses by.
    """
    gained, lost = features - best_features, best_features - features
    if (gained | lost) & _PEGGING_FEATURES:
        gained, lost = gained & _PEGGING_FEATURES, lost & _PEGGING_FEATURES
    return {
        name
        for name, habit in HABITS.items()
        if habit.feature in (gained if habit.chooses else lost)
    }
