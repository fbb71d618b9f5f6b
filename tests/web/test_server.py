import json
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest
from harness import serving
from hypothesis import given, settings
from hypothesis import strategies as st

import crib_peg
from crib_peg.requests.kinds import AdviceRequest
from crib_peg.tables.folders import SHIPPED
from crib_peg.web import open_games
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
    with serving(data, "--host", "127.0.0.1") as link, httpx.Client(trust_env=False) as client:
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


def test_a_game_that_was_put_away_is_taken_up_again(monkeypatch):
    monkeypatch.setattr(open_games, "_MOST_OPEN", 1)
    service = Service(0, SHIPPED)
    first, *_ = (service.new_game({"mode": "follow", "dealer": True})["id"] for _ in "123")
    crib_peg.resume(open_games.record_path(first)).close()
    assert service.enter({"id": first, "text": "A4KK"})["view"]["stage"] == "cut"
    service.games.close()


@settings(max_examples=200)
@given(
    st.sampled_from(["advice", "discard", "position", "review", "new_game"]),
    st.dictionaries(
        st.sampled_from([*AdviceRequest.key_names(), "cards", "text", "game", "mode", "level"]),
        VALUES,
        max_size=3,
    ),
)
def test_any_request_gets_a_result_or_a_clear_error(route, request):
    service = Service(0, SHIPPED)
    try:
        json.dumps(getattr(service, route)(request), allow_nan=False)
    except crib_peg.CribPegError as error:
        assert 0 < len(str(error).splitlines()) <= 2
    service.games.close()


def test_the_missing_extra_is_named(command, monkeypatch):
    monkeypatch.setattr("crib_peg.cli.commands.serve.find_spec", lambda name: None)
    assert ".[web]" in command("serve")[2]
