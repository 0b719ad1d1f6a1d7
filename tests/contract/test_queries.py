"""A query in the engine's own SQL as the source."""

import pytest

import liftsql
from liftsql import LiftsqlError
from tests.engines.stores import as_table

SALES = [(1, 10), (1, 20), (2, 10), (2, 20), (2, 30), (3, 10), (3, 30), (4, 20)]
PRODUCTS = [(10, "50% tea"), (20, "milk; whole"), (30, "jam")]
ROLES = {"basket": "sale", "item": "name", "no_guess": True, "min_count": 1}
QUERIES = [
    "SELECT s.sale, p.name FROM {sales} AS s JOIN {products} AS p ON p.id = s.id WHERE p.name <> 'a;(' ;\n",
    "-- the star\nwith p AS (SELECT * FROM {products})\nSELECT * FROM {sales} AS s JOIN p USING (id) -- end",
]


@pytest.fixture
def star(engine):
    sales = engine.put(as_table(SALES, ["sale", "id"]))
    products = engine.put(as_table(PRODUCTS, ["id", "name"]))["source"]
    return {"sales": sales["source"], "products": products}, sales["con"]


def counts(frame):
    return {" + ".join(items): n for items, n in zip(frame["items"], frame["n"], strict=True)}


@pytest.mark.parametrize("seed", range(len(QUERIES)))
def test_a_join_is_mined_and_filtered(star, engine, seed):
    tables, con = star
    # The ClickHouse session joins ANY by default, and a user's query keeps that meaning.
    query = QUERIES[seed].replace(" JOIN", " ALL JOIN" if engine.dialect == "clickhouse" else " JOIN")
    found = liftsql.itemsets(query.format(**tables), con=con, filter="name <> 'jam'", **ROLES)
    assert counts(found) == {"50% tea": 3, "milk; whole": 3, "50% tea + milk; whole": 2}


def test_a_mistake_names_the_query(star):
    tables, con = star
    with pytest.raises(LiftsqlError, match=r"(?s)The query can't be run.*nowhere"):
        liftsql.itemsets("SELECT nowhere FROM {sales}".format(**tables), con=con, **ROLES)
