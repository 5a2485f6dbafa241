"""Checks names and types, so that a program can only give a value, fail or time out."""

from collections import Counter
from collections.abc import Mapping, Sequence
from inspect import Parameter

from likeso.language import tree
from likeso.language.constants import argument_fault, regex_fault
from likeso.language.limits import DEEPEST_LOOP, LARGEST_INDEX
from likeso.language.messages import counted, did_you_mean, quoted
from likeso.language.operators import CLASSES, OPERATORS, Operator
from likeso.language.operators.numbers.exact import LONGEST_NUMBER
from likeso.language.problem import Code, Problem
from likeso.language.tree import Expr, Span
from likeso.language.types import Type, fits, parameter_type, result_type, signature

_CONVERSIONS = {
    (Type.INTEGER, Type.TEXT): "put it in double quotes",
    (Type.NUMBER, Type.TEXT): 'write it with `format_number(…, "0.*")`',
    (Type.DATE, Type.TEXT): 'write it with `format_date(…, "yyyy-MM-dd")`',
    (Type.DURATION, Type.TEXT): 'write it with `format_duration(…, "h:mm:ss")`',
    (Type.LIST, Type.TEXT): 'join it with `join(…, " ")`',
    (Type.CONDITION, Type.TEXT): "use it in `if … then … else …`",
    (Type.PATTERN, Type.TEXT): "find it with `match(text, …, 0)`",
    (Type.TEXT, Type.NUMBER): "read it with `number(…)`",
    (Type.TEXT, Type.QUANTITY): "read it with `number(…)` or `date(…)`",
    (Type.TEXT, Type.DATE): 'read it with `date(…, "yyyy-MM-dd")`',
    (Type.TEXT, Type.DURATION): "read it with `duration(…)`",
    (Type.TEXT, Type.POSITION): "write `before(…, 0)` or `after(…, 0)`",
    (Type.PATTERN, Type.POSITION): "write `before(…, 0)` or `after(…, 0)`",
    (Type.TEXT, Type.CONDITION): "ask with `is`, `contains` or `is_blank`",
    (Type.TEXT, Type.LIST): "cut it with `parts` or `matches`",
    (Type.INTEGER, Type.DURATION): "write `days(…)`, `hours(…)` or `minutes(…)`",
}
# Comparing an unknown name with every known one is slow, so only the first few get a suggestion.
_MOST_SUGGESTIONS = 20


def check(body: Expr, parameters: Sequence[str]) -> list[Problem]:
    """The problems of a transform's body."""
    checker = _Checker()
    if not isinstance(body, tree.Hole):
        checker.expect(body, dict.fromkeys(parameters, Type.TEXT), Type.TEXT, "a transform gives")
    return checker.problems


