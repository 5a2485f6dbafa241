"""At a terminal, `likeso fill` shows its work and asks about the rows in doubt."""

import sys
from collections.abc import Sequence
from itertools import islice

from likeso.cli.terminal import preview, say
from likeso.filling.typed_column import Filling, NothingFits
from likeso.filling.wording import shown
from likeso.language.messages import counted
from likeso.language.tree import Row, Value

PREVIEW_ROWS = 5
_HOW = "Give a number or type the answer (=2 for the text 2). Enter alone stops asking."


def someone_to_ask() -> bool:
    return sys.stdin.isatty() and sys.stderr.isatty()


def settle(filling: Filling, column: str) -> Filling:
    """Asks until no row is in doubt, or the user stops."""
    if not filling.typed:
        number, row = next(iter(filling.rows.items()))
        say(f"No cell of {shown(column)} is typed in yet. What is it in row {number}?")
        _show_inputs(filling.names, row)
        if not (first := _read("> ")):
            return filling
        filling = filling.answered(number, first)
    _show_preview(filling, column)
    start = filling
    while question := filling.question():
        number, likely = question
        choices = list(dict.fromkeys([*(each or None for each in likely), None]))
        say(f"{counted(len(filling.doubtful), 'row')} in doubt. What is {column} in row {number}?")
        names = [filling.names[index] for index in filling.columns]
        _show_inputs(names, filling.narrowed(filling.rows[number]))
        for place, choice in enumerate(choices, 1):
            say(f"  {place}) {shown(choice) if choice else 'leave it empty'}")
        if filling is start:
            say(_HOW)
        if not (reply := _read("> ")):
            break
        numbered = {str(place): choice for place, choice in enumerate(choices, 1)}
        filling = _take(filling, number, numbered.get(reply.strip(), _typed(reply)))
    if filling is not start:
        _show_preview(filling, column)
    return filling


def _typed(reply: str) -> str:
    return reply[1:] if reply[0] == "=" and reply[1:].isdecimal() else reply


def _take(filling: Filling, number: int, answer: Value) -> Filling:
    further = filling.answered(number, answer)
    try:
        further.question()
    except NothingFits as error:
        say(str(error))
        if _read("Keep it for this row alone? [y/N] ").strip().lower() in ("y", "yes"):
            return filling.answered(number, answer, as_example=False)
        return filling
    return further


def _read(prompt: str) -> str:
    """Not `input`, whose prompt can go to standard output, and so into the table."""
    print(prompt, end="", file=sys.stderr, flush=True)
    return sys.stdin.readline().rstrip("\r\n")


def _show_inputs(names: Sequence[str], row: Row) -> None:
    for name, cell in zip(names, row, strict=True):
        say(f"  {name}: {shown(cell)}")


def _show_preview(filling: Filling, column: str) -> None:
    doubtful = set(filling.doubtful)
    sure = (number for number in filling.guesses if number not in doubtful)
    numbers = sorted([*islice(sure, PREVIEW_ROWS), *filling.doubtful[:PREVIEW_ROWS]])
    rows = [
        [
            str(number),
            *map(shown, (*filling.narrowed(filling.rows[number]), filling.guesses[number])),
            "in doubt" if number in doubtful else "",
        ]
        for number in numbers
    ]
    if rows:
        preview(["row", *(filling.names[index] for index in filling.columns), column, ""], rows)
