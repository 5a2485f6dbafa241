"""`python -m likeso.training.ranker`: generates, trains, evaluates and exports."""

from functools import partial
from pathlib import Path
from typing import Annotated

import torch
import typer

from likeso.training.fitting import Config, export, fit, generate, record
from likeso.training.ranker.data import lessons
from likeso.training.ranker.model import Ranker, collate, log_right, loss
from likeso.training.vocabulary import vocabulary

HELD_OUT = 0.03


def main(
    out: Annotated[Path, typer.Option(help="For ranker.pt, .onnx and .json.")] = Path("runs"),
    tasks: int = 30_000,
    epochs: int = 6,
    seed: int = 0,
    workers: Annotated[int, typer.Option(help="Processes that generate data.")] = 1,
) -> None:
    """Train the ranker, on a GPU if there is one. Run it again to resume."""
    config = Config(tasks, hidden=128, epochs=epochs, batch=64, dropout=0.15, seed=seed)
    torch.manual_seed(seed)
    made = generate(lessons, range(seed * tasks, (seed + 1) * tasks), workers)
    held = max(int(len(made) * HELD_OUT), 1)
    tags = vocabulary([[tag for own in each.tags for tag in own] for each in made])
    model, batch = Ranker(made[0].measures.shape[1], len(tags), config), partial(collate, tags)
    out.mkdir(parents=True, exist_ok=True)
    fit(model, made[held:], batch, loss, config, out / "ranker.pt")
    with torch.no_grad():
        right = log_right(model, *batch(made[:held]))[0].exp().mean().item()
    print(f"{len(made)} lessons; on those held out, the right programs get {right:.1%} of the mass")
    sample = {
        "measures": torch.zeros(3, made[0].measures.shape[1]),
        "tags": torch.zeros(3, len(tags)),
    }
    axes = {name: {0: "pieces"} for name in (*sample, "corrections")}
    export(model, sample, ["corrections"], axes, out / "ranker.onnx")
    facts = {"lessons": len(made), "held_out_mass": round(right, 4), "tags": list(tags)}
    record(out / "ranker.json", "ranker", config, model, **facts)


if __name__ == "__main__":
    typer.run(main)
