import os
import sys
import time
from queue import SimpleQueue

import psutil
import pytest

from likeso.workers import Near, Overdue, Pool, WorkerLost, tell

# A worker cannot import a test module, so these are run by `exec`.
TELLING = """
from likeso.workers import tell
try:
    while True:
        tell("working")
finally:
    open(path, "w").close()
"""


@pytest.fixture(scope="module")
def pool():
    with Pool(1) as pool:
        yield pool


def pid(pool, **options):
    return pool.submit(os.getpid, **options).result(60)


def test_results_and_errors_come_back_and_printing_does_no_harm(pool):
    assert pool.submit(print, "noise").result(60) is None
    assert pool.submit(divmod, 7, 2).result(60) == (3, 1)
    with pytest.raises(ZeroDivisionError):
        pool.submit(divmod, 7, 0).result(60)
    with pytest.raises(TypeError, match="pickle"):
        pool.submit(open, os.devnull).result(60)


def test_a_cancelled_call_that_tells_its_progress_cleans_up(pool, tmp_path):
    told, mark = SimpleQueue(), tmp_path / "cleaned"
    call = pool.submit(exec, TELLING, {"path": mark}, on_progress=told.put)
    assert told.get(timeout=60) == "working"
    call.cancel()
    pid(pool)
    assert mark.exists()
    assert tell("outside a worker") is None


def test_a_call_past_its_time_costs_its_worker(pool):
    before = pid(pool)
    with pytest.raises(Overdue):
        pool.submit(time.sleep, 600, seconds=0.1).result(60)
    assert pid(pool) != before


def test_a_worker_that_dies_is_replaced(pool):
    with pytest.raises(WorkerLost):
        pool.submit(os._exit, 1).result(60)
    assert pid(pool)


def test_background_calls_give_way(pool):
    pool.submit(time.sleep, 0.5)
    later = pool.submit(time.monotonic_ns, background=True)
    assert pool.submit(time.monotonic_ns).result(60) <= later.result(60)


def test_a_second_worker_helps_out_and_calls_keep_to_their_own():
    with Pool(2) as pool:
        first = pid(pool, near=Near("a"))
        pool.submit(time.sleep, 600)
        second = pid(pool, near=Near("b"))
        assert first != second == pid(pool, near=Near("b"))
    assert not any(map(psutil.pid_exists, (first, second)))


def test_without_an_interpreter_each_call_fails(monkeypatch):
    monkeypatch.setattr(sys, "executable", "no-such-python")
    with Pool(1) as pool, pytest.raises(WorkerLost):
        pid(pool)


def test_no_file_in_the_users_folder_is_imported(tmp_path, monkeypatch):
    (tmp_path / "pickle.py").write_text("raise SystemExit")
    monkeypatch.chdir(tmp_path)
    with Pool(1) as pool:
        assert pid(pool)
