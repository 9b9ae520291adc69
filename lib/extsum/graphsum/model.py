"""A trained Topic-GraphSum: summarizing with it, and its model folder."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import torch

from extsum.devices import choose_device, load_weights, weights_of
from extsum.document import Document
from extsum.encoders import trainable
from extsum.encoders.sentence import SentenceEncoder
from extsum.encoders.settings import EncoderSettings
from extsum.graphsum.bags import Vocabulary
from extsum.graphsum.encoders import BiGru, Encoder, FrozenVectors, PackedTransformer
from extsum.graphsum.network import GraphSumNetwork, Output, topical_weights
from extsum.graphsum.settings import GraphSumSettings
from extsum.graphsum.topics import TopicModel
from extsum.storage import StoredModel
from extsum.summary import Evidence, Selector
from extsum.text.selection import FILTERS, by_score

KIND = "graphsum model"
_TIE_DECIMALS = 5  # finer differences are rounding error, and would break ties at random


class GraphSum:
    def __init__(self, network: GraphSumNetwork) -> None:
        self.network = network

    @torch.no_grad()
    def infer(self, document: Document) -> Output:
        return self.network.eval()([document])

    def read(self, document: Document) -> Selector:
        output, evidence = self.infer(document), None
        if output.topics and output.attention is not None:
            weights = topical_weights(output.topics.theta, output.attention)[0]
            evidence = Evidence("topical weight", weights.tolist())
        return self.selector(document, output.logits[0].tolist(), evidence)

    def selector(self, document: Document, logits: Sequence[float], evidence: Evidence | None = None) -> Selector:
        filters = [FILTERS[name](document) for name in self.network.settings.filters]
        return by_score(document, [round(logit, _TIE_DECIMALS) for logit in logits], filters, evidence)

    def save(self, folder: Path) -> None:
        encoder, topics = self.network.encoder, self.network.topic_model
        settings: dict[str, Any] = {
            "model": self.network.settings.model_dump(),
            "topics": topics and topics.shape,
        }
        vocabulary = {"topics": topics.vocabulary.words} if topics else {}
        match encoder:
            case FrozenVectors():
                settings |= {"vectors": encoder.encoder.settings.model_dump(), "width": encoder.width}
            case PackedTransformer():
                settings["transformer"] = trainable.describe(encoder.transformer, encoder.tokenizer)
            case BiGru():
                vocabulary["gru"] = encoder.words
        StoredModel(settings, vocabulary, weights_of(self.network)).save(folder, KIND)

    @classmethod
    def load(cls, folder: Path, device: str = "auto") -> "GraphSum":
        stored = StoredModel.load(folder, KIND)
        settings = GraphSumSettings.parse(stored.settings["model"], str(folder / "model.json"))
        encoder: Encoder
        match settings.encoder:
            case "vectors":
                sentence_encoder = SentenceEncoder(EncoderSettings.parse(stored.settings["vectors"]), device)
                encoder = FrozenVectors(sentence_encoder, stored.settings["width"])
            case "transformer":
                encoder = PackedTransformer(*trainable.rebuild(stored.settings["transformer"]), settings.finetune)
            case "gru":
                encoder = BiGru(stored.vocabulary["gru"], settings.gru_embedding, settings.gru_width)
        shape = stored.settings["topics"]
        topics = TopicModel.new(shape, Vocabulary(stored.vocabulary["topics"])) if shape else None
        network = GraphSumNetwork(settings, encoder, topics)
        load_weights(network, stored.weights)
        return cls(network.to(choose_device(device)).eval())
