"""`explain`, against the textbook examples, SciPy and `discover`."""

import json
import random
from itertools import permutations

import duckdb
import numpy as np
import pandas as pd
import pytest
from scipy import optimize, stats

import liftsql
from tests.contract.test_explain import rows_of_tables
from tests.oracle import rows_of
from tests.support import COUNTS, FIXTURES, SHOP, public_data

GAME_VIDEO = (4000, 6000, 7500, 10000)
RULE = {"antecedent": "a", "consequent": "b"}


def lines_of(baskets):
    return pd.DataFrame(rows_of(baskets), columns=["basket", "item"])


def grouped(tables):
    """Baskets for {group: (both, a only, b only, neither)}."""
    rows = rows_of_tables(tables)
    return pd.DataFrame(rows, columns=["basket", "item", "shop"])


def counts_of(found):
    return tuple(found[name] for name in COUNTS)


@pytest.mark.parametrize(
    ("counts", "confidence", "lift", "direction", "significant", "assessment"),
    [
        (GAME_VIDEO, 0.6667, 0.8889, "negative", True, "misleading"),
        ((10_000, 20_000, 30_000, 500_000), 0.5, 8.3333, "positive", True, "real"),
        ((10_000, 30_000, 20_000, 500_000), 0.3333, 8.3333, "positive", True, "real"),
        ((2, 4, 2, 8), 0.5, 2, "positive", False, "chance"),
        ((3, 4, 7, 8), 0.75, 0.8571, "negative", False, "misleading"),
        ((10_000, 11_000, 11_000, 12_100), 0.9091, 1, "independent", False, "chance"),
        ((55_000, 100_000, 500_000, 1_000_000), 0.55, 1.1, "positive", True, "weak"),
        ((0, 50, 50, 100), 0, 0, "negative", True, "avoiding"),
        # Chi-square would call this one certain.
        ((1, 30, 30, 10_000), 0.0333, 11.1111, "positive", False, "chance"),
    ],
)
def test_worked_examples(counts, confidence, lift, direction, significant, assessment):
    found = liftsql.explain(counts=counts)
    both, antecedent, consequent, baskets = counts
    table = [[both, antecedent - both], [consequent - both, baskets - antecedent - consequent + both]]
    reference = stats.chi2_contingency(table, correction=False)
    assert found["observed"] == table
    assert np.array(found["expected"]) == pytest.approx(reference.expected_freq)
    assert found["chi_square"] == pytest.approx(reference.statistic)
    assert found["p_value"] == pytest.approx(reference.pvalue, rel=1e-9, abs=1e-300)
    assert (found["confidence"], found["lift"]) == pytest.approx((confidence, lift), abs=5e-5)
    assert (found["direction"], found["significant"]) == (direction, significant)
    assert found["assessment"] == assessment


@pytest.mark.parametrize("alpha", [0.999, 0.5, 0.05, 0.01, 0.001, 1e-12, 1e-200])
def test_critical_value(alpha):
    found = liftsql.explain(counts=GAME_VIDEO, alpha=alpha)
    assert found["critical_value"] == pytest.approx(stats.chi2.isf(alpha, 1), rel=1e-8)


def test_game_and_video_on_a_terminal(cli):
    outcome = cli("explain", FIXTURES / "game_video.csv", "--antecedent", "game", "--consequent", "video")
    text = " ".join(outcome.out.split())
    for part in (
        "looks strong but is misleading",
        "67% of baskets with game have video, against 75% of all baskets",
        "buying game makes video less likely",
        "game 4,000 (4,500) 2,000 (1,500) no game 3,500 (3,000) 500 (1,000)",
        "game -> video 67% 75% video -> game 53% 60%",
        "Chi-square is 555.56",
        "3.841",
    ):
        assert part in text


def test_data_and_counts_give_the_columns_of_rules():
    source, rule = FIXTURES / "game_video.csv", {"antecedent": "game", "consequent": "video"}
    mined = liftsql.rules(source, **rule).iloc[0].to_dict()
    for found in (liftsql.explain(source, **rule), liftsql.explain(counts=GAME_VIDEO, **rule)):
        assert {name: found[name] for name in mined} == mined | {side: [item] for side, item in rule.items()}


