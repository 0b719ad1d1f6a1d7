"""Every formula against the oracle, from empty tables to a trillion baskets."""

import math
from fractions import Fraction

import numpy as np
import pytest
from scipy import stats

from liftsql.formulas import describe, measure_names
from tests.formulas import oracle
from tests.formulas.tables import evaluate, every_table, random_tables

NAMES = measure_names()
TAIL_SUMS = ("fisher_p", "hyper_confidence", "hyper_lift")
TRILLION = 10**12
# Either side of where the cross difference leaves BIGINT, and one basket from independence at the top.
EXTREMES = [
    *((n - 2, n - 1, n - 1, n) for n in (2_999_999_999, 3_000_000_000, 3_100_000_000, TRILLION)),
    *((TRILLION // 4 + shift, TRILLION // 2, TRILLION // 2, TRILLION) for shift in (-1, 0, 1)),
    (TRILLION // 4, TRILLION // 2 + 1, TRILLION // 2 - 1, TRILLION),
    (TRILLION // 2, TRILLION // 2, TRILLION // 2, TRILLION),
    (0, TRILLION // 2, TRILLION // 2, TRILLION),
    (TRILLION, TRILLION, TRILLION, TRILLION),
    (1, 1, 1, TRILLION),
    (0, 1, 1, TRILLION),
    (1, 1, TRILLION - 1, TRILLION),
]
TABLES = [
    *every_table(8),
    *random_tables(400, 10, 1e7, seed=1),
    *random_tables(300, 1e7, TRILLION, seed=2),
    *EXTREMES,
]
# (relative, absolute)
TOLERANCE = {
    "p_value": (1e-9, 1e-305),
    "log10_p": (1e-9, 1e-15),
    "importance": (1e-10, 1e-15),
    "fisher_p": (1e-7, 1e-305),
    "hyper_confidence": (1e-7, 1e-7),
}


@pytest.fixture(scope="module")
def rows():
    return evaluate([*NAMES, "log_fisher_bound"], TABLES)


def is_quick_to_sum(table):
    """The oracle adds one term per basket, over several standard deviations."""
    _, x, y, n = table
    return x * y * (n - x) * (n - y) <= 1000**2 * n**3


@pytest.mark.parametrize("name", NAMES)
def test_matches_its_definition(rows, name):
    relative, absolute = TOLERANCE.get(name, (1e-10, 1e-70))
    for table, row in zip(TABLES, rows, strict=True):
        if name not in TAIL_SUMS or is_quick_to_sum(table):
            expected = oracle.Table(*table).value(name)
            if isinstance(expected, float):
                expected = pytest.approx(expected, rel=relative, abs=absolute)
            assert row[name] == expected, table


@pytest.mark.parametrize("name", [name for name in NAMES if name != "direction"])
def test_stays_in_its_stated_range_and_is_never_nan(rows, name):
    for (*_, n), row in zip(TABLES, rows, strict=True):
        words = {"n_baskets": n, "1.39 n_baskets": 1.39 * n, "1/e": 1 / math.e}
        low, high = (float(words.get(end, end)) for end in describe(name).range.split(" to "))
        assert row[name] is None or low - abs(low) * 1e-15 <= row[name] <= high + abs(high) * 1e-15


@pytest.mark.parametrize("name", [name for name in NAMES if describe(name).independence != "none fixed"])
def test_takes_its_stated_value_under_independence(rows, name):
    stated = describe(name).independence
    independent = [row for row in rows if row["chi_square"] == 0]
    assert independent
    for row in independent:
        assert row[name] == (int(stated) if stated.isdigit() else row.get(stated, stated))


def test_thresholded_measures_are_correctly_rounded():
    tables = [(7, 25, 7, 100), (53, 265, 60, 300), *random_tables(1000, 10, 9e7, seed=3)]
    for (both, x, y, n), row in zip(tables, evaluate(["support", "confidence", "lift"], tables), strict=True):
        exact = (Fraction(both, n), Fraction(both, x), Fraction(both * n, x * y))
        assert tuple(row.values()) == tuple(map(float, exact))


def test_null_counts_give_null():
    assert evaluate(NAMES, [(None, None, None, None)]) == [dict.fromkeys(NAMES)]


def test_p_value_keeps_nine_digits_down_to_1e_minus_300():
    n = 4 * 10**8
    tables = [(n // 4 + shift, n // 2, n // 2, n) for shift in range(0, 186_000, 371)]
    ours = [row["p_value"] for row in evaluate(["p_value"], tables)]
    assert ours == pytest.approx([oracle.Table(*t).value("p_value") for t in tables], rel=1e-10, abs=0)
    assert ours[0] == 1
    assert 0 < ours[-1] < 1e-300


@pytest.mark.parametrize("n", [4_000, 10**4, 10**5, 10**7, 10**10])
def test_fisher_p_where_the_sum_takes_long_steps(n):
    x, y = n // 2, n // 3
    deviation = math.sqrt(n / 18)
    tables = [(round(n / 6 + z * deviation), x, y, n) for z in (-3, -0.5, 0, 0.1, 1, 2, 5, 12, 25, 34)]
    ours = [row["fisher_p"] for row in evaluate(["fisher_p"], tables)]
    assert ours == pytest.approx([float(oracle.tail(*t, 1)) for t in tables], rel=1e-7, abs=0)


def test_fisher_p_at_a_trillion_baskets_is_the_normal_tail():
    # With equal margins there is no skew, and the corrected normal tail is off by about z^4 / n.
    shifts = np.array([-500_000, 0, 1, 250_000, 1_500_000])
    tables = [(TRILLION // 4 + int(shift), TRILLION // 2, TRILLION // 2, TRILLION) for shift in shifts]
    ours = [row["fisher_p"] for row in evaluate(["fisher_p"], tables)]
    assert ours == pytest.approx(stats.norm.sf((shifts - 0.5) / 250_000), rel=1e-7, abs=0)


def test_quantile_behind_hyper_lift_is_scipys():
    margins = [(x, y, n) for n in (12, 31, 61) for x in range(1, n) for y in range(1, x + 1)]
    tables = [(y, x, y, n) for x, y, n in margins]
    x, y, n = np.array(margins).T
    ours = np.array([row["chance_quantile"] for row in evaluate(["chance_quantile"], tables)])
    assert (stats.hypergeom.sf(ours, n, x, y) <= 0.01).all()
    assert (stats.hypergeom.sf(ours - 1, n, x, y) > 0.01).all()


def test_a_tail_of_exactly_one_percent_is_within_the_quantile():
    assert evaluate(["hyper_lift"], [(1, 1, 1, 100), (1, 1, 1, 99)]) == [
        {"hyper_lift": math.inf},
        {"hyper_lift": 1},
    ]


def test_oracle_agrees_with_scipy():
    for both, x, y, n in random_tables(25, 10, 1e4, seed=4):
        table = oracle.Table(both, x, y, n)
        cells = [[table.a, table.b], [table.c, table.d]]
        wilson = stats.binomtest(both, x).proportion_ci(method="wilson")
        expected = {
            "fisher_p": stats.fisher_exact(cells, alternative="greater").pvalue,
            "yates_chi_square": stats.chi2_contingency(cells).statistic,
            "g_statistic": stats.chi2_contingency(cells, correction=False, lambda_=0).statistic,
            "confidence_low": wilson.low,
            "confidence_high": wilson.high,
        }
        assert {name: table.value(name) for name in expected} == pytest.approx(expected)


def test_lift_interval_covers_the_true_lift_95_times_in_100():
    draws = np.random.default_rng(5).multinomial(3000, [0.1, 0.2, 0.1, 0.6], size=4000)
    tables = [(a, a + b, a + c, 3000) for a, b, c, _ in draws.tolist()]
    true_lift = 0.1 / (0.3 * 0.2)
    covered = [
        r["lift_low"] <= true_lift <= r["lift_high"] for r in evaluate(["lift_low", "lift_high"], tables)
    ]
    assert np.mean(covered) == pytest.approx(0.95, abs=0.012)


def test_fisher_bound_is_conservative_and_tight(rows):
    for table, row in zip(TABLES, rows, strict=True):
        bound = row["log_fisher_bound"]
        assert bound <= 0
        if row["direction"] == "independent":
            assert bound == 0
        elif is_quick_to_sum(table):
            exact = oracle.mp.log(oracle.tail(*table, 1 if row["direction"] == "positive" else -1))
            assert exact <= bound, table
            if exact < math.log(1e-6):
                assert bound - exact < math.log(1.06), table
            elif exact < math.log(0.05):
                assert bound - exact < math.log(1.26), table


def test_fisher_bound_is_conservative_where_rounding_is_worst():
    tables = [t for t in random_tables(2000, 1e11, TRILLION, seed=6) if t[0] * t[3] > t[1] * t[2]]
    for table, row in zip(tables, evaluate(["log_fisher_bound", "fisher_p"], tables), strict=True):
        assert row["fisher_p"] <= math.exp(row["log_fisher_bound"]) * (1 + 1e-7), table
        assert row["log_fisher_bound"] >= oracle.mp.log(oracle.probability(*table)), table
