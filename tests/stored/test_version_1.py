"""What users stored with the first release still opens whole."""

import lzma
from pathlib import Path

import duckdb
import pytest

import liftsql
from tests import oracle
from tests.stored.make_version_1 import BASKETS, COLUMNS
from tests.support import by_rule

STORED = Path(__file__).parent / "v1"
RULES = oracle.rules(BASKETS, max_length=2)
SHAPES = ("lists", "flat", "mlxtend")
FILES = [f"{shape}.{end}" for shape in SHAPES for end in ("csv", "tsv", "json", "jsonl", "parquet", "xlsx")]


@pytest.fixture
def db(tmp_path):
    (path := tmp_path / "shop.duckdb").write_bytes(lzma.decompress((STORED / "shop.duckdb.xz").read_bytes()))
    return path


@pytest.mark.parametrize("saved", [*FILES, *(f"bi.{shape}" for shape in SHAPES)])
def test_saved_rules_are_recounted_and_recommend(db, saved):
    saved = STORED / saved if saved in FILES else saved
    assert by_rule(liftsql.rules("orders", db=db, **COLUMNS, recount=saved)) == RULES
    offers = liftsql.recommend(db=db, rules=saved, holding=["tea"])
    # One of the two baskets with tea has jam, as have two of all eight.
    assert offers[["item", "confidence", "lift"]].to_numpy().tolist() == [["jam, red", 0.5, pytest.approx(2)]]


def test_flat_tables_are_refreshed_and_keep_their_ids(db):
    with duckdb.connect(db) as con:
        ids = "SELECT rule_id, side, item FROM bi.flat JOIN bi.flat_items USING (rule_id) WHERE n_both > 1"
        before = sorted(con.sql(ids).fetchall())
        options = {"con": con, **COLUMNS, "min_count": 2, "replace": True}
        liftsql.rules("orders", **options, shape="flat", output_table="bi.flat")
        assert sorted(con.sql(ids).fetchall()) == before
        assert con.sql("SELECT count(*) FROM bi.flat_items").fetchall() == [(4,)]
        for table in ("bi.lists", "bi.mlxtend", "bi.sets"):
            assert liftsql.rules("orders", **options, output_table=table)["rows"][0] == 2
        assert not con.sql("FROM duckdb_tables() WHERE table_name IN ('sets_items', 'sets_runs')").fetchall()


def test_a_view_over_the_macros_outlives_an_upgrade(db, cli):
    def read():
        with duckdb.connect(db, read_only=True) as con:
            return con.sql("FROM live_rules").df()

    before = read()
    assert cli("install", db).status == 0
    after = read()
    assert by_rule(before) == by_rule(after) == RULES
    assert list(after.columns) == list(before.columns)
