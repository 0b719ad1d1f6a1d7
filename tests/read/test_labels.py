"""Labels that are guessed, joined or shared, in each door and in what people read."""

import html

import duckdb
import pandas as pd
import pytest
from openpyxl import load_workbook

import liftsql
from liftsql import LiftsqlError
from tests.macros.calling import macro
from tests.read.reading import DATA, needs_data, read

NAMES = {1: "Milk", 2: "Milk", 3: "Figs", 4: "Tea"}
BASKETS = [[1, 2]] * 30 + [[1, 3]] * 5 + [[3, 4]] * 30 + [[4]] * 35
LINES = pd.DataFrame(
    [(number, item, NAMES[item], "big") for number, items in enumerate(BASKETS) for item in items],
    columns=["basket", "item", "name", "size"],
)


@pytest.fixture(scope="module")
def con():
    with duckdb.connect() as con:
        con.register("lines", LINES)
        liftsql.register(con)
        yield con


@pytest.mark.parametrize(
    ("source_has", "catalog_has", "label"),
    [
        ([], ["brand", "product_category", "product_type"], "product_type"),
        ([], ["type", "sub_category", "title"], "title"),
        ([], ["type", "sub_category"], "sub_category"),
        (["description"], ["product_type"], "description"),
        ([], ["department"], None),
    ],
)
def test_a_label_is_found(source_has, catalog_has, label):
    source = pd.DataFrame({"order_id": [1, 1], "product_id": [7, 8]} | {name: name for name in source_has})
    catalog = pd.DataFrame({"product_id": [7, 8]} | {name: name for name in catalog_has})
    assert read(source, catalog=catalog).labels.get(7) == label


def test_every_output_for_people_tells_items_apart(tmp_path):
    options = {"source": LINES, "label": "name"}
    texts = [
        liftsql.rules(**options, format="table"),
        liftsql.discover(**options, format="table"),
        liftsql.explain(**options, antecedent="Milk (2)", consequent="milk (1)", format="table"),
    ]
    liftsql.rules(**options, output=tmp_path / "rules.html")
    texts.append(html.unescape((tmp_path / "rules.html").read_text(encoding="utf-8")))
    liftsql.rules(**options, output=tmp_path / "rules.xlsx")
    texts.append(str(list(load_workbook(tmp_path / "rules.xlsx").active.values)))
    for text in map(" ".join, map(str.split, texts)):
        assert "Milk (1)" in text and "Milk (2)" in text and "Figs (3)" not in text
    assert "Milk (1) (35.0%)" in liftsql.audit(**options, format="csv")


def test_a_macro_joins_labels_and_takes_one_as_it_is_shown(con):
    options = {"label": ["size", "name"], "antecedent": "big Milk (2)"}
    found = macro(con, "rules", source="lines", **options)
    assert found["antecedent_label"].to_pylist() == [["big Milk (2)"]]
    assert found["consequent_label"].to_pylist() == [["big Milk (1)"]]
    assert list(map(list, liftsql.rules(LINES, **options).consequent_label)) == [["big Milk (1)"]]


def test_a_shared_label_names_no_one_item_unless_the_saved_rules_have_only_one():
    with pytest.raises(LiftsqlError, match="could be '1', '2'"):
        liftsql.rules(LINES, label="name", antecedent="Milk")
    saved = liftsql.rules(LINES[LINES.basket >= 29], label="name", min_count=2, antecedent="Milk (1)")
    offers = liftsql.recommend(rules=saved, holding="Milk", min_lift=0)
    assert (list(offers.item_label), list(offers.antecedent_label[0])) == (["Figs"], ["Milk (1)"])


def test_tracked_counts_keep_joined_labels(con):
    liftsql.track("lines", con=con, by="size", label=["name", "size"], output_table="kept")
    shown = {label for labels in liftsql.rules("kept", con=con).antecedent_label for label in labels}
    assert shown == {"Milk big (1)", "Milk big (2)", "Figs big", "Tea big"}


@needs_data
def test_the_journeys_products_have_names_with_no_flags():
    found = liftsql.rules(DATA / "journey.parquet", catalog=DATA / "journey_products.parquet", min_count=500)
    labels = {
        items[0]: names[0] for items, names in zip(found.antecedent, found.antecedent_label, strict=True)
    }
    assert len(set(labels.values())) == len(labels)
    assert sum(label.startswith("FLUID MILK WHITE ONLY (") for label in labels.values()) > 1
