import base64
import io
import json
import os
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pkgutil import resolve_name

import httpx
import openpyxl
import pytest
import segno
from deals import entries_of_a_game
from harness import serving
from hypothesis import given, settings, strategies as st

import crib_peg
from crib_peg.advice.questions import AdviceRequest
from crib_peg.cli.commands.page import _print_code
from crib_peg.tables.catalogue import SHIPPED
from crib_peg.web.games import record_path
from crib_peg.web.guard import server_token
from crib_peg.web.routes import ROUTES
from crib_peg.web.service import Service

WORDS = ["A4KK", "A49QKK", "5", "K 5", "90-90", "play", "follow", "club", "K 5 K 6 A J 4 7"]
VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.text(max_size=6) | st.sampled_from(WORDS),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.text(max_size=2), inner),
    max_leaves=3,
)


@pytest.fixture(scope="module")
def client(server):
    with httpx.Client(base_url=server, timeout=120, trust_env=False) as made:
        yield made


def test_advice_is_the_api_s(client):
    asked = {"hand": "A4KK", "dead": "9Q", "cut": "5", "played": "K 5", "score": "50-60"}
    answer = client.post("/api/advice", json=asked).json()
    assert answer == json.loads(json.dumps(crib_peg.advise(**asked).to_dict()))


def test_an_error_names_its_field_in_words(client):
    response = client.post("/api/advice", json={"hand": "A4KK", "cut": "56"})
    assert (response.status_code, response.json()["field"]) == (400, "cut")
    assert response.json()["error"].startswith("the cut is one card")


def test_an_error_leaves_what_was_typed_as_it_was(client):
    answer = client.post("/api/advice", json={"hand": "A4KK", "score": "--hand"}).json()
    assert answer["field"] == "score"
    assert answer["error"].startswith("cannot read '--hand' as the score")


def test_requests_are_limited(client):
    assert "from 0 to 1" in client.post("/api/advice", json={"hand": "A4KK", "effort": 2}).text
    assert "unknown key" in client.post("/api/advice", json={"hand": "A4KK", "tables": "."}).text
    assert client.post("/api/review", content=b" " * 200_001).status_code == 413
    assert client.post("/api/review", content=iter([b" " * 70_000] * 3)).status_code == 413
    assert "100 deals" in client.post("/api/review", json={"text": "hand A4KK play K\n" * 101}).text
    assert client.post("/api/review", json={"game": "../records/x"}).status_code == 404


@pytest.mark.parametrize(
    "headers",
    [
        {"host": "example.com"},
        {"host": "localhost.example.com"},
        {"host": "192.0.2.1"},
        {"origin": "http://example.com"},
        {"origin": "http://127.0.0.1:1"},
        {"origin": "null"},
        {"sec-fetch-site": "cross-site"},
    ],
)
def test_foreign_hosts_and_origins_are_refused(client, headers):
    assert client.get("/api/games").status_code == 200
    assert client.get("/api/games", headers=headers).status_code == 403
    assert client.post("/api/games", json={"mode": "play"}, headers=headers).status_code == 403


def test_with_a_host_the_token_is_needed_and_a_restart_loses_nothing(data):
    with crib_peg.follow("A4KK", cut="5", played="K 5") as game:
        pass
    with (
        serving(data, "--host", "127.0.0.1") as link,
        httpx.Client(timeout=120, trust_env=False) as client,
    ):
        root, token = link.split("?token=")
        assert len(token) >= 16
        for refused in (root, f"{root}?token=é", f"{root}static/main.js", f"{root}api/games"):
            assert client.get(refused).status_code == 403
        assert "crib-peg" in client.get(link, follow_redirects=True).text
        assert client.get(f"{root}api/games/{game.path.stem}").json()["view"]["score"] == [0, 2]
        assert client.get(root, headers={"host": "example.com"}).status_code == 403


def test_an_entry_for_an_earlier_moment_is_not_taken(client):
    game = client.post("/api/games", json={"mode": "follow", "dealer": False}).json()
    entry = {"text": "A4KK", "version": game["version"]}
    first, again = (client.post(f"/api/games/{game['id']}", json=entry).json() for _ in "12")
    assert (first["response"]["accepted"], again["response"]["accepted"]) == (True, False)
    assert again["view"] == first["view"]


