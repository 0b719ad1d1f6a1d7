"""`discover` and the corrected tests against brute force."""

from functools import cache

import pytest

import liftsql
from tests import oracle
from tests.finding_oracle import Shop, planted_baskets
from tests.simulations import REAL_GROUPS, TRIP_COLUMNS, loyalty_shop, rows_of_trips
from tests.support import COUNTS, by_rule

GUESSING = {"no_guess": False}


def as_findings(frame):
    rows = by_rule(frame, ["related", "excess", "adjusted_lift"]).items()
    return [(*rule, tuple(related), *values) for rule, (related, *values) in rows]


def assert_same_findings(found, expected):
    assert [finding[:3] for finding in found] == [finding[:3] for finding in expected]
    for mine, theirs in zip(found, expected, strict=True):
        assert mine[3:] == pytest.approx(theirs[3:], rel=1e-9)


@pytest.mark.parametrize("seed", range(4))
def test_findings_equal_a_brute_force_ranking(store, seed):
    # The oracle's tails are exact and the product's are bounds, so no p-value here lies just below its alpha.
    baskets = planted_baskets([0, 1, 2, 4][seed])
    top, max_length = [(20, 3), (2, 3), (4, 2), (50, 4)][seed]
    expected = Shop(baskets, max_length).findings(top)
    assert len(expected) > 1
    found = liftsql.discover(**store(oracle.rows_of(baskets)), top=top, max_length=max_length)
    assert_same_findings(as_findings(found), expected)


def test_substitutes_equal_brute_force(store):
    baskets = planted_baskets(0)
    expected = Shop(baskets, 2).substitutes()
    assert {"i00", "i01"} in [{*left, *right} for left, right, *_ in expected]
    found = liftsql.discover(**store(oracle.rows_of(baskets)), substitutes=True)
    assert_same_findings(as_findings(found), expected)


@cache
def loyal_findings():
    items, customers, stores, _ = zip(*loyalty_shop(0), strict=True)
    return Shop(items, customers=customers, stores=stores).findings()


@cache
def loyal_substitutes():
    items, customers, *_ = zip(*loyalty_shop(0), strict=True)
    return Shop(items, 2, customers=customers).substitutes()


def test_each_explanation_takes_its_pattern_and_the_rest_equals_brute_force(store):
    trips = loyalty_shop(0)
    found = liftsql.discover(**store(rows_of_trips(trips), TRIP_COLUMNS) | GUESSING)
    # The date takes its pair, which the oracle knows nothing of. It is the best explanation of no other.
    expected = [row for row in loyal_findings() if "sun" not in row[0] + row[1]]
    assert [row[:3] for row in sorted(as_findings(found))] == [row[:3] for row in sorted(expected)]
    assert sorted(sorted([*left, *right, *related]) for left, right, related, *_ in expected) == REAL_GROUPS
    assert found.attrs["explained"].keys() >= {"customer", "one_customer", "store", "date", "third_item"}
    undated = store([row[:-1] for row in rows_of_trips(trips)], TRIP_COLUMNS[:-1])
    assert_same_findings(as_findings(liftsql.discover(**undated | GUESSING)), loyal_findings())


@pytest.mark.parametrize(
    "sides",
    [{"antecedent": "pasta", "consequent": "wine"}, {"antecedent_in": "pasta", "consequent_in": "wine"}],
)
def test_a_third_item_explains_a_pair_although_the_constraints_leave_it_out(store, sides):
    rows = [row[:2] for row in rows_of_trips(loyalty_shop(0))]
    found = liftsql.discover(**store(rows), **sides)
    assert (len(found), found.attrs["explained"].get("third_item")) == (0, 1)


def test_substitutes_are_what_the_same_customers_buy_on_different_trips(store):
    trips, expected = loyalty_shop(0), loyal_substitutes()
    found = liftsql.discover(**store(rows_of_trips(trips), TRIP_COLUMNS) | GUESSING, substitutes=True)
    assert_same_findings(as_findings(found), expected)
    # Their fans make the two meet more often than chance would.
    assert ({*expected[0][0], *expected[0][1]}, found["lift"][0] > 1) == ({"cola", "pop"}, True)


def test_the_strata_of_a_substitute_count_its_shared_baskets(store):
    groups = {"north": (10, 190, 190, 10), "south": (30, 170, 170, 30)}
    kinds = ("abx", "axy", "bxy", "xyz")
    baskets = [
        (g, kinds[kind]) for g, cells in groups.items() for kind, n in enumerate(cells) for _ in range(n)
    ]
    rows = [(number, item, group) for number, (group, items) in enumerate(baskets) for item in items]
    source = store(rows, ("basket", "item", "area"))
    found = liftsql.discover(**source, substitutes=True, adjust_for="area", antecedent="a", consequent="b")
    assert list(found["mh_odds_ratio"]) == [pytest.approx((10 * 10 + 30 * 30) / (190 * 190 + 170 * 170))]


