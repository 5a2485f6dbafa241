import pytest
from benchmarks.engines import ENGINES, engine_of


@pytest.fixture(scope="session", params=ENGINES)
def engine(request, start):
    if request.param == "spark":
        return engine_of(request.getfixturevalue("spark"))
    return start(ENGINES[request.param]())
