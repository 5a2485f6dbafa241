import pytest

from likeso.analysis.analysed_file import AnalysedFile
from likeso.analysis.assists.menu import actions
from likeso.analysis.assists.summary import summary
from likeso.analysis.jobs import profiles, run
from likeso.language.tree import Span

ROWS = 6_000
AMOUNTS = """\
@data "t.csv"
@example "12 kg" -> "12"
@example "3405 kg" -> "3405"
@example "871 kg" -> "871"
transform amount(x) = split(x, " ", 0)
"""


@pytest.fixture
def first_report(tmp_path):
    """The analysis as it stands when the first doubts show, on a table with some odd rows."""

    def first_report(text, odd):
        cells = [odd.get(number, f"{number} kg") for number in range(2, ROWS + 2)]
        (tmp_path / "t.csv").write_text("\n".join(["x", *cells]))
        analysis = AnalysedFile(text, tmp_path)
        [job] = analysis.pending()
        analysis.record(job, run.first_report(job))
        return analysis

    return first_report


def warnings(analysis):
    return [each for each in analysis.diagnostics() if each.severity == "warning"]


def test_nothing_is_settled_before_every_row_is_checked(first_report):
    analysis = first_report(AMOUNTS.replace('split(x, " ", 0)', "?"), {})
    [(block, analysed)] = analysis.placed()
    assert analysis.checking() and not analysed.report.is_settled
    assert summary(analysed) == "3 examples · checking 6,000 rows…"
    offered = actions(analysis.document, block, analysed, block.transform.body_span)
    assert offered and not any(each.preferred for each in offered)
    [analysed] = analysis.finish(run.run_job).transforms
    assert "6,000 of 6,000 rows have a value" in summary(analysed)
    assert not analysis.checking() and "confidence" in summary(analysed)


def test_a_row_that_looks_like_the_others_is_still_judged(first_report):
    analysis = first_report(AMOUNTS, {4_323: "4323 lb", 5_433: "5433 lb"})
    assert "lb" not in " ".join(each.message for each in warnings(analysis))
    [analysed] = analysis.finish(run.run_job).transforms
    [found] = [each for each in warnings(analysis) if "lb" in each.message]
    assert "(row 4323 of `t.csv`)" in found.message and " 2 of 6,000 rows" in found.message
    assert analysed.report.question and ("4323 lb",) in [each.row for each in analysed.report.kinds]


def test_failures_are_counted_over_all_rows_with_their_repeats(first_report):
    odd = {77: "77 mg", 1_001: "77 mg", 5_999: "5999 mg"}
    analysis = first_report('@data "t.csv"\ntransform f(x) = match(x, "kg", 0)', odd)
    [found] = warnings(analysis.finish(run.run_job))
    assert "(row 77 of `t.csv`)" in found.message and " 3 of 6,000 rows" in found.message


def test_a_table_is_read_once_and_the_search_sees_only_a_sample(first_report, monkeypatch):
    analysis = first_report(AMOUNTS, {})
    monkeypatch.setattr(profiles, "read_table", None)
    analysis.edit(AMOUNTS.replace("871", "872"))
    [job] = analysis.pending()
    assert run.first_report(job).rows == ROWS
    [profile] = profiles.profiles(job.data, job.parameters)
    assert len(profile.sample) < ROWS / 4 and sum(profile.sample.values()) == ROWS


def test_what_is_reckoned_from_a_sample_says_so(first_report):
    analysis = first_report(AMOUNTS.replace('split(x, " ", 0)', "substring(x, 0, 3)"), {})
    [(block, analysed)] = analysis.placed()
    at = analysis.document.text.index("substring")
    title = actions(analysis.document, block, analysed, Span(at, at))[0].title
    assert "changes about 5," in title and title.endswith("00 of 6,000 rows)")
