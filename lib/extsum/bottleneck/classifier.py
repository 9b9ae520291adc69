"""The category classifier: a linear head on frozen sentence vectors, or on a fine-tuned transformer."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn

from extsum.bottleneck.taxonomy import CATEGORY_NAMES
from extsum.devices import choose_device, device_of, load_weights, weights_of
from extsum.document import Document
from extsum.encoders import trainable
from extsum.encoders.sentence import SentenceEncoder, mean_states
from extsum.encoders.settings import EncoderSettings
from extsum.storage import StoredModel

KIND = "category classifier"


class CategoryClassifier(nn.Module):
    """`encoder` is a frozen sentence encoder, or a transformer and its tokenizer."""

    trained = True  # on labelled papers
    transformer: Any
    tokenizer: Any

    def __init__(self, categories: list[str], width: int, encoder: SentenceEncoder | tuple[Any, Any]) -> None:
        super().__init__()
        self.categories, self.head = categories, nn.Linear(width, len(categories))
        self.frozen = encoder if isinstance(encoder, SentenceEncoder) else None
        self.transformer, self.tokenizer = (None, None) if isinstance(encoder, SentenceEncoder) else encoder

    @classmethod
    def from_names(cls, encoder: SentenceEncoder) -> "CategoryClassifier":
        """With no labelled papers, each category's name is its one example: the nearest name wins."""
        vectors = torch.from_numpy(encoder.encode(list(CATEGORY_NAMES.values())))
        classifier = cls(list(CATEGORY_NAMES), vectors.shape[1], encoder)
        classifier.head.load_state_dict({"weight": vectors, "bias": torch.zeros(len(vectors))})
        classifier.trained = False
        return classifier

    def forward(self, inputs: Sequence[str] | np.ndarray) -> Tensor:
        """Logits for frozen vectors, or for texts if the encoder is fine-tuned."""
        if isinstance(inputs, np.ndarray):  # unit length to unit variance
            return self.head(torch.from_numpy(inputs).to(device_of(self)) * self.head.in_features**0.5)
        return self.head(mean_states(self.transformer, self.tokenizer, inputs))

    @torch.no_grad()
    def probabilities(self, document: Document) -> np.ndarray:
        inputs = self.frozen.sentence_vectors(document) if self.frozen else document.texts
        return self.eval()(inputs).softmax(-1).cpu().numpy()

    def save(self, folder: Path) -> None:
        settings: dict[str, Any] = {"width": self.head.in_features, "trained": self.trained}
        if self.frozen:
            settings["vectors"] = self.frozen.settings.model_dump()
        else:
            settings["transformer"] = trainable.describe(self.transformer, self.tokenizer)
        StoredModel(settings, {"categories": self.categories}, weights_of(self)).save(folder, KIND)

    @classmethod
    def load(cls, folder: Path, device: str = "auto") -> "CategoryClassifier":
        stored = StoredModel.load(folder, KIND)
        encoder = (
            SentenceEncoder(EncoderSettings.parse(stored.settings["vectors"]), device)
            if "vectors" in stored.settings
            else trainable.rebuild(stored.settings["transformer"])
        )
        classifier = cls(stored.vocabulary["categories"], stored.settings["width"], encoder)
        load_weights(classifier, stored.weights)
        classifier.trained = stored.settings["trained"]
        return classifier.to(choose_device(device))
