"""What users' programs rely on, and a signature of the play itself."""

import dataclasses
import hashlib
import inspect
import json
from importlib import import_module

import httpx
import pandas as pd
from deals import read_question
from harness import DATA

import crib_peg
from crib_peg import Briefing, Card
from crib_peg.cli.arguments import Parser
from crib_peg.cli.commands import COMMANDS
from crib_peg.cli.commands.engine import respond
from crib_peg.players.guests import discard_request_for, request_for
from crib_peg.requests.kinds import AnalysisRequest
from crib_peg.tables.catalogue import EXPORTS
from crib_peg.tables.folders import SHIPPED
from crib_peg.web.app import make_app

BY_NAME = (
    "ranks",
    "ranks_before",
    "styles",
    "styles_interval",
    "levels",
    "parameters",
    "inputs",
    "asked",
    "values",
)
OF_A_POSITION = "seat hand held playable playable_ranks dead cut pile shown pegged moves after"


def surface():
    """Each line is one promise. A result's fields are also its JSON keys."""
    for name in crib_peg.__all__:
        thing = getattr(crib_peg, name)
        if inspect.isfunction(thing):
            yield from arguments(name, thing)
        elif thing is crib_peg.Position:  # of which only these are public
            yield from (f"{name}.{each}" for each in OF_A_POSITION.split() if hasattr(thing, each))
        elif issubclass(thing, Exception):
            yield from (f"{name} is a {base.__name__}" for base in thing.__mro__[1:-3])
        else:
            for field in dataclasses.fields(thing) if dataclasses.is_dataclass(thing) else ():
                yield f"{name}.{field.name}"
            yield from (f"{name}.{field}" for field in getattr(thing, "_fields", ()))
            for member, value in vars(thing).items():
                if not member.startswith("_") and inspect.isfunction(value):
                    yield from arguments(f"{name}.{member}", value)
                elif not member.startswith("_") and isinstance(value, property):
                    yield f"{name}.{member}"
    for name in ("advise", *COMMANDS):
        parser = Parser(name)
        import_module(f"crib_peg.cli.commands.{name}").add_arguments(parser)
        yield from flags(f"command {name}", parser)
    for route in make_app(0, SHIPPED)._app.routes:
        for method in sorted(getattr(route, "methods", {"GET"}) - {"HEAD"}):
            yield f"route {method} {route.path}"


def flags(name, parser):
    for action in parser._actions:
        if isinstance(action.choices, dict):
            for word, inner in action.choices.items():
                yield from flags(f"{name} {word}", inner)
        else:
            yield from (f"{name} {word}" for word in action.option_strings or action.choices or ())


def arguments(name, function):
    yield f"{name}()"
    for place, each in enumerate(inspect.signature(function).parameters.values()):
        position = "" if each.kind == each.KEYWORD_ONLY else f"{place}: "
        if each.name != "self":
            yield f"{name}({position}{each.name}{'' if each.default is each.empty else '='})"


def test_the_public_surface_is_as_promised():
    """Add a line to the file for anything new. Never change or remove one."""
    assert sorted(surface()) == (DATA / "promises.txt").read_text().splitlines()


def keys(name, sent):
    """The paths of the keys in some JSON. Those of `BY_NAME` are data."""
    for each in sent if isinstance(sent, list) else [sent]:
        for key, value in each.items() if isinstance(each, dict) else ():
            yield f"{name}.{key}"
            if key not in BY_NAME:
                yield from keys(f"{name}.{key}", value)


