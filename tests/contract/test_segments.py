"""Several --by columns, and dates cut by day and by week."""

import random
from collections import Counter, defaultdict
from datetime import date, timedelta
from itertools import permutations

import duckdb
import pyarrow as pa
import pytest

import liftsql
from liftsql import LiftsqlError
from tests.macros.calling import macro

# Joined carelessly, two of these with two tills would make one key.
SHOPS = ["a", "a, b", "(blank)", None]
TILLS = ["b, c", "c"]
OPTIONS = {"min_count": 2}


def lines():
    rng, rows = random.Random(1), []
    for basket in range(240):
        day = date(2020, 12, 27) + timedelta(rng.choice([0, 1, 7, 8, 1464]))
        cell = {
            "shop": rng.choice(SHOPS),
            "till": rng.choice(TILLS),
            "floor": rng.choice([2, 10]),
            "sold": day,
        }
        rows += [{"basket": basket, "item": item, **cell} for item in rng.sample("wxyz", 2)]
    return rows


def value(row, column):
    day = row["sold"]
    cuts = {"sold:day": day, "sold:week": f"{day:%G-W%V}", "sold:year": f"{day:%Y}"}
    return (row | cuts)[column]


def brute_force(by):
    baskets = defaultdict(set)
    for row in lines():
        baskets[tuple(value(row, column) for column in by), row["basket"]].add(row["item"])
    sizes = Counter(cell for cell, _ in baskets)
    pairs = Counter((cell, *pair) for (cell, _), items in baskets.items() for pair in permutations(items, 2))
    return {(*cell, one, other): (n, sizes[cell]) for (cell, one, other), n in pairs.items() if n >= 2}


def counts(table, headings):
    assert table.column_names[: len(headings) + 1] == [*headings, "antecedent"]
    return {
        (*(row[name] for name in headings), *row["antecedent"], *row["consequent"]): (
            row["n_both"],
            row["n_baskets"],
        )
        for row in table.to_pylist()
    }


def arrow(frame):
    return pa.Table.from_pandas(frame)


@pytest.fixture(scope="module")
def con():
    with duckdb.connect() as con:
        con.register("lines", pa.Table.from_pylist(lines()))
        liftsql.register(con)
        yield con


CASES = [
    (["shop", "till", "floor"], ["shop", "till", "floor"]),
    (["sold:year", "sold:week", "sold:day"], ["sold_year", "sold_week", "sold_day"]),
]


@pytest.mark.parametrize(("by", "headings"), CASES)
def test_each_combination_is_counted_apart(store, by, headings):
    found = counts(arrow(liftsql.rules(**store(pa.Table.from_pylist(lines())), by=by, **OPTIONS)), headings)
    assert found == brute_force(by)
    order = [[(part is None, part) for part in key[: len(by)]] for key in found]
    assert order == sorted(order)


@pytest.mark.parametrize(("by", "headings"), [*CASES, (["sold:day"], ["sold"])])
def test_a_macro_and_a_script_count_the_same(con, by, headings):
    assert counts(macro(con, "rules", source="lines", by=by, **OPTIONS), headings) == brute_force(by)
    script = liftsql.rules("lines", con=con, by=by, sql=True, **OPTIONS)
    assert counts(con.sql(script).to_arrow_table(), headings) == brute_force(by)


@pytest.mark.parametrize("shape", ["lists", "flat"])
def test_saved_rules_are_recounted_in_their_segments_in_any_order(store, tmp_path, shape):
    source, saved = store(pa.Table.from_pylist(lines())), tmp_path / "rules.csv"
    liftsql.rules(**source, by=["floor", "sold:day", "shop"], shape=shape, output=saved, **OPTIONS)
    by = ["shop", "floor", "sold:day"]
    found = liftsql.rules(**source, by=by, recount=saved)
    assert counts(arrow(found), ["shop", "floor", "sold"]) == brute_force(by)
    with pytest.raises(LiftsqlError, match="once for each saved column"):
        liftsql.rules(**source, by="shop", recount=saved)


def test_recommendations_come_from_the_rules_of_the_same_segment(con):
    by, source = ["shop", "sold:week"], {"source": "lines", "con": con}
    liftsql.rules(**source, by=by, output_table="saved", **OPTIONS)
    found = arrow(liftsql.recommend(**source, rules="saved", by=by))
    assert found.to_pylist() == macro(con, "recommend", source="lines", rules="saved", by=by).to_pylist()
    expected = brute_force(by)
    assert found.num_rows > 20
    for row in found.to_pylist():
        assert expected[row["shop"], row["sold"], *row["antecedent"], row["item"]][0] == row["n_both"]
    held = liftsql.recommend(con=con, rules="saved", holding="w")
    assert len(held) == len(con.sql("FROM saved WHERE antecedent = ['w'] AND direction = 'positive'")) > 0
    with pytest.raises(LiftsqlError, match="Give --by shop --by sold:week"):
        liftsql.recommend(**source, rules="saved")


def test_ids_differ_between_segments_and_people_see_every_part(con, cli, tmp_path):
    options = {"con": con, "by": ["shop", "till"], **OPTIONS}
    assert liftsql.rules("lines", shape="flat", **options).rule_id.is_unique
    assert list(liftsql.itemsets("lines", **options).columns[:3]) == ["shop", "till", "items"]
    liftsql.rules("lines", output=tmp_path / "page.html", **options)
    assert "shop, till" in (tmp_path / "page.html").read_text()
    explained = liftsql.explain("lines", con=con, antecedent="w", consequent="x", by=["floor", "sold:year"])
    assert [one["segment"] for one in explained["segments"]][2:4] == ["2, 2024", "10, 2020"]
