"""Finds programs for any number of examples and inputs.

The search sees only a few varied rows. Its programs are then run on all of them, and a row that
would have changed its mind joins the few for another round.
"""

import gc
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import chain

from likeso.language.program import Program
from likeso.language.tree import Example, Expr, Row, Value, operators
from likeso.result import Obstacle
from likeso.synthesis.candidates import Candidate
from likeso.synthesis.generator import Generator
from likeso.synthesis.obstacles import conflict, without_a_program
from likeso.synthesis.problem import Problem
from likeso.synthesis.shapes import varied
from likeso.synthesis.solve import Solution, solve
from likeso.synthesis.tidy import tidy

FIRST_EXAMPLES = 6
FIRST_INPUTS = 16
MORE_INPUTS = 8
MOST_ROUNDS = 12
MOST_INPUT_ROUNDS = 2
MOST_PROGRAMS = 12
MOST_ENTRIES = 200
"""That a table gains in one round."""
LONGEST_SAMPLED = 5_000
"""Characters. A longer row is only run on."""
# A program with this much mass is run on every input; the others are known on the few alone.
CONTENDER_MASS = 0.02
MOST_CONTENDERS = 5
STRONG_MASS = 0.2
"""Rows on which a program with this much fails are worth another round."""


@dataclass(eq=False)
class Hypothesis:
    """A program that fits every example."""

    program: Program
    mass: float
    cost: float
    known: dict[Row, Value] = field(default_factory=dict)
    """Its outputs, on the rows where it has been run."""

    def on(self, row: Row) -> Value:
        if row not in self.known:
            try:
                self.known[row] = self.program.output(row)
            except TimeoutError:  # A regex ran away on a long row: for learning, that is a failure.
                self.known[row] = None
        return self.known[row]


@dataclass
class Synthesis:
    examples: tuple[Example, ...]
    problem: Problem
    solution: Solution
    hypotheses: list[Hypothesis] = field(default_factory=list)
    obstacle: Obstacle | None = None
    complete: bool = True

    def __post_init__(self) -> None:
        self._seen: set[tuple[Value, ...]] = set()
        self._rest = self._candidates()

    def _candidates(self) -> Iterator[Candidate]:
        drawing = self.solution.drawing
        return chain(self.solution.candidates, drawing.more() if drawing else ())

    def check(self, candidate: Candidate) -> Hypothesis | None:
        """The candidate as a program, if it really fits every example."""
        names = self.problem.names
        program = Program(names, tidy(candidate.expr, names))
        if any(program.output(inputs) != output for inputs, output in self.examples):
            return None
        return Hypothesis(program, candidate.mass, candidate.cost)

    def draw(self, limit: int) -> Iterator[Hypothesis]:
        """Goes on through that many candidates, and gives those that behave in a new way."""
        for _, candidate in zip(range(limit), self._rest, strict=False):
            if (found := self.check(candidate)) is None:
                continue
            if (behaviour := self._behaviour(found)) not in self._seen:
                self._seen.add(behaviour)
                yield found

    def _behaviour(self, hypothesis: Hypothesis) -> tuple[Value, ...]:
        """The search follows the operators closely, but only running a program is exact."""
        return tuple(map(hypothesis.on, self.problem.rows[len(self.problem.examples) :]))

    def skip(self, programs: Iterable[Program]) -> None:
        """From now on, draws none that behaves like one of these; and starts from the best."""
        self._seen = {self._behaviour(Hypothesis(each, 0, 0)) for each in programs}
        self._rest = self._candidates()

    def led_by(self, program: Program) -> "Synthesis":
        """Puts a written program first. It is as likely as the best that was found."""
        top = self.hypotheses[0] if self.hypotheses else Hypothesis(program, 1.0, 0.0)
        written = Hypothesis(program, top.mass, top.cost)
        behaviour = self._behaviour(written)
        self._seen.add(behaviour)
        self.obstacle = None
        self.hypotheses = [
            written,
            *(h for h in self.hypotheses if self._behaviour(h) != behaviour),
        ]
        return self

    @cached_property
    def rivals(self) -> list[Candidate]:
        """The candidates that were drawn, and then rarer ones, the likeliest first."""
        search = self.solution.drawing
        return self.solution.candidates + (search.neighbours() if search else [])

    @property
    def contenders(self) -> list[Hypothesis]:
        likely = [each for each in self.hypotheses[1:] if each.mass >= CONTENDER_MASS]
        return [*self.hypotheses[:1], *likely[: MOST_CONTENDERS - 1]]


