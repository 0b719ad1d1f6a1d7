"""Columns are guessed where that is plain, and only there."""

import shlex

import pandas as pd
import pytest

from liftsql.errors import LiftsqlError
from tests.read.reading import DATA, needs_data, read


def frame_with(*headers):
    return pd.DataFrame(
        {
            header: [1, 1, 2] if header.lower() in ("quantity", "qty", "menge") else list("aab")
            for header in headers
        }
    )


@pytest.mark.parametrize(
    ("headers", "flags"),
    [
        (["order_id", "product", "price"], "--basket order_id --item product"),
        (
            ["InvoiceNo", "StockCode", "Description", "Quantity", "InvoiceDate"],
            "--basket InvoiceNo --item StockCode --label Description --quantity Quantity",
        ),
        (
            ["Order ID", "Order Date", "SKU", "Product Name", "Qty"],
            "--basket 'Order ID' --item SKU --label 'Product Name' --quantity Qty",
        ),
        (
            ["order_item_id", "order_id", "product_id", "product"],
            "--basket order_id --item product_id --label product",
        ),
        (["BillNo", "Itemname"], "--basket BillNo --item Itemname"),
        (["Bon-Nr.", "Artikel", "Menge"], "--basket Bon-Nr. --item Artikel --quantity Menge"),
    ],
)
def test_the_guess_is_given_as_flags_that_repeat_it(headers, flags):
    guessed = read(frame_with(*headers))
    assert guessed.facts["guessed"] == flags
    words = shlex.split(flags)
    named = read(
        frame_with(*headers),
        no_guess=True,
        **{f[2:]: v for f, v in zip(words[::2], words[1::2], strict=True)},
    )
    assert (named.rows, named.labels, named.notes) == (guessed.rows, guessed.labels, "")


def test_only_unnamed_columns_are_guessed_and_no_guess_guesses_none():
    frame = frame_with("order", "sku", "category", "description", "qty")
    assert read(frame, basket="ORDER", item="category").facts["guessed"] == "--quantity qty"
    assert read(frame, basket="order", item="sku", no_guess=True).transactions.names == {
        "basket": "order",
        "item": "sku",
    }


def test_a_blank_quantity_column_is_not_guessed(write):
    assert read(write("order,item,qty\n1,a,\n1,b,\n")).contents == [["a", "b"]]


def test_a_quantity_with_exponents_nets_returns(write):
    path = write("order,item,qty\n1,a,6E+00\n1,b,1.2e+01\n1,b,-1.2e+01\n2,b,5e-01\n")
    assert read(path).contents == [["a"], ["b"]]


def test_two_unknown_columns_are_told_apart_by_their_shape():
    frame = pd.DataFrame({"what": list("ababc"), "who": [1, 1, 2, 2, 3]})
    assert read(frame).facts["guessed"] == "--basket who --item what"


@pytest.mark.parametrize(
    ("headers", "options", "message"),
    [
        (["foo", "bar", "baz"], {}, "'foo', 'bar', 'baz'.\nGive --item"),
        (["order_id", "product"], {"no_guess": True}, "Give --basket and --item"),
        (["order_id", "product"], {"item": "prodcut"}, "--item: .* Did you mean 'product'"),
        (["order_id", "product"], {"item": "product", "basket": "product"}, "two different columns"),
    ],
)
def test_what_is_not_plain_is_asked_for(headers, options, message):
    with pytest.raises(LiftsqlError, match=message):
        read(frame_with(*headers), **options)


def test_rival_columns_are_a_question_unless_they_group_the_rows_alike():
    frame = pd.DataFrame({"order_id": list("aabb"), "invoice_no": list("xxyy"), "sku": list("pqpq")})
    assert read(frame).facts["guessed"] == "--basket order_id --item sku"
    with pytest.raises(LiftsqlError, match="'order_id', 'invoice_no' could be the basket"):
        read(frame.assign(invoice_no=list("xxxy")))


@needs_data
def test_online_retail_needs_no_flags():
    found = read(DATA / "online_retail.parquet", filter="Country = 'France'")
    assert found.labels["POST"] == "POSTAGE"
    assert not any(basket.startswith("C") for basket in found.baskets)
    assert len(found.baskets) == 392


@needs_data
def test_a_fimi_file_equals_its_long_form():
    as_numbers = sorted(sorted(map(int, items)) for items in read(DATA / "chess.dat").contents)
    assert as_numbers == sorted(sorted(map(int, items)) for items in read(DATA / "chess.parquet").contents)
