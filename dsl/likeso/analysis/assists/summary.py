"""How a transform stands: its lens, the hints beside its inputs, and the preview of its rows."""

from collections.abc import Iterator

from likeso.analysis import wording
from likeso.analysis.analysed_transform import AnalysedTransform
from likeso.analysis.jobs.report import Outcome, Previewed
from likeso.language.document import Block
from likeso.language.messages import counted, printable
from likeso.language.printer import show_value
from likeso.language.tree import Value


def summary(analysed: AnalysedTransform, separator: str = " · ") -> str:
    """Examples passing, rows with a value and confidence, as far as they are known."""
    transform, report = analysed.transform, analysed.report
    if analysed.job is None:
        return "has errors"
    parts = [counted(len(transform.examples), "example")]
    if analysed.examples:
        pairs = zip(analysed.examples, transform.examples, strict=True)
        passing = sum(outcome.value == example.output for outcome, example in pairs)
        parts = [f"{passing:,} of {parts[0]} pass{'es' * (len(transform.examples) == 1)}"]
    if report is None:
        parts.append("learning…")
    elif report.stopped:
        parts.append("stopped")
    elif report.program is None:
        parts.append("no program" if transform.is_hole else "has errors")
    elif not report.rows:
        parts.append("no real rows")
    else:
        verb = "has" if report.rows == 1 else "have"
        parts.append(f"{report.valued:,} of {counted(report.rows, 'row')} {verb} a value")
        if report.confidence is not None:
            parts.append(f"{wording.percent(report.confidence)} confidence")
    return separator.join(parts)


def input_hints(block: Block, analysed: AnalysedTransform) -> Iterator[tuple[int, str]]:
    """Each `@input`'s output, and the offset in the file at which to show it."""
    for each, outcome in zip(analysed.transform.unlabelled, analysed.inputs, strict=False):
        yield (
            block.at(each.span).end,
            f"-> {'no value' if outcome.failure else _cell(outcome.value)}",
        )


def preview(analysed: AnalysedTransform) -> str:
    """Plain text, so that no cell can become markup or a formula."""
    transform, report = analysed.transform, analysed.report
    lines = [printable(f"{transform.name} = {analysed.program or '?'}"), summary(analysed), ""]
    if not (report and report.preview):
        return "\n".join([*lines, "There is nothing to show without a program and real rows.", ""])
    table = [["", "row", *map(wording.clipped, (*transform.parameters, transform.name))]]
    table += (_line(analysed, each) for each in report.preview)
    widths = [max(map(wording.columns, column)) for column in zip(*table, strict=True)]
    for cells in table:
        pairs = zip(cells, widths, strict=True)
        lines.append(
            "  ".join(cell + " " * (to - wording.columns(cell)) for cell, to in pairs).rstrip()
        )
    shown = counted(len(report.preview), "distinct row")
    return "\n".join([*lines, "", f"{shown} shown. Those in doubt come first, marked ?.", ""])


def _line(analysed: AnalysedTransform, previewed: Previewed) -> list[str]:
    (data, number), row, outcome, doubtful = previewed
    tables = analysed.transform.data
    place = "@input" if data is None else str(number)
    if data is not None and len(tables) > 1:
        place = f"{wording.clipped(tables[data].value)}:{number}"
    return ["?" * doubtful, place, *map(_cell, row), _result(outcome)]


def _result(outcome: Outcome) -> str:
    return f"no value: {printable(outcome.failure)}" if outcome.failure else _cell(outcome.value)


def _cell(value: Value) -> str:
    return wording.clipped(show_value(value))
