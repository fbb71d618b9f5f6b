import doctest
import io
import re
import shlex

import pytest
from harness import ROOT

import crib_peg
from crib_peg.cli.commands.engine import respond
from crib_peg.requests.kinds import AnalysisRequest


def test_the_readme_shows_real_output(command):
    typed, shown = re.search(
        r"\$ crib-peg (.*?)\n(.*?)```", (ROOT / "README.md").read_text("utf-8"), re.S
    ).groups()
    out = command(*shlex.split(typed))[1]
    assert [line.rstrip() for line in out.splitlines()] == shown.splitlines()


def test_the_api_examples_run():
    for results in (
        doctest.testfile(str(ROOT / "docs" / "api.md"), module_relative=False),
        doctest.testfile(str(ROOT / "docs" / "bots.md"), module_relative=False),
        doctest.testmod(crib_peg),
    ):
        assert results.attempted > 0 == results.failed


def blocks(language):
    for page in (ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))):
        for block in re.findall(f"```{language}\n(.*?)```", page.read_text("utf-8"), re.S):
            yield page.name, block


COMMANDS = [
    shlex.split(line, comments=True)[1:]
    for _, block in blocks("sh")
    for line in block.splitlines()
    if re.match("crib-peg |./run -", line) and "--exact" not in line  # which takes half a minute
]
TEXTS = dict(blocks("text"))


@pytest.mark.parametrize("arguments", COMMANDS, ids=" ".join)
def test_the_manual_s_commands_run(command, arguments, tmp_path, monkeypatch):
    (tmp_path / "deals.txt").write_text(TEXTS["games.md"])
    monkeypatch.chdir(tmp_path)
    crib_peg.follow("A4KK", cut="5", played="K 5").close()
    typed = TEXTS["games.md"].encode() if "-" in arguments else b"help\n"
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BufferedReader(io.BytesIO(typed))))
    if arguments[0] in ("match", "rate"):
        arguments = [*arguments, "--games" if "--games" in arguments else "--deals", "2"]
    status, out, err = command(*arguments)
    assert (status, bool(out)) == (0, True), err


def test_the_manual_s_record_and_requests_are_read():
    assert crib_peg.review(TEXTS["formats.md"]).problems == ()
    for _, line in blocks("json"):
        assert respond(line, AnalysisRequest())["best"]


def test_the_manual_s_links_lead_somewhere():
    for page in (ROOT / "README.md", *(ROOT / "docs").glob("*.md")):
        for file, anchor in re.findall(
            r"\]\((?!https:)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")
        ):
            target = page.parent / file if file else page
            assert target.exists(), (page.name, file)
            if anchor:
                headings = re.findall("^#+ (.*)", target.read_text("utf-8").lower(), re.M)
                assert anchor in [each.replace(" ", "-") for each in headings], (page.name, anchor)