def test_what_is_really_sent_has_the_promised_keys(command, server, tmp_path):
    """As above: only ever add a line."""
    deal = "pone AA68 (9Q) dealer 25JK cut 5 score 50-45* play 8 J 6 5 A A 2 K"
    (tmp_path / "deals").write_text(f"{deal}\npone A45K play 5\nhand KKKKK")
    won = deal.replace("50-45*", "119-100*")
    (tmp_path / "season").write_text(
        "\n\n".join(["I was pone hand A45K play 5 K 4 9 A 2 K 3"] * 16 + [deal, won])
    )
    with crib_peg.follow("A4KK", cut="5", played="K 5", opponent="Alice") as game:
        for entry in ("K", "6", "A", "4", "4", "7"):
            game.enter(entry)
    log = tmp_path / "log.parquet"
    commands = {
        "advice": ("--hand", "A4KK", "--cut", "5", "--played", "K 5", "--score", "50-50"),
        "discard": ("discard", "A49QKK"),
        "review": ("review", tmp_path / "deals"),
        "profiles": ("profiles",),
        "stats": ("stats", tmp_path / "season"),
        "rate": ("rate", "random", "--deals", 12, "--workers", 1),
        "replies": ("chart", "replies", 4, "--opponent", "club"),
        "board": ("chart", "board"),
        "learn": ("profiles", "learn", "Bo", tmp_path / "season"),
        "match": ("match", "greedy", "club", "--deals", 2, "--log", log),
        "games": ("match", "greedy", "club", "--games", 2, "--workers", 1),
        "info": ("tables", "info"),
        "verify": ("tables", "verify"),
        "export": ("tables", "export", "crib"),
    }
    sent = {name: json.loads(command(*each, "--json")[1]) for name, each in commands.items()}
    sent["engine"] = respond('{"id": 1}', AnalysisRequest())
    sent["bot"] = request_for(read_question({"hand": "A4KK", "cut": "5"}).position, (0, 0))
    sent["bot discard"] = discard_request_for((Card(0),), Briefing(0, 0, (0, 0), None))
    for name, arguments in {"replies": ("4",), "board": ()}.items():
        opponent = "club" if arguments else None
        heading = crib_peg.chart(name, *arguments, opponent=opponent).to_csv().partition("\n")[0]
        sent[f"csv {name}"] = dict.fromkeys(heading.split(","))
    sent["advise_many"] = dict.fromkeys(crib_peg.advise_many([]).columns)
    for name in EXPORTS:
        sent[f"table {name}"] = dict.fromkeys(crib_peg.table(name).columns)
    sent["log"] = dict.fromkeys(pd.read_parquet(log).columns)
    with httpx.Client(base_url=server, timeout=120, trust_env=False) as client:
        opened = client.post("/api/games", json={"mode": "follow", "dealer": True}).json()
        game = f"/api/games/{opened['id']}"
        for name, response in {
            "enter": client.post(game, json={"text": "A4KK"}),
            "advice": client.get(f"{game}/advice"),
            "games": client.get("/api/games"),
            "options": client.get("/api/options"),
            "position": client.post("/api/position", json={"text": deal}),
            "analysis": client.post("/api/analysis", json={"hand": "A4KK", "played": "K"}),
            "counts": client.post("/api/counts", json={"hand": "A4KK", "cut": "5"}),
            "review": client.post("/api/review", json={"text": "hand A4KK play K"}),
            "text": client.post("/api/text", content=b"K"),
            "refusal": client.post("/api/advice", json={}),
        }.items():
            sent[f"route {name}"] = response.json()
    found = {path for name, each in sent.items() for path in keys(name, each)}
    assert sorted(found) == (DATA / "promised_keys.txt").read_text().splitlines()


def test_the_play_has_not_changed(tmp_path):
    """A change that is meant to alter the play updates these, and the figures. Tuning does not."""
    cards = []
    for opponent in ("solved", "club"):
        crib_peg.match("search", opponent, deals=100, seed=1, log=tmp_path / "log.parquet")
        cards += pd.read_parquet(tmp_path / "log.parquet").played.tolist()
    game = crib_peg.play("expert", seed=1, effort=0, save=False)
    while game.view().deal < 6:  # once it is decided, rounding picks among cards that all lose
        game.enter()
    told = tuple(line.text for line in game.view().log)
    signatures = [hashlib.sha256(str(each).encode()).hexdigest()[:12] for each in (cards, told)]
    assert signatures == ["4051e5ac3a0a", "07c92f9ced22"]