def test_json_a_file_and_the_script_agree(cli, tmp_path):
    rule = {"antecedent": ["Salsa", "Tortillas"], "consequent": "Minced beef"}
    found = liftsql.explain(SHOP, **rule, output=tmp_path / "rule.json")
    flags = ["--antecedent", "Tortillas", "--antecedent", "Salsa", "--consequent", "Minced beef"]
    printed = json.loads(cli("explain", SHOP, *flags, "--format", "json").out)
    (scripted,) = duckdb.sql(liftsql.explain(SHOP, **rule, sql=True)).to_arrow_table().to_pylist()
    close = {name: pytest.approx(value) if type(value) is float else value for name, value in found.items()}
    assert [printed, scripted, json.loads((tmp_path / "rule.json").read_text())] == 3 * [close]
    assert found["assessment"] == "real"


def test_infinity_is_null_in_json():
    assert liftsql.explain(counts=(5, 5, 6, 20))["conviction"] == np.inf
    assert json.loads(liftsql.explain(counts=(5, 5, 6, 20), format="json"))["conviction"] is None


@pytest.mark.parametrize(
    ("counts", "reason"), [((0, 0, 5, 9), "no basket holds A"), ((3, 3, 9, 9), "every basket holds B")]
)
def test_a_side_that_never_varies_is_untestable(counts, reason):
    found = liftsql.explain(counts=counts)
    assert (found["assessment"], found["chi_square"]) == ("untestable", None)
    assert reason in found["verdict"]
    assert reason in liftsql.explain(counts=counts, format="table")


@pytest.mark.parametrize(
    ("antecedent", "consequent", "assessment"),
    [
        ("Gin", "Tonic water", "real"),
        ("Salsa", ["Tortillas", "Minced beef"], "real"),
        (["Spaghetti", "Whole milk"], "Pasta sauce", "shorter_rule"),
        ("Butter", "Margarine", "avoiding"),
        ("Green tea", "Whole milk", "misleading"),
    ],
)
def test_what_is_planted_in_the_shop(antecedent, consequent, assessment):
    assert liftsql.explain(SHOP, antecedent=antecedent, consequent=consequent)["assessment"] == assessment


def test_basket_size_explains_the_best_known_rule_of_groceries():
    found = liftsql.explain(
        public_data("groceries.parquet"), antecedent="whole milk", consequent="other vegetables"
    )
    assert counts_of(found) == (736, 2513, 1903, 9835)
    assert (found["significant"], found["assessment"]) == (True, "basket_size")


def test_a_rule_is_real_just_when_discover_finds_it():
    rng = random.Random(4)
    baskets = []
    for _ in range(3000):
        share = rng.choice([0.04, 0.04, 0.5])
        basket = {item for item in "abcdefghijklmnop" if rng.random() < share}
        # From far too weak to plain.
        for first, second, pull in (("a", "b", 0.05), ("c", "d", 0.25), ("e", "f", 0.9)):
            if first in basket and rng.random() < pull:
                basket.add(second)
        baskets.append(sorted(basket or "z"))
    lines = lines_of(baskets)
    findings = liftsql.discover(lines, top=1000)
    found = {frozenset([*row.antecedent, *row.consequent]) for row in findings.itertuples()}
    assessments = {
        rule: liftsql.explain(lines, antecedent=list(rule[:-1]), consequent=rule[-1])["assessment"]
        for rule in ("ab", "cd", "dc", "ef", "fe", "ac", "gh", "aef", "efa", "cde")
    }
    for rule, assessment in assessments.items():
        assert (assessment == "real") == (frozenset(rule) in found)
    assert {"real", "basket_size"} <= set(assessments.values())


def test_each_finding_of_discover_is_real():
    for row in liftsql.discover(SHOP).iloc[-3:].itertuples():
        found = liftsql.explain(SHOP, antecedent=row.antecedent, consequent=row.consequent)
        assert (found["assessment"], found["adjusted_lift"]) == ("real", pytest.approx(row.adjusted_lift))


def test_one_customers_habit_is_not_endorsed():
    lines = lines_of(60 * ["ab"] + 300 * ["ef", "gh"] + 20 * ["ac", "bd"])
    lines["buyer"] = lines["basket"].clip(lower=59)
    assert liftsql.explain(lines, **RULE, basket="basket", item="item")["assessment"] == "one_customer"
    assert liftsql.explain(lines[["basket", "item"]], **RULE)["assessment"] == "real"
    found = liftsql.explain(lines, **RULE, basket="basket", item="item", customer="buyer")
    assert (found["assessment"], found["n_customers"]) == ("one_customer", 1)


