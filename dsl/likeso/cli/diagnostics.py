"""Writes diagnostics for a terminal, a program or GitHub Actions."""

import json
import sys
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import typer

from likeso.analysis.diagnostics.diagnostic import Diagnostic, Severity
from likeso.analysis.wording import columns
from likeso.language.lines import Lines
from likeso.language.messages import printable

_COLOURS = {Severity.ERROR: "red", Severity.WARNING: "yellow", Severity.INFORMATION: "blue"}
_COMMANDS = {Severity.ERROR: "error", Severity.WARNING: "warning", Severity.INFORMATION: "notice"}
_IN_MESSAGE = str.maketrans({"%": "%25", "\r": "%0D", "\n": "%0A"})
_IN_PROPERTY = _IN_MESSAGE | str.maketrans({":": "%3A", ",": "%2C"})
# Characters of a long line that are shown before the underline, under it, and after it.
_CONTEXT = 80


class Located(NamedTuple):
    file: str
    lines: Lines
    diagnostic: Diagnostic

    def places(self) -> dict[str, int]:
        """From 1, in characters. The end is past the last character."""
        edges = [self.lines.place(offset) for offset in self.diagnostic.span]
        names = "line", "column", "end_line", "end_column"
        return {name: n + 1 for name, n in zip(names, (*edges[0], *edges[1]), strict=True)}


def echo(text: str = "") -> None:
    """A character that the terminal's encoding lacks comes out as an escape."""
    encoding = sys.stdout.encoding
    typer.echo(text.encode(encoding, "backslashreplace").decode(encoding))


def as_text(found: Located) -> str:
    diagnostic, place = found.diagnostic, found.places()
    colour = _COLOURS[diagnostic.severity]
    label = typer.style(f"{diagnostic.severity}[{diagnostic.code}]", fg=colour, bold=True)
    head = f"{printable(found.file)}:{place['line']}:{place['column']}: {label}"
    return "\n".join([f"{head} {diagnostic.message}", *_underlined(found, colour)])


def _underlined(found: Located, colour: str) -> Iterator[str]:
    span = found.diagnostic.span
    number, start = found.lines.place(span.start)
    line = found.lines.line(number).replace("\t", " ").replace("\ufeff", " ")
    end = start + min(span.end - span.start, _CONTEXT)
    before = "…" * (start > _CONTEXT) + printable(line[max(start - _CONTEXT, 0) : start])
    marked = printable(line[start:end])
    after = printable(line[end : end + _CONTEXT]) + "…" * (len(line) > end + _CONTEXT)
    if line:
        yield f"    {before}{marked}{after}"
        yield " " * (4 + columns(before)) + typer.style("^" * (columns(marked) or 1), fg=colour)


def as_json(found: Sequence[Located]) -> str:
    listed = [
        {
            "file": each.file,
            **each.places(),
            "severity": each.diagnostic.severity,
            "code": each.diagnostic.code,
            "message": each.diagnostic.message,
        }
        for each in found
    ]
    return json.dumps(listed, indent=2)


def as_github(found: Located) -> str:
    """A workflow command. Logs are often public, so nothing from `@data` is in it."""
    diagnostic, place = found.diagnostic, found.places()
    properties = {"file": printable(found.file), "line": place["line"]}
    if place["end_line"] == place["line"]:
        properties |= {"col": place["column"], "endColumn": place["end_column"]}
    properties |= {"endLine": place["end_line"], "title": diagnostic.code}
    listed = ",".join(f"{k}={str(v).translate(_IN_PROPERTY)}" for k, v in properties.items())
    message = (diagnostic.discreet or diagnostic.message).translate(_IN_MESSAGE)
    return f"::{_COMMANDS[diagnostic.severity]} {listed}::{message}"
