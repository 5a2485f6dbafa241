"""The words that change what the number beside them is worth."""

from functools import lru_cache

CURRENCY_MARKS = "$€£¥₹₩₽₺₪₫฿¢"
CURRENCY_CODES = "USD EUR GBP JPY CHF CAD AUD NZD CNY INR SEK NOK DKK PLN BRL MXN ZAR kr zł"

# Spellings of one unit are joined by a bar. A plural in "s" need not be listed.
_SCALES = """
    k|thousand|tsd m|mn|mil|mio|million b|bn|mrd|billion tn|trillion hundred dozen lakh crore
    %|percent|pct ‰ bp am pm bc|bce
"""
_MEASURES = """
    mg|milligram g|gram kg|kilo|kilogram t|ton|tonne oz|ounce lb|pound mcg|µg
    mm|millimetre|millimeter cm|centimetre|centimeter metre|meter km|kilometre|kilometer
    in|inch|inche ft|foot|feet yd|yard mi|mile acre ha|hectare sqft sqm
    ml|millilitre|milliliter cl dl l|litre|liter gal|gallon qt|quart pint cup tsp tbsp
    ns µs ms|millisecond s|sec|second min|minute h|hr|hour d|day wk|week mo|month y|yr|year
    byte kb|kib mb|mib gb|gib tb|tib kbp mbp gbp hz khz mhz ghz w|watt kw mw kwh mwh v mv kv mah
    mph kph|kmh knot psi bar kpa cal kcal kj °c °f cent dollar euro
"""


def _names(spellings: str) -> dict[str, str]:
    return {each: unit.split("|")[0] for unit in spellings.split() for each in unit.split("|")}


SCALES = frozenset(_names(_SCALES).values())
"""These are part of the number itself, so passing over other units is no reason to skip them."""
_UNITS = _names(f"{_SCALES} {_MEASURES} {CURRENCY_CODES.lower()} {' '.join(CURRENCY_MARKS)}")


@lru_cache(maxsize=4096)
def unit_named(word: str) -> str | None:
    """One name for all spellings of a unit; `None` for any other word."""
    plain = word.lower().replace(".", "").replace(" ", "")
    return _UNITS.get(plain) or (_UNITS.get(plain[:-1]) if plain[2:].endswith("s") else None)
