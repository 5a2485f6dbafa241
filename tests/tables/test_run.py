import os
import shlex
import signal
import subprocess
import sys
import time
from pathlib import Path

import psutil
import pytest

from likeso.filling.sharing import Sharing
from likeso.tables import text
from likeso.workers import Pool

unix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs signals or a pty")
FAILING = "ref,x\na_1,1\nnone,2\n ,3\n"


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("transform a(ref) = ?", "no program yet"),
        ('@example "a" -> "b"\ntransform a(ref) = ref', "example"),
        ("transform a(ref) = ref +", "p.likeso:1"),
        ("# nothing", "no transform"),
        ("transform a(reff) = reff", 'Did you mean "ref"'),
        ("transform X(ref) = ref", "--overwrite"),
    ],
)
def test_refusals(likeso, source, message):
    Path("p.likeso").write_text(source)
    Path("t.csv").write_text(FAILING)
    ran = likeso("run", "p.likeso", "t.csv", "-o", "o.csv")
    assert ran.status == 1 and message in ran.err and not Path("o.csv").exists()


def test_each_transform_adds_a_column_and_one_can_be_chosen(likeso):
    source = 'transform b(y, x) = y + x\ntransform `a,`(x) = "k"\n'
    Path("p.likeso").write_text(source)
    assert likeso("run", "p.likeso", "-", stdin=b"x,y\n1,2\n").out == 'x,y,b,"a,"\n1,2,21,k\n'
    Path("p.likeso").write_text(source + "transform hole(x) = ?")
    assert likeso("run", "p.likeso", "-", "-t", "b", stdin=b"x,y\n1,2\n").out == "x,y,b\n1,2,21\n"


@pytest.mark.parametrize(
    ("options", "status", "cell"),
    [([], 1, ""), (["--on-failure", "empty"], 0, ""), (["--on-failure", "copy"], 0, "none")],
)
def test_failures_are_counted_and_shown_but_not_on_blank_rows(likeso, options, status, cell):
    ran = likeso("run", "id.likeso", "-", *options, stdin=FAILING.encode())
    assert (ran.status, ran.out) == (status, f"ref,x,number\na_1,1,1\nnone,2,{cell}\n ,3,\n")
    assert 'fails on 1 row:\n  row 3: "none" (' in ran.err


def test_only_the_first_failures_are_shown(likeso):
    ran = likeso("run", "id.likeso", "-", stdin=b"ref\n" + b"\x1b[2J\n" * 5000)
    assert "5,000 rows" in ran.err and "4,990 more" in ran.err and "\x1b" not in ran.err


def test_the_file_can_allow_failures(likeso):
    Path("p.likeso").write_text("@allow no-value\n" + Path("id.likeso").read_text())
    assert likeso("run", "p.likeso", "-", stdin=FAILING.encode()).status == 0


def test_a_failure_does_not_erase_the_cell_it_would_overwrite(likeso):
    Path("p.likeso").write_text('transform ref(ref) = split(ref, "_", 1)')
    Path("t.csv").write_text(FAILING)
    assert likeso("run", "p.likeso", "t.csv", "-o", "t.csv", "--overwrite").status == 1
    assert Path("t.csv").read_text() == "ref,x\n1,1\nnone,2\n ,3\n"


PRICES = '@example "$500" -> "500"\ntransform n(price) = match(price, digits, 0)\n'


@pytest.mark.parametrize(
    ("allow", "options", "status", "cell"),
    [
        ("", [], 1, ""),
        ("@allow no-value\n", [], 1, ""),
        ("", ["--on-failure", "empty"], 0, ""),
        ("", ["--on-failure", "copy"], 0, "-$250"),
        ("", ["--on-failure", "empty", "--strict"], 1, ""),
        ("@allow unfamiliar-input\n", ["--strict"], 0, "250"),
    ],
)
def test_a_row_that_the_judgement_objects_to_is_a_failure(likeso, allow, options, status, cell):
    Path("p.likeso").write_text(allow + PRICES)
    ran = likeso("run", "p.likeso", "-", *options, stdin=b"price\n$70\n-$250\n")
    assert (ran.status, ran.out) == (status, f"price,n\n$70,70\n-$250,{cell}\n")
    assert ('row 3: "-$250" (it would be "250", but' in ran.err) == (cell != "250")


