"""Closed and maximal itemsets of baskets too wide to list every subset of."""

import random
from functools import reduce

import pytest

import liftsql
from tests import oracle
from tests.support import by_itemset


def closed_by_intersection(baskets, min_count):
    """A closed itemset is what some baskets have in common."""
    baskets = list(map(frozenset, baskets))
    shared = reduce(lambda found, basket: found | {basket} | {basket & one for one in found}, baskets, set())
    counts = {items: sum(items <= basket for basket in baskets) for items in shared if items}
    return {items: n for items, n in counts.items() if n >= min_count}


def expected(baskets, min_count, kind, max_length):
    closed = closed_by_intersection(baskets, min_count)
    return {
        tuple(sorted(items)): n
        for items, n in closed.items()
        if len(items) <= (max_length or len(items))
        and (kind == "closed" or not any(items < other for other in closed))
    }


def wide_baskets(seed):
    """Kits that overlap and come with a few lines twice, among dense or sparse noise."""
    rng = random.Random(seed)
    n_items = [45, 400][seed // 2 % 2]
    kits = [rng.sample(range(45), rng.randint(5, 30)) for _ in range(3)]
    wide = [
        [item for item in rng.choice(kits) if rng.random() < 0.97] + rng.choices(range(45), k=2)
        for _ in range(10)
    ]
    return wide + [rng.sample(range(n_items), 2) for _ in range(n_items * (seed // 2 % 2) + 9)]


@pytest.mark.parametrize("seed", range(12))
def test_wide_baskets_equal_their_intersections(store, seed):
    baskets = wide_baskets(seed)
    options = {
        "min_count": 1 + seed % 3,
        "kind": ["maximal", "closed"][seed % 2],
        "max_length": [None, None, 4][seed // 4],
    }
    found = by_itemset(liftsql.itemsets(**store(oracle.rows_of(baskets)), **options))
    assert found == expected(baskets, **options)


def test_identical_baskets_have_one_answer(store):
    found = liftsql.itemsets(**store(oracle.rows_of([range(30)] * 5)), kind="maximal")
    assert by_itemset(found) == {tuple(range(30)): 5}
