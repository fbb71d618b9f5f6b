from crib_peg.tables import store
from crib_peg.tables.folders import SHIPPED
from crib_peg.tables.library import Tables


def test_a_changed_table_makes_those_built_from_it_stale(tmp_path):
    header, columns = store.read(SHIPPED / "holds.parquet")
    store.write(tmp_path, "holds", columns, header.parameters | {"temperature": 1}, header.inputs)
    stale = {name: Tables(tmp_path).stale(name) for name in ("crib", "strategy", "pegging")}
    assert stale == {"crib": [], "strategy": ["holds"], "pegging": ["strategy"]}
