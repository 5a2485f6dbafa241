"""Code actions: use a program, answer a question, allow a code."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from likeso.analysis import wording
from likeso.analysis.analysed_transform import AnalysedTransform
from likeso.analysis.assists import edits
from likeso.analysis.assists.edits import Edit
from likeso.analysis.diagnostics.diagnostic import Diagnostic, Severity
from likeso.analysis.jobs.report import Alternative
from likeso.language.document import Block
from likeso.language.english import describe, phrase
from likeso.language.messages import printable
from likeso.language.printer import show_value
from likeso.language.program import Program
from likeso.language.tree import Span

_LONGEST_PHRASE = 100
# A menu answers this many doubts at most, and an action names as many diagnostics.
_MOST_DIAGNOSTICS = 8


@dataclass(frozen=True)
class Action:
    title: str
    edits: list[Edit]
    """Empty for the action that asks for more alternatives."""
    fixes: Sequence[Diagnostic]
    """With spans in the transform. With none, the action is a rewrite and no fix."""
    preferred: bool = False


def actions(
    block: Block, analysed: AnalysedTransform, selected: Span, newline: str
) -> list[Action]:
    """What concerns the diagnostics in the selection, or with none there the whole transform."""
    start, end = (edge - block.offset for edge in selected)
    touched = [d for d in analysed.diagnostics if d.span.start <= end and start <= d.span.end]
    doubts = [d for d in touched if d.doubt] or [d for d in analysed.diagnostics if d.doubt]
    answers = list(_answers(block, doubts[:_MOST_DIAGNOSTICS], newline))
    uses = list(_uses(block, analysed, newline))
    at_doubt = any(each.doubt for each in touched)
    return [
        *(answers + uses if at_doubt else uses + answers),
        *_corrections(block, analysed),
        *_allows(block, touched or analysed.diagnostics, newline),
    ]


def titled(alternatives: Sequence[Alternative]) -> dict[str, Program]:
    """Each title says what its program does, and how its result differs."""
    programs = [each.program for each in alternatives]
    return {
        f"Use {name}: {_difference(each)}": each.program
        for each, name in zip(alternatives, _names(programs), strict=True)
    }


def _names(programs: Sequence[Program]) -> list[str]:
    """The briefest words that fit no earlier program, so that more programs change no title."""
    wordings = [
        [wording.clipped(say(each.body, each.parameters), _LONGEST_PHRASE) for each in programs]
        for say in (phrase, describe)
    ]
    return [
        next((own[i] for own in wordings if own.index(own[i]) == i), printable(str(program)))
        for i, program in enumerate(programs)
    ]


def _difference(alternative: Alternative) -> str:
    return wording.difference(alternative) or wording.clipped(str(alternative.program))


def _uses(block: Block, analysed: AnalysedTransform, newline: str) -> Iterator[Action]:
    report, written = analysed.report, analysed.transform.program
    if report is None or not report.alternatives:
        return
    needed = [d for d in analysed.diagnostics if d.code in ("unfilled-hole", "example-mismatch")]
    fixes = (needed or [each for each in analysed.diagnostics if each.doubt])[:_MOST_DIAGNOSTICS]
    for index, (name, program) in enumerate(titled(report.alternatives).items()):
        if program != written:
            preferred = bool(needed) and index == 0 and report.question is None
            yield Action(name, edits.use_program(block, program.body, newline), fixes, preferred)
    if not report.exhausted:
        yield Action("More alternatives", [], fixes)


def _answers(block: Block, diagnostics: Sequence[Diagnostic], newline: str) -> Iterator[Action]:
    seen = set()
    for diagnostic in diagnostics:
        if doubt := diagnostic.doubt:
            for output, program in doubt.answers:
                if (doubt.row, output) not in seen:
                    seen.add((doubt.row, output))
                    yield Action(
                        f"Answer: {wording.row(doubt.row)} gives {wording.value(output)}",
                        edits.add_example(block, doubt.row, output, newline)
                        + edits.use_program(block, program.body, newline),
                        [diagnostic],
                    )


def _corrections(block: Block, analysed: AnalysedTransform) -> Iterator[Action]:
    obstacle = analysed.report and analysed.report.obstacle
    errors = [each for each in analysed.diagnostics if each.code == "no-program"]
    if obstacle and obstacle.kind == "typo" and errors:
        span = block.at(analysed.transform.labelled[obstacle.examples[0]].output_span)
        name = f"Correct the example to {wording.value(obstacle.expected)}"
        yield Action(name, [Edit(span, show_value(obstacle.expected))], errors)


def _allows(block: Block, diagnostics: Sequence[Diagnostic], newline: str) -> Iterator[Action]:
    for code in dict.fromkeys(d.code for d in diagnostics if d.severity is not Severity.ERROR):
        fixes = [each for each in diagnostics if each.code == code][:_MOST_DIAGNOSTICS]
        yield Action(f"Allow {code} in this transform", edits.allow(block, code, newline), fixes)
