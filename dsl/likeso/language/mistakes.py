"""Says, in a user's words, why a statement does not parse."""

from likeso.language.messages import did_you_mean, quoted
from likeso.language.tokens import Token
from likeso.language.tree import Span

ANNOTATIONS = ("@example", "@input", "@data", "@allow")

_HEADER = "a transform starts like `transform name(column) = ?`"
_CLOSERS = {"(": ")", "[": "]", "{": "}", "if": "then", "then": "else", "let": "in", "for": "in"}
_OPERANDS = ("string", "number", "regex", "name", "code")


def explain(tokens: list[Token], at: int, statement: bool) -> tuple[str, Span]:
    """The message and place for a parse that stopped at `tokens[at]`, or at their end."""
    token = tokens[at] if at < len(tokens) else None
    span = (token or tokens[-1]).span
    if token and (message := _stray_mark(token)):
        return message, span
    # A missing quote turns the strings after it inside out, and shows only at the line's end.
    if unclosed := next((t for t in tokens[at:] if t.kind == "error" and t.text[0] == '"'), None):
        return 'a string on this line has no closing `"`', unclosed.span
    if token and at and (token.kind == "annotation" or token.text == "transform"):
        return f"{quoted(token.text)} must start a line of its own", span
    if not statement:
        return _in_body(tokens, at)
    if at == 0:
        return _at_start(tokens), span
    if tokens[0].kind == "annotation":
        return _in_annotation(tokens, at)
    equals = next((i for i in range(at) if tokens[i].text == "="), None)
    if equals is None:
        return _in_header(tokens[:at], token), span
    if equals == len(tokens) - 1:
        return "nothing follows `=`; write a program, or `?` for likeso to find one", span
    return _in_body(tokens[equals + 1 :], at - equals - 1)


def _stray_mark(token: Token) -> str | None:
    if token.kind != "error":
        return None
    text = token.text
    if text[0] in "“”„‘’«" or (text[0] == '"' and "”" in text):
        return 'these are curly quotes; write text in straight double quotes: `"`'
    if text[0] == '"':
        hint = ' (`\\"` is a quote inside it, and `\\\\` a backslash)' if '\\"' in text else ""
        return f'this string has no closing `"` on its line{hint}'
    if text[0] == "'":
        return 'text goes in double quotes, not single ones: `"`'
    if text[0] == "`":
        return "this name has no closing backtick"
    if text.startswith(("//", "/*")):
        return "a comment starts with `#`"
    if text[0] == "/":
        return "this regex has no closing `/` on its line"
    if text.endswith(">") or text in "→⇒⟶":
        return f"write `->` between inputs and outputs, not {quoted(text)}"
    hints = {
        "==": "; to compare, write `is(text, pattern)`",
        "&": "; to join texts, write `+`",
        ".": "; an operator is called like `upper(text)`, and a number written like `0.5`",
        "−": "; write a minus sign as `-`",
    }
    return f"{quoted(text)} has no meaning here{hints.get(text, '')}"


def _at_start(tokens: list[Token]) -> str:
    first = tokens[0]
    if first.kind == "annotation":
        hint = did_you_mean(first.text, ANNOTATIONS)
        return f"{quoted(first.text)} is not an annotation" + (
            hint or "; there are `@example`, `@input`, `@data` and `@allow`"
        )
    if f"@{first.text}" in ANNOTATIONS:
        return f"an annotation starts with `@`: write `@{first.text}`"
    if first.kind == "name" and (hint := did_you_mean(first.text, ["transform"])):
        return f"{quoted(first.text)} starts no statement{hint}"
    if any(token.text == "=" for token in tokens):
        return _HEADER
    if any(token.text == "->" for token in tokens):
        return "an example starts with `@example`"
    return (
        "this line belongs to no transform; start a comment with `#`,"
        " and indent a line that continues a program"
    )


