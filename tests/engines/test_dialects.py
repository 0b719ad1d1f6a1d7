"""An engine is one folder and one entry in the registry."""

import ast
from pathlib import Path

import pytest

import liftsql
from liftsql.engines.offline import OfflineEngine
from liftsql.engines.registry import DIALECTS
from liftsql.engines.remembered import remembered
from liftsql.job import Job
from liftsql.query.sql import Relation, bind, raw

SOURCE = Path(liftsql.__file__).parent


def nodes_in(folder):
    for path in folder.rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            yield path.relative_to(SOURCE), node


def names_an_engine(node):
    if isinstance(node, ast.Tuple | ast.List | ast.Set):
        return any(map(names_an_engine, node.elts))
    return isinstance(node, ast.Constant) and node.value in DIALECTS


def compared(node):
    match node:
        case ast.Compare():
            return [node.left, *node.comparators]
        case ast.MatchValue():
            return [node.value]
        case ast.Dict():
            return node.keys
    return []


def test_only_an_engines_own_folder_compares_a_dialects_name():
    found = [
        f"{path}:{node.lineno}"
        for path, node in nodes_in(SOURCE)
        if any(map(names_an_engine, compared(node)))
        and path.parts[:2] not in [("engines", own) for own in (*DIALECTS, "registry.py")]
    ]
    assert found == []


def test_the_engines_import_nothing_from_further_up():
    imported = {
        node.module.split(".")[1]
        for _, node in nodes_in(SOURCE / "engines")
        if isinstance(node, ast.ImportFrom) and node.module.startswith("liftsql.")
    }
    assert imported == {"engines", "errors", "filenames", "query", "wording"}


@pytest.mark.parametrize("name", DIALECTS)
def test_every_dialect_writes_a_statement_without_a_connection(name):
    job = Job(OfflineEngine(DIALECTS[name]), live=False)
    one = Relation("one", raw("SELECT 1 AS n"), stored=True)
    statement = job.prepare(bind("SELECT n FROM $one", one=one))
    assert statement.startswith("WITH liftsql_one AS ")
    assert ("MATERIALIZED" in statement) == (name != "spark")


def test_a_remembered_translation_keeps_each_querys_own_names():
    asked = []

    def shout(query, pretty):
        asked.append(query)
        return query.replace("select", "SELECT")

    for table, text in [("0a1b2c3d_7", "00000000_0"), ("ffffffff_12", "0a1b2c3d_7")]:
        rest = f"'liftsql_{text}_' FROM liftsql_{table}_items, liftsql_{table}_items"
        assert remembered(shout, f"select {rest}") == f"SELECT {rest}"
    assert len(asked) == 1
