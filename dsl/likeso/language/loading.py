"""Reads a .likeso file, and gives its transforms as programs."""

import os
import stat
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from likeso.errors import LikesoError
from likeso.language.document import Block, Document
from likeso.language.limits import LARGEST_FILE
from likeso.language.lines import Lines
from likeso.language.messages import did_you_mean, quoted
from likeso.language.operators import Failure
from likeso.language.parser import parse
from likeso.language.printer import show_value
from likeso.language.problem import Code, Problem
from likeso.language.program import Program, Programs
from likeso.language.tree import Row, Span, Value


class UnknownTransform(LikesoError, KeyError):
    """The file has no transform of that name."""

    __str__ = LikesoError.__str__


class UnreadableSource(LikesoError):
    """The file is too large or is not UTF-8. `before` is its text up to the fault."""

    def __init__(self, name: object, code: Code, cause: str, before: str = "") -> None:
        super().__init__(f"{name}:{len(Lines(before).starts)}: {cause}")
        self.code, self.cause, self.before = code, cause, before


def decode_source(content: bytes, name: object) -> str:
    """A file's text, exactly: the parser passes over a byte-order mark, and edits keep it."""
    if len(content) > LARGEST_FILE:
        cause = f"the file is larger than {LARGEST_FILE:,} bytes; keep rows in `@data`"
        raise UnreadableSource(name, "too-large", cause)
    try:
        return content.decode("utf-8")
    except UnicodeDecodeError as error:
        cause, before = "this is not UTF-8; save the file as UTF-8", content[: error.start].decode()
        raise UnreadableSource(name, "syntax-error", cause, before) from None


def read_source(path: str | os.PathLike[str]) -> str:
    """The text of a .likeso file. Only a regular file is opened, since a pipe may never end."""
    try:
        if not stat.S_ISREG(os.stat(path).st_mode):
            raise LikesoError(f"{path} is not a regular file; name a .likeso file")
        with open(path, "rb") as file:
            return decode_source(file.read(LARGEST_FILE + 1), path)
    except OSError as error:
        raise LikesoError(f"cannot read {path}: {error.strerror}") from None


def error_at(path: object, document: Document, span: Span, message: str) -> LikesoError:
    line, column = Lines(document.text).place(span.start)
    return LikesoError(f"{path}:{line + 1}:{column + 1}: {message}")


def refuse(path: object, document: Document, problems: Sequence[Problem]) -> None:
    """Raises `LikesoError` at the first of the problems, if there is one."""
    if problems:
        raise error_at(path, document, problems[0].span, problems[0].message)


def checked_programs(path: object, document: Document, block: Block) -> Programs:
    """One for each output. Raises `LikesoError` at a problem, a hole or an example that fails."""
    transform = block.transform
    refuse(path, document, block.problems)
    if transform.programs is None:
        message = (
            f"{quoted(transform.name)} has no program yet; find one with `likeso learn --write`"
        )
        raise error_at(path, document, block.at(transform.body_span), message)
    for example in transform.labelled:
        outputs = zip(transform.outputs, transform.programs, example.outputs, strict=True)
        for name, program, wanted in outputs:
            if outcome := _miss(program, example.row, wanted):
                message = (
                    f"{quoted(name)} {outcome} where this example wants {show_value(wanted)};"
                    " correct the program or the example"
                )
                raise error_at(path, document, block.at(example.span), message)
    return transform.programs


def all_checked(path: object, document: Document) -> list[tuple[Block, Programs]]:
    """Every transform of a file that must be sound as a whole. Raises `LikesoError`."""
    refuse(path, document, document.problems)
    if not document.blocks:
        raise LikesoError(f"{path} has no transform")
    return [(block, checked_programs(path, document, block)) for block in document.blocks]


def _miss(program: Program, row: Row, wanted: Value) -> str | None:
    """What the program does instead of giving the wanted output, if anything."""
    try:
        output = program.run(row)
    except Failure as failure:
        return None if wanted is None else f"fails ({failure})"
    except TimeoutError:
        return "takes too long in a regex or a loop"
    return None if output == wanted else f"gives {show_value(output)}"


def runnable(path: object, document: Document, block: Block) -> Program | Programs:
    """As `checked_programs`, but a transform with one output gives a plain `Program`."""
    programs = checked_programs(path, document, block)
    return programs if len(programs) > 1 else programs[0]


class Transforms(Mapping[str, Program | Programs]):
    """A file's programs by name. Taking one that cannot run raises `LikesoError`."""

    def __init__(self, path: Path, document: Document) -> None:
        self._path, self._document = path, document
        # The last block of a name is the one that has the `duplicate-name` problem.
        self._blocks = {block.transform.name: block for block in document.blocks}
        self._taken: dict[str, Program | Programs] = {}

    def __getitem__(self, name: str) -> Program | Programs:
        if name not in self._blocks:
            message = f"{self._path} has no transform named {quoted(str(name))}"
            hint = did_you_mean(str(name), self._blocks)
            if self._document.problems and not hint:
                first = self._document.problems[0]
                hint = f" ({error_at(self._path, self._document, first.span, first.message)})"
            raise UnknownTransform(message + hint)
        if name not in self._taken:
            self._taken[name] = runnable(self._path, self._document, self._blocks[name])
        return self._taken[name]

    def __contains__(self, name: object) -> bool:
        return name in self._blocks

    def __iter__(self) -> Iterator[str]:
        return iter(self._blocks)

    def __len__(self) -> int:
        return len(self._blocks)

    def __repr__(self) -> str:
        return f"<transforms of {self._path}: {', '.join(self)}>"


def load(path: str | os.PathLike[str]) -> Mapping[str, Program | Programs]:
    """The transforms of a .likeso file, by name. One with several outputs is a `Programs`.

    One with a hole, an error or a failing example raises `LikesoError` when it is taken; the
    others work. A file with errors and no transform at all raises it at once.
    """
    document = parse(read_source(path))
    if not document.blocks:
        refuse(path, document, document.problems)
    return Transforms(Path(path), document)
