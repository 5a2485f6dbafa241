"""Changing each match in its own way, and keeping the rest."""

from collections.abc import Iterator

from likeso.language.characters import common_start
from likeso.language.operators.failure import Failure
from likeso.language.operators.patterns import Pattern
from likeso.language.operators.registry import operator
from likeso.language.operators.rules import IT, ITEM, Seen, Step, loop, step
from likeso.language.operators.text.extract import fields_in, fields_in_sql, matches_in
from likeso.language.operators.text.landmarks import (
    NAMED,
    forms_of,
)
from likeso.language.sql import Search, Sql, Term, in_sql
from likeso.language.tree import Each, call


@operator("{text} with each {pattern} replaced in turn by {items}", cost=2.4)
def replace_each(text: str, pattern: Pattern, items: list[str]) -> str:
    """The first match replaced by the first item, and so on. A `null` item removes its match."""
    first, *kept = fields_in(text, pattern)
    if len(kept) != len(items):
        raise Failure("there is not one item for each match")
    return first + "".join((new or "") + rest for new, rest in zip(items, kept, strict=True))


@in_sql(replace_each)
def replace_each_sql(sql: Sql, text: Term, pattern: Search, items: Term) -> str:
    def woven(parts: Term) -> str:
        def pair(at: Term) -> str:
            new = f"coalesce({sql.item_at(items, at.sql)}, {sql.text('')})"
            return sql.concat(sql.item_at(parts, at.sql), new)

        joined = sql.join(sql.each(sql.places(parts), "at", pair))
        return sql.when(f"{sql.count(parts)} = {sql.count(items)} + 1", joined)

    return sql.let("parts", fields_in_sql(sql, text, pattern), woven)


@loop(replace_each)
def _match_by_match(seen: Seen[str]) -> Iterator[tuple[Step, list[tuple[str, str]]]]:
    first = seen.values[0]
    start = len(common_start(first, seen.outputs[0]))
    forms = [form for word in _stretches(first, start) for form in forms_of(word)[:1]]
    for landmark in [*(NAMED[name] for name in ("digits", "number", "letters", "email")), *forms]:
        pairs: list[tuple[str, str]] = []
        for text, output in zip(seen.values, seen.outputs, strict=True):
            if (news := _between(fields_in(text, landmark.pattern), output)) is None:
                break
            pairs += zip(matches_in(text, landmark.pattern), news, strict=True)
        else:
            if len(pairs) > 1 and any(old != new for old, new in pairs):
                items = Each(ITEM.name, call("matches", IT, landmark.expr), ITEM)
                yield step(call("replace_each", IT, landmark.expr, items), landmark.choice), pairs


def _stretches(text: str, at: int) -> list[str]:
    """The word round an offset, without the marks at its ends."""
    word = text[text.rfind(" ", 0, at + 1) + 1 :].partition(" ")[0]
    return [word.strip(".,;:!?()")] if word != text else []


def _between(kept: list[str], output: str) -> list[str] | None:
    """What an output has between some texts that it must hold in this order."""
    first, *inner = kept
    if not inner or not any(kept) or not (output.startswith(first) and output.endswith(inner[-1])):
        return [] if kept == [output] else None
    at, end, found = len(first), len(output) - len(inner[-1]), []
    for text in inner[:-1]:
        if (stop := output.find(text, at + 1, end)) < 0:
            return None
        found.append(output[at:stop])
        at = stop + len(text)
    return [*found, output[at:end]] if at < end else None
