"""Makes a network's lessons in parallel, and keeps them: making them is most of the training."""

import pickle
from collections.abc import Callable
from functools import cache, partial
from hashlib import sha256
from importlib.metadata import version
from multiprocessing import get_context
from pathlib import Path
from typing import TypeVar

from rich.progress import track

import likeso
from likeso.atomic import whole_file

Lesson = TypeVar("Lesson")

SHARD = 100
"""Tasks whose lessons are saved together."""


@cache
def fingerprint() -> str:
    """Of likeso and the words that it draws. What was made with others is not resumed."""
    files = sorted(Path(likeso.__file__).parent.rglob("*"))
    contents = (each.read_bytes() for each in files if each.suffix in (".py", ".onnx", ".json"))
    return sha256(b"".join([*contents, version("faker").encode()])).hexdigest()[:12]


def generate(
    make: Callable[[int], list[Lesson]], seeds: range, workers: int, folder: Path
) -> list[Lesson]:
    """The lessons of each seed, in order, whatever the number of workers."""
    folder.mkdir(parents=True, exist_ok=True)
    shards = [seeds[at : at + SHARD] for at in range(0, len(seeds), SHARD)]
    made = partial(_shard, make, folder)
    if workers < 2:
        paths = list(track(map(made, shards), "Generating", total=len(shards)))
    else:
        with get_context("spawn").Pool(workers) as pool:
            paths = list(track(pool.imap(made, shards), "Generating", total=len(shards)))
    return [lesson for path in paths for lesson in pickle.loads(path.read_bytes())]


def _shard(make: Callable[[int], list[Lesson]], folder: Path, seeds: range) -> Path:
    path = folder / f"{seeds.start}-{seeds.stop}.pickle"
    if not path.exists():
        made = [lesson for seed in seeds for lesson in make(seed)]
        with whole_file(path) as file:
            pickle.dump(made, file)
    return path
