"""`recommend` against brute force, and as its users meet it."""

import random
from fractions import Fraction

import duckdb
import pandas as pd
import pytest

import liftsql
from liftsql import LiftsqlError, LimitError
from liftsql.commands import ROW_FORMATS
from tests import oracle
from tests.support import COUNTS, FIXTURES, SHOP

NAMES = ["a,b", "x' OR 1=1", "=1+1", "<b>", "{{ y }}", "50%", "a + b", 'say "hi"', "007"]


def lines(baskets):
    return pd.DataFrame(oracle.rows_of(baskets), columns=["basket", "item"])


def table_of(rules):
    rows = [(list(left), list(right), *counts) for (left, right), counts in rules.items()]
    return pd.DataFrame(rows, columns=["antecedent", "consequent", *COUNTS])


def brute_force(baskets, rules, top=5, min_confidence=0, min_lift=1, exclude=(), sort="confidence"):
    """Try every rule on every basket."""
    offers = []
    for (left, right), (n_both, n_left, n_right, n) in rules.items():
        confidence, lift = Fraction(n_both, n_left), Fraction(n_both * n, n_left * n_right)
        if lift > 1 and lift >= oracle.exact(min_lift) and confidence >= oracle.exact(min_confidence):
            merit = ({"confidence": -confidence, "lift": -lift}[sort], -confidence, -lift, -n_both)
            offers += [(merit, item, len(left), left, right) for item in right if item not in exclude]
    offers.sort()
    found = []
    for number, basket in enumerate(map(set, baskets)):
        best = {}
        for _, item, _, left, right in offers:
            if item not in basket and basket.issuperset(left):
                best.setdefault(item, (left, right))
        found += [(number, item, rank, *best[item]) for rank, item in enumerate(list(best)[:top], 1)]
    return found


def rows(frame):
    columns = frame[["basket", "item", "rank", "antecedent", "consequent"]]
    return [(*key, tuple(left), tuple(right)) for *key, left, right in columns.itertuples(index=False)]


@pytest.fixture(scope="module")
def shop_rules(tmp_path_factory):
    path = tmp_path_factory.mktemp("rules") / "rules.parquet"
    liftsql.rules(SHOP, min_count=50, output=path)
    return path


@pytest.mark.parametrize("seed", range(15))
def test_equals_brute_force(seed):
    rng, baskets = random.Random(seed), oracle.random_baskets(seed)
    rules = oracle.rules(baskets, min_count=2, max_consequent=rng.choice([1, 2]))
    options = {
        "top": rng.choice([1, 3, 50]),
        "min_confidence": rng.choice([0, 0, 0.5]),
        "min_lift": rng.choice([1, 1, 1.05]),
        "exclude": rng.sample(baskets[0], rng.randint(0, 1)),
        "sort": rng.choice(["confidence", "lift"]),
    }
    # New baskets: with repeated lines, with items that no rule names, and without some that the rules do.
    scored = [rng.choices(a + b + ["new"], k=len(a)) for a, b in zip(baskets, baskets[::-1], strict=True)]
    expected = brute_force(scored, rules, **options)
    assert expected
    assert rows(liftsql.recommend(lines(scored), rules=table_of(rules), **options)) == expected


def test_items_that_share_a_bit_are_told_apart():
    rng, items = random.Random(1), range(300)
    baskets = [rng.sample(items, 150) for _ in range(40)]
    sides = [rng.sample(items, rng.randint(2, 6)) for _ in range(400)]
    rules = {(tuple(sorted(side[1:])), (side[0],)): (rng.randint(2, 9), 10, 10, 1000) for side in sides}
    found = liftsql.recommend(lines(baskets), rules=table_of(rules), top=300)
    assert rows(found) == brute_force(baskets, rules, top=300)


@pytest.mark.parametrize("top", [1, 3, 70])
def test_long_lists_of_offers_are_cut_no_sooner_than_is_safe(top):
    rng, items = random.Random(top), range(200)
    baskets = [rng.sample(items, rng.choice([2, 10, 30, 120])) for _ in range(200)]
    pairs = [(left, right) for left in range(0, 200, 10) for right in items if right != left]
    rules = {((left,), (right,)): (rng.randint(20, 999), 1000, 1000, 100_000) for left, right in pairs}
    found = liftsql.recommend(lines(baskets), rules=table_of(rules), top=top)
    assert rows(found) == brute_force(baskets, rules, top=top)


