"""Puts the module together: the transforms first, and below them the operators that they use."""

import os
import textwrap
from pathlib import Path

from likeso.errors import LikesoError
from likeso.export.code import Group, identifiers, render, string
from likeso.export.library import globals_read, import_lines, needed
from likeso.export.translate import NAMESPACE, Translator
from likeso.language import tree
from likeso.language.document import Document, Transform
from likeso.language.english import describe
from likeso.language.layout import INDENT, WIDTH
from likeso.language.loading import refuse, runnable
from likeso.language.printer import show_value
from likeso.language.program import Program

_BUILDER = "_operators"
_ABOUT = """Transforms exported by likeso from {}. Change that file and export again.

Each takes a string or None for each column, and gives a string or None for no value.
`python -m doctest` on this file runs the examples.
"""


def export(document: Document, path: str | os.PathLike[str]) -> str:
    """The module's source. Raises `LikesoError` at an error, a hole or an example that fails."""
    refuse(path, document, document.problems)
    if not document.blocks:
        raise LikesoError(f"{path} has no transform to export")
    names = identifiers((each.name for each in document.transforms), (NAMESPACE, _BUILDER))
    members: dict[str, str] = {}
    functions = [
        _function(
            names[each.transform.name], each.transform, runnable(path, document, each), members
        )
        for each in document.blocks
    ]
    public = Group("__all__ = [", [string(names[each.name]) for each in document.transforms], "]")
    head = [
        _docstring(_ABOUT.format(show_value(Path(path).name))),
        "from __future__ import annotations",
        "\n".join(render(public, 0)),
    ]
    builder = _builder(members, set(names.values()))
    return "\n\n\n".join(["\n\n".join(head), *functions, builder, f"{NAMESPACE} = {_BUILDER}()\n"])


def _docstring(text: str) -> str:
    if "\\" in text and '"""' not in text:
        return f'r"""{text}"""'
    return '"""' + text.replace("\\", "\\\\").replace('"""', '\\"\\"\\"') + '"""'


def _function(name: str, transform: Transform, program: Program, members: dict[str, str]) -> str:
    bound = [
        node.name for node in tree.walk(program.body) if isinstance(node, tree.Let | tree.Each)
    ]
    names = identifiers([*program.parameters, *bound], [NAMESPACE])
    translator = Translator(names, members)
    english = describe(program.body, program.parameters)
    # A line that started with a prompt would be taken for a doctest.
    about = textwrap.fill(f"Gives {english}.", WIDTH - 2 * len(INDENT)).replace("\n>>>", " >>>")
    tests = []
    for inputs, output in transform.examples:
        call = f">>> {name}({', '.join(map(string, inputs))})"
        tests.append(f"{call} is None\nTrue\n" if output is None else f"{call}\n{output!r}\n")
    parameters = [f"{names[each]}: str | None" for each in program.parameters]
    return "\n".join(
        [
            *render(Group(f"def {name}(", [*parameters], ")"), 0, " -> str | None:"),
            textwrap.indent(
                _docstring("\n".join([about, "", "".join(tests)]).rstrip() + "\n"), INDENT
            ),
            f"{INDENT}try:",
            *translator.statements(program.body, frozenset(program.parameters), 2),
            f"{INDENT}except {translator.member('Failure')}:",
            f"{INDENT * 2}return None",
        ]
    )


def _builder(members: dict[str, str], transforms: set[str]) -> str:
    """A function, so that the operators' names and the transforms' names cannot meet."""
    entries = [f"{name}={source}" for name, source in sorted(members.items())]
    result = "\n".join(render(Group("return SimpleNamespace(", [*entries], ")"), 0))
    wanted = needed(sorted(globals_read(f"dict({', '.join(entries)})")))
    used = {name for each in wanted for name in each.uses} - {each.name for each in wanted}
    imports = [*import_lines(wanted), "from types import SimpleNamespace"]
    if hidden := sorted(used & transforms):
        imports.append(f"from builtins import {', '.join(hidden)}")
    about = '"""The operators that the transforms use, copied from likeso (MIT licence)."""'
    sources = [each.source for each in wanted if each.source]
    body = "\n\n".join(["\n".join([about, *imports]), *sources, result])
    return f"def {_BUILDER}():\n{textwrap.indent(body, INDENT)}"
