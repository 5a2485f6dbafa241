"""How an operator is learned: the rules that stand beside its meaning.

A rule knows values, and nothing of the search. It proposes *steps*, which the search runs on every
example, and keeps only if they fit. The annotations of a rule say which types it is for.

| kind | is given | gives |
|---|---|---|
| `forward` | what a step would work on | the steps worth trying |
| `inverse` | what the examples allow | a last step, and what they then allow of its argument |
| `solver` | values, and what the examples allow | the steps that lead from one to the other |
| `selector` | a text, and a span of it | the steps that give just that span |
| `finisher` | a part that is copied | the steps that make it what the outputs have |
| `loop` | what a step would work on | a step with a loop, and the examples of its body |

What an example allows is a container. At first it is the example's output, since a piece may be any
text that is `in` it. Further back it may be an interval of numbers, or the known fields of a date.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Literal, NamedTuple, Protocol, TypeVar, get_args, get_origin

from likeso.language import tree
from likeso.language.operators.registry import OPERATORS, Function, name_of

Given = TypeVar("Given", covariant=True)

IT = tree.Name("")
"""In a step, the value that it works on."""
OTHER = tree.Name(" ")
"""The second value, in a step that works on two."""
ITEM = tree.Name("  ")
"""The variable of a loop. Any other name in a step is a class."""


class Choice(NamedTuple):
    """Something chosen in a step, with its cost in nats. The generator knows it by its name."""

    name: str
    cost: float


@dataclass(frozen=True, slots=True, eq=False)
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
    used = dict.fromkeys(tree.operators(expr))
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


@dataclass(frozen=True, eq=False)
class Rule:
    name: str
    """The generator knows it by this."""
    operators: tuple[str, ...]
    propose: Callable[..., Iterable[Any]] = field(repr=False)
    types: tuple[Any, ...]
    """What each parameter holds: `Decimal` for `Seen[Decimal]` or for `Sequence[Decimal]`."""


Kind = Literal["forward", "inverse", "solver", "selector", "finisher", "loop"]
RULES: dict[Kind, list[Rule]] = {kind: [] for kind in get_args(Kind)}
Meaning = Callable[..., Any]


def _register(kind: Kind, meanings: tuple[Meaning, ...]) -> Callable[[Function], Function]:
    def register(propose: Function) -> Function:
        given = [hint for name, hint in propose.__annotations__.items() if name != "return"]
        held = [next(iter(get_args(hint)), hint) for hint in given]
        names = tuple(map(name_of, meanings))
        types = tuple(get_origin(each) or each for each in held)
        RULES[kind].append(Rule(names[0] + propose.__name__, names, propose, types))
        return propose

    return register


def forward(*meanings: Meaning) -> Callable[[Function], Function]:
    """For `(seen: Seen[T]) -> Iterable[Step]`, or with a second `Seen` for `OTHER`.

    An operator without any rule is tried as it stands: on every value of its type, or, if it needs
    two arguments, on pairs of them.
    """
    return _register("forward", meanings)


def inverse(*meanings: Meaning) -> Callable[[Function], Function]:
    """For `(wanted: Sequence[A]) -> Iterable[tuple[Step, Sequence[B | None]]]`.

    It gives one `B` for each `A`, or `None` where it cannot tell; the first is never `None`.
    The class `B` names the type that it contains, as `holds`.
    """
    return _register("inverse", meanings)


def solver(*meanings: Meaning) -> Callable[[Function], Function]:
    """For `(values: Sequence[T], wanted: Sequence[A]) -> Iterable[Step]`, both of one length."""
    return _register("solver", meanings)


def selector(*meanings: Meaning) -> Callable[[Function], Function]:
    """For `(text: str, start: int, stop: int, plain: bool) -> Iterable[Step]`.

    The operator has a `span`. With `plain`, steps that need a regex of their own are not wanted:
    they are dear, and slow to make.
    """
    return _register("selector", meanings)


def finisher(*meanings: Meaning) -> Callable[[Function], Function]:
    """For `(seen: Seen[str]) -> Iterable[Step]`, where the outputs hold the texts in some case."""
    return _register("finisher", meanings)


def loop(*meanings: Meaning) -> Callable[[Function], Function]:
    """For `(seen: Seen[T]) -> Iterable[tuple[Step, list[tuple[str, str]]]]`.

    The step has one loop, whose body is just `ITEM`. The search learns the real body from the
    pairs of an item and what it must become.
    """
    return _register("loop", meanings)
