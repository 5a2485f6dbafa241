from contextlib import ExitStack

import pytest
from tests.editors.tools import IN_CI


@pytest.fixture(scope="session")
def start():
    """Enters an engine's context for the rest of the session. Without it, a test is skipped."""
    from benchmarks.engines import Unavailable

    with ExitStack() as stack:

        def enter(context):
            try:
                return stack.enter_context(context)
            except (Unavailable, ModuleNotFoundError) as missing:
                (pytest.fail if IN_CI else pytest.skip)(str(missing))

        yield enter


@pytest.fixture(scope="session")
def spark(start):
    """One for all tests, since it takes a quarter of a minute to start."""
    from benchmarks.engines import spark_session

    # In a run this short, Java's second compiler takes more time than it saves.
    return start(spark_session({"spark.driver.extraJavaOptions": "-XX:TieredStopAtLevel=1"}))
