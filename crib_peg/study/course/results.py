"""The course as plain objects. Their fields are the JSON keys."""

from dataclasses import dataclass
from typing import Any

from crib_peg.requests.questions import Keywords
from crib_peg.system.plain import to_plain


@dataclass(frozen=True)
class LessonProgress:
    name: str
    title: str
    right: int  # positions on its themes that I have answered rightly
    goal: int
    done: bool


@dataclass(frozen=True)
class Course:
    lessons: tuple[LessonProgress, ...]  # in order
    next: str | None  # the first that is not done

    def to_dict(self) -> dict[str, Any]:
        return to_plain(self)


@dataclass(frozen=True)
class LessonExample:
    position: Keywords  # for `advise`, or for `discard`
    setting: str
    best: str
    words: tuple[str, ...]  # the advice on it
    command: str


@dataclass(frozen=True)
class Lesson:
    name: str
    title: str
    text: str
    examples: tuple[LessonExample, ...]
    themes: tuple[str, ...]  # of its drill
    progress: LessonProgress
    next: str | None  # the one after it

    def to_dict(self) -> dict[str, Any]:
        return to_plain(self)
