"""Writes a parsed regex in an engine's own syntax."""

import sys
import unicodedata
from functools import cache

import regex

from likeso.language.sql import caveats
from likeso.language.sql.caveats import Caveat
from likeso.language.sql.regexes.parsing import (
    ANYTHING,
    LOOKS,
    Anchor,
    Characters,
    Group,
    Node,
    Repeat,
    walk,
)
from likeso.language.sql.terms import Dialect, Inexpressible

# RE2's and Java's own escapes know only ASCII.
_BY_CATEGORY = {r"\d": r"\p{Nd}", r"\s": r"\s\v\x85\pZ", r"\w": r"\p{L}\p{M}\p{Nd}\p{Pc}"}
_CATEGORY = regex.compile(r"\\p\{(?:L[ultmo]?|M[nce]?|N[dlo]?|P[cdseifo]?|S[mcko]?|Z[slp]?)\}")
# PostgreSQL has no categories, but its classes are these under an ICU collation.
_POSTGRES = {
    r"\d": r"\d",
    r"\s": r"\s",
    r"\w": r"\w",
    r"\p{L}": "[:alpha:]",
    r"\p{Lu}": "[:upper:]",
    r"\p{Ll}": "[:lower:]",
    r"\p{Lt}": "",
    r"\p{N}": r"\d",
    r"\p{Nd}": r"\d",
    r"\p{P}": "[:punct:]",
    r"\p{M}": r"\u0300-\u036f",
    r"\p{Mn}": r"\u0300-\u036f",
}
_POSTGRES_CAVEATS = {
    r"\s": [caveats.SEPARATORS],
    r"\w": [caveats.CLUSTERS, Caveat("connecting marks other than _", r"(?!_)\p{Pc}")],
    r"\p{Lt}": [caveats.SPECIAL_CASING],
    r"\p{N}": [Caveat("numerals such as ², ½ and Ⅷ", r"[\p{No}\p{Nl}]")],
    r"\p{M}": [caveats.CLUSTERS],
    r"\p{Mn}": [caveats.CLUSTERS],
}
# Any other class is written out if it has at most this many ranges, as currency signs have.
_MOST_RANGES = 30
_LARGEST_COUNT = {"duckdb": 1000, "postgres": 255, "spark": 1000}
_NAMED_CONTROLS = {"\n": r"\n", "\r": r"\r", "\t": r"\t"}


