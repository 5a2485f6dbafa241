"""`python -m likeso.training.guide`: generates, trains, evaluates and exports."""

from functools import partial
from pathlib import Path
from typing import Annotated

import torch
import typer

from likeso.training.fitting import Config, export, fit, generate, record
from likeso.training.guide.data import lessons
from likeso.training.guide.model import Guide, collate, loss
from likeso.training.vocabulary import vocabulary

HELD_OUT = 0.03


def main(
    out: Annotated[Path, typer.Option(help="For guide.pt, .onnx and .json.")] = Path("runs"),
    tasks: int = 10_000,
    epochs: int = 10,
    seed: int = 0,
    workers: Annotated[int, typer.Option(help="Processes that generate data.")] = 1,
) -> None:
    """Train the guide, on a GPU if there is one. Run it again to resume."""
    config = Config(tasks, hidden=128, epochs=epochs, batch=128, dropout=0.1, seed=seed)
    torch.manual_seed(seed)
    made = generate(lessons, range(seed * tasks, (seed + 1) * tasks), workers)
    held = max(int(len(made) * HELD_OUT), 1)
    tags, rules = (
        vocabulary([each.tags for each in made]),
        vocabulary([each.rules for each in made]),
    )
    model, batch = (
        Guide(len(made[0].measures), len(tags), len(rules), config),
        partial(collate, tags, rules),
    )
    out.mkdir(parents=True, exist_ok=True)
    fit(model, made[held:], batch, loss, config, out / "guide.pt")
    with torch.no_grad():
        held_loss = loss(model, *batch(made[:held])).item()
    print(f"{len(made)} lessons; the loss on those held out is {held_loss:.3f}")
    sample = {"measures": torch.zeros(1, len(made[0].measures)), "tags": torch.zeros(1, len(tags))}
    export(model, sample, ["chances"], {}, out / "guide.onnx")
    facts = {"lessons": len(made), "held_out_loss": round(held_loss, 4)}
    record(out / "guide.json", "guide", config, model, **facts, tags=list(tags), rules=list(rules))


if __name__ == "__main__":
    typer.run(main)
