"""Nothing that a user has typed or saved is lost by writing."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from likeso import atomic
from likeso.atomic import FileChanged, Stamp, whole_file
from likeso.errors import LikesoError
from likeso.filling import ColumnExists, NewColumn, OutputExists, apply_to_table
from likeso.language import formatter
from likeso.language.loading import load
from likeso.tables import text

unix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs links, owners or /dev")
BEFORE, AFTER = "ref\na_1\n", "ref,number\na_1,1\n"


@pytest.mark.parametrize("program", ['split(a, " ", 1)', "upper(a)", 'a + ", " + b', "null"])
@pytest.mark.parametrize("table", ["t.csv", "t.jsonl"])
def test_a_typed_cell_stays_where_the_input_is_blank(likeso, program, table):
    Path("p.likeso").write_text(f"transform out(a, b) = {program}")
    Path("t.csv").write_text("a,b,out\n, ,By hand\n")
    Path("t.jsonl").write_text('{"a": null, "b": "", "out": "By hand"}\n')
    ran = likeso("run", "p.likeso", table, "--overwrite")
    assert (ran.status, ran.out) == (0, Path(table).read_text()) and "keeps 1 old cell" in ran.err


DAY = 'format_date(date(day, "dd.MM.yyyy"), "yyyy-MM-dd")'


@pytest.mark.parametrize("program", [DAY, f'if contains(day, ".") then {DAY} else null'])
def test_a_second_run_in_place_empties_nothing_unless_told(likeso, program):
    Path("p.likeso").write_text(f"@allow no-value\ntransform day(day) = {program}")
    Path("t.csv").write_text("id,day\n1,23.02.2024\n")
    command = "run", "p.likeso", "t.csv", "-o", "t.csv", "--overwrite"
    for _ in range(2):
        assert likeso(*command).status == 0
        assert Path("t.csv").read_text() == "id,day\n1,2024-02-23\n"
    likeso(*command, "--on-failure", "empty")
    assert Path("t.csv").read_text() == "id,day\n1,\n"


def test_an_example_can_say_that_a_cell_goes(likeso):
    Path("p.likeso").write_text(f'@example "n/a" -> null\ntransform day(day) = {DAY}')
    ran = likeso("run", "p.likeso", "-", "--overwrite", stdin=b"day\nn/a\n")
    assert ran == (0, 'day\n""\n', "")


def number():
    return [NewColumn("number", load("id.likeso")["number"])]


@pytest.mark.parametrize("changed", ["t.csv", "o.csv"])
@pytest.mark.parametrize("existed", [False, True])
def test_a_table_or_an_output_that_is_saved_meanwhile_stays(changed, existed):
    Path("t.csv").write_text(BEFORE)
    if existed:
        Path("o.csv").write_text("old")

    def save(share):
        Path(changed).write_text("ref\nb_2\n")

    with pytest.raises(FileChanged, match=changed):
        apply_to_table(number(), Path("t.csv"), Path("o.csv"), replace_file=True, progress=save)
    assert Path(changed).read_text() == "ref\nb_2\n" and not list(Path().glob(".*.part"))


def test_a_change_that_keeps_the_size_and_the_time_is_seen():
    path = Path("t.csv")
    path.write_text("a")
    stamp, before = Stamp.of(path), path.stat()
    Path("new").write_text("b")
    os.utime("new", ns=(before.st_atime_ns, before.st_mtime_ns))
    os.replace("new", path)
    with pytest.raises(FileChanged):
        stamp.check()


def test_fmt_leaves_a_file_that_is_saved_meanwhile(likeso, monkeypatch):
    Path("p.likeso").write_text("transform   a(x)=x")
    tidy = formatter.format_source

    def slowly(source):
        Path("p.likeso").write_text("# Newer.\n")
        return tidy(source)

    monkeypatch.setattr(formatter, "format_source", slowly)
    ran = likeso("fmt", "p.likeso")
    assert ran.status == 1 and "was changed" in ran.err
    assert Path("p.likeso").read_text() == "# Newer.\n"


def test_applying_replaces_nothing_unasked():
    Path("t.csv").write_text(AFTER)
    with pytest.raises(OutputExists):
        apply_to_table(number(), Path("t.csv"), Path("t.csv"), replace_columns=True)
    with pytest.raises(ColumnExists) as raised:
        apply_to_table(number(), Path("t.csv"), Path("o.csv"))
    assert raised.value.name == "number" and not Path("o.csv").exists()


def test_applying_reports_progress_and_can_be_cancelled(monkeypatch):
    monkeypatch.setattr(text, "BATCH_CHARACTERS", 50_000)
    Path("t.csv").write_text("ref\nnone\n" + "a_1\n" * 50_000)
    files, shares = os.listdir(), []
    with pytest.raises(SystemExit):
        apply_to_table(number(), Path("t.csv"), Path("o.csv"), progress=sys.exit)
    assert os.listdir() == files
    summary = apply_to_table(number(), Path("t.csv"), Path("o.csv"), progress=shares.append)
    assert shares == sorted(shares) and shares[0] < shares[-1] == 1
    assert summary.rows == 50_001 and summary.columns[0].failed.first[0][:2] == (2, ("none",))


@unix_only
@pytest.mark.parametrize("output", ["/dev/stdout", "/dev/fd/1", "link"])
def test_standard_output_by_its_name_is_appended_to(command, output):
    Path("t.csv").write_text(BEFORE)
    Path("log").write_text("Earlier.\n")
    os.symlink("/dev/stdout", "link")
    with open("log", "a") as log:
        subprocess.run([*command, "run", "id.likeso", "t.csv", "-o", output], stdout=log)
    assert Path("log").read_text() == "Earlier.\n" + AFTER


@unix_only
def test_a_table_is_not_appended_to_itself(command):
    Path("t.csv").write_text(BEFORE)
    with open("t.csv", "a") as table:
        ran = subprocess.run([*command, "run", "id.likeso", "t.csv"], stdout=table)
    assert ran.returncode == 1 and Path("t.csv").read_text() == BEFORE


@unix_only
def test_a_pipe_is_read_like_standard_input(likeso):
    reading, writing = os.pipe()
    os.write(writing, BEFORE.encode())
    os.close(writing)
    assert likeso("run", "id.likeso", f"/dev/fd/{reading}") == (0, AFTER, "")
    os.close(reading)


@unix_only
@pytest.mark.parametrize("content", [b"", b"short", b"much longer than before"])
def test_a_hard_link_stays_one(content):
    Path("one").write_text("the old text")
    os.link("one", "other")
    with whole_file(Path("one")) as file:
        file.write(content)
    assert Path("other").read_bytes() == content and os.path.samefile("one", "other")
    assert not list(Path().glob(".*.part"))


@unix_only
def test_a_hard_link_on_a_full_disk_stays_whole(monkeypatch):
    def copy_some(source, target):
        target.write(source.read(2))
        raise OSError("No space left on device")

    Path("one").write_text("old")
    os.link("one", "other")
    monkeypatch.setattr(atomic.shutil, "copyfileobj", copy_some)
    with pytest.raises(LikesoError, match="No space"), whole_file(Path("one")) as file:
        file.write(b"new and longer")
    assert Path("one").read_text() == "old"


@pytest.mark.skipif(not hasattr(os, "geteuid") or os.geteuid(), reason="only root gives files away")
@pytest.mark.parametrize("may_give_away", [False, True])
def test_a_file_keeps_its_owner(likeso, monkeypatch, may_give_away):
    def refuse(*arguments):
        raise PermissionError

    Path("t.csv").write_text(BEFORE)
    os.chown("t.csv", 1234, 5678)
    if not may_give_away:
        monkeypatch.setattr(atomic.shutil, "chown", refuse)
    likeso("run", "id.likeso", "t.csv", "-o", "t.csv")
    status = os.stat("t.csv")
    assert (status.st_uid, status.st_gid, Path("t.csv").read_text()) == (1234, 5678, AFTER)