def test_mere_variety_raises_nothing(likeso):
    source = '@example "GET /a.css" -> "GET"\ntransform verb(line) = split(line, " ", 0)'
    Path("p.likeso").write_text(source)
    Path("t.log").write_text("POST /q?x=1&y=(2)\nHEAD /\nGET /~ada/Über%20uns.html [again]\n")
    ran = likeso("run", "p.likeso", "t.log", "--strict")
    assert (ran.status, ran.err) == (0, "")


def test_a_row_whose_example_has_no_value_is_no_failure(likeso):
    Path("p.likeso").write_text('@example "none" -> null\n' + Path("id.likeso").read_text())
    ran = likeso("run", "p.likeso", "-", "--strict", stdin=FAILING.encode())
    assert (ran.status, ran.err) == (0, "")


def test_a_runaway_regex_ends_the_run(likeso):
    Path("p.likeso").write_text("transform n(ref) = match(ref, /(a|aa)+$/, 0)")
    ran = likeso("run", "p.likeso", "-", stdin=b"ref\n" + (b"a" * 80 + b"b\n") * 500)
    assert ran.status == 1 and "runs away on row 2" in ran.err


def test_a_run_that_stops_late_leaves_the_input_it_was_to_replace(likeso):
    before = "ref\n" + "a_1\n" * 5000 + "none\n"
    Path("t.csv").write_text(before)
    files = os.listdir()
    ran = likeso("run", "id.likeso", "t.csv", "-o", "t.csv", "--on-failure", "stop")
    assert ran.status == 1 and "row 5002" in ran.err
    assert Path("t.csv").read_text() == before and os.listdir() == files


@unix_only
def test_a_link_and_its_files_permissions_stay(likeso):
    Path("t.csv").write_text("ref\na_1\n")
    os.chmod("t.csv", 0o600)
    os.symlink("t.csv", "link.csv")
    likeso("run", "id.likeso", "link.csv", "-o", "link.csv")
    assert Path("t.csv").read_text() == "ref,number\na_1,1\n"
    assert os.path.islink("link.csv") and os.stat("t.csv").st_mode & 0o777 == 0o600


@unix_only
@pytest.mark.parametrize("output", ["o.csv", "o.parquet", "o.xlsx"])
def test_a_full_disk(command, output):
    import resource

    Path("t.csv").write_text("ref\n" + "".join(f"a_{n**3}\n" for n in range(5000)))
    Path(output).write_text("old")
    files = os.listdir()
    ran = subprocess.run(
        [*command, "run", "id.likeso", "t.csv", "-o", output],
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (9000, 9000)),
        env=os.environ | {"PYTHONDONTWRITEBYTECODE": "1"},
        capture_output=True,
        text=True,
    )
    assert (ran.returncode, ran.stderr) == (1, f"likeso: cannot write {output}: File too large\n")
    assert Path(output).read_text() == "old" and os.listdir() == files


@unix_only
@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGTERM, signal.SIGHUP])
def test_an_interrupted_run_leaves_nothing(command, how):
    Path("t.csv").write_text("ref\n" + "a_1\n" * 5_000_000)
    files = os.listdir()
    with subprocess.Popen(
        [*command, "run", "id.likeso", "t.csv", "-o", "o.csv"],
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        stderr=subprocess.PIPE,
    ) as process:
        while process.poll() is None and not any(p.stat().st_size for p in Path().glob(".*.part")):
            time.sleep(0.01)
        process.send_signal(how)
        assert b"Traceback" not in process.stderr.read()
    assert process.returncode == 128 + how and os.listdir() == files


