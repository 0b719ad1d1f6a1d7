"""A report on data that stays in a server."""

import re
from urllib.parse import urlsplit

import duckdb
import pytest

import liftsql
from tests.engines.stores import SPARK
from tests.support import SHOP


def sentences_and_marks(path):
    page = path.read_text(encoding="utf-8")
    return re.search('<section id="findings">.*?</section>', page, re.DOTALL)[0], re.findall(
        '<path aria-label="(.*?)"', page
    )


@pytest.mark.parametrize("name", ["postgres", "clickhouse", SPARK])
def test_the_page_says_what_duckdbs_does(stores, tmp_path, name):
    source = stores[name].put(duckdb.connect().read_csv(str(SHOP)).to_arrow_table())
    options = {"by": "store", "min_confidence": 0.5}
    liftsql.rules(**source, **options, output=tmp_path / "server.html")
    liftsql.rules(SHOP, **options, output=tmp_path / "local.html")
    findings, marks = sentences_and_marks(tmp_path / "server.html")
    assert "Salmon → Lemons" in findings and len(marks) > 100
    assert (findings, marks) == sentences_and_marks(tmp_path / "local.html")


def test_the_password_stays_out_of_the_page(stores, tmp_path, cli):
    server, path = stores["postgres"], tmp_path / "report.html"
    table = server.put(duckdb.connect().read_csv(str(SHOP)).to_arrow_table())["source"]
    assert cli("discover", table, "--db", server.address, "--output", path).status == 0
    page, address = path.read_text(encoding="utf-8"), urlsplit(server.address)
    assert f"{address.username}@{address.hostname}" in page and address.password not in page
