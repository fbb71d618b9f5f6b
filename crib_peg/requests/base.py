"""The one way in for input. Flags, keywords, JSON and a record's header all become a `Request`."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field, fields, replace
from typing import Any, Self

from crib_peg.cribbage.errors import Field, unknown_name


def parsed_by(parse: Callable[[object, Field], object]) -> Any:
    """Declare a key of a request, with its parser from `values`."""
    return field(default=None, metadata={"parse": parse})


@dataclass(frozen=True, kw_only=True)
class Request:
    """A subclass's fields are the keys that it takes. Each is None unless it was given."""

    @classmethod
    def key_names(cls) -> list[str]:
        return [each.name for each in fields(cls)]

    @classmethod
    def parse(
        cls, given: Mapping[str, object], *, refused: Collection[str] = (), noun: str = "key"
    ) -> Self:
        """An unknown key is an error, which calls it a `noun`. So is one that is `refused` here."""
        allowed = [key for key in cls.key_names() if key not in refused]
        for key in given:
            if key not in allowed:
                raise unknown_name(noun, key, allowed)
        return cls.pick(given)

    @classmethod
    def pick(cls, given: Mapping[str, object]) -> Self:
        """Parse this request's keys from among others, such as all of a command's flags."""
        parsed = {}
        for each in fields(cls):
            if given.get(each.name) is not None:
                parsed[each.name] = each.metadata["parse"](given[each.name], Field(each.name))
        return cls(**parsed)

    def with_defaults(self, defaults: "Request") -> Self:
        """With the other's value for each key that this one was not given."""
        missing = [key for key in self.key_names() if getattr(self, key) is None]
        return replace(self, **{key: getattr(defaults, key, None) for key in missing})
