"""The errors that a user can cause. Each message names the cause and the mend."""

from collections.abc import Callable, Collection, Iterable
from typing import NamedTuple

from crib_peg.cribbage.cards import Card
from crib_peg.cribbage.sentences import Sentence, marked, with_flags

_LONGEST_QUOTE = 40
# What a field is called in a sentence, where that is not just its key.
_WORDS = {
    "hand": "the hand",
    "dead": "the discards",
    "cut": "the cut",
    "played": "the play",
    "cards": "the deal",
    "lead": "the lead",
    "name": "the name",
    "start_score": "the score before the cut",
    "score": "the score",
    "seed": "the seed",
    "has": "having",
    "lacks": "lacking",
}


class Field(NamedTuple):
    """One input of a request, by its key. Each front end has its own name for it."""

    key: str


Source = Field | str  # where some text came from: an input, or a place in plain words


class CribPegError(Exception):
    """Any failure that is the user's to mend rather than a bug.

    Its message is given in parts: text, any `Field` that it speaks of, and any error that it wraps.
    Cards in the text are wrapped in `mark`.
    `field` is the key of the input at fault, by default the first one spoken of, or else None.
    """

    def __init__(self, *parts: object, field: str | None = None) -> None:
        super().__init__(*(Sentence(marked(p)) if isinstance(p, str) else p for p in parts))
        self.field = field or _first_field(parts)

    def __str__(self) -> str:
        """For Python and `engine`, which use the keys themselves."""
        return self.worded(lambda key: f"`{key}`")

    def in_words(self) -> str:
        """For someone who gave their cards at a prompt, on the page or in a file."""
        return self.worded(lambda key: _WORDS.get(key, key))

    def with_flags(self) -> str:
        """For the command line."""
        return with_flags(self.worded(_flag))

    def worded(self, name_of: Callable[[str], str]) -> str:
        """The message, with each field named by a function of its key."""
        words = []
        for part in self.args:
            if isinstance(part, Field):
                words.append(name_of(part.key))
            elif isinstance(part, CribPegError):
                words.append(marked(part.worded(name_of)))
            else:
                words.append(marked(part) if isinstance(part, str) else str(part))
        return Sentence("".join(words))


def _flag(key: str) -> str:
    if key in ("cards", "lead", "name"):  # arguments that have no flag
        return _WORDS[key]
    return "--" + key.replace("_", "-")


def _first_field(parts: Iterable[object]) -> str | None:
    for part in parts:
        if isinstance(part, Field):
            return part.key
        if isinstance(part, CribPegError) and part.field:
            return part.field
    return None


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
    card: Card | None = None


class RecordError(CribPegError):
    """A game record or a profile that cannot be read or written."""


class TableError(CribPegError):
    """A table that is missing, damaged or cannot be written."""


def quoted(text: object) -> str:
    """A user's text, shortened and with control characters escaped, for a message."""
    shown = str(text)
    return repr(shown if len(shown) <= _LONGEST_QUOTE else shown[:_LONGEST_QUOTE] + "...")


def unknown_name(what: Source, given: object, names: Collection[str]) -> InputError:
    """The error for a name outside `names`, with the nearest as a suggestion."""
    from difflib import get_close_matches

    folded = {name.lower(): name for name in names}
    near = get_close_matches(str(given)[:_LONGEST_QUOTE].lower(), folded, n=1)
    mend = f"did you mean {folded[near[0]]}?" if near else f"choose from {', '.join(names)}"
    return InputError("unknown ", what, f" {quoted(given)}: {mend}")
