import csv
import json
import os
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from crib_peg.cli import main
from crib_peg.tables.library import open_tables

DATA = Path(__file__).parent / "data"
ROOT = Path(__file__).parent.parent
COMMAND = [sys.executable, "-m", "crib_peg"]

os.environ.pop("CRIB_PEG_TABLES", None)
settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


def cases(name):
    with (DATA / name).open(newline="") as file:
        if name.endswith(".jsonl"):
            return [json.loads(line) for line in file]
        return list(csv.DictReader(file))


def spawn(*arguments, env=None, **options):
    """Run the command in a process of its own."""
    options = {"capture_output": True, "timeout": 200, "check": False} | options
    return subprocess.run([*COMMAND, *map(str, arguments)], env=os.environ | (env or {}), **options)


@pytest.fixture(autouse=True)
def data(tmp_path_factory, monkeypatch):
    """An empty folder for records and profiles."""
    folder = tmp_path_factory.mktemp("data")
    monkeypatch.setenv("CRIB_PEG_DATA", str(folder))
    return folder


@contextmanager
def serving(data, *arguments):
    """`crib-peg serve` on a free port, as its link. CRIB_PEG_SERVER names another copy to run."""
    command = [os.environ["CRIB_PEG_SERVER"]] if "CRIB_PEG_SERVER" in os.environ else COMMAND
    with subprocess.Popen(
        [*command, "serve", "--port", "0", "--effort", "1", *arguments],
        env=os.environ | {"CRIB_PEG_DATA": str(data)},
        cwd=data,
        stdout=subprocess.PIPE,
        text=True,
    ) as server:
        try:
            assert server.stdout.readline() == "crib-peg is at\n"
            yield server.stdout.readline().strip()
        finally:
            server.kill()


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    with serving(tmp_path_factory.mktemp("served")) as link:
        yield link


@pytest.fixture(scope="session")
def tables():
    return open_tables()


@pytest.fixture
def command(capsys, monkeypatch):
    """Run the command in this process. Returns its status, output and errors."""
    monkeypatch.setenv("COLUMNS", "80")
    monkeypatch.delenv("FORCE_COLOR", raising=False)

    def run(*arguments):
        status = main([str(each) for each in arguments])
        return status, *capsys.readouterr()

    return run
