"""A training run as plain data, so that `torchrun` can start it in other processes."""

import subprocess
import sys
from abc import abstractmethod
from pathlib import Path
from typing import Generic, TypeVar

import torch

from extsum.devices import choose_device
from extsum.errors import ExtsumError
from extsum.fingerprint import code_of, fingerprint
from extsum.schedule import Schedule
from extsum.settings import Settings
from extsum.storage import write_json
from extsum.training.checkpoint import Progress
from extsum.training.loop import fit
from extsum.training.settings import Compute
from extsum.training.task import Task

TaskType = TypeVar("TaskType", bound=Task)


class Job(Settings, Generic[TaskType]):
    name: str
    schedule: Schedule
    seed: int
    compute: Compute = Compute()

    @abstractmethod
    def task(self) -> TaskType:
        """Build the model and its data."""

    @abstractmethod
    def inputs(self) -> list[object]:
        """What identifies the data: a `Path` stands for its content."""

    def run(self, cache: Path) -> tuple[TaskType, Progress]:
        """Train, resume, or just load the finished run that has these settings, data and code."""
        compute = self.compute
        key = fingerprint(
            self.model_dump(exclude={"compute"}),
            [choose_device(compute.device).type, compute.precision, compute.processes, torch.__version__],
            code_of(type(self).__module__),
            *self.inputs(),
        )
        folder = cache / f"{self.name}-{key}"
        if compute.distributed:
            self._launch(folder)  # leaves a finished checkpoint, which the next line loads
        return self.fit_in(folder)

    def fit_in(self, folder: Path) -> tuple[TaskType, Progress]:
        torch.manual_seed(self.seed)
        task = self.task()
        return task, fit(task, self.schedule, self.compute, self.seed, folder)

    def _launch(self, folder: Path) -> None:
        compute, failure = self.compute, folder / "failure.txt"
        job_class = f"{type(self).__module__}:{type(self).__name__}"
        write_json(folder / "job.json", {"class": job_class, "job": self.model_dump()})
        failure.unlink(missing_ok=True)
        torchrun = [sys.executable, "-m", "torch.distributed.run", f"--nproc-per-node={compute.processes}"]
        worker = ["-m", "extsum.training.worker", str(folder)]
        status = subprocess.run([*compute.launcher, *torchrun, *(compute.torchrun or ["--standalone"]), *worker])
        if status.returncode:
            cause = failure.read_text("utf-8") if failure.exists() else f"exit status {status.returncode}"
            raise ExtsumError(f"training {self.name} under torchrun failed: {cause}")
