"""Operators that change the case of letters, or the way that a name's words are joined."""

from collections.abc import Iterator

from likeso.language.operators.lazy import lazy_regex
from likeso.language.operators.patterns import CLASSES
from likeso.language.operators.registry import operator
from likeso.language.operators.rules import IT, Seen, Step, finisher, forward, step
from likeso.language.operators.text.decoding import unaccent, unaccent_sql
from likeso.language.sql import Caveat, Search, Sql, Term, caveats, in_sql
from likeso.language.tree import call

# A letter after an apostrophe or a digit starts no word ("Cat's", "3rd"), except in "O'Neill".
_TITLE_WORD = lazy_regex(
    r"(?i)[od]['’](?=\p{L}{2})|[\p{L}\p{N}][\p{L}\p{N}\p{M}]*(?:['’][\p{L}\p{M}]+)*"
)
# The last capital of a run belongs to the next word: "PDFReport" is "PDF" and "Report".
_NAME_WORD = lazy_regex(
    r"(?:\p{Lu}\p{M}*+)++(?!\p{Ll})\p{N}*|(?:\p{Lu}\p{M}*+)+(?=\p{Lu}\p{M}*\p{Ll})"
    r"|[\p{L}\p{N}][\p{Ll}\p{Lo}\p{Lm}\p{M}\p{N}]*"
)
# After these, "A" is a label and not the article.
_LABELLED_BY_LETTER = "Vitamin|Plan|Type|Class|Grade"
_SMALL_WORD = lazy_regex(
    rf"(?<=[^\s:.!?][ \-]+)(?:An|(?<!(?:{_LABELLED_BY_LETTER}) )A|And"
    r"|As|At|But|By|For|From|In|Nor|Of|On|Or|The|To|Vs|With"
    r"|De[lnr]?|D[aiu]|La|Le|Van|Von|Upon)(?=[ \-]+\S)"
)
# Unicode does not take a stroke for an accent, so `unaccent` keeps these.
STROKED_LETTERS = "łøđħŧ"
_UNSTROKED = "lodht"
_WITHOUT_STROKES = str.maketrans(STROKED_LETTERS, _UNSTROKED, "'’")
_LARGE_LETTERS = lazy_regex(r"(?<=\bMc)\p{Ll}|\b(?:I(?:ii?|v|x)|Vii?i?|X(?:ii+|iv|vi*))\b")


@operator("{text} in upper case", cost=0.8)
def upper(text: str) -> str:
    """Every letter in upper case."""
    return text.upper()


@in_sql(upper, can_fail=False)
def upper_sql(sql: Sql, text: Term) -> str:
    sql.differs(caveats.SPECIAL_CASING)
    spelled_out = f"replace({text}, {sql.text('ß')}, {sql.text('ss')})"
    return f"upper({sql.pick(sql.in_unicode(text), duckdb=spelled_out)})"


@operator("{text} in lower case", cost=0.8)
def lower(text: str) -> str:
    """Every letter in lower case."""
    return text.lower()


@in_sql(lower, can_fail=False)
def lower_sql(sql: Sql, text: Term) -> str:
    sql.differs(caveats.SPECIAL_CASING)
    return f"lower({sql.in_unicode(text)})"


@operator("{text} with each word capitalised", cost=0.9)
def title(text: str) -> str:
    """The first letter of each word in upper case, and the others in lower case."""
    return _TITLE_WORD.sub(lambda word: word[0].capitalize(), text)


@in_sql(title, can_fail=False)
def title_sql(sql: Sql, text: Term) -> str:
    def titled(word: Term) -> str:
        halves = Term(f"left({word}, 2)"), Term(f"substr({word}, 3)")
        apart = sql.concat(*(capitalize_sql(sql, half) for half in halves))
        return sql.case(
            (sql.has(word, r"^[odOD]['’]\p{L}{2}"), apart), otherwise=capitalize_sql(sql, word)
        )

    sql.differs(caveats.CLUSTERS)
    sql.differs(Caveat("words with several apostrophes", r"['’]\w+['’]\w|(?i)\b[od]['’]\p{L}+\d"))
    runs = sql.every(text, r"[\p{L}\p{N}]+(?:['’]\p{L}+)*|[^\p{L}\p{N}]+")
    return sql.join(sql.each(runs, "word", titled))


@operator("{text} with only its first letter in upper case", cost=1.3)
def capitalize(text: str) -> str:
    """The first character in upper case, and the others in lower case."""
    return text.capitalize()


@in_sql(capitalize, can_fail=False)
def capitalize_sql(sql: Sql, text: Term) -> str:
    first = f"upper({sql.in_unicode(f'left({text}, 1)')})"
    return sql.concat(first, lower_sql(sql, Term(f"substr({text}, 2)")))


@operator("{text} capitalised as a heading or a name", cost=2.0)
def headline(text: str) -> str:
    """As `title`, but with inner small words in lower case, and `McCoy` and `III` as they go."""
    lowered = _SMALL_WORD.sub(lambda word: word[0].lower(), title(text))
    return _LARGE_LETTERS.sub(lambda letters: letters[0].upper(), lowered)


