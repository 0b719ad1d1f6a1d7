"""What the report says and does, in a real browser."""
# ruff: noqa: RUF001

import datetime
import random

import pandas as pd
import pytest

import liftsql
from liftsql.write.report import table
from tests.support import FIXTURES, SHOP
from tests.write.report.pages import cells, in_pairs, tips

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


def test_discover_tells_the_planted_findings_without_scripts(open_report):
    page = open_report(SHOP, "discover", scripts=False)
    found = page.locator("#findings h3").all_text_contents()
    assert found[0] == "Pasta sauce → Spaghetti" and "Gin → Tonic water" in found
    orders = pd.read_csv(SHOP).groupby("product")["order_id"].agg(set)
    both = len(orders["Pasta sauce"] & orders["Spaghetti"])
    sentence = f"{both / len(orders['Pasta sauce']):.0%} of baskets with Pasta sauce have Spaghetti"
    assert sentence in page.inner_text("#findings")
    assert page.locator("figure.wide > svg").count() == 3
    assert {tip.split("\n")[0] for tip in tips(page, "network")} >= {*found, "Gin"}
    assert "gave 5,000 baskets" in page.inner_text("#audit")
    assert page.inner_text("#command pre").startswith("liftsql discover ")


def test_the_heat_map_allows_for_basket_size(open_report):
    rng, items = random.Random(1), [f"item {number}" for number in range(16)]
    baskets = [set(rng.sample(items, rng.choice([1, 1, 1, 12]))) for _ in range(2000)]
    page = open_report([sorted(basket) for basket in baskets], max_length=2)
    shown = tips(page, "heat-map")
    assert len(shown) == 16 * 15
    large = [basket for basket in baskets if len(basket) == 12]
    for tip in shown:
        one, other = tip.split("\n")[0].split(" and ")
        n_both, n_one, n_other = (
            sum(wanted <= basket for basket in large) for wanted in ({one, other}, {one}, {other})
        )
        # Beside one item of twelve, there are eleven places for the other. The plain lift is about 2.4.
        expected = n_one * n_other / len(large) * 11 / 12
        assert f"in {n_both} baskets" in tip
        assert float(tip.split("lift ")[1].rstrip(".")) == pytest.approx(n_both / expected, abs=0.006)


def test_a_misleading_rule_is_marked_and_opens_its_table(open_report):
    page = open_report(FIXTURES / "game_video.csv", min_confidence=0.6)
    assert "67% of baskets with game have video, against 75%" in page.inner_text("#misleading")
    assert cells(page, "note") == ["misleading"]
    page.hover("#confidence .wide .role-mark > [aria-label]")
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
    assert page.inner_text("#count").startswith("No row matches · search: “caviar”")
    page.fill("#search", "")
    page.select_option("[data-filters=note]", "misleading")
    n_misleading = ((rules["confidence"] >= 0.5) & (rules["lift"] < 1)).sum()
    assert page.inner_text("#count").startswith(f"Rows 1–20 of {n_misleading} · Note: misleading")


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
    assert f"of the {len(liftsql.rules(SHOP)):,} rules" in page.inner_text("#left-out")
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
    assert set(page.locator("#heat-map .wide .role-axis-label text").all_text_contents()) >= set(NAMES[2:])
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
    assert page.locator("figure.wide > svg").count() == 3


def test_labels_are_shown_and_ids_are_found(open_report):
    source = in_pairs([11, 12, 13, 14])
    page = open_report(
        source.assign(name=source["item"].map({11: "Mug", 12: "Tea", 13: "Mug", 14: "Ink"})), label="name"
    )
    page.fill("#search", "14")
    assert sorted(cells(page, "antecedent")) == ["Ink", "Mug (13)"]
    assert {"Mug (11)", "Mug (13)"} <= set(page.locator("#heat-map text").all_text_contents())


def test_segments(open_report):
    page = open_report(SHOP, "discover", by="store", value="amount", customer="customer_id")
    assert page.locator(".segment summary b").all_text_contents() == sorted(
        pd.read_csv(SHOP)["store"].unique()
    )
    page.fill("#search", "salmon")
    assert cells(page, "segment") == ["Harbour"] and cells(page, "rule_value") != ["–"]
    page.select_option("[data-filters=segment]", "Station")
    assert cells(page, "segment") == []


def test_substitutes(open_report):
    page = open_report(SHOP, "discover", substitutes=True)
    assert page.inner_text("h1") == "What is seldom bought together"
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


def test_figures_are_rounded_once(open_report):
    """Five digits of these lifts end in 5, and rounding those again goes the wrong way."""
    for counts, lift in (((40, 73, 40, 1110), "15.21"), ((40, 197, 40, 3742), "18.99")):
        n_both, n_a, n_b, n_baskets = counts
        baskets = [["a", "b"]] * n_both + [["a"]] * (n_a - n_both) + [["c"]] * (n_baskets - n_a)
        assert f"{n_both * n_baskets / n_a / n_b:.4f}" in ("15.2055", "18.9949")
        assert cells(open_report(baskets), "lift") == [lift, lift]


