import duckdb
import pytest

import liftsql
from tests.macros.calling import load_shop


@pytest.fixture(scope="session")
def registered():
    with duckdb.connect() as con:
        load_shop(con)
        liftsql.register(con)
        yield con


@pytest.fixture
def con(registered):
    """The shop and the macros. What a test creates is rolled back."""
    with registered.cursor() as con:
        con.begin()
        yield con


@pytest.fixture
def shop_file(tmp_path):
    with duckdb.connect(tmp_path / "shop.duckdb") as con:
        load_shop(con)
    return tmp_path / "shop.duckdb"
