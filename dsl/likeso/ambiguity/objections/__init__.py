"""Whether a row differs from the examples in a way that touches its value.

`check`, `fill`, `run` and the editor all ask here, so they agree. It needs no search and no
network. An objection stops a run, so each check is narrow: mere variety is never one.
"""

from collections.abc import Iterable, Sequence
from functools import cache, cached_property
from typing import Any

from likeso.ambiguity.objections.batch import Batch
from likeso.ambiguity.objections.check import Check
from likeso.ambiguity.objections.dates import century_check, real_date_check, real_time_check
from likeso.ambiguity.objections.letters import plural_check, stroke_check
from likeso.ambiguity.objections.misreadings import false_month_check, false_year_check
from likeso.ambiguity.objections.qualifiers import qualifier_check
from likeso.ambiguity.objections.spaces import line_break_check, space_check
from likeso.ambiguity.objections.times import midnight_check, offset_check
from likeso.language.program import Program
from likeso.language.tree import Example, Row, Value

# Each makes a check for a program and its examples, or gives `None` where it does not apply.
_CHECKS = (
    qualifier_check,
    offset_check,
    midnight_check,
    false_year_check,
    false_month_check,
    century_check,
    real_date_check,
    real_time_check,
    space_check,
    line_break_check,
    stroke_check,
    plural_check,
)


class Objector:
    """
    >>> import likeso
    >>> from likeso.language.tree import call, Name
    >>> digits = likeso.Program(("text",), call("match", Name("text"), Name("digits"), 0))
    >>> Objector(digits, [(("$500",), "500")]).objection(("-$250",), "250")
    'it has a sign, "-", that no example has and the program ignores'
    """

    def __init__(self, program: Program, examples: Iterable[tuple[Row, Value]]) -> None:
        self.program = program
        self.examples = tuple(Example(*each) for each in examples)
        self._labelled = frozenset(each.inputs for each in self.examples)

    @cached_property
    def _checks(self) -> list[Check]:
        valued = [each for each in self.examples if each.output]
        made = (make(self.program, valued) for make in _CHECKS) if valued else ()
        return [check for check in made if check]

    def objection(self, row: Row, output: Value) -> str | None:
        """Why the program's output for a row is not to be trusted, as a clause; or `None`."""
        if output is not None and row not in self._labelled:
            for check in self._checks:
                if reason := check.objection(row, output):
                    return reason
        return None

    def objections(self, rows: Sequence[Row], outputs: Sequence[Value]) -> dict[int, str]:
        """The objections to some rows, by index."""
        reasons: dict[int, str] = {}
        batch = Batch(rows, outputs)
        for objection, suspects in reversed(self._checks):  # So that the first has the last word.
            once = cache(objection)  # A table may hold one odd row many times.
            for index in suspects(batch):
                row, output = rows[index], outputs[index]
                reason = None if output is None else once(row, output)
                if reason and row not in self._labelled:
                    reasons[index] = reason
        return dict(sorted(reasons.items()))

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.program, self.examples)
