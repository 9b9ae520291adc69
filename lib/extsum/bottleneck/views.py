"""Content selection (Eq. 4): how much each sentence says about the signals that guide the summary."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

import numpy as np

from extsum.bottleneck.rake import keyphrases
from extsum.document import Document
from extsum.encoders.sentence import SentenceEncoder


@dataclass(frozen=True)
class Signals:
    names: list[str]  # Y of them
    probabilities: np.ndarray  # (N, Y): P(y | sentence), or a similarity that stands in for it


class View(Protocol):
    @property
    def weight(self) -> float: ...

    def signals(self, document: Document) -> Signals: ...


class Classifier(Protocol):
    categories: list[str]

    def probabilities(self, document: Document) -> np.ndarray:
        """(N, categories) for the document's sentences."""


@dataclass(frozen=True)
class KeyphraseView:
    """Y2: the cosine of each sentence with each keyphrase."""

    encoder: SentenceEncoder
    count: int = 10
    stock: bool = False
    weight: float = 1.0

    def signals(self, document: Document) -> Signals:
        phrases = keyphrases(document.texts, self.count, self.stock)
        if not phrases:  # nothing but stop words and symbols
            return Signals([], np.zeros((len(document), 0)))
        return Signals(phrases, self.encoder.sentence_vectors(document) @ self.encoder.encode(phrases).T)


@dataclass(frozen=True)
class CategoryView:
    """Y1: each sentence's probability of the category that the body as a whole points to."""

    classifier: Classifier
    weight: float = 1.0

    def signals(self, document: Document) -> Signals:
        probabilities = self.classifier.probabilities(document)
        category = int(np.average(probabilities, axis=0, weights=document.lengths).argmax())
        return Signals([self.classifier.categories[category]], probabilities[:, [category]])


def relevance(signals: Sequence[Signals], weights: Sequence[float], scoring: str) -> np.ndarray:
    """(N,): the bracket of Eq. 4, as its plain sum or as `p log p`, which falls as p rises to 1/e."""

    def score(p: np.ndarray) -> np.ndarray:
        return (p if scoring == "sum" else p.clip(0) * np.log(p.clip(1e-12))).sum(1)

    return np.sum([weight * score(one.probabilities) for one, weight in zip(signals, weights, strict=True)], axis=0)