def test_games_at_once_never_mix(client):
    def play(seed):
        seen = client.post(
            "/api/games", json={"mode": "play", "level": "club", "seed": seed}
        ).json()
        alone = crib_peg.play("club", seed=seed, save=False)
        for entry in (" ".join(seen["view"]["held"][:2]), "", "", "", ""):
            seen = client.post(f"/api/games/{seen['id']}", json={"text": entry}).json()
            alone.enter(entry)
        return seen["view"] == alone.view().to_dict()

    with ThreadPoolExecutor(8) as pool:
        assert all(pool.map(play, range(8)))


def test_a_game_that_was_closed_as_idle_is_taken_up_again(monkeypatch):
    monkeypatch.setattr("crib_peg.web.service._MOST_OPEN", 1)
    service = Service(0, SHIPPED)
    first, *_ = (
        service.answer("POST /api/games", {"mode": "follow", "dealer": True})["id"] for _ in "123"
    )
    crib_peg.resume(record_path(first)).close()
    assert (
        service.answer("POST /api/games/{id}", {"id": first, "text": "A4KK"})["view"]["stage"]
        == "cut"
    )
    service.close()


@settings(max_examples=200)
@given(
    st.sampled_from(["advice", "analysis", "counts", "discard", "position", "review", "games"]),
    st.dictionaries(
        st.sampled_from(
            [*AdviceRequest.key_names(), "cards", "text", "game", "files", "mode", "level"]
        ),
        VALUES,
        max_size=3,
    ),
)
def test_any_request_gets_a_result_or_a_clear_error(route, request):
    service = Service(0, SHIPPED)
    try:
        json.dumps(service.answer(f"POST /api/{route}", request), allow_nan=False)
    except crib_peg.CribPegError as error:
        assert 0 < len(str(error).splitlines()) <= 2
    service.close()


@pytest.mark.parametrize("line", ROUTES)
def test_each_route_has_its_function(line):
    assert callable(resolve_name(f"crib_peg.web.{ROUTES[line].function}"))


def test_a_first_advice_loads_nothing_of_games_or_study():
    """The app would wait for each module."""
    code = """import sys, crib_peg.web.offline.engine as engine
for line, body in (("GET /api/options", {}), ("POST /api/analysis", {"hand": "A4KK"})):
    engine.service.answer(line, body)
print(*sys.modules)"""
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "crib_peg.advice.play" in loaded
    assert [name for name in loaded if re.match(r"crib_peg\.(games|readers|study)", name)] == []


def test_the_missing_extra_is_named(command, monkeypatch):
    monkeypatch.setattr("crib_peg.cli.commands.page.find_spec", lambda name: None)
    assert ".[web]" in command("serve")[2]


def analysed(**asked):
    return Service(0, SHIPPED).answer(
        "POST /api/analysis", {"hand": "689J", "dealer": False, **asked}
    )


@pytest.mark.parametrize(
    ("played", "entries", "turn", "count"),
    [
        ("J 4 9", "p:J d:4 p:9", "they", 23),
        ("J 4 9 go", "p:J d:4 p:9 d:go", "you", 23),
        ("J 4 9 p:6", "p:J d:4 p:9 p:6", "they", 0),
        ("J K 9", "p:J d:K p:9", "they", 29),
        ("J K 9 (29-1)", "p:J d:K p:9 d:go", "they", 0),
    ],
)
def test_their_go_is_taken_only_if_it_is_written_or_implied(played, entries, turn, count):
    answer = analysed(played=played)
    assert answer["played"] == entries.split()
    assert (answer["table"]["turn"], answer["table"]["count"]) == (turn, count)
    assert analysed(played=entries)["table"] == answer["table"]


def test_a_pasted_deal_ends_in_a_go_only_if_it_has_one():
    for ending, last in (("", "p:9"), (" go", "d:go"), (" (29-1)", "d:go")):
        found = Service(0, SHIPPED).answer(
            "POST /api/position", {"text": f"pone 689J play J K 9{ending}"}
        )
        assert found["played"].split()[-1] == last


def test_the_play_stops_at_121_even_without_the_cut():
    answer = analysed(played="J 5 9 2", start_score="100-119")
    assert (answer["table"]["winner"], answer["table"]["score"]) == ("they", (100, 121))
    assert (answer["unplayed"], answer["advice"]) == (["9", "2"], None)


