"""What the examples leave open where there are no real rows: a few doubts, on made-up ones."""

from collections.abc import Iterator, Sequence
from itertools import chain

from likeso.ambiguity.invented.made_up import MadeUp, Suspect
from likeso.ambiguity.rivals.explaining import is_computed
from likeso.ambiguity.rivals.keepers import keepers
from likeso.ambiguity.rivals.witnesses import Witnesses
from likeso.language.tree import Row
from likeso.result import Ambiguity
from likeso.synthesis.synthesize import Hypothesis, Synthesis

MOST_NOTES = 3
# With no property to go by, a made-up row counts only for a rival this likely beside the best.
LEAST_ODDS = 0.05
MOST_TRIED = 3
"""Rivals that are run on one row."""


def notes(witnesses: Witnesses, rows: MadeUp) -> list[Ambiguity]:
    """The first few, no two with the same code or the same rival."""
    chosen: list[Ambiguity] = []
    for note in every_note(witnesses, rows):
        if all(note.kind != each.kind and note.rival != each.rival for each in chosen):
            chosen.append(note)
        if len(chosen) == MOST_NOTES:
            break
    return chosen


def every_note(witnesses: Witnesses, rows: MadeUp) -> Iterator[Ambiguity]:
    """First a doubt about a date or an amount, since its rival is a likely one. Then one for each
    suspect that has a rival, in their order."""
    computed = [place.output for expr, place in witnesses.explainer.pieces if is_computed(expr)]
    if computed and (note := _about_a_number(witnesses, rows.numbers)):
        yield note
    for suspect in rows.suspects:
        # What a program computes may look like a copy, but has none of a copy's doubts.
        is_copy = not any(start <= suspect.place.output.start < end for start, end in computed)
        if is_copy and (note := _about_a_property(witnesses, suspect)):
            yield note


def _about_a_number(witnesses: Witnesses, rows: Sequence[Row]) -> Ambiguity | None:
    found = witnesses.found
    best = found.hypotheses[0]
    least = LEAST_ODDS * max((rival.mass for rival in found.rivals), default=0.0)
    places = {row: found.problem.rows.index(row) for row in rows if best.on(row)}
    for candidate in (rival for rival in found.rivals if rival.mass >= least):
        for row, at in places.items():
            if candidate.outputs[at] in (None, best.on(row)):
                continue
            if (rival := found.check(candidate)) and rival.on(row) != best.on(row):
                parting = witnesses.explainer.parting(rival.program, row)
                return witnesses.ambiguity(rival, row, parting._replace(kind="ambiguous"), False)
    return None


def _about_a_property(witnesses: Witnesses, suspect: Suspect) -> Ambiguity | None:
    best, (example, span, *_) = witnesses.found.hypotheses[0], suspect.place
    for row in suspect.rows:
        for rival in chain(_drawn(witnesses.found, suspect, row), _keepers(witnesses, suspect)):
            if rival.on(row) != best.on(row):
                parting = witnesses.explainer.parting(rival.program, row)
                parting = parting._replace(kind=suspect.kind, example=example, span=span)
                return witnesses.ambiguity(rival, row, parting, False)
    return None


def _drawn(found: Synthesis, suspect: Suspect, row: Row) -> Iterator[Hypothesis]:
    """The search's rivals that differ on the row and on no control, the simplest first."""
    best, index = found.hypotheses[0], {each: at for at, each in enumerate(found.problem.rows)}
    at, ours = index[row], best.on(row)
    rivals = [rival for rival in found.rivals if rival.outputs[at] != ours]
    for control in index.keys() & suspect.controls:
        rivals = [rival for rival in rivals if rival.outputs[index[control]] == best.on(control)]
    if suspect.kind == "exact-match":  # One of the two must take the piece for a constant.
        shown = found.examples[suspect.place.example].output
        rivals = [rival for rival in rivals if shown in (ours, rival.outputs[at])]
    rivals.sort(key=lambda rival: (rival.outputs[at] is None, rival.cost))
    return filter(None, map(found.check, rivals[:MOST_TRIED]))


def _keepers(witnesses: Witnesses, suspect: Suspect) -> Iterator[Hypothesis]:
    for kept in witnesses.explainer.regularities:
        if (kept.kind, kept.place.output) == (suspect.kind, suspect.place.output):
            yield from keepers(witnesses.found, kept)
