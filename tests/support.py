"""Small helpers that several test files use."""

import os
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[1]
FIXTURES = ROOT / "fixtures"
SHOP = FIXTURES / "shop" / "orders.csv"
PUBLIC_DATA = ROOT.parent / "shared" / "data"
COUNTS = ["n_both", "n_antecedent", "n_consequent", "n_baskets"]


def public_data(name):
    """A public data set from beside the checkout; the test is skipped without it."""
    if not (PUBLIC_DATA / name).exists():
        pytest.skip(f"../shared/data/{name} is absent")
    return PUBLIC_DATA / name


def by_rule(frame, columns=COUNTS):
    """A table of rules as {(antecedent, consequent): values}, checking that no rule comes twice."""
    found = {
        (tuple(row["antecedent"]), tuple(row["consequent"])): tuple(row[column] for column in columns)
        for row in frame.to_dict("records")
    }
    assert len(found) == len(frame)
    return found


def by_itemset(frame):
    found = dict(zip(map(tuple, frame["items"]), frame["n"], strict=True))
    assert len(found) == len(frame)
    return found


def missing(reason):
    """Skip a test for want of a server or a tool, unless this run must have them all."""
    if os.environ.get("LIFTSQL_REQUIRE_ENGINES"):
        pytest.fail(reason, pytrace=False)
    pytest.skip(reason)