def test_an_item_far_down_the_list_is_reached_when_the_basket_holds_the_rest():
    rules = {((0,), (item,)): (100 - item, 100, 100, 1000) for item in range(1, 30)}
    found = liftsql.recommend(lines([range(28)]), rules=table_of(rules), top=1)
    assert rows(found) == [(0, 28, 1, (0,), (28,))]


def test_a_lift_of_one_or_less_never_recommends():
    counts = {"below": (4000, 6000, 7500), "level": (4500, 6000, 7500), "above": (4501, 6000, 7500)}
    rules = table_of({(("game",), (item,)): (*three, 10_000) for item, three in counts.items()})
    assert liftsql.recommend(rules=rules, holding="game", min_lift=0.5)["item"].tolist() == ["above"]


def test_an_empty_answer_says_why():
    rules = liftsql.rules(FIXTURES / "game_video.csv")
    found = liftsql.recommend(rules=rules, holding="game")
    assert found.empty and "lift above 1" in found.attrs["why_empty"]
    rules = table_of({(("a",), ("b",)): (2, 2, 2, 9)})
    assert "already there" in liftsql.recommend(rules=rules, holding=["a", "b"]).attrs["why_empty"]


@pytest.mark.parametrize("form", ROW_FORMATS)
@pytest.mark.parametrize("shape", ["lists", "flat", "mlxtend"])
def test_reads_every_format_and_shape_that_we_write(tmp_path, form, shape):
    rng, path = random.Random(3), tmp_path / f"rules.{form}"
    baskets = [rng.sample(NAMES, rng.randint(1, 4)) for _ in range(40)]
    liftsql.rules(lines(baskets), min_count=2, shape=shape, output=path)
    expected = brute_force(baskets, oracle.rules(baskets, min_count=2))
    assert rows(liftsql.recommend(lines(baskets), rules=path)) == expected


@pytest.mark.parametrize("shape", ["lists", "flat", "mlxtend"])
def test_reads_every_shape_of_frame(shape):
    baskets = [[int(item[1:]) for item in basket] for basket in oracle.random_baskets(2)]
    rules = liftsql.rules(lines(baskets), min_count=3, shape=shape)
    expected = brute_force(baskets, oracle.rules(baskets, min_count=3))
    assert rows(liftsql.recommend(lines(baskets), rules=rules)) == expected


def test_reads_the_rules_of_mlxtend_itself():
    from mlxtend.frequent_patterns import apriori, association_rules

    baskets = oracle.random_baskets(2)
    held = pd.crosstab(lines(baskets)["basket"], lines(baskets)["item"]) > 0
    theirs = association_rules(apriori(held, 4.5 / len(baskets), use_colnames=True), min_threshold=0)
    found = liftsql.recommend(lines(baskets), rules=theirs)
    assert rows(found) == brute_force(baskets, oracle.rules(baskets, min_count=5, max_consequent=9))
    assert "n_both" not in found
    with pytest.raises(LiftsqlError, match="p_value can't be had"):
        liftsql.recommend(lines(baskets), rules=theirs, sort="p_value")
    with pytest.raises(LiftsqlError, match="--recount"):
        liftsql.recommend(lines(baskets), rules=theirs.round(10))


def test_from_tables_to_a_table():
    baskets = oracle.random_baskets(4)
    with duckdb.connect() as con:
        con.from_df(lines(baskets)).to_table("sales")
        liftsql.rules("sales", con=con, min_count=3, output_table="mined")
        liftsql.recommend("sales", con=con, rules="mined", output_table="offers")
        found = con.sql("FROM offers ORDER BY basket, rank").df()
        assert con.sql("SHOW TABLES").fetchall() == [("mined",), ("offers",), ("sales",)]
    assert rows(found) == brute_force(baskets, oracle.rules(baskets, min_count=3))


