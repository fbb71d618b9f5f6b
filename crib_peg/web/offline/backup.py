"""Importing a zip of a data folder. That only ever adds: nothing is doubled or lost."""

import base64
import glob
import io
import json
import os
import re
import time
import zlib
from collections import Counter
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple
from zipfile import BadZipFile, ZipFile, ZipInfo

from crib_peg.cribbage.errors import CribPegError, InputError, RecordError
from crib_peg.games.records import read_last_deal
from crib_peg.opponents.deals import learn_again
from crib_peg.opponents.old_profiles import OldProfiles, read_old_profiles
from crib_peg.opponents.people import FOLDER, FORGOTTEN, changing, read_entries, read_people
from crib_peg.system.files import data_folder, replacing
from crib_peg.system.text import decoded, printable
from crib_peg.web.routes import Answer, Body
from crib_peg.web.service import Service

_PART = r"[\w -][\w .()-]*"
_DATA = re.compile(
    rf"(?:^|/)(records/{_PART}\.crib|put-away/{_PART}|drills\.jsonl|settings\.json"
    rf"|{FOLDER}/{_PART}\.jsonl|{FOLDER}/{FORGOTTEN}"
    rf"|profiles/{_PART}/{_PART}\.json|notes/{_PART}\.json|forgotten/{_PART})$"  # old profiles
)
_SETTINGS = "settings.json"
_LARGEST = 100_000_000  # bytes, unpacked


class Imported(NamedTuple):
    new: int  # games
    longer: int  # that were here, and go further in the zip
    same: int  # that it has no more of
    forked: int  # that went on differently here and there. Both are kept
    passed_over: list[str]  # files that are no part of a data folder, or cannot be read
    settings: dict[str, str]  # which the page keeps


class _File(NamedTuple):
    data: bytes
    modified: float


def import_zip(service: Service, body: Body) -> Answer:
    service.close()
    return import_data(base64.b64decode(body["zip"]))._asdict()


def import_data(zipped: bytes) -> Imported:
    files, passed_over = _unpacked(zipped)
    for name in [name for name, file in files.items() if _is_junk(name, file.data)]:
        del files[name]
        passed_over.append(printable(name))
    read_people()  # any old profiles here are brought over before their records change
    folder = data_folder()
    records = {path.read_bytes() for path in folder.glob("records/*.crib")}
    taken = {  # by each game's name in the zip: its field of `Imported`, and where it now is
        Path(name).stem: _take_record(folder / name, file, records)
        for name, file in files.items()
        if name.startswith("records/")
    }
    for name, file in files.items():
        if name == "drills.jsonl":
            _merge_lines(folder / name, file.data)
        elif name.startswith("put-away/"):
            outcome, path = taken.get(Path(name).name, ("new", Path(name)))
            if outcome != "same":
                _write(folder / "put-away" / path.stem, file)
    entries, forgotten, unreadable = _people_in(files)
    were_here = {game: path for game, (outcome, path) in taken.items() if outcome != "new"}
    if entries or forgotten:
        with changing() as people:
            people.merge([entry for entry in entries if entry.game not in were_here], forgotten)
            for game, path in were_here.items():
                if taken[game][0] != "same":
                    with suppress(CribPegError):  # a damaged record keeps the deals that it had
                        learn_again(people, path)
    counts = Counter(outcome for outcome, _ in taken.values())
    passed_over += map(printable, unreadable)
    settings = json.loads(files[_SETTINGS].data) if _SETTINGS in files else {}
    games = (counts["new"], counts["longer"], counts["same"], counts["forked"])
    return Imported(*games, passed_over, settings)


def _is_junk(name: str, data: bytes) -> bool:
    """Whether it only has the name of a record, or of the settings."""
    try:
        if name == _SETTINGS:
            return not all(isinstance(value, str) for value in json.loads(data).values())
        if name.startswith("records/"):
            contents = read_last_deal(decoded(data))
            return bool(contents.damage) and not any(step.event for step in contents.steps)
    except (CribPegError, ValueError, AttributeError, RecursionError):
        return True
    return False


