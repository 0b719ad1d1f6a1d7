"""`--sql` prints one statement that gives the rows of the job itself."""

import re

import duckdb
import pandas as pd
import pytest

import liftsql
from tests import oracle
from tests.contract.test_oracle import random_options
from tests.support import SHOP


def assert_script_agrees(function, source, **options):
    with duckdb.connect() as con:
        scripted = con.sql(function(source, **options, sql=True)).to_arrow_table().to_pandas()
    direct = function(source, **options)
    assert list(scripted) == list(direct)
    if len(direct):
        expected = pd.DataFrame(direct.to_dict("records")).map(plain)
        pd.testing.assert_frame_equal(scripted.map(plain), expected, check_dtype=False, rtol=1e-9)
    assert len(scripted) == len(direct)
    return len(direct)


def plain(cell):
    return cell if pd.api.types.is_scalar(cell) else tuple(cell)


@pytest.mark.parametrize("seed", range(14))
def test_random_jobs(tmp_path, seed):
    baskets = oracle.random_baskets(seed)
    pd.DataFrame(oracle.rows_of(baskets), columns=["basket", "item"]).to_parquet(tmp_path / "lines.parquet")
    options = random_options(seed, baskets)
    found = assert_script_agrees(liftsql.rules, tmp_path / "lines.parquet", **options)
    assert found == len(oracle.rules(baskets, **options))


@pytest.mark.parametrize(
    ("function", "options"),
    [
        (liftsql.itemsets, {"kind": "closed", "top": 50}),
        (liftsql.rules, {"by": "store", "top": 5, "measures": "improvement,fisher_p"}),
        (
            liftsql.rules,
            {"productive": True, "adjust_for": "store", "customer": "customer_id", "value": "amount"},
        ),
        (liftsql.discover, {"top": 5}),
        (liftsql.discover, {"substitutes": True}),
    ],
)
def test_shop(function, options):
    assert assert_script_agrees(function, SHOP, **options) > 0


def test_a_script_refuses_a_flood(tmp_path):
    pd.DataFrame({"basket": 1, "item": range(40)}).to_parquet(tmp_path / "one.parquet")
    with pytest.raises(duckdb.Error, match="--max-results"):
        duckdb.connect().sql(liftsql.rules(tmp_path / "one.parquet", sql=True)).fetchall()


@pytest.mark.parametrize("options", [{}, {"output_table": "found"}])
def test_a_script_says_what_it_could_not_look_for(options):
    assert not liftsql.rules(SHOP, sql=True, **options).startswith("--")
    options = dict(options, basket="order_id", item="product", max_length=2, sql=True, dialect="postgres")
    assert re.match(r"-- .* no quantity column .* --quantity\.\n", liftsql.rules("lines", **options))
    for settled in ({"quantity": "units"}, {"no_guess": True}):
        assert not liftsql.rules("lines", **options, **settled).startswith("--")
