"""Compares the texts at one place in a program with the examples' texts there."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Sequence
from itertools import chain

from likeso.ambiguity.differences import traits
from likeso.ambiguity.differences.aspects import ASPECTS, Aspect, Place, Trait
from likeso.ambiguity.differences.survey import Observed, Survey
from likeso.ambiguity.differences.traits import looks
from likeso.language.tree import Value

# A word that this share of the rows have, and a few at least, may be one that a rule is about.
COMMON_SHARE = 0.015
COMMON_ROWS = 3


def compare_texts(
    survey: Survey, place: Place, owners: Sequence[int], texts: Sequence[Value]
) -> None:
    shown = [text or "" for text in texts[: bisect_left(owners, survey.examples)]]
    if not any(shown):
        return
    is_long = max(map(len, shown)) > traits.LONGEST_LAID_OUT
    look_of = traits.marks_of if is_long else traits.look_of
    seen = survey.of(owners, [look_of(text) if text else None for text in texts], texts)
    seen.compare_members(Aspect(Trait.MARKS, place), lambda look: looks(look).marks)
    seen.compare(Aspect(Trait.CHARACTERS, place), lambda look: looks(look).characters)
    marks = {looks(look).marks | looks(look).characters for look in seen.shown}
    always = frozenset.intersection(*marks)
    lacking = [always.difference(look) or None for look in seen.unshown]
    seen.note(Aspect(Trait.LACKS, place), lacking, len(marks))
    if (accents := Aspect(Trait.ACCENTS, place)) in ASPECTS:
        foreign = survey.of(owners, [traits.has_accents(text) if text else None for text in texts])
        if not any(foreign.shown):
            foreign.compare(accents, bool)
    untidy = Aspect(Trait.UNTIDY, place)
    if is_long:
        if untidy in ASPECTS:
            survey.of(owners, map(traits.ends_of, texts)).compare(untidy, traits.untidy)
        return
    texts = [text and text[: traits.LONGEST_LAID_OUT] for text in texts]
    seen.compare(Aspect(Trait.GIST, place), lambda look: looks(look).gist)
    seen.compare(Aspect(Trait.OUTLINE, place), lambda look: looks(look).outline)
    seen.compare(Aspect(Trait.CASE, place), lambda look: looks(look).case)
    seen.compare(Aspect(Trait.WIDTH, place), lambda look: looks(look).width)
    if untidy in ASPECTS:
        seen.compare(untidy, traits.untidy)
    if (zeros := Aspect(Trait.ZEROS, place)) in ASPECTS and "9" in always:
        figures = survey.of(owners, [traits.zeros_of(text) if text else None for text in texts])
        figures.compare(zeros, traits.zeros)
    if (short := Aspect(Trait.SHORT, place)) in ASPECTS and "9" in always:
        _compare_short_numbers(seen, short)
    if Aspect(Trait.WORDS, place) in ASPECTS:
        _compare_words(survey, place, owners, texts)


def _compare_short_numbers(seen: Observed[str], aspect: Aspect) -> None:
    """Where the examples' numbers have one width, a shorter one may have lost its zeros."""
    fewest, *others = set(map(traits.fewest_digits, seen.shown))
    if not others:
        shorter = [0 < traits.fewest_digits(look) < fewest or None for look in seen.unshown]
        seen.note(aspect, shorter, 1)


def _compare_words(
    survey: Survey, place: Place, owners: Sequence[int], texts: Sequence[Value]
) -> None:
    """Any word in a text that is read may be a unit. Elsewhere only a common word counts."""
    seen = survey.of(owners, [traits.words(text) if text else None for text in texts], texts)
    counts = Counter(chain.from_iterable(key for key, own in seen.rows.items() for _ in own))
    least = 1 if place is Place.READ else max(COMMON_ROWS, COMMON_SHARE * len(owners))
    counting = frozenset(
        word for word, n in counts.items() if n >= least and word not in traits.CALENDAR_WORDS
    )
    if counting:
        seen.compare_members(Aspect(Trait.WORDS, place), counting.intersection)


def compare_sides(
    survey: Survey, owners: Sequence[int], texts: Sequence[Value], parts: Sequence[Value]
) -> bool:
    """Compares what stands before and after the part that is taken from each text.

    Says whether quotes or brackets enclose it in every example.
    """
    usual: set[tuple[str, str]] = set()
    pairs = []
    for owner, text, part in zip(owners, texts, parts, strict=True):
        pairs.append(pair := traits.sides(text, part, usual) if text and part else None)
        if pair and owner < survey.examples:
            usual.add((traits.edge(pair[0]), traits.edge(pair[1])))
    for at, where in enumerate(("before", "after")):
        own = [pair and pair[at] for pair in pairs]
        seen = survey.of(owners, own, own)
        seen.compare(Aspect(Trait.EDGE, Place.BESIDE), traits.edge, where)
        seen.compare(Aspect(Trait.NEIGHBOUR, Place.BESIDE), traits.neighbour, where)
        # A word that stands there on one row alone is no label.
        shown = Counter(traits.label(side) for side in seen.shown for _ in seen.rows[side])
        if max(shown.values(), default=0) > 1 or shown.keys() & map(traits.label, seen.unshown):
            seen.compare(Aspect(Trait.LABEL, Place.BESIDE), traits.label, where)
    return bool(usual) and all(traits.encloses(*edges) for edges in usual)
