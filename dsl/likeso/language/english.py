"""Says what a program does, in English."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from inspect import Parameter

from likeso.language import tree
from likeso.language.operators import CLASSES, OPERATORS, Pattern
from likeso.language.printer import show, show_name, show_value
from likeso.language.tree import Call, End, Expr, Number

_ORDINALS = "first second third fourth fifth sixth seventh eighth ninth tenth".split()  # noqa: SIM905
_CLASSES = {
    "lowercase": "run of lower-case letters",
    "uppercase": "run of capitals",
    "capitalized": "capitalised word",
    "alphanumeric": "run of letters and digits",
    "nonspaces": "run of non-spaces",
    "phrase": "run of words",
    "email": "email address",
} | {name: f"run of {name}" for name in ("digits", "letters", "spaces", "symbols")}
_DAY_AND_MONTH = re.compile(r"dd?\W*MM?(?!M)|MM?\W*d")
_MARKS = {" ": "space", ",": "comma", "\t": "tab", "\n": "line break"}
# Stands for a column that goes without saying, until the words that led up to it are dropped.
_UNSAID = "\0"


def describe(expr: Expr, parameters: Sequence[str]) -> str:
    """A whole program: `the last field of reference, split at each "_"`."""
    return _Speaker({name: show_name(name) for name in parameters}, brief=False).say(expr)


def phrase(expr: Expr, parameters: Sequence[str]) -> str:
    """One piece in a few words, without the column if there is only one."""
    if isinstance(expr, tree.Text):
        return f"the constant {show_value(expr.value)}"
    names = {name: show_name(name) if parameters[1:] else _UNSAID for name in parameters}
    words = _Speaker(names, brief=True).say(expr)
    for lead in (" of ", " in "):
        words = words.replace(lead + _UNSAID, "")
    return words.replace(_UNSAID, "the whole text" if words == _UNSAID else "the text")


def ordinal(index: int) -> str:
    """0 is "first", -1 "last" and -2 "second-to-last"."""
    if index < 0:
        return "last" if index == -1 else f"{ordinal(-index - 1)}-to-last"
    if index < len(_ORDINALS):
        return _ORDINALS[index]
    n = index + 1
    return f"{n}{'th' if 10 < n % 100 < 14 else {1: 'st', 2: 'nd', 3: 'rd'}.get(n % 10, 'th')}"


def _characters(count: int) -> str:
    return "character" if count == 1 else f"{count} characters"


def _listed(words: Sequence[str], last: str) -> str:
    return f"{', '.join(words[:-1])} {last} {words[-1]}" if words[1:] else "".join(words)


def _order(formats: Sequence[Expr]) -> str | None:
    """Which of day and month comes first, if some format has both as numbers before the year."""
    for format in formats:
        if isinstance(format, tree.Text) and (found := _DAY_AND_MONTH.match(format.value)):
            return "day first" if found[0][0] == "d" else "month first"
    return None


@dataclass(frozen=True)
class _Argument:
    """Fills a place in an operator's template."""

    words: str
    index: int | None = None

    def __format__(self, spec: str) -> str:
        if spec == "bare" and self.words[1:-1].isalpha():
            return self.words.strip('"')
        if spec != "nth":
            return self.words
        return f"({self.words})-th" if self.index is None else ordinal(self.index)


