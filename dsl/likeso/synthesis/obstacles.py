"""Says why no program fits: a conflict, a slip, text from nowhere, or an example that is odd."""

from collections.abc import Sequence
from typing import NamedTuple

from likeso.language.characters import WORD_OR_NUMBER, common_end, common_start
from likeso.language.operators.text.decoding import unaccent
from likeso.language.program import Program
from likeso.language.trace import trace
from likeso.language.tree import Example, Row, Span
from likeso.result import Obstacle
from likeso.synthesis.candidates import Candidate
from likeso.synthesis.shapes import outline, row_shape, row_text, shape
from likeso.synthesis.subproblems import Subproblems

# The others' program shows up a slip only if it costs no more than this for each example that it
# fits, and this much less than any program for them all.
SIMPLE_COST = 7.0
BENDING_COST = 4.0
MOST_PREDICTIONS = 3
LONGEST_READ = 2000
LONG_TEXT = 12
"""In one this long, two wrong keys are still a slip."""
SHORTEST_COPY = 3
"""A word this long that is one key away from a word of the input was meant to be a copy."""


class Outlier(NamedTuple):
    """An example without which the others have a program."""

    place: int
    programs: list[Candidate]
    """The likeliest first. Each has its output for the outlier last."""


def conflict(examples: Sequence[Example]) -> Obstacle | None:
    first: dict[Row, int] = {}
    for index, (inputs, output) in enumerate(examples):
        if examples[earlier := first.setdefault(inputs, index)].output != output:
            return Obstacle("conflict", (earlier, index))
    return None


def outliers(subproblems: Subproblems, suspects: Sequence[Example]) -> list[Outlier]:
    """The one that leaves the simplest program comes first."""
    examples = subproblems.problem.examples
    found = []
    for suspect in suspects:
        others = [each for each in examples if each != suspect and each.output]
        programs = subproblems.predictions(others, suspect.inputs) if others else []
        simple = [p for p in programs if p.read and p.cost <= SIMPLE_COST * len(others)]
        if simple:
            found.append(Outlier(examples.index(suspect), simple[:MOST_PREDICTIONS]))
    return sorted(found, key=lambda each: each.programs[0].cost)


def slip(subproblems: Subproblems, found: Sequence[Outlier], least_cost: float) -> Obstacle | None:
    """An outlier whose output is a key or two away from what the others' program gives, where
    nothing in its input could be the reason. `least_cost` is that of a program for them all."""
    problem = subproblems.problem
    for index, program in ((place, each) for place, programs in found for each in programs):
        inputs, output = problem.examples[index]
        expected = program.outputs[-1]
        if not (expected and output) or program.cost + BENDING_COST > least_cost:
            continue
        others = [each for each in problem.examples if each.inputs != inputs and each.output]
        if (span := _difference(expected, output)) and _is_accident(
            inputs, output, expected, others
        ):
            return Obstacle("typo", (index,), span, expected)
    return None


def _difference(expected: str, output: str) -> Span | None:
    """Where an output differs, if it is by one key, two swapped, or two in a long text."""
    start = len(common_start(expected, output))
    end = len(common_end(expected[start:], output[start:]))
    old, new = expected[start : len(expected) - end], output[start : len(output) - end]
    allowed = 2 if old == new[::-1] or (len(output) >= LONG_TEXT and not old.isdecimal()) else 1
    if not 0 < max(len(old), len(new)) <= allowed or len(expected) < 2:
        return None
    start = min(start, len(output) - 1)
    return Span(start, start + max(len(new), 1))


def _is_accident(inputs: Row, output: str, expected: str, others: Sequence[Example]) -> bool:
    """A row of another shape or unit may have another rule, and so may a sign, zero or label."""
    if output.strip() == expected:
        return all(each.output == (each.output or "").strip() for each in others)
    if len(others) < 2 and not _miscopied(inputs, output):
        return False
    if output.strip("+-−()") == expected.strip("+-−()") or _is_same_number(output, expected):
        return False
    changed = set(WORD_OR_NUMBER.findall(output)) ^ set(WORD_OR_NUMBER.findall(expected))
    given = WORD_OR_NUMBER.findall(row_text(inputs).lower())
    if len(changed) == 2 and all(len(word) == 1 and word.isalpha() for word in changed):
        return any(each.startswith(word.lower()) for word in changed for each in given)
    is_singular = "1" in given and any(f"{word}s" in changed for word in changed)
    if (is_singular or _lacks_a_shared_word(inputs, others)) and not _miscopied(inputs, output):
        return False
    is_familiar = row_shape(inputs, outline) in {row_shape(each.inputs, outline) for each in others}
    if is_familiar or shape(output) != shape(expected):
        return is_familiar
    return bool(_miscopied(inputs, output)) or (
        len(others) > 2 and _has_miscopied_digit(inputs, output, expected)
    )


def _lacks_a_shared_word(inputs: Row, others: Sequence[Example]) -> bool:
    """Such as the `cm` of all the others, where this row has `mm`."""
    own, *theirs = (
        {word for word in WORD_OR_NUMBER.findall(row_text(row).lower()) if word.isalpha()}
        for row in (inputs, *(each.inputs for each in others))
    )
    return bool(theirs[1:] and set.intersection(*theirs) - own)


def _has_miscopied_digit(inputs: Row, output: str, expected: str) -> bool:
    """Whether they differ in a number, and the expected one is in the input."""
    pairs = zip(WORD_OR_NUMBER.findall(expected), WORD_OR_NUMBER.findall(output), strict=False)
    return any(
        old != new and old.isdecimal() and old.lstrip("0") in row_text(inputs) for old, new in pairs
    )


def _is_same_number(one: str, other: str) -> bool:
    return "." in one and one.rstrip("0") == other.rstrip("0")


def _miscopied(inputs: Row, output: str) -> list[Span]:
    """The words of an output that no input has, but nearly: a word that the output lacks."""
    given = set(WORD_OR_NUMBER.findall(unaccent(row_text(inputs)[:LONGEST_READ].lower())))
    unused = [word for word in given if word not in output.lower() and len(word) >= SHORTEST_COPY]
    return [
        Span(*word.span())
        for word in WORD_OR_NUMBER.finditer(output[:LONGEST_READ])
        if len(text := word[0].lower()) >= SHORTEST_COPY and text.isascii()
        if any(_difference(each, text) for each in unused) and not any(text in e for e in given)
    ]


def miscopied_word(example: Example, program: Program) -> Obstacle | None:
    """For a single example, whose program patches together a word that the input nearly has."""
    for word in _miscopied(example.inputs, example.output or ""):
        pieces = trace(program, example.inputs)
        read = [each.output for each in pieces if each.column is not None]
        if read and not any(start <= word.start and word.end <= end for start, end in read):
            return Obstacle("nowhere", (0,), word)
    return None


def without_a_program(examples: Sequence[Example], odd: Example | None) -> Obstacle:
    """The first word that comes from no input and is not in the other outputs, if there is one.

    `odd` is the one example that stands in the way, if it is known.
    """
    valued = [each for each in examples if each.output]
    for example in [odd] if odd else valued:
        others = [each.output for each in valued if each != example][:3]
        given = [(text or "").lower() for text in (*example.inputs, *others)]
        for word in WORD_OR_NUMBER.finditer(example.output or ""):
            is_new = not any(word[0].lower() in text for text in given)
            if is_new and not (word[0].isdecimal() and any(map(str.isdecimal, given[0]))):
                return Obstacle("nowhere", (examples.index(example),), Span(*word.span()))
    return Obstacle("unknown", (examples.index(odd),) if odd else ())
