"""`python -m likeso.training.ranker`: generates, trains, evaluates and exports."""

from functools import partial
from pathlib import Path

import torch
import typer

from likeso.training.fitting import Config, Out, Run, Workers
from likeso.training.ranker.data import lessons
from likeso.training.ranker.model import Ranker, collate, loss
from likeso.training.vocabulary import vocabulary


def main(
    out: Out = Path("runs"),
    tasks: int = 60_000,
    epochs: int = 6,
    seed: int = 0,
    workers: Workers = 1,
) -> None:
    """Train the ranker, on a GPU if there is one. Run it again to resume."""
    config = Config(tasks, hidden=128, epochs=epochs, batch=64, dropout=0.15, seed=seed)
    run = Run(out / "ranker", config, workers)
    made = run.lessons(lessons)
    tags = vocabulary([[tag for own in each.tags for tag in own] for each in made])
    measures = made[0].measures.shape[1]
    model = Ranker(measures, len(tags), config)
    facts = run.fit_and_test(model, made, partial(collate, tags), loss)
    sample = {"measures": torch.zeros(3, measures), "tags": torch.zeros(3, len(tags))}
    axes = {name: {0: "pieces"} for name in (*sample, "corrections")}
    run.export(model, sample, ["corrections"], axes)
    run.record("ranker", model, **facts, tags=list(tags))


if __name__ == "__main__":
    typer.run(main)
