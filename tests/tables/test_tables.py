import io
import json
import shutil
from itertools import combinations, product
from math import comb

import naive
import numpy as np
import pandas as pd
import pytest
from harness import DATA

import crib_peg
from crib_peg.cribbage.cards import DEALER, PONE, Card
from crib_peg.cribbage.show import show_points
from crib_peg.system.writing import replacing
from crib_peg.tables import store
from crib_peg.tables.builders.states import build_states
from crib_peg.tables.catalogue import CATALOGUE
from crib_peg.tables.crib import load_crib
from crib_peg.tables.folders import SHIPPED
from crib_peg.tables.holds import FULL_DECK, weigh, weigh_discards
from crib_peg.tables.library import Tables
from crib_peg.tables.rank_sets import MEMBERS, SETS, set_names, set_number, set_numbers
from crib_peg.tables.worth import KEPT, best_share, ways_to_keep

ADVICE = ("--hand", "A4KK", "--dead", "9Q", "--cut", "5")


def test_rank_sets_are_linked_both_ways():
    for index, members in enumerate(MEMBERS):
        assert set_numbers(np.array(members[::-1], int)) == index
        for slot, rank in enumerate(sorted(set(members))):
            assert SETS[index]["rank"][slot] == rank
            assert SETS[index]["rest"][slot] == set_number(naive.without(members, rank))


def test_mean_show_is_the_mean_over_every_cut():
    dice = np.random.default_rng(1)
    decks = [np.arange(52)] * 10 + [np.arange(52)[np.arange(52) % 4 < 2][-14:]] * 15
    for deck in decks:
        dealt = dice.choice(deck, 6, replace=False)
        cuts = [Card(*divmod(card, 4)) for card in range(52) if card not in dealt]
        expected = [
            np.mean([show_points([Card(*divmod(c, 4)) for c in dealt[kept]], cut) for cut in cuts])
            for kept in KEPT
        ]
        assert ways_to_keep(*np.divmod(dealt[None], 4)).show[0] == pytest.approx(expected)


@pytest.mark.parametrize("ranks", [(1, 3, 5, 7, 9, 10), (0, 0, 4, 8, 10, 12), (6, 6, 6, 7, 10, 10)])
def test_the_table_counts_every_suit_of_a_deal(tables, ranks):
    groups = [combinations(range(4), ranks.count(rank)) for rank in sorted(set(ranks))]
    suits = np.array([sum(each, ()) for each in product(*groups)])
    ways = ways_to_keep(np.tile(ranks, (len(suits), 1)), suits)
    for seat in (PONE, DEALER):
        shares = best_share(ways.worth(seat, tables.crib))
        for hold, discard, flush in set(
            zip(ways.hold.flat, ways.discard.flat, ways.flush.flat, strict=True)
        ):
            counted = shares[(ways.hold == hold) & (ways.flush == flush)].mean()
            assert tables.holds.best[seat, int(flush), discard, hold] == pytest.approx(
                counted, abs=2e-5
            )


@pytest.mark.parametrize("gone", [[], [0, 6, 6, 7, 10, 12, 4], [4, 4, 4, 4, 9, 9, 9]])
def test_every_deal_of_the_unseen_cards_is_counted_once(tables, gone):
    deck = FULL_DECK - np.bincount(gone, minlength=13)
    for keep in (*tables.holds.sound, *tables.holds.best):
        assert weigh(keep, deck).sum() == pytest.approx(comb(52 - len(gone), 6), rel=1e-5)
        assert weigh_discards(keep, deck).sum(axis=0) == pytest.approx(
            weigh(keep, deck).sum(axis=0), rel=1e-5
        )


def test_conditioning_equals_the_sum_over_deals(tables):
    gone = [0, 6, 6, 7, 10, 12, 12]
    expected = naive.hold_weights(tables.holds.sound[DEALER], gone)
    found = weigh(tables.holds.sound[DEALER], FULL_DECK - np.bincount(gone)).sum(axis=0)
    assert found == pytest.approx([expected.get(hold, 0) for hold in naive.HOLDS], rel=1e-5)


def test_the_other_two_sevens_are_dealt_more_often_than_kept(tables):
    deck = FULL_DECK - np.bincount([0, 6, 6, 7, 10, 12])
    joint = weigh_discards(tables.holds.sound[DEALER], deck)
    joint /= joint.sum()
    kept = np.array([hold.count("7") for hold in set_names(4)])
    thrown = np.array([discard.count("7") for discard in set_names(2)])
    assert joint[thrown[:, None] + kept == 2].sum() == pytest.approx(0.0145, abs=5e-5)
    assert joint[:, kept == 2].sum() == pytest.approx(0.009, abs=0.001)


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


