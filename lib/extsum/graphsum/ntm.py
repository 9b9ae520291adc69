"""The neural topic model (Section 3.2): a variational autoencoder over a bag of words."""

from typing import NamedTuple, Self

import torch
from torch import Tensor, nn


class Inference(NamedTuple):
    theta: Tensor  # (B, K), rows sum to 1
    reconstruction: Tensor  # (B,) negative log-likelihood, summed over words
    divergence: Tensor  # (B,) KL(q || p)


class NeuralTopicModel(nn.Module):
    """With `as_printed`, the mean and log-variance are one linear layer and a ReLU each, which collapses
    on a small corpus. Otherwise there is a hidden layer, and batch norm keeps every topic in use."""

    def __init__(self, vocabulary: int, topics: int, hidden: int, dropout: float, as_printed: bool = False) -> None:
        super().__init__()
        self.as_printed, self.statistics_frozen = as_printed, False

        def head(inputs: int) -> nn.Sequential:
            return nn.Sequential(nn.Linear(inputs, topics), nn.ReLU() if as_printed else _Standardize(topics))

        layer = nn.Sequential(nn.Linear(vocabulary, hidden), nn.Softplus(), nn.Dropout(dropout))
        self.hidden = nn.Identity() if as_printed else layer
        self.mean = head(vocabulary if as_printed else hidden)
        self.log_variance = head(vocabulary if as_printed else hidden)
        self.decoder = nn.Linear(topics, vocabulary, bias=False)  # its weight is the paper's W
        self.logits = nn.Identity() if as_printed else _Standardize(vocabulary)
        self.background = nn.Parameter(torch.zeros(vocabulary), requires_grad=not as_printed)

    @property
    def topic_words(self) -> Tensor:
        """(K, V): the relevance of each word to each topic."""
        return self.decoder.weight.T

    def forward(self, counts: Tensor) -> Inference:
        """counts: (B, V). Training draws `z`; inference takes its mean."""
        # Frequencies of unit length, so that a passage and a whole paper look alike.
        features = nn.functional.normalize(counts if self.as_printed else counts.log1p())
        hidden = self.hidden(features)
        mean, log_variance = self.mean(hidden).float(), self.log_variance(hidden).float()
        z = mean + torch.randn_like(mean) * (log_variance / 2).exp() if self.training else mean
        theta = z.softmax(-1)
        log_words = (self.logits(self.decoder(theta)).float() + self.background).log_softmax(-1)
        return Inference(theta, -(counts * log_words).sum(-1), gaussian_divergence(mean, log_variance))

    def train(self, mode: bool = True) -> Self:
        super().train(mode)
        if self.statistics_frozen:  # eight whole papers say little about the corpus
            for module in self.modules():
                if isinstance(module, _Standardize):
                    module.eval()
        return self


def gaussian_divergence(mean: Tensor, log_variance: Tensor) -> Tensor:
    """KL(q || p) from a diagonal Gaussian to the standard one. Eq. 9 prints the two the other way round."""
    return 0.5 * (mean**2 + log_variance.exp() - log_variance - 1).sum(-1)


class _Standardize(nn.BatchNorm1d):
    def __init__(self, features: int) -> None:
        super().__init__(features, affine=False)

    def forward(self, values: Tensor) -> Tensor:
        if len(values) > 1:
            return super().forward(values)
        # One example has no variance of its own.
        return nn.functional.batch_norm(values, self.running_mean, self.running_var, eps=self.eps)
