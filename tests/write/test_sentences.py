"""A figure reads the same wherever it is shown."""

import re

import pytest

from liftsql.write.sentences import percents
from tests.support import SHOP


def test_the_verdict_and_the_table_round_a_half_alike(cli):
    shown = cli("explain", "--counts", 10, 80, 100, 2000, "--format", "table").out
    assert re.findall(r"\b1[23]%", shown) == ["13%", "13%"]


@pytest.mark.parametrize(
    ("share", "text"),
    [
        (None, "-"),
        (0.0, "0%"),
        (0.00001, "under 0.01%"),
        (0.0025, "0.25%"),
        (0.05, "5%"),
        (0.052, "5.2%"),
        (0.125, "13%"),
        (0.996, "99.6%"),
        (0.9999, "over 99.9%"),
        (1.0, "100%"),
    ],
)
def test_only_none_and_all_read_as_none_and_all(share, text):
    assert percents([share])[share] == text


def test_a_segments_share_is_not_called_that_of_all_baskets(cli):
    shown = " ".join(cli("discover", SHOP, "--by", "store", "--format", "table").out.split())
    assert "all baskets" not in shown
