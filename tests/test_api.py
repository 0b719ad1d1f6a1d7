"""The Python functions, as help(), an editor and a type checker see them."""

import ast
import inspect
import pickle
import random
import re
import subprocess
import sys

import duckdb
import pandas as pd
import pytest

import liftsql
from docs.generate import STUB, stub
from liftsql.commands import COMMANDS
from liftsql.functions import FUNCTIONS

RETURNS = {"DataFrame": pd.DataFrame, "dict[str, Any]": dict, "None": type(None)}


@pytest.fixture
def shop(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    draw, lines = random.Random(1), ["order_id,product,store"]
    for order in range(400):
        items = draw.choice([["bread", "butter"], ["bread", "butter", "jam"], ["tea", "jam"], ["tea"]])
        lines += [f"{order},{item},{('North', 'South')[order % 2]}" for item in items]
    (tmp_path / "orders.csv").write_text("\n".join(lines))
    duckdb.connect("shop.duckdb").close()


def test_the_stub_is_up_to_date():
    assert STUB.read_text(encoding="utf-8") == stub(), "Run python docs/generate.py."


def test_every_command_is_a_function():
    assert FUNCTIONS.keys() == COMMANDS.keys()


@pytest.mark.parametrize("name", FUNCTIONS)
def test_help_shows_what_the_stub_says(name):
    *_, declared = (node for node in ast.parse(STUB.read_text()).body if getattr(node, "name", "") == name)
    function, given = getattr(liftsql, name), declared.args
    names = [each.arg for each in given.args + given.kwonlyargs]
    defaults = map(ast.literal_eval, given.defaults + given.kw_defaults)
    shown = [(each.name, each.default) for each in inspect.signature(function).parameters.values()]
    assert shown == list(zip(names, defaults, strict=True))
    assert ast.get_docstring(declared).strip() == inspect.getdoc(function)
    assert [key for key in names if f"\n    {key}: " not in function.__doc__] == []
    assert pickle.loads(pickle.dumps(function)) is function


@pytest.mark.parametrize("name", [*FUNCTIONS, "charts", "register"])
def test_the_example_runs_and_returns_what_is_declared(shop, name):
    function = getattr(liftsql, name)
    (example,) = re.findall(">>> (.*)", function.__doc__)
    answer = eval(example, {"liftsql": liftsql, "duckdb": duckdb})
    returns = (
        FUNCTIONS[name][0] if name in FUNCTIONS else {"charts": "dict[str, Any]", "register": "None"}[name]
    )
    assert isinstance(answer, RETURNS[returns])


@pytest.mark.parametrize("option", [{"sql": True}, {"format": "csv"}])
def test_text_on_request(shop, option):
    assert isinstance(liftsql.rules("orders.csv", **option), str)


def test_a_job_on_duckdb_loads_nothing_of_the_servers(shop):
    script = "import sys, liftsql; liftsql.rules('orders.csv'); print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout
    assert "liftsql.engines.duckdb.engine" in loaded
    assert re.findall(r"psycopg|pyspark|liftsql\S*\.(?:rewrites|translate)\b", loaded) == []


def test_a_type_checker_finds_mistakes_and_knows_what_comes_back(tmp_path):
    mypy = pytest.importorskip("mypy.api")
    # The stub by itself, because following it into pandas takes mypy a long time.
    (tmp_path / "stub.pyi").write_text(STUB.read_text())
    calls = {
        'stub.rules("x", min_support=0.1, basket=["a", "b"])': True,
        'text: str = stub.rules("x", sql=True, min_count=2)': True,
        'form: str = stub.explain("x", format="json")': True,
        'stub.explain("x")["verdict"]': True,
        'stub.rules("x", min_suport=0.1)': False,
        'stub.rules("x", min_suport=0.1, sql=True)': False,
        'stub.rules("x", min_support="much")': False,
        'stub.explain("x", sql=True)["verdict"]': False,
    }
    (program := tmp_path / "program.py").write_text("\n".join(["import stub", *calls]))
    options = ["--config-file=", "--follow-imports=skip", "--ignore-missing-imports"]
    report, _, _ = mypy.run([*options, f"--cache-dir={tmp_path}", str(program), str(tmp_path / "stub.pyi")])
    failed = {int(line) for line in re.findall(r"program.py:(\d+): error", report)}
    assert {call: line not in failed for line, call in enumerate(calls, 2)} == calls
