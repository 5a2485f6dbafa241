"""The slow tier's work: a job in, a study out."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import chain, islice

import regex

import likeso
from likeso.analysis.job import Job
from likeso.analysis.running import outcomes
from likeso.analysis.searching import PAGE, Search, search
from likeso.analysis.study import Alternative, Doubt, Fault, Outcome, Previewed, Study
from likeso.analysis.wording import LONGEST_SHOWN, sentence
from likeso.errors import LikesoError
from likeso.language.program import Program
from likeso.language.trace import trace
from likeso.language.tree import Row
from likeso.rows import is_blank

MOST_PREVIEWED = 500
MOST_ANSWERS = 5
_MOST_TRACED = 100
# "No value" as an answer takes a search of its own, so only the first few odd rows get it.
_MOST_LEFT_OUT = 2
_MARK = regex.compile(r"[\p{P}\p{S}]")
_RUNAWAY = (
    "This program takes too long, most likely in a regex."
    " Rewrite it without a repeat inside a repeat."
)


def study(job: Job) -> Study:
    try:
        return _study(search(job))
    except TimeoutError:
        return Study(faults=(Fault("runaway-regex", _RUNAWAY),))
    except LikesoError as error:
        return Study(faults=(Fault("too-large", sentence(str(error))),))


def alternatives(job: Job, count: int) -> tuple[Alternative, ...]:
    return search(job).alternatives(count)


def hints(job: Job) -> dict[str, float]:
    """The detector's word alone."""
    from likeso.networks.detector import probabilities

    return probabilities(job.examples)


def warm_up() -> None:
    """Loads the networks, so that the first real job need not."""
    likeso.learn([("a-1", "1")], ["b-2"])
    likeso.learn([("a-1", "1")])


def _study(found: Search) -> Study:
    job, rows, program = found.job, found.rows, found.program
    # A written program meets the rows before the search does, in case it runs away on them.
    ran = dict(zip(rows.origins, outcomes(program, rows.origins), strict=True)) if program else {}
    result, offered = found.result, found.alternatives(PAGE)
    basics = Study(
        examples=found.examples,
        faults=tuple(rows.faults),
        obstacle=result.obstacle,
        alternatives=offered,
        exhausted=len(offered) < PAGE,
        rows=len(rows.every),
        complete=result.complete,
        hints={} if result.complete else hints(job),
    )
    if program is None:
        return basics
    labelled = {example.inputs for example in job.examples}
    failed = [row for row, got in ran.items() if got.failure and not is_blank(row)]
    failed = [row for row in failed if row not in labelled]
    doubtful = dict.fromkeys(chain(result.doubtful if found.fits else (), failed))
    shown = islice(dict.fromkeys(chain(doubtful, ran)), MOST_PREVIEWED)
    ran_study = replace(
        basics,
        program=program,
        inputs=tuple(ran[row] for row in job.inputs),
        traces=tuple(tuple(trace(program, each.inputs)) for each in job.examples[:_MOST_TRACED]),
        valued=sum(ran[row].value is not None for row in rows.every),
        preview=tuple(
            Previewed(rows.origins[r], *_clipped(r, ran[r]), r in doubtful) for r in shown
        ),
    )
    if not found.fits:
        return ran_study
    doubts = (*_ambiguities(found, program), *_odd_rows(found, program, ran, failed))
    return replace(ran_study, doubts=doubts, question=result.question, confidence=result.confidence)


def _ambiguities(found: Search, program: Program) -> Iterator[Doubt]:
    result, seen = found.result, set()
    for each in result.ambiguities:
        if (doubt := (each.example, each.span, each.input)) not in seen:
            seen.add(doubt)
            programs = (program, each.rival, *(result.programs if each.real else ()))
            answers = found.answers(each.input, programs)[:MOST_ANSWERS]
            origin = found.rows.origins[each.input] if each.real else None
            yield Doubt(
                each.kind, each.input, origin, Outcome(each.output), each.rows, answers, each
            )


def _odd_rows(
    found: Search, program: Program, ran: Mapping[Row, Outcome], failed: list[Row]
) -> Iterator[Doubt]:
    """Each `@input` for itself, and each table's rows together."""
    rows, result = found.rows, found.result
    unfamiliar = [
        row for row in _unfamiliar(found, program) if not ran[row].failure or is_blank(row)
    ]
    counts = Counter(rows.every) if failed or unfamiliar else Counter()
    for code, odd in ("no-value", failed), ("unfamiliar-input", unfamiliar):
        groups: dict[object, list[Row]] = {}
        for row in odd:
            origin = rows.origins[row]
            groups.setdefault(origin if origin.data is None else origin.data, []).append(row)
        for index, group in enumerate(groups.values()):
            row, programs = group[0], (program, *result.programs)
            answers = found.answers(row, programs)[:MOST_ANSWERS]
            if index < _MOST_LEFT_OUT and all(answer.output is not None for answer in answers):
                answers += found.answers(row, found.leaving_out(row))
            count = sum(counts[each] for each in group)
            yield Doubt(code, row, rows.origins[row], ran[row], count, answers)


def _unfamiliar(found: Search, program: Program) -> Iterator[Row]:
    """The doubtful rows that no rival explains, and those with punctuation that no example has.

    A rival may differ on one of the second kind, but that is not all that the user should know.
    """
    from likeso.ambiguity.novelty import columns_read, joined

    def marks(row: Row) -> frozenset[str]:
        return frozenset(_MARK.findall(joined(row, columns)))

    columns, unexplained = columns_read(program), set(found.result.unfamiliar)
    usual = {marks(example.inputs) for example in found.job.examples}
    return (row for row in found.result.doubtful if row in unexplained or marks(row) not in usual)


def _clipped(row: Row, outcome: Outcome) -> tuple[Row, Outcome]:
    """A preview shows only the start of a long text, so the study need not hold the rest."""
    *cells, value = (text and text[:LONGEST_SHOWN] for text in (*row, outcome.value))
    return tuple(cells), Outcome(value, outcome.failure)
