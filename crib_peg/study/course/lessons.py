"""What each lesson says. Its words have no figures: those come from the advice on its examples.

They are in the order of what each saves a `casual` player: `benchmarks/study.py lessons`.
"""

from typing import NamedTuple

from crib_peg.cribbage.errors import Field, unknown_name
from crib_peg.requests.questions import Keywords


class LessonPlan(NamedTuple):
    title: str
    text: str
    themes: tuple[str, ...]  # of its drill, and of the leaks that it mends
    examples: tuple[tuple[Keywords, str], ...]  # each with the choice that the text leads to


def _pone(hand: str, played: str = "", **more: str) -> Keywords:
    return {"hand": hand, "played": played, "dealer": False, **more}


def _dealer(hand: str, played: str, **more: str) -> Keywords:
    return {"hand": hand, "played": played, "dealer": True, **more}


LESSONS = {
    "discards": LessonPlan(
        "What to keep",
        "A hold is worth its hand, its crib and its pegging together. Keep what counts most with "
        "the cut, unless that throws a five, a pair or near cards to their crib. Your own crib "
        "wants just those. When two holds are close, low and near cards peg better.",
        (
            *("pone-discards", "dealer-discards", "feeding-their-crib", "starving-your-crib"),
            *("weakening-pone-hand", "weakening-dealer-hand", "keeping-poor-peggers"),
        ),
        (
            ({"cards": "2378QK", "dealer": False}, "2378"),
            ({"cards": "2378QK", "dealer": True}, "23QK"),
        ),
    ),
    "runs": LessonPlan(
        "Runs",
        "A card within two ranks of theirs invites a run. Play it only if you can add to the run "
        "that they may make, which is called baiting. With nothing to add, break the sequence with "
        "a far card. When a run is there for you, take it.",
        ("playing-into-runs", "run-bait", "passing-up-runs", "shying-from-runs"),
        ((_dealer("26KK", "8"), "K"), (_dealer("3789", "7"), "8")),
    ),
    "last-holes": LessonPlan(
        "The last holes",
        "Count before you play: what you need, what you show, and who counts first. If your hand "
        "puts you out first, all that matters is to stop them pegging. If theirs does, you must "
        "peg, whatever it gives away. A point that cannot change who wins is worth nothing.",
        ("endgames", "not-playing-off", "not-playing-on", "keeping-for-points"),
        ((_dealer("4778", "K 7 7 7 6", cut="7", start_score="103-113"), "4"),),
    ),
    "go": LessonPlan(
        "The go",
        "The go or 31 ends nearly every count, and it falls to whoever has the last card that "
        "fits. So spend your high cards early, and keep your low ones for the end. Once the "
        "count can pass 21, play high, to leave them the least room.",
        ("go", "low-cards-for-the-go", "giving-up-the-go", "chasing-the-go"),
        ((_pone("AA4T", "4 Q A 5"), "T"), (_pone("A369", "6 K"), "9")),
    ),
    "replies": LessonPlan(
        "Replying to the lead",
        "Score if you safely can. If you cannot, play away from their card, so that no run can "
        "follow, and leave a count that you can answer. Two cards that add up to eleven are the "
        "magic eleven: play one on a ten-card, and if they play another, your second makes 31.",
        ("replies", "magic-eleven"),
        ((_dealer("3489", "K"), "8"),),
    ),
    "fifteens": LessonPlan(
        "Fifteens, and the counts to avoid",
        "Take 15 nearly whenever you can. Ten-cards are the commonest cards, so do not leave a "
        "count of 5 or 21, where any of them scores. Fives are kept more than any other rank, so "
        "10 and 26 are bad counts too.",
        ("passing-up-15", "making-5-or-21", "middle", "taking-15"),
        ((_dealer("689T", "9"), "6"), (_pone("55TJ", "J 6"), "T")),
    ),
    "leads": LessonPlan(
        "Leading",
        "Lead a card that you can answer. From a pair, you take six if they pair you. From two low "
        "cards that make five, their ten-card gives you 15. They cannot make 15 on a card below "
        "five, and any ten-card does so on a five, so hardly ever lead one.",
        (
            *("leads", "pair-royal", "leading-fives", "leading-ten-cards"),
            *("not-leading-from-pairs", "leading-middle-cards", "leading-low-cards"),
        ),
        ((_pone("2258"), "2"), (_pone("239K"), "3")),
    ),
    "pairs": LessonPlan(
        "Pairs",
        "A pair pegs two, but a third card of the rank takes six. Players like to lead from a "
        "pair, so pairing the lead is the riskiest pair of all. Pair freely when a third card "
        "would pass 31, when you can see the others, or when you hold the fourth and "
        "there will be room to play it.",
        ("pairing-the-lead", "not-pairing-the-lead", "pairing-later", "passing-up-pairs"),
        ((_dealer("447K", "7"), "K"), (_pone("A8QK", "8 Q"), "Q")),
    ),
    "traps": LessonPlan(
        "Traps",
        "Pone seldom leads a five, so it is often their last card. Keep 3-4, 4-6 or 6-7 for the "
        "end, and play one on each side of it for a run. Near ten-cards catch a jack in the "
        "same way. When the lone five or jack is yours, dump it at the first safe chance.",
        ("five-trap", "dumping", "jack-trap"),
        ((_dealer("2348", "T 8 K"), "2"), (_pone("A577", "A J"), "5")),
    ),
    "reading": LessonPlan(
        "Reading their cards",
        "Players keep cards that count together: fives with ten-cards, and near ranks with each "
        "other. So each card that they show tells you of the rest. So does each score that they "
        "pass up, and a go proves that they hold nothing low. Ask what is left before you play.",
        ("reading-their-cards",),
        ((_dealer("59TK", "9 K 8 go go"), "T"),),
    ),
    "on-and-off": LessonPlan(
        "Playing on and off",
        "Pone counts first, so the game goes to whoever reaches the last holes in time for that "
        "count. Par is the hole that keeps you on that pace. When you are short of it, play on: "
        "take risks for points. When they are just short of theirs, play off: give up points of "
        "your own to give them none.",
        ("playing-on-and-off",),
        (
            (_dealer("7TTQ", "T", cut="5", start_score="81-80"), "7"),
            (_dealer("7TTQ", "T", cut="5", start_score="62-66"), "T"),
        ),
    ),
}


def lesson_named(name: str) -> str:
    """By its number, or its name with any spaces."""
    numbered = {str(number): lesson for number, lesson in enumerate(LESSONS, start=1)}
    lesson = numbered.get(name, "-".join(name.replace("_", " ").split()))
    if lesson not in LESSONS:
        raise unknown_name(Field("lesson"), name, LESSONS)
    return lesson


def lesson_on(theme: str) -> str:
    return next(name for name, plan in LESSONS.items() if theme in plan.themes)
