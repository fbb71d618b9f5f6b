"""Results as JSON's own types, or as DataFrames. pandas is loaded only when one is asked for."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, fields, is_dataclass
from functools import cache
from typing import TYPE_CHECKING, Any, TypeAlias, dataclass_transform

if TYPE_CHECKING:
    import pandas as pd

Frame: TypeAlias = "pd.DataFrame"

_ALREADY_PLAIN = {str, float, int, bool, type(None)}


@dataclass_transform(frozen_default=True)
class Result:
    """Each subclass is made a frozen dataclass, whose fields are its JSON keys."""

    def __init_subclass__(cls) -> None:
        dataclass(frozen=True)(cls)

    def to_dict(self) -> dict[str, Any]:
        """The object that `--json` prints."""
        return to_plain(self)


def to_plain(result: Any) -> dict[str, Any]:
    """A dataclass as JSON's own types."""
    plain = {}
    for name, key in _keys(result.__class__):
        value = getattr(result, name)
        plain[key] = value if type(value) in _ALREADY_PLAIN else _plain(value)
    return plain


@cache
def _keys(kind: type) -> list[tuple[str, str]]:
    """Each field's name and key. One such as `for_` is named after a Python keyword."""
    return [(field.name, field.name.rstrip("_")) for field in fields(kind)]


def _plain(value: Any) -> Any:
    if isinstance(value, tuple):
        return [each if type(each) in _ALREADY_PLAIN else _plain(each) for each in value]
    if isinstance(value, dict):
        return dict(value)
    return to_plain(value) if is_dataclass(value) else value


def frame(rows: Iterable[dict[str, Any]], columns: Sequence[str]) -> Frame:
    import pandas as pd

    return pd.DataFrame(list(rows), columns=list(columns))


def frame_of(kind: Any, results: Iterable[Any]) -> Frame:
    """A row for each of some dataclasses of this kind."""
    return frame(map(to_plain, results), [key for _, key in _keys(kind)])
