import crib_peg


def test_every_export_can_be_imported():
    assert "advise" in dir(crib_peg)
    for name in crib_peg.__all__:
        assert getattr(crib_peg, name).__name__ == name
    assert not hasattr(crib_peg, "no_such_name")
