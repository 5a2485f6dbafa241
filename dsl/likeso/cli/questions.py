"""Asks the person at the terminal what a row should give, and whether a review is right."""

import sys
from collections.abc import Sequence
from typing import Literal, NamedTuple

from likeso.cli.terminal import say
from likeso.language.messages import counted
from likeso.language.shown import shown, shown_row
from likeso.language.tree import Row, Value
from likeso.result import MOST_ANSWERS, Kind

HOW_TO_ANSWER = "Give a number or type the answer (=2 for the text 2). Enter alone stops asking."
HOW_TO_ANSWER_SEVERAL = "Give a number, or t to type each value. Enter alone stops asking."


class Reviewed(NamedTuple):
    """One row of a review."""

    kind: Kind
    inputs: Row
    """Its cells in the columns that matter."""
    outputs: Row
    is_exact: bool = True
    """False where the kind's size is reckoned from a sample."""


class Correction(NamedTuple):
    row: Row
    outputs: Row


def someone_to_ask() -> bool:
    return sys.stdin.isatty() and sys.stderr.isatty()


def show_cells(names: Sequence[str], row: Row) -> None:
    for name, cell in zip(names, row, strict=True):
        say(f"  {name}: {shown(cell)}")


def choose(outputs: Sequence[str], likely: Sequence[Row], *, explain: bool) -> Row | None:
    """One of the likely answers, or a typed one. `None` if the user wants no more questions."""
    nothing = (None,) * len(outputs)
    offered = dict.fromkeys(tuple(cell or None for cell in each) for each in likely)
    choices = list(dict.fromkeys([*list(offered)[:MOST_ANSWERS], nothing]))
    for place, choice in enumerate(choices, 1):
        say(f"  {place}) {'leave it empty' if choice == nothing else shown_row(choice)}")
    if explain:
        say(HOW_TO_ANSWER if len(outputs) == 1 else HOW_TO_ANSWER_SEVERAL)
    if not (reply := _read("> ")):
        return None
    if chosen := {str(place): each for place, each in enumerate(choices, 1)}.get(reply.strip()):
        return chosen
    return (_value(reply),) if len(outputs) == 1 else type_outputs(outputs, choices[0])


def type_outputs(outputs: Sequence[str], guess: Row | None = None) -> Row | None:
    """Each output in turn. `None` if the input ends, or with no guess if nothing is typed."""
    if guess:
        say("Enter keeps the value in brackets, and = alone is no value.")
    values = []
    for name, old in zip(outputs, guess or (None,) * len(outputs), strict=True):
        if (reply := _read(f"{name} [{shown(old)}]> " if guess else f"{name}> ")) is None:
            return None
        values.append(_value(reply) if reply else old)
    return tuple(values) if guess or any(values) else None


def agrees(question: str) -> bool:
    return (_read(f"{question} [y/N] ") or "").strip().lower() in ("y", "yes")


def review_lines(review: Sequence[Reviewed]) -> list[str]:
    if not review:
        return []
    lines = [f"To review, {counted(len(review), 'kind')} of row that no example shows:"]
    for place, (kind, inputs, outputs, is_exact) in enumerate(review, 1):
        lines.append(f"  {place}) {shown_row(inputs)} gives {shown_row(outputs)}")
        lines.append(
            f"     {'' if is_exact else 'about '}{counted(kind.size, 'row')}: {kind.difference}"
        )
    return lines


def ask_review(
    review: Sequence[Reviewed], outputs: Sequence[str], *, can_save: bool
) -> Correction | Literal["accepted", "saved"]:
    """`saved` means that the rows are right, and are to become examples."""
    say("\n".join(review_lines(review)))
    numbered = {str(place): each for place, each in enumerate(review, 1)}
    saving = ", s also saves them as examples," if can_save else ","
    while True:
        say(f"Enter accepts them all{saving} and a number corrects one.")
        reply = (_read("> ") or "").strip().lower()
        if reply in ("", "y", "yes"):
            return "accepted"
        if reply == "s" and can_save:
            return "saved"
        if (row := numbered.get(reply)) and (right := type_outputs(outputs, row.outputs)):
            return Correction(row.kind.row, right)


def _value(reply: str) -> Value:
    if reply == "=":
        return None
    return reply[1:] if reply[0] == "=" and reply[1:].isdecimal() else reply


def _read(prompt: str) -> str | None:
    """`None` at the end of input. Not `input`, whose prompt can go into the table on stdout."""
    say(prompt, end="")
    line = sys.stdin.readline()
    return line.rstrip("\r\n") if line else None
