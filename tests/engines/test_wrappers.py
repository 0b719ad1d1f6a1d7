"""Connections of SQLAlchemy and Ibis, and Ibis tables, are used in place."""

from contextlib import ExitStack

import duckdb
import ibis
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
import sqlalchemy

import liftsql
from tests.engines.stores import SPARK, PostgresStore

LINES = pa.table({"basket": [1, 1, 2, 2, 3, 3, 4], "item": list("ababacb")})
ITEMSETS = {"a": 3, "b": 3, "ab": 2}


def counts(source, **options):
    found = liftsql.itemsets(source, min_count=2, max_length=2, **options)
    assert not any("Copied" in note for note in found.attrs["notes"])
    return dict(zip(map("".join, found["items"]), found["n"], strict=True))


def in_duckdb(name):
    con = duckdb.connect()
    con.execute(f'CREATE TABLE "{name}" AS FROM LINES')
    return ibis.duckdb.from_connection(con).table(name)


@pytest.fixture(params=["duckdb", "postgres", SPARK])
def backend(request, stores):
    """An Ibis backend, and the name of a table in it."""
    store = stores[request.param]
    module = getattr(ibis, request.param.replace("spark", "pyspark"))
    with ExitStack() as cleanup:
        # Ibis changes the settings of the connection that it is given.
        if request.param == "postgres":
            backend = ibis.connect(store.address)
            cleanup.callback(backend.disconnect)
        elif request.param == "spark":
            zone = "spark.sql.session.timeZone"
            cleanup.callback(store.con.conf.set, zone, store.con.conf.get(zone))
            backend = module.from_connection(store.con)
        else:
            backend = module.from_connection(store.con)
        yield backend, store.put(LINES)["source"]


def test_an_ibis_table_runs_where_it_lives(backend, monkeypatch):
    backend, name = backend
    table = backend.table(name)
    monkeypatch.setattr(ibis.Table, "to_pyarrow", lambda *_, **__: pytest.fail("downloaded"))
    assert counts(table) == counts(name, con=backend) == ITEMSETS
    assert counts(table.filter(table.basket < 3), con=backend) == {"a": 2, "b": 2, "ab": 2}


def test_ibis_tables_for_the_catalog_and_the_rules():
    lines = in_duckdb("Sales.2025 lines")
    backend = lines.get_backend()
    names = ibis.memtable({"item": ["a", "b"], "name": ["Apple", "Bread"]})
    liftsql.rules(lines, catalog=names, label="name", min_count=2, output_table="saved")
    saved = backend.table("saved")
    assert sorted(saved.antecedent_label.to_list()) == [["Apple"], ["Bread"]]
    assert liftsql.rules(lines, recount=saved)["n_both"].tolist() == [2, 2]
    assert counts(ibis.memtable(LINES)) == ITEMSETS
    liftsql.register(backend)
    assert backend.raw_sql("SELECT liftsql.confidence(1, 2, 3, 4)").fetchall() == [(0.5,)]


def test_an_ibis_table_s_file_is_not_overwritten(tmp_path):
    LINES.to_pandas().to_csv(path := tmp_path / "lines.csv", index=False)
    with pytest.raises(liftsql.LiftsqlError, match="may be reading it"):
        liftsql.rules(ibis.duckdb.connect().read_csv(path), output=path, replace=True)


def test_an_ibis_table_that_would_have_to_move_is_refused():
    lines, others = in_duckdb("lines"), in_duckdb("lines")
    unsupported = ibis.sqlite.connect().create_table("lines", schema=lines.schema())
    for source, options, message in [
        (unsupported, {}, "sqlite backend, and downloads nothing"),
        (lines, {"con": others.get_backend()}, "in its own backend"),
        (lines, {"catalog": others}, "different backends"),
        (lines.item, {}, "not this StringColumn"),
        (ibis.table({"basket": int}, "absent").distinct(), {}, "Ibis can't run this table"),
    ]:
        with pytest.raises(liftsql.LiftsqlError, match=message):
            liftsql.rules(source, **options)