def test_simpsons_paradox():
    rule = {"antecedent": "hdtv", "consequent": "exercise machine", "adjust_for": "group"}
    found = liftsql.explain(FIXTURES / "simpson.csv", **rule, measures="lift,odds_ratio")
    assert (found["reversed"], found["assessment"]) == (True, "reversed")
    assert (found["lift"], found["odds_ratio"]) == pytest.approx((1.0784, 1.4938), abs=5e-5)
    assert (found["mh_odds_ratio"], found["mh_chi_square"]) == pytest.approx((0.97194, 0.0118), abs=5e-5)
    assert [(one["stratum"], *counts_of(one), one["odds_ratio"]) for one in found["strata"]] == [
        ("students", 1, 10, 5, 44, pytest.approx(30 / 36)),
        ("working adults", 98, 170, 148, 256, pytest.approx(0.98)),
    ]
    text = liftsql.explain(FIXTURES / "simpson.csv", **rule, format="table")
    assert "Simpson" in text
    assert "working adults" in text


def test_a_column_can_explain_a_link():
    lines = grouped({"big": (810, 90, 90, 10), "small": (10, 90, 90, 810), None: (0, 0, 0, 5)})
    assert liftsql.explain(lines, **RULE)["assessment"] == "store"
    found = liftsql.explain(lines, **RULE, adjust_for="shop")
    assert found["assessment"] == "stratum"
    assert [counts_of(one) for one in found["strata"]] == [
        (0, 0, 0, 5),
        (810, 900, 900, 1000),
        (10, 100, 100, 1000),
    ]


def breslow_day_tarone(tables):
    common = sum(a * d / (a + b + c + d) for a, b, c, d in tables) / sum(
        b * c / (a + b + c + d) for a, b, c, d in tables
    )
    gaps, variances = [], []
    for a, b, c, d in tables:
        gap = optimize.brentq(
            lambda x, a=a, b=b, c=c, d=d: (a - x) * (d - x) - common * (b + x) * (c + x),
            -min(b, c),
            min(a, d),
        )
        gaps.append(gap)
        variances.append(1 / (1 / (a - gap) + 1 / (b + gap) + 1 / (c + gap) + 1 / (d - gap)))
    return sum(g * g / v for g, v in zip(gaps, variances, strict=True)) - sum(gaps) ** 2 / sum(variances)


@pytest.mark.parametrize("k", [2, 3, 6])
def test_segments_are_tested_with_one_degree_of_freedom_fewer(k):
    rng = random.Random(k)
    tables = [tuple(rng.randint(15, 90) for _ in range(4)) for _ in range(k)]
    found = liftsql.explain(grouped(dict(enumerate(tables))), **RULE, by="shop")
    test, statistic = found["segment_test"], breslow_day_tarone(tables)
    assert (test["df"], test["chi_square"]) == (k - 1, pytest.approx(statistic))
    assert test["p_value"] == pytest.approx(stats.chi2.sf(statistic, k - 1), rel=1e-9, abs=0)
    assert test["critical_value"] == pytest.approx(stats.chi2.isf(0.05, k - 1))
    assert [counts_of(one) for one in found["segments"]] == [
        (a, a + b, a + c, a + b + c + d) for a, b, c, d in tables
    ]


def test_popularity_alone_is_no_difference_and_tiny_segments_are_left_out():
    tables = {"x": (40, 10, 10, 40), "y": (40, 40, 40, 640), None: (1, 0, 0, 1), "z": (0, 0, 3, 9)}
    found = liftsql.explain(grouped(tables), **RULE, by="shop")
    assert {one["segment"]: one["tested"] for one in found["segments"]} == {
        group: group in ("x", "y") for group in tables
    }
    test = found["segment_test"]
    assert (test["df"], test["chi_square"], test["significant"]) == (1, pytest.approx(0, abs=1e-9), False)
    assert "leaves out 2 segments" in found["verdict"]


def test_one_segment_is_not_tested():
    lines = grouped({"x": (40, 10, 10, 40)})
    assert liftsql.explain(lines, **RULE, by="shop")["segment_test"]["p_value"] is None
    assert "can't be tested" in " ".join(liftsql.explain(lines, **RULE, by="shop", format="table").split())


def test_the_verdict_names_the_store_that_differs():
    found = liftsql.explain(SHOP, antecedent="Salmon", consequent="Lemons", by="store")
    assert "most in Harbour" in found["verdict"]


