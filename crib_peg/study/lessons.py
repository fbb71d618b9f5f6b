"""The themes that can be drilled, and the lessons that teach them, with their words."""

from typing import NamedTuple

from crib_peg.advice.questions import Keywords
from crib_peg.cribbage.cards import DEALER, PONE
from crib_peg.judging.habits import HABITS, TOPICS

# The ideas that can make a card the best one. `ideas.py` tells which positions test them.
READING, ON_AND_OFF, COUNTING = "reading-their-cards", "playing-on-and-off", "counting"
IDEAS = {
    "five-trap": "The five trap",
    "jack-trap": "The jack trap",
    "magic-eleven": "The magic eleven",
    "pair-royal": "Playing for the pair royal",
    "run-bait": "Baiting a run",
    "low-cards-for-the-go": "Keeping low cards for the go",
    "dumping": "Dumping a lone five or jack",
    READING: "Reading their cards",
    ON_AND_OFF: "Playing on and off",
}
THEMES = (*TOPICS, *HABITS, *IDEAS, COUNTING)
LIKE_MY_LEAKS = "leaks"  # in place of a theme
DISCARD_THEMES = {  # with the seat that each is about, if it is about one
    "pone-discards": PONE,
    "feeding-their-crib": PONE,
    "weakening-pone-hand": PONE,
    "dealer-discards": DEALER,
    "starving-your-crib": DEALER,
    "weakening-dealer-hand": DEALER,
    "keeping-for-points": None,
    "keeping-poor-peggers": None,
}


class Idea(NamedTuple):
    """A rule of thumb, with an example. `tempting_choices` says whether a position teaches it."""

    theme: str  # under which an answer is saved
    causes: tuple[str, ...]  # the kinds of cause that are this idea; none if it can be any
    rule: str
    position: Keywords
    best: str
    tempting: str
    why: str  # the best choice against the tempting one
    says: str = ""  # a pattern that the cause must match, where its kind alone is too broad
    is_asked: bool = True  # or else fresh positions on it would take too long to find


class LessonPlan(NamedTuple):
    title: str
    opening: str  # which explains each word that the lesson is the first to use
    ideas: tuple[Idea, ...]
    themes: tuple[str, ...]  # of the answers that count toward it, and of the leaks that it mends


def _pone(hand: str, played: str = "", **more: str) -> Keywords:
    return {"hand": hand, "played": played, "dealer": False, **more}


def _dealer(hand: str, played: str, **more: str) -> Keywords:
    return {"hand": hand, "played": played, "dealer": True, **more}


