"""The app's Python: our code and its libraries, compiled by Pyodide so that it starts soon.

What it is built from is fetched by npm and pip at these versions, and kept in the cache.
"""

import json
import shutil
import subprocess
import sys
import tarfile
import tempfile
from fnmatch import fnmatch
from importlib import import_module
from pathlib import Path
from zipfile import ZipFile, ZipInfo

import numpy as np

from crib_peg.advice.adviser import compile_the_rest, compile_the_solver, warm_up
from crib_peg.cribbage.cards import DEALER, Card
from crib_peg.cribbage.errors import CribPegError
from crib_peg.cribbage.position import Position
from crib_peg.inference.styles import Opponent
from crib_peg.kernels.compiler import WASM
from crib_peg.kernels.jit import KERNELS, LIBRARY
from crib_peg.kernels.native import code_for
from crib_peg.search.simulate.deals import N_DICE
from crib_peg.search.simulate.styles import StyleSampler
from crib_peg.system.cache import digest
from crib_peg.system.files import cache_folder
from crib_peg.tables.library import Tables

# 314.0.8 uses WebAssembly's garbage collection on iOS too, where it crashes the browser.
# A change of version may also change what licences.txt must hold.
PYODIDE = "pyodide@314.0.7"
_FOR_PYODIDE = ("--platform", "pyemscripten_2026_0_wasm32", "--python-version", "3.14")
WHEELS = (
    "charset-normalizer==3.5.3",
    "et-xmlfile==2.0.0",
    "fsrs==6.3.4",
    "lazy-loader==0.6",
    "numpy==2.6.0",
    "openpyxl==3.1.5",
    "packaging==26.4",
    "typing-extensions==4.16.0",
)
_TOP_LEVEL = ("cribbage", "tables", "inference", "search")
_NOT_OURS = ("__pycache__", "data", "static", "files", "cli", *_TOP_LEVEL)
_NOT_OF_LIBRARIES = (
    *("*.pyi", "*.h", "*.a", "*.pxd", "*.dist-info", "*_tests.*", "tests", "testing"),
    *("f2py", "fft", "polynomial", "_examples", "_pyinstaller"),
)
_NOT_OF_PYTHON = (
    *("unittest/*", "pydoc*", "_pyrepl/*", "xmlrpc/*", "wsgiref/*", "dbm/*", "sqlite3/*"),
    *("doctest.*", "pdb.*", "mailbox.*", "imaplib.*", "smtplib.*", "ftplib.*", "_pydecimal.*"),
    *("_pydatetime.*", "pickletools.*", "optparse.*"),
)


def fetched() -> Path:
    """A folder with Pyodide in `package`, and the wheels unpacked in `libraries`."""
    folder = cache_folder() / "app" / digest((PYODIDE, WHEELS))[:16]
    if folder.exists():
        return folder
    folder.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=folder.parent) as scratch:
        _run(_program("npm"), "pack", "--silent", PYODIDE, cwd=scratch)
        options = ("--quiet", "--no-deps", "--only-binary", ":all:", *_FOR_PYODIDE)
        _run(sys.executable, "-m", "pip", "download", *options, *WHEELS, cwd=scratch)
        unpacked = Path(scratch, "unpacked")
        with tarfile.open(next(Path(scratch).glob("*.tgz"))) as archive:
            archive.extractall(unpacked, filter="data")
        for wheel in Path(scratch).glob("*.whl"):
            with ZipFile(wheel) as files:
                files.extractall(unpacked / "libraries")
        if not folder.exists():  # another build may have been quicker
            unpacked.rename(folder)
    return folder


def _program(name: str) -> str:
    if found := shutil.which(name):
        return found
    raise CribPegError(f"building the app needs {name}: install Node.js 18 or later")


def _run(*command: str | Path, cwd: str | Path | None = None) -> None:
    done = subprocess.run(command, cwd=cwd, capture_output=True, text=True, check=False)
    if done.returncode:
        said = (done.stderr or done.stdout).strip().splitlines()[-3:]
        raise CribPegError("\n".join([f"{' '.join(map(str, command[:4]))} failed:", *said]))


def stage_code(parts: Path, tables: Tables, stage: Path) -> None:
    """Into `stage`: the folder `lib` to import from, and `python.zip`."""
    lib, python = stage / "lib", stage / "python"
    shutil.copytree(parts / "libraries", lib, ignore=shutil.ignore_patterns(*_NOT_OF_LIBRARIES))
    for path in lib.glob("numpy/_core/_add_newdocs*.py"):  # only docstrings, which are slow to set
        path.write_text("")
    for package in ("crib_peg", *(f"crib_peg.{name}" for name in _TOP_LEVEL)):
        source = Path(import_module(package).__path__[0])
        ignore = shutil.ignore_patterns(*_NOT_OURS)
        shutil.copytree(source, lib / package.replace(".", "/"), ignore=ignore)
    _link_kernels(tables, stage, lib / "crib_peg" / "kernels" / LIBRARY)
    with ZipFile(parts / "package" / "python_stdlib.zip") as archive:
        names = [n for n in archive.namelist() if not any(fnmatch(n, p) for p in _NOT_OF_PYTHON)]
        archive.extractall(python, names)
    _run(_program("node"), Path(__file__).with_name("precompile.mjs"), parts / "package", stage)
    with ZipFile(stage / "python.zip", "w") as archive:
        for name, data in files_in(python).items():
            archive.writestr(ZipInfo(name), data)


def files_in(folder: Path) -> dict[str, bytes]:
    paths = (path for path in sorted(folder.rglob("*")) if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


def bundled(files: dict[str, bytes]) -> bytes:
    """A line of JSON with each file's name and size, and then all their bytes."""
    index = json.dumps([[name, len(data)] for name, data in files.items()])
    return b"".join([index.encode(), b"\n", *files.values()])


def _link_kernels(tables: Tables, stage: Path, library: Path) -> None:
    _call_each_kernel(tables)
    objects = []
    for kernel in sorted(KERNELS, key=lambda kernel: kernel.name):
        if kernel.signature:
            objects.append(stage / f"{kernel.name}.o")
            objects[-1].write_bytes(code_for(kernel.name, kernel.signature, WASM))
    options = ("-shared", "--experimental-pic", "--export-dynamic", "--strip-all")
    _run(sys.executable, "-m", "ziglang", "wasm-ld", *options, "-o", library, *objects)


def _call_each_kernel(tables: Tables) -> None:
    """Of those that the page needs. That fixes their signatures."""
    warm_up(tables.folder)
    compile_the_rest(tables)
    position = Position.start(DEALER, tuple(map(Card, range(4)))).after(Card(5))
    StyleSampler(tables, Opponent.named("club"), DEALER).card(position, np.zeros(N_DICE))
    compile_the_solver(tables)
