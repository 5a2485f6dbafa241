"""Operators that find a value by its key or its setting, and not by its position."""

import csv
import json
from collections.abc import Iterator
from functools import lru_cache
from typing import Any
from urllib.parse import SplitResult, parse_qsl, urlsplit

import regex

from likeso.language.operators.failure import Failure
from likeso.language.operators.lazy import lazy_regex
from likeso.language.operators.registry import operator
from likeso.language.operators.rules import IT, Choice, Seen, Step, forward, selector, step
from likeso.language.operators.text.extract import nth
from likeso.language.operators.text.landmarks import SIGHT, index_choice
from likeso.language.tree import call

DEEPEST_LIST = 4
"""Lists inside lists that a path is looked for in."""
MOST_KEYS = 200
"""That are tried of one cell."""

_JSON_STEP = lazy_regex(r'\.?(?P<key>[^.\[\]]+)|\[(?P<index>-?\d{1,9}|\*)\]|\["(?P<key>[^"]*)"\]')
_HALF_A_PAIR = lazy_regex(r"\p{Cs}")


@lru_cache(maxsize=64)
def _parsed_json(text: str) -> Any:
    """Numbers keep their spelling."""
    try:
        return json.loads(text, parse_int=str, parse_float=str, parse_constant=str)
    except (ValueError, RecursionError):
        raise Failure("it is not JSON") from None


@lru_cache(maxsize=1024)
def json_steps(path: str) -> tuple[str | slice, ...]:
    found = list(_JSON_STEP.finditer(path := path.removeprefix("$")))
    if "".join(each[0] for each in found) != path:
        raise Failure('that is not a path, such as "items[0].name"')
    return tuple(
        each["key"]
        if each["index"] is None
        else slice(None)
        if each["index"] == "*"
        else slice(int(each["index"]), int(each["index"]) + 1 or None)
        for each in found
    )


def _json_at(text: str, path: str) -> list[Any]:
    found = [_parsed_json(text)]
    for key in json_steps(path):
        if isinstance(key, str):
            found = [each[key] for each in found if isinstance(each, dict) and key in each]
        else:
            found = [item for each in found if isinstance(each, list) for item in each[key]]
    if any(isinstance(each, dict | list) for each in found):
        raise Failure("it has an object or a list at that path")
    if any(isinstance(each, str) and _HALF_A_PAIR.search(each) for each in found):
        raise Failure("it has half of a surrogate pair at that path")
    return [json.dumps(each) if isinstance(each, bool) else each for each in found]


@operator("the value at {path} in the JSON {text}", cost=0.0)
def json_value(text: str, path: str) -> str | None:
    """The string, number or truth value at a path, such as `"items[0].name"`."""
    value: str | None = nth(_json_at(text, path), 0, "value at that path")
    return value


@operator("the values at {path} in the JSON {text}", cost=0.3)
def json_values(text: str, path: str) -> list[str]:
    """The list of all values at a path, in which `[*]` stands for every item."""
    return _json_at(text, path)


def _json_paths(value: Any, path: str) -> Iterator[tuple[str, Any]]:
    if isinstance(value, dict):
        for key, inner in value.items():
            plain = regex.fullmatch(r"[^.\[\]$]+", key)
            yield from _json_paths(inner, f"{path}.{key}" if plain else f'{path}["{key}"]')
    elif isinstance(value, list):
        for index, inner in enumerate(value):
            for each in [index, "*", *[-1] * (index == len(value) - 1)]:
                yield from (
                    _json_paths(inner, f"{path}[{each}]") if path.count("[") < DEEPEST_LIST else ()
                )
    elif value is not None:
        yield path.removeprefix("."), value


@forward(json_value, json_values)
def _paths_of_the_first(seen: Seen[str]) -> Iterator[Step]:
    """Those whose values the output holds come first."""
    if not seen.values[0].lstrip().startswith(("{", "[")):
        return
    paths = dict(_json_paths(_parsed_json(seen.values[0]), ""))
    for path in sorted(paths, key=lambda path: str(paths[path]) not in seen.outputs[0])[:MOST_KEYS]:
        yield step(call("json_values" if "[*]" in path else "json_value", IT, path))


