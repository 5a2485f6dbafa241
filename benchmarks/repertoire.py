"""Takes from likeso what a task needs, to see whether it knows that it cannot do the task."""

from functools import partial

from benchmarks.learners import learn_likeso
from benchmarks.scoring import Record, score
from benchmarks.tasks import Task
from likeso.language import tree
from likeso.language.operators import OPERATORS
from likeso.language.parser import parse_expression

WITHOUT_NEEDED = "without-needed"
# Most programs take something out of a text, so another family is the one that a task is about.
_COMMON = ("text.extract", "text.positions", "text.conditions")


def needed_family(program: str) -> str | None:
    """The family of the program's costliest operator; a common one only if it has no other."""
    nodes = tree.walk(parse_expression(program))
    used = [OPERATORS[node.operator] for node in nodes if isinstance(node, tree.Call)]
    rarest = max(used, key=lambda each: (each.family not in _COMMON, each.cost), default=None)
    return rarest.family if rarest else None


def score_without_needed(task: Task, whole: Record) -> Record:
    """`whole` is likeso's own record. A task that it never gets right is beyond it as it is."""
    right = next((call.program for call in reversed(whole.calls) if call.right), None)
    if (family := right and needed_family(right)) is None:
        return whole
    without = [name for name, each in OPERATORS.items() if each.family == family]
    return score(task, partial(learn_likeso, without=without))