def test_a_name_of_several_words_finds_that_product(open_report):
    page = open_report(in_pairs(["butter milk", "yogurt", "butter", "whole milk"]))
    for typed in ("butter milk", '"Butter  milk"', "“butter milk”", '"butter mi', "yogurt butter milk"):
        page.fill("#search", typed)
        assert sorted(cells(page, "antecedent")) == ["butter milk", "yogurt"], typed
    for typed in ("butter whole milk", "butter, whole"):
        page.fill("#search", typed)
        assert sorted(cells(page, "antecedent")) == ["butter", "whole milk"], typed


def test_a_table_that_is_cut_keeps_the_most_negative_rules_and_counts_the_rest(open_report, monkeypatch):
    monkeypatch.setattr(table, "MOST_ROWS", 5)
    monkeypatch.setattr(table, "MOST_NEGATIVE", 3)
    page, rules = open_report(SHOP), liftsql.rules(SHOP)
    for _ in range(2):
        page.click("th[data-column=lift]")
    lowest = sorted(rules["lift"])[:3]
    assert [*map(float, cells(page, "lift")[:3])] == pytest.approx(lowest, abs=0.0006)
    misleading = (rules["confidence"] >= 0.5) & (rules["lift"] < 1)
    n_left_out = ((rules["lift"] < 1) & (rules["lift"] > lowest[-1]) & ~misleading).sum()
    assert any(f"leaves out {n_left_out + tie} negative" in page.inner_text("#left-out") for tie in (0, 1))


def test_money_and_notes_are_explained(open_report):
    page = open_report(SHOP, value="amount", min_confidence=0.5)
    explained = page.locator("#definitions dt").all_text_contents()
    assert set(page.locator("#rule-table > thead th").all_text_contents()) < set(explained)
    assert {"Sales", "Average basket", "Extra sales", "misleading", "may be chance"} <= set(explained)
    assert "don't add these up" in page.inner_text("#definitions")


def test_each_mark_and_share_names_its_segment(open_report):
    pairs = in_pairs(["a", "b", "c", "d"])
    alone = pd.DataFrame({"basket": range(7), "item": "a", "store": "West"})
    source = pd.concat(
        [pairs.assign(store="North"), in_pairs(["a", "b", "e", "f"]).assign(store="South"), alone]
    )
    page = open_report(source, basket=["basket", "store"], by="store", scripts=False)
    assert page.locator("#network .key small").all_inner_texts() == ["North; South", "North", "South"]
    assert {"A", "B", "C"} <= set(page.locator("#network .wide text").all_text_contents())
    assert {"North", "South"} <= set(page.locator("#confidence .wide text").all_text_contents())
    assert "against 50% of the baskets in North" in page.text_content("#findings")
    assert "all baskets" not in page.text_content("main").lower()
    assert "No finding in 1 segment: West (7 baskets)." in page.inner_text("#quiet")


def test_what_changed(open_report):
    page = open_report(SHOP, "compare", by="store", before="Station", after="Harbour")
    assert page.inner_text("h1") == "What changed from Station to Harbour"
    assert page.locator("#changed-rules h3").all_text_contents() == ["Salmon → Lemons"]
    assert "In Harbour, 75% of baskets with Salmon have Lemons" in page.inner_text("#changed-rules")
    page.locator("tr.rule").first.click()
    orders = pd.read_csv(SHOP).groupby(["store", "product"])["order_id"].agg(set)
    for place, store in enumerate(["Station", "Harbour"]):
        counts = page.locator(".counts").nth(place)
        assert f"Baskets in {store}" in counts.inner_text()
        assert counts.locator("b").first.inner_text() == str(
            len(orders[store, "Salmon"] & orders[store, "Lemons"])
        )


def test_items_that_changed(open_report):
    items = ["tea"] * 300 + ["ice"] * 100 + ["tea"] * 100 + ["ice"] * 200 + ["<b>soda"] * 100
    source = pd.DataFrame(
        {"basket": range(800), "item": items, "season": ["winter"] * 400 + ["summer"] * 400}
    )
    page = open_report(source, "compare", by="season", before="winter", after="summer")
    said = page.inner_text("#changed-items")
    assert "In summer, 25% of baskets have tea, against 75% in winter." in said
    assert "<b>soda is sold only in summer" in said
    page.select_option("[data-filters=change]", "less common")
    assert cells(page, "consequent") == ["tea"]


def test_no_change(open_report):
    source = pd.concat([in_pairs(["a", "b"]).assign(year=year) for year in (1, 2)])
    page = open_report(source, "compare", basket="basket", by="year", before=1, after=2)
    assert "No change" in page.inner_text("#changed-rules")
