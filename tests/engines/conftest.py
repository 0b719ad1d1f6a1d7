import pytest

from tests.engines.stores import SPARK


@pytest.fixture(params=["postgres", "clickhouse", SPARK])
def server(request, stores):
    return stores[request.param]


@pytest.fixture
def postgres(stores):
    return stores["postgres"]
