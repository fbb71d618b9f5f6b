"""Command lines as the user's shell reads them."""

import shlex


def split_command(command: str) -> list[str]:
    """A command's words. Raises ValueError if a quote is left open."""
    return shlex.split(command)


def quote_argument(argument: str) -> str:
    """For a command that is printed for the user to paste."""
    return shlex.quote(argument)


def end_of_input_key() -> str:
    return "Ctrl-D"
