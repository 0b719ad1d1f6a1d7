"""Input through the public doors."""

import json
import subprocess
import sys

import pytest

import liftsql
from tests.read.test_checks import FAULTY

HOSTILE = ["a,b", "x' OR 1=1", "=1+1", "'=1+1", "-1.5", "<b>", "{{ y }}", "50%", "$lines", 'é "\\']


def cli(*arguments, stdin=""):
    command = [sys.executable, "-c", "from liftsql.cli.main import main; main()", *arguments]
    return subprocess.run(command, input=stdin, capture_output=True, encoding="utf-8", check=True).stdout


def test_audit_gives_the_same_rows_through_both_doors(write):
    frame = liftsql.audit(write(FAULTY))
    assert list(frame.columns) == ["check", "value", "detail", "option"]
    assert json.loads(cli("audit", "-", "--format", "json", stdin=FAULTY)) == frame.to_dict("records")


def test_an_audit_sends_no_escape_code_to_the_terminal():
    shown = cli("audit", "-", "--format", "table", stdin="order,item\n1,\x1b[31mred\n1,[bold]b\n")
    assert "\x1b" not in shown
    assert "\\u001b[31mred" in shown
    assert "--exclude" in shown
    assert "None found: " in shown


@pytest.mark.parametrize("suffix", ["csv", "xlsx"])
def test_hostile_names_come_back_unchanged_from_a_saved_file(tmp_path, suffix):
    path = tmp_path / f"itemsets.{suffix}"
    liftsql.itemsets([[name] for name in HOSTILE], min_count=1, output=path)
    again = liftsql.itemsets(path, item="items", layout="baskets", min_count=1)
    assert sorted(items[0] for items in again["items"]) == sorted(HOSTILE)
