"""`termgraph`: summarizing with a trained network, and its model folder."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from extsum.document import Budget, Document
from extsum.storage import StoredModel
from extsum.summary import Evidence, Selector, Summary
from extsum.terms.arrays import Arrays
from extsum.terms.decoder import Decoder, Forecast
from extsum.terms.features import build_graph
from extsum.terms.index import TermIndex
from extsum.terms.network import Network, Output
from extsum.terms.settings import SelectionSettings, TermGraphSettings
from extsum.terms.vocabulary import Stems
from extsum.text.selection import FILTERS, by_score, expected_words

KIND = "termgraph model"
SHIPPED = Path(__file__).with_name("pooled")  # trained on all the sample corpora; `make ship` puts it here


@dataclass(frozen=True, eq=False, repr=False)
class TermGraph:
    settings: TermGraphSettings
    weights: Mapping[str, np.ndarray]
    stems: Stems
    selection: SelectionSettings

    def infer(self, index: TermIndex) -> Output:
        structure = self.settings.structure
        return Network(self.settings, Arrays(self.weights))(build_graph(index, self.stems, structure, structure))

    def read(self, document: Document) -> Selector:
        settings, index = self.selection, TermIndex(document)
        output = self.infer(index)
        probabilities = sigmoid(output.sentences)
        in_oracle, aspects = probabilities[:, 0], probabilities[:, 1:] * self.settings.marks
        if not (settings.cover and self.settings.term_nodes):
            filters = [FILTERS[name](document) for name in settings.decoder.filters]
            return by_score(document, in_oracle.tolist(), filters, Evidence("sentence score", in_oracle.tolist()))
        decoder = Decoder(index, settings.decoder)
        bonus = settings.sentence_weight * in_oracle

        def select(budget: Budget) -> Summary:
            unigrams, bigrams = map(falling, output.at_length(expected_words(document, budget)))
            return decoder.summarize(Forecast(unigrams, bigrams, bonus, aspects, settings.aspect_weight), budget)

        return select

    def save(self, folder: Path) -> None:
        settings = {"network": self.settings.model_dump(), "selection": self.selection.model_dump()}
        StoredModel(settings, {"stems": self.stems.stems}, {**self.weights, "idf": self.stems.idf}).save(folder, KIND)

    @classmethod
    def load(cls, folder: Path = SHIPPED) -> "TermGraph":
        stored = StoredModel.load(folder, KIND)
        return cls(
            TermGraphSettings.parse(stored.settings["network"], str(folder)),
            {name: weight for name, weight in stored.weights.items() if name != "idf"},
            Stems(stored.vocabulary["stems"], stored.weights["idf"]),
            SelectionSettings.parse(stored.settings["selection"], str(folder)),
        )


def sigmoid(logits: np.ndarray) -> np.ndarray:
    return 1 / (1 + np.exp(-logits.clip(-30, 30)))


def falling(logits: np.ndarray) -> np.ndarray:
    """Probabilities of each count or more, which cannot rise with the count."""
    probabilities = sigmoid(np.ascontiguousarray(logits.T))
    for count in range(1, len(probabilities)):
        probabilities[count] = np.minimum(probabilities[count - 1], probabilities[count])
    return probabilities.T
