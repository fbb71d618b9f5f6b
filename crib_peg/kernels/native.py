"""A kernel's code for this machine: from the cache, or else from the compiler.

The cache is keyed on every source that a kernel could reach, on the operating system and on the
processor. Each file starts with its checksum, so neither stale nor damaged code is run.
"""

import hashlib
import logging
import shutil
import time
from contextlib import suppress
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import Any

import llvmlite
import llvmlite.binding as llvm

from crib_peg.cribbage.errors import CribPegError
from crib_peg.kernels.compiler import NATIVE, compile_kernel
from crib_peg.kernels.signatures import ENTRY, Code, Signature, symbol_of
from crib_peg.system.files import atomic_write, cache_folder

_KERNEL_PACKAGES = ("cribbage", "kernels", "tables", "inference", "search")
_CHECKSUM_BYTES = 32
_KEPT_SECONDS = 30 * 24 * 3600
_log = logging.getLogger("crib_peg")
_engines: list[Any] = []  # each owns the memory of a kernel's code


def load(kernel: str, signature: Signature) -> Code:
    symbol = symbol_of(kernel, signature)
    code = code_for(kernel, signature, NATIVE)
    engine = llvm.create_mcjit_compiler(llvm.parse_assembly(""), host_machine())
    engine.add_object_file(llvm.ObjectFileRef.from_data(code))
    engine.finalize_object()
    _engines.append(engine)
    return ENTRY(engine.get_function_address(symbol))


def code_for(kernel: str, signature: Signature, target: str) -> bytes:
    path = cache_folder() / "kernels" / _FINGERPRINT / f"{symbol_of(kernel, signature)}.{target}"
    return _cached(path) or _compiled(kernel, signature, target, path)


def host_machine() -> Any:
    llvm.initialize_native_target()
    llvm.initialize_native_asmprinter()
    target = llvm.Target.from_triple(llvm.get_process_triple())
    is_x86 = target.name.startswith("x86")
    return target.create_target_machine(
        *_processor(),
        opt=3,
        reloc="static" if is_x86 else "default",
        codemodel="jitdefault",
        jit=True,
    )


def _processor() -> tuple[str, str]:
    try:
        return llvm.get_host_cpu_name(), llvm.get_host_cpu_features().flatten()
    except RuntimeError:  # LLVM cannot list the features of every processor
        return llvm.get_host_cpu_name(), ""


def _cached(path: Path) -> bytes | None:
    with suppress(OSError):
        data = path.read_bytes()
        checksum, code = data[:_CHECKSUM_BYTES], data[_CHECKSUM_BYTES:]
        if checksum == _checksum(path, code):
            return code
    return None


def _checksum(path: Path, code: bytes) -> bytes:
    return hashlib.sha256(f"{_FINGERPRINT} {path.name}".encode() + code).digest()


def _compiled(kernel: str, signature: Signature, target: str, path: Path) -> bytes:
    _announce("compiling for this machine, which takes a few seconds the first time")
    code = compile_kernel(kernel, signature, target)
    if _fingerprint() != _FINGERPRINT:
        raise CribPegError("crib-peg has been changed while it was running: start it again")
    try:
        with atomic_write(path) as file:
            file.write(_checksum(path, code) + code)
        _prune(path.parents[1])
    except OSError:
        _announce(
            f"compiling on every run, since {cache_folder()} cannot be written: "
            "set CRIB_PEG_CACHE to a folder that can"
        )
    return code


@cache
def _announce(message: str) -> None:
    _log.info(message)


def _fingerprint() -> str:
    # The triple names the operating system, each of which has its own kind of object code.
    machine = f"{llvm.get_process_triple()} {_processor()}"
    digest = hashlib.sha256(f"{llvmlite.__version__} {machine}".encode())
    for package in _KERNEL_PACKAGES:
        (folder,) = import_module(f"crib_peg.{package}").__path__
        for source in sorted(Path(folder).rglob("*.py")):
            digest.update(source.name.encode() + source.read_bytes())
    return digest.hexdigest()[:16]


def _prune(folder: Path) -> None:
    """Drop what other versions compiled long ago. One that is still in use compiles again."""
    for version in folder.glob("[0-9a-f]" * len(_FINGERPRINT)):
        with suppress(OSError):
            if time.time() - version.stat().st_mtime > _KEPT_SECONDS:
                shutil.rmtree(version)


_FINGERPRINT = _fingerprint()  # now, since a source may be edited while a process runs
