import pytest

from tests.track.shops import Shop


@pytest.fixture(params=["duckdb", "postgres"])
def engine(request, stores):
    return stores[request.param]


@pytest.fixture
def shop(engine):
    return Shop(engine)


@pytest.fixture
def duck(stores):
    return Shop(stores["duckdb"])
