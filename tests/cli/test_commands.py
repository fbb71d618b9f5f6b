import io
import json
import os
import subprocess
import sys

import pytest
from deals import random_deal
from harness import COMMAND, spawn
from hypothesis import given, settings, strategies as st

import crib_peg
from crib_peg.advice.questions import AdviceRequest
from crib_peg.cli.commands.advice import respond
from crib_peg.cribbage.cards import RANKS, spell
from crib_peg.cribbage.notation.plays import write_play
from crib_peg.requests.kinds import AnalysisRequest
from crib_peg.system.text import LONGEST_LINE, read_lines

EXAMPLE = ("--hand", "A4KK", "--dead", "9Q", "--cut", "5")


def test_json_is_the_api_s_answer(command):
    status, out, _ = command(*EXAMPLE, "--json")
    answer = json.loads(out)
    assert status == 0
    assert answer == crib_peg.advise("A4KK", dead="9Q", cut="5").to_dict()
    assert answer.keys() >= {
        "best",
        "objective",
        "seat",
        "count",
        "pegged",
        "plays",
        "opponent",
        "notes",
    }
    assert answer["plays"][0].keys() >= {"card", "value", "for", "against", "net", "win", "mix"}
    assert (answer["seat"], answer["pegged"], answer["best"]) == (
        "pone",
        [0, 0],
        answer["plays"][0]["card"],
    )
    assert list(answer["opponent"]["ranks"]) == list(RANKS)
    assert sum(play["mix"] for play in answer["plays"]) == pytest.approx(1)


def test_cards_need_no_quotes(command):
    assert command("--hand", *"k4ak", "–dead", "9", "Q", "--cut=5") == command(*EXAMPLE)


def test_a_forced_card_is_listed_and_best():
    advice = crib_peg.advise("A9KK", played="K 9 9 2", pone=True)
    assert ([play.card for play in advice.plays], advice.best) == (["A"], "A")


def test_on_their_turn_there_are_replies_instead():
    advice = crib_peg.advise("A4KK", played="4", pone=True)
    assert (advice.best, advice.plays, len(advice.replies)) == (None, (), 13)
    assert next(reply for reply in advice.replies if reply.card == "T").answer == "A"


def test_cards_within_a_twentieth_of_a_point_are_marked_close(command):
    flags = {"dead": "53", "cut": "4", "opponent": "random", "holds": "any", "objective": "offense"}
    plays = crib_peg.advise("A5JK", **flags).plays
    assert {play.card for play in plays if play.close} == {"J", "K"}
    assert (
        "exactly as good" in command("--hand", "A5JK", *(f"--{k}={v}" for k, v in flags.items()))[1]
    )


def test_frames_on_request():
    advice = crib_peg.advise("A4KK")
    assert advice.plays_frame()["advised"].idxmax() == advice.best
    assert advice.ranks_frame().loc["5", "p"] == advice.opponent.ranks["5"]
    assert advice.holds_frame()["p"].is_monotonic_decreasing


@pytest.mark.parametrize("width", [80, 32])
def test_every_position_of_a_deal_is_answered_within_the_screen(command, monkeypatch, width):
    monkeypatch.setenv("COLUMNS", str(width))
    for seed in range(4):
        for view in (view for stage in random_deal(seed, suits=seed % 2) for view in stage.views):
            seat = "--dealer" if view.seat else "--pone"
            status, out, _ = command(
                "--hand", spell(view.hand), "--played", write_play(view.moves), seat
            )
            assert status == 0
            assert max(map(len, out.splitlines())) <= width
            assert ("Chance" in out) == ("Chan" in out)
            assert ("Their turn" in out or "is over" in out) != (
                "Play the" in out or "Lead the" in out
            )


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (("--hand", "A4KK", "--dead", "KK", "--cut", "K"), "five kings"),
        (("--hnad", "A4KK"), "did you mean --hand"),
        (("--cut", "5"), "--hand is needed"),
        (("--hand", "A4KK", "--hand", "2345"), "given twice"),
        (("A4KK",), "crib-peg --hand"),
        (("--hand", "\x1b[2J"), r"'\x1b'"),
        (("tables",), "required"),
    ],
)
def test_bad_input_gets_status_2_and_a_line_or_two(command, arguments, message):
    status, out, err = command(*arguments)
    assert (status, out) == (2, "")
    assert message in err
    assert len(err.splitlines()) <= 2


