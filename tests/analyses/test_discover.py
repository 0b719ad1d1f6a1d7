"""`discover` finds what is real and nothing else."""

import numpy as np
import pandas as pd
import pytest

import liftsql
from benchmarks.discover import NULLS, null_data
from liftsql.contingency import SIDES
from liftsql.count import itemsets
from tests.contract.test_discover import as_findings, assert_same_findings
from tests.finding_oracle import Shop, planted_baskets
from tests.oracle import rows_of
from tests.simulations import (
    CHAIN,
    chained_items,
    independent_items,
    lines_of,
    plant,
    shop_with_planted_pairs,
)
from tests.support import FIXTURES, SHOP, by_rule, public_data


def itemsets_of(frame):
    """Each row's items, the related ones included."""
    return [
        tuple(sorted([*left, *right, *related]))
        for (left, right), (related,) in by_rule(frame, ["related"]).items()
    ]


def test_planted_pairs_and_nothing_else():
    cells, pairs = shop_with_planted_pairs(0)
    assert sorted(itemsets_of(liftsql.discover(lines_of(cells)))) == pairs


def test_a_planted_triple_is_found_and_a_pair_with_a_bestseller_is_not():
    cells = independent_items(1, 30_000, 8, gamma_shape=1.5)
    plant(cells, [20, 21, 22], 0.01, seed=2)
    plant(cells, [90, 91], 0.05, seed=3)
    found = itemsets_of(liftsql.discover(lines_of(cells)))
    assert (90, 91) in found
    assert [items for items in found if len(items) == 3] == [(20, 21, 22)]


@pytest.mark.parametrize("gamma_shape", [None, 1.5])
@pytest.mark.parametrize("mean_size", [2, 8])
@pytest.mark.parametrize("substitutes", [False, True])
def test_independent_items_give_no_finding(mean_size, gamma_shape, substitutes):
    lines = lines_of(independent_items(0, 5000, mean_size, gamma_shape=gamma_shape))
    found = liftsql.discover(lines, substitutes=substitutes)
    assert found.empty
    assert found.attrs["why_empty"].startswith("Found no")


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("null", NULLS)
def test_real_baskets_with_their_items_traded_give_no_finding(null, seed):
    public_data("journey.parquet")
    assert liftsql.discover(null_data(null, seed)).empty


@pytest.mark.parametrize("seed", range(3))
def test_a_chain_gives_its_links_and_not_its_ends(seed):
    found = by_rule(liftsql.discover(lines_of(chained_items(seed))))
    assert {frozenset(left + right) for left, right in found} == {frozenset(CHAIN[:2]), frozenset(CHAIN[1:])}


def test_pasta_goes_with_its_sauce_on_the_journey():
    catalog = public_data("journey_products.parquet")
    found = liftsql.discover(public_data("journey.parquet"), catalog=catalog, item="product_category", top=5)
    assert any({"DRY NOODLES/PASTA", "PASTA SAUCE"} <= set(items) for items in itemsets_of(found))


def test_the_journeys_substitutes_lie_within_many_categories():
    category = pd.read_parquet(public_data("journey_products.parquet")).set_index("product_id")
    found = liftsql.discover(public_data("journey.parquet"), substitutes=True)
    left, right = (category.loc[found[side].str[0], "product_category"].to_numpy() for side in SIDES)
    assert (left == right).sum() >= 17
    assert len(set(left[left == right])) >= 5


def test_giant_baskets_raise_the_floor_for_triples_in_place_of_flooding(monkeypatch):
    monkeypatch.setattr("liftsql.analyses.findings.MOST_PAIRS_EXTENDED", 500)
    cells = independent_items(0, 5000, 2)
    cells[:12] = np.random.default_rng(0).random((12, 100)) < 0.9
    found = liftsql.discover(lines_of(cells))
    together = np.triu(cells.T.astype(int) @ cells.astype(int), 1)
    floor = found.attrs["longer_min_count"]
    assert (together >= floor).sum() <= 500 < (together >= floor - 1).sum()


def test_significance_is_corrected_for_the_search_and_not_for_the_survivors():
    rng = np.random.default_rng(0)
    rows = [(basket, 0) for basket in range(10_000)]
    rows += [(basket, item) for item in range(1, 1001) for basket in rng.choice(10_000, 10, replace=False)]
    found = liftsql.rules(pd.DataFrame(rows, columns=["basket", "item"]), min_count=2, exclude=0)
    assert len(found) > 20
    assert (found["p_value"] < 0.05 / len(found)).all()
    assert not found["significant"].any()


def test_the_textbook_rules():
    assert ("beer", "diapers") in itemsets_of(liftsql.discover(FIXTURES / "diapers_beer.parquet"))
    assert ("game", "video") not in itemsets_of(liftsql.discover(FIXTURES / "game_video.csv"))


