"""The whole state of a run, in one safetensors file that is replaced atomically."""

import json
from dataclasses import asdict, dataclass, field
from pathlib import Path

import torch
from safetensors import safe_open
from safetensors.torch import save_file
from torch import Tensor, nn

from extsum.storage import atomically


@dataclass
class Progress:
    epoch: int = 0
    batch: int = 0  # batches done in this epoch
    step: int = 0
    seen: int = 0  # examples in those batches
    totals: dict[str, float] = field(default_factory=dict)  # their summed losses
    curve: list[dict[str, float]] = field(default_factory=list)  # one row an epoch
    best_epoch: int = 0
    finished: bool = False


@dataclass
class State:
    model: nn.Module
    optimizers: list[torch.optim.Optimizer]
    progress: Progress = field(default_factory=Progress)
    best: dict[str, Tensor] = field(default_factory=dict)

    def keep_as_best(self) -> None:
        self.best = _copy(self.model.state_dict())
        self.progress.best_epoch = self.progress.epoch

    def save(self, path: Path) -> None:
        parts = {"best": self.best}
        if not self.progress.finished:
            parts["model"] = _copy(self.model.state_dict())
            for number, optimizer in enumerate(self.optimizers):
                parts |= {f"{number}.{at}": _copy(moments) for at, moments in optimizer.state_dict()["state"].items()}
        tensors = {f"{part}/{name}": tensor for part, named in parts.items() for name, tensor in named.items()}
        with atomically(path) as draft:
            save_file(tensors, draft, {"progress": json.dumps(asdict(self.progress))})

    def restore(self, path: Path) -> None:
        parts: dict[str, dict[str, Tensor]] = {}
        with safe_open(path, "pt") as file:
            self.progress = Progress(**json.loads(file.metadata()["progress"]))
            for key in list(file.keys()):
                part, name = key.split("/", 1)
                parts.setdefault(part, {})[name] = file.get_tensor(key)
        self.best = parts.pop("best", {})
        if not self.progress.finished:
            self.model.load_state_dict(parts.pop("model"))
            for number, optimizer in enumerate(self.optimizers):
                own = {int(part.split(".")[1]): named for part, named in parts.items() if part.startswith(f"{number}.")}
                optimizer.load_state_dict(optimizer.state_dict() | {"state": own})


def _copy(tensors: dict[str, Tensor]) -> dict[str, Tensor]:
    return {name: tensor.detach().cpu().contiguous().clone() for name, tensor in tensors.items()}
