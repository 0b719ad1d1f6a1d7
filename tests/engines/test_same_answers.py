"""Options and commands beyond the contract suite give DuckDB's rows on the servers."""

from functools import cache

import duckdb
import pandas as pd
import pyarrow as pa
import pytest

import liftsql
from tests import oracle
from tests.engines.stores import SPARK, source_in
from tests.support import SHOP, by_rule

PAIRS = {"max_length": 2, "min_lift": 2}
JOBS = {
    "all measures": ("rules", PAIRS | {"measures": "all"}),
    "flat, by quarter": ("rules", {"by": "order_date:quarter", "top": 5, "shape": "flat"}),
    "catalog": ("rules", PAIRS | {"catalog": "shop_products", "label": "category", "max_basket_size": 8}),
    "compare": ("compare", {"by": "store", "before": "Station", "after": "Harbour"}),
    "recount": ("rules", {"recount": "saved"}),
    "recommend": ("recommend", {"rules": "saved"}),
    "holding": ("recommend", {"source": None, "rules": "saved", "holding": ["Spaghetti"]}),
}


@cache
def with_shop(engine):
    for name in ("orders", "products"):
        engine.put(duckdb.connect().read_csv(str(SHOP.with_stem(name))).to_arrow_table(), f"shop_{name}")
    return engine.con


@pytest.fixture(scope="module")
def saved(tmp_path_factory):
    path = tmp_path_factory.mktemp("rules") / "saved.parquet"
    liftsql.rules(SHOP, **PAIRS, output=path)
    return path


def as_plain(frame):
    return pd.DataFrame(frame.to_dict("records"))


@pytest.mark.parametrize("job", JOBS)
def test_rows_equal_duckdbs(server, stores, saved, job):
    command, options = JOBS[job]
    options = {"source": "shop_orders"} | {
        name: saved if given == "saved" else given for name, given in options.items()
    }
    found, expected = (
        as_plain(getattr(liftsql, command)(con=with_shop(engine), **options))
        for engine in (server, stores["duckdb"])
    )
    assert len(expected) > 0
    pd.testing.assert_frame_equal(found, expected, check_dtype=False, rtol=1e-8)


def test_an_audit_names_the_checks_that_it_cannot_make(server, stores):
    found, expected = (
        liftsql.audit("shop_orders", con=with_shop(engine)).set_index("check")
        for engine in (server, stores["duckdb"])
    )
    assert list(found.index) == list(expected.index)
    unmade = found["detail"].str.contains("needs DuckDB")
    assert unmade.sum() == 3 and found["value"][unmade].isna().all()
    assert found[~unmade].to_dict() == expected[~unmade].to_dict()


def test_a_list_to_a_row(server):
    source = server.put(pa.table({"items": [[3, 1], [1, 3, None, 3], [1]]}))
    assert by_rule(liftsql.rules(**source)) == {((1,), (3,)): (2, 3, 2, 3), ((3,), (1,)): (2, 2, 3, 3)}


@pytest.mark.parametrize("name", ["postgres", "clickhouse", SPARK])
def test_the_printed_statement_gives_the_rules(stores, name):
    engine, baskets = stores[name], oracle.random_baskets(2)
    source = source_in(engine, oracle.rows_of(baskets)) | {"con": None}
    options = {"min_count": 3, "max_length": 3, "min_confidence": 0.3}
    rows = engine.rows(liftsql.rules(**source, **options, sql=True, dialect=name))
    assert {(tuple(row[0]), tuple(row[1])): row[2:6] for row in rows} == oracle.rules(baskets, **options)


def test_an_output_table_is_replaced_only_when_asked(server):
    source = source_in(server, oracle.rows_of(["ab", "abc"])) | {
        "output_table": "made.Rules",
        "shape": "flat",
    }
    liftsql.rules(**source, max_length=2)
    with pytest.raises(liftsql.LiftsqlError, match="already exists"):
        liftsql.rules(**source)
    assert liftsql.rules(**source, min_count=2, measures="lift", replace=True)["rows"][0] == 2
    table = ("made.rules{}" if server.dialect == "spark" else 'made."Rules{}"').format
    assert sorted(server.rows(f"SELECT antecedent, consequent, n_both FROM {table('')}")) == [
        ("a", "b", 2),
        ("b", "a", 2),
    ]
    assert server.rows(f"SELECT count(*) FROM {table('_items')}") == [(4,)]
    assert server.rows(f"SELECT n_baskets FROM {table('_runs')}") == [(2,)]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"source": "shop_order"}, "no table or view 'shop_order'. Did you mean shop_orders"),
        ({"source": "orders.csv"}, "can't read the file"),
        ({"source": pd.DataFrame({"a": [1]})}, "A DataFrame can't be read on"),
        ({"filter": "shop = 1"}, "stopped: .*shop"),
        ({"output_table": "SHOP_ORDERS", "replace": True}, "also an input"),
    ],
)
def test_mistakes_get_a_short_answer(server, options, message):
    if server.dialect == "clickhouse" and "output_table" in options:
        # There, SHOP_ORDERS is another table.
        options = options | {"output_table": "default.shop_orders"}
    with pytest.raises(liftsql.LiftsqlError, match=message) as caught:
        liftsql.rules(**{"source": "shop_orders", "con": with_shop(server)} | options)
    assert len(str(caught.value).splitlines()) <= 2
