"""The one diagnostic type, for terminal and editor, and each code's severity."""

from dataclasses import dataclass, replace
from enum import StrEnum

from likeso.analysis.jobs.report import Doubt, Remark
from likeso.analysis.wording import sentence
from likeso.language.document import moved
from likeso.language.lines import Lines
from likeso.language.problem import Problem
from likeso.language.tree import Span


class Severity(StrEnum):
    ERROR = "error"
    WARNING = "warning"
    INFORMATION = "information"


ERRORS = (
    "syntax-error", "unknown-name", "type-error", "duplicate-name", "too-large", "bad-allow",
    "bad-data", "example-mismatch", "runaway-regex", "conflicting-examples", "no-program",
)  # fmt: skip
AMBIGUITIES = (
    "similar-length", "exact-position", "exact-match", "similar-token-type",
    "repeating-characters", "ambiguous",
)  # fmt: skip
"""Warnings where the witness is a real input, and information where it is made up."""
WARNINGS = (
    "unfamiliar-input", "no-value", "missing-data", "suspect-escape", "misplaced-annotation",
    "search-stopped",
)  # fmt: skip
INFORMATION = ("unfilled-hole", "guessed-reading", "possible-ambiguity")
CODES = ERRORS + AMBIGUITIES + WARNINGS + INFORMATION


@dataclass(frozen=True)
class Diagnostic:
    code: str
    message: str
    span: Span
    discreet: str | None = None
    """The message without anything from `@data`, where it has some: for logs that others read."""
    output: int = 0
    """Which output it is about, where it is about one."""
    doubt: Doubt | None = None
    remark: Remark | None = None
    other_example: Span | None = None
    """The one that it conflicts with."""

    @classmethod
    def of(cls, problem: Problem) -> "Diagnostic":
        return cls(problem.code, sentence(problem.message), problem.span)

    @property
    def severity(self) -> Severity:
        if self.code in ERRORS:
            return Severity.ERROR
        if self.code in INFORMATION or (self.doubt and self.doubt.origin is None):
            return Severity.INFORMATION
        return Severity.WARNING

    def placed(self, offset: int, lines: Lines) -> "Diagnostic":
        """With spans in the file, given where its transform starts."""
        if self.other_example is None:
            return replace(self, span=moved(self.span, offset))
        other = moved(self.other_example, offset)
        message = f"{self.message} The other one is on line {lines.place(other.start)[0] + 1}."
        return replace(self, span=moved(self.span, offset), message=message, other_example=other)
