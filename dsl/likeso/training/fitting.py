"""What the networks' training shares: data in parallel, the loop, the export."""

import json
import warnings
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import asdict, dataclass
from importlib.metadata import version
from itertools import chain
from multiprocessing import get_context
from pathlib import Path
from random import Random
from typing import Any, TypeVar

import torch
from rich.progress import track
from torch import Tensor, nn

Item = TypeVar("Item")
DEVICE = "cuda" if torch.cuda.is_available() else "cpu"


@dataclass(frozen=True)
class Config:
    tasks: int
    hidden: int
    epochs: int
    batch: int
    dropout: float
    learning_rate: float = 2e-3
    weight_decay: float = 0.05
    seed: int = 0


def generate(make: Callable[[int], list[Item]], seeds: range, workers: int) -> list[Item]:
    def gather(made: Iterable[list[Item]]) -> list[Item]:
        return list(chain.from_iterable(track(made, "Generating", total=len(seeds))))

    if workers < 2:
        return gather(map(make, seeds))
    with get_context("spawn").Pool(workers) as pool:
        return gather(pool.imap(make, seeds, chunksize=50))


def fit(
    model: nn.Module,
    items: Sequence[Item],
    collate: Callable[[Sequence[Item]], Sequence[Tensor]],
    loss: Callable[..., Tensor],
    config: Config,
    checkpoint: Path,
) -> None:
    """Goes on from the checkpoint, if one was saved with the same config."""
    starts = range(0, len(items), config.batch)
    batches = [[t.to(DEVICE) for t in collate(items[at : at + config.batch])] for at in starts]
    model.to(DEVICE).train()
    optimizer = torch.optim.AdamW(model.parameters(), weight_decay=config.weight_decay)
    schedule = torch.optim.lr_scheduler.OneCycleLR(
        optimizer, config.learning_rate, total_steps=config.epochs * len(batches) + 4, pct_start=0.3
    )
    parts: dict[str, Any] = {"model": model, "optimizer": optimizer, "schedule": schedule}
    saved = torch.load(checkpoint, map_location=DEVICE) if checkpoint.exists() else {}
    done = saved["epochs"] if saved.get("config") == asdict(config) else 0
    for name, part in parts.items() if done else ():
        part.load_state_dict(saved[name])
    for epoch in range(done, config.epochs):
        total = torch.zeros((), device=DEVICE)
        order = Random(config.seed + epoch).sample(batches, len(batches))
        for batch in track(order, f"Epoch {epoch + 1}", transient=True):
            optimizer.zero_grad()
            (value := loss(model, *batch)).backward()  # type: ignore[no-untyped-call]
            nn.utils.clip_grad_norm_(model.parameters(), 2.0)
            optimizer.step()
            schedule.step()
            total += value.detach()
        print(f"epoch {epoch + 1}: loss {total.item() / len(batches):.4f}", flush=True)
        states = {name: part.state_dict() for name, part in parts.items()}
        torch.save({**states, "epochs": epoch + 1, "config": asdict(config)}, checkpoint)
    model.cpu().eval()


def export(
    model: nn.Module,
    sample: Mapping[str, Tensor],
    outputs: list[str],
    axes: Mapping[str, Mapping[int, str]],
    path: Path,
) -> None:
    with warnings.catch_warnings():
        # The tracing exporter warns that it is old, but the newer one fixes dynamic lengths.
        warnings.simplefilter("ignore")
        torch.onnx.export(
            model.cpu().eval(),
            tuple(sample.values()),
            path,
            input_names=list(sample),
            output_names=outputs,
            dynamic_axes=axes,
            opset_version=17,
            dynamo=False,
        )


def record(path: Path, name: str, config: Config, model: nn.Module, **facts: object) -> None:
    """Writes down how a network was made."""
    options = f"--tasks {config.tasks} --epochs {config.epochs} --seed {config.seed}"
    made = {
        "command": f"python -m likeso.training.{name} {options}",
        "config": asdict(config),
        "parameters": sum(parameter.numel() for parameter in model.parameters()),
        "device": torch.cuda.get_device_name() if DEVICE == "cuda" else "CPU",
        "torch": torch.__version__,
        "faker": version("faker"),
    }
    path.write_text(json.dumps(made | facts, indent=2) + "\n", encoding="utf-8")
