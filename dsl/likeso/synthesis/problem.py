"""What one search is asked: a few rows, on which every choice is tried at once."""

from dataclasses import dataclass
from functools import cached_property

from likeso.language.tree import Example, Row


@dataclass(frozen=True)
class Problem:
    names: tuple[str, ...]
    examples: tuple[Example, ...]
    inputs: tuple[Row, ...] = ()
    """Real rows without an output. They are evidence of what is meant."""
    probes: tuple[Row, ...] = ()
    """Made-up rows. They tell programs apart, and are no evidence."""
    repeated: frozenset[Row] = frozenset()
    """Inputs that the table holds more than once."""

    @cached_property
    def rows(self) -> tuple[Row, ...]:
        """Every vector in the search has one entry for each of these."""
        given = (example.inputs for example in self.examples)
        return (*given, *self.inputs, *self.probes)

    @cached_property
    def outputs(self) -> tuple[str, ...]:
        return tuple(example.output or "" for example in self.examples)

    @cached_property
    def real(self) -> slice:
        """Where the inputs stand among the rows."""
        return slice(len(self.examples), len(self.examples) + len(self.inputs))
