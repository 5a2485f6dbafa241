"""What an output is in a row, and whether it can be trusted."""

from likeso.analysis import wording
from likeso.analysis.grid.plan import Difference, Filling, Output
from likeso.analysis.grid.shapes import Cell, State
from likeso.analysis.jobs.report import Outcome
from likeso.language.operators import Failure
from likeso.language.tree import Row, Value
from likeso.rows import LONGEST_EXAMPLE, is_blank


class Filler:
    def __init__(self, filling: Filling) -> None:
        # The server imports this module, but only a worker fills cells.
        from likeso.ambiguity.judgement import Judgement

        self._filling, self._examples = filling, dict(filling.examples)
        program = filling.program
        self._judgement = None
        if program and not filling.may_differ:
            self._judgement = Judgement(program, filling.examples)

    def fill(self, row: Row) -> tuple[State, Value, str]:
        """A cell's state, its value, and the reason for the state."""
        if self._filling.program is None:
            return "example" if row in self._examples else "empty", self._examples.get(row), ""
        value, failure = self._run(row)
        if row in self._examples:
            if value == self._examples[row]:
                return "example", value, ""
            return "unmet", self._examples[row], f"the program gives {wording.value(value)}"
        if failure and not is_blank(row):
            return "filled" if self._filling.may_fail else "failed", None, failure
        reason = self._doubt(row, value)
        return "doubtful" if reason else "filled", value, reason or ""

    def _run(self, row: Row) -> Outcome:
        assert self._filling.program
        try:
            return Outcome(self._filling.program.run(row))
        except Failure as failure:
            return Outcome(None, str(failure))

    def _doubt(self, row: Row, value: Value) -> str | None:
        if self._judgement and (objection := self._judgement.objection(row, value)):
            return objection
        for rival in self._filling.rivals:
            if (other := rival.output(row)) != value:
                return f"could also be {wording.value(other)}"
        return "the examples do not settle it" if row in self._filling.doubtful else None


def differs(difference: Difference, row: Row) -> bool:
    old, new = (each and each.output(row) for each in (difference.old, difference.new))
    return old != new


def output_cell(output: Output, filler: Filler, row: Row) -> Cell:
    state, value, reason = filler.fill(row)
    if output.is_stale and state != "empty":
        return Cell(_bounded(value), "example" if state in ("example", "unmet") else "stale")
    return Cell(_bounded(value), state, differs(output.last_edit, row), reason)


def input_cell(text: Value) -> Cell:
    return Cell(_bounded(text), "input")


def _bounded(text: Value) -> Value:
    """A text that is cut is still too long for an example, so it can never be taken for one."""
    return text and text[: LONGEST_EXAMPLE + 1]
