"""Copies out of the operators' own source the definitions that a module needs, and no others."""

import ast
import inspect
import pkgutil
import re
import symtable
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache
from importlib import import_module
from types import ModuleType

from likeso.export.python import glue
from likeso.language import operators

# An exported module holds only the regexes that it needs, so it compiles them in the usual way.
_LAZY_PATTERN = re.compile(r"\blazy_(regex|re)\(")


@dataclass(frozen=True)
class Definition:
    name: str
    source: str
    uses: frozenset[str]
    """The global names that it reads, built-ins too."""
    imported_from: str | None = None
    """For an import, its module; empty for a plain `import name`."""


def globals_read(source: str) -> frozenset[str]:
    """Python's compiler knows which names are local."""
    tables, names = [symtable.symtable(source, "operators", "exec")], set()
    for table in tables:
        tables += table.get_children()
        names |= {s.get_name() for s in table.get_symbols() if s.is_referenced() and s.is_global()}
    return frozenset(names)


def _definitions(module: ModuleType) -> Iterator[Definition]:
    source = inspect.getsource(module)
    lines = source.splitlines()
    for node in ast.parse(source).body:
        match node:
            case ast.Import(aliases):
                yield from (Definition(alias.name, "", frozenset(), "") for alias in aliases)
            case ast.ImportFrom(str(home), aliases) if not home.startswith("likeso"):
                yield from (Definition(alias.name, "", frozenset(), home) for alias in aliases)
            case (
                ast.FunctionDef(name)
                | ast.ClassDef(name)
                | ast.Assign([ast.Name(name)])
                | ast.AnnAssign(ast.Name(name))
            ):
                start = node.lineno - 1
                while lines[start - 1].startswith("#"):
                    start -= 1
                decorators = map(ast.unparse, getattr(node, "decorator_list", ()))
                kept = [f"@{each}" for each in decorators if not each.startswith("operator(")]
                text = "\n".join([*kept, *lines[start : node.end_lineno]])
                text = _LAZY_PATTERN.sub(r"\1.compile(", text)
                yield Definition(name, text, globals_read(text))


@cache
def definitions() -> list[Definition]:
    """Everything at the top level of the operators and the glue. They share one set of names."""
    found = pkgutil.walk_packages(operators.__path__, f"{operators.__name__}.")
    unused = (".lazy", ".registry", ".rules", "_sql")
    modules = [import_module(each.name) for each in found if not each.name.endswith(unused)]
    return [definition for module in (*modules, glue) for definition in _definitions(module)]


def needed(names: Iterable[str]) -> list[Definition]:
    """The definitions of these names and of all that they use, each after what it uses."""
    known = {definition.name: definition for definition in definitions()}
    order: list[Definition] = []

    def visit(name: str) -> None:
        if definition := known.pop(name, None):
            for used in sorted(definition.uses):
                visit(used)
            order.append(definition)

    for name in names:
        visit(name)
    return order


def import_lines(wanted: Iterable[Definition]) -> list[str]:
    homes = defaultdict(list)
    for definition in sorted(wanted, key=lambda each: each.name):
        if definition.imported_from is not None:
            homes[definition.imported_from].append(definition.name)
    plain = [f"import {name}" for name in homes.pop("", ())]
    return plain + [f"from {home} import {', '.join(homes[home])}" for home in sorted(homes)]
