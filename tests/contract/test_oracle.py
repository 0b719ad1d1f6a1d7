"""Seeded random jobs against brute force."""

import random
from fractions import Fraction
from itertools import combinations

import pytest

import liftsql
from tests import oracle
from tests.formulas.oracle import Table
from tests.support import by_itemset, by_rule


def random_options(seed, baskets):
    rng = random.Random(seed)
    options = rng.choice([{"min_count": rng.randint(2, 5)}, {"min_support": rng.choice([0.01, 0.02, 0.05])}])
    choices = {
        "max_length": [2, 3, 4],
        "min_confidence": [0.25, 0.5, 0.8],
        "min_lift": [1, 1.5],
        "max_consequent": [2, 3],
    }
    options |= {name: rng.choice(values) for name, values in choices.items() if rng.random() < 0.4}
    together = rng.sample(sorted(set(max(baskets, key=len))), min(3, max(len(set(b)) for b in baskets)))
    options |= {
        name: [item]
        for name, item in zip(["antecedent", "consequent", "exclude"], together, strict=False)
        if rng.random() < 0.3
    }
    return options


@pytest.mark.parametrize("seed", range(40))
def test_rules_equal_brute_force(store, seed):
    baskets = oracle.random_baskets(seed)
    options = random_options(seed, baskets)
    assert by_rule(liftsql.rules(**store(oracle.rows_of(baskets)), **options)) == oracle.rules(
        baskets, **options
    )


@pytest.mark.parametrize("seed", range(12))
def test_itemsets_equal_brute_force(store, seed):
    baskets = oracle.random_baskets(seed)
    options = {
        "min_count": 3,
        "kind": ["all", "closed", "maximal"][seed % 3],
        "max_length": [None, 1, 2, 3][seed // 3],
    }
    found = liftsql.itemsets(**store(oracle.rows_of(baskets)), **options)
    assert by_itemset(found) == oracle.itemsets(baskets, **options)
    assert list(found["support"]) == [n / len(baskets) for n in found["n"]]


@pytest.mark.parametrize("seed", range(4))
def test_improvement_is_over_every_shorter_antecedent(store, seed):
    baskets = oracle.random_baskets(seed)
    counts = oracle.subset_counts(baskets)
    found = liftsql.rules(
        **store(oracle.rows_of(baskets)),
        min_count=4,
        min_confidence=0.4,
        max_consequent=1 + seed // 2,
        measures="improvement,redundant",
    )
    assert (
        by_rule(found, []).keys()
        == oracle.rules(baskets, 0.4, max_consequent=1 + seed // 2, min_count=4).keys()
    )
    for (left, right), (improvement, redundant) in by_rule(found, ["improvement", "redundant"]).items():
        subsets = (subset for size in range(len(left) + 1) for subset in combinations(left, size))
        *shorter, own = (
            Fraction(counts[tuple(sorted(subset + right))], counts[subset]) for subset in subsets
        )
        assert improvement == pytest.approx(float(own - max(shorter)), abs=1e-12)
        assert redundant == (own <= max(shorter))


@pytest.mark.parametrize("seed", range(4))
def test_segments_equal_separate_runs(store, seed):
    parts = {
        name: oracle.random_baskets(seed + 2 * place) for place, name in enumerate(["north", "south", None])
    }
    rows = [(*row, name) for name, baskets in parts.items() for row in oracle.rows_of(baskets)]
    options = {"min_support": 0.03, "min_count": 2, "max_length": [2, 4][seed // 2], "min_confidence": 0.3}
    found = liftsql.rules(**store(rows, ("basket", "item", "shop")), by="shop", **options)
    assert next(iter(found)) == "shop"
    for name, baskets in parts.items():
        mine = found["shop"].isna() if name is None else found["shop"] == name
        assert by_rule(found[mine]) == oracle.rules(baskets, **options)


def test_exact_tests_are_right_where_rules_share_their_counts(store):
    baskets = [[*basket, *(f"twin of {item}" for item in basket[:1])] for basket in oracle.random_baskets(3)]
    found = liftsql.rules(**store(oracle.rows_of(baskets)), min_count=4, measures="fisher_p,hyper_lift")
    expected = oracle.rules(baskets, min_count=4)
    assert by_rule(found) == expected
    assert len(set(expected.values())) < len(expected)
    for rule, figures in by_rule(found, ["fisher_p", "hyper_lift"]).items():
        table = Table(*expected[rule])
        assert figures == pytest.approx((float(table.fisher_p()), float(table.hyper_lift())), rel=1e-7)