class Speller:
    def __init__(self, dialect: Dialect) -> None:
        self.dialect = dialect
        self.caveats: list[Caveat] = []
        self.needs_unicode = False
        """Whether PostgreSQL needs a collation that knows more than ASCII."""
        self._spells_cases = False

    def whole(self, root: Group) -> str:
        """PostgreSQL can only ignore case throughout; for a part, both cases are spelt out."""
        cased = [node for node in walk(root) if isinstance(node, Characters) and _is_cased(node)]
        throughout = bool(cased) and all(node.ignores_case for node in cased)
        self._spells_cases = self.dialect == "postgres" and not throughout
        return "(?i)" * (self.dialect == "postgres" and throughout) + self._options(root)

    def _options(self, group: Group) -> str:
        match group.options:
            case [[Group() as only]] if self._opener(only) == "(?:":
                return self._options(only)
        return "|".join("".join(map(self._in_sequence, option)) for option in group.options)

    def _in_sequence(self, node: Node) -> str:
        if isinstance(node, Group) and self._opener(node) == "(?:" and len(node.options) == 1:
            return "".join(map(self._in_sequence, node.options[0]))
        return self._node(node)

    def _opener(self, group: Group) -> str:
        if group.opener != "(?i:":
            return group.opener
        return {"duckdb": "(?i:", "postgres": "(?:", "spark": "(?iu:"}[self.dialect]

    def _node(self, node: Node) -> str:
        match node:
            case Characters():
                return self._characters(node)
            case Anchor():
                return self._anchor(node.source)
            case Repeat():
                return self._node(node.node) + self._count(node)
            case Group():
                self._check_look(node)
                return f"{self._opener(node)}{self._options(node)})"

    def _check_look(self, group: Group) -> None:
        if group.opener in LOOKS and self.dialect == "duckdb":
            raise Inexpressible("its regexes cannot look ahead or behind")
        repeats = any(isinstance(node, Repeat) for node in walk(group))
        if group.opener.startswith("(?<") and repeats and self.dialect == "spark":
            raise Inexpressible("its regexes cannot look behind over a repeat")

    def _count(self, repeat: Repeat) -> str:
        least, most = repeat.least, repeat.most
        if max(least, most or 0) > _LARGEST_COUNT[self.dialect]:
            raise Inexpressible(f"its regexes count up to {_LARGEST_COUNT[self.dialect]}")
        counted = f"{{{least}}}" if least == most else f"{{{least},{most or ''}}}"
        mark = {(0, None): "*", (1, None): "+", (0, 1): "?"}.get((least, most), counted)
        # The automaton has shown that the manners left out make no difference.
        kept = {"duckdb": "?", "postgres": "", "spark": "?+"}[self.dialect]
        return mark + repeat.manner * (repeat.manner in kept)

    def _anchor(self, source: str) -> str:
        if source in ("^", r"\A"):
            return "^"
        if source in ("$", r"\Z"):
            self.caveats += [caveats.FINAL_LINE_BREAK] * (source == "$")
            return r"\z" if self.dialect == "spark" else "$"
        if self.dialect != "postgres":
            self.caveats.append(caveats.OTHER_LETTERS)
            return source
        self._class(r"\w")
        return {r"\b": r"\y", r"\B": r"\Y"}[source]

    def _characters(self, node: Characters) -> str:
        if node == ANYTHING:
            return "." if self.dialect == "postgres" else "(?s:.)"
        ranges = self._with_cases(node)
        if not node.classes and len(ranges) == 1:
            [(low, high)] = ranges
            if low == high and not node.negated:
                return self._character(low, r"\.^$|?*+()[]{}")
            if (low, high) == ("0", "9") and self.dialect != "postgres":
                return r"\D" if node.negated else r"\d"
        members = "".join([*map(self._class, node.classes), *map(self._range, ranges)])
        if not members:
            raise Inexpressible("its regexes lack one of these classes")
        if not ranges and regex.fullmatch(r"\\[dsw]|\\p\{\w+\}", members):
            return members[:2].upper() + members[2:] if node.negated else members
        return f"[{'^' * node.negated}{members}]"

    def _with_cases(self, node: Characters) -> tuple[tuple[str, str], ...]:
        if not (node.ignores_case and _is_cased(node)):
            return node.ranges
        if any(name in (r"\p{Lu}", r"\p{Ll}", r"\p{Lt}") for name in node.classes):
            raise Inexpressible("its regexes treat capitals differently where case is ignored")
        if not all(high.isascii() for _, high in node.ranges):
            self.caveats.append(caveats.SPECIAL_CASING)
            self.needs_unicode = True
        if not self._spells_cases:
            return node.ranges
        if any(low != high for low, high in node.ranges):
            raise Inexpressible("its regexes cannot ignore case in only a part")
        others = (low.swapcase() for low, _ in node.ranges)
        return *node.ranges, *((each, each) for each in others if len(each) == 1)

    def _class(self, name: str) -> str:
        if name == r"\w":
            self.caveats.append(caveats.RARE_WORD_CHARACTERS)
        if self.dialect != "postgres" and (name in _BY_CATEGORY or _CATEGORY.fullmatch(name)):
            return _BY_CATEGORY.get(name, name)
        if name in _POSTGRES:
            self.needs_unicode = True
            self.caveats += _POSTGRES_CAVEATS.get(name, [])
            return _POSTGRES[name]
        if len(ranges := _ranges_of(name)) > _MOST_RANGES:
            raise Inexpressible(f"its regexes have no `{name}`")
        return "".join(map(self._range, ranges))

    def _range(self, edges: tuple[str, str]) -> str:
        return "-".join(self._character(each, r"\^-[]&") for each in dict.fromkeys(edges))

    def _character(self, character: str, special: str) -> str:
        if character in special:
            return "\\" + character
        if character.isprintable() and unicodedata.category(character)[0] != "M":
            return character
        if character in _NAMED_CONTROLS:
            return _NAMED_CONTROLS[character]
        code = ord(character)
        if self.dialect != "postgres":
            return f"\\x{{{code:x}}}"
        return f"\\u{code:04x}" if code <= 0xFFFF else f"\\U{code:08x}"


def _is_cased(node: Characters) -> bool:
    if any(name.startswith((r"\p{Lu", r"\p{Ll", r"\p{Lt")) for name in node.classes):
        return True
    return any(
        chr(code).swapcase() != chr(code)
        for low, high in node.ranges
        for code in range(ord(low), ord(high) + 1)
    )


@cache
def _ranges_of(name: str) -> list[tuple[str, str]]:
    everything = "".join(map(chr, range(sys.maxunicode + 1)))
    return [(run[0], run[-1]) for run in regex.findall(f"{name}+", everything)]