# Each lesson needs only those before it. The words have no figures, which the engine could outdate.
LESSONS = {
    "fifteens": LessonPlan(
        "Good and bad counts",
        "You and your opponent lay down cards in turn. That is the play, and to score in it is to "
        "peg. The count is the running total of those cards. Tens, jacks, queens and kings all "
        "count ten, so they are called ten-cards, and your opponent usually has one.\n\n"
        "You cannot see their cards, so the best card is the one that gains you most on average. "
        "An error is called doubtful, a mistake or a blunder, from small to large.",
        (
            Idea(
                "passing-up-15",
                ("at once",),
                "When you can make the count 15, nearly always take the two points.",
                _dealer("589K", "Q"),
                "5",
                "9",
                "Their queen counts ten, so your 5 makes 15 and pegs two, while the 9 saves the 5 "
                "but pegs nothing.",
            ),
            Idea(
                "making-5-or-21",
                ("reply 15", "go"),
                "Do not make the count 5 or 21: any ten-card then gives them 15 or 31.",
                _pone("368Q", "3 K"),
                "Q",
                "8",
                "The 8 makes 21, where any ten-card gives them 31 for two, but the queen makes 23, "
                "where no ten-card fits.",
                says="ten-card",
            ),
        ),
        ("passing-up-15", "making-5-or-21", "middle", "taking-15"),
    ),
    "leads": LessonPlan(
        "Leading",
        "The first card of a count is the lead. The player who did not deal is called pone, and "
        "leads first. A lead cannot score, so choose one that they cannot score on, or one that "
        "lets you score more straight back.",
        (
            Idea(
                "leading-middle-cards",
                ("reply 15",),
                "With no pair, lead an ace, 2, 3 or 4: no single card makes 15 on it. A 5 is the "
                "worst lead, since any ten-card makes 15 on that.",
                _pone("368Q"),
                "3",
                "Q",
                "Any 5 makes 15 on the queen, but no card can make 15 on the 3.",
            ),
            Idea(
                "not-leading-from-pairs",
                ("reply pair", "answer pair"),
                "With a pair, other than 5s, lead one of the two. If they pair it for two points, "
                "your other card makes three of a kind, a pair royal, for six.",
                _pone("JJQK"),
                "J",
                "Q",
                "The cards all count ten, but if they pair the jack your other jack pegs six, and "
                "if they pair the queen you have no answer.",
            ),
        ),
        (
            *("leads", "pair-royal", "leading-fives", "leading-ten-cards"),
            *("not-leading-from-pairs", "leading-middle-cards", "leading-low-cards"),
        ),
    ),
    "pairs": LessonPlan(
        "Pairs",
        "A pair pegs two, a third card of that rank pegs six, and a fourth pegs twelve. So before "
        "you pair their card, ask whether they can play the third. They often can when it was "
        "their lead, because they too like to lead from a pair. A pair is still usually worth "
        "taking when nothing else scores.",
        (
            Idea(
                "passing-up-pairs",
                ("at once",),
                "Always pair when their next card of that rank would take the count past 31.",
                _pone("49QK", "4 Q"),
                "Q",
                "9",
                "The queen pegs two for the pair and makes 24, where a third queen does not fit, "
                "while the 9 pegs nothing.",
            ),
            Idea(
                "pairing-the-lead",
                ("reply pair",),
                "When you can either pair their lead or make 15, make 15: it pegs the same two, "
                "and does not risk six.",
                _dealer("469K", "9"),
                "6",
                "9",
                "The 9 and the 6 both peg two, but pairing the 9 lets a third 9 peg six, and "
                "making 15 with the 6 does not.",
            ),
            Idea(
                "not-pairing-the-lead",
                ("at once",),
                "When they lead a 7 or lower and you have two more of that rank, pair it. If they "
                "peg six, your fourth card fits under 31 and pegs twelve.",
                _dealer("4469", "4"),
                "4",
                "9",
                "The 9 pegs nothing, while the 4 pegs two for the pair, and your other 4 pegs "
                "twelve if they play the third.",
            ),
        ),
        ("pairing-the-lead", "not-pairing-the-lead", "pairing-later", "passing-up-pairs"),
    ),
    "runs": LessonPlan(
        "Runs",
        "The last three or more cards of a count make a run if their ranks are in sequence, in "
        "whatever order they were played: 6, 8, 7 is a run. It pegs a point for each card. Runs go "
        "by rank, so a jack is next to a ten and a queen, and an ace is next to a 2 only.",
        (
            Idea(
                "playing-into-runs",
                ("reply run",),
                "When you cannot score, keep at least three ranks away from the last card, so "
                "that they cannot make a run.",
                _dealer("6KKK", "8"),
                "K",
                "6",
                "After 8 and 6, any 7 gives them a run of three, but the king is too far from the "
                "8 for any run.",
            ),
            Idea(
                "passing-up-runs",
                ("at once",),
                "When one of your cards completes a run, take it, even though they may add to it.",
                _pone("236K", "3 4"),
                "2",
                "K",
                "The 2 makes the run 2, 3, 4 and pegs three now, while the king looks safe but "
                "pegs nothing.",
            ),
        ),
        ("playing-into-runs", "run-bait", "passing-up-runs", "shying-from-runs"),
    ),
    "go": LessonPlan(
        "The go",
        "Whoever plays the last card that fits under 31 pegs one for the go, or two for exactly "
        "31. Nearly every count ends so, and those points add up.",
        (
            Idea(
                "giving-up-the-go",
                ("go",),
                "When you cannot score but can take the count past 21, play your highest card "
                "that fits, to leave them the least room.",
                _pone("2469", "4 Q"),
                "9",
                "6",
                "The 6 makes 20, where every card of theirs still fits, but the 9 makes 23 and "
                "usually wins you the go.",
            ),
            Idea(
                "low-cards-for-the-go",
                ("go",),
                "Spend your high cards first, and keep the low ones, which still fit near 31.",
                _dealer("234K", "4 4 J"),
                "K",
                "2",
                "The king makes 28 and keeps your low cards for the go or 31, but after the 2 a "
                "ten-card of theirs makes 30 and shuts you out.",
            ),
        ),
        ("go", "low-cards-for-the-go", "giving-up-the-go", "chasing-the-go"),
    ),
    "replies": LessonPlan(
        "Replying to the lead",
        "The dealer's first card is the reply to pone's lead. You know when to score with it. "
        "When you cannot score, give them nothing, and prepare for the end of the count.",
        (
            Idea(
                "replies",
                ("reply 15", "reply run"),
                "Take the count past 15, with a card too far from the lead for a run.",
                _dealer("A4QK", "8"),
                "K",
                "A",
                "The ace makes 9, where any 6 gives them 15, but the king takes the count safely "
                "past 15.",
            ),
            Idea(
                "magic-eleven",
                ("go",),
                "Two cards that add up to eleven are a magic eleven. Play one on their ten-card: "
                "if they play another ten-card, your second makes 31.",
                _dealer("3489", "K"),
                "8",
                "4",
                "After the 8 and another ten-card your 3 makes 31, but after the 4 you would need "
                "a 7.",
                says="makes 31",
            ),
        ),
        ("replies", "magic-eleven"),
    ),
    "discards": LessonPlan(
        "What to keep",
        "The four cards that you keep are your hold. It scores in the play, and again in the show, "
        "when hands are counted with the cut: the card that is turned up after the discard. The "
        "two that you throw score in the dealer's crib. Fives, pairs, cards that make 15 and cards "
        "next to each other do most for a crib.",
        (
            Idea(
                "weakening-pone-hand",
                ("hand",),
                "Start from the four cards that count most, and that most cuts improve.",
                {"cards": "Ac 5d 7h 8s 9c Kd", "dealer": False},
                "5d 7h 8s 9c",
                "5d 7h 8s Kd",
                "Keeping 5, 7, 8, king has two fifteens for four points, but 5, 7, 8, 9 has a "
                "fifteen and a run for five, and more cuts add to it.",
            ),
            Idea(
                "feeding-their-crib",
                ("crib",),
                "When the crib is theirs, give up a point or so of your hand to throw cards that "
                "are far apart, and no 5.",
                {"cards": "2c 3d 7h 8s Qc Kd", "dealer": False},
                "2c 3d 7h 8s",
                "2c 3d Qc Kd",
                "Throwing the 7 and 8 keeps the most in your hand, but gives their crib a fifteen "
                "and the start of a run, which the queen and king do far less.",
            ),
            Idea(
                "starving-your-crib",
                ("crib",),
                "When the crib is yours, give up a point or so of your hand to throw it a 5, a "
                "pair or cards that go together.",
                {"cards": "2c 5d 7h 8s 9c Kd", "dealer": True},
                "2c 7h 8s 9c",
                "5d 7h 8s 9c",
                "Keeping the 5 helps your hand a little, but with the king it makes a sure fifteen "
                "in your own crib.",
            ),
        ),
        (
            *("pone-discards", "dealer-discards", "feeding-their-crib", "starving-your-crib"),
            *("weakening-pone-hand", "weakening-dealer-hand", "keeping-poor-peggers"),
        ),
    ),
    "traps": LessonPlan(
        "Traps",
        "Players put off playing a 5, so it is often their last card. A trap is two cards that "
        "you keep to play before and after it, for a run. Near ten-cards catch a jack in the same "
        "way. To dump a card is to get rid of it before it can be trapped.",
        (
            Idea(
                "five-trap",
                ("later run", "answer run"),
                "As the dealer, keep 3 and 4, 4 and 6, or 6 and 7 for the end, to trap their 5.",
                _dealer("2348", "T 8 K"),
                "2",
                "3",
                "The 3 makes 31 now, but the 2 keeps your 3 and 4 together, to make a run around "
                "a last 5 of theirs.",
                says="their 5",
            ),
            Idea(
                "dumping",
                ("later run",),
                "When they have shown no ten-card, your own lone 5 may be safer dumped than kept.",
                _pone("5JKK", "K 3 J 8"),
                "5",
                "K",
                "If you lead the king, your 5 comes last and is often caught in a run such as 3, "
                "5, 4, so dump it now.",
                is_asked=False,
            ),
        ),
        ("five-trap", "dumping", "jack-trap"),
    ),
    "reading": LessonPlan(
        "Reading their cards",
        "To read their cards is to work out what they have left. Players keep cards that count "
        "together, such as fives with ten-cards, so each card that they show tells you of the "
        "rest. A go proves that they have nothing low.",
        (
            Idea(
                READING,
                ("reply pair",),
                "If they passed up a 15, they do not have the card that would have made it. So "
                "when you cannot score, play one of that rank, which they cannot pair.",
                _pone("A45J", "J Q"),
                "5",
                "4",
                "They may well pair your 4, but they can hardly have a 5, which would have made "
                "15 on your jack.",
            ),
        ),
        ("reading-their-cards",),
    ),
    "last-holes": LessonPlan(
        "The last holes",
        "Each point is a hole on the board, and the first to reach hole 121 wins at once, which "
        "is called going out. To do so in the play is to peg out. Pone's hand is counted before "
        "the dealer's, so work out who would go out first. From here on, a choice is judged by "
        "your chance to win. The pegging chart lists the holds that most often peg what you need, "
        "or deny them theirs.",
        (
            Idea(
                "not-playing-off",
                ("they peg out", "they count out"),
                "When a few pegs would put them out, give up points of your own to give them none.",
                _dealer("A4TK", "K", cut="6", start_score="112-112"),
                "T",
                "K",
                "Pairing the king pegs two but risks six, which would let their hand put them out "
                "before yours is counted, and the ten risks far less.",
            ),
            Idea(
                "not-playing-on",
                ("you peg out",),
                "When you must peg out to win, play for those points, whatever it gives away.",
                _dealer("3TQK", "9 Q T go go", cut="4", start_score="119-119"),
                "K",
                "3",
                "The 3 is the usual safe lead, but you lose unless you peg two, and leading the "
                "king keeps the 3 to win a go.",
            ),
            Idea(
                "keeping-for-points",
                ("you peg out", "they peg out"),
                "When the play will decide the game, keep a hold from the top of the pegging "
                "chart, with four different ranks, whatever it counts.",
                {"cards": "Ac 3d 5h 8s Kc Kd", "dealer": True, "start_score": "119-119"},
                "Ac 3d 5h 8s",
                "3d 5h Kc Kd",
                "The kings and the 5 count more, but pone's hand would win before yours is "
                "counted, and four different ranks more often peg the two that you need.",
                is_asked=False,
            ),
        ),
        ("endgames", "not-playing-off", "not-playing-on", "keeping-for-points"),
    ),
    "on-and-off": LessonPlan(
        "Playing on and off",
        "The race to count first begins well before the last holes. Pone usually scores about ten "
        "in a deal, and the dealer about sixteen, so you can see who is on course to go out first. "
        "To play on is to take risks for points. To play off is to give up points of your own, so "
        "as to give them none.",
        (
            Idea(
                ON_AND_OFF,
                (),
                "Ask whose finish is in doubt. Play on when a few points may decide whether you go "
                "out in time, and play off when they may decide that for your opponent.",
                _pone("889T", "8 7", cut="6", start_score="99-90"),
                "T",
                "9",
                "The 9 pegs a run of three but lets them peg a longer one, and with this lead "
                "their points matter more than yours, so play off with the ten.",
            ),
        ),
        ("playing-on-and-off",),
    ),
}