def test_a_closed_pipe_is_not_an_error_to_print(command):
    Path("t.csv").write_text("ref\n" + "a_1\n" * 200_000)
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([*command, "run", "id.likeso", "t.csv"], **pipes) as process:
        assert process.stdout.readline() == b"ref,number\n"
        process.stdout.close()
        assert process.stderr.read() == b""


@unix_only
def test_a_cell_cannot_drive_the_terminal(command):
    import pexpect

    Path("t.csv").write_text("ref\na_\x1b[2J\n")
    screen = pexpect.run(shlex.join([*command, "run", "id.likeso", "t.csv"]))
    assert screen == b"ref,number\r\na_\\x1b[2J,\\x1b[2J\r\n"


@pytest.mark.parametrize("helpers_die", [False, True])
def test_other_processes_change_nothing(likeso, monkeypatch, helpers_die):
    source = '@example "a_1" -> "1"\ntransform n(ref) = split(ref, "_", 1)'
    Path("p.likeso").write_text(source)
    refs = (["none", f"(?)_{n}"][n % 2] if n % 997 == 0 else f"a_{n}" for n in range(20_000))
    Path("t.csv").write_text("\n".join(["ref", *refs]))
    monkeypatch.setattr(text, "BATCH_CHARACTERS", 5000)
    alone = likeso("run", "p.likeso", "t.csv")
    start, workers = Sharing.__enter__, []

    def started(self):
        self.count, self.pool = 1, Pool(1)
        worker = psutil.Process(start(self).pool.submit(os.getpid).result())
        workers.append(worker)
        if helpers_die:
            worker.kill()
        return self

    monkeypatch.setattr(Sharing, "__enter__", started)
    assert likeso("run", "p.likeso", "t.csv") == alone
    assert "fails on 11 rows" in alone.err and not workers[0].is_running()


def test_two_transforms_cannot_replace_one_column(likeso):
    Path("t.csv").write_text("ref,out\na,1\n")
    Path("p.likeso").write_text("transform out(ref) = ref\ntransform OUT(ref) = upper(ref)\n")
    ran = likeso("run", "p.likeso", "t.csv", "--overwrite")
    assert (ran.status, ran.out) == (1, "") and "the same column" in ran.err


def test_an_error_cannot_steer_the_terminal(likeso):
    assert "\\u001b]0;" in likeso("run", "id.likeso", "\x1b]0;.csv").err


def test_the_table_of_a_data_statement_is_read_as_that_says(likeso):
    source = '@data "t.csv", separator = ":"\ntransform n(ref) = upper(ref)\n'
    Path("p.likeso").write_text(source)
    Path("t.csv").write_text("ref:x\na:b\n")
    assert likeso("run", "p.likeso", "t.csv").out == "ref:x:n\na:b:A\n"
    Path("p.likeso").write_text(source + source.replace(":", "/").replace(" n(", " m("))
    assert "more than one separator" in likeso("run", "p.likeso", "t.csv").err


@pytest.mark.parametrize(
    ("allow", "cell", "status"),
    [
        ("", "$70", 0),
        ("", "n/a", 0),
        ("", " ", 0),
        ("", "none", 1),
        ("@allow no-value\n", "-$250", 1),
        ("@allow unfamiliar-input\n", "none", 1),
    ],
)
def test_check_warns_of_every_row_that_run_refuses(likeso, allow, cell, status):
    Path("p.likeso").write_text(f'{allow}@data "t.csv"\n@example "n/a" -> null\n{PRICES}')
    Path("t.csv").write_text(f"price,x\n$81,1\n{cell},2\n")
    assert likeso("run", "p.likeso", "t.csv", "--strict").status == status
    assert status == 0 or likeso("check", "--strict", "p.likeso").status == 1


def test_repeated_rows_each_count(likeso):
    Path("p.likeso").write_text(PRICES)
    ran = likeso("run", "p.likeso", "-", stdin=b"price\n" + b"$7\nnone\n-$2\n" * 400)
    assert ran.out == "price,n\n" + "$7,7\nnone,\n-$2,\n" * 400
    assert ran.err.count(" 400 rows") == 2 and 'row 6: "none"' in ran.err
