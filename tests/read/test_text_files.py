"""Delimited text, however it was saved, gives what the clean file gives."""

import gzip
import io
import sys

import pytest

from liftsql.errors import LiftsqlError
from liftsql.opening import open_job
from liftsql.options.source import SourceOptions
from liftsql.read.tables import open_table
from tests.read.reading import BASKETS, CLEAN, read, read_by_script

SAVED = {
    "clean": CLEAN,
    "semicolons": CLEAN.replace(",", ";"),
    "tabs": CLEAN.replace(",", "\t"),
    "pipes": CLEAN.replace(",", "|"),
    "declared delimiter": "sep=;\n" + CLEAN.replace(",", ";"),
    "crlf": CLEAN.replace("\n", "\r\n"),
    "cr": CLEAN.replace("\n", "\r"),
    "doubled cr": CLEAN.replace("\n", "\r\r\n"),
    "mixed line ends": CLEAN.replace("\n", "\r\n", 3),
    "no last line end": CLEAN.rstrip(),
    "end-of-file mark": CLEAN + "\x1a",
    "bom": CLEAN.encode("utf-8-sig"),
    "cp1252": CLEAN.encode("cp1252"),
    "utf-16": CLEAN.encode("utf-16"),
    "utf-16 be": CLEAN.encode("utf-16-be"),
    "gzip": gzip.compress(CLEAN.encode()),
    "gzipped utf-16": gzip.compress(CLEAN.encode("utf-16")),
    "title": "Sales, March\n\n" + CLEAN,
    "padded title": "Sales,\n,\n" + CLEAN,
    "title of two lines": '"Sales\nMarch"\n' + CLEAN,
    "blank rows": CLEAN.replace("\n2", "\n\n,\n  \n2"),
    "total": CLEAN + "Total,5\n",
    "remarks": CLEAN + "\nGrand total:,5\nExported on 1 March\n(5 rows)\n",
    "repeated header": CLEAN.replace("3,", "order_id,product\n3,"),
    "spaces": CLEAN.replace(",", " , "),
    "quoted": "".join('"' + line.replace(",", '","') + '"\n' for line in CLEAN.splitlines()),
    "spaced quotes": "".join('"' + line.replace(",", '",  "') + '"\n' for line in CLEAN.splitlines()),
    "trailing delimiter": CLEAN.replace("\n", ",\n"),
    "trailing delimiter on rows": CLEAN.replace("\n", ",\n").replace(",\n", "\n", 1),
    "shouted header": CLEAN.replace("order_id,product", "ORDER ID,Product "),
    "no header": CLEAN.partition("\n")[2],
    "ids as formulas": CLEAN.replace("\n1,", '\n="1",'),
}


@pytest.mark.parametrize("form", SAVED)
def test_every_form_gives_the_clean_baskets(write, form):
    assert read(write(SAVED[form])).baskets == BASKETS


@pytest.mark.parametrize(
    "form", ["clean", "semicolons", "bom", "gzip", "title", "remarks", "repeated header"]
)
def test_a_printed_script_reads_the_same(write, form):
    rows = read_by_script(write(SAVED[form]))
    assert sorted(rows) == sorted((basket, item) for basket in BASKETS for item in BASKETS[basket])


@pytest.mark.parametrize("form", ["cp1252", "mixed line ends"])
def test_a_script_refuses_what_needs_a_copy(write, form):
    with pytest.raises(LiftsqlError, match="--sql can't read"):
        read_by_script(write(SAVED[form]))


def test_the_summary_says_what_was_skipped_and_decoded(write):
    found = read(write(("Sales\n" + CLEAN + "Total,5\n").encode("cp1252")))
    assert found.facts == {
        "encoding": "cp1252",
        "title_rows": 1,
        "total_rows": 1,
        "guessed": "--basket order_id --item product",
    }


def test_ids_stay_text_however_late(write):
    late = ["00123", "123", "1.10", "1.1", "12.7", "NA", "null", "1e3"]
    rows = [f"{n},{n % 50}" for n in range(130_000)] + [f"007,{item}" for item in late]
    found = read(write("\n".join(["basket,item", *rows])), filter="length(basket) < 4")
    assert found.baskets["007"] == set(late)
    assert found.baskets["7"] == {"7"}


def test_a_late_byte_decides_the_encoding(write):
    content = "order,product\n" + "1,whole milk\n" * 100_000 + "2,crème fraîche\n"
    found = read(write(content.encode("cp1252")), filter="product <> 'whole milk'")
    assert found.contents == [["crème fraîche"]]
    assert "--encoding cp1252, which gives 'crème'" in found.notes


