"""The report in a real browser."""

import datetime
import random

import pandas as pd
import pytest

import liftsql
from liftsql.write.report import table
from tests import oracle
from tests.support import FIXTURES, SHOP, public_data

NAMES = [
    "</script><script>alert(1)</script>",
    "<img src=x onerror=alert(1)>",
    "<!--",
    "{{ 7 * 7 }}",
    "a\" onload='x' &amp;",
    "__proto__",
    "constructor",
    "datum.x [0] \\",
    "Crème brûlée 😀",
    "$rules",
]


def cells(page, column):
    names = page.locator("#rule-table > thead th").evaluate_all("all => all.map(th => th.dataset.column)")
    return page.locator(f"tr.rule > td:nth-child({names.index(column) + 1})").all_text_contents()


def tips(page, section):
    return page.locator(f"#{section} .role-mark > [aria-label]").evaluate_all(
        "all => all.map(m => m.ariaLabel)"
    )


def in_pairs(items):
    """Baskets in which each item goes with its neighbour, and with nothing else."""
    baskets = [items[first : first + 2] for first in range(0, len(items), 2)] * 40
    return pd.DataFrame(oracle.rows_of(baskets), columns=["basket", "item"])


def test_discover_tells_the_planted_findings_without_scripts(open_report):
    page = open_report(SHOP, "discover", scripts=False)
    found = page.locator("#findings h3").all_text_contents()
    assert found[0] == "Pasta sauce → Spaghetti" and "Gin → Tonic water" in found
    orders = pd.read_csv(SHOP).groupby("product")["order_id"].agg(set)
    both = len(orders["Pasta sauce"] & orders["Spaghetti"])
    sentence = f"{both / len(orders['Pasta sauce']):.0%} of baskets with Pasta sauce have Spaghetti"
    assert sentence in page.inner_text("#findings")
    assert page.locator("figure > svg").count() == 3
    assert {tip.split("\n")[0] for tip in tips(page, "network")} >= {*found, "Gin"}
    assert "gave 5,000 baskets" in page.inner_text("#audit")
    assert page.inner_text("#command pre").startswith("liftsql discover ")


def test_the_heat_map_counts_pairs_that_are_no_rule(open_report):
    page = open_report(SHOP, "discover")
    orders = pd.read_csv(SHOP).groupby("product")["order_id"].agg(set)
    shown = tips(page, "heat-map")
    assert len(shown) > 50
    for tip in shown:
        one, other = (orders[name] for name in tip.split("\n")[0].split(" and "))
        assert f"in {len(one & other)} basket" in tip
        lift = len(one & other) * 5000 / len(one) / len(other)
        assert float(tip.split("Lift ")[1].rstrip(".")) == pytest.approx(lift, abs=0.006)


def test_a_misleading_rule_is_marked_and_opens_its_table(open_report):
    page = open_report(FIXTURES / "game_video.csv", min_confidence=0.6)
    assert "67% of baskets with game have video, against 75%" in page.inner_text("#misleading")
    assert cells(page, "note") == ["misleading"]
    page.hover("#confidence .role-mark > [aria-label]")
    assert "game → video" in page.inner_text("#tip") and "misleading" in page.inner_text("#tip")
    page.click("tr.rule")
    assert page.locator(".counts b").all_text_contents() == ["4,000", "2,000", "3,500", "500"]
    chance = [f"chance: {count:,}" for count in (4500, 1500, 3000, 1000)]
    assert page.locator(".counts small").all_text_contents() == chance
    page.press("tr.rule", "Enter")
    assert page.locator(".counts").count() == 0


def test_search_sort_and_pages(open_report):
    page, rules = open_report(SHOP), liftsql.rules(SHOP)
    assert not any("Whole milk" in title for title in page.locator("ol.findings h3").all_text_contents()[:5])
    page.click("th[data-column=n_both]")
    counts = [f"{count:,}" for count in sorted(rules["n_both"], reverse=True)]
    assert cells(page, "n_both") == counts[:20]
    page.click("#next")
    assert cells(page, "n_both") == counts[20:40]
    page.click("th[data-column=n_both]")
    assert cells(page, "n_both") == counts[::-1][:20]
    page.click("th[data-column=consequent]")
    assert cells(page, "consequent")[0] == min(side[0] for side in rules["consequent"])

    page.fill("#search", "SALSA tortil")
    items = [{*left, *right} for left, right in zip(rules["antecedent"], rules["consequent"], strict=True)]
    assert len(cells(page, "lift")) == sum({"Salsa", "Tortillas"} <= each for each in items) > 0
    page.fill("#search", "caviar")
    assert page.inner_text("#count") == "No rule matches."
    page.fill("#search", "")
    page.select_option("[data-filters=note]", "misleading")
    n_misleading = ((rules["confidence"] >= 0.5) & (rules["lift"] < 1)).sum()
    assert page.inner_text("#count").endswith(f" of {n_misleading}")


