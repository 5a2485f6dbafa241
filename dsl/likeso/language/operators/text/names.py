"""The parts of a person's name."""

from collections.abc import Iterator
from functools import lru_cache

from likeso.language.operators.failure import Failure
from likeso.language.operators.lazy import lazy_regex
from likeso.language.operators.registry import operator
from likeso.language.operators.rules import IT, Choice, Seen, Step, forward, step
from likeso.language.operators.text.spacing import squeeze_sql
from likeso.language.sql import NULL, Caveat, Sql, Term, caveats, in_sql
from likeso.language.tree import call

NAME_PARTS = ("title", "first", "middle", "given", "last", "suffix")

_TITLES = (
    "mr|mrs|ms|miss|mx|dr|prof|professor|rev|fr|sir|dame|hon|capt|col|gen|lt|maj|sgt|sen|rep|gov"
    "|herr|frau|mme|mlle|sra"
)
_SUFFIXES = r"(?i:jr|sr|ii|iii|iv|2nd|3rd|esq|ph\.?d|m\.?d|d\.?d\.?s|cpa|dvm)|MBA|RN|OBE|MBE|QC|KC"
_PARTICLES = "van|von|der|den|de|del|della|dela|di|da|dos|das|du|la|le|ter|ten|bin|ibn|al|el|st|mac"
_TITLE = lazy_regex(rf"(?i)(?:(?:{_TITLES})(?:\.\s*|\s+))+(?=\S)")
_SUFFIX = lazy_regex(rf"(?r)[,\s]+((?:{_SUFFIXES})\.?(?:[,\s]+(?:{_SUFFIXES})\.?)*)(?=,|$)")
_PARTICLE = lazy_regex(rf"(?i)(?:{_PARTICLES})\.?")


# Two people, an unknown abbreviation after the name, and a title with only a particle after it.
_UNCLEAR = (
    rf"\s(?:and|&)\s|\p{{Ll}}[^,]*\s\S+,\s*(?!(?:{_SUFFIXES})\b)\p{{Lu}}{{3,5}}\s*$"
    rf"|^\s*(?i:(?:{_TITLES})\.?\s+)(?:{_PARTICLES})\s"
)
_is_unclear = lazy_regex(_UNCLEAR).search
LONGEST_NAME = 300


@lru_cache(maxsize=256)
def _name_parts(text: str) -> dict[str, str]:
    """From `Dr. Ada de la Mar Jr.` or from `de la Mar, Ada`."""
    suffix = _SUFFIX.search(text := " ".join(text.split()))
    if suffix:
        text = text[: suffix.start()] + text[suffix.end() :]
    last, _, given = text.partition(",")
    title = _TITLE.match(given := given.strip() or last)
    names = given[title.end() if title else 0 :].split()
    if given is last:
        mixed = text != text.lower()
        starts = (
            at
            for at, name in enumerate(names)
            if at and (_PARTICLE.fullmatch(name) or (mixed and name.islower()))
        )
        start = next(starts, -1)
        names, last = names[:start], " ".join(names[start:])
    found = [title[0] if title else "", *(" ".join(each) for each in (names[:1], names[1:], names))]
    found += [last, suffix[1] if suffix else ""]
    return dict(zip(NAME_PARTS, map(str.strip, found), strict=True))


@operator("the {part:bare} name in {text}", cost=1.2)
def name_part(text: str, part: str) -> str:
    """A name's `"title"`, `"first"`, `"middle"`, `"given"` (both of those), `"last"` (with its
    particles) or `"suffix"`."""
    if part not in NAME_PARTS:
        raise Failure(f"the part is none of {', '.join(NAME_PARTS)}")
    if len(text) > LONGEST_NAME or _is_unclear(text):
        raise Failure("it is not clear which parts the name has")
    if not (found := _name_parts(text)[part]):
        raise Failure(f"the name has no {part} part")
    return found


def _is_clear_sql(sql: Sql, text: Term) -> str:
    """RE2 cannot look ahead, so a known suffix is taken off first."""
    unsuffixed = sql.replace(text, rf",\s*(?:{_SUFFIXES})\s*\Z")
    unclear = _UNCLEAR.replace(rf"(?!(?:{_SUFFIXES})\b)", "").replace("$", r"\Z")
    return f"length({text}) <= {LONGEST_NAME} AND {sql.lacks(unsuffixed, unclear)}"


@in_sql(name_part)
def name_part_sql(sql: Sql, text: Term, part: str) -> str:
    if part not in NAME_PARTS:
        return NULL
    suffix = rf"(?:{_SUFFIXES})\.?"
    suffixes = rf"[, ]+({suffix}(?:[, ]+{suffix})*)(,|\Z)"
    sql.differs(Caveat("names with suffixes in two places", rf"(?i)\b{suffix},.*\b{suffix}(?:,|$)"))
    sql.differs(caveats.SPECIAL_CASING)
    title, empty = rf"(?i)^((?:(?:{_TITLES})(?:\. ?| ))+)([^ ])", sql.text("")

    def of_the_rest(name: Term) -> str:
        ahead = f"split_part({name}, {sql.text(',')}, 1)"
        behind = f"nullif(trim({sql.captured(name, ',(.*)')}), {empty})"
        titled = f"coalesce({behind}, {ahead})"
        if part == "title":
            return sql.captured(titled, title)
        names = f"trim({sql.replace(titled, title, [2])})"
        return sql.let("names", names, lambda each: of_the_names(name, each, ahead, behind))

    def of_the_names(name: Term, names: Term, ahead: str, behind: str) -> str:
        particle = rf"(?i:{_PARTICLES})\.?"
        small = rf"{particle}|[^ \p{{Lu}}]*\p{{Ll}}[^ \p{{Lu}}]*"
        mixed, plain = (
            sql.replace(names, rf"(?: (?:{each}) .*|(?:^| )[^ ]*)\Z") for each in (small, particle)
        )
        cut = sql.case((sql.has(name, r"\p{Lu}"), mixed), otherwise=plain)
        if part == "last":
            return sql.case(
                (f"{behind} IS NOT NULL", ahead), otherwise=f"substr({names}, length({cut}) + 1)"
            )
        given = sql.case((f"{behind} IS NOT NULL", names), otherwise=cut)
        if part == "given":
            return given
        return sql.captured(given, "^([^ ]*)" if part == "first" else " (.*)")

    squeezed = squeeze_sql(sql, Term(sql.when(_is_clear_sql(sql, text), text)))
    if part == "suffix":
        return sql.captured(squeezed, suffixes)
    found = sql.let("name", sql.replace(squeezed, suffixes, [2]), of_the_rest)
    return f"nullif(trim({found}), {empty})"


_LIKE_A_NAME = lazy_regex(r"\s*\p{L}[\p{L}\p{M}.'’\-]*+(?:,?\s+[\p{L}\p{M}.'’\-\"]++){1,6}\s*")
_NAME_STEPS = [step(call("name_part", IT, part), Choice(f"{part} name", 0)) for part in NAME_PARTS]


@forward(name_part)
def _where_words_are_not_enough(seen: Seen[str]) -> Iterator[Step]:
    """Only if some row has a title, a particle or a suffix: otherwise `split` says it."""
    if len(seen.values[0]) <= LONGEST_NAME and _LIKE_A_NAME.fullmatch(seen.values[0]):
        names = filter(_LIKE_A_NAME.fullmatch, (*seen.values, *seen.others))
        for parts in map(_name_parts, names):
            particle, space, _ = parts["last"].partition(" ")
            if parts["title"] or parts["suffix"] or (space and _PARTICLE.fullmatch(particle)):
                yield from _NAME_STEPS
                return
