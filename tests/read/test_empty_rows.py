"""Which rows of a file or a frame are empty baskets, and which are nothing."""

import pandas as pd
import pytest

import liftsql
from tests.support import by_rule

FLAGS = pd.DataFrame({"milk": [1, 1, 0, 0], "tea": [1, 0, 0, 0]})


@pytest.mark.parametrize(
    "source",
    [
        FLAGS,
        FLAGS.astype(bool),
        FLAGS.astype(pd.SparseDtype(int, 0)),
        [["milk", "tea"], ["milk"], [], []],
        [[], set(), ("milk", "tea"), ["milk"]],
    ],
)
def test_frames_and_lists_keep_their_empty_baskets(source):
    assert by_rule(liftsql.rules(source))[("milk",), ("tea",)] == (1, 2, 1, 4)


@pytest.mark.parametrize(
    ("name", "text", "layout", "n_baskets"),
    [
        ("a.csv", "milk,tea\n1,1\n\n1,0\n,\n0,0\n0,0\n\n", None, 4),
        ("a.csv", "order_id,milk,tea\n7,1,1\n8,1,\n,,\n9,,\n", "onehot", 3),
        ("a.csv", 'order_id,items\n1,"milk,tea"\n2,milk\n3,\n\n', "baskets", 3),
        ("a.csv", 'order_id,items\n1,"[""milk"",""tea""]"\n2,"[""milk""]"\n3,[]\n', "baskets", 3),
        ("a.csv", 'milk,tea\n\n , \n""\nmilk\n', "baskets", 2),
        ("a.csv", "order_id,product\n1,milk\n1,tea\n2,milk\n3,\n", None, 2),
        ("a.json", '[["milk","tea"],[],["milk"]]', None, 3),
        ("a.json", '{"x":["milk","tea"],"y":[],"z":["milk"]}', None, 3),
        (
            "a.jsonl",
            '{"items":["milk","tea"]}\n\n{"items":[]}\n{"items":["milk"]}\n{"items":null}\n',
            None,
            3,
        ),
    ],
)
def test_a_file_keeps_its_empty_baskets_and_not_its_blank_lines(tmp_path, name, text, layout, n_baskets):
    (tmp_path / name).write_text(text)
    found = liftsql.rules(tmp_path / name, layout=layout)
    assert by_rule(found)[("milk",), ("tea",)] == (1, 2, 1, n_baskets)
