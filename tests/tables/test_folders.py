ADVICE = ("--hand", "A4KK", "--dead", "9Q", "--cut", "5")


def test_a_folder_without_tables_is_an_error(command, tmp_path, monkeypatch):
    monkeypatch.setenv("CRIB_PEG_TABLES", str(tmp_path))
    status, _, err = command(*ADVICE)
    assert (status, "no tables in" in err) == (2, True)
