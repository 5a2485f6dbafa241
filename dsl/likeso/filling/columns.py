"""The columns that a file's transforms add to a table."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Literal, TypeAlias

from likeso.errors import LikesoError
from likeso.language.document import Document
from likeso.language.loading import Transforms, refuse
from likeso.language.program import Program, Programs
from likeso.language.tree import Example, Row

OnFailure: TypeAlias = Literal["empty", "copy", "stop"]


@dataclass(frozen=True)
class NewColumn:
    name: str
    program: Program
    examples: Sequence[Example] = ()
    """What rows are judged against."""
    may_fail: bool = False
    """The author expects rows with no value, so they are no reason to call the run a failure."""
    is_judged: bool = True
    """False where the author allows rows that differ from the examples in any way."""

    @cached_property
    def shown(self) -> frozenset[Row]:
        """The inputs for which an example says what is right."""
        return frozenset(each.inputs for each in self.examples)


def new_columns(path: Path, document: Document, names: Sequence[str] = ()) -> list[NewColumn]:
    """For the named transforms, or all. Refuses one with `?`, an error or a failing example."""
    if not names:
        refuse(path, document, document.problems)
    loaded, columns = Transforms(path, document), []
    transforms = {transform.name: transform for transform in document.transforms}
    for name in dict.fromkeys(names or loaded):
        found, transform = loaded[name], transforms[name]
        programs = found if isinstance(found, Programs) else [found]
        allowed = {word.value for word in transform.allowed}
        may_fail, is_judged = "no-value" in allowed, "unfamiliar-input" not in allowed
        for title, program, own in zip(
            transform.outputs, programs, transform.by_output, strict=True
        ):
            columns.append(NewColumn(title, program, own.examples, may_fail, is_judged))
    if not columns:
        raise LikesoError(f"{path} has no transform to run.")
    return columns
