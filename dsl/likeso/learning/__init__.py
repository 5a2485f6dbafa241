"""`likeso.learn`: from examples to programs, the next question and a review."""

from collections.abc import Iterable
from typing import Any, overload

from likeso.errors import LikesoError
from likeso.language.program import Program, Programs
from likeso.language.tree import Row, Value
from likeso.learning.one_output import Switches, learn_output
from likeso.learning.several_outputs import combined
from likeso.result import Result
from likeso.rows import Input, by_output, to_counts, to_examples, to_names, to_output_names
from likeso.tables import frames

__all__ = ["combined", "learn"]


@overload
def learn(
    examples: Iterable[tuple[Input, Value]],
    inputs: Iterable[Input] | None = (),
    names: Iterable[str] | None = None,
    *,
    program: Program | None = None,
    generator: bool = True,
    detector: bool = True,
    without: Iterable[str] = (),
) -> Result: ...
@overload
def learn(
    examples: Iterable[tuple[Input, Row]],
    inputs: Iterable[Input] | None = (),
    names: Iterable[str] | None = None,
    *,
    outputs: Iterable[str] = (),
    program: Programs | None = None,
    generator: bool = True,
    detector: bool = True,
    without: Iterable[str] = (),
) -> Result[Programs, Row]: ...
def learn(
    examples: Iterable[tuple[Input, Any]],
    inputs: Iterable[Input] | None = (),
    names: Iterable[str] | None = None,
    *,
    outputs: Iterable[str] = (),
    program: Program | Programs | None = None,
    generator: bool = True,
    detector: bool = True,
    without: Iterable[str] = (),
) -> Result[Any, Any]:
    """The programs that fit some examples, and what the examples leave open.

    `inputs` are real rows without an output, or a pandas or Polars column or frame. Where each
    example has a tuple of outputs, `best` gives a tuple too, and `outputs` may name its parts.
    Given a `program` that fits the examples, that one stands as the best, and the result says where
    it is in doubt. `generator` and `detector` switch off those networks, and `without` some
    operators, to measure what they add.

    >>> learn([("ORD_2024_123", "123"), ("RET_24_7781", "7781")]).best("ORD_2025_9")
    '9'
    >>> learn([("Ada Lovelace", ("Ada", "Lovelace"))]).best("Alan Turing")
    ('Alan', 'Turing')
    """
    pairs = list(examples)
    several = by_output(pairs)
    shown = [to_examples(own) for own in several or [pairs]]
    written = list(program) if isinstance(program, Programs) else [program] if program else []
    if written and len(written) != len(shown):
        raise LikesoError("the program must have as many outputs as the examples")
    own_names = program.names if isinstance(program, Programs) else ()
    named = to_output_names(outputs or own_names, len(shown))
    columns = len(shown[0][0].inputs)
    parameters = to_names(program.parameters if program else names, columns)
    if frames.is_frame(inputs) and names is None and not program:
        parameters = _frame_names(inputs, columns)
    if frames.is_frame(inputs) or frames.is_column(inputs):
        inputs = frames.rows_of(inputs, parameters)
    given, switches = to_counts(inputs, columns), Switches(generator, detector, frozenset(without))
    results = [
        learn_output(parameters, own, given, written[at] if written else None, switches)
        for at, own in enumerate(shown)
    ]
    return combined(results, named) if several else results[0]


def _frame_names(frame: Any, columns: int) -> tuple[str, ...]:
    names = tuple(frames.names_of(frame))
    if len(names) != columns:
        raise LikesoError(
            f"the frame has {len(names)} columns, but an example has {columns};"
            " say which are meant with `names`"
        )
    return names
