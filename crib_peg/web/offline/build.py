"""Writing the app: the page, the scripts that stand in for a server, and the engine's files."""

import gzip
import hashlib
import html
import json
import re
import tempfile
from contextlib import suppress
from importlib.util import find_spec
from inspect import getsource
from pathlib import Path
from zipfile import BadZipFile, ZipFile

from crib_peg.cribbage.cards import RANKS, SEATS
from crib_peg.cribbage.errors import CribPegError, InputError
from crib_peg.system.cache import digest
from crib_peg.system.files import cache_folder, replacing
from crib_peg.system.progress import Progress
from crib_peg.tables import store
from crib_peg.tables.catalogue import CATALOGUE, STRATEGIES
from crib_peg.tables.library import Tables
from crib_peg.tables.strategy import OPENING_LENGTH
from crib_peg.web.offline.python_files import PYODIDE, bundled, fetched, files_in, stage_code

LIST = "files.json"  # of every other file, with its size and its hash
_HERE = Path(__file__).parent
_PAGE_SCRIPT = '<script type="module" src="static/main.js"></script>'
_IN_ITS_PLACE = """<meta http-equiv="Content-Security-Policy"
      content="default-src 'self' 'wasm-unsafe-eval'; connect-src 'self' blob:" />
    <meta name="theme-color" content="#17664a" />
    <link rel="manifest" href="manifest.webmanifest" />
    <link rel="apple-touch-icon" href="icon-192.png" />
    <script type="module" src="static/app/updates.js"></script>
    <script type="module" src="static/lib/send.js"></script>"""
_LICENCES = """<!doctype html>
<html lang="en">
<meta charset="utf-8" />
<meta name="viewport" content="width=device-width, initial-scale=1" />
<meta name="color-scheme" content="light dark" />
<title>Licences · crib-peg</title>
<p><a href="./#/follow">Back to crib-peg</a></p>
<h1>Licences</h1>
<pre style="white-space: pre-wrap; overflow-wrap: anywhere">{}</pre>
</html>
"""

Files = dict[str, bytes]


def build_app(folder: Path, tables: Tables, progress: Progress) -> int:
    """Return its size in bytes. Only an earlier app is replaced."""
    earlier = _earlier_files(folder)
    if find_spec("ziglang") is None:
        raise CribPegError("building the app needs its linker: install the extra, [app]")
    progress(0, "fetching")
    parts = fetched()
    progress(0.1, "compiling")
    files = _page() | _engine(parts, tables) | {"licences.html": _licences(parts)}
    names = [name for name in CATALOGUE if name != "pegging"]  # which is only exported
    for done, name in enumerate(names):
        progress(0.6 + 0.4 * done / len(names), "packing the tables")
        for packed_name, data in _packed_once(tables, name).items():
            files[f"engine/tables/{packed_name}"] = data
    listed = {
        name: {"size": len(data), "hash": hashlib.sha256(data).hexdigest()}
        for name, data in files.items()
    }
    version = hashlib.sha256(json.dumps(listed).encode()).hexdigest()[:12]
    files[LIST] = json.dumps({"app": "crib-peg", "version": version, "files": listed}).encode()
    for name, data in files.items():  # the list is last, so that it never names what is not there
        with replacing(folder / name) as file:
            file.write(data)
    for path in folder.rglob("*"):
        if path.relative_to(folder).as_posix() in earlier - files.keys():
            path.unlink()
    progress(1, "done")
    return sum(map(len, files.values()))


def _earlier_files(folder: Path) -> set[str]:
    try:
        listed = json.loads((folder / LIST).read_bytes())
        if listed["app"] == "crib-peg":
            return set(listed["files"])
    except (OSError, ValueError, KeyError, TypeError):
        pass
    if folder.is_file() or any(not path.name.startswith(".") for path in folder.glob("*")):
        raise InputError(f"{folder} has files that are not an earlier app: choose an empty folder")
    return set()


def _page() -> Files:
    files = {f"static/{name}": data for name, data in files_in(_HERE.parent / "static").items()}
    index = files.pop("static/index.html").replace(_PAGE_SCRIPT.encode(), _IN_ITS_PLACE.encode())
    return files | files_in(_HERE / "files") | {"index.html": index}


def _engine(parts: Path, tables: Tables) -> Files:
    runtime = parts / "package"
    with tempfile.TemporaryDirectory() as scratch:
        stage_code(parts, tables, Path(scratch))
        large = {
            "pyodide.asm.wasm": (runtime / "pyodide.asm.wasm").read_bytes(),
            "python.zip": Path(scratch, "python.zip").read_bytes(),
            "lib": bundled(files_in(Path(scratch, "lib"))),
        }
    # Not every host compresses. Some would unpack a .gz unasked, and some serve .mjs as plain text.
    files = {f"{name}.bin": gzip.compress(data, mtime=0) for name, data in large.items()}
    for name in ("pyodide", "pyodide.asm"):
        files[f"{name}.js"] = (runtime / f"{name}.mjs").read_bytes()
    lock = json.loads((runtime / "pyodide-lock.json").read_bytes()) | {"packages": {}}
    files["lock.json"] = json.dumps(lock).encode()
    return {f"engine/{name}": data for name, data in files.items()}


def _packed_once(tables: Tables, name: str) -> Files:
    """Packing them all takes a minute, so each is kept."""
    key = (tables.checksums(name), getsource(store), getsource(_packed))
    path = cache_folder() / "app" / f"{name}-{digest(key)}.zip"
    with suppress(OSError, BadZipFile), ZipFile(path) as archive:
        return {each: archive.read(each) for each in archive.namelist()}
    files = _packed(tables, name)
    with replacing(path) as file, ZipFile(file, "w") as archive:
        for each, data in files.items():
            archive.writestr(each, data)
    return files


def _packed(tables: Tables, name: str) -> Files:
    """What a seat does after each lead and reply is in a zip for that seat and that lead."""
    path = tables.path(name)
    if name not in STRATEGIES:
        return store.pack(*store.read(path))
    tables.verify(name)
    file, parts = store.InParts(path), []
    for row, (seat, opening, _) in enumerate(tables.pieces):
        is_later = len(opening) == OPENING_LENGTH
        place = f"{name}/{SEATS[seat]}-{RANKS[opening[0]]}" if is_later else name
        parts.append((place, file.part(row, "entries")))
    return store.pack(store.read_header(path), {}, parts)


def _licences(parts: Path) -> bytes:
    """Each wheel brings its own. Pyodide's package has none, so those are in licences.txt."""
    texts = [f"This app carries {PYODIDE}.", (_HERE / "licences.txt").read_text(encoding="utf-8")]
    for name, data in files_in(parts / "libraries").items():
        if re.search(r"\.dist-info/(licenses/|LICEN|COPYING|NOTICE|AUTHORS)", name):
            texts.append(f"######## {name}\n\n{data.decode(errors='replace')}")
    return _LICENCES.format(html.escape("\n\n".join(texts))).encode()
