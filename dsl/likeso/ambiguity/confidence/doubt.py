"""How sure likeso is, and which row it should ask about."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from math import inf, log1p
from typing import NamedTuple

from likeso.ambiguity.confidence.calibration import CALIBRATION, Evidence, probability
from likeso.ambiguity.confidence.review import Reviewer
from likeso.ambiguity.confidence.signs import Signs, signs
from likeso.ambiguity.differences.aspects import Aspect, Place, Trait
from likeso.ambiguity.differences.survey import Difference
from likeso.ambiguity.differences.traits import MID_WORD
from likeso.ambiguity.objections import Objector
from likeso.ambiguity.rivals.breaches import breaches
from likeso.ambiguity.rivals.explaining import Explainer
from likeso.language.tree import Row
from likeso.networks.judge import log_odds
from likeso.result import Kind
from likeso.rows import is_blank
from likeso.synthesis.shapes import likeness, varied
from likeso.synthesis.synthesize import Hypothesis, Synthesis

# A row that stands out, as with an objection, is taken to be at least this likely to be wrong.
OBJECTED = 0.5
# The confidence where a row breaks a property.
UNSURE = 0.7
# Beside the question, a row is in doubt if it is this likely to be wrong, or half as likely.
DOUBTFUL = 0.1
# How much the number of rows like a row adds to what its answer tells.
REACH = 0.05
# How much a new mark in the output adds to that, for the share of rows that have it, up to a limit.
COMMON_MARK, MOST_COMMON = 20, 0.1
# How much the row tells that halves the room for a limit, against any other row.
HALFWAY = 2.0
# A number of separators is the rule if this share of the rows have it, and the examples have not
# shown more than this many.
AS_A_RULE, MOST_COUNTS = 0.5, 2
_MOST_TRIED = 50


class Doubts(NamedTuple):
    confidence: float
    rows: dict[Row, float]
    """The rows in doubt, with the probability that each is wrong; the one to ask about first."""
    groups: list[list[Row]]
    """The same rows, in groups on which the same rivals differ."""
    rivals: dict[Row, Hypothesis]
    """For a row that is in doubt because it breaks a property, the rival that keeps it."""
    objections: dict[Row, str]
    kinds: tuple[Kind, ...] = ()
    worth: float = 0.0
    """How much the answer to the question should tell."""


class Verdict(NamedTuple):
    risks: list[float]
    """For each group of rows, the probability of being wrong."""
    confidence: float
    is_sure: bool


def verdict(seen: Signs, foreseen: int | None) -> Verdict:
    """`foreseen` is how many of the last examples were, from 0 to 2, if that is known."""
    wrong, right = log_odds(seen.table_if(None if foreseen is None else foreseen > 0))
    examples = seen.comparison.examples
    rows = sum(seen.comparison.weights) - examples
    confidence = CALIBRATION.confidence(Evidence(right, rows, examples, foreseen == 2))
    is_sure = confidence >= CALIBRATION.threshold(rows)
    return Verdict(list(map(probability, wrong)), confidence, is_sure)


def count_foreseen(seen: Signs, foresaw: Callable[[int], bool]) -> int | None:
    """To ask takes a second search, so it is done once at most, and only where it decides."""
    examples = seen.comparison.examples
    if examples == 1:
        return None
    if verdict(seen, 1).is_sure:
        return None if verdict(seen, 0).is_sure else int(foresaw(1))
    return 2 if examples > 2 and verdict(seen, 2).is_sure and foresaw(2) else None


def judged(found: Synthesis, rows: Sequence[Row]) -> list[Row]:
    """That empty cells give nothing is no doubt; nor that missing ones do, once one is shown."""
    shown = any(is_blank(example.inputs) for example in found.examples)
    return [
        row
        for row, output in zip(rows, map(found.hypotheses[0].on, rows), strict=True)
        if (output and output.strip()) or not is_blank(row) or (not shown and set(row) == {None})
    ]


def objected(found: Synthesis, rows: Sequence[Row]) -> dict[Row, str]:
    best = found.hypotheses[0]
    reasons = Objector(best.program, found.examples).objections(rows, list(map(best.on, rows)))
    return {rows[index]: reason for index, reason in reasons.items()}


def _lessons(seen: Signs) -> list[float]:
    """For each group, how much its answer would tell: more where many outputs have its new marks.

    People have rules for what is common, such as the `?` in a tenth of some paths. A limit between
    two bands is found soonest by halving.
    """
    comparison, new_marks = seen.comparison, Aspect(Trait.MARKS, Place.OUTPUT)
    shares = {bit: d.share for bit, d in enumerate(comparison.differences) if d.aspect == new_marks}
    masks = (comparison.masks[own[0]] for own in seen.groups)
    common = (max((n for bit, n in shares.items() if mask >> bit & 1), default=0) for mask in masks)
    return [
        HALFWAY if own[0] in comparison.halfway else 1 + COMMON_MARK * min(share, MOST_COMMON)
        for own, share in zip(seen.groups, common, strict=True)
    ]


def _structural(differences: Sequence[Difference]) -> Iterator[int]:
    """Those that give a row more or fewer fields than is the rule, or that tear a word."""
    counted = (Trait.MORE, Trait.FEWER)
    shares = {(each.aspect.trait, each.subject): 1 - each.usual for each in differences}
    for bit, each in enumerate(differences):
        usual = 1 - sum(shares.get((trait, each.subject), 0) for trait in counted)
        is_rule = each.variety <= MOST_COUNTS and usual > AS_A_RULE
        tears = each.aspect.trait is Trait.EDGE and each.rows.keys() == {MID_WORD}
        if tears or each.aspect.trait is Trait.FILLED or (each.aspect.trait in counted and is_rule):
            yield bit


def _standing_out(found: Synthesis, seen: Signs, objections: Mapping[Row, str]) -> Iterator[bool]:
    """For each group, whether something in it would be misread or lost, whatever the judge says."""
    best, comparison = found.hypotheses[0], seen.comparison
    always_valued = all(each.output for each in found.examples)
    breaks = sum(1 << bit for bit in _structural(comparison.differences))
    for first, *_ in seen.groups:
        row = comparison.rows[first]
        is_lost = always_valued and not (best.on(row) or is_blank(row))
        yield row in objections or is_lost or bool(comparison.masks[first] & breaks)


def doubts(
    found: Synthesis,
    explainer: Explainer,
    rows: Sequence[Row],
    counts: Counter[Row],
    foresaw: Callable[[int], bool],
    detector: bool,
) -> Doubts:
    """`rows` are the distinct inputs that are not examples.

    `foresaw` says whether the best program for the earlier examples gives so many last ones too.
    """
    if not (rows := judged(found, rows)):
        return Doubts(1.0, {}, [], {}, {})
    best, objections = found.hypotheses[0], objected(found, rows)
    seen = signs(found, rows, objections, explainer if detector else None)
    foreseen = None if objections else count_foreseen(seen, foresaw)
    risks, confidence, is_sure = verdict(seen, foreseen)
    least = inf if is_sure else min(DOUBTFUL, max(risks) / 2)
    doubted, lessons = [], _lessons(seen)
    for group, stands_out in enumerate(_standing_out(found, seen, objections)):
        if stands_out:
            risks[group] = max(risks[group], OBJECTED)
            confidence = min(confidence, 1 - OBJECTED)
        if stands_out or risks[group] * lessons[group] >= least:
            doubted.append(group)
    members = {group: seen.rows(group) for group in doubted}
    doubted.sort(
        key=lambda group: -risks[group] * (lessons[group] + REACH * log1p(len(members[group])))
    )
    doubtful = {row: risks[group] for group in doubted for row in members[group]}
    groups = [members[group] for group in doubted]
    compared = seen.comparison.rows[seen.comparison.examples :]
    if rivals := {} if doubtful else breaches(found, explainer, compared):
        doubtful, confidence = dict.fromkeys(rivals, 1 - UNSURE), UNSURE
        groups = [[row] for row in rivals]
    kinds = Reviewer(best, seen, objections, counts).kinds(risks, doubted)
    worth = risks[doubted[0]] * lessons[doubted[0]] if doubted else 0.0
    return Doubts(confidence, doubtful, groups, rivals, objections, kinds, worth)


def question_without_a_program(found: Synthesis, rows: Sequence[Row]) -> Row | None:
    """The row to ask about, if one more example could lead to a program.

    A further example only narrows what fits, unless the trouble is with one that stands alone: a
    row like it shows whether that is a slip or a rule.
    """
    obstacle = found.obstacle
    if obstacle and obstacle.kind == "typo":
        lone = found.examples[obstacle.examples[0]]
    elif len(found.examples) == 1:
        lone = found.examples[0]
    else:
        return None
    some = varied([row for row in rows if not is_blank(row)], _MOST_TRIED)
    return max(some, key=lambda row: likeness(row, lone.inputs), default=None)
