"""Latent Dirichlet allocation: fitted by scikit-learn, then kept as tensors so that it needs no pickle."""

import torch
from scipy import sparse
from torch import Tensor, nn

from extsum.graphsum.ntm import Inference

_ITERATIONS = 100


class Lda(nn.Module):
    topic_words: Tensor  # (K, V) Dirichlet parameters

    def __init__(self, vocabulary: int, topics: int) -> None:
        super().__init__()
        self.register_buffer("topic_words", torch.ones(topics, vocabulary))

    def fit(self, counts: sparse.csr_array, iterations: int, seed: int) -> None:
        from sklearn.decomposition import LatentDirichletAllocation

        model = LatentDirichletAllocation(len(self.topic_words), max_iter=iterations, random_state=seed)
        self.topic_words.copy_(torch.from_numpy(model.fit(counts).components_))

    def forward(self, counts: Tensor) -> Inference:
        """The variational E-step, as in scikit-learn's `transform`. Nothing is trained, so the losses are 0."""
        with torch.autocast(counts.device.type, enabled=False):
            words = _expected(self.topic_words)
            gamma = counts.new_ones(len(counts), len(words))
            for _ in range(_ITERATIONS):
                topics = _expected(gamma)
                gamma = 1 / len(words) + topics * ((counts / (topics @ words + 1e-30)) @ words.T)
        zero = counts.new_zeros(len(counts))
        return Inference(gamma / gamma.sum(-1, keepdim=True), zero, zero)


def _expected(dirichlet: Tensor) -> Tensor:
    """exp(E[log p]), floored so that products stay clear of denormal numbers, which are slow."""
    return (dirichlet.digamma() - dirichlet.sum(-1, keepdim=True).digamma()).clamp(min=-35).exp()
