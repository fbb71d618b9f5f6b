"""The errors that a user can cause. Each message names the cause and the mend."""

from collections.abc import Collection
from difflib import get_close_matches

_LONGEST_QUOTE = 40


class CribPegError(Exception):
    """Any failure that is the user's to mend rather than a bug."""


class InputError(CribPegError, ValueError):
    """Input that cannot be used."""


class NotationError(InputError):
    """Text that is not cards, a play or a score."""


class AmbiguousError(InputError):
    """Text that could mean several things, such as `x` for a ten-card."""


class IllegalError(InputError):
    """Well-formed input that the rules refuse."""


class TableError(CribPegError):
    """A table that is missing, damaged or cannot be written."""


def quoted(text: object) -> str:
    """A user's text, shortened and with control characters escaped, for a message."""
    shown = str(text)
    return repr(shown if len(shown) <= _LONGEST_QUOTE else shown[:_LONGEST_QUOTE] + "...")


def unknown_name(what: str, given: object, names: Collection[str]) -> InputError:
    """The error for a name outside `names`, with the nearest as a suggestion."""
    near = get_close_matches(str(given)[:_LONGEST_QUOTE].lower(), names, n=1)
    mend = f"did you mean {near[0]}?" if near else f"choose from {', '.join(names)}"
    return InputError(f"unknown {what} {quoted(given)}: {mend}")
