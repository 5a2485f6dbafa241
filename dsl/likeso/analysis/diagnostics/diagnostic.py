"""The one diagnostic type, for terminal and editor, and each code's severity."""

from dataclasses import dataclass, replace
from enum import StrEnum

from likeso.analysis.jobs.report import Doubt
from likeso.analysis.wording import sentence
from likeso.language.document import moved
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
WARNINGS = ("unfamiliar-input", "no-value", "missing-data", "search-stopped")
INFORMATION = ("unfilled-hole", "possible-ambiguity")
CODES = ERRORS + AMBIGUITIES + WARNINGS + INFORMATION


@dataclass(frozen=True)
class Diagnostic:
    code: str
    message: str
    span: Span
    discreet: str | None = None
    """The message without anything from `@data`, where it has some: for logs that others read."""
    doubt: Doubt | None = None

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

    def moved(self, by: int) -> "Diagnostic":
        return replace(self, span=moved(self.span, by))
