"""Intents about instants: time zones, Unix time and the serials of spreadsheets."""

from datetime import UTC, datetime, timedelta, timezone, tzinfo
from zoneinfo import ZoneInfo

from likeso.language.tree import Example
from likeso.training.tasks.dice import Dice
from likeso.training.tasks.moments import date_form, stamp_form, time_form, write
from likeso.training.tasks.records import column, embed

PLACES = (
    *("America/New_York", "America/New_York", "America/Chicago", "America/Los_Angeles"),
    *("Europe/London", "Europe/Paris", "Asia/Kolkata", "Asia/Tokyo", "Australia/Sydney"),
)
WITH_OFFSETS = (
    "%Y-%m-%d %H:%M:%S%z",
    "%Y-%m-%d %H:%M:%S %z",
    "%a, %d %b %Y %H:%M:%S %z",
    "%d/%b/%Y:%H:%M:%S %z",
)
PLAIN_STAMP = "{year}-{month:02}-{day:02} {hour:02}:{minute:02}:{second:02}"
SERIAL_ZERO = datetime(1899, 12, 30, tzinfo=UTC)


def _instants(dice: Dice, count: int) -> list[datetime]:
    start = datetime(dice.randint(2008, 2026), dice.randint(1, 12), 1, tzinfo=UTC)
    seconds = dice.pick(30, 365, 365, 2000) * 86400
    return [start + timedelta(seconds=dice.randrange(seconds)) for _ in range(count)]


def _zone(dice: Dice) -> tzinfo:
    if dice.chance(0.65):
        return ZoneInfo(dice.choice(PLACES))
    return timezone(timedelta(hours=dice.pick(-8, -7, -5, -3, 1, 2, 3, 5.5, 8, 9)))


def _wanted_form(dice: Dice) -> str:
    other = stamp_form(dice, day_first=dice.chance(0.5)).removesuffix("Z")
    return dice.pick(PLAIN_STAMP, PLAIN_STAMP, other, other, time_form(dice))


def change_zone(dice: Dice, count: int) -> list[Example]:
    """From offsets to UTC, from UTC to a local time, or just the local time without its offset."""
    instants, form = _instants(dice, count), _wanted_form(dice)
    intent = dice.weighted({"to UTC": 4, "from UTC": 4, "from plain UTC": 2, "as it is": 2})
    if intent.startswith("from"):
        zone = _zone(dice)
        source = dice.pick("%Y-%m-%dT%H:%M:%SZ", "%Y-%m-%d %H:%M:%S UTC", *WITH_OFFSETS[1:])
        source = "%Y-%m-%d %H:%M:%S" if "plain" in intent else source
        return [Example((t.strftime(source),), write(t.astimezone(zone), form)) for t in instants]
    zones = [_zone(dice) for _ in range(dice.pick(1, 1, 4))]
    local = [instant.astimezone(dice.choice(zones)) for instant in instants]
    source = dice.pick("", "", "", *WITH_OFFSETS)
    texts = [each.strftime(source) or each.isoformat() for each in local]
    return column(texts, (write(each, form) for each in (instants if "to" in intent else local)))


def read_timestamp(dice: Dice, count: int) -> list[Example]:
    instants, day_form = _instants(dice, count), date_form(dice, day_first=dice.chance(0.5))
    scale = dice.weighted({"seconds": 5, "milliseconds": 3, "serial": 3, "serial with time": 1})
    form = day_form if scale == "serial" or dice.chance(0.4) else _wanted_form(dice)
    zone = _zone(dice) if "seconds" in scale and "hour" in form and dice.chance(0.15) else UTC

    def counted(instant: datetime) -> str:
        if "serial" in scale:
            days = (instant - SERIAL_ZERO) / timedelta(1)
            return str(int(days)) if scale == "serial" else f"{days:.8f}"
        return f"{int(instant.timestamp())}{dice.string('0123456789', 3 * ('milli' in scale))}"

    texts = list(map(counted, instants))
    texts = embed(dice, texts) if dice.chance(0.15) else texts
    return column(texts, (write(instant.astimezone(zone), form) for instant in instants))


def write_timestamp(dice: Dice, count: int) -> list[Example]:
    instants = _instants(dice, count)
    if dice.chance(0.3):
        form = date_form(dice, day_first=dice.chance(0.5))
        return [Example((write(t, form),), str((t - SERIAL_ZERO).days)) for t in instants]
    zone, factor = _zone(dice) if dice.chance(0.3) else None, dice.pick(1, 1, 1000)
    form = dice.pick(PLAIN_STAMP, stamp_form(dice, day_first=False, seconds=1))
    form = form if "second" in form else PLAIN_STAMP
    texts = [t.astimezone(zone).isoformat() if zone else write(t, form) for t in instants]
    return column(texts, (str(int(instant.timestamp()) * factor) for instant in instants))
