"""JSON, URLs, keys, CSV and brackets in SQL."""

import regex

from likeso.language.operators.text.decoding_sql import decode_sql
from likeso.language.operators.text.keys import (
    BARE_HOST,
    URL_PARTS,
    between,
    csv_field,
    json_steps,
    json_value,
    json_values,
    key_source,
    url_parameter,
    url_part,
    value_of,
)
from likeso.language.operators.text.spacing import trim_sql
from likeso.language.sql import NULL, Caveat, Inexpressible, Sql, Term, caveats, in_sql

_ODD_JSON = Caveat(
    "JSON with a key twice, a lone surrogate, or a number with a point, an exponent or 19 digits",
    r'\d[.eE]|\d{19}|-0|NaN|Inf|,\s*[\]}]|("\w+":).*\1'
    r"|(?i:\\ud[89ab]..\\ud[c-f]..(*SKIP)(*FAIL)|\\ud[89a-f])",
)
_EVERY_ITEM = slice(None)
_ODD_URL = Caveat(
    "URLs with brackets, control characters, an odd port, or escapes in a parameter's name",
    r"[\[\]\p{Cc}]|//[^/]*(?::\d*[^\d/?#]|:0|:\d{5}|[^\x00-\x7f])|[?&][^=&]*[%+]",
)
_URL_PART = {
    "scheme": "^([A-Za-z][A-Za-z0-9+.-]*):",
    "user": "^{scheme}//([^/?#:]*)(?::[^/?#]*)?@",
    "host": "^{scheme}//(?:[^/?#]*@)?([^/?#:]*)",
    "port": r"^{scheme}//(?:[^/?#]*@)?[^/?#:@]*:([0-9]+)(?:[/?#]|\Z)",
    "path": "^{scheme}(?://[^/?#]*)?([^?#]*)",
    "query": r"^[^?#]*\?([^#]*)",
    "fragment": "(?s)#(.*)",
}
# Brackets inside brackets, which a regex can follow only so far.
_DEEPEST_PAIR = 3


def _json_at(sql: Sql, text: Term, path: str) -> str:
    steps = []
    for key in json_steps(path):
        if isinstance(key, str) and regex.fullmatch(r"[\w \-]+", key):
            steps.append(sql.pick(f'."{key}"', spark=f'["{key}"]'))
        elif key == _EVERY_ITEM:
            steps.append(sql.pick(duckdb="[*]"))
        elif isinstance(key, slice) and key.start >= 0:
            steps.append(f"[{key.start}]")
        else:
            raise Inexpressible("its paths take only plain keys, and places from the start")
    if sql.dialect == "postgres":
        raise Inexpressible("a text that is not JSON would be an error there")
    sql.differs(_ODD_JSON)
    at = sql.text("$" + "".join(steps))
    # In DuckDB 1.4, a `try` round this call can empty the cell that it reads.
    return sql.pick(
        duckdb=sql.when(f"json_valid({text})", f"json_extract({text}, {at})"),
        spark=f"try_variant_get(try_parse_json({text}), {at})",
    )


def _is_plain_json(sql: Sql, value: Term) -> str:
    kind = f"{sql.pick('json_type', spark='schema_of_variant')}({value})"
    return sql.lacks(kind, "^(?:OBJECT|ARRAY)")


def _json_text(sql: Sql, value: Term) -> str:
    return sql.pick(f"json_extract_string({value}, {sql.text('$')})", spark=sql.as_text(value))


@in_sql(json_value)
def json_value_sql(sql: Sql, text: Term, path: str) -> Term:
    if _EVERY_ITEM in json_steps(path):
        raise Inexpressible("its path must lead to one value, without `[*]`")

    def plain(value: Term) -> str:
        return sql.when(_is_plain_json(sql, value), _json_text(sql, value))

    found = Term(sql.step("json", _json_at(sql, text, path)))
    fails = f"{text} IS NOT NULL AND NOT coalesce({_is_plain_json(sql, found)}, FALSE)"
    return Term(sql.let("json", found, plain), fails=fails)


