"""The command line, timed in fresh processes."""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import cycle, islice
from pathlib import Path

import psutil

import extsum
from benchmarks.inputs import plain_text
from benchmarks.timing import duration, print_row, print_table, seconds
from extsum.document import Document
from extsum.methods import METHODS

EXTSUM = str(Path(sys.executable).with_name("extsum"))
_TRAINED = {name: Path("data/train/aclsum", name, "model") for name in ("graphsum", "graphsum-gru")}


def run(*command: object) -> None:
    subprocess.run(list(map(str, command)), check=True, capture_output=True)


def time_methods(documents: Sequence[Document], pdf: Path) -> None:
    print_table("Every method, at 200 words:", ["Method", "Python, a paper", "Command line, cold, on the PDF"])
    for name in METHODS:
        model = _TRAINED.get(name)
        if name.startswith("graphsum") and not model:
            continue  # the ablations are graphsum with a part less
        if model and not model.exists():
            print_row([f"`{name}`", "needs `make repro`", ""])
            continue

        def summarize(document: Document, name: str = name, model: Path | None = model) -> None:
            extsum.summarize(replace(document, vectors={}), name, model=model)

        summarize(replace(documents[-1], sentences=documents[-1].sentences[:20]))
        warm = sum(seconds(summarize, document) for document in documents[:3]) / 3
        command = [EXTSUM, "summarize", pdf, "--method", name, *(["--model", model] if model else [])]
        print_row([f"`{name}`", duration(warm), duration(seconds(lambda words: run(*words), command))])


def time_folders(documents: Sequence[Document]) -> None:
    print_table("A folder of text files:", ["Papers", "Processes", "Time", "Cores busy", "Peak memory, all processes"])
    for count, options in ((1000, ["--jobs", "1"]), (1000, []), (4000, [])):
        with tempfile.TemporaryDirectory() as folder:
            for number, document in enumerate(islice(cycle(documents), count)):
                Path(folder, f"{number}.txt").write_text(plain_text(document), encoding="utf-8")
            wall, busy, peak = _watch([EXTSUM, "summarize", folder, *options])
        print_row(
            [
                f"{count:,}",
                "1" if options else "default",
                duration(wall),
                f"{busy / wall:.1f}",
                f"{peak / 2**20:.0f} MB",
            ]
        )


def _watch(command: list[str]) -> tuple[float, float, int]:
    """Seconds on the clock and on the processors, and the peak bytes of the command with its workers."""
    started, before, peak = time.perf_counter(), os.times(), 0
    with psutil.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        while process.poll() is None:
            with suppress(psutil.NoSuchProcess):
                peak = max(peak, sum(one.memory_info().rss for one in (process, *process.children(recursive=True))))
            time.sleep(0.1)
    if process.returncode:
        raise subprocess.CalledProcessError(process.returncode, command)
    return time.perf_counter() - started, sum(os.times()[2:4]) - sum(before[2:4]), peak
