"""What is wrong with a file, and where."""

from dataclasses import dataclass
from typing import Literal, TypeAlias

from likeso.language.tree import Span

Code: TypeAlias = Literal[
    "syntax-error", "unknown-name", "type-error", "duplicate-name", "too-large"
]


@dataclass(frozen=True)
class Problem:
    """Always an error: a transform that has one is neither learned nor run."""

    code: Code
    message: str
    span: Span


@dataclass(frozen=True)
class Slip:
    """A warning: the text is valid, and probably does not mean what its author thinks."""

    code: Literal["suspect-escape", "misplaced-annotation"]
    message: str
    span: Span
    replacement: str | None = None
    """For the span, where one would mend it."""


class Refusal(Exception):
    """Carries a problem out of the statement or expression that has it."""

    def __init__(self, code: Code, message: str, span: Span) -> None:
        self.problem = Problem(code, message, span)
