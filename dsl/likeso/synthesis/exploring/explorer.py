"""What has been reached from the inputs so far, and how a rule is run to reach more.

To *expand* is to run one rule on one view. That is a unit of work, and so is asking the generator
about a view. Which rule is run next, and on what, is for `schedule` to say.
"""

from collections.abc import Iterator, Sequence
from typing import Any

from likeso.language.operators.rules import IT, RULES, Choice, Rule, Step, step
from likeso.synthesis.exploring.column_lists import lists_of_columns
from likeso.synthesis.exploring.goals import DEAREST, Goals
from likeso.synthesis.exploring.loops import EACH_ITEM, Learner, looped
from likeso.synthesis.exploring.nearness import Nearness, worthwhile_cuts
from likeso.synthesis.exploring.rulebook import held_by, proposed, rules_for, takes_second
from likeso.synthesis.generator import Generator
from likeso.synthesis.problem import Problem
from likeso.synthesis.terms import steps
from likeso.synthesis.terms.term import Term, behaviour
from likeso.synthesis.terms.view import Applied, Cut, View, columns, cuts

MOST_COLUMNS = 6
MOST_COLUMNS_IN_ALL = 60
MOST_SPANS = 24
"""That one expansion cuts."""
MOST_READINGS = 4
"""Of one span, where they differ on the other examples."""
MOST_SECONDS = 8
"""Views that are tried as a second argument."""
LOOP_WORK, SOLVING_WORK = 10, 3
"""What learning a loop's body counts as, and solving for constants."""
LOSS_OF_A_CUT = 0.25
"""The distance that a cut gains for each run of the output that it no longer holds."""

READS_A_REWRITE = step(IT, Choice("reads a rewrite", 3.0))
"""A reader is strict about signs and units, which a rewrite before it may have dropped."""
CUT = Rule("cut", (), lambda view: (), (str,))
SOLVE = Rule("solve", (), lambda view: (), (object,))
CLOSER, PICKER = "join", "item"
"""A list is only as near as the texts that it gives, so it is joined at once; and one that was
sorted or filtered has its items picked."""


