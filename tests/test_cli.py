"""The command line offers every option, and answers a mistake in a line or two."""

import inspect
import subprocess
import sys

import pytest

import liftsql
from liftsql.commands import COMMANDS
from tests.support import SHOP


@pytest.mark.parametrize("command", COMMANDS)
def test_help_offers_each_keyword_of_the_function_and_an_example(cli, monkeypatch, command):
    monkeypatch.setenv("COLUMNS", "200")
    shown = cli(command, "--help").out
    keywords = inspect.signature(getattr(liftsql, command)).parameters.values()
    names = [each.name for each in keywords if each.kind is each.KEYWORD_ONLY and each.name != "con"]
    assert [name for name in names if f"--{name.replace('_', '-')} " not in shown] == []
    assert f"Example: liftsql {command}" in shown


def test_help_loads_no_engine():
    script = "import sys; from liftsql.cli.main import run; run(['rules', '--help']); print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout
    assert not {"duckdb", "sqlglot", "pandas", "pyarrow"} & set(loaded.splitlines()[-1].split())


@pytest.mark.parametrize(
    ("arguments", "named"),
    [
        (["--min-support", "5"], "write 0.05"),
        (["--min-support", "0.1", "--min-count", "3"], "not both"),
        (["--min-suport", "0.1"], "--min-support"),
        (["--item", "prodcut"], "product"),
        (["--measures", "lfit"], "lift"),
        (["--sort", "lift:up"], "lift:asc"),
        (["--antecedent", "Spagetti"], "Spaghetti"),
        (["--filter", "1; DROP TABLE x"], "--filter"),
        (["--output", "rules.doc"], ".parquet"),
        (["--output", "no/such/rules.csv"], "no/such"),
        (["--output-table", "rules"], "--db"),
        (["--memory-limit", "lots"], "2GB"),
        (["--max-results", "10"], "--max-results"),
        (["--min-customers", "2"], "--customer"),
    ],
)
def test_a_mistake_gets_its_cause_and_fix(cli, arguments, named):
    outcome = cli("rules", SHOP, *arguments)
    assert (outcome.status != 0, outcome.out) == (True, "")
    assert named in outcome.err
    assert len(outcome.err.splitlines()) <= 2


def test_a_reader_may_stop_early():
    command = [sys.executable, "-m", "liftsql", "rules", SHOP, "--min-count", "5"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as process:
        assert process.stdout.readline().startswith("antecedent,")
        process.stdout.close()
        assert "Error" not in process.stderr.read()
