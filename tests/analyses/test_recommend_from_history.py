"""`recommend` without saved rules, as its users meet it. tests/contract/ checks its figures."""

import datetime
import random

import pandas as pd
import pytest

import liftsql
from benchmarks.recommend import later_period
from liftsql import LiftsqlError
from tests.recommend_oracle import hit_rates, regulars, rows_of
from tests.support import SHOP, public_data

PAST = pd.DataFrame(
    rows_of(40 * [({1, 2}, 7.0), ({3}, None), ({3, 4}, None), ({3}, None), ({5}, 8.0)]),
    columns=["basket", "item", "customer_id"],
)


def offers(found):
    return list(zip(found["item"], found["reason"], strict=True))


def test_each_reason_comes_with_its_evidence():
    now = pd.DataFrame({"basket": ["new"], "item": [1], "customer_id": [8]})
    found = liftsql.recommend(now, history=PAST, top=3).set_index("item")
    assert list(found["reason"].items()) == [(5, "bought before"), (2, "bought together"), (3, "bestseller")]
    assert list(found["n_bought"]) == [40, 0, 0]
    assert list(map(list, found["antecedent"])) == [[], [1], []]
    assert list(found.loc[2, ["n_both", "confidence", "lift"]]) == [40, 1, 5]
    text = " ".join(liftsql.recommend(now, history=PAST, format="table").split())
    assert "5 the customer bought it 40 times" in text and "2 goes with 1" in text and "3 bestseller" in text


def test_ids_meet_whatever_their_types(tmp_path):
    (tmp_path / "now.csv").write_text("cart,sku,who\na,1,8\nb,new thing,\n")
    past = PAST.set_axis(["cart", "sku", "who"], axis=1)
    found = liftsql.recommend(
        tmp_path / "now.csv", history=past, basket="cart", item="sku", customer="who", top=2
    )
    assert list(found["item"]) == [5, 2, 3, 1]


def test_a_list_of_baskets_takes_the_historys_spellings_and_leaves_it_the_columns():
    found = liftsql.recommend([["GIN "], []], history=SHOP, basket="order_id", item="product", top=2)
    assert list(found["item"]) == ["Whole milk", "Tonic water", "Whole milk", "Bread"]


def test_one_basket_of_unknown_items_gets_the_bestsellers():
    found = liftsql.recommend(PAST, holding=9, top=1)
    assert offers(found) == [(3, "bestseller")]
    assert "no basket holds" in " ".join(found.attrs["notes"])


def test_a_filter_picks_the_baskets_and_leaves_the_history_whole():
    found = liftsql.recommend(PAST, history=PAST, filter="basket = 0")
    assert set(found["basket"]) == {0}
    assert "from 200 baskets" in " ".join(found.attrs["notes"])


def test_the_latest_baskets_are_held_out():
    trips = regulars(random.Random(2), 300)
    lines = pd.DataFrame(rows_of(trips), columns=["basket", "item", "customer_id"])
    lines["order_date"] = [datetime.date(2025, 1, 1) + datetime.timedelta(day) for day in lines["basket"]]
    facts = liftsql.recommend(lines, top=3).attrs
    assert [facts["hit_rate"], facts["bestseller_hit_rate"]] == pytest.approx(
        hit_rates(trips, range(240, 300), 3)
    )


def test_it_doubles_the_bestsellers_hits_on_a_later_quarter():
    public_data("journey.parquet")
    _, ours, plain, _ = later_period("Complete Journey", keep="md5_number(household_id::VARCHAR) % 8 = 0")
    assert ours >= 2 * plain > 0


def test_the_history_is_never_overwritten(tmp_path):
    PAST.to_csv(path := tmp_path / "past.csv", index=False)
    with pytest.raises(LiftsqlError, match="also an input"):
        liftsql.recommend(history=path, holding="1", output=path, replace=True)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"history": PAST}, "either a source"),
        ({"source": PAST, "history": PAST, "rules": "saved.csv"}, "--history is for learning"),
        ({"source": PAST, "sort": "lift"}, "--sort is for saved rules"),
        ({"source": PAST, "filter": "item > 9"}, "Nothing to learn from"),
        ({"source": PAST, "max_results": 10}, "Lower --top"),
    ],
)
def test_mistakes_name_their_fix(options, message):
    with pytest.raises(LiftsqlError, match=message):
        liftsql.recommend(**options)