class Explorer:
    def __init__(
        self,
        problem: Problem,
        generator: Generator,
        learn: Learner,
        goals: Goals | None,
        given: Sequence[Term] = (),
    ):
        """`learn` finds the bodies of loops. Without `goals`, it does not work back from the
        outputs. `given` are texts to copy from, beside the columns."""
        self.problem, self.generator, self.learn, self.goals = problem, generator, learn, goals
        self.nearness = Nearness(problem)
        self.views: dict[Any, View] = {}
        self.pieces: dict[tuple[Any, ...], View] = {}
        """Texts that the outputs hold, and that are no mere copy."""
        self.expanded: dict[tuple[View, Rule], list[View]] = {}
        self._readings: dict[tuple[View, int, int], list[View]] = {}
        self.work = 0
        self.findings = 0
        """How many pieces, and texts that are nearer than the inputs, have been found."""
        self.allows_gaps = False
        """Whether a view may lack a value on some examples."""
        self.nearest: float = self.nearness.of_the_inputs
        every = columns(problem)
        self.columns = [column for column in every if column.shown[0]]
        for column in self.columns:
            column.distance = self.nearest
            self.views.setdefault(behaviour(column.shown), column)
        self.roots = self._likeliest_columns()
        """Those that are explored. A quick search takes only a few."""
        for term in [*given, *lists_of_columns(problem, every)]:
            self._reach(term.values[: len(problem.examples)], term, None)

    def _likeliest_columns(self) -> list[View]:
        """Those that share the most with the output, and those with digits to compute from."""
        if len(self.columns) <= MOST_COLUMNS:
            return self.columns
        near = sorted(self.columns, key=lambda each: self.nearness.alone(each.shown[0]))
        numeric = [each for each in near if any(map(str.isdecimal, each.shown[0]))]
        return list(dict.fromkeys([*near[: MOST_COLUMNS // 2], *numeric, *near]))[:MOST_COLUMNS]

    def chances(self, view: View) -> dict[Rule, float]:
        """For each rule that takes the view, the chance that the right program uses it there."""
        if "chances" not in view.notes:
            self.work += 1
            held, without = held_by(view.shown), self.problem.without
            rules = [*rules_for("forward", held, without), *rules_for("loop", held, without)]
            if held is str:
                is_paired = view in self.columns and len(self.columns) > 1
                rules = [CUT, *(rule for rule in rules if is_paired or len(rule.types) == 1)]
            elif held is list:
                rules = [EACH_ITEM, *(rule for rule in rules if not _closes(rule))]
            elif self.goals and not _is_a_length(view):
                rules = [SOLVE, *rules]
            view.notes["chances"] = dict(
                zip(rules, self.generator.chances(view, rules), strict=True)
            )
        found: dict[Rule, float] = view.notes["chances"]
        return found

    def expand(self, view: View, rule: Rule) -> list[View]:
        """The new views that a rule leads to."""
        if (view, rule) not in self.expanded:
            self.work += 1
            self.expanded[view, rule] = reached = list[View]()
            found = self._cuts(view) if rule is CUT else self._steps(view, rule)
            reached += filter(None, found)
            for each in reached:
                each.chance = view.notes.get("chances", {}).get(rule, view.chance)
        return self.expanded[view, rule]

    def _cuts(self, view: View) -> Iterator[View | None]:
        """Each is found by one plain step. Other ways to the same span wait until it is of use."""
        whole = self.nearness.alone(view.shown[0])
        for each in worthwhile_cuts(view.shown[0]):
            spans = steps.locate(each, view.shown)
            values = tuple(steps.parts_at(view.shown, spans))
            if (
                values[0]
                and spans[0]
                and values not in self.views
                and self._has_values(values, view)
            ):
                way = Cut(view, *spans[0], view.cost + each.cost, choice=(view, CUT))
                loss = LOSS_OF_A_CUT * (self.nearness.alone(values[0]) - whole)
                yield self._register(values, way, view, view.distance + loss)

    def _parts(self, view: View, start: int, stop: int) -> list[View]:
        def fits(values: Sequence[str | None]) -> bool:
            return self._has_values(values, view)

        if (key := (view, start, stop)) not in self._readings:
            self._readings[key] = cuts(view, start, stop, fits, 0)[:MOST_READINGS]
        return self._readings[key]

    def _steps(self, view: View, rule: Rule) -> Iterator[View | None]:
        without, choice = self.problem.without, (view, rule)
        if rule is SOLVE and self.goals:
            self.work += SOLVING_WORK
            for last, texts in self.goals.solved(view):
                self._offer(texts, Applied(last, (view,), choice))
        elif rule in RULES["loop"]:
            for each in looped(view, rule, self._learn_body):
                yield self._apply(Applied(each, (view,), choice))
        elif len(rule.types) == 2:
            for other in self._seconds(view, rule):
                for each in proposed(rule, without, view, other):
                    yield self._apply(Applied(each, (view, other), choice))
        else:
            found: list[Step] = proposed(rule, without, view)
            spans = list(dict.fromkeys(each.span for each in found if each.span))[:MOST_SPANS]
            for each in found:
                parts = self._parts(view, *each.span) if each.span in spans else []
                for argument in parts if each.span else [view]:
                    yield self._apply(Applied(each, (argument,), choice))

    def _learn_body(self, problem: Problem) -> Any:
        self.work += LOOP_WORK
        return self.learn(problem)

    def _seconds(self, view: View, rule: Rule) -> list[View]:
        """Columns, and values that were read straight from a text. One of another type must come
        from another column: a date's own day is no amount to add to it."""
        found = [
            other
            for other in self.views.values()
            if takes_second(rule, type(other.shown[0]))
            and (other in self.columns or other.notes.get("is read"))
            and [each is None for each in other.shown] == [each is None for each in view.shown]
            and other is not view
            and (held_by(other.shown) is held_by(view.shown) or _column(other) is not _column(view))
        ]
        return sorted(found, key=lambda each: each.cost)[:MOST_SECONDS]

    def _apply(self, way: Applied) -> View | None:
        first = way.arguments[0]
        values = steps.run(way.step, *(each.shown for each in way.arguments))
        if tuple(values) == first.shown:
            return None
        if _is_rewritten(first) and not isinstance(values[0], str | list):
            way = way._replace(step=steps.then(way.step, READS_A_REWRITE))
        if not self._has_values(values, first):
            if isinstance(values[0], str):  # It may yet be a piece that some examples lack.
                self._offer(values, way)
            return None
        return self._reach(values, way, first)

    def _has_values(self, values: Sequence[Any], source: View) -> bool:
        """A blank cell may always give nothing."""
        if None not in values or values[0] is None:
            return values[0] is not None
        pairs = zip(values, source.shown, strict=False)
        return self.allows_gaps or all(value is not None or not given for value, given in pairs)

    def _reach(
        self, values: Sequence[Any], way: Applied | Term, source: View | None
    ) -> View | None:
        """Takes in what a step gave: as a piece if it is one, and as a view if it is new."""
        if (source and way.cost > DEAREST) or values[0] in (None, "", []):
            return None
        distance = source.distance if source else self.nearness.of_the_inputs
        if is_text := isinstance(values[0], str):
            self._offer(values, way)
            if behaviour(values) not in self.views:
                distance = self.nearness.with_the_inputs(values)
        view = self._register(values, way, source, distance)
        if view and isinstance(values[0], list):
            rules = rules_for("forward", list, self.problem.without)
            is_changed = source and isinstance(source.shown[0], list)
            for rule in (
                r for r in rules if _closes(r) or (is_changed and r.operators == (PICKER,))
            ):
                joined = self.expand(view, rule)
                view.distance = min([view.distance, *(each.distance for each in joined)])
                view.gain = self.nearness.of_the_inputs - view.distance
        elif view and not is_text:
            view.notes["is read"] = source and isinstance(source.shown[0], str)
            for last, texts in self.goals.met(view) if self.goals else ():
                self._offer(texts, Applied(last, (view,)))
        return view

    def _register(
        self, values: Sequence[Any], way: Applied | Cut | Term, source: View | None, distance: float
    ) -> View | None:
        key, arguments = behaviour(values), way.arguments if isinstance(way, Applied) else [source]
        depth = 1 + max(each.depth if each else 0 for each in arguments)
        if old := self.views.get(key):
            if old.depth >= depth:  # Then it cannot be among its own arguments.
                old.add(way)
            return None
        self.views[key] = view = View(self.problem, tuple(values), way.cost, [way], depth, distance)
        view.gain = self.nearness.of_the_inputs - distance
        self.findings += view.gain > 0
        self.nearest = min(self.nearest, distance)
        return view

    def _offer(self, texts: Sequence[str | None], way: Applied | Term) -> None:
        pairs = zip(texts, self.problem.outputs, strict=False)
        if texts[0] and all((text or "") in output for text, output in pairs):
            self.findings += 1
            if old := self.pieces.get(shown := tuple(texts)):
                old.add(way)
            else:
                self.pieces[shown] = View(self.problem, shown, way.cost, [way])


def _source(view: View) -> View | None:
    way = view.ways[0]
    return (
        None if isinstance(way, Term) else way.source if isinstance(way, Cut) else way.arguments[0]
    )


def _column(view: View) -> View:
    return _column(source) if (source := _source(view)) else view


def _is_rewritten(view: View) -> bool:
    """Whether it is a text that is no part of the one before it."""
    text, source = view.shown[0], _source(view)
    if not isinstance(text, str) or not source:
        return False
    return (
        not isinstance(source.shown[0], str) or text not in source.shown[0] or _is_rewritten(source)
    )


def _is_a_length(view: View) -> bool:
    """It grows with any count of the text's parts, so some scale or rounding would fit those."""
    way = view.ways[0]
    return isinstance(way, Applied) and "length" in way.step.tags


def _closes(rule: Rule) -> bool:
    return rule.operators[:1] == (CLOSER,) and rule not in RULES["loop"]
