"""--antecedent-in and --consequent-in, against brute force."""

import random

import pandas as pd
import pytest

import liftsql
from tests import oracle
from tests.support import by_rule


def within(rules, antecedent_in=None, consequent_in=None):
    return {
        (left, right): counts
        for (left, right), counts in rules.items()
        if set(left) <= set(antecedent_in or left) and set(right) <= set(consequent_in or right)
    }


@pytest.mark.parametrize("seed", range(12))
def test_a_side_holds_only_what_it_may(store, seed):
    rng, baskets = random.Random(seed), oracle.random_baskets(seed)
    options = {"min_count": 2, "max_consequent": 1 + seed % 5 // 3}
    left, right = rng.choice(sorted(oracle.rules(baskets, **options)))
    others = sorted({item for basket in baskets for item in basket})
    sides = {"antecedent_in": [*left, *rng.sample(others, 2)], "consequent_in": [*right, rng.choice(others)]}
    sides = [sides, *({name: items} for name, items in sides.items())][seed % 3]
    options |= {"antecedent": left[:1]} if seed % 4 == 3 else {}
    found = by_rule(liftsql.rules(**store(oracle.rows_of(baskets)), **options, **sides))
    assert (left, right) in found and found == within(oracle.rules(baskets, **options), **sides)


def test_any_value_of_a_column(store):
    rng = random.Random(1)
    baskets = [[f"{name}={rng.choice('ab')}" for name in ("plan", "Churn", "churned")] for _ in range(60)]
    source = store(oracle.rows_of(baskets))
    found = liftsql.rules(**source, consequent_in="churn=*", min_count=1)
    assert by_rule(found) == within(oracle.rules(baskets), consequent_in=["Churn=a", "Churn=b"])
    with pytest.raises(liftsql.LiftsqlError, match=r"chrun=\*"):
        liftsql.rules(**source, consequent_in=["churn=*", "chrun=*"])


@pytest.mark.parametrize("engine", ["duckdb"], indirect=True)
def test_the_search_itself_is_narrowed(engine):
    """The wide basket would be a flood."""
    lines = pd.DataFrame(oracle.rows_of([range(60), [0, 100], [1, 101]]), columns=["basket", "item"])
    found = liftsql.rules(lines, min_count=1, consequent_in=[100, 101])
    assert set(by_rule(found)) == {((0,), (100,)), ((1,), (101,))}
