import os
import re
from dataclasses import replace
from itertools import count
from pathlib import Path
from types import SimpleNamespace

import pytest

import likeso
from likeso.analysis.analysed_file import AnalysedFile
from likeso.analysis.diagnostics import pages
from likeso.analysis.diagnostics.diagnostic import CODES, Severity
from likeso.analysis.jobs import run
from likeso.analysis.outcomes import quick_outcomes
from likeso.language.parser import parse

ROOT = Path(__file__).parents[2]
WITHOUT_SOURCE = {"search-stopped", "possible-ambiguity", "guessed-reading"}
ORDERS = """\
@example "ORD_2024_123" -> "123"
@example "ORD_2023_535" -> "535"
@example "ORD_2022_871" -> "871"
transform order_id(reference) = ?
"""
DAYS = '@data "days.csv"\n@example "03/03/2024" -> "2024-03-03"\ntransform iso(day) = ?\n'
TABLE = "day\n07/07/2024\n04/11/2024\n04/11/2024\n"


def only(analysis, code):
    [found] = [each for each in analysis.diagnostics() if each.code == code]
    return found, analysis.document.text[slice(*found.span)]


def test_the_docs_are_the_pages():
    docs = (ROOT / "docs/diagnostics.md").read_text(encoding="utf-8")
    assert docs[docs.index("## ") :] == "\n\n".join(map(pages.page, CODES)) + "\n"
    assert {path.stem for path in Path(pages.__file__).parent.glob("*.md")} == set(CODES)


@pytest.mark.parametrize("code", sorted(set(CODES) - WITHOUT_SOURCE))
def test_a_pages_example_raises_its_code(code, codes):
    assert list(pages.sections(code)) == ["What", "Why", "Example", "Fix"]
    assert code in codes(
        re.fullmatch(r"(?s)```likeso\n(.*)```", pages.sections(code)["Example"])[1]
    )


def test_a_made_up_witness_is_information_on_the_piece(analyse):
    text = ORDERS.replace('-> "', '-> "\\u00e9 #')
    found, underlined = only(analyse(text), "similar-length")
    assert (found.severity, underlined) == (Severity.INFORMATION, "123")
    assert re.fullmatch(r"On a row such as `.+` this could give .+ or .+\.", found.message)


def test_real_rows_share_one_warning(analyse):
    found, _ = only(analyse(DAYS, days=TABLE), "ambiguous")
    assert found.severity is Severity.WARNING
    assert found.message.startswith("On `04/11/2024` this could give")
    assert "`2024-11-04`" in found.message and "`2024-04-11`" in found.message
    assert found.message.endswith(" of 3 rows depend on it.")
    assert "row 3 of `days.csv`" in found.discreet and "11" not in found.discreet


def test_a_written_program_gets_the_same_care(codes):
    assert "similar-length" in codes(ORDERS.replace("?", "substring(reference, -3, end)"))


def test_allow_silences_only_its_code_and_its_transform(codes):
    found = codes("@allow similar-length\n" + ORDERS)
    assert "similar-length" not in found
    assert "exact-position" in found
    second = ORDERS.replace("order_id", "other")
    assert codes("@allow similar-length\n" + ORDERS + second).count("similar-length") == 1


def test_allow_refuses_errors_and_unknown_codes(analyse):
    text = '@allow example-mismatch, simlar-length\n@example "a" -> "b"\ntransform f(x) = x'
    found = analyse(text).diagnostics()
    assert [each.code for each in found] == ["bad-allow", "unknown-name", "example-mismatch"]
    assert "did you mean `similar-length`?" in found[1].message


def test_no_value_passes_over_blank_rows_null_and_rows_meant_to_have_none(codes):
    head = '@example "a_b" -> "b"\n@example "n/a" -> null\n@input ""\n@input " "\n@input null\n'
    tail = '@input "n/a"\ntransform f(x) = split(x, "_", 1)'
    assert "no-value" not in codes(head + tail)
    assert codes(head + '@input "c"\n' + tail).count("no-value") == 1


