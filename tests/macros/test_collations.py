"""A macro compares text by code point, as every door does, whatever the column's or session's collation."""

import random

import duckdb
import pyarrow as pa
import pytest
from pandas.testing import assert_frame_equal

import liftsql
from tests.macros.calling import assert_same_rows, macro

TEXTS = ("basket", "item", "name", "store", "till", "customer", "kind")
MAKINGS = {
    "column": "CREATE TABLE lines AS SELECT day, {} FROM given".format(
        ", ".join(f"{name} COLLATE NOCASE AS {name}" for name in TEXTS)
    ),
    "session": "CREATE TABLE lines AS FROM given; SET default_collation = 'nocase'",
}
PLANTED = {"x": ["aB", "bÉ"], "X": ["ab", "Aé", "BÉ"], "y": ["aB", "Aé"]}
NAMES = {"a": "z", "A": "Z", "b": "é", "B": "Y", "é": "y", "É": "x"}


def given():
    rng, rows = random.Random(5), []
    for number in range(300):
        basket = {name: rng.choice("xXy") for name in ("store", "till", "customer")}
        basket |= {"basket": f"{'kK'[number % 2]}{number // 2}", "day": None}
        items = {*rng.sample(sorted(NAMES), 2)} if number % 5 == 0 else rng.choice(PLANTED[basket["store"]])
        rows += [basket | {"item": item, "name": NAMES[item], "kind": item} for item in sorted(items)]
    return pa.Table.from_pylist(rows)


def connection(making):
    con = duckdb.connect()
    con.register("given", given())
    con.execute(making)
    return con


@pytest.fixture(scope="module")
def plain():
    with connection("CREATE TABLE lines AS FROM given") as con:
        liftsql.rules("lines", con=con, by="store", min_count=2, output_table="saved")
        yield con


@pytest.fixture(scope="module", params=MAKINGS)
def collated(request):
    with connection(MAKINGS[request.param]) as con:
        liftsql.register(con)
        liftsql.rules("lines", con=con, by="store", min_count=2, output_table="saved")
        yield con


@pytest.mark.parametrize(
    ("command", "options"),
    [
        ("rules", {"label": "name", "by": ["store", "till"], "min_count": 2, "exclude": "A", "top": 9}),
        ("rules", {"basket": ["basket", "store"], "customer": "customer", "adjust_for": "till", "top": 30}),
        ("rules", {"antecedent": "a", "consequent": "A", "exclude": ["b", "B"], "min_count": 1}),
        ("itemsets", {"shape": "flat", "label": ["name", "kind"]}),
        ("discover", {"family": "kind", "alpha": 0.9}),
        (
            "compare",
            {
                "by": "store",
                "before": "x",
                "after": "X",
                "no_guess": True,
                "basket": "basket",
                "item": "item",
            },
        ),
        ("recommend", {"rules": "saved", "by": "store", "label": "name"}),
    ],
)
def test_the_rows_are_those_of_python_without_a_collation(plain, collated, command, options):
    script = getattr(liftsql, command)("lines", con=plain, sql=True, **options)
    expected = plain.sql(script).to_arrow_table()
    assert expected.num_rows
    assert_same_rows(macro(collated, command, source="lines", **options), expected)
    in_python = [getattr(liftsql, command)("lines", con=con, **options) for con in (collated, plain)]
    assert_frame_equal(*in_python)
