"""`recommend` without saved rules on each engine, against scoring every item for every basket."""

import random

import pytest

import liftsql
from tests.recommend_oracle import Learned, drawn, hit_rates, regulars, rows_of

COLUMNS = ("basket", "item", "buyer")


def listed(found):
    return list(zip(*(found[name] for name in ("basket", "rank", "item", "reason", "score")), strict=True))


def expected(learned, trips, top):
    return [
        (number, rank, item, reason, pytest.approx(score))
        for number, (items, customer) in enumerate(trips)
        for rank, (item, reason, score) in enumerate(learned.recommend(items, customer, top), 1)
    ]


def test_a_source_learns_from_itself_and_reports_its_hit_rate(store):
    trips = regulars(random.Random(0), 400)
    found = liftsql.recommend(**store(rows_of(trips), COLUMNS), customer="buyer")
    assert listed(found) == expected(Learned(trips), trips, 5)
    assert set(found["reason"]) == {"bought together", "bought before", "bestseller"}
    rates = hit_rates(trips, sorted(range(400), key=drawn)[:80])
    assert [found.attrs["hit_rate"], found.attrs["bestseller_hit_rate"]] == pytest.approx(rates)


def test_other_baskets_are_served_from_a_history(store):
    trips = regulars(random.Random(1), 160)
    past, new = trips[:120], [*trips[120:], ({"unheard of"}, "c1"), ({"i03"}, "stranger")]
    history = store(rows_of(past), COLUMNS)["source"]
    found = liftsql.recommend(
        **store(rows_of(new), COLUMNS), history=history, customer="buyer", top=12, exclude="i01"
    )
    assert listed(found) == expected(Learned(past, ["i01"]), new, 12)
