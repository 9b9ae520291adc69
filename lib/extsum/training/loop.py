"""Train any `Task` on a CPU, a GPU or many, resumably."""

import math
import time
from contextlib import nullcontext
from pathlib import Path
from typing import Any

import numpy as np
import torch
from accelerate import Accelerator, DistributedDataParallelKwargs
from accelerate.utils import gather_object

from extsum.devices import choose_device
from extsum.errors import ExtsumError
from extsum.progress import progress
from extsum.schedule import Schedule
from extsum.training.checkpoint import Progress, State
from extsum.training.settings import Compute
from extsum.training.task import Group, Task


def fit(task: Task, schedule: Schedule, compute: Compute, seed: int, folder: Path) -> Progress:
    """Train `task` and leave it holding its best weights.

    `folder` holds the checkpoint, so it must belong to these settings and data alone. Batches and noise
    are functions of the seed and the step, which is why a resumed run ends with the same weights.
    """
    trainer = _Trainer(task, schedule, compute, seed, folder / "checkpoint.safetensors")
    trainer.run()
    task.load_state_dict(trainer.state.best)
    task.eval()
    return trainer.state.progress


def _optimizer(group: Group) -> torch.optim.Optimizer:
    if group.muon:
        return torch.optim.Muon(group.parameters, weight_decay=0.05, momentum=0.9, adjust_lr_fn="match_rms_adamw")
    return torch.optim.Adam(group.parameters, fused=True)


class _Trainer:
    def __init__(self, task: Task, schedule: Schedule, compute: Compute, seed: int, checkpoint: Path) -> None:
        self.task, self.schedule, self.compute, self.seed = task, schedule, compute, seed
        on_gpu = choose_device(compute.device).type == "cuda"
        self.bfloat16 = compute.precision == "bfloat16" or (compute.precision == "auto" and on_gpu)
        unused = DistributedDataParallelKwargs(find_unused_parameters=True)  # an encoder's pooler, for one
        self.accelerator = Accelerator(cpu=not on_gpu, kwargs_handlers=[unused])
        self.model = self.accelerator.prepare(task)
        self.groups = [group for group in task.groups(schedule.learning_rate) if group.parameters]
        self.optimizers = [_optimizer(group) for group in self.groups]
        self.state, self.checkpoint = State(task, self.optimizers), checkpoint
        if checkpoint.exists():
            self.state.restore(checkpoint)
        self.saved_at = time.monotonic()
        self.total_steps = sum(task.examples.steps(schedule.batch_size, seed, at) for at in range(schedule.epochs))

    def run(self) -> None:
        schedule, examples, at = self.schedule, self.task.examples, self.state.progress
        quiet = not self.accelerator.is_main_process
        with progress(None, self.checkpoint.parent.name, self.total_steps, initial=at.step, disable=quiet) as bar:
            while not at.finished:
                self.task.train()
                for batch in examples.batches(schedule.batch_size, self.seed, at.epoch, skip=at.batch):
                    self._step(batch)
                    bar.update()
                    if time.monotonic() - self.saved_at >= self.compute.checkpoint_seconds:
                        self._save()
                self._end_epoch()
                bar.set_postfix({"epoch": at.epoch, "loss": at.curve[-1]["loss"]}, refresh=False)
                if at.finished:
                    self._save()
        self.accelerator.wait_for_everyone()

    def _step(self, batch: list[Any]) -> None:
        accelerator, at = self.accelerator, self.state.progress
        rank, processes = accelerator.process_index, accelerator.num_processes
        torch.manual_seed(int(np.random.SeedSequence([self.seed, at.step, rank]).generate_state(1)[0]))
        # A process with no share must still join the exchange of gradients, so it adds a zero.
        share, weight = (batch[rank::processes], 1.0) if rank < len(batch) else (batch, 0.0)
        passes = [part for part in np.array_split(range(len(share)), self.schedule.accumulation) if len(part)]
        sums: dict[str, torch.Tensor] = {}
        for part in passes:
            with nullcontext() if part is passes[-1] else accelerator.no_sync(self.model):
                with torch.autocast(accelerator.device.type, torch.bfloat16, enabled=self.bfloat16):
                    losses = self.model([share[index] for index in part])
                # Processes average their gradients, and the goal is the mean over the whole batch.
                accelerator.backward(losses["loss"] * (weight * processes / len(batch)))
            sums = {name: sums.get(name, 0) + weight * value.detach().float() for name, value in losses.items()}

        totals = dict(zip(sums, accelerator.reduce(torch.stack([*sums.values()]), "sum").tolist(), strict=True))
        clip = self.schedule.clip or math.inf
        norms = [torch.nn.utils.clip_grad_norm_(group.parameters, clip).item() for group in self.groups]
        if not all(map(math.isfinite, (totals["loss"], *norms))):
            raise ExtsumError(
                f"the loss or its gradient is not finite at step {at.step + 1} (epoch {at.epoch + 1}, "
                f"loss {totals['loss']:.3g}): lower the learning rate"
            )
        remaining = 1 - at.step / self.total_steps if self.schedule.decay else 1
        for group, optimizer in zip(self.groups, self.optimizers, strict=True):
            warmth = min(1, (at.step + 1) / max(group.warmup_steps, 1))
            optimizer.param_groups[0]["lr"] = remaining * warmth * group.learning_rate
            optimizer.step()
            optimizer.zero_grad()
        at.totals = {name: at.totals.get(name, 0) + total for name, total in totals.items()}
        at.step, at.batch, at.seen = at.step + 1, at.batch + 1, at.seen + len(batch)

    def _end_epoch(self) -> None:
        at, schedule = self.state.progress, self.schedule
        row = {"epoch": at.epoch + 1} | {name: round(total / at.seen, 4) for name, total in at.totals.items()}
        at.epoch, at.batch, at.seen, at.totals = at.epoch + 1, 0, 0, {}
        self.task.eval()
        with torch.no_grad():
            own = self.task.validate(self.accelerator.process_index, self.accelerator.num_processes)
        if scores := gather_object(own):
            row["validation"] = round(math.fsum(scores) / len(scores), 4)
            if all(row["validation"] > earlier["validation"] for earlier in at.curve):
                self.state.keep_as_best()
        elif at.epoch == schedule.epochs:
            self.state.keep_as_best()
        at.curve.append(row)
        stalled = bool(scores) and at.epoch - at.best_epoch >= (schedule.patience or math.inf)
        at.finished = stalled or at.epoch == schedule.epochs

    def _save(self) -> None:
        if self.accelerator.is_main_process:
            self.state.save(self.checkpoint)
        self.saved_at = time.monotonic()
