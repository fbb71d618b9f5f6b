import shutil

import pytest

from crib_peg.system.writing import replacing
from crib_peg.tables.folders import SHIPPED


def test_an_interrupted_write_leaves_the_old_table(tmp_path):
    path = shutil.copy(SHIPPED / "crib.parquet", tmp_path / "crib.parquet")
    with pytest.raises(KeyboardInterrupt), replacing(path) as file:
        file.write(b"half")
        raise KeyboardInterrupt
    assert list(tmp_path.iterdir()) == [path]
    assert path.read_bytes() == (SHIPPED / "crib.parquet").read_bytes()


def test_writing_goes_through_a_link(tmp_path):
    (tmp_path / "link").symlink_to(tmp_path / "real")
    with replacing(tmp_path / "link") as file:
        file.write(b"whole")
    assert ((tmp_path / "link").is_symlink(), (tmp_path / "real").read_bytes()) == (True, b"whole")