def test_a_tables_failures_are_one_warning_with_a_count(analyse):
    text = '@data "t.csv"\ntransform f(x) = split(x, "_", 1)'
    analysis = analyse(text, t="x\na_b\nsecret\nother\nsecret\n")
    found, underlined = only(analysis, "no-value")
    assert underlined == '"t.csv"' and len(analysis.diagnostics()) == 1
    assert "`secret` (row 3 of `t.csv`)" in found.message and "3 of 4 rows" in found.message
    assert "secret" not in found.discreet


def test_no_program_points_at_a_typo(analyse):
    found, underlined = only(analyse(ORDERS.replace('-> "871', '-> "872')), "no-program")
    assert underlined == "2" and "suggest `871`" in found.message


def test_a_mismatch_in_long_text_shows_where_it_is(analyse):
    text = f'@example "{"a" * 300}X" -> "{"a" * 300}Y"\ntransform f(x) = x'
    message = only(analyse(text), "example-mismatch")[0].message
    assert "aX`" in message and "aY`" in message and len(message) < 200


@pytest.mark.parametrize(
    ("path", "code"),
    [
        ("gone.csv", "missing-data"),
        ("a\\u0000b.csv", "missing-data"),
        (".", "bad-data"),
        ("huge.csv", "bad-data"),
        ("t.parquet", "bad-data"),
        ("other.csv", "unknown-name"),
        ("file://t.csv", "bad-data"),
    ],
)
def test_a_table_that_cannot_be_used_says_so_once(path, code, codes, tmp_path):
    with (tmp_path / "huge.csv").open("wb") as file:
        file.truncate(300_000_000)
    (tmp_path / "t.parquet").write_text("no")
    found = codes(f'@data "{path}"\n{ORDERS}', other="name,town\nAda,Leeds\n")
    assert sorted(found) == sorted([code, "unfilled-hole"])


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="needs named pipes")
def test_a_pipe_is_never_opened(codes, tmp_path):
    os.mkfifo(tmp_path / "pipe.csv")
    assert "bad-data" in codes(f'@data "pipe.csv"\n{ORDERS}')


def test_an_example_past_the_limit_is_refused(codes):
    assert "too-large" in codes(f'@example "{"a" * 20_001}" -> "a"\ntransform f(x) = ?')


def test_a_search_cut_short_is_not_quiet(codes, monkeypatch):
    learn = likeso.learn
    monkeypatch.setattr(likeso, "learn", lambda *a, **k: replace(learn(*a, **k), complete=False))
    assert "possible-ambiguity" in codes(ORDERS)


def test_a_stopped_job_leaves_the_detectors_word():
    analysis = AnalysedFile(ORDERS, None)
    analysis.finish(run.stopped_report)
    assert "It may help to add" in only(analysis, "possible-ambiguity")[0].message
    assert only(analysis, "search-stopped")[0].severity is Severity.WARNING


def test_what_the_text_shows_needs_no_report():
    text = ORDERS.replace("?", "reference") + "\ntransform broken(x) = split(x,\n"
    found = [each.code for each in AnalysedFile(text, None).diagnostics()]
    assert found == ["example-mismatch"] * 3 + ["syntax-error"]


def test_a_heavy_program_is_left_to_its_job(monkeypatch):
    monkeypatch.setattr("likeso.analysis.outcomes._QUICK_SECONDS", -1)
    analysis = AnalysedFile(ORDERS.replace("?", "reference"), None)
    assert not analysis.diagnostics()
    assert len(analysis.finish(run.run_job).diagnostics()) == 3


def test_only_a_change_of_meaning_needs_a_new_report(analyse, tmp_path):
    analysis = analyse(ORDERS + "\n" + DAYS, days=TABLE)
    analysis.edit("# new\n" + ORDERS.replace('"535"\n', '"535"  # note\n') + "\n" + DAYS)
    assert not analysis.pending() and not analysis.reread_data()
    analysis.edit(ORDERS.replace("871", "87") + "\n" + DAYS)
    assert [job.parameters for job in analysis.pending()] == [("reference",)]
    (tmp_path / "days.csv").write_text("day\n")
    assert analysis.reread_data() and len(analysis.pending()) == 2