def imported(*arguments):
    err = spawn(*arguments, env={"PYTHONPROFILEIMPORTTIME": "1"}, text=True).stderr
    return {line.split("|")[-1].strip() for line in err.splitlines()}


def test_help_and_errors_load_nothing_heavy():
    for arguments in (
        ["--help"],
        ["--hand", "KKKKK"],
        ["match", "gredy", "club"],
        ["match", "gredy", "club", "--exact"],
        ["chart", "--slip", "2"],
        ["rate", "gredy"],
        ["exploit", "gredy"],
        ["profiles", "forget", "Nobody"],
        ["tables", "-h"],
    ):
        modules = imported(*arguments)
        assert "argparse" in modules
        assert not modules & {"numpy", "numba", "pandas", "pyarrow", "rich"}


def test_advice_never_loads_pandas():
    assert imported(*EXAMPLE) & {"numba", "pandas", "llvmlite"} == {"llvmlite"}


def test_an_ascii_terminal_without_colour():
    done = spawn(*EXAMPLE, "--why", env={"PYTHONIOENCODING": "ascii", "NO_COLOR": "1"})
    assert (done.returncode, done.stdout.isascii()) == (0, True)
    assert b"###" in done.stdout
    assert b"\\u" not in done.stdout


@pytest.mark.parametrize("arguments", [EXAMPLE, ("tables", "export")])
def test_a_closed_pipe_ends_quietly(arguments):
    reader, writer = os.pipe()
    os.close(reader)
    done = spawn(*arguments, capture_output=False, stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (done.returncode, done.stderr) == (0, b"")


def test_the_engine_answers_each_line_at_once_and_goes_on_after_a_bad_one():
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True, "bufsize": 1}
    with subprocess.Popen([*COMMAND, "engine", "--opponent", "club"], **pipes) as engine:

        def ask(line):
            print(line, file=engine.stdin)
            return json.loads(engine.stdout.readline())

        assert "not JSON" in ask("my positions")["error"]
        assert ask('{"hand": "A4K", "id": 7}')["id"] == 7
        assert "limit" in ask(" " * 10 * LONGEST_LINE)["error"]
        answer = ask('{"hand": ["A", 4, "K", "K"], "cut": 5, "dealer": false, "dead": null}')
        assert answer == crib_peg.advise("A4KK", cut="5", dealer=False, opponent="club").to_dict()
    assert engine.returncode == 0


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_lines_are_read_however_they_were_saved(encoding, newline):
    saved = newline.join(['{"a": "2♠"}', "", "  ", "{}"]).encode(encoding)
    assert list(read_lines(io.BufferedReader(io.BytesIO(saved)))) == ['{"a": "2♠"}', "", "", "{}"]


_SCALARS = st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=8)
_VALUES = (
    _SCALARS | st.sampled_from(["5", "K 5", "club", "any", 0.5]) | st.lists(_SCALARS, max_size=3)
)


@settings(max_examples=300)
@given(
    st.dictionaries(st.sampled_from([*AdviceRequest.key_names(), "id"]), _VALUES, max_size=3).map(
        lambda request: json.dumps({"hand": "55KK"} | request)
    )
    | st.text(min_size=1)
)
def test_any_request_gets_advice_or_an_error(line):
    answer = json.loads(json.dumps(respond(line, AnalysisRequest()), allow_nan=False))
    assert ("error" in answer) != ("plays" in answer)


def test_importing_the_package_takes_no_common_names():
    code = "import crib_peg, sys; crib_peg.advise('A4KK'); print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"tables", "search", "cribbage", "inference"} & set(modules)


@pytest.mark.parametrize(
    ("sent", "fault"), [('"slip": NaN', "must be finite"), ('"score": [117, -3]', "below 0")]
)
def test_the_engine_s_refusal_keeps_the_id(sent, fault):
    answer = respond(f'{{"id": 7, "hand": "A4KK", "cut": "5", {sent}}}', AnalysisRequest())
    assert answer["id"] == 7
    assert fault in answer["error"]


def test_an_assumed_seat_is_corrected_by_the_flag_that_is_named(command):
    assert "Taking you as pone; add --dealer if you are not." in command(*EXAMPLE)[1]
