"""Where the tests' data is, and running the command in a process of its own."""

import csv
import json
import os
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

DATA = Path(__file__).parents[1] / "data"
ROOT = Path(__file__).parents[2]
COMMAND = [sys.executable, "-m", "crib_peg"]


def cases(name):
    with (DATA / name).open(newline="") as file:
        if name.endswith(".jsonl"):
            return [json.loads(line) for line in file]
        return list(csv.DictReader(file))


def spawn(*arguments, env=None, **options):
    """Run the command in a process of its own."""
    options = {"capture_output": True, "timeout": 200, "check": False} | options
    return subprocess.run([*COMMAND, *map(str, arguments)], env=os.environ | (env or {}), **options)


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
