"""Compiling kernels with numba, and a disk cache that cannot serve stale or damaged code.

numba's own cache misses changes to a callee in another file, trusts whatever bytes it finds, and
fails where it cannot write. So each kernel gets a folder keyed on every kernel source, and holding
a checksum. It is compiled in a private folder that is then renamed into place, which makes two
first runs at once safe. With no folder to write to, the kernel is compiled for this process alone.
"""

import hashlib
import logging
import os
import shutil
import sys
import tempfile
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from functools import cache, wraps
from importlib import import_module
from pathlib import Path
from typing import Any, ParamSpec, TypeVar, cast

import numba
import numpy as np
from numba.core import config

from crib_peg.cribbage.errors import CribPegError
from crib_peg.system.folders import cache_folder

P = ParamSpec("P")
R = TypeVar("R")

# Without numba's runtime a kernel cannot allocate, and pays for no reference counts.
_OPTIONS = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}
_KERNEL_PACKAGES = ("cribbage", "kernels", "tables", "inference", "search")
_CHECKSUM_FILE = "checksum"
_KEPT_SECONDS = 30 * 24 * 3600
_log = logging.getLogger("crib_peg")
_compiling = threading.Lock()


def step(function: Callable[P, R]) -> Callable[P, R]:
    """A part of a kernel: inlined into its callers, and never called from Python."""
    compiled = numba.njit(function, forceinline=True, no_cpython_wrapper=True, **_OPTIONS)
    return cast("Callable[P, R]", compiled)


def kernel(function: Callable[P, R]) -> Callable[P, R]:
    """An entry to compiled code. Its first call fixes its one signature. It checks no bounds."""
    loaded: list[Callable[P, R]] = []

    @wraps(function)
    def call(*args: P.args, **kwargs: P.kwargs) -> R:
        if not loaded:
            with _compiling:
                if not loaded:
                    loaded.append(_load(function, tuple(numba.typeof(arg) for arg in args)))
        return loaded[0](*args, **kwargs)

    return call


def _load(function: Callable[..., Any], signature: tuple[Any, ...]) -> Any:
    if config.DISABLE_JIT:  # lanes exist only in compiled code
        raise CribPegError("numba's compiler is needed: unset NUMBA_DISABLE_JIT")
    name = hashlib.sha256(str(signature).encode()).hexdigest()[:8]
    folder = cache_folder() / _FINGERPRINT / f"{function.__name__}-{name}"
    with suppress(OSError, RuntimeError):  # numba raises the second for a folder it cannot write
        if _is_intact(folder):
            compiled = _compile(function, signature, folder)
            if compiled.stats.cache_misses:  # as on another processor: numba has added a file
                _write_checksum(folder)
            return compiled
    try:
        folder.parent.mkdir(parents=True, exist_ok=True)
        private = Path(tempfile.mkdtemp(dir=folder.parent, prefix="compiling-"))
    except OSError:
        _announce(
            f"compiling on every run, since {cache_folder()} cannot be written: "
            "set CRIB_PEG_CACHE to a folder that can"
        )
        return _compile(function, signature, None)
    _announce("compiling for this machine, which takes a few seconds, once for each command")
    try:
        compiled = _compile(function, signature, private)
        with suppress(OSError):  # another process got there first
            _write_checksum(private)
            if not (_is_intact(folder) and os.access(folder, os.W_OK)):
                shutil.rmtree(folder, ignore_errors=True)
            private.rename(folder)
        _prune()
    except OSError:  # a full disk
        compiled = _compile(function, signature, None)
    finally:
        shutil.rmtree(private, ignore_errors=True)
    return compiled


def _compile(function: Callable[..., Any], signature: tuple[Any, ...], folder: Path | None) -> Any:
    compiled = numba.njit(function, nogil=True, **_OPTIONS)
    if folder is not None:
        if not os.access(folder, os.W_OK):  # numba would fall back on folders of its own
            raise PermissionError(folder)
        usual_folder, config.CACHE_DIR = config.CACHE_DIR, str(folder)
        try:
            compiled.enable_caching()
        finally:
            config.CACHE_DIR = usual_folder
    compiled.compile(signature)
    compiled.disable_compile()
    return compiled


def has_compiled() -> bool:
    """Whether this process has found a kernel missing from the cache."""
    return _announce.cache_info().currsize > 0


@cache
def _announce(message: str) -> None:
    _log.info(message)


def _fingerprint() -> str:
    """Changes with any source that a kernel could reach, and with all that numba keys on."""
    digest = hashlib.sha256(f"{sys.version} {numba.__version__}".encode())
    for package in _KERNEL_PACKAGES:
        (folder,) = import_module(f"crib_peg.{package}").__path__
        for source in sorted(Path(folder).rglob("*.py")):
            digest.update(os.fsencode(f"{source} {source.stat().st_mtime}") + source.read_bytes())
    return digest.hexdigest()[:16]


def _checksum(folder: Path) -> bytes:
    digest = hashlib.sha256()
    for file in sorted(folder.rglob("*.nb?")):
        digest.update(file.read_bytes())
    return digest.hexdigest().encode()


def _write_checksum(folder: Path) -> None:
    (folder / _CHECKSUM_FILE).write_bytes(_checksum(folder))


def _is_intact(folder: Path) -> bool:
    with suppress(OSError):
        return (folder / _CHECKSUM_FILE).read_bytes() == _checksum(folder)
    return False


def _prune() -> None:
    """Drop what other versions compiled long ago. One that is still in use compiles again."""
    any_fingerprint = "[0-9a-f]" * len(_FINGERPRINT)
    with suppress(OSError):
        indexes = cache_folder().glob(f"{any_fingerprint}/*/*/*.nbi")  # numba's, one for a kernel
        for version in {index.parents[2] for index in indexes}:
            if version.exists() and time.time() - version.stat().st_mtime > _KEPT_SECONDS:
                shutil.rmtree(version, ignore_errors=True)


_FINGERPRINT = _fingerprint()  # now, since a source may be edited while a process runs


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
