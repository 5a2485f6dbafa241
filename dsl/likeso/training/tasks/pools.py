"""Vocabulary, drawn from Faker once because a call to it costs as much as a whole row."""

from functools import cache

from faker import Faker

POOL_SIZE = 1000  # Enough that rows of one task seldom share a value, and quick to draw.
FOREIGN_LOCALES = ("de_DE", "fr_FR", "pt_BR", "cs_CZ", "tr_TR", "ru_RU", "el_GR")

PROVIDERS = {
    "first": "first_name",
    "last": "last_name",
    "town": "city",
    "country": "country",
    "region": "state",
    "state": "state_abbr",
    "company": "company",
    "job": "job",
    "slogan": "catch_phrase",
    "word": "word",
    "colour": "safe_color_name",
    "language": "language_name",
    "currency": "currency_code",
    "extension": "file_extension",
    "browser": "user_agent",
}
TRANSLATED = frozenset({"first", "last", "town", "word"})


@cache
def pool(name: str, locale: str) -> tuple[str, ...]:
    faker = _faker(locale if name in TRANSLATED else "en_US")
    faker.seed_instance(name)
    draw = getattr(faker, PROVIDERS[name])
    return tuple(draw() for _ in range(POOL_SIZE))


@cache
def _faker(locale: str) -> Faker:
    return Faker(locale, use_weighting=False)
