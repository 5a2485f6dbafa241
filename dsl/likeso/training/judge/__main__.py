"""`python -m likeso.training.judge`: generates, trains, evaluates and exports."""

from pathlib import Path
from random import Random
from typing import Annotated

import torch
import typer

from likeso.training.fitting import Config, export, fit, generate, record
from likeso.training.judge.data import verdicts
from likeso.training.judge.model import Judge, collate, loss

HELD_OUT = 0.05
# Past the generator's seeds, so that the judge sees it on tasks that it was not trained on.
FIRST_SEED = 10**9


def main(
    out: Annotated[Path, typer.Option(help="For judge.pt, .onnx and .json.")] = Path("runs"),
    tasks: int = 4_000,
    epochs: int = 18,
    seed: int = 0,
    workers: Annotated[int, typer.Option(help="Processes that generate data.")] = 1,
) -> None:
    """Train the judge of the shipped generator. Run it again to resume."""
    config = Config(
        tasks, hidden=32, epochs=epochs, batch=64, dropout=0.1, learning_rate=0.012, seed=seed
    )
    torch.manual_seed(seed)
    first = FIRST_SEED + seed * tasks
    made = generate(verdicts, range(first, first + tasks), workers)
    held = max(int(len(made) * HELD_OUT), 1)
    model = Judge(made[0].signs.shape[1], config)
    out.mkdir(parents=True, exist_ok=True)
    shuffled = Random(seed).sample(made[held:], len(made) - held)
    fit(model, shuffled, collate, loss, config, out / "judge.pt")
    with torch.no_grad():
        held_loss = loss(model, *collate(made[:held])).item()
    print(f"{len(made)} verdicts; loss {held_loss:.4f} on those held out")
    axes = {"signs": {0: "rows"}, "wrong": {0: "rows"}}
    export(
        model,
        {"signs": torch.zeros(3, made[0].signs.shape[1])},
        ["wrong", "right"],
        axes,
        out / "judge.onnx",
    )
    record(
        out / "judge.json",
        "judge",
        config,
        model,
        verdicts=len(made),
        held_out_loss=round(held_loss, 4),
    )


if __name__ == "__main__":
    typer.run(main)