def _in_annotation(tokens: list[Token], at: int) -> tuple[str, Span]:
    kind, last = tokens[0].text, tokens[at - 1]
    token = tokens[at] if at < len(tokens) else None
    span = (token or last).span
    whole = Span(tokens[0].span.start, tokens[-1].span.end)
    if kind == "@data" and at > 1 and not (token and token.span.start == last.span.end):
        return 'an option follows the path, like `@data "orders.xlsx", sheet = "May"`', span
    if kind == "@data":
        return '`@data` takes one path in double quotes, like `@data "orders.csv"`', span
    if kind == "@allow":
        return "`@allow` takes codes without quotes, like `@allow similar-length`", span
    arrows = [i for i, each in enumerate(tokens) if each.text == "->"]
    if last.text in (kind, ",", "->"):
        if token and token.text in ("None", "NULL", "Null", "nil"):
            return "a missing value is written `null`", span
        if token and token.kind != "punctuation":
            return (
                f"a value goes in double quotes, even a number: {quoted(token.text)} has none",
                span,
            )
        if last.text == "->":
            return "this example has no output after `->`; write a string or `null`", span
        return f"a string or `null` must follow `{last.text}`", span
    if kind == "@input" and arrows:
        return "`@input` has no output; with one, it is an `@example`", span
    if kind == "@example" and not arrows:
        return "this example has no `->`; without an output, it is an `@input`", whole
    if token and token.span.start == last.span.end and token.kind in _OPERANDS:
        return 'the string ended before this; a quote inside a string is written `\\"`', span
    if arrows and arrows[0] < at:
        if token and token.text == "->":
            return "an example has one `->`; commas go between its outputs", span
        return "a comma is missing between these outputs", span
    return "a comma is missing between these inputs", span


def _in_header(read: list[Token], token: Token | None) -> str:
    last, in_outputs = read[-1], any(each.text == "->" for each in read)
    wants_name = len(read) == 1 or last.text in ("(", ",", "->")
    if token and wants_name and token.kind == "keyword":
        return f"{quoted(token.text)} is a keyword; as a name, it goes in backticks"
    if token and token.kind in _OPERANDS and last.text != ")":
        return (
            "a name goes in backticks unless it is one word of letters, digits and `_`;"
            f" commas go between {'outputs' if in_outputs else 'parameters'}"
        )
    if token and last.text == "(" and token.text == ")":
        return "a transform needs a parameter for each column that it reads"
    if in_outputs:
        return "outputs are named like `transform name(column) -> a, b = ?`"
    if last.text == ")":
        return "`=` and a program must follow the parameters; write `= ?` for likeso to find one"
    return _HEADER


def _unclosed(tokens: list[Token]) -> Token | None:
    """The innermost bracket or keyword that still waits for its partner."""
    waiting: list[Token] = []
    for token in tokens:
        if waiting and token.text == _CLOSERS[waiting[-1].text]:
            waiting.pop()
        if token.text in _CLOSERS:
            waiting.append(token)
    return waiting[-1] if waiting else None


def _in_body(tokens: list[Token], at: int) -> tuple[str, Span]:
    token = tokens[at] if at < len(tokens) else None
    last = tokens[at - 1] if at else None
    span = (token or tokens[-1]).span
    opener = _unclosed(tokens[:at])
    if token and token.kind == "code":
        return "a name with a hyphen goes in backticks", span
    if last and last.text in ("let", "for"):
        return f"a name must follow `{last.text}`", span
    if at > 1 and tokens[at - 2].text == "let":
        return "a part is named like `let name = value in program`", span
    if opener and opener.text == "{" and token:
        return 'a table holds only strings and `null`, like `{"a": "b", "c": null}`', span
    if not last or not (last.kind in _OPERANDS or last.text in (")", "]", "}", "?", "null", "end")):
        if token and token.text in ("if", "let"):
            return f"here, `{token.text}` and all that belongs to it go in brackets", span
        place = f"before {quoted(token.text)}" if token else f"after {quoted(tokens[-1].text)}"
        return f"a value is missing {place}", span
    if token and token.kind in _OPERANDS and (not opener or opener.text in "(["):
        return f"`+`{' or a comma' if opener else ''} is missing before this", span
    if token and opener and token.kind in _OPERANDS:
        return f"`+` or `{_CLOSERS[opener.text]}` is missing before this", span
    if opener:
        return f"this `{opener.text}` has no `{_CLOSERS[opener.text]}`", opener.span
    return f"the program is complete before {quoted((token or last).text)}", span
