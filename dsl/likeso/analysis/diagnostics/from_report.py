"""A report in a user's words, at its places in the transform."""

from collections.abc import Iterator

from likeso.analysis import wording
from likeso.analysis.diagnostics.diagnostic import Diagnostic
from likeso.analysis.jobs.report import Doubt, Fault, Origin, Report
from likeso.language.document import Transform
from likeso.language.messages import counted, printable
from likeso.language.tokens import span_in_string
from likeso.language.tree import Span
from likeso.result import Ambiguity, Obstacle

# The detector's word counts from here up.
_LIKELY = 0.5
_LONGEST_READING = 120


def findings(transform: Transform, report: Report) -> Iterator[Diagnostic]:
    yield from (_fault(transform, fault) for fault in report.faults)
    if report.stopped:
        message = (
            "The analysis was stopped before it ended, so this transform is not fully checked."
            " Try fewer rows, shorter examples or a simpler program."
        )
        yield Diagnostic("search-stopped", message, transform.name_span)
    if transform.is_hole and report.obstacle:
        yield _no_program(transform, report, report.obstacle)
    elif not report.complete and transform.examples:
        yield _possible(transform, report)
    for doubt in report.doubts:
        if doubt.ambiguity:
            yield _ambiguity(transform, report, doubt, doubt.ambiguity)
        elif doubt.origin:
            yield _odd_row(transform, report, doubt, doubt.origin)


def place_of(transform: Transform, origin: Origin) -> str:
    if origin.data is None:
        return f"input {origin.number + 1}"
    return f"row {origin.number} of `{wording.clipped(transform.data[origin.data].value)}`"


def _fault(transform: Transform, fault: Fault) -> Diagnostic:
    span = transform.body_span
    if fault.parameter is not None:
        span = transform.parameter_spans[fault.parameter]
    elif fault.data is not None:
        span = transform.data[fault.data].span
    return Diagnostic(fault.code, fault.message, span, fault.discreet)


def _piece(transform: Transform, example: int, piece: Span | None) -> Span:
    literal = transform.labelled[example].output_span
    return span_in_string(transform.source, literal, piece) if piece else literal


def _no_program(transform: Transform, report: Report, obstacle: Obstacle) -> Diagnostic:
    if not obstacle.examples:
        why = "No one rule turns each input into its output"
        if not report.complete:
            why = "The search ran out of its budget"
        message = f"No program fits the examples. {why}: check them, or write the program by hand."
        return Diagnostic("no-program", message, transform.body_span)
    index = obstacle.examples[0]
    output = transform.examples[index].output or ""
    if obstacle.kind == "typo":
        written, expected = wording.contrasted(output, obstacle.expected)
        why = f"The others suggest {expected} here, not {written}. Is it a typo?"
    else:
        text = wording.value(output[slice(*obstacle.span)] if obstacle.span else output)
        why = f"{text} is not in this example's input. Correct it, or add the column that has it."
    span = _piece(transform, index, obstacle.span)
    return Diagnostic("no-program", f"No program fits the examples. {why}", span)


def _possible(transform: Transform, report: Report) -> Diagnostic:
    named = {doubt.code for doubt in report.doubts} | {word.value for word in transform.allowed}
    likely = [
        f"{code} ({wording.percent(probability)})"
        for code, probability in report.hints.items()
        if probability >= _LIKELY and code not in named
    ]
    suspects = f" The detector network suspects {', '.join(likely)}." if likely else ""
    message = f"The search did not finish, so other programs may fit as well.{suspects}"
    return Diagnostic("possible-ambiguity", message, transform.name_span)


def _ambiguity(transform: Transform, report: Report, doubt: Doubt, found: Ambiguity) -> Diagnostic:
    ours, theirs = wording.contrasted(found.output, found.rival_output)
    one, other = (
        wording.clipped(each, _LONGEST_READING) for each in (found.reading, found.rival_reading)
    )
    either = f"this could give {ours} ({one}) or {theirs} ({other})."
    span, row = _piece(transform, found.example, found.span), wording.row(doubt.row)
    if doubt.origin is None:
        return Diagnostic(doubt.code, f"On a row such as {row} {either}", span, doubt=doubt)
    stake = f"{_share(doubt, report)} depend{'s' * (doubt.rows == 1)} on it."
    discreet = None
    if doubt.origin.data is not None:
        discreet = f"On {place_of(transform, doubt.origin)} this could be {one} or {other}. {stake}"
    return Diagnostic(doubt.code, f"On {row} {either} {stake}", span, discreet, doubt)


def _odd_row(transform: Transform, report: Report, doubt: Doubt, origin: Origin) -> Diagnostic:
    def message(row: str, does: str) -> str:
        share = f" {_share(doubt, report)} are like this." if doubt.rows > 1 else ""
        if doubt.code == "no-value":
            why = printable(doubt.outcome.failure or "")
            return (
                f"The program has no value for {row}: {why}.{share}"
                " Add it as an example, with `null` if it should have none."
            )
        return f"No example is like {row}{does}.{share} Add it as an example to be sure."

    row, does = wording.row(doubt.row), f", which {wording.outcome(doubt.outcome)}"
    if origin.data is None:
        spans = transform.unlabelled[origin.number].input_spans
        span = Span(spans[0].start, spans[-1].end)
        return Diagnostic(doubt.code, message(row, does), span, doubt=doubt)
    place, span = place_of(transform, origin), transform.data[origin.data].span
    return Diagnostic(
        doubt.code, message(f"{row} ({place})", does), span, message(place, ""), doubt
    )


def _share(doubt: Doubt, report: Report) -> str:
    return f"{doubt.rows:,} of {counted(report.rows, 'row')}"
