"""`python -m likeso.training.judge`: generates, trains, evaluates and exports."""

from pathlib import Path

import torch
import typer

from likeso.training.fitting import Config, Out, Run, Workers
from likeso.training.judge.data import lessons
from likeso.training.judge.model import Judge, collate, loss

# Past the generator's seeds, so that the judge sees it on tasks that it was not trained on.
FIRST_SEED = 10**9


def main(
    out: Out = Path("runs"),
    tasks: int = 24_000,
    epochs: int = 8,
    seed: int = 0,
    workers: Workers = 1,
) -> None:
    """Train the judge, on a GPU if there is one. Run it again to resume."""
    config = Config(
        tasks, hidden=64, epochs=epochs, batch=128, dropout=0.1, learning_rate=0.008, seed=seed
    )
    run = Run(out / "judge", config, workers)
    made = run.lessons(lessons, FIRST_SEED)
    signs = made[0].signs.shape[1]
    model = Judge(signs, config)
    facts = run.fit_and_test(model, made, collate, loss)
    axes = {"signs": {0: "rows"}, "wrong": {0: "rows"}}
    run.export(model, {"signs": torch.zeros(3, signs)}, ["wrong", "right"], axes)
    run.record("judge", model, **facts)


if __name__ == "__main__":
    typer.run(main)
