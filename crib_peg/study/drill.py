"""A drill: it chooses each question, takes the answer, and keeps the progress."""

import secrets
from collections.abc import Sequence
from dataclasses import replace
from functools import partial

import numpy as np

from crib_peg.advice.counting import Count
from crib_peg.advice.questions import Keywords, Question
from crib_peg.cribbage.cards import spell
from crib_peg.cribbage.errors import CribPegError, InputError
from crib_peg.cribbage.notation.tokens import parse_cards
from crib_peg.cribbage.sentences import Sentence, marked
from crib_peg.judging.habits import TOPICS
from crib_peg.judging.marks import Mark
from crib_peg.requests.kinds import AnalysisRequest, DrillRequest
from crib_peg.study.drill_progress import Answered, DrillProgress, key_of, now
from crib_peg.study.drill_questions import (
    DrillAnswer,
    DrillPlay,
    DrillQuestion,
    PlayOut,
    judge_answer,
    posed,
    read_question,
)
from crib_peg.study.fresh_positions import fresh_position
from crib_peg.study.ideas import short_reason, tempting_choices
from crib_peg.study.lessons import LESSONS, LIKE_MY_LEAKS, Idea
from crib_peg.study.stats import HOW_TO_BEGIN, NOTES_ON_FIGURES, Stats
from crib_peg.system.plain import Frame, frame
from crib_peg.system.workers import ahead_of_need
from crib_peg.tables.library import open_tables

OWN_ERROR, MISSED, FRESH, EXAMPLE = "error", "missed", "fresh", "example"  # a question's origins
_SEEDS = 10**9
_LEAKS_DRILLED = 3
_TAKEN_UP = "This is where you left off."
_PROGRESS_COLUMNS = ["position", "themes", "answers", "misses", "due"]

_Asked = tuple[DrillQuestion, Question | Count]  # as it is shown, and as it is judged


