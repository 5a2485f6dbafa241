"""Objects to spellings that `unaccent`, `words` and `snake` do not follow."""

import re
from collections.abc import Iterable, Sequence

from likeso.ambiguity.differences.evaluation import columns_read
from likeso.ambiguity.objections.batch import Batch
from likeso.ambiguity.objections.check import Check
from likeso.language import tree
from likeso.language.operators.text.case import STROKED_LETTERS
from likeso.language.program import Program
from likeso.language.tree import Example, Row

_STROKED = re.compile(f"[{STROKED_LETTERS}{STROKED_LETTERS.upper()}]")
_PLURAL_OF_CAPITALS = re.compile("s(?<=[A-Z]{2}s)(?![a-z])")


def stroke_check(program: Program, examples: Sequence[Example]) -> Check | None:
    def objection(row: Row, output: str) -> str | None:
        found = _STROKED.search(output)
        return found and f'it keeps the stroke of "{found[0]}", though it takes off accents'

    def suspects(batch: Batch) -> Iterable[int]:
        return batch.output.matching(_STROKED)

    is_plain = all((each.output or "").isascii() for each in examples)
    applies = is_plain and "unaccent" in tree.operators(program.body)
    return Check(objection, suspects) if applies else None


def plural_check(program: Program, examples: Sequence[Example]) -> Check | None:
    """The last capital of a run starts the next word, so `IDs` is `I` and `Ds`."""

    def objection(row: Row, output: str | None) -> str | None:
        mended = tuple([cell and _PLURAL_OF_CAPITALS.sub("S", cell) for cell in row])
        other = program.output(mended) if mended != row else None
        if other and output and other.lower() != output.lower():
            return 'it cuts a plural such as "IDs" into two words, which no example shows'
        return None

    def suspects(batch: Batch) -> Iterable[int]:
        columns = map(batch.input, columns_read(program))
        return {index for column in columns for index in column.matching(_PLURAL_OF_CAPITALS)}

    cuts_words = not {"snake", "words"}.isdisjoint(tree.operators(program.body))
    applies = cuts_words and not any(objection(*e) for e in examples)
    return Check(objection, suspects) if applies else None