def test_substitutes_that_never_meet(store):
    found = liftsql.discover(**store(oracle.rows_of(50 * ["ac"] + 50 * ["bc"])), substitutes=True)
    assert by_rule(found, ["n_both"]) == {(("a",), ("b",)): (0,)}


@pytest.mark.parametrize("seed", range(3))
def test_significant_follows_the_exact_test_corrected_for_the_search(store, seed):
    baskets = planted_baskets(seed)
    shop = Shop(baskets)
    found = liftsql.rules(**store(oracle.rows_of(baskets)), min_count=15, max_length=3)
    assert set(found["significant"]) == {True, False}
    for (left, _), (*counts, significant) in by_rule(found, [*COUNTS, "significant"]).items():
        ratio = oracle.fisher_tail(*counts) / shop.critical[len(left) + 1]
        # The product's p-value is an upper bound, so it may miss a rule that only just passes.
        assert ratio <= 1 if significant else ratio > 0.9


@pytest.mark.parametrize("seed", range(3))
def test_productive_rules_equal_brute_force(store, seed):
    baskets = planted_baskets(seed)
    shop, options = Shop(baskets), {"min_count": 15, "max_length": 3}
    expected = {rule for rule in oracle.rules(baskets, **options) if shop.is_productive(*rule)}
    assert expected
    found = liftsql.rules(**store(oracle.rows_of(baskets)), **options, productive=True)
    assert set(by_rule(found)) == expected


def test_adjusting_for_basket_size(store):
    # Some baskets are large enough to share a band of sizes.
    baskets = planted_baskets(0)
    baskets = [
        basket + [f"x{extra:02}" for extra in range(10 + place % 17)] * (place % 50 < 3)
        for place, basket in enumerate(baskets)
    ]
    shop = Shop(baskets)
    found = liftsql.rules(
        **store(oracle.rows_of(baskets)), min_count=100, max_length=3, adjust_for="basket-size"
    )
    assert len(found) > 10
    for rule, (n_both, adjusted) in by_rule(found, ["n_both", "adjusted_lift"]).items():
        cautious = max if n_both >= shop.by_chance(*rule) else min
        assert adjusted == pytest.approx(float(n_both / cautious(shop.by_chance(*rule), shop.by_size(*rule))))


def test_simpsons_paradox_is_flagged(store):
    groups = {"students": (1, 9, 4, 30), "adults": (98, 72, 50, 36)}
    kinds = (["hdtv", "machine"], ["hdtv"], ["machine"], ["other"])
    rows = [
        (f"{group} {kind} {number}", item, group)
        for group, cells in groups.items()
        for kind, n in enumerate(cells)
        for number in range(n)
        for item in kinds[kind]
    ]
    found = liftsql.rules(**store(rows, ("basket", "item", "group")), adjust_for="group", antecedent="hdtv")
    (rule,) = found.to_dict("records")
    assert rule["lift"] == pytest.approx(1.0784, abs=5e-5)
    assert rule["mh_odds_ratio"] == pytest.approx(0.97194, abs=5e-6)
    assert rule["mh_chi_square"] == pytest.approx(0.0118, abs=5e-5)
    assert rule["adjusted_lift"] == pytest.approx(99 / (10 * 5 / 44 + 170 * 148 / 256))
    assert rule["reversed"]


def test_customers_values_and_families(store):
    rows = [
        (1, "red tea cup", "ann", 2.0, "cups"),
        (1, "blue tea cup", "ann", 3.0, "cups"),
        (1, "cake", "ann", 5.0, "food"),
        (2, "red tea cup", "ann", 2.0, "cups"),
        (2, "red tea cup", "ann", 4.0, "cups"),
        (2, "cake", "ann", 7.0, "food"),
        (3, "red tea cup", "bo", 1.0, "cups"),
        (3, "cake", "bo", 1.0, "food"),
        (4, "cake", None, 9.0, "food"),
    ]
    source = store(rows, ("basket", "item", "buyer", "amount", "kind")) | {"max_length": 2}
    found = liftsql.rules(**source, customer="buyer", value="amount", family="kind", consequent="cake")
    assert by_rule(found, ["n_customers", "rule_value", "average_basket_value"]) == {
        (("red tea cup",), ("cake",)): (2, 22, pytest.approx(25 / 3)),
        (("blue tea cup",), ("cake",)): (1, 8, 10),
    }
    assert found.attrs["covered_value"] == 25
    found = liftsql.rules(**source, family="similar-names", antecedent="red tea cup")
    assert list(by_rule(found)) == [(("red tea cup",), ("cake",))]
