"""The conditions that are worth asking of one date."""

from collections.abc import Iterator
from datetime import datetime
from itertools import pairwise

from likeso.language.operators.numbers.comparisons import is_at_least
from likeso.language.operators.rules import IT, Choice, Seen, Step, forward, step
from likeso.language.operators.text.conditions import is_
from likeso.language.operators.time.calendar import Moment
from likeso.language.tree import Regex, call

CALENDAR_QUESTION = Choice("question about the calendar", -0.8)
ROUND_CUTOFF = Choice("cutoff at the start of a year, month or hour", 1.0)
ODD_CUTOFF = Choice("cutoff at any day or minute", 4.0)

# What each needs of the date, and the condition.
_CALENDAR_QUESTIONS = (
    ("yMd", call("is", call("format_date", IT, "EEE"), Regex("Sat|Sun"))),
    ("M", call("is", call("format_date", IT, "Q"), Regex("1|2"))),
    ("y", call("is", call("format_date", call("end_of", IT, "year"), "D"), "366")),
    ("H", call("is", call("format_date", IT, "a"), "PM")),
)


@forward(is_)
def _about_the_calendar(seen: Seen[Moment]) -> Iterator[Step]:
    """A weekend, the first half of a year, a leap year, an afternoon."""
    known = seen.values[0].known
    return (
        step(asked, CALENDAR_QUESTION) for needs, asked in _CALENDAR_QUESTIONS if needs in known
    )


@forward(is_at_least)
def _past_a_cutoff(seen: Seen[Moment]) -> Iterator[Step]:
    """The roundest day or time in each gap between two examples whose outputs differ."""
    known = seen.values[0].known
    if not known.startswith(("yMd", "H")) or seen.values[0].zone:
        return
    ordered = sorted(zip([each.when for each in seen.values], seen.outputs, strict=True))
    for (low, below), (high, above) in pairwise(ordered):
        if low < high and below != above:
            if known[0] == "H":
                cutoffs = [high.replace(minute=0, second=0), high.replace(second=0)]
            else:
                starts = (1, 1), (high.month, 1), (high.month, high.day)
                cutoffs = [datetime(high.year, month, day) for month, day in starts]
            if cutoff := next((each for each in cutoffs if each > low), None):
                text, format = (
                    (f"{cutoff:%H:%M}", "H:mm")
                    if known[0] == "H"
                    else (f"{cutoff.date()}", "y-M-d")
                )
                choice = ROUND_CUTOFF if cutoff in cutoffs[:-1] else ODD_CUTOFF
                yield step(call("is_at_least", IT, call("date", text, format)), choice)
