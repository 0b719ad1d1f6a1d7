"""Spellings, quantities, labels, numbers, dates, filters and typed items."""

import pandas as pd
import pytest

from liftsql.errors import LiftsqlError
from liftsql.opening import open_job
from liftsql.options.source import SourceOptions
from liftsql.query.sql import bind
from liftsql.read.reader import note_similar_items, read_transactions
from tests.engines.stores import source_in
from tests.read.reading import read, read_by_script

SPELLINGS = "order,item\n1,milk\n2, milk\xa0\n3,MILK\n4,caf\u00e9\n5,cafe\u0301\n5,caf\u00e9\n6,  \n"


def one_column(write, cells, delimiter=";"):
    rows = [("order", "item", "x"), *((str(n), "a", f'"{cell}"') for n, cell in enumerate(cells))]
    return write("\n".join(map(delimiter.join, rows)))


def test_spellings_merge_under_the_commonest(write):
    found = read(write(SPELLINGS))
    assert found.contents == [["café"]] * 2 + [["milk"]] * 3
    assert found.facts["merged_items"] == 2
    assert {item for _, item in read_by_script(write(SPELLINGS))} == {"milk", "café", None}


def test_exact_items_stay_apart_and_are_reported(write):
    found = read(write(SPELLINGS), exact_items=True)
    assert set(found.column("item")) == {"milk", " milk\xa0", "MILK", "caf\u00e9", "cafe\u0301", None}
    assert found.facts["unmerged_items"] == 2


def test_an_item_needs_a_positive_net_quantity(write):
    path = write(
        "order,item,qty,paid\n1,a,2,4\n1,a,-1,-2\n1,b,1,3\n1,B,-1,-3\n2,a,0,0\n2,b,,1\n"
        "3,c,0.1,1\n3,c,0.2,1\n3,c,-0.3,1\n,a,-1,1\n"
    )
    assert read(path).baskets == {"1": {"a"}, "2": {"b"}}
    found = read(path, {"value": "paid"}, quantity="qty")
    assert found.baskets == {"1": {"a"}}
    assert sum(row["value"] for row in found.rows if row["basket"]) == 2
    assert found.facts["returned_rows"] == 7
    assert set(read_by_script(path, quantity="qty")) == {("1", "a"), (None, "a")}


def test_returns_and_sizes_are_reckoned_within_a_segment():
    frame = pd.DataFrame(
        {"order": 1, "item": list("aabcd"), "qty": [1, -1, 1, 1, 1], "s": ["x", None, "x", "y", "y"]}
    )
    assert read(frame, {"segment": "s"}, max_basket_size=2).contents == [list("abcd")]
    assert read(frame, max_basket_size=2).contents == []


def test_basket_size_counts_different_items():
    found = read(pd.DataFrame({"order": [1, 1, 1, 2, 2, 2], "item": list("aababc")}), max_basket_size=2)
    assert (found.baskets, found.facts["large_baskets"]) == ({1: {"a", "b"}}, 1)


def test_labels_and_families_are_the_commonest(write):
    path = write("order,sku,description,kind\n1,7,Tea ,b\n2,7,Tea,a\n3,7,damaged,\n3,8,,c\n")
    found = read(path, {"family": "kind"})
    assert (found.labels, found.families) == ({"7": "Tea"}, {"7": "a", "8": "c"})
    assert list(found.rows[0]) == ["basket", "item"]


@pytest.mark.parametrize(
    ("cells", "numbers"),
    [
        (["1,5", "1.234,50", "-2", "1.234"], [1.5, 1234.5, -2, 1234]),
        (["1.5", "1,234.50", "1,234", "1e3"], [1.5, 1234.5, 1234, 1000]),
        (
            ["£3.50", "(2.00)", "4-", "\u22121", "1 234 567", "1'234", "5 EUR", "-$1"],
            [3.5, -2, -4, -1, 1234567, 1234, 5, -1],
        ),
        (["", "NA", " 3 "], [None, None, 3]),
    ],
)
def test_numbers_as_people_write_them(write, cells, numbers):
    assert read(one_column(write, cells), {"value": "x"}).column("value") == numbers


def test_doubtful_numbers_are_not_guessed(write):
    with pytest.raises(LiftsqlError, match=r"'1\.234'.*--decimal-mark"):
        read(one_column(write, ["1.234", "2"]), {"value": "x"})
    assert read(one_column(write, ["1.234"]), {"value": "x"}, decimal_mark="comma").column("value") == [1234]
    assert read(one_column(write, ["1.234"], ","), {"value": "x"}).column("value") == [1.234]
    with pytest.raises(LiftsqlError, match=r"both '1\.5' and '1,5'"):
        read(one_column(write, ["1.5", "1,5"]), {"value": "x"})
    with pytest.raises(LiftsqlError, match="'two', which is not a number"):
        read(one_column(write, ["1", "two"]), quantity="x")


@pytest.mark.parametrize(
    "cell",
    [
        *(
            "2011-03-25",
            "2011-03-25 08:26:00",
            "2011-03-31T23:30:00-05:00",
            "2011/3/25",
            "20110325",
            "2011-03",
        ),
        *("25/03/2011", "3/25/2011 8:26", "25.03.11", "3/25/11 8:26 PM", "25-Mar-11", "March 25, 2011"),
        *("Fri, 25 Mar 2011 08:26:00 GMT", "25th March 2011", "40627"),
    ],
)
def test_dates_as_people_write_them(write, cell):
    assert read(one_column(write, [cell, ""]), {"segment": "x:month"}).column("segment") == ["2011-03", None]


