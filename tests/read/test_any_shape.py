"""One set of baskets, written in any shape, gives those baskets or a question, and never other baskets."""

import json
import os
import random

import pandas as pd

from liftsql.errors import LiftsqlError
from tests.read.exports import NAMES, SKUS, as_text, by_name, customer_of, day_of, some_baskets
from tests.read.reading import advised, read

ROUNDS = int(os.environ.get("LIFTSQL_FUZZ_ROUNDS", "80"))
BASKET_HEADERS = ["order_id", "Invoice No", "Receipt", "Transaction ID", "Ref", "Paragon"]
ITEM_HEADERS = ["product", "Item Name", "Description", "dish"]
# Each is a function of the basket's number, the line's place in it, and the item.
DISTRACTIONS = {
    "Item #": lambda basket, place, item: place + 1,
    "item_id": lambda basket, place, item: 9 * basket + place,
    "Row ID": lambda basket, place, item: 9 * basket + place,
    "SKU": lambda basket, place, item: "" if item == "Tea" else SKUS[item],
    "Receipt Number": lambda basket, place, item: "" if place or basket % 3 else f"R{basket}",
    "Date": lambda basket, place, item: day_of(basket),
    "Paid at": lambda basket, place, item: "" if place else f"{day_of(basket)} 10:{basket % 60:02}",
    "Customer ID": lambda basket, place, item: customer_of(basket),
    "Store": lambda basket, place, item: "NS"[basket % 2],
    "Category": lambda basket, place, item: "Drinks" if item in ("Tea", "Coffee") else "Food",
    "Qty": lambda basket, place, item: "" if item == "Rice" else 1 + place % 2,
    "Price": lambda basket, place, item: 1.25 + NAMES.index(item),
    "Status": lambda basket, place, item: "paid",
    "Notes": lambda basket, place, item: "" if basket % 17 else 'Ring twice,\nthen "knock"',
}


def a_row_for_each_item(baskets, rng):
    key, order = rng.choice(BASKET_HEADERS), rng.choice(["basket"] * 4 + ["item", "none"])
    ids = rng.choice(["own"] * 3 + ["first line", "restarting"]) if order == "basket" else "own"
    columns = {
        key: lambda basket, place, item: (
            basket % 10 + 1 if ids == "restarting" else "" if place and ids == "first line" else 5000 + basket
        ),
        rng.choice(ITEM_HEADERS): lambda basket, place, item: item,
    }
    others = rng.sample(sorted(DISTRACTIONS), rng.randint(0, 5)) + ["Date"] * (ids == "restarting")
    columns |= {name: DISTRACTIONS[name] for name in others}
    header = list(columns) if len(columns) == 2 else rng.sample(list(columns), len(columns))
    lines = [(n, place, item) for n, basket in enumerate(baskets) for place, item in enumerate(basket)]
    lines.sort(key=lambda line: {"basket": 0, "item": line[2], "none": rng.random()}[order])
    return [header, *([columns[name](*line) for name in header] for line in lines)]


def a_list_in_a_cell(baskets, rng):
    written = rng.choice([", ".join, ";".join, " | ".join, "\n".join, json.dumps, str])
    others = rng.sample(["Date", "Customer ID", "Store", "Status"], rng.randint(0, 3))
    rows = (
        [n, written(basket), *(DISTRACTIONS[name](n, 0, "") for name in others)]
        for n, basket in enumerate(baskets)
    )
    return [[rng.choice(BASKET_HEADERS), rng.choice(["items", "Products", "Bought"]), *others], *rows]


def a_column_for_each_item(baskets, rng):
    yes, no = rng.choice([(1, 0), (True, False), ("x", ""), (3, 0), (2.0, "")])
    first = rng.sample([rng.choice(BASKET_HEADERS), ""], rng.randint(0, 1))
    rows = (
        [*[n][: len(first)], *(yes if name in one else no for name in NAMES)] for n, one in enumerate(baskets)
    )
    return [[*first, *NAMES], *rows]


def a_line_for_each_basket(baskets, rng):
    first = rng.choice([lambda n: [], lambda n: [f"T{n}"], lambda n: [day_of(n)]])
    width = rng.choice([0, 5])
    return [[*first(n), *basket, *[""] * (width - len(basket))] for n, basket in enumerate(baskets)]


def as_source(rows, shape, rng, write, workbook):
    form = rng.choice(["text"] * 4 + ["workbook", "frame", "json"])
    if form == "workbook":
        return workbook(Sheet=rows)
    if form == "text" or shape in (a_line_for_each_basket, a_column_for_each_item):
        title = rng.choice(["", "", "Sales in January\n\n"])
        return write((title + as_text(rows, rng.choice(",;\t"))).encode(rng.choice(["utf-8", "utf-16"])))
    records = [
        {name: None if cell == "" else cell for name, cell in zip(rows[0], row, strict=True)}
        for row in rows[1:]
    ]
    return pd.DataFrame(records) if form == "frame" else write(json.dumps(records), "orders.json")


def test_any_shape_gives_the_baskets_or_a_question(write, workbook):
    shapes = [*[a_row_for_each_item] * 5, a_list_in_a_cell, a_column_for_each_item, a_line_for_each_basket]
    n_read, wrong = 0, {}
    for seed in range(ROUNDS):
        rng = random.Random(seed)
        baskets, shape = some_baskets(rng), rng.choice(shapes)
        rows = shape(baskets, rng)
        source, options = as_source(rows, shape, rng, write, workbook), {}
        # Advice is followed as a user would, until a question leaves the choice of columns to them.
        for _ in range(3):
            try:
                found = read(source, **options)
            except LiftsqlError as question:
                if advice := advised(question):
                    options |= advice
                    continue
            else:
                n_read += not options
                if by_name(found.contents) != by_name(baskets):
                    wrong[seed] = (rows[:3], options, found.notes)
            break
    assert not wrong, "\n".join(map(str, wrong.items()))
    assert n_read > 0.6 * ROUNDS
