"""Bootstrap intervals."""

from dataclasses import dataclass
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike

RESAMPLES = 2000
MIN_DOCUMENTS = 8  # with fewer, a bootstrap interval is far too narrow


@dataclass(frozen=True)
class Interval:
    """A mean with its 95% percentile-bootstrap interval."""

    mean: float
    low: float
    high: float

    def __format__(self, spec: str) -> str:
        spec = spec or ".1f"
        if np.isnan(self.low):
            return f"{self.mean:{spec}}"
        return f"{self.mean:{spec}} [{self.low:{spec}}, {self.high:{spec}}]"

    def __str__(self) -> str:
        return format(self)

    @property
    def sign(self) -> Literal[-1, 0, 1]:
        """Which side of zero the whole interval lies on. With no interval there is no sign."""
        return 1 if self.low > 0 else -1 if self.high < 0 else 0


def bootstrap(values: ArrayLike) -> Interval:
    """The mean of one value a document. For a paired interval, pass the differences.

    Given (documents, seeds), both axes are resampled, so the interval covers the luck of training too.
    """
    table = np.asarray(values, dtype=float)
    table = table.reshape(len(table), -1)
    documents, seeds = table.shape
    if documents < MIN_DOCUMENTS:
        return Interval(float(table.mean()), np.nan, np.nan)
    random = np.random.default_rng(0)
    seed_weights = random.multinomial(seeds, np.full(seeds, 1 / seeds), RESAMPLES) / seeds
    means = [
        (table[random.integers(documents, size=(len(weights), documents))].mean(1) * weights).sum(1)
        for weights in np.split(seed_weights, 20)  # in parts, to bound memory
    ]
    low, high = np.percentile(np.concatenate(means), [2.5, 97.5])
    return Interval(float(table.mean()), float(low), float(high))
