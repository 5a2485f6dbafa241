"""Rows that are always worth a question, whatever the judge says.

The judge weighs signs as generated tasks do. These rules cover what a person would not forgive
it for passing over.
"""

import re

from likeso.ambiguity.explaining import is_computed
from likeso.ambiguity.novelty import Looks, columns_read, joined, looks
from likeso.language.tree import Row
from likeso.rows import is_blank
from likeso.synthesis.shapes import shape
from likeso.synthesis.synthesize import Synthesis

# Rivals that give another value, with this share of the mass, make a row a toss-up.
TOSS_UP = 0.3
# In a cell of this many words or fewer, all of its structure matters.
FEW_WORDS = 3

_WORD = re.compile(r"[Aa9]+")


class Cautions:
    def __init__(self, found: Synthesis) -> None:
        self.best, *self.rivals = found.hypotheses
        self.columns = columns_read(self.best.program)
        examples = found.examples[-50:]
        self.inputs = [looks(shape(joined(each.inputs, self.columns))) for each in examples]
        self.outputs = [looks(shape(each.output or "")) for each in examples]
        self.may_be_empty = not all(each.output for each in examples)
        self.is_sparse = (
            len(examples) == 1
            and len(_WORD.findall(self.inputs[0].shape)) <= FEW_WORDS
            and not is_computed(self.best.program.body)
        )

    def apply_to(self, row: Row) -> bool:
        output = self.best.on(row)
        if not output:
            return not (self.may_be_empty or is_blank(row))
        given, written = looks(shape(joined(row, self.columns))), looks(shape(output))
        return (
            self._is_toss_up(row)
            or self._is_alien(given, written)
            or self._is_rebuilt(given, written)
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

    def _is_rebuilt(self, given: Looks, written: Looks) -> bool:
        """Beside one short example, other punctuation or a new kind of word that is dropped."""
        [shown, *_] = self.inputs
        dropped = given.words - written.words - shown.words
        more = len(given.outline) > len(shown.outline)
        return self.is_sparse and (given.marks != shown.marks or bool(dropped and more))
