import pytest

from likeso.analysis.analysed_file import AnalysedFile
from likeso.analysis.assists.edits import applied
from likeso.analysis.assists.menu import actions
from likeso.analysis.jobs.run import run_job
from likeso.language.tree import Span


@pytest.fixture
def analyse(tmp_path):
    """A text's finished analysis. Keywords are CSV files to put beside it."""

    def analyse(text, **tables):
        for name, content in tables.items():
            (tmp_path / f"{name}.csv").write_text(content, encoding="utf-8")
        return AnalysedFile(text, tmp_path).finish(run_job)

    return analyse


@pytest.fixture
def codes(analyse):
    return lambda text, **tables: [each.code for each in analyse(text, **tables).diagnostics()]


@pytest.fixture
def offered(at_cursor):
    """The text after each action at the | mark with a title that starts so."""

    def offered(text, start="", **tables):
        analysis, at = at_cursor(text, **tables)
        found = actions(analysis.document, *analysis.at(at), Span(at, at))
        text = analysis.document.text
        return {a.title: applied(text, a.edits) for a in found if a.title.startswith(start)}

    return offered


@pytest.fixture
def at_cursor(analyse):
    """The analysis of a text without its | mark, and the mark's offset."""
    return lambda text, **tables: (analyse(text.replace("|", "", 1), **tables), text.index("|"))
