"""What users' programs rely on, and a signature of the play itself."""

import dataclasses
import hashlib
import inspect
import json
from importlib import import_module

import pandas as pd
from conftest import DATA

import crib_peg
from crib_peg.commands import COMMANDS
from crib_peg.commands.arguments import Parser
from crib_peg.tables.folders import SHIPPED
from crib_peg.web.app import make_app


def surface():
    """Each line is one promise. A result's fields are also its JSON keys."""
    for name in crib_peg.__all__:
        thing = getattr(crib_peg, name)
        if inspect.isfunction(thing):
            yield from arguments(name, thing)
        elif issubclass(thing, Exception):
            yield from (f"{name} is a {base.__name__}" for base in thing.__mro__[1:-3])
        else:
            for field in dataclasses.fields(thing) if dataclasses.is_dataclass(thing) else ():
                yield f"{name}.{field.name}"
            for member, value in vars(thing).items():
                if not member.startswith("_") and inspect.isfunction(value):
                    yield from arguments(f"{name}.{member}", value)
                elif not member.startswith("_") and isinstance(value, property):
                    yield f"{name}.{member}"
    for name in ("advise", *COMMANDS):
        parser = Parser(name)
        import_module(f"crib_peg.commands.{name}").add_arguments(parser)
        yield from (f"command {name} {flag}" for flag in parser._option_string_actions)
    for route in make_app(0, SHIPPED)._app.routes:
        for method in sorted(getattr(route, "methods", {"GET"}) - {"HEAD"}):
            yield f"route {method} {route.path}"


def arguments(name, function):
    yield f"{name}()"
    for place, each in enumerate(inspect.signature(function).parameters.values()):
        position = "" if each.kind == each.KEYWORD_ONLY else f"{place}: "
        if each.name != "self":
            yield f"{name}({position}{each.name}{'' if each.default is each.empty else '='})"


def test_the_public_surface_is_as_promised():
    """Add a line to the file for anything new. Never change or remove one."""
    assert sorted(surface()) == (DATA / "promises.txt").read_text().splitlines()


def test_the_json_keys_are_the_fields():
    advice = crib_peg.advise("A4KK", cut="5", played="K 5", score="50-50")
    sent = json.loads(json.dumps(advice.to_dict()))
    for result, keys in ((advice, sent), (advice.plays[0], sent["plays"][0])):
        assert list(keys) == [field.name.rstrip("_") for field in dataclasses.fields(result)]


def test_the_play_has_not_changed(tmp_path):
    """A change that is meant to alter the play updates these, and the figures. Tuning does not."""
    cards = []
    for opponent in ("solved", "club"):
        crib_peg.match("search", opponent, deals=100, seed=1, log=tmp_path / "log.parquet")
        cards += pd.read_parquet(tmp_path / "log.parquet").played.tolist()
    game = crib_peg.play("strong", seed=1, effort=0, save=False)
    while game.view().deal < 6:  # once it is decided, rounding picks among cards that all lose
        game.enter()
    signatures = [
        hashlib.sha256(str(each).encode()).hexdigest()[:12] for each in (cards, game.view().log)
    ]
    assert signatures == ["bc8110dfb827", "150247626335"]
