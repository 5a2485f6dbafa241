"""How a transform stands: its lens, its review, and the hints beside its inputs."""

from collections.abc import Iterator

from likeso.analysis import wording
from likeso.analysis.analysed_transform import AnalysedTransform
from likeso.analysis.jobs.report import Report, Share
from likeso.language.document import Block
from likeso.language.messages import counted, printable
from likeso.language.printer import show_value


def summary(analysed: AnalysedTransform, separator: str = " · ") -> str:
    """Examples passing, rows with a value, confidence and review, as far as they are known."""
    report = analysed.report
    if analysed.job is None:
        return "has errors"
    if report is None:
        rest = ["learning…"]
    elif report.stopped:
        rest = ["stopped"]
    elif not report.outputs:
        rest = ["has errors"]
    elif analysed.programs is None:
        rest = ["no program"]
    elif not report.is_checked:
        rest = [f"checking {counted(report.rows, 'row')}…"]
    else:
        rest = list(_rows(report))
    return separator.join([_examples(analysed), *rest])


def _examples(analysed: AnalysedTransform) -> str:
    labelled = analysed.transform.labelled
    examples = counted(len(labelled), "example")
    if not all(each.examples for each in analysed.outputs):
        return examples
    given = zip(*([own.value for own in each.examples] for each in analysed.outputs), strict=True)
    passing = sum(outputs == each.outputs for outputs, each in zip(given, labelled, strict=True))
    return f"{passing:,} of {examples} pass{'es' * (len(labelled) == 1)}"


def _rows(report: Report) -> Iterator[str]:
    """A blank row is not expected to have a value, so it is counted apart."""
    if not report.rows:
        yield "not tried on a table"
        return
    if filled := report.rows - report.blank:
        verb = "has" if filled == 1 else "have"
        yield f"{wording.share(Share(report.valued), filled)} {verb} a value"
    if report.blank:
        yield counted(report.blank, "blank row")
    if report.confidence is not None:
        yield f"{wording.percent(report.confidence)} confidence"
    if report.kinds:
        yield f"{counted(len(report.kinds), 'row')} to review"


def review_lines(analysed: AnalysedTransform) -> list[str]:
    """One row of each kind that no example shows: its outputs, and what makes the kind differ."""
    if (report := analysed.report) is None:
        return []
    return [
        f"{wording.row(kind.row)} gives {wording.row(outputs)}: {printable(kind.difference)}"
        f" ({wording.share(Share(kind.size, not report.is_sampled), report.rows)})"
        for kind, outputs in zip(report.kinds, report.review, strict=True)
    ]


def input_hints(block: Block, analysed: AnalysedTransform) -> Iterator[tuple[int, str]]:
    """Each `@input`'s outputs, and the offset in the file at which to show them."""
    outcomes = zip(*(each.inputs for each in analysed.outputs), strict=False)
    for each, own in zip(analysed.transform.unlabelled, outcomes, strict=False):
        shown = (
            wording.NO_VALUE if value is None else wording.clipped(show_value(value))
            for value, _ in own
        )
        yield block.at(each.span).end, f"-> {', '.join(shown)}"
