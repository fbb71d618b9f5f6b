import pytest

import crib_peg


def test_crib_values_are_near_schells():
    """Four of Michael Schell's figures, from cribbageforum.com."""
    crib = crib_peg.table("crib").set_index(["seat", "discard"])["average"]
    published = {
        ("dealer", "55"): 8.79,
        ("dealer", "23"): 7.0,
        ("pone", "TK"): 3.88,
        ("pone", "78"): 7.63,
    }
    for key, value in published.items():
        assert crib[key] == pytest.approx(value, abs=0.25)
