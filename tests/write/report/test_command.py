"""The command that a report shows, and the refusals that come before any work."""

import html
import re
import shlex
import sys

import pandas as pd
import pytest

import liftsql
from liftsql.options.mining import RulesRequest
from liftsql.write.report.command import command_of
from tests.support import SHOP


def test_the_command_makes_the_same_report_again(cli, tmp_path):
    path = tmp_path / "my report.html"
    options = {"filter": "store <> 'Harbour'", "exclude": ["Whole milk", "Gin"], "min_support": 0.02}
    receipt = liftsql.rules(SHOP, output=path, replace=True, **options)
    assert receipt["rows"][0] == len(liftsql.rules(SHOP, **options))
    page = path.read_text(encoding="utf-8")
    path.unlink()
    program, *arguments = shlex.split(html.unescape(re.search("<pre><code>(.*)</code>", page)[1]))
    assert (program, cli(*arguments).status) == ("liftsql", 0)
    # Vega numbers its gradients through the life of a process.
    before, after = (re.sub(r"gradient_\d+", "", text) for text in (page, path.read_text(encoding="utf-8")))
    assert before == after


@pytest.mark.parametrize(
    ("db", "shown"),
    [
        ("postgresql://ann:s3cret@db:5432/shop", "postgresql://ann@db:5432/shop"),
        ("postgresql://db/shop?user=ann&password=s3cret", "postgresql://db/shop"),
        ("postgresql:///shop?sslpassword=s3cret", "postgresql:///shop"),
        ("sc://db:15002/;token=s3cret", "sc://db:15002/"),
        ("postgresql://ann:x@s3cret@db/shop", "postgresql://..."),
        ("postgresql://ann:12/s3cret@db/shop", "postgresql://..."),
        ("postgresql://db:5432?password=x@s3cret", "postgresql://..."),
        ("postgresql://ann:s3cret", "postgresql://..."),
    ],
)
def test_no_password(db, shown):
    """Only the text is made: nothing connects."""
    assert command_of("rules", RulesRequest("sales", db=db)) == f"liftsql rules sales --db {shown}"
    in_python = command_of("rules", RulesRequest("sales", db=db, catalog=pd.DataFrame()))
    assert in_python == f"liftsql.rules('sales', db={shown!r}, catalog=catalog)"


def test_objects_are_named_and_not_shown():
    request = RulesRequest(pd.DataFrame({"a": [1]}), con=object(), basket=["day", "till"], top=3)
    assert command_of("rules", request) == "liftsql.rules(source, con=con, basket=['day', 'till'], top=3)"


@pytest.mark.parametrize("module", ["altair", "vl_convert"])
def test_a_missing_extra_is_refused_before_the_source_is_read(cli, tmp_path, monkeypatch, module):
    monkeypatch.setitem(sys.modules, module, None)
    done = cli("discover", tmp_path / "absent.csv", "--output", tmp_path / "report.html")
    assert done.status == 1 and "pip install 'liftsql[report]'" in done.err
    with pytest.raises(liftsql.LiftsqlError, match="pip install"):
        liftsql.charts(pd.DataFrame())
    assert list(tmp_path.iterdir()) == []


def test_a_shape_is_refused(cli, tmp_path):
    assert "Leave it out" in cli("rules", SHOP, "--shape", "flat", "--output", tmp_path / "report.html").err