def test_the_token_outlasts_a_restart_until_it_is_replaced(data):
    first = server_token(renew=False)
    if os.name == "posix":  # on Windows it is the folder that is private
        assert (data / "token").stat().st_mode & 0o777 == 0o600
    assert first == server_token(renew=False) != server_token(renew=True)


def test_the_code_is_of_the_link_that_a_phone_can_open(capsys):
    outward = "http://192.0.2.7:8121/?token=abc"
    _print_code(["http://127.0.0.1:8121/?token=abc", outward])
    title, _, code = capsys.readouterr().out.partition("\n")
    segno.make_qr(outward).terminal(sys.stdout, border=2, compact=True)
    assert (title, code) == ("To open 192.0.2.7:8121 on a phone:", capsys.readouterr().out)


def test_every_game_is_listed_as_it_stands():
    entries, _ = entries_of_a_game(5)
    scores = {}
    for length in range(0, 70, 2):
        with crib_peg.follow(pone=True, effort=0) as game:
            for entry in [*entries[: length + 3], "undo", "undo"]:
                game.enter(entry)
            scores[game.path.stem] = game.view().score
    listed = Service(0, SHIPPED).answer("GET /api/games", {})["games"]
    assert {game["id"]: game["score"] for game in listed} == scores


def test_a_spreadsheet_is_reviewed_on_the_page():
    workbook, saved = openpyxl.Workbook(), io.BytesIO()
    for row in (["Pone", "Play"], ["A4KK", "K 5 K"]):
        workbook.active.append(row)
    workbook.save(saved)
    files = {"club.xlsx": base64.b64encode(saved.getvalue()).decode(), "photo": "iVBORw0KGgo="}
    review = Service(0, SHIPPED).answer("POST /api/review", {"files": files})
    assert {each["source"] for each in review["decisions"]} == {"club.xlsx"}
    assert [each["source"] for each in review["problems"]] == ["photo"]


def test_a_game_against_the_program_cannot_be_given_its_cards():
    asked = {"mode": "play", "hand": "A4KK", "cut": "5", "dealer": True}
    with pytest.raises(crib_peg.InputError, match="unknown key 'hand'"):
        Service(0, SHIPPED).answer("POST /api/games", asked)


def test_a_review_takes_the_flags_of_the_command_and_no_other_key():
    service, text = Service(0, SHIPPED), "pone A45K play 5"
    review = service.answer("POST /api/review", {"text": text, "opponent": "random"})
    assert review["decisions"] == crib_peg.review(text, opponent="random").to_dict()["decisions"]
    with pytest.raises(crib_peg.InputError, match="did you mean opponent"):
        service.answer("POST /api/review", {"text": text, "oponent": "random"})


@pytest.mark.parametrize("section", ["review", "stats"])
def test_a_server_of_no_effort_solves_nothing(section, monkeypatch):
    """Leading the 5 is an error in an endgame, which any other effort solves to check."""

    def refuse(*arguments):
        raise RuntimeError("it solved")

    def ask(effort):
        service = Service(effort, SHIPPED)
        body = {"text": "I was pone hand 2458 (9Q) cut 7 score 113-116* play 5 K 8 3 4 6 2 9"}
        while "waiting" in (answer := service.answer(f"POST /api/{section}", body)):
            pass
        return answer

    monkeypatch.setattr("crib_peg.search.endgame.store.solve_problem", refuse)
    assert ask(0)["deals"] == 1
    with pytest.raises(RuntimeError, match="it solved"):
        ask(None)


def test_a_review_checks_its_errors_with_the_server_s_effort(monkeypatch):
    efforts = []

    def judge_deals(games, tables, progress, workers, commentary_effort):
        efforts.append((games[0][0].terms.effort, commentary_effort))
        raise InterruptedError

    monkeypatch.setattr("crib_peg.judging.review.judge_deals", judge_deals)
    for effort, resolve in ((1, False), (1, True), (None, False), (None, True)):
        with pytest.raises(InterruptedError):
            Service(effort, SHIPPED).answer(
                "POST /api/review", {"text": "pone A45K play 5", "resolve": resolve}
            )
    assert efforts == [(1, 0), (1, 1), (4, 0), (4, 4)]
