"""What the package exports, and what goes into its wheel."""

import ast
import tomllib

from harness import ROOT

import crib_peg


def test_the_three_lists_of_exports_agree():
    source = ast.parse((ROOT / "crib_peg" / "__init__.py").read_text("utf-8"))
    for_type_checkers = {}
    for node in ast.walk(source):
        if isinstance(node, ast.ImportFrom) and node.module.startswith("crib_peg."):
            for_type_checkers |= {alias.name: node.module for alias in node.names}
    assert for_type_checkers == crib_peg._MODULE_OF
    assert sorted(crib_peg.__all__) == sorted(crib_peg._MODULE_OF)


def test_each_export_is_defined_where_the_map_says():
    for name, module in crib_peg._MODULE_OF.items():
        assert getattr(crib_peg, name).__module__ == module
    assert not hasattr(crib_peg, "no_such_name")


def test_pyproject_lists_every_package():
    setup = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["tool"]["setuptools"]
    found = set()
    for package, folder in setup["package-dir"].items():
        for source in (ROOT / folder).rglob("*.py"):
            found.add(".".join([package, *source.parent.relative_to(ROOT / folder).parts]))
    assert sorted(setup["packages"]) == sorted(found)
