"""Joins the results of several outputs, so that there is one question and one review for all."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain, islice, zip_longest
from math import prod

from likeso.language.program import Program, Programs
from likeso.language.tree import Row
from likeso.result import MOST_ANSWERS, MOST_KINDS, Kind, Result

OWN_QUESTION = 2
"""An output's own question tells it far more than another row, so its worth counts this often."""


def combined(results: Sequence[Result], names: Sequence[str] = ()) -> Result[Programs, Row]:
    """One result for several outputs of the same rows, from the result for each."""
    labels = names or [f"output {number}" for number in range(1, len(results) + 1)]
    best = [each.best for each in results if each.best]
    whole = [Programs(tuple(best), tuple(names))] if len(best) == len(results) else []
    others = [*_varied(whole, [each.programs[1:] for each in results])]
    later = _varied(whole, [each.more() for each in results])
    asking = _doubtful([each for each in results if each.question])
    doubtful, question = asking | _doubtful(results), next(iter(asking), None)
    answers = dict.fromkeys(each.output(question) for each in whole + others) if question else {}
    confidences = [each.confidence for each in results if each.confidence is not None]
    explained = {row for each in results for row in each.doubtful.keys() - set(each.unfamiliar)}
    return Result(
        programs=(*whole, *others),
        confidence=prod(confidences) if confidences else None,
        question=question,
        ambiguities=tuple(chain.from_iterable(each.ambiguities for each in results)),
        complete=all(each.complete for each in results),
        answers=tuple(islice(answers, MOST_ANSWERS)),
        doubtful=doubtful,
        unfamiliar=tuple(row for row in doubtful if row not in explained),
        kinds=_kinds(results, labels),
        objections={row: why for each in reversed(results) for row, why in each.objections.items()},
        obstacle=next((each.obstacle for each in results if each.obstacle), None),
        outputs=tuple(results),
        more=lambda: later,
    )


def _varied(whole: list[Programs], others: list[Iterable[Program]]) -> Iterator[Programs]:
    """The best programs with one of them exchanged. The outputs take turns."""
    for best in whole:
        for turn in zip_longest(*others):
            for at, other in enumerate(turn):
                if other:
                    yield replace(best, each=(*best.each[:at], other, *best.each[at + 1 :]))


def _doubtful(results: Sequence[Result]) -> dict[Row, float]:
    """The rows in doubt, first the one that should put the most outputs right."""
    risks = defaultdict[Row, list[float]](list)
    for each in results:
        for row, risk in each.doubtful.items():
            risks[row].append(risk)
    gains = {row: sum(own) for row, own in risks.items()}
    for each in results:
        if each.question:
            gains[each.question] += OWN_QUESTION * each.worth
    asked = {each.question for each in results}
    ordered = sorted(gains, key=lambda row: (row not in asked, -gains[row]))
    return {row: 1 - prod(1 - risk for risk in risks[row]) for row in ordered}


def _kinds(results: Sequence[Result], labels: Sequence[str]) -> tuple[Kind, ...]:
    """The riskiest kinds of all outputs. A row stands for one kind only."""
    every = [
        replace(kind, difference=f"for {label}, {kind.difference}") if labels[1:] else kind
        for each, label in zip(results, labels, strict=True)
        for kind in each.kinds
    ]
    by_row: dict[Row, Kind] = {}
    for kind in sorted(every, key=lambda kind: -kind.risk):
        by_row.setdefault(kind.row, kind)
    return tuple(islice(by_row.values(), MOST_KINDS))
