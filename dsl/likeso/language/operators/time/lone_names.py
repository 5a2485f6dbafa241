"""The rules for a cell that is only a weekday, or a month in another language, perhaps with a day.

Other languages are slow to load, so they are consulted only where the output calls for it.
"""

from collections.abc import Iterator

from likeso.language.operators.lazy import lazy_re
from likeso.language.operators.rules import IT, Choice, Seen, Step, forward, step
from likeso.language.operators.time.calendar import quote_letters
from likeso.language.operators.time.goals import dates_shown
from likeso.language.operators.time.month_names import (
    month_named,
    months_in,
    weekday_named,
    weekdays_in,
)
from likeso.language.operators.time.reading import date
from likeso.language.tree import call

LONE_NAME = Choice("lone name of a day or month", 0.5)
WEEKDAY_NUMBER = Choice("number of a weekday", 1.5)

_LONE_NAME = lazy_re(r"(?:\d\d?(?P<gap>\.? (?:de )?|-))?(?P<name>[^\W\d_]{2,})\.?")
_MONTH_NUMBER = lazy_re(r"0?[1-9]|1[0-2]")


@forward(date)
def _lone_names(seen: Seen[str]) -> Iterator[Step]:
    if not (found := _LONE_NAME.fullmatch(seen.values[0])):
        return
    name, output = found["name"], seen.outputs[0].lower()
    if name.lower() in months_in("en"):
        return  # It is read as any other date is.
    if found["gap"]:
        if dates_shown(seen.outputs[0]) and month_named(name):
            yield step(call("date", IT, f"d{quote_letters(found['gap'])}MMM"), LONE_NAME)
        return
    numbered = _MONTH_NUMBER.fullmatch(output)
    if (numbered or output in months_in("en")) and month_named(name):
        yield step(call("date", IT, "MMM"), LONE_NAME)
    in_english = name.lower() in weekdays_in("en") or output in weekdays_in("en")
    if (numbered or in_english) and weekday_named(name):
        yield step(call("date", IT, "EEE"), LONE_NAME)


@forward(date)
def _numbers_of_weekdays(seen: Seen[str]) -> Iterator[Step]:
    """Some count from Sunday, and some from zero."""
    text, shown = seen.values[0], weekdays_in("en").get(seen.outputs[0].lower())
    if shown and len(text) == 1 and text in "01234567":
        read, ahead = call("date", IT, "e"), (shown - int(text) + 1) % 7 - 1
        if ahead <= 1:
            yield step(call("add", read, call("days", ahead)) if ahead else read, WEEKDAY_NUMBER)
