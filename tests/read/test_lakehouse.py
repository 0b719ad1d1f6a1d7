"""The files of a Delta, Iceberg or Hudi table are not its rows."""

import pandas as pd
import pytest

import liftsql
from liftsql import LiftsqlError
from tests.engines.stores import SPARK

LOGS = {
    "Delta": "_delta_log/00000000000000000000.json",
    "Iceberg": "metadata/v1.metadata.json",
    "Hudi": ".hoodie/hoodie.properties",
}


def lay_out(lake, log):
    for path in (lake / "orders" / log, lake / "orders/day=1/part.parquet"):
        path.parent.mkdir(parents=True)
    (lake / "orders" / log).write_text("{}")
    pd.DataFrame({"basket": [1, 1], "item": ["a", "b"]}).to_parquet(lake / "orders/day=1/part.parquet")


@pytest.mark.parametrize("name", LOGS)
@pytest.mark.parametrize(
    "source", ["", "orders", "orders/**/*", "*/*/*.parquet", "orders/day=1/part.parquet"]
)
def test_a_table_is_refused_by_the_name_of_its_format(tmp_path, name, source):
    lay_out(tmp_path, LOGS[name])
    with pytest.raises(LiftsqlError, match=f"orders is a table in the {name} format.*--db"):
        liftsql.rules(tmp_path / source)


def test_a_folder_with_other_metadata_is_read(tmp_path):
    lay_out(tmp_path, "metadata/notes.json")
    assert len(liftsql.rules(tmp_path / "orders")) == 2


@pytest.mark.parametrize("engine", [SPARK])
def test_spark_refuses_them_too(tmp_path, stores, engine):
    con = stores[engine].con
    for name, log in LOGS.items():
        lay_out(tmp_path / name, log)
        for source in ("orders", "orders/*/*.parquet", "orders/day=1/part.parquet"):
            with pytest.raises(LiftsqlError, match=f"in the {name} format"):
                liftsql.rules(str(tmp_path / name / source), con=con)
    lay_out(tmp_path / "plain", "metadata/notes.json")
    assert "part.parquet" in liftsql.rules(
        str(tmp_path / "plain/orders/day=1/part.parquet"), con=con, sql=True, max_length=2
    )
