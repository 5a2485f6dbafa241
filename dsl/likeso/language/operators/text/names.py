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
_SUFFIXES = (
    r"(?i:jr|sr|ii|iii|iv|2nd|3rd|esq|ph\.?d|m\.?d|d\.?d\.?s|cpa|dvm)"
    r"|MBA|RN|OBE|MBE|QC|KC|BSN|MSN|MPH|CFA|PMP|[BM]\.?Sc|(?:Ed|Psy|Pharm)\.?D"
)
_PARTICLES = "van|von|der|den|de|del|della|dela|di|da|dos|das|du|la|le|ter|ten|bin|ibn|al|el|st|mac"
_TITLE = lazy_regex(rf"(?i)(?:(?:{_TITLES})(?:\.\s*|\s+))+(?=\S)")
_SUFFIX = lazy_regex(rf"(?r)[,\s]+((?:{_SUFFIXES})\.?(?:[,\s]+(?:{_SUFFIXES})\.?)*)(?=,|$)")
_PARTICLE = lazy_regex(rf"(?i)(?:{_PARTICLES})\.?")
# In a name that has capitals, a word without one is a particle, unless it is an initial.
_UNLISTED_PARTICLE = lazy_regex(r"[\p{Ll}'’][^ .\p{Lu}]+")

_ABBREVIATION = r"(?:\p{Lu}\p{Ll}*\.)+\p{Lu}\p{Ll}*\.?|\p{Lu}{2}\p{Ll}*|\p{Lu}\p{Ll}+\p{Lu}"
# These are looked for in a name with single spaces, and without its known suffixes.
_UNCLEAR_FORMS = (
    r" (?i:and|&) |/",  # Two people.
    r"^[^,]*[)\]>](?:,|\Z)| [-–|] ",  # A note after the name.
    r",[^,]*,",  # More parts than `Last, First` has.
    r"\p{Ll}[^,]* [^ ,]+, ?\p{Lu}{2,5}\Z",  # Capitals after a whole name.
    rf"^\p{{Lu}}[^,]* [^ ,]+, ?(?:{_ABBREVIATION})\Z",  # A degree, or else initials.
    rf"^(?i:{_TITLES})(?:\. ?| )(?:(?:{_PARTICLES}) |[^,]+, ?[^ ])",  # A title, then a last name.
)
_UNCLEAR = lazy_regex("|".join(_UNCLEAR_FORMS))
LONGEST_NAME = 300


@lru_cache(maxsize=256)
def _name_and_suffix(text: str) -> tuple[str, str]:
    found = _SUFFIX.search(text := " ".join(text.split()))
    return (text[: found.start()] + text[found.end() :], found[1]) if found else (text, "")


@lru_cache(maxsize=256)
def _name_parts(text: str) -> dict[str, str]:
    """From `Dr. Ada de la Mar Jr.` or from `de la Mar, Ada`."""
    text, suffix = _name_and_suffix(text)
    last, _, given = text.partition(",")
    title = _TITLE.match(given := given.strip() or last)
    names = given[title.end() if title else 0 :].split()
    if given is last:
        mixed = text != text.lower()
        starts = (
            at
            for at, name in enumerate(names)
            if at and (_PARTICLE.fullmatch(name) or (mixed and _UNLISTED_PARTICLE.fullmatch(name)))
        )
        start = next(starts, -1)
        names, last = names[:start], " ".join(names[start:])
    found = [title[0] if title else "", *(" ".join(each) for each in (names[:1], names[1:], names))]
    return dict(zip(NAME_PARTS, map(str.strip, [*found, last, suffix]), strict=True))


@operator("the {part:bare} name in {text}", cost=1.2)
def name_part(text: str, part: str) -> str:
    """A name's `"title"`, `"first"`, `"middle"`, `"given"` (both of those), `"last"` (with its
    particles) or `"suffix"`."""
    if part not in NAME_PARTS:
        raise Failure(f"the part is none of {', '.join(NAME_PARTS)}")
    if len(text) > LONGEST_NAME or _UNCLEAR.search(_name_and_suffix(text)[0]):
        raise Failure("it is not clear which parts the name has")
    if not (found := _name_parts(text)[part]):
        raise Failure(f"the name has no {part} part")
    return found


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
        small = f"{particle}|{_UNLISTED_PARTICLE.pattern}"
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

    def if_clear(name: Term) -> str:
        found = sql.captured(squeezed, suffixes) if part == "suffix" else of_the_rest(name)
        return sql.when(sql.lacks(name, _UNCLEAR.pattern), found)

    squeezed = squeeze_sql(sql, Term(sql.when(f"length({text}) <= {LONGEST_NAME}", text)))
    found = sql.let("name", sql.replace(squeezed, suffixes, [2]), if_clear)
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
