"""Command lines as the user's shell reads them: a POSIX shell, or on Windows cmd.exe."""

import re
import shlex
import sys

_SAFE_IN_CMD = re.compile(r"[\w.:/\\+@-]+")


def split_command(command: str) -> list[str]:
    """A command's words. Raises ValueError if a quote is left open."""
    words = shlex.shlex(command, posix=True)
    words.whitespace_split = True
    words.commenters = ""
    if sys.platform == "win32":  # where a backslash or an apostrophe is just part of a path
        words.escape = ""
        words.quotes = '"'
    return list(words)


def quote_argument(argument: str) -> str:
    """For a command that is printed for the user to paste."""
    if sys.platform == "win32":
        return _quote_for_cmd(argument)
    return shlex.quote(argument)


def end_of_input_key() -> str:
    return "Ctrl-Z" if sys.platform == "win32" else "Ctrl-D"


def _quote_for_cmd(argument: str) -> str:
    if _SAFE_IN_CMD.fullmatch(argument):
        return argument
    # cmd.exe expands %NAME% even inside quotes, so each % goes outside them, escaped.
    return "^%".join(_double_quoted(part) for part in argument.split("%"))


def _double_quoted(text: str) -> str:
    """Windows reads backslashes in pairs before a quote, and two quotes as one."""
    text = re.sub(r'(\\+)(?="|\Z)', r"\1\1", text)
    return '"' + text.replace('"', '""') + '"'
