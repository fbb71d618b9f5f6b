import io
import re

import pytest

import crib_peg
from crib_peg.study.lessons import COUNTING, LESSONS, THEMES

EXAMPLES = [(name, place) for name, plan in LESSONS.items() for place in range(len(plan.ideas))]
CLEAR = 0.2  # points, which earn a grade; with a score, 2.5% of a win is one


def typed(monkeypatch, text):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BufferedReader(io.BytesIO(text.encode()))))


def ranked(position, **terms):
    """The advice on each choice, best first."""
    if "cards" in position:
        return {hold.keep: hold for hold in crib_peg.discard(**position | terms).holds}
    return {play.card: play for play in crib_peg.advise(**position | terms).plays}


def check_that_it_teaches(idea, position, best, tempting):
    point = 0.025 if "start_score" in position else 1
    for opponent in ("club", "expert", "unknown"):
        choices = ranked(position, opponent=opponent)
        assert next(iter(choices)) == best, opponent
        assert choices[best].value - choices[tempting].value >= CLEAR * point, opponent
    better, worse = choices[best], choices[tempting]
    if "cards" not in position:
        assert not idea.causes or (
            worse.cause.kind in idea.causes and re.search(idea.says, worse.cause.text)
        )
    elif point == 1:
        parts = {x: getattr(better, x) - getattr(worse, x) for x in ("hand", "crib", "pegging")}
        assert max(parts, key=parts.get) in idea.causes
    else:
        assert better.peg_out - worse.peg_out >= (better.value - worse.value) / 2
    if idea.theme == "playing-on-and-off":
        assert next(iter(ranked(position, start_score=None))) == tempting
    if idea.theme == "reading-their-cards":
        unread = ranked(position, opponent="random", holds="any")
        assert unread[best].value - unread[tempting].value < (better.value - worse.value) / 2


@pytest.mark.parametrize(("name", "place"), EXAMPLES)
def test_an_example_turns_on_its_idea(name, place):
    idea, example = LESSONS[name].ideas[place], crib_peg.lesson(name).examples[place]
    check_that_it_teaches(idea, example.position, example.best, example.tempting)
    assert not re.search(r"%|\d\.\d", crib_peg.lesson(name).text + example.words[0])


@pytest.mark.parametrize("name", LESSONS)
def test_a_lesson_asks_its_examples_and_then_questions_on_their_ideas(name):
    drill = crib_peg.drill(lesson=name, examples=True, seed=1, effort=0)
    for idea in LESSONS[name].ideas:
        assert (drill.question().position, drill.question().origin) == (idea.position, "example")
        answer = drill.answer(idea.tempting)
        assert (answer.right, answer.best, answer.reason) == (False, idea.best, idea.why)
    assert drill.progress_frame().empty
    for idea in (each for each in LESSONS[name].ideas if each.is_asked):
        position = drill.question().position | {"effort": 0}
        answer = drill.answer(next(iter(ranked(position))))
        assert (answer.right, answer.rule) == (True, idea.rule)
        if idea.causes:
            check_that_it_teaches(idea, position, answer.best, answer.tempting)


@pytest.mark.parametrize(
    ("word", "explained"),
    [
        ("peg", "to score in it is to peg"),
        ("ten-card", "called ten-cards"),
        ("lead", "is the lead"),
        ("pone", "is called pone"),
        ("pair royal", "three of a kind, a pair royal"),
        ("hold", "are your hold"),
        ("dump", "To dump a card is"),
        ("hole", "is a hole"),
        ("play off", "To play off is"),
    ],
)
def test_a_word_is_explained_in_the_first_lesson_that_uses_it(word, explained):
    for lesson in map(crib_peg.lesson, LESSONS):
        said = " ".join([lesson.text, *(each.words[0] for each in lesson.examples)])
        if re.search(rf"\b{word}", said, re.IGNORECASE):
            break
    assert explained in lesson.text


def test_each_theme_has_one_lesson():
    taught = [theme for plan in LESSONS.values() for theme in plan.themes]
    assert sorted([*taught, COUNTING]) == sorted(THEMES)


@pytest.mark.parametrize(
    ("theme", "said"),
    [("five-trap", "five trap"), ("magic-eleven", "magic eleven"), ("dumping", "dumping")],
)
def test_a_tactic_s_drill_has_that_tactic(theme, said):
    best = crib_peg.advise(**crib_peg.drill(theme=theme, seed=1).question().position).plays[0]
    assert best.tactics[0].name.startswith(said)


def test_right_answers_finish_a_lesson(command, monkeypatch):
    first, drill = crib_peg.course().next, crib_peg.drill(lesson="leads", seed=1)
    drill.answer(crib_peg.advise(**drill.question().position).best)
    assert re.search(r"leads .* 1 of 6", command("learn")[1])
    while not crib_peg.lesson("leads").progress.done:
        drill.answer(crib_peg.advise(**drill.question().position).best)
    assert [each.name for each in crib_peg.course().lessons if each.done] == ["leads"]
    typed(monkeypatch, "quit\n")
    status, out, _ = command("learn", "1")
    assert status == 0 and LESSONS[first].title in out and "Example 1 of 2" in out
    assert "makes 15 and pegs two" not in out  # it asks first
    assert "did you mean leads" in command("learn", "leeds")[2]


def test_a_lesson_says_when_one_right_answer_is_left(command, monkeypatch):
    drill = crib_peg.drill(lesson="leads", seed=1)
    while (progress := crib_peg.lesson("leads").progress).right < progress.goal - 1:
        drill.answer(crib_peg.advise(**drill.question().position).best)
    typed(monkeypatch, "quit\n")
    assert "and then 1 right answer to finish it" in command("learn", "leads")[1]


def test_a_lesson_ends_with_what_was_learnt_and_the_next(command, monkeypatch):
    drill = crib_peg.drill(lesson="fifteens", seed=1)
    while not crib_peg.lesson("fifteens").progress.done:
        drill.answer(crib_peg.advise(**drill.question().position).best)
    typed(monkeypatch, "9\n\nQ\n\nquit\n")
    said = " ".join(command("learn", "fifteens")[1].split())
    assert "The count is 10. You hold 5 8 9 K." in said
    assert said.index("No: the 9") < said.index("You have learnt: - When you can make the count 15")
    assert said.endswith("Next: crib-peg learn leads")


def test_a_lesson_that_is_taken_up_goes_on_with_its_next_example():
    first, second = (crib_peg.drill(lesson="pairs", examples=True) for _ in range(2))
    asked = first.skip() and first.skip()
    second.take_up(asked.position, asked.themes, asked.origin, "9")
    assert (asked.text, second.question().text) == ("Example 2 of 3.", "Example 3 of 3.")
