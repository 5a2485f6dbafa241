"""Finds the formats in which a date is written in an output."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from likeso.language.operators.time.calendar import FIELDS, Moment, quote
from likeso.synthesis.prior import Prior, prior

LONGEST_GAP = 7
MOST_FORMATS = 8
"""For each span."""
MOST_STEPS = 1500

_WRITTEN = [field for field in list(FIELDS)[:30] if field != "y"]
_FAMILY = {field: field[0] for field in FIELDS} | {"h": "H", "hh": "H", "YYYY": "y"}
_RARE = ("w", "ww", "D", "DDD", "F", "Q", "YYYY", "SSS", "m", "s")
_PADDED = {"MM": "M", "dd": "d", "HH": "H", "hh": "h", "ww": "w", "DDD": "D"}
# The fields that usually follow each field.
_USUAL_NEXT = {
    "y": "MHQwDE", "M": "ydH", "d": "MyHE", "E": "dMHF", "H": "ma", "m": "sadM", "s": "SaMd",
    "S": "a", "a": "EMd", "Q": "y", "w": "yE", "D": "y", "F": "M",
}  # fmt: skip


class Writing(NamedTuple):
    start: int
    stop: int
    parts: tuple[tuple[str, str], ...]
    """Each field with the plain text before it."""
    prior: Prior

    @property
    def format(self) -> str:
        return "".join(quote(gap) + field for gap, field in self.parts)

    @property
    def needs(self) -> str:
        return _needs(tuple(field for _, field in self.parts))


@lru_cache(maxsize=4096)
def _needs(fields: tuple[str, ...]) -> str:
    needed = "".join(FIELDS[field].needs or "H" for field in fields)
    return "".join(letter for letter in "yMdH" if letter in needed)


@lru_cache(maxsize=4096)
def _prior(fields: tuple[str, ...], packed: bool) -> Prior:
    families = [_FAMILY[field] for field in fields]
    padded = [field for field in fields if field in _PADDED]
    plain = [field for field in fields if field in _PADDED.values()]
    named = any(field[:3] == "MMM" for field in fields)
    twelve, marked = "h" in fields or "hh" in fields, "a" in families
    tags = ["odd order"] * sum(b not in _USUAL_NEXT[a] for a, b in pairwise(families))
    tags += ["rare field"] * sum(field in _RARE for field in fields)
    tags += [
        "one field" * (len(fields) == 1),
        "mixed padding" * ({"d", "MM"} <= {*fields} or {"dd", "M"} <= {*fields}),
        "mixed padding" * (bool(plain) and packed and not named),
        "mixed padding" * ("MM" in fields and "H" in fields),
        "padded field" * bool(padded),
        "plain field" * bool(plain),
        *(f"field {field}" for field in fields),
        "odd hour" * ("H" in families and twelve != marked),
    ]
    return prior(*tags)


def writings(
    moments: Sequence[Moment], outputs: Sequence[str], timed: bool, language: str = "en"
) -> Iterator[Writing]:
    """The longest runs of fields that are in every output, and the single fields; in any case."""
    lead, wanted = moments[0], [output.lower() for output in outputs]
    output = wanted[0]
    if len(output) != len(outputs[0]):
        return
    texts: dict[str, list[str]] = {}
    at: dict[int, list[str]] = {}
    for field in _WRITTEN:
        needs, write = FIELDS[field]
        if (set(needs) <= set(lead.known)) if needs else timed:
            text = write(lead.when, language).lower()
            if text in output:
                texts[field] = [write(moment.when, language).lower() for moment in moments]
                start = (
                    output.find(text) if all(map(str.__contains__, wanted, texts[field])) else -1
                )
                while start >= 0:
                    at.setdefault(start, []).append(field)
                    start = output.find(text, start + 1)
    found: dict[tuple[int, int], list[Writing]] = {}
    stack: list[tuple[int, int, tuple[tuple[str, str], ...], list[str]]] = [
        (start, start + len(texts[field][0]), (("", field),), texts[field])
        for start in sorted(at, reverse=True)
        if _is_edge(output, start)
        for field in at[start]
    ]
    for _ in range(MOST_STEPS):
        if not stack:
            break
        start, stop, parts, written = stack.pop()
        fields = tuple(field for _, field in parts)
        if _is_edge(output, stop):
            packed = any(not gap for gap, _ in parts[1:])
            found.setdefault((start, stop), []).append(
                Writing(start, stop, parts, _prior(fields, packed))
            )
        used = {_FAMILY[field] for field in fields}
        for next_start in range(stop, stop + LONGEST_GAP + 1):
            gap = output[stop:next_start]
            if gap[-1:].isdigit():
                break
            if gap and not (
                (_is_edge(output, next_start) and _is_edge(output, stop)) or gap in ("st", "th")
            ):
                continue
            for field in at.get(next_start, ()):
                longer = [a + gap + b for a, b in zip(written, texts[field], strict=True)]
                if _FAMILY[field] not in used and all(map(str.__contains__, wanted, longer)):
                    part = outputs[0][stop:next_start], field
                    stack.append((start, start + len(longer[0]), (*parts, part), longer))
    cheapest = {span: min(each.prior.cost for each in ways) for span, ways in found.items()}
    for (start, stop), ways in found.items():
        inside = any(
            a <= start
            and stop <= b
            and (a, b) != (start, stop)
            and cost <= cheapest[start, stop] + 2
            for (a, b), cost in cheapest.items()
        )
        if not inside:
            ways.sort(key=lambda way: way.prior.cost)
            yield from (
                way for way in ways[:MOST_FORMATS] if way.prior.cost < ways[0].prior.cost + 4
            )


def _is_edge(text: str, at: int) -> bool:
    """Whether an offset is outside any run of digits or of letters."""
    pair = text[max(at - 1, 0) : at + 1]
    return len(pair) < 2 or not (pair.isdigit() or pair.isalpha())
