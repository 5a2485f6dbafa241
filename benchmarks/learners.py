"""The learners that the benchmark compares, behind one interface."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, Protocol, TypeAlias

import likeso
from likeso.language.tree import Example, Row, Value


class Program(Protocol):
    """Its `str` is its source."""

    def output(self, row: Row) -> Value: ...


@dataclass(frozen=True)
class Answer:
    program: Program | None
    question: Row | None = None
    confidence: float | None = None
    review: tuple[Row, ...] = ()


Learner: TypeAlias = Callable[[Sequence[Example], Sequence[Row]], Answer]


def learn_likeso(examples: Sequence[Example], inputs: Sequence[Row], **options: Any) -> Answer:
    result = likeso.learn(examples, inputs=inputs, **options)
    return Answer(result.best, result.question, result.confidence, result.review)


def learn_property_rule(examples: Sequence[Example], inputs: Sequence[Row]) -> Answer:
    """likeso's best program, with a question whenever one of the five properties holds."""
    holds = any(found.holds for found in likeso.detect(examples).values())
    answer = learn_likeso(examples, inputs)
    return replace(answer, question=inputs[0] if holds else None, confidence=None, review=())


def learn_exform(examples: Sequence[Example], inputs: Sequence[Row]) -> Answer:
    """exform, whose questions are a row that it cannot transform and its two warnings."""
    import exform

    pairs = [(_line(example.inputs), example.output or "") for example in examples]
    try:
        found = exform.synthesize(pairs)
    except exform.SynthesisError:
        return Answer(None)
    program = _ExformProgram(found)
    question = next((row for row in inputs if program.output(row) is None), None)
    if question is None and (found.is_constant() or found.memorized_literals(dict(pairs))):
        question = inputs[0]
    return Answer(program, question)


@dataclass(frozen=True)
class _ExformProgram:
    found: Any

    def output(self, row: Row) -> Value:
        value: Value = self.found.apply(_line(row))
        return value

    def __str__(self) -> str:
        return str(self.found.explain())


def _line(row: Row) -> str:
    return "\t".join(cell or "" for cell in row)


PEER = "exform"
LEARNERS: dict[str, Learner] = {
    "likeso": learn_likeso,
    "no-generator": partial(learn_likeso, generator=False),
    "no-detector": partial(learn_likeso, detector=False),
    "property-rule": learn_property_rule,
    PEER: learn_exform,
}
