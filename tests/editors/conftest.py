import pytest
from tests.editors import tools


@pytest.fixture(scope="session")
def need():
    """Gets tools. Without one the test is skipped, or in CI it fails."""

    def get(*wanted):
        try:
            for tool in wanted:
                tool()
        except tools.Missing as missing:
            (pytest.fail if tools.IN_CI else pytest.skip)(str(missing))

    return get
