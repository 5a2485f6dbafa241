"""The units of measure, their sizes and their spellings."""

from fractions import Fraction
from functools import cache, lru_cache
from math import lcm

from likeso.language.operators.lazy import lazy_regex


class Unit:
    """Its size and its zero are in its kind's unit of size 1. Only temperatures need a zero."""

    def __init__(self, kind: str, name: str, size: Fraction, zero: Fraction) -> None:
        self.kind, self.name, self.size, self.zero = kind, name, size, zero


COUNT = "count"
"""The kind of a plain number. Its units are such as `K`, `million` and `%`."""
BINARY_DATA = "binary data"
"""The kind in which `KB` and `MB` count in 1024s."""

# Each unit is its size, then its spellings, of which a learned program uses the first. The sizes
# are the units' definitions, and cups to gallons are those of the US. `unit_key` folds plurals,
# British spellings, dots and spaces.
_UNITS = {
    COUNT: """
        1, | 1e3, K, k, thousand | 1e6, M, m, mn, MM, mil, mio, mln, million | 1e5, lakh, lac
        | 1e9, B, b, bn, bil, bln, billion | 1e12, T, tn, trillion | 1e7, crore
        | 1e-2, %, ％, percent, pct | 1e-3, ‰, permille | 1e-4, bp, basis point | 1e-6, ppm""",
    "length": """
        1, m, meter | 1e3, km, kilometer | 1e-2, cm, centimeter | 1e-3, mm, millimeter
        | 0.0254, in, inch, ", '' | 0.3048, ft, foot, feet, ' | 0.9144, yd, yard
        | 1609.344, mi, mile | 1852, nmi, nautical mile | 0.1, dm, decimeter
        | 1e-6, μm, um, micrometer, micron | 1e-9, nm, nanometer""",
    "mass": """
        1e3, kg, kilogram, kilo | 1, g, gram, gramme, gm | 453.59237, lb, pound
        | 28.349523125, oz, ounce | 1e-3, mg, milligram | 1e6, t, tonne, metric ton
        | 6350.29318, st, stone | 907184.74, short ton | 1e-6, μg, ug, mcg, microgram
        | 31.1034768, ozt, troy ounce | 0.2, ct, carat""",
    "volume": """
        1, L, l, liter, ltr | 1e-3, mL, milliliter, cc, cm³, cubic centimeter
        | 3.785411784, gal, gallon | 0.0295735295625, fl oz, fluid ounce, oz, ounce
        | 0.2365882365, cup | 0.473176473, pt, pint | 0.946352946, qt, quart
        | 0.01478676478125, tbsp, tablespoon | 0.00492892159375, tsp, teaspoon
        | 1e3, m³, cubic meter | 28.316846592, ft³, cu ft, cubic foot, cubic feet
        | 0.016387064, in³, cu in, cubic inch | 764.554857984, yd³, cu yd, cubic yard
        | 1e-2, cL, centiliter | 0.1, dL, deciliter | 100, hL, hectoliter
        | 4.54609, imp gal, imperial gallon | 158.987294928, bbl, barrel""",
    "area": """
        1, m², sq m, square meter | 0.09290304, ft², sq ft, sf, square foot, square feet
        | 4046.8564224, acre, ac | 1e4, ha, hectare | 1e6, km², sq km, square kilometer
        | 2589988.110336, mi², sq mi, square mile | 0.83612736, yd², sq yd, square yard
        | 1e-4, cm², sq cm, square centimeter | 0.00064516, in², sq in, square inch""",
    "speed": """
        1, km/h, kph, kmh, kmph, km/hr, kilometer per hour | 1.609344, mph, mi/h, mile per hour
        | 3.6, m/s, meter per second | 1.852, kn, kt, knot | 1.09728, ft/s, fps, feet per second""",
    "temperature": """
        1, °C, C, ℃, celsius, deg C, degree C, degree celsius
        | 5/9, °F, F, ℉, fahrenheit, deg F, degree F, degree fahrenheit | 1, kelvin, K, °K""",
    "data": """
        1, byte, B | 1e3, kB, KB, kb, K, kilobyte | 1e6, MB, mb, M, megabyte
        | 1e9, GB, gb, G, gigabyte | 1e12, TB, tb, T, terabyte | 1e15, PB, petabyte | 1/8, bit
        | 125, kbit, Kb, kilobit | 125e3, Mbit, Mb, megabit | 125e6, Gbit, Gb, gigabit
        | 125e9, Tbit, Tb, terabit
        | 1024, kibibyte, KiB | 1048576, mebibyte, MiB | 1073741824, gibibyte, GiB
        | 1099511627776, tebibyte, TiB""",
    BINARY_DATA: """
        1, binary byte, byte, B | 1024, KiB, kB, KB, kb, K, kilobyte
        | 1048576, MiB, MB, mb, M, megabyte | 1073741824, GiB, GB, gb, G, gigabyte
        | 1099511627776, TiB, TB, tb, T, terabyte | 1125899906842624, PiB, PB, petabyte""",
    "data rate": """
        1, Mbps, mbps, Mbit/s, Mb/s | 1e-3, kbps, Kbps, kbit/s, kb/s, Kb/s
        | 1e3, Gbps, gbps, Gbit/s, Gb/s | 8, MB/s, MBps | 8e-3, kB/s, KB/s, kBps, KBps
        | 8e3, GB/s, GBps""",
    "time": """
        1, s, sec, second | 60, min, minute, m | 3600, h, hr, hour | 86400, day, d
        | 604800, week, wk, w | 1e-3, ms, msec, millisecond | 1e-6, μs, us, microsecond
        | 1e-9, ns, nanosecond""",
    "calendar time": "1, month, mo, mth | 12, year, yr, y",
    "angle": """
        1, °, deg, degree, d | 57.295779513082320876798154814105, rad, radian
        | 1/60, arcmin, arcminute, ', m, min | 1/3600, arcsec, arcsecond, ", '', s, sec""",
    "pressure": """
        1e5, bar | 44482216152605/6451600000, psi | 1e3, kPa, kilopascal | 1, Pa, pascal
        | 101325, atm, atmosphere | 100, hPa, mbar, hectopascal, millibar | 1e6, MPa, megapascal
        | 133.322387415, mmHg | 3386.388640341, inHg""",
    "energy": """
        1e3, kJ, kilojoule | 4184, kcal, Cal, Calorie, Calories, kilocalorie | 1, J, joule
        | 4.184, cal | 3.6e6, kWh, kilowatt hour | 3600, Wh | 3.6e9, MWh | 1e6, MJ
        | 1055.05585262, Btu""",
    "power": """
        1e3, kW, kilowatt | 745.69987158227022, hp, horsepower | 1, W, watt | 1e6, MW, megawatt
        | 1e9, GW, gigawatt | 1e-3, mW, milliwatt""",
    "frequency": "1, Hz, hertz | 1e3, kHz, kilohertz | 1e6, MHz, megahertz | 1e9, GHz, gigahertz",
}
_ZEROS = {"°F": Fraction(-160, 9), "kelvin": Fraction("-273.15")}
# A small `b` after a capital is a bit, and a small `calorie` may be either `cal` or `kcal`.
_ONLY_AS_LISTED = lazy_regex(r"(?:[KMGTP]b|(?i:calories?))\b")