def test_crosstab_equals_scipy():
    table = pd.read_csv(FIXTURES / "crosstab.csv", index_col=0)
    reference = stats.chi2_contingency(table)
    found = liftsql.explain(crosstab=FIXTURES / "crosstab.csv", alpha=0.01)
    assert (found["rows"], found["columns"]) == (list(table.index), list(table.columns))
    assert (found["observed"], found["df"]) == (table.to_numpy().tolist(), 4)
    assert np.array(found["expected"]) == pytest.approx(reference.expected_freq)
    assert (found["chi_square"], found["p_value"]) == pytest.approx(reference[:2], rel=1e-9, abs=0)
    assert found["critical_value"] == pytest.approx(stats.chi2.isf(0.01, 4))
    assert found["cramers_v"] == pytest.approx(stats.contingency.association(table.to_numpy()))
    assert "Station with phone" in found["verdict"]


@pytest.mark.parametrize(
    "text",
    [
        ",video,no video\ngame,4000,2000\nno game,3500,500\n",
        'x,video,no video,Total\ngame,"4,000","2,000","6,000"\nno game,"3,500",500,"4,000"\n'
        'Total,"7,500","2,500","10,000"\n',
        "x;video;no video;other\ngame;4000;2000;0\nno game;3500;500;\n",
    ],
)
def test_crosstabs_as_people_save_them(tmp_path, text):
    (tmp_path / "table.csv").write_text(text)
    found = liftsql.explain(crosstab=tmp_path / "table.csv")
    assert (found["observed"], found["df"]) == ([[4000, 2000], [3500, 500]], 1)
    assert found["chi_square"] == pytest.approx(5000 / 9)


def test_a_crosstab_from_pandas():
    orders = pd.read_csv(SHOP)
    table = pd.crosstab(orders["store"], orders["quantity"], margins=True)
    reference = stats.chi2_contingency(table.iloc[:-1, :-1])
    assert liftsql.explain(crosstab=table)["chi_square"] == pytest.approx(reference.statistic)


def test_a_sparse_crosstab_is_not_called_significant(tmp_path):
    (tmp_path / "table.csv").write_text("x,p,q\nr,1,9\ns,9,9981\n")
    found = liftsql.explain(crosstab=tmp_path / "table.csv")
    assert found["p_value"] < 1e-20
    assert found["significant"] is None


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("x,p,q\nr,0.2,0.8\ns,0.5,0.5\n", "not a count"),
        ("x,p,q\nr,-1,8\ns,5,5\n", "not a count"),
        ("x,p,q\nr,many,8\ns,5,5\n", "many"),
        ("x,p,q\nr,1,8\n", "too few rows"),
        ("x,p\nr,1\ns,2\n", "too few columns"),
    ],
)
def test_bad_crosstabs(tmp_path, text, message):
    (tmp_path / "table.csv").write_text(text)
    with pytest.raises(liftsql.LiftsqlError, match=message):
        liftsql.explain(crosstab=tmp_path / "table.csv")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ([], "Give one thing"),
        ([SHOP, "--counts", 1, 2, 3, 9], "Give one thing"),
        ([SHOP, "--antecedent", "Gin"], "Name the rule"),
        ([SHOP, "--antecedent", "Gin", "--consequent", "Gin"], "none in both"),
        ([SHOP, "--antecedent", "Gin", "--consequent", "Tonic watr"], "Did you mean 'Tonic water'"),
        ([SHOP, "--antecedent", "Gin", "--consequent", "Eggs", "--by", "store", "--sql"], "--format json"),
        (["--counts", 4000, 2000, 3500, 500], "at least 4,000"),
        (["--counts", 1, 6, 6, 10], "at least 11"),
        (["--counts", 1, 2, 3, 9, "--by", "store"], "--by can't be used"),
    ],
)
def test_mistakes(cli, arguments, message):
    outcome = cli("explain", *arguments)
    assert outcome.status != 0
    assert message in outcome.err


def test_names_stay_text():
    for left, right in permutations(["x' OR 1=1 $rules", "[bold]\x1b[2J"]):
        lines = lines_of(30 * [[left, right], ["z"]])
        assert left in liftsql.explain(lines, antecedent=left, consequent=right)["verdict"]
        text = liftsql.explain(lines, antecedent=left, consequent=right, format="table")
        assert "[bold]\\u001b[2J" in text
        assert "\x1b" not in text
