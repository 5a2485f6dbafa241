"""Translates likeso's regexes for RE2 (DuckDB), PostgreSQL and Java (Spark), or refuses to."""

from likeso.language.sql.regexes.translation import translate

__all__ = ["translate"]
