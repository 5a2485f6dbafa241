"""What a message says of examples that no program fits."""

from collections.abc import Mapping, Sequence

from likeso.language.shown import shown
from likeso.language.tree import Example
from likeso.result import Obstacle


def why_no_program(
    obstacle: Obstacle | None, examples: Sequence[Example], places: Mapping[Example, str]
) -> str:
    """`examples` are those that were learned from, and `places` says where each stands."""
    where = " and ".join(places[examples[at]] for at in obstacle.examples) if obstacle else ""
    if obstacle and obstacle.kind == "conflict":
        return f"The outputs in {where} differ, but their inputs are the same. Correct one."
    advice = f"The one in {where} is the obstacle." if where else "Try with fewer of them."
    remark = suspicion(obstacle, examples, places) or advice
    return f"No program was found that gives all the examples. {remark}"


def suspicion(
    obstacle: Obstacle | None, examples: Sequence[Example], places: Mapping[Example, str]
) -> str | None:
    """Names an example that looks like a slip."""
    if not (obstacle and obstacle.examples):
        return None
    blamed = examples[obstacle.examples[0]]
    if obstacle.kind == "typo":
        return (
            f"Is {shown(blamed.output)} in {places[blamed]} a typo? "
            f"The others suggest {shown(obstacle.expected)}."
        )
    if obstacle.kind == "nowhere" and obstacle.span:
        part = (blamed.output or "")[obstacle.span.start : obstacle.span.end]
        return f"{shown(part)} in {places[blamed]} is not in the input."
    return None
