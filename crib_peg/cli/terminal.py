"""What the commands share in talking to a terminal."""

import json
import signal
import sys
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from typing import TYPE_CHECKING, Any

from crib_peg.cribbage.errors import CribPegError, InputError
from crib_peg.cribbage.sentences import with_flags
from crib_peg.sheets.parts import EXTRA, FOLDED, Sheet
from crib_peg.system.progress import Progress, no_progress, watching_solves
from crib_peg.system.text import LONGEST_LINE, input_lines

if TYPE_CHECKING:
    from rich.console import Console
    from rich.progress import Progress as Bar

_WIDEST = 100


def console(*, stderr: bool = False) -> "Console":
    """A console that takes text as text, never as markup."""
    from rich.console import Console

    class PipedConsole(Console):
        def on_broken_pipe(self) -> None:
            raise BrokenPipeError

    made = PipedConsole(stderr=stderr, markup=False, emoji=False, highlight=False)
    made.width = min(made.width, _WIDEST)
    return made


def show(sheet: Sheet, depth: int = FOLDED, screen: "Console | None" = None) -> None:
    """Print what lies no deeper than `depth`."""
    from crib_peg.cli.render import Drawer

    Drawer(screen or console(), depth).draw(sheet)


def show_some_or_all(sheet: Sheet, *, everything: bool) -> None:
    """For a command that has `--all`."""
    from crib_peg.cli.render import Drawer

    drawer = Drawer(console(), EXTRA if everything else FOLDED)
    drawer.draw(sheet)
    if drawer.has_left_out:
        console().print("\nThose are not all: --all lists the rest.", style="dim")


def print_json(value: Any) -> None:
    print(json.dumps(value), flush=True)


def print_notice(text: str) -> None:
    """On standard error, so that it is no part of the answer."""
    print(f"crib-peg: {with_flags(text)}", file=sys.stderr)


def show_result(result: Any, sheet_of: Callable[[Any], Sheet], *, as_json: bool) -> None:
    if as_json:
        print_json(result.to_dict())
    else:
        show(sheet_of(result))


def die_on_interrupt() -> None:
    """For commands with nothing to save: Python would hold Ctrl-C back while a kernel runs."""
    if threading.current_thread() is threading.main_thread() and sys.stdout is sys.__stdout__:
        signal.signal(signal.SIGINT, signal.SIG_DFL)


@contextmanager
def dying_on_interrupt() -> Iterator[None]:
    """`die_on_interrupt`, for a while."""
    handler = signal.getsignal(signal.SIGINT)
    die_on_interrupt()
    try:
        yield
    finally:
        if signal.getsignal(signal.SIGINT) != handler:
            signal.signal(signal.SIGINT, handler)


@contextmanager
def progress_bar(
    title: str, *, hidden: bool = False, transient: bool = False
) -> Iterator[Progress]:
    """A bar on standard error, which appears when first called with the share done and a status."""
    bar: Bar | None = None

    def move(share: float, status: str) -> None:
        nonlocal bar
        bar = bar or _new_bar(title, transient)  # only now, so that bad input never waits for Rich
        bar.update(bar.task_ids[0], completed=share, description=status)
        bar.start()

    try:
        yield no_progress if hidden else move
    finally:
        if bar:
            bar.stop()


def _new_bar(title: str, transient: bool) -> "Bar":
    from rich import progress

    bar = progress.Progress(
        progress.TextColumn(title, markup=False),
        progress.BarColumn(bar_width=20),
        progress.TaskProgressColumn(),
        progress.TimeElapsedColumn(),
        progress.TextColumn("{task.description}", markup=False),
        console=console(stderr=True),
        redirect_stdout=False,
        transient=transient,
    )
    bar.add_task("", total=1.0)
    return bar


@contextmanager
def logged_progress(title: str) -> Iterator[Progress]:
    """As `progress_bar`; but where that cannot be drawn, a line for each tenth or each minute."""
    if sys.stderr.isatty():
        with progress_bar(title) as bar:
            yield bar
        return
    last = (0, 0)
    began = time.monotonic()

    def say(share: float, status: str) -> None:
        nonlocal last
        if (now := (int(10 * share), int((time.monotonic() - began) / 60))) != last:
            print(f"{title}: {share:.0%}, {status}", file=sys.stderr, flush=True)
        last = now

    yield say


@contextmanager
def showing_solves() -> Iterator[None]:
    """In a terminal, each solve has a progress bar while it lasts."""
    bars: list[Progress] = []

    def move(share: float, status: str) -> None:
        if not bars:
            # Ctrl-C must not kill the process outright, or the bar would leave the cursor hidden.
            handler = signal.signal(signal.SIGINT, signal.default_int_handler)
            shown.callback(signal.signal, signal.SIGINT, handler)
            shown.callback(bars.clear)
            bars.append(shown.enter_context(progress_bar("Solving the deal", transient=True)))
        bars[0](share, status)
        if share >= 1:
            shown.close()

    with ExitStack() as shown, watching_solves(move if sys.stderr.isatty() else no_progress):
        yield


@contextmanager
def reported(screen: "Console") -> Iterator[None]:
    try:
        yield
    except CribPegError as error:
        message = error.in_words()
        screen.print(message[0].upper() + message[1:], style="red")


def asker(screen: "Console", words: Sequence[str]) -> Callable[[str], str]:
    """A prompt, at a terminal or on a pipe. It raises EOFError at the end of the input."""
    if sys.stdin.isatty() and sys.stdout.isatty():
        from prompt_toolkit import PromptSession
        from prompt_toolkit.completion import WordCompleter

        completer = WordCompleter(list(words), sentence=True)
        session: PromptSession[str] = PromptSession(
            completer=completer, complete_while_typing=False, reserve_space_for_menu=0
        )
        return lambda prompt: session.prompt(f"{prompt}> ")
    lines = input_lines()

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
