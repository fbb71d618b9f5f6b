"""A drill at the prompt, or in JSON Lines for a program."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from datetime import datetime

from rich.console import Console

from crib_peg.advice.results import Played
from crib_peg.cli.terminal import asker, print_json, print_notice, reported
from crib_peg.cribbage.errors import InputError
from crib_peg.cribbage.sentences import with_flags
from crib_peg.cribbage.words import counted
from crib_peg.judging.marks import command
from crib_peg.study.drill import EXAMPLE, Drill
from crib_peg.study.drill_progress import now
from crib_peg.study.drill_questions import DrillAnswer, DrillQuestion
from crib_peg.system.text import input_lines

_QUIT = ("quit", "exit")  # not q, which is a queen
_PROMPTS = {"discard": "your discards", "play": "your card", "count": "its points"}
_HELP = (
    "Give a card, your two discards or the points, and the reason follows. A drill has no hints. "
    "skip passes a question by. quit ends the drill, and every answer is saved."
)

Ask = Callable[[str], str]


def converse(drill: Drill, screen: Console, count: int | None, goal: int | None = None) -> None:
    """Until there have been `count` answers, or `goal` right ones. Examples count as neither."""
    read = asker(screen, ("play", "skip", "help", *_QUIT))

    def ask(prompt: str) -> str:
        while (text := read(prompt).strip()).lower() in ("help", "?", "hint", "why"):
            screen.print(_HELP)
        if text.lower() in _QUIT:
            raise EOFError
        return text

    results: list[bool] = []
    told = 0
    with suppress(EOFError, KeyboardInterrupt):
        while len(results) != count and sum(results) != goal:
            question = drill.question()
            for note in drill.notes[told:]:
                screen.print(with_flags(note), style="yellow")
            told = len(drill.notes)
            _show_question(screen, question, len(results) + 1)
            answer = _answered(drill, screen, ask, question)
            if answer is None:
                drill.skip()
                continue
            if question.origin != EXAMPLE:
                results.append(answer.right)
            _show_answer(screen, question, answer)
            if question.kind != "count":
                _offer_the_play(drill, screen, ask)
    summary = f"{sum(results)} of {len(results)} right."
    screen.print(summary if results else "No question was answered.")


def _answered(
    drill: Drill, screen: Console, ask: Ask, question: DrillQuestion
) -> DrillAnswer | None:
    """None if it is skipped."""
    while True:
        with reported(screen):
            text = ask(_PROMPTS[question.kind])
            return None if text.lower() == "skip" else drill.answer(text)


def _offer_the_play(drill: Drill, screen: Console, ask: Ask) -> None:
    offer = "play it out"
    while text := ask(f"Enter for the next, play to {offer}, or quit").lower():
        if text in ("next", "n", "skip"):
            return
        if text in ("play", "p", "play it out"):
            _play_out(drill, screen, ask)
            offer = "try it again"
        else:
            screen.print("That question is answered. Press Enter for the next one.")


def _play_out(drill: Drill, screen: Console, ask: Ask) -> None:
    play = drill.play_out()
    if play.cut:
        screen.print(f"The cut is {play.cut}.")
    while True:
        _show_play(screen, play.moves)
        if play.ending:
            screen.print(play.ending, style="bold")
            return
        board = "You are on {}, and they are on {}. ".format(*play.score) if play.score else ""
        screen.print(f"{board}The count is {play.count}. You hold {' '.join(play.held)}.")
        before = play
        while play is before:
            with reported(screen):
                text = ask("your card")
                is_forced = not text and len({card[0] for card in play.playable}) == 1
                play = drill.play_out(play.playable[0] if is_forced else text)


def _show_question(screen: Console, question: DrillQuestion, number: int) -> None:
    numbered = "" if question.origin == EXAMPLE else f"Question {number}. "
    screen.print(f"\n{numbered}{question.text}", style="bold")
    if question.kind == "count":
        what = "crib" if question.position["crib"] else "hand"
        screen.print(f"Count the {what} {' '.join(question.held)}, with {question.cut} cut.")
        return
    facts = ["You deal." if question.seat == "dealer" else "They deal."]
    if question.score:
        facts.append("You are on {}, and they are on {}.".format(*question.score))
    if question.dead:
        facts.append(f"You discarded {question.dead}.")
    if question.cut:
        facts.append(f"The cut is {question.cut}.")
    for key, words in (("opponent", "They play as"), ("objective", "You play for")):
        if key in question.position:
            facts.append(f"{words} {question.position[key]}.")
    screen.print(" ".join(facts))
    _show_play(screen, question.moves)
    held = " ".join(question.held)
    if question.kind == "discard":
        screen.print(f"You are dealt {held}. Which two do you discard?")
    elif question.count:
        screen.print(f"The count is {question.count}. You hold {held}. What do you play?")
    else:
        screen.print(f"You hold {held}. What do you lead?")


def _show_play(screen: Console, moves: Sequence[Played]) -> None:
    said = []
    for move in moves:
        points = f" for {move.points}" if move.points else ""
        count = "" if move.card == "go" else f" ({move.count}{points})"
        said.append(f"{move.player} {move.card}{count}")
    if said:
        screen.print(f"The play: {', '.join(said)}.")


def _show_answer(screen: Console, question: DrillQuestion, answer: DrillAnswer) -> None:
    screen.print(answer.verdict, style="bold green" if answer.right else "bold red")
    screen.print(answer.reason)
    if answer.rule and question.origin != EXAMPLE:
        screen.print(f"The rule: {answer.rule}")
    if answer.due:
        screen.print(f"It comes back in {_wait(answer.due)}.", style="dim")
    if not answer.right and question.kind != "count":
        screen.print(f"More: {command(question.position)}", style="dim", soft_wrap=True)


def _wait(due: str) -> str:
    minutes = max(1, round((datetime.fromisoformat(due) - now()).total_seconds() / 60))
    days = round(minutes / (24 * 60))
    return counted(days, "day") if days else counted(minutes, "minute")


def converse_in_json(drill: Drill, count: int | None) -> None:
    """Each line of input answers the last question printed."""
    answered = 0
    print_json({"question": drill.question().to_dict()})
    for note in drill.notes:
        print_notice(note)
    for line in input_lines():
        if line in _QUIT:
            return
        if line == "skip":
            print_json({"question": drill.skip().to_dict()})
            continue
        try:
            print_json({"answer": drill.answer(line or "").to_dict()})
        except InputError as error:
            print_json({"error": str(error), "field": error.field})
            continue
        answered += 1
        if answered == count:
            return
        print_json({"question": drill.question().to_dict()})
