"""Learns one output: joins the search and the doubts about what it finds into a result."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import cache
from typing import NamedTuple

from likeso.ambiguity.confidence.doubt import doubts, question_without_a_program
from likeso.ambiguity.invented.made_up import made_up
from likeso.ambiguity.invented.notes import notes
from likeso.ambiguity.rivals.explaining import Explainer
from likeso.ambiguity.rivals.witnesses import Witnesses
from likeso.errors import LikesoError
from likeso.language.program import Program
from likeso.language.tree import Example, Row, Value
from likeso.networks.detector import probabilities
from likeso.result import MOST_ANSWERS, Result
from likeso.synthesis.generator import NETWORK, PRIOR
from likeso.synthesis.synthesize import Synthesis, synthesize

# `Result.more` gives up after this many draws in a row that behave like earlier programs.
PATIENCE = 300


class Switches(NamedTuple):
    """What is at work, so that a benchmark can measure what each part adds."""

    generator: bool
    detector: bool
    without: frozenset[str]
    """Operators that the search may not use."""


def learn_output(
    parameters: tuple[str, ...],
    examples: tuple[Example, ...],
    given: Counter[Row],
    program: Program | None,
    switches: Switches,
) -> Result:
    """An example that is given twice is no further evidence."""
    distinct = tuple(dict.fromkeys(examples))
    result = _learn(parameters, distinct, given, program, switches)

    def as_given(index: int) -> int:
        return examples.index(distinct[index])

    ambiguities = (replace(each, example=as_given(each.example)) for each in result.ambiguities)
    if obstacle := result.obstacle:
        obstacle = replace(obstacle, examples=tuple(map(as_given, obstacle.examples)))
    return replace(result, ambiguities=tuple(ambiguities), obstacle=obstacle)


def _learn(
    parameters: tuple[str, ...],
    shown: tuple[Example, ...],
    given: Counter[Row],
    program: Program | None,
    switches: Switches,
) -> Result:
    if program and any(program.output(row) != output for row, output in shown):
        raise LikesoError("the program must fit every example")
    labels = dict(shown)
    rows = [row for row in given if row not in labels]

    generator = NETWORK if switches.generator else PRIOR

    def search(probes: Sequence[Row]) -> Synthesis:
        found = synthesize(parameters, shown, given, probes, generator, switches.without)
        return found.led_by(program) if program else found

    def foresaw(count: int) -> bool:
        earlier, last = shown[:-count], dict(shown[-count:])
        if last.keys().isdisjoint(dict(found.problem.examples)):  # The search did without them.
            return True
        some = Counter([*last, *found.problem.inputs])
        before = synthesize(parameters, earlier, some, (), generator, switches.without)
        return any(last == {row: best.on(row) for row in last} for best in before.hypotheses[:1])

    def probed() -> Synthesis:
        return search(made_up(shown, detector=switches.detector).probes)

    # With nothing real to tell programs apart, made-up rows do.
    invented = None if rows else made_up(shown, detector=switches.detector)
    found = search(invented.probes if invented else ())
    if not found.hypotheses:
        return _no_program(found, rows, bool(given))

    explainer = Explainer(found.hypotheses[0].program, shown)
    doubt = doubts(found, explainer, rows, given, foresaw, switches.detector)
    question = next(iter(doubt.rows), None)
    network = cache(lambda: probabilities(shown) if switches.detector else {})
    witnesses = Witnesses(found, explainer, network)
    ambiguities, unfamiliar = witnesses.real(doubt.groups, given, doubt.rivals)
    if invented and not given:
        ambiguities = notes(witnesses, invented)
    programs = tuple(each.program for each in found.hypotheses)
    later = _later(found, programs, probed if rows else None)
    return Result(
        programs=programs,
        confidence=doubt.confidence if given else None,
        question=question,
        ambiguities=tuple(ambiguities),
        complete=found.complete,
        answers=_answers(found, question) if question else (),
        doubtful=doubt.rows,
        unfamiliar=tuple(unfamiliar),
        kinds=doubt.kinds,
        worth=doubt.worth,
        objections=doubt.objections,
        obstacle=found.obstacle,
        more=lambda: later,
    )


def _no_program(found: Synthesis, rows: list[Row], has_inputs: bool) -> Result:
    question = question_without_a_program(found, rows)
    doubtful = dict.fromkeys([question, *rows] if question else rows, 1.0)
    return Result(
        programs=(),
        confidence=0.0 if has_inputs else None,
        question=question,
        ambiguities=(),
        complete=found.complete,
        doubtful=doubtful,
        obstacle=found.obstacle,
    )


def _later(
    found: Synthesis,
    first: Sequence[Program],
    search: Callable[[], Synthesis] | None,
) -> Iterator[Program]:
    """The rest of the programs; and then, from a new search, those only made-up rows tell apart."""
    offered = list(first)
    while drawn := next(found.draw(PATIENCE), None):
        offered.append(drawn.program)
        yield drawn.program
    if search:
        probed = search()
        probed.skip(offered)
        yield from _later(probed, offered, None)


def _answers(found: Synthesis, question: Row) -> tuple[Value, ...]:
    masses: dict[Value, float] = {}
    for each in found.hypotheses:
        masses[each.on(question)] = masses.get(each.on(question), 0.0) + each.mass
    ranked = sorted(masses, key=lambda output: (output is None, -masses[output]))
    return tuple(ranked[:MOST_ANSWERS])
