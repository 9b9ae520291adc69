"""The network's operations on torch, for training."""

from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.functional import embedding_bag

from extsum.terms.arrays import Arrays, Edges


class _TensorEdges(Edges):
    def __init__(self, terms: Tensor, sentences: Tensor, term_count: int, sentence_count: int) -> None:
        self.terms, self.sentences, self.term_count = terms, sentences, term_count
        self.starts = torch.searchsorted(sentences, torch.arange(sentence_count, device=terms.device))

    def to_sentences(self, values: Tensor) -> Tensor:
        return embedding_bag(self.terms, values, self.starts, mode="sum")

    def to_terms(self, values: Tensor) -> Tensor:
        sums = values.new_zeros(self.term_count, values.shape[1], dtype=torch.float32)
        return sums.index_add(0, self.terms, values.float().index_select(0, self.sentences))


class Tensors(Arrays):
    """Creates each weight when the network first asks for it, so that the layers are listed only once."""

    library = torch

    def __init__(self, weights: nn.ParameterDict, device: torch.device) -> None:
        self.parameters, self.device = weights, device

    def weight(self, name: str, shape: Sequence[int], spread: float) -> Tensor:
        if name not in self.parameters:
            self.parameters[name] = nn.Parameter(torch.empty(shape).uniform_(-spread, spread))
        return self.parameters[name]

    def given(self, values: np.ndarray) -> Tensor:
        return torch.from_numpy(values).to(self.device)

    def edges(self, terms: np.ndarray, sentences: np.ndarray, term_count: int, sentence_count: int) -> Edges:
        return _TensorEdges(self.given(terms), self.given(sentences), term_count, sentence_count)

    def rows(self, table: Tensor, numbers: np.ndarray) -> Tensor:
        return table.index_select(0, self.given(numbers))

    def relu(self, values: Tensor) -> Tensor:
        return values.relu()
