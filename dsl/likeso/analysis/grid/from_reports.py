"""Turns the reports of a table's transforms into a plan."""

from collections.abc import Iterator

from likeso.analysis import wording
from likeso.analysis.analysed_transform import AnalysedTransform
from likeso.analysis.grid.choices import offers
from likeso.analysis.grid.history import History, program_of
from likeso.analysis.grid.plan import Change, Formula, Notable, Output, Plan
from likeso.analysis.grid.tables import Place, Table
from likeso.analysis.jobs.report import Doubt
from likeso.language.messages import counted, printable
from likeso.language.tree import Example, Row


def plan_of(table: Table, place: Place, history: History) -> Plan:
    outputs = (
        _output(analysed, index, history)
        for analysed in table.transforms
        for index in range(len(analysed.transform.outputs))
    )
    # While a transform is learned again its review stays, so that the rows move only once.
    known = [each for each in map(history.latest, table.transforms) if each]
    is_named = len(table.transforms) > 1
    review = [row for each in known for row in _review(each, is_named=is_named)]
    return Plan(
        rows=table.rows,
        columns=table.columns(),
        outputs=tuple(outputs),
        review=tuple(sorted(review, key=lambda each: each.asks is None)),
        choices=tuple((offer.view, offer.change) for offer in offers(table, place)),
    )


def question_of(analysed: AnalysedTransform) -> Row | None:
    """There is none without a program, or once the author has allowed every doubt."""
    report = analysed.report
    if report is None or analysed.programs is None or (report.doubts and not _doubts(analysed)):
        return None
    return report.question


def _doubts(analysed: AnalysedTransform) -> list[Doubt]:
    """Those about real rows that are not allowed."""
    return [each.doubt for each in analysed.diagnostics if each.doubt and each.doubt.origin]


def _output(analysed: AnalysedTransform, index: int, history: History) -> Output:
    transform = analysed.transform
    program = program_of(history.latest(analysed), index)
    doubts = [doubt for doubt in _doubts(analysed) if doubt.output == index]
    searched = analysed.outputs[index].doubtful if doubts else frozenset()
    allowed = {word.value for word in transform.allowed}
    formula = Formula(
        parameters=transform.parameters,
        program=program,
        examples=tuple(
            Example(each.row, each.outputs[index])
            for each in transform.labelled
            if index < len(each.outputs)
        ),
        doubtful=searched.union(doubt.row for doubt in doubts),
        rivals=tuple(dict.fromkeys(doubt.ambiguity.rival for doubt in doubts if doubt.ambiguity)),
        may_fail="no-value" in allowed,
        may_differ="unfamiliar-input" in allowed,
    )
    last_edit = Change(transform.parameters, history.program_before(analysed, index), program)
    return Output(formula, last_edit, is_stale=analysed.report is None)


def _review(analysed: AnalysedTransform, *, is_named: bool) -> Iterator[Notable]:
    transform, report = analysed.transform, analysed.report
    assert report
    name = f"{wording.clipped(transform.name)}: " if is_named else ""
    if (question := question_of(analysed)) is not None:
        yield Notable(transform.parameters, question, "Question", transform.name)
    for kind in report.kinds:
        size = counted(kind.size, "row")
        if report.is_sampled:
            size = f"~{counted(wording.estimate(kind.size), 'row')}"
        yield Notable(transform.parameters, kind.row, name + printable(kind.difference), size=size)
