"""Actions that add examples. None of them touches the program."""

from likeso.analysis import wording
from likeso.analysis.analysed_transform import AnalysedTransform
from likeso.analysis.assists.edits import add_example
from likeso.analysis.assists.menu.action import Action, SelectAnswer
from likeso.analysis.diagnostics.diagnostic import Diagnostic
from likeso.language.document import Block
from likeso.language.messages import counted
from likeso.language.tree import Row


def to_doubt(block: Block, diagnostic: Diagnostic, newline: str) -> list[Action]:
    """The likeliest answers, and then one to type."""
    doubt = diagnostic.doubt
    assert doubt
    row, output = wording.row(doubt.row), doubt.output
    found = [
        Action(
            f"Answer: {row} gives {_outputs(answer, doubt.answers, output)}",
            add_example(block, doubt.row, answer, newline),
            [diagnostic],
        )
        for answer in doubt.answers
    ]
    draft = list(doubt.answers[0])
    draft[output] = draft[output] or ""
    typed = add_example(block, doubt.row, draft, newline)
    select = SelectAnswer(doubt.row, output)
    return [*found, Action(f"Type the answer for {row}…", typed, [diagnostic], then=select)]


def _outputs(answer: Row, answers: tuple[Row, ...], output: int) -> str:
    """A long value is cut where it parts from another answer."""
    other = next((each[output] for each in answers if each != answer and each[output]), None)
    shown = list(map(wording.value, answer))
    shown[output] = wording.contrasted(answer[output], other)[0]
    return ", ".join(shown)


def to_review(block: Block, analysed: AnalysedTransform, newline: str) -> list[Action]:
    """Once nothing is in doubt, the review's rows can be kept as examples."""
    report = analysed.report
    if not (report and report.kinds and report.is_settled):
        return []
    pairs = zip(report.kinds, report.review, strict=True)
    added = [edit for kind, own in pairs for edit in add_example(block, kind.row, own, newline)]
    return [Action(f"Add the {counted(len(report.kinds), 'row')} to review as examples", added, [])]
