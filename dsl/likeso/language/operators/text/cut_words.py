"""Learns to cut a text at any of several words or separators, such as `feat.` and `featuring`."""

from collections import Counter
from collections.abc import Iterator, Sequence

from likeso.language.operators.lazy import lazy_re
from likeso.language.operators.rules import IT, Choice, Seen, Step, forward, step
from likeso.language.operators.text.extract import split
from likeso.language.operators.text.landmarks import SIGHT, escaped
from likeso.language.tree import Regex, call

SEVERAL_CUTS = Choice("several cuts", 0.6)
CUT_MARK, CUT_WORD = Choice("cut at a mark", 0.8), Choice("cut at a word", 1.3)
LONE_CUT_WORD = Choice("cut at a word that no other row has", 3.0)
MOST_CUTS = 12

# Outwards from what is kept: up to the first mark and a space after it, or else a word.
_MARK_FIRST = lazy_re(r"(\s*[^\w\s]\s?)()|(\s+)([^\W\d_]+\b)")
_WORD_FIRST = lazy_re(r"([,.]?\s+[,.]?)([^\W\d_]+\b)|(\s*[^\w\s]\s?)()")


@forward(split)
def _at_any_of_several(seen: Seen[str]) -> Iterator[Step]:
    """Each output stands whole in its text, and different things follow it or lead up to it."""
    around = [
        text.partition(output) for text, output in zip(seen.values, seen.outputs, strict=True)
    ]
    if not all(output for _, output, _ in around):
        return
    tails = [after[:SIGHT] for _, _, after in around if after.strip()]
    heads = [before[::-1][:SIGHT] for before, _, _ in around if before.strip()]
    for n, way, rests in (0, 1, tails), (-1, -1, heads):
        for cuts in dict.fromkeys(_cuts(rests, way)):
            if 1 < len(cuts) <= MOST_CUTS:
                choices = [_cut_choice(word, seen) for _, word in cuts]
                yield step(call("split", IT, Regex(_any_cut(cuts, way)), n), SEVERAL_CUTS, *choices)


def _cuts(rests: Sequence[str], way: int) -> Iterator[tuple[tuple[str, str], ...]]:
    """The distinct gaps and words, by each pattern. `rests` are reversed if `way` is -1."""
    for pattern in _MARK_FIRST, _WORD_FIRST:
        found = list(filter(None, map(pattern.match, rests)))
        if len(found) == len(rests):
            pairs = ((each[1] or each[3], each[2] or each[4] or "") for each in found)
            yield tuple(dict.fromkeys((gap[::way], word[::way]) for gap, word in pairs))


def _cut_choice(word: str, seen: Seen[str]) -> Choice:
    if not word:
        return CUT_MARK
    rows = sum(word in text for text in (*seen.values, *seen.others))
    return CUT_WORD if rows > 1 else LONE_CUT_WORD


def _marks(gaps: Sequence[str]) -> list[str]:
    """A mark that is spaced in several ways may be spaced in any."""
    ways = Counter(map(str.strip, gaps))
    sources = (f" *{escaped(g.strip())} *" if ways[g.strip()] > 1 else escaped(g) for g in gaps)
    return list(dict.fromkeys(sources))


def _any_cut(cuts: Sequence[tuple[str, str]], way: int) -> str:
    """The words share their gaps, so that `, Inc` and ` Ltd` also cut at `, Ltd`."""
    marks = _marks([gap for gap, word in cuts if not word])
    words = list(dict.fromkeys(word for _, word in cuts if word))
    if not words:
        return "|".join(marks)
    gaps = [gap for gap, word in cuts if word]
    space = " " if all(each.strip(".,") == " " for each in gaps) else r"\s+"
    gap = "".join(f"{escaped(mark)}?" for mark in ".," if mark in "".join(gaps)) + space
    any_word = f"(?:{'|'.join(words)})" if words[1:] else words[0]
    return "|".join([*marks, rf"{gap}{any_word}\b" if way > 0 else rf"\b{any_word}{gap}"])
