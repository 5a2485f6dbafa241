"""Puts the module together: the transforms first, and below them the operators that they use."""

import ast
import os
import sys
import textwrap
from collections.abc import Sequence
from pathlib import Path

from likeso.export.python.code import Code, Group, identifiers, render, string
from likeso.export.python.library import globals_read, import_lines, needed
from likeso.export.python.translate import NAMESPACE, Translator
from likeso.language import tree
from likeso.language.document import Document, Transform
from likeso.language.english import describe
from likeso.language.layout import INDENT, WIDTH
from likeso.language.loading import all_checked
from likeso.language.printer import show_name, show_value
from likeso.language.program import Program, Programs

_BUILDER = "_operators"
_ABOUT = """Transforms exported by likeso from {}. Change that file and export again.

Each takes a string or None for each column, and gives a string or None for no value.
One with several outputs gives a tuple of them.
`python -m doctest` on this file runs the examples.
{}"""


def export(document: Document, path: str | os.PathLike[str]) -> str:
    """The module's source. Raises `LikesoError` at an error, a hole or an example that fails."""
    checked = all_checked(path, document)
    names = identifiers((each.name for each in document.transforms), (NAMESPACE, _BUILDER))
    members: dict[str, str] = {}
    functions = [
        _function(names[block.transform.name], block.transform, programs, members)
        for block, programs in checked
    ]
    public = Group("__all__ = [", [string(names[each.name]) for each in document.transforms], "]")
    builder = _builder(members, set(names.values()))
    head = [
        _docstring(_ABOUT.format(show_value(Path(path).name), _needs(builder))),
        "from __future__ import annotations",
        "\n".join(render(public, 0)),
    ]
    return "\n\n\n".join(["\n\n".join(head), *functions, builder, f"{NAMESPACE} = {_BUILDER}()\n"])


def _needs(source: str) -> str:
    """A sentence on the packages that it imports, even if only for some rows."""
    modules = set()
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import):
            modules |= {alias.name for alias in node.names}
        elif isinstance(node, ast.ImportFrom) and node.module:
            modules.add(node.module)
    packages = sorted({each.partition(".")[0] for each in modules} - sys.stdlib_module_names)
    if not packages:
        return ""
    *others, last = packages
    listed = f"packages {', '.join(others)} and {last}" if others else f"package {last}"
    return f"It needs the {listed}.\n"


def _docstring(text: str) -> str:
    if "\\" in text and '"""' not in text:
        return f'r"""{text}"""'
    return '"""' + text.replace("\\", "\\\\").replace('"""', '\\"\\"\\"') + '"""'


def _function(name: str, transform: Transform, programs: Programs, members: dict[str, str]) -> str:
    names = _variables(programs[0] if len(programs) == 1 else None, programs.parameters)
    parameters = [f"{names[each]}: str | None" for each in programs.parameters]
    if len(programs) == 1:
        result, body = "str | None", _statements(programs[0], members, 1)
    else:
        result, body = "tuple[str | None, ...]", _inner_functions(programs, members)
    return "\n".join(
        [
            *render(Group(f"def {name}(", [*parameters], ")"), 0, f" -> {result}:"),
            textwrap.indent(_docstring(_about(name, transform, programs)), INDENT),
            *body,
        ]
    )


def _variables(program: Program | None, parameters: Sequence[str]) -> dict[str, str]:
    """The Python name of each parameter, and of each name that the program binds."""
    nodes = tree.walk(program.body) if program else ()
    bound = [node.name for node in nodes if isinstance(node, tree.Let | tree.Each)]
    return identifiers([*parameters, *bound], [NAMESPACE])


def _statements(program: Program, members: dict[str, str], depth: int) -> list[str]:
    translator = Translator(_variables(program, program.parameters), members)
    indent = INDENT * depth
    return [
        f"{indent}try:",
        *translator.statements(program.body, frozenset(program.parameters), depth + 1),
        f"{indent}except {translator.member('Failure')}:",
        f"{indent}{INDENT}return None",
    ]


def _inner_functions(programs: Programs, members: dict[str, str]) -> list[str]:
    """A function for each output, so that each fails by itself and has its own variables."""
    outer = _variables(None, programs.parameters)
    arguments: list[Code] = [outer[each] for each in programs.parameters]
    functions = identifiers(programs.names, [NAMESPACE, *outer.values()])
    lines: list[str] = []
    calls: list[Code] = []
    for output, program in zip(programs.names, programs, strict=True):
        inner = _variables(program, program.parameters)
        parameters: list[Code] = [inner[each] for each in program.parameters]
        header = render(Group(f"def {functions[output]}(", parameters, ")"), 1, ":")
        lines += ["", *header, *_statements(program, members, 2)]
        calls.append(Group(f"{functions[output]}(", arguments, ")"))
    return [*lines, "", *render(Group("return (", calls, ")"), 1)]


def _about(name: str, transform: Transform, programs: Programs) -> str:
    """What it gives, in English, and its examples as doctests."""
    is_one = len(programs) == 1
    paragraphs = []
    for column, program in zip(programs.names, programs, strict=True):
        lead = "Gives" if is_one else f"{show_name(column)} is"
        english = f"{lead} {describe(program.body, program.parameters)}."
        # A line that started with a prompt would be taken for a doctest.
        paragraphs.append(textwrap.fill(english, WIDTH - 2 * len(INDENT)).replace("\n>>>", " >>>"))
    tests = []
    for example in transform.labelled:
        call = f">>> {name}({', '.join(map(string, example.row))})"
        output = example.outputs[0] if is_one else example.outputs
        tests.append(f"{call} is None\nTrue\n" if output is None else f"{call}\n{output!r}\n")
    return "\n".join([*paragraphs, "", "".join(tests)]).rstrip() + "\n"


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