def test_a_product_called_total_is_not_a_footer(write):
    assert read(write("product,order_id\nmilk,1\nbread,2\nTotal,2\n")).baskets["2"] == {"bread", "Total"}
    assert read(write("product,order_id\nmilk,1\nPrinted mug,2\n")).baskets["2"] == {"Printed mug"}
    assert read(write("order_id,product\n1,milk\n2,Total\n")).baskets["2"] == {"Total"}


@pytest.mark.parametrize(
    ("cell", "item"),
    [
        ('"a,b"', "a,b"),
        ('12" pizza', '12" pizza'),
        ('"big" pizza', "big pizza"),
        ('"two\nlines"', "two\nlines"),
        (r'"a \"b\" c"', 'a "b" c'),
        ("x' OR 1=1", "x' OR 1=1"),
        ("'=1+1", "=1+1"),
        ("''=1+1", "'=1+1"),
        ("'-x", "-x"),
        ("'tis", "'tis"),
        ("{{ y }} $lines 50%", "{{ y }} $lines 50%"),
    ],
)
def test_odd_cells(write, cell, item):
    assert read(write(f"order,item\n1,{cell}\n2,b\n2,c\n")).baskets == {"1": {item}, "2": {"b", "c"}}


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "is empty"),
        ("\n \n", "is empty"),
        ('order,item\n1,a\n2,"big\n3,c\n', "Line 3 .* opens a quote"),
        ('order,item\n1,"big\n2\n3,12" pizza\n', "Line 2 .* opens a quote"),
        ("order,item\n1,a\n2,salt, coarse\n", "more cells .*salt,coarse"),
        (gzip.compress(CLEAN.encode(), mtime=0)[:-12], "is damaged"),
        (bytes(range(256)) * 20, "not text|NUL"),
        (CLEAN.encode() + "4,crème fraîche\n".encode("cp1252"), "UTF-8 in part.*4,cr"),
        ("<html><table>", "web page"),
        (b"PAR1\x15 cut short", "damaged or not Parquet"),
        (b"PK\x03\x04 cut short", "damaged or not a workbook"),
    ],
)
def test_a_bad_file_gets_one_clear_line(write, content, message):
    with pytest.raises(LiftsqlError, match=message) as caught:
        read(write(content))
    assert "\n" not in str(caught.value)


def test_encoding_overrides_detection(write):
    path = write("order,item\n1,żółć\n".encode("cp1250"))
    assert read(path, encoding="windows-1250").contents == [["żółć"]]
    with pytest.raises(LiftsqlError, match="not utf-8 throughout"):
        read(path, encoding="utf-8")
    with pytest.raises(LiftsqlError, match="unknown"):
        read(path, encoding="rot13")


@pytest.mark.parametrize("name", ["a[1].csv", "a*.csv", "a?.csv", "it's here.csv", "$rows {x}.csv", "export"])
def test_a_file_name_is_only_a_name(write, name):
    write("order_id,product\n9,decoy\n", "a1.csv")
    assert read(write(CLEAN, name)).baskets == BASKETS


def test_a_glob_joins_files_of_different_make(write, tmp_path):
    write("order_id,product\n1,milk\n", "jan.csv")
    write("Title\nProduct;Order ID\nbread;1\n".encode("utf-16"), "feb.csv")
    assert read(tmp_path / "*.csv").baskets == {"1": {"milk", "bread"}}
    write("product,price\nmilk,1\n", "prices.csv")
    with pytest.raises(LiftsqlError, match=r"prices\.csv has the columns"):
        read(tmp_path / "*.csv")


def test_a_missing_file_gets_the_nearest_name(write, tmp_path):
    write(CLEAN)
    with pytest.raises(LiftsqlError, match=r"Did you mean .*orders\.csv"):
        read(tmp_path / "order.csv")
    with pytest.raises(LiftsqlError, match="is a folder"):
        read(tmp_path)


def test_standard_input(monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(SAVED["gzip"])))
    assert read("-").baskets == BASKETS


def test_a_plain_table_keeps_its_numeric_header_and_its_last_row(write):
    with open_job(SourceOptions()) as job:
        table = open_table(job, write("Counts\n,2019,2020\n'=a,1,-1.5\nTotal,3,4\n"))
        rows = job.rows(table.step)
    assert table.columns == {"column1": "VARCHAR", "2019": "VARCHAR", "2020": "VARCHAR"}
    assert [list(row.values()) for row in rows] == [["=a", "1", "-1.5"], ["Total", "3", "4"]]
