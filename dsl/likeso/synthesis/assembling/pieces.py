"""The views that could write each part of the lead's output: copies, computed texts, constants."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import NamedTuple

from likeso.language import tree
from likeso.language.characters import kinds
from likeso.language.operators.rules import IT, Choice, step
from likeso.language.operators.text.spacing import FILLS
from likeso.synthesis.assembling.alignment import (
    MOST_PLACES,
    Alignment,
    Copy,
    Priced,
    edges_of,
    folded,
)
from likeso.synthesis.candidates import PIECE_COST
from likeso.synthesis.exploring.explorer import Explorer
from likeso.synthesis.exploring.rulebook import proposed, rules_for
from likeso.synthesis.problem import Problem
from likeso.synthesis.terms import steps
from likeso.synthesis.terms.term import Term
from likeso.synthesis.terms.view import Applied, Cut, View, cuts

RUN_COST = 2.5
"""What one more run of an output costs, against a rewrite that saves it."""
ODD_CUT = 1.2
"""For each end of a copy that cuts a word or takes a space along."""
LITTLE_WASTE = 1.5
"""A span with less is among the best ways to spell the output."""
OPTIONAL = Choice("optional", 3.0)
DEAREST_OPTIONAL = 3.5
VANISHING = 2.5
"""For a piece that is empty on some example, with nothing to say so."""
LONGEST_AFFIX = 3
FEWEST_UNROLLED = 3
NO_WASTE = 1e-6
# An effort's slack and spans are multiplied by these where further examples weed out what is tried.
MORE_SLACK, MORE_SPANS = 1.5, 2
NEEDED_SPANS = 4
"""Up to this many times an effort's spans are kept, if they waste nothing."""
COMPUTED_SLACK = 2
"""A computed piece gets this many times the slack: it is there already, and costs no more work."""


class Effort(NamedTuple):
    work: int
    """Expansions, beyond those of the efforts before it."""
    unlikely: float
    """A rule with less chance is not drawn."""
    slack: float
    """The most waste that a span may have."""
    spans: int
    rewrites: int
    """How many texts are copied from that bring the outputs nearer."""
    guesses: int
    """And how many that do not."""
    depth: int
    """See `Selection.gather`."""


class Placed(NamedTuple):
    """A view, and the span of the lead's output that it writes."""

    start: int
    stop: int
    view: View
    extra: float
    """What it costs to use there, beyond its own cost."""
    computed: bool = False
    constant: bool = False


