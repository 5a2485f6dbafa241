"""Checks a transform against its header: distinct names, and a value or program for each."""

from collections.abc import Iterable, Iterator, Sequence

from likeso.language.checker import check
from likeso.language.document import Transform, Word
from likeso.language.messages import counted, quoted
from likeso.language.problem import Problem
from likeso.language.tree import Hole, Span


def check_transform(transform: Transform) -> Iterator[Problem]:
    if not transform.bodies:
        return
    yield from _repeated(map(Word, transform.parameters, transform.parameter_spans), "parameters")
    yield from _repeated(transform.named_outputs, "outputs")
    parameters, outputs = len(transform.parameters), len(transform.outputs)
    for row in transform.rows:
        if len(row.input_spans) != parameters:
            yield _miscounted(transform, row.input_spans, "input", counted(parameters, "parameter"))
    for example in transform.labelled:
        if len(example.outputs) != outputs:
            yield _miscounted(transform, example.output_spans, "output", counted(outputs, "output"))
    if len(transform.bodies) != outputs and not transform.is_hole:
        spans = [transform.body_span] * len(transform.bodies)
        yield _miscounted(transform, spans, "program", counted(outputs, "output"))
    for body in transform.bodies:
        if isinstance(body, Hole) and not transform.is_hole:
            message = "one `?` stands for all the outputs; it cannot stand beside a program"
            yield Problem("syntax-error", message, body.span or transform.body_span)
        yield from check(body, transform.parameters)


def _repeated(words: Iterable[Word], kind: str) -> Iterator[Problem]:
    seen = set()
    for name, span in words:
        if name in seen:
            yield Problem("duplicate-name", f"two {kind} are named {quoted(name)}", span)
        seen.add(name)


def _miscounted(transform: Transform, spans: Sequence[Span], kind: str, wanted: str) -> Problem:
    advice = f"give one {kind} for each"
    if kind != "input" and not transform.named_outputs:
        advice = "for several, name them after the parameters, like `-> a, b`"
    message = (
        f"this has {counted(len(spans), kind)}, but {quoted(transform.name)} has {wanted}; {advice}"
    )
    return Problem("type-error", message, Span(spans[0].start, spans[-1].end))
