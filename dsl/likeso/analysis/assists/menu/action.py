"""One entry of the menu of code actions."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from likeso.analysis.assists.edits import Edit
from likeso.analysis.diagnostics.diagnostic import Diagnostic
from likeso.language.tree import Row


class MorePrograms(NamedTuple):
    """Asks the search for more programs for an output."""

    output: int


class SelectAnswer(NamedTuple):
    """Selects an output of the row's example, for the user to type over."""

    row: Row
    output: int


@dataclass(frozen=True)
class Action:
    title: str
    edits: list[Edit]
    fixes: Sequence[Diagnostic]
    """With spans in the transform. With none, the action is a rewrite and no fix."""
    preferred: bool = False
    """It is safe to take without looking."""
    then: MorePrograms | SelectAnswer | None = None
    """What the editor does after the edits."""
