"""What the networks' training shares: the options, the loop, the export."""

import json
import warnings
from collections.abc import Callable, Mapping, Sequence
from dataclasses import asdict, dataclass
from importlib.metadata import version
from pathlib import Path
from random import Random
from typing import Annotated, Any, TypeAlias, TypeVar

import torch
import typer
from rich.progress import track
from torch import Tensor, nn

from likeso.training.lessons import fingerprint, generate

Item = TypeVar("Item")
Collate: TypeAlias = Callable[[Sequence[Item]], Sequence[Tensor]]
Loss: TypeAlias = Callable[..., Tensor]
Out: TypeAlias = Annotated[Path, typer.Option(help="For the lessons, .pt, .onnx and .json.")]
Workers: TypeAlias = Annotated[int, typer.Option(help="Processes that generate data.")]

HELD_OUT = 0.03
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


@dataclass(frozen=True)
class Run:
    """One network's training. `path` is that of its files, without their suffixes."""

    path: Path
    config: Config
    workers: int

    def lessons(self, make: Callable[[int], list[Item]], first: int = 0) -> list[Item]:
        """It also seeds torch, for the model that is made next."""
        tasks, seed = self.config.tasks, self.config.seed
        seeds = range(first + seed * tasks, first + (seed + 1) * tasks)
        made = generate(make, seeds, self.workers, self.path / fingerprint())
        torch.manual_seed(seed)
        return made

    def fit(
        self, model: nn.Module, items: Sequence[Item], collate: Collate[Item], loss: Loss
    ) -> None:
        fit(model, items, collate, loss, self.config, self.path.with_suffix(".pt"))

    def fit_and_test(
        self, model: nn.Module, items: Sequence[Item], collate: Collate[Item], loss: Loss
    ) -> dict[str, object]:
        """Holds the first few out. It gives the facts for the record."""
        held = max(int(len(items) * HELD_OUT), 1)
        shuffled = Random(self.config.seed).sample(items[held:], len(items) - held)
        self.fit(model, shuffled, collate, loss)
        with torch.no_grad():
            held_loss = loss(model, *collate(items[:held])).item()
        print(f"{len(items)} lessons; the loss on those held out is {held_loss:.4f}")
        return {"lessons": len(items), "held_out_loss": round(held_loss, 4)}

    def export(
        self,
        model: nn.Module,
        sample: Mapping[str, Tensor],
        outputs: list[str],
        axes: Mapping[str, Mapping[int, str]],
    ) -> None:
        export(model, sample, outputs, axes, self.path.with_suffix(".onnx"))

    def record(self, command: str, model: nn.Module, **facts: object) -> None:
        """Writes down how the network was made."""
        config = self.config
        options = f"--tasks {config.tasks} --epochs {config.epochs} --seed {config.seed}"
        made = {
            "command": f"python -m likeso.training.{command} {options}",
            "config": asdict(config),
            "parameters": sum(parameter.numel() for parameter in model.parameters()),
            "device": torch.cuda.get_device_name() if DEVICE == "cuda" else "CPU",
            "torch": torch.__version__,
            "faker": version("faker"),
        }
        text = json.dumps(made | facts, indent=2) + "\n"
        self.path.with_suffix(".json").write_text(text, encoding="utf-8")


def fit(
    model: nn.Module,
    items: Sequence[Item],
    collate: Collate[Item],
    loss: Loss,
    config: Config,
    checkpoint: Path,
) -> None:
    """Goes on from the checkpoint, if one was saved with the same config and code."""
    torch.set_num_threads(1)  # Sums then have a fixed order, on any number of cores.
    starts = range(0, len(items), config.batch)
    batches = [[t.to(DEVICE) for t in collate(items[at : at + config.batch])] for at in starts]
    model.to(DEVICE).train()
    optimizer = torch.optim.AdamW(model.parameters(), weight_decay=config.weight_decay)
    schedule = torch.optim.lr_scheduler.OneCycleLR(
        optimizer, config.learning_rate, total_steps=config.epochs * len(batches) + 4, pct_start=0.3
    )
    parts: dict[str, Any] = {"model": model, "optimizer": optimizer, "schedule": schedule}
    saved = torch.load(checkpoint, map_location=DEVICE) if checkpoint.exists() else {}
    origin = asdict(config), fingerprint()
    done = saved["epochs"] if saved.get("origin") == origin else 0
    for name, part in parts.items() if done else ():
        part.load_state_dict(saved[name])
    for epoch in range(done, config.epochs):
        torch.manual_seed(config.seed + epoch)  # So that a resumed run drops out alike.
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
        torch.save({**states, "epochs": epoch + 1, "origin": origin}, checkpoint)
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
