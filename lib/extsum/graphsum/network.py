"""The whole model: encoder, topics, graph and classifier (Figure 1)."""

from collections.abc import Sequence
from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn.utils.rnn import pad_sequence

from extsum.devices import device_of
from extsum.document import Document
from extsum.graphsum.attention import GraphAttention
from extsum.graphsum.encoders import Encoder
from extsum.graphsum.messages import EDGES
from extsum.graphsum.ntm import Inference, NeuralTopicModel
from extsum.graphsum.settings import GraphSumSettings
from extsum.graphsum.topics import TopicModel


class Output(NamedTuple):
    logits: Tensor  # (B, N), meaningless where the mask is false
    mask: Tensor  # (B, N)
    topics: Inference | None
    attention: Tensor | None  # (B, K, N) from topics to sentences, averaged over heads; not in training


class GraphSumNetwork(nn.Module):
    def __init__(self, settings: GraphSumSettings, encoder: Encoder, topic_model: TopicModel | None) -> None:
        super().__init__()
        self.settings, self.encoder, self.topic_model = settings, encoder, topic_model
        width = settings.sentence_heads * settings.head_width
        topic_width = settings.topic_heads * settings.head_width if topic_model else 0
        self.fit_width = nn.Identity() if encoder.width == width else nn.Linear(encoder.width, width)

        if topic_model:
            self.topics = topic_model.network
            if isinstance(self.topics, NeuralTopicModel):
                self.topics.statistics_frozen = True
                self.embed_topics = nn.Linear(len(topic_model.vocabulary), topic_width)
            else:  # the LDA ablation starts each topic from a random vector
                self.free_topics = nn.Parameter(torch.randn(len(self.topics.topic_words), topic_width))

        inside = settings.tanh == "inside"
        self.sentence_layers = nn.ModuleList(
            GraphAttention(width, topic_width or width, settings.sentence_heads, inside) for _ in range(settings.layers)
        )
        # The last layer's update of the topics would reach no loss, so it is not built.
        self.topic_layers = nn.ModuleList(
            GraphAttention(topic_width, width, settings.topic_heads, inside)
            for _ in range(settings.layers - 1 if topic_model else 0)
        )
        self.classifier = nn.Linear(width + topic_width, 1)
        nn.init.constant_(self.classifier.bias, -3.0)  # about one sentence in twenty is in the summary

    def forward(self, documents: Sequence[Document], backend: str = "dense") -> Output:
        device, sizes = device_of(self), [len(document) for document in documents]
        sentences = self.fit_width(self._dropout(self.encoder(documents).to(device)))  # document after document
        if self.settings.positions:
            positions = sinusoids(max(sizes), sentences.shape[1]).to(device)
            sentences = sentences + torch.cat([positions[:size] for size in sizes])

        inferred, attention = None, None
        if self.topic_model:
            counts = self.topic_model.vocabulary.count_documents(documents)
            inferred, topic_vectors = self.topics(torch.from_numpy(counts).to(device)), self.topic_vectors()
            sentences, attention = self._propagate(sentences, topic_vectors, sizes, backend)
            overall = inferred.theta @ topic_vectors  # Eq. 3
            sentences = torch.cat([sentences, overall.repeat_interleave(torch.tensor(sizes, device=device), 0)], 1)
        else:  # the ablation: a complete graph of sentences
            edges = EDGES[backend](sizes, sizes)
            for layer in self.sentence_layers:
                sentences = self._update(sentences, layer(sentences, sentences, edges))
        logits = pad_sequence(list(self.classifier(sentences)[:, 0].split(sizes)), batch_first=True)
        mask = torch.arange(max(sizes), device=device) < torch.tensor(sizes, device=device)[:, None]
        return Output(logits, mask, inferred, attention)

    def topic_vectors(self) -> Tensor:
        """(K, D): H_T of Eq. 2."""
        if isinstance(self.topics, NeuralTopicModel):
            return self.embed_topics(self.topics.topic_words).relu()
        return self.free_topics

    def _propagate(
        self, sentences: Tensor, topics: Tensor, sizes: list[int], backend: str
    ) -> tuple[Tensor, Tensor | None]:
        topic_counts, topics = [len(topics)] * len(sizes), topics.repeat(len(sizes), 1)  # a copy for each document
        to_sentences, to_topics = EDGES[backend](sizes, topic_counts), EDGES[backend](topic_counts, sizes)
        attention = None
        for depth, layer in enumerate(self.sentence_layers):
            update = layer(sentences, topics, to_sentences)
            if depth < len(self.topic_layers):
                topic_layer = self.topic_layers[depth]
                assert isinstance(topic_layer, GraphAttention)
                if not self.training:
                    by_document = to_topics.attention(*topic_layer.scores(topics, sentences))
                    attention = pad_sequence([alpha.mean(0).T for alpha in by_document], batch_first=True).mT
                topics = self._update(topics, topic_layer(topics, sentences, to_topics))
            sentences = self._update(sentences, update)
        return sentences, attention

    def _dropout(self, rows: Tensor) -> Tensor:
        """On a CPU, torch's own draws its mask slowly enough to be a fifth of a step."""
        rate = self.settings.dropout
        return rows * torch.rand_like(rows).ge_(rate).div_(max(1 - rate, 1e-6)) if self.training else rows

    def _update(self, nodes: Tensor, update: Tensor) -> Tensor:
        """Every sentence has the same neighbours, so without the residual they all become alike."""
        return nodes + update if self.settings.residual else update


def sinusoids(length: int, width: int) -> Tensor:
    """(length, width): the Transformer's position encoding, which BERTSUM adds to its sentences."""
    angles = torch.arange(length)[:, None] / 10_000 ** (torch.arange(0, width, 2) / width)
    return torch.stack([angles.sin(), angles.cos()], -1).flatten(1)[:, :width]


def topical_weights(theta: Tensor, attention: Tensor) -> Tensor:
    """Eq. 12: TW_i = sum_j theta_j * alpha_ji. (B, K) and (B, K, N) to (B, N)."""
    return torch.einsum("bk,bkn->bn", theta, attention)
