"""A job within its limits is exact, however it is cut up; one past them is refused."""

import random

import pandas as pd
import pytest

import liftsql
from liftsql.count.bitmaps import live, steps
from tests import oracle
from tests.contract.test_oracle import random_options
from tests.support import SHOP, by_itemset, by_rule, public_data


@pytest.mark.parametrize("seed", range(0, 24, 2))
def test_a_job_in_many_parts_with_crowded_buckets_equals_brute_force(monkeypatch, seed):
    monkeypatch.setattr(live, "MOST_BYTES_PER_PART", 10_000)
    monkeypatch.setattr(live, "FEW_PARTS", 99)
    monkeypatch.setattr(live, "PAIRS_PER_ROUND", 700)
    monkeypatch.setattr(live, "BUCKET_FILL", 1e-4)
    monkeypatch.setattr(steps, "MOST_BUCKETS", 251 if seed % 4 else steps.MOST_BUCKETS)
    monkeypatch.setattr(steps, "QUICK_ITEMSETS", 20)
    baskets = oracle.random_baskets(seed)
    options = random_options(seed, baskets)
    lines = pd.DataFrame(oracle.rows_of(baskets), columns=["basket", "item"])
    assert by_rule(liftsql.rules(lines, **options)) == oracle.rules(baskets, **options)


@pytest.mark.parametrize("seed", range(0, 8, 2))
def test_the_commonest_pairs_counted_apart_equal_brute_force(monkeypatch, seed):
    monkeypatch.setattr(steps, "MOST_BUCKETS", 251)
    monkeypatch.setattr(live, "COMMON_ITEMS", 12)
    monkeypatch.setattr(live, "MANY_PAIRS", 0)
    monkeypatch.setattr(live, "LONG_TAILS", seed % 4)
    baskets, options = oracle.random_baskets(seed), {"min_count": 2, "max_length": 2}
    assert by_rule(liftsql.rules(baskets, **options)) == oracle.rules(baskets, **options)


@pytest.mark.parametrize("seed", range(1, 20, 2))
def test_identical_baskets_merged_equal_brute_force(monkeypatch, seed):
    monkeypatch.setattr(live, "MANY_BASKETS", 0)
    monkeypatch.setattr(steps, "QUICK_ITEMSETS", 20)
    rng = random.Random(seed)
    baskets = [one for one in oracle.random_baskets(seed) for _ in range(rng.choice([1, 1, 2, 7, 64]))]
    options, kind = random_options(seed, baskets), rng.choice(["closed", "maximal"])
    assert by_rule(liftsql.rules(baskets, **options)) == oracle.rules(baskets, **options)
    found = liftsql.itemsets(baskets, min_count=9, kind=kind)
    assert by_itemset(found) == oracle.itemsets(baskets, min_count=9, kind=kind)


@pytest.mark.parametrize("seed", range(4))
def test_items_that_always_come_together_equal_brute_force(seed):
    """Some come with one item, and some only with two."""
    baskets = oracle.random_baskets(seed)
    one, other = sorted(set(max(baskets, key=len)))[:2]
    for basket in baskets:
        basket += ["x1", "x2"] * (one in basket) + ["y"] * (one in basket and other in basket)
    for options in ({}, {"consequent": ["x1"]}):
        found = liftsql.rules(baskets, min_count=2, **options)
        assert by_rule(found) == oracle.rules(baskets, min_count=2, **options)


def test_a_small_memory_limit_gives_the_same_rules():
    options = {"min_count": 50, "min_confidence": 0.5, "measures": "lift", "threads": 2}
    assert len(liftsql.rules(public_data("T10I4D100K.parquet"), **options, memory_limit="150MB")) == 135_727


def test_max_results_is_inclusive():
    total = len(liftsql.rules(SHOP))
    assert len(liftsql.rules(SHOP, max_results=total)) == total
    with pytest.raises(liftsql.LimitError, match=f"{total - 1:,}"):
        liftsql.rules(SHOP, max_results=total - 1)
    assert len(liftsql.rules(SHOP, max_results=10, top=10)) == 10


def test_a_flood_of_consequents_is_refused():
    with pytest.raises(liftsql.LimitError, match="rules"):
        liftsql.rules([list(range(18))], max_consequent=17)


def test_a_limit_too_small_to_work_in_is_named():
    with pytest.raises(liftsql.LimitError, match="--memory-limit"):
        liftsql.rules(SHOP, memory_limit="1MB")
