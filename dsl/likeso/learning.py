"""`likeso.learn`: from examples to programs, ambiguities and the next question."""

from collections import Counter
from collections.abc import Iterable, Iterator

from likeso.ambiguity.breaches import breaches
from likeso.ambiguity.doubt import doubts, judged
from likeso.ambiguity.explaining import Explainer, is_computed
from likeso.ambiguity.made_up import MadeUp, made_up_rows, variations
from likeso.ambiguity.novelty import columns_read
from likeso.ambiguity.witnesses import Witnesses
from likeso.errors import LikesoError
from likeso.language.program import Program
from likeso.language.tree import Row, Value
from likeso.networks.detector import probabilities
from likeso.result import Ambiguity, Result
from likeso.rows import Input, to_examples, to_names, to_row
from likeso.synthesis.generator import network_scores, prior_scores
from likeso.synthesis.synthesize import Synthesis, synthesize

MOST_ANSWERS = 5
# `Result.more` gives up after this many draws in a row that behave like earlier programs.
PATIENCE = 300


def learn(
    examples: Iterable[tuple[Input, Value]],
    inputs: Iterable[Input] | None = (),
    names: Iterable[str] | None = None,
    *,
    program: Program | None = None,
    generator: bool = True,
    detector: bool = True,
) -> Result:
    """The programs that fit some examples, and what the examples leave open.

    `inputs` are real rows without an output. Given a `program` that fits the examples, that one
    stands as the best, and the result says where it is in doubt. `generator` and `detector`
    switch off the two networks, to measure what they add.

    >>> learn([("ORD_2024_123", "123"), ("RET_24_7781", "7781")]).best("ORD_2025_9")
    '9'
    """
    shown = to_examples(examples)
    columns = len(shown[0].inputs)
    parameters = to_names(program.parameters if program else names, columns)
    if isinstance(inputs, str):
        raise LikesoError("inputs must be a list of inputs, not one string")
    given = Counter(to_row(each, columns) for each in (() if inputs is None else inputs))
    labelled = {example.inputs for example in shown}
    rows = [row for row in given if row not in labelled]
    if program and any(program.output(row) != output for row, output in shown):
        raise LikesoError("the program must fit every example")

    def search(probes: Iterable[Row] = ()) -> Synthesis:
        scorer = network_scores if generator else prior_scores
        found = synthesize(parameters, shown, given, list(probes), scorer)
        return found.led_by(program) if program else found

    found, made_up = search(), list[MadeUp]()
    if found.hypotheses and not rows:
        made_up, probes = _made_up(found)
        probed = search(probes)
        found, made_up = (probed, made_up) if probed.hypotheses else (found, [])
    confidence, doubtful = doubts(found, rows)

    ambiguities: list[Ambiguity] = []
    unfamiliar: list[Row] = []
    if found.hypotheses:
        explainer = Explainer(found.hypotheses[0].program, shown)
        breached = {} if doubtful else breaches(found, explainer, judged(found, rows))
        doubtful |= dict.fromkeys(breached, 1 - confidence)
        if doubtful or not given:
            witnesses = Witnesses(found, explainer, probabilities(shown) if detector else {})
            ambiguities, unfamiliar = witnesses.real(list(doubtful), given, breached)
            ambiguities += witnesses.made_up(made_up) if made_up else []
    question = next(iter(doubtful), None)

    def more() -> Iterator[Program]:
        yield from _more(found)
        if found.hypotheses and rows:  # Those that only made-up rows tell apart come last.
            probed = search(_made_up(found)[1])
            probed.skip(offered)
            yield from _more(probed)

    offered = [each.program for each in found.hypotheses]
    programs = tuple(offered)
    rest = _noting(more(), offered)
    return Result(
        programs=programs,
        confidence=confidence if given else None,
        question=question,
        ambiguities=tuple(ambiguities),
        complete=found.complete,
        answers=_answers(found, question) if question else (),
        doubtful=doubtful,
        unfamiliar=tuple(unfamiliar),
        obstacle=None if programs else found.obstacle,
        more=lambda: rest,
    )


def _made_up(found: Synthesis) -> tuple[list[MadeUp], list[Row]]:
    """Rows that could be witnesses; and those with some others, to tell programs apart."""
    best, examples = found.hypotheses[0].program, found.examples
    explainer = Explainer(best, examples)
    computed = [place for expr, place in explainer.pieces if is_computed(expr)]
    witnesses = made_up_rows(examples, explainer.findings, computed)
    rows = [*(each.row for each in witnesses), *variations(examples[0], columns_read(best))]
    return witnesses, [row for row in dict.fromkeys(rows) if row not in dict(examples)]


def _more(found: Synthesis) -> Iterator[Program]:
    while drawn := next(found.draw(PATIENCE), None):
        yield drawn.program


def _noting(programs: Iterator[Program], offered: list[Program]) -> Iterator[Program]:
    for program in programs:
        offered.append(program)
        yield program


def _answers(found: Synthesis, question: Row) -> tuple[Value, ...]:
    masses: dict[Value, float] = {}
    for each in found.hypotheses:
        masses[each.on(question)] = masses.get(each.on(question), 0.0) + each.mass
    return tuple(sorted(masses, key=lambda output: (output is None, -masses[output])))[
        :MOST_ANSWERS
    ]
