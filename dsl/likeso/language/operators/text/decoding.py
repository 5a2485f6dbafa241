"""Operators that undo, or apply, the ways in which text is spelled for machines."""

import base64
import html
import unicodedata
from collections.abc import Callable, Iterator
from urllib.parse import quote, quote_plus, unquote, unquote_plus

import regex

from likeso.language.operators.failure import Failure
from likeso.language.operators.lazy import lazy_regex
from likeso.language.operators.registry import operator
from likeso.language.operators.rules import IT, Choice, Seen, Step, forward, step
from likeso.language.sql import Caveat, Sql, Term, in_sql
from likeso.language.tree import call

_LATIN_ACCENTS = lazy_regex(r"(?<=[\p{Latin}\p{Greek}])\p{Mn}+")
# Without its semicolon, `&copy` is more likely a URL's parameter.
_ENTITY = lazy_regex(r"&#?\w{1,32};")
_OTHER_WIDTH = lazy_regex(r"[\u3000\ufb00-\ufb06\uff00-\uffef]+")
_UNSEEN = lazy_regex(r"(?is)<(script|style)\b[^<>]*+>[^<]*+(?:<(?!/?\1)[^<]*+)*+</\1\s*>")
_BACKSLASHED = lazy_regex(r"""(?:\\(?:u[\dA-Fa-f]{4}|U[\dA-Fa-f]{8}|x[\dA-Fa-f]{2}|[nrt"'\\/]))+""")


@operator("{text} with its accents composed", cost=1.2)
def compose(text: str) -> str:
    """Each letter and its accent as one code point, as keyboards type them (NFC)."""
    return unicodedata.normalize("NFC", text)


@in_sql(compose, can_fail=False)
def compose_sql(sql: Sql, text: Term) -> str:
    return sql.pick(duckdb=f"nfc_normalize({text})", postgres=f"normalize({text}, NFC)")


@operator("{text} without accents", cost=1.0)
def unaccent(text: str) -> str:
    """The text without the accents on its Latin and Greek letters."""
    if text.isascii():
        return text
    return compose(_LATIN_ACCENTS.sub("", unicodedata.normalize("NFD", text)))


@in_sql(unaccent, can_fail=False)
def unaccent_sql(sql: Sql, text: Term) -> str:
    sql.differs(Caveat("accents outside Latin-1 and Latin Extended-A", r"[^\x00-\u017f]"))
    if sql.dialect == "duckdb":
        return f"strip_accents({text})"
    accented = "".join(each for each in map(chr, range(0xC0, 0x180)) if unaccent(each) != each)
    return f"translate({text}, {sql.text(accented)}, {sql.text(unaccent(accented))})"


_BLOCKS = (
    "address|article|aside|blockquote|br|caption|d[dlt]|div|figcaption|figure|footer|h[1-6r]|header"
    "|li|main|nav|[ou]l|option|p|pre|section|table|t[dhr]|title"
)
_ATTRIBUTES = r"""[^<>"']*(?:(?:"[^"<]*"|'[^'<]*')[^<>"']*)*(?:"[^<>"]*|'[^<>']*)?"""
# It stops at the next `<!-`, so that comments that never end take no quadratic time.
_COMMENT = "<!--[^<-]*(?:(?:-[^-]|--+[^->]|<[^!]|<![^-])[^<-]*)*--+>"
# Stands where a block starts or ends. Unicode keeps this code point for a program's inner use.
_EDGE = "\ufdd0"
# Each is a regex, and the text or the group that replaces it.
_TAG_STEPS: tuple[tuple["regex.Pattern[str]", str | int], ...] = (
    (lazy_regex(rf"</?(?i:{_BLOCKS})(?:[\s/]{_ATTRIBUTES})?>"), _EDGE),
    (lazy_regex(f"{_COMMENT}|</?[A-Za-z!]{_ATTRIBUTES}>"), ""),
    (lazy_regex(f"{_EDGE}+"), _EDGE),
    (lazy_regex(rf"{_EDGE}?(\s){_EDGE}?|^{_EDGE}|{_EDGE}\Z"), 1),
    (lazy_regex(_EDGE), " "),
)


@operator("{text} without its tags", cost=1.0)
def strip_tags(text: str) -> str:
    """The text without its HTML tags, comments, scripts and styles. A line break, or the start or
    end of a block, leaves a space between two words."""
    if "<" not in text:
        return text
    text = _UNSEEN.sub("", text)
    for pattern, new in _TAG_STEPS:
        text = pattern.sub(rf"\{new}" if isinstance(new, int) else new, text)
    return text


