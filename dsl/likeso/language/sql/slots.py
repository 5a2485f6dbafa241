"""What the markers in pieces of SQL stand for."""

from typing import Literal, NamedTuple

from likeso.language.sql.terms import MARKER

# Characters of a variable's or a step's name, and of the cast round a column, roughly.
_NAME_WIDTH = 10


class Slot(NamedTuple):
    kind: Literal["text", "regex", "column", "variable", "step"]
    value: str
    """The text, the regex or the column's name. For a step, its SQL."""
    name: str = ""
    """The word that a variable or a step is named for."""
    about: str = ""
    """What a step is, in English."""


class Slots:
    """A step holds only markers that are older than its own."""

    def __init__(self) -> None:
        self._slots: dict[str, Slot] = {}
        self._markers: dict[tuple[str, str], str] = {}
        self.columns: set[str] = set()

    def __getitem__(self, marker: str) -> Slot:
        return self._slots[marker]

    def steps(self) -> dict[str, Slot]:
        """By their markers, oldest first."""
        return {marker: slot for marker, slot in self._slots.items() if slot.kind == "step"}

    def marker(self, slot: Slot) -> str:
        """Each variable is a new one. Anything else is one with all that have its value."""
        marker = f"‹{len(self._slots)}›"
        if slot.kind != "variable":
            value = self._with_variables_counted(slot.value) if slot.kind == "step" else slot.value
            marker = self._markers.setdefault((slot.kind, value), marker)
        self._slots.setdefault(marker, slot)
        if slot.kind == "column":
            self.columns.add(slot.value)
        return marker

    def _with_variables_counted(self, sql: str) -> str:
        """The same for two pieces that differ only in what they call their variables."""
        variables = (each for each in MARKER.findall(sql) if self[each].kind == "variable")
        counted = {each: f"‹v{index}›" for index, each in enumerate(dict.fromkeys(variables))}
        return MARKER.sub(lambda found: counted.get(found[0], found[0]), sql)

    def width(self, sql: str) -> int:
        """About how many characters it takes when it is spelled out."""
        slots = [self[each] for each in MARKER.findall(sql)]
        names = sum(slot.kind not in ("text", "regex") for slot in slots)
        values = sum(len(f"'{slot.value}'") for slot in slots if slot.kind != "step")
        return len(MARKER.sub("", sql)) + names * _NAME_WIDTH + values
