"""How a result shows in a notebook."""

from collections.abc import Iterable, Sequence
from html import escape
from typing import Any

from likeso.language.english import describe
from likeso.language.printer import show_value
from likeso.language.program import Programs
from likeso.language.tree import Row, Value
from likeso.result import MOST_KINDS, Result


def as_html(result: Result[Any, Any]) -> str:
    """The best program, the open question, the review, the doubts and the next programs."""
    if (best := result.best) is None:
        return "<p>No program fits the examples.</p>"
    parts = [
        f"<p>{_code(each)}<br>{_text(describe(each.body, each.parameters))}</p>"
        for each in (best if isinstance(best, Programs) else [best])
    ]
    if result.confidence is not None:
        parts.append(f"<p>Confidence on the given inputs: {result.confidence:.0%}</p>")
    if not result.complete:
        parts.append("<p>A budget cut the search short.</p>")
    if result.question is not None:
        parts.append(f"<p>Add an example for {_code(_row(result.question))}.</p>")
    kinds = [
        (_row(kind.row), _row(_tupled(best.output(kind.row))), f"{kind.size:,}", kind.difference)
        for kind in result.kinds
    ]
    parts.append(_table(["to review", "output", "rows like it", "how it differs"], kinds))
    doubts = [
        (
            each.kind,
            _row(each.input) + ("" if each.real else " (made up)"),
            show_value(each.output),
            show_value(each.rival_output),
            each.rival,
        )
        for each in result.ambiguities
    ]
    parts.append(_table(["doubt", "input", "output", "rival's output", "rival"], doubts))
    parts.append(_table(["other programs"], [(each,) for each in result.programs[1:]]))
    return "".join(parts)


def _tupled(output: Row | Value) -> Row:
    return output if isinstance(output, tuple) else (output,)


def _row(row: Row) -> str:
    return ", ".join(map(show_value, row))


def _text(text: str) -> str:
    """Notebooks typeset what is between two dollar signs, unless each is in its own tag."""
    return escape(text).replace("$", "<span>$</span>")


def _code(value: object) -> str:
    return f"<code>{escape(str(value))}</code>"


def _table(names: Iterable[str], rows: Sequence[Iterable[object]]) -> str:
    lines = [[f"<th>{name}</th>" for name in names]]
    lines += [[f"<td>{_code(cell)}</td>" for cell in row] for row in rows[:MOST_KINDS]]
    body = "".join(f"<tr>{''.join(line)}</tr>" for line in lines)
    return f"<table>{body}</table>" if rows else ""
