"""Reads benchmark tasks from a JSON Lines file or a checkout of prose-benchmarks."""

import json
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from likeso.errors import LikesoError
from likeso.language.tree import Example, Row, Value

# A few of prose-benchmarks' tasks have thousands of rows, which would decide the timings.
MAX_CHECKOUT_ROWS = 100
MOST_EXAMPLES = 5


@dataclass(frozen=True)
class Task:
    name: str
    rows: tuple[Example, ...]
    """Distinct by input."""
    features: tuple[str, ...] = ()
    most: int = MOST_EXAMPLES
    """The examples that a run may use."""


def read_tasks(path: str | Path) -> list[Task]:
    path = Path(path)
    tasks = list(_read_checkout(path) if path.is_dir() else _read_lines(path))
    if not tasks:
        raise LikesoError(
            f"{path} holds no tasks: give a .jsonl file or a checkout of prose-benchmarks"
        )
    return tasks


def _read_lines(path: Path) -> Iterator[Task]:
    with _reading(path):
        lines = path.read_text(encoding="utf-8-sig").split("\n")
    for number, line in enumerate(lines, 1):
        if line.strip():
            with _reading(f"{path}, line {number}"):
                task = json.loads(line)
                rows = _distinct((row["inputs"], row["output"]) for row in task["rows"])
                features, most = task.get("features") or (), task.get("most") or MOST_EXAMPLES
                yield Task(task["name"], rows, tuple(features), int(most))


def _read_checkout(path: Path) -> Iterator[Task]:
    for spec in sorted(path.glob("Transformation.Text/*/spec.json")):
        with _reading(spec.parent):
            examples = json.loads(spec.read_bytes())["Examples"]
            features = json.loads(spec.with_name("meta.json").read_bytes())["Features"]
            rows = _distinct((row["Input"], row["Output"]) for row in examples)
            yield Task(spec.parent.name, rows[:MAX_CHECKOUT_ROWS], tuple(features))


def _distinct(pairs: Iterable[tuple[Any, Any]]) -> tuple[Example, ...]:
    """The first row with each input."""
    outputs: dict[Row, Value] = {}
    for inputs, output in pairs:
        if not isinstance(inputs, list) or not all(isinstance(v, Value) for v in [*inputs, output]):
            raise ValueError("a row needs a list of inputs and an output, each a string or null")
        outputs.setdefault(tuple(inputs), output)
    return tuple(Example(*row) for row in outputs.items())


@contextmanager
def _reading(place: str | Path) -> Iterator[None]:
    try:
        yield
    except KeyError as error:
        raise LikesoError(f"{place}: the key {error} is missing") from None
    except (OSError, TypeError, ValueError) as error:
        raise LikesoError(f"{place}: cannot read a task: {error}") from None
