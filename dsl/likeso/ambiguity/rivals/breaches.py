"""Real rows that break a property which could well be the rule.

The generator gives a rival such as "the last 3 characters" little mass, since people seldom mean
it. It is still worth a question when the property has been seen again and again and a row then
breaks it, or when that row is the only one there is to go by.
"""

from collections.abc import Iterator, Sequence
from itertools import chain, islice
from operator import eq

from likeso.ambiguity.rivals.explaining import Explainer
from likeso.ambiguity.rivals.keepers import keepers
from likeso.language.characters import kinds
from likeso.language.tree import Row
from likeso.networks.detector import coincidence
from likeso.synthesis.shapes import row_shape, shape
from likeso.synthesis.synthesize import Hypothesis, Synthesis

# A property could be the rule if at most this share of the real rows break it.
RARELY = 0.1
# With this few real rows, one of them breaking a property that several examples share is enough.
FEW_ROWS = 4
MOST_SHAPES = 200
MOST_RIVALS = 30


def surprises(explainer: Explainer, rows: Sequence[Row]) -> list[float]:
    """For each row, how sure the detector was that a property which it breaks is the rule.

    Names differ in length and nobody is surprised, but a postcode with a digit more is odd.
    """
    rules = {
        (each.kind, each.place): 1 - coincidence(explainer.examples, each.kind, each.place.output)
        for each in explainer.regularities
    }
    return [
        max((rules[each.kind, each.place] for each in explainer.breaches(row)), default=0.0)
        for row in rows
    ]


def breaches(found: Synthesis, explainer: Explainer, rows: Sequence[Row]) -> dict[Row, Hypothesis]:
    """Such rows, each with a rival that keeps the property."""
    several = len(found.examples) > 1
    thin = len(rows) <= (FEW_ROWS if several else 1)
    if not thin and len(rows) * RARELY < 1:
        return {}
    alike: dict[object, list[Row]] = {}
    for row in rows:
        alike.setdefault(row_shape(row, kinds), []).append(row)
    allowed = len(rows) if thin else RARELY * len(rows)
    groups = sorted(alike.values(), key=len, reverse=True)
    broken: dict[str, list[Row]] = {}
    live = set(explainer.kinds)
    if not (several and thin):  # Rows of one shape differ in their text, so shapes cannot tell.
        live.discard("exact-match")
    for group in groups[: MOST_SHAPES // 2] + groups[MOST_SHAPES // 2 :][-MOST_SHAPES // 2 :]:
        for kind in live & {each.kind for each in explainer.breaches(group[0])}:
            broken.setdefault(kind, []).extend(group)
        live -= {kind for kind, breaking in broken.items() if len(breaking) > allowed}
        if not live:
            break
    for kind in explainer.kinds:
        if (
            kind in live
            and kind in broken
            and (rival := _rival(found, explainer, kind, broken[kind][0]))
        ):
            best = found.hypotheses[0]
            return {row: rival for row in broken[kind] if rival.on(row) != best.on(row)}
    return {}


def _rival(found: Synthesis, explainer: Explainer, kind: str, row: Row) -> Hypothesis | None:
    best = found.hypotheses[0]
    broken = [each for each in explainer.breaches(row) if each.kind == kind]
    for rival in chain(_drawn(found, row), *(keepers(found, each) for each in broken)):
        if (output := rival.on(row)) not in (None, best.on(row)):
            # One example is little to go by, so then the rival's output must look right too.
            plausible = len(found.examples) > 1 or shape(output or "") == shape(best.on(row) or "")
            if plausible and explainer.parting(rival.program, row).kind == kind:
                return rival
    return None


def _drawn(found: Synthesis, row: Row) -> Iterator[Hypothesis]:
    """The search's rivals that may differ on the row and mostly agree elsewhere, simplest first."""
    best, place = found.hypotheses[0], {each: at for at, each in enumerate(found.problem.rows)}
    ours = tuple(map(best.on, found.problem.inputs))
    near = (
        each
        for each in sorted(found.rivals, key=lambda each: each.cost)
        if row not in place or each.outputs[place[row]] not in (None, best.on(row))
        if sum(map(eq, each.outputs[found.problem.real], ours)) >= (len(ours) - FEW_ROWS) / 2
    )
    return filter(None, map(found.check, islice(near, MOST_RIVALS)))
