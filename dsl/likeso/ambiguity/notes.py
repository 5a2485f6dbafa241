"""What the examples leave open where there are no real rows: a few doubts, on made-up ones."""

from collections.abc import Iterator, Sequence

from likeso.ambiguity.explaining import Parting, is_computed
from likeso.ambiguity.made_up import MadeUp, Suspect
from likeso.ambiguity.witnesses import Witnesses
from likeso.language.tree import Row
from likeso.result import Ambiguity
from likeso.synthesis.candidates import Candidate
from likeso.synthesis.synthesize import Hypothesis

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
    best, least = found.hypotheses[0], LEAST_ODDS * max(rival.mass for rival in found.rivals)
    likely = [rival for rival in found.rivals if rival.mass >= least]
    for candidate in likely:
        for row in filter(best.on, rows):
            if candidate.outputs[found.problem.rows.index(row)] in (None, best.on(row)):
                continue
            if parted := _first(witnesses, [candidate], row):
                rival, parting = parted
                return witnesses.ambiguity(rival, row, parting._replace(kind="ambiguous"), False)
    return None


def _about_a_property(witnesses: Witnesses, suspect: Suspect) -> Ambiguity | None:
    found, (example, span, *_) = witnesses.found, suspect.place
    best, index = found.hypotheses[0], {row: at for at, row in enumerate(found.problem.rows)}
    rivals = found.rivals
    for row in index.keys() & suspect.controls:
        rivals = [rival for rival in rivals if rival.outputs[index[row]] == best.on(row)]
    for row in suspect.rows:
        at, ours = index[row], best.on(row)
        differing = [rival for rival in rivals if rival.outputs[at] != ours]
        if suspect.kind == "exact-match":  # One of the two must take the piece for a constant.
            shown = found.examples[example].output
            differing = [rival for rival in differing if shown in (ours, rival.outputs[at])]
        differing.sort(key=lambda rival: (rival.outputs[at] is None, rival.cost))
        if parted := _first(witnesses, differing, row):
            rival, parting = parted
            parting = parting._replace(kind=suspect.kind, example=example, span=span)
            return witnesses.ambiguity(rival, row, parting, False)
    return None


def _first(
    witnesses: Witnesses, candidates: Sequence[Candidate], row: Row
) -> tuple[Hypothesis, Parting] | None:
    """The first that, once it is run, fits the examples and differs from the best on the row."""
    found = witnesses.found
    for candidate in candidates[:MOST_TRIED]:
        rival = found.check(candidate)
        if rival and rival.on(row) != found.hypotheses[0].on(row):
            return rival, witnesses.explainer.parting(rival.program, row)
    return None
