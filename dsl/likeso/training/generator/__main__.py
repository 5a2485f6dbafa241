"""`python -m likeso.training.generator`: generates, trains, evaluates and exports."""

from pathlib import Path
from typing import Annotated

import torch
import typer

from likeso.synthesis.prior import COSTS
from likeso.training.fitting import Config, export, fit, generate, record
from likeso.training.generator.data import lessons
from likeso.training.generator.model import Generator, collate, log_right, loss

HELD_OUT = 0.03


def main(
    out: Annotated[Path, typer.Option(help="For generator.pt, .onnx and .json.")] = Path("runs"),
    tasks: int = 30_000,
    epochs: int = 6,
    seed: int = 0,
    workers: Annotated[int, typer.Option(help="Processes that generate data.")] = 1,
) -> None:
    """Train the generator, on a GPU if there is one. Run it again to resume."""
    config = Config(tasks, hidden=256, epochs=epochs, batch=96, dropout=0.15, seed=seed)
    torch.manual_seed(seed)
    made = generate(lessons, range(seed * tasks, (seed + 1) * tasks), workers)
    held = max(int(len(made) * HELD_OUT), 1)
    model = Generator(made[0].measures.shape[1], config)
    out.mkdir(parents=True, exist_ok=True)
    fit(model, made[held:], collate, loss, config, out / "generator.pt")
    with torch.no_grad():
        right = log_right(model, *collate(made[:held]))[0].exp().mean().item()
    print(f"{len(made)} lessons; on those held out, the right programs get {right:.1%} of the mass")
    sample = {
        "measures": torch.zeros(3, made[0].measures.shape[1]),
        "tags": torch.zeros(3, len(COSTS)),
    }
    axes = {name: {0: "pieces"} for name in (*sample, "corrections")}
    export(model, sample, ["corrections"], axes, out / "generator.onnx")
    facts = {"lessons": len(made), "held_out_mass": round(right, 4), "choices": " | ".join(COSTS)}
    record(out / "generator.json", "generator", config, model, **facts)


if __name__ == "__main__":
    typer.run(main)