def test_doubtful_dates_are_not_guessed(write):
    path = one_column(write, ["01/04/2011"])
    with pytest.raises(LiftsqlError, match="--date-order dmy or --date-order mdy"):
        read(path, {"segment": "x:month"})
    assert read(path, {"segment": "x:year"}).column("segment") == ["2011"]
    assert read(path, {"stratum": "x:quarter"}, date_order="dmy").column("stratum") == ["2011-Q2"]
    with pytest.raises(LiftsqlError, match="in one order"):
        read(one_column(write, ["13/01/2011", "01/13/2011"]), {"segment": "x:month"})
    with pytest.raises(LiftsqlError, match="'soon', which is not a date"):
        read(one_column(write, ["soon"]), {"segment": "x:month"})
    with pytest.raises(LiftsqlError, match="not by :hour"):
        read(path, {"segment": "x:hour"})


FILTERED = (
    "order;item;n;unit price;day;land;paid\n"
    "1;007;10;1,50;25/01/2011;France ;true\n"
    "2;7;9;12,00;01/02/2011 10:00;UK;false\n3;7A;-1;0,5;02/03/2012;;true\n"
)


@pytest.mark.parametrize(
    ("condition", "kept"),
    [
        ("n > 9", "1"),
        ("N between 0 and 9 -- a comment", "2"),
        ('n * "unit price" > 100', "2"),
        ('"unit price" > n', "23"),
        ("coalesce(n, 0) in (9, 10)", "12"),
        ('cast("unit price" as double) < 1', "3"),
        ("item = '007'", "1"),
        ("item <> 7", "13"),
        ("item like '7%'", "23"),
        ("day >= '2011-02-01'", "23"),
        ("day < date '2011-02-01' or year(day) = 2012", "13"),
        ("extract(month from day) = 2 and day::date = '2011-02-01'", "2"),
        ("land = 'France' or land is null", "13"),
        ("paid", "13"),
        ("not paid", "2"),
    ],
)
def test_a_filter_on_text_works_as_on_typed_columns(write, condition, kept):
    assert "".join(sorted(read(write(FILTERED), filter=condition).baskets)) == kept


@pytest.mark.parametrize(
    ("condition", "message"),
    [
        ("lnad = 'UK'", 'Did you mean "land"'),
        ('land = "France"', "single quotes"),
        ("item > 5", "'7A', which is not a number"),
        ("nothing(n)", "--filter can't be applied"),
        ("true; DROP TABLE t", "one SQL condition|not a SQL condition"),
    ],
)
def test_a_wrong_filter_is_explained(write, condition, message):
    with pytest.raises(LiftsqlError, match=message):
        read(write(FILTERED), filter=condition)


def items_for(source, typed, **options):
    with open_job(request := SourceOptions(source)) as job:
        found = read_transactions(job, request, {}).find_items(typed, "--antecedent", **options)
        row = job.row(bind("SELECT $items AS items, typeof($items) AS type", items=found.sql))
    return row["items"], row["type"], found.keys, job.summary.notes


def item_for(source, given):
    (item,) = items_for(source, [given])[0]
    return item


def test_an_absent_item_can_be_left_out_with_a_note():
    ids = pd.DataFrame({"order": 1, "sku": [39, 40], "description": ["Tea", "Mug"]})
    assert items_for(ids, ["tea", 5, "039", 40], must_exist=False)[:3] == ([39, 40], "BIGINT[]", ["39", "40"])
    *found, notes = items_for(ids, ["Teas"], must_exist=False)
    assert found == [[], "BIGINT[]", []]
    assert notes[-1] == "--antecedent: no basket holds 'Teas'. Did you mean 'Tea'?"


@pytest.mark.parametrize("items", [[1, 2], ["a", "b"]])
def test_a_list_with_no_item_left_has_a_type_on_a_server(stores, items):
    request = SourceOptions(**source_in(stores["postgres"], [(1, item) for item in items]))
    with open_job(request) as job:
        found = read_transactions(job, request, {})
        absent = found.find_items(["7"], "--exclude", must_exist=False)
        kept = job.rows(found.lines.where("NOT list_contains($items, item)", items=absent.sql))
    assert sorted(row["item"] for row in kept) == items


def test_a_typed_item_finds_its_key(write):
    ids = pd.DataFrame({"order": 1, "sku": [39, 40, 41], "description": ["Tea", "Mug", "Mug"]})
    assert item_for(ids, "39") == item_for(ids, 39) == item_for(ids, "tea") == 39
    assert item_for(write(SPELLINGS), " Milk") == "milk"
    for source, given, message in [
        (ids, "39.4", "items are of type BIGINT"),
        (ids, "5", "--antecedent: no basket holds '5'"),
        (ids, "Mug", "could be '40', '41'"),
        (ids, "Teas", "Did you mean 'Tea'"),
        (write(SPELLINGS), "mikl", "Did you mean 'milk'"),
    ]:
        with pytest.raises(LiftsqlError, match=message):
            item_for(source, given)


def test_keys_that_look_like_one_item_can_be_reported():
    with open_job(request := SourceOptions(pd.DataFrame({"order": 1, "item": ["a", "A", "b"]}))) as job:
        found = read_transactions(job, request, {})
        note_similar_items(job, found, found.lines)
    assert job.summary.facts["unmerged_items"] == 1