BARE_HOST = r"(?:localhost|[\w\-]+(?:\.[\w\-]+)+)(?::[0-9]+)?(?:[/?#]|\Z)"
"""How a URL starts that lacks its scheme."""


@lru_cache(maxsize=64)
def _split_url(text: str) -> SplitResult:
    bare = regex.match(BARE_HOST, text := text.strip())
    try:
        return urlsplit("//" + text if bare else text)
    except ValueError:
        raise Failure("it is not a URL") from None


URL_PARTS = ("scheme", "user", "host", "port", "path", "query", "fragment")


@operator("the {part:bare} of the URL {text}", cost=0.4)
def url_part(text: str, part: str) -> str:
    """A URL's `"scheme"`, `"user"`, `"host"`, `"port"`, `"path"`, `"query"` or `"fragment"`."""
    if part not in URL_PARTS:
        raise Failure(f"the part is none of {', '.join(URL_PARTS)}")
    try:
        found = getattr(_split_url(text), part + "name" * (part in ("user", "host")))
    except ValueError:
        raise Failure("its port is not a number") from None
    if not found and part != "path":
        raise Failure(f"it has no {part}")
    return str(found)


@operator("the parameter {name} of the URL {text}", cost=0.2)
def url_parameter(text: str, name: str) -> str:
    """The decoded value of the first query parameter of that name."""
    pairs = parse_qsl(_split_url(text).query, keep_blank_values=True, errors="surrogateescape")
    value = nth([value for key, value in pairs if key == name], 0, "such parameter")
    if any("\udc80" <= character <= "\udcff" for character in value):
        raise Failure("its escapes are not UTF-8")
    return value


_LIKE_A_URL = lazy_regex(r"\s*(?:[a-z]+://|www\.|/[^\s?]*+\?)\S*+\s*")
_URL_STEPS = [step(call("url_part", IT, part), Choice(part, 0.0)) for part in URL_PARTS]


@forward(url_part, url_parameter)
def _parts_of_the_url(seen: Seen[str]) -> Iterator[Step]:
    if _LIKE_A_URL.fullmatch(seen.values[0]):
        yield from _URL_STEPS
        for name, _ in parse_qsl(_split_url(seen.values[0]).query)[:MOST_KEYS]:
            yield step(call("url_parameter", IT, name))


def key_source(key: str, stops: str) -> str:
    """A regex for a key with its sign. Where a space ends a value, `a= b=2` has an empty one."""
    sign = "(?: +[=:] *|: *|=)" if " " in stops else " *[=:] *"
    return rf"""{regex.escape(key)}["']?{sign}"""


@lru_cache(maxsize=1024)
def _value_finder(key: str, stops: str) -> "regex.Pattern[str]":
    """It passes over the quoted values of other keys."""
    plain = f"[^{regex.escape(stops)}]*" if stops else ".*"
    inside = r"""(?:\\.|[^"\\])*+"""
    return regex.compile(
        rf"""(?s)(?<![\w\-.]){key_source(key, stops)}(?|"({inside})"|'([^']*+)'|({plain}))"""
        rf"""|[=:] *+"{inside}"(*SKIP)(*FAIL)"""
    )


_ENDS_IN_A_WORD = lazy_regex(r"(?r)\p{L} \Z")


def value_of_span(text: str, key: str, stops: str = "") -> tuple[int, int]:
    finder = _value_finder(key, stops)
    if not (found := finder.search(text)):
        raise Failure("it has no such key")
    if " " not in stops:  # Then `last name` may be another key than `name`.
        own = (m for m in finder.finditer(text) if not _ENDS_IN_A_WORD.search(text, 0, m.start()))
        found = next(own, found)
    return found.start(1), found.start(1) + len(found[1].rstrip())


@operator("the value of the key {key} in {text}", cost=0.6, span=value_of_span)
def value_of(text: str, key: str, stops: str = "") -> str:
    """What follows `key=` or `key:`: a quoted text, or all up to one of the characters in
    `stops`."""
    start, stop = value_of_span(text, key, stops)
    return text[start:stop]


