"""Published examples, and the output of arules and mlxtend."""

import csv
import math
from pathlib import Path

import pandas as pd
import pytest

from tests.formulas.page import arules_names
from tests.formulas.tables import evaluate, every_table

ARULES = Path(__file__).resolve().parents[3] / "shared" / "data" / "arules_groceries_rules.csv"
GAME_VIDEO = (4000, 6000, 7500, 10000)
DIAPERS_BEER = (10000, 20000, 30000, 500000)


def assert_printed(table, **printed):
    """Each measure rounds to the digits shown."""
    [row] = evaluate(list(printed), [table])
    for name, text in printed.items():
        shown = row[name] if name == "direction" else f"{row[name]:.{len(text.partition('.')[2])}f}"
        assert shown == text, name


@pytest.mark.parametrize(
    ("table", "printed"),
    [
        (GAME_VIDEO, "0.4 0.6667 0.75 0.8889 555.556 negative"),
        (DIAPERS_BEER, "0.02 0.5 0.06 8.3333 71513.0 positive"),
        ((10000, 30000, 20000, 500000), "0.02 0.3333 0.04 8.3333 71513.0 positive"),
        ((2, 4, 2, 8), "0.25 0.5 0.25 2.0000 2.667 positive"),
        ((3, 4, 7, 8), "0.375 0.75 0.875 0.8571 1.143 negative"),
    ],
)
def test_worked_examples(table, printed):
    names = ["support", "confidence", "expected_confidence", "lift", "chi_square", "direction"]
    assert_printed(table, **dict(zip(names, printed.split(), strict=True)))


def test_game_and_video():
    assert_printed(
        GAME_VIDEO, all_confidence="0.5333", max_confidence="0.6667", kulczynski="0.6000", cosine="0.5963"
    )
    assert f"{evaluate(['p_value'], [GAME_VIDEO])[0]['p_value']:.3e}" == "7.788e-123"


def test_diapers_and_beer_pass_the_smallest_double():
    assert_printed(DIAPERS_BEER, added_value="0.4400", log10_p="-15531.376")
    assert evaluate(["p_value", "fisher_p"], [DIAPERS_BEER]) == [{"p_value": 0, "fisher_p": 0}]


@pytest.mark.parametrize(
    ("cells", "printed"),
    [
        ((10000, 1000, 1000, 100000), "90556.8 9.2562 0.9091 0.9091 0.9091 0.9091 0.0000"),
        ((10000, 1000, 1000, 100), "0.0 1.0000 0.9091 0.9091 0.9091 0.9091 0.0000"),
        ((100, 1000, 1000, 100000), "670.0 8.4380 0.0909 0.0909 0.0909 0.0909 0.0000"),
        ((1000, 100, 10000, 100000), "8172.8 9.1818 0.0909 0.9091 0.5000 0.2875 0.8919"),
    ],
)
def test_milk_and_coffee_tables_of_wu_chen_and_han(cells, printed):
    both, coffee, milk, _ = cells
    names = ["chi_square", "lift", "all_confidence", "max_confidence", "kulczynski", "cosine"]
    expected = dict(zip([*names, "imbalance_ratio"], printed.split(), strict=True))
    assert_printed((both, both + milk, both + coffee, sum(cells)), **expected)


def test_simpson_tables_of_tan_steinbach_and_kumar():
    assert_printed((99, 180, 153, 300), lift="1.0784", odds_ratio="1.4938")
    assert_printed((1, 10, 5, 44), odds_ratio="0.8333")
    assert_printed((98, 170, 148, 256), odds_ratio="0.9800")


def test_undefined_is_null_and_unbounded_is_infinite():
    always, certain = evaluate(
        ["lift", "direction", "conviction", "chi_square"], [(1, 1, 2, 2), (1, 1, 1, 2)]
    )
    assert always == {"lift": 1, "direction": "independent", "conviction": None, "chi_square": None}
    assert certain["conviction"] == math.inf


def test_one_meeting_of_rare_items_fools_chi_square_but_not_the_exact_test():
    [row] = evaluate(["p_value", "fisher_p"], [(1, 10, 10, 10000)])
    assert (f"{row['p_value']:.0e}", f"{row['fisher_p']:.2f}") == ("4e-23", "0.01")


@pytest.fixture(scope="module")
def groceries():
    if not ARULES.exists():
        pytest.skip("arules' reference output is not in ../shared/data")
    with ARULES.open(encoding="utf-8") as file:
        theirs = list(csv.DictReader(file))
    tables = [tuple(int(row[count]) for count in ("nXY", "nX", "nY", "n")) for row in theirs]
    return theirs, evaluate(sorted(set(arules_names().values())), tables)


@pytest.mark.parametrize("column", sorted(arules_names().keys() - {"leastContradiction", "stdLift"}))
def test_agrees_with_arules(groceries, column):
    theirs, ours = groceries
    name = arules_names()[column]
    expected = [float(row[column]) for row in theirs]
    assert [row[name] for row in ours] == pytest.approx(expected, rel=1e-9, abs=0)


def test_every_arules_column_is_accounted_for(groceries):
    keys = {"lhs", "rhs", "n", "nX", "nY", "nXY"}
    need_other_rules = {"improvement", "boost", "LIC", "is.redundant"}
    assert groceries[0][0].keys() - keys - need_other_rules == arules_names().keys()


def test_arules_least_contradiction_is_reverse_confidence(groceries):
    theirs, _ = groceries
    expected = [int(row["nXY"]) / int(row["nY"]) for row in theirs]
    assert [float(row["leastContradiction"]) for row in theirs] == pytest.approx(expected)


def test_arules_std_lift_is_ours_with_the_lower_end_raised_to_its_thresholds(groceries):
    for theirs, ours in zip(*groceries, strict=True):
        x, y, n = (int(theirs[count]) for count in ("nX", "nY", "n"))
        least, most = max(x + y - n, 1), min(x, y)
        raised = max(least, 0.005 * n, 0.2 * x, 4 * 0.005 / 1.005**2 * x * y / n)
        rescaled = (least + ours["std_lift"] * (most - least) - raised) / (most - raised)
        assert rescaled == pytest.approx(float(theirs["stdLift"]), abs=1e-9)


def test_zhang_agrees_with_mlxtend():
    from mlxtend.frequent_patterns import association_rules

    tables = [(a, x, y, n) for a, x, y, n in every_table(6) if a > 0 and x < n and y < n]
    supports = {}
    for i, (both, x, y, n) in enumerate(tables):
        supports |= {(f"x{i}",): x / n, (f"y{i}",): y / n, (f"x{i}", f"y{i}"): both / n}
    itemsets = pd.DataFrame({"itemsets": map(frozenset, supports), "support": supports.values()})
    rules = association_rules(itemsets, min_threshold=0)
    theirs = dict(zip(rules["antecedents"].map(min), rules["zhangs_metric"], strict=True))
    ours = [row["zhang"] for row in evaluate(["zhang"], tables)]
    assert ours == pytest.approx([theirs[f"x{i}"] for i in range(len(tables))], abs=1e-12)
