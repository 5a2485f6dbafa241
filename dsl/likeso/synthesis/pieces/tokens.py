"""The patterns worth trying at a place in a text."""

import re
from dataclasses import dataclass
from functools import lru_cache

from likeso.language import tree
from likeso.language.operators import CLASSES, Pattern
from likeso.language.operators.patterns import literal
from likeso.synthesis.prior import PATTERNS
from likeso.synthesis.shapes import kinds

LONGEST_SEPARATOR = 4
LONGEST_LABEL = 20
LONGEST_FORM = 9
"""Runs of like characters in the regex for a whole piece; a longer one is not readable."""


@dataclass(frozen=True, slots=True, eq=False)
class Token:
    pattern: Pattern
    kind: str
    """Its name in the prior."""
    family: str

    def spell(self, names: tuple[str, ...]) -> tree.Expr:
        if self.family == "class" and self.kind not in names:
            return tree.Name(self.kind)
        if self.family == "literal" and self.pattern.literal:
            return tree.Text(self.pattern.literal)
        return tree.Regex(self.pattern.source)


NAMED = {name: Token(CLASSES[name], name, "class") for name in CLASSES if name in PATTERNS}


@lru_cache(maxsize=4096)
def literal_token(text: str) -> Token:
    if any(map(str.isalnum, text)):
        kind = "label" if len(text) > 1 else "letter"
    else:
        kind = "separator" if len(text) > 1 else "space" if text == " " else "mark"
    return Token(literal(text), kind, "literal")


@lru_cache(maxsize=4096)
def regex_token(source: str, kind: str) -> Token:
    return Token(Pattern(source, trusted=True), kind, "regex")


_KIND_SOURCE = {"9": r"\d", "A": r"\p{Lu}", "a": r"\p{Ll}"}
_SEPARATOR_THEN_WORD = re.compile(r"([^Aa9]*)([Aa]+|9+)?([^Aa9]?)")
_RUN = re.compile(r"9+|A[Aa]*a|A+|a[Aa]*|.", re.DOTALL)


def escape(text: str) -> str:
    """The text in a regex, with no more backslashes than it needs."""
    return "".join(
        f"\\{c}" if c in r"\.^$*+?()[]{}|" else c if c.isprintable() else repr(c)[1:-1]
        for c in text
    )


def beside(text: str, at: int, forward: bool) -> list[Token]:
    """Literals and regexes that start at an offset or, looking backward, end there."""
    way = 1 if forward else -1
    ahead = text[at : at + 40] if forward else text[max(at - 40, 0) : at][::-1]
    behind = text[at - 1 : at] if forward else text[at : at + 1]
    found = _SEPARATOR_THEN_WORD.match(kinds(ahead))
    assert found
    gap, run = len(found[1]), found[2] or ""
    separator = ahead[:gap]
    literals = [separator[:n] for n in range(1, min(gap, LONGEST_SEPARATOR) + 1)]
    if run[:1] in ("A", "a") and gap + len(run) <= LONGEST_LABEL:
        literals.append(ahead[: gap + len(run)])
        if len(run) <= 2 and found[3]:
            literals.append(ahead[: found.end()])
    if not gap and run[:1] in ("A", "a"):
        literals.append(ahead[0])
    tokens = [literal_token(each[::way]) for each in dict.fromkeys(literals)]
    if run and 0 < gap <= LONGEST_SEPARATOR:
        written = escape(separator[::way])
        for kind in _kind_sources(run[::way], forward):
            tokens.append(regex_token(written + kind if forward else kind + written, "context"))
    elif run and behind and not behind.isalnum():
        mark = escape(behind)
        for kind in _kind_sources(run[::way], forward):
            source = f"(?<={mark}){kind}" if forward else f"{kind}(?={mark})"
            tokens.append(regex_token(source, "context"))
    if not gap and 1 < len(run) < 7 and set(run) in ({"9"}, {"A"}) and not behind.isalnum():
        tokens.append(regex_token(rf"\b{_KIND_SOURCE[run[0]]}{{{len(run)}}}\b", "width"))
    return tokens


def _kind_sources(run: str, forward: bool) -> list[str]:
    """Regexes for how a run of letters or digits begins, or ends."""
    kind = run[0 if forward else -1]
    if kind == "9":
        return [r"\d", rf"\d{{{len(run)}}}"] if 3 < len(run) < 6 else [r"\d"]
    if kind == "A" and len(run) > 1 and set(run) == {"A"}:
        return [r"\p{Lu}{2}"]
    return [_KIND_SOURCE[kind]] if forward else [r"\p{L}"]


def forms(piece: str) -> list[Token]:
    """Regexes for the shape of a piece that mixes kinds, such as `\\d+:\\d+`."""
    runs = list(_RUN.finditer(kinds(piece[:60])))
    if not 1 < len(runs) <= LONGEST_FORM or not set(kinds(piece)) - set("Aa "):
        return []
    loose = exact = ""
    for run in runs:
        if run[0][0] == "9":
            loose, exact = loose + r"\d+", exact + rf"\d{{{len(run[0])}}}"
        else:
            source = r"\p{L}+" if run[0][0] in "Aa" else escape(run[0])
            loose, exact = loose + source, exact + source
    sources = [loose, exact] if piece.count(" ") < 2 and r"\p" not in exact else [loose]
    return [regex_token(source, "form") for source in dict.fromkeys(sources)]
