"""Results as DataFrames. pandas is loaded only when one is asked for."""

from collections.abc import Iterable, Sequence
from dataclasses import fields
from typing import TYPE_CHECKING, Any

from crib_peg.system.plain import to_plain

if TYPE_CHECKING:
    import pandas as pd


def frame(rows: Iterable[dict[str, Any]], columns: Sequence[str]) -> "pd.DataFrame":
    import pandas as pd

    return pd.DataFrame(list(rows), columns=list(columns))


def frame_of(kind: Any, results: Iterable[Any]) -> "pd.DataFrame":
    """A row for each of some dataclasses of this kind."""
    return frame(map(to_plain, results), [each.name for each in fields(kind)])
