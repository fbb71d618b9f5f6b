"""The jobs that give a DataFrame: advice on many positions, and a table's export."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import partial
from typing import Any

import numpy as np
import pandas as pd

from crib_peg.advice.questions import AdviceRequest, DiscardRequest
from crib_peg.advice.results import Advice, DiscardAdvice
from crib_peg.cribbage.cards import DEALER, HOLD_SIZE, PONE, RANKS, SEATS
from crib_peg.cribbage.errors import CribPegError, InputError, quoted, unknown_name
from crib_peg.jobs.table import advice_job
from crib_peg.system.files import Folder
from crib_peg.system.workers import in_batches
from crib_peg.tables import store
from crib_peg.tables.catalogue import EXPORTS
from crib_peg.tables.holds import CAN_FLUSH, FLUSH, FULL_DECK, weigh
from crib_peg.tables.library import Tables, open_tables
from crib_peg.tables.rank_sets import FIRST, N_RANKS, set_names
from crib_peg.tables.states import Cursor

_COLUMNS = ["best", "value", "margin", "net", "win", "values", "reason", "notes", "error"]
_KEYS = list(dict.fromkeys([*AdviceRequest.key_names(), *DiscardRequest.key_names(), "id"]))
_ROWS_A_TASK = 50
_WORTH_WORKERS = 300  # rows

Row = dict[str, Any]


def advise_all(
    positions: pd.DataFrame | Iterable[Mapping[str, Any]], defaults: Row, workers: int | None
) -> pd.DataFrame:
    index = positions.index if isinstance(positions, pd.DataFrame) else None
    given: list[Any] = list(
        positions.to_dict("records") if isinstance(positions, pd.DataFrame) else positions
    )
    defaults = _checked(defaults)
    rows = [_checked(each) for each in given]
    if workers is None and len(rows) < _WORTH_WORKERS:
        workers = 1
    answers = in_batches(partial(_advise_rows, defaults), rows, _ROWS_A_TASK, workers=workers)
    advice = pd.DataFrame(list(answers), index=index, columns=_COLUMNS)
    if any("id" in each for each in given):
        advice.insert(0, "id", [each.get("id") for each in given])
    return advice


def _checked(position: object) -> Row:
    """Without its empty cells."""
    if not isinstance(position, Mapping):
        raise InputError(f'a position is a dict, like {{"hand": "A4KK"}}, not {quoted(position)}')
    row = {}
    for key, value in position.items():
        if key not in _KEYS:
            raise unknown_name("key", key, _KEYS)
        if key != "id" and not (pd.api.types.is_scalar(value) and pd.isna(value)):
            row[key] = value
    return row


def _advise_rows(defaults: Row, rows: Sequence[Row]) -> list[Row]:
    answers = []
    for row in rows:
        try:
            answers.append(_summary(_advice(row, defaults)))
        except CribPegError as error:
            answers.append({"error": str(error)})
    return answers


def _advice(row: Row, defaults: Row) -> Advice | DiscardAdvice:
    job = advice_job(row)
    return job.run(job.request.parse(row).with_defaults(job.request.pick(defaults)))


def _summary(advice: Advice | DiscardAdvice) -> Row:
    if isinstance(advice, DiscardAdvice):
        choices = {hold.keep: (hold.value, hold.total, hold.win) for hold in advice.holds}
        reasons = advice.reasons
    else:
        choices = {play.card: (play.value, play.net, play.win) for play in advice.plays}
        reasons = advice.why
    notes = " ".join(advice.notes) or None
    if advice.best is None:
        return {"notes": " ".join([*advice.notes, "It is not your turn to play a card."])}
    value, net, win = choices[advice.best]
    values = {choice: figures[0] for choice, figures in choices.items()}
    others = [each for choice, each in values.items() if choice != advice.best]
    return {
        "best": advice.best,
        "value": value,
        "margin": value - max(others) if others else None,
        "net": net,
        "win": win,
        "values": values,
        "reason": reasons[0] if reasons else None,
        "notes": notes,
    }


def export(name: str, folder: Folder | None) -> pd.DataFrame:
    tables = open_tables(folder)
    if name == "holds":
        return pd.concat(_holds(tables), ignore_index=True)
    if name == "strategy":
        return pd.DataFrame(_first_cards(tables), columns=EXPORTS[name])
    _, columns = store.read(tables.path(name))
    frame = pd.DataFrame(columns)
    if name == "pegging":
        frame["net"] = (frame["for"] - frame["against"]).round(6)
    return frame


def _holds(tables: Tables) -> Iterator[pd.DataFrame]:
    """For each seat: how often each hold is kept, and how often it is then a flush."""
    for seat, seat_name in enumerate(SEATS):
        frame = pd.DataFrame({"seat": seat_name, "hold": set_names(HOLD_SIZE)})
        for prefix, keep in (("", tables.holds.sound), ("best_", tables.holds.best)):
            deals = weigh(keep[seat], FULL_DECK)
            kept = deals.sum(axis=0)
            frame[f"{prefix}weight"] = kept / kept.sum()
            flush = deals[FLUSH] / np.where(CAN_FLUSH & (kept > 0), kept, np.nan)
            frame[f"{prefix}flush"] = flush
        yield frame


def _first_cards(tables: Tables) -> Iterator[tuple[str, str, str, str, float]]:
    """Pone's lead from each hold, and the dealer's reply to each lead."""
    start = Cursor.start(tables.states)
    holds = dict(enumerate(set_names(HOLD_SIZE), start=FIRST[HOLD_SIZE]))
    for number, hold in holds.items():
        for rank, mix in tables.strategy.mix((), start, number).items():
            yield SEATS[PONE], "", hold, RANKS[rank], mix
    for lead in range(N_RANKS):
        cursor = start.after(tables.states, lead)
        for number, hold in holds.items():
            if hold == RANKS[lead] * HOLD_SIZE:  # the lead would be a fifth of that rank
                continue
            for rank, mix in tables.strategy.mix((lead,), cursor, number).items():
                yield SEATS[DEALER], RANKS[lead], hold, RANKS[rank], mix
