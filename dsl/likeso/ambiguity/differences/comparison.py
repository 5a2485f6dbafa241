"""Compares rows with the examples along a program.

The program is run step by step, and each step says by its types and by what it does what to
compare: the surroundings of a part that it takes, the words in a text that it reads, the sign of a
number. So a new operator needs nothing added.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from decimal import Decimal
from itertools import compress
from operator import eq

from likeso.ambiguity.differences import traits
from likeso.ambiguity.differences.aspects import Aspect, Place, Plain, Trait, plural
from likeso.ambiguity.differences.evaluation import Evaluated, columns_read, steps
from likeso.ambiguity.differences.survey import Survey
from likeso.ambiguity.differences.texts import compare_sides, compare_texts
from likeso.language import tree
from likeso.language.evaluate import argument
from likeso.language.operators import CLASSES, OPERATORS, Pattern
from likeso.language.program import Program
from likeso.language.tree import Row

# A column that is not read, and has more values than this, is no class that a rule could go by.
MOST_CLASSES = 12
# Each comparison is a pass over the rows, so a long hand-written program is followed only so far.
MOST_DIFFERENCES = 400
_TIMES = [Plain("no"), Plain("just one of its"), Plain("several")]


class Comparison(Survey):
    """`rows` start with the examples'."""

    def __init__(
        self, program: Program, rows: Sequence[Row], examples: int, weights: Sequence[int]
    ) -> None:
        super().__init__(examples, weights)
        self.program, self.rows = program, rows
        self.support = [examples] * len(rows)
        """For each row, how many examples go its way through the program."""
        self.copies_whole = False
        """Whether a whole column is copied, so that the output is as free as that column."""
        self.encloses = False
        """Whether a part that is taken has quotes or brackets round it."""
        self.halfway = set[int]()
        """For each limit that the examples leave open, the row that would narrow it most."""
        self.least_changed = examples
        """The fewest examples that a step on a text or a list changes."""
        self._ways = [0] * len(rows)
        self._branches = 0
        self._root = steps(program, rows)
        self._follow(self._root, Place.OUTPUT)
        self._compare_rows()

    def _follow(self, step: Evaluated, place: Place | None) -> None:
        """`place` is what becomes of the step's value; `None` if only a part of it is taken."""
        if len(self.differences) > MOST_DIFFERENCES:
            return
        match step.expr:
            case tree.If() | tree.Fallback():
                self._branch(step)
                for part in step.parts:
                    self._follow(part, place)
            case tree.Let() | tree.Each():
                self._follow(step.parts[0], None)
                self._follow(step.parts[1], place)
            case tree.Concat() | tree.Items():
                for part in step.parts:
                    self._follow(part, Place.TAKEN if place is Place.OUTPUT else place)
            case tree.Call():
                self._call(step, step.expr, place)
            case tree.Name(name) if place in (Place.OUTPUT, Place.TAKEN):
                if name in self.program.parameters:
                    self.copies_whole = True
                elif place is Place.TAKEN:
                    self._compare_values(step, place)
            case tree.Name():
                self._compare_values(step, place)

    def _branch(self, step: Evaluated) -> None:
        for part in step.parts:
            self._branches += 1
            for owner in part.owners:
                self._ways[owner] |= 1 << self._branches
        match step.expr:
            case tree.If(tree.Call("is_above" | "is_at_least", (_, tree.Number(limit)))):
                for number in step.asked:
                    self._compare_with_limit(step, number, limit)

    def _compare_with_limit(self, choice: Evaluated, number: Evaluated, limit: Decimal) -> None:
        """Any limit between the nearest examples on its two sides would fit them as well."""
        seen, taken = self.of(number.owners, number.values, number.values), choice.parts[0].owners
        above = [value for value in seen.shown if seen.rows[value][0] in taken]
        below = [value for value in seen.shown if value not in above]
        if above and below:
            low, high = max(below), min(above)
            between = [low < value < high or None for value in seen.unshown]
            seen.note(Aspect(Trait.NEAR, Place.READ), between, len(seen.shown), str(limit))
            if open_to_doubt := sorted(compress(seen.unshown, between)):
                self.halfway.add(seen.rows[open_to_doubt[len(open_to_doubt) // 2]][0])

    def _call(self, step: Evaluated, call: tree.Call, place: Place | None) -> None:
        self._compare_values(step, place)
        if not step.parts:
            return
        given, *others = step.parts
        shown = [
            (text, value)
            for owner, text, value in zip(step.owners, given.values, step.values, strict=True)
            if owner < self.examples and value is not None
        ]
        from_text = bool(shown) and all(isinstance(text, str) for text, _ in shown)
        to_text = all(isinstance(value, str) for _, value in shown)
        to_list = all(isinstance(value, list) for _, value in shown)
        takes = from_text and to_text and all(value in text for text, value in shown)
        if takes and compare_sides(self, step.owners, given.values, step.values):
            self.encloses = True
        if from_text:
            self._count_patterns(given, call, exactly=takes)
        if from_text and to_text:
            changes = self.of(step.owners, map(eq, given.values, step.values))
            changes.compare(Aspect(Trait.CHANGE, Place.REWRITTEN), _change)
        self.least_changed = min(self.least_changed, sum(text != value for text, value in shown))
        use = Place.REWRITTEN if to_text or to_list else Place.READ
        self._follow(given, None if takes else use)
        for other in others:
            self._follow(other, use)

    def _count_patterns(self, text: Evaluated, call: tree.Call, exactly: bool) -> None:
        """A step that counts its way to a part goes wrong where there is more or less to count."""
        for name, pattern in dict(_patterns(call)).items():
            counts = [each and _count(pattern, each) for each in text.values]
            seen = self.of(text.owners, [None if n == "" else n for n in counts])
            if not exactly:
                seen.compare(Aspect(Trait.COUNT, Place.REWRITTEN), _times, name)
            elif seen.shown:
                least, most, variety = min(seen.shown), max(seen.shown), len(seen.shown)
                more = [n > most or None for n in seen.unshown]
                fewer = [n < least or None for n in seen.unshown]
                seen.note(Aspect(Trait.MORE, Place.BESIDE), more, variety, name)
                seen.note(Aspect(Trait.FEWER, Place.BESIDE), fewer, variety, name)

    def _compare_values(self, step: Evaluated, place: Place | None) -> None:
        sample = next((value for value in step.values if value is not None), None)
        if isinstance(sample, str) and place not in (None, Place.OUTPUT):
            compare_texts(self, place or Place.TAKEN, step.owners, step.values)
        for trait, of in traits.of_value(sample).items():
            keys = [None if value is None else of(value) for value in step.values]
            seen = self.of(step.owners, keys, step.values)
            seen.compare(Aspect(trait, Place.READ), _itself)

    def _compare_rows(self) -> None:
        """A row is compared with the examples that go the same way through the program."""
        ways = defaultdict[int, list[int]](list)
        for owner, way in enumerate(self._ways):
            ways[way].append(owner)
        self.of(range(len(self.rows)), self._ways).compare(Aspect(Trait.WAY, Place.READ), _itself)
        read = columns_read(self.program)
        for owners in ways.values():
            support = sum(owner < self.examples for owner in owners)
            for owner in owners:
                self.support[owner] = support
            if not 0 < support < len(owners):
                continue
            compare_texts(self, Place.OUTPUT, owners, [self._root.values[at] for at in owners])
            for column in range(len(self.program.parameters)):
                self._compare_column(column, owners, support, column in read)

    def _compare_column(self, column: int, owners: list[int], shown: int, is_read: bool) -> None:
        name, cells = self.program.parameters[column], [self.rows[at][column] for at in owners]
        filled = [bool(cell) and not (cell or "").isspace() for cell in cells]
        if not any(filled[:shown]):
            place = Place.READ if is_read else Place.INPUT
            self.of(owners, filled).compare(Aspect(Trait.FILLED, place), _itself, name)
        elif is_read:
            self.of(owners, filled).compare(Aspect(Trait.BLANK, Place.READ), _itself, name)
            compare_texts(self, Place.INPUT, owners, cells)
        elif len(set(cells[:shown])) == 1 and len(set(cells)) <= min(MOST_CLASSES, len(cells) / 2):
            self.of(owners, cells).compare(Aspect(Trait.OTHER_CELL, Place.INPUT), _itself, name)


def _patterns(call: tree.Call) -> Iterator[tuple[str, Pattern]]:
    """The constant patterns that a call looks for, also inside its positions."""
    for index, given in enumerate(call.arguments):
        is_class = isinstance(given, tree.Name) and given.name in CLASSES
        if OPERATORS[call.operator].parameter(index).annotation is Pattern:
            if is_class or isinstance(given, tree.Text | tree.Regex):
                yield plural(given), argument(call, index, ())(())
        elif index and isinstance(given, tree.Call):
            yield from _patterns(given)


def _count(pattern: Pattern, text: str) -> int:
    return text.count(pattern.literal) if pattern.literal else len(pattern.spans(text))


def _times(count: int) -> str:
    return _TIMES[min(count, len(_TIMES) - 1)]


def _change(same: bool) -> str:
    return Plain("does not change" if same else "changes")


def _itself(key: object) -> object:
    return key
