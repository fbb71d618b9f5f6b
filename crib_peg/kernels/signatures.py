"""How a kernel is called: its arguments go in one row of 64-bit words.

A number is one word, and an array is its address and then its shape. Any result then takes the
place of the first word.
"""

import ctypes
import hashlib
import struct
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

INT, FLOAT, BOOL, ARRAY, TUPLE, HELD = "int", "float", "bool", "array", "tuple", "held"

# As numba calls a function: with places for its result and its error, and then its one argument.
ENTRY = ctypes.CFUNCTYPE(ctypes.c_int32, ctypes.c_void_p, ctypes.c_void_p, ctypes.c_void_p)
Code = Callable[[Any, Any, Any], int]

_UNREAD = (ctypes.c_int64 * 2)()
_AS_FLOAT, _AS_WORD = struct.Struct("d"), struct.Struct("q")


class Held:
    """Arrays that a kernel reaches by their addresses. Passing this keeps them alive."""

    def __init__(self, arrays: list[Any]) -> None:
        self.arrays = arrays


class Signature(NamedTuple):
    kind: str
    dtype: Any = None  # of an array, or the class of a tuple
    dimensions: int = 0
    items: tuple["Signature", ...] = ()

    def __repr__(self) -> str:
        """The same on every platform."""
        if self.kind == ARRAY:
            return f"{self.dtype.str}{self.dtype.names or ''}[{self.dimensions}]"
        return repr(self.items) if self.kind == TUPLE else self.kind


def signature_of(value: Any) -> Signature:
    if isinstance(value, np.ndarray):
        return Signature(ARRAY, value.dtype, value.ndim)
    if isinstance(value, tuple):
        return Signature(TUPLE, type(value), items=tuple(map(signature_of, value)))
    if isinstance(value, Held):
        return Signature(HELD)
    if isinstance(value, bool | np.bool_):
        return Signature(BOOL)
    return Signature(FLOAT if isinstance(value, float | np.floating) else INT)


def symbol_of(kernel: str, signature: Signature) -> str:
    """The name of its code."""
    digest = hashlib.sha256(f"{kernel} {signature!r}".encode()).hexdigest()[:12]
    return f"{kernel.rpartition('.')[2].strip('_')}_{digest}"


def address_of(array: Any) -> int:
    """As `array.ctypes.data`, but ten times as fast. numpy keeps it just after Python's header."""
    return ctypes.c_size_t.from_address(id(array) + object.__basicsize__).value


def call(code: Code, signature: Signature, arguments: tuple[Any, ...]) -> Any:
    words: list[int] = []
    _add_words(words, signature, arguments)
    row = (ctypes.c_int64 * len(words))()
    struct.pack_into(f"{len(words)}q", row, 0, *words)
    if code(row, _UNREAD, row):
        raise RuntimeError("a kernel has raised an error")
    return row[0]


def _add_words(words: list[int], signature: Signature, values: tuple[Any, ...]) -> None:
    for item, value in zip(signature.items, values, strict=True):
        kind = item.kind
        if kind == ARRAY:
            is_alike = value.dtype is item.dtype or value.dtype == item.dtype  # the first is quick
            if not (is_alike and value.ndim == item.dimensions and value.flags.c_contiguous):
                raise TypeError(f"a kernel needs a contiguous {item}, not {signature_of(value)}")
            words.append(address_of(value))
            words += value.shape
        elif kind == TUPLE:
            _add_words(words, item, value)
        elif kind == FLOAT:
            words += _AS_WORD.unpack(_AS_FLOAT.pack(value))
        elif kind != HELD:
            words.append(int(value) if kind == BOOL else value)
