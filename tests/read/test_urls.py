"""s3://, gs:// and https:// sources. Every URL here is read through `lake.connect`, from a mock."""

import gzip
import io
import traceback

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

import liftsql
from liftsql import LiftsqlError
from tests.macros.calling import macro
from tests.read import lake
from tests.read.reading import read

BASKETS = {"1": {"007", "7"}, "2": {"007"}}
CSV = b"basket,item\n1,007\n1,7\n2,007\n"
SIGNED = "https://hunter2:hunter2@web.invalid/{}?X-Amz-Signature=hunter2&expires=1"


def parquet(baskets, items):
    file = io.BytesIO()
    pq.write_table(pa.table({"basket": baskets, "item": items}), file)
    return file.getvalue()


WHOLE = parquet(["1", "1", "2"], ["007", "7", "007"])
OBJECTS = {
    "shop/orders.parquet": WHOLE,
    "shop/parts/year=2024/0.parquet": parquet(["1", "1"], ["007", "7"]),
    "shop/parts/year=2025/0.parquet": parquet(["2"], ["007"]),
    "shop/text/0.csv.gz": gzip.compress(b"basket,item\n1,007\n1,7\n"),
    "shop/text/1.csv.gz": gzip.compress(b"basket,item\n2,007\n"),
    "shop/products.csv": b"item,name\n007,Martini\n7,Tea\n",
    "tables/delta/0.parquet": WHOLE,
    "tables/delta/_delta_log/0.json": b"{}",
    "web.invalid/orders.parquet": WHOLE,
    "web.invalid/orders.csv": CSV,
    "web.invalid/export": WHOLE,
    "web.invalid/cut.parquet": WHOLE[:-9],
    # Its footer is sound, so it fails only once the job is under way.
    "web.invalid/torn.parquet": WHOLE[:4] + b"\xff" * 40 + WHOLE[44:],
}


@pytest.fixture(scope="module")
def port():
    with lake.serving(OBJECTS) as port:
        yield port


@pytest.fixture
def con(port):
    with lake.connect() as con:
        con.register_filesystem(lake.Lake(port, lake.KEY))
        yield con


@pytest.mark.parametrize(
    ("url", "is_downloaded"),
    [
        ("s3://shop/orders.parquet", False),
        ("gs://shop/parts", False),
        ("s3://shop/parts/*/*.parquet", False),
        (SIGNED.format("orders.parquet"), False),
        ("s3://shop/text/*.csv.gz", True),
        (SIGNED.format("orders.csv"), True),
        (SIGNED.format("export"), True),
    ],
)
def test_a_url_is_read_as_a_file_would_be(con, url, is_downloaded):
    found = read(url, con=con, basket="basket")
    assert found.baskets == BASKETS
    assert ("Downloaded" in found.notes) == is_downloaded


def test_partitions_are_columns_and_a_catalog_may_be_a_url(con):
    found = read(
        "s3://shop/parts/", con=con, filter="year = 2025", catalog="gs://shop/products.csv", label="name"
    )
    assert (found.baskets, found.labels) == ({"2": {"007"}}, {"007": "Martini"})


def test_a_script_and_a_macro_read_parquet_in_place(con):
    liftsql.register(con)
    for url in ("s3://shop/parts", SIGNED.format("orders.parquet")):
        script = liftsql.itemsets(url, con=con, min_count=1, max_length=2, sql=True)
        assert sorted(con.sql(script).to_arrow_table()["n"].to_pylist()) == [1, 1, 2]
        assert sorted(macro(con, "itemsets", source=url, min_count=1)["n"].to_pylist()) == [1, 1, 2]
    with pytest.raises(LiftsqlError, match="Give it Parquet"):
        liftsql.itemsets("s3://shop/products.csv", con=con, sql=True)


@pytest.mark.parametrize("url", ["s3://tables/delta", "s3://tables/delta/0.parquet", "s3://tables/"])
def test_a_delta_table_is_refused(con, url):
    with pytest.raises(LiftsqlError, match="Delta format"):
        read(url, con=con)


def test_no_output_shows_credentials(con, tmp_path):
    url, page = SIGNED.format("orders.csv"), tmp_path / "page.html"
    receipts = [
        liftsql.rules(url, con=con, min_count=1, output=page),
        liftsql.rules(url, con=con, min_count=1, shape="flat", output_table="found"),
    ]
    for text in (page.read_text(encoding="utf-8"), str(con.sql("FROM found_runs").fetchall())):
        assert "https://web.invalid/orders.csv" in text and "hunter2" not in text
    assert "hunter2" not in str([receipt.attrs for receipt in receipts])
    query = f"SELECT * FROM read_parquet('{SIGNED.format('orders.parquet')}')"
    liftsql.rules(query, con=con, min_count=1, shape="flat", output_table="found", replace=True)
    assert "hunter2" not in str(con.sql("FROM found_runs").fetchall())


def failure(url, **options):
    with pytest.raises(LiftsqlError) as caught:
        liftsql.rules(url, **options)
    return "".join(traceback.format_exception(caught.value))


@pytest.mark.parametrize(
    "name", ["absent.parquet", "absent.csv", "cut.parquet", "torn.parquet", "orders.csv"]
)
def test_no_error_shows_credentials(con, name):
    item = "nowhere" if name == "orders.csv" else "item"
    assert "hunter2" not in failure(SIGNED.format(name), con=con, item=item)


def test_a_refusal_is_passed_on(port):
    url = SIGNED.format("orders.parquet")
    with lake.connect() as con:
        assert "INSTALL httpfs" in failure(url, con=con)
        con.register_filesystem(lake.Lake(port, "wrong-key"))
        assert "orders.parquet can't be read: OSError: HTTP 403" in failure(url, con=con)
        assert "For a database, give --db" in failure("postgresql://ann@db.invalid/shop", con=con)
    assert "hunter2" not in failure(url, sql=True, dialect="postgres")
