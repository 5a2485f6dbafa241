"""What an output is in a row, and whether it can be trusted."""

from likeso.analysis import wording
from likeso.analysis.grid.plan import Change, Formula, Output
from likeso.analysis.grid.replies import Cell, State
from likeso.analysis.jobs.report import Outcome
from likeso.language.operators import Failure
from likeso.language.tree import Row, Value
from likeso.rows import LONGEST_EXAMPLE, is_blank


class Evaluator:
    def __init__(self, formula: Formula) -> None:
        # The server imports this module, but only a worker fills cells.
        from likeso.ambiguity.objections import Objector

        self._formula, self._examples = formula, dict(formula.examples)
        program = formula.program
        self._objector = None
        if program and not formula.may_differ:
            self._objector = Objector(program, formula.examples)

    def cell(self, row: Row) -> tuple[State, Value, str]:
        """A cell's state, its value, and the reason for the state."""
        if self._formula.program is None:
            return "example" if row in self._examples else "empty", self._examples.get(row), ""
        value, failure = self._run(row)
        if row in self._examples:
            if value == self._examples[row]:
                return "example", value, ""
            return "unmet", self._examples[row], f"the program gives {wording.value(value)}"
        if failure and not is_blank(row):
            return "filled" if self._formula.may_fail else "failed", None, failure
        reason = self._doubt(row, value)
        return "doubtful" if reason else "filled", value, reason or ""

    def _run(self, row: Row) -> Outcome:
        assert self._formula.program
        try:
            return Outcome(self._formula.program.run(row))
        except Failure as failure:
            return Outcome(None, str(failure))

    def _doubt(self, row: Row, value: Value) -> str | None:
        if self._objector and (objection := self._objector.objection(row, value)):
            return objection
        for rival in self._formula.rivals:
            if (other := rival.output(row)) != value:
                return f"could also be {wording.value(other)}"
        return "the examples do not settle it" if row in self._formula.doubtful else None


def differs(change: Change, row: Row) -> bool:
    old, new = (each and each.output(row) for each in (change.old, change.new))
    return old != new


def output_cell(output: Output, evaluator: Evaluator, row: Row) -> Cell:
    state, value, reason = evaluator.cell(row)
    if output.is_stale and state != "empty":
        return Cell(_bounded(value), "example" if state in ("example", "unmet") else "stale")
    return Cell(_bounded(value), state, differs(output.last_edit, row), reason)


def input_cell(text: Value) -> Cell:
    return Cell(_bounded(text), "input")


def _bounded(text: Value) -> Value:
    """A text that is cut is still too long for an example, so it can never be taken for one."""
    return text and text[: LONGEST_EXAMPLE + 1]
