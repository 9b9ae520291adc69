"""What the loop needs to know about a model and its data."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

import numpy as np
from torch import Tensor, nn

SHARDS_A_POOL = 4  # shuffled together, and all that is in memory at once
BATCHES_A_BUCKET = 4  # sorted by length together


@dataclass(frozen=True)
class Group:
    """Parameters that share a learning rate."""

    parameters: list[nn.Parameter]
    learning_rate: float
    warmup_steps: int = 0
    muon: bool = False  # for matrices only: orthogonalised steps instead of Adam's


@dataclass(frozen=True)
class Shards:
    """Training examples, loaded a shard at a time."""

    sizes: Sequence[int]
    load: Callable[[int], Sequence[Any]]
    length: Callable[[Any], int] | None = None  # given, each batch holds examples of similar length

    @classmethod
    def of(cls, examples: Sequence[Any], length: Callable[[Any], int] | None = None) -> "Shards":
        return cls([len(examples)], lambda _: examples, length)

    def batches(self, batch_size: int, seed: int, epoch: int, skip: int = 0) -> Iterator[list[Any]]:
        """One epoch's batches, the same in every process and after every restart."""
        for number, pool in enumerate(self._pools(seed, epoch)):
            count = self._steps(pool, batch_size)
            if skip < count:
                random = np.random.default_rng([seed, epoch, number, 1])
                examples = [example for shard in pool for example in self.load(shard)]
                examples = [examples[index] for index in random.permutation(len(examples))]
                # Even sizes, so that no step rests on a stray example.
                edges = np.linspace(0, len(examples), count + 1).astype(int).tolist()
                if self.length:
                    for start, stop in pairwise([*edges[:-1:BATCHES_A_BUCKET], edges[-1]]):
                        examples[start:stop] = sorted(examples[start:stop], key=self.length)
                yield from (examples[edges[at] : edges[at + 1]] for at in random.permutation(count)[skip:])
                del examples
            skip = max(skip - count, 0)

    def steps(self, batch_size: int, seed: int, epoch: int) -> int:
        return sum(self._steps(pool, batch_size) for pool in self._pools(seed, epoch))

    def _steps(self, pool: list[int], batch_size: int) -> int:
        return -(-sum(self.sizes[shard] for shard in pool) // batch_size)

    def _pools(self, seed: int, epoch: int) -> list[list[int]]:
        order = np.random.default_rng([seed, epoch]).permutation(len(self.sizes))
        return [pool.tolist() for pool in np.array_split(order, -(-len(order) // SHARDS_A_POOL))]


class Task(nn.Module, ABC):
    """A model with its data and its loss."""

    examples: Shards

    @abstractmethod
    def forward(self, batch: list[Any]) -> dict[str, Tensor]:
        """Return `loss`, and any parts worth plotting, each summed over the batch."""

    def groups(self, learning_rate: float) -> list[Group]:
        return [Group(list(self.parameters()), learning_rate)]

    def validate(self, part: int, parts: int) -> list[float]:
        """Score every `parts`-th validation example; higher is better. With none, the last epoch is kept."""
        return []
