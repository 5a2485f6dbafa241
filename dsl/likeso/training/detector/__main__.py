"""`python -m likeso.training.detector`: generates, trains, evaluates and exports."""

import json
import math
import shutil
import sys
from dataclasses import asdict, replace
from functools import partial
from itertools import islice
from pathlib import Path
from random import Random
from typing import Annotated

import torch
import typer

from likeso.errors import LikesoError
from likeso.networks.detector import probabilities
from likeso.networks.runtime import WEIGHTS, open_session
from likeso.training.detector.config import PRESETS
from likeso.training.detector.data import realistic
from likeso.training.detector.evaluation import TEST_SIZE, fresh_recipe, score
from likeso.training.detector.export import export
from likeso.training.detector.train import train


def main(
    preset: Annotated[str, typer.Argument(help=", ".join(PRESETS))] = "shipped",
    out: Annotated[Path, typer.Option(help="For PRESET.pt, .onnx and .json.")] = Path("runs"),
    steps: Annotated[int | None, typer.Option(min=1, help="In place of the preset's.")] = None,
    batch: Annotated[int | None, typer.Option(min=1, help="In place of the preset's.")] = None,
    seed: int = 0,
    workers: Annotated[int, typer.Option(min=0, help="Processes that generate data.")] = 0,
    seconds: Annotated[float, typer.Option(min=0, help="Stop early after this long.")] = math.inf,
    until: Annotated[int | None, typer.Option(min=1, help="Stop early at this step.")] = None,
    test_size: Annotated[int, typer.Option(min=1, help="Triples to evaluate on.")] = TEST_SIZE,
    ship: Annotated[bool, typer.Option(help="Replace the package's own weights.")] = False,
) -> None:
    """Train the detector, on a GPU if there is one. Run it again to resume."""
    if preset not in PRESETS:
        raise LikesoError(f"there is no preset {preset!r}: choose from {', '.join(PRESETS)}")
    config = PRESETS[preset]
    config = replace(config, steps=steps or config.steps, batch=batch or config.batch, seed=seed)
    if ship and not config.hints:
        raise LikesoError(f"{preset!r} cannot be shipped, because likeso gives its network hints")
    out.mkdir(parents=True, exist_ok=True)
    checkpoint, weights, record = (out / f"{preset}.{kind}" for kind in ("pt", "onnx", "json"))

    last = min(until or config.steps, config.steps)
    model, done = train(config, checkpoint, last, workers=workers, seconds=seconds)
    export(model, weights)
    predict = partial(probabilities, network=open_session(weights), hints=config.hints)
    scores = {"recipe": score(predict, fresh_recipe(test_size))}
    if config.realistic:
        scores["realistic"] = score(predict, islice(realistic(Random("test")), test_size))
    options = f"--steps {config.steps} --batch {config.batch} --seed {seed} --until {done}"
    facts = {
        "command": f"python -m likeso.training.detector {preset} {options}",
        "config": asdict(config),
        "parameters": sum(parameter.numel() for parameter in model.parameters()),
        "steps_done": done,
        "device": torch.cuda.get_device_name() if torch.cuda.is_available() else "CPU",
        "torch": torch.__version__,
        "test_size": test_size,
        "scores": scores,
    }
    record.write_text(json.dumps(facts, indent=2) + "\n", encoding="utf-8")
    for data, by_code in scores.items():
        for code, figures in by_code.items():
            print(f"{data:10}{code:22}", *(f"{name} {x:6.2f}%" for name, x in figures.items()))
    if ship:
        for path in (weights, record):
            shutil.copyfile(path, WEIGHTS / f"detector{path.suffix}")


if __name__ == "__main__":
    try:
        typer.run(main)
    except (LikesoError, OSError) as error:
        sys.exit(f"error: {error}")
