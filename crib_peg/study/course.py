"""The course: a lesson or a theme by its name, and how far a player is with each lesson."""

from crib_peg.advice.questions import Keywords
from crib_peg.cribbage.errors import Field, InputError, Source, unknown_name
from crib_peg.cribbage.sentences import Sentence, marked
from crib_peg.judging.habits import HABITS, TOPICS
from crib_peg.judging.marks import command, setting
from crib_peg.study.lessons import COUNTING, IDEAS, LESSONS, LIKE_MY_LEAKS, THEMES, Idea
from crib_peg.system.plain import Result

GOAL = 6  # the positions to answer rightly, to finish a lesson
_CHARTS = {"last-holes": {"name": "pegging", "dealer": True, "need": 2}}  # as its example has it


def lesson_named(name: str, source: Source = "lesson") -> str:
    """The lesson with this number or name, or the next one. An error names the `source`."""
    if name == "next":
        return course_so_far().next or next(iter(LESSONS))
    numbered = {str(number): lesson for number, lesson in enumerate(LESSONS, start=1)}
    lesson = numbered.get(name, _hyphenated(name))
    if lesson not in LESSONS:
        raise InputError(unknown_name(source, name, LESSONS), field="lesson")
    return lesson


def _hyphenated(name: str) -> str:
    """Spaces may stand for the hyphens in a name."""
    return "-".join(name.replace("_", " ").split())


def lesson_on(theme: str) -> str:
    return next(name for name, plan in LESSONS.items() if theme in plan.themes)


def theme_titles() -> dict[str, str]:
    topics = {name: words.capitalize() for name, words in TOPICS.items()}
    habits = {name: habit.doing for name, habit in HABITS.items()}
    return topics | IDEAS | {COUNTING: "Counting a hand"} | habits


def theme_named(name: str | None) -> str | None:
    theme = _hyphenated(name) if name else None
    if theme not in (None, LIKE_MY_LEAKS, *THEMES):
        raise unknown_name(Field("theme"), name, (LIKE_MY_LEAKS, *THEMES))
    return theme


class LessonProgress(Result):
    name: str
    title: str
    right: int  # positions on its themes that I have answered rightly
    goal: int
    done: bool


class Course(Result):
    lessons: tuple[LessonProgress, ...]  # in order
    next: str | None  # the first that is not done


class LessonExample(Result):
    position: Keywords  # for `advise`, or for `discard`
    setting: str
    best: str
    tempting: str  # the choice that a learner would make
    words: tuple[str, ...]  # the one against the other
    command: str


class Lesson(Result):
    name: str
    title: str
    text: str
    examples: tuple[LessonExample, ...]
    themes: tuple[str, ...]  # of its drill
    progress: LessonProgress
    next: str | None  # the one after it
    learnt: tuple[str, ...]  # its rules, which also end its text
    chart: Keywords | None  # for `chart`, if one goes with it


def course_so_far() -> Course:
    from crib_peg.study.drill_progress import DrillProgress  # a season needs no scheduler

    practised, lessons = DrillProgress().practised.values(), []
    for name, plan in LESSONS.items():
        own = [each for each in practised if set(each.themes) & set(plan.themes)]
        right = sum(each.answers > each.misses for each in own)
        lessons.append(LessonProgress(name, plan.title, right, GOAL, right >= GOAL))
    return Course(tuple(lessons), next((each.name for each in lessons if not each.done), None))


def teach(name: str) -> Lesson:
    """Its progress is that of the drills."""
    plan, names = LESSONS[name], [*LESSONS, None]
    rules = tuple(idea.rule for idea in plan.ideas)
    return Lesson(
        name=name,
        title=plan.title,
        text="\n\n".join([plan.opening, *rules]),
        examples=tuple(map(_example, plan.ideas)),
        themes=plan.themes,
        progress=course_so_far().lessons[names.index(name)],
        next=names[names.index(name) + 1],
        learnt=rules,
        chart=_CHARTS.get(name),
    )


def _example(idea: Idea) -> LessonExample:
    position = dict(idea.position)
    where = Sentence(f"{marked(setting(position))}.")
    return LessonExample(position, where, idea.best, idea.tempting, (idea.why,), command(position))
