"""A kernel's code in a browser, from the library that was built with the app."""

import ctypes
from functools import cache
from pathlib import Path

from crib_peg.kernels.signatures import ENTRY, Code, Signature, symbol_of

LIBRARY = "kernels.wasm"  # beside this file


def load(kernel: str, signature: Signature) -> Code:
    try:
        return ENTRY((symbol_of(kernel, signature), _library()))
    except AttributeError:
        raise TypeError(f"the app was built without {kernel}{signature!r}") from None


@cache
def _library() -> ctypes.CDLL:
    return ctypes.CDLL(str(Path(__file__).with_name(LIBRARY)))
