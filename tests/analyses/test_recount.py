"""`rules --recount`, against brute force and SciPy."""

import duckdb
import pandas as pd
import pytest
from scipy.stats import hypergeom

import liftsql
from tests.oracle import random_baskets, rows_of, subset_counts
from tests.support import COUNTS, SHOP, by_rule

FIRST_HALF, SECOND_HALF = "order_date < '2025-07-01'", "order_date >= '2025-07-01'"


def lines_of(baskets):
    return pd.DataFrame(rows_of(baskets), columns=["basket", "item"])


def holm(p_values):
    adjusted, highest = {}, 0
    for place, rule in enumerate(sorted(p_values, key=p_values.get)):
        adjusted[rule] = highest = max(highest, min(1, (len(p_values) - place) * p_values[rule]))
    return adjusted


@pytest.mark.parametrize("seed", range(8))
def test_equals_brute_force(seed):
    baskets = random_baskets(seed)
    saved = liftsql.rules(lines_of(baskets[::2]), min_count=2, max_length=4, max_consequent=2)
    holdout = baskets[1::2]
    n = subset_counts(holdout, 4)
    counts, p_values = {}, {}
    for (left, right), (direction,) in by_rule(saved, ["direction"]).items():
        both = n[tuple(sorted(left + right))]
        counts[left, right] = (both, n[left], n[right], len(holdout))
        table = (len(holdout), n[left], n[right])
        p_values[left, right] = (
            hypergeom.cdf(both, *table) if direction == "negative" else hypergeom.sf(both - 1, *table)
        )
    found = liftsql.rules(lines_of(holdout), recount=saved, measures="holm_p,significant", alpha=0.2)
    assert by_rule(found) == counts
    assert by_rule(found, ["holm_p", "significant"]) == {
        rule: (pytest.approx(p, rel=1e-6, abs=0), p <= 0.2) for rule, p in holm(p_values).items()
    }
    assert found.attrs["n_confirmed"] == found["significant"].sum()


@pytest.mark.parametrize("ending", ["csv", "json", "parquet", "xlsx"])
def test_on_the_same_data_it_gives_the_saved_rules(tmp_path, ending):
    mined = liftsql.rules(SHOP, min_confidence=0.6)
    liftsql.rules(SHOP, min_confidence=0.6, output=tmp_path / f"rules.{ending}")
    found = liftsql.rules(SHOP, recount=tmp_path / f"rules.{ending}")
    pd.testing.assert_frame_equal(found.drop(columns="significant"), mined.drop(columns="significant"))


def test_a_rule_that_turned_round_or_vanished_stays_and_fails():
    saved = liftsql.rules(lines_of(50 * ["ab", "cd", "ef"]))
    found = liftsql.rules(lines_of(50 * ["a", "b", "cd"]), recount=saved)
    rules = by_rule(found, [*COUNTS, "significant"])
    assert rules[("a",), ("b",)] == (0, 50, 50, 150, False)
    assert rules[("c",), ("d",)] == (50, 50, 50, 150, True)
    assert rules[("e",), ("f",)] == (0, 0, 0, 150, False)
    assert (found.attrs["n_recounted"], found.attrs["n_confirmed"], found.attrs["n_absent"]) == (6, 2, 4)


def test_substitutes_are_tested_for_avoiding_each_other():
    saved = liftsql.discover(SHOP, substitutes=True)
    found = liftsql.rules(SHOP, filter=SECOND_HALF, recount=saved)
    assert by_rule(found, ["direction", "significant"])[("Margarine",), ("Butter",)] == ("negative", True)


def test_the_shops_findings_hold_in_the_second_half(cli, tmp_path):
    cli("discover", SHOP, "--filter", FIRST_HALF, "--output", tmp_path / "found.csv")
    arguments = ("rules", SHOP, "--filter", SECOND_HALF, "--recount", tmp_path / "found.csv")
    outcome = cli(*arguments, "--format", "table")
    assert "saved" in outcome.out.splitlines()[0]
    n_found = len(pd.read_csv(tmp_path / "found.csv"))
    assert n_found >= 5
    assert f"Recounted {n_found} rules" in outcome.err
    assert f"{n_found} significant" in outcome.err
    scripted = duckdb.sql(cli(*arguments, "--sql").out).df()
    assert by_rule(scripted) == by_rule(
        liftsql.rules(SHOP, filter=SECOND_HALF, recount=tmp_path / "found.csv")
    )


def test_rules_without_a_segment_are_counted_in_each():
    saved = liftsql.rules(SHOP, antecedent="Salmon", consequent="Lemons", max_length=2)
    found = liftsql.rules(SHOP, recount=saved, by="store")
    orders = pd.read_csv(SHOP).groupby(["store", "order_id"])["product"].agg(set)
    both = orders.map({"Salmon", "Lemons"}.issubset).groupby("store").sum()
    assert dict(zip(found["store"], found["n_both"], strict=True)) == both.to_dict()


def test_rules_with_a_segment_are_counted_in_their_own():
    saved = liftsql.rules(SHOP, by="store", min_lift=5)
    found = liftsql.rules(SHOP, recount=saved, by="store")
    pd.testing.assert_frame_equal(found.drop(columns="significant"), saved.drop(columns="significant"))
    pooled = liftsql.rules(SHOP, recount=saved)
    assert len(by_rule(pooled)) < len(saved)
    assert set(pooled["n_baskets"]) == {5000}


def test_further_columns_equal_those_of_mining():
    options = {"adjust_for": "basket-size", "customer": "customer_id", "value": "amount", "measures": "lift"}
    mined = liftsql.rules(SHOP, min_lift=9, **options)
    pd.testing.assert_frame_equal(liftsql.rules(SHOP, recount=mined, **options), mined)


def test_thresholds_are_refused():
    with pytest.raises(liftsql.LiftsqlError, match="takes no --min-confidence"):
        liftsql.rules(SHOP, recount="rules.csv", min_confidence=0.5)