class Drill:
    """Get one from `crib_peg.drill`. Its constructor is internal.

    It asks what is due again, then my own errors, dearest first, and then fresh positions. In a
    lesson, its examples may come before all those.
    """

    def __init__(self, request: DrillRequest, stats: Stats | None, *, only_these: bool) -> None:
        """With `only_these`, a missed position comes back only from those games or this drill."""
        self._terms = AnalysisRequest(effort=request.effort, tables=request.tables)
        self._tables, self._progress = open_tables(request.tables), DrillProgress()
        self._seed = secrets.randbelow(_SEEDS) if request.seed is None else request.seed
        self._themes = [] if request.theme in (None, LIKE_MY_LEAKS) else [str(request.theme)]
        self._ideas = LESSONS[request.lesson].ideas if request.lesson else ()
        self._examples = list(self._ideas) if request.examples else []  # still to be asked
        self._unscored = (0, 0) if request.examples else None  # as in a game's first deal
        if request.lesson:
            self._themes = list(LESSONS[request.lesson].themes)
        leaks = [leak.theme for leak in stats.leaks[:_LEAKS_DRILLED]] if stats else []
        taught = [idea.theme for idea in self._ideas if idea.is_asked]
        self._fresh_themes = taught or self._themes or leaks or list(TOPICS)
        self._errors = {} if request.theme == LIKE_MY_LEAKS else self._errors_in(stats)
        self._only_these, self._notes = only_these, _notes_on(stats, request.theme)
        self._passed_over: set[str] = set()
        self._answered: set[str] = set()
        self._asked: _Asked | None = None
        self._answer: DrillAnswer | None = None
        self._play: PlayOut | None = None
        self._rng = np.random.default_rng(self._seed)
        self._fresh_number = 0
        self._next_fresh = ahead_of_need(partial(self._fresh, 0))  # found while the user thinks

    @property
    def seed(self) -> int:
        """Of the fresh positions."""
        return self._seed

    @property
    def notes(self) -> tuple[str, ...]:
        """What was assumed or passed over."""
        return (*self._notes, *self._progress.problems)

    def question(self) -> DrillQuestion:
        """The next one, or the same one until it has been answered."""
        if self._asked is None or self._answer is not None:
            self._asked, self._answer, self._play = self._choose(), None, None
        return self._asked[0]

    def take_up(
        self, position: Keywords, themes: Sequence[str], origin: str, chosen: str | None = None
    ) -> None:
        """Go on with a question of an earlier drill, and with any answer that it already had."""
        self._asked = self._pose(position, themes, origin, _TAKEN_UP)
        if origin == EXAMPLE and (idea := self._idea_on(themes)):
            del self._examples[: self._ideas.index(idea) + 1]
        else:
            self._examples.clear()  # they come first, so they have all been asked
        self._answer = None if chosen is None else self._judged(*self._asked, chosen)

    def skip(self) -> DrillQuestion:
        """The next question. The one that is waiting is not asked again in this drill."""
        if self._asked is not None and self._answer is None:
            self._passed_over.add(key_of(self._asked[0].position))
            self._asked = None
        return self.question()

    def answer(self, text: str) -> DrillAnswer:
        """A card, or the two to discard, or the four to keep. An error changes nothing."""
        if self._asked is None or self._answer is not None:
            raise InputError("no question is waiting for an answer")
        asked, question = self._asked
        answer = self._judged(asked, question, text)
        if asked.origin == EXAMPLE:  # it is not saved, and does not count
            self._answer = answer
            return answer
        is_own = asked.origin == OWN_ERROR
        given = Answered(now(), asked.position, asked.themes, answer.chosen, answer.right, is_own)
        card = self._progress.add(given).card
        self._answered.add(key_of(asked.position))
        self._answer = replace(answer, due=card.due.isoformat(timespec="seconds") if card else None)
        return self._answer

    def play_out(self, card: str | None = None) -> DrillPlay:
        """Play a card of the answered question's deal. Without one, start from its position.

        After a discard I keep my own hold if it was right, and else the best.
        """
        if self._asked is None or self._answer is None:
            raise InputError("answer the question first")
        if isinstance(self._asked[1], Count):
            raise InputError("a count has no play")
        if self._play is None or card is None:
            kept = self._answer.chosen if self._answer.right else self._answer.best
            self._play = PlayOut(self._asked[1], parse_cards(kept, "the hold"), self._rng)
        if card is not None:
            self._play.play(card)
        return self._play.view()

    def progress_frame(self) -> Frame:
        """A row for each position that was ever answered."""
        self._progress.catch_up()
        rows = [
            each._asdict() | {"due": each.card.due if each.card else None}
            for each in self._progress.practised.values()
        ]
        return frame(rows, _PROGRESS_COLUMNS)

    def _judged(self, asked: DrillQuestion, question: Question | Count, text: str) -> DrillAnswer:
        """In a lesson, the best choice is set against the one that breaks the rule."""
        answer, idea = judge_answer(question, text), self._idea_on(asked.themes)
        if idea is None or isinstance(question, Count):
            return answer
        chosen = parse_cards(answer.chosen, "your answer")
        if asked.origin == EXAMPLE:
            reason = idea.why
            if answer.chosen not in (answer.best, idea.tempting):
                reason = Sentence(f"{marked(short_reason(question, chosen))}\n{marked(reason)}")
            return replace(answer, reason=reason, rule=idea.rule, tempting=idea.tempting)
        if not (tempting := tempting_choices(idea, question)):
            return answer
        other = tempting[0] if answer.right else chosen
        reason = short_reason(question, other, idea.theme)
        if answer.right and answer.chosen != answer.best:
            reason = Sentence(f"{marked(reason)}\n{marked(short_reason(question, chosen))}")
        return replace(answer, reason=reason, rule=idea.rule, tempting=spell(other))

    def _idea_on(self, themes: Sequence[str]) -> Idea | None:
        return next((idea for idea in self._ideas if idea.theme in themes), None)

    def _is_taught(self, themes: Sequence[str], question: Question | Count) -> bool:
        idea = self._idea_on(themes)
        return bool(idea and not isinstance(question, Count) and tempting_choices(idea, question))

    def _errors_in(self, stats: Stats | None) -> dict[str, Mark]:
        """On a theme they include the misplays with no grade, of which a leak may be made."""
        marks = stats.marks if stats else ()
        errors = [mark for mark in marks if (mark.is_misplay if self._themes else mark.grade)]
        return {
            key_of(_bare(mark.position)): mark
            for mark in sorted(errors, key=lambda mark: -mark.weight)
            if self._is_on_a_theme((mark.topic, *mark.habits))
        }

    def _is_on_a_theme(self, themes: Sequence[str]) -> bool:
        return not self._themes or any(theme in themes for theme in self._themes)

    def _choose(self) -> _Asked:
        if self._examples:
            idea = self._examples.pop(0)
            text = f"Example {self._ideas.index(idea) + 1} of {len(self._ideas)}."
            return self._pose(idea.position, (idea.theme,), EXAMPLE, text)
        self._progress.catch_up()
        for due in self._progress.due():
            key = key_of(due.position)
            is_wanted = key in self._errors or key in self._answered or not self._only_these
            if is_wanted and self._is_on_a_theme(due.themes) and key not in self._passed_over:
                try:
                    asked = self._pose(due.position, due.themes, MISSED, "You missed this before.")
                    if not self._ideas or self._is_taught(due.themes, asked[1]):
                        return asked
                except CribPegError as error:
                    self._notes.append(f"A saved position is passed over: {error.in_words()}.")
                self._passed_over.add(key)
        for key, mark in self._errors.items():
            if key not in self._progress.practised and key not in self._passed_over:
                text = f"From your game {mark.game}, deal {mark.deal}."
                return self._pose(mark.position, (mark.topic, *mark.habits), OWN_ERROR, text)
        theme, position = self._next_fresh()
        self._fresh_number += 1
        self._next_fresh = ahead_of_need(partial(self._fresh, self._fresh_number))
        return self._pose(position, (theme,), FRESH, "A fresh position.")

    def _pose(self, position: Keywords, themes: Sequence[str], origin: str, text: str) -> _Asked:
        # An example is the same with nothing solved, so a learner need not wait for that.
        terms = replace(self._terms, effort=0) if origin == EXAMPLE else self._terms
        question = read_question(position, terms)
        about = {"position": _bare(position), "themes": tuple(themes), "origin": origin}
        return posed(question, self._unscored, text=text, **about), question

    def _fresh(self, number: int) -> tuple[str, Keywords]:
        """A theme and a position on it. The themes take turns."""
        number, turn = divmod(number, len(self._fresh_themes))
        theme, effort = self._fresh_themes[turn], self._terms.or_default("effort")
        idea = self._idea_on([theme])
        return theme, fresh_position(self._tables, theme, self._seed, number, effort, idea)


def _bare(position: Keywords) -> Keywords:
    return {key: value for key, value in position.items() if key != "effort"}


def _notes_on(stats: Stats | None, theme: str | None) -> list[str]:
    if stats is None:
        return []
    notes = [*map(str, stats.problems), *(x for x in stats.notes if x not in NOTES_ON_FIGURES)]
    if HOW_TO_BEGIN in notes and theme not in (None, LIKE_MY_LEAKS):
        notes.remove(HOW_TO_BEGIN)
    elif HOW_TO_BEGIN in notes:
        notes.append("Meanwhile, here are fresh positions.")
    elif theme == LIKE_MY_LEAKS and not stats.leaks:
        notes.append("No leak of yours stands out, so these are of every kind.")
    return notes
