"""How an operator is learned: the rules that stand beside its meaning.

A rule knows values, and nothing of the search. It proposes *steps*, which the search runs on every
example, and keeps only if they fit. The annotations of a rule say which types it is for.

| kind | is given | gives |
|---|---|---|
| `forward` | what a step would work on | the steps worth trying |
| `inverse` | what the examples allow | a last step, and what they then allow of its argument |
| `solver` | values, and what the examples allow | the steps that lead from one to the other |
| `selector` | a text, and a span of it | the steps that give just that span |

What an example allows is a container. At first it is the example's output, since a piece may be any
text that is `in` it. Further back it may be an interval of numbers, or the known fields of a date.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Literal, NamedTuple, Protocol, TypeVar, get_args

from likeso.language import tree
from likeso.language.operators.registry import OPERATORS, Function, name_of

Given = TypeVar("Given", covariant=True)

IT = tree.Name("")
"""In a step, the value that it works on. Any other name there is a class."""


class Choice(NamedTuple):
    """Something chosen in a step, with its cost in nats. The generator knows it by its name."""

    name: str
    cost: float


@dataclass(frozen=True, slots=True)
class Step:
    expr: tree.Expr
    cost: float
    tags: tuple[str, ...]
    """The names of its operators and choices."""
    span: tuple[int, int] | None = None
    """It works on this part of the first example's text, and the search finds how to select it."""

    def on(self, start: int, stop: int) -> "Step":
        return replace(self, span=(start, stop))


def step(expr: tree.Expr, *choices: Choice | None) -> Step:
    """An expression over `IT`. It costs what its choices do, and each operator in it once."""
    used = dict.fromkeys(node.operator for node in tree.walk(expr) if isinstance(node, tree.Call))
    made = [choice for choice in choices if choice]
    cost = sum(OPERATORS[name].cost for name in used) + sum(choice.cost for choice in made)
    return Step(expr, cost, (*used, *(choice.name for choice in made)))


class Seen(Protocol[Given]):
    """What a forward rule looks at."""

    @property
    def values(self) -> Sequence[Given]:
        """One for each example that has a value here. The first example always has."""

    @property
    def outputs(self) -> Sequence[str]:
        """The outputs of the same examples."""

    @property
    def others(self) -> Sequence[Given]:
        """The values on a few unlabelled rows. They take time, so read them last."""


@dataclass(frozen=True)
class Rule:
    operator: str
    propose: Callable[..., Iterable[Any]] = field(repr=False)
    types: tuple[Any, ...]
    """What each parameter holds: `Decimal` for `Seen[Decimal]` or for `Sequence[Decimal]`."""


Kind = Literal["forward", "inverse", "solver", "selector"]
RULES: dict[Kind, list[Rule]] = {kind: [] for kind in get_args(Kind)}


def _register(kind: Kind, meaning: Callable[..., Any]) -> Callable[[Function], Function]:
    def register(propose: Function) -> Function:
        given = [hint for name, hint in propose.__annotations__.items() if name != "return"]
        held = tuple(next(iter(get_args(hint)), hint) for hint in given)
        RULES[kind].append(Rule(name_of(meaning), propose, held))
        return propose

    return register


def forward(meaning: Callable[..., Any]) -> Callable[[Function], Function]:
    """For `(seen: Seen[T]) -> Iterable[Step]`.

    An operator without any rule is tried as it stands: on every value of its type, or, if it needs
    two arguments, on pairs of them.
    """
    return _register("forward", meaning)


def inverse(meaning: Callable[..., Any]) -> Callable[[Function], Function]:
    """For `(wanted: Sequence[A]) -> Iterable[tuple[Step, Sequence[B | None]]]`.

    It gives one `B` for each `A`, or `None` where it cannot tell; the first is never `None`.
    The class `B` names the type that it contains, as `holds`.
    """
    return _register("inverse", meaning)


def solver(meaning: Callable[..., Any]) -> Callable[[Function], Function]:
    """For `(values: Sequence[T], wanted: Sequence[A]) -> Iterable[Step]`, both of one length."""
    return _register("solver", meaning)


def selector(meaning: Callable[..., Any]) -> Callable[[Function], Function]:
    """For `(text: str, start: int, stop: int) -> Iterable[Step]`."""
    return _register("selector", meaning)