@pytest.mark.parametrize("program", ["?", 'split(x, "_", 2)', "substring(x, 9, 12)"])
def test_a_row_gets_one_warning(program, analyse):
    rows = "bad", "RET_24_7781", "ORD_2020_5", "cancelled, see note 12 (p. 4)"
    inputs = "".join(f'@input "{row}"\n' for row in rows)
    found = analyse(f'@example "ORD_2024_123" -> "123"\n{inputs}transform f(x) = {program}')
    warned = [each.doubt.row for each in found.diagnostics() if each.doubt]
    assert warned and len(warned) == len(set(warned))


def test_loops_that_run_away_on_a_long_cell(codes, monkeypatch):
    monkeypatch.setattr("likeso.language.operators.forms.LOOP_SECONDS", 0.02)
    loops = 'join([join([join(["" for c in all], "") for b in all], "") for a in all], "")'
    text = f'@input "{"a" * 3000}"\ntransform f(x) = let all = matches(x, character) in {loops}'
    assert codes(text) == ["runaway-regex"]


def test_a_loop_cannot_fill_the_memory(codes):
    loop = 'join([upper(x) for c in matches(x, character)], "")'
    assert codes(f'@input "{"a" * 200_000}"\ntransform f(x) = {loop}') == ["no-value"]


def test_a_program_that_is_slow_on_one_row_is_stopped_between_its_steps():
    def deadline(after):
        return SimpleNamespace(has_passed=lambda: next(ticks) > after)

    [transform] = parse(f'@input "a"\ntransform f(x) = {"upper(x) + " * 500}x').transforms
    ticks = count()
    assert quick_outcomes(transform, deadline(10**9)) and next(ticks) > 1000
    ticks = count()
    assert quick_outcomes(transform, deadline(50)) is None and next(ticks) < 100


def test_a_conflict_names_the_other_examples_line(analyse):
    text = '# top\n\n@example "a" -> "b"\n@input "c"\n@example "a" -> "c"\ntransform f(x) = ?'
    found, underlined = only(analyse(text), "conflicting-examples")
    assert underlined == '"c"' and found.message.endswith("on line 3.")
    assert text[slice(*found.other_example)] == '@example "a" -> "b"'


def test_without_real_rows_there_are_three_notes_at_most(analyse):
    text = '@example "Ada King 12" -> "King, A.", "12", "ada"\ntransform f(x) -> a, b, c = ?'
    assert 1 <= len([each for each in analyse(text).diagnostics() if each.doubt]) <= 3


def test_odd_spaces_can_be_seen(analyse):
    found, _ = only(analyse('@example "a  b " -> "a b"\ntransform f(x) = x'), "example-mismatch")
    assert "gives `a␣␣b␣` where this example wants `a b`" in found.message


def test_a_row_whose_value_is_in_doubt_is_named_but_not_in_a_public_log(analyse):
    text = '@data "t.csv"\n@example "$500" -> "500"\ntransform f(x) = match(x, digits, 0)'
    found = analyse(text, t="x\n$300\n-$257\n").diagnostics()
    [odd] = [each for each in found if "-$257" in each.message]
    assert odd.code == "unfamiliar-input" and "sign" in odd.message and "257" not in odd.discreet


def test_a_text_file_is_read_line_by_line(analyse, tmp_path):
    (tmp_path / "a.log").write_text('GET /a, "x\nbad\n')
    analysis = analyse('@data "a.log"\ntransform path(line) = split(line, " ", 1)')
    assert "`bad` (row 2 of `a.log`)" in only(analysis, "no-value")[0].message


def test_the_options_of_data_are_followed(codes, tmp_path):
    (tmp_path / "t.csv").write_bytes("größe|n,m\na_b|1,2\n".encode("cp850"))
    text = '@data "t.csv", separator = "|", encoding = "cp850"\ntransform f(größe) = größe'
    assert codes(text) == []


def test_a_guessed_encoding_is_named_and_can_be_written_down(offered, codes, analyse, tmp_path):
    towns = "town\nBesançon\nOrléans\nNîmes\nSaint-Étienne\nAngoulême\n"
    (tmp_path / "t.csv").write_bytes(towns.encode("cp1252"))
    text = '@data "|t.csv", separator = ";"\ntransform f(town) = town'
    found, _ = only(analyse(text.replace("|", "")), "guessed-reading")
    [pinned] = offered(text, "Write ").values()
    encoding = parse(pinned).transforms[0].data[0].encoding
    assert f"`{encoding}`" in found.message and codes(pinned) == []