_KEY_BEFORE = lazy_regex(
    r"""(?r)(?P<lead>[^\w\s"'\-]?\s*)["']?(?P<key>\p{L}[\w\-]*)["']?\ *[=:]\ *["']?\Z"""
)
_CLOSERS = {"{": "}", "[": "]", "(": ")", "<": ">", "?": "&"}
SEVERAL_STOPS = Choice("several stops", 0.4)


@selector(value_of)
def _by_the_key_before(text: str, start: int, stop: int, plain: bool) -> Iterator[Step]:
    if not (found := _KEY_BEFORE.search(text[max(start - SIGHT, 0) : start])):
        return
    lead, rest = found["lead"][:1], text[stop : stop + SIGHT]
    marks = {rest[:1], rest.lstrip(" \"'")[:1], _CLOSERS.get(lead, lead)}
    marks = {mark for mark in marks if mark and not mark.isalnum() and mark not in "\"'"}
    brackets = _CLOSERS.get(text[0], "").strip("&")
    options = [*sorted(marks), *[""] * (not rest.strip("\"'"))]
    for stops in dict.fromkeys([*options, *(each + brackets for each in options)]):
        yield _value_step(found["key"], "".join(dict.fromkeys(stops)))


@lru_cache(maxsize=1024)
def _value_step(key: str, stops: str) -> Step:
    expr = call("value_of", IT, key, *[stops] * bool(stops))
    return step(expr, SEVERAL_STOPS if stops[1:] else None)


@operator("the {n:nth} field of the CSV {text}", cost=0.9)
def csv_field(text: str, n: int, separator: str = ",") -> str:
    """The n-th field of a line of CSV, in which quotes protect a separator."""
    try:
        line = next(csv.reader([text], delimiter=separator, skipinitialspace=True), [])
    except (csv.Error, TypeError, ValueError):
        raise Failure("it is not a line of CSV with that separator") from None
    return nth(line, n, "field")


_QUOTED_FIELD = lazy_regex(r'"([,;\t|])|([,;\t|]) ?"')


@forward(csv_field)
def _fields_among_quotes(seen: Seen[str]) -> Iterator[Step]:
    """Without quotes in any row, `split` does the same."""
    if any(mark in seen.values[0] for mark in ",;|\t"):
        quoted = filter(None, map(_QUOTED_FIELD.search, (*seen.values, *seen.others)))
        for mark in dict.fromkeys(found[1] or found[2] for found in quoted):
            for n in [*range(min(seen.values[0].count(mark) + 1, MOST_KEYS)), -1, -2]:
                yield step(call("csv_field", IT, n, *[mark] * (mark != ",")), index_choice(n))


@lru_cache(maxsize=256)
def enclosed(text: str, opening: str, closing: str) -> list[tuple[int, int]]:
    """The insides of the outermost pairs."""
    if not (opening and closing):
        raise Failure("a bracket is empty")
    found, opened = list[tuple[int, int]](), list[int]()
    for mark in regex.finditer(f"{regex.escape(opening)}|{regex.escape(closing)}", text):
        if opened and mark[0] == closing:
            start = opened.pop()
            while found and found[-1][0] > start:
                found.pop()
            found.append((start, mark.start()))
        elif mark[0] == opening:
            opened.append(mark.end())
    return found


def between_span(text: str, opening: str, closing: str, n: int) -> tuple[int, int]:
    return nth(enclosed(text, opening, closing), n, "such pair")


@operator("the {n:nth} text between {opening} and {closing} in {text}", cost=0.7, span=between_span)
def between(text: str, opening: str, closing: str, n: int) -> str:
    """What the n-th pair of brackets or quotes holds. Pairs inside it are a part of it."""
    start, stop = between_span(text, opening, closing, n)
    return text[start:stop]


BRACKETS = list(zip("([{<\"'“«", ")]}>\"'”»", strict=True))


@selector(between)
def _inside_brackets(text: str, start: int, stop: int, plain: bool) -> Iterator[Step]:
    pair = text[start - 1 : start], text[stop : stop + 1]
    if start and pair in BRACKETS and (start, stop) in (spans := enclosed(text, *pair)):
        index = spans.index((start, stop))
        for n in index, index - len(spans):
            yield between_step(pair, n)


@lru_cache(maxsize=256)
def between_step(pair: tuple[str, str], n: int) -> Step:
    return step(call("between", IT, *pair, n), index_choice(n))
