"""What one search is asked: a few rows, on which every choice is tried at once."""

from dataclasses import dataclass
from functools import cached_property

from likeso.language.tree import Example, Row


@dataclass(frozen=True)
class Problem:
    names: tuple[str, ...]
    examples: tuple[Example, ...]
    """The first is the *lead*: steps are proposed on it, and checked on the others."""
    inputs: tuple[Row, ...] = ()
    """Real rows without an output. They are evidence of what is meant."""
    refused: tuple[Row, ...] = ()
    """Rows on which the program must give no value."""
    probes: tuple[Row, ...] = ()
    """Other rows. They tell programs apart, and are no evidence."""
    repeated: frozenset[Row] = frozenset()
    """Inputs that the table holds more than once."""
    without: frozenset[str] = frozenset()
    """Operators that are switched off."""
    loops: int = 0
    """How many loops the program will stand in."""

    @cached_property
    def rows(self) -> tuple[Row, ...]:
        """Every term has one value for each of these."""
        given = (example.inputs for example in self.examples)
        return (*given, *self.inputs, *self.refused, *self.probes)

    @cached_property
    def outputs(self) -> tuple[str, ...]:
        return tuple(example.output or "" for example in self.examples)

    @cached_property
    def real(self) -> slice:
        """Where the inputs stand among the rows."""
        return slice(len(self.examples), len(self.examples) + len(self.inputs))

    @cached_property
    def to_refuse(self) -> slice:
        return slice(self.real.stop, self.real.stop + len(self.refused))

    def only(self, examples: tuple[Example, ...]) -> "Problem":
        """These examples, and no other rows: enough to say what they cost."""
        return Problem(self.names, examples, without=self.without, loops=self.loops)
