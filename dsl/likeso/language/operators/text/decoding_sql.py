"""`decode` and `encode` in SQL."""

import html
from collections.abc import Callable, Iterable
from html.entities import name2codepoint

from likeso.language.operators.text.decoding import decode, encode
from likeso.language.sql import Caveat, Inexpressible, Sql, Term, in_sql

# Those of HTML 4, and the numbers that browsers read as Windows-1252. HTML 5 has 2,000 more.
_ENTITIES = ["apos", *name2codepoint, *(f"#{code}" for code in range(128, 160))]
# The numbers that stand for the code point of that number.
_CODE_POINTS = ((9, 10), (13, 13), (32, 126), (160, 0xD7FF), (0xE000, 0xFDCF), (0x10000, 0x1FFFD))


def _unescaped_sql(sql: Sql, text: Term) -> str:
    known = rf"&(?:{'|'.join(_ENTITIES)}|#[1-9]\d{{1,3}}|#x[2-7a-f][0-9a-f]{{1,3}});"
    words = "entities that are not in HTML 4, have no semicolon or name no character"
    sql.differs(Caveat(words, rf"(?!{known})&[#a-zA-Z]"))
    characters = sql.text("".join(html.unescape(f"&{name};") for name in _ENTITIES))

    def numbered(code: Term) -> str:
        in_utf32 = f"unhex(lpad(hex({code}), 8, {sql.text('0')})), {sql.text('UTF-32')}"
        is_sound = " OR ".join(f"{code} BETWEEN {low} AND {high}" for low, high in _CODE_POINTS)
        return sql.when(is_sound, sql.pick(f"chr({code})", spark=f"decode({in_utf32})"))

    def plain(piece: Term) -> str:
        names = sql.array(sql.text(f"&{name};") for name in _ENTITIES)
        place = sql.as_integer(f"nullif(array_position({names}, {piece}), 0)")
        digits = sql.captured(piece, "^&#[xX]([0-9a-fA-F]{1,6});")
        bits = f"CAST({sql.text('x')} || lpad({digits}, 8, {sql.text('0')}) AS BIT(32))"
        from_hex = sql.pick(
            duckdb=sql.concat(sql.text("0x"), digits),
            postgres=bits,
            spark=f"conv({digits}, 16, 10)",
        )
        codes = map(sql.as_integer, (sql.captured(piece, "^&#([0-9]{1,7});"), from_hex))
        by_number = sql.let("code", f"coalesce({', '.join(codes)})", numbered)
        return f"coalesce(substr({characters}, {place}, 1), {by_number}, {piece})"

    return sql.join(sql.each(sql.every(text, "&#?[0-9a-zA-Z]+;|[^&]+|&"), "piece", plain))


def _replaced_sql(sql: Sql, text: Term, old: Iterable[str], change: Callable[[str], str]) -> str:
    written = text.sql
    for each in old:
        written = f"replace({written}, {sql.text(each)}, {sql.text(change(each))})"
    return written


def _unquoted_in_postgres(sql: Sql, text: Term) -> str:
    """It has no function for this, and bytes that are no UTF-8 would be an error."""
    more, utf8, hex_ = "%[89ab][0-9a-f]", sql.text("UTF8"), sql.text("hex")
    lead = (
        rf"%(?:c[2-9a-f]|d[0-9a-f])|%(?!e0%[89]|ed%[ab])e[0-9a-f]{more}|%f(?!0%8)[0-3]{more}{more}"
    )
    sound = rf"(?i)^(?:[^%]|%(?![0-9a-f]{{2}})|%(?!00)[0-7][0-9a-f]|(?:{lead}){more})*\Z"

    def as_hex(piece: Term) -> str:
        plain = f"encode(convert_to({piece}, {utf8}), {hex_})"
        return sql.case((sql.has(piece, "^%.."), f"substr({piece}, 2)"), otherwise=plain)

    digits = sql.join(sql.each(sql.every(text, "%[0-9a-fA-F]{2}|[^%]+|%"), "piece", as_hex))
    return sql.when(sql.has(text, sound), f"convert_from(decode({digits}, {hex_}), {utf8})")


@in_sql(decode)
def decode_sql(sql: Sql, text: Term, scheme: str) -> str:
    if scheme == "html":
        return _unescaped_sql(sql, text)
    if scheme == "width":
        other = r"[\p{No}\p{Nl}\p{Lm}\p{So}\p{Sk}\p{M}\xa0\u2000-\u203cªºµſǄ-ǌ]"
        sql.differs(Caveat("superscripts, fractions, signs such as ™, and separate accents", other))
        return sql.pick(postgres=f"normalize({text}, NFKC)")
    if scheme not in ("url", "form"):
        raise Inexpressible(f'likeso has no SQL for the scheme "{scheme}"')
    sql.differs(
        Caveat(
            "a % that starts no escape, or no character",
            r"(?i)%ed%[ab]|%[c-e]\w(?:%[89ab]\w)+(*SKIP)(*FAIL)|%(?!(?!00)[0-7][0-9a-f])",
        )
    )
    if sql.dialect == "postgres":
        spaced = _replaced_sql(sql, text, "+" * (scheme == "form"), lambda _: " ")
        return sql.let("url", spaced, lambda url: _unquoted_in_postgres(sql, url))
    sure = _replaced_sql(sql, text, "+", lambda _: "%2B" if scheme == "url" else "%20")
    if sql.dialect == "duckdb":
        return f"try(url_decode({sure}))"
    # Spark writes U+FFFD for bytes that are no character.
    sql.differs(Caveat("the character U+FFFD", r"(?i)\ufffd|%EF%BF%BD"))
    decoded = f"try_url_decode({sure})"
    return sql.let("plain", decoded, lambda each: sql.when(sql.lacks(each, "\ufffd"), each))


@in_sql(encode, can_fail=False)
def encode_sql(sql: Sql, text: Term, scheme: str) -> str:
    if scheme == "html":
        return _replaced_sql(sql, text, "&<>\"'", html.escape)
    if scheme not in ("url", "path", "form"):
        raise Inexpressible(f'likeso has no SQL for the scheme "{scheme}"')
    encoded = Term(sql.pick(duckdb=f"url_encode({text})", spark=f"url_encode({text})"))
    # What the engine writes for each character on which the schemes disagree.
    theirs = {"%2F": "/"} | (
        {"+": " ", "*": "*", "%7E": "~"} if sql.dialect == "spark" else {"%20": " "}
    )
    wrong = [each for each in theirs if each != encode(theirs[each], scheme)]
    return _replaced_sql(sql, encoded, wrong, lambda each: encode(theirs[each], scheme))
