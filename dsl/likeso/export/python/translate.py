"""Turns a program into the statements of a Python function."""

from collections.abc import Mapping

from likeso.export.python.code import Code, Group, prefixed, render, string
from likeso.language import tree
from likeso.language.operators import CLASSES, OPERATORS, Operator
from likeso.language.tree import Expr
from likeso.language.types import Type, parameter_type

NAMESPACE = "op"
"""Holds the operators, so that no transform or parameter can hide one."""

_CONVERSIONS = {
    Type.PATTERN: "as_pattern",
    Type.INTEGER: "as_index",
    Type.POSITION: "as_index",
    Type.NUMBER: "as_number",
    Type.QUANTITY: "as_number",
    Type.AMOUNT: "as_number",
}


def _adapted(operator: Operator) -> str:
    if operator.takes_null:
        return operator.function.__name__
    conversions = [_CONVERSIONS.get(parameter_type(each)) for each in operator.parameters]
    while conversions and conversions[-1] is None:
        conversions.pop()
    return f"adapt({', '.join([operator.function.__name__, *map(str, conversions)])})"


class Translator:
    """Translates one transform, and notes in `members` what the namespace must hold for it."""

    def __init__(self, names: Mapping[str, str], members: dict[str, str]) -> None:
        self.names, self.members = names, members

    def member(self, name: str, source: str | None = None) -> str:
        self.members[name] = source or name
        return f"{NAMESPACE}.{name}"

    def call(self, name: str, *arguments: Code) -> Code:
        return Group(f"{self.member(name)}(", list(arguments), ")")

    def statements(self, expr: Expr, scope: frozenset[str], depth: int) -> list[str]:
        """The outermost `let`s and `if`s become statements, which read better."""
        match expr:
            case tree.Let(name, value, body):
                named = self.call("named", self.code(value, scope))
                lines = render(prefixed(f"{self.names[name]} = ", named), depth)
                return lines + self.statements(body, scope | {name}, depth)
            case tree.If(condition, then, otherwise):
                lines = render(prefixed("if ", self.code(condition, scope)), depth, ":")
                lines += render(prefixed("return ", self.code(then, scope)), depth + 1)
                return lines + self.statements(otherwise, scope, depth)
        return render(prefixed("return ", self.code(expr, scope)), depth)

    def code(self, expr: Expr, scope: frozenset[str]) -> Code:
        if isinstance(expr, tree.Let | tree.Each):
            body = self.code(expr.body, scope | {expr.name})
            return self.call(
                "let" if isinstance(expr, tree.Let) else "for_each",
                self.code(expr.value, scope),
                prefixed(f"lambda {self.names[expr.name]}: ", body),
            )
        parts = [self.code(child, scope) for child in tree.children(expr)]
        match expr:
            case tree.Hole():
                raise ValueError("a program with a hole cannot be exported")
            case tree.Null():
                return "None"
            case tree.End():
                return self.member("end")
            case tree.Text(value):
                return string(value)
            case tree.Number(number):
                digits = f"{number:f}"
                return self.call("Decimal", string(digits)) if "." in digits else digits
            case tree.Regex(source):
                return self.call("pattern", string(source))
            case tree.Name(name):
                if name in scope:
                    return self.names[name]
                source = string(CLASSES[name].source)
                return self.member(name.upper(), f"Pattern({source}, trusted=True)")
            case tree.Table(entries):
                return Group("{", [f"{string(k)}: {string(v)}" for k, v in entries], "}")
            case tree.Call(name):
                operator = OPERATORS[name]
                function = self.member(operator.function.__name__, _adapted(operator))
                return Group(f"{function}(", parts, ")")
            case tree.Concat():
                return self.call("concat", *parts)
            case tree.Fallback():
                return self.call("first_value", *(prefixed("lambda: ", part) for part in parts))
            case tree.Items():
                return Group("[", parts, "]")
            case tree.If():
                test, then, otherwise = parts
                return Group(
                    "(", [then, prefixed("if ", test), prefixed("else ", otherwise)], ")", ""
                )
