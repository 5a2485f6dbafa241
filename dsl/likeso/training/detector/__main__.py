"""`python -m likeso.training.detector`: generates, trains, evaluates and exports."""

from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Annotated

import torch
import typer

from likeso.networks.detector import probabilities
from likeso.networks.runtime import open_session
from likeso.training.detector.config import PRESETS
from likeso.training.detector.data import by_size, collate, lessons
from likeso.training.detector.evaluation import TEST_SIZE, fresh_recipe, score
from likeso.training.detector.export import export
from likeso.training.detector.model import Detector, loss
from likeso.training.fitting import Out, Run, Workers


def main(
    preset: Annotated[str, typer.Argument(help=", ".join(PRESETS))] = "shipped",
    out: Out = Path("runs"),
    tasks: Annotated[int | None, typer.Option(min=1, help="In place of the preset's.")] = None,
    epochs: Annotated[int | None, typer.Option(min=1, help="In place of the preset's.")] = None,
    seed: int = 0,
    workers: Workers = 1,
    test_size: Annotated[int, typer.Option(min=1, help="Triples to evaluate on.")] = TEST_SIZE,
) -> None:
    """Train the detector, or one of its experiments. Run it again to resume."""
    if preset not in PRESETS:
        raise typer.BadParameter(f"there is no preset {preset!r}: choose from {', '.join(PRESETS)}")
    config = PRESETS[preset]
    config = replace(config, tasks=tasks or config.tasks, epochs=epochs or config.epochs, seed=seed)
    path = out / ("detector" if preset == "shipped" else preset)
    run = Run(path, config, workers)
    made = run.lessons(partial(lessons, config))
    torch.set_flush_denormal(True)  # A sharp attention is full of them, and they slow a CPU down.
    model = Detector(config)
    run.fit(model, sorted(made, key=by_size), collate, loss)
    torch.set_flush_denormal(False)
    export(model, path.with_suffix(".onnx"))

    network = open_session(path.with_suffix(".onnx"))
    predict = partial(probabilities, network=network, hints=config.hints)
    scores = score(predict, fresh_recipe(test_size))
    facts = {"triples": len(made), "test_size": test_size, "scores": scores}
    run.record(f"detector {preset}", model, **facts)
    for code, figures in scores.items():
        print(f"{code:22}", *(f"{name} {share:6.2f}%" for name, share in figures.items()))


if __name__ == "__main__":
    typer.run(main)
