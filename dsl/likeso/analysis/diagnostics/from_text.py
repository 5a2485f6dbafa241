"""What a transform's own text shows, with no search and no data."""

from collections.abc import Iterator, Sequence

from likeso.analysis import wording
from likeso.analysis.diagnostics.diagnostic import CODES, ERRORS, Diagnostic
from likeso.analysis.jobs.report import Outcome
from likeso.language.document import Labelled, Transform
from likeso.language.messages import did_you_mean, printable, quoted
from likeso.language.problem import Slip
from likeso.language.program import Programs
from likeso.language.tree import Row


def bad_allows(transform: Transform) -> Iterator[Diagnostic]:
    for code, span in transform.allowed:
        if code in ERRORS:
            message = f"`{code}` is an error, and errors cannot be allowed. Fix its cause instead."
            yield Diagnostic("bad-allow", message, span)
        elif code not in CODES:
            hint = did_you_mean(code, CODES) or "; `likeso explain` lists them."
            yield Diagnostic("unknown-name", f"No diagnostic is named {quoted(code)}{hint}", span)


def slip(found: Slip) -> Diagnostic:
    return Diagnostic(found.code, wording.sentence(found.message), found.span)


def conflicts(transform: Transform) -> Iterator[Diagnostic]:
    first: dict[Row, Labelled] = {}
    for each in transform.labelled:
        earlier = first.setdefault(each.row, each)
        if earlier.outputs != each.outputs:
            at = next(at for at, own in enumerate(each.outputs) if own != earlier.outputs[at])
            here, there = wording.contrasted(each.outputs[at], earlier.outputs[at])
            message = (
                f"This example wants {here} for {wording.row(each.row)}, but an earlier one wants"
                f" {there}. Correct or remove one of them."
            )
            span = each.output_spans[at]
            yield Diagnostic("conflicting-examples", message, span, other_example=earlier.span)


def mismatches(output: Transform, outcomes: Sequence[Outcome]) -> Iterator[Diagnostic]:
    """Takes one output of a transform."""
    for each, outcome in zip(output.labelled, outcomes, strict=False):
        if outcome.value != each.example.output:
            given, wanted = wording.contrasted(outcome.value, each.example.output)
            why = f" ({printable(outcome.failure)})" if outcome.failure else ""
            message = (
                f"The program gives {given}{why} where this example wants {wanted}."
                " Correct the program or the example."
            )
            index = output.output_index or 0
            yield Diagnostic("example-mismatch", message, each.output_span, output=index)


def unfilled(transform: Transform, learned: Programs | None) -> Diagnostic:
    if not transform.labelled:
        message = "There is no program here yet. Add an `@example` above, for likeso to learn from."
    elif learned is None:
        message = "There is no program here yet."
    else:
        message = (
            f"There is no program here yet, and likeso suggests {wording.value(str(learned))}."
            " Take it by a quick fix, or by `likeso learn --write`."
        )
    return Diagnostic("unfilled-hole", message, transform.body_span)
