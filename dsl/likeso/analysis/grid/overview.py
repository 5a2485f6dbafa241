"""Words how a table stands: its status, its question, its views and its alternatives."""

from collections.abc import Iterator
from itertools import zip_longest

from likeso.analysis import wording
from likeso.analysis.analysed_transform import AnalysedTransform
from likeso.analysis.diagnostics.diagnostic import Severity
from likeso.analysis.grid.choices import Offer, offers
from likeso.analysis.grid.from_reports import question_of
from likeso.analysis.grid.history import program_of
from likeso.analysis.grid.plan import Counts
from likeso.analysis.grid.replies import Answer, Choice, Grid, Phase, Question, Source, View
from likeso.analysis.grid.tables import Place, Table
from likeso.analysis.jobs.job import DataFile
from likeso.language.english import describe
from likeso.language.messages import counted, quoted
from likeso.language.program import Program
from likeso.language.tree import Row

NOTHING = Grid("open", "This file has no transform yet. Start one from a table, or write one.")
# These warnings mean that rows are missing or unchecked, so they stand beside the errors.
_GAPS = ("missing-data", "search-stopped")
# A text that may have no columns, such as a log, has no place for new ones.
_PLAIN_TEXT = ("", ".txt", ".log")
_LONGEST_WORDS = 400
_MOST_PROBLEMS, _MOST_ANSWERS = 3, 3


def overview(table: Table, place: Place, counts: Counts) -> Grid:
    analysed, output = table.attended(place)
    program = program_of(analysed, output)
    problems = list(dict.fromkeys(_problems(table)))
    # A new column's first example comes before the questions of the others.
    asking = [] if _awaits_an_example(analysed) else [analysed, *table.transforms]
    question = next(filter(None, map(_question, asking)), None)
    phase, status = _status(table, counts, is_open=bool(problems or question))
    return Grid(
        phase=phase,
        status=status,
        table=table.name,
        transform=analysed.transform.name,
        output=output,
        source=_source(table.rows) if isinstance(table.rows, DataFile) else None,
        problems=problems[:_MOST_PROBLEMS],
        columns=table.columns(),
        views=[
            View("review", "Review", counts.review),
            View("all", "All", counts.total),
            View("doubtful", "Doubtful", counts.doubtful),
            View("failed", "Failed", counts.failed),
            View("changed", "Changed", counts.changed),
        ],
        question=question,
        program=_in_words(program) if program else "",
        choices=[
            _choice(offer, rows, counts.total)
            for offer, rows in zip_longest(offers(table, place), counts.choices)
            if offer
        ],
        more=program is not None and not analysed.outputs[output].exhausted,
    )


def open_doubts(table: Table) -> Iterator[str]:
    """For each transform with a question, its first doubt. Filling a table sees none of these."""
    for analysed in table.transforms:
        if question := _question(analysed):
            doubts = (each for each in analysed.diagnostics if each.doubt and each.doubt.ambiguity)
            why = next((each.message for each in doubts), question.text)
            yield f"{quoted(analysed.transform.name)} has a question that is still open. {why}"


def _awaits_an_example(analysed: AnalysedTransform) -> bool:
    return analysed.job is not None and analysed.transform.is_hole and not analysed.job.labelled


def _problems(table: Table) -> Iterator[str]:
    for analysed in table.transforms:
        transform = analysed.transform
        name = f"{quoted(transform.name)}: " if len(table.transforms) > 1 else ""
        yield from (name + wording.sentence(each.message) for each in transform.problems)
        for each in analysed.diagnostics:
            if each.severity is Severity.ERROR or each.code in _GAPS:
                yield name + each.message


def _question(analysed: AnalysedTransform) -> Question | None:
    row, transform = question_of(analysed), analysed.transform
    if row is None or analysed.report is None:
        return None
    # A doubt's answers start with what the grid shows, as the menu of code actions does.
    own = (doubt.answers for doubt in analysed.report.doubts if doubt.row == row)
    answers = list(next(own, analysed.report.answers)[:_MOST_ANSWERS])
    if answers and None in answers[0]:  # The row may be no record at all, such as a stray line.
        answers.append((None,) * len(transform.outputs))
    # An answer becomes an example of all outputs, so its title shows them all.
    titled = [Answer(_answer_title(each), each) for each in dict.fromkeys(answers)]
    names = ", ".join(map(quoted, transform.outputs))
    return Question(transform.name, f"What should {names} be for {wording.row(row)}?", row, titled)


def _answer_title(outputs: Row) -> str:
    return wording.NO_VALUE if set(outputs) == {None} else wording.row(outputs)


def _status(table: Table, counts: Counts, *, is_open: bool) -> tuple[Phase, str]:
    if any(each.is_pending for each in table.transforms):
        return "learning", "Learning…"
    if not counts.is_checked or any(each.is_checking for each in table.transforms):
        return "checking", f"Checking {counted(counts.total, 'row')}…"
    for analysed in table.transforms:
        if _awaits_an_example(analysed):
            names = ", ".join(map(quoted, analysed.transform.outputs))
            return "open", f"Type what {names} should be in any row, and the rest will fill."
    found = [
        f"{counts.doubtful:,} in doubt" if counts.doubtful else "",
        f"{counts.failed:,} failed" if counts.failed else "",
    ]
    rows = counted(counts.total, "row")
    if any(found):
        return "open", f"Of {rows}: {', '.join(filter(None, found))}."
    if is_open or any(each.programs is None for each in table.transforms):
        return "open", "Not settled yet."
    advice = f" The review has {counted(counts.review, 'row')} unlike any example to look over."
    return "settled", f"{rows} checked, and none is in doubt." + advice * bool(counts.review)


def _source(file: DataFile) -> Source | None:
    if file.path is None:
        return None
    suffix = ".csv" if file.path.suffix.lower() in _PLAIN_TEXT else file.path.suffix
    return Source(file.path.as_uri(), file.reading.sheet, f"{file.path.stem}-clean{suffix}")


def _choice(offer: Offer, rows: int | None, total: int) -> Choice:
    alternative = offer.alternative
    effect = "Counting the rows that it changes…"
    if rows is not None:
        effect = f"Changes {rows:,} of {counted(total, 'row')}."
        if not offer.is_needed and (difference := wording.difference(alternative, offer.output)):
            effect = f"{effect[:-1]}: {difference}"
    program = alternative.program
    return Choice(offer.view, _in_words(program), str(program), effect, offer.is_needed)


def _in_words(program: Program) -> str:
    return wording.clipped(describe(program.body, program.parameters), _LONGEST_WORDS)