def _people_in(files: dict[str, _File]) -> OldProfiles:
    """Everyone's deals, in whichever format the zip has them."""

    def record_of(game: str) -> str:
        record = files.get(f"records/{game}.crib")
        return decoded(record.data if record else b"")

    found = read_old_profiles({name: file.data for name, file in files.items()}, record_of)
    for name, file in files.items():
        if name == f"{FOLDER}/{FORGOTTEN}":
            found.forgotten.update(file.data.decode(errors="replace").split())
        elif name.startswith(f"{FOLDER}/"):
            entries, unreadable = read_entries(file.data)
            found.entries.extend(entries)
            found.unreadable.extend(f"{name}, line {number}" for number in unreadable)
    return found


def _unpacked(zipped: bytes) -> tuple[dict[str, _File], list[str]]:
    """By their names in a data folder, which may have been zipped inside another."""
    files, passed_over = {}, []
    try:
        archive = ZipFile(io.BytesIO(zipped))
        members = [each for each in archive.infolist() if not _is_clutter(each)]
        if sum(member.file_size for member in members) > _LARGEST:
            raise InputError(f"that zip unpacks to more than the limit of {_LARGEST // 10**6} MB")
        for member in members:
            found = _DATA.search(member.filename.replace("\\", "/"))
            if found and found[1] not in files:
                modified = time.mktime((*member.date_time, 0, 0, -1))
                files[found[1]] = _File(archive.read(member), modified)
            else:
                passed_over.append(printable(member.filename))
    except (BadZipFile, zlib.error, NotImplementedError, RuntimeError, EOFError):
        raise InputError(
            "that is not a zip that can be read: choose one that was exported"
        ) from None
    if not files:
        raise InputError("that zip holds no games, profiles or progress")
    return files, passed_over


def _is_clutter(member: ZipInfo) -> bool:
    """That includes the old profiles that were set aside, whose deals are among the new ones."""
    clutter = r"__MACOSX|(?:^|/)(?:\.[^./]|old-profiles/)"
    return member.is_dir() or bool(re.search(clutter, member.filename))


def _take_record(path: Path, file: _File, records: set[bytes]) -> tuple[str, Path]:
    """`records` are those that are here. Gives its field of `Imported`, and where it now is."""
    if file.data in records:
        return "same", path
    theirs, outcome = _lines(file.data), "forked" if path.exists() else "new"
    forks = sorted(path.parent.glob(f"{glob.escape(path.stem)} (*).crib"))
    target = path.with_stem(f"{path.stem} ({zlib.crc32(file.data):08x})") if path.exists() else path
    for here in [path, *forks] if path.exists() else []:
        ours = _lines(here.read_bytes())
        if ours[: len(theirs)] == theirs:
            return "same", here
        if theirs[: len(ours)] == ours:
            outcome, target = "longer", here
    _write(target, file)
    records.add(file.data)
    return outcome, target


def _lines(record: bytes) -> list[bytes]:
    """After the title, whose format may have been raised."""
    return record.splitlines()[1:]


def _merge_lines(path: Path, theirs: bytes) -> None:
    ours = path.read_bytes().splitlines() if path.exists() else []
    lines = sorted(dict.fromkeys([*ours, *theirs.splitlines()]), key=_time_of)
    if set(lines) != set(ours):
        _write(path, _File(b"".join(line + b"\n" for line in lines), time.time()))


def _time_of(line: bytes) -> str:
    with suppress(ValueError, TypeError, KeyError, RecursionError):
        return str(json.loads(line)["time"])
    return ""


def _write(path: Path, file: _File) -> None:
    with replacing(path, RecordError) as written:
        written.write(file.data)
    os.utime(path, (file.modified, file.modified))  # which puts the games in order
