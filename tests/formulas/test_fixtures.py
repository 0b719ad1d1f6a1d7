"""The fixtures hold what their README says, and their generator writes them."""

import runpy
from pathlib import Path

import pandas as pd
import pytest

FIXTURES = Path(__file__).resolve().parents[2] / "fixtures"


def read(path):
    return pd.read_parquet(path) if path.suffix == ".parquet" else pd.read_csv(path)


def counts(lines, antecedent, consequent, basket="basket", item="item"):
    def holding(name):
        return set(lines.loc[lines[item] == name, basket])

    left, right = set.intersection(*map(holding, antecedent)), holding(consequent)
    return len(left & right), len(left), len(right), lines[basket].nunique()


def confidence_and_lift(orders, antecedent, consequent):
    both, x, y, n = counts(orders, antecedent, consequent, "order_id", "product")
    return both / x, both * n / (x * y)


@pytest.fixture(scope="module")
def orders():
    return read(FIXTURES / "shop" / "orders.csv")


@pytest.mark.parametrize(
    ("file", "antecedent", "consequent", "expected"),
    [
        ("game_video.csv", "game", "video", (4000, 6000, 7500, 10000)),
        ("diapers_beer.parquet", "diapers", "beer", (10000, 20000, 30000, 500000)),
        ("xyz.csv", "X", "Y", (2, 4, 2, 8)),
        ("xyz.csv", "X", "Z", (3, 4, 7, 8)),
        ("simpson.csv", "hdtv", "exercise machine", (99, 180, 153, 300)),
    ],
)
def test_textbook_counts(file, antecedent, consequent, expected):
    assert counts(read(FIXTURES / file), [antecedent], consequent) == expected


def test_simpson_groups():
    groups = read(FIXTURES / "simpson.csv").groupby("group")
    assert {name: counts(lines, ["hdtv"], "exercise machine") for name, lines in groups} == {
        "students": (1, 10, 5, 44),
        "working adults": (98, 170, 148, 256),
    }


def test_shop_bundles(orders):
    pairs = {
        "Spaghetti": "Pasta sauce",
        "Burgers": "Burger buns",
        "Diapers": "Baby wipes",
        "Gin": "Tonic water",
    }
    assert all(confidence_and_lift(orders, [first], second)[1] > 5 for first, second in pairs.items())
    triple, *shorter = (
        confidence_and_lift(orders, antecedent, "Salsa")[0]
        for antecedent in (["Tortillas", "Minced beef"], ["Tortillas"], ["Minced beef"])
    )
    assert triple > 1.5 * max(shorter)


def test_shop_substitutes_and_misleading_rule(orders):
    assert confidence_and_lift(orders, ["Butter"], "Margarine")[1] < 0.2
    confidence, lift = confidence_and_lift(orders, ["Green tea"], "Whole milk")
    assert confidence > 0.5
    assert lift < 0.8


def test_shop_rule_of_one_store(orders):
    by_store = {
        s: confidence_and_lift(lines, ["Salmon"], "Lemons")[0] for s, lines in orders.groupby("store")
    }
    assert by_store.pop("Harbour") > 0.7
    assert max(by_store.values()) < 0.1


def test_generator_writes_the_committed_data(tmp_path):
    runpy.run_path(str(FIXTURES / "generate.py"))["write_all"](tmp_path)
    written = list(tmp_path.rglob("*.*"))
    assert written
    for path in written:
        assert read(path).equals(read(FIXTURES / path.relative_to(tmp_path))), path.name
