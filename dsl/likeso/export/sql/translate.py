"""Turns a program into a SQL expression, in which each call is a step.

SQL has one `NULL` for both failure and `null`. They differ in a condition, a `let` and a list,
so each part also carries the test that tells them apart.
"""

import inspect
from collections.abc import Callable, Mapping, Sequence
from contextlib import ExitStack
from datetime import timedelta
from decimal import Decimal
from importlib import import_module
from pkgutil import walk_packages
from typing import Any, NamedTuple, TypeAlias

from likeso.language import operators, tree
from likeso.language.english import describe
from likeso.language.evaluate import build
from likeso.language.operators import OPERATORS, Failure, Pattern
from likeso.language.operators.forms import as_index, as_pattern
from likeso.language.operators.time.durations import duration_in
from likeso.language.program import Program
from likeso.language.sql import NULL, Inexpressible, Search, Sql, Term, caveats
from likeso.language.sql.forms import FORMS
from likeso.language.sql.slots import Slot
from likeso.language.sql.terms import bare, bracketed
from likeso.language.tree import Expr

# Running a program leaves out the modules that hold nothing but SQL.
for _module in walk_packages(operators.__path__, f"{operators.__name__}."):
    import_module(_module.name)

# Characters of one expression. A table of the largest size takes a tenth of this.
_LONGEST_SQL = 2_000_000


class Part(NamedTuple):
    term: Term
    """Its SQL is empty for what only likeso can hold: a pattern, a position or a table."""
    fails: str | None = None
    """If it can fail, the test for that, which is true or false but never `NULL`."""
    origin: str | None = None
    """A column or variable, if this is `null` just where that is."""


Scope: TypeAlias = Mapping[str, Part]

_PLAIN = (str, Decimal, timedelta, Pattern, dict)
_NO_VALUE = Part(Term(NULL))
_FAILED = Part(Term(NULL), "TRUE")


def translate(program: Program, sql: Sql) -> str:
    """Raises `Inexpressible`."""
    columns = {name: sql.slots.marker(Slot("column", name)) for name in program.parameters}
    scope = {name: Part(Term(each), origin=each) for name, each in columns.items()}
    written = _Translator(sql).part(program.body, scope).term.sql
    return sql.as_text(NULL) if written == NULL else written


def _any(tests: Sequence[str | None]) -> str | None:
    kept = list(dict.fromkeys(filter(None, tests)))
    return " OR ".join(map(bracketed, kept)) if kept[1:] else next(iter(kept), None)


