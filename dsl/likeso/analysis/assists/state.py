"""How a transform stands: its lens, the hints beside its inputs, and the preview of its rows."""

from collections.abc import Iterator

from likeso.analysis import wording
from likeso.analysis.study import Outcome, Previewed
from likeso.analysis.subject import Subject
from likeso.language.document import Block
from likeso.language.messages import counted, printable
from likeso.language.printer import show_value
from likeso.language.tree import Value


def summary(subject: Subject, separator: str = " · ") -> str:
    """Examples passing, rows with a value and confidence, as far as they are known."""
    transform, study = subject.transform, subject.study
    if subject.job is None:
        return "has errors"
    parts = [counted(len(transform.examples), "example")]
    if subject.examples:
        pairs = zip(subject.examples, transform.examples, strict=True)
        passing = sum(outcome.value == example.output for outcome, example in pairs)
        parts = [f"{passing:,} of {parts[0]} pass{'es' * (len(transform.examples) == 1)}"]
    if study is None:
        parts.append("learning…")
    elif study.stopped:
        parts.append("stopped")
    elif study.program is None:
        parts.append("no program" if transform.is_hole else "has errors")
    elif not study.rows:
        parts.append("no real rows")
    else:
        verb = "has" if study.rows == 1 else "have"
        parts.append(f"{study.valued:,} of {counted(study.rows, 'row')} {verb} a value")
        if study.confidence is not None:
            parts.append(f"{wording.percent(study.confidence)} confidence")
    return separator.join(parts)


def input_hints(block: Block, subject: Subject) -> Iterator[tuple[int, str]]:
    """Each `@input`'s output, and the offset in the file at which to show it."""
    for each, outcome in zip(subject.transform.unlabelled, subject.inputs, strict=False):
        yield (
            block.at(each.span).end,
            f"-> {'no value' if outcome.failure else _cell(outcome.value)}",
        )


def preview(subject: Subject) -> str:
    """Plain text, so that no cell can become markup or a formula."""
    transform, study = subject.transform, subject.study
    lines = [printable(f"{transform.name} = {subject.program or '?'}"), summary(subject), ""]
    if not (study and study.preview):
        return "\n".join([*lines, "There is nothing to show without a program and real rows.", ""])
    table = [["", "row", *map(wording.clipped, (*transform.parameters, transform.name))]]
    table += (_line(subject, each) for each in study.preview)
    widths = [max(map(wording.columns, column)) for column in zip(*table, strict=True)]
    for cells in table:
        pairs = zip(cells, widths, strict=True)
        lines.append(
            "  ".join(cell + " " * (to - wording.columns(cell)) for cell, to in pairs).rstrip()
        )
    shown = counted(len(study.preview), "distinct row")
    return "\n".join([*lines, "", f"{shown} shown. Those in doubt come first, marked ?.", ""])


def _line(subject: Subject, previewed: Previewed) -> list[str]:
    (data, number), row, outcome, doubtful = previewed
    tables = subject.transform.data
    place = "@input" if data is None else str(number)
    if data is not None and len(tables) > 1:
        place = f"{wording.clipped(tables[data].value)}:{number}"
    return ["?" * doubtful, place, *map(_cell, row), _result(outcome)]


def _result(outcome: Outcome) -> str:
    return f"no value: {printable(outcome.failure)}" if outcome.failure else _cell(outcome.value)


def _cell(value: Value) -> str:
    return wording.clipped(show_value(value))
