"""--value on a text file: unit prices, and SQL."""

import pytest

import liftsql
from liftsql import LiftsqlError


@pytest.fixture
def orders(tmp_path):
    def write(header):
        path = tmp_path / "orders.csv"
        path.write_text(f"order_id;product;Quantity;{header}\n1;cup;4;2,50\n1;pot;2;10,25\n1;pot;-1;10,25\n")
        return path

    return write


@pytest.mark.parametrize(
    ("header", "value", "worth"),
    [
        ("UnitPrice", "UnitPrice", 20.25),
        ("Price", "price", 20.25),
        ("unit_price", "unit-price", 20.25),
        ("Unit Price (EUR)", "Unit Price (EUR)", 20.25),
        ("Total Price", "Total Price", 23),
        ("Price", "1 * Price", 23),
        ("amount", "-amount", -23),
        ("item price", 'Quantity*"item price"', 20.25),
        ("Price", "CASE WHEN product = 'cup' THEN Price ELSE 0 END", 2.5),
    ],
)
def test_what_lines_are_worth(orders, header, value, worth):
    assert list(liftsql.rules(orders(header), value=value)["rule_value"]) == [worth, worth]


def test_the_summary_says_that_it_multiplied(orders, cli):
    assert "Multiplied UnitPrice by Quantity" in cli("rules", orders("UnitPrice"), "--value", "UnitPrice").err


@pytest.mark.parametrize(
    ("value", "message"),
    [
        ("item_price", "one unit or of the whole line"),
        ("Quantity * item_prize", "--value: .* Did you mean"),
        ("Quantity * product", "--value: the column 'product'"),
        ("Quantity > 1", "--value can't be applied"),
        ("sum(item_price)", "--value can't be applied"),
        ("1; DROP TABLE x", "--value: .* has no column"),
    ],
)
def test_what_is_no_amount_is_refused(orders, value, message):
    with pytest.raises(LiftsqlError, match=message):
        liftsql.rules(orders("item_price"), value=value)


def test_audit_says_that_duplicate_lines_are_summed(orders):
    checks = liftsql.audit(orders("amount")).set_index("check")
    assert "--value and --quantity sum every line" in checks.loc["duplicate lines", "detail"]
