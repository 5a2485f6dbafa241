"""The training loop, which goes on from its checkpoint."""

import math
from dataclasses import asdict
from pathlib import Path
from time import monotonic

import torch
from torch.utils.data import DataLoader

from likeso.errors import LikesoError
from likeso.training.detector.config import Config
from likeso.training.detector.data import Batches
from likeso.training.detector.model import Detector, loss

_WARM_UP = 0.02
_MAX_GRADIENT = 1.0
_REPORT_SECONDS = 15


def train(
    config: Config, checkpoint: Path, until: int, *, workers: int = 0, seconds: float = math.inf
) -> tuple[Detector, int]:
    """Trains up to a step, or for so many seconds. Gives the module and the steps done."""
    device = "cuda" if torch.cuda.is_available() else "cpu"
    torch.manual_seed(config.seed)
    torch.set_float32_matmul_precision("high")
    model = Detector(config).to(device)
    optimizer = torch.optim.AdamW(model.parameters(), betas=(0.9, 0.98), fused=True)
    step = _resume(config, checkpoint, model, optimizer) if checkpoint.exists() else 0
    batches = DataLoader(
        Batches(config),
        batch_size=None,
        sampler=range(step, until),
        num_workers=workers,
        pin_memory=device == "cuda",
    )
    started = reported = monotonic()
    recent = []
    for batch, labels in batches:
        labels = labels.to(device, non_blocking=True)
        logits = model(*(array.to(device, non_blocking=True) for array in batch))
        optimizer.zero_grad()
        error = loss(logits, labels, config.focal)
        torch.autograd.backward(error)
        torch.nn.utils.clip_grad_norm_(model.parameters(), _MAX_GRADIENT)
        optimizer.param_groups[0]["lr"] = _learning_rate(config, step)
        optimizer.step()
        step += 1
        recent.append((logits.argmax(-1) == labels).float().mean(0))
        stop = step == until or monotonic() - started >= seconds
        if stop or monotonic() - reported >= _REPORT_SECONDS:
            accuracy = " ".join(f"{share:.1%}" for share in torch.stack(recent).mean(0).tolist())
            print(f"step {step}/{config.steps}  loss {error:.3f}  accuracy {accuracy}", flush=True)
            _save(config, checkpoint, model, optimizer, step)
            reported, recent = monotonic(), []
        if stop:
            break
    return model, step


def _learning_rate(config: Config, step: int) -> float:
    """A short linear rise, then a linear fall to zero."""
    rise = (step + 1) / (_WARM_UP * config.steps)
    return config.learning_rate * min(rise, 1 - step / config.steps)


def _save(
    config: Config, path: Path, model: Detector, optimizer: torch.optim.Optimizer, step: int
) -> None:
    state = {"model": model.state_dict(), "optimizer": optimizer.state_dict()}
    # An interrupted write must leave the last checkpoint whole.
    torch.save({"config": asdict(config), "step": step, **state}, path.with_suffix(".partial"))
    path.with_suffix(".partial").replace(path)


def _resume(config: Config, path: Path, model: Detector, optimizer: torch.optim.Optimizer) -> int:
    saved = torch.load(path, map_location="cpu", weights_only=True)
    if changed := [
        name for name, value in asdict(config).items() if saved["config"][name] != value
    ]:
        raise LikesoError(
            f"{path} was trained with another {' and '.join(changed)}: "
            "give the same options to go on with it, or another --out to start afresh"
        )
    model.load_state_dict(saved["model"])
    optimizer.load_state_dict(saved["optimizer"])
    return int(saved["step"])
