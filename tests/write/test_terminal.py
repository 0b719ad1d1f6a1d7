"""A table on a terminal stays readable when it has more columns than fit."""

import pytest

import liftsql
from tests.support import SHOP


@pytest.mark.parametrize("width", [60, 80, 120])
def test_no_heading_or_number_is_broken_across_lines(monkeypatch, width):
    monkeypatch.setenv("COLUMNS", str(width))
    options = {"value": "amount", "adjust_for": "store", "sort": "lift", "top": 1, "max_length": 2}
    shown = liftsql.rules(SHOP, format="table", **options)
    rule = liftsql.rules(SHOP, **options).iloc[0]
    assert max(map(len, shown.splitlines())) <= width
    assert {"confidence", "estimated", "reversed", f"{rule['rule_value']:,.0f}"} <= set(shown.split())
