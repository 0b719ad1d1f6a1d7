"""An engine without transactions still writes all of a result's tables, or none."""

import secrets
from contextlib import closing, suppress
from itertools import count

import pytest

from liftsql import LiftsqlError
from liftsql.engines.dialect import Database
from liftsql.engines.registry import open_engine
from liftsql.engines.tables import Destination, Signature, Target
from tests.engines.stores import SPARK

pytestmark = pytest.mark.parametrize("name", ["clickhouse", SPARK])
SUFFIXES = ("", "_items")


def write(store, schema, *values):
    targets = {suffix: Target(f"{schema}.rules{suffix}", Signature([["n"]])) for suffix in SUFFIXES}
    with closing(open_engine(Database(store.con))) as engine, engine.errors():
        queries = (engine.translate(f"SELECT CAST({value} AS INTEGER) AS n") for value in values)
        Destination(engine, True, targets, {}, {}).write(dict(zip(SUFFIXES, queries, strict=True)))


def contents(store, schema):
    listed = store.rows(f"SHOW TABLES FROM {schema}")
    names = [row[0] for row in listed] if len(listed[0]) == 1 else [row[1] for row in listed if not row[2]]
    return {name: store.rows(f"SELECT n FROM {schema}.{name}") for name in names}


def test_a_failure_leaves_nothing_new(stores, name):
    store, schema = stores[name], f"s_{secrets.token_hex(4)}"
    with pytest.raises(LiftsqlError, match="halfway"):
        write(store, schema, 1, "error('halfway.')")
    assert (schema,) not in store.rows("SHOW DATABASES")


def test_ctrl_c_at_any_move_leaves_the_earlier_tables(stores, name, monkeypatch):
    store, schema = stores[name], f"s_{secrets.token_hex(4)}"
    method = "sql" if name == "spark" else "raw_query"
    run, moments = getattr(store.con, method), iter(())

    def interrupted(statement, **options):
        is_move = statement.startswith(("ALTER", "RENAME", "EXCHANGE"))
        if is_move and next(moments, False):
            raise KeyboardInterrupt
        answer = run(statement, **options)
        if is_move and next(moments, False):
            raise KeyboardInterrupt
        return answer

    monkeypatch.setattr(store.con, method, interrupted)
    write(store, schema, 1, 1)
    for n_spared in count():
        moments = iter([False] * n_spared + [True])
        with suppress(KeyboardInterrupt):
            write(store, schema, 2, 2)
            break
        assert contents(store, schema) == {"rules": [(1,)], "rules_items": [(1,)]}
    assert n_spared >= 4
    assert contents(store, schema) == {"rules": [(2,)], "rules_items": [(2,)]}
