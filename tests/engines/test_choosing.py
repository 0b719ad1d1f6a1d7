"""Choosing an engine, and printing for one, need no server."""

import pytest
import sqlglot

import liftsql
from liftsql.engines import registry

NAMED = ("sales.lines", "--basket", "order", "--item", "unit price")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--db", "mysql://me:hunter2@127.0.0.1/shop"], "--db takes a DuckDB file, postgresql://"),
        (["--db", "postgresql://", "--sql", "--dialect", "spark"], "doesn't go with this database"),
        (["--db", "host=127.0.0.1 password=hunter2"], "--db takes a DuckDB file, postgresql://"),
        (["--sql", "--dialect", "spark"], "Set --max-length"),
    ],
)
def test_mistakes(cli, arguments, message):
    outcome = cli("rules", *NAMED, *arguments)
    assert outcome.status == 1 and message in outcome.err and "hunter2" not in outcome.err


@pytest.mark.parametrize(
    ("address", "extra"),
    [("postgresql://", "postgres"), ("spark://local", "spark"), ("clickhouse://", "clickhouse")],
)
def test_a_missing_driver_names_its_install_command(cli, monkeypatch, address, extra):
    monkeypatch.setattr(registry, "find_spec", lambda name: None)
    assert f"pip install 'liftsql[{extra}]'" in cli("rules", "orders", "--db", address).err


def test_another_kind_of_connection():
    with pytest.raises(
        liftsql.LiftsqlError, match=r"a psycopg 3 connection.* or Ibis, not this builtins object"
    ):
        liftsql.rules("orders", con=object())


@pytest.mark.parametrize("dialect", ["postgres", "spark", "clickhouse"])
def test_one_statement_with_nothing_for_a_template_to_run(cli, dialect):
    printed = cli(
        "rules", *NAMED, "--max-length", 3, "--exclude", "{{ x }} ${y}", "--sql", "--dialect", dialect
    )
    assert len(sqlglot.parse(printed.out, dialect)) == 1
    assert "{" not in printed.out


def test_a_statement_that_spark_could_not_plan_is_refused(cli):
    assert "more than Spark can plan" in cli("discover", *NAMED, "--sql", "--dialect", "spark").err
