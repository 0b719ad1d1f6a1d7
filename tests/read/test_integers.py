"""The fast way through a file of whole numbers gives what the ordinary way gives."""

import pytest

from liftsql.errors import LiftsqlError
from liftsql.read.text import integers
from tests.read.reading import read

START = "order,item,qty\n" + "1,10,1\n" * 400 + "1,0,1\n2,10,0\n"


@pytest.fixture(autouse=True)
def every_file_is_large(monkeypatch):
    monkeypatch.setattr(integers, "LEAST_BYTES", 0)


def test_items_are_text_and_baskets_are_when_shown(write):
    path = write(START + "3,,1\n,4,1\n")
    found = read(path)
    assert (found.baskets, found.transactions.types["item"], len(found.rows)) == (
        {1: {"10", "0"}},
        "VARCHAR",
        403,
    )
    assert (
        read(path, shows_baskets=True).baskets == read(path, filter="qty > 0").baskets == {"1": {"10", "0"}}
    )


@pytest.mark.parametrize("late", ["010", "1e1", "10.0", "+10", "1_0", "0x0A", "-0", "99999999999"])
def test_a_late_id_that_an_integer_would_change(write, late):
    assert read(write(f"{START}{late},{late},1")).baskets == {"1": {"10", "0"}, late: {late}}


def test_a_late_long_row_is_still_refused(write):
    with pytest.raises(LiftsqlError, match="more cells"):
        read(write(START + "3,4,1,5\n"))


def test_several_files(write, tmp_path):
    write(START, "a.csv")
    write("order,item,qty\n1,7,1\n", "b.csv")
    assert read(tmp_path / "*.csv").baskets == {"1": {"10", "0", "7"}}
