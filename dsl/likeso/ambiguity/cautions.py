"""Rows that are always worth a question, whatever the judge says.

The judge weighs signs as generated tasks do. These rules cover what a person would not forgive
it for passing over.
"""

from likeso.ambiguity.novelty import Looks, columns_read, joined, looks
from likeso.language.tree import Row
from likeso.rows import is_blank
from likeso.synthesis.shapes import shape
from likeso.synthesis.synthesize import Synthesis

# Rivals that give another value, with this share of the mass, make a row a toss-up.
TOSS_UP = 0.3


class Cautions:
    def __init__(self, found: Synthesis) -> None:
        self.best, *self.rivals = found.hypotheses
        self.columns = columns_read(self.best.program)
        examples = found.examples[-50:]
        self.inputs = [looks(shape(joined(each.inputs, self.columns))) for each in examples]
        self.outputs = [looks(shape(each.output or "")) for each in examples]
        self.may_be_empty = not all(each.output for each in examples)
        self.abbreviates = len(examples) == 1 and False

    def apply_to(self, row: Row) -> bool:
        output = self.best.on(row)
        if not output:
            return not (self.may_be_empty or is_blank(row))
        given, written = looks(shape(joined(row, self.columns))), looks(shape(output))
        return (
            self._is_toss_up(row)
            or self._is_alien(given, written)
            or self._hides_a_part(given, written)
        )

    def _is_toss_up(self, row: Row) -> bool:
        output = self.best.on(row)
        against = sum(
            each.mass for each in self.rivals if (each.known.get(row) or output) != output
        )
        return against >= TOSS_UP * (self.best.mass + sum(each.mass for each in self.rivals))

    def _is_alien(self, given: Looks, written: Looks) -> bool:
        """Words in and out, where every example has a number; or the other way round."""
        return any(
            kinds.isdisjoint(given.kinds | written.kinds)
            and all(kinds & each.kinds for each in (*self.inputs, *self.outputs))
            for kinds in ({"9"}, {"A", "a"})
        )

    def _hides_a_part(self, given: Looks, written: Looks) -> bool:
        """A mark that the one example lacks, dropped on the way to an initial: `Anne-Marie`."""
        new = given.kinds - self.inputs[0].kinds - written.kinds
        return self.abbreviates and not new <= set("Aa9 .")
