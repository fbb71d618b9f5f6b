"""The errors that a user can cause. Each message names the cause and the mend."""

import re
from collections.abc import Collection
from difflib import get_close_matches

_LONGEST_QUOTE = 40
_IN_WORDS = {
    "--hand": "the hand",
    "--dead": "the discards",
    "--cut": "the cut",
    "--played": "the play",
    "--start-score": "the score before the cut",
    "--score": "the score",
    "add --dealer": "choose dealer",
    "add --pone": "choose pone",
    "--seed": "the seed",
}
_QUOTED = r"""(?<!\w)(?P<quote>['"])(?:\\.|[^\\])*?(?P=quote)"""  # a user's own text
_FLAG = re.compile(_QUOTED + "|(?:add (?=--dealer|--pone))?--(?P<flag>[a-z-]+)")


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


class RenegeError(IllegalError):
    """A card that its player held back when they said go."""

    at: int | None = None  # the count then


class RecordError(CribPegError):
    """A game record or a profile that cannot be read or written."""


class TableError(CribPegError):
    """A table that is missing, damaged or cannot be written."""


def quoted(text: object) -> str:
    """A user's text, shortened and with control characters escaped, for a message."""
    shown = str(text)
    return repr(shown if len(shown) <= _LONGEST_QUOTE else shown[:_LONGEST_QUOTE] + "...")


def without_flags(error: Exception) -> str:
    """A message for someone who gave their cards at a prompt, on a page or in a file."""

    def in_words(found: re.Match[str]) -> str:
        return found[0] if found["quote"] else _IN_WORDS.get(found[0], found[0].replace("--", ""))

    return _FLAG.sub(in_words, str(error))


def key_at_fault(error: Exception) -> str | None:
    """The request's key for the first flag that a message names."""
    flags = (found["flag"] for found in _FLAG.finditer(str(error)))
    return next((flag.replace("-", "_") for flag in flags if flag), None)


def unknown_name(what: str, given: object, names: Collection[str]) -> InputError:
    """The error for a name outside `names`, with the nearest as a suggestion."""
    folded = {name.lower(): name for name in names}
    near = get_close_matches(str(given)[:_LONGEST_QUOTE].lower(), folded, n=1)
    mend = f"did you mean {folded[near[0]]}?" if near else f"choose from {', '.join(names)}"
    return InputError(f"unknown {what} {quoted(given)}: {mend}")