@pytest.mark.parametrize("substitutes", [False, True])
def test_repeated_lines_change_no_finding(substitutes):
    lines = pd.read_csv(SHOP).drop_duplicates(["order_id", "product"])
    clean, repeated = (
        as_findings(liftsql.discover(rows, substitutes=substitutes))
        for rows in (lines, pd.concat([lines, lines[::3]]))
    )
    assert clean
    assert_same_findings(repeated, clean)


def test_a_constraint_on_a_rare_item_takes_one_search_for_pairs(monkeypatch):
    cells = independent_items(0, 20_000, 4)
    cells[:, 90] = False
    cells[:100, [90, 91]] = True
    lengths = []

    def count_itemsets(job, coded, search):
        lengths.append(search.max_length)
        return itemsets.count_itemsets(job, coded, search)

    monkeypatch.setattr("liftsql.analyses.findings.count_itemsets", count_itemsets)
    assert itemsets_of(liftsql.discover(lines_of(cells), antecedent=90)) == [(90, 91)]
    assert lengths == [2, 3]


def test_baskets_of_one_size():
    assert len(liftsql.discover(public_data("mushroom.parquet"))) == 20


def test_the_shops_planted_rules_are_its_findings():
    assert set(itemsets_of(liftsql.discover(SHOP))) >= {
        ("Pasta sauce", "Spaghetti"),
        ("Burger buns", "Burgers"),
        ("Baby wipes", "Diapers"),
        ("Gin", "Tonic water"),
        ("Minced beef", "Salsa", "Tortillas"),
    }
    assert ("Butter", "Margarine") in itemsets_of(liftsql.discover(SHOP, substitutes=True))


@pytest.mark.parametrize(("substitutes", "kept"), [(False, "Gin"), (True, "Butter")])
def test_a_family_drops_findings_within_it_and_substitutes_outside_it(substitutes, kept):
    catalog = pd.DataFrame(
        {"product": ["Butter", "Margarine", "Diapers", "Baby wipes"], "range": ["fat", "fat", "baby", "baby"]}
    )
    found = itemsets_of(liftsql.discover(SHOP, catalog=catalog, family="range", substitutes=substitutes))
    assert any(kept in items for items in found)
    assert ("Baby wipes", "Diapers") not in found
    assert not substitutes or found == [("Butter", "Margarine")]


def test_variants_of_one_product_are_pointed_out_and_can_be_left_out():
    baskets = 40 * [["red tea cup", "blue tea cup"], ["big gift bag", "small gift bag"], ["gin", "tonic"]]
    assert "2 of these findings link variants" in " ".join(liftsql.discover(baskets).attrs["notes"])
    assert itemsets_of(liftsql.discover(baskets, family="similar-names")) == [("gin", "tonic")]


def test_one_customers_habit_is_no_finding():
    cells = independent_items(4, 4000, 4)
    cells[:60, [90, 91]] = cells[60:120, [92, 93]] = True
    lines = lines_of(cells)
    lines["buyer"] = lines["basket"].clip(lower=59)
    assert sorted(itemsets_of(liftsql.discover(lines[["basket", "item"]]))) == [(90, 91), (92, 93)]
    assert itemsets_of(liftsql.discover(lines)) == [(92, 93)]
    assert liftsql.discover(lines, customer="buyer", min_customers=500).empty


def test_a_stratum_that_explains_a_pair_removes_it():
    cells = independent_items(5, 6000, 4)
    cells[:1000, [90, 91]] = np.random.default_rng(6).random((1000, 2)) < 0.4
    lines = lines_of(cells)
    lines["season"] = np.where(lines["basket"] < 1000, "summer", "winter")
    assert itemsets_of(liftsql.discover(lines)) == [(90, 91)]
    assert liftsql.discover(lines, adjust_for="season").empty


def test_segments_share_alpha_and_are_otherwise_separate_runs():
    parts = {"north": planted_baskets(1), "south": planted_baskets(2)}
    rows = [(*row, name) for name, baskets in parts.items() for row in rows_of(baskets)]
    found = liftsql.discover(
        pd.DataFrame(rows, columns=["basket", "item", "shop"]), basket="basket", by="shop", top=3
    )
    for name, baskets in parts.items():
        shop = Shop(baskets, max_length=2, alpha=0.025)
        shop.support_scale = 2 * 14 * 13 / sum(len(rows_of(part)) ** 2 for part in parts.values())
        expected = shop.findings(3)
        assert_same_findings(as_findings(found[found["shop"] == name]), expected)


def test_findings_read_as_sentences(cli):
    shown = " ".join(cli("discover", FIXTURES / "diapers_beer.parquet", "--format", "table").out.split())
    assert "50% of baskets with diapers have beer, where basket size alone would give 25%." in shown