@operator("{text} with upper and lower case swapped", cost=2.5)
def swap_case(text: str) -> str:
    """Upper case for lower, and lower for upper."""
    return text.swapcase()


@in_sql(swap_case, can_fail=False)
def swap_case_sql(sql: Sql, text: Term) -> str:
    def swapped(run: Term) -> str:
        return sql.case(
            (sql.has(run, r"\p{Lu}"), lower_sql(sql, run)), otherwise=upper_sql(sql, run)
        )

    return sql.join(sql.each(sql.every(text, r"\p{Lu}+|\P{Lu}+"), "run", swapped))


CASE_CHANGES = {
    each.__name__: each for each in (upper, lower, title, capitalize, headline, swap_case)
}
"""The simplest first."""
_CASE_STEPS = {name: step(call(name, IT)) for name in CASE_CHANGES}


@finisher(*CASE_CHANGES.values())
def _case_of_the_output(seen: Seen[str]) -> Iterator[Step]:
    """One is offered only where the examples tell it from a simpler one; but titles always are."""
    pairs = list(zip(seen.values, seen.outputs, strict=True))
    if all(value in output for value, output in pairs) and not _has_lookalike(*pairs[0]):
        return
    shown = {tuple(seen.values)}
    for name, change in _CASE_STEPS.items():
        function = CASE_CHANGES[name]
        if all(function(value) in output for value, output in pairs):
            changed = tuple(map(function, seen.values))
            if changed not in shown or (name == "capitalize" and len(changed[0]) > 1):
                yield change
            shown.add(changed)


def _has_lookalike(value: str, output: str) -> bool:
    """Whether the output also has it in another case."""
    return output.lower().count(value.lower()) > output.count(value)


@forward(upper)
def _one_case_throughout(seen: Seen[str]) -> Iterator[Step]:
    """Before other steps, this matters where they name a letter, or where `ß` becomes `SS`."""
    if seen.outputs[0].isupper() or seen.outputs[0].islower():
        yield _CASE_STEPS["upper" if seen.outputs[0].isupper() else "lower"]


@operator("the words of the name {text}", cost=1.4)
def words(text: str) -> list[str]:
    """The list of words in a name, however it is written: `camelCase`, `snake_case` or spaced."""
    return _NAME_WORD.findall(text)


@in_sql(words, can_fail=False)
def words_sql(sql: Sql, text: Term) -> str:
    """A space goes between each two words that touch."""
    sql.differs(caveats.CLUSTERS)
    sql.differs(caveats.SPECIAL_CASING)
    spaced = text.sql
    for touching in r"(\P{Lu})(\p{Lu})", r"(\p{Lu})(\p{Lu}\p{Ll})", r"(\p{Lu}\p{N}+)(\p{L})":
        spaced = sql.replace(spaced, touching, [1, " ", 2])
    sql.differs(Caveat("a capital before a letter that has no case", r"\p{Lu}[\p{Lo}\p{Lm}]"))
    return sql.every(spaced, r"[\p{L}\p{N}]+")


@operator("{text} in snake_case", cost=2.6)
def snake(text: str) -> str:
    """The words in lower case, joined by underscores."""
    return "_".join(words(text)).lower()


@in_sql(snake, can_fail=False)
def snake_sql(sql: Sql, text: Term) -> str:
    return lower_sql(sql, Term(sql.join(words_sql(sql, text), sql.text("_"))))


@operator("{text} as a slug", cost=2.6)
def slug(text: str) -> str:
    """The runs of letters and digits in lower case, without accents, strokes or apostrophes,
    joined by hyphens."""
    plain = unaccent(text).lower().translate(_WITHOUT_STROKES)
    return "-".join(CLASSES["alphanumeric"].compiled.findall(plain))


@in_sql(slug, can_fail=False)
def slug_sql(sql: Sql, text: Term) -> str:
    old, new = sql.text(STROKED_LETTERS + "'’"), sql.text(_UNSTROKED)
    plain = f"translate({lower_sql(sql, Term(unaccent_sql(sql, text)))}, {old}, {new})"
    runs = sql.every(plain, Search(CLASSES["alphanumeric"].source))
    return sql.join(runs, sql.text("-"))


@operator("{text} in camelCase", cost=2.6)
def camel(text: str) -> str:
    """The words run together, with all but the first capitalised."""
    return "".join(word.capitalize() if i else word.lower() for i, word in enumerate(words(text)))


@in_sql(camel, can_fail=False)
def camel_sql(sql: Sql, text: Term) -> str:
    joined = sql.join(
        sql.each(words_sql(sql, text), "word", lambda word: capitalize_sql(sql, word))
    )
    return sql.let(
        "name",
        joined,
        lambda name: sql.concat(lower_sql(sql, Term(f"left({name}, 1)")), f"substr({name}, 2)"),
    )
