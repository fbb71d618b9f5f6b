"""Text from public reports and posts, each beside the plain form of what it means."""

import io
import json

import pytest
from harness import cases


@pytest.fixture
def answer(command, monkeypatch):
    def run(args, stdin):
        monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(stdin.encode())))
        status, out, _ = command(*args, "--json", "--effort", 0)
        if status == 2:
            return None
        sent = json.loads(out)
        if "decisions" not in sent:
            return sent
        return [each | {"deal": None, "player": None} for each in sent["decisions"]]

    return run


@pytest.mark.parametrize("case", cases("reading.jsonl"), ids=lambda case: case["id"])
def test_it_is_read_as_it_was_meant_or_refused(case, answer):
    found = answer(case["args"], case["stdin"])
    if found is None:
        assert case["may_refuse"]
    elif case["id"] == "two_variations":  # the second is refused by its line
        assert found == answer(case["args"], "hand 3689 dealer play 4 6")
    else:
        assert found == answer(**case["same_as"])
