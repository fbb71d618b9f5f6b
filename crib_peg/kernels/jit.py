"""Marking a function as a kernel, or as a step of one. Neither mark needs the compiler."""

import ctypes
import threading
from collections.abc import Callable
from functools import cache, update_wrapper
from pathlib import Path
from typing import Any, ParamSpec, TypeVar, cast

import numpy as np

from crib_peg.kernels.signatures import ENTRY, Code, Signature, call, signature_of, symbol_of
from crib_peg.system.environment import IN_A_BROWSER

P = ParamSpec("P")
R = TypeVar("R")

_loading = threading.Lock()

LIBRARY = "kernels.wasm"  # beside this file


class Step:
    """A part of a kernel: inlined into its callers, and never called from Python."""

    def __init__(self, function: Callable[..., Any]) -> None:
        self.function = function


class Kernel:
    """An entry to compiled code. Its first call fixes its one signature. It checks no bounds.

    It takes numbers, contiguous arrays and tuples of those, and gives nothing or a whole number.
    """

    def __init__(self, function: Callable[..., Any]) -> None:
        update_wrapper(self, function)
        self.function, self.name = function, f"{function.__module__}.{function.__name__}"
        self.signature: Signature | None = None
        self._code: Code | None = None
        KERNELS.append(self)

    def __call__(self, *arguments: Any) -> Any:
        if self._code is None:
            self._load(signature_of(arguments))
        assert self._code and self.signature
        return call(self._code, self.signature, arguments)

    def _load(self, signature: Signature) -> None:
        if IN_A_BROWSER:
            load = _load_from_the_app
        else:
            from crib_peg.kernels import native

            load = native.load
        with _loading:
            if self._code is None:
                self.signature, self._code = signature, load(self.name, signature)


KERNELS: list[Kernel] = []  # all that have been imported


def step(function: Callable[P, R]) -> Callable[P, R]:
    return cast("Callable[P, R]", Step(function))


def kernel(function: Callable[P, R]) -> Callable[P, R]:
    return cast("Callable[P, R]", Kernel(function))


@step
def as_int(number: int) -> int:
    """Widen a table's narrow integer to 64 bits, which numba's own `int` does not do.

    Without it, a step is compiled again for each width that it is given, and a tuple of mixed
    widths cannot be indexed by a variable.
    """
    return int(np.int64(number))


@step
def as_index(number: int) -> int:
    """Unsigned, so that numba leaves out its test for a negative index."""
    return np.uint64(number)  # type: ignore[return-value]


def _load_from_the_app(kernel: str, signature: Signature) -> Code:
    """A browser cannot compile, so the app's build links every kernel into one library."""
    try:
        return ENTRY((symbol_of(kernel, signature), _library()))
    except AttributeError:
        raise TypeError(f"the app was built without {kernel}{signature!r}") from None


@cache
def _library() -> ctypes.CDLL:
    return ctypes.CDLL(str(Path(__file__).with_name(LIBRARY)))
