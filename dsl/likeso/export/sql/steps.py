"""Decides which steps are computed ahead under a name, and which are written where used."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from likeso.export.sql.spelling import spelled, step_names
from likeso.language.sql import Sql
from likeso.language.sql.slots import Slots
from likeso.language.sql.terms import MARKER, Dialect

# A value of more characters than this is easier to read by itself, even if it is used once.
_LONGEST_PART = 160
# A step is worth its lines if it saves more characters than this, which one short call has.
_PRICE_OF_A_STEP = 55


class Step(NamedTuple):
    name: str
    about: str
    sql: str


class Plan(NamedTuple):
    """Expressions and the steps that they use, each spelled out on one line."""

    dialect: Dialect
    stages: list[list[Step]]
    """A step uses only those of earlier stages."""
    results: list[str]


def planned(results: Sequence[str], dialect: Dialect, slots: Slots, holder: str = "") -> Plan:
    """For expressions written with these slots. Steps are read as fields of `holder`, if given."""
    sql = Sql(dialect, slots=slots)
    kept, results = _kept(results, sql)
    depths: dict[str, int] = {}
    for marker, value in kept.items():
        depths[marker] = 1 + max((depths.get(each, 0) for each in MARKER.findall(value)), default=0)
    names = step_names(sorted(kept, key=depths.__getitem__), sql)
    uses = {marker: f"{holder}.{name}" if holder else name for marker, name in names.items()}
    stages: list[list[Step]] = [[] for _ in set(depths.values())]
    for marker, name in names.items():
        step = Step(name, slots[marker].about, spelled(kept[marker], sql, uses))
        stages[depths[marker] - 1].append(step)
    return Plan(dialect, stages, [spelled(each, sql, uses) for each in results])


def _kept(results: Sequence[str], sql: Sql) -> tuple[dict[str, str], list[str]]:
    """The steps that are worth a name, and the results, with all other steps pasted in."""
    steps = sql.slots.steps()
    uses = Counter(marker for each in results for marker in MARKER.findall(each))
    for marker in reversed(steps):
        if uses[marker]:
            uses.update(MARKER.findall(steps[marker].value))
    kept: dict[str, str] = {}
    short: dict[str, str] = {}

    def filled(body: str) -> str:
        for marker in dict.fromkeys(MARKER.findall(body)):
            if marker in short:
                body = sql.pasted(marker, short[marker], body)
        return body

    for marker in filter(uses.get, steps):
        value = filled(steps[marker].value)
        is_long = sql.slots.width(value) > _LONGEST_PART
        is_a_whole_result = uses[marker] == 1 and marker in results
        is_repeated = sql.is_worth_a_name(value, uses[marker], _PRICE_OF_A_STEP)
        is_kept = (is_long or is_repeated) and not is_a_whole_result
        (kept if is_kept else short)[marker] = value
    results = [filled(each) for each in results]
    if sum(uses[marker] for marker in kept) == 1:  # One step, used once, is not worth a subquery.
        short, kept = kept, {}
    return kept, [filled(each) for each in results]