class Pieces:
    def __init__(self, explorer: Explorer, effort: Effort) -> None:
        self.explorer, self.effort, self.problem = explorer, effort, explorer.problem
        self.output = self.problem.outputs[0]
        self._folded = [folded(output) for output in self.problem.outputs]
        whole = (
            v
            for v in explorer.pieces.values()
            if explorer.allows_gaps or None not in v.shown or _is_blank_somewhere(self.problem)
        )
        computed = [each for view in whole for each in self._computed(view)]
        priced = [Priced(each.start, each.stop, each.view.cost + each.extra) for each in computed]
        sources = [*explorer.columns, *self._rewrites()]
        self.alignment = aligned = Alignment(self.problem, sources, priced, effort.depth > 2)
        is_alone = len(self.problem.examples) == 1
        slack = effort.slack * (1 if is_alone else MORE_SLACK)
        wastes = sorted(((aligned.waste(c), c) for c in aligned.copies), key=lambda pair: pair[0])
        needed, most_needed = (
            sum(waste < NO_WASTE for waste, _ in wastes),
            NEEDED_SPANS * effort.spans,
        )
        has_all_columns = effort.depth < 2 or len(explorer.roots) == len(explorer.columns)
        self.complete = needed <= most_needed and has_all_columns
        most = max(effort.spans * (1 if is_alone else MORE_SPANS), min(needed, most_needed))
        self._copies = [(waste, copy) for waste, copy in wastes[:most] if waste <= slack]
        kept = [
            at for at, span in enumerate(priced) if aligned.waste(span) <= COMPUTED_SLACK * slack
        ]
        self._computed_kept = [computed[at]._replace(computed=True) for at in kept]
        self._between: list[Copy | Priced] = [
            *(priced[at] for at in kept),
            *(copy for _, copy in self._copies),
        ]
        self._copied: dict[tuple[Copy, bool], list[Placed]] = {}
        self.is_hasty = False
        """Whether only the best spans are tried, and only by their cheapest selections."""
        self._constants = aligned.constants(self._between)

    @property
    def is_repetitive(self) -> bool:
        """Whether the best way to spell the output takes so many pieces that it may be a loop."""
        best = [span for span in self._between if self.alignment.waste(span) < NO_WASTE]
        return len({span.start for span in best}) >= FEWEST_UNROLLED

    def _computed(self, view: View) -> Iterator[Placed]:
        """A short text counts only where it stands as whole tokens."""
        text, found = view.shown[0], kinds(self.output).replace("A", "a")
        start = self.output.find(text)
        for _ in range(MOST_PLACES):
            stop = start + len(text)
            inside = sum(found[at - 1 : at + 1] in ("aa", "99") for at in (start, stop) if at)
            if start < 0:
                return
            if (not inside or len(text) > 1) and (text == self.output or text.strip(" ,.-")):
                yield Placed(start, stop, view, PIECE_COST + ODD_CUT * inside * (len(text) < 4))
            start = self.output.find(text, start + 1)

    def _rewrites(self) -> list[View]:
        """Texts that bring the outputs nearer, and then some that make the examples more alike."""
        base = self.explorer.nearness.of_the_inputs
        texts = [
            view
            for view in self.explorer.views.values()
            if view.depth and isinstance(view.shown[0], str) and not isinstance(view.ways[0], Cut)
        ]
        gains = {view: RUN_COST * (base - view.distance) - view.cost for view in texts}
        nearer = sorted((v for v in texts if v.distance < base), key=lambda view: -gains[view])
        nearer = [view for view in nearer if gains[view] > gains[nearer[0]] - 2 * RUN_COST]
        simple = [view for view in texts if view.distance < base and view.depth == 1]
        simple.sort(key=lambda view: -gains[view])
        nearer = list(dict.fromkeys([*nearer[: self.effort.rewrites - 1], *simple[:1]]))
        if not self.effort.guesses:
            return nearer
        alone = self.explorer.nearness.alone
        least = min((alone(column.shown[0]) for column in self.explorer.columns), default=0)
        rest = [v for v in texts if v.distance >= base and alone(v.shown[0]) <= least + 2]
        rest.sort(key=lambda view: view.cost + len(set(map(kinds, view.values))))
        return list(dict.fromkeys(nearer + simple[:3])) + rest[: self.effort.guesses]

    def starting(self, offset: int) -> Iterator[Placed]:
        """Copies are worked out only once the graph comes near them."""
        found = list(self._computed_kept)
        for waste, copy in self._copies:
            if self.is_hasty and waste > LITTLE_WASTE:
                break
            if copy.start == offset or self._may_reach_back(offset, copy, waste):
                found += self._copied_pieces(copy, waste)
        for piece in found:
            if piece.start == offset and None not in piece.view.shown:
                vanishes = "" in piece.view.shown and piece.view.cost > 0
                yield piece._replace(extra=piece.extra + VANISHING * vanishes)
            if offset <= piece.start <= offset + LONGEST_AFFIX and _may_be_optional(piece.view):
                yield from self._optional(piece, offset)
        for start, stop, cost in self._constants:
            if start == offset:
                yield Placed(
                    start, stop, self._constant(self.output[start:stop]), cost, constant=True
                )

    def _may_reach_back(self, offset: int, copy: Copy, waste: float) -> bool:
        """By its padding, or by marks that come and go with it."""
        gap = self.output[offset : copy.start]
        is_padding = len(set(gap)) == 1 and gap[0] in FILLS
        is_affix = 0 < len(gap) <= LONGEST_AFFIX and not any(map(str.isalnum, gap))
        return (is_padding and waste < LITTLE_WASTE) or (is_affix and self._has_gaps(copy.source))

    def _has_gaps(self, source: View) -> bool:
        return self.explorer.allows_gaps or not all(source.shown)

    def _copied_pieces(self, copy: Copy, waste: float) -> list[Placed]:
        if (key := (copy, self.is_hasty)) not in self._copied:
            start, stop, _, source, offset = copy
            depth = self.effort.depth if waste < LITTLE_WASTE else 1
            fits = partial(self._fits, copy)
            parts = cuts(source, offset, offset + stop - start, fits, depth, not self.is_hasty)
            extra = PIECE_COST + ODD_CUT * self._odd_cuts(copy)
            self._copied[key] = [
                Placed(*span, view, extra)
                for part in parts
                for view in self._finished(part, waste < LITTLE_WASTE)
                if (span := self._span_round(view.shown[0], start, stop))
            ]
        return self._copied[key]

    def _fits(self, copy: Copy, values: Sequence[str | None]) -> bool:
        """Whether each other output has its value, in some case; at its end, if the lead does."""
        for at in range(1, len(self._folded)):
            if (value := values[at]) is None:
                if copy.source.shown[at] and not self.explorer.allows_gaps:
                    return False
                continue
            value, output = folded(value), self._folded[at]
            if (start := output.find(value)) < 0:
                return False
            if value and not copy.start and output[:start].strip(FILLS):
                return False
            if (
                value
                and copy.stop == len(self.output)
                and output[output.rfind(value) + len(value) :].strip(FILLS)
            ):
                return False
        return True

    def _odd_cuts(self, copy: Copy) -> int:
        start, stop, _, source, offset = copy
        wanted, edges, own = self.output[start:stop], edges_of(source), self.alignment.edges
        return (
            (offset not in edges)
            + (offset + len(wanted) not in edges and len(wanted) > 1)
            + (start not in own and stop not in own)
            + (start > 0 and wanted[0].isspace())
            + (stop < len(self.output) and wanted[-1].isspace())
        )

    def _finished(self, part: View, thorough: bool) -> list[View]:
        """The part, and what each finisher in turn makes of it."""
        found, without = [part], self.problem.without
        for rule in rules_for("finisher", str, without)[: None if thorough else 1]:
            for view in list(found):
                for each in proposed(rule, without, view):
                    shown, way = (
                        tuple(steps.run(each, view.shown)),
                        Applied(each, (view,), None, True),
                    )
                    found.append(View(self.problem, shown, way.cost, [way]))
        return found

    def _span_round(self, text: str | None, start: int, stop: int) -> tuple[int, int] | None:
        """Where a text stands in the output, if it covers this span."""
        at = self.output.find(text, max(stop - len(text), 0), start + len(text)) if text else -1
        return (at, at + len(text or "")) if at >= 0 else None

    def _optional(self, piece: Placed, offset: int) -> Iterator[Placed]:
        """A piece that some examples lack, with the marks on each side that go when it does."""
        before = self.output[offset : piece.start]
        fails = None in piece.view.shown and piece.view.cost > 0
        for stop in range(piece.stop, min(piece.stop + LONGEST_AFFIX, len(self.output)) + 1):
            after = self.output[piece.stop : stop]
            if any(map(str.isalnum, before + after)) or not (
                before or after or None in piece.view.shown
            ):
                continue
            parts = tuple(
                each for each in (tree.Text(before), IT, tree.Text(after)) if each != _EMPTY
            )
            whole = tree.Concat(parts) if parts[1:] else IT
            wrapped = (
                tree.Fallback((whole, _EMPTY))
                if fails
                else tree.If(tree.call("is_blank", IT), _EMPTY, whole)
            )
            way = Applied(step(wrapped, OPTIONAL), (piece.view,))
            shown = tuple(steps.run(way.step, piece.view.shown))
            yield Placed(offset, stop, View(self.problem, shown, way.cost, [way]), piece.extra)

    def _constant(self, text: str) -> View:
        term = Term([text] * len(self.problem.rows), 0.0, ("constant",), partial(tree.Text, text))
        return View(self.problem, (text,) * len(self.problem.examples), 0.0, [term])


_EMPTY = tree.Text("")


def _may_be_optional(view: View) -> bool:
    return not all(view.shown) and view.cost <= DEAREST_OPTIONAL


def _is_blank_somewhere(problem: Problem) -> bool:
    return not all(all(example.inputs) for example in problem.examples)
