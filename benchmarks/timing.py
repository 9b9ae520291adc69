"""Time a job beside its peer."""

import time
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple


class Race(NamedTuple):
    ours: float  # mean seconds for an input
    peer: float
    inputs: int


def seconds(job: Callable[[Any], object], given: Any) -> float:
    started = time.perf_counter()
    job(given)
    return time.perf_counter() - started


def race(ours: Callable[[Any], object], peer: Callable[[Any], object], inputs: Sequence[Any], limit: float) -> Race:
    """Both run on each input in turn, once, until `limit` seconds are spent. The last input only warms them up."""
    ours(inputs[-1])
    peer(inputs[-1])
    totals, count = [0.0, 0.0], 0
    for count, given in enumerate(inputs[:-1], 1):
        for side in (count % 2, 1 - count % 2):  # they take turns to go first
            totals[side] += seconds((ours, peer)[side], given)
        if sum(totals) > limit:
            break
    return Race(totals[0] / count, totals[1] / count, count)


def duration(value: float) -> str:
    return f"{value:.3g} s" if value >= 0.9995 else f"{1000 * value:.3g} ms"


def print_table(title: str, header: Sequence[str]) -> None:
    print(f"\n{title}\n")
    print_row(header)
    print_row(["---"] * len(header))


def print_row(cells: Sequence[str]) -> None:
    print(f"| {' | '.join(cells)} |", flush=True)
