"""What an operator needs to say itself in SQL. `likeso.export.sql` puts whole statements together.

Every program loads this with its operators, so it imports no library for SQL.
"""

from likeso.language.sql import caveats
from likeso.language.sql.caveats import Caveat
from likeso.language.sql.forms import in_sql
from likeso.language.sql.terms import NULL, Inexpressible, Search, Term
from likeso.language.sql.writer import Sql

__all__ = ["NULL", "Caveat", "Inexpressible", "Search", "Sql", "Term", "caveats", "in_sql"]
