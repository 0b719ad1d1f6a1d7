"""Damaged and random files give a result or a LiftsqlError, and well-formed ones give their own cells."""

import csv
import io
import os
import random
from pathlib import Path

import pytest

from liftsql.errors import LiftsqlError
from tests.read.reading import read
from tests.read.test_layouts import FILES
from tests.read.test_text_files import SAVED

ROUNDS = int(os.environ.get("LIFTSQL_FUZZ_ROUNDS", "60"))
DATED = "order;item;qty;day\n1;a;1,5;25/01/2011\n1;b;2;01/02/2011 10:00\n2;a;-1;2011-03-04\n"
NOISE = [
    *(bytes([byte]) for byte in b",;\t|\"'\n\r \0\\[]{}:=-.09\x1a\x1f\xff"),
    b"\xef\xbb\xbf",
    b"Total",
    b"null",
]


def damaged(content, rng):
    data = bytearray(content if isinstance(content, bytes) else content.encode())
    for _ in range(rng.randint(1, 5)):
        place = rng.randint(0, len(data))
        data[place : place + rng.choice([0, 0, 1, 1, 4, 1000])] = rng.choice([b"", *NOISE]) * rng.choice(
            [1, 1, 3]
        )
    return bytes(data)


def outcome(path, roles=None, **options):
    try:
        return "read" if read(path, roles, **options).rows is not None else None
    except LiftsqlError as error:
        assert str(error).partition("\nThe first rows")[0].count("\n") <= 1  # noqa: PT017
        return "refused"


def test_damaged_text(write):
    samples = [*FILES.items(), *(("orders.csv", content) for content in SAVED.values())]
    outcomes = set()
    for seed in range(2 * ROUNDS):
        rng = random.Random(seed)
        name, content = rng.choice(samples)
        layout = rng.choice([None, None, None, "long", "baskets", "onehot", "categorical"])
        outcomes.add(outcome(write(damaged(content, rng), name), layout=layout))
    assert outcomes == {"read", "refused"}


def test_damaged_numbers_and_dates(write):
    files = (write(damaged(DATED, random.Random(seed))) for seed in range(ROUNDS // 2))
    assert {outcome(path, {"segment": "day:month"}, filter="qty <> 0") for path in files} == {
        "read",
        "refused",
    }


def test_damaged_workbooks(write, workbook):
    content = Path(workbook(S=[["order", "item"], [1, "a"]])).read_bytes()
    outcomes = {outcome(write(damaged(content, random.Random(seed)), "x.xlsx")) for seed in range(ROUNDS)}
    assert "refused" in outcomes


@pytest.mark.parametrize("delimiter", ",;\t")
def test_whatever_a_csv_writer_writes_is_read_back(write, delimiter):
    for seed in range(ROUNDS // 4):
        rng = random.Random(seed)
        cells = [
            "".join(rng.choices('ab,;\t|"\n\\ é#', k=rng.randint(0, 5))) for _ in range(rng.randint(1, 8))
        ]
        rows = [(str(n // 2), rng.choice('x"#') + cell) for n, cell in enumerate(cells)] * 2
        text = io.StringIO()
        quoting, ending = rng.choice([csv.QUOTE_ALL, csv.QUOTE_MINIMAL]), rng.choice(["\n", "\r\n"])
        csv.writer(text, delimiter=delimiter, quoting=quoting, lineterminator=ending).writerows(
            [("order", "item"), *rows]
        )
        found = read(write(text.getvalue()), exact_items=True)
        assert sorted(tuple(row.values()) for row in found.rows) == sorted(rows), seed
