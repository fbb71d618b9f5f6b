"""The kernel cache, each time in fresh processes."""

import json
import os
import subprocess
import sys

import pytest
from harness import COMMAND, spawn

import crib_peg

# One small kernel stands for all of them where the cache is what is tested.
SMALL = """
import logging, numpy
from crib_peg.tables.builders.states import build_states
from crib_peg.tables.states import Cursor
logging.basicConfig(level="INFO")
print(Cursor.reached(build_states([4, 9]), [9, 4]))
"""


def small_run(cache):
    env = os.environ | {"CRIB_PEG_CACHE": str(cache)}
    done = subprocess.run(
        [sys.executable, "-c", SMALL], env=env, capture_output=True, text=True, check=True
    )
    return done.stdout, done.stderr


def test_two_first_runs_at_once_and_then_no_more_compiling(tmp_path):
    env = {"CRIB_PEG_CACHE": str(tmp_path)}
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "env": os.environ | env}
    runs = [subprocess.Popen([*COMMAND, "--hand", "A4KK", "--json"], **pipes) for _ in range(2)]
    for out, err in [run.communicate() for run in runs]:
        assert json.loads(out) == crib_peg.advise("A4KK").to_dict()
        assert err.count(b"compiling") == len(err.splitlines()) == 1
    warm = spawn("--hand", "A4KK", "--played", "K 5", "--json", env=env)
    assert json.loads(warm.stdout) == crib_peg.advise("A4KK", played="K 5").to_dict()
    assert warm.stderr == b""


def test_a_damaged_cache_is_compiled_again(tmp_path):
    expected, _ = small_run(tmp_path)
    for damage in (
        lambda data: data[: len(data) // 2],
        lambda data: data.replace(b"\x48", b"\x49"),
    ):
        (code,) = tmp_path.rglob("*.nbc")
        code.write_bytes(damage(code.read_bytes()))
        out, err = small_run(tmp_path)
        assert (out, "compiling" in err) == (expected, True)
    assert small_run(tmp_path) == (expected, "")


@pytest.mark.skipif(os.name != "posix", reason="relies on a path below a file being refused")
def test_with_nowhere_to_write_it_compiles_every_time(tmp_path):
    (tmp_path / "file").touch()
    out, err = small_run(tmp_path / "file" / "cache")
    assert out.startswith("Cursor(")
    assert "CRIB_PEG_CACHE" in err
