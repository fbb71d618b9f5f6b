"""Results as JSON's own types."""

from dataclasses import fields, is_dataclass
from typing import Any


def to_plain(result: Any) -> dict[str, Any]:
    """A dataclass as JSON's own types."""
    return {field.name.rstrip("_"): _plain(getattr(result, field.name)) for field in fields(result)}


def _plain(value: Any) -> Any:
    if isinstance(value, tuple):
        return [_plain(each) for each in value]
    if isinstance(value, dict):
        return dict(value)
    return to_plain(value) if is_dataclass(value) else value
