"""Real DuckDB, PostgreSQL and Spark behind one interface, for the SQL benchmark and tests."""

import glob
import os
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

import pyarrow

from likeso.export.sql.spelling import identifier
from likeso.language.sql.terms import Dialect
from likeso.language.tree import Row

_START_SECONDS = 60


class Engine(NamedTuple):
    dialect: Dialect
    load: Callable[[str, Sequence[str], Sequence[Row]], None]
    """Makes or replaces a table of text columns, which keeps the order of its rows."""
    query: Callable[[str], list[tuple[Any, ...]]]


class Unavailable(Exception):
    """A program that an engine needs is not installed."""


def _arrow(columns: Sequence[str], rows: Sequence[Row]) -> pyarrow.Table:
    cells = (pyarrow.array(each, pyarrow.string()) for each in zip(*rows, strict=True))
    return pyarrow.table(dict(zip(columns, cells, strict=True)))


@contextmanager
def duckdb_engine() -> Iterator[Engine]:
    import duckdb

    with duckdb.connect() as connection:

        def load(name: str, columns: Sequence[str], rows: Sequence[Row]) -> None:
            connection.register(name, _arrow(columns, rows))

        yield Engine("duckdb", load, lambda sql: connection.execute(sql).fetchall())


@contextmanager
def postgres_engine() -> Iterator[Engine]:
    import psycopg

    with _postgres_server() as socket_folder:
        address = {"host": str(socket_folder), "user": "likeso", "dbname": "postgres"}
        due = time.monotonic() + _START_SECONDS
        while True:
            try:
                connection = psycopg.connect(psycopg.conninfo.make_conninfo(**address))
                break
            except psycopg.OperationalError:
                if time.monotonic() > due:
                    raise
                time.sleep(0.1)
        connection.autocommit = True

        def load(name: str, columns: Sequence[str], rows: Sequence[Row]) -> None:
            table = identifier(name, "postgres")
            listed = ", ".join(f"{identifier(each, 'postgres')} text" for each in columns)
            connection.execute(f"DROP TABLE IF EXISTS {table}; CREATE TABLE {table} ({listed})")
            with connection.cursor().copy(f"COPY {table} FROM STDIN") as copy:
                for row in rows:
                    copy.write_row(row)

        with connection:
            yield Engine("postgres", load, lambda sql: connection.execute(sql).fetchall())


def _postgres_programs() -> Path:
    """Debian keeps the server's programs off the PATH."""
    found = shutil.which("initdb") or max(glob.glob("/usr/lib/postgresql/*/bin/initdb"), default="")
    if not found:
        raise Unavailable("needs PostgreSQL 15 or later: apt-get install postgresql")
    return Path(found).resolve().parent


@contextmanager
def _postgres_server() -> Iterator[Path]:
    """A new cluster that listens only on a socket in a private folder.

    Its locale is C, the one that knows least about letters.
    """
    programs = _postgres_programs()
    user = "nobody" if os.geteuid() == 0 else None  # The server refuses to run as root.
    with tempfile.TemporaryDirectory() as folder:
        if user:
            shutil.chown(folder, user)
        data = Path(folder, "data")
        options = [
            "--username=likeso",
            "--auth=trust",
            "--encoding=UTF8",
            "--locale=C",
            "--no-sync",
        ]
        subprocess.run(
            [programs / "initdb", *options, data],
            user=user,
            cwd=folder,
            check=True,
            capture_output=True,
        )
        settings = ["-c", "listen_addresses=", "-c", "fsync=off", "-c", "jit=off", "-k", folder]
        command: list[str | Path] = [programs / "postgres", "-D", data, *settings]
        with subprocess.Popen(command, user=user, cwd=folder, stderr=subprocess.DEVNULL) as server:
            try:
                yield Path(folder)
            finally:
                server.terminate()


@contextmanager
def spark_session(settings: Mapping[str, str] | None = None) -> Iterator[Any]:
    if not (shutil.which("java") or os.environ.get("JAVA_HOME")):
        raise Unavailable("Spark needs Java")
    from pyspark.sql import SparkSession

    os.environ.update(PYSPARK_PYTHON=sys.executable, SPARK_LOCAL_IP="127.0.0.1")
    builder = SparkSession.builder.master("local[2]").config("spark.ui.enabled", "false")
    builder = builder.config(map={"spark.ui.showConsoleProgress": "false", **(settings or {})})
    with builder.getOrCreate() as session:
        yield session


def engine_of(session: Any) -> Engine:
    def load(name: str, columns: Sequence[str], rows: Sequence[Row]) -> None:
        frame = session.createDataFrame(_arrow(columns, rows))
        frame.createOrReplaceTempView(identifier(name, "spark"))

    return Engine("spark", load, lambda sql: [tuple(row) for row in session.sql(sql).collect()])


@contextmanager
def spark_engine() -> Iterator[Engine]:
    with spark_session() as session:
        yield engine_of(session)


ENGINES = {"duckdb": duckdb_engine, "postgres": postgres_engine, "spark": spark_engine}
