"""Work through a corpus's shards in parallel, keeping each finished one."""

import shutil
from collections.abc import Callable, Sequence
from pathlib import Path

from joblib import Parallel, delayed

from extsum.storage import atomically

# Given a device, loads what it needs once and returns the function that writes one shard's result.
Worker = Callable[[str], Callable[[str, Path], None]]


def process_shards(
    worker: Worker, shards: Sequence[str], suffix: str, cache: Path, output: Path, device: str, processes: int
) -> None:
    """Fill `output` with one file a shard. Those already in `cache`, from an interrupted run, are reused."""
    waiting = [name for name in shards if not (cache / f"{name}{suffix}").exists()]
    processes = min(processes, len(waiting))
    if waiting:
        shares = [(waiting[rank::processes], _device(device, rank, processes)) for rank in range(processes)]
        Parallel(processes)(delayed(_work)(worker, names, suffix, cache, own) for names, own in shares)
    output.mkdir(parents=True, exist_ok=True)
    for name in shards:
        shutil.copyfile(cache / f"{name}{suffix}", output / f"{name}{suffix}")


def _work(worker: Worker, shards: Sequence[str], suffix: str, cache: Path, device: str) -> None:
    write = worker(device)
    for name in shards:
        with atomically(cache / f"{name}{suffix}") as draft:
            write(name, draft)


def _device(device: str, rank: int, processes: int) -> str:
    """One GPU a process."""
    if device == "cpu" or processes == 1:
        return device
    from extsum.devices import choose_device

    return f"cuda:{rank}" if choose_device(device).type == "cuda" else "cpu"
