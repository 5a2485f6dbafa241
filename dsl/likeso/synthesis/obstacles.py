"""Says why no program fits: examples that conflict, a likely typo, or text from nowhere."""

import re
from collections.abc import Sequence
from difflib import SequenceMatcher

from likeso.language import tree
from likeso.language.program import Program
from likeso.language.tree import Example, Row, Span
from likeso.result import Obstacle
from likeso.synthesis.branching.groups import Group
from likeso.synthesis.generator import Scorer
from likeso.synthesis.problem import Problem
from likeso.synthesis.search import Search, straight_space
from likeso.synthesis.shapes import outline, row_shape, row_text

# A program shows up a typo only if it costs no more than this for each example that it fits.
CONVINCING_COST = 10.0
# More than padding costs, so that a padded column is not taken for stray spaces.
STRAY_COST = 4.0

_WORD = re.compile(r"[^\W_]+")


def conflict(examples: Sequence[Example]) -> Obstacle | None:
    first: dict[Row, int] = {}
    for index, (inputs, output) in enumerate(examples):
        if examples[earlier := first.setdefault(inputs, index)].output != output:
            return Obstacle("conflict", (earlier, index))
    return None


def typo(problem: Problem, groups: list[Group], scorer: Scorer) -> Obstacle | None:
    """An example alone in its group, whose output is nearly what another group's program gives."""
    valued = sorted((group for group in groups if not group.is_empty), key=lambda g: g.cost)
    for lone in (group for group in reversed(valued) if len(group.examples) == 1):
        [(inputs, output)] = lone.examples
        for group in valued:
            if group is lone or (len(group.examples) == 1 and group.cost + 2 > lone.cost):
                continue
            shapes = {row_shape(each.inputs, outline) for each in group.examples}
            familiar = row_shape(inputs, outline) in shapes
            space = straight_space(Problem(problem.names, group.examples, (inputs,)))
            for candidate in Search(space, scorer).ranked[:3] if space.edges else ():
                expected = Program(problem.names, candidate.expr).output(inputs)
                if not (expected and output) or isinstance(candidate.expr, tree.Text):
                    continue
                if candidate.cost > CONVINCING_COST * len(group.examples):
                    continue
                slip = _slip(expected, output)
                if slip and _is_label(inputs, output, expected):
                    continue
                if slip and (familiar or _unexplained(inputs, output, expected)):
                    return Obstacle(
                        "typo", (problem.examples.index(lone.examples[0]),), slip, expected
                    )
    return None


def stray_space(problem: Problem, cost: float) -> Obstacle | None:
    """The one output with a space at an end, if a far cheaper program fits without that space."""
    untidy = [index for index, output in enumerate(problem.outputs) if output != output.strip()]
    if len(untidy) != 1 or len(problem.examples) == 1 or not all(map(str.strip, problem.outputs)):
        return None
    tidied = tuple(Example(inputs, (output or "").strip()) for inputs, output in problem.examples)
    if straight_space(Problem(problem.names, tidied)).least_cost() + STRAY_COST >= cost:
        return None
    output = problem.outputs[untidy[0]]
    at = 0 if output[0].isspace() else len(output) - 1
    return Obstacle("typo", (untidy[0],), Span(at, at + 1), output.strip())


def _slip(expected: str, output: str) -> Span | None:
    """Where an output differs, if it is by one key, two swapped, or a few in a long text."""
    opcodes = SequenceMatcher(None, expected[:500], output[:500], autojunk=False).get_opcodes()
    changes = [opcode for opcode in opcodes if opcode[0] != "equal"]
    size = sum(max(b - a, d - c) for _, a, b, c, d in changes)
    allowed = 2 if len(output) >= 8 or sorted(expected) == sorted(output) else 1
    if not 0 < size <= allowed or len(expected) < 2:
        return None
    start = min(changes[0][3], len(output) - 1)
    return Span(start, max(changes[-1][4], start + 1))


def _is_label(inputs: Row, output: str, expected: str) -> bool:
    """Whether they differ only in a short word that neither copies, as rows of two classes do."""
    changed = set(_WORD.findall(output)) ^ set(_WORD.findall(expected))
    given = _WORD.findall(row_text(inputs).lower())
    is_copy = any(each.startswith(word.lower()) for word in changed for each in given)
    short = len(changed) == 2 and all(len(word) == 1 for word in changed)
    return short and not is_copy


def _unexplained(inputs: Row, output: str, *known: str) -> Span | None:
    """The first word of an output that is in neither its inputs nor some other texts."""
    given = [(text or "").lower() for text in (*inputs, *known)]
    for word in _WORD.finditer(output):
        if not any(word[0].lower() in text for text in given):
            return Span(*word.span())
    return None


def from_nowhere(examples: Sequence[Example]) -> Obstacle:
    """The first word that comes from no input and is not in the other outputs, if there is one."""
    valued = [(index, each) for index, each in enumerate(examples) if each.output]
    for (index, (inputs, output)), (_, other) in zip(valued, valued[-1:] + valued, strict=False):
        if span := _unexplained(inputs, output or "", other.output or ""):
            return Obstacle("nowhere", (index,), span)
    return Obstacle("unknown", ())
