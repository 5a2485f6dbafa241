import pytest
from benchmarks.engines import ENGINES, engine_of


@pytest.fixture(scope="session")
def started():
    """Each engine is started once, in whatever order the tests ask for them."""
    return {}


@pytest.fixture(params=ENGINES)
def engine(request, start, started):
    if request.param == "spark":
        return engine_of(request.getfixturevalue("spark"))
    if request.param not in started:
        started[request.param] = start(ENGINES[request.param]())
    return started[request.param]
