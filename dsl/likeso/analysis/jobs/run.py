"""Runs a job, and writes its report."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import chain, islice

import likeso
from likeso.analysis.jobs.job import Job
from likeso.analysis.jobs.report import Alternative, Doubt, Fault, Outcome, Previewed, Report
from likeso.analysis.jobs.search import PAGE, Search, search
from likeso.analysis.outcomes import outcomes
from likeso.analysis.wording import LONGEST_SHOWN, sentence
from likeso.errors import LikesoError
from likeso.language.messages import RUNAWAY_ADVICE
from likeso.language.program import Program
from likeso.language.trace import trace
from likeso.language.tree import Row
from likeso.result import Ambiguity
from likeso.rows import is_blank

MOST_PREVIEWED = 500
# Answers to one doubt in a menu.
_MOST_OFFERED = 5
_MOST_TRACED = 100
# "No value" as an answer takes a search of its own, so only the first few odd rows get it.
_MOST_LEFT_OUT = 2
_RUNAWAY = f"This program takes too long. {RUNAWAY_ADVICE}"


def run_job(job: Job) -> Report:
    try:
        return _report(search(job))
    except TimeoutError:
        return Report(faults=(Fault("runaway-regex", _RUNAWAY),))
    except LikesoError as error:
        return Report(faults=(Fault("too-large", sentence(str(error))),))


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


def _report(found: Search) -> Report:
    job, rows, program = found.job, found.rows, found.program
    # A written program meets the rows before the search does, in case it runs away on them.
    ran = dict(zip(rows.origins, outcomes(program, rows.origins), strict=True)) if program else {}
    result, offered = found.result, found.alternatives(PAGE)
    basics = Report(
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
    ran_report = replace(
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
        return ran_report
    doubts = (*_ambiguities(found, program, set(failed)), *_odd_rows(found, program, ran, failed))
    return replace(
        ran_report, doubts=doubts, question=result.question, confidence=result.confidence
    )


def _ambiguities(found: Search, program: Program, failed: set[Row]) -> Iterator[Doubt]:
    """A row that fails has `no-value` alone, so another must witness its doubt."""
    result, seen = found.result, set()
    reported = failed.union(result.unfamiliar)
    others = [row for row in result.doubtful if row not in reported]
    for first in result.ambiguities:
        each = _witnessed(first, program, others) if first.input in failed else first
        if each and (doubt := (each.example, each.span, each.input)) not in seen:
            seen.add(doubt)
            programs = (program, each.rival, *(result.programs if each.real else ()))
            answers = found.answers(each.input, programs)[:_MOST_OFFERED]
            origin = found.rows.origins[each.input] if each.real else None
            yield Doubt(
                each.kind, each.input, origin, Outcome(each.output), each.rows, answers, each
            )


def _witnessed(doubt: Ambiguity, program: Program, rows: list[Row]) -> Ambiguity | None:
    """The same doubt on the first of the rows that raises it."""
    for row in rows:
        if (output := program.output(row)) != (other := doubt.rival.output(row)):
            return replace(doubt, input=row, output=output, rival_output=other)
    return None


def _odd_rows(
    found: Search, program: Program, ran: Mapping[Row, Outcome], failed: list[Row]
) -> Iterator[Doubt]:
    """Each `@input` for itself, and each table's rows together."""
    rows, result = found.rows, found.result
    unfamiliar = [row for row in result.unfamiliar if not ran[row].failure or is_blank(row)]
    counts = Counter(rows.every) if failed or unfamiliar else Counter()
    for code, odd in ("no-value", failed), ("unfamiliar-input", unfamiliar):
        groups: dict[object, list[Row]] = {}
        for row in odd:
            origin = rows.origins[row]
            groups.setdefault(origin if origin.data is None else origin.data, []).append(row)
        for index, group in enumerate(groups.values()):
            row, programs = group[0], (program, *result.programs)
            answers = found.answers(row, programs)[:_MOST_OFFERED]
            if index < _MOST_LEFT_OUT and all(answer.output is not None for answer in answers):
                answers += found.answers(row, found.leaving_out(row))
            count = sum(counts[each] for each in group)
            yield Doubt(code, row, rows.origins[row], ran[row], count, answers)


def _clipped(row: Row, outcome: Outcome) -> tuple[Row, Outcome]:
    """A preview shows only the start of a long text, so the report need not hold the rest."""
    *cells, value = (text and text[:LONGEST_SHOWN] for text in (*row, outcome.value))
    return tuple(cells), Outcome(value, outcome.failure)
