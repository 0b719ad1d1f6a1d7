"""The returned DataFrame under ordinary pandas."""

import pickle
from itertools import permutations

import pandas as pd
import pytest

import liftsql
from liftsql.analyses.result import CHEAP_TO_ORDER

NAMES = [
    "it's",
    'a "b", c',
    "'\"",
    "tab\tline\n",
    "back\\n",
    "no\xa0break\u200b",
    "é\U000e0001",
    "[x]",
    "None",
]
ANY = {"min_count": 1, "min_confidence": 0}


def sides(rules):
    return sorted(zip(map(list, rules["antecedent"]), map(list, rules["consequent"]), strict=True))


@pytest.mark.parametrize("items", [NAMES, [-1, 2, 10]])
def test_saved_by_pandas_and_read_by_us(tmp_path, items):
    rules = liftsql.rules([items, [items[0] * 99]], max_length=3, **ANY)
    rules.to_parquet(tmp_path / "rules.parquet")
    read_back = pd.read_parquet(tmp_path / "rules.parquet")
    assert sides(read_back) == sides(rules)
    # Lists come back from Parquet as NumPy arrays, which are printed without commas.
    for frame, index in ((rules, True), (rules, False), (read_back, False)):
        frame.to_csv(path := tmp_path / "rules.csv", index=index)
        recounted = liftsql.rules([items], recount=path)
        assert sides(recounted) == sides(rules) and set(recounted["n_both"]) == {1}
        offers = liftsql.recommend(rules=path, holding=[items[0]], top=20)
        assert sorted(offers["item"]) == sorted(items[1:])


@pytest.mark.parametrize("n_items", [3, 110])
@pytest.mark.parametrize("kind", [str, int])
def test_lists_are_lists_in_small_and_large_results(tmp_path, n_items, kind):
    items = list(map(kind, range(n_items)))
    rules = liftsql.rules([items], max_length=2, **ANY)
    assert sides(rules) == sorted(([one], [other]) for one, other in permutations(items, 2))
    lists = rules["antecedent"]
    assert list(lists.apply(lambda side: side + side)) == [[item, item] for item in lists.explode()]
    assert kind is int or list(lists.str.join(", ")) == list(lists.explode())
    rules.to_parquet(tmp_path / "rules.parquet")
    assert sides(pd.read_parquet(tmp_path / "rules.parquet")) == sides(rules)
    assert sides(pickle.loads(pickle.dumps(rules))) == sides(rules)


def test_a_large_result_keeps_sides_of_every_length():
    rules = liftsql.rules([list("abcdefghijkl")], max_length=12, **ANY)
    assert len(set(map(str, sides(rules)))) == len(rules) == 12 * (2**11 - 1)
    assert not any(set(antecedent) & set(consequent) for antecedent, consequent in sides(rules))


@pytest.mark.parametrize("items", [[*NAMES, "Z", "z", "É"], [10, -1, 2, *range(20, 29)]])
def test_a_large_frame_has_the_sides_that_a_file_has(tmp_path, items):
    """The order of each side is that of the items, and not that of their counts."""
    baskets = [(shop, items[:n] if shop % 2 else items[-n:]) for shop in range(5) for n in (4, 8, 12)]
    options = {"source": pd.DataFrame(baskets, columns=["shop", "items"]), "by": "shop", "max_length": 12}
    options |= {"measures": "lift", **ANY}
    liftsql.rules(**options, output=tmp_path / "rules.parquet")
    frame = liftsql.rules(**options)
    assert len(frame) > CHEAP_TO_ORDER
    assert sides(frame) == sides(pd.read_parquet(tmp_path / "rules.parquet"))


def test_a_large_search_may_give_an_empty_frame():
    rules = liftsql.rules([list(range(15))], max_length=15, min_count=1, min_lift=2)
    assert len(rules) == 0 and list(rules.columns[:3]) == ["antecedent", "consequent", "n_both"]


def test_changing_one_cell_never_changes_another():
    small, large = (liftsql.rules([list(range(n))], max_length=2, **ANY)["antecedent"] for n in (3, 110))
    small[0].append(7)
    assert sum(map(len, small)) == len(small) + 1
    with pytest.raises(TypeError, match="Change a copy"):
        large[0].append(7)
