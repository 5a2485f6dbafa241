"""The programs that one output could have, each with a row that tells it from the leading one."""

from collections.abc import Iterator
from functools import cached_property
from itertools import chain, islice

from likeso.analysis.jobs.report import Alternative, Share
from likeso.analysis.jobs.search import Search
from likeso.language.program import Program
from likeso.language.tree import Row, Value

# Real rows on which an alternative is tried, to say how it differs.
_MOST_COMPARED = 300


class Alternatives:
    """They are drawn as they are asked for, and are the same in every process."""

    def __init__(self, search: Search, output: int) -> None:
        self._search, self._output, self._result = search, output, search.results[output]
        self._written = search.job.written[output] if search.job.written else None
        rivals = (each.rival for each in self._result.ambiguities)
        self._found = *self._result.programs[:1], *rivals, *self._result.programs
        self._drawn: list[Alternative] = []
        self._changes: dict[Program, Share] = {}

    def first(self, count: int) -> tuple[Alternative, ...]:
        """That many, or all if there are fewer. The written program is not among them."""
        self._drawn += islice(self._stream, max(count - len(self._drawn), 0))
        return tuple(self._drawn[:count])

    def at_hand(self, most: int) -> tuple[Alternative, ...]:
        """The first few of those that need no further search."""
        return self.first(min(most, len(set(self._found) - {self._written})))

    def answering(self, row: Row, program: Program) -> Alternative:
        """A program as the answer to a row."""
        best, answer = self._result.best, self.answer(row, program.output(row))
        return Alternative(
            program, row, answer, best.output(row) if best else None, self._changed(program)
        )

    def answer(self, row: Row, value: Value) -> Row:
        """All outputs for a row, with a value for this one."""
        others = self._search.outputs(row)
        return *others[: self._output], value, *others[self._output + 1 :]

    @cached_property
    def _stream(self) -> Iterator[Alternative]:
        seen = {self._written}
        for program in chain(self._found, self._result.more()):
            if program not in seen:
                seen.add(program)
                if (row := self._telling_row(program)) is not None:
                    yield self.answering(row, program)
                else:
                    yield Alternative(program, changes=self._changed(program))

    def _telling_row(self, program: Program) -> Row | None:
        """One on which it differs from the best, and if possible both have a value."""
        best, found = self._result.best, None
        if best is None or program == best:
            return None
        own = [each.input for each in self._result.ambiguities if each.rival == program]
        for row in chain(own, self._real_rows, self._made_up_rows()):
            if (value := program.output(row)) != (instead_of := best.output(row)):
                if (value and instead_of) or row in own:
                    return row
                found = found or row
        return found

    @cached_property
    def _real_rows(self) -> list[Row]:
        witnesses = (each.input for each in self._result.ambiguities)
        rows = chain(witnesses, self._result.doubtful, self._search.sample.counts)
        return list(islice(rows, _MOST_COMPARED))

    def _made_up_rows(self) -> Iterator[Row]:
        from likeso.ambiguity.invented.made_up import suspects

        examples = self._search.job.examples[self._output]
        yield from (row for each in suspects(examples) for row in each.rows)

    @cached_property
    def _written_values(self) -> list[Value]:
        assert self._written
        return list(map(self._written.output, self._search.sample.counts))

    def _changed(self, program: Program) -> Share | None:
        if self._written is None:
            return None
        if program not in self._changes:
            rows = zip(self._search.sample.counts.items(), self._written_values, strict=True)
            changed = sum(count for (row, count), old in rows if program.output(row) != old)
            self._changes[program] = Share(changed, not self._search.is_sampled)
        return self._changes[program]