def test_a_script_gives_the_same_rows(tmp_path):
    baskets, source, saved = oracle.random_baskets(6), tmp_path / "lines.parquet", tmp_path / "rules.parquet"
    lines(baskets).to_parquet(source)
    liftsql.rules(source, min_count=3, output=saved)
    with duckdb.connect() as con:
        found = con.sql(liftsql.recommend(source, rules=saved, sql=True)).df()
    assert rows(found) == brute_force(baskets, oracle.rules(baskets, min_count=3))


@pytest.mark.parametrize("shape", ["lists", "flat", "mlxtend"])
def test_each_segment_has_its_own_rules(tmp_path, shape):
    stores = {"North": oracle.random_baskets(2), None: oracle.random_baskets(4)}
    source = pd.concat([lines(baskets).assign(store=store) for store, baskets in stores.items()])
    liftsql.rules(source, by="store", min_count=3, shape=shape, output=tmp_path / "rules.csv")
    scored = pd.concat([source, lines([["i01"]]).assign(store="New")])
    found = liftsql.recommend(scored, rules=tmp_path / "rules.csv")
    for store, baskets in stores.items():
        expected = brute_force(baskets, oracle.rules(baskets, min_count=3, max_length=2))
        assert rows(found[found["store"].fillna("") == (store or "")]) == expected
    assert any("no rules for 1 segment" in note for note in found.attrs["notes"])


def test_rules_by_month_ask_for_the_same_cut():
    rules = liftsql.rules(SHOP, by="order_date:month", min_confidence=0.5)
    with pytest.raises(LiftsqlError, match="--by order_date:month"):
        liftsql.recommend(SHOP, rules=rules)
    assert liftsql.recommend(SHOP, rules=rules, by="order_date:month")["order_date"].nunique() == 12


@pytest.mark.parametrize("shape", ["lists", "flat", "mlxtend"])
def test_one_basket_is_given_by_ids_or_labels(shape):
    source = lines([[1, 2, 3], [1, 2, 3], [1, 4], [4], [4]])
    source["name"] = source["item"].map({1: "Gin", 2: "Tonic", 3: "Lime", 4: "Milk"})
    rules = liftsql.rules(source, label="name", shape=shape)
    for holding in ([1, 2], ["1", "2"], ["gin", "Tonic"]):
        found = liftsql.recommend(rules=rules, holding=holding)
        # A flat table has its ids as text.
        expected = ["3" if shape == "flat" else 3, "Lime", 1.0]
        assert found[["item", "item_label", "confidence"]].to_numpy().tolist() == [expected]


def test_the_command_line(cli, shop_rules):
    held = ["--holding", "Spaghetti", "--holding", "Tonik water"]
    done = cli("recommend", "--rules", shop_rules, *held, "--top", 2)
    header, first, _ = done.out.splitlines()
    assert header == "basket,item,rank,antecedent,consequent,n_both,confidence,lift"
    assert "Did you mean 'Tonic water'?" in done.err
    table = cli("recommend", "--rules", shop_rules, *held, "--top", 2, "--format", "table").out
    assert "because of" in table and first.split(",")[1] in table and "Pasta sauce" in table


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"holding": "Gin", "rules": None}, "as --rules FILE"),
        ({}, "either a source"),
        ({"source": SHOP, "holding": "Gin"}, "either a source"),
        ({"holding": "Gin", "item": "product"}, "--item describes a source"),
        ({"source": SHOP, "by": "store"}, "not saved with --by"),
        ({"holding": "Gin", "sort": "lfit"}, "Did you mean lift"),
        ({"holding": "Gin", "rules": SHOP}, "not a table of rules"),
        (
            {"holding": "a", "rules": pd.DataFrame({"antecedent": [["a"]], "consequent": [["b"]]})},
            "--recount",
        ),
    ],
)
def test_mistakes_name_their_fix(shop_rules, options, message):
    with pytest.raises(LiftsqlError, match=message):
        liftsql.recommend(**{"rules": shop_rules, **options})


def test_too_many_results_are_refused(shop_rules):
    with pytest.raises(LimitError, match="Lower --top"):
        liftsql.recommend(SHOP, rules=shop_rules, max_results=100)
