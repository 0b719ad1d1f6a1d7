"""An audit finds each planted fault, and the option that it names deals with it."""

import pandas as pd

from liftsql.analyses.audit import run_checks
from liftsql.opening import open_job
from liftsql.options.source import SourceOptions
from liftsql.read.reader import read_transactions
from tests.read.reading import DATA, needs_data

FAULTY = "\n".join(
    [
        "receipt,store,sku,description,qty",
        *(f"{n},north,bag,Bag,1\n{n},north,tea,Tea,1" for n in range(1, 9)),
        *(f"9,north,p{n},Part {n},1" for n in range(30)),
        "1,north,tea,Tea,1",
        "2,north,TEA,tea,1",
        "3,south,post,Postage,1",
        "4,north,mug,Tea,1",
        "5,north,jam,Jam,-1",
        "6,north,NULL,,1",
        "7,north,,,1",
        ",north,tea,Tea,1",
    ]
)


def audit(source, **options):
    with open_job(request := SourceOptions(source, **options)) as job:
        return {row.check: row for row in run_checks(job, read_transactions(job, request, {}))}


def test_each_fault_is_counted_with_its_option(write):
    found = audit(write(FAULTY))
    assert {check: (row.value, row.option) for check, row in found.items()} == {
        "rows": (54, ""),
        "baskets": (9, ""),
        "items": (35, ""),
        "median basket size": (2, ""),
        "baskets of one item": (0, ""),
        "top items": (8, ""),
        "duplicate lines": (2, ""),
        "rows with no basket": (1, ""),
        "rows with no item": (1, ""),
        "placeholders as ids": (1, "--filter"),
        "returns": (1, "--quantity qty"),
        "items with several spellings": (1, "--exact-items"),
        "basket ids that are reused": (1, "--basket receipt --basket store"),
        "charges sold as items": (1, "--exclude post"),
        "ids with several names": (1, "--catalog"),
        "names with several ids": (1, "--item description"),
        "items in nearly every basket": (2, "--exclude bag --exclude tea"),
        "giant baskets": (1, "--max-basket-size 20"),
    }
    assert "96.9% of all pairs" in found["giant baskets"].detail


def test_the_options_deal_with_their_faults(write):
    found = audit(write(FAULTY), basket=["receipt", "store"], max_basket_size=20)
    assert found["giant baskets"].value == found["basket ids that are reused"].value == 0


def test_an_unread_quantity_is_pointed_out(write):
    returns = audit(write(FAULTY), basket="receipt", item="sku", no_guess=True)["returns"]
    assert (returns.value, returns.option) == (None, "--quantity qty")


def test_other_layouts_and_no_rows(write):
    assert audit([[1, 2], [2]])["items"].value == 2
    assert audit(pd.DataFrame({"a": [True, False], "b": True}))["baskets of one item"].value == 1
    assert audit(write("order,item\n"))["baskets"].value == 0


@needs_data
def test_online_retail():
    found = audit(DATA / "online_retail.parquet")
    checks = ("returns", "items with several spellings", "ids with several names")
    assert [found[check].value for check in checks] == [10_624, 112, 647]
