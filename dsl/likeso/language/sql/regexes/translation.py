"""Translates a pattern for one use on one engine."""

from functools import lru_cache
from typing import NamedTuple

from likeso.language.operators.patterns import CLASSES
from likeso.language.sql.caveats import Caveat
from likeso.language.sql.regexes.automaton import Automaton
from likeso.language.sql.regexes.context import in_context
from likeso.language.sql.regexes.parsing import (
    LOOKS,
    Anchor,
    Group,
    Node,
    Repeat,
    can_be_empty,
    parse,
    walk,
)
from likeso.language.sql.regexes.spelling import Speller
from likeso.language.sql.terms import Dialect, Inexpressible, Search, Use

Mask = tuple[str, tuple[str | int, ...]]


class Translation(NamedTuple):
    source: str
    caveats: tuple[Caveat, ...] = ()
    needs_unicode: bool = False
    masks: tuple[Mask, ...] = ()
    """Replacements to make in the text first. They keep its length, and every match as it is."""
    context: tuple[int, int] = (0, 0)
    """How many characters it takes in before and after the match.

    To find, the match is then group 1. To replace, the two sides are groups 1 and 2.
    """


# RE2 cannot look round a match, so the marks that `number` would pass over are blanked first.
_FOR_DUCKDB = {
    CLASSES["number"].source: Translation(
        r"[\-−]?\d+(?:,\d{3})*(?:\.\d+)?",
        masks=((r"([\p{L}\p{N}])[\-−]", (1, " ")), (r",(\d{4})", (" ", 1))),
    ),
    CLASSES["email"].source: Translation(
        CLASSES["email"].source.removeprefix(r"(?<![\w.%+\-])"),
        (Caveat("email addresses with no space between them", r"@[\w.\-]+[%+.][\w.%+\-']*@"),),
    ),
}


def translate(pattern: str | Search, dialect: Dialect, use: Use) -> Translation:
    """A plain string is an operator's own regex. It is not checked: the tests hold it equal."""
    if isinstance(pattern, str):
        root = Group("(?:", ((parse(pattern, capturing=True),),))
        return _spelled(root, dialect, Translation(pattern))
    if pattern.literal and pattern.literal.constant is None:
        raise Inexpressible("here its pattern must be a constant")
    return _checked(pattern.lead, pattern.source, pattern.tail, pattern.has_groups, dialect, use)


@lru_cache(maxsize=1024)
def _checked(
    lead: str, source: str, tail: str, has_groups: bool, dialect: Dialect, use: Use
) -> Translation:
    found = Translation("(?s:.)" if source == CLASSES["character"].source else source)
    if dialect == "duckdb":
        found = _FOR_DUCKDB.get(source, found)
    if found.masks and use in ("split", "replace", "remove"):
        raise Inexpressible("its regexes can find the class `number`, but not cut at it")
    core = parse(found.source, capturing=has_groups)
    _check_matches(core, dialect, use)
    is_free = dialect == "duckdb" and use != "split" and lead != "^" and not (tail or has_groups)
    if is_free and (cut := in_context(core, once=use in ("test", "capture"))):
        found = found._replace(context=(len(cut.behind), len(cut.ahead)))
        inner = "(" if use == "find" and not lead else "(?:"
        outer = "(" if use in ("replace", "remove") else "(?:"
        openers = outer, inner, outer
        sides = (Group(opener, (part,)) for opener, part in zip(openers, cut, strict=True))
        core = Group("(?:", (tuple(sides),))
    parts = (parse(lead, capturing=True), core, parse(tail, capturing=True))
    root = Group("(?:", (parts if lead or tail else (core,),))
    _check_repeats(root, dialect, use)
    if has_groups:
        _check_groups(core, dialect)
    return _spelled(root, dialect, found)


def _spelled(root: Group, dialect: Dialect, found: Translation) -> Translation:
    speller = Speller(dialect)
    written = speller.whole(root)
    caveats = (*found.caveats, *speller.caveats)
    return found._replace(source=written, caveats=caveats, needs_unicode=speller.needs_unicode)


def _check_groups(core: Group, dialect: Dialect) -> None:
    for node in walk(core):
        is_choice = isinstance(node, Group) and (len(node.options) > 1 or node.opener in LOOKS)
        if not (is_choice or isinstance(node, Repeat)):
            continue
        inner = [each for each in walk(node) if isinstance(each, Group) and each is not node]
        if any(each.opener == "(" for each in inner):
            raise Inexpressible("a group may take no part in a match, or several")
        is_lazy = isinstance(node, Repeat) and node.manner == "?"
        if dialect == "postgres" and (is_choice or inner or is_lazy):
            raise Inexpressible("its regexes may share a match out differently among groups")


def _check_matches(core: Group, dialect: Dialect, use: Use) -> None:
    """Engines step differently past an empty match, which only removing it can hide."""
    if use == "test":
        return
    if can_be_empty(core) and not (use == "remove" and Automaton(core).first_is_longest()):
        raise Inexpressible("the pattern can match an empty text, which it treats differently")
    anchors = {node.source for node in walk(core) if isinstance(node, Anchor)}
    if dialect == "duckdb" and use == "split" and anchors - {"$", r"\Z"}:
        raise Inexpressible("in splitting, its regexes cannot see what stands before a field")


def _check_repeats(root: Group, dialect: Dialect, use: Use) -> None:
    repeats = [node for node in walk(root) if isinstance(node, Repeat)]
    if any(each.most != 1 and can_be_empty(each.node) for each in repeats):
        raise Inexpressible("the regex repeats a part that can be empty")
    is_possessive = any(each.manner == "+" for each in repeats)
    if is_possessive and dialect != "spark" and not Automaton(root).possessive_is_greedy():
        raise Inexpressible("its regexes have no possessive repeats")
    takes_longest = dialect == "postgres" and use != "test" and not _ends_at_the_end(root)
    if takes_longest and not Automaton(root).first_is_longest():
        raise Inexpressible("its regexes take the longest match, which may not be the first")


def _ends_at_the_end(node: Node) -> bool:
    if isinstance(node, Group) and node.opener in ("(", "(?:", "(?i:"):
        return all(option and _ends_at_the_end(option[-1]) for option in node.options)
    return node in (Anchor("$"), Anchor(r"\Z"))
