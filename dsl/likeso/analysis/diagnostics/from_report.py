"""A report in a user's words, at its places in the transform."""

from collections.abc import Iterator
from dataclasses import replace

from likeso.analysis import wording
from likeso.analysis.diagnostics.diagnostic import Diagnostic
from likeso.analysis.jobs.report import Doubt, Origin, OutputReport, Remark, Report
from likeso.language.document import Transform
from likeso.language.messages import printable, quoted
from likeso.language.tokens import span_in_string
from likeso.language.tree import Row, Span
from likeso.result import Ambiguity, Obstacle

# The detector's word counts from here up.
_LIKELY = 0.5
_LONGEST_READING = 120
# For each property, the example that would rule it out.
_WANTED = {
    "similar-length": "has another length (similar-length)",
    "exact-position": "stands elsewhere in the input (exact-position)",
    "exact-match": "is another text (exact-match)",
    "similar-token-type": "has other kinds of character (similar-token-type)",
    "repeating-characters": "is in the input only once (repeating-characters)",
}


def diagnostics(transform: Transform, report: Report) -> Iterator[Diagnostic]:
    yield from (_remark(transform, remark) for remark in report.remarks)
    if report.stopped:
        message = (
            "The analysis was stopped before it ended, so this transform is not fully checked."
            " Try fewer rows, shorter examples or a simpler program."
        )
        yield Diagnostic("search-stopped", message, transform.name_span)
    for index, found in enumerate(report.outputs):
        if transform.is_hole and found.obstacle and not found.program:
            yield _no_program(transform, index, found, found.obstacle)
        elif not (found.complete or found.obstacle) and transform.labelled:
            yield _possible(transform, index, report)
    # The table is the thing to mend. Its rows will settle most of what made-up ones would ask.
    lacks_table = any(each.code != "guessed-reading" for each in report.remarks)
    # A row that is odd for several outputs has one warning for all of them.
    odd_outputs: dict[tuple[str, Row], list[int]] = {}
    for doubt in report.doubts:
        if not doubt.ambiguity:
            odd_outputs.setdefault((doubt.code, doubt.row), []).append(doubt.output)
    for doubt in report.doubts:
        if doubt.ambiguity and (doubt.origin or not lacks_table):
            here = _ambiguity(transform, report, doubt, doubt.ambiguity)
        elif doubt.origin and (outputs := odd_outputs.pop((doubt.code, doubt.row), None)):
            here = _odd_row(transform, report, doubt, doubt.origin, outputs)
        else:
            continue
        yield replace(here, output=doubt.output, doubt=doubt)


def place_of(transform: Transform, origin: Origin) -> str:
    if origin.data is None:
        return f"input {origin.number + 1}"
    return f"row {origin.number} of `{wording.clipped(transform.data[origin.data].value)}`"


def _remark(transform: Transform, remark: Remark) -> Diagnostic:
    span = transform.body_span
    if remark.parameter is not None:
        span = transform.parameter_spans[remark.parameter]
    elif remark.data is not None:
        span = transform.data[remark.data].span
    return Diagnostic(remark.code, remark.message, span, remark.discreet, remark=remark)


def _piece(transform: Transform, example: int, output: int, piece: Span | None) -> Span:
    literal = transform.labelled[example].output_spans[output]
    return span_in_string(transform.source, literal, piece) if piece else literal


def _no_program(
    transform: Transform, output: int, found: OutputReport, obstacle: Obstacle
) -> Diagnostic:
    lead = f"No program fits the examples{wording.for_output(transform.outputs, output)}."
    if not obstacle.examples:
        why = "No one rule turns each input into its output"
        if not found.complete:
            why = "The search ran out of its budget"
        message = f"{lead} {why}: check them, or write the program by hand."
        return Diagnostic("no-program", message, transform.body_span, output=output)
    example = obstacle.examples[0]
    wanted = transform.labelled[example].outputs[output]
    if obstacle.kind == "typo":
        written, expected = wording.contrasted(wanted, obstacle.expected)
        why = f"The others suggest {expected} here, not {written}. Is it a typo?"
    elif obstacle.kind == "nowhere":
        text = wording.value(wanted[slice(*obstacle.span)] if wanted and obstacle.span else wanted)
        why = f"{text} is not in this example's input. Correct it, or add the column that has it."
    else:
        why = (
            "This example is the obstacle. If it is right, add another one like it, or write the"
            " program by hand."
        )
    span = _piece(transform, example, output, obstacle.span)
    return Diagnostic("no-program", f"{lead} {why}", span, output=output)


def _possible(transform: Transform, output: int, report: Report) -> Diagnostic:
    named = {doubt.code for doubt in report.doubts} | {word.value for word in transform.allowed}
    hints = report.outputs[output].hints
    likely = [code for code in hints if hints[code] >= _LIKELY and code not in named]
    message = "The search did not finish, so other programs may fit as well."
    if likely:
        wanted = _WANTED[max(likely, key=hints.__getitem__)]
        message += f" It may help to add an example whose output {wanted}."
    return Diagnostic("possible-ambiguity", message, transform.columns[output].span, output=output)


def _ambiguity(transform: Transform, report: Report, doubt: Doubt, found: Ambiguity) -> Diagnostic:
    ours, theirs = wording.contrasted(found.output, found.rival_output)
    one, other = (
        wording.clipped(each, _LONGEST_READING) for each in (found.reading, found.rival_reading)
    )
    either = f"this could give {ours} ({one}) or {theirs} ({other})."
    span, row = _piece(transform, found.example, doubt.output, found.span), wording.row(doubt.row)
    if doubt.origin is None:
        return Diagnostic(doubt.code, f"On a row such as {row} {either}", span)
    share = wording.sentence(
        f"{wording.share(doubt.share, report.rows)} depend{'s' * (doubt.share.rows == 1)} on it"
    )
    discreet = None
    if doubt.origin.data is not None:
        discreet = f"On {place_of(transform, doubt.origin)} this could be {one} or {other}. {share}"
    return Diagnostic(doubt.code, f"On {row} {either} {share}", span, discreet)


def _odd_row(
    transform: Transform, report: Report, doubt: Doubt, origin: Origin, outputs: list[int]
) -> Diagnostic:
    program = f"The program{wording.for_output(transform.outputs, doubt.output)}"
    share = ""
    if others := [quoted(transform.outputs[at]) for at in sorted(set(outputs) - {doubt.output})]:
        share = f" The same goes for {', '.join(others)}."
    if doubt.share.rows > 1:
        share += " " + wording.sentence(f"{wording.share(doubt.share, report.rows)} are like this")

    def message(row: str, value: str, reason: str | None) -> str:
        if doubt.code == "no-value":
            return (
                f"{program} has no value for {row}{f': {reason}' if reason else ''}.{share}"
                " Add it as an example, with the value that it should have, or `null` for none."
            )
        why = reason or "no example is like it"
        return (
            f"{program} gives {value} for {row}, but {why}.{share} Add it as an example to be sure."
        )

    row, value = wording.row(doubt.row), wording.value(doubt.value)
    reason = doubt.reason and printable(doubt.reason)
    if origin.data is None:
        spans = transform.unlabelled[origin.number].input_spans
        span = Span(spans[0].start, spans[-1].end)
        return Diagnostic(doubt.code, message(row, value, reason), span)
    place, span = place_of(transform, origin), transform.data[origin.data].span
    # A reason may quote the row.
    discreet = message(place, "a result", None)
    return Diagnostic(doubt.code, message(f"{row} ({place})", value, reason), span, discreet)