def test_a_build_repeats_the_shipped_tables_in_the_users_folder(command, tmp_path, monkeypatch):
    monkeypatch.delenv("CRIB_PEG_DATA")
    monkeypatch.setattr("platformdirs.user_data_path", lambda *_, **__: tmp_path)
    status, out, err = command("tables", "build", "--json")
    assert (status, json.loads(out)["stale"]) == (0, [])
    assert "100%" in err
    assert sorted(file.name for file in (tmp_path / "tables").iterdir()) == [
        "crib.parquet",
        "holds.parquet",
    ]
    assert Tables(tmp_path / "tables").checksums("holds", "crib") == Tables(SHIPPED).checksums(
        "holds", "crib"
    )
    assert command(*ADVICE, "--tables", tmp_path / "tables") == command(*ADVICE)


def test_the_shipped_states_are_what_the_rules_give(tables):
    assert np.array_equal(build_states(), tables.states)


def test_the_shipped_tables_are_sound_and_fresh(command):
    status, out, _ = command("tables", "verify", "--json")
    assert status == 0
    assert [(each["name"], each["stale"]) for each in json.loads(out)["tables"]] == [
        (n, []) for n in CATALOGUE
    ]
    assert "temperature" in command("tables", "info")[1]
    assert (SHIPPED / "strategy.parquet").stat().st_size <= 10_000_000


def test_a_changed_table_makes_those_built_from_it_stale(tmp_path):
    header, columns = store.read(SHIPPED / "holds.parquet")
    store.write(tmp_path, "holds", columns, header.parameters | {"temperature": 1}, header.inputs)
    stale = {name: Tables(tmp_path).stale(name) for name in ("crib", "strategy", "pegging")}
    assert stale == {"crib": [], "strategy": ["holds"], "pegging": ["strategy"]}


def flipped(data):
    data = bytearray(data)
    for place in range(100, len(data) * 9 // 10, 997):
        data[place] ^= 1
    return bytes(data)


@pytest.mark.parametrize("name", ["holds", "states", "strategy"])
@pytest.mark.parametrize(
    "damage",
    [
        lambda data: data[:-100],
        flipped,
        lambda _: b"",
        lambda _: (SHIPPED / "crib.parquet").read_bytes(),
    ],
)
def test_a_damaged_table_says_how_to_rebuild_it(command, tmp_path, name, damage):
    (tmp_path / f"{name}.parquet").write_bytes(damage((SHIPPED / f"{name}.parquet").read_bytes()))
    mend = f"rebuild it: crib-peg tables build {name} --tables {tmp_path}"
    for arguments in (ADVICE, ("tables", "verify")):
        status, _, err = command(*arguments, "--tables", tmp_path)
        assert status == 2
        assert f"{name}.parquet is damaged\n{mend}" in err


def test_a_newer_format_is_refused(tmp_path, monkeypatch):
    monkeypatch.setitem(CATALOGUE, "crib", CATALOGUE["crib"]._replace(version=99))
    store.write(tmp_path, "crib", {"average": np.zeros(182)}, {})
    monkeypatch.undo()
    with pytest.raises(crib_peg.TableError, match="format 99"):
        load_crib(tmp_path / "crib.parquet")


def test_tables_of_format_1_open_whole(command):
    samples = DATA / "format-1"
    assert {path.stem for path in samples.glob("*.parquet")} == set(CATALOGUE)
    assert command("tables", "verify", "--tables", samples)[0] == 0
    assert load_crib(samples / "crib.parquet")[DEALER, set_names(2).index("55")] > 8
    assert crib_peg.discard("A49QKK", score="0-0", tables=samples).best == "A4KK"
    assert crib_peg.advise("5TTT", cut="2", score="0-0", tables=samples).best == "T"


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


def test_a_folder_without_tables_is_an_error(command, tmp_path, monkeypatch):
    monkeypatch.setenv("CRIB_PEG_TABLES", str(tmp_path))
    status, _, err = command(*ADVICE)
    assert (status, "no tables in" in err) == (2, True)


def test_export_lists_every_hold_for_each_seat(command):
    frame = pd.read_csv(io.StringIO(command("tables", "export")[1]), dtype={"hold": str})
    for _, seat in frame.groupby("seat"):
        assert (len(seat), seat["flush"].count()) == (1820, 715)
        assert seat["weight"].sum() == pytest.approx(1)
        assert seat["weight"].min() > 0


def test_pegging_averages_add_up_to_the_value_of_the_game(command, tmp_path):
    command("tables", "export", "pegging", "-o", tmp_path / "pegging.csv")
    frame = pd.read_csv(tmp_path / "pegging.csv")
    means = frame[["for", "against"]].mul(frame["chance"], axis=0).groupby(frame["seat"]).sum()
    assert len(frame) == 2 * 1820
    assert means.loc["pone"].tolist() == pytest.approx([1.95, 3.21], abs=0.015)
    assert means.loc["dealer"].tolist() == pytest.approx(means.loc["pone"].tolist()[::-1], abs=1e-4)