def test_a_hundred_thousand_rules(open_report, tmp_path):
    rng = random.Random(0)
    baskets = [[f"item {item:03}" for item in rng.sample(range(320), 80)] for _ in range(200)]
    page = open_report(baskets, min_count=1, max_length=2, top=100_000)
    rules = liftsql.rules(baskets, min_count=1, max_length=2, top=100_000)
    assert page.inner_text("#count").endswith(" of 100,000")
    page.click("th[data-column=lift]")
    assert float(cells(page, "lift")[0]) == pytest.approx(rules["lift"].max(), abs=0.006)
    (left,), (right,), n_both = rules.iloc[-1][["antecedent", "consequent", "n_both"]]
    page.fill("#search", f"{left} {right}")
    page.locator("tr.rule").first.click()
    assert page.locator(".counts b").first.inner_text() == str(n_both)
    # What keeps it quick: few elements, in a file that can be mailed.
    assert page.locator("*").count() < 5000
    assert (tmp_path / "report.html").stat().st_size < 3_000_000


def test_a_table_that_is_cut_says_so_and_keeps_the_misleading_rules(open_report, monkeypatch):
    monkeypatch.setattr(table, "MOST_ROWS", 5)
    page = open_report(SHOP)
    assert f"of the {len(liftsql.rules(SHOP)):,} rules" in page.inner_text("#rules .lead")
    page.fill("#search", "green tea misleading")
    assert "Green tea" in cells(page, "antecedent")


def test_a_table_that_is_cut_keeps_the_first_rules_of_every_segment(open_report, monkeypatch):
    monkeypatch.setattr(table, "MOST_ROWS", 6)
    options = {"by": "store", "consequent": "Bread", "min_lift": 1, "measures": "lift", "sort": "lift:asc"}
    page = open_report(SHOP, **options)
    for store, rules in liftsql.rules(SHOP, **options).groupby("store"):
        page.select_option("[data-filters=segment]", store)
        assert cells(page, "antecedent")[:2] == [side[0] for side in rules["antecedent"][:2]]


def test_names_stay_text(open_report):
    source = in_pairs(NAMES).assign(**{NAMES[1]: NAMES[0]})
    page = open_report(source, basket="basket", item="item", by=NAMES[1])
    assert sorted(cells(page, "antecedent")) == sorted(NAMES)
    assert set(cells(page, "segment")) == {NAMES[0]}
    assert set(tips(page, "network")) >= set(NAMES)
    assert set(page.locator("#heat-map .role-axis-label text").all_text_contents()) >= set(NAMES[2:])
    assert all(name in page.inner_text("#findings") for name in NAMES)
    page.fill("#search", "creme brulee")
    page.locator("tr.rule").first.click()
    assert NAMES[8] in page.inner_text(".counts")
    assert page.locator("img").count() == 0 and page.locator("script").count() == 3


@pytest.mark.parametrize(
    "items",
    [
        [1, 2, -3, 2**60],
        [datetime.date(2025, 1, day) for day in range(1, 5)],
        ["a\0b", "c\x1b\nd", "e\uffff", "f"],
    ],
    ids=["integers", "dates", "control codes"],
)
def test_items_of_other_kinds(open_report, items):
    page = open_report(in_pairs(items), "discover")
    assert page.locator("#findings h3").count() == 2
    assert page.locator("figure > svg").count() == 3


def test_labels_are_shown_and_ids_are_found(open_report):
    source = in_pairs([11, 12, 13, 14])
    page = open_report(
        source.assign(name=source["item"].map({11: "Mug", 12: "Tea", 13: "Mug", 14: "Ink"})), label="name"
    )
    page.fill("#search", "14")
    assert sorted(cells(page, "antecedent")) == ["Ink", "Mug"]
    assert {"Mug (11)", "Mug (13)"} <= set(page.locator("#heat-map text").all_text_contents())


def test_segments(open_report):
    page = open_report(SHOP, "discover", by="store", value="amount", customer="customer_id")
    assert page.locator(".segment summary b").all_text_contents() == sorted(
        pd.read_csv(SHOP)["store"].unique()
    )
    page.fill("#search", "salmon")
    assert cells(page, "segment") == ["Harbour"] and cells(page, "rule_value") != ["–"]  # noqa: RUF001
    page.select_option("[data-filters=segment]", "Station")
    assert cells(page, "segment") == []


def test_substitutes(open_report):
    page = open_report(SHOP, "discover", substitutes=True)
    assert page.inner_text("h1") == "What is bought instead"
    assert "Margarine or Butter" in page.locator("#findings h3").all_text_contents()


def test_a_reversed_rule_is_no_finding(open_report):
    page = open_report(FIXTURES / "simpson.csv", adjust_for="group", antecedent="hdtv", measures="all")
    assert cells(page, "note") == ["reversed"]
    assert page.locator("ol.findings").count() == 0


def test_recounted_rules_that_no_basket_holds(open_report):
    saved = liftsql.rules(in_pairs(["a", "b", "c", "d"]))
    page = open_report(in_pairs(["a", "b", "x", "y"]), recount=saved, measures="conviction")
    assert sorted(cells(page, "note")) == ["", "", "never together", "never together"]
    assert "∞" in cells(page, "conviction")


def test_no_rules(open_report):
    page = open_report([["a"], ["b"]])
    assert liftsql.rules([["a"], ["b"]]).attrs["why_empty"] in page.inner_text("#findings")
    assert page.locator("figure").count() == 0


@pytest.mark.parametrize(("data", "item"), [("groceries", "whole milk"), ("online_retail", "TEACUP")])
def test_public_data_fits_a_phone(open_report, data, item):
    page = open_report(public_data(f"{data}.parquet"))
    assert item in page.inner_text("#findings")
    page.set_viewport_size({"width": 390, "height": 800})
    assert page.evaluate("document.documentElement.scrollWidth") == 390
