"""Results as JSON's own types."""

from dataclasses import fields, is_dataclass
from typing import Any


def to_plain(result: Any) -> dict[str, Any]:
    """A dataclass as JSON's own types."""
    plain = {}
    for field in fields(result):
        key = field.name.rstrip("_")  # a field such as `for_` is named after a Python keyword
        plain[key] = _plain(getattr(result, field.name))
    return plain


def _plain(value: Any) -> Any:
    if isinstance(value, tuple):
        return [_plain(each) for each in value]
    if isinstance(value, dict):
        return dict(value)
    return to_plain(value) if is_dataclass(value) else value