# The steps of `unit_key`, which its SQL takes too.
LOOK_ALIKES = "′’‘″”“º˚µ"
PLAIN_MARKS = "'''\"\"\"°°μ"
UNIT_SPACING = " .-\u00a0\u202f"
AMERICAN_SPELLINGS = {"metre": "meter", "litre": "liter"}
PLURAL_ENDING = lazy_regex(r"(?:(ch)e|(\p{L}{2}))s\Z|(degree|meter|mile)s")
_TO_PLAIN_MARKS = str.maketrans(LOOK_ALIKES, PLAIN_MARKS, UNIT_SPACING)


@lru_cache(maxsize=1024)
def unit_key(spelling: str) -> str:
    """One form for the ways to write a word: `Metres` and `meter`, or `sq. ft.` and `sqft`."""
    key = spelling.translate(_TO_PLAIN_MARKS).lower()
    for british, american in AMERICAN_SPELLINGS.items():
        key = key.replace(british, american)
    return PLURAL_ENDING.sub(r"\1\2\3", key)


@cache
def unit_spellings() -> dict[str, list[Unit]]:
    """Each spelling's units, the likeliest first. The spellings of a unit stand together."""
    found: dict[str, list[Unit]] = {}
    for kind, units in _UNITS.items():
        for entry in units.split("|"):
            size, *names = (part.strip() for part in entry.split(","))
            unit = Unit(kind, names[0], Fraction(size), _ZEROS.get(names[0], Fraction(0)))
            for name in names:
                found.setdefault(name, []).append(unit)
    return found


@cache
def _units_by_key() -> dict[str, list[Unit]]:
    found: dict[str, list[Unit]] = {}
    for spelling, units in unit_spellings().items():
        found.setdefault(unit_key(spelling), []).extend(units)
    return found


@lru_cache(maxsize=1024)
def units_spelled(spelling: str) -> tuple[Unit, ...]:
    """The units that a spelling may mean, at most one of each kind.

    Case counts only where it tells two units apart, as in `mW` and `MW`, or `Gb` and `GB`.
    """
    found = {unit.kind: unit for unit in unit_spellings().get(spelling, ())}
    key = unit_key(spelling)
    loose = _units_by_key().get(key, []) if key and not _ONLY_AS_LISTED.match(spelling) else []
    for unit in loose:
        if all(other == unit or other.kind != unit.kind for other in loose):
            found.setdefault(unit.kind, unit)
    return tuple(found.values())


def unit_of_kind(spelling: str, kind: str) -> Unit | None:
    return next((unit for unit in units_spelled(spelling) if unit.kind == kind), None)


@lru_cache(maxsize=1024)
def unit_named(name: str) -> Unit | None:
    """The unit that a program means by a name: `m` is a metre there, and `K` a thousand."""
    units = units_spelled(name)
    return next((unit for unit in units if unit.name == name), units[0] if units else None)


@cache
def units_of(kind: str) -> tuple[Unit, ...]:
    """The commonest first."""
    names = (entry.split(",")[1].strip() for entry in _UNITS[kind].split("|"))
    return tuple(unit for name in names if (unit := unit_of_kind(name, kind)))


@lru_cache(maxsize=1024)
def conversion_terms(source: Unit, target: Unit) -> tuple[int, int, int]:
    """A factor, an offset and a divisor, all whole, so that only the last step can round."""
    factor, offset = source.size / target.size, (source.zero - target.zero) / target.size
    divisor = lcm(factor.denominator, offset.denominator)
    return int(factor * divisor), int(offset * divisor), divisor