@in_sql(strip_tags, can_fail=False)
def strip_tags_sql(sql: Sql, text: Term) -> str:
    odd = r"(?i)<(script|style)\b[^<]*(?:<[^/][^<]*)*</(?!\1)"
    sql.differs(Caveat("scripts and styles that hold tags", odd))
    seen = sql.replace(text, r"(?i)<(?:script|style)[^<]*(?:<[^/][^<]*)*</(?:script|style)\s*>")
    for pattern, new in _TAG_STEPS:
        seen = sql.replace(seen, pattern.pattern, [new])
    return seen


def _without_backslashes(text: str) -> str:
    def spelled(run: "regex.Match[str]") -> str:
        halves = run[0].replace(r"\/", "/").encode().decode("unicode_escape")
        return halves.encode("utf-16", "surrogatepass").decode("utf-16")

    return _BACKSLASHED.sub(spelled, text)


def _without_mojibake(text: str) -> str:
    import ftfy  # Slow to load, and few programs need it.

    return ftfy.fix_encoding(text)


_DECODINGS: dict[str, Callable[[str], str]] = {
    "html": lambda text: _ENTITY.sub(lambda entity: html.unescape(entity[0]), text),
    "url": lambda text: unquote(text, errors="strict"),
    "form": lambda text: unquote_plus(text, errors="strict"),
    "backslash": _without_backslashes,
    "width": lambda text: _OTHER_WIDTH.sub(lambda run: unicodedata.normalize("NFKC", run[0]), text),
    "mojibake": _without_mojibake,
    "base64": lambda text: base64.b64decode(text, validate=True).decode(),
}
_ENCODINGS: dict[str, Callable[[str], str]] = {
    "html": html.escape,
    "url": lambda text: quote(text, safe=""),
    "path": quote,
    "form": quote_plus,
    "base64": lambda text: base64.b64encode(text.encode()).decode(),
}


def _recoded(text: str, scheme: str, schemes: dict[str, Callable[[str], str]]) -> str:
    if scheme not in schemes:
        raise Failure(f"the scheme is none of {', '.join(schemes)}")
    try:
        return schemes[scheme](text)
    except ValueError:
        raise Failure(f"it is not valid for the scheme {scheme}") from None


@operator("{text} decoded from {scheme:bare}", cost=0.9)
def decode(text: str, scheme: str) -> str:
    """The plain text, from `"html"`, `"url"`, `"form"`, `"backslash"`, `"width"`, `"mojibake"` or
    `"base64"`."""
    return _recoded(text, scheme, _DECODINGS)


_SIGNS_OF = {
    "html": _ENTITY,
    "url": lazy_regex(r"%[\dA-Fa-f]{2}"),
    "form": lazy_regex(r"%[\dA-Fa-f]{2}"),
    "backslash": _BACKSLASHED,
    "width": _OTHER_WIDTH,
    "mojibake": lazy_regex(r"[Â-ô][^\0-\x7fÀ-ÿ]"),
    "base64": lazy_regex(r"^(?:[\w+/]{4})+(?:[\w+/]{2}==|[\w+/]{3}=)?$(?<=\p{Lu}.*)"),
}
# "form" also turns each plus into a space, so the examples have to show that.
_SCHEME_COSTS = {"form": 0.6, "path": 0.3, "base64": 1.5}


def _scheme_step(name: str, scheme: str) -> Step:
    return step(call(name, IT, scheme), Choice(scheme, _SCHEME_COSTS.get(scheme, 0.0)))


@forward(decode)
def _by_its_signs(seen: Seen[str]) -> Iterator[Step]:
    for scheme, sign in _SIGNS_OF.items():
        if any(map(sign.search, seen.values)):
            yield _scheme_step("decode", scheme)


@operator("{text} encoded for {scheme:bare}", cost=2.0)
def encode(text: str, scheme: str) -> str:
    """The text spelled for `"html"`, `"url"`, `"path"` (it keeps slashes), `"form"` or
    `"base64"`."""
    return _recoded(text, scheme, _ENCODINGS)


@forward(encode)
def _by_the_outputs_signs(seen: Seen[str]) -> Iterator[Step]:
    for scheme in _ENCODINGS:
        if any(map(_SIGNS_OF.get(scheme, _SIGNS_OF["url"]).search, seen.outputs)):
            yield _scheme_step("encode", scheme)