@contextmanager
def _without_collecting() -> Iterator[None]:
    """A search makes many small objects that all die at its end. Left on, Python's collector takes
    a seventh of the time to keep looking at them."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()


@_without_collecting()
def synthesize(
    names: tuple[str, ...],
    examples: tuple[Example, ...],
    inputs: Counter[Row],
    probes: Sequence[Row],
    generator: Generator,
    without: frozenset[str] = frozenset(),
) -> Synthesis:
    """`inputs` counts the table's rows; those that are examples may be among them."""
    labels = dict(examples)
    repeated = frozenset(row for row, times in inputs.items() if times > 1)
    if labels.keys() >= inputs.keys():  # Then a table of the examples is right on every input.
        repeated = frozenset(inputs)
    unlabelled = [row for row in inputs if row not in labels and _is_evidence(row)]
    first = [Example(row, labels[row]) for row in varied(list(labels), FIRST_EXAMPLES)]
    spare = [row for row in labels if Example(row, labels[row]) not in first]
    evidence = tuple(varied(unlabelled + spare, FIRST_INPUTS))
    problem = Problem(names, tuple(first), evidence, probes=tuple(probes), without=without)
    if obstacle := conflict(examples):
        return Synthesis(examples, problem, Solution([]), obstacle=obstacle)
    input_rounds = 0
    for left in reversed(range(MOST_ROUNDS)):
        problem = replace(problem, repeated=repeated.intersection(problem.rows))
        found = Synthesis(examples, problem, solve(problem, generator))
        found.complete = found.solution.complete
        if not found.solution.candidates:
            found.obstacle = _obstacle(found)
            return found
        if missed := _missed(found):
            joining = dict(missed)
            rest = tuple(row for row in problem.inputs if row not in joining)
            problem = replace(problem, examples=(*problem.examples, *missed), inputs=rest)
            continue
        found.hypotheses += found.draw(min(len(found.solution.candidates), MOST_PROGRAMS))
        surprises = (
            _surprises(found, unlabelled) if left and input_rounds < MOST_INPUT_ROUNDS else []
        )
        if not surprises:
            found.obstacle = None if found.hypotheses else without_a_program(examples, None)
            return found
        problem = replace(problem, inputs=(*problem.inputs, *surprises))
        input_rounds += 1
    return Synthesis(
        examples, problem, Solution([]), [], without_a_program(examples, None), complete=False
    )


def _uses(expr: Expr, *names: str) -> bool:
    return any(name in names for name in operators(expr))


def _is_evidence(row: Row) -> bool:
    text = "".join(filter(None, row))
    return len(text) <= LONGEST_SAMPLED and bool(text.strip())


def _obstacle(found: Synthesis) -> Obstacle:
    if (obstacle := found.solution.obstacle) is None:
        return without_a_program(found.examples, None)
    meant = (found.problem.examples[index] for index in obstacle.examples)
    return replace(obstacle, examples=tuple(map(found.examples.index, meant)))


def _missed(found: Synthesis) -> list[Example]:
    """Examples outside the problem that its best program gets wrong."""
    shown, best = found.problem.examples, found.solution.candidates[0]
    if len(shown) == len(set(found.examples)):
        return []
    program = Program(found.problem.names, best.expr)
    wrong = {
        inputs: output
        for inputs, output in found.examples
        if program.output(inputs) != output and (inputs, output) not in shown
    }
    # A table needs every key, so then they all come at once.
    count = len(wrong) if _uses(best.expr, "lookup", "replace_words") else 2
    return [Example(row, wrong[row]) for row in varied(list(wrong), min(count, MOST_ENTRIES))]


def _surprises(found: Synthesis, rows: list[Row]) -> list[Row]:
    """Rows outside the problem on which a likely program gives no value."""
    seen = set(found.problem.inputs)
    if seen.issuperset(rows):
        return []
    surprising: dict[Row, None] = {}
    for contender in found.contenders:
        reads_dates = _uses(contender.program.body, "date")  # A row may add a format.
        if reads_dates or None not in map(contender.on, seen):
            failed = [row for row in rows if contender.on(row) is None and row not in seen]
            if reads_dates or contender is found.hypotheses[0] or contender.mass > STRONG_MASS:
                surprising |= dict.fromkeys(varied(failed, MORE_INPUTS))
    return list(surprising)[: 2 * MORE_INPUTS]
