"""The command line offers every option, and answers a mistake in a line or two."""

import inspect
import re
import shlex
import shutil
import subprocess
import sys

import duckdb
import pytest

import liftsql
from liftsql.cli.help import EVERYDAY
from liftsql.commands import COMMANDS
from tests.support import SHOP


@pytest.mark.parametrize("command", COMMANDS)
def test_help_all_offers_each_keyword_of_the_function(cli, command):
    shown = cli(command, "--help-all").out
    keywords = inspect.signature(getattr(liftsql, command)).parameters.values()
    names = [each.name for each in keywords if each.kind is each.KEYWORD_ONLY and each.name != "con"]
    assert [name for name in names if f"--{name.replace('_', '-')} " not in shown] == []


@pytest.mark.parametrize("command", COMMANDS)
def test_help_is_short_and_its_examples_run(cli, tmp_path, monkeypatch, command):
    shown = cli(command, "--help").out
    offered = re.findall(r"^  --([a-z-]+)", shown, re.MULTILINE)
    assert 0 < len(offered) <= 15
    assert {name.replace("_", "-") for name in EVERYDAY.get(command, "").split()} <= set(offered)
    assert "<bool>" not in shown + cli("--help").out
    monkeypatch.chdir(tmp_path)
    shutil.copy(SHOP, "orders.csv")
    liftsql.rules("orders.csv", output="saved.parquet")
    with duckdb.connect("shop.duckdb") as con:
        con.execute("CREATE TABLE orders AS FROM 'orders.csv'")
    examples = re.findall(r"^  liftsql (.*)", shown, re.MULTILINE)
    assert [cli(*shlex.split(example)).status for example in examples] == [0, 0, 0]


@pytest.mark.parametrize(
    ("arguments", "needed"),
    [(["--help"], set()), ([str(SHOP), "--format", "table"], {"duckdb", "sqlglot"})],
    ids=["help", "table"],
)
def test_a_command_loads_only_the_large_libraries_that_it_needs(arguments, needed):
    script = "import sys; from liftsql.cli.main import run; run(sys.argv[1:]); print(*sys.modules)"
    command = [sys.executable, "-c", script, "rules", *arguments]
    loaded = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    assert {"duckdb", "sqlglot", "pandas", "pyarrow"} & set(loaded.splitlines()[-1].split()) == needed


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


@pytest.mark.parametrize("option", ["--item", "--catalog", "--top", "--output", "--db"])
def test_an_option_that_takes_one_value_refuses_two(cli, option):
    outcome = cli("rules", SHOP, option, "1", f"{option}=2")
    assert outcome.status == 2
    assert f"{option} takes one value" in outcome.err


def test_repeated_filters_must_all_hold(cli, tmp_path):
    path = tmp_path / "lines.csv"
    path.write_text("basket,item\n" + "".join(f"{number},a\n" for number in range(1, 21)))
    outcome = cli(
        "itemsets", path, "--filter", "basket > 15 OR basket < 3 -- ends", "--filter", "basket < 18"
    )
    assert "Counted 4 baskets" in outcome.err


def test_a_report_with_no_rules_gives_the_same_reason_as_a_file(cli, tmp_path):
    said = [
        cli("rules", SHOP, "--min-support", "0.5", "--output", tmp_path / name).err
        for name in ("e.html", "e.csv")
    ]
    reasons = [[line for line in text.splitlines() if line.startswith("No rules")] for text in said]
    assert reasons[0] == reasons[1]
    assert "Try --min-count" in reasons[0][0]


def test_a_report_shows_no_password_from_any_filter(cli, tmp_path):
    filters = ["--filter", "quantity > 0", "--filter", "product <> 'https://ann:hunter2@host/x'"]
    assert cli("rules", SHOP, *filters, "--top", "3", "--output", tmp_path / "r.html").status == 0
    page = (tmp_path / "r.html").read_text()
    assert "hunter2" not in page and "https://***host/x" in page
