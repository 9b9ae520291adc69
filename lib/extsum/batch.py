"""Summarize many files for the command line: on every core, in order, and a few documents at a time."""

import signal
import sys
import time
import warnings
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from io import BytesIO
from itertools import chain, islice
from pathlib import Path

from extsum.api import files_under
from extsum.document import Budget
from extsum.errors import ExtsumError
from extsum.methods import USES_TORCH, load_method
from extsum.readers.files import MAX_FILE_BYTES, Reading, read_stream, readings
from extsum.summary import Summary

_SECONDS_ALONE = 0.5  # about what it costs to start the workers


@dataclass(frozen=True)
class Batch:
    method: str
    model: Path | None
    budget: Budget
    render: Callable[[Summary], str]

    def run(self, paths: list[Path], encoding: str | None, jobs: int | None) -> Iterator[str | ExtsumError]:
        """Each document's rendered summary, or why it has none. `jobs` is one a core if None."""
        load_method(self.method, self.model)  # a bad option stops everything, before any output
        return self._results(_readings(paths, encoding), 1 if self.method in USES_TORCH else jobs)

    def summarize(self, reading: Reading | ExtsumError) -> str | ExtsumError:
        if isinstance(reading, ExtsumError):
            return reading
        try:
            return self.render(load_method(self.method, self.model).read(reading())(self.budget))
        except ExtsumError as error:
            return error

    def _results(self, waiting: Iterator[Reading | ExtsumError], jobs: int | None) -> Iterator[str | ExtsumError]:
        deadline = time.monotonic() + _SECONDS_ALONE
        for reading in waiting:
            yield self.summarize(reading)
            if jobs != 1 and time.monotonic() > deadline:
                break
        ahead = list(islice(waiting, 2))
        if len(ahead) < 2:
            yield from map(self.summarize, ahead)
            return
        from joblib import Parallel, delayed  # it shares the threads out among its workers

        warnings.filterwarnings("ignore", module="joblib")  # of unfinished work, when a reader like `head` leaves
        on_interrupt = signal.signal(signal.SIGINT, signal.SIG_IGN)  # the workers inherit this, and we stop them
        try:
            results = Parallel(jobs or -1, return_as="generator")(map(delayed(self.summarize), chain(ahead, waiting)))
        finally:
            signal.signal(signal.SIGINT, on_interrupt)
        yield from results


def _readings(paths: list[Path], encoding: str | None) -> Iterator[Reading | ExtsumError]:
    for path in paths:
        if str(path) == "-":
            piped = BytesIO(sys.stdin.buffer.read(MAX_FILE_BYTES + 1))  # a worker has no standard input
            yield partial(read_stream, piped, "text", "standard input", encoding)
            continue
        try:
            readable, others = files_under(path)
        except ExtsumError as error:
            yield error
            continue
        if others:
            print(f"extsum: passing over {len(others)} files in other formats, such as {others[0]}", file=sys.stderr)
        for file in readable:
            try:
                yield from readings(file, encoding)
            except ExtsumError as error:
                yield error
