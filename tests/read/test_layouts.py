"""Every layout, guessed and named, gives the same baskets."""

import json

import pandas as pd
import pytest
from mlxtend.preprocessing import TransactionEncoder

from liftsql.errors import LiftsqlError
from tests.read.reading import read, read_by_script

BASKETS = [["bread", "eggs", "milk"], ["bread", "milk"], ["eggs"], ["eggs", "milk"]]
LINES = [(n, item) for n, items in enumerate(BASKETS) for item in items]
FILES = {
    "ragged.csv": "milk,bread,eggs\nbread,milk\n\neggs\neggs, milk\n",
    "padded.csv": "milk;bread;eggs\r\nbread;milk;\r\neggs;;\r\neggs;milk;\r\n",
    "quoted.csv": '"milk","bread",eggs\nbread, "milk"\n"eggs"\neggs,milk\r\n',
    "titled.csv": "Baskets in March\n\nmilk,bread,eggs\nbread,milk\neggs\neggs,milk\nTotal,4\n",
    "spaces.dat": "milk bread eggs \nbread  milk \neggs \neggs milk \n",
    "numbered.csv": "Item(s),Item 1,Item 2,Item 3\n"
    "3,milk,bread,eggs\n2,bread,milk,\n1,eggs,,\n2,eggs,milk,\n",
    "cell.csv": 'order,items\n1,"milk, bread, eggs"\n2,"bread, milk"\n3,eggs\n4,"eggs, milk"\n',
    "bars.csv": "order,products\n1,milk|bread|eggs\n2,bread|milk\n3,eggs\n4,eggs|milk\n",
    "printed.csv": pd.DataFrame({"items": BASKETS}).to_csv(),
    "onehot.csv": "milk,bread,eggs\n1,1,1\n1,1,0\n0,0,1\n1,0,1\n0,0,0\n",
    "flags.csv": ",milk,bread,eggs\n0,True,TRUE,true\n1,True,True,False\n2,,,True\n3,True,False,True\n",
    "keyed.csv": "receipt,milk,bread,eggs\na,y,y,y\nb,y,y,n\nc,n,n,y\nd,y,n,y\n",
    "onehot.json": json.dumps([{i: int(i in b) for i in ("milk", "bread", "eggs")} for b in BASKETS]),
    "lists.json": json.dumps(BASKETS),
    "lists.jsonl": "\n".join(map(json.dumps, BASKETS)),
    "records.jsonl": "\n".join(json.dumps({"id": n, "items": items}) for n, items in enumerate(BASKETS)),
    "mapping.json": json.dumps({f"T{n}": items for n, items in enumerate(BASKETS)}),
    "api.json": json.dumps(
        {
            "page": 1,
            "orders": [
                {"id": n, "line_items": [{"id": 9, "sku": i} for i in b]} for n, b in enumerate(BASKETS)
            ],
        }
    ),
    "wrapped.json": json.dumps({"data": [{"order": n, "item": i} for n, b in enumerate(BASKETS) for i in b]}),
    "pandas.json": pd.DataFrame(LINES, columns=["order", "item"]).to_json(),
    "rows.json": json.dumps([["order", "item"], *LINES]),
    "crosstab.csv": "who,milk,bread,eggs\n7,1,1,1\n8,1,1,0\n9,0,0,1\n10,1,0,1\n",
    "columns.json": json.dumps({"order": [1, 1, 1, 2, 2, 3, 4, 4], "item": [i for b in BASKETS for i in b]}),
}


@pytest.mark.parametrize("name", FILES)
def test_the_layout_is_guessed(write, name):
    assert read(write(FILES[name], name)).contents == BASKETS


@pytest.mark.parametrize("name", ["ragged.csv", "spaces.dat", "onehot.csv", "cell.csv", "api.json"])
def test_a_script_reads_the_layout(write, name):
    assert sorted(item for _, item in read_by_script(write(FILES[name], name)) if item) == sorted(
        i for b in BASKETS for i in b
    )


def test_a_named_layout_needs_no_evidence(write):
    assert read(write("a,b\nc,d\n"), layout="baskets").contents == [["a", "b"], ["c", "d"]]
    assert read(write("id,items\n1,a,b,c\n2,a\n"), layout="baskets").contents == [["a"], ["a", "b", "c"]]
    assert read(write("a,b\n2,0\n1,3\n"), layout="onehot").contents == [["a"], ["a", "b"]]


def test_numbers_between_spaces_are_baskets_even_if_all_are_as_long(write):
    assert read(write("1 3 5\n1 3 6\n", "chess.txt")).contents == [["1", "3", "5"], ["1", "3", "6"]]


def test_onehot_names_a_cell_that_is_no_flag(write):
    with pytest.raises(LiftsqlError, match="'b' holds 'maybe'"):
        read(write("a,b\n" + "1,0\n" * 600 + "1,maybe\n"))


@pytest.mark.parametrize("sparse", [False, True])
@pytest.mark.parametrize("baskets", [BASKETS, [[1, 20], [3], [3, 20]], [["Milk"], ["Milk", "milk"]]])
@pytest.mark.filterwarnings("ignore:.*SparseDtype")
def test_mlxtend_frames(sparse, baskets):
    encoder = TransactionEncoder().fit(baskets)
    frame = pd.DataFrame(encoder.transform(baskets), columns=encoder.columns_)
    found = read(frame.astype(pd.SparseDtype(bool, False)) if sparse else frame)
    assert found.contents == baskets
    assert found.facts["guessed"] == "--layout onehot"


def test_a_named_index_is_the_basket_and_no_item():
    counts = pd.crosstab(pd.Series([5, 5, 6, 6], name="who"), pd.Series(list("abaa")))
    assert read(counts, layout="onehot").baskets == read(counts > 0).baskets == {5: {"a", "b"}, 6: {"a"}}


def test_pairs_of_items_are_not_taken_for_a_basket_and_an_item(write):
    with pytest.raises(LiftsqlError, match="--layout"):
        read(write("milk,bread\nmilk,eggs\nbread,eggs\nbread,jam\njam,eggs\n"))


def test_an_item_may_be_called_basket():
    frame = pd.DataFrame({"basket": [1, 0, 1], "ribbon": [1, 1, 0], "card": [0, 0, 1]})
    assert read(frame).contents == [["basket", "card"], ["basket", "ribbon"], ["ribbon"]]


def test_onehot_with_a_segment_and_a_filter():
    frame = pd.DataFrame({"store": ["n", "s", "s"], "a": [1, 1, 0], "b": [1.0, None, 1.0]})
    found = read(frame, {"segment": "store"}, filter="a = 1")
    assert sorted((row["segment"], row["item"]) for row in found.rows) == [("n", "a"), ("n", "b"), ("s", "a")]


def test_categorical(write):
    path = write("cap,odor,class\n" + "flat,none,e\nbell,,p\n" * 10)
    found = read(path)
    assert found.facts["guessed"] == "--layout categorical"
    assert found.contents == [["cap=bell", "class=p"]] * 10 + [["cap=flat", "class=e", "odor=none"]] * 10


@pytest.mark.parametrize("kind", [list, tuple, set, frozenset])
def test_a_list_column_and_a_list_of_lists(kind):
    baskets = [kind(items) for items in BASKETS]
    assert read(baskets).contents == BASKETS
    assert read(pd.Series(baskets)).contents == BASKETS
    assert read(pd.DataFrame({"k": range(4), "bought": baskets}), basket="k", item="bought").baskets[2] == {
        "eggs"
    }
