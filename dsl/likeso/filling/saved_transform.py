"""Adds what a completion has learned to a .likeso file, as a transform."""

from collections.abc import Sequence
from itertools import islice
from pathlib import Path

from likeso.ambiguity.judgement import Judgement
from likeso.atomic import Stamp
from likeso.errors import LikesoError
from likeso.filling.completion import Completion
from likeso.filling.wording import shown
from likeso.language.formatter import format_source, line_ending
from likeso.language.loading import read_source
from likeso.language.parser import parse
from likeso.language.printer import show_example, show_header
from likeso.language.saving import write_source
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
    """With rows in doubt, and unless told to guess, `?` stands in place of the program."""
    programs, outputs = completion.programs, completion.outputs
    lines = [data] if data else []
    examples = {completion.narrowed(row): row for row in _example_rows(completion, accepted)}
    lines += [show_example(inputs, programs.output(row)) for inputs, row in examples.items()]
    body = str(programs)
    if completion.doubtful and not guess:
        lines.insert(0, f"# Some rows are in doubt. The best guess is {body}")
        body = "?"
    named = outputs if len(outputs) > 1 else ()
    header = show_header("_".join(outputs), completion.names_read, named)
    lines.append(f"{header} {body}\n")
    stamp = Stamp.of(path)
    before = text_before(path, outputs).rstrip()
    block = ("\n\n" if before else "") + format_source("\n".join(lines))
    write_source(path, before + block.replace("\n", line_ending(before)), stamp)


def _example_rows(completion: Completion, accepted: Sequence[Row]) -> list[Row]:
    """The first typed rows, the user's answers, and any that `run` would object to without them."""
    answered = set(map(completion.inputs, completion.answers))
    rows: list[Row] = []
    for program, typed in zip(completion.programs, completion.typed, strict=True):
        chosen = [*islice(typed, FIRST_EXAMPLES), *(e for e in typed if e.inputs in answered)]
        judgement = Judgement(program, chosen)
        for example in typed:
            if judgement.objection(*example):
                chosen.append(example)
                judgement = Judgement(program, chosen)
        rows += (each.inputs for each in chosen)
    return [*rows, *accepted]
