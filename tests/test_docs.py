import doctest
import re
import shlex

from conftest import ROOT

import crib_peg


def test_the_readme_shows_real_output(command):
    typed, shown = re.search(
        r"\$ crib-peg (.*?)\n(.*?)```", (ROOT / "README.md").read_text("utf-8"), re.S
    ).groups()
    out = command(*shlex.split(typed))[1]
    assert [line.rstrip() for line in out.splitlines()] == shown.splitlines()


def test_the_api_examples_run():
    for results in (
        doctest.testfile(str(ROOT / "docs" / "api.md"), module_relative=False),
        doctest.testmod(crib_peg),
    ):
        assert results.attempted > 0 == results.failed
