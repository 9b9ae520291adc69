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
from extsum.graphsum.messages import EDGES, DenseEdges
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
        self.dropout = nn.Dropout(settings.dropout)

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
        rows = self.fit_width(self.dropout(self.encoder(documents).to(device)))
        sentences = pad_sequence(list(rows.split(sizes)), batch_first=True)
        mask = torch.arange(max(sizes), device=device) < torch.tensor(sizes, device=device)[:, None]
        if self.settings.positions:
            sentences = sentences + sinusoids(*sentences.shape[1:]).to(device)

        if not self.topic_model:  # the ablation: a complete graph of sentences
            edges = EDGES[backend](mask, mask)
            for layer in self.sentence_layers:
                sentences = self._update(sentences, layer(sentences, sentences, edges))
            return Output(self.classifier(sentences)[..., 0], mask, None, None)

        counts = self.topic_model.vocabulary.count([document.texts for document in documents])
        inferred = self.topics(torch.from_numpy(counts.toarray()).to(device))
        topic_vectors = self.topic_vectors()
        sentences, attention = self._propagate(sentences, topic_vectors.expand(len(sizes), -1, -1), mask, backend)
        overall = inferred.theta @ topic_vectors  # Eq. 3
        features = torch.cat([sentences, overall[:, None].expand(-1, max(sizes), -1)], -1)
        return Output(self.classifier(features)[..., 0], mask, inferred, attention)

    def topic_vectors(self) -> Tensor:
        """(K, D): H_T of Eq. 2."""
        if isinstance(self.topics, NeuralTopicModel):
            return self.embed_topics(self.topics.topic_words).relu()
        return self.free_topics

    def _propagate(self, sentences: Tensor, topics: Tensor, mask: Tensor, backend: str) -> tuple[Tensor, Tensor | None]:
        every_topic = mask.new_ones(topics.shape[:2])
        to_sentences, to_topics = EDGES[backend](mask, every_topic), EDGES[backend](every_topic, mask)
        attention = None
        for depth, layer in enumerate(self.sentence_layers):
            update = layer(sentences, topics, to_sentences)
            if depth < len(self.topic_layers):
                topic_layer = self.topic_layers[depth]
                assert isinstance(topic_layer, GraphAttention)
                if not self.training:
                    attention = DenseEdges(every_topic, mask).attention(*topic_layer.scores(topics, sentences)).mean(1)
                topics = self._update(topics, topic_layer(topics, sentences, to_topics))
            sentences = self._update(sentences, update)
        return sentences, attention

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
