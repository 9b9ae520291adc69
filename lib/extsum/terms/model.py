"""`termgraph`: summarizing with a trained network, and its model folder."""

from pathlib import Path

import numpy as np
import torch

from extsum.devices import choose_device, load_weights, weights_of
from extsum.document import Budget, Document
from extsum.storage import StoredModel
from extsum.summary import Evidence, Selector, Summary
from extsum.terms.decoder import Decoder, Forecast
from extsum.terms.features import Graph, build_graph
from extsum.terms.index import TermIndex
from extsum.terms.network import Output, TermGraphNetwork
from extsum.terms.settings import SelectionSettings, TermGraphSettings
from extsum.terms.vocabulary import Stems
from extsum.text.selection import FILTERS, by_score, expected_words

KIND = "termgraph model"
SHIPPED = Path(__file__).with_name("pooled")  # trained on all the sample corpora; `make ship` puts it here


class TermGraph:
    def __init__(self, network: TermGraphNetwork, stems: Stems, selection: SelectionSettings | None = None) -> None:
        self.network, self.stems, self.settings = network, stems, network.settings
        self.selection = selection or SelectionSettings()

    def graph(self, index: TermIndex, title: bool = True, headings: bool = True) -> Graph:
        structure = self.settings.structure
        return build_graph(index, self.stems, title and structure, headings and structure)

    @torch.inference_mode()
    def infer(self, index: TermIndex) -> Output:
        return self.network(self.graph(index))

    def read(self, document: Document) -> Selector:
        settings, index = self.selection, TermIndex(document)
        output = self.infer(index)
        probabilities = output.sentences.sigmoid().cpu().numpy()
        in_oracle, aspects = probabilities[:, 0], probabilities[:, 1:] * self.settings.marks
        if not (settings.cover and self.settings.term_nodes):
            filters = [FILTERS[name](document) for name in settings.decoder.filters]
            return by_score(document, in_oracle.tolist(), filters, Evidence("sentence score", in_oracle.tolist()))
        decoder = Decoder(index, settings.decoder)
        bonus = settings.sentence_weight * in_oracle

        def select(budget: Budget) -> Summary:
            unigrams, bigrams = map(_falling, output.at_length(expected_words(document, budget)))
            return decoder.summarize(Forecast(unigrams, bigrams, bonus, aspects, settings.aspect_weight), budget)

        return select

    def save(self, folder: Path) -> None:
        weights = weights_of(self.network) | {"idf": self.stems.idf}
        settings = {"network": self.settings.model_dump(), "selection": self.selection.model_dump()}
        StoredModel(settings, {"stems": self.stems.stems}, weights).save(folder, KIND)

    @classmethod
    def load(cls, folder: Path = SHIPPED, device: str = "cpu") -> "TermGraph":
        stored = StoredModel.load(folder, KIND)
        with torch.random.fork_rng(devices=[]):  # loading must not disturb the caller's random numbers
            network = TermGraphNetwork(TermGraphSettings.parse(stored.settings["network"], str(folder)))
        stems = Stems(stored.vocabulary["stems"], stored.weights.pop("idf"))
        load_weights(network, stored.weights)
        return cls(
            network.to(choose_device(device)).eval(),
            stems,
            SelectionSettings.parse(stored.settings["selection"], str(folder)),
        )


def _falling(logits: torch.Tensor) -> np.ndarray:
    """Probabilities of each count or more, which cannot rise with the count."""
    return np.minimum.accumulate(logits.sigmoid().cpu().numpy(), axis=1)
