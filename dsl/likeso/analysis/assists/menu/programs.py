"""Actions that write a program into the file."""

from collections.abc import Sequence

from likeso.analysis import wording
from likeso.analysis.analysed_transform import AnalysedTransform
from likeso.analysis.assists.edits import choose
from likeso.analysis.assists.menu.action import Action, MorePrograms
from likeso.analysis.diagnostics.diagnostic import Diagnostic
from likeso.analysis.jobs.report import Alternative
from likeso.language.document import Block
from likeso.language.english import describe, phrase
from likeso.language.program import Program

_LONGEST_PHRASE = 100
# Beside a doubt's answers, there is room for this many programs.
_MOST_AT_A_DOUBT = 2
# An action names no more diagnostics than this, however many examples fail.
_MOST_FIXED = 8


def for_doubt(
    block: Block, analysed: AnalysedTransform, diagnostic: Diagnostic, newline: str
) -> list[Action]:
    """The programs that give its answers."""
    if not (diagnostic.doubt and analysed.programs):
        return []
    output, choices = diagnostic.output, diagnostic.doubt.choices[:_MOST_AT_A_DOUBT]
    return [
        Action(title, choose(block, analysed, output, chosen, newline), [diagnostic])
        for title, chosen in titled(analysed, output, choices).items()
    ]


def for_output(
    block: Block,
    analysed: AnalysedTransform,
    output: int,
    question: Diagnostic | None,
    newline: str,
) -> list[Action]:
    """The alternatives so far. With a `question`, the best of them is offered as its answer."""
    report, known = analysed.report, analysed.outputs[output]
    if not (report and report.outputs and analysed.programs):
        return []
    choices = question.doubt.choices if question and question.doubt else ()
    answering = {each.program: each for each in choices}
    offered = [answering.get(each.program, each) for each in known.alternatives]
    needed = [
        each
        for each in analysed.diagnostics
        if each.code == "unfilled-hole" or (each.code, each.output) == ("example-mismatch", output)
    ]
    fixes = (needed or [each for each in analysed.diagnostics if each.doubt])[:_MOST_FIXED]
    # To replace a written program is never safe without a look.
    is_safe = block.transform.is_hole and report.is_settled and question is None
    found = [
        Action(title, choose(block, analysed, output, chosen, newline), fixes, is_safe and not rank)
        for rank, (title, chosen) in enumerate(titled(analysed, output, offered).items())
    ]
    if not known.exhausted:
        found.append(Action("More alternatives", [], fixes, then=MorePrograms(output)))
    return found


def titled(
    analysed: AnalysedTransform, output: int, alternatives: Sequence[Alternative]
) -> dict[str, Alternative]:
    """Each title says what its program does, how its result differs, and what it would change."""
    transform, rows = analysed.transform, analysed.report.rows if analysed.report else 0
    target = wording.for_output(transform.outputs, output)
    if target and transform.is_hole:
        target += ", and the best for the others"
    found = {}
    for each, name in zip(alternatives, names([a.program for a in alternatives]), strict=True):
        about = wording.difference(each, output) or wording.clipped(str(each.program))
        if each.changes and rows:
            about += f" (replaces the program, and changes {wording.share(each.changes, rows)})"
        elif each.changes:
            about += " (replaces the program)"
        found[f"Use {name}{target}: {about}"] = each
    return found


def names(programs: Sequence[Program]) -> list[str]:
    """The briefest words that fit no earlier program, so that more programs change no title."""
    wordings = [
        [wording.clipped(say(each.body, each.parameters), _LONGEST_PHRASE) for each in programs]
        for say in (phrase, describe)
    ]
    whole = [wording.clipped(source, len(source)) for source in map(str, programs)]
    return [
        next((own[at] for own in wordings if own.index(own[at]) == at), source)
        for at, source in enumerate(whole)
    ]
