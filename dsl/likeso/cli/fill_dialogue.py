"""At a terminal, `likeso fill` shows its work, asks about rows in doubt and ends with a review."""

from itertools import islice
from typing import NamedTuple

from likeso.cli import questions
from likeso.cli.questions import Correction, Reviewed
from likeso.cli.terminal import preview, say
from likeso.filling.completion import Completion, NothingFits
from likeso.language.messages import counted
from likeso.language.shown import shown
from likeso.language.tree import Row

PREVIEW_ROWS = 5


class Settled(NamedTuple):
    completion: Completion
    is_reviewed: bool = False
    accepted: tuple[Row, ...] = ()
    """The rows of the review that are to be saved as examples."""


def settle(completion: Completion, *, can_save: bool) -> Settled:
    """Asks until no row is in doubt and the review is accepted, or the user stops."""
    while not all(completion.typed):
        if not (further := _ask_first(completion)):
            return Settled(completion)
        completion = further
    _show_preview(completion)
    is_first = True
    while True:
        if question := completion.question():
            number, likely = question
            doubts, what = counted(len(completion.doubtful), "row"), _what(completion, number)
            say(f"{doubts} in doubt. {what}")
            cells = completion.narrowed(completion.inputs(number))
            questions.show_cells(completion.names_read, cells)
            if not (answer := questions.choose(completion.outputs, likely, explain=is_first)):
                return Settled(completion)
            completion, is_first = _take(completion, number, answer), False
        elif review := review_of(completion):
            verdict = questions.ask_review(review, completion.outputs, can_save=can_save)
            if not isinstance(verdict, Correction):
                saved = tuple(each.kind.row for each in review) if verdict == "saved" else ()
                return Settled(completion, True, saved)
            completion = _take(completion, completion.number_of(verdict.row), verdict.outputs)
        else:
            return Settled(completion)


def review_of(completion: Completion) -> list[Reviewed]:
    return [
        Reviewed(kind, completion.narrowed(kind.row), completion.programs.output(kind.row))
        for kind in completion.kinds
    ]


def _what(completion: Completion, number: int) -> str:
    verb = "is" if len(completion.outputs) == 1 else "are"
    return f"What {verb} {', '.join(completion.outputs)} in row {number}?"


def _ask_first(completion: Completion) -> Completion | None:
    """For a column that has no typed cell."""
    rows = completion.empty[list(map(bool, completion.typed)).index(False)]
    if (number := next(iter(rows), None)) is None:
        return None
    say(f"No cell is typed in yet. {_what(completion, number)}")
    questions.show_cells(completion.names, rows[number])
    answer = questions.type_outputs(completion.outputs)
    return completion.answered(number, answer) if answer else None


def _take(completion: Completion, number: int, answer: Row) -> Completion:
    further = completion.answered(number, answer)
    try:
        further.question()
    except NothingFits as error:
        say(str(error))
        if questions.agrees("Keep it for this row alone?"):
            return completion.answered(number, answer, as_example=False)
        return completion
    return further


def _show_preview(completion: Completion) -> None:
    doubtful = set(completion.doubtful)
    sure = (number for number in completion.guesses[0].cells if number not in doubtful)
    rows = []
    for number in sorted([*islice(sure, PREVIEW_ROWS), *completion.doubtful[:PREVIEW_ROWS]]):
        inputs = completion.inputs(number)
        cells = *completion.narrowed(inputs), *completion.programs.output(inputs)
        rows.append([str(number), *map(shown, cells), "in doubt" if number in doubtful else ""])
    if rows:
        preview(["row", *completion.names_read, *completion.outputs, ""], rows)
