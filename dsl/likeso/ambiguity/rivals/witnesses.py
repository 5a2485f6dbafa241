"""Turns disagreements between programs into ambiguities, each with a rival and a witness."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace

from likeso.ambiguity.rivals.explaining import PRECEDENCE, Explainer, Parting, is_computed
from likeso.language.characters import kinds
from likeso.language.english import describe, phrase
from likeso.language.tree import Row, Span
from likeso.result import Ambiguity
from likeso.synthesis.shapes import row_shape, row_text
from likeso.synthesis.synthesize import Hypothesis, Synthesis

# A real row is a witness if the rivals that differ on it have this much of the mass.
LEAST_DISSENT = 0.02
# A row that shares fewer of its kinds of character with every example is unfamiliar, whatever
# rivals say.
LEAST_LIKENESS = 0.3
FAILING_RIVAL = 0.2
"""A rival that gives no value shows a reader less, so this share of its mass counts."""
MOST_EXPLAINED = 4
"""Kinds of real row that are looked into; each stands for the rows like it."""
MOST_COMPARED = 12
"""Examples with which a row's shape is compared."""


# A comma between the steps of a description, and not one in a quoted format.
_STEP = re.compile(r', (?=(?:[^"]*"[^"]*")*[^"]*$)')


def _readings(parting: Parting, names: tuple[str, ...]) -> tuple[str, str]:
    """How each program reads the piece, in words that tell them apart."""
    ours, theirs = phrase(parting.ours, names), phrase(parting.theirs, names)
    if ours == theirs:
        return describe(parting.ours, names), describe(parting.theirs, names)
    if is_computed(parting.ours) and is_computed(parting.theirs) and len(ours + theirs) < 500:
        first, second = _STEP.split(ours), _STEP.split(theirs)
        own = [step for step in first if step not in second]
        other = [step for step in second if step not in first]
        if own and other:
            return ", ".join(own), ", ".join(other)
    return ours, theirs


@dataclass
class Witnesses:
    found: Synthesis
    explainer: Explainer
    probabilities: Callable[[], Mapping[str, float]]
    """The detector's, for each property; asked for only where a property is reported."""

    def ambiguity(self, rival: Hypothesis, row: Row, parting: Parting, real: bool) -> Ambiguity:
        best, names = self.found.hypotheses[0], self.found.problem.names
        readings = _readings(parting, names)
        network = self.probabilities() if parting.kind in PRECEDENCE else {}
        return Ambiguity(
            parting.kind, row, real, rival.program, best.on(row), rival.on(row), *readings,
            rows=0, example=parting.example, span=parting.span,
            probability=network.get(parting.kind),
        )  # fmt: skip

    def _is_alien(self, row: Row) -> bool:
        own = set(kinds(row_text(row)))
        shown = (set(kinds(row_text(each.inputs))) for each in self.found.examples[-MOST_COMPARED:])
        return all(len(own & each) < LEAST_LIKENESS * len(own | each) for each in shown)

    def real(
        self,
        doubtful: Sequence[list[Row]],
        counts: Mapping[Row, int],
        known: Mapping[Row, Hypothesis],
    ) -> tuple[list[Ambiguity], list[Row]]:
        """One ambiguity for each piece in doubt, and the doubtful rows that are just unfamiliar.

        The first row of each `doubtful` group stands for the rest. `known` has a rival for some
        of the rows.
        """
        best, *rivals = self.found.hypotheses
        unexplained: list[Row] = []
        first: dict[object, tuple[Row, Hypothesis]] = {}
        for rows in doubtful:
            row, output = rows[0], best.on(rows[0]) or None
            against = [
                rival for rival in rivals if (rival.known.get(row, output) or None) != output
            ]
            if row in known:
                against = [known[row]]
            elif sum(rival.mass for rival in against) < LEAST_DISSENT or self._is_alien(row):
                unexplained += rows
                continue
            rival = max(
                against, key=lambda each: each.mass * (1 if each.on(row) else FAILING_RIVAL)
            )
            key = id(rival), row_shape(row) if len(first) < MOST_EXPLAINED else None
            first.setdefault(key, (row, rival))
        doubts: dict[tuple[int, Span, str], tuple[Ambiguity, list[Hypothesis]]] = {}
        for row, rival in first.values():
            parting = self.explainer.parting(rival.program, row)
            if (doubt := (parting.example, parting.span, parting.kind)) not in doubts:
                doubts[doubt] = self.ambiguity(rival, row, parting, real=True), []
            if rival not in doubts[doubt][1]:
                doubts[doubt][1].append(rival)
        return [
            replace(
                each,
                rows=sum(
                    n
                    for row, n in counts.items()
                    if any(r.on(row) != best.on(row) for r in involved)
                ),
            )
            for each, involved in doubts.values()
        ], unexplained
