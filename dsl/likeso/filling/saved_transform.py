"""Adds what a completion has learned to a .likeso file, as a transform."""

from collections.abc import Sequence
from itertools import islice, starmap
from pathlib import Path

from likeso.ambiguity.objections import Objector
from likeso.atomic import Stamp
from likeso.errors import LikesoError
from likeso.filling.completion import Completion
from likeso.language.formatter import format_source, line_ending
from likeso.language.limits import LARGEST_FILE
from likeso.language.loading import read_source
from likeso.language.parser import parse
from likeso.language.printer import show_example, show_header
from likeso.language.program import Programs
from likeso.language.saving import write_source
from likeso.language.shown import shown
from likeso.language.tree import Row

# Of a column that is mostly typed in, the file gets the first so many cells: enough to read.
FIRST_EXAMPLES = 30


def text_before(path: Path, outputs: Sequence[str]) -> str:
    """What the file holds already. A transform is added to it, and never replaces one."""
    if not path.parent.is_dir():
        raise LikesoError(f"There is no folder {path.parent} to --save in.")
    text = read_source(path) if path.exists() else ""
    taken = {name for each in parse(text).transforms for name in (each.name, *each.outputs)}
    for name in *outputs, "_".join(outputs):
        if name in taken:
            raise LikesoError(
                f"{path} already has a transform for {shown(name)}. Remove it, or --save elsewhere."
            )
    return text


def save_transform(
    path: Path, completion: Completion, data: str | None, accepted: Sequence[Row], *, guess: bool
) -> None:
    """Outputs that are typed in the same rows make one transform; others make one each."""
    every = range(len(completion.outputs))
    groups = [list(every)] if completion.is_typed_alike else [[at] for at in every]
    sources = [_source(completion, group, data, accepted, guess) for group in groups]
    stamp = Stamp.of(path)
    before = text_before(path, completion.outputs).rstrip()
    blocks = ("\n\n" if before else "") + format_source("\n".join(sources))
    text = before + blocks.replace("\n", line_ending(before))
    if len(text.encode()) > LARGEST_FILE:
        raise LikesoError(f"{path} would be larger than {LARGEST_FILE:,} bytes. --save elsewhere.")
    write_source(path, text, stamp)


def _source(
    completion: Completion, group: list[int], data: str | None, accepted: Sequence[Row], guess: bool
) -> str:
    """With rows in doubt, and unless told to guess, `?` stands in place of the programs."""
    programs = Programs(tuple(completion.programs[at] for at in group))
    outputs = [completion.outputs[at] for at in group]
    rows = [*(row for at in group for row in _example_rows(completion, at)), *accepted]
    lines = [data] if data else []
    examples = {completion.narrowed(row): programs.output(row) for row in rows}
    lines += starmap(show_example, examples.items())
    body = str(programs)
    if not guess and any(completion.guesses[at].doubts for at in group):
        lines.insert(0, f"# Some rows are in doubt. The best guess is {body}")
        body = "?"
    named = outputs if len(outputs) > 1 else ()
    header = show_header("_".join(outputs), completion.names_read, named)
    return "\n".join([*lines, f"{header} {body}\n"])


def _example_rows(completion: Completion, output: int) -> list[Row]:
    """The first typed rows, the user's answers, and any that `run` would object to without them."""
    program, typed = completion.programs[output], completion.typed[output]
    answered = set(map(completion.inputs, completion.answers))
    chosen = [*islice(typed, FIRST_EXAMPLES), *(e for e in typed if e.inputs in answered)]
    objector = Objector(program, chosen)
    for example in typed:
        if objector.objection(*example):
            chosen.append(example)
            objector = Objector(program, chosen)
    return [each.inputs for each in chosen]
