import os

import pytest
from seasons import record_game


@pytest.fixture(scope="session")
def records(tmp_path_factory):
    """Four whole games of a club player, as their paths."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("CRIB_PEG_DATA", os.fspath(tmp_path_factory.mktemp("season")))
        levels = ("club", "club", "casual", "club")
        return [record_game(seed, "club", against=level) for seed, level in enumerate(levels)]


@pytest.fixture
def empty_cache(tmp_path, monkeypatch):
    """For what is judged and charted. The kernels stay where they were."""
    monkeypatch.setattr("crib_peg.system.cache.cache_folder", lambda: tmp_path / "cache")
    return tmp_path / "cache"
