"""The kernel cache, each time in fresh processes."""

import json
import os
import shutil
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from harness import ROOT, spawn

import crib_peg
from crib_peg.kernels import native
from crib_peg.search.endings import pone_nets

# One small kernel stands for all of them where the cache is what is tested.
SMALL = """
import logging, numpy
from crib_peg.tables.builders import build_states
from crib_peg.search.endings import pone_nets
from crib_peg.tables.rank_sets import set_number
logging.basicConfig(level="INFO")
states, hands = build_states([4, 9]), [set_number([4] * 4), set_number([9] * 4)]
print("Net", pone_nets(states, len(states) - 1, numpy.array([hands])))
"""


def small_run(cache):
    env = os.environ | {"CRIB_PEG_CACHE": str(cache)}
    done = subprocess.run(
        [sys.executable, "-c", SMALL], env=env, capture_output=True, text=True, check=True
    )
    return done.stdout, done.stderr


def test_two_first_runs_at_once(tmp_path):
    with ThreadPoolExecutor(2) as pool:
        (first, _), (second, _) = pool.map(small_run, [tmp_path, tmp_path])
    assert small_run(tmp_path) == (first, "") == (second, "")


def test_after_the_first_advice_there_is_no_more_compiling(tmp_path):
    env = {"CRIB_PEG_CACHE": str(tmp_path)}
    first = spawn("--hand", "A4KK", "--json", env=env)
    assert json.loads(first.stdout) == crib_peg.advise("A4KK").to_dict()
    assert first.stderr.count(b"compiling") == len(first.stderr.splitlines()) == 1
    warm = spawn("--hand", "A4KK", "--played", "K 5", "--json", env=env)
    assert json.loads(warm.stdout) == crib_peg.advise("A4KK", played="K 5").to_dict()
    assert warm.stderr == b""


def test_a_damaged_cache_is_compiled_again(tmp_path):
    expected, _ = small_run(tmp_path)
    for damage in (
        lambda data: data[: len(data) // 2],
        lambda data: data[:-1] + bytes([data[-1] ^ 1]),
    ):
        (code,) = tmp_path.glob("kernels/*/*")
        code.write_bytes(damage(code.read_bytes()))
        out, err = small_run(tmp_path)
        assert (out, "compiling" in err) == (expected, True)
    assert small_run(tmp_path) == (expected, "")


@pytest.mark.skipif(os.name != "posix", reason="relies on a path below a file being refused")
def test_with_nowhere_to_write_it_compiles_every_time(tmp_path):
    (tmp_path / "file").touch()
    out, err = small_run(tmp_path / "file" / "cache")
    assert out.startswith("Net [")
    assert "CRIB_PEG_CACHE" in err


def test_a_user_s_settings_for_numba_make_no_difference(tmp_path, monkeypatch):
    monkeypatch.setenv("NUMBA_DISABLE_JIT", "1")
    assert small_run(tmp_path)[0].startswith("Net [")


def test_what_another_version_compiled_long_ago_is_dropped(tmp_path):
    current, old, other = (tmp_path / name for name in ("1" * 16, "0" * 16, "not ours"))
    for folder in (current, old, other):
        folder.mkdir()
    for folder in (old, other):
        os.utime(folder, (0, 0))
    native._prune(tmp_path)
    assert set(tmp_path.iterdir()) == {current, other}


def test_an_array_of_another_kind_is_refused_and_not_misread(tables):
    no_cards = np.zeros((1, 2))
    assert pone_nets(tables.states, 0, no_cards) == [0]
    for wrong in (tables.states[::2], tables.states["count"].copy()):
        with pytest.raises(TypeError, match="contiguous"):
            pone_nets(wrong, 0, no_cards)


EDIT_EACH_SOURCE = """
import json, sys
from crib_peg.kernels import native
fingerprints = [native._fingerprint()]
for name in sys.argv[1:]:
    with open(name, "a") as source:
        source.write("# edited")
    fingerprints.append(native._fingerprint())
print(json.dumps([native.__file__, fingerprints]))
"""


@pytest.mark.parametrize("links", [True, False], ids=["with links", "without links"])
def test_in_a_clone_an_edit_to_any_kernel_source_changes_the_fingerprint(links, tmp_path):
    linked = ("cribbage", "tables", "inference", "search")
    unneeded = shutil.ignore_patterns("__pycache__", "data", *linked)
    for folder in ("crib_peg", *linked):
        shutil.copytree(ROOT / folder, tmp_path / folder, ignore=unneeded)
    for folder in linked:
        if not links:
            (tmp_path / "crib_peg" / folder).write_text(f"../{folder}")  # as git leaves it
        elif os.name == "posix":
            (tmp_path / "crib_peg" / folder).symlink_to(f"../{folder}")
        else:
            pytest.skip("making links needs a privilege here")
    sources = [path for folder in linked for path in (tmp_path / folder).rglob("*.py")]
    command = [sys.executable, "-c", EDIT_EACH_SOURCE, *sources]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, check=True)
    imported, fingerprints = json.loads(done.stdout)
    assert imported.startswith(str(tmp_path))
    assert len(set(fingerprints)) == len(sources) + 1


def test_each_operating_system_has_its_own_code(monkeypatch):
    fingerprints = set()
    for triple in ("x86_64-unknown-linux-gnu", "x86_64-pc-windows-msvc"):
        monkeypatch.setattr(native.llvm, "get_process_triple", lambda triple=triple: triple)
        fingerprints.add(native._fingerprint())
    assert len(fingerprints) == 2


# A kernel whose module takes minutes to import stands for a long compile.
ENDLESS = """
import signal
from crib_peg.kernels.compiler import compile_kernel
signal.signal(signal.SIGINT, signal.SIG_DFL)
compile_kernel("endless.kernel", (), "native")
"""


@pytest.mark.skipif(os.name != "posix", reason="sends a signal")
def test_ctrl_c_ends_the_compiler_in_the_middle_of_a_kernel(tmp_path):
    (tmp_path / "endless.py").write_text("import time; print(flush=True); time.sleep(120)")
    command = [sys.executable, "-c", ENDLESS]
    with subprocess.Popen(command, cwd=tmp_path, stderr=subprocess.PIPE) as process:
        assert process.stderr.readline() == b"\n"
        process.send_signal(signal.SIGINT)
        process.communicate(timeout=100)  # the compiler holds standard error open until it ends
    assert process.returncode == -signal.SIGINT


def test_the_compiler_imports_nothing_from_the_working_folder(tmp_path):
    (tmp_path / "pickle.py").write_text("raise SystemExit")
    environment = os.environ | {"CRIB_PEG_CACHE": str(tmp_path / "cache")}
    subprocess.run([sys.executable, "-P", "-c", SMALL], cwd=tmp_path, env=environment, check=True)
