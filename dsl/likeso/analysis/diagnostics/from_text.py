"""What a transform's own text shows, with no search and no data."""

from collections.abc import Iterator, Sequence

from likeso.analysis import wording
from likeso.analysis.diagnostics.diagnostic import CODES, ERRORS, Diagnostic
from likeso.analysis.jobs.report import Outcome
from likeso.language.document import Labelled, Transform
from likeso.language.messages import did_you_mean, quoted
from likeso.language.tree import Row


def bad_allows(transform: Transform) -> Iterator[Diagnostic]:
    for code, span in transform.allowed:
        if code in ERRORS:
            message = f"`{code}` is an error, and errors cannot be allowed. Fix its cause instead."
            yield Diagnostic("bad-allow", message, span)
        elif code not in CODES:
            hint = did_you_mean(code, CODES) or "; `likeso explain` lists them."
            yield Diagnostic("unknown-name", f"No diagnostic is named {quoted(code)}{hint}", span)


def conflicts(transform: Transform) -> Iterator[Diagnostic]:
    first: dict[Row, Labelled] = {}
    for each in transform.labelled:
        inputs, output = each.example
        earlier = first.setdefault(inputs, each).example.output
        if earlier != output:
            here, there = wording.contrasted(output, earlier)
            message = (
                f"This example wants {here} for {wording.row(inputs)}, but an earlier one wants"
                f" {there}. Correct or remove one of them."
            )
            yield Diagnostic("conflicting-examples", message, each.output_span)


def mismatches(transform: Transform, outcomes: Sequence[Outcome]) -> Iterator[Diagnostic]:
    for each, outcome in zip(transform.labelled, outcomes, strict=False):
        if outcome.value != each.example.output:
            given, wanted = wording.contrasted(outcome.value, each.example.output)
            does = wording.outcome(outcome) if outcome.failure else f"gives {given}"
            message = (
                f"The program {does} where this example wants {wanted}."
                " Correct the program or the example."
            )
            yield Diagnostic("example-mismatch", message, each.output_span)
