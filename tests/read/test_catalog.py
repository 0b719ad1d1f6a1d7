"""A product table gives items, labels and families, and never multiplies rows."""

import pandas as pd
import pytest

from liftsql.errors import LiftsqlError
from tests.read.reading import read, read_by_script

ORDERS = "order,sku\n1,a\n1,b\n2,A \n2,c\n2,z\n"
PRODUCTS = "sku,name,category\na,Apple,P\na,Apple,P\nb,Bean,p\nc,Cod,R\nc,Cod,Q\n"


@pytest.fixture
def files(write):
    return {"source": write(ORDERS), "catalog": write(PRODUCTS, "products.csv")}


def test_mining_by_category(files):
    found = read(**files, item="category")
    assert found.baskets == {"1": {"P"}, "2": {"P", "Q"}}
    assert len(found.rows) == len(read_by_script(**files, item="category")) == 5
    assert (found.facts["unmatched_keys"], found.facts["ambiguous_keys"]) == (1, 1)
    assert found.facts["guessed"] == "--basket order --catalog-key sku"


def test_labels_and_families_leave_unmatched_items_in(files):
    found = read(**files, roles={"family": "category"})
    assert found.baskets["2"] == {"A", "c", "z"}
    assert (found.labels["b"], found.families["c"], "z" in found.labels) == ("Bean", "Q", False)


def test_keys_of_other_names_and_types(write):
    orders = pd.DataFrame({"order": 1, "id": [5, 6, 7], "code": [10.0, 20.0, None]})
    found = read(orders, catalog=write("id,kind\n10,x\n20,y\n"), catalog_key="code=id", item="kind")
    assert found.contents == [["x", "y"]]


def test_a_catalog_for_a_list_of_baskets():
    catalog = pd.DataFrame({"product_id": [1, 2, 3], "kind": ["x", "x", "y"]})
    assert read([[1, 2], [2, 3]], catalog=catalog, item="kind").contents == [["x"], ["x", "y"]]


def test_a_catalog_on_another_sheet(workbook):
    path = workbook(Sales=[["order", "sku"], [1, 7]], Products=[["sku", "kind"], [7, "tea"]])
    assert read(path, catalog=path, item="kind").contents == [["tea"]]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"item": "categry"}, "Did you mean 'category'"),
        ({"item": "category", "catalog_key": "sku=name"}, "None of the source's keys"),
        ({"item": "category", "basket": "order", "no_guess": True}, "Give --catalog-key"),
        ({"catalog": None, "catalog_key": "sku"}, "goes with --catalog"),
    ],
)
def test_mistakes(files, options, message):
    with pytest.raises(LiftsqlError, match=message):
        read(**files | options)


def test_a_text_catalog_is_filtered_by_number_beside_a_typed_source(write):
    orders = pd.DataFrame({"order": [1, 1, 2], "sku": [5, 6, 6], "price": 0})
    catalog = write("sku;cost;price\n5;9,50;1\n6;10,50;1\n")
    options = {"catalog": catalog, "catalog_key": "sku", "filter": "cost > 10 AND price = 0"}
    assert read(orders, **options).baskets == {1: {6}, 2: {6}}


def test_a_filter_and_an_item_come_from_the_same_row_of_the_catalog(files):
    options = {"item": "name", "filter": "category <> 'R'"}
    found = read(**files, **options)
    assert found.baskets == {"1": {"Apple", "Bean"}, "2": {"Apple", "Cod"}}
    assert found.notes.count("The catalog lacks") == 1
    assert len(read_by_script(**files, **options)) == 4


@pytest.mark.parametrize("as_file", [False, True])
def test_lists_of_items_are_filtered_and_segmented_by_the_catalog(write, as_file):
    source = write("1 2 3\n2 3\n3\n", "baskets.dat") if as_file else [["1", "2", "3"], ["2", "3"], ["3"]]
    catalog = pd.DataFrame({"product_id": [1, 2, 3], "kind": ["x", "y", "z"]})
    found = read(source, {"segment": "kind"}, catalog=catalog, filter="kind <> 'z'")
    lines = sorted((row["basket"], row["item"], row["segment"]) for row in found.rows)
    assert lines == [(1, "1", "x"), (1, "2", "y"), (2, "2", "y")]


@pytest.mark.parametrize(
    ("roles", "options"), [({"segment": "categry"}, {}), ({}, {"filter": "categry = 'P'"})]
)
def test_a_wrong_name_is_sought_in_the_catalog_too(files, roles, options):
    with pytest.raises(LiftsqlError, match=r"Did you mean .category"):
        read(**files, roles=roles, **options)
