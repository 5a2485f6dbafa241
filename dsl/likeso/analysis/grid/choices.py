"""The programs that the grid offers in place of the present ones."""

from collections.abc import Iterator
from typing import NamedTuple

from likeso.analysis.analysed_transform import AnalysedTransform
from likeso.analysis.grid.history import program_of
from likeso.analysis.grid.plan import Change
from likeso.analysis.grid.tables import Place, Table
from likeso.analysis.jobs.report import Alternative


class Offer(NamedTuple):
    analysed: AnalysedTransform
    output: int
    alternative: Alternative
    is_needed: bool
    """The written program fails an example, and this is the best one that does not."""

    @property
    def view(self) -> str:
        """It names the program itself, so that it can never come to mean another."""
        return f"{self.analysed.transform.name}/{self.output}/{self.alternative.program}"

    @property
    def change(self) -> Change:
        new = self.alternative.program
        return Change(new.parameters, program_of(self.analysed, self.output), new)


def offers(table: Table, place: Place) -> list[Offer]:
    """The first repair that the table needs, then the alternatives for the output at a place."""
    every = (
        offer
        for analysed in table.transforms
        for output in range(len(analysed.outputs))
        for offer in _offers(analysed, output)
    )
    needed = next((offer for offer in every if offer.is_needed), None)
    own = [offer for offer in _offers(*table.attended(place)) if not offer.is_needed]
    return [needed, *own] if needed else own


def _offers(analysed: AnalysedTransform, output: int) -> Iterator[Offer]:
    present = program_of(analysed, output)
    if present is None or analysed.programs is None:
        return
    known, wanted = analysed.outputs[output], analysed.transform.by_output[output].examples
    fails = any(got.value != each.output for got, each in zip(known.examples, wanted, strict=False))
    for index, alternative in enumerate(known.alternatives):
        if alternative.program != present:
            yield Offer(analysed, output, alternative, is_needed=fails and index == 0)
