"""`python -m likeso.training.guide`: generates, trains, evaluates and exports."""

from functools import partial
from pathlib import Path

import torch
import typer

from likeso.training.fitting import Config, Out, Run, Workers
from likeso.training.guide.data import lessons
from likeso.training.guide.model import Guide, collate, loss
from likeso.training.vocabulary import vocabulary


def main(
    out: Out = Path("runs"),
    tasks: int = 24_000,
    epochs: int = 10,
    seed: int = 0,
    workers: Workers = 1,
) -> None:
    """Train the guide, on a GPU if there is one. Run it again to resume."""
    config = Config(tasks, hidden=128, epochs=epochs, batch=128, dropout=0.1, seed=seed)
    run = Run(out / "guide", config, workers)
    made = run.lessons(lessons)
    tags = vocabulary([each.tags for each in made])
    rules = vocabulary([each.rules for each in made])
    measures = len(made[0].measures)
    model = Guide(measures, len(tags), len(rules), config)
    facts = run.fit_and_test(model, made, partial(collate, tags, rules), loss)
    sample = {"measures": torch.zeros(1, measures), "tags": torch.zeros(1, len(tags))}
    run.export(model, sample, ["chances"], {})
    run.record("guide", model, **facts, tags=list(tags), rules=list(rules))


if __name__ == "__main__":
    typer.run(main)
