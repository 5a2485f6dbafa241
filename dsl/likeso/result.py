"""What learning gives back."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Generic, Literal

from typing_extensions import TypeVar

from likeso.language.program import Program, Programs
from likeso.language.tree import Row, Span, Value

MOST_KINDS = 8
MOST_ANSWERS = 5

# For several outputs, these are `Programs` and `Row`.
Learned = TypeVar("Learned", Program, Programs, default=Program)
Output = TypeVar("Output", default=Value)


@dataclass(frozen=True)
class Ambiguity:
    """One doubt: a rival that fits every example, and an input on which it differs from best."""

    kind: str
    """A diagnostic code: one of the five properties, or `ambiguous`."""
    input: Row
    real: bool
    """Whether the input was given, and not made up."""
    rival: Program
    output: Value
    rival_output: Value
    reading: str
    """How the best program reads the piece, in a few words: "the last field"."""
    rival_reading: str
    rows: int
    """How many given inputs depend on it; 0 for a made-up witness."""
    example: int
    """The example in which to underline the piece."""
    span: Span
    """The piece, in that example's output."""
    probability: float | None
    """What the detector network alone gives for the property; `None` for `ambiguous`."""


@dataclass(frozen=True)
class Obstacle:
    """Why no program fits."""

    kind: Literal["conflict", "typo", "nowhere", "unknown"]
    examples: tuple[int, ...]
    """The examples that conflict, the one with the typo, or the one with text from nowhere."""
    span: Span | None = None
    """The part at fault, in the first of those examples' outputs."""
    expected: Value = None
    """For a typo, what the other examples suggest."""


@dataclass(frozen=True)
class Kind:
    """Given inputs that differ from every example in one way."""

    row: Row
    """The one to look at."""
    size: int
    """How many given inputs are of this kind, with their repeats."""
    difference: str
    """What makes them differ, as a clause in plain words."""
    risk: float
    """The probability that `best` is wrong on `row`."""


@dataclass(frozen=True)
class Result(Generic[Learned, Output]):
    programs: tuple[Learned, ...]
    """Best first. Each fits every example, and no two behave alike."""
    confidence: float | None
    """The probability that `best` is right on every given input; `None` without inputs."""
    question: Row | None
    """The given input most worth labelling; `None` if none is in doubt."""
    ambiguities: tuple[Ambiguity, ...]
    complete: bool
    """False where a budget cut the search short."""
    answers: tuple[Output, ...] = ()
    """The outputs that the question might have, likeliest first."""
    doubtful: Mapping[Row, float] = field(default_factory=dict, repr=False)
    """Each given input that is in doubt, with how much, the most doubtful first."""
    unfamiliar: tuple[Row, ...] = field(default=(), repr=False)
    """The doubtful inputs that raise no ambiguity: they, or their outputs, are unlike the rest."""
    kinds: tuple[Kind, ...] = ()
    """At most eight kinds of given input that no example shows, riskiest first."""
    objections: Mapping[Row, str] = field(default_factory=dict, repr=False)
    """The doubtful inputs that differ in a way that touches their value, each with the reason."""
    worth: float = field(default=0.0, repr=False)
    """How much the question's answer should tell, to weigh it against another output's."""
    obstacle: Obstacle | None = None
    outputs: tuple[Result, ...] = field(default=(), repr=False)
    """With several outputs, the result for each alone."""
    more: Callable[[], Iterator[Learned]] = field(
        default=lambda: iter(()), repr=False, compare=False
    )
    """Goes on where the sampler stopped: further programs, unlike all that came before."""

    @property
    def best(self) -> Learned | None:
        return self.programs[0] if self.programs else None

    @property
    def review(self) -> tuple[Row, ...]:
        """One given input of each kind, whether or not there is a question."""
        return tuple(kind.row for kind in self.kinds)

    def _repr_html_(self) -> str:
        """How a notebook shows it."""
        from likeso.notebook import as_html

        return as_html(self)
