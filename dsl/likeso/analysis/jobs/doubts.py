"""Turns what the search and the row check found for one output into doubts, one for a row."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from likeso.analysis.jobs.alternatives import Alternatives
from likeso.analysis.jobs.report import Alternative, Doubt, Share
from likeso.analysis.jobs.row_check import OddRows, RowCheck
from likeso.analysis.jobs.search import Search
from likeso.analysis.outcomes import Runner
from likeso.language.program import Program
from likeso.language.tree import Row, Text, Value
from likeso.result import Ambiguity
from likeso.rows import is_blank

# Answers to one doubt in a menu.
_MOST_ANSWERS = 3


class OutputDoubts:
    """A row that fails or is objected to has that warning alone. Others witness the rest."""

    def __init__(self, search: Search, output: int, alternatives: Alternatives) -> None:
        program = search.programs[output]
        assert program
        self._search, self._output, self._program = search, output, program
        self._result, self._alternatives = search.results[output], alternatives
        # A constant fits any single example, and is hardly ever the answer for another row.
        self._readers = [each for each in self._result.programs if not isinstance(each.body, Text)]

    def all(self, check: RowCheck, *, is_checked: bool) -> Iterator[Doubt]:
        for odd in check.odd:
            if odd.output == self._output:
                yield self._odd(odd, is_exact=is_checked)
        yield from self._ambiguities()
        for odd in self._unfamiliar():
            yield self._odd(odd, is_exact=not self._search.is_sampled)

    def _is_odd(self, row: Row) -> bool:
        if row in self._result.objections:
            return True
        return not is_blank(row) and bool(Runner(self._program).outcomes([row])[0].failure)

    def _ambiguities(self) -> Iterator[Doubt]:
        seen = set()
        for first in self._result.ambiguities:
            each = self._witnessed(first) if first.real and self._is_odd(first.input) else first
            if each and (place := (each.example, each.span, each.input)) not in seen:
                seen.add(place)
                others = self._readers if each.real else ()
                programs = self._by_value(each.input, (each.rival, *others))
                yield Doubt(
                    code=each.kind,
                    output=self._output,
                    row=each.input,
                    origin=self._search.sample.origins[each.input] if each.real else None,
                    value=each.output,
                    share=Share(each.rows, not self._search.is_sampled),
                    answers=self._answers(each.input, list(programs)),
                    choices=self._choices(each.input, programs),
                    ambiguity=each,
                )

    def _witnessed(self, doubt: Ambiguity) -> Ambiguity | None:
        """The same doubt on the first row that raises it and has no other warning."""
        unfamiliar = set(self._result.unfamiliar)
        for row in self._result.doubtful:
            value, other = self._program.output(row), doubt.rival.output(row)
            if value != other and row not in unfamiliar and not self._is_odd(row):
                return replace(doubt, input=row, output=value, rival_output=other)
        return None

    def _unfamiliar(self) -> list[OddRows]:
        """The other rows in doubt: each `@input` for itself, and each table's rows together."""
        sample, groups = self._search.sample, dict[object, OddRows]()
        differences = {kind.row: kind.difference for kind in self._result.kinds}
        for row in self._result.unfamiliar:
            if not self._is_odd(row):
                origin = sample.origins[row]
                key = origin if origin.data is None else origin.data
                if key not in groups:
                    value, why = self._program.output(row), differences.get(row)
                    groups[key] = OddRows("unfamiliar-input", self._output, row, origin, value, why)
                groups[key].count += sample.counts[row]
        return list(groups.values())

    def _odd(self, odd: OddRows, *, is_exact: bool) -> Doubt:
        """Whatever the programs give, such a row may be meant to have no value."""
        programs = self._by_value(odd.row, self._readers)
        values = [value for value in programs if value is not None][: _MOST_ANSWERS - 1]
        return Doubt(
            code=odd.code,
            output=self._output,
            row=odd.row,
            origin=odd.origin,
            value=odd.value,
            share=Share(odd.count, is_exact),
            answers=self._answers(
                odd.row, [None, *values] if odd.value is None else [*values, None]
            ),
            choices=self._choices(odd.row, programs),
            reason=odd.reason,
        )

    def _by_value(self, row: Row, others: Sequence[Program]) -> dict[Value, Program]:
        """The first few values that the programs give for a row, each with the first to give it."""
        found: dict[Value, Program] = {}
        for program in self._program, *others:
            found.setdefault(program.output(row), program)
            if len(found) == _MOST_ANSWERS:
                break
        return found

    def _answers(self, row: Row, values: Sequence[Value]) -> tuple[Row, ...]:
        return tuple(self._alternatives.answer(row, value) for value in values)

    def _choices(self, row: Row, programs: dict[Value, Program]) -> tuple[Alternative, ...]:
        written = self._program if self._search.job.written else None
        others = (each for each in programs.values() if each != written)
        return tuple(self._alternatives.answering(row, each) for each in others)
