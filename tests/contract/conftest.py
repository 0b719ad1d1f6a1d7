"""Every test in this folder runs on each engine, through the `store` fixture."""

import duckdb
import pyarrow as pa
import pytest


class DuckDBStore:
    def __init__(self):
        self.con = duckdb.connect()
        self.tables = 0

    def put(self, table):
        self.tables += 1
        self.con.from_arrow(table).create(f"lines_{self.tables}")
        return {"source": f"lines_{self.tables}", "con": self.con}


@pytest.fixture(scope="session", params=["duckdb"])
def engine(request):
    return DuckDBStore()


@pytest.fixture
def store(engine):
    """Put rows, or an Arrow table, into the engine; return the options that name them as a source."""

    def put(rows, columns=("basket", "item")):
        if not isinstance(rows, pa.Table):
            rows = pa.table(dict(zip(columns, map(list, zip(*rows, strict=True)), strict=True)))
        return {**engine.put(rows), "basket": columns[0], "item": columns[1], "no_guess": True}

    return put