@dataclass(frozen=True)
class _Speaker:
    names: Mapping[str, str]
    brief: bool

    def say(self, expr: Expr) -> str:
        match expr:
            case tree.Hole():
                return "a program yet to be found"
            case tree.Null():
                return "no value"
            case End():
                return "the end"
            case tree.Name(name):
                return self.names.get(name) or _CLASSES.get(name, show_name(name))
            case tree.Table(entries):
                return f"a table of {len(entries)} {'entry' if len(entries) == 1 else 'entries'}"
            case Call():
                return self.special(expr) or self.template(expr)
            case tree.Concat(parts):
                return ", then ".join(map(self.inner, parts))
            case tree.Fallback(parts):
                return "; or failing that, ".join(map(self.say, parts))
            case tree.Items(parts):
                return _listed([self.inner(part) for part in parts], "and") or "an empty list"
            case tree.If(condition, then, otherwise):
                chosen = self.inner(then) if isinstance(then, tree.If) else self.say(then)
                return f"if {self.inner(condition)}: {chosen}; otherwise {self.say(otherwise)}"
            case tree.Let(name, value, body):
                rest = self.naming(name).say(body)
                return f"with {show_name(name)} as {self.inner(value)}: {rest}"
            case tree.Each(name, value, body):
                each = self.naming(name).inner(body)
                return f"{each}, for each {show_name(name)} among {self.inner(value)}"
        return show(expr)

    def naming(self, name: str) -> "_Speaker":
        return replace(self, names={**self.names, name: show_name(name)})

    def inner(self, expr: Expr) -> str:
        """In brackets where the reader could not tell where it ends."""
        loose = isinstance(expr, tree.Concat | tree.Fallback | tree.If | tree.Let)
        return f"({self.say(expr)})" if loose else self.say(expr)

    def within(self, expr: Expr) -> str:
        """For the middle of a phrase, where words that trail would seem to be about all of it."""
        words = self.inner(expr)
        return f"({words})" if self.trails(expr) else words

    def trails(self, expr: Expr) -> bool:
        """Whether its words go on after the text that it reads: "x in upper case"."""
        if not isinstance(expr, Call) or expr.operator not in OPERATORS:
            return isinstance(expr, tree.Each)
        operator = OPERATORS[expr.operator]
        if expr.operator in ("split", "fields"):
            return not self.brief or expr.operator == "fields"
        return operator.english.startswith(("{text}", "{value}", "{items}", "the date")) and (
            expr.operator != "substring"
        )

    def pattern(self, expr: Expr) -> str:
        """A noun that can follow "each" or "the first"."""
        if isinstance(expr, tree.Text) and expr.value in _MARKS:
            return _MARKS[expr.value]
        if isinstance(expr, tree.Text) or self.is_class(expr):
            return self.say(expr)
        return f"match of {self.inner(expr)}"

    def is_class(self, expr: Expr) -> bool:
        return isinstance(expr, tree.Name) and expr.name in CLASSES and expr.name not in self.names

    def template(self, expr: Call) -> str:
        operator = OPERATORS.get(expr.operator)
        if operator is None:
            return show(expr)
        places: dict[str, _Argument] = {}
        extras = []
        asks = operator.function.__annotations__["return"] is bool
        for at, parameter in enumerate(operator.parameters):
            several = parameter.kind is Parameter.VAR_POSITIONAL
            given = expr.arguments[at : None if several else at + 1]
            if parameter.annotation is Pattern and given:
                words = self.pattern(given[0])
                if asks and words[0] != '"':
                    words = ("an " if words[0] in "aeiou" else "a ") + words
            elif given and operator.english.startswith(f"{{{parameter.name}}}"):
                pause = not asks and operator.english.startswith(f"{{{parameter.name}}} ")
                reads = isinstance(given[0], Call | tree.Each)
                words = self.inner(given[0]) + "," * (pause and reads)
            else:
                words = _listed([self.within(argument) for argument in given], "or")
            index = int(given[0].value) if given and isinstance(given[0], Number) else None
            places[parameter.name] = _Argument(words or "…", index)
            if given and "{" + parameter.name not in operator.english:
                extras.append(f"{parameter.name} {words}")
        said = operator.english.format_map(places)
        return f"{said} (with {_listed(extras, 'and')})" if extras else said

    def special(self, expr: Call) -> str | None:
        match expr.operator, expr.arguments:
            case "substring", (text, start, stop):
                return self.substring(self.within(text), start, stop)
            case "split", (text, pattern, Number(n)) if self.brief:
                return self.field(self.within(text), self.pattern(pattern), int(n))
            case "date", (text, *formats) if order := _order(formats):
                spelled = "" if self.brief else f" as {_listed(list(map(show, formats)), 'or')}"
                return f"the date in {self.within(text)}, read {order}{spelled}"
            case "fields", (text, pattern, Number(first), Number(last)):
                where = f", split at each {self.pattern(pattern)}"
                if (int(first), int(last)) in ((1, -1), (0, -2)):
                    dropped = "first" if first else "last"
                    return f"all but the {dropped} field of {self.within(text)}{where}"
                which = f"{ordinal(int(first))} to the {ordinal(int(last))}"
                return f"the {which} field of {self.within(text)}{where}"
            case "name_part", (text, tree.Text("title" | "suffix" as part)):
                return f"the {part} of the name in {self.within(text)}"
            case "join", (items, tree.Text("")):
                return f"{self.inner(items)}, run together"
            case "seconds" | "minutes" | "hours" | "days", (Number(count),) if count == 1:
                return f"1 {expr.operator[:-1]}"
            case "milliseconds" | "seconds" | "minutes" | "hours" | "days", (Call() as count,):
                return f"{self.within(count)}, taken as {expr.operator}"
        return None

    def field(self, text: str, delimiter: str, n: int) -> str:
        if n in (0, -1):
            return f"the part {'after' if n else 'before'} the {ordinal(n)} {delimiter} in {text}"
        return f"the {ordinal(n)} of the parts between each {delimiter} in {text}"

    def substring(self, text: str, start: Expr, stop: Expr) -> str:
        first = int(start.value) if isinstance(start, Number) else None
        last = int(stop.value) if isinstance(stop, Number) else None
        to_end = isinstance(stop, End)
        if first is not None and to_end:
            if first < 0:
                return f"the last {_characters(-first)} of {text}"
            return f"all but the first {_characters(first)} of {text}" if first else text
        if first == 0 and last is not None:
            which = "all but the last" if last < 0 else "the first"
            return f"{which} {_characters(abs(last))} of {text}"
        if first is not None and last is not None and first < last and (first < 0) == (last < 0):
            if last == first + 1:
                return f"the {ordinal(first)} character of {text}"
            return f"the {ordinal(first)} to the {ordinal(last - 1)} character of {text}"
        left = self.edge(start, {"after": "after", "before": "from"}, "from")
        right = self.edge(stop, {"before": "before", "after": "through"}, "up to")
        if to_end or first == 0:
            return f"everything {left if to_end else right} in {text}"
        return f"everything {left} {'and ' * right.startswith('before')}{right} in {text}"

    def edge(self, position: Expr, words: Mapping[str, str], otherwise: str) -> str:
        match position:
            case Call(side, (pattern, Number(n))) if side in words:
                return f"{words[side]} the {ordinal(int(n))} {self.pattern(pattern)}"
            case Number(n) if n < 0:
                return f"{otherwise} the last {_characters(-int(n))}"
            case Number(n):
                return f"{otherwise} {f'position {int(n)}' if n else 'the start'}"
        return f"{otherwise} {self.inner(position)}"