@pytest.mark.parametrize("lazy", [pl.LazyFrame, lambda rows: duckdb.connect().from_arrow(rows)])
def test_a_copy_into_memory_is_noted(lazy):
    assert any("7 rows into memory" in note for note in liftsql.rules(lazy(LINES)).attrs["notes"])


@pytest.fixture(scope="module")
def address():
    with ExitStack() as cleanup:
        yield PostgresStore(cleanup).address


@pytest.fixture(params=["duckdb", "psycopg"])
def engine(request, tmp_path):
    engine = sqlalchemy.create_engine(
        f"duckdb:///{tmp_path / 'shop.duckdb'}"
        if request.param == "duckdb"
        else request.getfixturevalue("address").replace("postgresql:", "postgresql+psycopg:")
    )
    with engine.begin() as con:
        con.exec_driver_sql("DROP TABLE IF EXISTS lines; DROP TABLE IF EXISTS found")
        con.exec_driver_sql("CREATE TABLE lines (basket int, item text)")
        con.execute(sqlalchemy.text("INSERT INTO lines VALUES (:basket, :item)"), LINES.to_pylist())
    yield engine
    engine.dispose()


def test_an_engine_keeps_the_output_and_gets_its_connection_back(engine):
    liftsql.itemsets("lines", con=engine, min_count=2, output_table="found")
    with pytest.raises(liftsql.LiftsqlError, match="no table"):
        liftsql.rules("absent", con=engine)
    assert engine.pool.checkedout() == 0
    assert sorted(pd.read_sql("SELECT n FROM found", engine)["n"]) == sorted(ITEMSETS.values())


def test_a_connection_s_transaction_is_the_caller_s_to_end(engine):
    with engine.connect() as con:
        con.begin()
        liftsql.itemsets("lines", con=con, output_table="found")
        con.exec_driver_sql("DELETE FROM lines WHERE basket = 4")
        assert counts("lines", con=con) == ITEMSETS | {"b": 2}
        con.rollback()
        assert counts("lines", con=con) == ITEMSETS
        with pytest.raises(liftsql.LiftsqlError, match="no table"):
            liftsql.rules("found", con=con)
    with pytest.raises(liftsql.LiftsqlError, match="closed"):
        liftsql.rules("lines", con=con)


def test_a_psycopg2_engine_lends_its_login_and_its_settings(postgres):
    postgres.con.execute("CREATE SCHEMA aside; GRANT USAGE ON SCHEMA aside TO pg_monitor")
    for name in ("aside.open", "aside.private"):
        postgres.put(LINES, name)
    postgres.con.execute("GRANT SELECT ON aside.open TO pg_monitor")
    engine = sqlalchemy.create_engine(postgres.address.replace("postgresql:", "postgresql+psycopg2:"))
    with engine.connect() as con:
        con.exec_driver_sql("SET search_path = aside; SET ROLE pg_monitor")
        con.commit()
        with pytest.raises(liftsql.LiftsqlError, match="Give its engine"):
            liftsql.rules("open", con=con)
    assert counts("open", con=engine) == ITEMSETS
    with pytest.raises(liftsql.LiftsqlError, match="permission denied"):
        liftsql.rules("private", con=engine)
    engine.dispose()


def test_engines_that_can_t_be_used(postgres):
    wrong = sqlalchemy.make_url(postgres.address).set(drivername="postgresql+psycopg", password="hunter2")
    for url, message in [(wrong, "couldn't connect"), ("sqlite://", "not this sqlite3 Connection")]:
        with pytest.raises(liftsql.LiftsqlError, match=message) as raised:
            liftsql.rules("lines", con=sqlalchemy.create_engine(url))
        assert "hunter2" not in str(raised.value) and raised.value.__context__ is None
