"""The prompt that `follow`, `play` and `drill` share, at a terminal or on a pipe."""

import io
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING, cast

from crib_peg.cribbage.errors import CribPegError, InputError
from crib_peg.system.text import LONGEST_LINE, read_lines

if TYPE_CHECKING:
    from rich.console import Console


@contextmanager
def reported(screen: "Console") -> Iterator[None]:
    try:
        yield
    except CribPegError as error:
        message = error.in_words()
        screen.print(message[0].upper() + message[1:], style="red")


def asker(screen: "Console", words: Sequence[str]) -> Callable[[str], str]:
    """It raises EOFError at the end of the input."""
    if sys.stdin.isatty() and sys.stdout.isatty():
        from prompt_toolkit import PromptSession
        from prompt_toolkit.completion import WordCompleter

        completer = WordCompleter(list(words), sentence=True)
        session: PromptSession[str] = PromptSession(
            completer=completer, complete_while_typing=False, reserve_space_for_menu=0
        )
        return lambda prompt: session.prompt(f"{prompt}> ")
    lines = read_lines(cast("io.BufferedReader", sys.stdin.buffer))

    def ask(prompt: str) -> str:
        screen.print(f"{prompt}> ", end="", soft_wrap=True)
        sys.stdout.flush()
        try:
            line = next(line for line in lines if not (line or "").startswith("#"))
        except StopIteration:
            screen.print()
            raise EOFError from None
        screen.print("".join(filter(str.isprintable, line or ""))[:200], soft_wrap=True)
        if line is None:
            raise InputError(f"the line is longer than the limit of {LONGEST_LINE:,} characters")
        return line

    return ask
