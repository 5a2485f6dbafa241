"""The columns that a file's transforms add to a table."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Literal, TypeAlias

from likeso.errors import LikesoError
from likeso.language.document import Document
from likeso.language.loading import Transforms, refuse
from likeso.language.program import Program
from likeso.language.tree import Example

OnFailure: TypeAlias = Literal["empty", "copy", "stop"]


@dataclass(frozen=True)
class NewColumn:
    name: str
    program: Program
    examples: Sequence[Example] = ()
    """What rows are judged against. Without any, no row is in doubt."""
    may_fail: bool = False
    """The author expects rows with no value, so they are no reason to call the run a failure."""


def new_columns(path: Path, document: Document, names: Sequence[str] = ()) -> list[NewColumn]:
    """Of the named transforms, or all. Refuses one with a hole, an error or a failing example."""
    if not names:
        refuse(path, document, document.problems)
    programs, columns = Transforms(path, document), []
    transforms = {transform.name: transform for transform in document.transforms}
    for name in dict.fromkeys(names or programs):
        program, transform = programs[name], transforms[name]
        allowed = {word.value for word in transform.allowed}
        examples = () if "unfamiliar-input" in allowed else transform.examples
        columns.append(NewColumn(name, program, examples, may_fail="no-value" in allowed))
    if not columns:
        raise LikesoError(f"{path} has no transform to run.")
    return columns
