"""The few operations that the network is written in, on NumPy.

Training supplies the same ones on torch. Summarizing then needs no torch, whose import takes longer than the summary.
"""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from scipy import sparse

from extsum.errors import ExtsumError

Array = Any  # a NumPy array, or in training a tensor


class Edges:
    """Sums values along edges, in either direction. `sentences` is in order."""

    def __init__(self, terms: np.ndarray, sentences: np.ndarray, term_count: int, sentence_count: int) -> None:
        starts = np.searchsorted(sentences, np.arange(sentence_count + 1))
        self.matrix = sparse.csr_array((np.ones(len(terms), np.float32), terms, starts), (sentence_count, term_count))
        self.transposed = self.matrix.T

    def to_sentences(self, values: Array) -> Array:
        return self.matrix @ values

    def to_terms(self, values: Array) -> Array:
        return self.transposed @ values


class Arrays:
    library: Any = np  # for concat, exp and log, which both libraries spell alike

    def __init__(self, weights: Mapping[str, Array]) -> None:
        self.weights = weights

    def weight(self, name: str, shape: Sequence[int], spread: float) -> Array:
        """`spread` bounds the values with which training starts it."""
        if name not in self.weights or self.weights[name].shape != shape:
            raise ExtsumError(f"the model's weights do not fit its settings: it needs {name} of shape {shape}")
        return self.weights[name]

    def given(self, values: np.ndarray) -> Array:
        return values

    def edges(self, terms: np.ndarray, sentences: np.ndarray, term_count: int, sentence_count: int) -> Edges:
        return Edges(terms, sentences, term_count, sentence_count)

    def rows(self, table: Array, numbers: np.ndarray) -> Array:
        return table.take(numbers, 0)

    def relu(self, values: Array) -> Array:
        return np.maximum(values, 0)

    def linear(self, name: str, inputs: Array, width: int) -> Array:
        size = inputs.shape[1]
        outputs = inputs @ self.weight(name, (size, width), size**-0.5)
        outputs += self.weight(f"{name}_bias", (width,), size**-0.5)
        return outputs

    def embed(self, name: str, numbers: np.ndarray, shape: tuple[int, int]) -> Array:
        return self.rows(self.weight(f"{name}_table", shape, 0.09), numbers)

    def join(self, *columns: Array) -> Array:
        return self.library.concat(columns, axis=1)
