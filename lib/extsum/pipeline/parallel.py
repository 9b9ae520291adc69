"""Run independent pieces of a stage side by side."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from joblib import Parallel, cpu_count

from extsum.devices import choose_device
from extsum.training.settings import Compute

Result = TypeVar("Result")


def side_by_side(jobs: Sequence[Callable[[], Result]], compute: Compute) -> list[Result]:
    """A small model cannot keep several threads busy, so on a CPU each job gets a process and its share of them."""
    takes_the_machine = compute.distributed or choose_device(compute.device).type == "cuda"
    workers = 1 if takes_the_machine else min(cpu_count(), max(len(jobs), 1))
    return Parallel(workers, batch_size=1)((job, (), {}) for job in jobs)
