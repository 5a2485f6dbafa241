"""RE2 cannot look round a match. Often it can take the context in, and the SQL leaves it out."""

from typing import NamedTuple

from likeso.language.sql.regexes.automaton import Automaton
from likeso.language.sql.regexes.parsing import Anchor, Characters, Group, Node, walk


class InContext(NamedTuple):
    behind: tuple[Node, ...]
    match: tuple[Node, ...]
    ahead: tuple[Node, ...]


def in_context(core: Group, *, once: bool) -> InContext | None:
    """The regex cut into three, if it starts by looking behind or ends by looking ahead.

    What is taken in is no longer there for the next match. So unless only one match counts,
    no character may be able to stand in two of the parts.
    """
    if len(core.options) > 1 or core.opener != "(?:":
        return None
    [nodes] = core.options
    behind = _looked_at(nodes[:1], "(?<=")
    ahead = _looked_at(nodes[-1:], "(?=")
    if not (behind or ahead):
        return None
    parts = InContext(behind, nodes[bool(behind) : len(nodes) - bool(ahead)], ahead)
    if once or (nodes[0] == Anchor("^") and not behind):
        return parts
    sets = [{each for node in part for each in walk(node)} for part in parts]
    overlaps = (
        sum(not kind.isdisjoint(each) for each in sets) > 1 for kind in Automaton(core).kinds
    )
    return None if any(overlaps) else parts


def _looked_at(nodes: tuple[Node, ...], opener: str) -> tuple[Node, ...]:
    """Only single characters in a row, so that their number is their width."""
    match nodes:
        case [Group(options=[option]) as look] if look.opener == opener:
            return option if all(isinstance(each, Characters) for each in option) else ()
    return ()
