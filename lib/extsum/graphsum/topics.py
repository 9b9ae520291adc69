"""A topic model with its vocabulary, stored as a model folder."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

import torch

from extsum.devices import load_weights, weights_of
from extsum.graphsum.bags import Vocabulary
from extsum.graphsum.lda import Lda
from extsum.graphsum.ntm import NeuralTopicModel
from extsum.storage import StoredModel


@dataclass(frozen=True)
class TopicModel:
    shape: dict[str, Any]  # kind, topics, hidden, dropout
    vocabulary: Vocabulary
    network: NeuralTopicModel | Lda

    @classmethod
    def new(cls, shape: dict[str, Any], vocabulary: Vocabulary) -> "TopicModel":
        if shape["kind"] == "lda":
            return cls(shape, vocabulary, Lda(len(vocabulary), shape["topics"]))
        as_printed = shape["kind"] == "ntm-as-printed"
        network = NeuralTopicModel(len(vocabulary), shape["topics"], shape["hidden"], shape["dropout"], as_printed)
        return cls(shape, vocabulary, network)

    def top_words(self, count: int = 10) -> list[list[str]]:
        order = self.network.topic_words.detach().argsort(dim=1, descending=True, stable=True)
        return [[self.vocabulary.words[word] for word in topic] for topic in order[:, :count].tolist()]

    def save(self, folder: Path) -> None:
        StoredModel(self.shape, {"topics": self.vocabulary.words}, weights_of(self.network)).save(folder, "topic model")

    @classmethod
    def load(cls, folder: Path) -> "TopicModel":
        stored = StoredModel.load(folder, "topic model")
        with torch.random.fork_rng(devices=[]):  # loading must not shift what is initialised next
            model = cls.new(stored.settings, Vocabulary(stored.vocabulary["topics"]))
        load_weights(model.network, stored.weights)
        model.network.eval()
        return model