class _Translator:
    def __init__(self, sql: Sql) -> None:
        self.sql = sql

    def part(self, expr: Expr, scope: Scope) -> Part:
        part = self._constant(expr, scope) or self._varying(expr, scope)
        if len(part.term.sql) + len(part.fails or "") > _LONGEST_SQL:
            raise Inexpressible("the SQL would be too long to read; split the program up")
        return part

    def _constant(self, expr: Expr, scope: Scope) -> Part | None:
        if any(isinstance(node, tree.Name) and node.name in scope for node in tree.walk(expr)):
            return None
        return self._computed(expr, {})

    def _computed(self, expr: Expr, constants: Mapping[str, Any]) -> Part | None:
        """What likeso can compute now is not left to the engine, whose integers could overflow."""
        try:
            value = build(expr, tuple(constants))(tuple(constants.values()))
        except Failure:
            return _FAILED
        match value:
            case None:
                return _NO_VALUE
            case bool():
                return Part(Term(str(value).upper(), value))
            case str():
                return Part(self.sql.text(value))
            case Decimal():
                return Part(self.sql.number(value))
            case timedelta():
                return Part(self.sql.number(duration_in(value, "seconds"))._replace(constant=value))
            case Pattern() | dict():
                return Part(Term("", value))
        return Part(Term("", len)) if value is len else None

    def _varying(self, expr: Expr, scope: Scope) -> Part:
        match expr:
            case tree.Name(name):
                return scope[name]
            case tree.Let():
                return self._let(expr, scope)
            case tree.Each():
                return self._each(expr, scope)
        parts = [self.part(child, scope) for child in tree.children(expr)]
        match expr:
            case tree.Call(name):
                try:
                    return self._call(name, parts, describe(expr, tuple(scope)))
                except Inexpressible as refusal:
                    refusal.operator = refusal.operator or name
                    raise
            case tree.Concat():
                joined = (each.term for each in parts)
                return self._strict(parts, lambda: Term(self.sql.concat(*joined)), can_fail=False)
            case tree.Items():
                # A list of nothing but `NULL` would have no type.
                items = (self.sql.as_text(NULL) if p.term.sql == NULL else p.term for p in parts)
                return self._unless(_any([p.fails for p in parts]), Term(self.sql.array(items)))
            case tree.Fallback():
                return self._fallback(parts)
            case tree.If():
                return self._branch(*parts)
        raise ValueError("a program with a hole cannot be exported")

    def _unless(self, fails: str | None, term: Term) -> Part:
        if fails and term.sql != NULL:
            term = term._replace(sql=self.sql.when(f"NOT {bracketed(fails)}", term), constant=None)
        return Part(term, fails)

    def _option(self, part: Part, form: str) -> Term:
        """One of several that a value may be."""
        term = part.term
        if not term.sql:
            refusal = Inexpressible("a pattern, a position or a table must be a constant")
            refusal.operator = form
            raise refusal
        if isinstance(term.constant, Decimal | timedelta):
            return term._replace(sql=self.sql.as_decimal(term))
        return term

    def _fallback(self, parts: list[Part]) -> Part:
        term = self.sql.first_value([self._option(each, "or") for each in parts])
        last = parts[-1].fails
        return Part(term, last and f"{term} IS NULL AND {bracketed(last)}")

    def _branch(self, condition: Part, then: Part, otherwise: Part) -> Part:
        sql, test = self.sql, condition.term.sql
        if test == NULL:
            test = "FALSE"
        yes, no = self._option(then, "if"), self._option(otherwise, "if")
        failed = [(condition.fails, NULL)] if condition.fails else []
        written = sql.case(*failed, (test, yes), otherwise=no)
        fails = None
        if then.fails or otherwise.fails:
            fails = sql.case((test, then.fails or "FALSE"), otherwise=otherwise.fails or "FALSE")
        return Part(
            sql.choose([(test, yes), ("TRUE", no)], written), _any([condition.fails, fails])
        )

    def _let(self, expr: tree.Let, scope: Scope) -> Part:
        value = self.part(expr.value, scope)
        if value.term.sql in ("", NULL) or value.term.constant is not None:
            body = self.part(expr.body, {**scope, expr.name: Part(value.term)})
            return self._guarded(value.fails, body)
        about = describe(expr.value, tuple(scope))
        with self.sql.naming(expr.name, value.term, about) as variable:
            named = Part(value.term._replace(sql=variable), origin=variable)
            body = self.part(expr.body, {**scope, expr.name: named})
        if not body.term.sql:
            self._option(body, "let")
        term = self._bound(body.term, {variable: value.term})
        fails = body.fails and self.sql.bind(variable, value.term, body.fails)
        if body.origin == variable:
            return Part(term, _any([value.fails, fails]), value.origin)
        return self._guarded(value.fails, Part(term, fails))

    def _guarded(self, fails: str | None, body: Part) -> Part:
        if not fails:
            return body
        return Part(self._unless(fails, self._option(body, "let")).term, _any([fails, body.fails]))

    def _bound(self, term: Term, values: Mapping[str, Term]) -> Term:
        def bind(body: str) -> str:
            for variable, value in values.items():
                body = self.sql.bind(variable, value, body)
            return body

        facts = {name: bind(each) for name, each in term.facts.items()}
        return term._replace(sql=bind(term.sql), facts=facts, fails=term.fails and bind(term.fails))

    def _each(self, expr: tree.Each, scope: Scope) -> Part:
        sql, items = self.sql, self.part(expr.value, scope)
        if items.term.sql == NULL:
            return items
        with sql.scoped(expr.name) as item:
            body = self.part(expr.body, {**scope, expr.name: Part(Term(item), origin=item)})
        made = sql.as_text(NULL) if body.term.sql == NULL else body.term.sql

        def mapped(all_: Term) -> str:
            return sql.each(all_, expr.name, lambda each: made.replace(item, each.sql))

        if not (failing := body.fails):
            return Part(Term(mapped(items.term)), items.fails)

        def failures(all_: Term) -> str:
            failed = sql.count(sql.only(all_, lambda each: failing.replace(item, each.sql)))
            return sql.step("failures", failed, "how many items the loop fails on")

        written = sql.let(
            "items", items.term, lambda all_: sql.when(f"{failures(all_)} = 0", mapped(all_))
        )
        fails = sql.let("items", items.term, lambda all_: f"coalesce({failures(all_)} > 0, FALSE)")
        return Part(Term(written), _any([items.fails, fails]))

    def _call(self, name: str, parts: list[Part], english: str) -> Part:
        constants = {str(index): each.term.constant for index, each in enumerate(parts)}
        if all(isinstance(each, _PLAIN) for each in constants.values()):
            call = tree.Call(name, tuple(map(tree.Name, constants)))
            if computed := self._computed(call, constants):
                return computed
        operator = OPERATORS[name]
        if not (form := FORMS.get(operator.function)):
            raise Inexpressible("likeso has no SQL for it")
        if operator.takes_null:
            terms = [self.sql.as_text(NULL) if p.term.sql == NULL else p.term for p in parts]
            return Part(Term(bare(form.write(self.sql, *terms))), _any([p.fails for p in parts]))

        def as_step() -> Term:
            term = self._written(form.write, parts)
            if term.sql in ("", NULL) or term.constant is not None:
                return term
            return term._replace(sql=self.sql.step(name, term, english))

        return self._strict(parts, as_step, form.can_fail)

    def _written(self, write: Callable[..., Any], parts: list[Part]) -> Term:
        """Each argument that varies has a name while the operator writes its SQL."""
        _, *parameters = inspect.signature(write).parameters.values()
        values: dict[str, Term] = {}
        arguments = []
        with ExitStack() as names:
            for index, part in enumerate(parts):
                parameter, term = parameters[min(index, len(parameters) - 1)], part.term
                if parameter.annotation is Term and term.constant is None:
                    marker = names.enter_context(self.sql.naming(parameter.name, term))
                    values[marker], term = term, term._replace(sql=marker)
                arguments.append(self._argument(parameter, term))
            try:
                result = write(self.sql, *arguments)
            except Failure as failure:
                raise Inexpressible(f"it fails on every row: {failure}") from None
        return self._bound(result if isinstance(result, Term) else Term(result), values)

    def _argument(self, parameter: inspect.Parameter, term: Term) -> Any:
        if parameter.annotation is Term:
            return term
        if parameter.annotation is Search:
            self.sql.differs(caveats.CLUSTERS)
            if term.constant is None:
                return Search("", term)
            found = as_pattern(term.constant)
            return Search(found.source, self.sql.text(found.literal) if found.literal else None)
        if term.constant is None:
            raise Inexpressible(f"its `{parameter.name}` must be a constant")
        return as_index(term.constant) if parameter.annotation is int else term.constant

    def _strict(self, parts: list[Part], write: Callable[[], Term], can_fail: bool) -> Part:
        """For what gives `null` wherever an argument is `null`."""
        inherited = _any([each.fails for each in parts])
        if any(each.term.sql == NULL for each in parts):
            return Part(Term(NULL), inherited)
        term = write()
        if term.fails:
            return Part(term._replace(fails=None), _any([inherited, term.fails]))
        varying = [each for each in parts if each.term.constant is None]
        origins = {each.origin for each in varying}
        origin = next(iter(origins)) if len(origins) == 1 else None
        if not term.sql:
            if inherited or origins:
                raise Inexpressible("its pattern must be a constant")
            return Part(term)
        if not can_fail:
            return Part(term, inherited, origin)
        if origin:
            return Part(term, f"{origin} IS NOT NULL AND {term} IS NULL", origin)
        present = [f"{each.term} IS NOT NULL" for each in varying]
        return Part(term, _any([inherited, " AND ".join([*present, f"{term} IS NULL"])]))
