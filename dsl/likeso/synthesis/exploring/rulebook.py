"""Sorts the operators' rules by the types that they work on."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cache
from inspect import Parameter
from itertools import product
from typing import Any, TypeAlias, get_args, get_origin

from likeso.language import tree
from likeso.language.operators import OPERATORS, Failure, Operator, Pattern
from likeso.language.operators.rules import IT, OTHER, RULES, Kind, Rule, Step, step

Held: TypeAlias = Any
"""The class of a value, or of what an example allows."""


def held_by(values: Sequence[Any]) -> Held:
    return type(values[0])


@cache
def _classes(hint: Any) -> list[type]:
    """The classes of value that an annotation allows."""
    if get_origin(hint) in (list, dict):
        return [get_origin(hint)]
    options = getattr(hint, "__constraints__", None) or get_args(hint) or [hint]
    return [each for each in options if isinstance(each, type) and each is not type(None)]


def _as_it_stands(operator: Operator) -> Iterator[Rule]:
    """The rules of an operator that has none of its own, and needs no constant."""
    needed = [_classes(p.annotation) for p in operator.parameters if p.default is Parameter.empty]
    if len(needed) <= 2:
        only = [step(tree.call(operator.name, *(IT, OTHER)[: len(needed)]))]
        for types in product(*needed):
            if not {int, dict, Pattern} & set(types) and types[1:] != (str,):
                yield Rule(operator.name, (operator.name,), lambda *_: only, types)


@cache
def _forward_rules() -> list[Rule]:
    ruled = {name for rules in RULES.values() for rule in rules for name in rule.operators}
    plain = (each for name, each in OPERATORS.items() if name not in ruled)
    return [*RULES["forward"], *(rule for operator in plain for rule in _as_it_stands(operator))]


@cache
def gives(rule: Rule) -> list[type]:
    return _classes(OPERATORS[rule.operators[0]].function.__annotations__["return"])


@cache
def rules_for(kind: Kind, given: Held, without: frozenset[str]) -> list[Rule]:
    """Those of a kind that take this class first. Conditions are not among them."""
    return [rule for rule in _taking(kind, given, without) if gives(rule) != [bool]]


@cache
def conditions_for(given: Held, without: frozenset[str]) -> list[Rule]:
    return [rule for rule in _taking("forward", given, without) if gives(rule) == [bool]]


def _taking(kind: Kind, given: Held, without: frozenset[str]) -> Iterator[Rule]:
    for rule in _forward_rules() if kind == "forward" else RULES[kind]:
        if given in _classes(rule.types[0]) and not without.issuperset(rule.operators):
            yield rule


@cache
def solvers(given: Held, wanted: Held, without: frozenset[str]) -> list[Rule]:
    return [rule for rule in rules_for("solver", given, without) if takes_second(rule, wanted)]


def takes_second(rule: Rule, given: Held) -> bool:
    return given in _classes(rule.types[1])


def proposed(rule: Rule, without: frozenset[str], *given: Any) -> list[Any]:
    """What a rule proposes, but for steps with an operator that is switched off."""
    found = []
    with suppress(Failure):  # A rule may call a meaning, which may not apply.
        for each in rule.propose(*given):
            proposal: Step = each if isinstance(each, Step) else each[0]
            if not without or without.isdisjoint(proposal.tags):
                found.append(each)
    return found