class _Checker:
    def __init__(self) -> None:
        self.problems: list[Problem] = []
        self.loops = 0

    def report(self, code: Code, message: str, expr: Expr) -> Type:
        self.problems.append(Problem(code, message, expr.span or Span(0, 0)))
        return Type.NULL

    def expect(self, expr: Expr, scope: Mapping[str, Type], wanted: Type, who: str) -> Type:
        found = self.infer(expr, scope)
        if fits(found, wanted):
            return found
        hint = _CONVERSIONS.get((found, wanted))
        message = f"{who} {wanted}, but this is {found}" + (f"; {hint}" if hint else "")
        return self.report("type-error", message, expr)

    def infer(self, expr: Expr, scope: Mapping[str, Type]) -> Type:
        match expr:
            case tree.Hole():
                return self.report("syntax-error", "`?` can only be a transform's whole body", expr)
            case tree.Null():
                return Type.NULL
            case tree.End():
                return Type.POSITION
            case tree.Text():
                return Type.TEXT
            case tree.Number(value):
                if len(f"{value:f}") > LONGEST_NUMBER:
                    return self.report("too-large", f"this has over {LONGEST_NUMBER} digits", expr)
                whole = value.copy_abs() <= LARGEST_INDEX and value == int(value)
                return Type.INTEGER if whole else Type.NUMBER
            case tree.Regex(source):
                fault = regex_fault(source)
                return self.report(*fault, expr) if fault else Type.PATTERN
            case tree.Table(entries):
                for key, times in Counter(key for key, _ in entries).items():
                    if times > 1:
                        self.report("duplicate-name", f"this table repeats {quoted(key)}", expr)
                return Type.TABLE
            case tree.Name():
                return self.name(expr, scope)
            case tree.Call():
                return self.call(expr, scope)
            case tree.Concat(parts):
                for part in parts:
                    self.expect(part, scope, Type.TEXT, "`+` joins")
                return Type.TEXT
            case tree.Items(parts):
                for part in parts:
                    self.expect(part, scope, Type.TEXT, "a list holds")
                return Type.LIST
            case tree.Fallback(parts):
                found = self.either(parts, scope)
                if found is Type.CONDITION:
                    message = "`or` picks the first value, and joins no conditions; use `else if`"
                    return self.report("type-error", message, expr)
                return found
            case tree.If(condition, then, otherwise):
                self.expect(condition, scope, Type.CONDITION, "`if` needs")
                return self.either((then, otherwise), scope)
            case tree.Let(name, named, body):
                return self.infer(body, {**scope, name: self.infer(named, scope)})
            case tree.Each():
                return self.each(expr, scope)

    def either(self, options: Sequence[Expr], scope: Mapping[str, Type]) -> Type:
        common = Type.NULL
        for option in options:
            found = self.infer(option, scope)
            if fits(common, found):
                common = found
            elif not fits(found, common):
                self.report("type-error", f"this is {found}, but the other is {common}", option)
        return common

    def each(self, expr: tree.Each, scope: Mapping[str, Type]) -> Type:
        self.expect(expr.value, scope, Type.LIST, "`for` goes over")
        if self.loops == DEEPEST_LOOP:
            return self.report("too-large", f"loops nest at most {DEEPEST_LOOP} deep", expr)
        self.loops += 1
        self.expect(expr.body, {**scope, expr.name: Type.TEXT}, Type.TEXT, "a list holds")
        self.loops -= 1
        return Type.LIST

    def suggest(self, name: str, *known: Mapping[str, object]) -> str:
        if len(self.problems) >= _MOST_SUGGESTIONS:
            return ""
        return did_you_mean(name, (each for names in known for each in names))

    def name(self, expr: tree.Name, scope: Mapping[str, Type]) -> Type:
        if expr.name in scope:
            return scope[expr.name]
        if expr.name in CLASSES:
            return Type.PATTERN
        hint = self.suggest(expr.name, CLASSES, scope) or "; text goes in double quotes"
        if expr.name in OPERATORS:
            hint = f"; the operator is called like `{expr.name}(…)`"
        message = f"no parameter or class is named {quoted(expr.name)}{hint}"
        return self.report("unknown-name", message, expr)

    def call(self, expr: tree.Call, scope: Mapping[str, Type]) -> Type:
        operator = OPERATORS.get(expr.operator)
        if operator is None or not _takes(operator, len(expr.arguments)):
            for argument in expr.arguments:
                self.infer(argument, scope)
            if operator:
                given = counted(len(expr.arguments), "argument")
                message = f"this call has {given}, but it is `{signature(operator)}`"
                return self.report("type-error", message, expr)
            start = expr.span.start if expr.span else 0
            name = tree.Name(expr.operator, span=Span(start, start + len(expr.operator)))
            hint = self.suggest(expr.operator, OPERATORS)
            return self.report(
                "unknown-name", f"no operator is named {quoted(name.name)}{hint}", name
            )
        quantity = Type.NULL
        for index, argument in enumerate(expr.arguments):
            parameter = operator.parameter(index)
            wanted = parameter_type(parameter)
            if wanted is Type.AMOUNT and quantity is not Type.NULL:
                wanted = Type.DURATION if quantity is Type.DATE else Type.NUMBER
            found = self.expect(
                argument, scope, wanted, f"for `{parameter.name}`, `{operator.name}` needs"
            )
            if wanted is Type.QUANTITY:
                quantity = Type.NUMBER if found is Type.INTEGER else found
            if isinstance(argument, tree.Text) and (
                fault := argument_fault(operator.name, parameter.name, argument.value)
            ):
                self.report("type-error", fault, argument)
        result = result_type(operator)
        return quantity if result is Type.QUANTITY else result


def _takes(operator: Operator, count: int) -> bool:
    """A parameter that takes several arguments needs at least one."""
    least = sum(parameter.default is Parameter.empty for parameter in operator.parameters)
    several = operator.parameters[-1].kind is Parameter.VAR_POSITIONAL
    return least <= count and (several or count <= len(operator.parameters))