@in_sql(json_values)
def json_values_sql(sql: Sql, text: Term, path: str) -> str:
    if _EVERY_ITEM not in json_steps(path):
        raise Inexpressible("its path must have `[*]`; for one value there is `json_value`")

    def plain(values: Term) -> str:
        nested = sql.only(values, lambda each: f"NOT {Term(_is_plain_json(sql, each))}")
        texts = sql.each(values, "json", lambda each: _json_text(sql, each))
        return sql.when(f"{sql.count(nested)} = 0", texts)

    return sql.let("json", _json_at(sql, text, path), plain)


def _url_part(sql: Sql, text: Term, part: str) -> str:
    sql.differs(_ODD_URL)
    bare_host = f"^({BARE_HOST})"
    url = sql.replace(trim_sql(sql, text), bare_host, ["//", 1])
    return sql.captured(url, _URL_PART[part].format(scheme="(?:[A-Za-z][A-Za-z0-9+.-]*:)?"))


@in_sql(url_part)
def url_part_sql(sql: Sql, text: Term, part: str) -> str:
    if part not in URL_PARTS:
        return NULL
    found = _url_part(sql, text, part)
    if part in ("scheme", "host"):
        found = f"lower({found})"
    return found if part == "path" else f"nullif({found}, {sql.text('')})"


@in_sql(url_parameter)
def url_parameter_sql(sql: Sql, text: Term, name: str) -> str:
    if not regex.fullmatch(r"[\w.\-]+", name):
        raise Inexpressible("the parameter's name must be a plain word")
    pair = rf"(?:^|&){regex.escape(name)}(=[^&]*|&|\Z)"
    value = sql.replace(sql.captured(_url_part(sql, text, "query"), pair), "^[=&]")
    return decode_sql(sql, Term(value), "form")


@in_sql(value_of)
def value_of_sql(sql: Sql, text: Term, key: str, stops: str = "") -> str:
    sql.differs(caveats.SEPARATORS)
    keyed = key_source(key, stops)
    twice = rf"""(?s){keyed}.*{keyed}|[=:] *"(?:\\.|[^"\\])*{keyed}"""
    sql.differs(Caveat("a key that stands twice, or inside a quoted value", twice))
    rest = sql.captured(text, rf"(?s)(?:^|[^\w\-.]){keyed}(.*)")
    plain = f"^([^{regex.escape(stops)}]*)" if stops else "(?s)^(.*)"

    def value(rest: Term) -> str:
        forms = (r"""(?s)^"([^"\\]*(?:\\.[^"\\]*)*)["]""", "^'([^']*)'", plain)
        return sql.first_value([Term(sql.captured(rest, form)) for form in forms]).sql

    return sql.replace(sql.let("rest", rest, value), r"\s+\Z")


@in_sql(csv_field)
def csv_field_sql(sql: Sql, text: Term, n: int, separator: str = ",") -> str:
    if len(separator) != 1 or separator in ' "\r\n':
        raise Inexpressible("the separator must be one character, and no space or quote")
    mark = regex.escape(separator)
    sound = rf' *+(?:"(?:[^"\r\n]|"")*+"|[^"{mark}\r\n]*+)'
    unsound = rf"\A(?!{sound}(?:{mark}{sound})*\Z)"
    sql.differs(Caveat("lines of CSV with a stray quote or a line break", unsound))
    ended = sql.concat(f"nullif({text}, {sql.text('')})", sql.text(separator))
    field = sql.item(sql.every(ended, f' *(?:"[^"]*(?:""[^"]*)*"|[^{mark}]*){mark}'), n)
    inside = sql.replace(field, rf'^ +"?|^"|"?{mark}\Z')
    return f"""replace({inside}, {sql.text('""')}, {sql.text('"')})"""


@in_sql(between)
def between_sql(sql: Sql, text: Term, opening: str, closing: str, n: int) -> str:
    if len(opening) != 1 or len(closing) != 1:
        raise Inexpressible("likeso has SQL only for brackets of one character")
    left, right = regex.escape(opening), regex.escape(closing)
    other = f"[^{left}{right}]"
    pair = f"{left}{other}*{right}"
    if opening != closing:
        deep = rf"(?s)(?:{left}.*){{{_DEEPEST_PAIR + 1}}}"
        sql.differs(Caveat(f"brackets nested more than {_DEEPEST_PAIR} deep", deep))
        for _ in range(_DEEPEST_PAIR - 1):
            pair = f"{left}{other}*(?:{pair}{other}*)*{right}"
    return sql.replace(sql.nth(text, pair, n), rf"^{left}|{right}\Z")
